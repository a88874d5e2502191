import pytest

from steward.golden.scoring import Bars, Marked, action_of, percent, scores, share


def marked(count, right, given, weight=1, action="reply", right_action="reply"):
    case = Marked(
        right_intent=right, intent=given, weight=weight, action=action, right_action=right_action
    )
    return [case] * count


def verdicts(cases):
    return {score.intent: score.verdict for score in scores(cases, Bars())}


def test_the_interval_is_wilsons():
    found = share([(True, 7)] * 81 + [(False, 7)] * 182)
    assert (found.low, found.high) == pytest.approx((0.2553, 0.3662), abs=1e-4)


def test_weights_move_the_figure_and_widen_the_interval():
    even, uneven = share([(True, 1), (False, 1)] * 50), share([(True, 9), (False, 1)] * 50)
    like_it = share([(True, 1)] * 90 + [(False, 1)] * 10)
    assert (even.value, uneven.value) == (0.5, 0.9)
    assert uneven.low < like_it.low < like_it.high < uneven.high


def test_nineteen_cases_are_never_a_pass():
    assert verdicts(marked(19, "lead", "lead")) == {"lead": "not enough evidence"}
    assert verdicts(marked(20, "lead", "lead")) == {"lead": "pass"}
    assert verdicts(marked(30, "lead", "lead", right_action=None))["lead"] == "not enough evidence"


@pytest.mark.parametrize(
    ("more", "verdict"),
    [
        (marked(2, "junk", "lead"), "pass"),
        (marked(3, "junk", "lead"), "fail"),
        (marked(1, "junk", "lead", weight=3), "fail"),
        (marked(4, "lead", "junk"), "pass"),
        (marked(5, "lead", "junk"), "fail"),
        (marked(5, "lead", "lead", action="silence"), "fail"),
        (marked(50, None, "lead"), "pass"),
    ],
)
def test_each_bar_is_held(more, verdict):
    assert verdicts(marked(38, "lead", "lead") + more)["lead"] == verdict


def test_a_figure_under_a_bar_never_reads_as_the_bar():
    assert (percent(0.94999), percent(0.95), percent(0.29)) == ("94.9%", "95%", "29%")


@pytest.mark.parametrize(
    ("recipients", "action"),
    [
        ([], "silence"),
        ([["team"]], "escalate"),
        ([["team"], ["them"]], "reply"),
        ([["renter"]], "reply"),
    ],
)
def test_what_an_outcome_counts_as(recipients, action):
    assert action_of("them", recipients, ["team"]) == action
