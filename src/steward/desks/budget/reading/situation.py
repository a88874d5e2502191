"""What the writer of a mail is answering, and all else that its words are read against."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, timedelta
from functools import cached_property

from steward.desks.budget.fix.states import FIX, Applied, Asked, Offered
from steward.desks.budget.household.states import HOUSEHOLD, HOUSEHOLD_READ_BACK, Edited, Incomplete
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.owners import Owner
from steward.desks.budget.questions.lookup import LOOKUP, Looked
from steward.desks.budget.receipts.steps import RECEIPT, Matched, Unmatched
from steward.desks.budget.rules.granting import RULE_READ_BACK
from steward.desks.budget.sheet_lookup import open_sheets, sheet_in_its_thread, sheet_of
from steward.desks.budget.suggest import payee_name
from steward.desks.budget.transactions import Transaction
from steward.desks.budget.triage.charges import UNFILED, Charge, in_order
from steward.desks.budget.triage.states import Sheet
from steward.mail.signatures import name_words
from steward.models.labels import Model

RECENT = timedelta(days=60)


@dataclass(frozen=True, slots=True)
class ListedTransaction:
    """A transaction that the writer may mean."""

    charge: Charge
    number: int | None = None
    is_at_hand: bool = False
    """The very mail that is answered asked about it, or said that it was filed."""

    @property
    def transaction(self) -> Transaction:
        return self.charge.transaction

    @property
    def payee(self) -> str:
        return payee_name(self.transaction.payee)

    @property
    def categories(self) -> list[str]:
        proposed = self.charge.proposal.lines if self.charge.proposal else ()
        return [line.category for line in self.transaction.lines or proposed]

    @property
    def is_unfiled(self) -> bool:
        return self.charge.stage in UNFILED


@dataclass(frozen=True)
class Situation:
    letter: OwnerMail
    model: Model
    has_a_receipt: bool = False

    @cached_property
    def context(self) -> str:
        """One of `LABELS.contexts`."""
        letter = self.letter
        matter = letter.answered[0] if len(letter.answered) == 1 else None
        if self.has_a_receipt:
            return "receipt"
        if matter is None:
            return "new"
        if matter.kind == FIX:
            if isinstance(matter.state, Asked):
                return "which"
            return "done" if isinstance(matter.state, Applied) else "offer"
        if matter.kind in (RULE_READ_BACK, HOUSEHOLD_READ_BACK):
            return "yesno"
        if matter.kind == HOUSEHOLD:
            return {Incomplete: "which", Edited: "done"}.get(type(matter.state), "new")
        if matter.kind == RECEIPT and isinstance(matter.state, Unmatched):
            return "list" if matter.state.choices else "receipt"
        if matter.kind == RECEIPT and isinstance(matter.state, Matched):
            return "one"
        if sheet := sheet_in_its_thread(letter):
            asked = [item for item in sheet.items if item.is_asked]
            if not asked and any(item.is_reported for item in sheet.items):
                return "filed"
            return "list" if len(sheet.items) > 1 and len(asked) != 1 else "one"
        return "figure" if matter.kind == LOOKUP else "new"

    @cached_property
    def listed(self) -> Sequence[ListedTransaction]:
        """Those of its thread or, with no thread, of the one list that waits for an answer."""
        letter = self.letter
        if (receipt := letter.answers(RECEIPT)) and isinstance(receipt.state, Unmatched):
            charges = (letter.view.record(Charge, id_) for id_ in receipt.state.choices)
            return [
                ListedTransaction(one, n, True) for n, one in enumerate(charges, start=1) if one
            ]
        sheet = sheet_in_its_thread(letter)
        if sheet is None and not letter.answered and len(waiting := open_sheets(letter)) == 1:
            sheet = sheet_of(waiting[0])
        return _listed(sheet, letter) if sheet else ()

    @property
    def asked_which(self) -> bool:
        """Whether our mail asked which transaction is to be filed in some way."""
        sheet = sheet_in_its_thread(self.letter)
        return bool(sheet and sheet.waiting)

    @property
    def envelopes_on_offer(self) -> tuple[str, ...]:
        """Those among which our mail asked the writer to choose."""
        matter = self.letter.answers(FIX)
        doubts = matter.state.request.doubts if matter and isinstance(matter.state, Asked) else ()
        return doubts[0].candidates if doubts else ()

    @cached_property
    def recent(self) -> Sequence[ListedTransaction]:
        """For a mail that names a transaction which is on no list before it."""
        return self._since(self.letter.written_on - RECENT)

    @cached_property
    def all_past(self) -> Sequence[ListedTransaction]:
        """For a mail that refiles a transaction which is not among the recent ones."""
        return self._since(None)

    def _since(self, first: date | None) -> Sequence[ListedTransaction]:
        charges = self.letter.view.records(Charge, since=first)
        return [
            ListedTransaction(one) for one in in_order(charges) if one.transaction.takes_a_category
        ]

    @cached_property
    def writer(self) -> frozenset[str]:
        """The words of the writer's name, in lower case."""
        return _name_words(self.letter.origin.sender, self.letter.writer)

    @cached_property
    def owners(self) -> frozenset[str]:
        letter = self.letter
        known = ((one, letter.view.record(Owner, one)) for one in letter.settings.trusted)
        return self.writer.union(*(_name_words(*one) for one in known))

    @property
    def looked_up(self) -> tuple[str, ...]:
        """The envelopes whose figures the mail answers, or whose change it was told of."""
        if (changed := self.letter.answers(HOUSEHOLD)) and isinstance(changed.state, Edited):
            return tuple(
                one for one in changed.state.proposal.envelopes if one in self.letter.names
            )
        matter = self.letter.answers(LOOKUP)
        return matter.state.names if matter and isinstance(matter.state, Looked) else ()

    @property
    def givers_on_offer(self) -> tuple[str, ...]:
        """The envelopes that the offer in its thread would take from."""
        matter = self.letter.answers(FIX)
        plans = matter.state.offer.plans if matter and isinstance(matter.state, Offered) else ()
        return tuple(dict.fromkeys(name for one in plans for name in one.change.givers if name))

    @property
    def being_covered(self) -> tuple[str, ...]:
        """The overspent envelopes that the offer in its thread would cover."""
        matter = self.letter.answers(FIX)
        offer = matter.state.offer if matter and isinstance(matter.state, Offered) else None
        return tuple(offer.request.targets) if offer and offer.request.is_a_cover else ()

    @property
    def currency(self) -> str:
        return self.letter.settings.currency


def _name_words(address: str, owner: Owner | None) -> frozenset[str]:
    return name_words(owner.name if owner else "", address)


def _listed(sheet: Sheet, letter: OwnerMail) -> list[ListedTransaction]:
    spoken_of = [item.number for item in sheet.items if item.is_asked or item.is_reported]
    return [
        ListedTransaction(
            charge, number if sheet.is_numbered else None, number in (sheet.choices or spoken_of)
        )
        for number, charge in sheet.charges(letter.view).items()
    ]
