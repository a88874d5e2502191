"""Each day and time in a text, paired up, with the words around it that tell what it is for."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime
from itertools import pairwise

from steward.language.times.clocks import DAY, Clock, find_clocks, within
from steward.language.times.days import Days, find_days
from steward.language.times.spelling import MONTH, WEEKDAY, respelled

_LONGEST_SENTENCE = 600
_SENTENCE = re.compile(rf"(?:[^.?!\n]|\.(?=\d)){{1,{_LONGEST_SENTENCE}}}[.?!]*")
_CLAUSE = re.compile(
    r",(?!\d{3})|;| - |\b(?:but|so|because|since|however|although|though|otherwise|unless)\b"
    r"|\band\b(?= (?:i|we|my|our|it|would|will|can|could|want|need|am|is|was|also|then|hop\w+)\b)"
    r"|(?=\b(?:(?:how|what) about|instead of|rather than|except|other than|let'?s))"
    r"|(?=\b(?:(?:can|could|shall) (?:i|we|you)|(?:i|we) (?:can|could)(?!'| not| no )))"
    rf"|(?=\bnot (?:on |at )?[{DAY}\d])"
)
_FILLER = re.compile(
    r"(?:[ ,()/:&-]|\b(?:at|on|in|the|of|or|and|around|about|maybe|say|either|else|like|from"
    r"|any ?time|some ?time|early|late|mid|preferably|ideally)\b)*"
)
_OR = re.compile(r"\b(?:or|and)\b|[/&]")
_WHEN = rf"(?:\d|(?:the |next |this )?(?:{WEEKDAY}|{MONTH}|tomorrow|today|week|\d))"
# The time that a visit is moved from says nothing of when it will be.
_MOVED = re.compile(
    r"\b(?:(?:mov|chang|re-?schedul)(?:e|ed|ing)|(?:switch|push|bump|shift)(?:ed|ing)?)"
    r"(?: (?:it|that|this|my|our|your|the|you|me|us|from|back|up|\w+day|tomorrow)\b[^?!;]{0,60}?)?"
    rf" to (?={_WHEN})"
)
_REFUSED_BEFORE = re.compile(
    r"\b(?:can't|can not|couldn't|won't|will not|unable|not able|no longer|unavailable|busy"
    r"|not(?! (?:sure|a problem|too))|never|instead of|rather than|except|other than"
    r"|anything but|fully booked|booked (?:up|solid)|out of town|away|closed|no (?:to|on|(?=$)))\b"
    r"(?! wait)"
)
_REFUSED_AFTER = re.compile(
    r"\b(?:(?:doesn't|does not|don't|do not|won't|will not|wouldn't|no longer|isn't going to"
    r"|not going to) (?:\w+ )?(?:works?|suits?|fits?|do|happen)"
    r"|(?:is|are|'s)(?: not|n't| no) (?:\w+ )?(?:good|possible|great|ideal|ok|doable|an option)"
    r"|(?:is|are) (?:out|bad|off|full|tough|hard|impossible|cancell?ed|too \w+|booked (?:up|solid))"
    r"|no good|no me (?:sirve|funciona|queda|viene))\b"
)
_SUITS = re.compile(r"\?|\b(?:works|would|instead|please|is (?:fine|good|ok|better))\b")


@dataclass(frozen=True, slots=True)
class TimeMention:
    days: Days | None
    clock: Clock | None
    before: str = ""
    """Its clause, up to it."""
    after: str = ""
    """Its clause, on to the next mention."""
    sentence: str = ""
    is_ruled_out: bool = False


def respelled_sentences(text: str) -> list[str]:
    return [words for found in _SENTENCE.finditer(respelled(text)) if (words := found[0].strip())]


def mentions(text: str, now: datetime) -> list[TimeMention]:
    """In order. "Thursday or Friday at 2" is two, each with a day and a time."""
    return [
        mention
        for sentence in respelled_sentences(text)
        for mention in _in_sentence(_MOVED.sub(r"reschedule at ", sentence), now)
    ]


def completed(found: Sequence[TimeMention]) -> list[TimeMention]:
    """Makes one of a day and a time said apart, as in "Thursday works. How about 2?"."""
    joined: list[TimeMention] = []
    for mention in found:
        last = joined[-1] if joined else None
        if not last or last.is_ruled_out != mention.is_ruled_out:
            is_time_refused = last and last.is_ruled_out and last.clock and not mention.days
            joined.append(replace(mention, days=last.days) if last and is_time_refused else mention)
        elif mention.clock and not mention.days and last.days:
            if not last.clock or last.clock.part:
                joined.pop()
            clock = within(mention.clock, last.clock) if last.clock and last.clock.part else None
            joined.append(replace(last, clock=clock or mention.clock))
        elif mention.days and not mention.clock and not last.days:
            joined[-1] = replace(last, days=mention.days)
        else:
            joined.append(mention)
    return joined


def nearest(before: str, after: str, *cues: re.Pattern[str]) -> re.Pattern[str] | None:
    """The cue that ends last before a mention or, failing that, starts first after it."""
    ends = [(found.end(), -n) for n, cue in enumerate(cues) for found in cue.finditer(before)]
    if ends:
        return cues[-max(ends)[1]]
    starts = [(found.start(), n) for n, cue in enumerate(cues) if (found := cue.search(after))]
    return cues[min(starts)[1]] if starts else None


def _in_sentence(sentence: str, now: datetime) -> Iterator[TimeMention]:
    all_days, blotted = find_days(sentence, now), sentence
    for days in all_days:
        blotted = blotted[: days.start] + DAY * (days.end - days.start) + blotted[days.end :]
    parts: list[Days | Clock] = [*all_days, *find_clocks(blotted)]
    lists = _lists(sorted(parts, key=lambda part: part.start), blotted)
    breaks = [
        found.span()
        for found in _CLAUSE.finditer(blotted)
        if not any(each[0].start < found.start() < each[-1].end for each in lists)
    ]
    for n, listed in enumerate(lists):
        start, end = listed[0].start, listed[-1].end
        opens = max((to for _, to in breaks if to <= start), default=0)
        closes = min((at for at, _ in breaks if at >= end), default=len(sentence))
        following = lists[n + 1][0].start if lists[n + 1 :] else len(sentence) + 1
        before, after = sentence[opens:start], sentence[end : min(closes, following)]
        if sentence.endswith(("day but ", "time but ", "thing but "), 0, start):
            before = "except "
        is_ruled_out = bool(
            _REFUSED_BEFORE.search(_REFUSED_AFTER.sub("", before))
            or _REFUSED_AFTER.search(after)
            or (closes < following and _REFUSED_BEFORE.search(after.partition(" if ")[0][:24]))
        )
        for days_named, clock in _paired(listed, sentence):
            yield TimeMention(days_named, clock, before, after, sentence, is_ruled_out)


def _lists(parts: Sequence[Days | Clock], sentence: str) -> list[list[Days | Clock]]:
    """Days and times with nothing but "at", "or" and the like between them share their clause."""
    lists: list[list[Days | Clock]] = []
    for n, part in enumerate(parts):
        gap = sentence[lists[-1][-1].end : part.start] if lists else None
        if gap is None or not _FILLER.fullmatch(gap):
            lists.append([part])
            continue
        # "Can't do Thursday, Friday at 3?" turns at its comma. "Monday, Tuesday or Friday" goes on.
        is_new = any(type(each) is type(part) for each in lists[-1])
        is_timed = any(isinstance(each, Clock) for each in parts[n : n + 2])
        rest = sentence[part.end :]
        if (
            is_new
            and ("," in gap or " - " in gap)
            and not _OR.search(gap)
            and _REFUSED_BEFORE.search(sentence, 0, part.start)
            and (_SUITS.search(rest) or (is_timed and not _OR.search(rest)))
        ):
            lists.append([part])
        else:
            lists[-1].append(part)
    return lists


@dataclass(slots=True)
class _Pair:
    is_day_first: bool
    days: Days | None = None
    clock: Clock | None = None

    def take(self, part: Days | Clock) -> bool:
        if isinstance(part, Days):
            if self.days:
                return False
            self.days = part
        elif not self.clock:
            self.clock = part
        elif part.part:
            self.clock = within(self.clock, part)
        elif self.clock.part:
            self.clock = within(part, self.clock)
        elif self.clock.latest is None and part.earliest is None:
            self.clock = replace(self.clock, latest=part.latest)
        else:
            return False
        return True


def _paired(
    listed: Sequence[Days | Clock], sentence: str
) -> list[tuple[Days | None, Clock | None]]:
    pairs: list[_Pair] = []
    for last, part in zip([None, *listed], listed, strict=False):
        is_bound = isinstance(part, Clock) and not part.part and part.earliest is None
        is_other = last is None or (_OR.search(sentence, last.end, part.start) and not is_bound)
        if is_other or not pairs[-1].take(part):
            pairs.append(_Pair(isinstance(part, Days)))
            pairs[-1].take(part)
    for earlier, later in pairwise(pairs):
        if earlier.is_day_first:
            later.days = later.days or earlier.days
        elif earlier.days:
            later.clock = later.clock or earlier.clock
    for earlier, later in reversed(list(pairwise(pairs))):
        if later.is_day_first:
            earlier.clock = earlier.clock or later.clock
        else:
            earlier.days = earlier.days or later.days
    return [(pair.days, pair.clock) for pair in pairs]
