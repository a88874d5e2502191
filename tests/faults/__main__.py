"""The long fault run: `python -m tests.faults --mails 2000 --kills 200 --seed 1`."""

import argparse
import logging
import pickle
import shutil
import sys
import tempfile
import time
from collections import Counter
from pathlib import Path

from tests.faults.checks import CHECKS, delivered_twice, doubt_about
from tests.faults.running import run

_MOST_SHOWN = 10


def main():
    parser = argparse.ArgumentParser(prog="python -m tests.faults", description=__doc__)
    parser.add_argument("--mails", type=int, default=2000, help="the least that people write")
    parser.add_argument("--kills", type=int, default=200)
    parser.add_argument("--seed", type=int, default=1)
    options = parser.parse_args()
    if not 1 <= options.mails <= 10_000 or not 0 <= options.kills <= options.mails:
        parser.error("give 1 to 10,000 mails, and no more kills than mails")
    logging.getLogger("mail.log").setLevel(logging.CRITICAL)  # aiosmtpd reports each kill.
    home, began = Path(tempfile.mkdtemp(prefix="steward-faults-")), time.monotonic()
    evidence = run(home, **vars(options), on_progress=_progress())
    _report(evidence, time.monotonic() - began)
    if _judge(evidence):
        shutil.rmtree(home)
        return 0
    (home / "log").write_text("\n".join(evidence.log))
    (home / "evidence.pickle").write_bytes(pickle.dumps(evidence))
    print(f"\nThe home, the service's log and the evidence are kept in {home}.")
    return 1


def _progress():
    shown = set()

    def show(evidence):
        if (hundreds := len(evidence.letters) // 100) not in shown:
            shown.add(hundreds)
            kills = len(evidence.killed_at)
            print(f"{time.strftime('%X')} {hundreds * 100} mails, {kills} kills", file=sys.stderr)

    return show


def _report(run, seconds):
    delivered = {mail.message_id for mail in run.handings if mail.was_delivered}
    print(f"{len(run.letters)} mails in, {len(delivered)} out, in {seconds:.0f} s")
    for kind in ("moves", "rules", "filings", "repairs", "rejections", "tours"):
        print(f"{len(getattr(run, kind)):6} {kind}")
    print(f"\n{len(run.killed_at)} kills, and {run.struck.total()} faults in all")
    for (fault, moment), times in sorted(run.struck.items()):
        print(f"{times:6} {fault}, when {moment}")
    twice = delivered_twice(run)
    print(f"\n{len(twice)} mails were delivered twice under one Message-ID")
    for doubt, times in Counter(doubt_about(mail, run) for mail in twice).items():
        print(f"{times:6} after {doubt or 'nothing that excuses it'}")
    killed = [mail for mail in twice if doubt_about(mail, run) == "a kill"]
    if gaps := [run.killed_at[mail.life] - mail.at for mail in killed]:
        print(f"       the kill came at most {max(0, *gaps):.2f} s after the server's answer")
    print()


def _judge(run):
    breaches = {check.__name__: list(check(run)) for check in CHECKS}
    for name, found in breaches.items():
        print(f"{'FAILED' if found else 'ok':6} {name.replace('_', ' ')}")
        for breach in found[:_MOST_SHOWN]:
            print(f"         {breach}")
    return not any(breaches.values())


if __name__ == "__main__":
    sys.exit(main())
