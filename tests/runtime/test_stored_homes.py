"""A home written in each stored format opens, and its open matters and pending effects carry on.

To add the current format: `python -m tests.runtime.test_stored_homes`. Never change an earlier one.
"""

import json
import re
import sqlite3
import subprocess
import sys
import zipfile
from contextlib import closing
from datetime import datetime, timedelta
from pathlib import Path
from tempfile import TemporaryDirectory

import pytest
import sqlalchemy as sa
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from steward.core.stored import FORMAT
from steward.runtime.intake import take
from steward.runtime.pipeline import decide
from steward.runtime.upkeep.archive import back_up
from steward.runtime.upkeep.restoring import restore
from steward.store import mails
from steward.store.database import REVISION, Database
from steward.store.schema import metadata
from tests import household, office
from tests.household import NOOR, Household
from tests.office import IVY, NELL, PLUMBER, RENA, TOMAS, WEI, Office, one, to

HOMES = Path(__file__).parent / "homes"
UNWATCHED = office.SETTINGS | {"team_monitored": False}


def loaded(folder, path):
    with closing(sqlite3.connect(path / "steward.db")) as database:
        database.executescript((folder / "steward.sql").read_text())
    return path / "steward.db"


def restored(kind, settings, folder, path):
    """The stage, and the ids of the mails that people may still answer."""
    loaded(folder, path)
    facts = json.loads((folder / "facts.json").read_text())
    stage = kind(path, settings)
    stage.now = datetime.fromisoformat(facts.pop("now"))
    return stage, {name: {"In-Reply-To": id_} for name, id_ in facts.items()}


@pytest.mark.parametrize("folder", sorted(HOMES.glob("*/budget")), ids=lambda f: f.parent.name)
def test_a_household_carries_on(folder, tmp_path):
    home, answering = restored(Household, household.SETTINGS, folder, tmp_path)
    with home.home:
        assert "Moved $80.00" in one(home.wait(minutes=1)).text
        assert home.balances()["Groceries"] == 0
        home.send(NOOR, "yes", headers=answering["rule"])
        assert [category for _, category in home.automatic()] == ["Groceries"]


@pytest.mark.parametrize("folder", sorted(HOMES.glob("*/property")), ids=lambda f: f.parent.name)
def test_an_office_carries_on(folder, tmp_path):
    birch, answering = restored(Office, UNWATCHED, folder, tmp_path)
    with birch.home:
        mails = birch.wait(minutes=1)
        assert "WO-1002" in one(to(PLUMBER, mails)).text
        assert "WO-1002" in one(to(TOMAS, mails)).text
        assert to(RENA, birch.wait(minutes=15))
        assert birch.send(RENA, "On it", headers=answering["page"]) == []
        assert to(IVY, birch.send(RENA, "Hammocks are fine.", headers=answering["escalation"]))
        assert to(RENA, birch.send(IVY, "yes", headers=answering["term"]))
        assert [tour["email"] for tour in birch.rows("tours")] == [NELL]


@pytest.mark.parametrize(
    "folder", sorted(HOMES.glob("*/*")), ids=lambda f: f"{f.parent.name}/{f.name}"
)
def test_each_is_migrated_with_its_open_matters_and_pending_effects(folder, tmp_path):
    def facts():
        with closing(sqlite3.connect(file)) as database:
            return [database.execute(query).fetchall() for query in queries]

    file, queries = (
        loaded(folder, tmp_path),
        (
            "SELECT version_num FROM alembic_version",
            "SELECT id, token FROM matters WHERE is_open AND kind != 'routine'",
            "SELECT id, key FROM outbox WHERE status = 'pending'",
        ),
    )
    revision, matters, effects = facts()
    assert revision == [(folder.parent.name.partition("-")[0],)]
    assert matters
    assert effects
    with closing(Database(file)) as database, database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
    assert facts() == [[(REVISION,)], matters, effects]


def test_a_backup_of_the_first_format_is_restored_and_carries_on(home, tmp_path):
    (old := tmp_path / "old").mkdir()
    with zipfile.ZipFile(file := tmp_path / "old.zip", "w") as archive:
        archive.write(loaded(HOMES / "0001-1" / "budget", old), "steward.db")
        archive.write(home.path / "steward.toml", "steward.toml")
        archive.writestr("backup.json", '{"format": 1, "made_at": "2026-03-02T15:06:00Z"}')
    home.now += timedelta(hours=1)
    restore(home.path, file, lambda: home.now)
    assert "Moved $80.00" in one(home.wait(minutes=1)).text


@pytest.mark.parametrize("command", ["run", "tick", "restore b.zip"])
def test_a_newer_database_is_refused_untouched(home, command, monkeypatch):
    def contents():
        with engine.connect() as connection:
            names = sorted(sa.inspect(connection).get_table_names())
            return {n: connection.exec_driver_sql(f"SELECT * FROM {n}").all() for n in names}

    monkeypatch.chdir(home.path)
    back_up(home.home, home.path / "b.zip")
    engine = home.home.database.engine
    with home.home.database.transaction() as connection:
        connection.exec_driver_sql("UPDATE alembic_version SET version_num = '9999'")
    before = contents()
    line = [sys.executable, "-m", "steward", "--home", home.path, *command.split()]
    done = subprocess.run(line, capture_output=True, text=True, timeout=120)
    assert (done.returncode, "newer Steward" in done.stderr) == (2, True), done.stderr
    assert contents() == before


def test_the_current_format_is_kept():
    assert (HOMES / f"{REVISION}-{FORMAT}" / "property" / "steward.sql").exists()


def _keep(stage, kind, unfinished, **answerable):
    """`unfinished` is decided, and none of its effects is carried out."""
    taken = take(stage.home, stage.hosted, unfinished.as_bytes())
    with stage.home.database.reading() as connection:
        stored = mails.get(connection, taken.mail_id)
    decide(stage.home, stored)
    stage.home.close()
    folder = HOMES / f"{REVISION}-{FORMAT}" / kind
    folder.mkdir(parents=True, exist_ok=True)
    with closing(sqlite3.connect(stage.path / "steward.db")) as database:
        lines = (re.sub(r"\s*\n\s*", " ", line) for line in database.iterdump())
        (folder / "steward.sql").write_text("\n".join(lines) + "\n")
    ids = {name: str(mail.message["Message-ID"]) for name, mail in answerable.items()}
    (folder / "facts.json").write_text(json.dumps({"now": stage.now.isoformat(), **ids}) + "\n")


def _keep_a_household(path):
    home = Household(path, household.SETTINGS)
    home.load("envelopes", household.ENVELOPES)
    rule = home.ask("Always file Fernhill Market as groceries")
    offer = home.ask("Groceries came up $80 short")
    _keep(home, "budget", home.write(NOOR, household.approval(offer), answering=offer), rule=rule)


def _keep_an_office(path):
    birch = Office(path, UNWATCHED)
    for kind, text in office.RECORDS.items():
        birch.load(kind, text)
    birch.send(NELL, "Is the two bedroom available? Can I tour it Thursday at 2pm?")
    term = birch.ask(IVY, "I would like to renew my lease for 12 months.")
    asked = one(to(RENA, birch.send(IVY, "Can I hang a hammock on the balcony?")))
    page = one(to(RENA, birch.send(WEI, "There is a fire in the stairwell!")))
    report = birch.write(TOMAS, "The kitchen sink is clogged.")
    _keep(birch, "property", report, term=term, escalation=asked, page=page)


if __name__ == "__main__":
    for keep in (_keep_a_household, _keep_an_office):
        with TemporaryDirectory() as scratch:
            keep(Path(scratch))
