"""Takes from a mail all that the desk needs of it: who wrote, to whom, and what it says."""

import re
from dataclasses import replace

from steward.core.desk import Incoming
from steward.core.matters import View
from steward.core.reading import Act, Reading
from steward.desks.budget.acts import Command, CommandName, Forward
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.owners import owner_named
from steward.desks.budget.reading.labels import LABELS
from steward.desks.budget.reading.reader import read_words
from steward.desks.budget.reading.situation import Situation
from steward.desks.budget.settings import BudgetSettings
from steward.language.consent import Verdict, exact_verdict, has_a_condition, verdict_of
from steward.language.spans import Span
from steward.language.words import any_of, plain
from steward.mail import Mail, is_reply_subject
from steward.models.labels import Model

_OBJECTIONS = any_of(r"hold|cancel|ignore|scratch|awaiting|mistake|accident|tomorrow|do not")
_PROSE = 55
"""A paragraph with a line this long is a firm's notice, which is full of conditions."""


def letter_of(incoming: Incoming, view: View, settings: BudgetSettings) -> OwnerMail:
    """Without its reading."""
    mail, sender = incoming.mail, incoming.origin.sender
    others = [who for who in mail.to if not settings.same_owner(who, sender)]
    is_to_us = not {settings.address, *settings.groups}.isdisjoint(mail.to)
    return OwnerMail(
        incoming.origin,
        incoming.links,
        incoming.now,
        incoming.today,
        incoming.written.date(),
        view,
        settings,
        writer=owner_named(sender, mail.sender_name) if mail.sender == sender else None,
        is_a_reply=bool(mail.references),
        is_all_quote=bool(mail.history) and not mail.words.strip(),
        is_between_owners=not is_to_us and any(who in settings.trusted for who in others),
    )


def read_mail(mail: Mail, letter: OwnerMail, model: Model) -> Reading[Act]:
    forward = _forward_in(mail, letter)
    situation = Situation(letter, model, has_a_receipt=bool(forward and forward.receipt))
    words = _with_item_numbers(mail) if situation.listed else None
    reading = read_words(words or mail.words, situation, objects_below=_objects_below(mail))
    if _subject_may_stand_in(mail, reading):
        from_subject = read_words(mail.subject, situation)
        reading = from_subject if from_subject.acts or not mail.words.strip() else reading
    return replace(reading, acts=(forward, *reading.acts)) if forward else reading


def read_verdict(mail: Mail, model: Model) -> Verdict:
    """The whole mail as a yes or a no."""
    if exact := exact_verdict(mail.words, mail.sender_name.lower().split()):
        return Verdict.UNCLEAR if exact is Verdict.YES and _objects_below(mail) else exact
    labelled = model.label(LABELS, "yesno", mail.words) if mail.words else None
    return verdict_of(mail.words, labelled.clauses) if labelled else Verdict.UNCLEAR


def _subject_may_stand_in(mail: Mail, body: Reading[Act]) -> bool:
    """For a fresh mail whose body is no more than small talk."""
    is_fresh = not (mail.references or mail.forward or mail.history or mail.attachments)
    has_a_subject = bool(mail.subject.strip()) and not is_reply_subject(mail.subject)
    only_thanks = all(
        isinstance(act, Command) and act.order is CommandName.THANKS for act in body.acts
    )
    return is_fresh and has_a_subject and only_thanks and not (body.unread or body.held)


def _forward_in(mail: Mail, letter: OwnerMail) -> Forward | None:
    """Nothing in a receipt is an order: only its merchant, date, total and items are read."""
    if mail.forward is None and not mail.attachments:
        return None
    from steward.desks.budget.receipts.reading import read_receipt

    receipt = read_receipt(mail, letter.settings.currency, letter.written_on)
    has_a_pdf = any(file.filename.lower().endswith(".pdf") for file in mail.attachments)
    is_all_there_is = not mail.words.strip() and bool(mail.forward or has_a_pdf)
    return Forward(span=Span(0, 0), receipt=receipt) if receipt or is_all_there_is else None


def _with_item_numbers(mail: Mail) -> str | None:
    """An answer that is typed between the quoted lines gets the number of the item above it."""
    words = mail.words
    position, lines = 0, []
    for answer in mail.answers:
        numbers = re.findall(r"(?m)^\W*(\d{1,2})\. ", answer.quoted)
        start = words.find(answer.text.strip(), position)
        if (
            numbers
            and start >= 0
            and not re.match(r"\W*(?:\d{1,2}\b(?!\.\d)|all\b|rest\b)", plain(answer.text))
        ):
            lines += [words[position:start], f"{numbers[-1]}: "]
            position = start
    return "".join([*lines, words[position:]]) if lines else None


def _objects_below(mail: Mail) -> bool:
    """People also type under their name, where it is cut off with the job title."""
    kept = set(mail.words.splitlines())
    paragraphs = (paragraph.splitlines() for paragraph in mail.text.split("\n\n"))
    cards = (lines for lines in paragraphs if all(len(line) < _PROSE for line in lines))
    cut = [line for lines in cards for line in lines if line not in kept]
    cut += re.findall(r"(?im)^sent from .*", mail.unquoted)
    return any(has_a_condition(line) or _OBJECTIONS.search(plain(line)) for line in cut)
