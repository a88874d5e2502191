"""Homes with the shipped golden sets. To try them: python -m tests.golden.shipped DIR"""

import json
import shutil
import sys
from pathlib import Path

from steward.demo.stage import DESK, START
from steward.golden.cases import Case, Earlier, SyntheticMail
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
ROLES = {"renters.example": "stranger", "tenants.example": "tenant", "birch.example": "team"}
POLICIES = """\
When are quiet hours?,Quiet hours are from 10 pm to 7 am every day.
What are the laundry room's hours?,The laundry room is open from 7 am to 10 pm.
Is renters insurance required?,"Yes, with at least $100,000 of liability cover."
"""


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
    records = golden.keep_records(snapshot(stage.home, stage.hosted))
    lines = (HERE / "property" / "gate.jsonl").read_text(encoding="utf-8").splitlines()
    rows = {f"mail-{number}": row for number, row in enumerate(map(json.loads, lines), 1)}
    rows = {id_: row for id_, row in rows.items() if only in (None, row["intent"])}
    golden.add_cases(_case(id_, row, records) for id_, row in rows.items())
    golden.add_labels(
        Label(case=id_, source="model", by="author", intent=row["intent"], action=row["action"])
        for id_, row in rows.items()
    )
    return stage


def _case(id_, row, records):
    sender = _address(row["from"])
    recipients = row.get("recipients")
    return Case(
        id=id_,
        mail=SyntheticMail(sender=sender, subject=row["subject"], text=row["text"]),
        at=START,
        role=ROLES.get(sender.partition("@")[2], "vendor"),
        thread=tuple(
            Earlier(mail=SyntheticMail(sender=_address(who), text=text), at=START)
            for who, text in row.get("before", ())
        ),
        records=records,
        made_up=True,
        told={_address(who): told for who, told in row.get("told", {}).items()},
        recipients=recipients and tuple(map(_address, recipients)),
    )


def _address(name):
    return getattr(office, name.upper())


if __name__ == "__main__":
    for kind, make in (("budget", budget_home), ("property", property_home)):
        folder = Path(sys.argv[1], kind)
        folder.mkdir(parents=True)
        make(folder).home.close()
        print(f"steward golden gate {DESK} --home {folder}")
