"""A rough intent from a mail's words alone, which is enough to steer a sample of old mail."""

from collections.abc import Sequence

from steward.desks.budget.intents import Intent
from steward.desks.budget.reading.commands import take_commands
from steward.desks.budget.reading.labels import LABELS
from steward.desks.budget.reading.model_hints import marks_in
from steward.desks.budget.reading.questions import FIGURES
from steward.language.words import bare
from steward.models.labels import Model

_INTENTS = {
    "undo": Intent.UNDO,
    "no": Intent.CANCEL,
    "income": Intent.DEPOSIT,
    "scan": Intent.SCAN,
    **{act: Intent.BALANCE for act in FIGURES if act != "scan"},
    **dict.fromkeys(("move", "moved", "short"), Intent.SPECIFIC_FIX),
    "thanks": Intent.THANKS,
}


def guess_intent(words: str, envelopes: Sequence[str], currency: str, model: Model) -> Intent:
    if take_commands(words).approvals:
        return Intent.APPLY
    if bare(words) in ("test", "ping"):
        return Intent.TEST
    labelled = model.label(LABELS, "new", words, marks_in(words, currency, envelopes, ()))
    clauses = {clause.act: clause for clause in labelled.clauses} if labelled else {}
    act = next((act for act in _INTENTS if act in clauses), None)
    if act is None:
        return Intent.HELP
    is_vague = _INTENTS[act] is Intent.SPECIFIC_FIX and not clauses[act].having("to", "from")
    return Intent.GENERIC_FIX if is_vague else _INTENTS[act]
