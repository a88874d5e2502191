import json

import pytest

from steward.desks.budget.app.backtest import show_backtest
from steward.tables import Hints


@pytest.fixture
def backtest(tmp_path, capsys):
    def run(rows, as_json=True):
        path = tmp_path / "history.csv"
        path.write_text("\n".join(["date,payee,amount,category", *rows]))
        show_backtest(path, Hints(), as_json, tmp_path)
        out = capsys.readouterr().out
        return [json.loads(line)["suggested"] for line in out.splitlines()] if as_json else out

    return run


def test_each_row_sees_only_earlier_rows_whichever_way_the_file_runs(backtest):
    rows = ["2026-01-01,Mill,-1,Bread", "2026-01-02,Forge,-2,", "2026-01-02,Forge,-2.125,Tools"]
    rows += ["2026-01-02,Forge,-3,Gifts"]
    expected = [[], ["Bread"], ["Bread"], ["Tools", "Bread"]]
    assert backtest(rows) == expected
    assert backtest(rows[::-1]) == expected[::-1]


def test_the_summary_follows_the_policy_on_rules(backtest):
    asked = ["-200,Bread"] * 4  # The first has no proposal to confirm.
    held_back = ["-501,Bread", "20,Bread"]
    alone = ["-200,Bread", "-200,Gifts"]
    revoked = ["-200,Bread"] * 4
    filings = asked + held_back + alone + revoked
    out = backtest([f"2026-01-{n:02},Mill,{row}" for n, row in enumerate(filings, 1)], False)
    assert "Could be handled alone    16.7%  (2 of 12)" in out
    assert "and of those, right     50.0%  (1 of 2)" in out


def test_a_history_without_categories_says_so(backtest):
    assert "No row has a category" in backtest(["2026-01-01,Mill,-1,"], False)


def test_it_uses_the_model_that_the_home_is_set_to(backtest, tmp_path, caplog):
    (tmp_path / "steward.toml").write_text('embedding_model = "none"')
    backtest(["2026-01-01,Mill,-1,Bread", "2026-01-02,Otter Cafe,-2,Dining"])
    assert "it is turned off" in caplog.text
