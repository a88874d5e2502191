"""Steps that the tests of backup, restore and forget share."""

import sqlalchemy as sa

from steward.runtime.intake import take
from steward.runtime.pipeline import decide
from steward.runtime.upkeep.archive import back_up
from steward.runtime.upkeep.restoring import restore
from steward.store import mails
from steward.store.schema import metadata


def backed_up(stage, **options):
    return back_up(stage.home, stage.path / "backup.zip", **options)


def restored(stage, file, *, is_database_lost=False):
    stage.home.close()
    if is_database_lost:
        with stage.home.database.transaction() as connection:
            for table in reversed(metadata.sorted_tables):
                connection.execute(sa.delete(table))
    done = restore(stage.path, file, lambda: stage.now)
    stage.restart()
    return done


def decided(stage, mail):
    """None of its effects is carried out."""
    taken = take(stage.home, stage.hosted, mail.as_bytes())
    with stage.home.database.reading() as connection:
        stored = mails.get(connection, taken.mail_id)
    decide(stage.home, stored)


def tables(database):
    with database.reading() as connection:
        return {
            table.name: connection.execute(sa.select(table).order_by(*table.primary_key)).all()
            for table in metadata.sorted_tables
        }
