"""Turns a report into a work order, and finds the orders that it may be about."""

import re
from collections.abc import Sequence
from dataclasses import replace
from datetime import timedelta

from steward.core.escalations import Referral
from steward.core.prose import listed
from steward.core.records import Draft
from steward.desks.property import phrases
from steward.desks.property.conditions import Condition
from steward.desks.property.directory import Tenant, Trade, Unit
from steward.desks.property.letter import Letter
from steward.desks.property.reading.repairs import is_common_area, permission_to_enter, unit_named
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
from steward.desks.property.repairs.paging import UNNAMED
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
            photos=photo_names(letter),
        )
    )


def joined(order: WorkOrder, letter: Letter) -> WorkOrder:
    """The sender hears of it from now on, in this thread. Only proof changes anything else."""
    if not letter.is_verified or (letter.role is Role.TEAM and order.reporters):
        return order
    others = tuple(origin for origin in order.reporters if origin.sender != letter.sender)
    order = replace(order, reporters=(*others, letter.origin))
    if not may_dispatch(letter):
        return order
    if not order.is_verified:
        unit = unit_of(letter)
        order = replace(order, problem=letter.words[:_LONGEST_PROBLEM] or order.problem)
        order = replace(
            order, is_verified=True, unit=unit, name=letter.name, standing=letter.standing
        )
    may_enter, terms = _may_enter(letter), _entry_terms(letter)
    if may_enter is not None or terms:
        order = replace(order, may_enter=may_enter or bool(terms), entry_terms=terms)
    return replace(
        order,
        photos=(*order.photos, *photo_names(letter)),
    )


def _may_enter(letter: Letter) -> bool | None:
    said = permission_to_enter(letter.words)
    answer = _PLAIN_ANSWER.fullmatch(letter.words[:100]) if ENTRY in letter.latest else None
    return bool(answer["yes"]) if said is None and answer else said


def _entry_terms(letter: Letter) -> str:
    is_a_yes_if = ENTRY in letter.latest and _YES_IF.match(letter.words)
    return for_a_vendor(letter.words[:500]) if is_a_yes_if else ""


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
    others = [unit for unit in _all_units(letter) if unit.casefold() != order.group]
    return (
        unit_named(order.problem, others) if letter.tenancies and not order.is_common_area else None
    )


def _all_units(letter: Letter) -> list[str]:
    let = (one.unit for one in letter.view.records(Tenant))
    return sorted({*(one.name for one in letter.view.records(Unit)), *let})


def in_common_areas(letter: Letter) -> list[WorkOrder]:
    """The open ones, which any verified tenant's report may join."""
    orders = letter.view.records(WorkOrder, status=OPEN) if may_dispatch(letter) else ()
    return [order for order in orders if order.is_common_area]


def orders_of(letter: Letter) -> list[WorkOrder]:
    """Those that the sender may be told about: open or lately closed, oldest first."""
    view, since = letter.view, (letter.now - _LATELY).date()
    known = (
        *view.records(WorkOrder, status=OPEN),
        *view.records(WorkOrder, status=CLOSED, since=since),
        *orders_named([*letter.about, *ids_in(letter.text)], view),
    )
    return sorted(
        {o.id: o for o in known if _may_see(letter, o)}.values(), key=lambda o: o.opened_at
    )


def _may_see(letter: Letter, order: WorkOrder) -> bool:
    if letter.role is Role.TEAM:
        return order.id in letter.about or order.group == unit_of(letter).casefold()
    return order.was_reported_by(letter.sender) or any(
        order.is_verified
        and lease.unit.casefold() == order.group
        and (lease.lease_start or order.opened_at.date()) <= order.opened_at.date()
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


def for_paging(
    letter: Letter, text: str, order: WorkOrder, conditions: Sequence[Condition], done: str
) -> Referral:
    """`done` says what has been arranged so far."""
    what = in_words(conditions)
    where = ", ".join(filter(None, (order.unit, letter.settings.place)))
    return Referral(
        letter.origin,
        letter.name or letter.sender,
        letter.standing,
        f"{order.urgency.upper()}: {what} at {where} ({order.id})",
        text,
        done,
        letter.now,
        wording.facts(order, letter.now)[:1],
        (order.id, order.urgency),
    )
