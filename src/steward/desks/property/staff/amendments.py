"""Works out which change a colleague's words ask for, or tells them what is missing."""

from steward.core.grounds import FixedText
from steward.core.money import Money
from steward.desks.property.answer_parts import AnswerPart
from steward.desks.property.directory import Vendor
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import references
from steward.desks.property.reading.acts import Amend, Amendable, Time
from steward.desks.property.reading.amendments import days_in, firm_in, names_a_time, names_hours
from steward.desks.property.reading.units import unit_named
from steward.desks.property.reading.visits import visit_in
from steward.desks.property.staff.records import Amending, Amendment
from steward.desks.property.staff.vendors import vendor_called
from steward.desks.property.staff.wording import said
from steward.desks.property.staff.work_order_commands import Orders
from steward.language.amounts import find_amounts
from steward.mail.document import bullets, paragraph

_LEAST_RENT = 100
_FORMS = {
    Amendable.LET: ("one unit that is on file", "2B is let"),
    Amendable.FREE: ("one unit that is on file, and one day", "2B is free from April 1"),
    Amendable.RENT: ("one unit that is on file, and one amount", "the rent of 2B is $1,500"),
    Amendable.VENDOR: (
        "the firm, its address and its trade",
        "use Ace Drains (jobs@ace.example) for plumbing from now on",
    ),
    Amendable.VISIT: (
        "one open order that a vendor has, and one day",
        "the visit for WO-1001 is Thursday at 10",
    ),
    Amendable.NO_TOURS: ("whole days, at most 31", "no tours on Thursday"),
    Amendable.TOURS_AGAIN: ("whole days, at most 31", "tours are back on Thursday"),
}


def amend(act: Amend, letter: PropertyMail, orders: Orders) -> AnswerPart:
    match act.what:
        case Amendable.VENDOR:
            change = _of_a_vendor(act, letter)
        case Amendable.VISIT:
            change = _of_a_visit(act, letter, orders)
        case Amendable.NO_TOURS | Amendable.TOURS_AGAIN:
            days = (
                () if names_hours(act.words, letter.written) else days_in(act.words, letter.written)
            )
            has_tours = act.what is Amendable.TOURS_AGAIN
            change = Amendment(letter.sender, days=days, has_tours=has_tours) if days else None
        case _:
            change = _of_a_unit(act, letter)
    if change is None:
        needed, example = _FORMS[act.what]
        text = f"I have changed nothing. For that I need {needed}, as in:"
        return said(
            "It does not say what to record.",
            FixedText.NOT_UNDERSTOOD,
            paragraph(text),
            bullets(f"Steward, {example}"),
        )
    # A unit that is wrongly taken for let is only not offered, and the answer says so.
    is_sure = act.is_exact or (change.is_let and act.is_sure)
    return Amending().carry_out(change, letter, is_sure=is_sure)


def _of_a_unit(act: Amend, letter: PropertyMail) -> Amendment | None:
    if (unit := unit_named(act.words, letter.unit_names)) is None:
        return None
    if act.what is Amendable.LET:
        return Amendment(letter.sender, unit, is_let=True)
    words = act.words.replace(unit.split()[-1], "")
    amounts = [
        one
        for one in find_amounts(words, letter.settings.currency)
        if not one.is_bare or (act.what is Amendable.RENT and (one.value or 0) >= _LEAST_RENT)
    ]
    value = amounts[0].value if len(amounts) == 1 else None
    if amounts and not value:
        return None
    rent = Money.of(value, letter.settings.currency) if value else None
    if act.what is Amendable.RENT:
        return Amendment(letter.sender, unit, rent=rent) if rent else None
    words = words.replace(amounts[0].typed, "") if amounts else words
    is_dated = names_a_time(words, letter.written) or " from " in words
    days = days_in(words, letter.written) if is_dated else (letter.today,)
    return Amendment(letter.sender, unit, free_from=days[0], rent=rent) if len(days) == 1 else None


def _of_a_vendor(act: Amend, letter: PropertyMail) -> Amendment | None:
    (name, trade), addresses = firm_in(act.words), references.addresses_in(act.words)
    known = vendor_called(" ".join(addresses) or name, letter.view) or vendor_called(
        name, letter.view
    )
    email = addresses[0] if len(addresses) == 1 else known.email if known and not addresses else ""
    trade = trade or (known.trade if known else None)
    if not (email and trade and (name or known)):
        return None
    return Amendment(letter.sender, vendor=Vendor(known.name if known else name, trade, email))


def _of_a_visit(act: Amend, letter: PropertyMail, orders: Orders) -> Amendment | None:
    meant = [order for order in orders.meant(act) if order.is_open and order.has_vendor]
    visit = visit_in([Time(span=act.span, words=act.words)], letter.written)
    if len(meant) != 1 or visit is None or visit.is_over(letter.local(letter.now)):
        return None
    return Amendment(letter.sender, order_id=meant[0].id, visit=visit)
