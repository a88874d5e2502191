"""Balances, for a verified address on the lease and nobody else."""

import re
from dataclasses import replace

from steward.core.money import Money
from steward.core.replies import Grounds
from steward.desks.property import phrases
from steward.desks.property.directory import Balance, Tenant
from steward.desks.property.letter import Letter
from steward.desks.property.parts import A_QUESTION, ForAPerson, Part
from steward.desks.property.policies import answer_questions, questions_in
from steward.desks.property.reading.sensitive import money_trouble
from steward.desks.property.settings import Lane, PropertySettings
from steward.judge.text import asks, clauses
from steward.judge.verdicts import Role
from steward.mail.document import Block, paragraph

_LABEL = "your balance"
_THE_FIGURE = re.compile(
    r"\b(?:owe[ds]?|owing|balance|outstanding|behind|arrears|(?:paid|caught|settled) up|up to date"
    r"|square|credit(?! card)|past due|(?:amount|total|what'?s|much is) (?:still )?due|account"
    r"|ledger"
    r"|statement|(?:left|need|have) to pay|deb[oe]\w*|saldo|deuda)\b",
    re.IGNORECASE,
)
_A_SUM = re.compile(
    r"\b(?:how much|totals?|amount|figure|comes? to|add(?:s|ed)? up to|altogether|cu[aá]nto)\b",
    re.I,
)
_THE_RENT = re.compile(r"\b(?:how much|what)(?:'?s| is) (?:my|our|the) (?:\w+ )?rent\b", re.I)
_THE_TERMS = re.compile(
    r"(?P<due>\b(?:when|what day|which day)\b.{0,30}\bdue\b|\bdue date\b)"
    r"|(?P<fee>\b(?:late (?:fee|charge)|grace period))"
    r"|(?P<pay>\b(?:how|where)\b.{0,20}\b(?:pay|send)\b|\b(?:pay|take|accept)\b.{0,20}"
    r"\b(?:cards?|che(?:ck|que)s?|online|zelle|venmo|cash|money order))",
    re.IGNORECASE,
)
_OF_THE_FEE = re.compile(r"\bhow much (?:is|would|will|was) (?:it|that)\b(?! all)", re.I)
_WANTS_MORE = re.compile(
    r"\b(?:break ?down|itemi[sz]\w+|ledger|statement|receipt|history|why|refund|made up of"
    r"|what(?:'?s| is| are) (?:it|that|this|the|these)(?: \w+){0,2} for|go(?:ne)? through"
    r"|receive[d]?)\b",
    re.IGNORECASE,
)


def answer_balance(letter: Letter, text: str) -> Part:
    if not letter.tenancies:
        return only_for_the_lease(letter, Lane.BALANCE, "an account")
    facts = balance_facts(letter)
    if (
        not _wants_the_figure(letter, text)
        and not money_trouble(letter.text)
        and not letter.is_legal
    ):
        if _THE_RENT.search(text) or _THE_TERMS.search(text):
            return _without_the_figure(letter, text)
        if letter.is_reply:
            doubt = "It asks about money, but not for the balance."
            return Part(Lane.BALANCE, doubt, for_a_person=[ForAPerson(doubt, A_QUESTION, facts)])
    balances = _balances(letter)
    if why := _why_no_figure(letter, balances):
        return Part(Lane.BALANCE, why, for_a_person=[ForAPerson(why, _LABEL, facts)])
    pieces = [paragraph(_figure(balance)) for balance in balances if balance]
    more = ForAPerson("It asks for more than the figure.", "the details that you asked for", facts)
    return Part(
        Lane.BALANCE,
        "A verified tenant asks for their balance.",
        [*pieces, *_terms(letter.settings)],
        phrases.opening(_LABEL),
        for_a_person=[more] if _WANTS_MORE.search(text) else [],
    )


def _wants_the_figure(letter: Letter, text: str) -> bool:
    """A fee may be only the reason for asking. In a thread, "how much?" may be of anything."""
    sums = (clause for clause in clauses(text) if _A_SUM.search(clause) and asks(clause))
    return bool(_THE_FIGURE.search(text)) or (
        not letter.is_reply
        and any(not (_THE_RENT.search(clause) or _THE_TERMS.search(clause)) for clause in sums)
        and not _OF_THE_FEE.search(text)
    )


def balance_facts(letter: Letter) -> tuple[str, ...]:
    """For the team."""
    return tuple(
        f"On file for {one.unit}: "
        + (f"a credit of {-one.amount}" if one.amount.minor < 0 else str(one.amount))
        + f" as of {phrases.dated(one.as_of)}."
        for one in _balances(letter)
        if one
    )


def _balances(letter: Letter) -> list[Balance | None]:
    return [letter.view.record(Balance, lease.unit.casefold()) for lease in letter.tenancies]


def _without_the_figure(letter: Letter, text: str) -> Part:
    """The rent, the due day, the fee or how to pay: each from where it is set, or from policy."""
    terms = letter.settings.collections
    rents = [
        paragraph(f"The rent on file for {lease.unit} is {lease.rent} a month.")
        for lease in letter.tenancies
        if lease.rent and _THE_RENT.search(text)
    ]
    is_set = {"due": terms.due_day, "fee": terms.late_fee, "pay": terms.how_to_pay}
    asked = {found.lastgroup or "" for found in _THE_TERMS.finditer(text)}
    if (asked or rents) and all(is_set[one] for one in asked):
        said = [*rents, *(_terms(letter.settings) if asked else ())]
        return Part(Lane.BALANCE, "It asks about the rent and its terms.", said, "Your rent")
    return replace(answer_questions(letter, questions_in(letter.words or text)), lane=Lane.BALANCE)


def only_for_the_lease(letter: Letter, lane: Lane, what: str) -> Part:
    """The same words for everyone, so that they confirm no tenancy."""
    why = "Its sender is not a verified address on a lease."
    guidance = paragraph(
        f"I can discuss {what} only with a verified address on its lease, and this mail does not "
        "come from one. If you are on a lease, please write from the address that we have on file."
    )
    if letter.role is Role.TENANT:  # They did, and cannot mend their provider's mail.
        return Part(lane, why, for_a_person=[ForAPerson(why, "your mail")])
    return Part(lane, why, [guidance], "Your mail", Grounds.GUIDANCE)


def _why_no_figure(letter: Letter, balances: list[Balance | None]) -> str | None:
    if trouble := money_trouble(letter.text):
        return f"It is about money, and takes a person ({trouble})."
    if letter.is_legal:
        return "It raises a legal topic, so no figure is given."
    today, stale_days = letter.today, letter.settings.stale_days
    for lease, balance in zip(letter.tenancies, balances, strict=True):
        if balance is None:
            return f"There is no balance on file for {lease.unit}."
        if (age := (today - balance.as_of).days) > stale_days:
            return f"The balance on file is {age} days old, so I did not quote it."
        if not _is_theirs(balance, lease, letter):
            return f"The balance on file for {lease.unit} may be another tenant's."
    return None


def _is_theirs(balance: Balance, lease: Tenant, letter: Letter) -> bool:
    if lease.lease_start and lease.lease_start > balance.as_of:
        return False
    on_lease = (
        one.name
        for one in letter.view.records(Tenant)
        if (one.unit.casefold(), one.lease_start) == (balance.key, lease.lease_start)
    )
    named = _words(balance.name)
    return not named or any(named & _words(name) for name in on_lease)


def _words(name: str) -> set[str]:
    return set(re.findall(r"[^\W\d_]{2,}", name.casefold())) - {"and", "jr", "mr", "mrs", "ms"}


def _figure(balance: Balance) -> str:
    as_of, amount = f"As of {phrases.dated(balance.as_of)}", balance.amount
    if amount.minor < 0:
        figure = f"{as_of}, {balance.unit} has a credit of {-amount}, so nothing is owed."
    elif amount:
        figure = f"{as_of}, the balance due for {balance.unit} is {amount}."
    else:
        figure = f"{as_of}, the balance for {balance.unit} is {amount}: nothing is owed."
    return f"{figure} Payments and charges after that date are not counted."


def _terms(settings: PropertySettings) -> list[Block]:
    terms, lines = settings.collections, []
    if terms.due_day:
        lines.append(f"Rent is due on the {phrases.ordinal(terms.due_day)} of each month.")
    if terms.late_fee:
        days = f"{terms.grace_days} day{'s' * (terms.grace_days != 1)}"
        when = f" once it is more than {days} late" if terms.grace_days else ""
        lines.append(f"A late fee of {Money.of(terms.late_fee, settings.currency)} applies{when}.")
    if terms.how_to_pay.strip():
        lines.append(f"How to pay: {terms.how_to_pay}")
    return [paragraph(*lines)] if lines else []
