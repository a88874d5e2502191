"""Decides whether a verified colleague's mail is for Steward, and for which of its matters."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace

from steward.core.answers import Gathering, Given
from steward.core.consent import Verdict, read_verdict
from steward.core.desk import ROUTINE, Decision, Incoming, TeamWrote
from steward.core.escalations import ESCALATION, Closed, Open, OwnerWrote, Relaying, Settled
from steward.core.escalations.reading import after_our_name
from steward.core.escalations.states import Message
from steward.core.matters import Action, Matter, Tell
from steward.core.readbacks import Answered
from steward.core.records import Draft, Keep
from steward.core.replies import Origin, Quiet
from steward.core.team import answers_in
from steward.core.threads import candidates
from steward.desks.property.letter import Letter
from steward.desks.property.reading.manners import is_bare_thanks
from steward.desks.property.repairs.orders import ids_in, orders_named, vendor_named
from steward.desks.property.repairs.paging import (
    Paged,
    Paging,
    PassedUp,
    answer_to_a_page,
    stop_paging,
)
from steward.desks.property.repairs.standing import present_reporters
from steward.desks.property.replying import answer_colleague
from steward.desks.property.requests import switch_of
from steward.desks.property.settings import Lane, Switch
from steward.desks.property.staff.carrying_out import Carrying
from steward.desks.property.staff.forwards import Forwards, origin_of_forward
from steward.desks.property.staff.instructions import (
    AnswerSomeone,
    BookTour,
    ChangeTour,
    DispatchOrder,
    OpenOrder,
    SetPolicy,
    each_instruction,
    read_instruction,
    read_unmistakable,
    says_to_open,
    with_order_ids,
)
from steward.desks.property.staff.messages import addressees, files_of, is_a_role
from steward.desks.property.staff.tours import change_asked_for, with_renters_address
from steward.desks.property.teaching import POLICY_READ_BACK, Teaching
from steward.judge.verdicts import Intent

_TELLS = re.compile(r"(?:please )?(?:tell|let)\b", re.IGNORECASE)
_CALL_FOR = re.compile(r"(?:please )?(?:send|call|get|use|try) ([^.!,\n]{3,})[.!]?", re.IGNORECASE)


def is_for_steward(incoming: Incoming, letter: Letter) -> bool:
    return letter.is_reply or _addressed(letter) is not None or incoming.mail.forward is not None


def gives_words_for_others(letter: Letter) -> bool:
    addressed = _addressed(letter)
    return addressed is not None and isinstance(
        read_instruction(addressed), AnswerSomeone | SetPolicy
    )


def outsiders(incoming: Incoming, letter: Letter) -> list[str]:
    mail, settings = incoming.mail, letter.settings
    return [who for who in (*mail.to, *mail.cc) if who not in (*settings.trusted, *settings.groups)]


@dataclass(frozen=True)
class Staff:
    teaching: Teaching
    forwards: Forwards

    def decide(self, incoming: Incoming, letter: Letter) -> Decision:
        linked = [link.matter for link in incoming.links]
        pages = [m for m in linked if isinstance(m.state, Paging | Paged)]
        first: list[Action] = [
            Tell(page.id, answer_to_a_page(letter.words, letter.sender, letter.written_at))
            for page in pages[:1]
        ]
        if outsiders(incoming, letter):
            first += _taking_over(incoming, letter, linked)
            if _addressed(letter) is None:
                reason = "A person on the team answers this thread, so it is left to them."
                return Decision(Intent.STAFF, reason, [*first, Quiet()])
        decision = self._decide(incoming, letter, is_page=bool(pages))
        return replace(decision, actions=[*first, *decision.actions])

    def _decide(self, incoming: Incoming, letter: Letter, is_page: bool) -> Decision:
        addressed = _addressed(letter)
        words = letter.words if addressed is None else addressed
        if addressed is not None and (spelled := _spelled_out(words, letter)) != words:
            words, letter = spelled, replace(letter, words=spelled)
        meant = candidates(incoming.links) if letter.is_reply or addressed is not None else []
        matter = meant[0].matter if len(meant) == 1 else None
        instruction = read_unmistakable(words) if addressed is None else read_instruction(words)
        instruction = instruction or _vendor_called_for(words, letter)
        is_escalation = matter is not None and matter.kind == ESCALATION
        is_spoken_to = addressed is not None or (letter.is_reply and not is_escalation)
        if (
            is_spoken_to
            and not isinstance(instruction, AnswerSomeone | SetPolicy | BookTour)
            and change_asked_for(words, letter)
        ):
            instruction = ChangeTour(words)
        if matter and (aside := _for_another(words, matter, letter)):
            instruction, is_escalation = aside, False
        if matter and matter.kind == POLICY_READ_BACK and isinstance(instruction, SetPolicy):
            instruction = self._reworded(instruction, matter)
        if matter and matter.kind == POLICY_READ_BACK and instruction is None:
            verdict = read_verdict(letter.words)
            if verdict is not Verdict.UNCLEAR or (
                matter.state.is_open and not is_bare_thanks(words)
            ):
                answered = Tell(matter.id, Answered(letter.origin, verdict))
                return Decision(verdict, "It answers the read-back of a policy.", [answered])
        elif matter and is_escalation and not _outranks_an_answer(instruction, letter):
            message = Message(letter.origin, letter.words, files_of(letter), letter.written_at)
            wrote = OwnerWrote(message)
            actions = [Tell(matter.id, wrote), *_stopping_pages(letter)]
            return Decision(Intent.STAFF, "It answers an escalation.", actions)
        if addressed is None and incoming.mail.forward and not letter.is_reply:
            return self._switched(incoming, letter, self.forwards.decide(incoming, letter))
        if addressed is None and letter.is_reply and not is_page:
            instruction = instruction or read_instruction(words)
        if instruction is None and not incoming.mail.forward and is_bare_thanks(letter.words):
            return Decision(Intent.STAFF, "It is a bare thanks, which needs no answer.", [Quiet()])
        if addressed is None and not (instruction and letter.is_reply):
            reason = (
                "It answers the page." if is_page else "It is staff mail, not meant for Steward."
            )
            return Decision(Intent.STAFF, reason, [Quiet()])
        is_new_work = isinstance(instruction, OpenOrder | None) or (
            isinstance(instruction, DispatchOrder) and not (letter.about or ids_in(letter.text))
        )
        if incoming.mail.forward and is_new_work:
            decision = self.forwards.decide(incoming, letter, True, says_to_open(words))
            return self._switched(incoming, letter, decision)
        at_hand = origin_of_forward(incoming) or _correspondent(matter, letter)
        carrying = Carrying(letter, self.teaching, at_hand, Draft(letter.view))
        pieces = each_instruction(words)
        part = carrying.out_each(pieces) if pieces[1:] else carrying.out(instruction)
        return self._switched(incoming, letter, answer_colleague(letter, part))

    def _reworded(self, policy: SetPolicy, read_back: Matter) -> SetPolicy:
        """An answer alone, in reply to an open read-back, is for that one's question."""
        asked = self.teaching.read_backs.proposal_in(read_back.state)
        is_rewording = read_back.state.is_open and policy.question == policy.answer
        has_a_question = asked.question != asked.answer
        return (
            replace(policy, question=asked.question) if is_rewording and has_a_question else policy
        )

    def _switched(self, incoming: Incoming, letter: Letter, decision: Decision) -> Decision:
        lanes = [Lane.STAFF, *([Lane.MAINTENANCE] if decision.intent == Intent.MAINTENANCE else [])]
        for lane in lanes:
            if (switch := switch_of(lane, letter, incoming.mode)) is not Switch.LIVE:
                reason = f"The {lane} lane is {'off' if switch is Switch.OFF else 'in shadow'}."
                quiet = [Quiet(needs_a_look=True)]
                return Decision(decision.intent, reason, quiet, rehearse=switch is Switch.SHADOW)
        return decision


def _addressed(letter: Letter) -> str | None:
    """An instruction may also stand in the subject, with its details below."""
    in_words, in_subject = after_our_name(letter.words), after_our_name(letter.subject)
    if in_words is None and in_subject and letter.subject.lower().startswith("steward,"):
        return f"{in_subject}\n{letter.words}".strip()
    return in_words


def _spelled_out(words: str, letter: Letter) -> str:
    """Words to be sent or kept stay as they are."""
    if isinstance(read_instruction(words), AnswerSomeone | SetPolicy):
        return words
    return with_renters_address(with_order_ids(words, letter.view), letter)


def _stopping_pages(letter: Letter) -> list[Action]:
    """Whoever answers what the sender has added to an emergency has seen the emergency."""
    if isinstance(answer_to_a_page(letter.words, letter.sender, letter.written_at), PassedUp):
        return []
    stops = (stop_paging(mark, letter.sender, letter.view) for mark in letter.about if ids_in(mark))
    return next(filter(None, stops), [])


def _vendor_called_for(words: str, letter: Letter) -> DispatchOrder | None:
    """ "Send Alder" is an order only where Alder is a vendor."""
    named = _CALL_FOR.fullmatch(words[:200].strip())
    is_vendor = named and vendor_named(named[1], letter.view)
    return DispatchOrder(named[1]) if named and is_vendor else None


def _for_another(words: str, matter: Matter, letter: Letter) -> AnswerSomeone | None:
    """In reply to an escalation, "tell 2A: ..." must not reach an asker who is somebody else."""
    if not isinstance(matter.state, Open | Relaying | Closed):
        return None
    asked, order = matter.state.referral, read_instruction(words)
    if not isinstance(order, AnswerSomeone):
        return None
    is_addressed = _addressed(letter) is not None
    if not (is_addressed or (order.is_dictated and _TELLS.match(words))):
        return None
    to = addressees(order.whom, letter, asked.origin)
    is_the_askers_name = set(order.whom.casefold().split()) <= set(asked.name.casefold().split())
    if asked.origin in to or is_the_askers_name:
        return None
    return order if to or is_addressed or is_a_role(order.whom) else None


def _outranks_an_answer(instruction: object, letter: Letter) -> bool:
    """In reply to an escalation, "tell her" and "close it" are for the escalation itself."""
    if instruction is None or isinstance(instruction, AnswerSomeone):
        return False
    return isinstance(instruction, SetPolicy | OpenOrder | BookTour | ChangeTour) or bool(
        orders_named([*letter.about, *ids_in(letter.words)], letter.view)
    )


def _taking_over(incoming: Incoming, letter: Letter, linked: Sequence[Matter]) -> list[Action]:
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


def _correspondent(matter: Matter | None, letter: Letter) -> Origin | None:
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
