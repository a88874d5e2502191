"""Turns labelled mails into batches of tensors."""

import random
from collections.abc import Iterable, Iterator
from dataclasses import dataclass

import torch

from steward.language.spans import Span
from steward.models import heads
from steward.models.labels import NONE, Labels
from steward.models.pieces import Vocabulary, Window, context_hint, hint_names, mark_hint
from training.notation import Line

UNLABELLED = -100
PIECES_IN_A_BATCH = 900


@dataclass(frozen=True)
class Example:
    window: Window
    hints: list[tuple[int, int]]
    by_word: list[list[int]]
    """For each word, the right choice of each head."""
    by_mail: list[int]


@dataclass(frozen=True)
class Batch:
    labels: Labels
    ids: torch.Tensor
    hints: torch.Tensor
    by_word: torch.Tensor
    by_mail: torch.Tensor


class Batcher:
    def __init__(self, desks: Iterable[Labels], vocabulary: Vocabulary) -> None:
        self.hints = [name for labels in desks for name in hint_names(labels)]
        self._vocabulary = vocabulary

    def batches(self, labels: Labels, lines: Iterable[Line], rng: random.Random) -> list[Batch]:
        """Mails of like length go together, so that little is padding."""
        examples = [one for line in lines for one in self._examples(labels, line)]
        batches, group = [], []
        for example in sorted(examples, key=lambda one: len(one.window.ids)):
            group.append(example)
            if len(group) * len(example.window.ids) >= PIECES_IN_A_BATCH:
                batches.append(self._batch(labels, group))
                group = []
        batches += [self._batch(labels, group)] if group else []
        rng.shuffle(batches)
        return batches

    def _examples(self, labels: Labels, line: Line) -> Iterator[Example]:
        text, context = line.text, self.hints.index(context_hint(labels, line.context))
        by_mail = [_choice(values, line.mail, UNLABELLED) for values in labels.mail.values()]
        for window in self._vocabulary.windows(labels, text, line.marker(text)):
            hints = [(at, context) for at in range(len(window.ids))]
            hints += [(at, self.hints.index(mark_hint(labels, name))) for at, name in window.hints]
            yield Example(window, hints, list(_word_labels(labels, line, window.words)), by_mail)
            if line.segments[0].act is None:
                return
            by_mail = [UNLABELLED] * len(by_mail)  # They are read from the first window.

    def _batch(self, labels: Labels, examples: list[Example]) -> Batch:
        shape = (len(examples), len(examples[-1].window.ids))
        ids, hints = torch.zeros(shape, dtype=torch.long), torch.zeros((*shape, len(self.hints)))
        by_word = torch.full((*shape, len(heads.word_heads(labels))), UNLABELLED)
        for row, one in enumerate(examples):
            ids[row, : len(one.window.ids)] = torch.tensor(one.window.ids)
            hints[row, *zip(*one.hints, strict=True)] = 1
            by_word[row, one.window.firsts] = torch.tensor(one.by_word)
        return Batch(labels, ids, hints, by_word, torch.tensor([one.by_mail for one in examples]))


def _word_labels(labels: Labels, line: Line, words: list[Span]) -> Iterator[list[int]]:
    """In the order of `word_heads`."""
    names, placed, before = heads.word_heads(labels), list(line.placed()), (None, None)
    for word in words:
        segment, span, roles = next(one for one in placed if one[1].overlaps(word))
        if segment.act is None:
            yield [UNLABELLED] * len(names)
            continue
        role = next((one for one in roles if one.span.overlaps(word)), None)
        is_a_break = line.text[word.start] == "\n"  # It belongs to either of its neighbours.
        yield [
            UNLABELLED if is_a_break else span != before[0],
            role != before[1] if role else UNLABELLED,
            UNLABELLED if is_a_break else names[heads.ACT].index(segment.act),
            names[heads.ROLE].index(role.name if role else NONE),
            *(
                _choice(
                    values, segment.facets, values.index(NONE) if NONE in values else UNLABELLED
                )
                for values in map(list, labels.facets.values())
            ),
        ]
        before = before if is_a_break else (span, role)


def _choice(values, given, otherwise: int) -> int:
    return next((at for at, value in enumerate(values) if value in given), otherwise)
