"""Time replay against the standard library's decoding: python -m benchmarks.replay [N...]

It generates a landlord's mailbox of each size N (default: 5600 56000). Each run
is a process of its own, and its CPU time includes its workers' and their start.

With `--people FILE...`, the mailbox instead holds only short mail from people, each from a sender
of its own, and the first replay is also compared with one pass of the pretrained encoder. The files
are JSON Lines with `subject`, and `text` or `body`.
"""

import argparse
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

import numpy as np

from benchmarks.generated_mail import DESK, make_home, write_mail_of_people, write_mbox
from steward.golden.archives import places_in
from steward.golden.history import ArchiveReplay
from steward.models.base import DEFAULT_MODEL, find_base
from steward.models.encoder import open_session
from steward.models.pieces import Vocabulary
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


def encode(texts: list[str]) -> float:
    """The CPU seconds for one bare pass of the encoder over each text's first 256 tokens."""
    base = find_base(DEFAULT_MODEL)
    session, vocabulary = open_session(base.network), Vocabulary(base.vocabulary)
    start = time.process_time()
    for text in texts:
        ids = np.array([vocabulary.ids(text)[:256]])
        masks = {"attention_mask": np.ones_like(ids), "token_type_ids": np.zeros_like(ids)}
        session.run(None, {"input_ids": ids, **masks})
    return time.process_time() - start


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


def measure(count: int, people: list[Path]) -> None:
    with tempfile.TemporaryDirectory() as name:
        folder = Path(name)
        make_home(folder)
        if people:
            texts = write_mail_of_people(folder / "mbox", count, people)
            count = len(texts)
        else:
            write_mbox(folder / "mbox", count)
        size = (folder / "mbox").stat().st_size
        first = _beside_stdlib(folder)
        replied = sum(n for outcome, n in first["outcomes"].items() if not outcome.endswith(" 0"))
        print(f"\n{count:,} mails, {size / count / 1000:.0f} kB each; {replied:,} cause mail")
        print("         ms/mail  stdlib's  ratio  model  in order  wall s    MB")
        _show("first", first, count)
        repeat = _beside_stdlib(folder)
        _show("repeat", repeat, count)
    if people:
        bare = encode(texts)
        print(f"One bare pass takes {bare / count * 1000:.2f} ms a mail.", end=" ")
        print(f"The first replay is {first['cpu'] / bare:.2f} times that.")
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


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("sizes", nargs="*", type=int, default=[5600, 56000], metavar="N")
    parser.add_argument("--people", nargs="+", type=Path, default=[], metavar="FILE")
    parser.add_argument("--replay", type=Path, help=argparse.SUPPRESS)
    given = parser.parse_args()
    if given.replay:
        print(json.dumps(replay(given.replay)))
        return
    print(f"Python {platform.python_version()}, {os.cpu_count()} cores")
    for size in given.sizes:
        measure(size, given.people)


if __name__ == "__main__":
    main()
