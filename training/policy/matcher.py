"""The small network that says whether a policy answers a question, as PyTorch trains it.

It reads the pretrained model's vectors for the pieces of both texts, which are not trained. Each
piece of the question looks for its like in the policy, and the network weighs what was not found.
"""

import random
import tempfile
from collections.abc import Callable, Sequence
from itertools import islice
from pathlib import Path

import torch
from onnxruntime.quantization import quantize_dynamic
from torch import nn
from torch.nn.functional import binary_cross_entropy_with_logits, gelu, normalize
from torch.nn.utils.rnn import pad_sequence

from training.policy.pairs import pairs

STEPS, PAIRS_IN_A_BATCH, RATE = 4000, 32, 2e-3
_WIDTH, _HIDDEN, _MASKED = 384, 128, -1e4


class Matcher(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.narrow, self.keys = nn.Linear(_WIDTH, _HIDDEN), nn.Linear(_WIDTH, _HIDDEN)
        self.compare, self.weigh = nn.Linear(3 * _HIDDEN + 3, _HIDDEN), nn.Linear(_HIDDEN, 1)
        self.judge = nn.Sequential(
            nn.Linear(2 * _HIDDEN + 1, _HIDDEN), nn.GELU(), nn.Linear(_HIDDEN, 1)
        )
        self.dropout = nn.Dropout(0.2)

    def forward(self, question: torch.Tensor, policy: torch.Tensor) -> torch.Tensor:
        """The logit that each policy answers its question. Padding is zeros."""
        sizes = question.norm(dim=-1, keepdim=True)
        is_past_question, is_past_policy = sizes == 0, policy.abs().sum(-1)[:, None] == 0
        asked, told = normalize(question, dim=-1), normalize(policy, dim=-1)
        gist, subject = normalize(question.sum(1), dim=-1), normalize(policy.sum(1), dim=-1)
        likeness = (asked @ told.transpose(1, 2)).masked_fill(is_past_policy, _MASKED)
        ours, theirs = (self.narrow(self.dropout(10 * one)) for one in (asked, told))
        learnt = self.keys(10 * asked) @ theirs.transpose(1, 2) / _HIDDEN**0.5
        found = (10 * likeness + learnt).softmax(-1) @ theirs
        nearness = [5 * likeness.amax(-1, keepdim=True), 5 * asked @ subject[..., None], sizes / 3]
        each = gelu(
            self.compare(torch.cat([ours, ours * found, (ours - found).abs(), *nearness], -1))
        )
        weights = self.weigh(each).masked_fill(is_past_question, _MASKED).softmax(1)
        whole = (gist * subject).sum(-1, keepdim=True)
        pooled = [(weights * each).sum(1), each.masked_fill(is_past_question, _MASKED).amax(1)]
        return (self.judge(torch.cat([*pooled, 5 * whole], -1)) + 10 * whole - 3)[:, 0]


def train(states: Callable[[str], torch.Tensor], file: Path, steps: int = STEPS) -> None:
    matcher = Matcher()

    def padded(texts: Sequence[str]) -> torch.Tensor:
        return pad_sequence([states(text) for text in texts], batch_first=True).float()

    stream = pairs(lambda text: normalize(states(text).float().sum(0), dim=0), random.Random(0))
    optimiser = torch.optim.AdamW(matcher.parameters(), RATE, weight_decay=0.1)
    schedule = torch.optim.lr_scheduler.OneCycleLR(optimiser, RATE, steps, pct_start=0.05)
    for _ in range(steps):
        questions, policies, truths = zip(*islice(stream, PAIRS_IN_A_BATCH), strict=True)
        logits = matcher(padded(questions), padded(policies))
        binary_cross_entropy_with_logits(logits, torch.tensor(truths).float()).backward()
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
    with tempfile.TemporaryDirectory() as folder:
        whole = Path(folder, "whole.onnx")
        torch.onnx.export(
            matcher.eval(),
            (padded(questions[:1]), padded(policies[:1])),
            whole,
            input_names=["question", "policy"],
            dynamic_axes={"question": {1: "asked"}, "policy": {1: "told"}},
            opset_version=17,
            dynamo=False,
        )
        quantize_dynamic(whole, file, ["MatMul"], per_channel=True, reduce_range=True)
