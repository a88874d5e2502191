import os

import pytest
from hypothesis import HealthCheck, settings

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
