"""The gate on the shipped golden sets, at its default bars."""

from functools import partial

import pytest

from steward.demo.stage import DESK
from steward.golden.gate import run_gate
from steward.golden.scoring import ENOUGH
from steward.golden.scratch import AS_SET_UP, Trial
from steward.runtime.commit import Commit
from tests.golden import shipped


def gate_on(stage, trial=AS_SET_UP):
    with stage.home as home:
        if home.model.caution:
            pytest.skip(home.model.caution)
        return run_gate(home, DESK, trial)


@pytest.mark.parametrize(
    ("make", "cases"),
    [(shipped.budget_home, 190), (shipped.property_home, 660)],
    ids=["budget", "property"],
)
def test_a_desk_passes(tmp_path, make, cases):
    report = gate_on(make(tmp_path))
    bars = report.bars
    usual = {"precision": bars.precision, "recall": bars.recall, "right_action": bars.recall}
    scores = [score for score in report.scores if score.cases and score.intent != "unclear"]
    short = {
        (score.intent, figure): str(getattr(score, figure))
        for score in scores
        for figure, bar in usual.items()
        if getattr(score, figure).value < bar
    }
    assert (short, report.violating, report.counted) == ({}, [], cases)
    assert report.verdict == "pass"
    assert min(score.right_action.of for score in scores) >= ENOUGH


def test_the_gate_fails_with_the_quiet_rule_off(tmp_path):
    stage = shipped.property_home(tmp_path, only="resident_question")
    report = gate_on(stage, Trial(["team_monitored=false"]))
    assert report.verdict == "fail"
    assert len(report.violating) >= 10
    assert {one.violations[0].rule for one in report.violating} == {"holding reply"}


@pytest.mark.parametrize(
    ("make", "intent"),
    [(shipped.budget_home, "specific_fix"), (partial(shipped.property_home, only="lead"), "lead")],
    ids=["budget", "property"],
)
def test_the_gate_fails_for_a_mute_desk(tmp_path, monkeypatch, make, intent):
    monkeypatch.setattr(Commit, "send", lambda *_: None)
    report = gate_on(make(tmp_path))
    (score,) = (one for one in report.scores if one.intent == intent)
    assert (report.verdict, score.shortfalls) == ("fail", ("right action 0% is under 90%",))
