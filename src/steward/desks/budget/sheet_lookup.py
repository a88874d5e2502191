"""Finds the sheet, or the transactions, that a mail is about."""

from steward.core.matters import Matter
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.receipts.steps import RECEIPT, Matched
from steward.desks.budget.triage.charges import Charge, ChargeStage, charges_at
from steward.desks.budget.triage.states import SHEET, Sheet, SheetItem, Shown


def sheet_of(matter: Matter | None) -> Sheet | None:
    return matter.state.sheet if matter and isinstance(matter.state, Shown) else None


def sheet_in_its_thread(letter: OwnerMail) -> Sheet | None:
    receipt = letter.answers(RECEIPT)
    if receipt is not None and isinstance(receipt.state, Matched):
        return Sheet((SheetItem(1, receipt.state.charge),), is_numbered=False)
    return sheet_of(letter.nearest(SHEET)) if letter.answered else None


def charges_on(sheet: Sheet | None, letter: OwnerMail) -> list[Charge]:
    """Those that the sheet's mail was about."""
    items = sheet.items if sheet else ()
    meant = [item for item in items if item.is_asked or item.is_reported] or items
    return [charge for item in meant if (charge := letter.view.record(Charge, item.id))]


def open_sheets(letter: OwnerMail) -> list[Matter]:
    """Those whose mail last showed a transaction that still waits for its answer."""
    ids = dict.fromkeys(charge.sheet for charge in charges_at(letter.view, ChargeStage.ASKED))
    return [matter for matter_id in ids if (matter := letter.view.matter(matter_id))]
