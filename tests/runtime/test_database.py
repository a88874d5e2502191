import sqlite3
from contextlib import closing

import pytest
from alembic.autogenerate import compare_metadata
from alembic.migration import MigrationContext

from steward.core.errors import BadInput
from steward.store import migrations
from steward.store.database import REVISION, Database
from steward.store.schema import metadata


@pytest.mark.sqlite
def test_the_migrations_make_the_schema(home):
    assert migrations.revisions()[0] == REVISION
    with home.home.database.reading() as connection:
        assert compare_metadata(MigrationContext.configure(connection), metadata) == []
        assert connection.exec_driver_sql("PRAGMA journal_mode").scalar() == "wal"
    assert (home.path / "steward.db").stat().st_mode & 0o077 == 0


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
