"""Whether the acts of a reply to a read-back come to a yes or a no."""

from collections.abc import Sequence

from steward.core.reading import Act
from steward.desks.budget.acts import Agree, Hedge, Refuse, Undo
from steward.language.consent import Verdict

ANSWERS = Agree | Refuse | Hedge | Undo
_A_REFUSAL = 0.6


def verdict_among(answers: Sequence[Act], firm: Sequence[Act]) -> Verdict:
    """`firm` are the acts that no unread words hold back. What a yes repeats is not checked."""
    stances = [act for act in answers if not isinstance(act, Hedge)]
    last = max(stances, key=lambda act: act.span, default=None)
    if isinstance(last, Refuse | Undo):
        return Verdict.NO if last in firm and last.confidence >= _A_REFUSAL else Verdict.UNCLEAR
    are_yeses = (isinstance(act, Agree) and act.is_plain and act in firm for act in answers)
    return Verdict.YES if answers and all(are_yeses) else Verdict.UNCLEAR
