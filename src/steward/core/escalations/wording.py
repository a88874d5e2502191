"""The mails of an escalation."""

from collections.abc import Sequence

from steward.core.dates import moment_words
from steward.core.escalations.states import OwnerMessage, Referral
from steward.core.grounds import LookedUp, OpenQuestion
from steward.core.late_mail import day_of_writing
from steward.core.local_time import Present
from steward.core.matters import Moment
from steward.core.replies import Reply, reply
from steward.core.safe_quoting import theirs, without_shouting
from steward.mail.document import Block, bullets, command, note, paragraph

_SHORT_ANSWER = 40


def who_wrote(referral: Referral, present: Present) -> Block:
    written = present.local(referral.written_at or referral.at)
    return paragraph(f"{referral.who} wrote on {moment_words(written)}:")


def question(
    referral: Referral, moment: Moment, opening: str | None, *, has_an_address: bool
) -> Reply:
    token = moment.token
    if referral.draft:
        return _approval(referral, token, opening)
    how = (
        f"Your answer goes to {referral.name}, in your own words. If you would rather deal with "
        "it yourself"
        if has_an_address
        else "That address takes no replies, so I cannot pass an answer on. To close this"
    )
    return reply(
        OpenQuestion(referral),
        without_shouting(f"{referral.title} [{token}]"),
        paragraph(opening or referral.why),
        who_wrote(referral, moment),
        theirs(referral.question),
        bullets(
            referral.standing,
            *([referral.why] if opening else ()),
            *map(without_shouting, referral.facts),
        ),
        note(f'{how}, write "I\'ll handle it". Reference: {token}'),
    )


def _approval(referral: Referral, token: str, opening: str | None) -> Reply:
    return reply(
        OpenQuestion(referral),
        without_shouting(f"{referral.title} [{token}]"),
        paragraph(*filter(None, [opening]), referral.why, f"Shall I send this to {referral.who}?"),
        theirs(referral.draft),
        bullets(*map(without_shouting, referral.facts)),
        paragraph("To send it, reply:"),
        command("SEND"),
        paragraph("To send nothing, reply:"),
        command("CLOSE"),
        note(f'To send other words, write "Tell them:" and the words. Reference: {token}'),
    )


def relayed(referral: Referral, message: OwnerMessage, by: str, present: Present) -> Reply:
    """Relays the owner's answer. A short one, such as "Yes", is sent with its question."""
    say, asked = referral.language.say, list[Block]()
    if len(message.text) < _SHORT_ANSWER and referral.general:
        asked = [paragraph(say("You asked:")), theirs(referral.general)]
    opening = by[:1].upper() + by[1:]
    who = say("{name} writes:", name=opening)
    who = say("I asked {name}, who says:", name=by) if message.is_indirect else who
    dated = day_of_writing(message.written_at, present)
    topic = say("An answer to your mail")
    return reply(LookedUp(message), topic, *asked, paragraph(who), theirs(message.text), dated)


def doubt(referral: Referral, message: OwnerMessage, token: str, why: str) -> Reply:
    return reply(
        OpenQuestion(message),
        "Shall I send this?",
        paragraph(f"{why} I have not sent it. Shall I send it to {referral.name} as it stands?"),
        theirs(message.text),
        paragraph("To send it, reply:"),
        command("SEND"),
        paragraph("To close the question and send nothing, reply:"),
        command("CLOSE"),
        note(f'To send other words, write "Tell them:" and the words. Reference: {token}'),
    )


def kept_back(referral: Referral, message: OwnerMessage, rest: Sequence[str], token: str) -> Reply:
    return reply(
        LookedUp(message),
        "What I pass on",
        paragraph(f"Only this goes to {referral.name}:"),
        theirs(message.text),
        paragraph("I kept this back, and did nothing about it:"),
        theirs("\n".join(rest)),
        note(f'To send more, write "Tell them:" and the words. Reference: {token}'),
    )


def nothing_to_send(referral: Referral, token: str) -> Reply:
    return reply(
        LookedUp(referral),
        "Nothing to send",
        paragraph("No words are waiting to be sent, so I have sent nothing now."),
        note(f"To send some, write the words that {referral.name} should get. Reference: {token}"),
    )
