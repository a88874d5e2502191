"""What a fix says after its offer: done, refused, or over."""

from steward.core.grounds import Completed, Grounds, LookedUp
from steward.core.matters import Moment
from steward.core.replies import Reply, reply
from steward.desks.budget import phrases
from steward.desks.budget.changes import Change, Move
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.engine.plans import PlanMethod
from steward.desks.budget.envelopes import UNASSIGNED, Budget
from steward.desks.budget.fix import plan_wording
from steward.desks.budget.fix.offer_wording import approving, label, stands
from steward.desks.budget.fix.states import LETTERS, Applied, Approved, Ended, Offer, chosen
from steward.desks.budget.ledger import BudgetRead, WriteStopped, Written
from steward.desks.budget.owners import called
from steward.mail.document import bullets, note, paragraph

_UNCHANGED = "Nothing has changed"


def confirmation(
    applied: Applied,
    read_back: Written | BudgetRead,
    outlook: Forecast,
    token: str,
    asker: str | None,
) -> Reply:
    """`outlook` is of the budget as it was read back. `asker` is named where others see it."""
    plan, primary = chosen(applied.offer, applied.approval), applied.offer.request.primary
    is_undo = plan.way is PlanMethod.REVERSAL
    by = f", as {asker} asked" if asker else ""
    remaining = outlook.problems_of(primary)[:1] if primary and primary in outlook.budget else []
    still = [phrases.problem(problem, outlook) for problem in remaining]
    parts = plan_wording.parts_of_a_deposit(plan.change, outlook.budget)
    lines = still if parts else [plan_wording.read_back(plan.change, outlook.budget), *still]
    return reply(
        Completed(read_back, applied),
        "Undone" if is_undo else "Done",
        paragraph(f"{'Undone' if is_undo else 'Done'}{by}:"),
        bullets(*plan_wording.steps(plan, done=True), *parts, most=None),
        paragraph(*lines) if lines else None,
        None if is_undo else note(f'To take it back, reply "undo". Reference: {token}'),
    )


def how_to_approve(offer: Offer, moment: Moment, why: str) -> Reply:
    token, lapses = moment.token, stands(offer, moment.zone)
    letters = LETTERS[: len(offer.plans)]
    options = [
        block
        for letter, plan in zip(letters, offer.plans, strict=True)
        for block in (
            paragraph(f"Option {label(offer, letter)}. {' '.join(plan_wording.steps(plan))}"),
            approving(offer, letter, token),
        )
    ]
    return reply(
        LookedUp(offer),
        _UNCHANGED,
        paragraph(f"{why} Nothing has changed. To approve, send only the words for your choice."),
        *options,
        note(f'{lapses} You can also reply "cancel", or "help" for what else I can do.'),
    )


def needs_allowing(offer: Offer, approval: Approved, token: str) -> Reply:
    text = f"Option {approval.letter} takes protected money, so I have not applied it."
    return reply(
        LookedUp(offer),
        _UNCHANGED,
        paragraph(f"{text} To allow that, send all of this:"),
        approving(offer, approval.letter, token),
    )


def applied_already(applied: Applied, moment: Moment, *, is_undone: bool) -> Reply:
    who = called(applied.approval.origin.sender, moment.view)
    when = phrases.day(moment.day_of(applied.at))
    if applied.offer.undoing is not None:
        return unchanged(
            LookedUp(applied),
            f"That change was undone on {when}, for {who}. Ask again for a fresh offer.",
        )
    text = (
        f"Option {label(applied.offer, applied.approval.letter)} was applied on {when}, for {who}"
    )
    if is_undone:
        return unchanged(
            LookedUp(applied), f"{text}, and then undone. Ask again for a fresh offer."
        )
    return unchanged(LookedUp(applied), f'{text}. To take that back, reply "undo".')


def write_failed(change: Change, before: Budget, now: Budget, reason: str) -> Reply:
    """What did change and what did not, as read back."""
    planned = change.made_on(before)
    if change.sees_the_same_in(before, now):
        text = "The ledger refused the change, so nothing has changed. The offer still stands."
        return reply(LookedUp(now), "The change failed", paragraph(f"{text} {reason}"))
    lines = []
    for place in (place for place in change.places if place in now):
        name, was, has = now.label(place), before.balance(place), now.balance(place)
        went = f"did not change, and is still {has}" if has == was else f"went from {was} to {has}"
        rest = f"; it should be {planned.balance(place)}" if has != planned.balance(place) else ""
        lines.append(f"{name} {went}{rest}.")
    text = f"The change was only partly made. {reason} Please finish it in the ledger:"
    return reply(LookedUp(now), "The change failed", paragraph(text), bullets(*lines))


def stopped(change: Change, stop: WriteStopped) -> Reply:
    """The ledger itself tells what was made, for spending may have changed the balances too."""
    made, now = stop.made, stop.budget
    opening = "Only part of the change was made." if made else "No money was moved."
    if stop.in_doubt:
        opening = "The change was interrupted, and I have not finished it."
    places = [place for place in (change + Change(made)).paid if place in now]
    return reply(
        LookedUp(stop),
        "The change failed",
        paragraph(f"{opening} {stop.reason}"),
        bullets(*(f"Moved {moved(move, now.pool_name)}." for move in made)) if made else None,
        paragraph(f"Balances now: {phrases.balances(places, now)}.") if places else None,
        note("Ask again for a fresh offer."),
    )


def moved(move: Move, pool_name: str = UNASSIGNED) -> str:
    source, target = (phrases.place(end, pool_name) for end in (move.source, move.target))
    return f"{move.amount} from {source} to {target}"


def fate_unknown(offer: Offer, reason: str) -> Reply:
    text = "I cannot tell whether the ledger took the change. Check it before you ask again."
    return reply(LookedUp(offer), "The change failed", paragraph(f"{text} {reason}"))


def cancelled(ended: Ended) -> Reply:
    return reply(Completed(ended), "Cancelled", paragraph("Cancelled. Nothing has changed."))


def unchanged(grounds: Grounds, why: str) -> Reply:
    return reply(grounds, _UNCHANGED, paragraph(f"Nothing has changed. {why}"))
