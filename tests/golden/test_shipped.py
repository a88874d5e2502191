"""The gate on the shipped golden sets."""

from functools import partial

import pytest

from steward.demo.stage import DESK
from steward.golden.gate import run_gate
from steward.golden.scoring import ENOUGH
from steward.golden.scratch import AS_SET_UP, ReplayOptions
from steward.runtime.commit import Commit
from tests.golden import shipped


def gate_on(stage, trial=AS_SET_UP):
    with stage.home as home:
        if home.model.caution:
            pytest.skip(home.model.caution)
        return run_gate(home, DESK, trial)


def test_the_property_desk_stays_well_above_a_floor(tmp_path):
    """Nothing is tuned to this set, so the floor leaves room for what retraining changes."""
    report = gate_on(shipped.property_home(tmp_path))
    recalls = {score.intent: score.recall.value for score in report.scores if score.cases}
    assert min(recalls.values()) >= 0.65, recalls
    assert recalls["emergency"] >= 0.85
    assert len({one.case for one in (*report.wrong, *report.violating)}) <= 0.15 * report.counted
    assert not [one for one in report.violating if "leak" in {v.rule for v in one.violations}]


def test_the_budget_desk_passes(tmp_path):
    report = gate_on(shipped.budget_home(tmp_path))
    bars = report.bars
    usual = {"precision": bars.precision, "recall": bars.recall, "right_action": bars.recall}
    scores = [score for score in report.scores if score.cases and score.intent != "unclear"]
    short = {
        (score.intent, figure): str(getattr(score, figure))
        for score in scores
        for figure, bar in usual.items()
        if getattr(score, figure).value < bar
    }
    assert (short, report.violating, report.counted) == ({}, [], 190)
    assert report.verdict == "pass"
    assert min(score.right_action.of for score in scores) >= ENOUGH


def test_the_gate_fails_with_the_quiet_rule_off(tmp_path):
    stage = shipped.property_home(tmp_path, only="resident_question")
    report = gate_on(stage, ReplayOptions(["team_monitored=false"]))
    assert report.verdict == "fail"
    assert sum(one.violations[0].rule == "holding reply" for one in report.violating) >= 5


@pytest.mark.parametrize(
    ("make", "intent"),
    [(shipped.budget_home, "specific_fix"), (partial(shipped.property_home, only="lead"), "lead")],
    ids=["budget", "property"],
)
def test_the_gate_fails_for_a_mute_desk(tmp_path, monkeypatch, make, intent):
    monkeypatch.setattr(Commit, "_send", lambda *_, **__: None)
    report = gate_on(make(tmp_path))
    (score,) = (one for one in report.scores if one.intent == intent)
    assert (report.verdict, score.shortfalls[-1]) == ("fail", "right action 0% is under 90%")
