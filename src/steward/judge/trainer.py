"""Builds the classifier's weights from labelled mails, with bars set by cross-validation."""

import random
import zlib
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from steward.core.errors import BadInput
from steward.judge import fitting
from steward.judge.classifier import (
    FEWEST_WORDS,
    Bars,
    Encoder,
    Scorer,
    classify,
    further_requests,
    may_bury,
    read_clauses,
    scorer,
)
from steward.judge.embedding import Embedder, Floats
from steward.judge.examples import Example, fingerprint
from steward.judge.text import asks, clauses, plain, whole
from steward.judge.verdicts import Intent, Judgement, Role
from steward.judge.weights import (
    INTENTS,
    PROBE,
    REQUESTS,
    ROLES,
    Hashes,
    Weights,
    hashed,
    weighted,
)

FOLDS = 4
FEWEST_EXAMPLES = 40
MISTAKES_ALLOWED = Bars(stranger=0.05, tenant=0.12, buried=0.005, second=0.015)
"""The share of held-out mails that may wrongly clear each bar."""
LOWEST_BARS = (Bars(0.8, 0.7, 0.95, 0.9), Bars(0.6, 0.5, 0.9, 0.8))
NOTHING = np.zeros(0, np.float32)


class Trial(NamedTuple):
    """How an example was judged by weights that had not seen it."""

    example: Example
    without_model: Judgement
    with_model: Judgement


@dataclass(frozen=True)
class Lesson:
    """A mail, or one clause of it."""

    text: str
    intent: Intent
    fold: int
    worth: float
    grams: list[Hashes]


def train(examples: Iterable[Example], target: Path, embedder: Embedder | None) -> list[Trial]:
    """Write weights to `target`. Without an embedder they hold the n-gram model alone."""
    mails = sorted(set(examples))
    if len(mails) < FEWEST_EXAMPLES:
        raise BadInput(f"Training needs at least {FEWEST_EXAMPLES} mails, not {len(mails)}.")
    encode = cache(embedder.encode) if embedder else None
    lessons = [_lesson(whole(mail.subject, mail.text), mail, 1) for mail in mails]
    lessons += _clause_lessons(mails, _fit(lessons, mails, None))
    folds = [
        _fit([lesson for lesson in lessons if lesson.fold != fold], mails, encode)
        for fold in range(FOLDS)
    ]
    blends = _blends(mails, folds, encode)
    folds = [replace(weights, blends=blends) for weights in folds]
    bars, judged = [], []
    for model in (None, encode):
        scorers = [cache(scorer(weights, model)) for weights in folds]
        held_out = [(mail, scorers[_fold(mail)]) for mail in mails]
        bars.append(_bars(held_out, LOWEST_BARS[model is not None]))
        judged.append([classify(m.subject, m.text, m.role, by, bars[-1]) for m, by in held_out])
    final = _fit(lessons, mails, encode)
    replace(final, blends=blends, bars=np.array(bars, np.float32), source=fingerprint(mails)).save(
        target
    )
    return [Trial(*each) for each in zip(mails, *judged, strict=True)]


def _fold(mail: Example) -> int:
    return zlib.crc32(plain(mail.text).encode()) % FOLDS


def _lesson(text: str, mail: Example, worth: float) -> Lesson:
    return Lesson(text, mail.intent, _fold(mail), worth, hashed(text))


def _clause_lessons(mails: Sequence[Example], rough: Weights) -> Iterable[Lesson]:
    """Clauses are judged alone too, so teach the telling one of a request, and any of the rest."""
    chance = random.Random(0)
    for mail in mails:
        parts = [part for part in clauses(mail.text) if len(part.split()) >= FEWEST_WORDS]
        if not parts or parts == [whole(mail.subject, mail.text)]:
            continue
        if mail.intent in REQUESTS:
            label = INTENTS.index(mail.intent)
            if mail.intent is not Intent.MAINTENANCE:
                parts = [part for part in parts if asks(part)] or parts
            chosen = [max(parts, key=lambda p: rough.chances(mail.role, rough.wording(p))[label])]
        else:
            chosen = chance.sample(parts, min(len(parts), 2))
        yield from (_lesson(part, mail, 0.5) for part in chosen)


def _fit(lessons: Sequence[Lesson], mails: Sequence[Example], encode: Encoder | None) -> Weights:
    labels = np.array([INTENTS.index(lesson.intent) for lesson in lessons])
    worth = np.array([lesson.worth for lesson in lessons], np.float32)
    seen = np.concatenate([group for lesson in lessons for group in lesson.grams])
    grams, counts = np.unique(seen, return_counts=True)
    vocabulary = grams[counts > 2]
    rarity = (1 + np.log(len(lessons) / counts[counts > 2])).astype(np.float32)
    rows = [weighted(lesson.grams, vocabulary, rarity) for lesson in lessons]
    by_topic = cues = by_cue = probe = NOTHING
    if encode:
        embeddings, tokens = zip(*(encode(lesson.text) for lesson in lessons), strict=True)
        by_topic = fitting.fit_dense(np.array(embeddings), labels, worth)
        cues, by_cue = fitting.fit_cues(tokens, labels, worth)
        probe = encode(PROBE).embedding
    return Weights(
        vocabulary=vocabulary,
        rarity=rarity,
        by_gram=fitting.fit_sparse(rows, len(vocabulary), labels, worth),
        by_topic=by_topic,
        cues=cues,
        by_cue=by_cue,
        by_role=_role_shares(mails),
        blends=np.ones((2, 3), np.float32),
        bars=NOTHING,
        probe=probe,
        source="",
    )


def _role_shares(mails: Sequence[Example]) -> Floats:
    """Anyone can write anything, so no share is near zero and plain words outweigh the role."""
    counts = np.ones((len(ROLES), len(INTENTS)), np.float32)
    for mail in mails:
        counts[ROLES.index(mail.role), INTENTS.index(mail.intent)] += 1
    return np.asarray(np.log(counts / counts.sum(axis=0) + 0.02))


def _blends(mails: Sequence[Example], folds: list[Weights], encode: Encoder | None) -> Floats:
    evidence = []
    for mail in mails:
        weights, text = folds[_fold(mail)], whole(mail.subject, mail.text)
        evidence.append([weights.wording(text), *(weights.meaning(encode(text)) if encode else ())])
    logits = np.array(evidence)
    prior = folds[0].by_role[[ROLES.index(mail.role) for mail in mails]]
    labels = np.array([INTENTS.index(mail.intent) for mail in mails])
    blends = np.zeros_like(folds[0].blends)
    for row, models in enumerate((1, logits.shape[1])):
        blends[row, :models] = fitting.calibrate(logits[:, :models], prior, labels)
    return blends


def _bars(held_out: Sequence[tuple[Example, Scorer]], lowest: Bars) -> Bars:
    """Each bar lies just above nearly all the mails that should stay under it."""
    stranger, tenant, buried, second = [0.0], [0.0], [0.0], [0.0]
    for mail, score in held_out:
        chances = score(whole(mail.subject, mail.text), mail.role)
        if mail.intent in REQUESTS:
            parts = read_clauses(mail.text, mail.role, score)
            first = REQUESTS[chances[: len(REQUESTS)].argmax()]
            further = further_requests(first, parts, mail.role) if first is mail.intent else []
            second.append(max((part.chance for part in further), default=0))
        elif mail.role in (Role.TENANT, Role.STRANGER):
            asking = float(chances[: len(REQUESTS)].sum())
            (tenant if mail.role is Role.TENANT else stranger).append(asking)
            is_read = may_bury(dict(zip(INTENTS, chances.tolist(), strict=True)), mail.role)
            parts = read_clauses(mail.text, mail.role, score) if is_read else []
            buried.append(max((part.chance for part in parts), default=0))
    wrong = (stranger, tenant, buried, second)
    return Bars._make(
        max(floor, float(np.quantile(chances, 1 - allowed)))
        for chances, allowed, floor in zip(wrong, MISTAKES_ALLOWED, lowest, strict=True)
    )
