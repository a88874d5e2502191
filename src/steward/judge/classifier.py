"""From probabilities to a judgement: when to abstain, and which clauses ask for what."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from steward.judge.embedding import Encoded, Floats
from steward.judge.sharing import Scorer, further_requests, read_clauses, shared_out
from steward.judge.text import clipped, whole
from steward.judge.verdicts import LEANING, REQUESTS, Intent, Judgement, Request, Role
from steward.judge.weights import INTENTS, Weights

PLAIN_ENOUGH = 0.995
"""When the wording alone is this sure, the embedding model is not asked."""
QUIET_BAR = 0.6
NO_REPLY = (Intent.VENDOR, Intent.DOCUMENT, Intent.STAFF, Intent.JUNK, Intent.REMARK)
NOT_PERSONAL = (Intent.JUNK, Intent.VENDOR, Intent.STAFF, Intent.UNCLEAR)


class Bars(NamedTuple):
    """The probability that each finding needs."""

    stranger: float
    """That a mail from anyone but a tenant is a request."""
    tenant: float
    buried: float
    """That one clause is a request, though the mail as a whole does not read as one."""
    second: float
    """That one clause, or one passage, is a further request."""


Encoder = Callable[[str], Encoded]


def scorer(weights: Weights, encode: Encoder | None) -> Scorer:
    def score(text: str, role: Role) -> Floats:
        wording = weights.wording(text)
        chances = weights.chances(role, *wording)
        if encode is None or chances.max() >= PLAIN_ENOUGH:
            return chances
        return weights.chances(role, *wording, *weights.meaning.of(encode(text)))

    return score


def classify(subject: str, text: str, role: Role, score: Scorer, bars: Bars) -> Judgement:
    mail = whole(subject, text)
    scores = dict(zip(INTENTS, score(mail, role).tolist(), strict=True))
    if not any(letter.isalpha() for letter in mail):
        return Judgement(Intent.UNCLEAR, 0.0, "It has no words.", is_sure=False, scores=scores)
    # Two requests in one mail share the probability, so it is their sum that must clear the bar.
    asking = min(1.0, sum(scores[intent] for intent in REQUESTS))
    is_request = asking >= (bars.tenant if role is Role.TENANT else bars.stranger)
    parts = read_clauses(text, role, score) if is_request or may_bury(scores, role) else []
    buried = [(part.alone(intent), intent) for part in parts for intent in REQUESTS]
    if is_request:
        intent = max(REQUESTS, key=scores.__getitem__)
        confidence, reason = scores[intent], "It reads as"
    elif buried and max(buried)[0] >= bars.buried:
        (confidence, intent), reason = max(buried), "One sentence reads as"
    else:
        return _without_request(scores)
    further = [
        one for one in further_requests(intent, parts, role, score) if one.chance >= bars.second
    ]
    requests = shared_out(Request(intent, clipped(text) or mail, confidence), further, parts)
    found = " and ".join(f"{_name(each.intent)} ({each.confidence:.0%})" for each in requests)
    return Judgement(intent, requests[0].confidence, f"{reason} {found}.", requests, scores=scores)


def may_bury(scores: Mapping[Intent, float], role: Role) -> bool:
    """Any long newsletter has a sentence that reads as a request, so only personal mail counts."""
    doubt = sum(scores[intent] for intent in NOT_PERSONAL)
    return role is Role.TENANT or (role is Role.STRANGER and doubt < 0.5)


def _without_request(scores: dict[Intent, float]) -> Judgement:
    leaning = max(INTENTS, key=scores.__getitem__)
    chance = scores[leaning]
    # Whether it is a remark or a document may be in doubt, and yet not that it needs no reply.
    is_clear = leaning in NO_REPLY and chance >= LEANING
    together = sum(scores[intent] for intent in NO_REPLY) if is_clear else chance
    if leaning not in REQUESTS and together >= QUIET_BAR:
        reason = f"It reads as {_name(leaning)} ({chance:.0%})."
        return Judgement(leaning, chance, reason, scores=scores)
    reason = f"The classifier is unsure; it leans to {_name(leaning)} ({chance:.0%})."
    return Judgement(Intent.UNCLEAR, chance, reason, is_sure=False, scores=scores)


def _name(intent: Intent) -> str:
    return {
        Intent.LEAD: "a rental inquiry",
        Intent.MAINTENANCE: "a repair request",
        Intent.RENEWAL: "a renewal request",
        Intent.BALANCE: "a balance question",
        Intent.RESIDENT_QUESTION: "a resident's question",
        Intent.VENDOR: "a vendor's mail",
        Intent.DOCUMENT: "a document or report",
        Intent.STAFF: "mail among staff",
        Intent.JUNK: "junk",
        Intent.REMARK: "a remark that asks for nothing",
        Intent.UNCLEAR: "mail that fits no lane",
    }[intent]
