"""Balances, for a verified address on the lease and nobody else."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.grounds import FixedText, LookedUp
from steward.core.joint_answers import GroundedBlock, grounded
from steward.core.money import Money
from steward.core.translations import Language, translatable
from steward.desks.property import phrases
from steward.desks.property.answer_parts import ALL_OF_IT, AnswerPart, ForAPerson
from steward.desks.property.directory import Balance, Tenant
from steward.desks.property.intents import SenderRole
from steward.desks.property.policies import Fact, answer_questions
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading.acts import AsksBalance, MoneyTrouble, PropertyAct
from steward.desks.property.settings import Lane, PropertySettings
from steward.language.words import bare
from steward.mail.document import Block, paragraph

_LABEL = translatable("your balance")


def answer_balance(letter: PropertyMail, given: Sequence[PropertyAct]) -> AnswerPart:
    if not letter.tenancies:
        return only_for_the_lease(letter, Lane.BALANCE, letter.language.say("an account"))
    asked = [act for act in given if isinstance(act, AsksBalance)]
    balances, why = _balances(letter), None
    if any(isinstance(act, MoneyTrouble) for act in given):
        why = "It disputes a charge, or asks for time or other terms."
    elif letter.is_legal:
        why = "It raises a legal topic, so no figure is given."
    elif all(act.of != "balance" for act in asked):
        return replace(_rent_and_terms(letter, asked), taken=given)
    if why := why or _why_no_figure(letter, balances):
        label = _LABEL if asked else translatable("your request")
        return AnswerPart(
            Lane.BALANCE, why, for_a_person=[ForAPerson(why, label, balance_facts(letter))]
        )
    rest = _rent_and_terms(letter, [act for act in asked if act.of != "balance"])
    figures = [
        GroundedBlock(LookedUp(one), paragraph(figure_of(one, letter.language)))
        for one in balances
        if one
    ]
    terms = grounded(
        LookedUp(letter.settings.collections), *terms_of(letter.settings, letter.language)
    )
    return AnswerPart(
        Lane.BALANCE,
        "A verified tenant asks for their balance.",
        list(dict.fromkeys([*figures, *rest.pieces, *terms])),
        translatable("Your balance"),
        for_a_person=rest.for_a_person,
    )


def tenants_facts(letter: PropertyMail) -> list[Fact]:
    """What the lease and the settings answer, as a policy would."""
    terms, language = letter.settings.collections, letter.language
    asked = {
        "When is rent due?": terms.due_day,
        "Is there a late fee?": terms.late_fee,
        "How do I pay rent?": terms.how_to_pay.strip(),
    }
    facts = [
        Fact(question, " ".join(english.lines), said)
        for english, said in zip(
            terms_of(letter.settings, Language()), terms_of(letter.settings, language), strict=True
        )
        for question, is_set in asked.items()
        if is_set and letter.tenancies
    ]
    ends = [said for lease in letter.tenancies if (said := end_of(lease, language))]
    end = Fact("When does my lease end?", "It ends on the date on file.", paragraph(*ends))
    return [*facts, end] if ends else facts


def end_of(lease: Tenant, language: Language) -> str | None:
    if lease.lease_end is None:
        return None
    return language.say(
        "The lease of {unit} on file ends on {date}.",
        unit=lease.unit,
        date=language.dated(lease.lease_end),
    )


def balance_facts(letter: PropertyMail) -> tuple[str, ...]:
    """For the team."""
    return tuple(on_file(one) for one in _balances(letter) if one)


def on_file(balance: Balance) -> str:
    figure = f"a credit of {-balance.amount}" if balance.amount.minor < 0 else balance.amount
    return f"On file for {balance.unit}: {figure} as of {phrases.dated(balance.as_of)}."


def _balances(letter: PropertyMail) -> list[Balance | None]:
    return [letter.view.record(Balance, lease.unit.casefold()) for lease in letter.tenancies]


def _rent_and_terms(letter: PropertyMail, asked: Sequence[AsksBalance]) -> AnswerPart:
    """The rent, the due day, the fee or how to pay: each from where it is set, or from policy."""
    say = letter.language.say
    rents = [
        GroundedBlock(
            LookedUp(one),
            paragraph(
                say("The rent on file for {unit} is {rent} a month.", unit=one.unit, rent=one.rent)
            ),
        )
        for one in letter.tenancies
        if one.rent and any(act.of == "rent" for act in asked)
    ]
    rest = [act for act in asked if not (act.of == "rent" and rents)]
    part = answer_questions(letter, rest, tenants_facts(letter))
    reason = part.reason if part.for_a_person else "It asks about the rent and its terms."
    pieces, topic = [*rents, *part.pieces], translatable("Your rent")
    return AnswerPart(Lane.BALANCE, reason, pieces, topic, for_a_person=part.for_a_person)


def only_for_the_lease(letter: PropertyMail, lane: Lane, what: str) -> AnswerPart:
    """The same words for everyone, so that they confirm no tenancy."""
    why = "Its sender is not a verified address on a lease."
    guidance = letter.language.say(
        "I can discuss {what} only with a verified address on its lease, and this mail does not "
        "come from one. If you are on a lease, please write from the address that we have on file.",
        what=what,
    )
    if letter.role is SenderRole.TENANT:  # They did, and cannot mend their provider's mail.
        return AnswerPart(lane, why, for_a_person=[ForAPerson(why, ALL_OF_IT)])
    return AnswerPart(lane, why, grounded(FixedText.PRIVACY, paragraph(guidance)))


def _why_no_figure(letter: PropertyMail, balances: list[Balance | None]) -> str | None:
    today, stale_days = letter.today, letter.settings.stale_days
    for lease, balance in zip(letter.tenancies, balances, strict=True):
        if balance is None:
            return f"There is no balance on file for {lease.unit}."
        if (age := (today - balance.as_of).days) > stale_days:
            return f"The balance on file is {age} days old, so I did not quote it."
        if not is_theirs(balance, lease, letter.view.records(Tenant)):
            return f"The balance on file for {lease.unit} may be another tenant's."
    return None


def is_theirs(balance: Balance, lease: Tenant, tenants: Sequence[Tenant]) -> bool:
    if lease.lease_start and lease.lease_start > balance.as_of:
        return False
    on_lease = (
        one.name
        for one in tenants
        if (one.unit.casefold(), one.lease_start) == (balance.key, lease.lease_start)
    )
    named = _words(balance.name)
    return not named or any(named & _words(name) for name in on_lease)


def _words(name: str) -> set[str]:
    words = {word for word in bare(name).split() if word[1:] and not word.isdigit()}
    return words - {"and", "jr", "mr", "mrs", "ms"}


def figure_of(balance: Balance, language: Language) -> str:
    say, amount = language.say, balance.amount
    if amount.minor < 0:
        figure = translatable("As of {date}, {unit} has a credit of {amount}, so nothing is owed.")
    elif amount:
        figure = translatable("As of {date}, the balance due for {unit} is {amount}.")
    else:
        figure = translatable("As of {date}, the balance for {unit} is {amount}: nothing is owed.")
    day, size = language.dated(balance.as_of), -amount if amount.minor < 0 else amount
    caveat = say("Payments and charges after that date are not counted.")
    return f"{say(figure, date=day, unit=balance.unit, amount=size)} {caveat}"


def terms_of(settings: PropertySettings, language: Language) -> list[Block]:
    terms, lines, say = settings.collections, [], language.say
    if terms.due_day:
        day = phrases.ordinal(terms.due_day) if language == Language() else terms.due_day
        lines.append(say("Rent is due on the {day} of each month.", day=day))
    fee = Money.of(terms.late_fee, settings.currency) if terms.late_fee else None
    if fee and terms.grace_days:
        lines.append(
            language.plural(
                "A late fee of {fee} applies once it is more than {n} day late.",
                "A late fee of {fee} applies once it is more than {n} days late.",
                terms.grace_days,
                fee=fee,
            )
        )
    elif fee:
        lines.append(say("A late fee of {fee} applies.", fee=fee))
    if terms.how_to_pay.strip():
        lines.append(say("How to pay: {way}", way=terms.how_to_pay))
    return [paragraph(*lines)] if lines else []
