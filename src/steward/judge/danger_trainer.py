"""Trains the second net for emergencies, and sets its bar by cross-validation."""

import logging
import random
from collections.abc import Sequence
from functools import cache

import numpy as np

from steward.judge import fitting
from steward.judge.classifier import Encoder
from steward.judge.danger import danger_odds, passages
from steward.judge.examples import Example, read_dangers
from steward.judge.verdicts import Intent, Role
from steward.judge.weights import Grams, Meaning, hashed

log = logging.getLogger(__name__)

FOLDS = 4
FALSE_AMONG_REPAIRS = 0.01
"""Some of these are dangerous enough for the rules, so the net's own false alarms are fewer."""
FALSE_AMONG_OTHERS = 0.001


def train_danger(mails: Sequence[Example], encode: Encoder) -> tuple[Grams, Meaning, float]:
    """The two models, and the log-odds that hardly any held-out ordinary mail reaches."""
    chance, dangers, grams_of = random.Random(0), read_dangers(), cache(hashed)
    ordinary = [mail for mail in mails if not dangers.get(" ".join(mail.text.split()))]
    kinds = {
        "Reports of danger": [[text] for text in dangers if dangers[text]],
        "Near misses": [[text] for text in dangers if not dangers[text]],
        "Repairs": [_read(mail) for mail in ordinary if mail.intent is Intent.MAINTENANCE],
        "Other mails": [_read(mail) for mail in ordinary if mail.intent is not Intent.MAINTENANCE],
    }
    fold_of = {texts[0]: chance.randrange(FOLDS) for kind in kinds.values() for texts in kind}
    # Repairs are the nearest to danger, so all their clauses are taught. Of the rest, few are.
    taught = [
        (text, name == "Reports of danger", fold_of[texts[0]])
        for name, kind in kinds.items()
        for texts in kind
        for text in (
            [texts[0], *texts[1:2]][: chance.choice((0, 1, 1, 2))]
            if name == "Other mails"
            else texts
        )
    ]

    def fit(held_out: int | None) -> tuple[Grams, Meaning]:
        texts = [text for text, _, fold in taught if fold != held_out]
        classes = [int(is_danger) for _, is_danger, fold in taught if fold != held_out]
        wanted, worth = np.eye(2, dtype=np.float32)[classes], np.ones(len(texts), np.float32)
        return (
            fitting.fit_grams([grams_of(text) for text in texts], wanted, worth),
            fitting.fit_meaning([encode(text) for text in texts], wanted, worth, passes=6),
        )

    folds = [fit(fold) for fold in range(FOLDS)]
    odds = {
        name: [danger_odds(texts, *folds[fold_of[texts[0]]], encode) for texts in kind]
        for name, kind in kinds.items()
    }
    bar = max(
        float(np.quantile([0, *odds[name]], 1 - allowed))
        for name, allowed in (("Repairs", FALSE_AMONG_REPAIRS), ("Other mails", FALSE_AMONG_OTHERS))
    )
    for name, found in odds.items():
        log.info("%s flagged: %d of %d", name, sum(each > bar for each in found), len(found))
    return fit(None)[0], fitting.joined([meaning for _, meaning in folds]), max(bar, 0)


def _read(mail: Example) -> list[str]:
    is_personal = mail.role is Role.TENANT or mail.intent is Intent.MAINTENANCE
    return passages(mail.subject, mail.text, is_personal=is_personal)
