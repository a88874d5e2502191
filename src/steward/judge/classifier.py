"""From probabilities to a judgement: when to abstain, and which clauses ask for what."""

from collections.abc import Callable, Mapping
from typing import NamedTuple

from steward.judge.embedding import Encoded, Floats
from steward.judge.text import asks, clauses, clipped, whole
from steward.judge.verdicts import REQUESTS, Intent, Judgement, Request, Role
from steward.judge.weights import INTENTS, Weights

PLAIN_ENOUGH = 0.995
"""When the wording alone is this sure, the embedding model is not asked."""
QUIET_BAR = 0.6
MOST_CLAUSES = 40
FEWEST_WORDS = 3
NOT_PERSONAL = (Intent.JUNK, Intent.VENDOR, Intent.STAFF, Intent.UNCLEAR)


class Bars(NamedTuple):
    """The probability that each finding needs."""

    stranger: float
    """That a mail from anyone but a tenant is a request."""
    tenant: float
    buried: float
    """That one clause is a request, though the mail as a whole does not read as one."""
    second: float
    """That one clause is a further request."""


class Clause(NamedTuple):
    text: str
    intent: Intent
    chance: float
    """Zero if it cannot be a request by itself."""


Scorer = Callable[[str, Role], Floats]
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
    surest = max(parts, key=lambda part: part.chance, default=None)
    if is_request:
        intent = max(REQUESTS, key=scores.__getitem__)
        confidence, reason = scores[intent], "It reads as"
    elif surest and surest.chance >= bars.buried:
        intent, confidence, reason = surest.intent, surest.chance, "One sentence reads as"
    else:
        return _without_request(scores)
    further = [part for part in further_requests(intent, parts, role) if part.chance >= bars.second]
    requests = _shared_out(Request(intent, clipped(text) or mail, confidence), further, parts)
    found = " and ".join(f"{_name(each.intent)} ({each.confidence:.0%})" for each in requests)
    return Judgement(intent, requests[0].confidence, f"{reason} {found}.", requests, scores=scores)


def may_bury(scores: Mapping[Intent, float], role: Role) -> bool:
    """Any long newsletter has a sentence that reads as a request, so only personal mail counts."""
    doubt = sum(scores[intent] for intent in NOT_PERSONAL)
    return role is Role.TENANT or (role is Role.STRANGER and doubt < 0.5)


def read_clauses(text: str, role: Role, score: Scorer) -> list[Clause]:
    texts = clauses(text)
    if len(texts) < 2:
        return []
    long_enough = [clause for clause in dict.fromkeys(texts) if len(clause.split()) >= FEWEST_WORDS]
    read = {}
    for clause in sorted(long_enough, key=asks, reverse=True)[:MOST_CLAUSES]:
        chances = score(clause, role)[: len(REQUESTS)]
        intent = REQUESTS[chances.argmax()]
        # To state a fault is to ask for its repair. All else must be asked for.
        if intent is Intent.MAINTENANCE or asks(clause):
            read[clause] = Clause(clause, intent, float(chances.max()))
    return [read.get(clause, Clause(clause, Intent.REMARK, 0)) for clause in texts]


def further_requests(first: Intent, parts: list[Clause], role: Role) -> list[Clause]:
    # A prospect's questions about pets, deposits and terms are all part of the inquiry.
    is_prospect = first is Intent.LEAD and role is not Role.TENANT
    others = {Intent.MAINTENANCE} if is_prospect else set(REQUESTS) - {first}
    return [part for part in parts if part.intent in others]


def _shared_out(first: Request, further: list[Clause], parts: list[Clause]) -> tuple[Request, ...]:
    """A clause that asks for nothing stays with the request before it."""
    if not further:
        return (first,)
    own = [part for part in parts if part.intent is first.intent and part.chance > 0.5]
    heads = [part for part in parts if part in further or part in own]
    owner = heads[0].intent if own else first.intent
    texts: dict[Intent, list[str]] = {first.intent: []}
    chances = {first.intent: first.confidence}
    for part in parts:
        if part in heads:
            owner = part.intent
            chances[owner] = max(part.chance, chances.get(owner, 0))
        texts.setdefault(owner, []).append(part.text)
    return tuple(
        Request(intent, " ".join(found) or first.text, chances[intent])
        for intent, found in texts.items()
    )


def _without_request(scores: dict[Intent, float]) -> Judgement:
    leaning = max(INTENTS, key=scores.__getitem__)
    chance = scores[leaning]
    if leaning not in REQUESTS and chance >= QUIET_BAR:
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
