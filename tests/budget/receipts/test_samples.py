"""Receipts written in the shapes that shops use, each through every client."""

import tomllib
from datetime import timedelta
from pathlib import Path

import pytest

from steward.desks.budget.receipts.reading import read_receipt
from tests.budget.receipts.forwarding import CLIENTS, Letter

SAMPLES = {
    name: sample
    for path in sorted(Path(__file__).with_name("samples").glob("*.toml"))
    for name, sample in tomllib.loads(path.read_text(encoding="utf-8")).items()
}


def facts(receipt):
    """Merchant, date, total and order, then each item, as the samples write them."""
    if receipt is None:
        return []
    head = [receipt.merchant, str(receipt.date), receipt.total.plain(), receipt.order]
    items = [[item.name, item.amount and item.amount.plain()] for item in receipt.items]
    return [" | ".join(filter(None, line)) for line in (head, *items)]


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize("name", SAMPLES)
def test_a_sample_is_read(name, client):
    sample = dict(SAMPLES[name])
    expected, currency = sample.pop("reads"), sample.pop("currency", "USD")
    letter = Letter(**sample)
    forwarded = client(letter, note="I paid $5.00 of this in cash on 1/1/2026")
    assert facts(read_receipt(forwarded, currency, letter.sent + timedelta(20))) == expected
