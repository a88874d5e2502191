import os
from datetime import UTC, datetime

import pytest

from tests.ledgers.bench import BuiltInBench
from tests.ledgers.ynab_bench import TOKEN_ENV, YnabBench
from tests.servers.ynab import TOKEN, Ynab
from tests.servers.ynab_spec import Spec


@pytest.fixture
def builtin_bench(empty_home):
    return BuiltInBench(empty_home)


@pytest.fixture(scope="session")
def ynab_spec():
    """`make ynab-spec` names the file."""
    path = os.environ.get("STEWARD_YNAB_SPEC")
    return Spec(path) if path else None


@pytest.fixture
def ynab_server(monkeypatch, ynab_spec):
    monkeypatch.setenv(TOKEN_ENV, TOKEN)
    server = Ynab(lambda: datetime.now(UTC))
    yield server
    server.stop()
    if ynab_spec:
        assert [fault for one in server.traffic for fault in ynab_spec.faults_in(one)] == []


@pytest.fixture
def ynab_bench(empty_home, ynab_server):
    return YnabBench(empty_home, ynab_server)
