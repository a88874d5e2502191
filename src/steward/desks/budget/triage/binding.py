"""Cuts a reply to a numbered list into pieces, and binds each to the items that it is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from itertools import pairwise

from steward.desks.budget.gate import vocabulary
from steward.desks.budget.triage.scanning import AGREES, EXCEPT, VERBS, Listed, Word, words_in
from steward.mail import Answer

_THE_REST = "rest|all|everything's|everything|others|otherwise|remaining|both"
_LEADS_TO_A_NUMBER = {*VERBS, *AGREES, "for", "to", "not", "what's", "is", "was"}
_REST_PHRASE = re.compile(
    rf"\W*(?:the )?(?:{_THE_REST})(?: (?:of them|else|the rest|the others|others|ones|are|is))*\b"
)
_ALL_BUT = re.compile(
    rf"\b(?:{_THE_REST})(?: of them| of these| else)? "
    r"(?:but|except|apart from|besides)$"
)
_GOES_ON = re.compile(r"(?i)(?: one)? +(?!which|that|it\b)\w")
_WONDERING = re.compile(r"\b(?:what(?:'s| is| was)?|recogni[sz]e|sure about) (?:the |that )?$")
_A_FEW = {"two": 2, "three": 3, "four": 4, "five": 5}
_AN_END = re.compile(rf"(?ai)\b(?:the )?(first|last) ({'|'.join(_A_FEW)})\b(?! thirds)")
_LOOSE_END = re.compile(
    r"(?:[\s,;&+#-]|\b(?:and|also|the|item|number|no\.|except|apart from|but)\b){1,20}$"
)


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    numbers: tuple[int, ...] = ()
    """With none, and not for the rest, it is about whatever the mail was about."""
    is_for_the_rest: bool = False
    is_ambiguous: bool = False
    """Its payee or amount is that of several items."""


@dataclass
class _Stretch:
    """A piece as far as it has been read: first what it is about, then what is said."""

    start: int
    numbers: list[int] = field(default_factory=list)
    said: list[str] = field(default_factory=list)
    is_for_the_rest: bool = False
    is_ambiguous: bool = False
    is_led_in: bool = False
    """What is said of it came first, as in "undo 3" and "gifts for 2"."""
    end: int | None = None
    last_clause: int | None = None
    """Where its latest clause starts, if that is not its first."""

    @property
    def has_only_numbers(self) -> bool:
        return bool(self.numbers) and not self.said

    @property
    def is_all_but(self) -> bool:
        return not self.numbers and bool(_ALL_BUT.search(" ".join(self.said[-8:])))

    @property
    def wants_more_amounts(self) -> bool:
        """As in "3 split 40 kids, 12 home", where 12 is money and no item."""
        has_bare_amounts = any(map(str.isdecimal, self.said)) or "split" in self.said[-1:]
        return bool(self.numbers) and has_bare_amounts and "rest" not in self.said

    @property
    def wants_a_rest(self) -> bool:
        has_a_share = any(re.fullmatch(r"half|[^/]*\d%?", word) for word in self.said)
        return has_a_share and "rest" not in self.said


def bind(
    text: str, inline: Sequence[Answer], listed: Listed, categories: Sequence[str]
) -> list[Piece]:
    """`inline` are the parts of the text that were typed under a quoted line."""
    pieces = []
    for answer in inline:
        number = _quoted_number(answer.quoted, listed)
        if number is not None and answer.text in text:
            text = text.replace(answer.text, "", 1)
            # Under item 2, "20 gifts, rest fine" starts with an amount and "3 ok" with an item.
            first = next(iter(words_in(answer.text, listed, categories)), None)
            names_its_own = first and first.is_listed and "rest" not in answer.text.lower()
            lead = "" if names_its_own else f"{number}: "
            pieces += _cut(lead + answer.text, listed, categories)
    return pieces + _cut(text, listed, categories)


def _quoted_number(quoted: str, listed: Listed) -> int | None:
    numbers = [int(n) for n in re.findall(r"(?m)^\W{0,4}(\d{1,3})[.)] ", quoted)]
    if numbers:
        return numbers[-1] if numbers[-1] in listed else None
    by_amount = [number for number, one in listed.items() if str(abs(one.amount)) in quoted]
    return by_amount[0] if len(by_amount) == 1 else None


def _cut(text: str, listed: Listed, categories: Sequence[str]) -> list[Piece]:
    def as_a_range(end: re.Match[str]) -> str:
        numbers, count = sorted(listed), _A_FEW[end[2].casefold()]
        meant = numbers[:count] if end[1].casefold() == "first" else numbers[-count:]
        return f"{meant[0]}-{meant[-1]}"

    text = re.sub(r"(?i)\b(?:other than|except for)\b", "except", _AN_END.sub(as_a_range, text))
    stretches = [_Stretch(0)]
    for word in words_in(text, listed, categories):
        stretch = stretches[-1]
        if word.items and _names_items(word, stretch):
            items = word.items
            if not _goes_on_listing(word, stretch):
                stretch.end = word.start
                is_led_in = not stretch.numbers and bool(stretch.said) and not word.starts_a_clause
                stretches.append(stretch := _Stretch(word.end, is_led_in=is_led_in))
            elif word.ends_a_range:
                items = tuple(n for n in listed if stretch.numbers[-1] < n <= items[0])
            stretch.start, stretch.numbers = word.end, [*stretch.numbers, *items]
            stretch.is_ambiguous |= len(word.items) > 1
        elif word.starts_a_clause and _starts_a_piece(word, stretch):
            stretch.end = word.start
            stretches.append(
                _Stretch(word.start, [], [word.text], bool(re.fullmatch(_THE_REST, word.text)))
            )
        elif _wonders_about_another(word, stretch, text):
            stretch.end = stretch.last_clause
            stretches.append(_Stretch(stretch.end or 0, list(word.items), [word.text]))
        elif not word.is_a_joiner(in_a_list=not stretch.said):
            if word.starts_a_clause and stretch.said:
                stretch.last_clause = word.start
            stretch.said.append(word.text)
    return _pieces(stretches, text)


def _goes_on_listing(word: Word, stretch: _Stretch) -> bool:
    """As the 4 of "3, 4 pets" does, and that of "skip 3, 4 pets" does not."""
    has_its_own_answer = not word.ends_a_clause and not word.next_said.isdecimal()
    is_apart = word.starts_a_line or (
        stretch.is_led_in and word.previous == "," and has_its_own_answer
    )
    return stretch.has_only_numbers and not is_apart


def _names_items(word: Word, stretch: _Stretch) -> bool:
    """Whether a number, amount or payee that could name an item really does, here."""
    goes_on_splitting = word.is_money and stretch.wants_a_rest
    if word.starts_a_line or word.is_introduced:
        return not goes_on_splitting
    if stretch.has_only_numbers:  # "1 and 3" is a list, but "3 20 gifts, rest" has an amount.
        is_a_list = word.follows_a_joiner or "rest" not in word.rest_of_line
        return is_a_list and word.is_listed and not word.is_money
    if stretch.wants_more_amounts and word.next_said not in AGREES:
        return False
    if word.starts_a_clause:
        return not goes_on_splitting
    if not stretch.numbers and word.previous in _LEADS_TO_A_NUMBER:  # "undo 3"
        return word.is_listed and not word.is_money
    # With no commas, as in "1 gifts 2 ok", it lies between a finished answer and a new one.
    has_its_own_answer = word.next_said == "?" or not (
        word.ends_a_clause or word.next_said == "rest"
    )
    return word.is_number and word.is_listed and word.follows_an_answer and has_its_own_answer


def _wonders_about_another(word: Word, stretch: _Stretch, text: str) -> bool:
    """As in "Etsy is gifts, no idea what the Venmo one is", where the payee comes late."""
    if stretch.last_clause is None or len(word.items) != 1 or word.items[0] in stretch.numbers:
        return False
    clause = vocabulary.plain(text[stretch.last_clause : word.start])
    return word.is_listed and bool(_WONDERING.search(clause))


def _starts_a_piece(word: Word, stretch: _Stretch) -> bool:
    """As "rest fine" and "undo 3" do. The rest of a split does not."""
    if re.fullmatch(_THE_REST, word.text):
        return not (word.text in ("rest", "remaining") and stretch.wants_a_rest)
    follows = [after for after in word.after[:2] if after != "to"]
    takes_a_number = (
        word.text in {*VERBS, "yes", "no", "not"} - {"split"} and "".join(follows[:1]).isdecimal()
    )
    return takes_a_number and bool(stretch.said or stretch.is_led_in)


def _pieces(stretches: list[_Stretch], text: str) -> list[Piece]:
    pieces: list[Piece] = []
    for before, stretch in pairwise([_Stretch(0), *stretches]):
        piece = _piece(stretch, text)
        earlier = pieces[-1] if pieces else None
        if before.is_all_but and piece.numbers and _GOES_ON.match(text, stretch.start):
            # In "all but 3 are fine", what follows the number is about the others.
            pieces += [Piece(piece.text, is_for_the_rest=True), replace(piece, text="skip")]
        elif earlier and stretch.is_led_in and not earlier.is_for_the_rest:
            lead_in = re.sub(r" (?:for|to)$", "", earlier.text)
            pieces[-1] = replace(piece, text=f"{lead_in} {piece.text}".strip())
        elif piece.text or piece.numbers:
            pieces.append(piece)
    return pieces


def _piece(stretch: _Stretch, text: str) -> Piece:
    said = text[stretch.start : stretch.end]
    if loose_end := _LOOSE_END.search(vocabulary.plain(said)):
        said = said[: loose_end.start()]
    if stretch.is_for_the_rest and (phrase := _REST_PHRASE.match(vocabulary.plain(said))):
        said = said[phrase.end() :]
    makes_an_exception = not stretch.numbers and bool(EXCEPT & set(stretch.said[-2:]))
    return Piece(
        said.strip().lstrip(".:)-–= "),
        tuple(stretch.numbers),
        stretch.is_for_the_rest or makes_an_exception,
        stretch.is_ambiguous,
    )
