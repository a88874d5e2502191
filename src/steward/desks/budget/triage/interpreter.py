"""What an act means for one transaction. In doubt, it means one question and no write."""

from dataclasses import dataclass, replace

from steward.core.money import Money
from steward.core.reading import Act as MailAct
from steward.core.wording import listed
from steward.desks.budget.acts import Agree, Dismiss, File, Hold, Query, Refuse, Settle, Split, Undo
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.owners import called
from steward.desks.budget.splits import Parts, SplitPart, lines_for, lines_in_words
from steward.desks.budget.transactions import CategoryLine, Lines, same_filing
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.charges import Charge
from steward.desks.budget.triage.states import (
    FilingAction,
    FilingConflict,
    FilingInstruction,
    HeldInstruction,
    SheetItem,
)


@dataclass(frozen=True, slots=True)
class Interpretation:
    """With nothing set, the transaction is left as it is."""

    instruction: FilingInstruction | None = None
    remark: str | None = None
    question: str | None = None
    proposed: Lines = ()
    """What "ok" to the question would agree to."""
    memo: str = ""
    parts: Parts = ()
    """Those of a split that had amounts, which a later clause may add to."""


@dataclass(frozen=True, slots=True)
class Interpreter:
    item: SheetItem
    charge: Charge
    letter: OwnerMail

    def meaning_of(
        self, act: MailAct | None, is_doubted: bool, earlier: Interpretation | None
    ) -> Interpretation:
        """`earlier` is what the same mail has said of it before."""
        if self.item.held is not None and not isinstance(act, File):
            return self._answer_to(self.item.held, act, is_doubted)
        is_filed = bool(self.charge.transaction.lines)
        match act:
            case File():
                return self._filing(act, is_doubted or not act.is_sure, earlier or Interpretation())
            case Agree() if earlier and earlier.instruction and not act.items.names_any:
                return earlier
            case Agree(repeats=repeats, is_sure=True) if not is_doubted:
                named = {end.name.label for end in repeats.takers} if repeats else set()
                if named <= {line.category for line in self._proposed}:
                    return self._agreed(act.memo)
            case Undo(is_plain=True) if not is_doubted:
                return self._undone()
            case Undo() if is_filed:
                return self._ask(f'Should I undo the filing of {self._what}? If so, reply "undo".')
            case Dismiss() if not is_doubted:
                return Interpretation(FilingInstruction(self.item.number, FilingAction.DISMISS))
            case Hold() if not is_filed and earlier and earlier.instruction and not act.items:
                # A hold that names nothing may be about the other transactions.
                asking = self._ask_about(earlier.instruction.lines, earlier.memo)
                return replace(asking, remark=f"I have left {self._what} unfiled for now.")
            case Hold() if not is_filed:
                return Interpretation(remark=earlier.remark if earlier else None)
            case Hold() if earlier and earlier == self._undone():
                return earlier  # It gives the reason for the undo.
            case Hold() if self.item.is_reported and act.items.ids and not is_doubted:
                return Interpretation(FilingInstruction(self.item.number, FilingAction.UNFILE))
            case Query() if earlier and earlier.instruction and is_filed:
                return replace(earlier, remark=wording.details(self.charge))
            case Query():
                asking = Interpretation() if is_filed else self._ask_about(self._proposed)
                return replace(asking, remark=wording.details(self.charge))
            case Hold() | Refuse() if is_filed:
                where = lines_in_words(self.charge.transaction.lines)
                return self._ask(
                    f'{self._what} is filed under {where}. What should it be, or "undo"?'
                )
            case Refuse():
                return self._ask_about(())
        return Interpretation() if is_filed else self._ask_about(self._proposed)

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

    def _undone(self) -> Interpretation:
        """A correction is undone by going back to the category before it."""
        if self.item.is_reported and self.item.had:
            return Interpretation(
                FilingInstruction(self.item.number, FilingAction.FILE, self.item.had)
            )
        return Interpretation(FilingInstruction(self.item.number, FilingAction.UNFILE))

    def _answer_to(
        self, held: HeldInstruction, act: MailAct | None, is_doubted: bool
    ) -> Interpretation:
        """Whatever does not settle the question has it asked again."""
        keeps = isinstance(act, Settle) and act.keeps_the_ledgers
        if (
            keeps
            or isinstance(act, Hold)
            or (isinstance(act, Refuse) and held.snag is FilingConflict.RECONCILED)
        ):
            return Interpretation(remark=f"I have left {self._what} as it is.")
        if held.snag is FilingConflict.RECONCILED:
            is_granted = isinstance(act, Agree) and act.is_plain and not is_doubted
            may = is_granted and self.letter.now < held.until
            return Interpretation(replace(held.instruction, may_change_reconciled=may))
        return Interpretation(replace(held.instruction, overrules_edit=isinstance(act, Settle)))

    def _agreed(self, memo: str) -> Interpretation:
        lines, proposed = self.charge.transaction.lines, self.item.proposed
        if proposed and lines and self.charge.filed_by and not same_filing(lines, proposed):
            if (
                self.item.is_asked
                and self.charge.proposal
                and self.charge.proposal.lines == proposed
                and self.charge.proposal.is_an_owners
            ):
                return self._file(proposed, memo)
            # An ok written without seeing a partner's correction must not undo it.
            by = called(self.charge.filed_by, self.letter.view)
            filed = f"{by} has filed {self._what} under {lines_in_words(lines)}."
            return Interpretation(remark=f"{filed} To change that, name the category.")
        latest = self.charge.proposal
        if proposed and not lines and latest and latest.is_an_owners and latest.lines != proposed:
            asking = self._ask_about(latest.lines, memo)
            return replace(asking, question=f"{asking.question} {latest.reason}")
        if proposed or (lines and memo):
            return self._file(proposed or lines, memo)
        return Interpretation() if lines else self._ask_about((), memo)

    def _filing(self, act: File, is_doubted: bool, earlier: Interpretation) -> Interpretation:
        split, memo = act.split, act.memo or earlier.memo
        if split.doubt and split.doubt.envelope is None:
            choices = listed(split.doubt.candidates or self.letter.categories, "or")
            lead = "" if split.doubt.candidates else "I found no category in that. "
            return self._ask(f"{lead}Is {self._what} {choices}?", memo)
        names = [part.category for part in split.parts if part.category]
        if not split.parts and split.ratio is None:
            is_a_note = memo and not act.ruled_out and self.charge.transaction.lines
            return self._agreed(memo) if is_a_note else self._ask_about((), memo)
        if split.is_undivided:
            if is_doubted:
                return self._ask(f"Is {self._what} {listed(names, 'or')}?", memo)
            return self._ask(f"How much of {self._what} is {listed(names)} each?", memo)
        parts = self._by_ratio(split) if split.ratio else self._completed(split.parts, earlier)
        given = Money.total((p.amount for p in parts if p.amount), self._total.currency)
        if given > abs(self._total):
            return self._ask(
                f"That comes to {given}, for {self._what}. How should I split it?", memo
            )
        if not (lines := lines_for(parts, self._total) if parts else None):
            return self._ask(f"Which categories is {self._what}, and how much of each?", memo)
        if is_doubted or split.doubt or not names or set(names) & set(act.ruled_out):
            is_an_amendment = not (names or is_doubted or split.ratio)
            if not is_an_amendment:
                return self._ask_about(lines, memo)
        own = tuple(
            part for part in (*earlier.parts, *split.parts) if part.amount and part.category
        )
        return replace(self._file(lines, memo), parts=own, memo=memo)

    def _by_ratio(self, split: Split) -> Parts:
        """In "50/50 with gifts", the other half is the category as it stands."""
        named, ratio, proposal = (
            [part.category for part in split.parts],
            split.ratio or (),
            self.charge.proposal,
        )
        likely = [
            *(line.category for line in self._proposed),
            *(proposal.alternatives if proposal else ()),
        ]
        missing = [name for name in dict.fromkeys(likely) if name not in named]
        names = missing[: max(len(ratio) - len(named), 0)] + named
        if len(names) != len(ratio):
            return ()
        return tuple(
            SplitPart(name, weight=weight) for name, weight in zip(names, ratio, strict=True)
        )

    def _completed(self, parts: Parts, earlier: Interpretation) -> Parts:
        """What the named parts leave stays in the category as it stands."""
        standing = self._proposed
        if len(parts) == 1 and parts[0].amount and not parts[0].category and len(standing) == 2:
            parts = (replace(parts[0], category=standing[0].category),)  # As in "make it 35".
        named = {part.category for part in parts}
        if any(part.amount or part.category == "" for part in parts) or earlier.parts:
            parts = (*(part for part in earlier.parts if part.category not in named), *parts)
        given = Money.total((p.amount for p in parts if p.amount), self._total.currency)
        if all(part.amount for part in parts) and given < abs(self._total):
            parts = (*parts, SplitPart(""))
        others = self._standing_besides({part.category for part in parts}, earlier)
        if all(part.category for part in parts):
            return parts
        if not others or any(part.amount for part in parts if not part.category):
            return ()
        *kept, rest = sorted(others, key=lambda line: abs(line.amount))
        fixed = (SplitPart(line.category, abs(line.amount)) for line in kept)
        return (*fixed, *(replace(part, category=part.category or rest.category) for part in parts))

    def _standing_besides(self, named: set[str], earlier: Interpretation) -> list[CategoryLine]:
        """What this mail has said counts first, and then the category as it stands.

        In "only 30 of that was gifts", the rest goes back to what it had, or was offered.
        """
        said = earlier.instruction.lines if earlier.instruction and not earlier.parts else ()
        proposal, is_filed = self.charge.proposal, bool(self.charge.transaction.lines)
        before = (self.item.had or (proposal.lines if proposal else ())) * is_filed
        others = (
            [line for line in lines if line.category not in named]
            for lines in (said, self._proposed, before)
        )
        return next(filter(None, others), [])

    def _file(self, lines: Lines, memo: str) -> Interpretation:
        held = self.item.held
        is_granted = held is not None and held.snag is FilingConflict.RECONCILED and self._says_yes
        instruction = FilingInstruction(
            self.item.number,
            FilingAction.FILE,
            lines,
            memo or self.item.memo,
            overrules_edit=held is not None and held.snag is FilingConflict.EDITED,
            may_change_reconciled=bool(
                held
                and is_granted
                and lines == held.instruction.lines
                and self.letter.now < held.until
            ),
        )
        return Interpretation(instruction)

    @property
    def _says_yes(self) -> bool:
        return any(act.is_plain for act in self.letter.reading.only(Agree))

    def _ask_about(self, lines: Lines, memo: str = "") -> Interpretation:
        if not lines:
            return self._ask(f"Which category is {self._what}?", memo)
        question = f"Should I file {self._what} under {lines_in_words(lines)}?"
        return Interpretation(question=question, proposed=lines, memo=memo or self.item.memo)

    def _ask(self, question: str, memo: str = "") -> Interpretation:
        return Interpretation(question=question, memo=memo or self.item.memo)
