"""The exact forms in which a reminder is answered, and in which somebody says they are away."""

import re
from collections.abc import Collection
from dataclasses import dataclass, replace

from steward.core.queue.items import Verb
from steward.language.thanks import is_courtesy

_VALUE = r"(?P<value>\S+(?: \S+){0,4})"
_COMMANDS = {
    Verb.ACKNOWLEDGE: r"ack|acknowledged?",
    Verb.APPROVE: r"approved?(?: (?:option )?(?P<value>\w))?",
    Verb.REJECT: r"reject(?:ed)?",
    Verb.VENDOR: rf"vendor(?::? {_VALUE})?",
    Verb.URGENCY: r"(?P<value>emergency|urgent|routine)",
    Verb.CLOSE: r"closed?",
    Verb.RELEASE: r"release",
    Verb.DISMISS: r"dismiss",
    Verb.ASSIGN: rf"assign:? (?:to )?{_VALUE}",
    Verb.SNOOZE: rf"snooze:? (?:until |till |to )?{_VALUE}",
}
# "10:30 suits me" is a time, and no answer for item 10.
_NUMBERED = re.compile(r"#?(?P<number>\d{1,3})(?: ?(?P<colon>:)(?!\d) ?|[.)]? )(?P<rest>.+)")
_NUMBER_LAST = re.compile(r"(?P<rest>\w+) #?(?P<number>\d{1,3})\.?")
_QUOTED = re.compile(r'["“](?P<words>[^"“”]+)["”]\.?')
_OPEN_QUOTE = re.compile(r'["“][^"“”]*')
_ANOTHER_FORM = re.compile(
    rf"\s\d{{1,3}}(?::\s|[.)]? (?:{'|'.join(Verb)}|ack|emergency|urgent|routine)\b)", re.IGNORECASE
)
_WIDTHS = range(71, 81)
"""A mail program breaks a line where its next word would pass some 72 to 78 characters."""
_FULL_STOPS = (".", "!", "?")
_LONGEST_JOINED = 10_000

_I_AM = r"steward[,:]? i(?: am|['’]m) "
_AWAY = re.compile(
    rf"{_I_AM}away (?:until|till|through) (?P<until>.+)(?:[,;.]|,? and) (?P<who>[^,;]+?) "
    r"(?:stands|is standing|will stand) in(?: for me)?[.!]?",
    re.IGNORECASE,
)
_OPENS_AS_AWAY = re.compile(rf"{_I_AM}away\b", re.IGNORECASE)
_BACK = re.compile(rf"{_I_AM}back[.!]?", re.IGNORECASE)
_LONGEST_NOTICE = 300


@dataclass(frozen=True, slots=True)
class ReplyLine:
    text: str
    number: int | None = None
    verb: Verb | None = None
    """None if the line is in no form."""
    value: str = ""
    is_quoted: bool = False
    """Its words stand between quotation marks, so they are sent whatever they say."""
    has_a_colon: bool = False
    is_in_doubt: bool = False
    """It is not plain where its words end."""


@dataclass(frozen=True, slots=True)
class Leaving:
    """Somebody says that they are away. Both fields are empty if the form is incomplete."""

    until: str = ""
    stand_in: str = ""


@dataclass(frozen=True, slots=True)
class Back:
    pass


def lines_in(text: str, people: Collection[str], *, is_of_one_item: bool) -> list[ReplyLine]:
    """Splits a reply into its lines, without greetings and thanks.

    If the reminder listed only one item, a command needs no number.
    """
    lines: list[ReplyLine] = []
    before = ""
    for raw in (" ".join(one.split()) for one in text.splitlines()):
        line, last = _line(raw), lines[-1] if before else None
        is_said = bool(line.verb) or bool(raw and not is_courtesy(raw, people))
        if last and not line.verb and _is_open_quote(last):
            lines[-1], before = _line(f"{last.text} {raw}".strip()), raw or before
        elif last and raw and not line.verb and _is_wrapped(last, before, raw, is_said=is_said):
            # After a full stop, the next line may as well be a new one that is meant for Steward.
            is_in_doubt = last.is_in_doubt or before.endswith(_FULL_STOPS)
            lines[-1], before = replace(_line(f"{last.text} {raw}"), is_in_doubt=is_in_doubt), raw
        else:
            lines += [line] * is_said
            before = raw if line.verb is Verb.ANSWER else ""
    if is_of_one_item and len(lines) == 1 and lines[0].number is None:
        return [_command(lines[0].text, 1, lines[0].text) or lines[0]]
    return lines


def holds_another_form(words: str) -> bool:
    """Whether the words hold a second command, as when two answers are on one line."""
    return bool(_ANOTHER_FORM.search(words))


def notice_in(text: str, people: Collection[str]) -> Leaving | Back | None:
    lines = text[: 10 * _LONGEST_NOTICE].splitlines()
    said = (
        one for one in lines if one.lower().startswith("steward") or not is_courtesy(one, people)
    )
    words = " ".join(" ".join(said).split())
    if len(words) <= _LONGEST_NOTICE and (found := _AWAY.fullmatch(words)):
        return Leaving(found["until"].rstrip(","), found["who"].removeprefix("and "))
    if _BACK.fullmatch(words):
        return Back()
    return Leaving() if _OPENS_AS_AWAY.match(words) else None


def _line(text: str) -> ReplyLine:
    found = _NUMBERED.fullmatch(text) or _NUMBER_LAST.fullmatch(text)
    if found is None:
        return ReplyLine(text)
    number, rest, has_a_colon = int(found["number"]), found["rest"], found.groupdict().get("colon")
    if command := _command(text, number, rest, has_a_colon=bool(has_a_colon)):
        return command
    if not has_a_colon:
        return ReplyLine(text, number if found.re is _NUMBERED else None)
    quoted = _QUOTED.fullmatch(rest)
    words, is_unclosed = quoted["words"] if quoted else rest, bool(_OPEN_QUOTE.fullmatch(rest))
    return ReplyLine(text, number, Verb.ANSWER, words, bool(quoted), True, is_unclosed)


def _command(text: str, number: int, rest: str, *, has_a_colon: bool = False) -> ReplyLine | None:
    for verb, form in _COMMANDS.items():
        if found := re.fullmatch(form, rest.rstrip(".!"), re.IGNORECASE):
            value = found.groupdict().get("value") or ""
            return ReplyLine(text, number, verb, value, has_a_colon=has_a_colon)
    return None


def _is_open_quote(answer: ReplyLine) -> bool:
    return len(answer.value) < _LONGEST_JOINED and bool(_OPEN_QUOTE.fullmatch(answer.value))


def _is_wrapped(answer: ReplyLine, before: str, line: str, *, is_said: bool) -> bool:
    """Whether a mail program may have wrapped the line, in which case it continues the answer."""
    if answer.is_quoted or len(answer.text) > _LONGEST_JOINED or len(before) >= _WIDTHS.stop:
        return False
    is_full = len(before) + 1 + len(line.partition(" ")[0]) >= _WIDTHS.start
    return is_full and (is_said or not before.endswith(_FULL_STOPS))
