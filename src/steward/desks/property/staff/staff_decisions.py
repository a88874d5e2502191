"""Decides whether a verified colleague's mail is for Steward, and for which of its matters."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from steward.core.desk import ROUTINE, Decision, Incoming, TeamWrote
from steward.core.escalations import Closed, Open, Relaying, Settled
from steward.core.grounds import FixedText, LookedUp
from steward.core.joint_answers import Gathering, Given, GroundedBlock
from steward.core.matters import Action, Matter, Tell
from steward.core.readbacks import Answered
from steward.core.records import Keep
from steward.core.replies import Origin, Quiet
from steward.core.team import answers_in
from steward.core.threads import candidates
from steward.desks.property.answer_parts import AnswerPart
from steward.desks.property.intents import Intent
from steward.desks.property.outreach.consent import OUTREACH_READ_BACK
from steward.desks.property.policy_teaching import POLICY_READ_BACK, Teaching
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import acts
from steward.desks.property.reading.acts import PropertyAct, PropertyReading
from steward.desks.property.reading.references import name_in
from steward.desks.property.reading.staff import (
    calls_one_of,
    calls_us,
    names_sending,
    opens_to_us,
    opens_with_a_condition,
    turns_a_page_down,
)
from steward.desks.property.repairs.paging import Acknowledged, Paged, Paging, PassedUp, stop_paging
from steward.desks.property.repairs.participants import present_reporters
from steward.desks.property.repairs.work_orders import ids_in, orders_named
from steward.desks.property.replying import answer_colleague
from steward.desks.property.requests import switch_of
from steward.desks.property.settings import Lane, Switch
from steward.desks.property.staff import messages, wording
from steward.desks.property.staff.commands import StaffCommands, joined
from steward.desks.property.staff.escalation_replies import (
    is_for_the_asker,
    verdict_of,
    what_the_owner_wrote,
)
from steward.desks.property.staff.forwards import Forwards, origin_of_forward
from steward.desks.property.staff.records import RECORD_READ_BACK
from steward.desks.property.staff.vendors import names_a_vendor
from steward.language.consent import Verdict, exact_verdict, has_a_condition
from steward.mail.document import note, paragraph

_A_FEW = 6
_CHANGES = (acts.Fixed, acts.Unfixed, acts.Dispatch, acts.Cancel, acts.Time, acts.Amend)
_ORDERS = (acts.PassOn, acts.Fault, acts.Status, acts.SwitchOutreach, acts.Spare, *_CHANGES)
_READ_BACKS = {
    POLICY_READ_BACK: "a policy",
    OUTREACH_READ_BACK: "outreach",
    RECORD_READ_BACK: "a change to the records",
}
_REMARKS = (acts.Aside, acts.Mine, acts.Cannot, acts.Yes, acts.No, acts.Detail, acts.Alert)
_OF_THEIR_OWN = (acts.PassOn, acts.Policy, acts.Forget, acts.Time, acts.Cancel, acts.Help)
"""Beside a forward, these are no note on what it reports."""


def is_for_steward(incoming: Incoming, letter: PropertyMail) -> bool:
    is_plainly = letter.is_reply or _is_addressed(incoming, letter)
    return is_plainly or incoming.mail.forward is not None or _has_no_other_reader(incoming, letter)


def outsiders(incoming: Incoming, letter: PropertyMail) -> list[str]:
    mail, settings = incoming.mail, letter.settings
    return [who for who in (*mail.to, *mail.cc) if who not in (*settings.trusted, *settings.groups)]


@dataclass(frozen=True)
class Staff:
    teaching: Teaching
    forwards: Forwards

    def decide(self, incoming: Incoming, letter: PropertyMail) -> Decision:
        linked = [link.matter for link in incoming.links]
        pages = [m for m in linked if isinstance(m.state, Paging | Paged)]
        first: list[Action] = [Tell(page.id, _answer_to_a_page(letter)) for page in pages[:1]]
        if outsiders(incoming, letter):
            first += _taking_over(incoming, letter, linked)
            if not _is_addressed(incoming, letter):
                reason = "A person on the team answers this thread, so it is left to them."
                return Decision(Intent.STAFF, reason, [*first, Quiet()])
        if not is_for_steward(incoming, letter):
            return Decision(Intent.STAFF, _why_quiet(letter), [*first, Quiet()])
        decision = self._decide(incoming, replace(letter, narrowed=_held_back(letter.reading)))
        return replace(decision, actions=[*first, *decision.actions])

    def _decide(self, incoming: Incoming, letter: PropertyMail) -> Decision:
        is_addressed = _is_addressed(incoming, letter)
        meant = candidates(incoming.links) if letter.is_reply or is_addressed else []
        matter = meant[0].matter if len(meant) == 1 else None
        if matter and (decision := _answering_a_question(matter, letter)):
            return (
                _switched(incoming, letter, decision) if decision.intent == Lane.STAFF else decision
            )
        if incoming.mail.forward and _is_about_the_forward(letter, is_addressed):
            return _switched(incoming, letter, self.forwards.decide(incoming, letter, is_addressed))
        at_hand = origin_of_forward(incoming) or _correspondent(matter, letter)
        carrying = StaffCommands(letter, self.teaching, matter, at_hand)
        if matter and isinstance(matter.state, Open | Relaying | Closed):
            return _answering_an_escalation(incoming, matter.id, matter.state, carrying)
        return _reported(incoming, letter, carrying.out(_orders_in(letter.reading)), is_addressed)


def _is_addressed(incoming: Incoming, letter: PropertyMail) -> bool:
    """In a mail that goes to a tenant too, our name counts only at its start."""
    is_called = opens_to_us if outsiders(incoming, letter) else calls_us
    return is_called(letter.words) or letter.subject.lower().startswith("steward,")


def _has_no_other_reader(incoming: Incoming, letter: PropertyMail) -> bool:
    """It goes only to an inbox that no person reads, and does not open with a colleague's name."""
    mail, settings = incoming.mail, letter.settings
    if settings.team_monitored or {*mail.to, *mail.cc} != {settings.address}:
        return False
    others = (settings.name_of(who) for who in settings.trusted if who != letter.sender)
    return not calls_one_of(letter.words, others)


def _why_quiet(letter: PropertyMail) -> str:
    if letter.context == "page":
        return "It answers the page."
    return "It gives no order." if letter.is_reply else "It is staff mail, not meant for Steward."


def _held_back(reading: PropertyReading) -> PropertyReading:
    """Steward cannot wait for a condition, so an order that has one is not carried out."""
    hedged: list[PropertyAct] = [
        act
        for act in reading.each(*_CHANGES)
        if reading.has(acts.Hedge) or has_a_condition(act.words) or _has_a_proviso(act, reading)
    ]
    # A fault that is only supposed calls for no vendor.
    hedged += [act for act in reading.each(acts.Fault) if opens_with_a_condition(act.words)]
    reading = reading.without([*hedged, *reading.each(acts.Hedge)])
    return reading.held_back()


def _has_a_proviso(act: PropertyAct, reading: PropertyReading) -> bool:
    """A condition that follows it in mid-sentence may have been read as an aside."""
    return any(
        has_a_condition(one.words)
        for one in reading.each(acts.Aside)
        if 0 <= one.span.start - act.span.end <= 1 and act.words[-1:] not in ".!?"
    )


def _orders_in(reading: PropertyReading) -> list[PropertyAct]:
    """Words that are held back are shown to their writer, who can then have them sent."""
    held = [replace(act, is_doubtful=True) for act in reading.held if isinstance(act, acts.PassOn)]
    return sorted((*reading.acts, *held), key=lambda act: act.span)


def _is_about_the_forward(letter: PropertyMail, is_addressed: bool) -> bool:
    if not is_addressed:
        return not letter.is_reply
    said = (*letter.reading.acts, *letter.reading.held)
    is_of_an_order = bool(ids_in(letter.text) or orders_named(letter.about, letter.view))
    return not (is_of_an_order or any(isinstance(act, _OF_THEIR_OWN) for act in said))


def _answering_a_question(matter: Matter, letter: PropertyMail) -> Decision | None:
    """A read-back, or whether to send words that were held."""
    state = matter.state
    if matter.kind in _READ_BACKS and not letter.reading.has(acts.Policy, acts.Forget):
        asked = replace(letter, answers="yesno", narrowed=None).reading
        verdict, is_outreach = asked.verdict, matter.kind == OUTREACH_READ_BACK
        if (
            is_outreach
            and verdict is Verdict.YES
            and not exact_verdict(letter.words, letter.people)
        ):
            verdict = Verdict.UNCLEAR  # Mail to many people cannot be taken back.
        is_an_order = letter.reading.has(*_ORDERS)
        if verdict is Verdict.UNCLEAR and (is_an_order or asked.is_small_talk or not state.is_open):
            return None
        return Decision(
            verdict,
            f"It answers the read-back of {_READ_BACKS[matter.kind]}.",
            [Tell(matter.id, Answered(letter.origin, verdict))],
            reading=asked,
            lanes=(Lane.STAFF,),
            is_approved=is_outreach,
        )
    if not isinstance(state, messages.Held) or (word := verdict_of(letter)) is None:
        return None
    part = wording.said("Held words are not to be sent.", LookedUp(state))
    if word is not Verdict.NO:
        part = (messages.send if word is Verdict.YES else messages.ask_whether_to_send)(
            state, letter
        )
    released = Tell(matter.id, messages.Released())
    return answer_colleague(letter, replace(part, actions=[released, *part.actions]))


def _answering_an_escalation(
    incoming: Incoming, matter_id: int, state: Open | Relaying | Closed, carrying: StaffCommands
) -> Decision:
    letter, asked = carrying.letter, state.referral
    given = [act for act in _orders_in(letter.reading) if not is_for_the_asker(act, asked, letter)]
    if not (orders_named(letter.about, letter.view) or ids_in(letter.words)):
        # With no order in sight, "that is fixed" is news for the asker.
        given = [act for act in given if not isinstance(act, acts.Fixed | acts.Unfixed)]
    if asked.draft or (not isinstance(state, Relaying) and state.doubtful):
        # While words wait, "send it over" is about them, and calls no vendor.
        given = [act for act in given if not _sends_nobody(act)]
    parts = carrying.out(given)
    done = {act.span for part in parts for act in part.taken or ()}
    said = (*letter.reading.acts, *letter.reading.held)
    wrote = what_the_owner_wrote(state, letter, [act for act in said if act.span in done])
    if wrote is None:
        decision = _reported(incoming, letter, parts, is_addressed=True)
        return replace(decision, actions=[*decision.actions, *_stopping_pages(letter)])
    actions = [Tell(matter_id, wrote), *_stopping_pages(letter)]
    decision = Decision(Intent.STAFF, "It answers an escalation.", actions, reading=letter.reading)
    if not parts:
        return decision
    ordered = _switched(incoming, letter, answer_colleague(letter, joined(parts)))
    return replace(
        ordered,
        reason=f"{decision.reason} {ordered.reason}",
        actions=[*actions, *ordered.actions],
        reading=letter.reading,
    )


def _sends_nobody(act: PropertyAct) -> bool:
    return isinstance(act, acts.Dispatch) and names_sending(act.words) and not name_in(act.who)


def _reported(
    incoming: Incoming, letter: PropertyMail, parts: Sequence[AnswerPart], is_addressed: bool
) -> Decision:
    """Says what was done, and what was not."""
    done = {act.span for part in parts for act in part.taken or ()}
    left = [act for act in letter.reading.acts if act.span not in done]
    reading = letter.reading.without([act for act in left if not isinstance(act, _REMARKS)])
    undone = [str(words) for words in reading.passages]
    held = [act.words for act in reading.held if act.span not in {*done, *reading.unread}]
    remarks = [act.words for act in left if isinstance(act, acts.Aside | acts.Detail | acts.Alert)]
    if not parts and not held and is_addressed and (undone or remarks):
        opening = "I did not understand that, and have done nothing."
        parts = [wording.examples("The instruction is not understood.", opening)]
        reading = reading.without(reading.acts)
    elif undone and (parts or held or is_addressed or not _only_takes_a_page(letter, undone)):
        lines = [f"I did nothing about {wording.quoted(undone)}."]
        if held:
            lines.append(f"Since that could bear on it, I have not done {wording.quoted(held)}.")
        lines.append("If that is an order for me, please write it again by itself.")
        parts = [
            *parts,
            wording.said(
                "I did not understand all of it.",
                FixedText.NOT_UNDERSTOOD,
                paragraph(" ".join(lines)),
            ),
        ]
    elif remarks and any(part.pieces for part in parts):
        kept = note(f"I passed {wording.quoted(remarks)} on to nobody, and did nothing about it.")
        parts = [
            *parts[:-1],
            replace(
                parts[-1], pieces=[*parts[-1].pieces, GroundedBlock(FixedText.NOT_UNDERSTOOD, kept)]
            ),
        ]
    if not parts:
        return Decision(Intent.STAFF, _why_quiet(letter), [Quiet()], reading=reading)
    decision = _switched(incoming, letter, answer_colleague(letter, joined(parts)))
    return replace(decision, reading=reading)


def _only_takes_a_page(letter: PropertyMail, unread: Sequence[str]) -> bool:
    """A page asks for any reply at all, so a few words that name no vendor need no reading."""
    words = " ".join(unread)
    return (
        letter.context == "page"
        and len(words.split()) <= _A_FEW
        and not names_a_vendor(words, letter.view)
    )


def _switched(incoming: Incoming, letter: PropertyMail, decision: Decision) -> Decision:
    lanes = [Lane.STAFF, *([Lane.MAINTENANCE] if decision.intent == Intent.MAINTENANCE else [])]
    for lane in lanes:
        if (switch := switch_of(lane, letter, incoming.mode)) is not Switch.LIVE:
            reason = f"The {lane} lane is {'off' if switch is Switch.OFF else 'in shadow'}."
            quiet = [Quiet(needs_a_look=True)]
            return Decision(decision.intent, reason, quiet, rehearse=switch is Switch.SHADOW)
    return decision


def _answer_to_a_page(letter: PropertyMail) -> Acknowledged | PassedUp:
    if turns_a_page_down(letter.reading):
        return PassedUp()
    return Acknowledged(letter.sender, None, letter.written_at)


def _stopping_pages(letter: PropertyMail) -> list[Action]:
    """Whoever answers what the sender has added to an emergency has seen the emergency."""
    if turns_a_page_down(letter.reading):
        return []
    stops = (stop_paging(mark, letter.sender, letter.view) for mark in letter.about if ids_in(mark))
    return next(filter(None, stops), [])


def _taking_over(
    incoming: Incoming, letter: PropertyMail, linked: Sequence[Matter]
) -> list[Action]:
    reached = outsiders(incoming, letter)
    actions: list[Action] = [
        Tell(matter.id, Settled(f"{letter.sender} answered it directly."))
        for matter in linked
        if isinstance(matter.state, Open) and matter.state.referral.origin.sender in reached
    ]
    answers = answers_in(incoming.mail, letter.settings.trusted, letter.now)
    wrote = TeamWrote(tuple(answer.correspondent for answer in answers))
    told = [Tell(routine.id, wrote) for routine in letter.view.matters(ROUTINE) if answers]
    return [*actions, Keep(answers), *told]


def _correspondent(matter: Matter | None, letter: PropertyMail) -> Origin | None:
    match matter and matter.state:
        case Gathering(frame) | Given(frame) if frame.origin.sender not in letter.settings.trusted:
            return frame.origin
        case Paging(is_shared=True) | Paged(is_shared=True):
            pass  # "Them" could be any of those on the page.
        case Open(asked) | Relaying(asked) | Closed(asked) | Paging(asked) | Paged(asked):
            return asked.origin
    orders = orders_named([*ids_in(letter.words), *letter.about], letter.view)
    present = present_reporters(orders[0], letter, letter.settings) if orders else []
    return present[-1] if present else None
