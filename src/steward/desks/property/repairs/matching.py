"""Which order, and which of its faults, some words are about."""

from collections.abc import Sequence
from operator import eq, le

from steward.desks.property.directory import Trade
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading.acts import Fault, Fixed, OfAThing
from steward.desks.property.reading.reader import PropertyReader
from steward.desks.property.reading.same_fault import (
    as_a_sentence,
    is_named_in,
    is_same_thing,
    words_of,
)
from steward.desks.property.repairs.work_orders import Defect, WorkOrder, ids_in
from steward.language.words import bare


def defects_of(order: WorkOrder, reader: PropertyReader) -> tuple[Defect, ...]:
    if order.defects:
        return order.defects
    faults = reader.read("tenant", "", order.problem).each(Fault)
    return tuple(Defect(one.thing, as_a_sentence(one.words)) for one in faults) or (Defect("", ""),)


def names(act: OfAThing, defect: Defect, letter: PropertyMail) -> bool:
    if as_a_sentence(act.words) == defect.words:
        return True
    if _is_named_in(act, defect):
        return True
    return is_same_thing(act.thing, defect.thing or defect.words, letter.reader.model)


def orders_meant(
    act: OfAThing, orders: Sequence[WorkOrder], letter: PropertyMail
) -> list[WorkOrder]:
    """Those that it names by number or by their thing. An open one goes before a closed one."""
    if numbered := [order for order in orders if order.id in ids_in(act.words)]:
        return numbered
    named = [
        order
        for order in orders
        if _is_for_that_trade(act, order)
        and any(names(act, defect, letter) for defect in defects_of(order, letter.reader))
    ]
    return [order for order in named if order.is_open] or named[-1:]


def successor(order: WorkOrder, known: Sequence[WorkOrder], letter: PropertyMail) -> WorkOrder:
    """People answer old mail, so a closed order stands for the open one on the same fault."""
    later = [
        one
        for one in ([] if order.is_open else known)
        if one.is_open and one.group == order.group and one.opened_at >= order.opened_at
    ]
    for one in later:
        if one.problem.startswith(order.problem) or any(
            is_same_thing(old.thing, new.thing, letter.reader.model)
            for old in defects_of(order, letter.reader)
            for new in defects_of(one, letter.reader)
        ):
            return one
    return order


def _is_named_in(act: OfAThing, defect: Defect) -> bool:
    """In news of a repair, the model may mark no thing, or only one of two that are mended."""
    if isinstance(act, Fault) or not defect.thing:
        return False
    if not act.thing:
        return is_named_in(act.words, defect.thing)
    return isinstance(act, Fixed) and f" {bare(defect.thing)} " in f" {bare(act.words)} "


def _is_for_that_trade(act: OfAThing, order: WorkOrder) -> bool:
    """The fridge's door is not the closet's. The very same name outweighs a misread trade."""
    marked = [words_of(one) for one in act.thing.split(", ") if one]
    known = [words_of(one.thing) for one in order.defects]
    is_alike = le if not isinstance(act, Fault) else eq
    is_named_alike = any(is_alike(one, other) for one in marked for other in known)
    is_named_alike |= any(_is_named_in(act, one) for one in order.defects)
    is_vague = act.trade is None or (act.trade is Trade.GENERAL and not isinstance(act, Fault))
    return is_vague or act.trade is order.trade or is_named_alike
