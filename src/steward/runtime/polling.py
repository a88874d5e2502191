"""Polls for changes that no mail announces, such as new transactions, and tells the desk."""

from steward.core.desk import ROUTINE
from steward.core.drafts.lanes import AgreedMode
from steward.core.matters import Opened
from steward.core.settings import Mode
from steward.runtime.commit import Commit
from steward.runtime.home import Home, HostedDesk
from steward.store import key_values, matters, pauses, records
from steward.store.database import Connection


def survey(home: Home, hosted: HostedDesk) -> bool:
    """Polls a desk's outside source until it has no more news, and returns whether it had any."""
    has_news = False
    while _take_news(home, hosted):
        has_news = True
    return has_news


def cursor_of(connection: Connection, hosted: HostedDesk) -> str | None:
    """Returns the desk's position in the stream of news."""
    cursor: str | None = key_values.recall(connection, hosted.name, _key(hosted))
    return cursor


def _key(hosted: HostedDesk) -> str:
    """Returns the cursor's key. Each mode has its own, so that going live starts from the
    beginning.
    """
    return f"survey:{hosted.mode}"


def _take_news(home: Home, hosted: HostedDesk) -> bool:
    with home.database.reading() as connection:
        if pauses.current(connection, hosted.name):
            return False
        cursor = cursor_of(connection, hosted)
    news = hosted.desk.survey(cursor)
    if news is None:
        return False
    with home.database.transaction() as connection:
        if cursor_of(connection, hosted) != cursor:
            return False  # Another process was quicker.
        commit = Commit(connection, home, hosted, hosted.mode)
        # If the step raises, the cursor stays, and the same news comes again.
        commit.tell(_routine(commit), news.event)
        key_values.remember(connection, hosted.name, _key(hosted), news.cursor)
    return True


def start_routine(home: Home, hosted: HostedDesk) -> None:
    """Set the desk's timers going, if this is its first use in its mode."""
    with home.database.transaction() as connection:
        _routine(Commit(connection, home, hosted, hosted.mode))
        # Or a setting that is changed and then changed back would bring an old agreement back.
        agreed = records.find(connection, hosted.name, Mode.LIVE, AgreedMode)
        standing = [
            one for one in agreed if one.setting == hosted.desk.settings.setting_of(one.lane)
        ]
        if standing != agreed:
            records.replace_all(connection, hosted.name, Mode.LIVE, AgreedMode, standing)


def _routine(commit: Commit) -> int:
    start = commit.hosted.desk.routine(commit)
    if not commit.view.matters(ROUTINE):
        commit.act([start])
    routine = commit.view.matters(ROUTINE)[0]
    if routine.topic != start.topic:
        matters.set_topic(commit.connection, routine.id, start.topic)
        commit.tell(routine.id, Opened())
    return routine.id
