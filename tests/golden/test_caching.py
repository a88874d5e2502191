from contextlib import closing, suppress

import sqlalchemy as sa

from steward.core.settings import Mode
from steward.desks.property.directory import Tenant
from steward.golden.temporary import TemporaryDatabase
from steward.store import key_values, records, schema


def test_it_spares_a_query_and_never_shows_what_was_changed_or_undone(tmp_path):
    with closing(TemporaryDatabase(tmp_path)) as database, database.reading() as connection:

        def keep(name):
            records.keep(connection, "home", Mode.LIVE, [Tenant("1C", name, "a@tenants.example")])
            assert name in names()

        def names():
            return [one.name for one in records.find(connection, "home", Mode.LIVE, Tenant)]

        assert names() == []
        keep("Ivy")
        for undone in (database.forgetting, database.transaction, connection.begin_nested):
            with suppress(KeyError), undone():
                keep("Wei")
                raise KeyError
            assert names() == ["Ivy"]
        asked = []
        connection.connection.driver_connection.set_trace_callback(asked.append)
        assert (names(), asked) == (["Ivy"], [])
        connection.execute(sa.delete(schema.records))
        assert names() == []


def test_what_is_remembered_is_seen_at_once(tmp_path):
    with closing(TemporaryDatabase(tmp_path)) as database, database.reading() as connection:
        for before, after in ((None, 1), (1, 2)):
            assert key_values.recall(connection, "home", "count") == before
            key_values.remember(connection, "home", "count", after)
        with database.forgetting():
            key_values.remember(connection, "home", "count", 3)
            assert key_values.recall(connection, "home", "count") == 3
        assert key_values.recall(connection, "home", "count") == 2
