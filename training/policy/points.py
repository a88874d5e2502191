"""The points that people ask a landlord about, and whole policies composed from their text."""

import random
import re
from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field
from pathlib import Path

_FOLDER = Path(__file__).with_name("points")
_ALSO = re.compile(r" \[(.+)\]$")
_PLAIN = 2
"""So many of a point's first questions are plain enough to head a policy."""


@dataclass(eq=False)
class Point:
    name: str
    """Its topic and what is asked of it, as in `gym.hours`."""
    implied: set[str] = field(default_factory=set)
    questions: list[str] = field(default_factory=list)
    statements: list[tuple[str, set[str]]] = field(default_factory=list)
    """Each with the other points that it happens to answer."""


@dataclass(eq=False)
class Topic:
    headings: list[str] = field(default_factory=list)
    points: dict[str, Point] = field(default_factory=dict)


@dataclass(frozen=True)
class Composed:
    question: str
    answer: str
    answered: frozenset[str]


def topics() -> dict[str, Topic]:
    """A topic or a point may stand in several files, and then has the text of all."""
    found: dict[str, Topic] = {}
    for file in sorted(_FOLDER.glob("*.txt"), key=lambda one: (one.stem.startswith("more"), one)):
        for line in filter(None, file.read_text(encoding="utf-8").splitlines()):
            if line[0] == "#":
                name, _, headings = line[2:].partition(": ")
                topic = found.setdefault(name, Topic())
                topic.headings += filter(None, headings.split(" | "))
            elif line[0] not in "?!":
                own, _, implied = line.partition(" > ")
                point = topic.points.setdefault(own, Point(f"{name}.{own}"))
                point.implied |= _in_full(implied, name)
            elif line[0] == "?":
                point.questions += line[2:].split(" | ")
            else:
                point.statements += [
                    (_ALSO.sub("", text), _in_full("".join(_ALSO.findall(text)), name))
                    for text in line[2:].split(" | ")
                ]
    return found


def _in_full(names: str, topic: str) -> set[str]:
    return {one if "." in one else f"{topic}.{one}" for one in names.split()}


def points_of(found: dict[str, Topic]) -> dict[str, Point]:
    return {point.name: point for topic in found.values() for point in topic.points.values()}


def composed(found: dict[str, Topic], rng: random.Random) -> Iterator[Composed]:
    """Policies of one to four statements on a topic, in turn for each statement. It never ends."""
    every = points_of(found)
    while True:
        for topic in found.values():
            told = [point for point in topic.points.values() for _ in point.statements]
            for first in told:
                points = dict.fromkeys([first, *rng.choices(told, k=rng.choice((0, 1, 1, 2, 3)))])
                said = [rng.choice(point.statements) for point in points]
                answered = {point.name for point in points}.union(*(also for _, also in said))
                answered = answered.union(*(every[one].implied for one in answered))
                is_general = topic.headings and rng.random() < 0.4
                headings = topic.headings if is_general else first.questions[:_PLAIN]
                answer = _joined([text for text, _ in said], rng)
                yield Composed(rng.choice(headings), answer, frozenset(answered))


def _joined(sentences: Sequence[str], rng: random.Random) -> str:
    text, *rest = rng.sample(sentences, len(sentences))
    for one in rest:
        joint = rng.choice((". ", ". ", ". ", ", and ", "; "))
        text = text.removesuffix(".") + joint + (one if joint == ". " else one[0].lower() + one[1:])
    return text
