import gc
import logging
import os
import re
import shutil
import tempfile

import pytest
from hypothesis import HealthCheck, settings

from steward.store.database import Database
from tests import office as offices
from tests.household import ENVELOPES, HEALTHY, HISTORY, SETTINGS, Household

settings.register_profile(
    "seeded",
    derandomize=True,
    deadline=None,
    database=None,
    suppress_health_check=[HealthCheck.too_slow],
)
settings.load_profile("seeded")

IN_MEMORY = "/dev/shm"
ABOUT_OTHER_THINGS = re.compile(
    r"tests/(cli|tables|test_docs|ledgers/(?!test_contract)|llm/(?!test_limits)"
    r"|console/(?!test_(budget_|property_)?pages|test_pause|test_timelines)"
    r"|golden/(?!test_replay|test_review))"
)
"""These use a home, but ask nothing of its database that others do not."""
ABOUT_DECIDING = re.compile(
    r"tests/(budget|property)/(?![^:]*(month|files|exports|changes|records|calendars))"
)
"""A desk decides without SQL of its own, so one test of each such file is enough on PostgreSQL."""


def pytest_addoption(parser):
    parser.addoption(
        "--all-on-postgresql",
        action="store_true",
        help="Run each of the desks' conversations on PostgreSQL too, not only a file's first.",
    )


def pytest_configure():
    gc.set_threshold(50_000)  # At the usual pace, a tenth of the run goes to collecting.
    if "TMPDIR" not in os.environ and _has_room_in_memory():
        os.environ["TMPDIR"] = tempfile.tempdir = IN_MEMORY


def _has_room_in_memory():
    """Thousands of homes are made and synced, which is slow on a disk."""
    if not os.access(IN_MEMORY, os.W_OK):
        return False
    room = os.statvfs(IN_MEMORY)
    return room.f_bavail * room.f_frsize > 4 * 2**30 and not room.f_flag & os.ST_NOEXEC


def pytest_collection_finish():
    gc.freeze()


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("STEWARD_TESTS_MAY_NOT_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure here: {report.longrepr}"
    return report


def pytest_generate_tests(metafunc):
    """Every conversation runs on SQLite, and on PostgreSQL too unless it is marked."""
    test = metafunc.definition
    stays = test.get_closest_marker("sqlite") or ABOUT_OTHER_THINGS.match(test.nodeid)
    if "database" in metafunc.fixturenames and not stays:
        metafunc.parametrize("database", ["sqlite", "postgresql"], indirect=True)


def pytest_collection_modifyitems(config, items):
    """Of a test's many wordings, one is enough on PostgreSQL: the others ask it nothing new."""
    seen = set()

    def is_kept(item):
        given = item.callspec.params if hasattr(item, "callspec") else {}
        if given.get("database") != "postgresql" or item.path.parent.name == "store":
            return True
        by_file = ABOUT_DECIDING.match(item.nodeid) and not config.getoption("all_on_postgresql")
        group = item.path if by_file else item.function
        is_first = group not in seen
        seen.add(group)
        return is_first

    items[:] = filter(is_kept, items)


@pytest.fixture(autouse=True)
def _process_as_it_was():
    """A command that runs inside a test sets these for the whole process."""
    loggers = map(logging.getLogger, ("", "steward", "dbos"))
    before = [(one, list(one.handlers), one.level, one.propagate) for one in loggers]
    umask = os.umask(0o022)
    yield
    for logger, handlers, level, propagate in before:
        logger.handlers, logger.propagate = handlers, propagate
        logger.setLevel(level)
    os.umask(umask)


@pytest.fixture(scope="session")
def migrated(tmp_path_factory):
    file = tmp_path_factory.mktemp("migrated") / "steward.db"
    Database(file).engine.dispose()
    return file


@pytest.fixture(scope="session")
def postgres_server():
    from tests.servers.postgres import Postgres

    with Postgres() as server:
        yield server


@pytest.fixture
def postgres(postgres_server):
    """The URL of an empty database."""
    with postgres_server.database() as url:
        yield url


@pytest.fixture
def database(request, tmp_path):
    """A value for the `database` setting. Copying tables is far quicker than making them."""
    if getattr(request, "param", "sqlite") == "sqlite":
        shutil.copy(request.getfixturevalue("migrated"), tmp_path)
        yield "steward.db"
        return
    with request.getfixturevalue("postgres_server").database("TEMPLATE migrated") as url:
        yield url


@pytest.fixture
def empty_home(tmp_path, database):
    household = Household(tmp_path, SETTINGS, database=database)
    yield household
    household.home.close()


@pytest.fixture
def home(empty_home):
    empty_home.load("envelopes", ENVELOPES)
    return empty_home


@pytest.fixture
def couple(empty_home):
    """A household with some history, asked about each transaction on its own."""
    empty_home.restart(triage="each")
    empty_home.load("envelopes", HEALTHY)
    empty_home.load("history", HISTORY)
    return empty_home


def _load_records(birch):
    for kind, text in offices.RECORDS.items():
        birch.load(kind, text)


@pytest.fixture(scope="session")
def loaded_office(tmp_path_factory, migrated):
    """Importing the records anew would take a quarter of each test's time."""
    folder = tmp_path_factory.mktemp("office")
    shutil.copy(migrated, folder)
    birch = offices.Office(folder, offices.SETTINGS)
    _load_records(birch)
    birch.home.close()
    return folder


@pytest.fixture
def office(tmp_path, database, loaded_office):
    """An inbox that the team reads too. No test may leave a mail unaccounted for."""
    is_copied = database == "steward.db"
    if is_copied:
        shutil.copytree(loaded_office, tmp_path, dirs_exist_ok=True)
    birch = offices.Office(tmp_path, offices.SETTINGS, database=database)
    if not is_copied:
        _load_records(birch)
    yield birch
    birch.assert_nothing_was_dropped()
    birch.home.close()


@pytest.fixture
def unwatched(office):
    """An inbox that only Steward reads."""
    office.restart(team_monitored=False)
    return office
