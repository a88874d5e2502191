"""Finds envelopes in a text, forgiving emoji, plurals, typos and short forms."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from enum import IntEnum

from rapidfuzz.distance import OSA

from steward.desks.budget.gate.vocabulary import EVERYDAY_WORDS

_WORD = re.compile(r"[^\W_](?:[^\W_]|[\u0300-\u036f])*(?:['’]s\b)?|&")


class Fit(IntEnum):
    EXACT = 0
    PLURAL = 1
    TYPO = 2
    PART = 3


@dataclass(frozen=True, slots=True)
class Mention:
    typed: str
    start: int
    end: int
    fit: Fit
    candidates: tuple[str, ...]
    """More than one if the words fit several envelopes equally well."""


@dataclass(frozen=True, slots=True)
class _Word:
    key: str
    start: int
    end: int


def find_mentions(text: str, names: Sequence[str]) -> list[Mention]:
    """In order of appearance. Where matches overlap, the longest wins, and then the closest."""
    words = _words(text)
    fits: dict[tuple[int, int], list[tuple[Fit, str]]] = {}
    for name in names:
        for start, end, fit in _matches(name, words, text):
            fits.setdefault((start, end), []).append((fit, name))
    mentions: list[Mention] = []
    for start, end in sorted(fits, key=lambda span: (span[0] - span[1], min(fits[span])[0], span)):
        if any(start < other.end and other.start < end for other in mentions):
            continue
        best = min(fits[start, end])[0]
        alike = [name for fit, name in fits[start, end] if fit is best]
        spelt_out = [name for name in alike if name.casefold() in text.casefold()]
        if (
            spelt_out and best is Fit.EXACT
        ):  # "🍔 Food" beside "Food" differ only in what we forgive.
            alike = [max(spelt_out, key=len)]
        mentions.append(Mention(text[start:end], start, end, best, tuple(dict.fromkeys(alike))))
    return sorted(mentions, key=lambda mention: mention.start)


def _matches(name: str, words: list[_Word], text: str) -> Iterator[tuple[int, int, Fit]]:
    keys = [word.key for word in _words(name)]
    if not keys:
        yield from ((m.start(), m.end(), Fit.EXACT) for m in re.finditer(re.escape(name), text))
        return
    breaks = set(",;>.!?") - set(name)  # A line break is none: clients wrap lines anywhere.
    spellings = [keys, [word.key for word in _words(name.replace("/", " and "))]]
    for first in range(len(words)):
        for length in range(1, min(len(spellings[1]) + 1, len(words) - first) + 1):
            run = words[first : first + length]
            if length > 1 and set(text[run[-2].end : run[-1].start]) & breaks:
                break
            fits = (_fit([word.key for word in run], one) for one in spellings[: 1 + ("/" in name)])
            fit = min((fit for fit in fits if fit is not None), default=None)
            if fit is not None:
                yield run[0].start, run[-1].end, fit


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
