"""What a resident's later mail means for one order that is already there."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from typing import TypeVar

from steward.core.dates import day_words
from steward.core.grounds import Completed, LookedUp
from steward.core.joint_answers import GroundedBlock
from steward.desks.property.conditions import Urgency
from steward.desks.property.reading.acts import (
    Access,
    Cancel,
    Cannot,
    Detail,
    Fault,
    Fixed,
    Hedge,
    No,
    PropertyAct,
    Status,
    Time,
    Unfixed,
    Yes,
)
from steward.desks.property.reading.clauses import SURE
from steward.desks.property.reading.visits import names_a_day, spares, visit_in
from steward.desks.property.repairs import reports, steps, wording
from steward.desks.property.repairs.handling import Work
from steward.desks.property.repairs.matching import defects_of, names
from steward.desks.property.repairs.work_orders import OrderStage, WorkOrder

_OVERDUE = timedelta(days=3)
_CHASING = 7
"""Words. So few only say that a fault is still there, and more may hold news for the vendor."""

A = TypeVar("A", bound=PropertyAct)


@dataclass
class FollowUp:
    work: Work
    order: WorkOrder
    said: Sequence[PropertyAct]
    is_one_of_several: bool

    def run(self) -> None:
        if not self.order.is_open:
            self._after_its_close()
        elif self._each(Fixed) and not self._each(Unfixed, Fault, Status, Hedge, Time, Cannot):
            self._close()
        else:
            self._join()

    def _each(self, *types: type[A]) -> list[A]:
        return [act for act in self.said if isinstance(act, types)]

    def _after_its_close(self) -> None:
        work, order, letter = self.work, self.order, self.work.letter
        if back := self._each(Unfixed, Fault):
            before = defects_of(order, letter.reader)
            meant = [one for one in before if any(names(act, one, letter) for act in back)]
            now = f"[Again, after {order.id} was closed:] {reports.quoted(back)}"
            fault = Fault(
                span=back[0].span,
                words=" ".join([*(one.words for one in meant or before), now]),
                thing=", ".join(one.thing for one in meant or before),
                trade=order.trade,
                is_common=order.is_common_area,
            )
            work.is_trying = True
            work.open(f"{order.problem}\n{now}", [fault], work.conditions_of(back))
            work.taken += self._each(Unfixed, Fault, Fixed, Status, Detail, Access, No)
            return
        if self._each(Status):
            work.say(LookedUp(order), wording.status(order, letter, work.language))
            work.note(order, "It asks after a repair that is closed.")
        elif self._each(Fixed, Yes):
            work.reasons.append("It says that the repair is done, and it is closed.")
        work.taken += self._each(Status, Fixed, Yes)

    def _close(self) -> None:
        work, order, letter = self.work, self.order, self.work.letter
        left = [one for one in defects_of(order, letter.reader) if not one.is_done]
        things = [act for act in self._each(Fixed) if act.thing]
        is_all = (
            len(left) < 2
            or len(things) < len(self._each(Fixed))
            or all(any(names(act, one, letter) for act in things) for one in left)
        )
        work.taken += self._each(Fixed, Yes, No, Detail, Cancel)
        if self.is_one_of_several or not letter.is_verified or work.for_staff:
            work.refer([order], "The sender seems to say that a repair is done.")
        elif order.urgency is Urgency.EMERGENCY:
            work.refer([order], "The sender says that an emergency is over.")
        elif not is_all:
            work.refer([order], f"The sender says that a part of {order.id} is mended.")
        else:
            closing = steps.Close(letter.sender)
            work.tell(order, closing)
            work.say(
                Completed(closing, order),
                work.language.say(
                    "I have closed {order}. If the problem comes back, reply here.",
                    order=wording.named(order, work.language),
                ),
            )
            work.note(order, f"It says that {order.id} is mended, so that is closed.")

    def _join(self) -> None:
        work, before, letter = self.work, self.order, self.work.letter
        troubles = self._each(Fault, Unfixed)
        conditions = work.conditions_of(troubles)
        is_now_urgent = (
            before.urgency is Urgency.ROUTINE
            and letter.settings.urgency_of(conditions) is Urgency.URGENT
        )
        self.order = reports.joined(before, letter, self._each(Fault))
        if is_now_urgent:
            every = tuple(sorted({*before.conditions, *conditions}))
            self.order = replace(self.order, urgency=Urgency.URGENT, conditions=every)
        is_vouched_for = self.order.is_verified and not before.is_verified
        is_sent_now = is_vouched_for and self.order.stage is OrderStage.LOGGED
        if not is_sent_now and (troubles or self._each(Status)):
            work.say(LookedUp(before), wording.status(self.order, letter, work.language))
        news = [*self._more_faults(), *self._details(), *self._access()]
        news += ["It has become urgent. Please come as soon as you can."] * is_now_urgent
        photos = reports.photos(letter) if self.order.photos != before.photos else ()
        if photos:
            news.append("The resident has sent the attached photos.")
            added = work.language.say("I have added your photos to {order}.", order=before.id)
            work.say(Completed(self.order), added)
        event = self._the_visit(news)
        order = work.draft.put(self.order)
        if is_sent_now:
            work.pieces.append(
                GroundedBlock(Completed(order), wording.logged(order, work.language))
            )
            work.arrange(order, is_new=False)
        elif news and before.has_vendor:
            work.tell(order, steps.TellVendor(tuple(news), photos, letter.written_at))
        if event:
            work.tell(order, event)
        if is_now_urgent:
            work.hurry(order, conditions)
        elif why := self._why_a_person():
            work.is_trying = True
            work.refer([order], why)
        work.taken += self._each(Fault, Unfixed, Status, Fixed)
        if any(act in work.taken for act in self.said) or photos:
            work.note(order, f"It is about {order.id}, which is open.")

    def _new_faults(self) -> list[Fault]:
        letter = self.work.letter
        known = defects_of(self.order, letter.reader)
        return [
            fault
            for fault in self._each(Fault)
            if fault.thing and not any(names(fault, one, letter) for one in known)
        ]

    def _more_faults(self) -> list[str]:
        work, more = self.work, self._new_faults()
        if not more:
            return []
        if not reports.may_dispatch(work.letter):
            why = f"It names more than {self.order.id} holds, and I did not add that."
            work.refer([self.order], why)
            return []
        self.order = reports.with_more(self.order, more, work.letter)
        self.said = [act for act in self.said if act not in more]
        work.taken += more
        work.note(self.order, f"It adds a fault to {self.order.id}.")
        added = wording.added(self.order, reports.quoted(more), work.language)
        work.pieces.append(GroundedBlock(Completed(self.order), added))
        return [wording.also_reported(reports.quoted(more))]

    def _details(self) -> list[str]:
        """A fresh mail that only repeats a fault tells the vendor nothing new."""
        work, letter = self.work, self.work.letter
        changes = [
            act
            for act in self._each(Unfixed)
            if act.is_worse or act.is_partly or (letter.is_reply and act.words.split()[_CHASING:])
        ]
        says_more = letter.is_reply or self._each(Detail, Access)
        told = [*self._each(Detail), *changes, *(self._each(Fault) if says_more else ())]
        if not told or not reports.may_dispatch(letter):
            return []
        work.taken += told
        words = reports.quoted(sorted(told, key=lambda act: act.span))
        self.order = reports.with_detail(self.order, words, letter)
        work.say(Completed(self.order), wording.noted(self.order, work.language))
        return [wording.also_said(words)]

    def _access(self) -> list[str]:
        work, before, letter = self.work, self.order, self.work.letter
        if not reports.may_dispatch(letter):
            return []
        terms: list[PropertyAct] = [*self._each(Access)]
        if not before.visit:
            terms += self._each(Time, Cannot)
        answer = None
        if reports.ENTRY in letter.latest and not before.visit:
            terms += self._each(Hedge) if self._each(Yes) else ()
            # "Great" is said to the work order, and lets nobody in.
            yeses = [act for act in self._each(Yes) if not act.is_a_nod]
            answer = False if self._each(No) else True if yeses else None
            work.taken += self._each(Yes, No)
        work.taken += terms
        terms.sort(key=lambda act: act.span)
        order = self.order = reports.with_access(before, letter, terms, answer)
        if (order.may_enter, order.entry_terms) == (before.may_enter, before.entry_terms):
            return []
        work.say(Completed(order), wording.entry_noted(order, work.language, has_terms=bool(terms)))
        return [wording.entry(order)]

    def _the_visit(self, news: list[str]) -> steps.VisitRefused | None:
        """A vendor who gave a date hears whether it suits."""
        work, order, letter = self.work, self.order, self.work.letter
        day, times = order.visit_day, self._each(Time)
        if not (day and day >= letter.today and reports.may_dispatch(letter)):
            work.taken += self._each(Yes) if reports.may_dispatch(letter) else ()
            return None
        is_said = any(act.confidence >= SURE for act in self._each(Yes))  # A faint one only nods.
        has_agreed = is_said and not self._each(Hedge)
        wish = visit_in(times, letter.written, day)
        refusals = self._each(Cannot, Time)
        ruled_out = [
            words for act in refusals if isinstance(act, Cannot | Time) for words in act.ruled_out
        ]
        # Beside a yes, an hour on the day that was set repeats the visit and does not move it.
        is_as_set = wish is not None and (
            wish.words() in (order.visit, day_words(day)) or (has_agreed and wish.day == day)
        )
        is_of_other_days = spares(day, ruled_out, letter.written) and not wish
        is_refused = bool(self._each(Cannot, Cancel) or (self._each(No) and not self._each(Access)))
        work.taken += self._each(Cannot, Cancel, Time, Yes, No)
        if is_of_other_days:
            news.append(wording.also_said(reports.quoted(refusals)))
            work.say(Completed(self.order), wording.noted(order, work.language))
        elif is_refused or (times and not is_as_set):
            # The marked words alone may be a scrap, unless they name a day.
            wanted = "; ".join(words for act in times for words in act.wanted)
            wanted *= names_a_day(wanted)
            refused = steps.VisitRefused(wanted or reports.quoted(times), wish, letter.written_at)
            work.say(
                Completed(refused),
                work.language.say(
                    "You cannot make {visit}, so I am asking {vendor} for another time. "
                    "I will write when they give one.",
                    vendor=wording.vendor_name(order),
                    visit=wording.visit_of(order, work.language),
                ),
            )
            return refused
        elif times or has_agreed:
            news.append(f"The resident agrees to {order.visit}.")
            news += [wording.also_said(reports.quoted(times))] if times else []
        return None

    def _why_a_person(self) -> str | None:
        """Where the order's status is not answer enough."""
        order, letter, unfixed = self.order, self.work.letter, self._each(Unfixed)
        if any(act.is_worse for act in unfixed):
            return f"The sender says that things stand worse with {order.id}."
        if self._each(Fixed) or any(act.is_partly for act in unfixed):
            return f"The sender says that the work on {order.id} is not finished."
        waited = letter.now - order.opened_at
        is_late = order.visit_day < letter.today if order.visit_day else waited > _OVERDUE
        is_chasing = self._each(Status, Unfixed, Fault)
        return (
            f"The sender is chasing {order.id}, which is overdue."
            if is_late and is_chasing
            else None
        )
