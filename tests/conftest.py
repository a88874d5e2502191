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


@pytest.fixture
def empty_home(tmp_path):
    household = Household(tmp_path, SETTINGS)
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
def office(tmp_path):
    """An inbox that the team reads too. No test may leave a mail unaccounted for."""
    birch = offices.Office(tmp_path, offices.SETTINGS)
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
