"""Builds the classifier's weights from labelled mails, with bars set by cross-validation."""

import random
import zlib
from collections import defaultdict
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cache
from pathlib import Path
from typing import NamedTuple

import numpy as np

from steward.core.errors import BadInput
from steward.judge import fitting
from steward.judge.classifier import Bars, Encoder, classify, may_bury, scorer
from steward.judge.danger_trainer import train_danger
from steward.judge.embedding import Embedder, Floats
from steward.judge.examples import Example, fingerprint
from steward.judge.sharing import FEWEST_WORDS, Scorer, further_requests, read_clauses
from steward.judge.text import asks, clauses, plain, whole
from steward.judge.verdicts import REQUESTS, Intent, Judgement, Role
from steward.judge.weights import (
    INTENTS,
    PROBE,
    ROLES,
    Grams,
    Hashes,
    Meaning,
    Weights,
    flagged,
    hashed,
)

FOLDS = 5
PASSES = 10
FEWEST_EXAMPLES = 40
COST_OF_NOISE = {Role.STRANGER: 4, Role.TENANT: 2}
"""To answer one percent of no-reply mail is as bad as to miss this many percent of requests.

The training text is far richer in near misses than an inbox is, which is why these are not higher.
"""
FALSE_BURIED = 0.005
FALSE_SECOND = 0.01
"""The shares of held-out mails in which a clause may be taken for a request that is not there."""
LOWEST_FOR_CLAUSE = 0.8
CAUTION_WITHOUT_MODEL = 2
GREETINGS = ("Hi", "Hello,", "Hi Dana,", "Good morning,", "Dear manager,", "Hey, hope you're well.")
FAREWELLS = (
    "Thanks",
    "Thank you!\nMaria",
    "Best regards,\nJ. Okafor\n555-0134",
    "Tom, Apt 4B",
    "Sent from my phone",
    "Thanks so much, have a great day.\nLi",
)
NOTHING = np.zeros(0, np.float32)
NO_MEANING = Meaning(NOTHING, NOTHING, NOTHING)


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
    signs: Floats


def train(examples: Iterable[Example], target: Path, embedder: Embedder | None) -> list[Trial]:
    """Write weights to `target`. Without an embedder they hold the n-gram model alone."""
    mails = sorted(set(examples))
    if len(mails) < FEWEST_EXAMPLES:
        raise BadInput(f"Training needs at least {FEWEST_EXAMPLES} mails, not {len(mails)}.")
    encode = cache(embedder.encode) if embedder else None
    lessons = [_lesson(whole(mail.subject, mail.text), mail, 1) for mail in mails]
    lessons += _clause_lessons(mails, _fit(lessons, mails, None))
    lessons += [*_polite_lessons(mails), *_chatty_lessons(mails), *_reply_lessons(mails)]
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
        bars.append(_bars(held_out, 1 if model else CAUTION_WITHOUT_MODEL))
        judged.append([classify(m.subject, m.text, m.role, by, bars[-1]) for m, by in held_out])
    final = replace(
        _fit(lessons, mails, None),
        blends=blends,
        bars=np.maximum(bars, bars[1], dtype=np.float32),  # Never bolder without the model.
        source=fingerprint(mails),
    )
    if encode:
        danger_grams, danger, bar = train_danger(mails, encode)
        final = replace(
            final,
            meaning=fitting.joined([weights.meaning for weights in folds]),
            danger_grams=danger_grams,
            danger=danger,
            danger_bar=np.array(bar, np.float32),
            probe=encode(PROBE).embedding,
        )
    final.save(target)
    return [Trial(*each) for each in zip(mails, *judged, strict=True)]


def _fold(mail: Example) -> int:
    return zlib.crc32(plain(mail.text).encode()) % FOLDS


def _lesson(text: str, mail: Example, worth: float) -> Lesson:
    return Lesson(text, mail.intent, _fold(mail), worth, hashed(text), flagged(text))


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
            chosen = [max(parts, key=lambda p: rough.chances(mail.role, *rough.wording(p))[label])]
        else:
            chosen = chance.sample(parts, min(len(parts), 2))
        yield from (_lesson(part, mail, 0.5) for part in chosen)


def _polite_lessons(mails: Sequence[Example]) -> Iterable[Lesson]:
    """Some short mails again, dressed as letters: a greeting or a thank-you decides nothing."""
    chance = random.Random(0)
    for mail in mails:
        if len(mail.text) < 150 and chance.random() < 0.3:
            letter = f"{chance.choice(GREETINGS)}\n{mail.text}\n{chance.choice(FAREWELLS)}"
            yield _lesson(whole(mail.subject, letter), mail, 0.5)


def _chatty_lessons(mails: Sequence[Example]) -> Iterable[Lesson]:
    """Some short mails again, after small talk, or length alone would come to mean junk."""
    chance = random.Random(0)
    talk: defaultdict[int, list[str]] = defaultdict(list)
    for mail in mails:
        if mail.intent is Intent.REMARK and not asks(mail.text):
            talk[_fold(mail)] += clauses(mail.text)
    for mail in mails:
        is_personal = mail.intent in (*REQUESTS, Intent.REMARK) and len(mail.text) < 200
        if is_personal and talk[_fold(mail)] and chance.random() < 0.15:
            before = chance.choices(talk[_fold(mail)], k=chance.randint(2, 5))
            yield _lesson(whole(mail.subject, " ".join([*before, mail.text])), mail, 0.5)


def _reply_lessons(mails: Sequence[Example]) -> Iterable[Lesson]:
    """Some short mails again, under another's subject: "Re: Leak" reports no leak."""
    chance = random.Random(0)
    tenants = [mail for mail in mails if mail.role is Role.TENANT]
    subjects = [mail.subject for mail in tenants if mail.intent in REQUESTS and mail.subject]
    subjects = [subject for subject in subjects if ":" not in subject]
    for mail in tenants:
        share = 0.4 if mail.intent is Intent.REMARK else 0.15
        if subjects and not mail.subject and len(mail.text) < 150 and chance.random() < share:
            yield _lesson(whole(f"Re: {chance.choice(subjects)}", mail.text), mail, 0.5)


def _fit(lessons: Sequence[Lesson], mails: Sequence[Example], encode: Encoder | None) -> Weights:
    wanted = np.array([[each.intent is kind for kind in INTENTS] for each in lessons], np.float32)
    worth = np.array([lesson.worth for lesson in lessons], np.float32)
    meaning = NO_MEANING
    if encode:
        meaning = fitting.fit_meaning(
            [encode(each.text) for each in lessons], wanted, worth, PASSES
        )
    return Weights(
        grams=fitting.fit_grams([lesson.grams for lesson in lessons], wanted, worth),
        by_sign=fitting.fit_dense(np.array([lesson.signs for lesson in lessons]), wanted, worth),
        meaning=meaning,
        danger_grams=Grams(np.zeros(0, np.uint32), NOTHING, NOTHING),
        danger=NO_MEANING,
        danger_bar=NOTHING,
        by_role=_role_shares(mails),
        blends=np.ones((2, 4), np.float32),
        bars=NOTHING,
        probe=NOTHING,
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
        evidence.append(
            [*weights.wording(text), *(weights.meaning.of(encode(text)) if encode else ())]
        )
    logits = np.array(evidence)
    prior = folds[0].by_role[[ROLES.index(mail.role) for mail in mails]]
    labels = np.array([INTENTS.index(mail.intent) for mail in mails])
    blends = np.zeros_like(folds[0].blends)
    for row, models in enumerate((2, logits.shape[1])):
        blends[row, :models] = fitting.calibrate(logits[:, :models], prior, labels)
    return blends


def _bars(held_out: Sequence[tuple[Example, Scorer]], caution: float) -> Bars:
    asking: defaultdict[tuple[Role, bool], list[float]] = defaultdict(list)
    buried, second = [0.0], [0.0]
    for mail, score in held_out:
        chances = score(whole(mail.subject, mail.text), mail.role)
        asking[mail.role, mail.intent in REQUESTS].append(float(chances[: len(REQUESTS)].sum()))
        if REQUESTS[chances[: len(REQUESTS)].argmax()] is mail.intent:
            parts = read_clauses(mail.text, mail.role, score)
            further = further_requests(mail.intent, parts, mail.role, score)
            second.append(max((part.chance for part in further), default=0))
        elif mail.intent not in REQUESTS:
            is_read = may_bury(dict(zip(INTENTS, chances.tolist(), strict=True)), mail.role)
            parts = read_clauses(mail.text, mail.role, score) if is_read else []
            buried.append(max((part.alone(one) for part in parts for one in REQUESTS), default=0))
    stranger, tenant = (
        _cheapest(asking[role, True], asking[role, False], caution * COST_OF_NOISE[role])
        for role in (Role.STRANGER, Role.TENANT)
    )
    return Bars(
        stranger=stranger,
        tenant=tenant,
        buried=max(LOWEST_FOR_CLAUSE, float(np.quantile(buried, 1 - FALSE_BURIED / caution))),
        second=max(LOWEST_FOR_CLAUSE, float(np.quantile(second, 1 - FALSE_SECOND / caution))),
    )


def _cheapest(requests: list[float], others: list[float], cost_of_noise: float) -> float:
    """The bar whose mistakes cost least. Its edge is blurred, so that no one mail moves it far."""
    bars = np.arange(0.5, 0.995, 0.01)

    def share_above(chances: list[float]) -> Floats:
        odds = np.array([np.array(chances) / bar * (1 - bar) for bar in bars])
        shares = odds**3 / (odds**3 + (1 - np.array(chances)).clip(min=0) ** 3)
        return np.asarray(shares.sum(axis=1) / max(len(chances), 1))

    cost = cost_of_noise * share_above(others) - share_above(requests)
    return float(bars[cost.argmin()])
