"""Reads a clause that changes something about the household."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from typing import Any

from steward.core.money import Money
from steward.core.reading import Act
from steward.core.safe_quoting import without_shouting
from steward.desks.budget.acts import AskUpdate, Name, Transfer
from steward.desks.budget.envelopes import meant_by
from steward.desks.budget.reading.amounts import sum_in
from steward.desks.budget.reading.confidence import SURE, pooled, together
from steward.desks.budget.reading.envelopes import envelope_for, is_spelt_out
from steward.desks.budget.reading.situation import Situation
from steward.desks.budget.requests import Doubt, Want
from steward.desks.budget.updates import Update, UpdateKind
from steward.language.amounts import find_amounts
from steward.language.periods import day_of_the_month, read_periods
from steward.language.times.until import first_day_after
from steward.models.labels import Clause, Role

UPDATES = tuple(kind.value for kind in UpdateKind)
_READ_BACK = 0.6
"""What such a clause needs if it gives its values. One that gives none has to be `SURE`."""
_OF_A_BILL = ("create", "bill")
_MAY_FALL, _FALLS = 0.05, 0.5
"""Between these chances it is not known which way a bill has changed, so its amount is asked."""
_LONGEST_TEXT = 80
_AROUND_A_NAME = " \"'“”‘’.,;:!?"


def unless_in_doubt(clause: Clause, context: str) -> Clause:
    """An update that is not sure is a request that fits nothing, and so is named back unread."""
    if clause.act not in UPDATES:
        return clause
    if clause.act == "cash" and clause.having("item"):
        return replace(clause, act="file")  # It is about a withdrawal that the bank does show.
    if clause.act == "bill" and context == "offer" and not clause.having("about", "when"):
        return replace(clause, act="move")  # A bare amount resizes the offer.
    if clause.act in _OF_A_BILL and clause.having("amount", "when"):
        clause = pooled(
            clause, clause.act, _OF_A_BILL
        )  # After a new envelope, either says its bill.
    if not clause.is_a_guess and clause.confidence >= (_READ_BACK if clause.roles else SURE):
        return clause
    chances = {**clause.chances, **dict.fromkeys(UPDATES, 0.0)}
    chances["other"] = together(clause, ["other", *UPDATES])
    return replace(clause, act="other", roles=(), chances=chances)


@dataclass
class UpdateReader:
    """One for each mail, since a clause may be about an envelope that an earlier one named."""

    text: str
    situation: Situation
    _new_names: list[str] = field(default_factory=list)
    """Those that the mail gives to envelopes, which the ledger does not know yet."""
    _updated: list[str] = field(default_factory=list)

    def acts_of(self, clause: Clause) -> Iterator[Act]:
        place: dict[str, Any] = {"span": clause.span, "confidence": clause.confidence}
        givers = self.situation.givers_on_offer if clause.act == UpdateKind.PROTECT else ()
        at_hand = self._updated[-1:] or self.situation.looked_up or givers
        for update in _updates_in(clause, self.text, self.situation, at_hand):
            if new_name := self.new_name_in(clause, "about", "to"):
                update = replace(update, envelope=new_name, doubt=None)
            self._new_names += filter(None, [update.name])
            self._updated += filter(None, [update.name or update.envelope])
            yield AskUpdate(**place, update=update)
            if update.envelope in givers:  # It is not to give in the plan on offer either.
                spared = Name(update.envelope, (update.envelope,))
                yield Transfer(**place, want=Want.MOVE, ruled_out=(spared,))

    def new_name_in(self, clause: Clause, *roles: str, or_none: bool = False) -> str | None:
        """With `or_none`, a clause that names no envelope is about the newest, as "it" is."""
        typed = [role.span.of(self.text) for role in clause.having(*roles or ("to",))]
        named = [name for words in typed for name in meant_by(words, self._new_names)]
        return next(iter(named or self._new_names[-1:] * (or_none and not typed)), None)


def _updates_in(
    clause: Clause, text: str, situation: Situation, at_hand: Sequence[str]
) -> Iterator[Update]:
    """`at_hand` are the envelopes that "it" may mean."""
    kind, today = UpdateKind(clause.act), situation.letter.written_on
    when = _in_a_line(" ".join(role.span.of(text) for role in clause.having("when")))
    update = Update(kind)
    if kind in (UpdateKind.QUIET, UpdateKind.WAKE):
        # In "away this week, so no mail until Saturday", the later words say how long.
        ends = (first_day_after(role.span.of(text), today) for role in clause.having("when")[::-1])
        yield replace(update, day=next(filter(None, ends), None))
        return
    if kind is UpdateKind.CASH:
        yield from _cash_in(clause, text, situation, _dated(update, when, today), at_hand)
        return
    if kind in (UpdateKind.BILL, UpdateKind.CREATE):
        update = _with_its_bill(update, clause, text, when, situation.currency)
    names = [_as_a_name(role.span.of(text)) for role in clause.having("name")]
    if kind is UpdateKind.CREATE:
        yield from (replace(update, name=name) for name in dict.fromkeys(names) or [None])
        return
    update = replace(update, name=names[-1] if names and kind is UpdateKind.RENAME else None)
    about = _envelopes(clause.having("about", "to", "from"), text, situation)
    if kind in (UpdateKind.BILL, UpdateKind.RENAME):
        about = _the_likeliest(about)
    for name in dict.fromkeys(about) or [_the_only(at_hand)]:
        yield _about(update, name)


def _cash_in(
    clause: Clause, text: str, situation: Situation, update: Update, at_hand: Sequence[str]
) -> Iterator[Update]:
    amounts = [_money(role, text, situation.currency) for role in clause.having("amount", "total")]
    named = _envelopes(clause.having("to", "from", "about"), text, situation)
    payees = [_in_a_line(role.span.of(text)) for role in clause.having("payee")]
    update = replace(update, payee=payees[0] if payees else None)
    if len(amounts) == len(named) > 1:
        yield from (
            _about(replace(update, amount=a), n) for a, n in zip(amounts, named, strict=True)
        )
        return
    goods = [*payees[1:], *(role.span.of(text) for role in clause.having("memo"))]
    goods += [one.typed for one in named if not is_spelt_out(one.typed, one)]
    memo = _in_a_line(", ".join(goods))
    update = replace(update, amount=amounts[0] if len(set(amounts)) == 1 else None)
    update = replace(update, memo=memo or None)
    named = named or _envelopes(clause.having("memo"), text, situation)
    yield _about(update, next(iter(_the_likeliest(named)), _the_only(at_hand)))


def _dated(update: Update, when: str, today: date) -> Update:
    """Of a stretch such as "last weekend", the read-back shows the last day."""
    if not when:
        return update
    periods = read_periods(when, today)
    if not periods or periods[-1].first > today:
        return replace(update, unclear_day=when)
    return replace(update, day=periods[-1].last)


def _with_its_bill(update: Update, clause: Clause, text: str, when: str, currency: str) -> Update:
    amounts = {_money(role, text, currency) for role in clause.having("amount", "level")}
    rises = [_money(role, text, currency) for role in clause.having("total")]
    if len(amounts) == 1:
        update = replace(update, amount=amounts.pop())
    elif not amounts and len(rises) == 1 and (rise := rises[0]):
        falls = clause.chance("manner", "down")
        update = replace(
            update, rise=-rise if falls > _FALLS else rise if falls < _MAY_FALL else None
        )
    due_day = day_of_the_month(when)
    # Beside an amount, words such as "next month" say when it starts, and are no due day.
    is_unclear = due_day is None and update.kind is UpdateKind.BILL and update.lacks_an_amount
    return replace(update, due_day=due_day, unclear_day=when if when and is_unclear else None)


def _money(role: Role, text: str, currency: str) -> Money | None:
    if [one.value for one in find_amounts(role.span.of(text), currency)] == [0]:
        return Money(0, currency)
    return sum_in(role, text, currency).money


def _envelopes(roles: Sequence[Role], text: str, situation: Situation) -> list[Name]:
    return [envelope_for(role.span.of(text), situation.letter.names, situation) for role in roles]


def _the_likeliest(names: Sequence[Name]) -> list[Name]:
    """In "dog food, so pets", only the last is meant as an envelope."""
    return sorted(names, key=lambda one: bool(one.envelope) + (not one.is_a_guess))[-1:]


def _the_only(names: Sequence[str]) -> Name | None:
    return Name(names[0], (names[0],)) if len(names) == 1 else None


def _about(update: Update, name: Name | None) -> Update:
    if name is None or name.envelope:
        return replace(update, envelope=name.envelope if name else None)
    return replace(update, doubt=Doubt(_in_a_line(name.typed), name.candidates))


def _in_a_line(words: str) -> str:
    """An owner's own words, to be kept and quoted back."""
    return without_shouting(" ".join(words.split())[:_LONGEST_TEXT])


def _as_a_name(words: str) -> str:
    """What is typed all in lower case gets capitals."""
    printable = "".join(char if char.isprintable() or char == "\u200d" else " " for char in words)
    parts = printable.strip(_AROUND_A_NAME).split()
    return " ".join(part[0].upper() + part[1:] if words.islower() else part for part in parts)
