"""Whether a mail takes back a word of danger: denied, supposed, planned, long past or mended.

A missed report costs far more than a false alarm, so each reason counts only in the sign's own
clause, and most give way to any word that the trouble goes on.
"""

import re
from dataclasses import dataclass

from steward.desks.property.conditions import EMERGENCIES, SAME_DAY, Condition
from steward.desks.property.reading.plain import after, before
from steward.desks.property.reading.words import harmless

_SMOKY = {Condition.FIRE, Condition.SMOKE, Condition.CARBON_MONOXIDE}
_OPENING_WORDS = 4
"""As few as these ahead of a comma belong to what follows: "Back in May, there was a fire"."""


@dataclass(frozen=True, slots=True)
class Line:
    """A sentence among its neighbours."""

    words: str
    is_question: bool
    said: str
    """Plain, with the harmless senses of its words blanked."""
    following: str
    around: str
    """This sentence and those next to it, with nothing blanked."""


def is_taken_back(condition: Condition, found: re.Match[str], line: Line) -> bool:
    ahead, behind = before(found), after(found)
    if harmless.DENIED.search(ahead) and not harmless.NEVER_SO_BAD.search(behind):
        return True
    if harmless.NOT_AN_EVENT.search(behind) or _is_everyday(condition, found, line):
        return True
    if _is_standing_advice(found):
        return True
    if line.is_question and _only_enquires(condition, found, line):
        return True
    clause = _clause(found)
    if harmless.REPORTED.search(f"{clause} {behind.partition('. ')[0][:60]}"):
        return not harmless.HERE.search(f"{ahead} {found[0]} {behind}")
    if harmless.SUPPOSED.search(ahead) or harmless.ONLY_FEARED.search(found[0]):
        return not harmless.AT_THIS_MOMENT.search(f"{behind} {line.following[:120]}")
    if _is_planned(condition, found, clause):
        return True
    if _is_happening(found):
        return False
    if _is_an_old_story(condition, line):
        return True
    if harmless.GOES_ON.search(f"{ahead} {found[0]} {behind} {line.following[:120]}"):
        return False
    is_past = harmless.LONG_AGO.search(clause) or harmless.HOUSE_HUNTING.search(line.around)
    return bool(is_past) or _is_mended(found, line)


def _is_an_old_story(condition: Condition, line: Line) -> bool:
    if harmless.GOES_ON.search(line.said[:600]):
        return False
    ending = harmless.OVER_AND_DONE.get(condition)
    is_dated = harmless.LONG_AGO.search(line.around) or harmless.DAYS_AGO.search(line.around)
    is_over = is_dated and ending and ending.search(line.around)
    return bool(is_over or harmless.A_MEMORY.search(line.said[:600]))


def _clause(found: re.Match[str]) -> str:
    *earlier, ahead = harmless.NEW_CLAUSE.pattern.split(before(found, 160) + " " + found[0][:1])
    if len(earlier) == 1 and len(earlier[0].split()) <= _OPENING_WORDS:
        ahead = f"{earlier[0]} {ahead}" if harmless.OPENS_WITH_A_TIME.search(earlier[0]) else ahead
    behind = harmless.NEW_CLAUSE.pattern.split(after(found))[0]
    return " ".join(f"{ahead[:-1]} {found[0]} {behind}".split())


def _is_happening(found: re.Match[str]) -> bool:
    lead = " ".join(before(found, 40).split()[-3:])
    return bool(harmless.IS_HAPPENING.search(f"{lead} {found[0]}"))


def _is_standing_advice(found: re.Match[str]) -> bool:
    start = found.string.rfind(" . ", max(0, found.start() - 400), found.start())
    said = found.string[start + 3 : start + 403] if start >= 0 else found.string[:400]
    said = said.partition(" . ")[0]
    return bool(harmless.INSTRUCTIONS.search(said)) and not harmless.THE_WRITER.search(said)


def _only_enquires(condition: Condition, found: re.Match[str], line: Line) -> bool:
    if condition in SAME_DAY and harmless.ASKS_ABOUT.search(before(found)):
        return True
    return bool(harmless.FOR_REFERENCE.search(line.around)) and not _is_happening(found)


def _is_planned(condition: Condition, found: re.Match[str], clause: str) -> bool:
    """Whether it is a drill or a notice of works. What an inspection finds is still a report."""
    is_alarm = bool(harmless.AN_ALARM.search(found[0]))
    if harmless.FOREWARNED.search(clause):
        return True
    if is_alarm and harmless.A_DRILL.search(f"{before(found)} {found[0]} {after(found)}"):
        return True
    if harmless.DISCOVERED.search(clause) or _is_happening(found):
        return False
    return (is_alarm or condition not in EMERGENCIES) and bool(harmless.PLANNED.search(clause))


def _is_mended(found: re.Match[str], line: Line) -> bool:
    """The mending must be of this: "smoke in the hall, and the sink was fixed" is a report."""
    own, *later = harmless.NEW_CLAUSE.pattern.split(f"{after(found)} . {line.following[:120]}")
    about_it = [clause for clause in later if harmless.REFERS_BACK.search(clause.strip())]
    if any(map(harmless.MENDED.search, (own, *about_it))):
        return True
    if harmless.SIGNED_OFF.search(after(found)):
        return True
    ahead = re.split(r" (?:,|\.|and|but|y|pero)(?: |$)", before(found, 60))[-1]
    return bool(harmless.MENDING.search(ahead))


def _is_everyday(condition: Condition, found: re.Match[str], line: Line) -> bool:
    """Whether it is a flat battery, burnt toast, a smoker or a headache from noise."""
    if condition not in _SMOKY:
        return False
    if found[0].startswith("headache") and harmless.NOISE.search(line.around):
        return not harmless.AN_ALARM.search(line.around)
    if harmless.AN_ALARM.search(found[0]) or harmless.IS_SOUNDING.search(found[0]):
        return _is_a_nuisance_alarm(condition, found[0], line.around)
    if condition is not Condition.SMOKE or harmless.MORE_THAN_TOBACCO.search(line.around):
        return False
    smokers = harmless.SMOKERS.every(line.around)
    return any(not harmless.NOT_THEM.search(before(smoker)) for smoker in smokers)


def _is_a_nuisance_alarm(condition: Condition, found: str, around: str) -> bool:
    if harmless.IS_UNWELL.search(around):
        return False
    if condition is not Condition.CARBON_MONOXIDE and harmless.NUISANCE.search(around):
        return True
    if harmless.IS_SOUNDING.search(found):
        return condition is Condition.SMOKE and bool(harmless.SURELY_THE_BATTERY.search(around))
    return bool(harmless.LOW_BATTERY.search(around) and not harmless.NEW_BATTERY.search(around))
