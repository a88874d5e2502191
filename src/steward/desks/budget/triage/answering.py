"""Turns an owner's reply to a sheet into a job: instructions, and at most one question."""

import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from datetime import datetime

from steward.core import prose
from steward.core.records import Shelf
from steward.core.replies import Origin
from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.commands import find_undo
from steward.desks.budget.gate.names import find_mentions
from steward.desks.budget.triage.binding import Piece, bind
from steward.desks.budget.triage.charges import UNFILED
from steward.desks.budget.triage.meaning import Interpreter, Meaning
from steward.desks.budget.triage.reasons import agrees
from steward.desks.budget.triage.states import Item, Job, Sheet
from steward.mail import Answer


class Answering:
    def __init__(
        self, sheet: Sheet, shelf: Shelf, categories: Sequence[str], now: datetime
    ) -> None:
        self._sheet, self._categories, self._now = sheet, categories, now
        self.charges = sheet.charges(shelf)
        self._unbound: list[str] = []

    def job_for(self, text: str, inline: Sequence[Answer], origin: Origin) -> Job:
        meanings = dict(sorted(dict(self._meanings(self._pieces(text, inline))).items()))
        questions = [(n, meaning) for n, meaning in meanings.items() if meaning.question]
        asked = questions[0] if questions and not self._unbound else None
        remarks = [meaning.remark for meaning in meanings.values() if meaning.remark]
        if unasked := [str(number) for number, _ in questions[bool(asked) :]]:
            remarks.append(f"I could not tell what you meant for {prose.listed(unasked)}.")
        question = self._unbound[0] if self._unbound else asked and asked[1].question
        if asked and self._sheet.is_numbered:
            question = f"{asked[0]}. {question}"

        def as_now_shown(item: Item) -> Item:
            item = replace(item, is_asked=False, is_reported=False, held=None)
            if asked and item.number == asked[0]:
                return replace(item, is_asked=True, proposed=asked[1].proposed, memo=asked[1].memo)
            return item

        return Job(
            replace(self._sheet, items=tuple(map(as_now_shown, self._sheet.items))),
            tuple(meaning.instruction for meaning in meanings.values() if meaning.instruction),
            origin,
            tuple(remarks),
            question,
        )

    def _pieces(self, text: str, inline: Sequence[Answer]) -> list[Piece]:
        if not self._sheet.is_numbered:
            return [Piece(text)]
        if len(self.charges) == 1:
            (number,) = self.charges
            text = re.sub(rf"(?i)\b(undo|skip) (?:number |#)?{number}\b(?![.,/]\d|%)", r"\1", text)
            return [Piece(re.sub(rf"^\W*{number}\b(?![.,/]\d|%)\W*", "", text))]
        listed = {number: charge.transaction for number, charge in self.charges.items()}
        return bind(text, inline, listed, self._categories)

    def _meanings(self, pieces: list[Piece]) -> Iterator[tuple[int, Meaning]]:
        """Of two pieces about one item, the later one counts."""
        named = {number for piece in pieces for number in piece.numbers}
        if strays := sorted(named - set(self.charges)):
            self._unbound.append(
                f"There is no number {strays[0]} in that list. Which did you mean?"
            )
        if not pieces:
            self._unbound.append("I found no new words. Could you answer on a line of your own?")
        for piece in pieces:
            for number in self._numbers_of(piece, named, is_alone=len(pieces) == 1):
                item, charge = self._sheet[number], self.charges[number]
                interpreter = Interpreter(
                    item, charge, self._categories, self._now, bool(piece.numbers)
                )
                yield number, interpreter.meaning_of(piece.text)

    def _numbers_of(self, piece: Piece, named: set[int], is_alone: bool) -> list[int]:
        if piece.is_ambiguous:
            choices = prose.listed([str(number) for number in piece.numbers], "or")
            self._unbound.append(f"Do you mean number {choices}?")
            return []
        if piece.numbers:
            return [number for number in piece.numbers if number in self.charges]
        unfiled = [n for n, charge in self.charges.items() if charge.stage in UNFILED]
        if piece.is_for_the_rest:
            # If a number went astray, "the rest" may hold the very item that it was meant for.
            rest = [n for n in unfiled if n not in named and self._sheet[n].proposed]
            return [] if named - set(self.charges) else rest
        if is_alone:
            return self._meant_by_a_bare(piece.text, unfiled)
        if find_mentions(piece.text, self._categories):
            self._unbound.append("Which number is the first part of your mail about?")
        return []

    @property
    def _an_example(self) -> str:
        proposed = (line.category for item in self._sheet.items for line in item.proposed)
        return next(proposed, self._categories[0])

    def _meant_by_a_bare(self, text: str, unfiled: list[int]) -> list[int]:
        asked = [n for n in self.charges if self._sheet[n].is_asked]
        reported = [n for n in self.charges if self._sheet[n].is_reported]
        likely = reported if find_undo(text) else asked or reported
        if len(self.charges) == 1 or len(likely) == 1:
            return likely or list(self.charges)
        if agrees(text):
            return [number for number in asked if number in unfiled]
        if not vocabulary.THANKS.fullmatch(vocabulary.bare(text)):
            example = "undo 1" if find_undo(text) else f"1 {self._an_example}"
            self._unbound.append(f'Which number do you mean? Write it like "{example}".')
        return []
