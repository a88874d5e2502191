"""The matter of a forwarded receipt: it waits for its charge, or asks once which it is."""

from collections.abc import Collection, Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from functools import partial
from typing import ClassVar

from steward.core.desk import ROUTINE
from steward.core.grounds import Completed, Grounds, LookedUp, OpenQuestion
from steward.core.matters import (
    Action,
    MatterKind,
    Moment,
    Opened,
    Start,
    State,
    Tell,
    TimerFired,
    Turn,
)
from steward.core.records import RecordChanges, RecordReader
from steward.core.replies import Origin, Send, reply
from steward.core.safe_quoting import without_shouting
from steward.desks.budget import phrases
from steward.desks.budget.ledger import envelope_names
from steward.desks.budget.receipts.matching import DAYS_BEFORE, Matches, match, same_receipt
from steward.desks.budget.receipts.receipt import Receipt
from steward.desks.budget.rules.rules import granted_rules
from steward.desks.budget.splits import lines_in_words
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.charges import UNFILED, Charge, ChargeStage, in_order
from steward.desks.budget.triage.notifications import Showing, show, with_proposals
from steward.desks.budget.triage.states import (
    FilingAction,
    FilingInstruction,
    Job,
    Sheet,
    SheetItem,
)
from steward.desks.budget.triage.steps import start_job
from steward.mail.document import paragraph

RECEIPT = "receipt"
_PATIENCE = timedelta(days=30)


@dataclass(frozen=True, slots=True)
class Unmatched(State):
    receipt: Receipt
    origin: Origin
    until: datetime
    category: str | None = None
    """The one that its forwarder named."""
    choices: tuple[str, ...] = ()
    """The look-alike charges that were asked about."""
    ruled_out: tuple[str, ...] = ()
    """Those of which an owner said that it is none."""

    @property
    def due_at(self) -> datetime:
        return self.until

    @property
    def is_asking(self) -> bool:
        return not set(self.choices) <= set(self.ruled_out)


@dataclass(frozen=True, slots=True)
class Matched(State):
    is_open: ClassVar[bool] = False

    receipt: Receipt
    charge: str


@dataclass(frozen=True, slots=True)
class Dropped(State):
    is_open: ClassVar[bool] = False


@dataclass(frozen=True, slots=True)
class Found:
    """Its charge has come, and has been given the receipt."""

    charge: str


@dataclass(frozen=True, slots=True)
class LookAlikes:
    charges: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Picked:
    origin: Origin
    charge: str | None
    """None if it is none of them."""


@dataclass(frozen=True, slots=True)
class Unsure:
    """The reply speaks of the look-alikes, and settles on none."""

    origin: Origin


@dataclass(frozen=True, slots=True)
class Noted:
    origin: Origin
    category: str


@dataclass(frozen=True, slots=True)
class ChargesChanged:
    """Told to the routine, which looks again at what waits."""


def start_receipt(receipt: Receipt, category: str | None, origin: Origin, now: datetime) -> Start:
    return Start(
        RECEIPT, Unmatched(receipt, origin, now + _PATIENCE, category), receipt.total.plain()
    )


def join_waiting_receipts(
    draft: RecordChanges, moment: Moment, arrived: Collection[str]
) -> list[Action]:
    """Give each waiting receipt to its charge. One just `arrived` gets its memo on admission."""
    waiting = {
        m.id: m.state for m in moment.view.matters(RECEIPT) if isinstance(m.state, Unmatched)
    }
    if not waiting:
        return []
    charges = _without_receipts(draft, waiting.values())
    found = _matches(waiting, charges)
    actions: list[Action] = []
    for matter_id, key in found.pairs.items():
        charge = draft.put(_with_receipt(charges[key], waiting[matter_id]))
        actions.append(Tell(matter_id, Found(key)))
        actions += [_noting(charge)] if key not in arrived else []
    unasked = {id_: keys for id_, keys in found.doubtful.items() if not waiting[id_].is_asking}
    return actions + [Tell(id_, LookAlikes(keys)) for id_, keys in unasked.items()]


def _step(state: State, event: object, moment: Moment, trades: Trades) -> Turn:
    match state, event:
        case Unmatched(receipt, origin, category=category) as unmatched, Opened():
            turn = _opened(replace(unmatched, receipt=replace(receipt, others=())), moment, trades)
            others = [start_receipt(one, category, origin, moment.now) for one in receipt.others]
            return replace(turn, actions=[*turn.actions, *others])
        case Unmatched(receipt), Found(charge):
            return Turn(Matched(receipt, charge), "Its charge has come.")
        case Unmatched() as unmatched, LookAlikes(charges):
            return _ask_which(unmatched, charges, moment)
        case Unmatched() as unmatched, Picked(origin, None):
            text = f"I will keep {_named(unmatched.receipt)} for a later charge."
            kept = replace(unmatched, ruled_out=(*unmatched.ruled_out, *unmatched.choices))
            return Turn(kept, "It is none of those.", [_say(Completed(kept), origin, text)])
        case Unmatched() as unmatched, Picked(origin, str(charge)):
            return _joined(replace(unmatched, origin=origin), charge, moment, trades)
        case Unmatched(choices=choices) as unmatched, Unsure(origin):
            return _ask_which(replace(unmatched, origin=origin), choices, moment)
        case Unmatched() as unmatched, Noted(origin, category):
            text = f"I will propose {category} for its charge."
            noted = replace(unmatched, category=category)
            return Turn(noted, text, [_say(Completed(noted), origin, text)])
        case Unmatched(receipt, origin) as unmatched, TimerFired():
            what = "was chosen for" if unmatched.is_asking else "has matched"
            text = (
                f"No charge {what} {_named(receipt)} in {_PATIENCE.days} days, so I have "
                "dropped it."
            )
            return Turn(
                Dropped(),
                "No charge matched it in time.",
                [_say(Completed(Dropped()), origin, text)],
            )
    raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")


def receipt_kind(trades: Trades) -> MatterKind:
    return MatterKind(RECEIPT, partial(_step, trades=trades), (Unmatched, Matched, Dropped))


def _opened(state: Unmatched, moment: Moment, trades: Trades) -> Turn:
    receipt = state.receipt
    same_total = moment.view.matters(RECEIPT, receipt.total.plain(), only_open=False)
    others = {m.id: m.state for m in same_total if m.id != moment.matter_id}
    if any(
        isinstance(s, Unmatched | Matched) and same_receipt(s.receipt, receipt)
        for s in others.values()
    ):
        text = f"I have {_named(receipt)} already."
        return Turn(
            Dropped(),
            "It was forwarded before.",
            [_say(LookedUp(state.receipt), state.origin, text)],
        )
    rivals = {id_: s for id_, s in others.items() if isinstance(s, Unmatched)}
    waiting = rivals | {moment.matter_id: state}
    found = _matches(waiting, _without_receipts(moment.view, waiting.values()))
    if moment.matter_id in found.pairs:
        return _joined(state, found.pairs[moment.matter_id], moment, trades)
    if moment.matter_id in found.doubtful:
        return _ask_which(state, found.doubtful[moment.matter_id], moment)
    items = f" It lists: {receipt.memo}." if receipt.memo else ""
    noted = state.category or lines_in_words(receipt.lines)
    text = (
        f"I read {_named(receipt)}.{items} I have not seen its charge yet, and will join them "
        f"when it comes{f', and propose {noted}' if noted else ''}."
    )
    return Turn(
        state, "Its charge has not come yet.", [_say(LookedUp(state.receipt), state.origin, text)]
    )


def _joined(state: Unmatched, key: str, moment: Moment, trades: Trades) -> Turn:
    draft, receipt = RecordChanges(moment.view), state.receipt
    charge = draft.record(Charge, key)
    if charge is None or charge.receipt is not None or charge.stage is ChargeStage.IGNORED:
        text = (
            f"That charge has a receipt by now, or is gone. I will keep {_named(receipt)} for a "
            "later one."
        )
        return Turn(
            state, "The charge is taken.", [_say(LookedUp(state.receipt), state.origin, text)]
        )
    charge = draft.put(_with_receipt(charge, state))
    lead = f"I have joined the receipt from {receipt.merchant} to its charge"
    told: Action
    is_for_a_rule = charge.stage is ChargeStage.WAITING and any(
        rule.covers(charge.transaction) for rule in granted_rules(draft)
    )
    if charge.stage in UNFILED and not is_for_a_rule:
        proposed = with_proposals([charge], draft, envelope_names(moment.view), trades)
        told = show(
            Showing(proposed, lead=paragraph(f"{lead}:"), is_numbered=False), (), state.origin
        )
    else:
        items = f" It lists: {receipt.memo}." if receipt.memo else ""
        told = _say(
            Completed(charge), state.origin, f"{lead}, {wording.dated(charge.transaction)}.{items}"
        )
    noting = [] if is_for_a_rule else [_noting(charge)]
    again = [Tell(matter.id, ChargesChanged()) for matter in moment.view.matters(ROUTINE)]
    return Turn(
        Matched(receipt, key), "Its charge was found.", [draft.keep(), told, *noting, *again]
    )


def _ask_which(state: Unmatched, keys: Sequence[str], moment: Moment) -> Turn:
    charges = [charge for key in keys if (charge := moment.view.record(Charge, key))]
    lines = [f"{n}. {wording.details(c)}" for n, c in enumerate(charges, start=1)]
    items = f" ({without_shouting(state.receipt.memo)})" if state.receipt.memo else ""
    question = reply(
        OpenQuestion(state.receipt, *charges),
        "Which charge is this receipt for?",
        paragraph(f"Which charge is {_named(state.receipt)}{items} for?"),
        paragraph(*lines),
        wording.closing(moment.token, 'Reply with its number, or "none".'),
    )
    asked = replace(state, choices=tuple(charge.key for charge in charges))
    return Turn(asked, "Its charge cannot be told for sure.", [state.origin.answer(question)])


def _matches(waiting: Mapping[int, Unmatched], charges: Mapping[str, Charge]) -> Matches[int, str]:
    return match(
        {id_: state.receipt for id_, state in waiting.items()},
        {key: charge.transaction for key, charge in charges.items()},
        {(id_, key) for id_, state in waiting.items() for key in state.ruled_out},
    )


def _without_receipts(store: RecordReader, waiting: Iterable[Unmatched]) -> dict[str, Charge]:
    """Those that are recent enough for one of the receipts."""
    since = min(state.receipt.date for state in waiting) - timedelta(days=DAYS_BEFORE)
    charges = in_order(store.records(Charge, since=since))
    return {c.key: c for c in charges if c.receipt is None and c.stage is not ChargeStage.IGNORED}


def _with_receipt(charge: Charge, state: Unmatched) -> Charge:
    return replace(charge, receipt=state.receipt, noted_as=state.category)


def _noting(charge: Charge) -> Start:
    sheet = Sheet((SheetItem(1, charge.key),), is_numbered=False)
    return start_job(Job(sheet, (FilingInstruction(1, FilingAction.NOTE),)))


def _named(receipt: Receipt) -> str:
    return (
        f"the receipt for {abs(receipt.total)} from {receipt.merchant}, {phrases.day(receipt.date)}"
    )


def _say(grounds: Grounds, origin: Origin, text: str) -> Send:
    return origin.answer(reply(grounds, "Your receipt", paragraph(without_shouting(text))))
