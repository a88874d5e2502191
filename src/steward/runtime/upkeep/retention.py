"""Erases the text of mail that is older than `keep_mail_days`."""

import logging
from contextlib import suppress
from datetime import timedelta

from steward.runtime.home import Home
from steward.runtime.upkeep.permissions import copies_in, make_private, sweep_home
from steward.store import erasing

log = logging.getLogger(__name__)

_AT_ONCE = 200
"""The size of a batch, so that a first run on years of mail does not block the database."""


def keep_house(home: Home) -> None:
    """Does the housekeeping. The service calls it now and then, and `tick` every time."""
    make_private(home.path)
    sweep_home(home.path)
    if home.settings.keep_mail_days is None:
        return
    before = home.now() - timedelta(days=min(home.settings.keep_mail_days, 36_500))
    for file in copies_in(home.path):
        with suppress(OSError):
            if file.stat().st_mtime < before.timestamp():
                file.unlink()
    with home.database.reading() as connection:
        outdated = erasing.kept_since_before(connection, before)
    for start in range(0, len(outdated), _AT_ONCE):
        with home.database.transaction() as connection:
            erasing.erase_texts(connection, outdated[start : start + _AT_ONCE])
    if outdated:
        erasing.empty_the_log(home.database)
        log.info("erased the text of %d old mails", len(outdated))
