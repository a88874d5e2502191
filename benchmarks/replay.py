"""Time replay against the standard library's decoding: python -m benchmarks.replay [N...]

It generates a landlord's mailbox of each size N (default: 5600 56000). Each run
is a process of its own, and its CPU time includes its workers' and their start.
"""

import email
import email.policy
import json
import os
import platform
import resource
import subprocess
import sys
import tempfile
import time
from collections import Counter
from concurrent.futures import ThreadPoolExecutor
from pathlib import Path

from benchmarks.generated_mail import DESK, make_home, write_mbox
from steward.golden.archives import places_in
from steward.golden.history import ArchiveReplay
from steward.runtime.home import Home


def decode(mbox: Path) -> float:
    """The CPU seconds to parse each mail, and to decode its envelope's headers and every part."""
    seconds = 0.0
    for place in places_in(mbox):
        raw, start = place.read(), time.process_time()
        message = email.message_from_bytes(raw, policy=email.policy.default)
        for name in ("From", "To", "Subject", "Date"):
            str(message[name])
        for part in message.walk():
            if not part.is_multipart():
                part.get_content()
        seconds += time.process_time() - start
    return seconds


def replay(folder: Path) -> dict[str, object]:
    start = time.monotonic()
    with Home(folder) as home:
        run = ArchiveReplay(home, DESK, folder / "mbox")
        outcomes = Counter(f"{one.outcome.intent} {len(one.outcome.mails)}" for one in run)
    usage = [resource.getrusage(who) for who in (resource.RUSAGE_SELF, resource.RUSAGE_CHILDREN)]
    in_order, ahead = (one.ru_utime + one.ru_stime for one in usage)
    unit = 1 if sys.platform == "darwin" else 1024
    return {
        "cpu": in_order + ahead,
        "in order": in_order,
        "model": run.model_seconds,
        "wall": time.monotonic() - start,
        "megabytes": max(one.ru_maxrss for one in usage) * unit / 1e6,
        "outcomes": outcomes,
    }


def measure(count: int) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make_home(folder)
        write_mbox(folder / "mbox", count)
        size = (folder / "mbox").stat().st_size
        first = _beside_stdlib(folder)
        replied = sum(n for outcome, n in first["outcomes"].items() if not outcome.endswith(" 0"))
        print(f"\n{count:,} mails, {size / count / 1000:.0f} kB each; {replied:,} cause mail")
        print("         ms/mail  stdlib's  ratio  model  in order  wall s    MB")
        _show("first", first, count)
        repeat = _beside_stdlib(folder)
        _show("repeat", repeat, count)
    if first["outcomes"] != repeat["outcomes"]:
        sys.exit("The repeat's outcomes differ from the first run's.")


def _show(title: str, run: dict, count: int) -> None:
    cpu, stdlib = run["cpu"], run["stdlib"]
    print(
        f"{title:8}{cpu / count * 1000:8.2f}{stdlib / count * 1000:10.2f}{cpu / stdlib:7.2f}"
        f"{run['model'] / stdlib:7.2f}{run['in order'] / stdlib:10.2f}"
        f"{run['wall']:8.0f}{run['megabytes']:6.0f}",
        flush=True,
    )


def _beside_stdlib(folder: Path) -> dict:
    """Each replay has its own baseline, so that both meet the same machine."""
    line = [sys.executable, "-m", "benchmarks.replay", "--replay", str(folder)]
    with ThreadPoolExecutor() as beside:
        running = beside.submit(subprocess.check_output, line)
        return {"stdlib": decode(folder / "mbox")} | json.loads(running.result())


if __name__ == "__main__":
    match sys.argv[1:]:
        case ["--replay", home_folder]:
            print(json.dumps(replay(Path(home_folder))))
        case given if all(map(str.isdecimal, given)):
            print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
            for size in given or ["5600", "56000"]:
                measure(int(size))
        case _:
            sys.exit(__doc__)
