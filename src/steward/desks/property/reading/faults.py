"""What is broken, and whose trade it is."""

import re
from dataclasses import dataclass

from steward.desks.property.conditions import Condition
from steward.desks.property.directory import Trade
from steward.desks.property.reading.plain import after, any_of, before, plain, word_set
from steward.desks.property.reading.sentences import sentences
from steward.desks.property.reading.words import trades, urgent
from steward.desks.property.reading.words.trades import Thing

_JOINT = re.compile(r"[,;] (?:and |also |plus |but |y )?| (?:and also|and|also|plus|y) ", re.I)
_POINTS_BACK = re.compile(r"(?:(?:and|so|now|also|,) ){0,3}(?:it|this|that|which|they|because)\b")
_OUTAGE = urgent.SIGNS[Condition.NO_POWER]
_ITS_PART = any_of(r"(?:light|bulb|fan) (?:in|inside) (?:the|my|our)$")
_CLEARLY = 6
"""The rank of a definite thing that is not just where the fault is."""
_NO_PARTS = word_set("outlet leak drain")
_POWERED = {Trade.ELECTRICAL, Trade.APPLIANCE, Trade.HVAC}
_MACHINES = word_set(
    "fridge stove microwave dryer washer dishwasher elevator air heating cooling hot_water"
)
"""Their own lights, switches and doors are a job for whoever mends the machine."""
_SAME_FIXTURE = (
    {"sink", "tap"},
    {"sink", "disposal"},
    {"sink", "pipe"},
    {"shower", "tap"},
    {"shower", "hot_water"},
    {"heating", "air"},
    {"cooling", "air"},
    {"light", "switch"},
    {"outlet", "power"},
)


@dataclass(frozen=True, slots=True)
class Problem:
    trade: Trade
    words: str
    """The sentences that tell of it."""


def trade_of(text: str) -> Trade:
    """Return the trade for the thing that is broken, not for what it is near."""
    thing = _broken_thing(text)
    return thing.trade if thing else Trade.GENERAL


def problems_in(text: str) -> tuple[Problem, ...]:
    """Return one problem with all the text, unless it clearly has faults for several trades."""
    told: dict[Trade, list[str]] = {}
    current: list[str] = []
    for sentence in sentences(text):
        for part in _parts(sentence):
            if trade := _own_trade(part):
                current = told.setdefault(trade, [])
            current.append(part)
    is_one_outage = told.keys() <= _POWERED and _OUTAGE.search(plain(text))
    if len(told) < 2 or is_one_outage:
        return (Problem(trade_of(text), text.strip()),)
    return tuple(Problem(trade, " ".join(parts)) for trade, parts in told.items())


def is_same_problem(earlier: str, later: str) -> bool:
    """Whether the later report is about the same thing, in the same place."""
    first, second = _broken_thing(earlier), _broken_thing(later)
    old, new = plain(earlier), plain(later)
    roams = first is not None and first.trade in {Trade.PEST, Trade.HVAC}
    if trades.ANOTHER.search(new) or (_differ(_rooms(old), _rooms(new)) and not roams):
        return False
    if _differ(*({found[0] for found in trades.WHICH_ONE.every(said)} for said in (old, new))):
        return False
    if first is None or second is None:
        return old == new
    names = {first.name, second.name}
    if len(names) == 1:
        return True
    if names in _SAME_FIXTURE:
        return bool(trades.NOT_DRAINING.search(old)) == bool(trades.NOT_DRAINING.search(new))
    if second.is_vague:
        return bool(second.phrases.search(old))
    if first.is_vague:
        return first.trade == second.trade and bool(first.phrases.search(new))
    return first.trade == second.trade and "pests" in names


def names_a_problem(text: str) -> bool:
    """Whether it says what is wrong, as "any news?" and "it's still broken" do not."""
    told = _not_yet_put_right(_told(text))
    things = [thing for said in told for _, thing in _ranked(said)]
    if any(thing.trade is Trade.PEST for thing in things):
        return True
    return bool(things) and any(
        trades.FAULT.search(said) or trades.COMPLAINT.search(said) for said in told
    )


def is_common_area(text: str) -> bool:
    """Whether the fault is in a part of the property that is nobody's home."""
    told = _told(text)
    said = " , ".join([said for said in told if trades.FAULT.search(said)] or told)
    if trades.AT_HOME.search(said):
        return False
    if trades.COMMON_AREA.search(said):
        return True
    return bool(trades.HALLWAY.search(said)) and _rooms(said) == {"hall"}


def _told(text: str) -> list[str]:
    """Return each sentence once, plain, without the things in it that are not at fault."""
    return [trades.NO_FAULT.without(plain(words)) for words in dict.fromkeys(sentences(text))]


def _not_yet_put_right(told: list[str]) -> list[str]:
    """Leave out each clause that says a trouble is over, and the old subject that it answers."""
    if told and trades.NOTHING_TO_DO.search(" . ".join(told[-2:])):
        return told if any(map(trades.ASKS_FOR_MORE.search, told)) else []
    if not any(map(trades.PUT_RIGHT.search, told)) or any(map(trades.STILL_WRONG.search, told)):
        return told
    fresh = [said for said in told if not said.startswith("re , ")]
    clauses = [clause for said in fresh for clause in re.split(" (?:,|and) ", said)]
    return [clause for clause in clauses if not trades.PUT_RIGHT.search(clause)]


def _broken_thing(text: str) -> Thing | None:
    """Return the first thing that is clearly at fault: what follows is mostly its consequences."""
    best: tuple[int, Thing] | None = None
    for at, said in enumerate(_told(text)):
        if not (ranked := _ranked(said)):
            continue
        rank, thing = max(ranked, key=lambda pair: pair[0])
        is_a_heading = at == 0 and len(said.split()) == 1 and thing.trade is not Trade.GENERAL
        at_fault = thing.trade is Trade.PEST or is_a_heading or trades.FAULT.search(said)
        rank = min(rank, _CLEARLY) + 3 * bool(at_fault)
        if best is None or rank > best[0]:
            best = rank, thing
    return best[1] if best else None


def _ranked(said: str) -> list[tuple[int, Thing]]:
    """Return the things named, in order, each with how likely it is to be the broken one."""
    named = [(found, thing) for thing in trades.THINGS for found in thing.phrases.every(said)]
    named.sort(key=lambda pair: (pair[0].start(), -pair[0].end()))
    ranked, reached = [], 0
    for at, (found, thing) in enumerate(named):
        if found.end() <= reached:
            continue
        reached = found.end()
        following = [
            other for place, other in named[at + 1 : at + 4] if place.start() == reached + 1
        ]
        ranked.append((_rank(found, thing, following[0] if following else None), thing))
    return ranked


def _rank(found: re.Match[str], thing: Thing, following: Thing | None) -> int:
    if thing.trade is Trade.PEST or thing.name == "roof":
        return 9
    ahead = before(found, 50)
    is_a_place = trades.AS_A_PLACE.search(ahead) and not trades.AS_THE_TOPIC.search(ahead)
    if thing.is_vague:
        return 0 if is_a_place else 1 if thing.trade is Trade.GENERAL else 2
    if thing.name in _MACHINES and (
        _ITS_PART.search(ahead) or (following and following.name not in _NO_PARTS)
    ):
        return 8
    if following and not following.is_vague and following.trade is not thing.trade:
        return 1
    if trades.IN_USE.search(ahead):
        return 3
    if is_a_place:
        return 3 if thing.trade in {Trade.PLUMBING, Trade.HVAC, Trade.APPLIANCE} else 1
    return 7 if trades.FAULT.search(after(found, 30)) else _CLEARLY


def _parts(sentence: str) -> list[str]:
    """Split a sentence only between clauses that each have a fault for a different trade."""
    starts, last, clause = [0], None, 0
    joints = [(joint.start(), joint.end()) for joint in _JOINT.finditer(sentence)]
    for end, following in (*joints, (len(sentence), len(sentence))):
        if trade := _own_trade(sentence[clause:end]):
            if last not in (None, trade):
                starts.append(clause)
            last = trade
        clause = following
    parts = [sentence[a:b] for a, b in zip(starts, [*starts[1:], len(sentence)], strict=True)]
    return [re.sub(r"(?:[,;]| and| also| plus| y){1,3}$", "", part.strip()) for part in parts]


def _own_trade(part: str) -> Trade | None:
    """Return the trade if this part reports a fault by itself."""
    said = trades.NO_FAULT.without(plain(part))
    ranked = _ranked(said)
    if not ranked or _POINTS_BACK.match(said):
        return None
    rank, thing = max(ranked, key=lambda pair: pair[0])
    is_a_result = thing.trade is Trade.GENERAL and trades.HARMED.search(said)
    is_definite = (rank > 3 or thing.name == "door") and not is_a_result
    if is_definite and (thing.trade is Trade.PEST or trades.FAULT.search(said)):
        return thing.trade
    return None


def _rooms(said: str) -> set[str]:
    return {room for room, phrases in trades.ROOMS.items() if phrases.search(said)}


def _differ(earlier: set[str], later: set[str]) -> bool:
    return bool(earlier and later and not earlier & later)
