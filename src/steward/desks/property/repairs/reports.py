"""Turns a report into a work order, and finds the orders that it may be about."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import date, timedelta

from steward.core.escalations import Referral
from steward.core.prose import listed
from steward.core.records import Draft
from steward.core.screen import is_among
from steward.desks.property import phrases
from steward.desks.property.conditions import Condition
from steward.desks.property.directory import Tenant, Trade, Unit
from steward.desks.property.letter import Letter
from steward.desks.property.reading.repairs import (
    is_common_area,
    names_a_problem,
    permission_to_enter,
    unit_named,
)
from steward.desks.property.reading.sentences import sentences
from steward.desks.property.reading.units import another_unit
from steward.desks.property.repairs import wording
from steward.desks.property.repairs.discretion import for_a_vendor
from steward.desks.property.repairs.orders import (
    CLOSED,
    OPEN,
    WorkOrder,
    ids_in,
    next_id,
    orders_named,
)
from steward.desks.property.repairs.paging import STRANGERS, UNNAMED, UNVERIFIED_STRANGERS
from steward.desks.property.repairs.standing import has_standing, present_reporters
from steward.judge.verdicts import Role
from steward.mail.compose import File

ENTRY = "entry"
"""Among what an answer is about, if it asks for permission to enter."""

_YES = (
    r"yes|yea?h?|ya|yep|yup|sure|of course|absolutely|s[ií]|claro|go ahead|they (?:can|may)"
    r"|(?:that|it)(?:['’]?s| is) (?:fine|ok(?:ay)?)|fine|no (?:problem|worries)"
)
_PLAIN_ANSWER = re.compile(
    rf"(?:(?P<yes>{_YES})|no|nope|nah)"
    rf"(?:\W+(?:{_YES}|please|thanks|thank you|thx|gracias|any ?time|with me|by me))*\W*",
    re.IGNORECASE,
)
_YES_IF = re.compile(
    rf"(?:(?:{_YES}|ok(?:ay)?)\W+){{1,3}}"
    r"(?:but|as long as|so long as|provided|if|only|just|after|before|(?:please )?(?:call|knock"
    r"|text|watch|mind|don['’]?t let|make sure|lock|keep))\b",
    re.IGNORECASE,
)
_ON_TERMS = re.compile(
    r"\b(?:but|only|(?:as|so) long as|provided|after|before|between|except|first|make sure)\b",
    re.IGNORECASE,
)
_REACHING = re.compile(
    r"\b(?:call|text|phone|ring|(?:home|here|around|free|available) (?:after|before|from|until"
    r"|between|on|all|most|in the|\w+days?|mornings?|afternoons?|evenings?))\b|\d{3}[ .-]\d{4}\b",
    re.IGNORECASE,
)
_LATELY = timedelta(days=30)
_LONGEST_PROBLEM = 2000
_MOST_PHOTO_BYTES = 8_000_000
"""Mail servers commonly refuse over 10 MB, after encoding."""


def new_order(
    letter: Letter, words: str, trade: Trade, conditions: frozenset[Condition], draft: Draft
) -> WorkOrder:
    settings = letter.settings
    return draft.put(
        WorkOrder(
            next_id(draft),
            unit_of(letter),
            trade,
            settings.urgency_of(conditions),
            words[:_LONGEST_PROBLEM],
            letter.now,
            (letter.origin,),
            letter.name,
            letter.standing,
            may_dispatch(letter),
            is_same_day=bool(conditions & set(settings.same_day)),
            is_common_area=is_common_area(words),
            may_enter=_may_enter(letter) if may_dispatch(letter) else None,
            entry_terms=_entry_terms(letter) if may_dispatch(letter) else "",
            photos=photo_names(letter),
            written_at=letter.written_at,
        )
    )


def joined(order: WorkOrder, letter: Letter) -> WorkOrder:
    """The sender hears of it from now on, in this thread. Only proof changes anything else."""
    if not letter.is_verified or (letter.role is Role.TEAM and order.reporters):
        return order
    if order.is_verified and not present_reporters(order, letter, letter.settings):
        order = replace(order, may_enter=None, entry_terms="")  # It was a former tenant's.
    threads = {origin.sender: origin for origin in (*order.reporters, letter.origin)}
    order = replace(order, reporters=tuple(threads.values()))
    if not may_dispatch(letter):
        return order
    if not order.is_verified:
        if not (order.has_vendor or names_a_problem(letter.words)):
            return order  # "I never sent this" is no report.
        order = _vouched_for(order, letter)
    may_enter, terms = _may_enter(letter), _entry_terms(letter)
    if may_enter is False and not terms:
        order = replace(order, may_enter=False, entry_terms=_how_to_reach(letter))
    elif may_enter is not None or terms:
        order = replace(order, may_enter=may_enter or bool(terms), entry_terms=terms)
    return replace(
        order,
        photos=(*order.photos, *photo_names(letter)),
    )


def with_more(order: WorkOrder, faults: str) -> WorkOrder:
    return replace(order, problem=f"{order.problem}\n{faults[:_LONGEST_PROBLEM]}")


def _vouched_for(order: WorkOrder, letter: Letter) -> WorkOrder:
    """It becomes the sender's own report, so no unproven words reach a vendor."""
    others = (origin for origin in order.reporters if origin.sender != letter.sender)
    return replace(
        order,
        problem=order.problem if order.has_vendor else letter.words[:_LONGEST_PROBLEM],
        reporters=(letter.origin, *others),
        is_verified=True,
        unit=unit_of(letter),
        name=letter.name,
        standing=letter.standing,
    )


def _may_enter(letter: Letter) -> bool | None:
    said = permission_to_enter(letter.words)
    answer = _PLAIN_ANSWER.fullmatch(letter.words[:100]) if ENTRY in letter.latest else None
    return bool(answer["yes"]) if said is None and answer else said


def _entry_terms(letter: Letter) -> str:
    if ENTRY in letter.latest and _YES_IF.match(letter.words):
        return for_a_vendor(letter.words[:500])
    said = sentences(letter.words) if permission_to_enter(letter.words) else ()
    terms = (one for one in said if _ON_TERMS.search(one) and permission_to_enter(one))
    return for_a_vendor(" ".join(terms)[:500])


def _how_to_reach(letter: Letter) -> str:
    """Whoever must be there for the visit says when they are, or asks for a call."""
    said = (one for one in sentences(letter.words[:2000]) if _REACHING.search(one))
    return for_a_vendor(" ".join(said)[:500])


def may_dispatch(letter: Letter) -> bool:
    return bool(letter.tenancies) or (letter.role is Role.TEAM and letter.is_verified)


def unit_of(letter: Letter) -> str:
    """A verified tenant's report is about their own home, whatever other unit it mentions."""
    if own := [lease.unit for lease in letter.tenancies]:
        return own[0] if len(own) == 1 else unit_named(letter.text, own) or ""
    claimed = letter.view.records(Tenant, group=letter.sender)
    return unit_named(letter.text, _all_units(letter)) or (claimed[0].unit if claimed else "")


def other_unit(letter: Letter, order: WorkOrder) -> str | None:
    """A tenant cannot send a vendor into a neighbour's home, and may not mean their own."""
    if not letter.tenancies or order.is_common_area:
        return None
    return another_unit(order.problem, order.unit, _all_units(letter))


def _all_units(letter: Letter) -> list[str]:
    let = (one.unit for one in letter.view.records(Tenant))
    return sorted({*(one.name for one in letter.view.records(Unit)), *let})


def in_common_areas(letter: Letter) -> list[WorkOrder]:
    """The open ones, which a verified report from the same building may join."""
    orders = letter.view.records(WorkOrder, status=OPEN) if may_dispatch(letter) else ()
    shared = [order for order in orders if order.is_common_area]
    buildings = _buildings(letter) if shared else {}
    ours = buildings.get(unit_of(letter).casefold()) if buildings else None
    return [order for order in shared if ours is None or buildings.get(order.group, ours) == ours]


def _buildings(letter: Letter) -> dict[str, str]:
    """Of each unit for which the records name one."""
    named = (
        *((one.unit, one.building) for one in letter.view.records(Tenant)),
        *((one.name, one.building) for one in letter.view.records(Unit)),
    )
    return {unit.casefold(): building.casefold() for unit, building in named if building}


def orders_of(letter: Letter) -> list[WorkOrder]:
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


def of_other_homes(letter: Letter) -> list[WorkOrder]:
    """The orders that it cites, by number or by its thread, and that its sender has no part in."""
    if letter.role is Role.TEAM:
        return []
    homes = [lease.unit.casefold() for lease in letter.tenancies]
    return [
        order
        for order in orders_named([*letter.about, *ids_in(letter.text)], letter.view)
        if not (order.group in homes or (order.is_common_area and homes) or _may_see(letter, order))
    ]


def _may_see(letter: Letter, order: WorkOrder) -> bool:
    if letter.role is Role.TEAM:
        return order.id in letter.about or order.group == unit_of(letter).casefold()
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


def photo_names(letter: Letter) -> tuple[str, ...]:
    return tuple(
        phrases.shortened(file.filename, 80) or "photo"
        for file in letter.attachments
        if file.content_type.startswith(("image/", "video/"))
    )


def photos(letter: Letter) -> tuple[File, ...]:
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


def page_topic(letter: Letter) -> str:
    """Reports with one topic share their pages. Nothing unproved joins a verified person's."""
    if is_among(letter.sender, letter.settings.alarm_services):
        return letter.sender if letter.is_verified else "unverified alarm services"
    if letter.role is Role.STRANGER:
        return STRANGERS if letter.is_verified else UNVERIFIED_STRANGERS
    return letter.sender if letter.is_verified else f"unverified {letter.sender}"


def for_paging(
    letter: Letter, text: str, order: WorkOrder, conditions: Sequence[Condition], done: str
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
