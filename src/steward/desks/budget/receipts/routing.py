"""Recognises a forwarded receipt, and the answer to which charge it is for."""

import re

from steward.core.consent import Verdict, read_verdict
from steward.core.desk import Decision
from steward.core.matters import Tell
from steward.core.replies import Grounds, reply
from steward.desks.budget.gate import vocabulary
from steward.desks.budget.letter import Letter
from steward.desks.budget.receipts.joining import (
    RECEIPT,
    Matched,
    Noted,
    Picked,
    Unmatched,
    Unsure,
    start_receipt,
)
from steward.desks.budget.triage import routing as triage
from steward.desks.budget.triage.categories import read_parts
from steward.desks.budget.triage.reasons import hedges
from steward.desks.budget.triage.states import Item, Sheet
from steward.mail.document import paragraph

_CHOICE = re.compile(r"(?:(?:it's|it is|it was|that's|the|number|charge) )*(\d+|\w+)")
_DENIES = re.compile(r"\b(?:not|no(?! (?:problem|worries))|wrong|one of)\b|n't")
_LONGEST_NOTE = 300
_PLACES = vocabulary.ORDINALS | {"one": 1, "two": 2, "three": 3, "either": 1}


def forwarded_receipt(letter: Letter, note: str) -> Decision | None:
    """Nothing in a receipt is an order: only its merchant, date, total and items are read."""
    mail = letter.incoming.mail
    from steward.desks.budget.receipts.reading import read_receipt

    if receipt := read_receipt(mail, letter.settings.currency, letter.written_on):
        category = _category_in(note, letter)
        start = start_receipt(receipt, category, letter.origin, letter.now)
        return Decision("receipt", "It forwards a receipt.", [start], 0.9)
    has_a_pdf = any(file.filename.lower().endswith(".pdf") for file in mail.attachments)
    if mail.words.strip() or not (mail.forward or has_a_pdf):
        return None
    text = (
        f"I found no receipt with a total in {letter.settings.currency} in that. I can read text, "
        "HTML and a PDF that has text in it, but no photo or scan."
    )
    answer = letter.origin.answer(reply(Grounds.GUIDANCE, "No receipt found", paragraph(text)))
    return Decision("receipt", "It forwards something that is no receipt.", [answer], 0.6)


def in_its_thread(letter: Letter, text: str) -> Decision | None:
    matter = letter.answers(RECEIPT)
    if matter is not None and isinstance(matter.state, Matched):
        sheet = Sheet((Item(1, matter.state.charge),), is_numbered=False)
        return triage.answer_to(sheet, letter, text)
    if matter is None or not isinstance(matter.state, Unmatched):
        return None
    if matter.state.choices and (picked := _picked(matter.state.choices, letter)):
        return Decision("receipt", "It answers which charge it is for.", [Tell(matter.id, picked)])
    if category := _category_in(text, letter):
        noted = Tell(matter.id, Noted(letter.origin, category))
        return Decision("receipt", "It names a category for a receipt.", [noted])
    return None


def _category_in(text: str, letter: Letter) -> str | None:
    """It is only ever proposed, so it needs less care than a filing."""
    parts = read_parts(text[:_LONGEST_NOTE], letter.names, letter.settings.currency).parts
    return parts[0].category if len(parts) == 1 else None


def _picked(choices: tuple[str, ...], letter: Letter) -> Picked | Unsure | None:
    said = vocabulary.bare(letter.text)
    verdict, choice = read_verdict(letter.text), _CHOICE.match(said)
    word = choice[1] if choice and "?" not in letter.text else ""
    number = _PLACES.get(word) or (int(word) if word.isascii() and word.isdecimal() else 0)
    if verdict is Verdict.YES and len(choices) == 1:
        number = 1
    if 1 <= number <= len(choices):
        is_in_doubt = hedges(said.removeprefix("either")) or _DENIES.search(said)
        return Unsure(letter.origin) if is_in_doubt else Picked(letter.origin, choices[number - 1])
    is_none = verdict is Verdict.NO or said.startswith(("none", "neither"))
    return Picked(letter.origin, None) if is_none else None
