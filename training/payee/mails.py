"""Makes lines of bank statements out of the names of firms, as banks mangle them."""

import random
import re
import tomllib
from collections.abc import Iterator
from pathlib import Path

from steward.desks.budget.suggest.merchant_types import LABELS, as_read
from training.notation import Line, Piece, Segment

__all__ = ["LABELS", "mails"]

_TILLS = (
    "SQ *",
    "SQ *",
    "PAYPAL *",
    "PP*",
    "SP ",
    "POS ",
    "DEBIT CARD PURCHASE ",
    "CHECKCARD ",
    "IN *",
)
_FOOD = ("restaurant", "takeaway", "cafe", "bar")


def mails(rng: random.Random) -> Iterator[Line]:
    table = tomllib.loads(Path(__file__).with_name("trades.toml").read_text(encoding="utf-8"))
    lists = {
        trade: {key: own.split(", ") for key, own in both.items()} for trade, both in table.items()
    }
    names = lists.pop("names")
    weights = [len(own["firms"]) + 2 * len(own["words"]) + 10 for own in lists.values()]
    while True:
        (trade,) = rng.choices(list(lists), weights)
        firms, words = lists[trade]["firms"], lists[trade]["words"]
        if rng.random() < len(firms) / (len(firms) + 2 * len(words)):
            name = _known(firms, rng)
        else:
            owner = rng.choice([*names["firms"], *(place[:-3] for place in names["words"][:25])])
            is_bare = trade == "unknown" and rng.random() < 0.3
            name = owner if is_bare else f"{owner} {_known(words, rng)}"
        till = "TST* " if trade in _FOOD and rng.random() < 0.5 else rng.choice(_TILLS)
        place = f" {rng.choice(names['words'])}" * (rng.random() < 0.4)
        line = as_read(till * (rng.random() < 0.18) + _mangled(name, rng) + place)
        if line:
            yield Line("statement", (Segment(None, (Piece(line),)),), (trade,))


def _known(names: list[str], rng: random.Random) -> str:
    """The best known stand first in their list, and on statements they are the commonest."""
    return names[int(len(names) * rng.random() ** 2.2)]


def _mangled(name: str, rng: random.Random) -> str:
    name = name.replace("'", rng.choice(("", "", "'", " ")))
    name = name.replace("&", rng.choice(("&", "&", "and", "")))
    chance = rng.random()
    if chance < 0.08:
        return name.replace(" ", "") + rng.choice(("", ".com"))
    if chance < 0.14 and " " in name:
        first, _, last = name.rpartition(" ")
        return f"{first} {last[:1]}{re.sub('[aeiou]', '', last[1:])}"
    return (
        name[: rng.randrange(max(len(name) - 4, 12), 26)]
        if 12 < len(name) < 29 and chance < 0.3
        else name
    )
