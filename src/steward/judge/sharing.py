"""Finds the further requests of a mail, and shares its clauses out among them."""

import math
from collections.abc import Callable, Sequence
from typing import NamedTuple

from steward.judge.embedding import Floats
from steward.judge.text import asks, passages_of
from steward.judge.verdicts import REQUESTS, Intent, Request, Role

MOST_CLAUSES = 40
FEWEST_WORDS = 3
WORTH_A_LOOK = 0.15
"""A clause needs this chance of a further request for its passage to be read."""
SET_APART = 1.5
"""The log-odds that a request gains by a paragraph of its own, or an "also"."""
LEAD_IN = 1.0
"""What a statement loses if it comes before the main request, whose story it may only tell."""

Scorer = Callable[[str, Role], Floats]


class Clause(NamedTuple):
    text: str
    passage: int
    chances: dict[Intent, float]
    """Of each kind of request. Empty if it was not read."""

    def alone(self, intent: Intent) -> float:
        """To state a fault is to ask for its repair. All else must be asked for."""
        can_stand = intent is Intent.MAINTENANCE or asks(self.text)
        return self.chances.get(intent, 0) * can_stand


class Further(NamedTuple):
    intent: Intent
    chance: float
    start: int
    """The number of its first clause."""


def read_clauses(text: str, role: Role, score: Scorer) -> list[Clause]:
    found = [(clause, n) for n, passage in enumerate(passages_of(text)) for clause in passage]
    if len(found) < 2:
        return []
    long_enough = dict.fromkeys(each for each, _ in found if len(each.split()) >= FEWEST_WORDS)
    read = {
        clause: dict(zip(REQUESTS, score(clause, role).tolist(), strict=False))
        for clause in sorted(long_enough, key=asks, reverse=True)[:MOST_CLAUSES]
    }
    return [Clause(clause, passage, read.get(clause, {})) for clause, passage in found]


def further_requests(
    first: Intent, parts: Sequence[Clause], role: Role, score: Scorer
) -> list[Further]:
    """Each clause by itself, and the likeliest passage that the writer set apart."""
    # A prospect's questions about pets, deposits and terms are all part of the inquiry.
    is_prospect = first is Intent.LEAD and role is not Role.TENANT
    others = [Intent.MAINTENANCE] if is_prospect else [one for one in REQUESTS if one is not first]
    if not parts:
        return []
    main = max(range(len(parts)), key=lambda at: parts[at].chances.get(first, 0))
    found = [
        Further(intent, _shifted([chance], -LEAD_IN * (at < main and not asks(part.text))), at)
        for at, part in enumerate(parts)
        for intent in others
        if (chance := part.alone(intent))
    ]
    apart = [
        (part.chances.get(intent, 0), intent, part.passage)
        for part in parts
        for intent in others
        if part.passage != parts[main].passage
    ]
    if apart and max(apart)[0] >= WORTH_A_LOOK:
        by_clause, intent, passage = max(apart)
        within = [at for at, part in enumerate(parts) if part.passage == passage]
        text = " ".join(parts[at].text for at in within)
        by_passage = float(score(text, role)[REQUESTS.index(intent)])
        shift = 0 if within[0] < main and not asks(text) else SET_APART
        found = [one for one in found if one.intent is not intent or one.start not in within]
        found.append(Further(intent, _shifted([by_clause, by_passage], shift), within[0]))
    return found


def shared_out(
    first: Request, further: Sequence[Further], parts: Sequence[Clause]
) -> tuple[Request, ...]:
    """A clause that asks for nothing stays with the request before it, or else in its passage."""
    if not further:
        return (first,)
    own = {at: first.intent for at, part in enumerate(parts) if part.alone(first.intent) > 0.5}
    heads = own | {one.start: one.intent for one in further}
    for at in sorted(heads) if own else ():
        opening = next(n for n, part in enumerate(parts) if part.passage == parts[at].passage)
        heads.setdefault(opening, heads[at])
    owner = first.intent
    texts: dict[Intent, list[str]] = {first.intent: []}
    for at, part in enumerate(parts):
        owner = heads.get(at, owner)
        texts.setdefault(owner, []).append(part.text)
    chances = {one.intent: one.chance for one in sorted(further)}
    chances[first.intent] = max(first.confidence, *(part.alone(first.intent) for part in parts))
    return tuple(
        Request(intent, " ".join(found) or first.text, chances[intent])
        for intent, found in texts.items()
    )


def _shifted(chances: Sequence[float], shift: float) -> float:
    """The chance whose log-odds are the mean of theirs, plus `shift`."""
    bounded = [min(max(chance, 0.001), 0.999) for chance in chances]
    odds = sum(math.log(chance / (1 - chance)) for chance in bounded) / len(bounded)
    return 1 / (1 + math.exp(-odds - shift))
