"""A list that is held in memory between mails is never out of date."""

from contextlib import closing

from steward.cli.forget import forget_person
from steward.core.settings import Mode
from steward.demo.stage import DESK
from steward.desks.property.directory import Tenant
from steward.store import records
from steward.store.database import Database
from tests.office import IVY


def names(database):
    with database.reading() as connection:
        return [one.name for one in records.find(connection, DESK, Mode.LIVE, Tenant)]


def test_changes_by_another_process_are_seen_and_rolled_back_ones_are_not(office):
    database, new = office.home.database, Tenant("9Z", "Zed Ames", "zed@tenants.example")
    before = names(database)
    with database.rehearsal(), database.transaction() as connection:
        records.keep(connection, DESK, Mode.LIVE, [new])
        assert names(database) == [*before, "Zed Ames"]
    assert names(database) == before
    with closing(Database(database.place)) as other:
        with other.transaction() as connection:
            records.keep(connection, DESK, Mode.LIVE, [new])
        assert names(database) == [*before, "Zed Ames"]
        with other.transaction() as connection:
            records.replace_all(connection, DESK, Mode.LIVE, Tenant, [])
    assert names(database) == []


def test_a_forgotten_tenant_is_gone_from_a_held_list(office):
    assert "Ivy Okafor" in names(office.home.database)
    forget_person(office.home, IVY, is_sure=True, dry_run=False)
    assert names(office.home.database) == ["Tomas Reyes", "Wei Lindqvist"]
