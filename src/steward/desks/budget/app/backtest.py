"""`steward backtest`: how Steward would have done on a history."""

import json
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from steward.cli.previews import watching
from steward.desks.budget.files import read_history
from steward.desks.budget.suggest.autonomy import CONFIRMATIONS, DEFAULT_CEILING
from steward.desks.budget.suggest.backtest import BacktestRow, replay
from steward.desks.budget.suggest.merchant_types import Trades
from steward.models.local import LocalModel
from steward.runtime.settings import FILE_NAME, HomeSettings, read_toml, validated
from steward.tables import Hints


def show_backtest(file: Path, hints: Hints, as_json: bool, home: Path) -> None:
    with watching() as watcher:
        rows = read_history(file, None, replace(hints, witness=watcher))
        replayed = watcher.track(replay(rows, Trades(_model_of(home))), "Replaying", len(rows))
        trials = sorted(replayed, key=lambda trial: trial.position)
    for line in map(_json_line, trials) if as_json else _summary(trials):
        print(line)


def _model_of(home: Path) -> LocalModel:
    """The one that the home is set to use, if there is a home."""
    file = home / FILE_NAME
    if not file.is_file():
        return LocalModel()
    settings: HomeSettings = validated(HomeSettings, read_toml(file), file)
    return LocalModel(settings.model_in(home))


def _json_line(trial: BacktestRow) -> str:
    return json.dumps(
        {
            "date": trial.row.date.isoformat(),
            "payee": trial.row.payee,
            "category": trial.row.category,
            "suggested": trial.suggestion.categories,
            "reason": trial.suggestion.reason,
        }
    )


def _summary(trials: Sequence[BacktestRow]) -> list[str]:
    judged = [trial for trial in trials if trial.is_judged]
    if not judged:
        return ["No row has a category, so there is nothing to compare suggestions with."]
    days = [trial.row.date for trial in judged]
    alone = [trial for trial in judged if trial.filed_alone]
    figures = [
        ("First suggestion right", sum(trial.is_right() for trial in judged), len(judged)),
        ("Right one in the top 3", sum(trial.is_right(3) for trial in judged), len(judged)),
        ("Could be handled alone", len(alone), len(judged)),
        ("  and of those, right", sum(t.filed_alone == t.row.category for t in alone), len(alone)),
    ]
    lines = [f"{min(days)} to {max(days)}, each transaction suggested from earlier ones alone:", ""]
    lines += [f"  {label:<24}{n / of:>7.1%}  ({n:,} of {of:,})" for label, n, of in figures if of]
    lines += [
        "",
        "Handling alone supposes that you say yes whenever Steward offers a rule: after",
        f"{CONFIRMATIONS} confirmed proposals for a payee that never had another category. It",
        f"still asks about amounts over {DEFAULT_CEILING} or far above the usual, and a",
        "correction ends the rule.",
    ]
    if left_out := len(trials) - len(judged):
        lines += ["", f"Not counted, being deleted or without a category: {left_out:,}."]
    return lines
