"""Tells a firm's other business from its name written out: Uber Eats, but not Shell Oil."""

import re
from collections.abc import Iterable

_DRIVING = "gas|fuel|petrol|car|auto|vehicle|transport"
_MEDIA = "subscri|stream|entertain|music|video|tv"
_CATEGORIES_THAT_FIT = {
    "eats": "eat|dining|food|restaurant|take|deliver",
    **dict.fromkeys(("gas", "gasoline", "fuel", "petrol", "tire", "tyre"), _DRIVING),
    **dict.fromkeys(("prime", "video", "music", "tv", "audible", "kindle"), _MEDIA),
    **dict.fromkeys(("web", "cloud", "workspace"), "hosting|software|subscri|business"),
    **dict.fromkeys(("optical", "vision"), "health|medic|eye"),
    **dict.fromkeys(("fi", "fiber"), "phone|mobile|internet|utilit"),
    "insurance": "insur",
    "bank": "bank|loan|debt",
    "travel": "travel|holiday|vacation",
}


def is_a_sideline(further_words: Iterable[str], categories: Iterable[str]) -> bool:
    """Whether what follows a firm's name is a trade that none of the categories is about."""
    names = " ".join(categories).casefold()
    trades = filter(None, map(_CATEGORIES_THAT_FIT.get, further_words))
    return any(not re.search(rf"\b(?:{fitting})", names) for fitting in trades)
