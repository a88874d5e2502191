"""The desk's contract, in the order in which it is applied."""

from dataclasses import dataclass, replace

from steward.core.desk import Decision, Incoming
from steward.core.escalations import Escalations
from steward.core.grounds import FixedText
from steward.core.matters import Action
from steward.core.records import Keep
from steward.core.replies import Quiet, reply
from steward.core.screen import is_among
from steward.core.team import answer_before
from steward.core.unread_parts import accounted, could_not_read
from steward.desks.property.answer_parts import AnswerPart, ForAPerson
from steward.desks.property.conditions import Urgency
from steward.desks.property.intents import REQUESTS, Intent, SenderRole
from steward.desks.property.notes import note_of
from steward.desks.property.outreach.exclusions import cautions_in, opting_out
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import acts
from steward.desks.property.reading.danger_phrases import shows_danger
from steward.desks.property.reading.paperwork import is_no_alarm
from steward.desks.property.reading.sensitive import changes_details
from steward.desks.property.renewals import Renewals
from steward.desks.property.repairs.emergencies import dangers_of, raise_alarm, showing_danger
from steward.desks.property.repairs.lane import answer_repair
from steward.desks.property.repairs.paging import PAGE, add_to_pages
from steward.desks.property.repairs.reports import orders_of, page_topic
from steward.desks.property.repairs.vendors import hear_vendor, orders_of_vendor
from steward.desks.property.repairs.work_orders import ids_in, orders_named
from steward.desks.property.replying import Replying, answer_colleague, is_the_teams, referral_of
from steward.desks.property.requests import (
    Handled,
    Lanes,
    asks_for_something,
    sensitive_part,
    switch_of,
)
from steward.desks.property.settings import Lane, Switch
from steward.desks.property.staff.forwards import forwarded_letter
from steward.desks.property.staff.staff_decisions import Staff, outsiders
from steward.desks.property.staff_commitments import back_to_staff
from steward.desks.property.unread import for_the_digest, unread_part
from steward.language.thanks import is_bare_thanks
from steward.mail.document import paragraph

_KEPT_AS_NOTES = (Intent.VENDOR, Intent.DOCUMENT)
_OF_A_JOB = (acts.Fixed, acts.Unfixed, acts.Time, acts.Cannot, acts.Decline, acts.Prepare)
_NEEDS_NOTHING = {
    Intent.VENDOR: "It is a vendor's mail.",
    Intent.DOCUMENT: "It hands in a document.",
    Intent.JUNK: "It is an advert or other junk.",
    Intent.REMARK: "It is thanks or a remark.",
}


@dataclass(frozen=True)
class PropertyRouter:
    escalations: Escalations
    renewals: Renewals
    lanes: Lanes
    replying: Replying
    staff: Staff

    def decide(self, incoming: Incoming, letter: PropertyMail) -> Decision:
        if emergency := self.emergency(incoming, letter, may_reply=True):
            return emergency
        if letter.role is SenderRole.TEAM:
            return self._decide(incoming, letter)
        if opted_out := opting_out(letter):
            return opted_out
        decision = self._decide(incoming, letter)
        actions = [*cautions_in(letter), *decision.actions]
        decision = replace(decision, actions=actions, reading=decision.reading or letter.reading)
        is_owed = decision.intent != Intent.JUNK
        return for_the_digest(decision, incoming.mail.unread) if is_owed else decision

    def _decide(self, incoming: Incoming, letter: PropertyMail) -> Decision:
        mail = incoming.mail
        if letter.role is SenderRole.TEAM:
            return self._or_what_is_urgent(incoming, letter, self._from_the_team(incoming, letter))
        if mail.is_sealed:
            # Its subject alone is too little to act on, and it may hide anything.
            part = unread_part(letter, mail.unread, is_sealed=True)
            return replace(self._answer(letter, Handled((part,))), intent=Intent.UNCLEAR)
        if letter.sender == letter.settings.address:
            why = "It comes through a form or group of yours, and gives no address to answer."
            return self.refer(letter, why)
        if letter.via and not letter.tenancies and not letter.reading.has(acts.Fault, acts.Unfixed):
            return self._from_a_resident_unknown(incoming, letter)
        if orders := orders_of_vendor(letter):
            return hear_vendor(letter, orders, self.escalations)
        taken = answer_before(incoming.mail, letter.sender, letter.view, letter.now)
        if taken and not _is_newly_urgent(letter):
            return self._leave_to(taken.by, letter)
        linked = [] if back_to_staff(letter) else [one.matter for one in incoming.links]
        if verdict := self.renewals.hear_verdict(letter, linked):
            return verdict
        intent = intent_of(letter)
        if (
            intent is Intent.VENDOR
            and not letter.reading.signs
            and not letter.reading.has(acts.Legal)
        ):
            return self._without_a_lane(letter)
        return accounted(
            letter.reading, lambda read: self._by_lanes(incoming, replace(letter, narrowed=read))
        )

    def _by_lanes(self, incoming: Incoming, letter: PropertyMail) -> Decision:
        mail, intent = incoming.mail, intent_of(letter)
        handled = self.lanes.handle(letter, incoming.mode)
        is_awaited = letter.role is SenderRole.TENANT or letter.is_reply or handled.parts
        is_a_note = intent in _KEPT_AS_NOTES and letter.settings.team_monitored
        if (
            is_awaited
            and (handled.parts or not is_a_note)
            and not handled.in_shadow
            and mail.unread
        ):
            part = unread_part(letter, mail.unread, is_sealed=False)
            handled = replace(
                handled, parts=(*handled.parts, replace(part, actions=_notes(letter)))
            )
        if handled.parts or handled.in_shadow:
            decision = self._answer(letter, handled)
        else:
            decision = self._without_a_lane(letter)
        is_more = letter.is_reply and not is_bare_thanks(letter.words)
        topic = page_topic(letter)
        added = add_to_pages(letter.sender, letter.words, topic, letter.view) if is_more else []
        return replace(decision, actions=[*decision.actions, *added], taken=handled.taken)

    def _from_a_resident_unknown(self, incoming: Incoming, letter: PropertyMail) -> Decision:
        """A repair goes to a person by its own lane. So does all else, but a renter's enquiry."""
        has_an_address = not letter.settings.is_never_answered(letter.sender)
        as_a_renters = replace(letter, via="")
        if has_an_address and intent_of(as_a_renters) is Intent.LEAD:
            return self._decide(incoming, as_a_renters)
        if letter.is_bare_thanks:
            return self._without_a_lane(letter)
        why = "It comes through the portal, and I cannot match it to an address on a lease."
        return self.refer(letter, why if has_an_address else f"{why} Please answer it there.")

    def refer(self, letter: PropertyMail, why: str) -> Decision:
        referral = referral_of(letter, [ForAPerson(why, "")], letter.about)
        return Decision(intent_of(letter), why, [self.escalations.refer(referral, letter.view)])

    def _or_what_is_urgent(
        self, incoming: Incoming, letter: PropertyMail, decision: Decision
    ) -> Decision:
        """A colleague who reports a flood is heard, whether or not they speak to Steward."""
        if decision.urgency or _is_at_work(incoming, letter) or not _is_newly_urgent(letter):
            return decision
        is_live = switch_of(Lane.MAINTENANCE, letter, incoming.mode) is Switch.LIVE
        part = answer_repair(letter, letter.reading.each(acts.Fault, acts.Unfixed, acts.Access))
        if part is None or not is_live:
            return decision
        urgent = answer_colleague(letter, part)
        is_quiet = all(isinstance(action, Quiet) for action in decision.actions)
        return urgent if is_quiet else replace(urgent, actions=[*decision.actions, *urgent.actions])

    def _from_the_team(self, incoming: Incoming, letter: PropertyMail) -> Decision:
        """A file that a colleague attaches is theirs to pass on, and was never for Steward."""
        decision, mail = self.staff.decide(incoming, letter), incoming.mail
        is_meant = mail.is_sealed or mail.forward is not None
        if not is_meant or outsiders(incoming, letter) or not mail.unread:
            return decision
        why = could_not_read(mail.unread)
        told = letter.origin.answer(reply(FixedText.NOT_UNDERSTOOD, "Not read", paragraph(why)))
        return replace(
            decision,
            reason=f"{decision.reason} {why}",
            unread_parts=mail.unread,
            actions=[*decision.actions, told],
        )

    def emergency(
        self, incoming: Incoming, letter: PropertyMail, *, may_reply: bool
    ) -> Decision | None:
        """It comes before the quiet rule, the sender's proof and the state of the thread."""
        warn = [letter.origin] if may_reply else []
        if letter.role is SenderRole.TEAM and _is_at_work(incoming, letter):
            return None
        is_theirs = incoming.mail.forward is not None and letter.role in (
            SenderRole.TEAM,
            SenderRole.TENANT,
        )
        # A forward's subject is read with the mail that it carries.
        own = replace(letter, subject="") if is_theirs else letter
        # A portal's small print gives safety advice, which only the floor reliably passes over.
        is_all_read = letter.via and not shows_danger(incoming.mail.unquoted)
        report = showing_danger(own, letter.words if is_all_read else incoming.mail.unquoted)
        if (
            is_among(incoming.origin.sender, letter.settings.alarm_services)
            and not letter.tenancies
        ):
            if not report and is_no_alarm(letter.subject, letter.words):
                return None
            report, warn = report or letter, []
        elif report is None:
            report = forwarded_letter(incoming, letter) if is_theirs else None
            if report is None or not dangers_of(report):
                return None
            if letter.role is SenderRole.TEAM and letter.is_verified:
                warn += [report.origin] if may_reply and report.origin != letter.origin else []
            else:
                report = replace(letter, subject=report.subject, words=report.words)
        elif _speaks_of_its_own_emergency(report):
            return None
        switch = switch_of(Lane.EMERGENCY, report, incoming.mode)
        if switch is Switch.LIVE:
            return raise_alarm(report, warn)
        why = f"It reports present danger, but the emergency lane is set to {switch}."
        report = replace(report, about=(*report.about, Urgency.EMERGENCY))
        return replace(
            self.refer(report, why) if switch is Switch.OFF else Decision("", why, [Quiet(True)]),
            intent=Intent.MAINTENANCE,
            urgency=Urgency.EMERGENCY,
            rehearse=switch is Switch.SHADOW,
        )

    def _leave_to(self, person: str, letter: PropertyMail) -> Decision:
        intent, asks = intent_of(letter), asks_for_something(letter) or bool(letter.reading.unread)
        if intent is Intent.UNCLEAR and asks_for_something(letter):
            intent = next((Intent(mark) for mark in letter.about if mark in REQUESTS), intent)
        reason = (
            f"{person or 'A person on the team'} has answered this thread, so it is left to them."
        )
        if letter.topics and letter.role is not SenderRole.VENDOR:
            referral = referral_of(letter, sensitive_part(letter).for_a_person, ())
            asking = self.escalations.refer(referral, letter.view)
            return Decision(intent, f"{reason} {referral.why}", [asking])
        if not letter.reading.is_small_talk and not letter.settings.team_monitored:
            why = f"{person or 'A colleague'} answered this thread before, and may not see this."
            return self.refer(letter, why)
        return Decision(intent, reason, [*_notes(letter), Quiet(needs_a_look=asks)])

    def _answer(self, letter: PropertyMail, handled: Handled) -> Decision:
        parts, reading = handled.parts, letter.reading
        reasons = [part.reason for part in parts]
        reasons += [f"The {lane} lane is in shadow." for lane in handled.in_shadow]
        actions: list[Action] = [Quiet(needs_a_look=True)]
        is_tracked = reading.has(acts.Legal) or reading.guessed
        if parts and is_the_teams(letter, parts) and not is_tracked:
            reasons.append("People read this inbox, so it is left to them.")
        elif parts:
            is_named = bool(reading.acts) or letter.is_reply
            actions = self.replying.actions(letter, parts, is_named=is_named) + actions * bool(
                handled.in_shadow
            )
        lanes: list[str] = [
            *(one.lane for one in parts if one.pieces or one.lane is not Lane.RESIDENT_QUESTION),
            *handled.in_shadow,
        ]
        intent: str = intent_of(letter)
        if lanes and intent not in lanes:
            intent = lanes[0]
        elif not lanes and intent in (Intent.REMARK, Intent.JUNK):
            intent = Intent.UNCLEAR
        return Decision(
            intent,
            " ".join(dict.fromkeys(reasons)),
            actions,
            min((act.confidence for act in reading.acts), default=reading.chance_of(intent)),
            urgency=next((part.urgency for part in parts if part.urgency), None),
            rehearse=bool(handled.in_shadow),
            lanes=tuple(dict.fromkeys(one.lane for one in parts if one.pieces or one.actions)),
            # Where a person is asked about the mail anyway, they see what was made of it.
            is_doubtful=reading.is_doubtful(intent) and not any(one.for_a_person for one in parts),
        )

    def _without_a_lane(self, letter: PropertyMail) -> Decision:
        reading, intent, notes = letter.reading, intent_of(letter), _notes(letter)
        is_unclear = bool(reading.unread) or (intent is Intent.UNCLEAR and not reading.acts)
        if intent is Intent.VENDOR:
            is_about_a_job = letter.role is SenderRole.VENDOR and reading.has(*_OF_A_JOB)
            is_unclear |= letter.role is SenderRole.VENDOR and changes_details(letter.words)
            is_unclear |= is_about_a_job or reading.has(acts.Other, acts.Question, acts.Price)
        elif letter.is_reply:
            is_courteous = reading.is_courteous or bool(reading.acts)
            is_unclear = bool(reading.unread or letter.attachments) or not is_courteous
            intent = Intent.REMARK
        if not is_unclear:
            what = _NEEDS_NOTHING.get(intent, _NEEDS_NOTHING[Intent.REMARK])
            reason = f"{what} It needs no reply.{' A note is kept.' * bool(notes)}"
            # Chat in one of our own conversations is worth a glance.
            quiet = Quiet(needs_a_look=letter.is_reply and not is_bare_thanks(letter.words))
            named = intent if intent in _NEEDS_NOTHING else Intent.REMARK
            return Decision(named, reason, [*notes, quiet], reading.chance_of(named) or 1.0)
        why = "I cannot tell what it needs."
        why = "It answers my mail, and I cannot tell what it needs." if letter.is_reply else why
        why = (
            why
            if (reading.kinds and not reading.guessed) or not reading.unread
            else f"{why} {reading.source}"
        )
        part = AnswerPart(
            Lane.RESIDENT_QUESTION, why, for_a_person=[ForAPerson(why, "")], about=letter.about
        )
        decision = self._answer(letter, Handled((part,)))
        intent = Intent.VENDOR if intent is Intent.VENDOR else Intent.UNCLEAR
        return replace(decision, intent=intent, actions=[*notes, *decision.actions])


def intent_of(letter: PropertyMail) -> Intent:
    """Of the mail as a whole. A reply has that of the lanes which answer it."""
    kind = letter.reading.kind
    if letter.role is SenderRole.VENDOR:
        return Intent.VENDOR
    is_known = kind in tuple(Intent) and kind != Intent.STAFF and not letter.is_reply
    return Intent(kind) if is_known else Intent.UNCLEAR


def _notes(letter: PropertyMail) -> list[Action]:
    note = note_of(letter) if intent_of(letter) in _KEPT_AS_NOTES else None
    return [Keep([note])] if note else []


def _is_newly_urgent(letter: PropertyMail) -> bool:
    """Such news is not left to a colleague who last saw the thread before it."""
    conditions = frozenset(sign.condition for sign in letter.reading.signs)
    is_known = any(one.is_open and one.urgency is not Urgency.ROUTINE for one in orders_of(letter))
    return letter.settings.urgency_of(conditions) is Urgency.URGENT and not is_known


def _speaks_of_its_own_emergency(letter: PropertyMail) -> bool:
    """The vendor who was sent to a gas leak writes of one, and so does the colleague in charge."""
    if letter.role not in (SenderRole.VENDOR, SenderRole.TEAM):
        return False
    orders = orders_named([*letter.about, *ids_in(letter.text)], letter.view)
    known = {one for order in orders if order.is_open for one in order.conditions}
    return all(sign.condition in known for sign in dangers_of(letter))


def _is_at_work(incoming: Incoming, letter: PropertyMail) -> bool:
    """Whoever answers a page, or advises a tenant, speaks of danger without reporting it."""
    answers_a_page = any(link.matter.kind == PAGE for link in incoming.links)
    return answers_a_page or (letter.is_verified and bool(outsiders(incoming, letter)))
