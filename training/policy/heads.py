"""The two point heads, as PyTorch trains them over the pretrained model's vectors."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import islice
from pathlib import Path

import numpy as np
import torch
from torch import Tensor, nn
from torch.nn.functional import binary_cross_entropy_with_logits, normalize
from torch.nn.utils.rnn import pad_sequence

from steward.models.points import OTHER
from training.policy.pairs import Subject, subjects
from training.policy.points import Point, composed, points_of, topics

COMPOSED_POLICIES = 3000
_WIDTH, _MASKED = 384, -1e4
_SMOOTHING, _WEIGHT_OF_ANSWERED = 0.03, 3.0
_UNLIKELY = 0.1
"""A near miss is seldom on another topic, or on a point that its policy answers."""

States = Callable[[str], Tensor]
Example = tuple[str, Tensor]


class ByPoint(nn.Module):
    """A layer with a row for each point. Points share weights by topic, and by what is asked."""

    def __init__(self, names: Sequence[str], start: Tensor, bias: float, gain: float = 1) -> None:
        super().__init__()
        parts = sorted({(at, part) for name in names for at, part in enumerate(name.split("."))})
        self.parts = torch.tensor([[*map(parts.index, enumerate(one.split(".")))] for one in names])
        self.own, self.gain = nn.Parameter(torch.zeros_like(start)), gain
        self.shared = nn.Parameter(0.01 * torch.randn(len(parts), start.shape[1]))
        self.start, self.bias = start, nn.Parameter(torch.full((len(names),), bias))

    @property
    def weight(self) -> Tensor:
        return self.gain * (self.start + self.own + self.shared[self.parts].sum(1))

    def forward(self, values: Tensor) -> Tensor:
        return values @ self.weight.T + self.bias


class Asked(nn.Module):
    """It starts from the mean meaning of each point's questions. Padding is zeros."""

    ROUNDS, BATCH, RATE, HIDDEN, DROPOUT = 3, 64, 3e-3, 96, 0.2

    def __init__(self, names: Sequence[str], meanings: Tensor) -> None:
        super().__init__()
        self.narrow, self.weigh = nn.Linear(_WIDTH, self.HIDDEN), nn.Linear(self.HIDDEN, 2)
        self.by_gist = ByPoint(names, meanings, 0.0, gain=15)
        self.by_pieces = ByPoint(names, torch.zeros(len(names), self.HIDDEN), 0.0)

    def loss(self, states: Tensor, is_padding: Tensor, allowed: Tensor) -> Tensor:
        """A question is on any one of its allowed points."""
        hidden = self.narrow(states).relu()
        weights = self.weigh(hidden).masked_fill(is_padding, _MASKED).softmax(1)
        logits = self.by_gist(normalize((weights[..., :1] * states).sum(1), dim=-1))
        logs = (logits + self.by_pieces((weights[..., 1:] * hidden).sum(1))).log_softmax(-1)
        return -((logs.exp() * allowed).sum(-1) + 1e-9).log().mean() - _SMOOTHING * logs.mean()


class Answered(nn.Module):
    """Any one piece of a policy can show that it answers a point. Padding is zeros."""

    ROUNDS, BATCH, RATE, HIDDEN, DROPOUT = 8, 32, 6e-3, 192, 0.3

    def __init__(self, names: Sequence[str], meanings: Tensor) -> None:
        super().__init__()
        self.narrow = nn.Linear(_WIDTH, self.HIDDEN)
        self.by_gist = ByPoint(names, meanings, 0.0, gain=6).requires_grad_(False)
        self.by_gist.shared.zero_()
        self.by_pieces = ByPoint(names, torch.zeros(len(names), self.HIDDEN), -6.0)

    def loss(self, states: Tensor, is_padding: Tensor, answered: Tensor) -> Tensor:
        each = self.by_pieces(self.narrow(states).relu()).masked_fill(is_padding, _MASKED)
        logits = each.max(1).values + self.by_gist(normalize(states.sum(1), dim=-1))
        weight = torch.tensor(_WEIGHT_OF_ANSWERED)
        total = binary_cross_entropy_with_logits(
            logits, answered, pos_weight=weight, reduction="sum"
        )
        return total / len(states)


def train(states: States, file: Path) -> None:
    found, tables = topics(), subjects()
    points = points_of(found)
    for name in (name for table in tables for name in table.points.split()):
        points.setdefault(name, Point(name))
    names = list(points)

    def marked(chosen: Iterable[str]) -> Tensor:
        with_implied = {one for name in chosen for one in (name, *points[name].implied)}
        return torch.tensor([name in with_implied for name in names]).float()

    whole = islice(composed(found, random.Random(0)), COMPOSED_POLICIES)
    policies = [(f"{one.question} {one.answer}", marked(one.answered)) for one in whole]
    exact = zip(points.values(), torch.eye(len(names)), strict=True)
    questions = [(text, row) for point, row in exact for text in point.questions] * 2
    for table in tables:
        answered = marked(table.points.split())
        policies += [(" ".join(policy), answered) for policy in table.policies]
        questions += _questions_of(table, answered, names)
    meanings = torch.stack([_meaning(point, tables, states) for point in points.values()])
    heads = {
        "asked": _fitted(Asked(names, meanings), questions, states),
        "answered": _fitted(Answered(names, meanings), policies, states),
    }
    weights = {
        f"{head}.{layer}.{name}": values
        for head, network in heads.items()
        for layer, module in network.named_children()
        for name, values in _in_bytes(module).items()
    }
    np.savez_compressed(file, names=names, **weights)


def _questions_of(table: Subject, answered: Tensor, names: Sequence[str]) -> Iterator[Example]:
    """A table does not say which point each question is on, only which it may be on."""
    for text in (*table.answered, *(question for question, _ in table.policies)):
        yield text, answered
    own = tuple({f"{name.split('.')[0]}." for name in table.points.split()} - {"misc."})
    near = torch.tensor([1 if name.startswith(own) else _UNLIKELY for name in names])
    is_named = torch.tensor([not name.endswith(OTHER) for name in names])
    near = near * torch.where(is_named & (answered > 0), _UNLIKELY, 1)
    yield from ((text, near) for text in table.near)


def _meaning(point: Point, tables: Sequence[Subject], states: States) -> Tensor:
    texts = [*point.questions]
    for table in tables:
        if table.points == point.name or (not point.questions and point.name in table.points):
            texts += table.answered
    each = torch.stack([states(text).float().sum(0) for text in texts])
    return normalize(normalize(each).sum(0), dim=0)


def _fitted(head: Asked | Answered, examples: list[Example], states: States) -> nn.Module:
    rng = random.Random(0)
    examples.sort(key=lambda one: len(states(one[0])) + 4 * rng.random())  # For little padding.
    batches = [
        (pad_sequence([*map(states, texts)], batch_first=True), torch.stack(truths))
        for start in range(0, len(examples), head.BATCH)
        for texts, truths in [zip(*examples[start : start + head.BATCH], strict=True)]
    ]
    optimiser = torch.optim.AdamW(head.parameters(), head.RATE, weight_decay=0.1, fused=True)
    steps = head.ROUNDS * len(batches)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, head.RATE, steps, pct_start=0.1)
    for _ in range(head.ROUNDS):
        for padded, truths in rng.sample(batches, len(batches)):
            kept = (torch.rand(len(padded), 1, _WIDTH) > head.DROPOUT) / (1 - head.DROPOUT)
            head.loss(padded * kept, ~padded[..., :4].any(-1, keepdim=True), truths).backward()
            optimiser.step()
            optimiser.zero_grad()
            schedule.step()
    return head


def _in_bytes(layer: nn.Module) -> dict[str, np.ndarray]:
    weight = layer.weight.detach()
    scale = weight.abs().amax(1) / 127
    coarse = (weight / scale[:, None]).round().to(torch.int8)
    return {"weight": coarse.numpy(), "scale": scale.numpy(), "bias": layer.bias.detach().numpy()}
