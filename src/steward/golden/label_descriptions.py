"""What each label means, in the same words for a person and for an LLM."""

from collections.abc import Mapping

from steward.golden.labels import EMERGENCY, Action
from steward.runtime.home import HostedDesk

ACTIONS: Mapping[Action, str] = {
    Action.REPLY: "Steward writes back to the sender",
    Action.ESCALATE: "Steward tells a person, and the sender gets nothing",
    Action.SILENCE: "Steward writes to nobody",
}

_ANY_DESK = {
    "yes": "says yes to a yes-or-no question of Steward's",
    "no": "says no to a yes-or-no question of Steward's",
    "automated": "a program sent it: a newsletter, a notification, a bounce or an auto-reply",
}
_PROPERTY = {
    "lead": "asks about renting a home from us, or about a tour",
    "maintenance": "reports a fault in their home or building, or asks about a repair",
    "renewal": "asks about renewing or extending their lease",
    "balance": "asks what they owe, or whether their payment came",
    "resident_question": "a resident asks about rules, services or anything else",
    "vendor": "a contractor's or supplier's invoice, quote or appointment",
    "document": "hands in a document or a report, and asks nothing",
    "junk": "an advert, a sales pitch, a newsletter or a scam",
    "remark": "a person's mail that asks for nothing, such as thanks",
    "unclear": "none of these, or you cannot tell",
    EMERGENCY: "reports present danger, such as fire, gas, carbon monoxide or a flood",
    "staff": "someone on the landlord's own team wrote it",
}
_BUDGET = {
    "specific_fix": "says that a named envelope is short, or asks to move money",
    "generic_fix": "asks for a fix without saying of what",
    "apply": "approves an option of an offer",
    "undo": "asks to take back a change that was made",
    "cancel": "turns an offer down",
    "balance": "asks how much is in one envelope or in all",
    "scan": "asks whether anything in the budget is off",
    "deposit": "says that pay has come in",
    "receipt": "forwards a receipt",
    "rule": "asks that a payee always be filed in some way",
    "household": "asks to enter cash spending, to change an envelope or a bill, or for quiet",
    "test": "only checks that Steward answers",
    "help": "asks what Steward can do, or fits nothing else",
    "thanks": "only says thanks",
    "chat": "people of the household talk to each other, and not to Steward",
    "unclear": "answers a question of Steward's, but not clearly",
    "stranger": "someone outside the household wrote it",
    "unverified": "it bears the address of someone in the household, but is not verified",
}


def meanings_of(post: HostedDesk) -> dict[str, str]:
    """For each intent that a labeller is offered."""
    is_property = post.desk.settings.is_public
    meanings = _ANY_DESK | (_PROPERTY if is_property else _BUDGET)
    offered = post.desk.settings.intents
    return {intent: meanings.get(intent, intent.replace("_", " ")) for intent in offered}
