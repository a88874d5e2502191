"""Makes whole mails to a budget desk: the written lines, and their clauses recombined."""

import random
from collections.abc import Callable, Iterator
from dataclasses import replace
from functools import partial
from pathlib import Path

from steward.desks.budget.reading.labels import LABELS
from steward.language.amounts import find_amounts
from training import notation
from training.budget.households import Household
from training.grammar import Grammar
from training.notation import Line, Piece, Segment

BLANKS = ("env", "payee", "n", "cost", "amt", "day", "when", "name")
_HERE = Path(__file__).parent
_ABOUT_CHARGES = ("list", "one", "filed")
_ASKING = ("yesno", "yesno", "offer", "offer", "one", "list")
_ENVELOPE_ROLES = ("to", "from", "not")
_ON_AN_ITEM = ("file", "yes", "hold", "what", "dismiss", "no")
_ANYWHERE = (
    *("move", "short", "income", "rule", "rules", "stop", "balance", "spent", "last", "paid"),
    *("afford", "bills", "why", "charges", "earned", "scan", "moved"),
    *("cash", "create", "rename", "bill", "protect", "unprotect", "quiet", "wake"),
)


def mails(rng: random.Random) -> Iterator[Line]:
    lines, assent = _read(_HERE / "text"), _read(_HERE.parent / "assent" / "text")
    composer = _Composer(lines, assent, rng)
    while True:
        yield _in_a_household(composer.mail(), rng)


def apart(rng: random.Random) -> list[Line]:
    """Written without sight of the rest, and never trained on."""
    return [_in_a_household(line, rng) for line in _read(_HERE / "apart")]


def _read(folder: Path) -> list[Line]:
    files = sorted(folder.glob("*.txt"))
    return [line for file in files for line in notation.read(file, LABELS, BLANKS)]


class _Composer:
    def __init__(self, lines: list[Line], assent: list[Line], rng: random.Random) -> None:
        self._lines, self._assent, self._rng = lines, assent, rng
        self._grammar = Grammar(_HERE / "grammar.txt")
        every, longer = [*lines, *assent], [one for one in lines + assent if one.segments[1:]]
        fresh = [line for line in lines if line.context == "new"]
        on_a_list = [one for line in lines if line.context == "list" for one in line.segments]
        self._openers = [line.segments[0] for line in longer if line.segments[0].act == "chat"]
        self._closers = [one.segments[-1] for one in longer if _is_talk(one.segments[-1])]
        self._others = [one for line in every for one in line.segments[:1] if one.act == "other"]
        self._yeses = [line.segments[0] for line in assent if _acts(line) == {"yes"}]
        self._catches = [
            line.segments[-1]
            for line in longer
            if line.segments[-1].act == "hedge" and line.segments[-2].act == "yes"
        ]
        self._requests = [line for line in fresh if _stands_anywhere(line)]
        self._on_items = [
            one for one in on_a_list if one.act in _ON_AN_ITEM and "item" in one.roles
        ]
        self._on_the_rest = [one for one in on_a_list if one.roles & {"rest", "all"}]

    def mail(self) -> Line:
        makers: dict[Callable[[], Line], float] = {
            self._written: 0.55,
            self._composed: 0.19,
            self._answer: 0.14,
            self._list: 0.06,
            self._beside_an_answer: 0.03,
            self._several: 0.03,
        }
        rng = self._rng
        line = rng.choices(list(makers), list(makers.values()))[0]()
        before = [rng.choice(self._openers)] * (rng.random() < 0.1)
        after = [rng.choice(self._others)] * (rng.random() < 0.03)
        after += [rng.choice(self._closers)] * (rng.random() < 0.13)
        return self._joined(
            line.context, *([one] for one in before), line.segments, *([one] for one in after)
        )

    def _written(self) -> Line:
        line = self._rng.choice(self._lines)
        if line.context == "new" and _stands_anywhere(line) and self._rng.random() < 0.15:
            return replace(line, context=self._rng.choice(list(LABELS.contexts)))
        return line

    def _composed(self) -> Line:
        return notation.parse(self._grammar.line(self._rng), LABELS, BLANKS)

    def _answer(self) -> Line:
        rng, context = self._rng, self._rng.choice(_ASKING)
        if rng.random() < 0.2:
            beside = rng.choice(rng.choice((self._catches, self._closers)))
            return self._joined(context, [rng.choice(self._yeses)], [beside])
        line = rng.choice(self._assent)
        # Under a list, "all but the second" is an answer in its own right.
        is_general = (
            context not in _ABOUT_CHARGES or len(line.text) < 40 or "hedge" not in _acts(line)
        )
        return replace(line, context=context if is_general else "yesno")

    def _list(self) -> Line:
        rng = self._rng
        clauses = rng.sample(self._on_items, rng.choice((1, 1, 2, 2, 3, 4)))
        if rng.random() < 0.6:
            whole = rng.choice(self._on_the_rest)
            clauses.insert(len(clauses) if "rest" in whole.roles else 0, whole)
        return self._joined("list", *([one] for one in clauses))

    def _beside_an_answer(self) -> Line:
        rng = self._rng
        answer = rng.choice([replace(rng.choice(self._assent), context="offer"), self._list()])
        return self._joined(answer.context, answer.segments, rng.choice(self._requests).segments)

    def _several(self) -> Line:
        return self._joined("new", *(line.segments for line in self._rng.sample(self._requests, 2)))

    def _joined(self, context: str, *parts) -> Line:
        segments: list[Segment] = []
        for part in parts:
            if segments:
                last = segments[-1]
                is_closed = not last.text.rstrip()[-1].isalnum() and last.text.rstrip()[-1] != "}"
                gaps = (" ", " ", "\n") if is_closed else (". ", ". ", ", ", "\n", " ")
                segments[-1] = _ending_in(last, self._rng.choice(gaps))
            segments += part
        return Line(context, tuple(segments))


def _ending_in(segment: Segment, gap: str) -> Segment:
    *pieces, last = segment.pieces
    return replace(segment, pieces=(*pieces, replace(last, text=last.text.rstrip(" ")), Piece(gap)))


def _acts(line: Line) -> set[str | None]:
    return {segment.act for segment in line.segments}


def _is_talk(segment: Segment) -> bool:
    return segment.act in ("chat", "thanks")


def _stands_anywhere(line: Line) -> bool:
    """A request that is spelt out means the same under any mail of ours. "Gas 20" does not."""
    asks = [one for one in line.segments if not _is_talk(one)]
    plain = " ".join(piece.text for one in asks for piece in one.pieces if not piece.role)
    words = [word for word in plain.split() if word.isalpha()]
    return len(words) >= 3 and all(one.act in _ANYWHERE for one in asks)


def _in_a_household(line: Line, rng: random.Random) -> Line:
    household = Household(rng)

    def written(piece: Piece) -> str:
        text = piece.text
        if piece.role == "item" and text in ("{n}", "{payee}") and rng.random() < 0.15:
            text = household.item() if line.context == "list" else text
        elif piece.role in _ENVELOPE_ROLES and "{" not in text and rng.random() < 0.7:
            household.envelopes += [text] * (len(text.split()) <= 2)
        elif piece.role in ("item", "except") and "{" not in text:
            _put_on_the_list(text, household, rng)
        return notation.filled(text, household.fill)

    segments = tuple(segment.rewritten(written) for segment in line.segments)
    listed = {"of_a_list": line.context in _ABOUT_CHARGES, "is_numbered": line.context != "one"}
    return Line(line.context, segments, marker=partial(household.marks, **listed))


def _put_on_the_list(words: str, household: Household, rng: random.Random) -> None:
    """So that an item which is written out in full is marked as it would be in a real list."""
    for amount in find_amounts(words, "USD"):
        if amount.value and amount.is_bare and amount.value in range(1, 21):
            household.numbers.add(int(amount.value))
        elif amount.value:
            household.costs.append(amount.value)
    names = [
        word for word in words.split() if word.istitle() and not word.endswith(("day", "day's"))
    ]
    if rng.random() < 0.8:
        household.payees += names or [words] * (words.isalpha() and len(words) > 3)
