"""Who is due a mail of each kind today, and what it says. It is worked out as each one leaves."""

from collections import defaultdict
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import date, timedelta

from steward.core.addresses import person_of
from steward.core.joint_answers import ANSWER, Gathering, Given
from steward.core.late_mail import day_of_writing
from steward.core.matters import Moment
from steward.core.safe_quoting import theirs
from steward.core.team import TeamAnswer
from steward.core.translations import Language
from steward.desks.property import phrases
from steward.desks.property.balances import figure_of, is_theirs, terms_of
from steward.desks.property.directory import Balance, Offer, Tenant, Unit
from steward.desks.property.leasing.tours import BOOKED, Prospect, Tour
from steward.desks.property.leasing.vacancies import listing, on_offer
from steward.desks.property.outreach.campaigns import Campaign, OptOut, Outreach, Reached
from steward.desks.property.outreach.exclusions import is_left_to_a_person
from steward.desks.property.property_mail import LANGUAGE, residents
from steward.desks.property.reading.unit_needs import Needs
from steward.desks.property.renewals import chosen, open_offers, quote_offers
from steward.desks.property.settings import Lane, PropertySettings, Switch
from steward.mail.document import Block, paragraph

_LEAD_WAITS, _LEAD_IS_COLD = timedelta(days=3), timedelta(days=10)
_JUST_BOOKED = timedelta(hours=12)
_LANES = {
    Outreach.RENEWALS: Lane.RENEWAL,
    Outreach.BALANCES: Lane.BALANCE,
    Outreach.LEADS: Lane.LEAD,
    Outreach.TOURS: Lane.LEAD,
}


@dataclass(frozen=True, slots=True)
class OutreachMail:
    email: str
    name: str
    language: Language
    subject: str
    blocks: Sequence[Block]
    occasion: str = ""
    """Nobody gets two mails for one occasion."""
    lane: Lane | None = None
    """The one that reads a reply."""


@dataclass(frozen=True)
class OutreachMails:
    settings: PropertySettings
    moment: Moment

    def due(self, campaign: Campaign) -> Iterator[OutreachMail]:
        if campaign.kind is Outreach.NOTICE:
            yield from self._notices(campaign)
            return
        lane, view = _LANES[campaign.kind], self.moment.view
        if self.settings.lanes.get(lane) in (Switch.OFF, Switch.SHADOW):
            return
        candidates = {
            Outreach.RENEWALS: self._offers,
            Outreach.BALANCES: self._balances,
            Outreach.LEADS: self._follow_ups,
            Outreach.TOURS: self._tours,
        }
        for message in candidates[campaign.kind]():
            is_spared = self.settings.is_never_answered(message.email) or view.record(
                OptOut, message.email
            )
            if not (
                is_spared or view.record(Reached, Reached(message.email, message.occasion).key)
            ):
                yield replace(message, lane=lane)

    def _notices(self, notice: Campaign) -> Iterator[OutreachMail]:
        """To those who were read back, unless they have moved out since."""
        names = {one.email: one.name for one in residents(self.moment.view, self.moment.today)}
        by = phrases.opening(self.settings.name_of(notice.by))
        dated = day_of_writing(notice.written_at, self.moment)
        for email in filter(names.__contains__, notice.to):
            language = self._language_of(email)
            subject = language.say("A notice from {place}", place=self.settings.name)
            writes = paragraph(language.say("{name} writes:", name=by))
            blocks = [writes, theirs(notice.text), *([dated] if dated else ())]
            yield OutreachMail(email, names[email], language, subject, blocks)

    def _offers(self) -> Iterator[OutreachMail]:
        view, today = self.moment.view, self.moment.today
        soon = today + timedelta(days=self.settings.renewal_days)
        for leases in self._households():
            unit, ends = leases[0].unit, leases[0].lease_end
            if ends is None or not today <= ends <= soon or any(one.gone_from for one in leases):
                continue
            offers = view.records(Offer, group=unit.casefold())
            is_settled = any(one.is_signed for one in offers) or chosen(unit, view)
            still_open = [] if is_settled else open_offers(offers, today)
            for lease in self._unless_with_a_person(leases, Lane.RENEWAL) if still_open else ():
                language = self._language_of(lease.email)
                quote = quote_offers(lease, still_open, language, view)
                subject, occasion = language.say("Your renewal"), f"renewal {unit} {ends}"
                yield OutreachMail(lease.email, lease.name, language, subject, quote, occasion)

    def _balances(self) -> Iterator[OutreachMail]:
        """Once a month, from a balance that is newer than the day on which rent was due."""
        view, today, settings = self.moment.view, self.moment.today, self.settings
        if settings.collections.due_day is None:
            return
        due = last_due(settings.collections.due_day, today)
        for leases in self._households():
            balance = view.record(Balance, leases[0].unit.casefold())
            if balance is None or balance.amount.minor <= 0 or balance.as_of <= due:
                continue
            is_fresh = (today - balance.as_of).days <= settings.stale_days
            if not (is_fresh and all(is_theirs(balance, lease, leases) for lease in leases)):
                continue
            for lease in self._unless_with_a_person(leases, Lane.BALANCE):
                language = self._language_of(lease.email)
                blocks = [paragraph(figure_of(balance, language)), *terms_of(settings, language)]
                subject, occasion = language.say("Your balance"), f"balance {lease.unit} {due}"
                yield OutreachMail(lease.email, lease.name, language, subject, blocks, occasion)

    def _follow_ups(self) -> Iterator[OutreachMail]:
        """To a renter who has gone quiet, about the units that they were told of and are free."""
        view, now = self.moment.view, self.moment.now
        vacant = on_offer(view.records(Unit))
        answered = view.records(TeamAnswer, since=(now - _LEAD_IS_COLD).date())
        with_the_team = {one.correspondent for one in answered}
        for lead in view.records(Prospect):
            units = [unit for unit in vacant if unit.name in lead.units]
            if not (units and _LEAD_WAITS <= now - lead.heard_at <= _LEAD_IS_COLD):
                continue
            if lead.email in with_the_team or view.records(Tour, group=person_of(lead.email)):
                continue
            if is_left_to_a_person([lead.email], Lane.LEAD, view, now):
                continue
            language, place = self._language_of(lead.email), self.settings.place
            blocks = [
                paragraph(
                    language.say("You asked about a home at {place} a few days ago.", place=place)
                ),
                *listing(units, Needs(), self.moment.today, language).blocks,
                paragraph(language.say("If you would like a tour, reply with a day and a time.")),
            ]
            subject = language.say("Your inquiry at {place}", place=place)
            yield OutreachMail(lead.email, lead.name, language, subject, blocks, "follow-up")

    def _tours(self) -> Iterator[OutreachMail]:
        moment = self.moment
        tomorrow = moment.today + timedelta(days=1)
        for tour in moment.view.records(Tour, status=BOOKED, since=tomorrow):
            if moment.day_of(tour.start) != tomorrow or moment.now - tour.changed_at < _JUST_BOOKED:
                continue
            language = self._language_of(tour.email)
            when = language.moment(moment.local(tour.start))
            lines = [language.say("Your tour is tomorrow, {when}.", when=when)]
            if where := self.settings.location_of(*tour.units):
                lines.append(language.say("The address is {address}.", address=where))
            lines.append(language.say("To move or cancel the tour, just reply."))
            subject, occasion = language.say("Your tour"), f"tour {tour.uid} {tour.day}"
            yield OutreachMail(
                tour.email, tour.name, language, subject, [paragraph(*lines)], occasion
            )

    def _households(self) -> Iterator[list[Tenant]]:
        by_unit = defaultdict(list)
        for lease in residents(self.moment.view, self.moment.today):
            by_unit[lease.unit.casefold()].append(lease)
        yield from by_unit.values()

    def _unless_with_a_person(self, leases: list[Tenant], lane: Lane) -> list[Tenant]:
        """What one person on a lease has raised spares all of them."""
        reachable = [lease for lease in leases if lease.email]
        emails = (lease.email for lease in reachable)
        is_spared = is_left_to_a_person(emails, lane, self.moment.view, self.moment.now)
        return [] if is_spared else reachable

    def _language_of(self, email: str) -> Language:
        """The one in which they were last answered."""
        for matter in self.moment.view.matters(ANSWER, email, only_open=False, most=1):
            marks = matter.state.frame.about if isinstance(matter.state, Gathering | Given) else ()
            for mark in (one for one in marks if one.startswith(LANGUAGE)):
                return Language(mark.removeprefix(LANGUAGE))
        return Language()


def last_due(due_day: int, today: date) -> date:
    """The latest day before today on which rent was due. In a short month that is its last."""
    day = today - timedelta(days=1)
    while day.day != due_day and not ((day + timedelta(days=1)).day == 1 and day.day < due_day):
        day -= timedelta(days=1)
    return day
