"""The two ends of a transfer, and whether it is wanted or was already made."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from itertools import pairwise, zip_longest

from steward.desks.budget.gate import vocabulary as words
from steward.desks.budget.gate.names import Mention
from steward.desks.budget.gate.vocabulary import NAME, SUM

_FILLER = rf"(?:(?:the|my|our)\s+)?[^\w\n{NAME}{SUM}]{{0,4}}"
_ARROW = r"(?:-{1,2}>|=>|(?<=. )>(?= )|→|➡|⇒|➔)"
_FROM = re.compile(rf"\b(?:from|out of|using|off)\b:?\s*{_FILLER}$")
_TO = re.compile(rf"(?:\b(?:to|into|towards?|onto)\b:?|{_ARROW})\s*{_FILLER}$")
_LOOSELY_TO = re.compile(
    rf"\b(?:in|for|cover|fund|give|top up|top off|fix|bump|boost|increase|raise)\s+{_FILLER}$"
)
_LOOSELY_FROM = re.compile(rf"\b(?:use|with|{SUM}+ of|from (?:each of|both|either))\s+{_FILLER}$")
_GIVES = re.compile(
    rf"[^\w\n]{{0,4}}(?:{SUM}+\s*)?(?:{_ARROW}|(?:to|into)\s+{_FILLER}{NAME}|gave\b)"
)
_AND_ALSO = re.compile(
    rf"(?: ?\(?{SUM}+\)?)?(?:,|,?\s(?:and|or|&|\+|plus|(?:and )?then))\s*(?:{SUM}+ of )?{_FILLER}"
)
_IS_A_SUBJECT = re.compile(r"'s|\s+(?:is|are|was|has|needs?|came|went|looks?|should|too)\b")
_RECEIVES = re.compile(r"\W{0,3}(?:received|got)\b")
_END_LINES = re.compile(rf"(?ms)^\W*from:\W*{NAME}.*^\W*to:|^\W*to:\W*{NAME}.*^\W*from:")
_AN_END = re.compile(rf"\b(?:from|to|into)\s+{_FILLER}{NAME}")
_STRANGE_END = re.compile(r"\b(?:from|out of|to|into):?\s+(?:(?:the|my|our)\s+)?([^\W\d_]{3,30})\b")
_SPARE_IT = re.compile(
    r"\b(?:(?:don'?t|do not|never|without|rather not) (?:touch|use|using|touching|raid"
    r"|(?:take|taking|pull|borrow|move)(?: it| that| any\w*| money)? (?:from|out of))"
    rf"|not (?:from|out of)|except|anything but)\s+{_FILLER}(?:{NAME}+,? (?:or|and) )?$"
)
_CORRECTION = re.compile(
    r"\b(?:no|wait|sorry|actually|i meant?|make (?:it|that))\W{1,3}"
    rf"(?:(?P<gives>from|out of)|to|into)\s+{_FILLER}$"
)
_CLAUSE_BREAK = re.compile(
    r"[.!?;](?:\s|$)|\n\n|\bbut\b|, (?=i |we |please |can |could |so |move |don)"
)


@dataclass(frozen=True, slots=True)
class Transfer:
    source: Mention | None = None
    target: Mention | None = None
    is_made: bool = False
    verb_at: int | None = None
    more_sources: tuple[Mention, ...] = ()


def find_transfer(mentions: Sequence[Mention], rest: str, *, needs_no_verb: bool) -> Transfer:
    """`rest` is the text in lower case, with names and amounts blanked out."""
    breaks = sorted({0, *(match.end() for match in _CLAUSE_BREAK.finditer(rest)), len(rest)})
    # The clause that tells of a transfer names its ends best. Failing that, the whole text does.
    for start, stop in [*pairwise(breaks), (0, len(rest))]:
        source, target = _ends([m for m in mentions if start <= m.start < stop], rest)
        source, target = _corrected(source, target, mentions, rest)
        ends = [end for end in (source, target) if end is not None]
        if not ends:
            continue
        is_whole_text = (start, stop) == (0, len(rest))
        verb = _verb(rest, start, stop, min(end.start for end in ends))
        is_marked = _END_LINES.search(rest, start, stop) or re.search(_ARROW, rest[start:stop])
        has_a_sum = SUM in rest[start:stop] and _AN_END.search(rest, start, stop)
        if verb and words.NOT_TO_MOVE.search(rest, max(verb.start() - 25, start), verb.end()):
            return Transfer()
        if is_whole_text and not (source and target) and len(breaks) > 2 and not is_marked:
            verb = has_a_sum = None
        if verb or has_a_sum or (is_whole_text and (is_marked or needs_no_verb)):
            is_made = verb and verb.re is words.MOVED and not words.WANTED_MOVED.search(rest)
            more = _more_sources(source, target, mentions, rest) if source else ()
            target = target or _the_only_other(source, [m for m in mentions if m not in more], rest)
            return Transfer(source, target, bool(is_made), verb.start() if verb else None, more)
    return Transfer()


def _ends(mentions: Sequence[Mention], rest: str) -> tuple[Mention | None, Mention | None]:
    source = _first(mentions, rest, _FROM, _GIVES) or _first(mentions, rest, _LOOSELY_FROM)
    others = [m for m in mentions if source is None or m.candidates != source.candidates]
    return source, _first(others, rest, _TO, _RECEIVES) or _first(others, rest, _LOOSELY_TO)


def _corrected(
    source: Mention | None, target: Mention | None, mentions: Sequence[Mention], rest: str
) -> tuple[Mention | None, Mention | None]:
    """As in "from Hobbies to Gifts. Actually no, from Dining"."""
    for mention in mentions:
        correction = _CORRECTION.search(rest[: mention.start][-40:])
        if correction and source and target and mention.start > max(source.start, target.start):
            source, target = (mention, target) if correction["gives"] else (source, mention)
    return source, target


def _more_sources(
    first: Mention, target: Mention | None, mentions: Sequence[Mention], rest: str
) -> tuple[Mention, ...]:
    """As in "from Dining and Hobbies", and "$50 from Dining to Gifts and $30 from Hobbies"."""
    found = [first]
    later = [mention for mention in mentions if mention.start > first.start]
    for mention, following in zip_longest(later, later[1:]):
        taken = {end.candidates for end in (*found, target) if end}
        is_listed = _AND_ALSO.fullmatch(rest, found[-1].end, mention.start)
        gives = is_listed or _FROM.search(rest[: mention.start][-40:])
        goes_elsewhere = (
            following
            and _TO.fullmatch(rest[mention.end : following.start].lstrip())
            and not (target and following.candidates == target.candidates)
        )
        is_a_subject = _IS_A_SUBJECT.match(rest, mention.end)
        if gives and not (mention.candidates in taken or goes_elsewhere or is_a_subject):
            found.append(mention)
    return tuple(found[1:])


def _verb(rest: str, start: int, stop: int, first_end: int) -> re.Match[str] | None:
    """The last one before the ends, so that "for the present I sent" tells of no transfer."""
    found = [m for form in (words.MOVED, words.TO_MOVE) for m in form.finditer(rest, start, stop)]
    before = [match for match in found if match.start() < first_end]
    if before:  # "Had to move" and "move" end alike, and the longer one is meant.
        return max(before, key=lambda match: (match.end(), -match.start()))
    return min(found, key=lambda match: match.start(), default=None)


def _the_only_other(
    source: Mention | None, mentions: Sequence[Mention], rest: str
) -> Mention | None:
    """As in "Groceries is short. Take it from Dining"."""
    others = [m for m in mentions if source and m.candidates != source.candidates]
    others = [mention for mention in others if not _first([mention], rest, _FROM)]
    return others[0] if len({mention.candidates for mention in others}) == 1 else None


def looks_like_an_end(mention: Mention, lowered: str) -> bool:
    before, after = lowered[: mention.start][-40:], lowered[mention.end :]
    gives = re.match(rf"\s*(?:{_ARROW}|to\b|into\b)", after)
    return bool(_FROM.search(before) or _TO.search(before) or gives)


def is_spared(mention: Mention, rest: str) -> bool:
    is_left_alone = rest.startswith(" alone", mention.end)
    return is_left_alone or bool(_SPARE_IT.search(rest[: mention.start][-60:]))


def strange_end(transfer: Transfer, rest: str, text: str) -> str | None:
    """The other end of a transfer, if it names no envelope: guessing one would be worse."""
    if bool(transfer.source) == bool(transfer.target):
        return None
    wanted = ("to", "into") if transfer.source else ("from", "out")
    pools = list(words.POOL.finditer(rest))
    for match in _STRANGE_END.finditer(rest):
        after = rest[match.start(1) :]
        is_known = match[1] in words.EVERYDAY_WORDS or words.TO_MOVE.match(after)
        is_the_pool = any(p.start() <= match.start(1) < p.end() for p in pools)
        if match[0].startswith(wanted) and not (is_known or is_the_pool):
            return text[match.start(1) : match.end(1)]
    return None


def _first(
    mentions: Sequence[Mention],
    rest: str,
    before: re.Pattern[str],
    after: re.Pattern[str] | None = None,
) -> Mention | None:
    for mention in mentions:
        if before.search(rest[: mention.start][-40:]) or (after and after.match(rest, mention.end)):
            return mention
    return None
