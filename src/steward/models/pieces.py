"""Turns a text into what the encoder takes. Training and reading both go through here."""

import re
import unicodedata
from collections.abc import Iterator, Sequence
from functools import lru_cache
from pathlib import Path
from typing import NamedTuple

from steward.language.glossary import ENGLISH, language_of, word_for_word
from steward.language.spans import Span
from steward.language.words import plain, words_in
from steward.models.labels import Labels, Mark

MOST_PIECES = 256
"""In one pass. A longer mail is read in several, each ending with a sentence if it can."""
_MOST_IN_A_WORD = 4
_START, _END, _UNKNOWN = 101, 102, 100
_DECIMAL = re.compile(r"\d[\d,]*[.,]\d\d")


class Window(NamedTuple):
    words: list[Span]
    firsts: list[int]
    """The position of each word's first piece, which is the one that is labelled."""
    ids: list[int]
    hints: list[tuple[int, str]]
    """A position, and the name of a mark that is on it."""


class Vocabulary:
    def __init__(self, file: Path) -> None:
        import tokenizers

        self._tokenizer = tokenizers.Tokenizer.from_file(str(file))
        self._tokenizer.no_padding()
        self._tokenizer.no_truncation()
        self._of_word = lru_cache(maxsize=20_000)(self._cut)

    def ids(self, text: str) -> list[int]:
        """As the pretrained model expects them, with its first and last marks."""
        return list(self._tokenizer.encode(text).ids)

    def windows(self, labels: Labels, text: str, marks: Sequence[Mark] = ()) -> Iterator[Window]:
        spans = words_in(text)
        said = [span.of(text) for span in spans]
        if labels.is_glossed and (code := language_of(text) or ENGLISH) != ENGLISH:
            said = word_for_word(said, code)
        words = list(zip(spans, map(self._of_word, said), strict=True))
        while words:
            size, count, at_a_stop = 2, 0, 0
            while count < len(words) and (size := size + len(words[count][1])) <= MOST_PIECES:
                count += 1
                at_a_stop = count if text[words[count - 1][0].start] in ".!?\n" else at_a_stop
            count = at_a_stop if count < len(words) and at_a_stop > count // 2 else count
            yield _window(words[:count], marks)
            words = words[count:]

    def framings(self, window: Window) -> list[Window]:
        """The same words after a greeting, and with a last full stop put in or left out.

        Neither changes what they mean, so what the model reads otherwise in them is noise.
        """
        words, firsts, ids, hints = window
        greeting, stops = self.ids("Hi,")[1:-1], self.ids(". ! ?")[1:-1]
        if len(ids) + len(greeting) > MOST_PIECES:
            return []
        greeted = Window(
            words,
            [at + len(greeting) for at in firsts],
            [_START, *greeting, *ids[1:]],
            [(at + len(greeting), name) for at, name in hints],
        )
        if ids[-2] not in stops:
            return [greeted, window._replace(ids=[*ids[:-1], stops[0], _END])]
        if ids[-2] == stops[-1] or firsts[-1] != len(ids) - 2 or len(words) == 1:
            return [greeted]
        return [greeted, Window(words[:-1], firsts[:-1], [*ids[:-2], _END], hints)]

    def _cut(self, word: str) -> list[int]:
        return self.ids(_spoken(plain(word[:40])))[1:-1][:_MOST_IN_A_WORD] or [_UNKNOWN]


def hint_names(labels: Labels) -> list[str]:
    """What is told to the encoder beside the words."""
    contexts = [context_hint(labels, context) for context in labels.contexts]
    return [*contexts, *(mark_hint(labels, mark) for mark in labels.marks)]


def context_hint(labels: Labels, context: str) -> str:
    return f"{labels.desk} context {context}"


def mark_hint(labels: Labels, mark: str) -> str:
    return f"{labels.desk} mark {mark}"


def _window(words: Sequence[tuple[Span, list[int]]], marks: Sequence[Mark]) -> Window:
    window = Window([], [], [_START], [])
    for span, ids in words:
        at = len(window.ids)
        window.words.append(span)
        window.firsts.append(at)
        window.ids.extend(ids)
        names = {mark.name for mark in marks if mark.span.overlaps(span)}
        window.hints.extend((at + n, name) for name in sorted(names) for n in range(len(ids)))
    window.ids.append(_END)
    return window


def _spoken(word: str) -> str:
    """The pretrained vocabulary has no line break, arrow or emoji, so they are spelt out."""
    if word[0] == "\n":
        return "¶"
    if word[-1] == ">" and len(word) > 1:
        return "→"
    if _DECIMAL.fullmatch(word):
        return "12."  # Which sum it is tells nothing of its role.
    if unicodedata.category(word[0]) == "So":
        name = re.sub(
            r"\b(?:FACE|WITH|SIGN|HEAVY|WHITE|BLACK)\b", "", unicodedata.name(word[0], "")
        )
        return f"* {name}"
    return word
