"""The desk's contract, in the order in which it is applied."""

from dataclasses import dataclass, replace

from steward.core.accounting import could_not_read
from steward.core.desk import Decision, Incoming
from steward.core.escalations import Escalations
from steward.core.matters import Action
from steward.core.records import Keep
from steward.core.replies import Grounds, Quiet, reply
from steward.core.screen import is_among
from steward.core.team import answer_before
from steward.desks.property.asked import is_content_with_a_repair, is_newly_urgent
from steward.desks.property.conditions import Urgency
from steward.desks.property.letter import Letter
from steward.desks.property.notes import note_of
from steward.desks.property.parts import ForAPerson, Part
from steward.desks.property.reading.manners import is_bare_thanks
from steward.desks.property.reading.vendor_mail import read_vendor_mail
from steward.desks.property.renewals import Renewals
from steward.desks.property.repairs.emergencies import (
    danger_in,
    is_alarm,
    raise_alarm,
    suspected_danger,
)
from steward.desks.property.repairs.paging import PAGE, add_to_pages
from steward.desks.property.repairs.reports import page_topic
from steward.desks.property.repairs.vendors import hear_vendor, orders_of_vendor
from steward.desks.property.replying import Replying, is_the_teams, referral_of
from steward.desks.property.requests import Handled, Lanes, sensitive_part, switch_of
from steward.desks.property.settings import Lane, Switch
from steward.desks.property.staff.forwards import forwarded_letter
from steward.desks.property.staff.routing import Staff, gives_words_for_others, outsiders
from steward.desks.property.unread import for_the_digest, unread_part
from steward.judge.verdicts import Intent, Judgement, Role
from steward.mail.document import paragraph

_ENDS = 20_000
_KEPT_AS_NOTES = (Intent.VENDOR, Intent.DOCUMENT)


@dataclass(frozen=True)
class Router:
    escalations: Escalations
    renewals: Renewals
    lanes: Lanes
    replying: Replying
    staff: Staff

    def decide(self, incoming: Incoming, letter: Letter, judgement: Judgement) -> Decision:
        if emergency := self.emergency(incoming, letter, may_reply=True):
            return emergency
        decision = self._decide(incoming, letter, judgement)
        is_owed = letter.role is not Role.TEAM and decision.intent != Intent.JUNK
        if not is_owed or decision.urgency == Urgency.EMERGENCY:
            return decision
        return for_the_digest(decision, incoming.mail.unread)

    def _decide(self, incoming: Incoming, letter: Letter, judgement: Judgement) -> Decision:
        mail = incoming.mail
        if letter.role is Role.TEAM:
            return self._from_the_team(incoming, letter)
        if mail.is_sealed:
            # Its subject alone is too little to act on, and it may hide anything.
            part = unread_part(letter, mail.unread, is_sealed=True)
            unclear = replace(judgement, intent=Intent.UNCLEAR, reason=part.reason)
            return self._answer(letter, unclear, Handled((part,)))
        is_live = switch_of(Lane.EMERGENCY, letter, incoming.mode) is Switch.LIVE
        if is_live and (signs := suspected_danger(letter, judgement)):
            return raise_alarm(letter, letter.words, signs, [letter.origin], is_suspected=True)
        if letter.sender == letter.settings.address:
            why = "It comes through a form or group of yours, and gives no address to answer."
            referral = referral_of(letter, [ForAPerson(why, "")], ())
            return Decision(judgement.intent, why, [self.escalations.refer(referral, letter.view)])
        if orders := orders_of_vendor(letter):
            return hear_vendor(letter, orders, self.escalations)
        taken = answer_before(incoming.mail, letter.sender, letter.view, letter.now)
        if taken and not is_newly_urgent(letter):
            return self._leave_to(taken.by, letter, judgement)
        if verdict := self.renewals.hear_verdict(letter, [one.matter for one in incoming.links]):
            return verdict
        if letter.role is Role.VENDOR:
            return self._without_a_lane(letter, replace(judgement, intent=Intent.VENDOR))
        handled = self.lanes.handle(letter, judgement, incoming.mode)
        is_awaited = letter.role is Role.TENANT or letter.is_reply or handled.parts
        is_a_note = judgement.intent in _KEPT_AS_NOTES and letter.settings.team_monitored
        if (
            is_awaited
            and (handled.parts or not is_a_note)
            and not handled.in_shadow
            and mail.unread
        ):
            part = unread_part(letter, mail.unread, is_sealed=False)
            part = replace(part, actions=self._notes(letter, judgement))
            handled = Handled((*handled.parts, part))
        if handled.parts or handled.in_shadow:
            decision = self._answer(letter, judgement, handled)
        else:
            decision = self._without_a_lane(letter, judgement)
        is_more = letter.is_reply and not is_bare_thanks(letter.words)
        topic = page_topic(letter)
        added = add_to_pages(letter.sender, letter.words, topic, letter.view) if is_more else []
        return replace(decision, actions=[*decision.actions, *added])

    def _from_the_team(self, incoming: Incoming, letter: Letter) -> Decision:
        """A file that a colleague attaches is theirs to pass on, and was never for Steward."""
        decision, mail = self.staff.decide(incoming, letter), incoming.mail
        is_meant = mail.is_sealed or mail.forward is not None
        if not is_meant or outsiders(incoming, letter) or not mail.unread:
            return decision
        why = could_not_read(mail.unread)
        told = letter.origin.answer(reply(Grounds.GUIDANCE, "Not read", paragraph(why)))
        return replace(
            decision,
            reason=f"{decision.reason} {why}",
            unread_parts=mail.unread,
            actions=[*decision.actions, told],
        )

    def emergency(self, incoming: Incoming, letter: Letter, *, may_reply: bool) -> Decision | None:
        """It comes before the quiet rule, the sender's proof and the state of the thread."""
        text, warn = _head_and_tail(incoming.mail.unquoted), [letter.origin] if may_reply else []
        signs = danger_in(letter, text)
        if is_among(incoming.origin.sender, letter.settings.alarm_services):
            if not is_alarm(letter, text):
                return None
            warn = []
        elif letter.role is Role.TEAM and _is_at_work(incoming, letter):
            return None
        elif not signs:
            theirs = (
                forwarded_letter(incoming, letter)
                if letter.role in (Role.TEAM, Role.TENANT)
                else None
            )
            if theirs is None or not (signs := danger_in(theirs, theirs.words)):
                return None
            if letter.role is Role.TEAM and letter.is_verified:
                warn += [theirs.origin] if may_reply and theirs.origin != letter.origin else []
                letter = theirs
            text = theirs.words
        switch = switch_of(Lane.EMERGENCY, letter, incoming.mode)
        if switch is Switch.LIVE:
            return raise_alarm(letter, text, signs, warn)
        why = f"It reports present danger, but the emergency lane is set to {switch}."
        referral = referral_of(replace(letter, words=text), [ForAPerson(why, "")], ())
        actions = [
            self.escalations.refer(referral, letter.view) if switch is Switch.OFF else Quiet(True)
        ]
        return Decision(
            Intent.MAINTENANCE,
            why,
            actions,
            urgency=Urgency.EMERGENCY,
            rehearse=switch is Switch.SHADOW,
        )

    def _leave_to(self, person: str, letter: Letter, judgement: Judgement) -> Decision:
        reason = (
            f"{person or 'A person on the team'} has answered this thread, so it is left to them."
        )
        if letter.topics and letter.role is not Role.VENDOR:
            referral = referral_of(letter, sensitive_part(letter).for_a_person, ())
            asking = self.escalations.refer(referral, letter.view)
            return Decision(judgement.intent, f"{reason} {referral.why}", [asking])
        if judgement.requests and not letter.settings.team_monitored:
            why = f"{person or 'A colleague'} answered this thread before, and may not see this."
            referral = referral_of(letter, [ForAPerson(why, "")], letter.about)
            return Decision(judgement.intent, why, [self.escalations.refer(referral, letter.view)])
        quiet = Quiet(needs_a_look=bool(judgement.requests))
        return Decision(
            judgement.intent, reason, [*self._notes(letter, judgement), quiet], judgement.confidence
        )

    def _answer(self, letter: Letter, judgement: Judgement, handled: Handled) -> Decision:
        parts = handled.parts
        reasons = [part.reason for part in parts]
        reasons += [f"The {lane} lane is in shadow." for lane in handled.in_shadow]
        actions: list[Action] = [Quiet(needs_a_look=True)]
        if parts and is_the_teams(letter, parts):
            reasons.append("People read this inbox, so it is left to them.")
        elif parts:
            is_named = judgement.is_sure or letter.is_reply
            actions = self.replying.actions(letter, parts, is_named=is_named) + actions * bool(
                handled.in_shadow
            )
        lanes: list[str] = [
            *(
                part.lane
                for part in parts
                if part.pieces or part.lane is not Lane.RESIDENT_QUESTION
            ),
            *handled.in_shadow,
        ]
        intent = judgement.intent if judgement.intent in lanes or not lanes else lanes[0]
        return Decision(
            intent,
            " ".join(
                dict.fromkeys(
                    [*reasons, *([judgement.reason] if intent == judgement.intent else [])]
                )
            ),
            actions,
            judgement.confidence if intent == judgement.intent else 1.0,
            urgency=next((part.urgency for part in parts if part.urgency), None),
            rehearse=bool(handled.in_shadow),
        )

    def _without_a_lane(self, letter: Letter, judgement: Judgement) -> Decision:
        if letter.is_bare_thanks and not letter.attachments:
            return Decision(Intent.REMARK, "It is a bare thanks, which needs no answer.", [Quiet()])
        if is_content_with_a_repair(letter, judgement):
            reason = "It thanks me for news of a repair, and asks for nothing."
            return Decision(Intent.REMARK, reason, [Quiet(needs_a_look=True)], judgement.confidence)
        notes = self._notes(letter, judgement)
        is_unclear = judgement.intent is Intent.UNCLEAR or bool(judgement.requests)
        if letter.role is Role.VENDOR:
            is_unclear = read_vendor_mail(
                letter.subject, letter.words, letter.written
            ).asks_something
        if letter.is_reply:
            why = "It answers my mail, and I cannot tell what it needs."
        elif not is_unclear:
            reason = f"{judgement.reason} It needs no reply.{' A note is kept.' * bool(notes)}"
            return Decision(judgement.intent, reason, [*notes, Quiet()], judgement.confidence)
        else:
            why = "It fits none of my lanes."
        part = Part(
            Lane.RESIDENT_QUESTION, why, for_a_person=[ForAPerson(why, "")], about=letter.about
        )
        intent = Intent.VENDOR if letter.role is Role.VENDOR else Intent.UNCLEAR
        decision = self._answer(letter, replace(judgement, intent=intent), Handled((part,)))
        return replace(decision, actions=[*notes, *decision.actions])

    def _notes(self, letter: Letter, judgement: Judgement) -> list[Action]:
        if judgement.intent not in _KEPT_AS_NOTES and letter.role is not Role.VENDOR:
            return []
        note = note_of(letter, read_vendor_mail(letter.subject, letter.words, letter.written))
        return [Keep([note])] if note else []


def _head_and_tail(text: str) -> str:
    """Bounds the rules' work on a huge mail. A postscript is at the end."""
    return text if len(text) <= 2 * _ENDS else f"{text[:_ENDS]}\n\n{text[-_ENDS:]}"


def _is_at_work(incoming: Incoming, letter: Letter) -> bool:
    """Whoever answers a page, or advises a tenant, speaks of danger without reporting it."""
    answers_a_page = any(link.matter.kind == PAGE for link in incoming.links)
    return answers_a_page or (
        letter.is_verified
        and (letter.is_reply or bool(outsiders(incoming, letter)) or gives_words_for_others(letter))
    )
