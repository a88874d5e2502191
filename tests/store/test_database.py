import sqlite3
import time
from concurrent.futures import ThreadPoolExecutor
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from steward.core.errors import BadInput, TryLater
from steward.runtime.home import place_of
from steward.store import key_values, migrations
from steward.store.database import REVISION, Database
from steward.store.schema import metadata
from tests.servers.mail import eventually
from tests.servers.postgres import PASSWORD


def test_the_migrations_make_the_schema(home):
    assert migrations.revisions()[0] == REVISION
    with home.home.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []


def test_the_file_is_private_and_has_a_write_ahead_log(tmp_path):
    with closing(Database(tmp_path / "steward.db")) as store, store.reading() as connection:
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    assert (tmp_path / "steward.db").stat().st_mode & 0o077 == 0


@pytest.mark.sqlite
def test_a_newer_database_is_refused_untouched(home):
    home.home.close()
    file = home.path / "steward.db"
    with closing(sqlite3.connect(file)) as database, database:
        database.execute("UPDATE alembic_version SET version_num = '9999'")
    before = file.read_bytes()
    with pytest.raises(BadInput, match="newer Steward"):
        Database(file).engine  # noqa: B018
    assert file.read_bytes() == before


def test_a_file_that_is_no_database_is_named(tmp_path):
    (tmp_path / "steward.db").write_text("my notes, not a database " * 20)
    with pytest.raises(BadInput, match=r"steward\.db: cannot open the database"):
        Database(tmp_path / "steward.db").engine  # noqa: B018


def test_writers_that_start_together_migrate_once_and_lose_no_update(tmp_path, postgres):
    def count(place):
        with closing(Database(place)) as database:
            for _ in range(10):
                with database.transaction() as connection:
                    so_far = key_values.recall(connection, "home", "count") or 0
                    key_values.remember(connection, "home", "count", so_far + 1)
        return so_far + 1

    for place in (tmp_path / "steward.db", postgres):
        with ThreadPoolExecutor(4) as pool:
            assert max(pool.map(count, [place] * 4)) == 40


def test_a_reader_keeps_one_view(tmp_path, database):
    with closing(Database(place_of(database, tmp_path))) as store, store.reading() as earlier:
        assert key_values.recall(earlier, "home", "news") is None
        with store.transaction() as connection:
            key_values.remember(connection, "home", "news", 1)
        assert key_values.recall(earlier, "home", "news") is None


def test_a_lock_keeps_others_out_until_its_holder_is_gone(tmp_path, database):
    with closing(Database(place_of(database, tmp_path))) as store, closing(store.locks()) as other:
        first = store.locks()
        assert first.hold("desk-a/b")
        assert (other.hold("desk-a/b"), other.holders("desk-a/b")) == (False, 1)
        assert other.holders("desk-c") == 0
        first.close()
        eventually(lambda: other.hold("desk-a/b"))


def test_a_wrong_url_is_named_without_its_password(postgres):
    with pytest.raises(TryLater, match="does not exist") as refusal:
        Database(f"{postgres}-misspelt").engine  # noqa: B018
    assert PASSWORD not in str(refusal.value)
    with pytest.raises(BadInput, match="URL cannot be read"):
        Database(f"postgresql://steward:{PASSWORD}@localhost:port/steward")


def test_a_database_that_cannot_hold_every_script_is_refused(postgres_server):
    latin = postgres_server.database("TEMPLATE template0 ENCODING LATIN1 LOCALE 'C'")
    with latin as url, pytest.raises(BadInput, match="UTF8"):
        Database(url).engine  # noqa: B018


def test_one_at_a_time_is_inside_an_exclusive_stretch(tmp_path, database):
    inside, seen = [], []

    def call(_):
        with closing(Database(place_of(database, tmp_path))) as store, store.exclusively("ledger"):
            inside.append(1)
            time.sleep(0.05)
            seen.append(len(inside))
            inside.pop()

    with ThreadPoolExecutor(4) as pool:
        list(pool.map(call, range(4)))
    assert seen == [1] * 4
