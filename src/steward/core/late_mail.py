"""What a reader is told when somebody's words reach them late."""

from datetime import datetime, timedelta

from steward.core.dates import day_words, moment_words, span_words
from steward.core.local_time import Present
from steward.mail.document import Block, paragraph

LATE = timedelta(minutes=20)
"""From this age on, a page says how old its report is."""

_WRITTEN_ON = "This was written on"


def day_of_writing(written_at: datetime | None, present: Present) -> Block | None:
    """For words that are passed on after the day whose "tomorrow" they mean."""
    if written_at is None or (day := present.day_of(written_at)) >= present.today:
        return None
    return paragraph(f"{_WRITTEN_ON} {day_words(day)}.")


def undated(text: str) -> str:
    """A mail's text without its `day_of_writing`, which it gains by merely waiting overnight."""
    return "\n\n".join(one for one in text.split("\n\n") if not one.startswith(_WRITTEN_ON))


def age_of_a_report(written_at: datetime, arrived_at: datetime, present: Present) -> Block | None:
    """A sender's clock may be slow, so a report that seems old and has just come says both."""
    if (age := present.now - written_at) < LATE:
        return None
    if arrived_at - written_at < LATE:
        return paragraph(f"This report is {span_words(age)} old.")
    arrived = moment_words(present.local(arrived_at))
    return paragraph(f"By its date this report is {span_words(age)} old. It arrived on {arrived}.")
