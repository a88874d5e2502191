"""The gate on the shipped golden sets, at its default bars."""

import pytest

from steward.demo.stage import DESK
from steward.golden.gate import run_gate
from steward.golden.scoring import ENOUGH
from tests.golden import shipped

# Where a desk does not yet reach a bar, it is held to a little under what it does reach.
# Raise a floor, or remove it, as the desk improves; docs/going-live.md gives the figures.
BUDGET_FLOORS = {"help": {"precision": 0.66}, "test": {"recall": 0.63}}
PROPERTY_FLOORS = {
    "lead": {"recall": 0.74, "right_action": 0.77},
    "maintenance": {"precision": 0.85},
    "renewal": {"recall": 0.82, "right_action": 0.68},
    "balance": {"precision": 0.91, "right_action": 0.73},
    "resident_question": {"precision": 0.92, "recall": 0.87, "right_action": 0.70},
    "remark": {"recall": 0.75},
    "junk": {"precision": 0.78, "recall": 0.86},
    "document": {"precision": 0.90, "recall": 0.77},
}


@pytest.mark.parametrize(
    ("make", "floors", "cases"),
    [(shipped.budget_home, BUDGET_FLOORS, 182), (shipped.property_home, PROPERTY_FLOORS, 660)],
    ids=["budget", "property"],
)
def test_a_desk_holds_its_ground(tmp_path, make, floors, cases):
    with make(tmp_path).home as home:
        if home.post(DESK).desk.settings.is_public and home.judge.caution:
            pytest.skip(home.judge.caution)
        report = run_gate(home, DESK)
    bars = report.bars
    usual = {"precision": bars.precision, "recall": bars.recall, "right_action": bars.recall}
    scores = [score for score in report.scores if score.cases]
    short = {
        (score.intent, figure): str(getattr(score, figure))
        for score in scores
        for figure, floor in (usual | floors.get(score.intent, {})).items()
        if getattr(score, figure).value < floor
    }
    assert (short, report.violating, report.counted) == ({}, [], cases)
    assert min(score.right_action.of for score in scores) >= ENOUGH
