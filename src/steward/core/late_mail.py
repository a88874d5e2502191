"""The notes that tell a reader that somebody's words are reaching them late."""

from datetime import datetime, timedelta

from steward.core.dates import day_words, moment_words, span_words
from steward.core.local_time import Present
from steward.mail.document import Block, paragraph

LATE = timedelta(minutes=20)
"""A page to the person on call mentions its report's age once the report is this old."""

_WRITTEN_ON = "This was written on"


def day_of_writing(written_at: datetime | None, present: Present) -> Block | None:
    """Returns a note with the day of writing if that was not today, so "tomorrow" stays clear."""
    if written_at is None or (day := present.day_of(written_at)) >= present.today:
        return None
    return paragraph(f"{_WRITTEN_ON} {day_words(day)}.")


def undated(text: str) -> str:
    """Removes the `day_of_writing` note, so that a text compares equal after waiting overnight."""
    return "\n\n".join(one for one in text.split("\n\n") if not one.startswith(_WRITTEN_ON))


def age_of_a_report(written_at: datetime, arrived_at: datetime, present: Present) -> Block | None:
    """Returns a note on how old a report is, if it is late.

    The sender's clock may be slow, so if a report looks old but has just arrived, the note says
    both.
    """
    if (age := present.now - written_at) < LATE:
        return None
    if arrived_at - written_at < LATE:
        return paragraph(f"This report is {span_words(age)} old.")
    arrived = moment_words(present.local(arrived_at))
    return paragraph(f"By its date this report is {span_words(age)} old. It arrived on {arrived}.")
