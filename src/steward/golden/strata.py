"""Which mails a sample takes, and how many of the mailbox each one stands for."""

import hashlib
import math
import random
from collections import Counter
from collections.abc import Mapping
from typing import NamedTuple

_DULL_RATE = 0.1
"""Mail that no person wrote to the desk is taken at this share of the rate of the commonest."""


class Stratum(NamedTuple):
    type: str
    guess: str
    """Empty for mail whose outcome needs no reading, such as a machine's."""
    year: str

    def __str__(self) -> str:
        return " ".join(filter(None, (self.year, self.type, self.guess)))


def quotas(sizes: Mapping[Stratum, int], wanted: int) -> dict[Stratum, float]:
    """An intent's share grows with the root of its size. Its strata are taken at one rate."""
    by_guess: Counter[str] = Counter()
    for stratum, size in sizes.items():
        by_guess[stratum.guess] += size
    pull = {guess: size**-0.5 for guess, size in by_guess.items() if guess}
    pull[""] = _DULL_RATE * min([*pull.values(), max(by_guess[""], 1) ** -0.5 * 2])
    rates: dict[str, float] = {}
    left = float(wanted)
    # The rarest come first, so that what they cannot use goes to the rest.
    for guess in sorted(by_guess, key=lambda guess: (-pull[guess], guess)):
        demand = sum(pull[other] * size for other, size in by_guess.items() if other not in rates)
        rates[guess] = min(1.0, left * pull[guess] / demand)
        left -= rates[guess] * by_guess[guess]
    return {stratum: size * rates[stratum.guess] for stratum, size in sizes.items()}


def rounded(quotas: Mapping[Stratum, float], seed: int) -> dict[Stratum, int]:
    """Each goes up with the chance of its fraction, and neighbours even each other out."""
    carried, counts = random.Random(seed).uniform(0.001, 0.999), {}
    for stratum in sorted(quotas, key=lambda one: (one.guess, one.type, one.year)):
        carried += quotas[stratum]
        counts[stratum] = math.floor(carried)
        carried -= counts[stratum]
    return counts


def lot(key: str, seed: int) -> bytes:
    """The lowest lots are taken. A mail keeps its own, whatever else the mailbox holds."""
    return hashlib.sha256(f"{seed} {key}".encode()).digest()[:8]


def weights(sizes: Mapping[Stratum, int], taken: Mapping[Stratum, int]) -> dict[Stratum, float]:
    """A stratum that got no case is stood for by its nearest kin, so the weights add up."""
    drawn = [stratum for stratum, count in taken.items() if count]
    stood_for = {stratum: float(sizes[stratum]) for stratum in drawn}
    for stratum in sorted(sizes.keys() - stood_for.keys()):
        kin = (
            [one for one in drawn if (one.type, one.guess) == (stratum.type, stratum.guess)]
            or [one for one in drawn if one.guess == stratum.guess]
            or drawn
        )
        whole = sum(sizes[one] for one in kin)
        for one in kin:
            stood_for[one] += sizes[stratum] * sizes[one] / whole
    return {stratum: stood_for[stratum] / taken[stratum] for stratum in drawn}
