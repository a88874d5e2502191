"""Starts the sheets that Steward sends unasked: a proposal, a digest, a summary, a report."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from datetime import datetime

from steward.core.grounds import LookedUp, OpenQuestion
from steward.core.matters import Moment, Start, Turn
from steward.core.records import RecordChanges
from steward.core.replies import Origin, Send, reply
from steward.core.wording import counted
from steward.desks.budget import phrases
from steward.desks.budget.suggest import Certainty
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.charges import Charge, ChargeStage, in_order
from steward.desks.budget.triage.proposing import Proposer
from steward.desks.budget.triage.states import SHEET, Sheet, SheetItem, Shown
from steward.mail.document import MOST_LISTED, Block, heading, paragraph

MOST_AT_ONCE = 20


@dataclass(frozen=True, slots=True)
class Showing:
    """What one mail is to show."""

    new: Sequence[Charge] = ()
    open: Sequence[Charge] = ()
    reported: Sequence[Charge] = ()
    lapsed: Sequence[Charge] = ()
    lead: Block | None = None
    is_numbered: bool = True
    aside: str = ""
    """News that is of no transaction."""
    changes: Sequence[Block] = ()
    """What an owner moved, and the others have not seen."""

    @property
    def is_flagged(self) -> bool:
        return all(charge.transaction.flagged for charge in self.reported)


def with_proposals(
    charges: Sequence[Charge], draft: RecordChanges, names: Sequence[str], trades: Trades
) -> list[Charge]:
    proposer = Proposer(draft, names, trades)
    return [replace(charge, proposal=proposer.propose(charge)) for charge in charges]


def the_newest_of(
    charges: Sequence[Charge],
    draft: RecordChanges,
    now: datetime,
    names: Sequence[str],
    trades: Trades,
) -> Showing:
    """More than can be read at once make one summary. The rest wait until they are asked for."""
    ordered = in_order(charges)
    shown = ordered[-MOST_AT_ONCE:]
    for charge in ordered[:-MOST_AT_ONCE]:
        draft.put(replace(charge, stage=ChargeStage.BACKLOG, since=now))
    lead = wording.backlog(len(shown), ordered) if len(shown) < len(ordered) else None
    return Showing(new=with_proposals(shown, draft, names, trades), lead=lead)


def show(showing: Showing, to: tuple[str, ...], origin: Origin | None = None) -> Start:
    def opening(moment: Moment) -> Turn:
        draft = RecordChanges(moment.view)
        items, blocks = [], [showing.lead] if showing.lead else []
        unlisted = showing.reported[:-MOST_LISTED]
        for earlier in unlisted:
            draft.put(replace(earlier, stage=ChargeStage.SETTLED, since=moment.now))
        newest = replace(showing, reported=showing.reported[-MOST_LISTED:])
        for item, charge, block in _rows(newest, moment.now):
            items += [item] if item else []
            blocks.append(block)
            if charge is not None:
                draft.put(replace(charge, sheet=moment.matter_id))
        is_asking = bool(showing.new or showing.open)
        has_a_button = showing.is_numbered and any(
            item.proposed and not item.is_a_wild_guess for item in items
        )
        mail = reply(
            OpenQuestion(showing) if is_asking else LookedUp(showing),
            _subject(showing, phrases.day(moment.today)),
            *blocks,
            wording.also_filed_by_rules(unlisted) if unlisted else None,
            *showing.changes,
            paragraph(showing.aside) if showing.aside else None,
            wording.all_ok(moment.token) if has_a_button else None,
            wording.closing(moment.token, *_hints(showing, has_a_button=has_a_button)),
        )
        send = origin.answer(mail, also=to) if origin else Send(to, mail)
        shown = Shown(Sheet(tuple(items), showing.is_numbered))
        return Turn(shown, f"It shows {counted(len(items), 'transaction')}.", [draft.keep(), send])

    return Start(SHEET, Shown(Sheet((), showing.is_numbered)), opening=opening)


def _rows(
    showing: Showing, now: datetime
) -> Iterator[tuple[SheetItem | None, Charge | None, Block]]:
    flagged = ", and flagged" if showing.is_flagged else ""
    sections = (
        ("New", _that_are(Certainty.SURE, showing.new), ChargeStage.ASKED, wording.asking),
        (
            "New, and guessed",
            _that_are(Certainty.GUESS, showing.new),
            ChargeStage.ASKED,
            wording.asking,
        ),
        (
            "New, and I cannot tell",
            _that_are(Certainty.WILD, showing.new),
            ChargeStage.ASKED,
            wording.asking,
        ),
        ("Still open", showing.open, ChargeStage.ASKED, wording.asking),
        (
            f"Filed by your rules{flagged}",
            showing.reported,
            ChargeStage.SETTLED,
            wording.filed_by_rule,
        ),
        ("Handed back to you", showing.lapsed, ChargeStage.HANDED_BACK, wording.handed_back),
    )
    needs_headings = sum(bool(charges) for _, charges, _, _ in sections) > 1
    number = 0
    for title, charges, stage, write in sections:
        if charges and needs_headings:
            yield None, None, heading(title)
        for charge in charges:
            number += 1
            is_asked, proposal = stage is ChargeStage.ASKED, charge.proposal
            proposed = proposal.lines if proposal and is_asked else ()
            item = SheetItem(
                number, charge.key, proposed, is_asked, is_reported=stage is ChargeStage.SETTLED
            )
            is_wild = proposal is not None and proposal.certainty is Certainty.WILD
            item = replace(item, is_a_wild_guess=is_asked and is_wild)
            shown = charge if charge.stage is stage else replace(charge, stage=stage, since=now)
            yield item, shown, write(charge, number if showing.is_numbered else None)


def _that_are(certainty: Certainty, charges: Sequence[Charge]) -> list[Charge]:
    return [
        c for c in charges if (c.proposal.certainty if c.proposal else Certainty.SURE) is certainty
    ]


def _subject(showing: Showing, today: str) -> str:
    if not showing.is_numbered:
        only = wording.dated([*showing.new, *showing.open, *showing.reported][0].transaction)
        return f"Filed: {only}" if showing.reported else f"Which category: {only}"
    if asked := len(showing.new) + len(showing.open):
        return f"{counted(asked, 'transaction')} to file, {today}"
    return f"Filed by your rules, {today}" if showing.reported else f"Left unfiled, {today}"


def _hints(showing: Showing, *, has_a_button: bool) -> Iterator[str]:
    if asked := [*showing.new, *showing.open]:
        yield wording.how_to_answer(asked, showing.is_numbered, has_a_button=has_a_button)
    final = [charge.transaction.is_final for charge in showing.reported]
    if any(final):
        yield "A split can be changed only in the ledger itself."
    if final and all(final):
        yield (
            'Reply "undo" and its number to end its rule.'
            if showing.is_numbered
            else 'Reply "undo" to end the rule.'
        )
    elif showing.reported and showing.is_numbered:
        yield 'Reply "undo" and its number to take a filing back, and its rule with it.'
    elif showing.reported:
        yield from ["It is flagged in the ledger."] * showing.is_flagged
        yield 'Reply "undo" to take it back, and the rule with it.'
    if showing.lapsed:
        yield "What is handed back I will not ask about again, but a reply still files it."


def handing_back(lapsed: Sequence[Charge], days: int) -> Showing:
    lead = f"With no answer in {days} days, I have left these unfiled."
    return Showing(lapsed=lapsed[-MOST_AT_ONCE:], lead=paragraph(lead))
