"""What a renter's mail says about a tour."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta

from steward.desks.property.leasing.words import tours as words
from steward.language.times.mentions import (
    Mention,
    completed,
    mentions,
    nearest,
    respelled_sentences,
)
from steward.language.times.spelling import LONGEST


@dataclass(frozen=True, slots=True)
class Wish:
    wanted: tuple[Mention, ...] = ()
    """In their order of preference."""
    ruled_out: tuple[Mention, ...] = ()
    pick: int | None = None
    """An index into the times that we offered."""
    shift: timedelta | None = None
    """How far to move their tour, as in "an hour later"."""
    leaning: str = ""
    """`earlier` or `later`, where they say no more than that."""
    keeps_clock: bool = False
    asks_for_tour: bool = False
    asks_for_others: bool = False
    asks_for_hours: bool = False
    has_toured: bool = False
    agrees: bool = False
    is_hedged: bool = False
    """They name a time without quite asking for it."""
    is_additional: bool = False
    moves: bool = False
    keeps: bool = False
    """They take back a wish to move it."""
    cancels: bool = False
    cannot_come: bool = False
    closes: bool = False
    """They round off the exchange, as with "I'll think about it"."""
    withdraws: bool = False
    """They are no longer looking."""


def read_wish(text: str, now: datetime, *, is_expected: bool) -> Wish:
    """`is_expected` means that we have offered times, so that a bare "Thursday" is an answer."""
    said = respelled_sentences(text)

    def says(pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, said))

    asks_for_tour = says(words.TOUR) or says(words.WHAT_TIMES)
    timed, ends_work = words.OFF_WORK.subn("am busy until", text)
    # Their own hour outranks our guess at when work ends.
    found = mentions(words.AFTER_WORK.sub("", timed) if ends_work else timed, now)
    about_tour = completed(
        [kept for each in found if (kept := _about_tour(each, is_expected or asks_for_tour))]
    )
    wanted = tuple(each for each in about_tour if not each.is_ruled_out)
    ruled_out = tuple(each for each in about_tour if each.is_ruled_out)
    is_brief = not any("?" in sentence for sentence in said)
    leaning = words.LEANING.search("\n".join(sentence for sentence in said if "?" in sentence))
    return Wish(
        wanted=wanted,
        ruled_out=ruled_out,
        pick=next((n for sentence in said if (n := _pick(sentence)) is not None), None),
        shift=_shift(said),
        leaning=leaning[1].replace("sooner", "earlier") if leaning else "",
        keeps_clock=says(words.SAME_CLOCK),
        asks_for_tour=asks_for_tour,
        asks_for_others=says(words.OTHER_TIMES) or bool(leaning),
        asks_for_hours=says(words.WHAT_HOURS),
        has_toured=says(words.HAS_TOURED),
        agrees=any(_agrees(sentence, is_brief) for sentence in said[:3]) and not says(words.HEDGES),
        is_hedged=any(words.HEDGES.search(each.sentence) for each in wanted)
        or any(
            words.HEDGES.search(sentence) and words.OF_THE_TIME.search(sentence)
            for sentence in said
        ),
        is_additional=says(words.ADDITIONAL),
        moves=_states(words.MOVES, said),
        keeps=_states(words.KEEPS, said),
        cancels=_states(words.CANCELS, said),
        cannot_come=_states(words.CANNOT_COME, said)
        or _states(words.CANNOT_THEN, [each.sentence for each in ruled_out]),
        closes=says(words.CLOSING),
        withdraws=_states(words.WITHDRAWS, said) and is_brief and not wanted,
    )


def with_picks_spelled_out(text: str, offered: Sequence[datetime]) -> str:
    """Beside a list, "the 2nd" is its second time, unless a time in it is on the 2nd."""

    def spelled_out(found: re.Match[str]) -> str:
        number = int(found[1] or found[2])
        if found[1] and any(slot.day == number for slot in offered):
            return found[0] if found[0][0].isalpha() else f"the {found[0]}"
        return f"option {number}" if number <= len(offered) else found[0]

    def in_sentence(found: re.Match[str]) -> str:
        spelled = words.BARE_ORDINAL.sub(spelled_out, found[0])
        is_a_date = "?" in spelled or re.search(r"(?i)\b(?:on|after|by) option", spelled)
        is_a_pick = any(_pick(said) is not None for said in respelled_sentences(spelled))
        is_kept = "option" in spelled and (is_a_date or not is_a_pick)
        return found[0] if is_kept else spelled

    if not offered[1:] or not words.BARE_ORDINAL.search(text):
        return text
    return re.sub(r"[^.!?\n]+\??", in_sentence, text[:LONGEST])


def is_arranging(question: str, now: datetime) -> bool:
    """Whether a question is answered by booking, moving or offering a time."""
    wish = read_wish(question, now, is_expected=True)
    is_asking = wish.asks_for_tour or wish.asks_for_others or wish.moves or wish.cancels
    return is_asking or bool(wish.wanted or wish.shift) or wish.pick is not None


def _about_tour(mention: Mention, is_expected: bool) -> Mention | None:
    before, after = mention.before, mention.after
    cue = nearest(before, after, words.BUSY, words.ARRANGES, words.OTHER_MATTER)
    if cue is words.BUSY:
        is_free = mention.is_ruled_out and not re.search(r"busy|can't", before)
        return None if is_free else Mention(mention.days, mention.clock, is_ruled_out=True)
    if cue is words.OTHER_MATTER or re.match(r" (?:move|start|lease)", after):
        return None
    if cue or mention.is_ruled_out:
        return mention
    is_timed = bool(mention.days and mention.clock)
    if not is_timed and words.ON_OFFER.search(
        before
    ):  # Of the unit, as in "Is it available May 1?"
        is_soon = mention.days and not mention.days.last
        return mention if is_expected and (mention.clock or is_soon) else None
    is_bare = len(_of_substance(f"{before} {after}")) <= is_timed + is_expected
    return mention if is_bare and (is_expected or is_timed) else None


def _pick(sentence: str) -> int | None:
    for clause in sentence.split(","):
        for pattern, index in words.PICKS:
            rest, count = pattern.subn("", clause)
            # "First, is there parking?" and "Is the second one free?" choose nothing.
            is_aside = clause == "first" or re.search(r"\bnot?\b|n't|\bis the\b", clause)
            if count and not is_aside and not _of_substance(rest):
                return index
    return None


def _of_substance(text: str) -> list[str]:
    return re.findall(r"\w+", words.SMALL_TALK.sub("", text))


def _shift(said: list[str]) -> timedelta | None:
    for sentence in said:
        for pushed, count, unit, way in words.SHIFT.findall(sentence):
            if pushed or (way and re.search(r"\b(?:can|could)\b", sentence)):
                step = timedelta(minutes={"min": 1, "hour": 60, "week": 7 * 24 * 60}[unit])
                step *= int(count) if count.isdigit() else 0.5 if "half" in count else 1
                return step if (pushed or way) in ("back", "later") else -step
    return None


def _agrees(sentence: str, is_brief: bool) -> bool:
    clause = re.split(r"[,;]| - | and | but ", sentence)[0]
    is_plain = not _of_substance(clause) and not re.search(r"\bnot?\b|n't|\?| but ", sentence)
    is_nod = is_brief and words.NODS.search(clause) and not _of_substance(sentence)
    return is_plain and bool(words.AGREES.search(clause) or is_nod)


def _states(pattern: re.Pattern[str], said: list[str]) -> bool:
    """Whether they say it, and do not merely suppose or deny it."""
    return any(
        not words.SUPPOSING.search(
            re.split(r",(?! can| could)| so | but ", sentence[: found.start()])[-1]
        )
        for sentence in said
        for found in pattern.finditer(sentence)
    )
