"""Invented households, whose names, amounts and days fill the blanks of the written lines."""

import random
from decimal import Decimal
from pathlib import Path

from steward.desks.budget.reading.model_hints import marks_in
from steward.language.numbers import CARDINALS, ORDINALS
from steward.models.labels import Mark

_NAMES = {
    file.stem: [
        name.strip() for name in file.read_text("utf-8").replace("\n", ",").split(",") if name
    ]
    for file in Path(__file__).with_name("names").glob("*.txt")
}
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = (
    *("January", "February", "March", "April", "May", "June", "July", "August", "September"),
    *("October", "November", "December"),
)
_SPELT = {value: word for word, value in CARDINALS.items()}
_PLACES = list(ORDINALS)[:12]
_WHENS = (
    *("last month", "this month", "this week", "last week", "this year", "last year", "yesterday"),
    *("so far this month", "year to date", "over the weekend", "last quarter", "today", "ytd"),
    *("in {month}", "in {month}", "for {month}", "during {month}", "since {month}", "{month}"),
    *("back in {month}", "in {month} 2025", "from {month} to {other}", "in 2025", "since {day}"),
    *(
        "between {month} and {other}",
        "in the last {n} days",
        "over the past {n} months",
        "last {month}",
    ),
    *("{n} weeks ago", "the month before last", "over the summer", "so far this year", "on {day}"),
)
_ITEMS = (
    *("{n}", "{n}", "#{n}", "number {n}", "item {n}", "no. {n}", "line {n}", "the {place} one"),
    *("{payee}", "{payee}", "the {payee} one", "the {payee} charge", "that {payee} purchase"),
    *(
        "the {cost}",
        "the {cost} one",
        "the {cost} {payee}",
        "the {cost} at {payee}",
        "{payee} {cost}",
    ),
    *("{weekday}'s {payee}", "the {payee} on {day}", "the {payee} from {day}", "the last one"),
    *(
        "the {pick} {payee}",
        "the {pick} {payee} charge",
        "{payee} on {day}",
        "the {payee} for {cost}",
    ),
)
_PICKS = (
    "first",
    "second",
    "bigger",
    "smaller",
    "other",
    "later",
    "earlier",
    "expensive",
    "little",
)


class Household:
    """One for each mail."""

    def __init__(self, rng: random.Random) -> None:
        self._rng = rng
        self.owners = rng.sample(_NAMES["people"], 2)
        self.envelopes = (
            rng.sample(_NAMES["envelopes"], 8) + _NAMES["envelopes"][: rng.randrange(9)]
        )
        self.payees: list[str] = []
        self.costs = [self._cost() for _ in range(4)]
        self.numbers = set(range(1, rng.choice((3, 5, 7, 9, 12, 20)) + 1))

    def fill(self, blank: str) -> str:
        return getattr(self, f"_{blank}_typed")()

    def marks(self, text: str, *, of_a_list: bool, is_numbered: bool) -> list[Mark]:
        owners = [name.lower() for name in self.owners]
        listed = (self.payees, self.costs, self.numbers if is_numbered else ()) if of_a_list else ()
        return marks_in(text, "USD", self.envelopes, owners, *listed)

    def item(self) -> str:
        """Words that pick out one transaction, with blanks still in them."""
        rng = self._rng
        words = {"place": _PLACES, "weekday": _WEEKDAYS, "pick": _PICKS}
        template = rng.choice(_ITEMS)
        for blank, choices in words.items():
            template = template.replace(f"{{{blank}}}", rng.choice(choices))
        return template

    def _env_typed(self) -> str:
        rng = self._rng
        if rng.random() < 0.08:
            kind, owner = rng.choice(_NAMES["personal"]), rng.choice(self.owners)
            self.envelopes += [f"{name} {kind}" for name in self.owners]
            return f"{rng.choice(('my', 'my', 'his', 'her', owner, owner + chr(39) + 's'))} {kind}"
        name = rng.choice(_NAMES["envelopes"])
        if rng.random() < 0.06:  # Any word may be an envelope's name.
            name = rng.choice(rng.choice(_NAMES["payees"]).split())
        if rng.random() < 0.82:  # People also call an envelope by a name that it does not have.
            self.envelopes.append(name)
        return name

    def _payee_typed(self) -> str:
        name = self._rng.choice(_NAMES["payees"])
        if self._rng.random() < 0.9:
            self.payees.append(name)
        return name

    def _n_typed(self) -> str:
        number = self._rng.choice(sorted(self.numbers))
        return _spelt(number) if self._rng.random() < 0.08 else str(number)

    def _cost_typed(self) -> str:
        self.costs.append(cost := self._cost())
        whole = int(cost)
        forms = (f"${cost}", f"${cost}", f"{cost}", f"{cost}", f"${whole}", f"{whole} dollar")
        return self._rng.choice((*forms, f"{_spelt(whole)} dollar"))

    def _amt_typed(self) -> str:
        rng = self._rng
        n = rng.choice((rng.randrange(1, 20) * 5, rng.randrange(1, 30) * 10, rng.randrange(4, 200)))
        plain = (f"${n}", f"{n}") * 5 + (f"{n} dollars", f"{n} bucks", f"${self._cost()}", f"£{n}")
        rarer = (
            f"{self._cost()}",
            f"${n * 10:,}",
            f"{n * 10}",
            f"{n}$",
            f"{n} euros",
            f"{n % 9 + 1}k",
        )
        spoken = (f"{_spelt(n)} dollars", f"{_spelt(n)} bucks", _spelt(n))
        return rng.choice(plain + rarer + spoken)

    def _day_typed(self) -> str:
        rng = self._rng
        day, weekday = rng.randrange(4, 21), rng.choice(_WEEKDAYS)
        dates = (f"the {day}th", f"{rng.randrange(1, 13)}/{day}", f"{self._month()} {day}")
        return rng.choice((weekday, weekday, weekday[:3], "yesterday", f"the {day}th", *dates))

    def _when_typed(self) -> str:
        words = {"month": self._month(), "other": self._month(), "day": self._day_typed()}
        return self._rng.choice(_WHENS).format(
            n=self._rng.choice((2, 3, "two", "six", 30)), **words
        )

    def _name_typed(self) -> str:
        return self._rng.choice(self.owners)

    def _month(self) -> str:
        return self._rng.choice(_MONTHS)[: self._rng.choice((3, 9, 9))]

    def _cost(self) -> Decimal:
        return Decimal(self._rng.randrange(300, self._rng.choice((6000, 25000)))).scaleb(-2)


def _spelt(number: int) -> str:
    if number >= 100:
        rest = f" and {_spelt(number % 100)}" if number % 100 else ""
        return f"{'a' if number < 200 else _SPELT[number // 100]} hundred{rest}"
    return _SPELT.get(number) or f"{_SPELT[number - number % 10]} {_SPELT[number % 10]}"
