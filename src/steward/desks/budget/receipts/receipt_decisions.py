"""Decides what follows from a forwarded receipt, and from the answer to which charge it is for."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.desk import Decision
from steward.core.grounds import FixedText
from steward.core.matters import Tell
from steward.core.reading import Act
from steward.core.replies import reply
from steward.desks.budget.acts import Agree, File, Forward, Hedge, Refuse
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.receipts.steps import (
    RECEIPT,
    Noted,
    Picked,
    Unmatched,
    Unsure,
    start_receipt,
)
from steward.desks.budget.splits import lines_for
from steward.mail.document import paragraph


def forwarded(letter: OwnerMail, forward: Forward, acts: Sequence[Act]) -> Decision:
    """The owner's note above it may name its categories, and say what it was for."""
    if (receipt := forward.receipt) is None:
        text = (
            f"I found no receipt with a total in {letter.settings.currency} in that. I can read "
            "text, HTML and a PDF that has text in it, but no photo or scan."
        )
        answer = letter.origin.answer(
            reply(FixedText.NOT_UNDERSTOOD, "No receipt found", paragraph(text))
        )
        reason = "It forwards something that is no receipt."
        return Decision("receipt", reason, [answer], 0.6, taken=[forward])
    notes = [act for act in acts if isinstance(act, File) and _is_clear(act)]
    parts = [part for note in notes for part in note.split.parts]
    lines = lines_for(parts, receipt.total) if all(part.category for part in parts) else None
    notes = [note for note in notes if lines or not note.split.parts]
    memo = ", ".join(note.memo for note in notes if note.memo)
    receipt = replace(receipt, note=memo, lines=lines if lines and len(lines) > 1 else ())
    category = lines[0].category if lines and len(lines) == 1 else None
    start = start_receipt(receipt, category, letter.origin, letter.now)
    return Decision("receipt", "It forwards a receipt.", [start], 0.9, taken=[forward, *notes])


def in_its_thread(letter: OwnerMail, acts: Sequence[Act]) -> Decision | None:
    """For a receipt that has no charge yet."""
    matter = letter.answers(RECEIPT)
    if matter is None or not isinstance(matter.state, Unmatched):
        return None
    answers = [
        act for act in (*acts, *letter.reading.held) if isinstance(act, Agree | Refuse | Hedge)
    ]
    if answers and (choices := matter.state.choices):
        told = Tell(matter.id, _picked(choices, answers, letter))
        return Decision("receipt", "It answers which charge it is for.", [told], taken=answers)
    for note in (act for act in acts if isinstance(act, File) and _is_clear(act)):
        if len(note.split.parts) == 1 and note.split.parts[0].category:
            noted = Tell(matter.id, Noted(letter.origin, note.split.parts[0].category))
            return Decision("receipt", "It names a category for a receipt.", [noted], taken=[note])
    return None


def _is_clear(note: File) -> bool:
    """It is only ever proposed, so it needs less care than a filing."""
    doubt = note.split.doubt
    is_named = doubt is None or doubt.envelope is not None
    return is_named and not note.split.is_undivided and bool(note.split.parts or note.memo)


def _picked(choices: tuple[str, ...], answers: Sequence[Act], letter: OwnerMail) -> Picked | Unsure:
    match answers:
        case [Agree(items=items, is_sure=True, option=option)] if not letter.reading.unread:
            named = choices[option : option + 1] if option is not None else items.ids
            picked = [id_ for id_ in named if id_ in choices] or choices * (not items)
            return Picked(letter.origin, picked[0]) if len(picked) == 1 else Unsure(letter.origin)
        case [Refuse(items=items)] if not items.names_any:
            return Picked(letter.origin, None)
    return Unsure(letter.origin)
