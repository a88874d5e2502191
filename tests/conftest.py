import os

import pytest
from hypothesis import HealthCheck, settings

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
