"""What a payee's name means, and which of a household's categories that speaks for."""

import re
from collections.abc import Mapping, Sequence
from functools import lru_cache

from steward.language.words import bare
from steward.models.labels import COMMON_ACTS, Labels, Model

TRADES = {
    "supermarket": "groceries, food, household",
    "restaurant": "dining out, restaurants, eating out, food, date night, fun",
    "takeaway": "fast food, takeout, dining out, restaurants, eating out, food",
    "cafe": "coffee, dining out, restaurants, eating out, food",
    "bar": "bars, alcohol, dining out, restaurants, entertainment, fun",
    "liquor": "alcohol, beer and wine, groceries, food",
    "fuel": "gas, fuel, petrol, car, auto, transport",
    "garage": "car repairs, auto maintenance, car, auto, transport",
    "parking": "parking, tolls, transport, car, auto, travel",
    "transit": "transit, rideshare, taxi, transport, travel",
    "airline": "flights, airfare, travel, vacation, holiday",
    "hotel": "hotels, lodging, travel, vacation, holiday",
    "car_hire": "car rental, travel, vacation, transport",
    "pharmacy": "pharmacy, medical, health, household",
    "doctor": "medical, doctor, dental, health",
    "gym": "gym, fitness, health, sport, hobbies, subscriptions",
    "beauty": "personal care, haircuts, beauty, self care, shopping",
    "clothes": "clothes, clothing, shoes, shopping",
    "department": "shopping, household, general merchandise, groceries",
    "hardware": "home improvement, home repairs, home maintenance, house, household, shopping",
    "furniture": "furniture, home decor, house, household, shopping",
    "garden": "garden, yard, home maintenance, house, household",
    "tradesman": "home repairs, home maintenance, house, household",
    "electronics": "electronics, tech, shopping",
    "office": "office supplies, work expenses, household, shopping",
    "post": "postage, shipping, office supplies, household",
    "books": "books, education, hobbies, entertainment, shopping",
    "crafts": "hobbies, crafts, fun, shopping",
    "sports": "sporting goods, outdoors, sport, hobbies, fitness, shopping",
    "toys": "toys, kids, baby, gifts, shopping",
    "gifts": "gifts, flowers, presents, shopping",
    "pets": "pets, vet, dog, cat",
    "outing": "entertainment, movies, fun, date night, hobbies",
    "games": "games, entertainment, hobbies, fun",
    "streaming": "streaming, subscriptions, entertainment",
    "software": "software, subscriptions, tech, electronics",
    "news": "subscriptions, news, books, entertainment",
    "power": "electric, utilities, energy, bills",
    "water": "water, trash, utilities, bills",
    "phone": "phone, mobile, utilities, internet, bills",
    "internet": "internet, cable tv, utilities, phone, bills",
    "insurance": "insurance, bills",
    "housing": "rent, mortgage, housing",
    "school": "education, school, tuition, kids",
    "childcare": "childcare, daycare, kids",
    "charity": "charity, donations, giving, gifts",
    "government": "taxes, fees, government",
    "bank": "bank fees, interest, fees, debt",
    "laundry": "laundry, dry cleaning, household, clothes",
    "unknown": "",
}
"""Each with the categories that people file it under, the most fitting first."""

LABELS = Labels(
    desk="payee",
    contexts={"statement": "It is a line of a bank statement."},
    acts=COMMON_ACTS,
    roles={},
    mail={"trade": tuple(TRADES)},
)
_UNLIKE, _SAME = 0.45, 0.85
"""A category's name fits a word not at all, and wholly, at these likenesses of meaning."""
_EACH_LATER_WORD = 0.78


class Trades:
    """Without the model, it knows nothing."""

    def __init__(self, model: Model | None = None) -> None:
        self._model = model
        self.of = lru_cache(maxsize=8192)(self._of)
        """The chance of each trade that a bank's line may be."""
        self._fits = lru_cache(maxsize=1024)(self._fits_of)

    def warm_up(self) -> None:
        """Loads the model, and perhaps downloads it, so that no transaction waits for that."""
        if self._model is not None:
            self._model.likeness("", ())

    def categories_for(self, payee: str, categories: Sequence[str]) -> dict[str, float]:
        """Each trade speaks for the categories that fit it best, as far as any fits it at all."""
        support = dict.fromkeys(categories, 0.0)
        for trade, chance in self.of(payee).items():
            fits = {category: self._fits(category).get(trade, 0.0) for category in categories}
            best, total = max(fits.values()), sum(fit**6 for fit in fits.values())
            for category, fit in fits.items() if total else ():
                support[category] += chance * min(best * 2, 1) * fit**6 / total
        return {category: strength for category, strength in support.items() if strength > 0.01}

    def _of(self, payee: str) -> Mapping[str, float]:
        labelled = self._model and self._model.label(LABELS, "statement", as_read(payee))
        chances = labelled.chances.items() if labelled else ()
        named = ((name.partition("=")[2], chance) for name, chance in chances)
        return {trade: chance for trade, chance in named if chance > 0.03 and TRADES[trade]}

    def _fits_of(self, category: str) -> Mapping[str, float]:
        """A name such as "Food: Groceries" or "Gas & Parking" is as near as its nearest part."""
        words = list(dict.fromkeys(word for own in TRADES.values() for word in own.split(", ")))
        parts = {bare(part) for part in (category, *re.split(r"[:/&,>]| and ", category))} - {""}
        rows = (self._model.likeness(part, words) if self._model else None for part in parts)
        near = dict(
            zip(
                words,
                map(max, zip(*filter(None, rows), [0.0] * len(words), strict=True)),
                strict=True,
            )
        )
        return {
            trade: max(
                _EACH_LATER_WORD**rank * min(max(near[word] - _UNLIKE, 0) / (_SAME - _UNLIKE), 1)
                for rank, word in enumerate(own.split(", "))
            )
            for trade, own in TRADES.items()
            if own
        }


def as_read(payee: str) -> str:
    """Without the numbers of shops and orders, which mean nothing."""
    return " ".join(
        re.sub(r"\S*\d\S*\d\S*|\d{3,}|#\d*", " ", payee[:80].replace("*", " * ")).split()
    )[:48]
