"""What the words about one transaction mean. In doubt, they mean one question and no write."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from steward.core.consent import Verdict, read_verdict
from steward.core.money import Money
from steward.desks.budget import phrases
from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.commands import find_undo
from steward.desks.budget.gate.follow_ups import is_a_question
from steward.desks.budget.splits import Part, Parts, lines_for, lines_in_words
from steward.desks.budget.transactions import Lines
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.categories import PartsReading, read_parts
from steward.desks.budget.triage.charges import Charge
from steward.desks.budget.triage.states import Act, Held, Instruction, Item, Snag

_IS_FINE = re.compile(
    r"(?:(?:it|that|this|they|those|these|all|one|ones|is|are|was|it's|that's|looks?|seems?|also|too|yes"
    r"|yep|ok|okay|thanks|thank you|to me|as proposed|as is|file it) )*"
    r"(?:fine|good|right|correct|perfect|ok|okay|k|yes|yep|as proposed|file it|agreed)"
    r"(?: (?:too|thanks|thank you|to me|as is|please))*"
)
_LATER = re.compile(r"skip(?: it| this| that)?|later|not now|not yet|leave it(?: for now)?|pass")
_NOT_SPENDING = re.compile(
    r"(?:(?:it|that|this)(?:'s| is| was) )?(?:just )?(?:an? )?"
    r"(?:transfer|card payment|not spending|ignore(?: it| this| that)?|no category|duplicate)"
)
_HEDGE = re.compile(
    r"\b(?:maybe|probably|perhaps|possibly|might|guess|think|thought|unsure|not sure|no idea|dunno"
    r"|don'?t (?:know|remember|recall|file)|do not|either|or|if|unless|whether|check|ask|hm+|mostly"
    r"|partly|some|part|usually|wait until|hold|yet|won'?t|shouldn'?t|could be|except)\b"
)
_REASON = re.compile(
    r"(?:\b(?:it|that|this) (?:was|is) |\b(?:it|that)'s )?\b(?P<lead>for|because|since|cause)\b"
    r"|\b(?:memo|note|reason)\b:?|(?P<aside> [-–—] |\(|[,.;:!] |\n)"
)
_KEEP_THE_LEDGERS = re.compile(r"\b(?:ledger|app|keep|leave|theirs|his|hers|no|stays?)\b")
_TAKE_MINE = re.compile(r"\b(?:mine|my|mail|email|change it|override|overwrite)\b")
_MOST_STRANGE_WORDS = 3
_LONGEST_MEMO = 200


@dataclass(frozen=True, slots=True)
class Meaning:
    """With nothing set, the words ask for nothing."""

    instruction: Instruction | None = None
    remark: str | None = None
    question: str | None = None
    proposed: Lines = ()
    """What "ok" to the question would agree to."""
    memo: str = ""


def agrees(text: str) -> bool:
    is_plain = "?" not in text and ".." not in text
    return read_verdict(text) is Verdict.YES or (
        is_plain and bool(_IS_FINE.fullmatch(vocabulary.bare(text)))
    )


@dataclass(frozen=True, slots=True)
class Interpreter:
    item: Item
    charge: Charge
    categories: Sequence[str]
    now: datetime

    def meaning_of(self, text: str) -> Meaning:
        said, held = vocabulary.bare(text), self.item.held
        if held is not None and (settled := self._answer_to(held, text)):
            return settled
        if find_undo(text):
            return Meaning(Instruction(self.item.number, Act.UNFILE))
        if agrees(text):
            return self._agreed("")
        if _LATER.fullmatch(said) or vocabulary.THANKS.fullmatch(said):
            return Meaning()
        if _NOT_SPENDING.fullmatch(said) and not self._read(text).parts:
            return Meaning(Instruction(self.item.number, Act.DISMISS))
        answer, memo = self._apart_from_its_reason(text)
        if agrees(answer):
            return self._agreed(memo)
        reading = self._read(answer)
        if is_a_question(answer) and not reading.parts:
            asking = (
                None if self.charge.transaction.lines else self._ask_about(self._proposed, memo)
            )
            return replace(asking or Meaning(), remark=wording.details(self.charge))
        is_unsure = is_a_question(answer) or _HEDGE.search(
            vocabulary.plain(text if not memo else answer)
        )
        return self._filing(
            reading, memo, is_unsure=bool(is_unsure), refuses=read_verdict(answer) is Verdict.NO
        )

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
        return read_parts(text, self.categories, self._total.currency)

    def _answer_to(self, held: Held, text: str) -> Meaning | None:
        verdict, said = read_verdict(text), vocabulary.bare(text)
        left = Meaning(remark=f"I have left {self._what} as it is.")
        if self._read(text).parts:
            return None
        if held.snag is Snag.RECONCILED and verdict is Verdict.YES:
            # A yes that comes too late grants nothing, so the question is asked afresh.
            return Meaning(replace(held.instruction, may_change_reconciled=self.now < held.until))
        if held.snag is Snag.RECONCILED:
            return left if verdict is Verdict.NO else Meaning(held.instruction)
        if _KEEP_THE_LEDGERS.search(said):
            return left
        return Meaning(replace(held.instruction, overrules_edit=bool(_TAKE_MINE.search(said))))

    def _agreed(self, memo: str) -> Meaning:
        if self.item.proposed:
            return self._file(self.item.proposed, memo)
        if self.charge.transaction.lines:
            return self._file(self.charge.transaction.lines, memo) if memo else Meaning()
        return self._ask_about((), memo) if self.item.is_asked else Meaning()

    def _apart_from_its_reason(self, text: str) -> tuple[str, str]:
        """A reason follows a complete answer, and has no say in it."""
        lowered = vocabulary.plain(text)
        for match in _REASON.finditer(lowered):
            answer = text[: match.start()]
            reason = _tidied(text[match.start("lead") if match["lead"] else match.end() :])
            first = self._read(answer)
            has_an_answer = agrees(answer) or (first.parts and first.is_divided)
            if not has_an_answer or self._goes_on_answering(reason, bool(match["aside"])):
                continue
            takes_it_back = match["aside"] and read_verdict(reason) is Verdict.NO
            if takes_it_back or "?" in reason or _HEDGE.search(vocabulary.plain(reason)):
                break
            return answer, "" if vocabulary.only_thanks(reason) else reason
        is_only_a_reason = _tidied(text).lower().startswith("for ") and not self._read(text).parts
        return ("", _tidied(text)) if is_only_a_reason else (text, "")

    def _goes_on_answering(self, words: str, is_an_aside: bool) -> bool:
        """As "rest groceries" does, but not "for the pets' sitter"."""
        reading = self._read(words.partition(" for ")[0] if is_an_aside else words)
        if not (reading.parts or reading.ruled_out):
            return not reading.strange and not words.lower().startswith(("for ", "it was for "))
        is_prose = reading.strange and (not is_an_aside or words.lower().startswith("for "))
        return not (is_prose and reading.is_divided)

    def _filing(
        self, reading: PartsReading, memo: str, *, is_unsure: bool, refuses: bool
    ) -> Meaning:
        names = [part.category for part in reading.parts]
        if reading.doubt or (len(names) > 1 and is_unsure and not reading.is_divided):
            return self._ask(
                f"Is {self._what} {phrases.listed(reading.doubt or names, 'or')}?", memo
            )
        if reading.ratio:
            return self._by_ratio(reading, memo)
        if not names:
            if reading.ruled_out or refuses:
                return self._ask_about((), memo)
            if reading.strange and len(reading.strange) <= _MOST_STRANGE_WORDS and not is_unsure:
                choices = phrases.listed(self.categories, "or")
                return self._ask(f"I found no category in that. Is {self._what} {choices}?", memo)
            return self._ask_about(self.item.proposed, memo)
        if not reading.is_divided:
            return self._ask(
                f"How much of {self._what} goes to {phrases.listed(names)} each?", memo
            )
        lines = lines_for(reading.parts, self._total) if _is_complete(reading.parts) else None
        if lines is None:
            return self._about_the_rest(reading.parts, memo)
        is_noisy = reading.is_qualified or len(reading.strange) > _MOST_STRANGE_WORDS
        if refuses and lines == self.item.proposed:  # "No groceries" may mean either.
            is_unsure = True
        if is_unsure or is_noisy or set(names) & set(reading.ruled_out):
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


def _tidied(reason: str) -> str:
    reason = " ".join(reason.split()).strip(" ().!-–—")
    lead = r"(?i)^(?:(?:memo|note|reason):? ?|(?:(?:it|that|this) was|(?:it|that)['’]s) (?=for ))"
    return re.sub(lead, "", reason)[:_LONGEST_MEMO]


def _is_complete(parts: Parts) -> bool:
    """A lone "30% gifts" says nothing of the other 70."""
    return len(parts) > 1 or parts[0].weight in (None, 100)
