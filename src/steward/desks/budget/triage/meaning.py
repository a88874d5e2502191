"""What the words about one transaction mean. In doubt, they mean one question and no write."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from steward.core.consent import Verdict, read_verdict
from steward.core.money import Money
from steward.core.prose import listed
from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.commands import find_undo
from steward.desks.budget.gate.names import find_mentions
from steward.desks.budget.gate.vocabulary import is_a_question
from steward.desks.budget.splits import Part, Parts, lines_for, lines_in_words
from steward.desks.budget.suggest import payee_name
from steward.desks.budget.transactions import Lines, same_filing
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.categories import PartsReading, read_parts
from steward.desks.budget.triage.charges import Charge
from steward.desks.budget.triage.reasons import Said, agrees, hedges, taken_apart
from steward.desks.budget.triage.states import Act, Held, Instruction, Item, Snag

_LATER = re.compile(r"skip(?: it| this| that)?|later|not now|not yet|leave it(?: for now)?|pass")
_NOT_SPENDING = re.compile(
    r"(?:(?:it|that|this)(?:'s| is| was) )?(?:just )?(?:an? )?"
    r"(?:transfer|card payment|not spending|ignore(?: it| this| that)?|no category|duplicate)"
)
_KEEP_THE_LEDGERS = re.compile(
    r"(?:keep|leave)(?: it| that| the ledger(?:'s)?| theirs)?(?: as it is| as is)?"
    r"|(?:the )?(?:ledger|app)(?:'s)?(?: one)?(?: stands| is right| wins)?|theirs"
)
_TAKE_MINE = re.compile(
    r"(?:no )?(?:(?:keep|use|take) )?(?:mine|my (?:answer|mail|email))(?: stands)?|change it"
)
_REST_AS_PROPOSED = re.compile(r"(?i)(?<=rest )(?:is )?(?:ok|okay|fine|as proposed)\b")
_EXCEPT_A_SUM = re.compile(r"(?i)\b(?:except(?: for)?|apart from) (?=\W?\d)")
_IS_UNKNOWN = re.compile(r"(?:n't|not) (?:recogni[sz]e|know what|me\b|mine|ours)|no idea what")
_IS_WRONG = re.compile(
    r"(?:(?:is|are|that's|it's|(?:that|this|it) is) )?"
    r"(?:wrong|(?:not|isn't|aren't)(?: right| correct)?)"
)
_A_FEW_WORDS = 3


@dataclass(frozen=True, slots=True)
class Meaning:
    """With nothing set, the words ask for nothing."""

    instruction: Instruction | None = None
    remark: str | None = None
    question: str | None = None
    proposed: Lines = ()
    """What "ok" to the question would agree to."""
    memo: str = ""


@dataclass(frozen=True, slots=True)
class Interpreter:
    item: Item
    charge: Charge
    categories: Sequence[str]
    now: datetime
    is_named: bool = False
    """The reply gave its number, so an "ok" can be about nothing else."""

    def meaning_of(self, text: str) -> Meaning:
        words, held = vocabulary.bare(text), self.item.held
        if held is not None and (settled := self._answer_to(held, text)):
            return settled
        if find_undo(text):
            instead = re.sub(r"(?i)\bundo\b", "", text)
            if not (self._read(instead).parts and self._read(instead).is_clear):
                return Meaning(Instruction(self.item.number, Act.UNFILE))
            text = instead
        if _LATER.fullmatch(words) or (vocabulary.THANKS.fullmatch(words) and not agrees(text)):
            return Meaning()
        if _NOT_SPENDING.fullmatch(words) and not self._read(text).parts:
            return Meaning(Instruction(self.item.number, Act.DISMISS))
        text = _EXCEPT_A_SUM.sub("but ", text)
        if len(self._proposed) == 1:
            text = _REST_AS_PROPOSED.sub(lambda _: self._proposed[0].category, text)
        return self._meaning(Said(text) if agrees(text) else taken_apart(text, self._read))

    def _meaning(self, said: Said) -> Meaning:
        is_filed, reading = bool(self.charge.transaction.lines), self._read(said.answer)
        if agrees(said.answer) or (is_filed and said.memo and not said.answer.strip()):
            if said.talks_on and not self.is_named and not is_filed:
                return self._ask_about(self.item.proposed, "")
            return self._agreed(said.memo)
        wonders = is_a_question(said.answer) or _IS_UNKNOWN.search(vocabulary.plain(said.answer))
        if wonders and not reading.parts:
            asking = Meaning() if is_filed else self._ask_about(self._proposed, said.memo)
            return replace(asking, remark=wording.details(self.charge))
        if is_filed and reading.strange and vocabulary.GRATITUDE.search(said.answer.lower()):
            return Meaning()  # "Thanks, off to get groceries."
        return self._filing(reading, said)

    @property
    def _total(self) -> Money:
        return self.charge.transaction.amount

    @property
    def _what(self) -> str:
        return wording.dated(self.charge.transaction)

    @property
    def _proposed(self) -> Lines:
        """The category as things stand: the one offered, or else the one that it has."""
        return self.item.proposed or self.charge.transaction.lines

    def _read(self, text: str) -> PartsReading:
        payee = payee_name(self.charge.transaction.payee)
        mentions = find_mentions(text, [*self.categories, payee])
        of_the_payee = [m for m in mentions if not set(m.candidates) & set(self.categories)]
        text = vocabulary.blanked(text, of_the_payee, " ")
        return read_parts(text, self.categories, self._total.currency)

    def _answer_to(self, held: Held, text: str) -> Meaning | None:
        """Whatever does not settle the question has it asked again."""
        wanted = [line.category for line in held.instruction.lines]
        verdict = read_verdict(vocabulary.blanked(text, find_mentions(text, wanted), " "))
        left = Meaning(remark=f"I have left {self._what} as it is.")
        if held.snag is Snag.RECONCILED and verdict is Verdict.YES:
            return Meaning(replace(held.instruction, may_change_reconciled=self.now < held.until))
        if self._read(text).parts:
            return None
        if held.snag is Snag.RECONCILED:
            return left if verdict is Verdict.NO else Meaning(held.instruction)
        words = vocabulary.bare(text).removesuffix(" please")
        if _KEEP_THE_LEDGERS.fullmatch(words):
            return left
        return Meaning(replace(held.instruction, overrules_edit=bool(_TAKE_MINE.fullmatch(words))))

    def _agreed(self, memo: str) -> Meaning:
        lines, proposed, by = (
            self.charge.transaction.lines,
            self.item.proposed,
            self.charge.filed_by,
        )
        if proposed and lines and by and not same_filing(lines, proposed):
            # An ok written without seeing a partner's correction must not undo it.
            filed = f"{by} has filed {self._what} under {lines_in_words(lines)}."
            return Meaning(remark=f"{filed} To change that, name the category.")
        latest = self.charge.proposal
        if proposed and not lines and latest and latest.is_an_owners and latest.lines != proposed:
            asking = self._ask_about(latest.lines, memo)
            return replace(asking, question=f"{asking.question} {latest.reason}")
        if proposed or (lines and memo):
            return self._file(proposed or lines, memo)
        return self._ask_about((), memo) if self.item.is_asked and not lines else Meaning()

    def _filing(self, reading: PartsReading, said: Said) -> Meaning:
        names, memo = [part.category for part in reading.parts], said.memo
        is_unsure = is_a_question(said.answer) or hedges(said.answer)
        refuses = read_verdict(said.answer) is Verdict.NO
        if reading.doubt or (len(names) > 1 and is_unsure and not reading.is_divided):
            choices = listed(reading.doubt or names, "or")
            return self._ask(f"Is {self._what} {choices}?", memo)
        if reading.ratio:
            return self._by_ratio(reading, memo)
        if not names:
            if reading.ruled_out or refuses or _IS_WRONG.fullmatch(vocabulary.bare(said.answer)):
                return self._ask_about((), memo)
            if 0 < len(reading.strange) <= _A_FEW_WORDS and not is_unsure:
                choices = listed(self.categories, "or")
                return self._ask(f"I found no category in that. Is {self._what} {choices}?", memo)
            return self._ask_about(self.item.proposed, memo)
        if not reading.is_divided:
            return self._ask(f"How much of {self._what} is {listed(names)} each?", memo)
        lines = lines_for(reading.parts, self._total) if _is_complete(reading.parts) else None
        if lines is None:
            return self._about_the_rest(reading.parts, memo)
        is_two_ways = refuses and lines == self.item.proposed  # As "no groceries" is.
        if is_unsure or is_two_ways or reading.strange or set(names) & set(reading.ruled_out):
            return self._ask_about(lines, memo)
        return self._file(lines, memo)

    def _by_ratio(self, reading: PartsReading, memo: str) -> Meaning:
        named = [part.category for part in reading.parts]
        proposal = self.charge.proposal
        likely = [
            *(line.category for line in self._proposed),
            *(proposal.alternatives if proposal else ()),
        ]
        missing = [name for name in dict.fromkeys(likely) if name not in named]
        names = missing[: max(len(reading.ratio) - len(named), 0)] + named
        if len(names) != len(reading.ratio):
            return self._ask(f"Between which categories should I split {self._what}?", memo)
        parts = [
            Part(name, weight=weight) for name, weight in zip(names, reading.ratio, strict=True)
        ]
        lines = lines_for(parts, self._total) or ()
        # "50/50 with gifts" names the other half. A bare "50/50" leaves too much to a guess.
        is_clear = len(named) == len(names) - 1 == 1 and len(set(reading.ratio)) == 1
        is_clear &= names[0] in [line.category for line in self._proposed] and not reading.strange
        return self._file(lines, memo) if is_clear else self._ask_about(lines, memo)

    def _about_the_rest(self, parts: Parts, memo: str) -> Meaning:
        given = Money.total((p.amount for p in parts if p.amount), self._total.currency)
        if given > abs(self._total):
            return self._ask(
                f"That comes to {given}, for {self._what}. How should I split it?", memo
            )
        named = {part.category for part in parts}
        for line in self._proposed:
            if line.category not in named:
                left = 100 - sum(part.weight or 0 for part in parts)
                rest = Part(line.category, weight=None if given else left)
                return self._ask_about(lines_for([*parts, rest], self._total) or (), memo)
        return self._ask(f"That does not cover all of {self._what}. What is the whole split?", memo)

    def _file(self, lines: Lines, memo: str) -> Meaning:
        overrules = self.item.held is not None and self.item.held.snag is Snag.EDITED
        memo = memo or self.item.memo
        return Meaning(
            Instruction(self.item.number, Act.FILE, lines, memo, overrules_edit=overrules)
        )

    def _ask_about(self, lines: Lines, memo: str) -> Meaning:
        if not lines:
            return self._ask(f"Which category is {self._what}?", memo)
        question = f"Should I file {self._what} under {lines_in_words(lines)}?"
        return Meaning(question=question, proposed=lines, memo=memo or self.item.memo)

    def _ask(self, question: str, memo: str) -> Meaning:
        return Meaning(question=question, memo=memo or self.item.memo)


def _is_complete(parts: Parts) -> bool:
    """A lone "30% gifts" says nothing of the other 70."""
    return len(parts) > 1 or parts[0].weight in (None, 100)
