"""Trains all that judges whether a policy answers a question."""

from functools import cache
from pathlib import Path

import torch

from steward.language.glossary import in_english
from steward.models.base import BaseFiles
from steward.models.embedding import Embedder
from steward.models.local import MATCHER, POINTS, WEIGHING
from steward.models.matching import Matcher
from steward.models.pieces import Vocabulary
from training.policy import heads, matcher, weighing


def train(base: BaseFiles, folder: Path) -> None:
    embedder = Embedder(base, Vocabulary(base.vocabulary))
    network, points, weights = (folder / file.name for file in (MATCHER, POINTS, WEIGHING))

    @cache
    def states(text: str) -> torch.Tensor:
        return torch.tensor(embedder.states(in_english(text))).half()

    matcher.train(states, network)
    heads.train(states, points)
    weighing.train(Matcher(network, points, WEIGHING, embedder), weights)
