"""Sorts what a mail says of repairs into new reports and news of the orders that are there."""

from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property

from steward.core.records import RecordChanges
from steward.core.wording import listed
from steward.desks.property.answer_parts import AnswerPart
from steward.desks.property.conditions import Urgency
from steward.desks.property.directory import Trade, Vendor
from steward.desks.property.intents import SenderRole
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import references
from steward.desks.property.reading.acts import (
    Access,
    Cancel,
    Cannot,
    Detail,
    Fault,
    Fixed,
    Hedge,
    No,
    OfAThing,
    PropertyAct,
    Status,
    Time,
    Unfixed,
    Yes,
)
from steward.desks.property.repairs import reports
from steward.desks.property.repairs.follow_ups import FollowUp
from steward.desks.property.repairs.handling import Work
from steward.desks.property.repairs.matching import orders_meant, successor
from steward.desks.property.repairs.work_orders import WorkOrder, ids_in
from steward.language.spans import Span

_MOST_ORDERS = 4


def answer_repair(
    letter: PropertyMail,
    acts: Sequence[PropertyAct] | None = None,
    *,
    for_staff: bool = False,
    draft: RecordChanges | None = None,
    vendor: Vendor | str | None = None,
) -> AnswerPart | None:
    """With `for_staff`, the answer goes to the colleague who passed the sender's mail on.

    Reports in one mail must share a `draft`, or their orders would share a number.
    `vendor` is whom a colleague wants sent, or why nobody is to be.
    """
    work = Work(letter, for_staff, draft or RecordChanges(letter.view), vendor)
    _Sorting(letter, letter.reading.acts if acts is None else acts, work).carry_out()
    return work.part()


def as_a_report(letter: PropertyMail) -> list[PropertyAct]:
    """The acts of words that are known to report a fault, whether or not the model saw one."""
    reading = letter.reading
    if reading.has(Fault, Unfixed):
        return [*reading.each(Fault, Unfixed, Detail, Access)]
    return [Fault(span=Span(0, len(reading.text)), words=letter.words)]


@dataclass
class _Sorting:
    letter: PropertyMail
    acts: Sequence[PropertyAct]
    work: Work
    fresh: list[Fault] = field(default_factory=list)
    news: dict[str, list[PropertyAct]] = field(default_factory=dict)
    """By the id of the order that it is about."""
    orders: dict[str, WorkOrder] = field(default_factory=dict)
    latest: list[WorkOrder] = field(default_factory=list)
    """What the mail last spoke of. It is empty after a new fault."""
    plain: list[PropertyAct] = field(default_factory=list)
    """The news that names each order that it is about."""

    @cached_property
    def known(self) -> list[WorkOrder]:
        return reports.orders_of(self.letter)

    @cached_property
    def still_open(self) -> list[WorkOrder]:
        return [order for order in self.known if order.is_open]

    @cached_property
    def in_thread(self) -> list[WorkOrder]:
        letter = self.letter
        # In a thread of several orders, a reply to the news of one is about that one.
        answered = [mark for mark in letter.latest if ids_in(mark)]
        meant = {*(answered or letter.about), *ids_in(letter.text)}
        current = (successor(one, self.known, letter) for one in self.known if one.id in meant)
        return list({order.id: order for order in current}.values())

    def carry_out(self) -> None:
        work, is_of_a_fault = self.work, any(isinstance(act, OfAThing) for act in self.acts)
        urgency = self.letter.settings.urgency_of(work.conditions_of(self.acts))
        # What cannot wait is logged and paged, whichever order the mail cites.
        not_theirs = reports.of_other_homes(self.letter) if urgency is Urgency.ROUTINE else []
        if not_theirs and not self.in_thread:
            self._leave(not_theirs, self.acts if is_of_a_fault else ())
            return
        for act in self.acts:
            self._sort(act)
        self._add_what_goes_with_news()
        for order_id, said in self.news.items():
            order = self.orders[order_id]
            news = [self._still_awaited(act, order) for act in said]
            FollowUp(work, order, news, is_one_of_several=self._is_vague(said)).run()
        if not_theirs and self.fresh:
            self._leave(not_theirs, self.fresh)
        elif self.fresh:
            self._report()

    def _leave(self, not_theirs: Sequence[WorkOrder], acts: Sequence[PropertyAct]) -> None:
        """The owner is told of those orders, and the sender nothing."""
        cited = listed([order.id for order in not_theirs])
        why = f"It cites {cited}, in which its sender has no part, so I opened and changed nothing."
        self.work.refer((), why)
        self.work.taken += acts

    def _sort(self, act: PropertyAct) -> None:
        match act:
            case Fault():
                self._sort_a_fault(act)
            case Fixed() | Unfixed() | Status():
                self._sort_word_of_progress(act)
            case Detail() if self.fresh and not self.latest:
                last = self.fresh[-1]
                self.fresh[-1] = replace(last, words=reports.quoted([last, act]))
                self.work.taken.append(act)
            case Detail():
                self._file(act, self.latest or self.in_thread)
            case Access() if self.in_thread or not self._reports_a_fault:
                own = [order for order in self.still_open if not order.is_common_area]
                self._file(act, self.in_thread or own)
            case Time() | Cannot() | Cancel() if self.in_thread or not self._reports_a_fault:
                named = orders_meant(act, self.still_open, self.letter) if type(act) is Time else []
                self._file(act, named or self._those_with_a_visit())
            case Yes() | No() | Hedge():
                self._file(act, self.in_thread)

    @cached_property
    def _reports_a_fault(self) -> bool:
        return any(isinstance(act, Fault) for act in self.acts)

    def _those_with_a_visit(self) -> list[WorkOrder]:
        orders = self.in_thread or self.still_open
        meant = [order for order in orders if order.visit] or orders
        return meant if len(meant) == 1 or not any(order.visit for order in meant) else []

    def _sort_a_fault(self, fault: Fault) -> None:
        shared = reports.in_common_areas(self.letter) if fault.is_common else []
        candidates = {one.id: one for one in (*shared, *self.still_open, *self.in_thread)}
        same = orders_meant(fault, list(candidates.values()), self.letter)
        if not same and not fault.thing:  # "It makes a noise too" says more of the same.
            same = [one for one in self.in_thread if fault.trade in (one.trade, Trade.GENERAL)]
        if same:
            self._file(fault, same[-1:])
        else:
            self.fresh.append(fault)
            self.latest = []

    def _sort_word_of_progress(self, act: Fixed | Unfixed | Status) -> None:
        letter, work = self.letter, self.work
        meant = orders_meant(act, self.in_thread, letter) or orders_meant(act, self.known, letter)
        if not meant and (trade := act.trade or references.trade_called(act.words)):
            pool = self.in_thread if isinstance(act, Fixed) else self.in_thread or self.still_open
            meant = [order for order in pool if order.trade is trade]
        if meant and len({order.trade for order in meant}) == len(meant):
            self.plain.append(act)
        is_of_another = bool(act.thing and act.trade not in (None, Trade.GENERAL))
        if not meant and not is_of_another:
            just_named = [] if isinstance(act, Unfixed) and act.thing else self.latest
            meant = just_named or self.in_thread
        if not meant and self.fresh and not act.thing and not isinstance(act, Fixed):
            work.taken.append(act)  # The answer to the new report says how it stands.
        elif meant:
            self._file(act, meant)
            self.fresh += self._named_beside(act, meant) if isinstance(act, Unfixed) else []
        elif isinstance(act, Unfixed) and (act.thing or work.conditions_of([act])):
            trade = act.trade or Trade.GENERAL  # It was never reported, whatever they remember.
            self.fresh.append(Fault(span=act.span, words=act.words, thing=act.thing, trade=trade))
            work.taken.append(act)
        elif isinstance(act, Fixed):
            work.taken.append(act)
            if self.still_open and (self.in_thread or not is_of_another):
                work.refer(self.still_open, "The sender seems to say that a repair is done.")
        elif self.known and not is_of_another:
            self._file(act, self.still_open or self.known[-1:])
        elif not (letter.is_reply and not self.known):
            work.refer((), "It asks after a repair that I cannot match to this sender.")
            work.taken.append(act)

    def _named_beside(self, act: Unfixed, meant: Sequence[WorkOrder]) -> list[Fault]:
        """ "The sink is still clogged and the toilet leaks" reports the toilet."""
        things = act.thing.split(", ")
        each = (
            Fault(span=act.span, words=act.words, thing=thing, trade=act.trade or meant[0].trade)
            for thing in (things if things[1:] else ())
        )
        unknown = [one for one in each if not orders_meant(one, self.known, self.letter)]
        return unknown[:1] if len(unknown) < len(things) else []

    def _file(self, act: PropertyAct, orders: Sequence[WorkOrder]) -> None:
        for order in orders:
            self.orders[order.id] = order
            self.news.setdefault(order.id, []).append(act)
        self.latest = list(orders) if isinstance(act, OfAThing) else self.latest

    def _add_what_goes_with_news(self) -> None:
        """A vendor who is written to about one fault takes another of their trade with it."""
        for order in (one for one in self.orders.values() if one.is_open):
            if any(isinstance(act, Fault | Unfixed | Fixed) for act in self.news[order.id]):
                more = [fault for fault in self.fresh if fault.trade is order.trade]
                self.news[order.id] += more
                self.fresh = [fault for fault in self.fresh if fault not in more]
            if not self.in_thread and self._reports_a_fault:
                self.news[order.id] += [act for act in self.acts if isinstance(act, Access)]
        if reports.photo_names(self.letter) and not (self.news or self.fresh):
            for order in (one for one in self.in_thread if one.is_open):
                self.orders[order.id], self.news[order.id] = order, []

    def _is_vague(self, said: Sequence[PropertyAct]) -> bool:
        """Whether all that says this order is mended fits several open ones, and names none."""
        progress = [act for act in self.acts if isinstance(act, Fixed | Unfixed | Status)]
        is_of_all = not any(act in self.plain or not isinstance(act, Fixed) for act in progress)
        return all(
            sum(act in other and self.orders[key].is_open for key, other in self.news.items()) > 1
            and act not in self.plain
            and not (is_of_all and not act.thing and references.is_everyone(act.words))
            for act in said
            if isinstance(act, Fixed)
        )

    def _still_awaited(self, act: PropertyAct, order: WorkOrder) -> PropertyAct:
        """Beside another order that is done, "half done" only says that nobody has come yet."""
        others = (act for key, said in self.news.items() if key != order.id for act in said)
        is_due = order.visit_day is not None and order.visit_day <= self.letter.today
        if not isinstance(act, Unfixed) or is_due or not any(type(a) is Fixed for a in others):
            return act
        self.work.taken.append(act)
        return replace(act, is_partly=False)

    def _report(self) -> None:
        letter, work = self.letter, self.work
        by_trade: dict[tuple[Trade, bool], list[Fault]] = {}
        for fault in self.fresh:
            # A fault that names no thing is the one before it, put another way.
            is_more = by_trade and not fault.thing and fault.trade is not Trade.PEST
            key = list(by_trade)[-1] if is_more else (fault.trade, fault.is_common)
            by_trade.setdefault(key, []).append(fault)
        groups = list(by_trade.values())
        is_alone = len(groups) == 1 and not self.news
        times = [act for act in self.acts if isinstance(act, Time | Cannot) and not self.in_thread]
        for faults in groups[:_MOST_ORDERS]:
            if is_alone and letter.subject and not letter.has_old_subject and not faults[0].thing:
                faults[0] = replace(faults[0], words=f"{letter.subject}: {faults[0].words}")
            problem = reports.quoted(faults)
            if is_alone and letter.role is not SenderRole.TEAM:
                problem = letter.words or letter.subject
            work.open(problem, faults, work.conditions_of(faults), times)
        if len(groups) > _MOST_ORDERS:
            work.refer((), f"It lists {len(groups)} repairs, and I logged {_MOST_ORDERS}.")
        work.taken += [*times, *(act for act in self.acts if isinstance(act, Fault | Access))]
