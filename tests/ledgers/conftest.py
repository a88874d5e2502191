import os
from datetime import UTC, datetime

import pytest

from tests.ledgers.actual_bench import ActualBench
from tests.ledgers.bench import BuiltInBench
from tests.ledgers.sequence_bench import SequenceBench
from tests.ledgers.ynab_bench import TOKEN_ENV, YnabBench
from tests.servers.actual import Proxy, actual_server
from tests.servers.sequence import Sequence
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


@pytest.fixture(scope="session")
def actual(tmp_path_factory):
    with actual_server(tmp_path_factory.mktemp("actual")) as server:
        yield server


@pytest.fixture
def actual_bench(empty_home, actual, monkeypatch):
    with Proxy(actual.url) as proxy:
        yield ActualBench(empty_home, actual, proxy, monkeypatch)


@pytest.fixture
def sequence_bench(empty_home, monkeypatch):
    with Sequence(lambda: empty_home.now) as server:
        yield SequenceBench(empty_home, server, monkeypatch)
