"""Labelled mail through the whole property desk: python -m benchmarks.desk [--misses] PATH...

A path is a JSONL file with `role`, `subject`, `text` and `intent`. Each mail is rehearsed alone, on
the team-monitored desk of the shipped golden set.
"""

import argparse
import json
import tempfile
from collections import Counter, defaultdict
from pathlib import Path

from steward.desks.property.intents import REQUESTS
from tests.golden import shipped

COLUMNS = ("mails", "read as labelled", "answered", "escalated only", "any mail")


def measure(office, path: Path, *, lists_misses: bool) -> None:
    counts = defaultdict(Counter)
    for line, row in enumerate(map(json.loads, path.read_bytes().splitlines()), 1):
        label, sender = row["intent"], shipped.SENDERS[row["role"]]
        outcome = office.preview(office.write(sender, row["text"], row["subject"]))
        read = "emergency" if outcome.urgency == "emergency" else outcome.intent
        is_right = read != "emergency" if label == "no_emergency" else read == label
        is_told = any(sender in mail.to for mail in outcome.mails)
        is_taken = is_right or (label, read) == ("maintenance", "emergency")
        found = (
            True,
            is_right,
            is_taken and is_told,
            is_taken and bool(outcome.mails) and not is_told,
            bool(outcome.mails),
        )
        needs_no_reply = label not in (*REQUESTS, "emergency", "no_emergency")
        for name in (label, *["all no-reply"] * needs_no_reply):
            counts[name].update(dict(zip(COLUMNS, map(int, found), strict=True)))
        if lists_misses and (
            not is_right or (label != "no_emergency" and is_told == needs_no_reply)
        ):
            sent = "reply" if is_told else "escalation" if outcome.mails else "silence"
            print(f"{line} {row['role']} {label}: {read}, {sent}. {outcome.reason}")
            print(f"    {row['subject']!r} {row['text'][:600]!r}")
    print(f"{path.name:20}", *(f"{column:>16}" for column in COLUMNS))
    for name, count in sorted(counts.items()):
        shares = (f"{count[one]:9} {count[one] / count['mails']:6.1%}" for one in COLUMNS[1:])
        print(f"{name:20} {count['mails']:16}", *shares)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("paths", nargs="+", type=Path)
    parser.add_argument("--misses", action="store_true", help="print each mail that went wrong")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as folder:
        office = shipped.property_office(Path(folder))
        with office.home:
            for path in arguments.paths:
                measure(office, path, lists_misses=arguments.misses)


if __name__ == "__main__":
    main()
