"""`steward init` connects a ledger."""

import io
import os
import tomllib

import pytest

from steward.cli.init import set_up
from steward.desks.budget.app import setup_ledger as init_ledger
from steward.desks.budget.ledger_settings import SequenceSettings, YnabSettings
from steward.runtime.home import Home
from tests.ledgers.ynab_bench import TOKEN_ENV, funded_plan
from tests.servers import sequence
from tests.servers.ynab import TOKEN


@pytest.fixture
def init(tmp_path, monkeypatch, capsys):
    def run(*about_the_ledger):
        typed = ["UTC", "", "", "", "", *about_the_ledger, "folder"]
        monkeypatch.setattr("sys.stdin", io.StringIO("\n".join(typed) + "\n"))
        set_up(tmp_path / "new")
        Home(tmp_path / "new").close()
        text = (tmp_path / "new" / "steward.toml").read_text()
        return tomllib.loads(text)["desks"]["home"], capsys.readouterr().out

    return run


@pytest.fixture
def hosted_at(monkeypatch):
    """`init` asks for no address of a hosted service, so the stand-in takes its place."""

    def redirect(kind, url):
        opened = init_ledger.open_ledger
        monkeypatch.setattr(kind.model_fields["url"], "default", url)
        monkeypatch.setattr(
            init_ledger,
            "open_ledger",
            lambda settings, **rest: opened(settings.model_copy(update={"url": url}), **rest),
        )

    return redirect


def test_a_ynab_plan_is_picked_after_a_wrong_token(init, hosted_at, ynab_server, monkeypatch):
    monkeypatch.delenv(TOKEN_ENV)
    hosted_at(YnabSettings, ynab_server.url)
    ynab_server.add_plan("Old")
    plan = funded_plan(ynab_server)
    plan.currency = "EUR"
    desk, said = init("ynab", "mistyped", "ynab", TOKEN, "3", "2")
    assert desk["ledger"] == {"kind": "ynab", "plan": plan.id, "token_env": TOKEN_ENV}
    assert (desk["currency"], desk["mode"]) == ("EUR", "shadow")
    for part in (
        "does not accept the token",
        "2. Our Home (EUR)",
        "3 envelopes",
        "export STEWARD_Y",
    ):
        assert part in said
    assert TOKEN_ENV not in os.environ


def test_an_actual_budget_is_picked(init, actual_bench):
    from steward.desks.budget.app.ledgers.actual import plans

    url = actual_bench.proxy.url
    ids = [choice.id for choice in plans(url, "STEWARD_ACTUAL_PASSWORD")]
    desk, said = init("actual", "no address", url, str(ids.index(actual_bench.plan) + 1), "USD")
    assert (desk["ledger"]["plan"], desk["ledger"]["url"]) == (actual_bench.plan, url)
    assert "Connected" in said


def test_sequence_starts_with_real_transfers_off(init, hosted_at, sequence_bench, monkeypatch):
    monkeypatch.delenv("STEWARD_SEQUENCE_TOKEN")
    hosted_at(SequenceSettings, sequence_bench.server.url)
    desk, said = init("sequence", sequence.KEY)
    assert desk["ledger"] == {"kind": "sequence", "token_env": "STEWARD_SEQUENCE_TOKEN"}
    assert "4 envelopes" in said
