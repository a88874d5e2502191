"""Carries out a job's instructions, as far as the ledger and people's own edits allow."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field, replace

from steward.core.grounds import Completed, Evidence, Grounds, LookedUp, OpenQuestion
from steward.core.matters import Action, Failed, Moment, Start, Turn
from steward.core.readbacks import PATIENCE
from steward.core.records import RecordChanges
from steward.core.replies import Origin, Send, reply
from steward.desks.budget import phrases
from steward.desks.budget.fix.planning import start_fix
from steward.desks.budget.fix.states import Planning
from steward.desks.budget.ledger import Abilities, FileTransactions, TransactionsRead
from steward.desks.budget.owners import called
from steward.desks.budget.pay.detection import is_seen_to
from steward.desks.budget.questions.lookup import LOOKUP
from steward.desks.budget.renames import as_now_named, renames_in
from steward.desks.budget.rules.granting import Granting
from steward.desks.budget.rules.rules import revoke
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.splits import lines_in_words
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.transactions import INCOME, Filing, Transaction, richer_memo, same_filing
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.charges import CategoryProposal, Charge, ChargeStage
from steward.desks.budget.triage.edits import take_in
from steward.desks.budget.triage.notification_timing import announce
from steward.desks.budget.triage.states import (
    FilingAction,
    FilingConflict,
    FilingInstruction,
    HeldInstruction,
    Job,
    SheetItem,
    Shown,
    Write,
    Writing,
)
from steward.mail.document import Block, paragraph


@dataclass
class InstructionRunner:
    """One turn's work on a job."""

    job: Job
    moment: Moment
    settings: BudgetSettings
    abilities: Abilities
    granting: Granting
    trades: Trades
    done: list[str] = field(default_factory=list)
    writes: list[Write] = field(default_factory=list)
    confirmed: list[Charge] = field(default_factory=list)
    made_a_final_split: bool = False
    touched: list[str] = field(default_factory=list)
    """The categories whose balances the job has changed."""
    read_back: TransactionsRead | None = None
    """The ledger as it stood after the write."""

    def __post_init__(self) -> None:
        self.draft = RecordChanges(self.moment.view)

    def check(self, fresh: Mapping[str, Transaction]) -> Turn:
        renames = renames_in(self.moment.view)
        for given in self.job.instructions:
            instruction = replace(given, lines=as_now_named(given.lines, renames))
            self._consider(instruction, fresh.get(self.job.sheet[instruction.number].id))
        if not self.writes:
            return self.finish()
        filings = tuple(write.filing for write in self.writes)
        call = FileTransactions(filings, reads_balances=self.job.origin is not None)
        writing = Writing(self.job, tuple(self.writes), tuple(self.done))
        return Turn(writing, "It is written.", [self.draft.keep(), call])

    def settle(self, writes: Sequence[Write], read_back: TransactionsRead) -> Turn:
        self.read_back = read_back
        for write in writes:
            found = read_back.transactions.get(write.filing.basis.id)
            charge = self._release(write.filing.basis.id)
            if found is not None and write.filing.took(found):
                self._took(write.instruction, charge, found)
                continue
            self._remark(
                f"The ledger did not take the change to {wording.dated(charge.transaction)}."
            )
            if found is not None:
                self._take_in(found)
        return self.finish()

    def fail(self, failed: Failed) -> Turn:
        for instruction in self.job.instructions:
            self._release(self.job.sheet[instruction.number].id)
        outcome = (
            "I cannot tell whether the ledger took" if failed.in_doubt else "The ledger refused"
        )
        self._remark(f"{outcome} the change. {failed.reason}")
        return self.finish()

    def finish(self) -> Turn:
        job, actions = self.job, list[Action]()
        if job.origin is None:  # A rule or a receipt gave the instructions, and nobody waits.
            self._give_up_on_rules()
            actions += announce(self.draft, self.moment, self.settings, self.trades)
        elif (self.done and not job.is_watched) or job.remarks or job.question:
            self._keep_what_was_read(job.origin)
            actions.append(self._report(job.origin))
        offers = {charge.group: charge for charge in self.confirmed}.values()
        actions += filter(None, (self.granting.offer(c, self.draft, self.moment) for c in offers))
        for asked in job.afterwards:
            actions.append(
                start_fix(asked) if isinstance(asked, Planning) else Start(LOOKUP, asked)
            )
        reason = " ".join([*self.done, *job.remarks, job.question or ""]).strip()
        return Turn(
            Shown(job.sheet), reason or "Nothing needed doing.", [self.draft.keep(), *actions]
        )

    def _consider(self, instruction: FilingInstruction, fresh: Transaction | None) -> None:
        if fresh is None or fresh.deleted:
            gone = self.draft.record(Charge, self.job.sheet[instruction.number].id)
            what = wording.dated(gone.transaction) if gone else "That transaction"
            self._remark(f"{what} is no longer in the ledger, so I left it.")
            return
        charge, what = self._take_in(fresh), wording.dated(fresh)
        self._change_item(instruction.number, id=fresh.id)
        memo, lines = richer_memo(charge.memo, instruction.memo), instruction.lines
        is_so_already = same_filing(fresh.lines, lines)
        if fresh.pending:
            self._remark(f"{what} is still pending. I will ask about it once it has posted.")
        elif instruction.act is FilingAction.NOTE:
            if memo != fresh.memo and not fresh.reconciled and charge.writing is None:
                self.writes.append(
                    Write(instruction, Filing(fresh, fresh.lines, memo, fresh.flagged))
                )
        elif instruction.rule and (charge.stage is not ChargeStage.AUTOMATIC or fresh.reconciled):
            pass  # A person got there first.
        elif lines and sum(line.amount.minor for line in lines) != fresh.amount.minor:
            self._ask(instruction, f"That is now {what}. Which category should it have?")
        elif is_so_already and memo == fresh.memo:
            self._nothing_to_write(instruction, charge)
        elif fresh.is_final and not is_so_already:
            self._remark(
                f"{what} is split ({lines_in_words(fresh.lines)}), and I cannot change a split in "
                f"{self.abilities.title}. Please change it there."
            )
            if ended := revoke(charge.rule, self.draft):
                self._remark(ended)
        elif charge.is_edited and fresh.lines and not (is_so_already or instruction.overrules_edit):
            self._hold(instruction, FilingConflict.EDITED, fresh)
        elif fresh.reconciled and not instruction.may_change_reconciled:
            if not is_so_already and (ended := revoke(charge.rule, self.draft)):
                self._remark(ended)
            self._hold(instruction, FilingConflict.RECONCILED, fresh)
        else:
            self.draft.put(replace(charge, writing=lines))
            flagged = instruction.rule is not None and self.abilities.flags
            self.writes.append(Write(instruction, Filing(fresh, lines, memo, flagged)))

    def _nothing_to_write(self, instruction: FilingInstruction, charge: Charge) -> None:
        what = wording.dated(charge.transaction)
        if instruction.act is FilingAction.DISMISS:
            self.draft.put(replace(charge, stage=ChargeStage.SETTLED, since=self.moment.now))
            if guess := charge.transaction.guess:
                there = f"{self.abilities.title} has it: under {guess}, and not approved"
                return self._did(instruction, f"Left {what} as {there}.")
            return self._did(instruction, f"Left {what} without a category.")
        if instruction.act is FilingAction.UNFILE:
            return self._remark(f"{what} is not filed, so there is nothing to undo.")
        by = f", by {called(charge.filed_by, self.draft)}" if charge.filed_by else ""
        return self._remark(
            f"{what} is filed under {lines_in_words(instruction.lines)} already{by}."
        )

    def _hold(
        self, instruction: FilingInstruction, snag: FilingConflict, fresh: Transaction
    ) -> None:
        what = wording.dated(fresh)
        wanted = lines_in_words(instruction.lines) or "no category"
        if snag is FilingConflict.EDITED:
            there = lines_in_words(fresh.lines)
            question = (
                f"Someone set {what} to {there} in the ledger. Which stands: {there} or {wanted}?"
            )
        else:
            question = f"{what} is reconciled. Should I still change it to {wanted}? Say yes or no."
        self._ask(
            instruction, question, HeldInstruction(instruction, snag, self.moment.now + PATIENCE)
        )

    def _ask(
        self, instruction: FilingInstruction, question: str, held: HeldInstruction | None = None
    ) -> None:
        label = self._label(instruction.number)
        self._change_item(instruction.number, proposed=(), is_asked=True, held=held)
        self._remark(f"{label}{question}")

    def _took(self, instruction: FilingInstruction, charge: Charge, found: Transaction) -> None:
        what, had, now = wording.dated(found), charge.transaction, self.moment.now
        updated = replace(charge, transaction=found)
        memo = f" {wording.memo_line(found.memo)}" if found.memo != had.memo else ""
        if same_filing(had.lines, found.lines) and instruction.act is not FilingAction.DISMISS:
            self.draft.put(updated)
            return self._did(instruction, f"Noted on {what}.{memo}")
        if instruction.rule is not None:
            self.draft.put(
                replace(updated, stage=ChargeStage.TO_REPORT, since=now, rule=instruction.rule)
            )
            return self._did(instruction, f"Filed {what} by a rule.")
        proposed = charge.proposal.lines if charge.proposal else ()
        # What an owner filed waits for its answer again. What a rule filed was never asked about.
        undone = (
            ChargeStage.ASKED if charge.filed_by and charge.proposal else ChargeStage.HANDED_BACK
        )
        updated = replace(
            updated,
            stage=undone if instruction.act is FilingAction.UNFILE else ChargeStage.SETTLED,
            since=now,
            filed_by=self.job.origin.sender if self.job.origin else None,
            rule=None,
            is_edited=False,
            is_confirmed=len(found.lines) == 1 and found.lines == proposed,
        )
        if self.draft.put(updated).is_confirmed:
            self.confirmed.append(updated)
        self._did(instruction, f"{wording.change_in_words(had, found)}{memo}")
        self._change_item(instruction.number, had=had.lines)
        if not found.is_history:
            self.touched += [line.category for line in (*found.lines, *had.in_the_balances)]
        if ended := revoke(charge.rule, self.draft):
            self._remark(ended)
        self.made_a_final_split |= found.is_final
        is_income = found.amount.minor > 0 and [line.category for line in found.lines] == [INCOME]
        is_ours = is_income and self.abilities.routes_deposits
        if is_ours and not is_seen_to(found, self.moment, self.settings):
            self._remark(
                f'Income changes no envelope. If it is not shared out yet: "deposit '
                f'{found.amount}".'
            )
        return None

    def _did(self, instruction: FilingInstruction, line: str) -> None:
        self.done.append(f"{self._label(instruction.number)}{line}")
        if instruction.act is not FilingAction.NOTE:
            self._change_item(instruction.number, proposed=(), is_reported=True, memo="")

    def _keep_what_was_read(self, origin: Origin) -> None:
        """Or the next digest would go back to our guess, and a partner's ok would file that."""
        for item in self.job.sheet.items:
            charge = self.draft.record(Charge, item.id) if item.is_asked and item.proposed else None
            if charge and charge.proposal and charge.proposal.lines != item.proposed:
                reason = f"That is how I read a reply from {called(origin.sender, self.draft)}."
                others = [line.category for line in charge.proposal.lines[:1]]
                proposal = CategoryProposal(item.proposed, tuple(others), reason, is_an_owners=True)
                self.draft.put(replace(charge, proposal=proposal))

    def _give_up_on_rules(self) -> None:
        """What a rule could not file is asked about like anything else."""
        for item in self.job.sheet.items:
            charge = self.draft.record(Charge, item.id)
            is_ours = any(i.rule and i.number == item.number for i in self.job.instructions)
            if is_ours and charge is not None and charge.stage is ChargeStage.AUTOMATIC:
                self.draft.put(replace(charge, stage=ChargeStage.NEW))

    def _grounds(self) -> Grounds:
        # Some instructions change only our own records, and need no write to the ledger.
        results: list[Evidence] = [*filter(None, [self.read_back]), *self.draft.keep().records]
        if self.done and results:
            return Completed(*results)
        return OpenQuestion(self.job) if self.job.question else LookedUp(self.job)

    def _report(self, origin: Origin) -> Send:
        job = self.job
        others = self.settings.owners_besides(origin.sender) if self.done else []
        by = f"Done, as {called(origin.sender, self.draft)} asked:" if others else "Done:"
        if job.is_watched:
            is_an_owner = origin.sender in self.settings.trusted
            by = f"Done in the console{f', by {called(origin.sender, self.draft)}' * is_an_owner}:"
        hints = ["To change it, reply at any time."] if self.done else []
        if self.made_a_final_split:
            hints = [f"A split can be changed only in {self.abilities.title} itself."]
        mail = reply(
            self._grounds(),
            "Filed" if self.done else "About your transactions",
            paragraph(by, *self.done) if self.done else None,
            self._balances(),
            *(paragraph(line) for line in (*job.remarks, job.question) if line),
            *self._still_open(),
            wording.closing(self.moment.token, *hints),
        )
        if job.is_watched:
            return Send(self.settings.operators, mail)
        return origin.answer(mail, also=others)

    def _balances(self) -> Block | None:
        budget = self.read_back.budget if self.read_back else None
        names = [name for name in dict.fromkeys(self.touched) if budget and name in budget]
        return (
            paragraph(f"Balances now: {phrases.balances(names, budget)}.")
            if budget and names
            else None
        )

    def _still_open(self) -> list[Block]:
        charges = (
            self.job.sheet.charges(self.draft) if self.done and self.job.sheet.is_numbered else {}
        )
        lines = [
            f"{number}. {wording.dated(charge.transaction)}"
            for number, charge in charges.items()
            if charge.stage is ChargeStage.ASKED
        ]
        return [paragraph("Still open:", *lines)] if lines else []

    def _take_in(self, fresh: Transaction) -> Charge:
        charge, rule_ended = take_in(fresh, self.draft, self.moment)
        if rule_ended:
            self._remark(rule_ended)
        return charge

    def _release(self, id_: str) -> Charge:
        charge = self.draft.record(Charge, id_)
        if charge is None:
            raise LookupError(f"Transaction {id_} was never seen.")
        return self.draft.put(replace(charge, writing=None))

    def _remark(self, line: str) -> None:
        self.job = replace(self.job, remarks=(*self.job.remarks, line))

    def _change_item(self, number: int, **changes: object) -> None:
        def changed(item: SheetItem) -> SheetItem:
            return replace(item, **changes) if item.number == number else item  # type: ignore[arg-type]

        sheet = replace(self.job.sheet, items=tuple(map(changed, self.job.sheet.items)))
        self.job = replace(self.job, sheet=sheet)

    def _label(self, number: int) -> str:
        return f"{number}. " if self.job.sheet.is_numbered else ""
