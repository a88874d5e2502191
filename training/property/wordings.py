"""Embeds the subjects' wordings ahead of time: python -m training.property.wordings"""

from steward.desks.property.reading.subjects import wordings
from steward.models.base import DEFAULT_MODEL, find_base
from steward.models.embedding import Embedder
from steward.models.pieces import Vocabulary

if __name__ == "__main__":
    base = find_base(DEFAULT_MODEL)
    Embedder(base, Vocabulary(base.vocabulary)).write_ahead(wordings())
