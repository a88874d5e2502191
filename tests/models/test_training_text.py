"""The training text must stay readable, though no test trains on it."""

import random
from importlib import import_module
from itertools import islice

import pytest


@pytest.mark.parametrize("desk", ["budget", "property", "payee"])
def test_each_desk_gives_a_stream_of_labelled_mails(desk):
    mails = import_module(f"training.{desk}.mails").mails(random.Random(0))
    texts = [line.text for line in islice(mails, 1500)]
    assert len(set(texts)) > 1000
    assert not [text for text in texts if "{env}" in text or "|to]" in text]
