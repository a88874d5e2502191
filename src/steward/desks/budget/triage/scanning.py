"""The words of a reply to a numbered list, each with what stands around it."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.names import find_mentions
from steward.desks.budget.gate.vocabulary import NAME, ORDINALS, PAYEE
from steward.desks.budget.suggest import payee_name
from steward.desks.budget.transactions import Transaction

Listed = dict[int, Transaction]
"""A sheet's transactions, by number."""

AGREES = frozenset(["ok", "okay", "fine", "good", "yes", "yep", "y", "n", "right", "correct"])
EXCEPT = frozenset(["except", "but", "apart", "besides"])
VERBS = frozenset(["undo", "skip", "file", "put", "change", "make", "split"])

_WORD = re.compile(
    rf"{NAME}+|{PAYEE}+|[$€£¥₹] ?\d[\d,]*(?:\.\d+)?|\d+(?:,\d{{3}})*\.\d\d\b|\d+ ?%|\d+/\d+"
    r"|\bno\.(?= ?\d)|[^\W_]+(?:'\w+)?|[\n,;.!?:)&+–-]"
)
_BREAKS = frozenset("\n,;.!?")
_INTRODUCTIONS = frozenset(["item", "items", "number", "no.", "nr"])
_RANGES = frozenset(["-", "–", "to", "through", "thru"])
_LIST_JOINERS = frozenset([",", ";", "&", "+", "and", "also", "the", *_RANGES])
_JOINERS = frozenset([*"\n.:)", *_LIST_JOINERS, *_INTRODUCTIONS]) - {"to", "through", "thru"}
_LOOK_AHEAD = 40


@dataclass(frozen=True, slots=True)
class Word:
    text: str
    """In lower case. A category or a payee is blanked out."""
    start: int
    end: int
    items: tuple[int, ...]
    """The items that it could name, whether or not the list has them."""
    is_listed: bool
    before: Sequence[str]
    after: Sequence[str]

    @property
    def is_number(self) -> bool:
        return self.text.isdecimal()

    @property
    def is_money(self) -> bool:
        return not self.is_number and self.text[-1].isdigit()

    @property
    def previous(self) -> str:
        return self.before[-1] if self.before else "\n"

    @property
    def next_said(self) -> str:
        return next((word for word in self.after if word not in _JOINERS), "")

    @property
    def rest_of_line(self) -> Sequence[str]:
        return self.after[: self.after.index("\n")] if "\n" in self.after else self.after

    @property
    def starts_a_line(self) -> bool:
        return self.previous == "\n"

    @property
    def starts_a_clause(self) -> bool:
        earlier = [word for word in self.before if word not in {"the", "from", *_INTRODUCTIONS}]
        return not earlier or earlier[-1] in {*_BREAKS, *EXCEPT, "and", "&", "also"}

    @property
    def ends_a_clause(self) -> bool:
        return not self.after or self.after[0] in _BREAKS

    @property
    def ends_a_range(self) -> bool:
        return self.is_number and self.previous in _RANGES

    @property
    def is_introduced(self) -> bool:
        return self.previous in _INTRODUCTIONS

    @property
    def follows_a_joiner(self) -> bool:
        return self.previous in _LIST_JOINERS

    @property
    def follows_an_answer(self) -> bool:
        return self.previous in {*AGREES, "no"} or self.previous[0] == NAME

    def is_a_joiner(self, *, in_a_list: bool) -> bool:
        return self.text in _JOINERS or (in_a_list and self.text in _RANGES)


def words_in(text: str, listed: Listed, categories: Sequence[str]) -> list[Word]:
    blanked, payees_at = _without_names(text, listed, categories)
    matches = list(_WORD.finditer(blanked))
    texts = [match[0] for match in matches]
    words = []
    for at, match in enumerate(matches):
        before, after = texts[max(at - 3, 0) : at], texts[at + 1 : at + _LOOK_AHEAD]
        items = payees_at.get(match.start()) or _items_for(match[0], before, after, listed)
        is_listed = bool(items) and items[0] in listed
        words.append(Word(match[0], *match.span(), items, is_listed, before, after))
    return words


def _without_names(
    text: str, listed: Listed, categories: Sequence[str]
) -> tuple[str, dict[int, tuple[int, ...]]]:
    """The blanked text, and the items that the payee at each position could be."""
    payees: dict[str, list[int]] = {}
    for number, transaction in listed.items():
        payees.setdefault(payee_name(transaction.payee), []).append(number)
    blanked, payees_at = vocabulary.plain(text), {}
    for mention in find_mentions(text, [*categories, *payees]):
        is_a_category = any(name in categories for name in mention.candidates)
        blanked = vocabulary.blanked(blanked, [mention], NAME if is_a_category else PAYEE)
        if not is_a_category:
            payees_at[mention.start] = tuple(n for name in mention.candidates for n in payees[name])
    return blanked, payees_at


def _items_for(
    word: str, before: Sequence[str], after: Sequence[str], listed: Listed
) -> tuple[int, ...]:
    whole = re.fullmatch(r"(\W ?)?([0-9]{1,6})", word) if "the" in before[-1:] else None
    if whole and (whole[1] or int(whole[2]) not in listed):  # "The $141 one" leaves out the cents.
        near = (n for n, one in listed.items() if int(abs(one.amount).decimal) == int(whole[2]))
        if found := tuple(near):
            return found
    if word.isascii() and word.isdecimal() and len(word) <= 3:
        return (int(word),)
    if word in ORDINALS or (word == "last" and "one" in after[:1]):
        return (ORDINALS.get(word, max(listed)),)
    amount = re.sub(r"[^\d.]", "", word)
    return tuple(number for number, one in listed.items() if abs(one.amount).plain() == amount)
