"""Checks files of training text, and counts their acts: python -m training.check DESK FILE..."""

import sys
from collections import Counter
from importlib import import_module
from pathlib import Path

from training import notation


def main(desk: str, *files: str) -> None:
    mails = import_module(f"training.{desk}.mails")
    for file in files:
        try:
            lines = notation.read(Path(file), mails.LABELS, mails.BLANKS)
        except ValueError as faults:
            print(faults)
            continue
        acts = Counter(segment.act for line in lines for segment in line.segments)
        print(f"{file}: {len(lines)} mails;", *(f"{act} {n}" for act, n in acts.most_common()))


if __name__ == "__main__":
    main(*sys.argv[1:])
