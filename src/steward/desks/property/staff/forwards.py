"""A tenant's mail that a colleague forwards. The tenant is its requester, not the colleague."""

import re
from dataclasses import dataclass, replace

from steward.core.desk import Decision, Incoming
from steward.core.replies import Origin, Quiet
from steward.desks.property.letter import LONGEST_WORDS, Letter, tenancies_of
from steward.desks.property.parts import Part
from steward.desks.property.reading.repairs import names_a_problem, says_fixed
from steward.desks.property.repairs.lane import answer_repair
from steward.desks.property.repairs.reports import unit_of
from steward.desks.property.replying import Replying, answer_colleague
from steward.desks.property.requests import Lanes
from steward.desks.property.settings import Lane
from steward.judge.verdicts import Intent, Judgement, Role
from steward.mail import base_subject
from steward.mail.document import paragraph

_TAKEN_ON = re.compile(
    r"\b(?:don['’]?t|do not|no need|no action|hold off|myself|i(?:['’]ll| will|['’]m on it)"
    r"|i(?:['’]ve| have)? (?:already )?(?:called|got|sent|told|handled|answered|replied))\b",
    re.IGNORECASE,
)


def origin_of_forward(incoming: Incoming) -> Origin | None:
    """A forward's references usually end with the id of the mail that it carries."""
    forward = incoming.mail.forward
    if forward is None or not forward.sender:
        return None
    return Origin(forward.sender, base_subject(forward.subject), incoming.origin.references[:-1])


def forwarded_letter(incoming: Incoming, letter: Letter) -> Letter | None:
    """The colleague vouches for a tenant's address. Anybody else's words stay the colleague's."""
    forward, origin = incoming.mail.forward, origin_of_forward(incoming)
    if forward is None:
        return None
    words, subject = forward.text[:LONGEST_WORDS], base_subject(forward.subject)[:300]
    passed_on = replace(
        letter, subject=subject, attachments=forward.attachments, about=(), phone=""
    )
    if origin and tenancies_of(origin.sender, letter.view, letter.now.date()):
        return replace(passed_on, origin=origin, role=Role.TENANT, words=words)
    return replace(passed_on, words=f"{letter.words}\n{words}".strip())


@dataclass(frozen=True)
class Forwards:
    lanes: Lanes
    replying: Replying

    def decide(self, incoming: Incoming, letter: Letter, is_ordered: bool = False) -> Decision:
        """`is_ordered` if the colleague also spoke to Steward, and so expects an answer."""
        theirs, judgement = forwarded_letter(incoming, letter), incoming.reading
        if theirs is None or not isinstance(judgement, Judgement):
            raise TypeError("Only a forward that has been studied can be decided.")
        if says_fixed(letter.words) or _TAKEN_ON.search(letter.words[:LONGEST_WORDS]):
            return _quiet("A colleague forwards it as dealt with, or as theirs to deal with.")
        is_tenant = theirs.role is Role.TENANT
        repair = next((one for one in judgement.requests if one.intent is Intent.MAINTENANCE), None)
        is_repair = repair or (
            (is_ordered or not judgement.is_sure) and names_a_problem(theirs.text)
        )
        if is_repair and (is_tenant or is_ordered or unit_of(theirs)):
            text = repair.text if repair and len(judgement.requests) > 1 else theirs.words
            text = text if names_a_problem(text) else theirs.text
            if part := answer_repair(theirs, text, for_staff=is_tenant):
                return answer_colleague(letter, part)
        if is_tenant and judgement.requests:
            parts = self.lanes.handle(theirs, judgement, incoming.mode).parts
            if parts and not any(part.for_a_person for part in parts):
                actions = self.replying.actions(theirs, parts, is_named=True)
                reason = "A colleague forwards a tenant's request, and the tenant is answered."
                return Decision(judgement.intent, reason, actions, judgement.confidence)
        elif not is_ordered:
            return _quiet("A colleague forwards something that asks nothing of Steward.")
        text = (
            "I cannot answer this, and have sent nothing. To answer it through me, forward it "
            'again with "Steward, tell them: ..."'
        )
        return answer_colleague(
            letter, Part(Lane.STAFF, "The forward takes a person.", [paragraph(text)])
        )


def _quiet(reason: str) -> Decision:
    return Decision(Intent.STAFF, reason, [Quiet()])
