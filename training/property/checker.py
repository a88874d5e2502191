"""The checker, as PyTorch trains it. For each check it weighs a mail's pieces, and judges them.

It learns from the lines as they were written. On the recombined mails that the reader learns from,
it did worse with long mail that reports nothing.
"""

import random
from collections.abc import Callable, Iterator, Sequence
from functools import cache
from pathlib import Path

import numpy as np
import torch
from torch import nn
from torch.nn.functional import cross_entropy
from torch.nn.utils.rnn import pad_sequence

from steward.desks.property.reading.labels import OF_THE_RECORDS, SECOND_LOOK
from steward.desks.property.reading.recheck import plainly
from steward.desks.property.reading.records import without_our_name
from steward.models.base import BaseFiles
from steward.models.embedding import Embedder
from steward.models.labels import NONE
from steward.models.pieces import Vocabulary
from training import notation
from training.notation import Line
from training.property import mails
from training.property.blanks import FILLERS

ROUNDS, MAILS_IN_A_BATCH, RATE = 6, 32, 3e-3
_WIDTH, _HIDDEN, _VIEWS, _DROPOUT = 384, 96, 4, 0.2
_OF_A_HOME = {"lead", "maintenance", "renewal", "balance", "resident_question", "matter"}
_ELSEWHERE = {"junk", "unclear"}
_RECORDS = Path(__file__).with_name("records.txt")
_FILLINGS, _OTHER_CLAUSES = 4, 1500

Example = tuple[str, str]
"""A text and the right choice."""


class Check(nn.Module):
    """Each piece is judged beside the gist of its mail, which may say that it is all past."""

    def __init__(self, choices: int) -> None:
        super().__init__()
        self.narrow, self.gist = nn.Linear(_WIDTH, _HIDDEN), nn.Linear(_HIDDEN, 1)
        self.mix, self.weigh = nn.Linear(2 * _HIDDEN, _HIDDEN), nn.Linear(_HIDDEN, _VIEWS)
        self.judge = nn.Linear(_VIEWS * _HIDDEN, choices)

    def forward(self, states: torch.Tensor) -> torch.Tensor:
        """Padding is zeros."""
        is_padding = ~states[..., :4].any(-1, keepdim=True)

        def pooled(weigh: nn.Linear, hidden: torch.Tensor) -> torch.Tensor:
            return weigh(hidden).masked_fill(is_padding, -1e4).softmax(1).transpose(1, 2) @ hidden

        kept = (torch.rand(len(states), 1, _WIDTH) > _DROPOUT) / (1 - _DROPOUT)
        hidden = self.narrow(states * kept).relu()
        gist = pooled(self.gist, hidden).expand_as(hidden)
        hidden = hidden + self.mix(torch.cat([hidden, gist], -1)).relu()
        return self.judge(pooled(self.weigh, hidden).flatten(1))


def train(base: BaseFiles, file: Path) -> None:
    embedder, rng = Embedder(base, Vocabulary(base.vocabulary)), random.Random(0)
    files = mails.by_file(rng)

    @cache
    def states(text: str) -> torch.Tensor:
        return torch.tensor(embedder.all_states(plainly(text))).half()

    weights, choices = {}, {**SECOND_LOOK.checks, **OF_THE_RECORDS.checks}
    for name, examples in {"alarm": _alarms, "topic": _topics, "record": _records}.items():
        check = _fitted(list(examples(files, rng)), choices[name], states, rng)
        weights |= {f"{name}.{key}": one.half().numpy() for key, one in check.state_dict().items()}
    np.savez_compressed(file, **weights)


def _alarms(files: dict[str, list[Line]], rng: random.Random) -> Iterator[Example]:
    """All danger, all calm mail that was written to look like it, and a sample of the rest."""
    for name, lines in files.items():
        labelled = [
            (line, alarm)
            for line in lines
            for alarm in SECOND_LOOK.checks["alarm"]
            if alarm in line.mail
        ]
        has_twins = sum(alarm != "calm" for _, alarm in labelled) > len(labelled) / 10
        is_hard = has_twins or "calm" in name or "harmless" in name
        for line, alarm in labelled:
            share = 1 / 2 if line.context == "tenant" else 1 / 6
            if is_hard or alarm != "calm" or rng.random() < share:
                yield line.text, alarm


def _topics(files: dict[str, list[Line]], rng: random.Random) -> Iterator[Example]:
    """Strangers write as tenants do too, when they report a fault or danger."""
    for name, lines in files.items():
        times = 3 if "elsewhere" in name else 1  # Few other lines tell of trouble elsewhere.
        for line in lines:
            is_drawn = line.context == "tenant" and rng.random() < 1 / 8
            if line.context == "stranger" and _ELSEWHERE & {*line.mail}:
                yield from [(line.text, "elsewhere")] * 2 * times
            elif (line.context == "stranger" or is_drawn) and _OF_A_HOME & {*line.mail}:
                yield from [(line.text, "home")] * times


def _records(files: dict[str, list[Line]], rng: random.Random) -> Iterator[Example]:
    """Each sentence with several fillings of its blanks, against staff's other short clauses."""
    for line in _RECORDS.read_text(encoding="utf-8").splitlines():
        choice, _, text = line.partition(": ")
        for _ in range(0 if line.startswith("#") else _FILLINGS):
            yield notation.filled(text, lambda blank: FILLERS[blank](rng)), choice
    said = (line for lines in files.values() for line in lines if line.context == "team")
    clauses = {without_our_name(one.text) for line in said for one in line.segments if one.act}
    others = sorted(one for one in clauses if 10 < len(one) < 120 and "\n" not in one)
    yield from ((text, NONE) for text in rng.sample(others, _OTHER_CLAUSES))


def _fitted(
    examples: list[Example],
    choices: Sequence[str],
    states: Callable[[str], torch.Tensor],
    rng: random.Random,
) -> Check:
    examples.sort(key=lambda one: len(states(one[0])) + 12 * rng.random())  # For little padding.
    starts = range(0, len(examples), MAILS_IN_A_BATCH)
    check = Check(len(choices))
    optimiser = torch.optim.AdamW(check.parameters(), RATE, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(
        optimiser, RATE, ROUNDS * len(starts), pct_start=0.1
    )
    for start in (at for _ in range(ROUNDS) for at in rng.sample(starts, len(starts))):
        texts, truths = zip(*examples[start : start + MAILS_IN_A_BATCH], strict=True)
        logits = check(pad_sequence([*map(states, texts)], batch_first=True).float())
        cross_entropy(logits, torch.tensor([*map(choices.index, truths)])).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    return check
