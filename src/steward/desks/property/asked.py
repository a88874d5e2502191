"""What a mail asks for: the model's reading, checked against the rules and the sender."""

import re
from collections.abc import Sequence
from dataclasses import replace

from steward.desks.property.conditions import Urgency
from steward.desks.property.directory import Trade
from steward.desks.property.letter import Letter
from steward.desks.property.reading.danger import conditions_in, is_sales_or_news
from steward.desks.property.reading.elsewhere import speaks_of_a_building, speaks_of_renting
from steward.desks.property.reading.manners import has_thanks
from steward.desks.property.reading.repairs import (
    asks_for_status,
    is_same_problem,
    names_a_problem,
    says_fixed,
    says_not_fixed,
    trade_of,
)
from steward.desks.property.repairs.follow_ups import is_qualified
from steward.desks.property.repairs.orders import ids_in
from steward.desks.property.repairs.reports import orders_of
from steward.desks.property.settings import Lane
from steward.judge.text import asks, clauses
from steward.judge.verdicts import LEANING, REQUESTS, Intent, Judgement, Request, Role

_BEYOND_DOUBT = 0.95

_BRIEF = 45
"""A longer mail may tell a story, in which the words of a fault report none."""

_A_FEW_WORDS = 12
_IS_NEWS = re.compile(
    r"\d|n['’]?t\b|\b(?:no|not|only|away|out|after|before|\w*day|tomorrow"
    r"|keys?|codes?|dogs?|cats?)\b",
    re.IGNORECASE,
)
"""What whoever comes to do the work may need to know."""

_OF_A_REPAIR = re.compile(
    r"\b(?:(?:send|get|have|can|could|will) (?:some(?:one|body)|any(?:one|body)|a plumber)"
    r"|(?:it|this|that) (?:\w+ )?(?:be )?(?:fixed|repaired|replaced|inspected|looked at|seen to)"
    r"|(?:fix|repair|replace|inspect|look at) (?:it|this|that))\b",
    re.IGNORECASE,
)
_A_TOUR = re.compile(
    r"\b(?:tour|viewing|showing|(?:to|i|we) (?:come (?:and )?)?(?:see|view))\b", re.I
)

_WORDS_OF = {
    Intent.BALANCE: r"owe|owing|balance|due|rent|paid|pay|account|ledger|fee|charge|credit|saldo",
    Intent.RENEWAL: r"renew|renov|lease|contra[ct]|extend|stay|(?:another|next) year"
    r"|month.to.month",
    Intent.LEAD: r"availab|vacan|tour|viewing|bedroom|\d ?br\b|studio|transfer|disponib",
}


def asked_in(letter: Letter, judgement: Judgement) -> dict[Lane, str]:
    """The text of each request. A mail with only one is taken whole."""
    found = tuple(one for one in judgement.requests if not _may_be_astray(one, letter, judgement))
    found = tuple(one for one in found if not _only_presses_the_repair(one, found))
    if len(found) > 1:
        kept = tuple(one for one in found if _is_the_gist(one, judgement) or _is_borne_out(one))
        found = kept or (max(found, key=lambda one: one.confidence),)
    elif found and _is_a_tenants_doubtful_lead(found[0], letter, judgement):
        found = (replace(found[0], intent=Intent.RESIDENT_QUESTION),)
    asked = {Lane(one.intent): one.text if len(found) > 1 else letter.text for one in found}
    if Lane.MAINTENANCE not in asked and _is_surely_a_repair(letter, judgement):
        asked = {Lane.MAINTENANCE: letter.text} | asked
    if not asked and letter.tenancies and says_fixed(letter.words):
        still_open = (one for one in orders_of(letter) if one.is_open)
        if any(
            is_same_problem(one.problem, letter.words) for one in still_open
        ) and not is_qualified(letter.words):
            asked[Lane.MAINTENANCE] = letter.words
    if asked.get(Lane.MAINTENANCE) == letter.text and not _subject_tells_more(letter):
        asked[Lane.MAINTENANCE] = letter.words
    if letter.role is not Role.TENANT and (
        Lane.LEAD in asked
        or _is_a_lead_in_doubt(letter, judgement)
        or _asks_for_a_tour(letter, judgement)
    ):
        # A renter's questions on rules, terms and fees are all a part of the enquiry.
        return {Lane.LEAD: letter.text} | {k: v for k, v in asked.items() if k is Lane.MAINTENANCE}
    if not asked and not judgement.is_sure and is_renter_or_resident(letter, judgement):
        asked[Lane.RESIDENT_QUESTION] = letter.text  # A policy may still fit.
    return asked


def is_urgent(letter: Letter) -> bool:
    conditions = frozenset(sign.condition for sign in conditions_in(letter.heading, letter.words))
    return letter.settings.urgency_of(conditions) is Urgency.URGENT


def is_newly_urgent(letter: Letter) -> bool:
    """Such news is not left to a colleague who last saw the thread before it."""
    is_known = any(one.is_open and one.urgency is not Urgency.ROUTINE for one in orders_of(letter))
    return is_urgent(replace(letter, subject="")) and not is_known


def is_content_with_a_repair(letter: Letter, judgement: Judgement) -> bool:
    """A few glad words in a repair's thread. The model and the rules must both be sure."""
    words = letter.words
    return (
        any(map(ids_in, letter.latest))
        and not letter.attachments
        and judgement.scores.get(Intent.REMARK, 0) >= _BEYOND_DOUBT
        and has_thanks(words)
        and len(words.split()) <= _A_FEW_WORDS
        and not (asks(words) or is_qualified(words) or _IS_NEWS.search(words))
        and not (names_a_problem(words) or says_not_fixed(words))
    )


def is_renter_or_resident(letter: Letter, judgement: Judgement) -> bool:
    if letter.role is Role.TENANT or letter.is_reply or judgement.requests:
        return True
    return not judgement.is_sure and judgement.leans_to(*REQUESTS)


def _may_be_astray(request: Request, letter: Letter, judgement: Judgement) -> bool:
    """Strangers book tables and ask about bills in much the words of a lead or a tenant."""
    return (
        letter.role is Role.STRANGER
        and request.intent is not Intent.MAINTENANCE
        and min(request.confidence, judgement.scores.get(request.intent, 1)) < _BEYOND_DOUBT
        and not (letter.is_reply or letter.topics or speaks_of_renting(letter.text))
        and letter.settings.place.casefold() not in letter.text.casefold()
    )


def _is_a_tenants_doubtful_lead(request: Request, letter: Letter, judgement: Judgement) -> bool:
    """A tenant who asks after the office's hours is not looking for a home."""
    return (
        letter.role is Role.TENANT
        and request.intent is Intent.LEAD
        and not (_is_the_gist(request, judgement) or _is_borne_out(request))
    )


def _is_the_gist(request: Request, judgement: Judgement) -> bool:
    """What the mail as a whole reads as. A story about something broken may read as a repair."""
    is_first = request.intent is judgement.intent and request.confidence >= LEANING
    return is_first and request.intent is not Intent.MAINTENANCE


def _only_presses_the_repair(request: Request, found: Sequence[Request]) -> bool:
    """ "Can you send somebody?" is no question of its own."""
    return (
        request.intent is Intent.RESIDENT_QUESTION
        and found[0].intent is Intent.MAINTENANCE
        and all(_OF_A_REPAIR.search(one) for one in clauses(request.text) if asks(one))
        and asks(request.text)
    )


def _is_borne_out(request: Request) -> bool:
    """The model reads a second request from a piece of the mail, and errs more there."""
    if request.confidence >= _BEYOND_DOUBT:
        return True
    if request.intent is Intent.MAINTENANCE:
        return names_a_problem(request.text) or asks_for_status(request.text)
    return re.search(_WORDS_OF.get(request.intent, ""), request.text, re.IGNORECASE) is not None


def _is_a_lead_in_doubt(letter: Letter, judgement: Judgement) -> bool:
    """A voucher or a child must not cost a renter the vacancies by making the model hesitate."""
    if not letter.topics or not is_renter_or_resident(letter, judgement) or letter.is_reply:
        return False
    return max(REQUESTS, key=lambda intent: judgement.scores.get(intent, 0)) is Intent.LEAD


def _asks_for_a_tour(letter: Letter, judgement: Judgement) -> bool:
    """Where the model only leans to a lead, these words settle it."""
    return (
        not judgement.is_sure
        and judgement.leans_to(Intent.LEAD)
        and bool(_A_TOUR.search(letter.text))
        and speaks_of_a_building(letter.text)
        and not is_sales_or_news(letter.subject, letter.words)
    )


def _is_surely_a_repair(letter: Letter, judgement: Judgement) -> bool:
    is_tenant, is_brief = letter.role is Role.TENANT, len(letter.words.split()) <= _BRIEF
    leans = not judgement.is_sure and judgement.leans_to(Intent.MAINTENANCE)
    if not is_tenant and (not leans or is_sales_or_news(letter.subject, letter.words)):
        return False
    if is_urgent(letter):
        return judgement.scores.get(Intent.REMARK, 0) < (_BEYOND_DOUBT if is_brief else LEANING)
    return is_tenant and is_brief and leans and names_a_problem(f"{letter.heading}\n{letter.words}")


def _subject_tells_more(letter: Letter) -> bool:
    is_telling = trade_of(letter.subject) is not Trade.GENERAL or names_a_problem(letter.subject)
    return not letter.words or (is_telling and letter.subject.lower() not in letter.words.lower())
