import os

import pytest
from hypothesis import HealthCheck, settings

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


@pytest.hookimpl(wrapper=True)
def pytest_runtest_makereport():
    report = yield
    if report.skipped and os.environ.get("STEWARD_TESTS_MAY_NOT_SKIP"):
        report.outcome = "failed"
        report.longrepr = f"A skip is a failure here: {report.longrepr}"
    return report


def pytest_generate_tests(metafunc):
    """Every conversation runs on SQLite, and on PostgreSQL too unless it is about the file."""
    if "database" in metafunc.fixturenames and not metafunc.definition.get_closest_marker("sqlite"):
        metafunc.parametrize("database", ["sqlite", "postgresql"], indirect=True)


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
def database(request):
    """A value for the `database` setting."""
    if getattr(request, "param", "sqlite") == "sqlite":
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


@pytest.fixture
def office(tmp_path, database):
    """An inbox that the team reads too. No test may leave a mail unaccounted for."""
    birch = offices.Office(tmp_path, offices.SETTINGS, database=database)
    for kind, text in offices.RECORDS.items():
        birch.load(kind, text)
    yield birch
    birch.assert_nothing_was_dropped()
    birch.home.close()


@pytest.fixture
def unwatched(office):
    """An inbox that only Steward reads."""
    office.restart(team_monitored=False)
    return office
