"""Compares a draft with what would be sent now, and puts a person's words in place of ours."""

import re
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from steward.core.drafts.states import DraftMail, Waiting
from steward.core.errors import BadInput
from steward.core.late_mail import undated
from steward.core.records import Record, RecordReader
from steward.core.replies import Send
from steward.core.tokens import TOKEN
from steward.mail.document import Block, as_text, paragraph

LONGEST_EDIT = 20_000

_GIVEN_ON_APPROVAL = re.compile(rf"\b[A-Z]{{2}}-\d+\b|{TOKEN.pattern}")
"""Matches order numbers and references, which are provisional in a draft."""
_SIGNATURE = "Steward, "
_WAITING, _USED = "waiting", "used"


@dataclass(frozen=True, slots=True)
class Edit(Record):
    """A person's text for one mail of an approved draft.

    It is stored, since that mail may be written only once another has been delivered.
    """

    id: str
    correspondent: str
    subject: str
    answers: str | None
    was: str
    text: str
    signed: str
    at: datetime
    is_used: bool = False

    @property
    def key(self) -> str:
        return self.id

    @property
    def group(self) -> str:
        return self.correspondent

    @property
    def status(self) -> str:
        return _USED if self.is_used else _WAITING

    @property
    def own_words(self) -> str:
        """The lines that the person wrote or changed."""
        ours = set(_lines(self.was))
        return " ".join(line for line in _lines(self.text) if line not in ours)


def is_the_same(shown: Sequence[DraftMail], now: Sequence[DraftMail]) -> bool:
    """Whether the draft's mails are still the ones that would be sent now.

    Mails that only the team would get may differ, unless the draft has no others.
    """

    def essence(mails: Sequence[DraftMail]) -> list[tuple[object, ...]]:
        counted = [mail for mail in mails if mail.is_outward] or mails
        return [
            (one.to, _masked(one.subject), _masked(undated(one.text)), one.files) for one in counted
        ]

    return essence(shown) == essence(now)


def real_edits(draft: Waiting, texts: Mapping[int, str]) -> dict[int, str]:
    """Returns the edits that change something, as a form posts every text. May raise `BadInput`."""
    for place, text in texts.items():
        if place not in range(len(draft.mails)):
            raise BadInput(f"The draft has no mail {place + 1}. It has {len(draft.mails)}.")
        if not text.strip():
            raise BadInput(f"The text for mail {place + 1} is empty. To send nothing, reject it.")
        if len(text) > LONGEST_EDIT:
            raise BadInput(f"The text for mail {place + 1} is over {LONGEST_EDIT:,} characters.")
    return {at: text for at, text in texts.items() if text.split() != draft.mails[at].text.split()}


def edits_of(
    draft_id: int, draft: Waiting, texts: Mapping[int, str], signed: str, now: datetime
) -> list[Edit]:
    chosen = ((place, draft.mails[place], text) for place, text in texts.items())
    return [
        Edit(
            f"{draft_id} {at:03}", one.to[0], one.subject, one.answers, one.text, text, signed, now
        )
        for at, one, text in chosen
    ]


def edit_for(send: Send, subject: str, answers: str | None, store: RecordReader) -> Edit | None:
    """Finds the person's edit for this mail, by its recipient, subject and thread.

    The text is not compared. It may have changed since, after a failed delivery, and the edit still
    applies.
    """
    fitting = (
        edit
        for edit in store.records(Edit, status=_WAITING)
        if (edit.correspondent, _masked(edit.subject)) == (send.to[0], _masked(subject))
        if answers is None or edit.answers in (None, answers)
    )
    return next(fitting, None)


def edited(send: Send, edit: Edit) -> Send:
    """Applies an edit, filling in the real order numbers and signing with the person's name."""
    ours = as_text(send.reply.blocks)
    real = dict(zip(*map(_GIVEN_ON_APPROVAL.findall, (edit.was, ours)), strict=False))
    text = _GIVEN_ON_APPROVAL.sub(lambda found: real.get(found[0], found[0]), edit.text)
    if (signature := ours.splitlines()[-1]).startswith(_SIGNATURE):
        text = text.replace(signature, "").strip() or text
        text += "" if edit.signed in text.splitlines()[-1] else f"\n\n{edit.signed}"
    return replace(send, reply=replace(send.reply, blocks=tuple(_paragraphs(text))))


def _paragraphs(text: str) -> Iterator[Block]:
    for part in re.split(r"\n\s*\n", text):
        if lines := _lines(part):
            yield paragraph(*lines)


def _lines(text: str) -> list[str]:
    return [" ".join(line.split()) for line in text.splitlines() if line.split()]


def _masked(text: str) -> str:
    return _GIVEN_ON_APPROVAL.sub("#", text)
