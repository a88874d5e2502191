"""Files, splits and undoes for a person who points at a transaction and writes no mail.

Each starts the job that an answer to a digest would, so it is checked, written and read back alike.
"""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from steward.core.errors import BadInput
from steward.core.money import Money
from steward.core.records import Keep
from steward.core.replies import Origin
from steward.desks.budget.app import register
from steward.desks.budget.app.records import books_of
from steward.desks.budget.ledger import envelope_names
from steward.desks.budget.splits import SplitPart, lines_for, lines_in_words
from steward.desks.budget.transactions import Lines, Transaction, categories_among, same_filing
from steward.desks.budget.triage.charges import Charge
from steward.desks.budget.triage.states import (
    SHEET,
    FilingAction,
    FilingInstruction,
    Job,
    Sheet,
    SheetItem,
    Shown,
)
from steward.desks.budget.triage.steps import start_job
from steward.runtime import effects
from steward.runtime.commit import Commit, committing
from steward.runtime.home import Home, HostedDesk
from steward.runtime.polling import survey
from steward.store import matters, outbox, pauses


@dataclass(frozen=True, slots=True)
class FilingRequest:
    """With no parts, the transaction is unfiled."""

    transaction: str
    seen: str
    """Its filing as the person saw it, by `filing_of`, so that nobody's change is overwritten."""
    parts: Sequence[tuple[str, str]] = ()
    """Each category, with its amount as typed. One amount may be blank, and takes the rest."""
    memo: str = ""
    may_change_reconciled: bool = False


@dataclass(frozen=True, slots=True)
class FilingResult:
    words: str
    is_finished: bool
    is_changed: bool = False
    may_be_undone: bool = False


def filing_of(transaction: Transaction) -> str:
    return lines_in_words(transaction.lines)


def file(home: Home, hosted: HostedDesk, order: FilingRequest, by: str) -> int:
    """Returns the number of the job, for `result_of` and `undo`."""
    with effects.following_up(home, hosted.name):
        survey(home, hosted)
    suggested = register.suggestion_for(home, hosted, order.transaction)
    with effects.following_up(home, hosted.name), committing(home, hosted) as commit:
        charge = _charge(commit, order.transaction)
        transaction = charge.transaction
        if filing_of(transaction) != order.seen:
            now = f"filed under {filing_of(transaction)}" if transaction.lines else "unfiled"
            raise BadInput(f"Someone changed that transaction meanwhile. It is {now} now.")
        if transaction.reconciled and not order.may_change_reconciled:
            raise BadInput("That transaction is reconciled. Tick the box to change it even so.")
        lines = _lines(order, transaction, categories_among(envelope_names(commit.view)))
        if same_filing(lines, transaction.lines) and not order.memo.strip():
            raise BadInput("It is filed like that already, so nothing has changed.")
        if suggested and charge.proposal is None:  # Agreeing with it counts towards a rule.
            commit.act([Keep([replace(charge, proposal=suggested)])])
        return _start(commit, charge, lines, order.memo.strip(), by)


def undo(home: Home, hosted: HostedDesk, job: int, by: str) -> int:
    """Goes back to what the transaction had before that job, as "undo" by mail does."""
    with effects.following_up(home, hosted.name), committing(home, hosted) as commit:
        item = _item_of(commit, job)
        if item is None or not _stands(commit, job, item):
            raise BadInput("That can no longer be undone. Open the transaction to change it.")
        charge = _charge(commit, item.id)
        return _start(commit, charge, item.had, "", by)


def result_of(home: Home, hosted: HostedDesk, job: int) -> FilingResult | None:
    with home.database.reading() as connection:
        commit = Commit(connection, home, hosted, hosted.mode)
        matter = commit.view.matter(job)
        if matter is None or matter.kind != SHEET:
            return None
        if item := _item_of(commit, job):
            words = matters.last_reason(connection, job)
            return FilingResult(words, True, item.is_reported, _stands(commit, job, item))
        errors = [one.error for one in outbox.of_matter(connection, job) if one.error]
    waiting = "The ledger has not confirmed it yet. Steward keeps trying."
    return FilingResult(" ".join([waiting, *errors[-1:]]), is_finished=False)


def _item_of(commit: Commit, job: int) -> SheetItem | None:
    matter = commit.view.matter(job)
    items = matter.state.sheet.items if matter and isinstance(matter.state, Shown) else ()
    return items[0] if len(items) == 1 else None


def _stands(commit: Commit, job: int, item: SheetItem) -> bool:
    """Whether the job made the transaction's last change, and the ledger can take that back."""
    charge = commit.view.record(Charge, item.id)
    if charge is None or not item.is_reported or charge.transaction.is_final:
        return False
    return bool(charge.since == matters.get(commit.connection, job).changed_at)


def _charge(commit: Commit, id_: str) -> Charge:
    abilities = books_of(commit.hosted.name, commit.hosted.records).kept_in.abilities
    if not abilities.files_transactions:
        raise BadInput(f"{abilities.title} has no categories, so nothing can be filed.")
    if pauses.current(commit.connection, commit.hosted.name):
        raise BadInput("This desk is paused, so nothing was changed. Resume it first.")
    charge = commit.view.record(Charge, id_)
    if charge is None or charge.transaction.deleted:
        raise BadInput("That transaction is no longer in the ledger.")
    if charge.writing is not None:
        raise BadInput("A change to that transaction is still on its way to the ledger.")
    return charge


def _lines(order: FilingRequest, transaction: Transaction, categories: Sequence[str]) -> Lines:
    total, parts = abs(transaction.amount), []
    for category, typed in order.parts:
        if category not in categories:
            named = f'There is no envelope "{category[:80]}".' if category else ""
            raise BadInput(f"{named} Choose an envelope for each amount.".strip())
        amount = Money.typed(typed, total.currency) if typed.strip() else None
        if typed.strip() and amount is None:
            raise BadInput(f'"{typed[:40]}" is not an amount. Write it like 12.50, with no sign.')
        parts.append(SplitPart(category, amount))
    if not parts:
        return ()
    given = Money.total((part.amount for part in parts if part.amount), total.currency)
    blanks = sum(part.amount is None for part in parts)
    if blanks > 1:
        raise BadInput("Give each envelope its amount. One may be blank, and takes the rest.")
    if (lines := lines_for(parts, transaction.amount)) is None:
        raise BadInput(f"The amounts come to {given}, and the transaction is {total}.")
    return lines


def _start(commit: Commit, charge: Charge, lines: Lines, memo: str, by: str) -> int:
    """The person has seen an edit in the ledger, or that it is reconciled, so neither is asked."""
    instruction = FilingInstruction(
        1,
        FilingAction.FILE if lines else FilingAction.UNFILE,
        lines,
        memo,
        overrules_edit=charge.is_edited,
        may_change_reconciled=charge.transaction.reconciled,
    )
    sheet = Sheet((SheetItem(1, charge.key),), is_numbered=False)
    commit.act([start_job(Job(sheet, (instruction,), Origin(by, "", ()), is_watched=True))])
    if commit.first_matter_id is None:
        raise RuntimeError("The job was not started.")
    return commit.first_matter_id
