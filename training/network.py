"""The reader as PyTorch trains it, and its export for ONNX Runtime."""

import hashlib
import tempfile
from collections.abc import Sequence
from pathlib import Path

import numpy as np
import onnx
import torch
from onnx.numpy_helper import to_array
from onnxruntime.quantization import quantize_dynamic
from torch import nn
from torch.nn.functional import cross_entropy
from transformers import BertModel

from steward.models import heads
from steward.models.base import BaseFiles
from steward.models.labels import Labels
from steward.models.pieces import MOST_PIECES
from training.batches import UNLABELLED, Batch

PRETRAINED = "sentence-transformers/all-MiniLM-L6-v2"
"""The model that users download, before it was quantised."""
REVISION = "1110a243fdf4706b3f48f1d95db1a4f5529b4d41"
_TABLE = "embeddings.word_embeddings.weight"
_WEIGHTS = {heads.ROLE: 2.0, "mail trade": 1.5, "mail trades": 0.5}
"""Most words have no role, and a payee has only one label. They would count for little."""
_HIDDEN, _NOISE = 0.03, 0.25
"""In training, the share of pieces that are hidden, and the noise that blurs the others' vectors.
So no choice can rest on one word, and a word that was never seen acts like its neighbours."""


class Layers(nn.Module):
    """All of the encoder but its table of word vectors, which is not trained and does not ship."""

    def __init__(self) -> None:
        super().__init__()
        bert = BertModel.from_pretrained(
            PRETRAINED,
            revision=REVISION,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0,
            hidden_dropout_prob=0,
            attn_implementation="eager",  # On a processor, the fused kind is slow to train.
        )
        first = bert.embeddings
        places = first.position_embeddings.weight + first.token_type_embeddings.weight[0]
        self.places = nn.Parameter(places[:MOST_PIECES].detach().clone())
        self.norm, self.encoder = first.LayerNorm, bert.encoder

    def forward(self, vectors: torch.Tensor, mask: torch.Tensor | None = None) -> torch.Tensor:
        placed = self.norm(vectors + self.places[: vectors.shape[1]])
        return self.encoder(placed, attention_mask=mask).last_hidden_state


class Reader(nn.Module):
    def __init__(self, base: BaseFiles, desks: Sequence[Labels], hints: Sequence[str]) -> None:
        super().__init__()
        self._base = base.network.read_bytes()
        stored = {one.name: one for one in onnx.load_from_string(self._base).graph.initializer}
        self._table, scale, zero = (
            to_array(stored[f"{_TABLE}_{part}"]) for part in ("quantized", "scale", "zero_point")
        )
        self._scale = (float(scale), float(zero))
        self.vectors = (torch.tensor(self._table).float() - float(zero)) * float(scale)
        self._spread = float(self.vectors.std())
        choices = (
            heads.output_name(head, choice)
            for labels in desks
            for head, own in (heads.word_heads(labels) | heads.mail_heads(labels)).items()
            for choice in own
        )
        self.hint_names, self.output_names = list(hints), list(dict.fromkeys(choices))
        self.layers = Layers()
        self.hints = nn.Parameter(torch.zeros(len(hints), self.vectors.shape[1]))
        self.outputs = nn.Linear(self.vectors.shape[1], len(self.output_names))

    def judged(self, batch: Batch) -> dict[str, tuple[torch.Tensor, torch.Tensor]]:
        """For each head, its logits and the right choices."""
        is_real, vectors = batch.ids > 0, self.vectors[batch.ids]
        if self.training:
            vectors = vectors + torch.randn_like(vectors) * _NOISE * self._spread
            vectors = vectors * (torch.rand(batch.ids.shape) > _HIDDEN)[..., None]
        with torch.autocast("cpu", torch.bfloat16):
            mask = (~is_real[:, None, None, :] * -1e4).bfloat16()
            states = self.layers(vectors + batch.hints @ self.hints, mask)
        states = states.float()
        summaries = (states * is_real[..., None]).sum(1) / is_real.sum(1, keepdim=True)
        found = {}
        for own, seen, truths in (
            (heads.word_heads(batch.labels), states.flatten(0, 1), batch.by_word.flatten(0, 1)),
            (heads.mail_heads(batch.labels), summaries, batch.by_mail),
        ):
            logits = self.outputs(seen)
            for at, (head, choices) in enumerate(own.items()):
                columns = [self.output_names.index(heads.output_name(head, c)) for c in choices]
                if (labelled := truths[:, at] != UNLABELLED).any():
                    found[head] = logits[:, columns][labelled], truths[labelled, at]
        return found

    def loss(self, batch: Batch) -> torch.Tensor:
        """Each head counts by the share of the batch that is labelled for it."""
        words, total = int((batch.by_word[..., 0] != UNLABELLED).sum()), torch.zeros(())
        for head, (logits, truths) in self.judged(batch).items():
            whole = 2 * len(batch.ids) if head.startswith("mail ") else max(words, 200)
            summed = cross_entropy(logits, truths, reduction="sum", label_smoothing=0.002)
            total = total + _WEIGHTS.get(head, 1.0) * summed / whole
        return total

    def export(self, file: Path, temperatures: dict[str, float]) -> None:
        offset = self._base.index(self._table.tobytes())
        np.savez_compressed(
            file,
            network=np.frombuffer(self._quantised(), np.uint8),
            base=hashlib.sha256(self._base).hexdigest(),
            table=[offset, *self._table.shape],
            table_scale=np.float32(self._scale),
            hint_names=self.hint_names,
            hints=self.hints.detach().numpy(),
            output_names=self.output_names,
            outputs=self.outputs.weight.detach().numpy(),
            output_bias=self.outputs.bias.detach().numpy(),
            temperature_names=list(temperatures),
            temperatures=np.float32(list(temperatures.values())),
        )

    def _quantised(self) -> bytes:
        with tempfile.TemporaryDirectory() as folder:
            whole, small = Path(folder, "whole.onnx"), Path(folder, "small.onnx")
            torch.onnx.export(
                self.layers.eval(),
                (self.vectors[None, :9],),
                whole,
                input_names=["vectors"],
                output_names=["states"],
                dynamic_axes={"vectors": {1: "pieces"}, "states": {1: "pieces"}},
                opset_version=17,
                dynamo=False,
            )
            # Seven bits cannot overflow on processors without VNNI, and they pack smaller.
            quantize_dynamic(whole, small, ["MatMul"], per_channel=True, reduce_range=True)
            return small.read_bytes()
