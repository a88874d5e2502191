"""Trains the second net for emergencies, which catches reports that no rule has words for."""

import logging
import random
from collections.abc import Sequence

import numpy as np

from steward.judge import fitting
from steward.judge.classifier import Encoder
from steward.judge.examples import Example, read_dangers
from steward.judge.text import clauses, whole
from steward.judge.verdicts import Intent
from steward.judge.weights import Meaning

log = logging.getLogger(__name__)

FOLDS = 4
FALSE_AMONG_REPAIRS = 0.005
FALSE_AMONG_OTHERS = 0.001
SUBJECTS = ("", "", "help", "URGENT", "please read", "Apt 3", "Hello", "Re: your message", "now")


def train_danger(mails: Sequence[Example], encode: Encoder) -> tuple[Meaning, float]:
    """The model, and the log-odds that hardly any held-out ordinary mail reaches."""
    chance = random.Random(0)
    dangers = read_dangers()
    ordinary = [mail for mail in mails if " ".join(mail.text.split()) not in dangers]
    repairs = [whole(m.subject, m.text) for m in ordinary if m.intent is Intent.MAINTENANCE]
    others = [whole(m.subject, m.text) for m in ordinary if m.intent is not Intent.MAINTENANCE]
    talk = [each for m in ordinary if m.intent is Intent.REMARK for each in clauses(m.text)] or [""]

    def dressed(text: str) -> str:
        parts = [text, *chance.choices(talk, k=chance.randint(0, 3))]
        return whole(chance.choice(SUBJECTS), ". ".join(chance.sample(parts, len(parts))))

    # Reports of danger are few, so each is taught in several guises, and the easy mail is thinned.
    guises = {text: [text] for text in (*repairs, *others[::3])}
    guises |= {text: [text, text, *(dressed(text) for _ in range(3))] for text in dangers}
    fold_of = {text: chance.randrange(FOLDS) for text in (*dangers, *repairs, *others)}
    models = []
    for fold in range(FOLDS):
        taught = [(each, text) for text in guises if fold_of[text] != fold for each in guises[text]]
        wanted = np.eye(2, dtype=np.float32)[[int(dangers.get(text, 0)) for _, text in taught]]
        texts = [encode(each) for each, _ in taught]
        models.append(fitting.fit_meaning(texts, wanted, np.ones(len(texts), np.float32)))
    odds = {text: models[fold].log_odds(encode(text)) for text, fold in fold_of.items()}
    bar = max(
        float(np.quantile([0, *(odds[text] for text in kind)], 1 - allowed))
        for kind, allowed in ((repairs, FALSE_AMONG_REPAIRS), (others, FALSE_AMONG_OTHERS))
    )
    for name, is_danger in (("Reports of danger", True), ("Near misses", False)):
        flagged = [odds[text] > bar for text in dangers if dangers[text] is is_danger]
        log.info("%s flagged: %d of %d", name, sum(flagged), len(flagged))
    return fitting.joined(models), max(bar, 0)
