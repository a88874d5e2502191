"""Joins the lanes' parts into at most one answer and one escalation, under the quiet rule."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from steward.core.desk import Decision
from steward.core.escalations import Escalations, Referral
from steward.core.escalations.states import Promise
from steward.core.grounds import LookedUp
from steward.core.joint_answers import Frame, GroundedBlock, PendingPart, Slot, answer
from steward.core.matters import Action
from steward.core.replies import Origin, Quiet
from steward.core.translations import Language
from steward.core.wording import listed
from steward.desks.property import phrases
from steward.desks.property.answer_parts import A_QUESTION, ALL_OF_IT, AnswerPart, ForAPerson
from steward.desks.property.balances import balance_facts
from steward.desks.property.conditions import Urgency
from steward.desks.property.leasing.booking import end_of_the_wait
from steward.desks.property.property_mail import LANGUAGE, PropertyMail
from steward.desks.property.repairs import wording
from steward.desks.property.repairs.reports import photos
from steward.desks.property.repairs.work_orders import PROGRESS, QUESTION, ids_in, orders_named
from steward.desks.property.settings import Lane, PropertySettings
from steward.language.glossary import ENGLISH
from steward.mail.document import Block, note, paragraph


def is_the_teams(letter: PropertyMail, parts: Sequence[AnswerPart]) -> bool:
    """The quiet rule: fresh mail that fits no lane, on an inbox that people read."""
    fits = any(
        part.pieces
        or part.lane is not Lane.RESIDENT_QUESTION
        or any(one.is_sensitive for one in part.for_a_person)
        for part in parts
    )
    return letter.settings.team_monitored and not letter.is_reply and not fits


@dataclass(frozen=True)
class Replying:
    escalations: Escalations

    def actions(
        self, letter: PropertyMail, parts: Sequence[AnswerPart], *, is_named: bool
    ) -> list[Action]:
        """`is_named` unless it is unclear what the sender wants."""
        pieces = [piece for part in parts for piece in part.pieces]
        first = [action for part in parts for action in part.actions]
        about = tuple(dict.fromkeys(mark for part in parts for mark in (part.lane, *part.about)))
        if asking := [one for part in parts for one in part.for_a_person]:
            referral = referral_of(letter, asking, about)
            may_hold = is_named and letter.is_verified and not letter.settings.team_monitored
            if (told := _who_will_answer(letter, parts)) and (
                pieces or may_hold or any(one.is_sensitive for one in asking)
            ):
                pieces.append(self._once_it_is_referred(letter, referral, told))
            else:
                first.append(self.escalations.refer(referral, letter.view))
        if not pieces:
            return first if asking else [*first, Quiet()]
        main = next((part for part in parts if part.pieces), None)
        frame = frame_for(
            letter.origin,
            letter.name,
            letter.language,
            letter.settings,
            letter.language.say(main.topic) if main else letter.language.say("Your mail"),
            about,
        )
        frame = replace(frame, yields=all(part.urgency != Urgency.URGENT for part in parts))
        files = [file for part in parts for file in part.files]
        return [answer(frame, pieces, letter.now, files, first)]

    def _once_it_is_referred(
        self, letter: PropertyMail, referral: Referral, told: Block
    ) -> PendingPart:
        def run(slot: Slot) -> list[Action]:
            return [self.escalations.refer(referral, letter.view, Promise(slot, (told,)))]

        return PendingPart(run)


def frame_for(
    origin: Origin,
    name: str,
    language: Language,
    settings: PropertySettings,
    topic: str,
    about: tuple[str, ...],
) -> Frame:
    """The greeting and the signature of any mail to a renter or a resident."""
    say, first = language.say, name.split()[:1]
    return Frame(
        origin,
        topic,
        about if language.code == ENGLISH else (*about, LANGUAGE + language.code),
        paragraph(say("Hello {name},", name=first[0]) if first else say("Hello,")),
        note(say("Steward, the automatic assistant at {place}", place=settings.place)),
    )


def answer_colleague(letter: PropertyMail, part: AnswerPart) -> Decision:
    """With no greeting, and no escalation: they are the person that it would go to."""
    left = (
        GroundedBlock(LookedUp(one), paragraph(one.why, *one.facts)) for one in part.for_a_person
    )
    pieces = [*part.pieces, *left]
    frame = Frame(letter.origin, part.topic, part.about)
    actions = (
        [answer(frame, pieces, letter.now, first=part.actions)]
        if pieces
        else [*part.actions, Quiet()]
    )
    return Decision(part.lane, part.reason, actions, urgency=part.urgency)


def referral_of(
    letter: PropertyMail, asking: Sequence[ForAPerson], about: tuple[str, ...]
) -> Referral:
    name = letter.name or letter.sender
    gist = letter.origin.subject or letter.words or "a mail with no text"
    files = [phrases.shortened(one.filename, 80) for one in letter.attachments if one.filename]
    facts = [fact for one in asking for fact in one.facts]
    sort = PROGRESS if all(one.is_on_progress for one in asking) else QUESTION
    named = about if sort == PROGRESS else (*letter.about, *ids_in(letter.text))
    orders = orders_named(named, letter.view)
    facts += [fact for order in orders for fact in wording.facts(order, letter)]
    facts += balance_facts(letter) if Lane.BALANCE in letter.latest else ()
    facts += [f"Attached to their mail: {listed(files[:10])}."] if files else []
    # A question in the thread of a repair or a balance is about that, and makes no policy.
    is_particular = orders or Lane.BALANCE in letter.latest
    general = [one.general for one in asking if one.general and not is_particular]
    if general and (len(asking) > 1 or len(general[0]) < 0.8 * len(letter.words)):
        facts.insert(0, f"Left for you: {' '.join(general)}")
    facts += (
        [f"Their phone: {letter.phone}"]
        if letter.phone and letter.phone not in letter.words
        else []
    )
    ends = [one.until for one in asking if one.until]
    return Referral(
        letter.origin,
        name,
        letter.standing,
        f"{name} asks: {phrases.shortened(gist, 70)}",
        letter.words or letter.subject,
        " ".join(dict.fromkeys(one.why for one in asking)),
        letter.arrived_at,
        tuple(dict.fromkeys(facts)),
        tuple(dict.fromkeys((*about, *(order.id for order in orders), sort))),
        general[0] if general and len(asking) == 1 and not letter.topics else None,
        () if letter.settings.team_monitored else photos(letter),
        max(ends) if len(ends) == len(asking) else end_of_the_wait(letter),
        written_at=letter.written_at,
        language=letter.language,
    )


def _who_will_answer(letter: PropertyMail, parts: Sequence[AnswerPart]) -> Block | None:
    """It names no sensitive topic, since somebody else may read the sender's mail."""
    asking = [one for part in parts for one in part.for_a_person]
    named = [one for one in asking if one.label and (one.is_sensitive or not letter.is_legal)]
    if not named:
        return None
    say = letter.language.say
    who = phrases.opening(letter.settings.name_in_charge(letter.view, letter.today))
    label, *others = dict.fromkeys(
        "" if one.is_sensitive or one.label == ALL_OF_IT else one.label for one in named
    )
    if label not in ("", A_QUESTION) and not others:
        return paragraph(say("{who} will answer you about {what}.", who=who, what=say(label)))
    if any(part.pieces and not _only_acknowledges(part) for part in parts):
        return paragraph(say("{who} will answer you about the rest of your mail.", who=who))
    if label and not others:
        return paragraph(say("{who} will answer your question.", who=who))
    return paragraph(say("{who} will answer you personally.", who=who))


def _only_acknowledges(part: AnswerPart) -> bool:
    """As a word of sympathy does, or the time at which a notice came."""
    labels = {one.label for one in part.for_a_person}
    return part.lane is Lane.RESIDENT_QUESTION and bool(labels) and A_QUESTION not in labels
