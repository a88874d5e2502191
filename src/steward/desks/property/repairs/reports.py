"""Turns a report into a work order, and finds the orders that it may be about."""

from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from steward.core.escalations import Referral
from steward.core.matters import Action
from steward.core.records import RecordChanges
from steward.core.screen import is_among
from steward.core.translations import IN_ENGLISH
from steward.core.wording import listed
from steward.desks.property import phrases
from steward.desks.property.conditions import Condition, Urgency
from steward.desks.property.directory import Tenant, Trade, Unit
from steward.desks.property.intents import SenderRole
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading.acts import Access, Fault, PropertyAct
from steward.desks.property.reading.same_fault import as_a_sentence
from steward.desks.property.reading.units import another_unit, unit_named
from steward.desks.property.repairs import wording
from steward.desks.property.repairs.matching import defects_of
from steward.desks.property.repairs.paging import STRANGERS, UNNAMED, UNVERIFIED_STRANGERS, page
from steward.desks.property.repairs.participants import has_standing, present_reporters
from steward.desks.property.repairs.work_orders import (
    CLOSED,
    OPEN,
    Defect,
    WorkOrder,
    ids_in,
    next_id,
    orders_named,
)
from steward.mail.compose import File

ENTRY = "entry"
"""Among what an answer is about, if it asks for permission to enter."""

_LATELY = timedelta(days=30)
_LONGEST_PROBLEM, _LONGEST_TERMS = 2000, 800
_MOST_PHOTO_BYTES = 8_000_000
"""Mail servers commonly refuse over 10 MB, after encoding."""


def new_order(
    letter: PropertyMail,
    problem: str,
    faults: Sequence[Fault],
    conditions: frozenset[Condition],
    draft: RecordChanges,
) -> WorkOrder:
    """All of `faults` are for one trade."""
    settings = letter.settings
    order = WorkOrder(
        next_id(draft),
        unit_of(letter),
        faults[0].trade if faults else Trade.GENERAL,
        settings.urgency_of(conditions),
        problem[:_LONGEST_PROBLEM],
        letter.now,
        (letter.origin,),
        letter.name,
        letter.standing,
        may_dispatch(letter),
        is_same_day=bool(conditions & set(settings.same_day)),
        is_common_area=bool(faults) and faults[0].is_common,
        photos=photo_names(letter),
        written_at=letter.written_at,
        defects=tuple(map(_defect, faults)) or (Defect("", ""),),
        conditions=tuple(sorted(conditions)),
        language=IN_ENGLISH if letter.role is SenderRole.TEAM else letter.language,
    )
    return draft.put(with_access(order, letter, letter.reading.each(Access), letter.may_enter))


def joined(order: WorkOrder, letter: PropertyMail, faults: Sequence[Fault] = ()) -> WorkOrder:
    """The sender hears of it from now on, in this thread. Only proof changes anything else."""
    if not letter.is_verified or (letter.role is SenderRole.TEAM and order.reporters):
        return order
    if order.is_verified and not present_reporters(order, letter, letter.settings):
        order = replace(order, may_enter=None, entry_terms="")  # It was a former tenant's.
    threads = {origin.sender: origin for origin in (*order.reporters, letter.origin)}
    order = replace(order, reporters=tuple(threads.values()))
    if not may_dispatch(letter):
        return order
    if not order.is_verified:
        if not (order.has_vendor or faults):
            return order  # "I never sent this" is no report.
        order = _vouched_for(order, letter, faults)
    return replace(order, photos=(*order.photos, *photo_names(letter)))


def with_more(order: WorkOrder, faults: Sequence[Fault], letter: PropertyMail) -> WorkOrder:
    defects = (*defects_of(order, letter.reader), *map(_defect, faults))
    problem = f"{order.problem}\n{quoted(faults)[:_LONGEST_PROBLEM]}"
    return replace(order, problem=problem, defects=defects)


def with_detail(order: WorkOrder, words: str, letter: PropertyMail) -> WorkOrder:
    """So that a vendor who gets the order later has it too."""
    *others, last = defects_of(order, letter.reader)
    last = replace(last, words=f"{last.words} {words}"[:_LONGEST_PROBLEM].strip())
    return replace(order, defects=(*others, last))


def with_access(
    order: WorkOrder,
    letter: PropertyMail,
    said: Sequence[PropertyAct],
    may_enter: bool | None = None,
) -> WorkOrder:
    """`may_enter` is a plain yes or no to our question. A refusal in the mail always wins."""
    if not may_dispatch(letter):
        return order
    stated = {may_enter, *(one.may_enter for one in said if isinstance(one, Access))} - {None}
    may_enter = all(stated) if stated else order.may_enter
    # Terms that went with a permission lapse with it, and the other way round.
    earlier = "" if order.may_enter not in (None, may_enter) else order.entry_terms
    terms = " ".join(filter(None, dict.fromkeys((earlier, quoted(said)))))
    return replace(order, may_enter=may_enter, entry_terms=terms[-_LONGEST_TERMS:])


def quoted(acts: Sequence[PropertyAct]) -> str:
    return " ".join(as_a_sentence(act.words) for act in acts)


def _defect(fault: Fault) -> Defect:
    return Defect(fault.thing, as_a_sentence(fault.words)[:_LONGEST_PROBLEM])


def _vouched_for(order: WorkOrder, letter: PropertyMail, faults: Sequence[Fault]) -> WorkOrder:
    """It becomes the sender's own report, so no unproven words reach a vendor."""
    others = (origin for origin in order.reporters if origin.sender != letter.sender)
    return replace(
        order,
        problem=order.problem if order.has_vendor else letter.words[:_LONGEST_PROBLEM],
        defects=order.defects if order.has_vendor else tuple(map(_defect, faults)),
        reporters=(letter.origin, *others),
        is_verified=True,
        unit=unit_of(letter),
        name=letter.name,
        standing=letter.standing,
    )


def may_dispatch(letter: PropertyMail) -> bool:
    return bool(letter.tenancies) or (letter.role is SenderRole.TEAM and letter.is_verified)


def unit_of(letter: PropertyMail) -> str:
    """A verified tenant's report is about their own home, whatever other unit it mentions."""
    if letter.unit:
        return letter.unit
    if own := [lease.unit for lease in letter.tenancies]:
        return own[0] if len(own) == 1 else unit_named(letter.text, own) or ""
    claimed = letter.view.records(Tenant, group=letter.sender)
    return unit_named(letter.text, letter.unit_names) or (claimed[0].unit if claimed else "")


def other_unit(letter: PropertyMail, order: WorkOrder) -> str | None:
    """A tenant cannot send a vendor into a neighbour's home, and may not mean their own."""
    if not letter.tenancies or order.is_common_area:
        return None
    return another_unit(" ".join(one.words for one in order.defects), order.unit, letter.unit_names)


def in_common_areas(letter: PropertyMail) -> list[WorkOrder]:
    """The open ones, which a verified report from the same building may join."""
    orders = letter.view.records(WorkOrder, status=OPEN) if may_dispatch(letter) else ()
    shared = [order for order in orders if order.is_common_area]
    ours = _building_of(unit_of(letter), letter) if shared else ""
    return [one for one in shared if not ours or _building_of(one.group, letter) in ("", ours)]


def _building_of(unit: str, letter: PropertyMail) -> str:
    """In lower case. It is empty if the records name none."""
    key = unit.casefold()
    if (listed := letter.view.record(Unit, key)) and listed.building:
        return listed.building.casefold()
    leases = letter.view.records(Tenant)
    named = [one.building for one in leases if one.building and one.unit.casefold() == key]
    return named[-1].casefold() if named else ""


def orders_of(letter: PropertyMail) -> list[WorkOrder]:
    """Those that the sender may be told about: open or lately closed, oldest first."""
    view, since = letter.view, letter.today - _LATELY
    known = (
        *view.records(WorkOrder, status=OPEN),
        *view.records(WorkOrder, status=CLOSED, since=since),
        *orders_named([*letter.about, *ids_in(letter.text)], view),
    )
    return sorted(
        {o.id: o for o in known if _may_see(letter, o)}.values(), key=lambda o: o.opened_at
    )


def of_other_homes(letter: PropertyMail) -> list[WorkOrder]:
    """The orders that it cites, by number or by its thread, and that its sender has no part in."""
    if letter.role is SenderRole.TEAM:
        return []
    homes = [lease.unit.casefold() for lease in letter.tenancies]
    return [
        order
        for order in orders_named([*letter.about, *ids_in(letter.text)], letter.view)
        if not (order.group in homes or (order.is_common_area and homes) or _may_see(letter, order))
    ]


def _may_see(letter: PropertyMail, order: WorkOrder) -> bool:
    if letter.role is SenderRole.TEAM:
        return order.id in letter.about or order.group == unit_of(letter).casefold()
    if letter.via and letter.settings.is_never_answered(letter.sender):
        # Every resident without an address writes from the portal's.
        is_same_home = bool(letter.unit) and order.group == letter.unit.casefold()
        return is_same_home and order.was_reported_by(letter.sender)
    if order.was_reported_by(letter.sender):
        return has_standing(letter.sender, order, letter, letter.settings)
    # A new tenant who is told of a visit must be able to answer.
    was_told = order.is_open and bool(order.visit) and order.id in letter.about
    return any(
        (order.is_verified or order.has_vendor)
        and lease.unit.casefold() == order.group
        and (lease.lease_start or date.min)
        <= (letter.today if was_told else letter.day_of(order.opened_at))
        for lease in letter.tenancies
    )


def photo_names(letter: PropertyMail) -> tuple[str, ...]:
    return tuple(
        phrases.shortened(file.filename, 80) or "photo"
        for file in letter.attachments
        if file.content_type.startswith(("image/", "video/"))
    )


def photos(letter: PropertyMail) -> tuple[File, ...]:
    """As many as one mail can carry. An SVG is a program, not a photo."""
    chosen, size = [], 0
    for file in letter.attachments:
        is_photo = (
            file.content_type.startswith(("image/", "video/")) and "svg" not in file.content_type
        )
        if is_photo and size + len(file.content) <= _MOST_PHOTO_BYTES:
            size += len(file.content)
            chosen.append(File.of(file.filename or "photo", file.content_type, file.content))
    return tuple(chosen)


def in_words(conditions: Sequence[Condition]) -> str:
    return listed([one.replace("_", " ") for one in conditions]) or UNNAMED


def page_topic(letter: PropertyMail) -> str:
    """Reports with one topic share their pages. Nothing unproved joins a verified person's."""
    if is_among(letter.sender, letter.settings.alarm_services):
        return letter.sender if letter.is_verified else "unverified alarm services"
    if letter.role is SenderRole.STRANGER:
        return STRANGERS if letter.is_verified else UNVERIFIED_STRANGERS
    return letter.sender if letter.is_verified else f"unverified {letter.sender}"


def urgent_page(report: Referral, letter: PropertyMail) -> list[Action]:
    """Whoever approved the mail's draft was paged with that."""
    paging = page(report, Urgency.URGENT, page_topic(letter), letter.view)
    return [] if letter.is_approved else [paging]


def for_paging(
    letter: PropertyMail, text: str, order: WorkOrder, conditions: Sequence[Condition], done: str
) -> Referral:
    """`done` says what has been arranged so far."""
    what = in_words(conditions)
    # A page waits for no file to be opened.
    files = [phrases.shortened(one.filename, 80) for one in letter.attachments if one.filename]
    unopened = [f"Attached to their mail, and not read: {listed(files[:10])}."] if files else []
    where = ", ".join(filter(None, (order.unit, letter.settings.place)))
    return Referral(
        letter.origin,
        letter.name or letter.sender,
        letter.standing,
        f"{order.urgency.upper()}: {what} at {where} ({order.id})",
        text,
        done,
        letter.arrived_at,
        (*wording.facts(order, letter)[:1], *unopened),
        (order.id, order.urgency),
        written_at=letter.written_at,
    )
