"""Which vendor a colleague wants sent."""

from collections.abc import Sequence

from steward.core.records import RecordReader
from steward.desks.property.directory import Trade, Vendor
from steward.desks.property.reading import references
from steward.desks.property.reading.acts import Dispatch, Mine, PropertyAct
from steward.desks.property.repairs.work_orders import vendor_for


def vendor_called(who: str, store: RecordReader) -> Vendor | None:
    """The one firm with that address, or with those words in its name."""
    said, addresses = references.name_in(who), references.addresses_in(who)
    found = [
        one
        for one in store.records(Vendor)
        if one.email and (one.email in addresses or (said and said <= references.name_in(one.name)))
    ]
    return found[0] if len({one.name for one in found}) == 1 else None


def names_a_vendor(words: str, store: RecordReader) -> bool:
    said = references.name_in(words)
    is_named = any(said & references.name_in(one.name) for one in store.records(Vendor))
    return is_named or references.trade_called(words) is not None


def vendor_meant(who: str, store: RecordReader, trade: Trade | None = None) -> Vendor | None:
    """By name, or by trade, as in "the plumber". A firm may be on file for several trades."""
    if named := vendor_called(who, store):
        alike = (one for one in store.records(Vendor, group=named.email) if one.trade is trade)
        return next(alike, named)
    called = references.trade_called(who)
    is_another_firm = called and len(references.name_in(who)) > 1 and who[:1].isupper()
    return vendor_for(called, store) if called and not is_another_firm else None


def vendor_wanted(
    act: Dispatch, trade: Trade, store: RecordReader, rather_than: Vendor | None = None
) -> Vendor | None:
    """With no name, the usual one for the trade, unless that one is ruled out."""
    shunned = [vendor for who in act.ruled_out if (vendor := vendor_meant(who, store))]
    if act.who and not references.is_any_vendor(act.who):
        return vendor_meant(act.who, store, trade)
    usual = vendor_for(trade, store, next(iter(shunned), rather_than))
    return usual if usual and all(usual.email != one.email for one in shunned) else None


def sending_for(
    said: Sequence[PropertyAct], trade: Trade, store: RecordReader
) -> Vendor | str | None:
    """For a new order: its vendor, or why none is to be called. None stands for the usual one."""
    dispatch = next((act for act in said if isinstance(act, Dispatch)), None)
    if dispatch is None:
        is_taken_on = any(isinstance(act, Mine) for act in said)
        return "It was to be logged only, so no vendor was called." if is_taken_on else None
    unknown = "I cannot tell which vendor on file is to be sent, so none was called."
    return vendor_wanted(dispatch, trade, store) or unknown
