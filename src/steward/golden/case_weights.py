"""Lets the counted cases stand for those that do not count yet.

Grading takes contested cases first and then each intent in turn, so a set that is partly graded is
no fair sample. With 20 of 30 leads graded and 20 of 300 junk mails, a lead that was taken for junk
would weigh a tenth of what it should, and recall would read too high.
"""

from collections import defaultdict
from collections.abc import Collection, Mapping, Sequence

from steward.golden.cases import REVIEWED, Case
from steward.golden.labels import Label, LabelSource, Round, truth_of


def reweighed(
    cases: Sequence[Case], labels: Mapping[str, Sequence[Label]], counted: Collection[str]
) -> list[Case]:
    """The counted cases of each turn in grading take on the weight of all its cases."""
    turns = {case.id: _turn(case, labels.get(case.id, ())) for case in cases}
    whole: dict[object, float] = defaultdict(float)
    seen: dict[object, float] = defaultdict(float)
    for case in cases:
        whole[turns[case.id]] += case.weight
        seen[turns[case.id]] += case.weight * (case.id in counted)
    growth = {turn: whole[turn] / weight for turn, weight in seen.items() if weight}
    return [
        case.model_copy(update={"weight": case.weight * growth[turns[case.id]]})
        if case.id in counted
        else case
        for case in cases
    ]


def _turn(case: Case, labels: Sequence[Label]) -> object:
    """All that made a case likelier to be graded. One that was picked stands only for itself."""
    if case.made_up or case.stratum == REVIEWED:
        return case.id
    before = [
        one for one in labels if one.source is not LabelSource.PERSON and one.round != Round.BLIND
    ]
    read_as = [one.intent for one in before if one.source is LabelSource.CLASSIFIER]
    return (*read_as[-1:], truth_of(before).is_contested)
