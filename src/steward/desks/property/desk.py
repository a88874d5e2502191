"""The property desk, as the core sees it."""

from dataclasses import replace
from datetime import timedelta

from steward.core.desk import Decision, Desk, Incoming
from steward.core.drafts import Asker, review_kinds
from steward.core.escalations import Escalations
from steward.core.files.importing import file_kinds
from steward.core.files.states import TakeFile
from steward.core.joint_answers import ANSWER_KIND
from steward.core.local_time import Present
from steward.core.matters import Start, View
from steward.core.queue.listing import Queue
from steward.core.queue.reminders import REMINDER_KIND
from steward.core.records import Keep
from steward.core.replies import Quiet
from steward.core.screen import RECORD_SENDER, Finding, StopReason, is_among
from steward.core.team import answer_before
from steward.desks.property.automated_alerts import danger_in
from steward.desks.property.digest import Digests
from steward.desks.property.directory import Tenant, Vendor
from steward.desks.property.intents import Intent, SenderRole
from steward.desks.property.leasing.tours import Prospect
from steward.desks.property.listing_sites import visitor_behind
from steward.desks.property.notes import note_of
from steward.desks.property.outreach.consent import Consent
from steward.desks.property.outreach.sending import OutreachSender
from steward.desks.property.policy_teaching import Teaching
from steward.desks.property.portals import as_the_residents, is_from_a_portal
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.queue import PropertyQueue
from steward.desks.property.reading.acts import Legal, Other
from steward.desks.property.reading.paperwork import read_papers
from steward.desks.property.reading.reader import NoLabels, PropertyReader, Studied
from steward.desks.property.referrals import NOTICE
from steward.desks.property.renewals import Renewals
from steward.desks.property.repairs.paging import Pages
from steward.desks.property.repairs.steps import Repairs
from steward.desks.property.repairs.vendors import hear_vendor, orders_of_vendor
from steward.desks.property.replying import Replying
from steward.desks.property.requests import Lanes, asks_for_something
from steward.desks.property.routing import PropertyRouter
from steward.desks.property.senders import letter_of, without_stray_links
from steward.desks.property.settings import PropertySettings
from steward.desks.property.staff.forwards import Forwards
from steward.desks.property.staff.messages import MESSAGE_KIND
from steward.desks.property.staff.records import Amending
from steward.desks.property.staff.staff_decisions import Staff, is_for_steward, outsiders
from steward.language.consent import Verdict
from steward.mail import MachineKind
from steward.models.asking import Picker
from steward.models.labels import Model
from steward.models.second_reader import SecondReader


class PropertyDesk(Desk):
    settings: PropertySettings
    calls = (TakeFile,)

    def __init__(self, settings: PropertySettings, model: Model, llm: Picker | None = None) -> None:
        self.settings = settings
        self._model, self._llm = model, llm
        teaching, renewals = Teaching(model), Renewals(settings)
        names = {who: settings.name_of(who) for who in settings.trusted}
        escalations = Escalations(
            settings.escalate_to,
            settings.backups,
            names,
            teaching.learn,
            settings.is_never_answered,
        )
        lanes, replying = Lanes(renewals), Replying(escalations)
        staff = Staff(teaching, Forwards(lanes, replying))
        self._router = PropertyRouter(escalations, renewals, lanes, replying, staff)
        self.queue = Queue(settings, PropertyQueue(settings, escalations, model))
        self._digests = Digests(settings, escalations, self.queue)
        self.kinds = (
            self._digests.kind,
            ANSWER_KIND,
            escalations.kind,
            Repairs(settings, escalations, model).kind,
            Pages(settings, escalations).kind,
            renewals.read_backs.kind,
            teaching.read_backs.kind,
            MESSAGE_KIND,
            Amending().read_backs.kind,
            Consent(settings).read_backs.kind,
            OutreachSender(settings).kind,
            *file_kinds(settings, {"balances": timedelta(days=settings.stale_days + 1)}),
            *review_kinds(settings, settings.most_pages),
            REMINDER_KIND,
        )

    def may_report_danger(self, incoming: Incoming, view: View, *, at_a_glance: bool) -> bool:
        incoming = without_stray_links(incoming, self.settings)
        letter = self._letter(incoming, view, PropertyReader(NoLabels()) if at_a_glance else None)
        return self._router.emergency(incoming, letter, may_reply=False) is not None

    def knows(self, address: str, view: View) -> bool:
        settings = self.settings
        services = (*settings.relays, *settings.alarm_services, *settings.record_senders)
        return (
            address in self.settings.trusted
            or is_among(address, services)
            or any(view.records(kind, group=address) for kind in (Tenant, Vendor))
            or view.record(Prospect, address) is not None
        )

    def asker(self, incoming: Incoming, view: View) -> Asker:
        letter = self._letter(incoming, view)
        return Asker(letter.sender, letter.name or letter.sender)

    def takes_files_of(self, incoming: Incoming, view: View) -> bool:
        letter = self._letter(incoming, view)
        if letter.sender != incoming.origin.sender or letter.via or not letter.is_verified:
            return False  # A group, a form or a portal passes on anybody's files.
        if incoming.mail.forward and self._router.emergency(incoming, letter, may_reply=False):
            return False  # It is forwarded for its words.
        return letter.role is not SenderRole.TEAM or not outsiders(incoming, letter)

    def verdict_of(self, incoming: Incoming, view: View) -> Verdict:
        return replace(self._letter(incoming, view), answers="yesno").reading.verdict

    def study(self, incoming: Incoming, view: View) -> Studied:
        incoming = without_stray_links(incoming, self.settings)
        letter = self._letter(incoming, view)
        if self._router.emergency(incoming, letter, may_reply=True):  # It reads all there is.
            return Studied(letter.reader.labelled)
        _ = incoming.mail.pdfs  # They are slow to open, so it is done before the commit begins.
        if self._llm and _is_worth_a_second_reading(incoming, letter):
            second = PropertyReader(SecondReader(self._model, self._llm))
            # Not through `reading`: in Python 3.11 a cached property locks out all other letters.
            letter.read_by(second)
            return Studied({**letter.reader.labelled, **second.labelled})
        return Studied(letter.reader.labelled)

    def decide(self, incoming: Incoming, view: View) -> Decision:
        incoming = without_stray_links(incoming, self.settings)
        letter = self._letter(incoming, view)
        if (
            is_among(letter.sender, self.settings.portals)
            and letter.role is SenderRole.STRANGER
            and not letter.via
        ):
            why = "is the portal's own notice" if incoming.proof.verified else "is not verified"
            own = Finding(
                "portal", StopReason.AUTOMATED, f"It names a portal as its sender, and {why}."
            )
            quiet = Quiet(needs_a_look=asks_for_something(letter))
            told = self._overrule_finding(own, incoming, letter)
            return told or Decision(own.stop, own.reason, [quiet])
        sender = incoming.origin.sender
        is_relay = is_among(sender, self.settings.listing_sites)
        if is_relay and incoming.mail.machine and not (letter.is_relayed or letter.via):
            reason = "A listing site's program wrote it, and it gives no renter's address."
            is_named = is_among(sender, self.settings.lead_relays)
            asks = asks_for_something(letter) and (
                is_named or not incoming.mail.header("List-Unsubscribe")
            )
            if asks and not self.settings.team_monitored:
                return self._router.refer(letter, reason)
            danger = danger_in(incoming, letter, self._router)
            return danger or Decision(StopReason.AUTOMATED, reason, [Quiet(needs_a_look=asks)])
        return self._router.decide(incoming, letter)

    def overrule(self, finding: Finding, incoming: Incoming, view: View) -> Decision | None:
        letter = self._letter(incoming, view)
        if finding.stop is StopReason.CAPPED:
            heard = self.decide(incoming, view)
            if letter.role is SenderRole.TEAM or heard.urgency:
                return heard
            return replace(
                heard, intent=StopReason.CAPPED, reason=f"{finding.reason} {heard.reason}"
            )
        is_passed_on = (
            finding.stop is StopReason.UNVERIFIED and letter.sender != incoming.origin.sender
        )
        if letter.role is not SenderRole.TEAM and (is_passed_on or self._is_a_form(incoming)):
            return self.decide(incoming, view)  # It came through the desk's own group or form.
        if incoming.mail.machine:
            return self._overrule_finding(finding, incoming, letter)
        if finding.rule == RECORD_SENDER:
            # A person may be writing from that address.
            unread = Decision(finding.stop, finding.reason, [Quiet(needs_a_look=True)])
            is_held = finding.stop is StopReason.UNVERIFIED
            return danger_in(incoming, letter, self._router) or (None if is_held else unread)
        if emergency := self._router.emergency(incoming, letter, may_reply=True):
            return emergency
        if is_for_steward(incoming, letter):
            return None
        return Decision(Intent.STAFF, "It looks like staff mail, not meant for Steward.", [Quiet()])

    def routine(self, present: Present) -> Start:
        return self._digests.start(present)

    def _letter(
        self, incoming: Incoming, view: View, reader: PropertyReader | None = None
    ) -> PropertyMail:
        studied = incoming.reading.labelled if isinstance(incoming.reading, Studied) else {}
        reader = reader or PropertyReader(self._model, studied)
        letter = letter_of(incoming, view, self.settings, reader)
        letter = replace(letter, is_approved=True) if incoming.is_approved else letter
        if is_from_a_portal(incoming, self.settings):
            return as_the_residents(incoming, letter)
        is_a_job = letter.role is not SenderRole.TEAM and orders_of_vendor(letter)
        return replace(letter, answers="job") if is_a_job else letter

    def _is_a_form(self, incoming: Incoming) -> bool:
        """A form may mark its mail as a program's, and it holds a person's words all the same."""
        mail = incoming.mail
        return not mail.list_address and visitor_behind(mail, self.settings) is not None

    def _overrule_finding(
        self, finding: Finding, incoming: Incoming, letter: PropertyMail
    ) -> Decision | None:
        """For bulk mail and notifications, which may still matter."""
        mail = incoming.mail
        if is_among(letter.sender, self.settings.alarm_services):
            return self._router.emergency(incoming, letter, may_reply=False)
        if orders := orders_of_vendor(letter):
            return hear_vendor(letter, orders, self._router.escalations)
        is_bulk = mail.machine is not None and mail.machine.kind is MachineKind.LIST
        is_to_us = self.settings.address in (*mail.to, *mail.cc)
        is_known = letter.is_reply or (letter.role is SenderRole.TENANT and is_to_us)
        is_a_person = is_bulk and not self.settings.is_never_answered(letter.sender)
        if is_a_person and is_known and finding.stop is StopReason.AUTOMATED:
            return self.decide(incoming, letter.view)
        is_a_mailing = mail.header("List-Unsubscribe") and letter.role is not SenderRole.VENDOR
        if is_a_person and not (is_a_mailing or mail.header("List-Id")):
            return self._router.emergency(incoming, letter, may_reply=True)
        if (danger := danger_in(incoming, letter, self._router)) or is_a_mailing:
            return danger
        if not is_bulk and letter.reading.has(Legal) and not mail.header("List-Id"):
            return self._router.refer(letter, NOTICE)
        papers = read_papers(letter.subject, letter.words, letter.written)
        note = note_of(letter) if papers.invoice_number or papers.due or papers.expires else None
        reason = f"{finding.reason} A note is kept."
        return Decision(StopReason.AUTOMATED, reason, [Keep([note]), Quiet()]) if note else None


def _is_worth_a_second_reading(incoming: Incoming, letter: PropertyMail) -> bool:
    """Only fresh mail from a tenant or a stranger leaves the home, and none that cannot wait."""
    return (
        letter.context in ("tenant", "stranger")
        and not (incoming.is_capped or incoming.mail.machine or letter.reading.signs)
        and bool(letter.reading.unread or letter.reading.has(Other))
        and not answer_before(incoming.mail, letter.sender, letter.view, letter.now)
    )
