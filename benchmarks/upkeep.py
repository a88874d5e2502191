"""Measure backup, restore and forget on a home of N mails: python -m benchmarks.upkeep [N]"""

import sys
import tempfile
import time
from collections.abc import Callable
from pathlib import Path

from steward.demo.stage import Stage
from steward.runtime.upkeep.archive import back_up
from steward.runtime.upkeep.forgetting.erasure import Erasure
from steward.runtime.upkeep.restoring import restore
from steward.store import erasing

DESK = {"kind": "property", "address": "office@elm.example", "escalate_to": "dana@elm.example"}
UNITS = "unit,bedrooms,rent,available_from\n3A,2,1690,2026-03-20\n"


def cpu_seconds(work: Callable[[], object]) -> float:
    start = time.process_time()
    work()
    return time.process_time() - start


def measure(count: int, folder: Path) -> None:
    stage = Stage(folder, DESK, embedding_model="none")
    stage.load("units", UNITS)
    home, file = stage.home, folder / "backup.zip"
    asking = "Is the two bedroom still available?"
    mails = [stage.write(f"renter{number}@mail.example", asking) for number in range(count)]
    address = str(mails[0]["From"])
    mails[0].replace_header("From", f"Zoë Núñez <{address}>")  # A name makes the search slower.
    answering = cpu_seconds(lambda: list(map(stage.deliver, mails)))
    erasures = []
    costs = {
        "backup": cpu_seconds(lambda: back_up(home, file)),
        "restore": cpu_seconds(lambda: restore(folder, file)),
        "forget: search": cpu_seconds(lambda: erasures.append(Erasure(home, address))),
        "forget: erase, as the writer": cpu_seconds(lambda: erasures[0].carry_out()),
        "forget: compact": cpu_seconds(lambda: erasing.compact(home.database)),
    }
    home.close()
    print(f"{count:,} mails took {answering:.1f} s of CPU to answer in shadow.")
    for name, seconds in costs.items():
        print(f"{name}: {seconds:.2f} s, {seconds / answering:.1%} of that")


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as name:
        measure(int(sys.argv[1]) if sys.argv[1:] else 2_000, Path(name))
