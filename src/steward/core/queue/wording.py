"""The reminder's numbered list, and the forms that it teaches."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import groupby
from textwrap import shorten

from steward.core.dates import date_words
from steward.core.local_time import Present
from steward.core.queue.items import ItemType, QueueItem, Verb
from steward.core.queue.listing import MAIL
from steward.core.safe_quoting import without_shouting
from steward.mail.document import Block, bullets, heading, paragraph

_LONGEST_WORDS = 500
_LONGEST_DRAFT = 2000
_FORMS = {
    Verb.ACKNOWLEDGE: ("{n} acknowledge", "says that you have it in hand"),
    Verb.APPROVE: ("{n} approve", "sends what is shown"),
    Verb.REJECT: ("{n} reject", "sends nothing"),
    Verb.ANSWER: ("{n}: your words", "sends those words to the person who wrote"),
    Verb.VENDOR: ("{n} vendor NAME", "sends the order to that vendor"),
    Verb.URGENCY: ("{n} urgent", 'changes the urgency, as do "routine" and "emergency"'),
    Verb.CLOSE: ("{n} close", "closes it"),
    Verb.RELEASE: ("{n} release", "has me act on that mail, so be sure who wrote it"),
    Verb.DISMISS: ("{n} dismiss", "takes it off the list"),
    Verb.ASSIGN: ("{n} assign NAME", "hands it to a colleague"),
    Verb.SNOOZE: ("{n} snooze Friday", "hides it until that day"),
}


def numbered(
    items: Sequence[QueueItem], team: Mapping[str, str], present: Present
) -> Iterator[Block]:
    """Each item is one line with its person's address, so that `forget` can take it out whole."""
    for sort, group in groupby(enumerate(items, 1), key=lambda pair: pair[1].sort):
        yield heading(sort.heading.upper() if sort is ItemType.EMERGENCY else sort.heading)
        for number, item in group:
            yield paragraph(without_shouting(f"{number}. {_line(item, team, present)}"))


def how_to_answer(items: Sequence[QueueItem]) -> list[Block]:
    """The forms stand between quotation marks, so that a quote of this mail gives no order."""
    first = {verb: n for n, item in reversed([*enumerate(items, 1)]) for verb in item.actions}
    # An example should not be the one that plays an emergency down.
    for verb in (Verb.URGENCY, Verb.CLOSE):
        fitting = (n for n, item in enumerate(items, 1) if verb in item.actions)
        if other := next((n for n in fitting if items[n - 1].sort is not ItemType.EMERGENCY), None):
            first[verb] = other
    forms = (
        f'"{form.format(n=first[verb])}" {meaning}'
        for verb, (form, meaning) in _FORMS.items()
        if verb in first
    )
    return [paragraph("To deal with them, reply with one line for each:"), bullets(*forms)]


def _line(item: QueueItem, team: Mapping[str, str], present: Present) -> str:
    who = item.name if item.address in (item.name, "") else f"{item.name} ({item.address})"
    marks = (who, item.unit, item.order, item.urgency * (item.urgency != "routine"))
    # A mail that Steward did not act on may be anybody's, so its text is not passed on.
    is_unhandled = item.id.startswith(MAIL)
    words = _short((not is_unhandled and item.words) or item.subject or "no subject")
    drafted = (
        f'To {", ".join(mail.to)} would go: "{_short(mail.text, _LONGEST_DRAFT)}"'
        for mail in [one for one in item.drafted if one.is_outward] or item.drafted
    )
    assigned = [f"It is assigned to {team[item.assigned_to]}."] if item.assigned_to else []
    since = date_words(present.day_of(item.since))
    opening = f'{", ".join(filter(None, marks))}, since {since}: "{words}"'
    return " ".join((opening, *item.facts[:1], item.why, *drafted, *assigned))


def _short(text: str, most: int = _LONGEST_WORDS) -> str:
    return shorten(text[: 2 * most], most, placeholder=" [cut short]")
