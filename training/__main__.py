"""Trains the reader, the matcher and the checker, and writes them: python -m training"""

import argparse
import random
import time
from collections import defaultdict
from collections.abc import Iterator, Sequence
from importlib import import_module
from itertools import islice
from pathlib import Path
from types import ModuleType

import torch
from torch.nn.functional import cross_entropy

from steward.models.base import DEFAULT_MODEL, BaseFiles, find_base
from steward.models.heads import temperature_name
from steward.models.local import CHECKER, WEIGHTS
from steward.models.pieces import Vocabulary
from training.batches import Batch, Batcher
from training.network import Reader
from training.policy import judges
from training.property import checker
from training.untidy import untidy

SHARES = {"budget": 0.36, "property": 0.54, "payee": 0.1}
"""Of the batches, for each folder whose `mails.py` gives a stream of mails."""
STEPS = 9000
RATE, RATE_OF_NEW_WEIGHTS = 2e-4, 1.5e-3
PULL = 0.002
"""Every 50 steps the layers go this share of the way back to the pretrained ones. Without it they
forget what those know of words that the text here lacks."""


def main() -> None:
    parser = argparse.ArgumentParser(prog="python -m training", description=__doc__)
    parser.add_argument("--steps", type=int, default=STEPS, help="batches of about 900 pieces")
    parser.add_argument("--threads", type=int, default=2, help="use 1 on a busy machine")
    parser.add_argument("--only", nargs="+", default=[*SHARES, "policy", "checker"])
    parser.add_argument("--to", type=Path, default=WEIGHTS)
    parser.add_argument("--checkpoint", type=Path, help="start from it if it exists, and update it")
    options = parser.parse_args()
    torch.manual_seed(0)
    torch.set_flush_denormal(True)  # Tiny gradients would otherwise slow the later steps by half.
    torch.set_num_threads(options.threads)
    base = find_base(DEFAULT_MODEL)
    if "policy" in options.only:
        judges.train(base, options.to.parent)
    if "checker" in options.only:
        checker.train(base, options.to.with_name(CHECKER.name))
    if folders := [name for name in options.only if name in SHARES]:
        _train_the_reader(base, folders, options)


def _train_the_reader(base: BaseFiles, folders: list[str], options: argparse.Namespace) -> None:
    desks = {name: import_module(f"training.{name}.mails") for name in folders}
    labels = [desk.LABELS for desk in desks.values()]
    batcher = Batcher(labels, Vocabulary(base.vocabulary))
    reader = Reader(base, labels, batcher.hints)
    pretrained = [weights.detach().clone() for weights in reader.layers.parameters()]
    if options.checkpoint and options.checkpoint.exists():
        _resume(reader, options.checkpoint)
    _fit(reader, pretrained, _stream(desks, batcher, random.Random(options.steps)), options.steps)
    if options.checkpoint:
        torch.save(
            (reader.state_dict(), reader.hint_names, reader.output_names), options.checkpoint
        )
    reader.export(options.to, _calibrate(reader, list(desks.values()), batcher))
    print(f"Wrote {options.to}, {options.to.stat().st_size / 1e6:.1f} MB.")


def _stream(desks: dict[str, ModuleType], batcher: Batcher, rng: random.Random) -> Iterator[Batch]:
    def batches(desk: ModuleType) -> Iterator[Batch]:
        mails = desk.mails(rng)
        while True:
            lines = [untidy(line, rng) for line in islice(mails, 600)]
            yield from batcher.batches(desk.LABELS, lines, rng)

    streams = [batches(desk) for desk in desks.values()]
    while True:
        yield next(rng.choices(streams, [SHARES[name] for name in desks])[0])


def _fit(
    reader: Reader, pretrained: Sequence[torch.Tensor], batches: Iterator[Batch], steps: int
) -> None:
    groups = [
        {"params": reader.layers.parameters(), "lr": RATE},
        {"params": [reader.hints, *reader.outputs.parameters()], "lr": RATE_OF_NEW_WEIGHTS},
    ]
    optimiser = torch.optim.AdamW(groups, betas=(0.9, 0.98), weight_decay=0, fused=True)
    schedule = torch.optim.lr_scheduler.LambdaLR(
        optimiser, lambda step: min((step + 1) / 100, 1 - step / steps)
    )
    reader.train()
    started, losses = time.monotonic(), defaultdict(list)
    for step, batch in enumerate(islice(batches, steps), start=1):
        loss = reader.loss(batch)
        loss.backward()
        torch.nn.utils.clip_grad_norm_(reader.parameters(), 1.0, foreach=True)
        optimiser.step()
        optimiser.zero_grad()
        schedule.step()
        if step % 50 == 0:
            for weights, first in zip(reader.layers.parameters(), pretrained, strict=True):
                weights.data.lerp_(first, PULL * (1 - step / steps))
        losses[batch.labels.desk].append(loss.item())
        if step % 200 == 0:
            means = (f"{desk} {sum(own) / len(own):.3f}" for desk, own in sorted(losses.items()))
            print(
                f"Step {step} of {steps}, {time.monotonic() - started:.0f} s:", *means, flush=True
            )
            losses.clear()


@torch.no_grad()
def _calibrate(reader: Reader, desks: Sequence[ModuleType], batcher: Batcher) -> dict[str, float]:
    """For each head of each desk, the temperature that best fits the mail written apart."""
    reader.eval()
    rng, seen = random.Random(0), defaultdict(list)
    for desk in (desk for desk in desks if hasattr(desk, "apart")):
        for batch in batcher.batches(desk.LABELS, desk.apart(rng), rng):
            for head, pair in reader.judged(batch).items():
                seen[temperature_name(desk.LABELS, head)].append(pair)

    def loss(head: str, heat: float) -> float:
        return sum(cross_entropy(x / heat, y, reduction="sum").item() for x, y in seen[head])

    temperatures = {}
    for head, pairs in seen.items():
        temperatures[head] = min((n / 20 for n in range(16, 50)), key=lambda heat: loss(head, heat))
        right = torch.cat([logits.argmax(1) == truths for logits, truths in pairs]).float().mean()
        print(f"{head}: {right:.1%} right on mail written apart; temperature {temperatures[head]}")
    return temperatures


def _resume(reader: Reader, checkpoint: Path) -> None:
    """Labels may have been added or dropped since, so rows are matched by their names."""
    state, hints, outputs = torch.load(checkpoint)
    for key, old, new in (
        ("hints", hints, reader.hint_names),
        ("outputs.weight", outputs, reader.output_names),
        ("outputs.bias", outputs, reader.output_names),
    ):
        known, fresh = dict(zip(old, state[key], strict=True)), reader.state_dict()[key]
        state[key] = torch.stack(
            [known.get(name, row) for name, row in zip(new, fresh, strict=True)]
        )
    reader.load_state_dict(state)


if __name__ == "__main__":
    main()
