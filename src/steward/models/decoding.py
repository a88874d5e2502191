"""From the chances of each word's labels to clauses and their roles."""

from collections.abc import Iterator, Mapping, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from numpy.typing import NDArray

from steward.language.clauses import sentences_in
from steward.language.spans import Span
from steward.models.heads import ACT, CLAUSE_START, ROLE, ROLE_START, output_name, word_heads
from steward.models.labels import Clause, Labels, Role

Floats = NDArray[np.float32]


def decode(
    text: str, words: Sequence[Span], chances: Mapping[str, Floats], labels: Labels
) -> tuple[Clause, ...]:
    """`chances` has, for each head, a row for each word."""
    heads = word_heads(labels)
    # A comma or a line break has no say in what a clause means, unless it is all that there is.
    weights = np.array([1.0 if text[word.start] not in ".,;:!-\n" else 1e-3 for word in words])
    ends = [sentence.end for sentence in sentences_in(text)]
    sentences = np.searchsorted(ends, [word.start for word in words], side="right")
    talk = [at for at, name in enumerate(heads[ACT]) if name in ("chat", "thanks")]
    clauses = []
    for first, last, act in _likeliest_cut(chances[ACT], chances[CLAUSE_START][:, 1], weights):
        within = slice(first, last)
        named: dict[str, float] = {}
        for head in (ACT, *labels.facets):
            mean = np.average(chances[head][within], axis=0, weights=weights[within]).tolist()
            names = heads[head] if head == ACT else [output_name(head, c) for c in heads[head]]
            named |= dict(zip(names, mean, strict=True))
        sure = _confidence(chances[ACT][within], act, talk, weights[within], sentences[within])
        roles = _roles(
            words[within], chances[ROLE][within], chances[ROLE_START][within], heads[ROLE]
        )
        span = _trimmed(Span(words[first].start, words[last - 1].end), text)
        if span.start < span.end:
            clauses.append(Clause(span, heads[ACT][act], sure, tuple(roles), named))
    return tuple(clauses)


def _confidence(
    acts: Floats, act: int, talk: list[int], weights: NDArray[np.float64], sentences: NDArray[Any]
) -> float:
    """One sentence that does something else must not hide in a long clause. Small talk may."""
    masks = (weights * (sentences == sentence) for sentence in np.unique(sentences))
    full = [mask for mask in masks if mask.sum() >= 1] or [weights]
    means = np.array([np.average(acts, axis=0, weights=mask) for mask in full])
    harmless = means[:, sorted({act, *talk})].sum(axis=1)
    return float(min(means[:, act].max(), harmless.min()))


def _likeliest_cut(
    acts: Floats, starts: Floats, weights: NDArray[np.float64]
) -> Iterator[tuple[int, int, int]]:
    """Viterbi's search. It gives each clause's first word, the word after it, and its act."""
    fits = np.log(acts + 1e-6) * weights[:, None]
    cutting, going_on = np.log(starts + 1e-4), np.log(1 - starts + 1e-4)
    score, is_cut, before = fits[0], np.ones(acts.shape, bool), np.zeros(len(acts), int)
    for at in range(1, len(acts)):
        before[at] = score.argmax()
        anew, onward = score[before[at]] + cutting[at], score + going_on[at]
        is_cut[at] = anew > onward
        score = np.maximum(anew, onward) + fits[at]
    found, act, end = [], int(score.argmax()), len(acts)
    for at in reversed(range(len(acts))):
        if is_cut[at, act]:
            found.append((at, end, act))
            act, end = int(before[at]), at
    return reversed(found)


def _roles(
    words: Sequence[Span], roles: Floats, starts: Floats, names: Sequence[str]
) -> Iterator[Role]:
    has_one = roles[:, 0] < 0.5
    cuts = [
        at
        for at in range(len(words))
        if at == 0 or has_one[at] != has_one[at - 1] or (has_one[at] and starts[at, 1] > 0.5)
    ]
    for first, last in pairwise([*cuts, len(words)]):
        if has_one[first]:
            mean = roles[first:last].mean(axis=0)
            best = 1 + int(mean[1:].argmax())
            span = Span(words[first].start, words[last - 1].end)
            chances = dict(zip(names, mean.tolist(), strict=True))
            yield Role(names[best], span, float(mean[best]), chances)


def _trimmed(span: Span, text: str) -> Span:
    words = span.of(text)
    return Span(span.end - len(words.lstrip()), span.start + len(words.rstrip()))
