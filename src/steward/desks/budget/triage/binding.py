"""Cuts a reply to a numbered list into pieces, and binds each to the items that it is about."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.names import find_mentions
from steward.desks.budget.suggest import payee_name
from steward.desks.budget.transactions import Transaction
from steward.mail import Answer

Listed = dict[int, Transaction]
"""A sheet's transactions, by number."""

_NAME, _PAYEE = vocabulary.NAME, "\ue002"
_TOKEN = re.compile(
    rf"{_NAME}+|{_PAYEE}+|[$€£¥₹] ?\d[\d,]*(?:\.\d+)?|\d+(?:,\d{{3}})*\.\d\d\b|\d+ ?%|\d+/\d+"
    r"|\bno\.(?= ?\d)|[^\W_]+(?:'\w+)?|[\n,;.!?:)&+–-]"
)
_BREAKS = frozenset("\n,;.!?")
_JOINERS = frozenset([*"\n,;.:)&+-–", "and", "also", "the", "item", "items", "number", "no.", "nr"])
_RANGES = frozenset(["-", "–", "to", "through", "thru"])
_EXCEPT = frozenset(["except", "but", "apart", "besides"])
_AGREES = frozenset(["ok", "okay", "fine", "good", "yes", "yep", "right", "correct"])
_VERBS = frozenset(["undo", "skip", "file", "put", "change", "make", "split"])
_THE_REST = frozenset(["rest", "all", "everything", "others", "otherwise", "remaining", "both"])
_ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_REST_WORDS = re.compile(
    r"^\W*(?:the )?(?:rest|all|everything|others|otherwise|remaining|both)"
    r"(?: (?:of them|else|the rest|the others|others|ones|are|is))*\b"
)
_TRAILING = re.compile(
    r"(?:[\s,;&+-]|\b(?:and|also|the|item|number|no\.|except(?: for)?|but)\b|#)+$"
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
class _Draft:
    start: int
    numbers: list[int] = field(default_factory=list)
    words: list[str] = field(default_factory=list)
    is_for_the_rest: bool = False
    is_ambiguous: bool = False
    end: int | None = None

    @property
    def wants_more_amounts(self) -> bool:
        """As in "3 split 40 kids, 12 home", where 12 is money and no item."""
        has_bare_amounts = any(word.isdecimal() for word in self.words) or self.words[-1:] == [
            "split"
        ]
        return has_bare_amounts and "rest" not in self.words

    @property
    def wants_a_rest(self) -> bool:
        has_a_share = any(w == "half" or re.fullmatch(r"[^/]*\d%?", w) for w in self.words)
        return has_a_share and "rest" not in self.words


def bind(
    text: str, inline: Sequence[Answer], listed: Listed, categories: Sequence[str]
) -> list[Piece]:
    """`inline` are the parts of the text that were typed under a quoted line."""
    pieces = []
    for answer in inline:
        number = _quoted_number(answer.quoted, listed)
        if number is not None and answer.text in text:
            text = text.replace(answer.text, "", 1)
            own = _cut(answer.text, listed, categories, about=number)
            pieces += own
    return pieces + _cut(text, listed, categories)


def _quoted_number(quoted: str, listed: Listed) -> int | None:
    numbers = [int(n) for n in re.findall(r"(?m)^\W{0,4}(\d{1,3})[.)] ", quoted)]
    if numbers:
        return numbers[-1] if numbers[-1] in listed else None
    by_amount = [number for number, one in listed.items() if str(abs(one.amount)) in quoted]
    return by_amount[0] if len(by_amount) == 1 else None


def _cut(
    text: str, listed: Listed, categories: Sequence[str], about: int | None = None
) -> list[Piece]:
    tokens, named = _tokens(text, listed, categories)
    words = [token[0] for token in tokens]
    drafts = [_Draft(0, [about] if about else [])]
    for at, token in enumerate(tokens):
        draft, word = drafts[-1], token[0]
        before, after = words[max(at - 3, 0) : at], words[at + 1 : at + 40]
        numbers = named.get(token.start()) or _numbers(word, after, listed)
        is_a_number = word.isdecimal()
        if (
            numbers
            and not (
                about
                and len(drafts) == 1
                and not draft.words
                and is_a_number
                and numbers != [about]
            )
            and _opens(word, before, after, draft, listed)
        ):
            if draft.words or draft.is_for_the_rest or not draft.numbers:
                draft.end = token.start()
                drafts.append(draft := _Draft(0))
            elif before[-1:] and before[-1] in _RANGES and is_a_number:
                numbers = [n for n in listed if draft.numbers[-1] < n <= numbers[0]]
            draft.numbers += numbers
            draft.is_ambiguous |= len(numbers) > 1 and not is_a_number
            draft.start = token.end()
        elif _starts_a_clause(before) and _opens_unnumbered(word, after, draft):
            draft.end = token.start()
            drafts.append(_Draft(token.start(), [], [word], is_for_the_rest=word in _THE_REST))
        elif word not in _JOINERS and (draft.words or word not in _RANGES):
            draft.words.append(word)
    return _pieces(drafts, text)


def _tokens(
    text: str, listed: Listed, categories: Sequence[str]
) -> tuple[list[re.Match[str]], dict[int, list[int]]]:
    """The tokens, and the items that the payee at each position could be."""
    payees: dict[str, list[int]] = {}
    for number, transaction in listed.items():
        payees.setdefault(payee_name(transaction.payee), []).append(number)
    blanked, named = vocabulary.plain(text), {}
    for mention in find_mentions(text, [*categories, *payees]):
        is_a_category = any(name in categories for name in mention.candidates)
        mark = (_NAME if is_a_category else _PAYEE) * (mention.end - mention.start)
        blanked = blanked[: mention.start] + mark + blanked[mention.end :]
        if not is_a_category:
            named[mention.start] = [n for name in mention.candidates for n in payees[name]]
    return list(_TOKEN.finditer(blanked)), named


def _numbers(word: str, after: list[str], listed: Listed) -> list[int]:
    if word.isascii() and word.isdecimal() and len(word) <= 3:
        return [int(word)]
    if word in _ORDINALS or (word == "last" and after[:1] == ["one"]):
        return [_ORDINALS.get(word, max(listed))]
    amount = re.sub(r"[^\d.]", "", word)
    return [number for number, one in listed.items() if abs(one.amount).plain() == amount]


def _starts_a_clause(before: list[str]) -> bool:
    significant = [word for word in before if word not in ("the", "item", "items", "number", "no.")]
    return not significant or significant[-1] in _BREAKS | _EXCEPT | {"and", "&", "also"}


def _opens(word: str, before: list[str], after: list[str], draft: _Draft, listed: Listed) -> bool:
    """Whether what could name an item really does, here."""
    following = next((w for w in after if w not in _JOINERS), None)
    last = before[-1] if before else "\n"
    if last == "\n" or last in ("item", "number", "no."):
        return not (draft.wants_a_rest and not word.isdecimal() and word[0] != _PAYEE)
    if draft.numbers and not draft.words:  # "1 and 3", "1-3", or the amount in "3 20 gifts, rest".
        clause = after[: after.index("\n")] if "\n" in after else after
        is_a_list = last in _JOINERS - {":", ")", "."} | _RANGES or "rest" not in clause
        return is_a_list and (not word.isdecimal() or int(word) in listed) and word[0] not in "$€£"
    if draft.wants_more_amounts and draft.numbers and following not in _AGREES:
        return False
    if _starts_a_clause(before):
        return word.isdecimal() or word[0] == _PAYEE or not draft.wants_a_rest
    if not draft.numbers and last in _VERBS | _AGREES | {"for"}:  # "undo 3", "gifts for 2"
        return word[0] == _PAYEE or (word.isdecimal() and int(word) in listed)
    ends_an_answer = last in _AGREES or last[0] == _NAME
    has_its_own = bool(after) and after[0] not in _BREAKS and following != "rest"
    return word.isdecimal() and int(word) in listed and ends_an_answer and has_its_own


def _opens_unnumbered(word: str, after: list[str], draft: _Draft) -> bool:
    if word in _THE_REST:
        return not (word in ("rest", "remaining") and draft.wants_a_rest)
    return (
        word in _VERBS
        and bool(draft.words)
        and bool(after)
        and after[0].isdecimal()
        and word != "split"
    )


def _pieces(drafts: list[_Draft], text: str) -> list[Piece]:
    pieces: list[Piece] = []
    for draft in drafts:
        whole = text[draft.start : draft.end]
        said = (
            whole[: match.start()]
            if (match := _TRAILING.search(vocabulary.plain(whole)))
            else whole
        )
        for_the_rest = draft.is_for_the_rest or (
            not draft.numbers and draft.words[-1:] and draft.words[-1] in _EXCEPT
        )
        if lead := draft.is_for_the_rest and _REST_WORDS.match(vocabulary.plain(said)):
            said = said[lead.end() :]
        piece = Piece(
            said.strip().lstrip(".:)-–= "),
            tuple(draft.numbers),
            bool(for_the_rest),
            draft.is_ambiguous,
        )
        earlier = pieces[-1] if pieces else None
        if draft.numbers and earlier and not (earlier.numbers or earlier.is_for_the_rest):
            leads_in = vocabulary.bare(earlier.text) in _VERBS or not draft.words
            if leads_in:  # "undo 3", "gifts for 2", "put 2 in gifts"
                lead_in = re.sub(r"\s+for$", "", earlier.text)
                pieces[-1] = replace(piece, text=f"{lead_in} {piece.text}".strip())
                continue
        if piece.text or piece.numbers:
            pieces.append(piece)
    return pieces
