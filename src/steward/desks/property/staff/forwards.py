"""A tenant's mail that a colleague forwards. The tenant is its requester, not the colleague."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from steward.core.desk import Decision, Incoming
from steward.core.grounds import FixedText
from steward.core.joint_answers import grounded
from steward.core.matters import Action
from steward.core.replies import Origin, Quiet
from steward.desks.property.answer_parts import AnswerPart
from steward.desks.property.directory import Trade
from steward.desks.property.intents import Intent, SenderRole
from steward.desks.property.property_mail import LONGEST_WORDS, PropertyMail, tenancies_of
from steward.desks.property.reading.acts import Dispatch, Fault, Unfixed
from steward.desks.property.reading.staff import asks_for_an_order, keeps_a_forward
from steward.desks.property.repairs.lane import answer_repair, as_a_report
from steward.desks.property.repairs.reports import unit_of
from steward.desks.property.replying import Replying, answer_colleague
from steward.desks.property.requests import Lanes, asks_for_something
from steward.desks.property.settings import Lane
from steward.desks.property.staff.vendors import sending_for
from steward.desks.property.staff.wording import quoted
from steward.mail.document import paragraph
from steward.mail.subjects import base_subject

_HOW = 'To answer it through me, forward it again with "Steward, tell them: ..."'
_REST_LEFT = f"The mail raises more than the repair, and I have not answered that. {_HOW}"
_LEFT_ALONE = (
    "I take it that this is dealt with, and have done nothing. If it needs a vendor, forward it "
    'again with "Steward, open a work order".'
)


def origin_of_forward(incoming: Incoming) -> Origin | None:
    """A forward's references usually end with the id of the mail that it carries."""
    forward = incoming.mail.forward
    if forward is None or not forward.sender:
        return None
    return Origin(forward.sender, base_subject(forward.subject), incoming.origin.references[:-1])


def forwarded_letter(incoming: Incoming, letter: PropertyMail) -> PropertyMail | None:
    """The colleague vouches for a tenant's address. Anybody else's words stay the colleague's."""
    forward, origin = incoming.mail.forward, origin_of_forward(incoming)
    if forward is None:
        return None
    words, subject = forward.text[:LONGEST_WORDS], base_subject(forward.subject)[:300]
    passed_on = replace(
        letter,
        subject=subject,
        attachments=forward.attachments,
        about=(),
        phone="",
        answers="tenant",
        narrowed=None,
        has_old_subject=False,
    )
    if origin and tenancies_of(origin.sender, letter.view, letter.today):
        return replace(passed_on, origin=origin, role=SenderRole.TENANT, words=words)
    return replace(passed_on, words=f"{letter.words}\n{words}".strip())


@dataclass(frozen=True)
class Forwards:
    lanes: Lanes
    replying: Replying

    def decide(self, incoming: Incoming, letter: PropertyMail, is_ordered: bool) -> Decision:
        """`is_ordered` if the colleague also spoke to Steward, and so expects an answer."""
        theirs = forwarded_letter(incoming, letter)
        if theirs is None:
            raise TypeError("Only a forward can be decided here.")
        note, is_opening = letter.reading, is_ordered and asks_for_an_order(letter.words)
        if keeps_a_forward(note) and not (is_opening or note.has(Dispatch)):
            if is_ordered:
                return _answer(letter, _LEFT_ALONE)
            return _quiet("A colleague forwards it as dealt with, or as theirs to deal with.")
        is_tenant = theirs.role is SenderRole.TENANT
        is_request = is_tenant and asks_for_something(theirs)
        handled = self.lanes.handle(theirs, incoming.mode)
        is_whole = all(act in handled.taken for act in theirs.reading.acts)
        parts = handled.parts if is_request and is_whole else ()
        is_repair = is_opening or theirs.reading.has(Fault, Unfixed)
        if is_repair and (is_tenant or is_ordered or unit_of(theirs)):
            vendor = sending_for(note.acts, _trade_of(theirs), letter.view)
            if part := answer_repair(
                theirs, as_a_report(theirs), for_staff=is_tenant, vendor=vendor
            ):
                rest = [one for one in parts if one.lane is not Lane.MAINTENANCE]
                actions = self._answering(theirs, rest)
                left = [paragraph(_REST_LEFT)] if rest and not actions else []
                if note.unread and note.kinds:
                    unread = quoted([str(words) for words in note.passages])
                    left.append(paragraph(f"I did nothing about {unread} in your note."))
                decision = answer_colleague(
                    letter,
                    replace(
                        part, pieces=[*part.pieces, *grounded(FixedText.NOT_UNDERSTOOD, *left)]
                    ),
                )
                return replace(decision, actions=[*decision.actions, *actions])
        if is_request:
            if actions := self._answering(theirs, parts):
                reason = "A colleague forwards a tenant's request, and the tenant is answered."
                return Decision(parts[0].lane, reason, actions)
        elif not is_ordered:
            return _quiet("A colleague forwards something that asks nothing of Steward.")
        return _answer(letter, f"I cannot answer this, and have sent nothing. {_HOW}")

    def _answering(self, theirs: PropertyMail, parts: Sequence[AnswerPart]) -> list[Action]:
        """Nothing, if any of it takes a person: the colleague has the mail already."""
        is_answered = parts and not any(part.for_a_person for part in parts)
        return self.replying.actions(theirs, parts, is_named=True) if is_answered else []


def _trade_of(letter: PropertyMail) -> Trade:
    return next((fault.trade for fault in letter.reading.each(Fault)), Trade.GENERAL)


def _answer(letter: PropertyMail, text: str) -> Decision:
    part = AnswerPart(
        Lane.STAFF, "The forward is left to a person.", grounded(FixedText.HELP, paragraph(text))
    )
    return answer_colleague(letter, part)


def _quiet(reason: str) -> Decision:
    return Decision(Intent.STAFF, reason, [Quiet()])
