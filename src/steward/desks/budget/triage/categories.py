"""Reads a category or a split out of ordinary words. A category is never invented."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from steward.core.money import Money
from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.amounts import find_amounts
from steward.desks.budget.gate.names import Fit, Mention, find_mentions
from steward.desks.budget.splits import Part, Parts

_RULED_OUT = re.compile(
    r"(?:\b(?:not|never|hardly|cannot|anything but|instead of|rather than|out of"
    r"|(?:change|move|switch)\w*(?: \w+)? from)|n'?t)"
    r"(?: (?:really|actually|be|go|put|file|it|for|in|as|under|an?|the|from))*"
    rf"\W{{1,3}}(?:{vocabulary.NAME}+,? n?or )?$"
)
_IS_WRONG = re.compile(r" (?:is|was)(?: wrong| incorrect|(?:n't| not) (?:right|correct))\b")
_INTERJECTION = re.compile(r"^(?:\W*\b(?:no|nope|nah|oops|wait|(?:that'?s |it'?s )?wrong)\b)+")
_DESCRIBED = re.compile(rf"(?:^\W*|\ban? )((?:[a-z]+(?:'s)? ){{1,2}}){vocabulary.NAME}")
_RATIO = re.compile(r"(?<![\d.$/])(\d{1,2})[/:-](\d{1,2})(?:[/:-](\d{1,2}))?(?![\d./])")
_SHARE = re.compile(
    r"(?P<percent>\d{1,3}) ?(?:%|percent)|\b(?P<half>half)\b"
    r"|\b(?P<rest>rest|remainder|remaining|balance|everything else|the other)\b"
)
_EVENLY = re.compile(r"\b(?:evenly|equally|even|down the middle|half and half|half each|in half)\b")
_FILLER = frozenset(
    """
    a actually again all also an and are as assign at be belongs between book both by can categorise
    categorize category change changed correction could count counts definitely do each envelope
    file filed fine for from go goes going had has hey hi i in instead into is it it's its just make
    mark meant move my now obviously of oh ok okay on one ones our please pls put really right
    should so sorry split steward switch thank thanks that that's thats the them then these they
    this those to too two under use was we were which with would yeah yep yes you
    """.split()  # noqa: SIM905 - a list this long reads better as prose
)
"""Words that may stand around a category without changing what is meant."""


@dataclass(frozen=True, slots=True)
class PartsReading:
    parts: Parts = ()
    ruled_out: tuple[str, ...] = ()
    ratio: tuple[int, ...] = ()
    """As in "50/50", where too few categories are named for it."""
    doubt: tuple[str, ...] = ()
    """The categories that one word could mean."""
    is_divided: bool = True
    """False if several are named with nothing to say how much each gets."""
    strange: tuple[str, ...] = ()
    """The words that are none of all this."""
    is_described: bool = False
    is_spelt_out: bool = True
    """No name is shortened or misspelt."""

    @property
    def is_clear(self) -> bool:
        return self.is_divided and not (self.strange or self.ratio or self.doubt)

    @property
    def is_whole(self) -> bool:
        """It names categories and does nothing else."""
        return self.is_clear and not (self.ruled_out or self.is_described)


@dataclass(frozen=True, slots=True)
class _Share:
    start: int
    end: int
    amount: Money | None = None
    weight: int | None = None


def read_parts(text: str, categories: Sequence[str], currency: str) -> PartsReading:
    mentions = _categories_in(text, categories)
    rest = vocabulary.blanked(vocabulary.plain(text), mentions, vocabulary.NAME)
    denials = {m: _RULED_OUT.search(rest, max(m.start - 60, 0), m.start) for m in mentions}
    ruled_out = [mention for mention in mentions if denials[mention]]
    for denial in filter(None, denials.values()):
        rest = _blank(rest, rest.rfind(" ", 0, denial.start() + 1) + 1, denial.end())
    for mention in mentions:
        if not denials[mention] and (verdict := _IS_WRONG.match(rest, mention.end)):
            ruled_out, rest = [*ruled_out, mention], _blank(rest, *verdict.span())
    named = [mention for mention in mentions if mention not in ruled_out]
    ratio: tuple[int, ...] = ()
    if (match := _RATIO.search(rest)) and sum(int(n) for n in match.groups("0")) == 100:
        ratio, rest = tuple(int(n) for n in match.groups() if n), _blank(rest, *match.span())
    elif match := _EVENLY.search(rest):
        ratio, rest = (1,) * max(len(named), 2), _blank(rest, *match.span())
    shares = _shares(rest, currency)
    rest = vocabulary.blanked(rest, shares, " ")
    parts = None if ratio else _divided(named, shares, rest)
    if ratio and len(ratio) == len(named) and not shares:
        parts = tuple(Part(m.candidates[0], weight=n) for m, n in zip(named, ratio, strict=True))
        ratio = ()
    names = dict.fromkeys(mention.candidates[0] for mention in named)
    strange, described = _strange_words(rest, is_a_split=bool(shares)), _describing_words(rest)
    return PartsReading(
        parts or tuple(Part(name) for name in names),
        tuple(name for mention in ruled_out for name in mention.candidates),
        ratio,
        next((m.candidates for m in named if len(m.candidates) > 1), ()),
        is_divided=parts is not None or not (named or shares),
        strange=tuple(word for word in strange if word not in described),
        is_described=bool(described & set(strange)),
        is_spelt_out=all(mention.fit <= Fit.PLURAL for mention in named),
    )


def _categories_in(text: str, categories: Sequence[str]) -> list[Mention]:
    """Beside a category's full name, the "car" of "car wash" is no short form of Car Insurance."""
    mentions = find_mentions(text, categories)

    def describes_something(mention: Mention) -> bool:
        following = re.match(r" ([a-z]+)", vocabulary.plain(text)[mention.end :])
        is_a_noun = following and following[1] not in _FILLER | vocabulary.EVERYDAY_WORDS
        is_a_name = any(other.start == mention.end + 1 for other in mentions)
        return mention.fit is Fit.PART and bool(is_a_noun) and not is_a_name

    has_a_full_name = any(mention.fit <= Fit.PLURAL for mention in mentions)
    return [m for m in mentions if not (has_a_full_name and describes_something(m))]


def _strange_words(rest: str, is_a_split: bool) -> tuple[str, ...]:
    """Any of these could turn the meaning around, as in "groceries, my foot"."""
    words = vocabulary.bare(_INTERJECTION.sub("", rest)).split()
    return tuple(w for w in words if w not in _FILLER and not (is_a_split and w == "but"))


def _describing_words(rest: str) -> set[str]:
    """As in "a birthday gift", but not "need more gifts" or "buying gifts"."""
    words = {word for found in _DESCRIBED.findall(rest) for word in found.split()}
    return {w for w in words - vocabulary.EVERYDAY_WORDS if not w.endswith(("ly", "ing"))}


def _shares(rest: str, currency: str) -> list[_Share]:
    shares = []
    for match in _SHARE.finditer(rest):
        weight = 50 if match["half"] else int(match["percent"]) if match["percent"] else None
        shares.append(_Share(*match.span(), weight=weight))
    for amount in find_amounts(vocabulary.blanked(rest, shares, " "), currency, expected=True):
        if amount.money is not None:
            shares.append(_Share(amount.start, amount.end, amount.money))
    shares.sort(key=lambda share: share.start)
    # "The other $23" and "the other half" are one share each.
    pairs = zip(shares, [*shares[1:], None], strict=False)
    return [s for s, after in pairs if s.amount or s.weight or not after or after.start > s.end + 1]


def _divided(named: list[Mention], shares: list[_Share], rest: str) -> Parts | None:
    """Names and shares pair up in order. One name may go without, and takes the rest."""
    names = [mention.candidates[0] for mention in named]
    if not shares:
        return (Part(names[0]),) if len(set(names)) == 1 else None
    if len(named) == len(shares) + 1:

        def distance(skipped: int) -> tuple[int, int]:
            """A share belongs with the name in its own clause, and then with the nearer one."""
            pairs = zip(named[:skipped] + named[skipped + 1 :], shares, strict=True)
            gaps = "|".join(rest[min(m.end, s.end) : max(m.start, s.start)] for m, s in pairs)
            return len(re.findall(r"[,;\n]|\b(?:and|but)\b", gaps)), len(gaps)

        shares = shares.copy()
        shares.insert(min(range(len(named)), key=distance), _Share(0, 0))
    takers = [share for share in shares if share.amount is None and share.weight is None]
    weights = sum(share.weight or 0 for share in shares)
    if len(named) != len(shares) or len(takers) > 1 or weights > 100:
        return None
    if (weights and (weights == 100) == bool(takers)) or (
        weights and any(s.amount for s in shares)
    ):
        return None if len(named) > 1 or weights == 100 else (Part(names[0], weight=weights),)
    left = 100 - weights if weights else None
    return tuple(
        Part(name, share.amount, share.weight or (None if share.amount else left))
        for name, share in zip(names, shares, strict=True)
    )


def _blank(text: str, start: int, end: int) -> str:
    return text[:start] + " " * (end - start) + text[end:]
