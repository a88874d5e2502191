"""Homes with the shipped golden sets. To try them: python -m tests.golden.shipped DIR"""

import json
import shutil
import sys
from pathlib import Path

from steward.demo.stage import DESK, START
from steward.golden.cases import Case, Written
from steward.golden.labels import Label
from steward.golden.records import snapshot
from steward.golden.sets import GoldenSet
from tests import household, office

HERE = Path(__file__).parent
SENDERS = {
    "stranger": office.NELL,
    "tenant": office.IVY,
    "vendor": office.PLUMBER,
    "team": office.COLM,
}
POLICIES = """\
When are quiet hours?,Quiet hours are from 10 pm to 7 am every day.
What are the laundry room's hours?,The laundry room is open from 7 am to 10 pm.
Is renters insurance required?,"Yes, with at least $100,000 of liability cover."
"""
ANSWERED = ("lead", "maintenance", "emergency")
# Here the right action depends on the records, so it is given by line of mail.jsonl.
# Where the contract allows two, none is given.
BY_LINE = {
    "renewal": {
        "reply": [
            *(171, 172, 173, 174, 178, 179, 180, 181, 182, 185, 186),
            *(187, 189, 192, 194, 195, 196, 199, 201, 203, 205),
        ],
        "escalate": [177],
    },
    "balance": {
        "reply": [
            *(206, 207, 208, 209, 211, 212, 214, 219, 220, 221, 224),
            *(225, 226, 227, 228, 229, 231, 234, 235, 237, 238),
        ],
        "escalate": [213, 217],
    },
    "resident_question": {
        "reply": [242, 244, 246, 255, 259],
        "silence": [245, 247, 248, 249, 250, 252, 253, 256, 257, 258, 260, 261, 263, 264, 265],
    },
}
# mail.jsonl files letters to a wrong address under junk. To a labeller, junk is sales and scams.
MISADDRESSED = {f"mail-{line}" for line in (459, 466, 470, 478, 483, 492, 501, 508, 516)}


def budget_home(path):
    stage = household.Household(path, household.SETTINGS)
    shutil.copytree(HERE / "budget", GoldenSet.of(path, DESK).path)
    return stage


def property_office(path):
    stage = office.Office(path, office.SETTINGS)
    for kind, text in office.RECORDS.items():
        stage.load(kind, text + POLICIES * (kind == "policies"))
    return stage


def property_home(path, only=None):
    """With `only`, just the mail of that intent."""
    stage = property_office(path)
    golden = GoldenSet.of(path, DESK)
    records = golden.keep_records(snapshot(stage.home, stage.post))
    cases, labels = [], []
    for name, line, row in labelled_mail():
        if only not in (None, row["intent"]):
            continue
        id_ = f"{name}-{line}"
        intent = "unclear" if id_ in MISADDRESSED else row["intent"]
        mail = Written(sender=SENDERS[row["role"]], subject=row["subject"], text=row["text"])
        cases.append(
            Case(id=id_, mail=mail, at=START, role=row["role"], records=records, made_up=True)
        )
        action = _right_action(intent, line)
        labels.append(Label(case=id_, source="model", by="author", intent=intent, action=action))
    golden.add_cases(cases)
    golden.add_labels(labels)
    return stage


def labelled_mail():
    for name in ("mail", "emergencies"):
        lines = (HERE / "property" / f"{name}.jsonl").read_text(encoding="utf-8").splitlines()
        for line, row in enumerate(map(json.loads, lines), 1):
            if row["intent"] != "no_emergency":  # That says only what it is not.
                yield name, line, row


def _right_action(intent, line):
    if intent in BY_LINE:
        return next((action for action, lines in BY_LINE[intent].items() if line in lines), None)
    return "reply" if intent in ANSWERED else "silence"


if __name__ == "__main__":
    for kind, make in (("budget", budget_home), ("property", property_home)):
        folder = Path(sys.argv[1], kind)
        folder.mkdir(parents=True)
        make(folder).home.close()
        print(f"steward golden gate {DESK} --home {folder}")
