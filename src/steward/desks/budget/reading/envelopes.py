"""Finds the envelope that some words stand for: by spelling, by whose it is, or by meaning."""

from collections.abc import Sequence
from dataclasses import replace

from steward.desks.budget.acts import Name
from steward.desks.budget.reading.situation import Situation
from steward.language.names import EVERYDAY_WORDS, Fit, find_mentions, is_short_for, keys_of
from steward.language.words import bare

ALIKE, CLEARLY_ALIKE = 0.42, 0.52
"""How near in meaning a name must be to be asked about, and to be taken."""
_LEAD = 0.06
"""By how much the nearest must beat the next."""
_MINE, _THEIRS = {"my", "mine", "me", "myself"}, {"his", "her", "hers", "him", "their", "theirs"}
_EMPTY = frozenset(
    {
        "the",
        "a",
        "an",
        "our",
        "own",
        "envelope",
        "envelopes",
        "balance",
        "category",
        "budget",
        "pot",
        "bucket",
        "one",
        "line",
    }
)
_POOL = {"unassigned", "pool", "ready to assign", "to budget", "unassigned money", "rta"}


def envelope_for(words: str, names: Sequence[str], situation: Situation) -> Name:
    said = [word for word in keys_of(words) if word not in _EMPTY]
    whose = _whose(said, situation)
    rest = " ".join(word for word in said if word not in {*_MINE, *_THEIRS, *situation.owners})
    spelt = find_mentions(words, names)
    if whole := [one for one in spelt if one.fit is not Fit.PART and _covers(one.typed, said)]:
        return Name(words, whole[0].candidates)
    if rest in _POOL:
        return Name(words, (), is_the_pool=True)
    # Somebody else's envelope is out of the question once the words say whose it is.
    others = situation.owners - whose if whose else frozenset()
    theirs = [name for name in names if whose & set(keys_of(name))]
    names = [name for name in names if name in theirs or not others & set(keys_of(name))]
    if not rest:
        return Name(words, tuple(theirs), is_a_guess=True)  # A person is no envelope.
    found = _by_spelling(rest, theirs) or _by_spelling(rest, names)
    name = found or _by_meaning(rest, names, situation)
    telling = " ".join(word for word in rest.split() if word not in EVERYDAY_WORDS)
    if not (found or name.envelope) and telling not in ("", rest):
        narrower = _by_meaning(telling, names, situation)  # "Money" makes all envelopes alike.
        name = narrower if narrower.envelope in name.candidates else name
    return replace(name, typed=words)


def like_its_neighbours(name: Name, beside: Sequence[Name], situation: Situation) -> Name:
    """In "from my fun money to his", the other name says which of his envelopes it is."""
    others = [one.envelope for one in beside if one is not name and one.envelope]
    kinds = [set(keys_of(one)) - situation.owners for one in others]
    alike = [one for one in name.candidates if set(keys_of(one)) - situation.owners in kinds]
    alike = [one for one in alike if one not in others]
    return Name(name.typed, tuple(alike)) if len(alike) == 1 else name


def is_spelt_out(words: str, name: Name) -> bool:
    """Whether the words are the envelope's name, and do not merely resemble it."""
    said = [word for word in keys_of(words) if word not in _EMPTY]
    mentions = find_mentions(words, name.candidates)
    return any(one.fit <= Fit.PLURAL and _covers(one.typed, said) for one in mentions)


def _covers(typed: str, said: Sequence[str]) -> bool:
    return set(said) <= set(keys_of(typed))


def _whose(said: Sequence[str], situation: Situation) -> frozenset[str]:
    partners = situation.owners - situation.writer
    if named := situation.owners.intersection(said):
        return named
    if _MINE.intersection(said):
        return situation.writer - _shared_words(situation)
    return partners if _THEIRS.intersection(said) else frozenset()


def _shared_words(situation: Situation) -> frozenset[str]:
    """A surname that stands in several envelopes' names tells nobody apart."""
    names = situation.letter.names
    with_partners = [n for n in names if (situation.owners - situation.writer) & set(keys_of(n))]
    return situation.writer.intersection(word for name in with_partners for word in keys_of(name))


def _by_spelling(words: str, names: Sequence[str]) -> Name | None:
    mentions = find_mentions(words, names)
    if mentions:
        best = min(mentions, key=lambda one: (-len(keys_of(one.typed)), one.fit))
        # "Dog food" holds the name Food, and is not that envelope for sure.
        is_partial = not _covers(best.typed, keys_of(words))
        if not is_partial or best.fit <= Fit.PLURAL or len(mentions) == 1:
            is_last = words.endswith((best.typed, "fund", "money", "stuff", "bill"))
            return Name(words, best.candidates, is_a_guess=is_partial and not is_last)
    said = set(keys_of(words))
    holding = [name for name in names if said <= set(keys_of(name))]
    short = holding or [name for name in names if is_short_for(words, name)]
    return Name(words, tuple(short)) if short else None


def _by_meaning(words: str, names: Sequence[str], situation: Situation) -> Name:
    likeness = situation.model.likeness(words, [bare(name) or name for name in names])
    ranked = sorted(zip(likeness or (), names, strict=False), reverse=True)
    if not ranked or ranked[0][0] < ALIKE:
        return Name(words, ())
    best = ranked[0][0]
    close = tuple(name for near, name in ranked[:3] if best - near < _LEAD)
    return Name(words, close, is_a_guess=best < CLEARLY_ALIKE)
