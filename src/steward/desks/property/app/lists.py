"""What `steward list` shows of a property desk."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import AbstractContextManager
from dataclasses import dataclass, fields
from functools import partial
from typing import Any

from steward.core.escalations import ESCALATION, Closed, Open, Relaying
from steward.core.records import R
from steward.desks.property import policies
from steward.desks.property.directory import Balance, Offer, Tenant, Unit, Vendor
from steward.desks.property.leasing.invitations import tours_calendar
from steward.desks.property.leasing.tours import Tour
from steward.desks.property.notes import Note
from steward.desks.property.renewals import chosen
from steward.desks.property.repairs.work_orders import WorkOrder
from steward.desks.property.settings import PropertySettings
from steward.runtime.records import Lister, Record
from steward.store.view import StoreView


@dataclass(frozen=True)
class Lists:
    view: Callable[[], AbstractContextManager[StoreView]]
    settings: PropertySettings

    @property
    def listers(self) -> dict[str, Lister]:
        return {
            "work-orders": self._work_orders,
            "tours": self._tours,
            "escalations": self._escalations,
            "policies": self._policies,
            "offers": self._offers,
            "notes": partial(self._as_stored, Note, "id"),
            "units": partial(self._as_stored, Unit),
            "tenants": partial(self._as_stored, Tenant, "building"),
            "balances": partial(self._as_stored, Balance, "building"),
            "vendors": partial(self._as_stored, Vendor, "rank"),
        }

    def tours_calendar(self) -> bytes:
        return tours_calendar(self._records(Tour), self.settings)

    def _records(self, kind: type[R]) -> Sequence[R]:
        with self.view() as view:
            return view.records(kind)

    def _as_stored(self, kind: type[Any], *hidden: str) -> Iterable[Record]:
        names = [one.name for one in fields(kind) if one.name not in hidden]
        return ({name: getattr(row, name) for name in names} for row in self._records(kind))

    def _work_orders(self) -> Iterator[Record]:
        for order in sorted(self._records(WorkOrder), key=lambda one: (len(one.id), one.id)):
            yield order_row(order)

    def _tours(self) -> Iterator[Record]:
        for tour in sorted(self._records(Tour), key=lambda one: one.start):
            if not tour.is_cancelled:
                yield tour_row(tour)

    def _escalations(self) -> Iterator[Record]:
        with self.view() as view:
            for matter in reversed(view.matters(ESCALATION, only_open=False)):
                if isinstance(state := matter.state, Open | Relaying | Closed):
                    yield {
                        "status": "open" if state.is_open else "closed",
                        "opened": state.referral.at,
                        "asker": state.referral.origin.sender,
                        "question": state.referral.question,
                        "why": state.referral.why,
                        "reminders": state.reminders if isinstance(state, Open) else None,
                        "outcome": state.how if isinstance(state, Closed) else None,
                    }

    def _policies(self) -> Iterator[Record]:
        with self.view() as view:
            for policy in policies.in_force(view):
                by = policy.by if isinstance(policy, policies.Taught) else None
                yield {"question": policy.question, "answer": policy.answer, "taught_by": by}

    def _offers(self) -> Iterator[Record]:
        with self.view() as view:
            for offer in view.records(Offer):
                term = chosen(offer.unit, view)
                is_chosen = term is not None and term.months == offer.months
                yield {
                    "unit": offer.unit,
                    "months": offer.months,
                    "rent": offer.rent,
                    "expires": offer.expires,
                    "status": "signed" if offer.is_signed else "chosen" if is_chosen else "open",
                }


def order_row(order: WorkOrder) -> Record:
    return {
        "id": order.id,
        "unit": order.unit or None,
        "trade": order.trade,
        "urgency": order.urgency,
        "same_day": order.is_same_day,
        "status": order.status,
        "stage": order.stage,
        "problem": order.problem,
        "reporter": order.reporters[0].sender,
        "verified": order.is_verified,
        "may_enter": order.may_enter,
        "photos": list(order.photos),
        "vendor": order.vendor.name if order.vendor else None,
        "visit": order.visit or None,
        "opened": order.opened_at,
        "closed": order.closed_at,
    }


def tour_row(tour: Tour) -> Record:
    return {
        "email": tour.email,
        "name": tour.name or None,
        "phone": tour.phone or None,
        "start": tour.start,
        "end": tour.end,
        "units": list(tour.units),
    }
