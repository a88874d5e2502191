"""What a renter's acts say about a tour, with their times resolved."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from steward.desks.property.reading import acts
from steward.desks.property.reading.acts import PropertyAct, PropertyReading
from steward.desks.property.reading.clauses import SURE
from steward.language.consent import has_a_condition
from steward.language.times.mentions import TimeMention, completed, mentions
from steward.language.times.spelling import either, respelled
from steward.language.words import any_of, plain


@dataclass(frozen=True, slots=True)
class TourRequest:
    wanted: tuple[TimeMention, ...] = ()
    """In their order of preference."""
    ruled_out: tuple[TimeMention, ...] = ()
    pick: int | None = None
    """An index into the times that we offered."""
    shift: timedelta | None = None
    """How far to move their tour, as in "an hour later"."""
    leaning: str = ""
    """`earlier` or `later`, where they say no more than that."""
    keeps_clock: bool = False
    asks_for_tour: bool = False
    asks_for_others: bool = False
    """None of the times in hand will do."""
    is_asking: bool = False
    """They put a time as a question, and so do not simply accept it."""
    agrees: bool = False
    is_hedged: bool = False
    """They name a time without quite asking for it."""
    is_additional: bool = False
    cancels: bool = False
    cannot_come: bool = False
    withdraws: bool = False
    """They are no longer looking."""
    may_cancel: bool = False
    """They speak of not coming, but with a condition, or beside words that were not read."""

    @property
    def names_a_time(self) -> bool:
        return bool(self.wanted or self.shift or self.keeps_clock) or self.pick is not None


_PICKS = (
    (either(r"first(?! thing| week| of)|top|earliest|soonest|earlier one|primer[oa]"), 0),
    (either(r"second|middle|segund[oa]"), 1),
    (either(r"third|tercer[oa]"), 2),
    (either(r"last|bottom|latest|later one|ultim[oa]"), -1),
    (either(r"(?:any|either|all)(?: of th\w+| one|$)|whichever|cualquiera"), 0),
)
_NUMBERED = either(
    r"(?:opt(?:ion)?|number|slot|choice|opcion|numero|#) ?#?(?P<place>[123]|one)",
    r"(?P<nth>[123])(?:st|nd|rd)(?P<of_the_list> one| option| slot| time| choice)?",
)
_SHIFT = either(
    r"(half (?:an )?|media |an? |one |una |\d\d? ?)(hour|hr|hora|min|day|week|semana)\w*"
)
_MINUTES = {"min": 1, "hour": 60, "hr": 60, "hora": 60, "day": 1440}
_MINUTES |= {"week": 10_080, "semana": 10_080}
_EARLIER = either(r"earlier|sooner|early|up(?! for)|forward|antes|mas temprano|adelant\w+")
_LATER = either(r"later|back|push\w*|delay\w*|postpone|despues|mas tarde")
_SAME_CLOCK = either(r"(?:same|keep the) (?:time|hour)|meant|misma hora")
_ADDITIONAL = either(r"also|as well|too(?= ?[.?!]|$)|(?:another|second) (?:tour|viewing)|tambien")
_BETWEEN = re.compile(r"\W*(?:(?:at|on|or|and|around|in the|a las?|o|y|el)\b\W*)*", re.IGNORECASE)
_OR = any_of(r"or|else|otherwise|o")
_BARE_ORDINAL = re.compile(r"\d\d?(?:st|nd|rd|th)\b")
_BARE_CLOCK = re.compile(r"(?:the )?(\d\d?(?:[:.]\d\d)?|one)\W*", re.IGNORECASE)


def read_wish(
    given: Sequence[PropertyAct],
    now: datetime,
    offered: Sequence[datetime] = (),
    *,
    is_whole: bool = True,
) -> TourRequest:
    """`offered` are in the home's zone. `is_whole` unless some of the mail was not read."""
    timed = [act for act in given if isinstance(act, acts.Time | acts.WantsTour | acts.Yes)]
    picks = [_pick(act, offered, now) for act in timed]
    wanted = completed(
        [
            mention
            for act, pick in zip(timed, picks, strict=True)
            for mention in (_wanted(act, now) if pick is None else ())
        ]
    )
    wanted = _day_with_its_hour(wanted, timed)
    said = respelled(" ".join(act.words for act in timed if not isinstance(act, acts.Yes)))
    has_a_hedge = any(isinstance(act, acts.Hedge) for act in given)
    shift = _shift(said) if not any(one.clock and one.clock.exact for one in wanted) else None
    named = TourRequest(
        tuple(replace(one, is_ruled_out=False) for one in wanted if not shift),
        tuple(one for act in given for one in _ruled_out(act, now)),
        next((pick for pick in picks if pick is not None), None),
        shift,
        keeps_clock=bool(_SAME_CLOCK.search(said)),
    )
    ending = [act for act in given if isinstance(act, acts.Cancel | acts.Cannot | acts.Leave)]
    is_plain = is_whole and not has_a_hedge
    plain = {type(act) for act in ending if is_plain and _is_outright(act, given)}
    is_refused = any(isinstance(act, acts.Cannot) for act in given) and not named.ruled_out
    asks = any(isinstance(act, acts.WantsTour | acts.Time) for act in given)
    leaning = "earlier" if _EARLIER.search(said) else "later" if _LATER.search(said) else ""
    is_exact = named.pick is not None or shift or any(one.clock for one in wanted)
    return replace(
        named,
        leaning="" if is_exact else leaning,
        asks_for_tour=asks,
        asks_for_others=not named.names_a_time and (is_refused or (asks and not named.ruled_out)),
        is_asking="?" in said,
        agrees=any(isinstance(act, acts.Yes) for act in given) and is_plain,
        # Where the words themselves seem to turn the time down, the model may have erred.
        is_hedged=has_a_hedge
        or any(isinstance(act, acts.Time) and act.is_unsure for act in given)
        or any(one.is_ruled_out for one in wanted),
        is_additional=bool(_ADDITIONAL.search(said))
        and not (
            ending
            or named.ruled_out
            or any(isinstance(act, acts.Time) and act.ruled_out for act in given)
        ),
        cancels=acts.Cancel in plain,
        cannot_come=acts.Cannot in plain,
        withdraws=acts.Leave in plain and not asks,
        may_cancel=bool(ending or has_a_hedge) and not plain,
    )


def with_the_one_time(wish: TourRequest, mail: str, now: datetime) -> TourRequest:
    """For a renter with no tour, in whose acts no whole time was found.

    If their mail names just one, the reader may have missed it, so they are asked about that one.
    """
    if (
        wish.pick is not None
        or wish.ruled_out
        or any(one.days and one.clock for one in wish.wanted)
    ):
        return wish
    named = mentions(mail, now)
    if len(wish.wanted) == 1 and (hour := wish.wanted[0].clock) and hour.exact:
        # As in "I am in town on Thursday, so could I come at 2?".
        own = {one.sentence for one in named if one.clock and one.clock.exact == hour.exact}
        days = [one for one in named if one.days]
        if len(days) == 1 and days[0].sentence in own and not days[0].is_ruled_out:
            return replace(wish, wanted=(replace(wish.wanted[0], days=days[0].days),))
    named = completed(named) if any(one.clock for one in wish.wanted) else named
    exact = [one for one in named if one.days and one.clock and one.clock.exact]
    if len(exact) != 1 or exact[0].is_ruled_out or len(named) > 2:
        return wish
    return replace(wish, wanted=(exact[0],), is_hedged=True, asks_for_others=False)


def _day_with_its_hour(
    wanted: list[TimeMention], timed: Sequence[PropertyAct]
) -> list[TimeMention]:
    """An aside may stand between the two, as in "on Friday (my day off) at 10"."""
    days = [one for one in wanted if one.days and not one.clock]
    hours = [one for one in wanted if one.clock and not one.days]
    is_a_pair = len(wanted) == 2 and len(days) == len(hours) == 1
    is_a_choice = _OR.search(plain(" ".join(act.words for act in timed)))
    return [replace(days[0], clock=hours[0].clock)] if is_a_pair and not is_a_choice else wanted


def _is_outright(ending: PropertyAct, given: Sequence[PropertyAct]) -> bool:
    """A yes or a no after it takes it back, as in "Cancel. No, wait, we can come"."""
    is_taken_back = any(
        isinstance(one, acts.Yes | acts.No) and one.span > ending.span for one in given
    )
    return ending.confidence >= SURE and not (is_taken_back or has_a_condition(ending.words))


def _wanted(act: PropertyAct, now: datetime) -> list[TimeMention]:
    """Where a clause holds one time, all its words count, in case the reader marked only some."""
    if not isinstance(act, acts.Time):
        return [one for one in completed(mentions(act.words, now)) if not one.is_ruled_out]
    rest = act.words
    for words in act.ruled_out:
        rest = rest if any(words in one for one in act.wanted) else rest.replace(words, "then", 1)
    whole, marked = completed(mentions(rest, now)), _times(act.wanted, act.words, now)
    if len(whole) != 1 or marked[1:] or (marked and _is_another_hour(marked[0], whole[0])):
        return marked or [one for one in whole if not act.wanted and not one.is_ruled_out]
    is_refused = whole[0].is_ruled_out and not act.ruled_out
    return [replace(whole[0], is_ruled_out=is_refused)] if marked or not is_refused else []


def _is_another_hour(marked: TimeMention, found: TimeMention) -> bool:
    """A bare "4" is an hour only where it is marked, so its clause may show another or none."""
    if not (marked.clock and found.clock):
        return bool(marked.clock)
    hours = {one.hour % 12 for one in (found.clock.earliest, found.clock.latest) if one}
    return bool(hours and marked.clock.exact and marked.clock.exact.hour % 12 not in hours)


def _ruled_out(act: PropertyAct, now: datetime) -> list[TimeMention]:
    if not isinstance(act, acts.Time | acts.Cannot):
        return []
    found = _times(act.ruled_out, act.words, now)
    if not found and not (isinstance(act, acts.Time) and act.wanted):
        whole = completed(mentions(act.words, now))
        found = [one for one in whole if one.is_ruled_out or isinstance(act, acts.Cannot)]
    return [_busy(one) for one in found]


def _busy(mention: TimeMention) -> TimeMention:
    return replace(mention, is_ruled_out=True)


def _times(marked: Sequence[str], clause: str, now: datetime) -> list[TimeMention]:
    """Neighbours are read together, so that "Thursday or Friday at 2" has 2 for both."""
    text, at = "", 0
    for words in marked:
        start = max(clause.find(words, at), at)
        gap = clause[at:start] if text and _BETWEEN.fullmatch(clause, at, start) else ". "
        clock = _BARE_CLOCK.fullmatch(words)
        spelled = f"at {clock[1]}" if clock and "at" not in gap else words
        text += f"{gap} {'the ' * bool(_BARE_ORDINAL.match(words))}{spelled}"
        at = start + len(words)
    return completed(mentions(text, now))


def _pick(act: PropertyAct, offered: Sequence[datetime], now: datetime) -> int | None:
    """Beside a list, "the 2nd" is its second time, unless a time in it is on the 2nd."""
    if not offered or isinstance(act, acts.WantsTour):
        return None
    marked = act.wanted if isinstance(act, acts.Time) else ()
    rest = act.words
    for words in act.ruled_out if isinstance(act, acts.Time) else ():
        rest = rest.replace(words, "", 1)
    said, found = respelled(rest), mentions(rest, now)
    if any(one.clock for one in found) or found[1:]:
        return None
    if numbered := _NUMBERED.search(said):
        place = int((numbered["place"] or numbered["nth"]).replace("one", "1"))
        is_a_date = numbered["nth"] and not numbered["of_the_list"]
        is_elsewhere = found and not re.search(rf"(?<!on )\bthe {numbered[0]}(?! of)", said)
        if is_a_date and (is_elsewhere or any(slot.day == place for slot in offered)):
            return None
        return place - 1 if place <= len(offered) else None
    for text in () if found else (*map(respelled, marked), said):
        if picked := {index for pattern, index in _PICKS if pattern.search(text)}:
            return picked.pop() if len(picked) == 1 else None
    return None


def _shift(said: str) -> timedelta | None:
    found, is_earlier = _SHIFT.search(said), _EARLIER.search(said)
    if not found or not (is_earlier or _LATER.search(said)):
        return None
    count = found[1].strip()
    times = int(count) if count.isdigit() else 0.5 if count.startswith(("half", "media")) else 1
    return timedelta(minutes=_MINUTES[found[2]] * times) * (-1 if is_earlier else 1)


def says_they_are_late(reading: PropertyReading) -> bool:
    """And asks nothing beside it."""
    return "?" not in reading.text and bool(_LATE.search(plain(reading.text)))


_LATE = any_of(r"late|behind|delayed|stuck|tarde")
