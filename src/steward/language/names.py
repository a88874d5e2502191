"""The one reader of names, such as envelopes' and payees'. It forgives emoji, plurals and typos."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum
from functools import lru_cache

from rapidfuzz.distance import OSA

from steward.language.spans import Span

_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*(?:['’]s\b)?|&")

EVERYDAY_WORDS = frozenset(
    """
    a about account after again all already also am amount an and another any anything are around as
    at back balance balances be because been before behind being bill bills bit borrow both bucks
    budget but by came can card cards care case cash cause chance change charge check city close
    come coming could cover covered current date day days deposit did do does doing dollar dollars
    done down due during each else empty enough envelope envelopes even every everything extra few
    fine first fix fixed for friday from fund funds general get gets getting give given gives go
    goes going gone good got great had has have having hello help her here hers his hold holds home
    hope hours house how i if in into is issue it its just keep know last late later least leave
    left less let life like likely little long look looks lost lot low main make making many may
    maybe me mean might misc miss missing monday money month monthly months more morning most move
    moved moves moving much must my need needed needs net never new next night no not note notes
    nothing now of off ok okay old on once one only or order other others our out over own paid part
    party pay paying payment place plan plans please point pretty problem pull put quite rather
    ready really rest right run running said same saturday save saying see seem seems send sent set
    shall share shift shifted short should show since small so some something soon sorry sort spare
    spend spending spent start still stuff such sunday sure take taken taking tell than thank thanks
    that the their them then there these they thing things think this those though thursday time
    times to today tomorrow too took top total transfer tried true try tuesday under until up us use
    used very waiter waiting want wanted was way we wednesday week well went were what when where
    which while who why will with without work would wrong year yes yet you your
    """.split()  # noqa: SIM905 - a list this long reads better as prose
)
"""Never taken for a typo of a name, or for a short form of one."""


class Fit(IntEnum):
    EXACT = 0
    PLURAL = 1
    TYPO = 2
    PART = 3


@dataclass(frozen=True, slots=True)
class NameMention:
    typed: str
    span: Span
    fit: Fit
    candidates: tuple[str, ...]
    """More than one if the words fit several names equally well."""


@dataclass(frozen=True, slots=True)
class _Word:
    key: str
    start: int
    end: int


def find_mentions(text: str, names: Sequence[str]) -> list[NameMention]:
    """In order of appearance. Where matches overlap, the longest wins, and then the closest."""
    return list(_mentions(text, tuple(names)))


@lru_cache(maxsize=32)
def _mentions(text: str, names: tuple[str, ...]) -> list[NameMention]:
    words = _words(text)
    starts: dict[str, list[int]] = {}
    for at, word in enumerate(words):
        starts.setdefault(word.key[:1], []).append(at)
    fits: dict[tuple[int, int], list[tuple[Fit, str]]] = {}
    for name in names:
        for start, end, fit in _matches(name, words, starts, text):
            fits.setdefault((start, end), []).append((fit, name))
    mentions: list[NameMention] = []
    for start, end in sorted(fits, key=lambda span: (span[0] - span[1], min(fits[span])[0], span)):
        if any(Span(start, end).overlaps(other.span) for other in mentions):
            continue
        best = min(fits[start, end])[0]
        alike = [name for fit, name in fits[start, end] if fit is best]
        spelt_out = [name for name in alike if name.casefold() in text.casefold()]
        # "🍔 Food" and "Food" differ only in what is forgiven.
        if spelt_out and best is Fit.EXACT:
            alike = [max(spelt_out, key=len)]
        mentions.append(
            NameMention(text[start:end], Span(start, end), best, tuple(dict.fromkeys(alike)))
        )
    return sorted(mentions, key=lambda mention: mention.span)


@lru_cache(maxsize=4096)
def keys_of(name: str) -> list[str]:
    """Its words, in lower case and without accents."""
    return [word.key for word in _words(name)]


def is_short_for(typed: str, name: str) -> bool:
    """As "subs" is for Subscriptions, and "efund" for Emergency Fund."""
    said = "".join(keys_of(typed))

    def spells(letters: str, keys: list[str]) -> bool:
        if not (letters and keys):
            return not letters
        sizes = (n for n in range(1, len(letters) + 1) if keys[0].startswith(letters[:n]))
        return any(spells(letters[size:], keys[1:]) for size in sizes)

    forms = (form for form in _singulars(said) if len(form) > 2 and form not in EVERYDAY_WORDS)
    return any(spells(form, keys_of(name)) for form in forms)


def _matches(
    name: str, words: list[_Word], starts: dict[str, list[int]], text: str
) -> Iterator[tuple[int, int, Fit]]:
    """`starts` has, for each initial, the places of the words that begin with it."""
    keys = keys_of(name)
    if not keys:
        yield from ((m.start(), m.end(), Fit.EXACT) for m in re.finditer(re.escape(name), text))
        return
    firsts = {at for key in keys for at in starts.get(key[:1], ()) if _may_begin(words[at], name)}
    if not firsts:
        return
    breaks = set(",;>.!?") - set(name)  # A line break is none: clients wrap lines anywhere.
    spellings = [keys, keys_of(name.replace("/", " and "))]
    for first in sorted(firsts):
        for length in range(1, min(len(spellings[1]) + 1, len(words) - first) + 1):
            run = words[first : first + length]
            if length > 1 and set(text[run[-2].end : run[-1].start]) & breaks:
                break
            fits = (_fit([word.key for word in run], one) for one in spellings[: 1 + ("/" in name)])
            fit = min((fit for fit in fits if fit is not None), default=None)
            if fit is not None:
                yield run[0].start, run[-1].end, fit


def _may_begin(word: _Word, name: str) -> bool:
    """Only a part of a name, spelled right, can begin with another letter than the name does."""
    keys = keys_of(name)
    if word.key[:1] == keys[0][:1] or "/" in name or not (word.key and keys[0]):
        return True
    return any(not _singulars(word.key).isdisjoint(_singulars(key)) for key in keys)


def _fit(typed: list[str], keys: list[str]) -> Fit | None:
    joined, whole = "".join(typed), "".join(keys)
    is_everyday = all(word in EVERYDAY_WORDS for word in typed)
    if typed == keys or (joined == whole and not (is_everyday and len(typed) > len(keys))):
        return Fit.EXACT
    if len(typed) == len(keys):
        if all(_singulars(one) & _singulars(key) for one, key in zip(typed, keys, strict=True)):
            return Fit.PLURAL
        slips = [(one, key) for one, key in zip(typed, keys, strict=True) if one != key]
        if all(one not in EVERYDAY_WORDS for one, _ in slips) and _is_typo(joined, whole):
            return Fit.TYPO
    if len(typed) < len(keys) and not is_everyday and len(joined) > 2 and not joined.isdigit():
        for offset in range(len(keys) - len(typed) + 1):
            pairs = zip(typed, keys[offset:], strict=False)
            if "and" not in (typed[0], typed[-1]) and all(
                _singulars(one) & _singulars(key) for one, key in pairs
            ):
                return Fit.PART
    return None


def _is_typo(typed: str, name: str) -> bool:
    if typed[0] != name[0] or len(typed) < 4 or any(char.isdigit() for char in typed + name):
        return False
    if f"{min(typed, name)}ity" == max(typed, name):  # Electric and electricity are one bill.
        return True
    if len(name) < 5:  # One changed letter in so short a name is usually another word.
        doubled = re.sub(r"(.)\1", r"\1", typed) == name
        return doubled or (sorted(typed) == sorted(name) and OSA.distance(typed, name) == 1)
    return OSA.distance(typed, name) <= (2 if len(name) >= 9 else 1)


@lru_cache(maxsize=4096)
def _singulars(word: str) -> set[str]:
    forms = {word}
    if len(word) > 3 and word.endswith("s") and not word.endswith("ss"):
        forms.add(word[:-1])
        if word.endswith("ies"):
            forms.add(f"{word[:-3]}y")
        elif word.endswith(("xes", "ches", "shes", "sses")):
            forms.add(word[:-2])
    return forms


def _words(text: str) -> list[_Word]:
    return [_Word(_key(match[0]), match.start(), match.end()) for match in _WORD.finditer(text)]


def _key(word: str) -> str:
    letters = unicodedata.normalize("NFKD", re.sub(r"['’]s$", "", word).casefold())
    return "and" if word == "&" else "".join(c for c in letters if not unicodedata.combining(c))
