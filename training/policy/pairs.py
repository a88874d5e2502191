"""Pairs questions with policies that answer them, that nearly do, and that are on other things."""

import random
import re
import tomllib
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

import torch

_NEIGHBOURS = 25
"""In use, only the policies nearest to a question are looked at. So it is in training."""
_THE_SAME = 0.6
"""Two policies that are this near may be on one subject, though their tables differ in name."""


@dataclass(frozen=True, eq=False)
class Subject:
    name: str
    points: str
    """The names of those that its policies answer, parted by spaces."""
    policies: Sequence[tuple[str, str]]
    answered: Sequence[str]
    near: Sequence[str]


def subjects() -> list[Subject]:
    files = sorted(Path(__file__).with_name("text").glob("*.toml"))
    tables = (tomllib.loads(file.read_text(encoding="utf-8"))["subject"] for file in files)
    return [Subject(**one) for table in tables for one in table]


def pairs(
    meaning_of: Callable[[str], torch.Tensor], rng: random.Random
) -> Iterator[tuple[str, str, bool]]:
    """A question, a policy, and whether it answers the question. It never ends."""
    every = subjects()
    meanings = torch.stack([meaning_of(" ".join(one.policies[0])) for one in every])
    others = {
        subject: [
            every[at]
            for at in likeness.argsort(descending=True).tolist()
            if likeness[at] < _THE_SAME and every[at].name != subject.name
        ]
        for subject, likeness in zip(every, meanings @ meanings.T, strict=True)
    }
    while True:
        subject, chance = rng.choice(every), rng.random()
        policy = " ".join(rng.choice(subject.policies))
        if chance < 0.04:
            yield rng.choice(subject.policies)[0], policy, True
        elif chance < 0.33:
            yield rng.choice(subject.answered), policy, True
        elif chance < 0.39:
            asked = rng.choice([*subject.answered, *(one[0] for one in subject.policies * 3)])
            other = rng.choice(others[subject][: 4 * _NEIGHBOURS])
            if changed := _about_another(asked, subject, other, rng):
                yield changed, policy, False
        elif chance < 0.62:
            yield rng.choice(subject.near), policy, False
        else:
            other = rng.choice(others[subject][: _NEIGHBOURS if chance < 0.78 else None])
            asked = rng.choice([*other.answered, *other.near, *(one[0] for one in other.policies)])
            yield asked, policy, False


def _about_another(asked: str, subject: Subject, other: Subject, rng: random.Random) -> str | None:
    """The same question about another thing, as "store my skis" is beside "store my bike"."""
    own, theirs = (re.findall(r"[a-z]{4,}", one.name) for one in (subject, other))
    named = "|".join(rf"\b{word.removesuffix('s')}\w*" for word in own)
    if not (own and theirs and re.search(named, asked, re.IGNORECASE)):
        return None
    return re.sub(named, rng.choice(theirs), asked, flags=re.IGNORECASE)
