"""How a change to the household is read back, asked about and confirmed."""

from collections.abc import Iterator, Sequence

from steward.core.grounds import OpenQuestion
from steward.core.replies import Reply, reply
from steward.core.wording import listed
from steward.desks.budget import phrases
from steward.desks.budget.deposits import LAST_DAY
from steward.desks.budget.edits import CashSpending, EnvelopeEdit
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.envelopes import Protection
from steward.desks.budget.household.states import HouseholdChange, HouseholdProposal
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.requests import ALLOW_LINES
from steward.desks.budget.updates import Update, UpdateKind
from steward.mail.document import Block, bullets, paragraph

TOPIC = "A change to the budget"
_ESTIMATE = "Needs and shares for your envelopes"


def steps(change: HouseholdChange, *, done: bool = False) -> list[str]:
    """As orders, or as what was done."""
    lines = [line for edit in change.edits.envelopes for line in _of_an_envelope(edit, done)]
    lines += [_of_cash(one, done) for one in change.edits.cash]
    if change.quiet and change.quiet.after:
        until = phrases.weekday(change.quiet.after)
        lines.append(f"{'I will keep' if done else 'Keep'} quiet from now until {until}.")
    elif change.quiet:
        lines.append(f"{'Ended' if done else 'End'} the quiet time.")
    return lines


def read_back(proposal: HouseholdProposal, abilities: Abilities) -> tuple[str, Sequence[Block]]:
    remarks = [*proposal.remarks, *_consequences(proposal, abilities)]
    lead = remarks.pop(0) if proposal.origin is None else "Should I do this?"
    if proposal.origin and proposal.is_an_estimate:
        lead = "Here is my proposal again, with that correction:"
    changes = bullets(*steps(proposal.change), most=None)
    blocks = [paragraph(lead), changes, *map(paragraph, remarks)]
    return _ESTIMATE if proposal.is_an_estimate else TOPIC, blocks


def in_brief(proposal: HouseholdProposal) -> str:
    return _ESTIMATE if proposal.is_an_estimate else " ".join(steps(proposal.change)).rstrip(".")


def question_on(update: Update, names: Sequence[str]) -> Reply | None:
    """For what one word can answer."""
    if update.lacks_an_envelope:
        doubt = update.doubt
        text = "Which envelope do you mean?"
        if update.kind is UpdateKind.CASH:
            text = f"Which envelope should the {update.amount or 'spending'} in cash come from?"
        if doubt and doubt.candidates:
            text = f'By "{doubt.typed}", do you mean {listed(doubt.candidates, "or")}?'
        elif names:
            lead = f'I have no envelope called "{doubt.typed}". ' if doubt else ""
            text = f"{lead}{text} There are {listed(names)}."
    elif update.lacks_an_amount and update.kind is UpdateKind.CASH:
        text = f"How much cash did you spend from {update.envelope}?"
    elif update.lacks_an_amount and not update.unclear_day:
        example = f"{update.envelope} is now due on the 5th"
        text = f'How much is {update.envelope} a month now? For its day, write "{example}".'
    else:
        return None
    return reply(OpenQuestion(update), TOPIC, paragraph(text))


def outcome(change: HouseholdChange, forecast: Forecast) -> Iterator[Block]:
    """The balances that it changed, and the envelopes that are short now."""
    edits, budget = change.edits, forecast.budget
    spent = [name for name in dict.fromkeys(one.envelope for one in edits.cash) if name in budget]
    if spent:
        yield paragraph(f"Balances now: {phrases.balances(spent, budget)}.")
    billed = [
        one.after.name for one in edits.envelopes if one.changed.keys() & {"needs", "due_day"}
    ]
    touched = (name for name in dict.fromkeys((*spent, *billed)) if name in budget)
    if problems := [one for name in touched for one in forecast.problems_of(name)[:1]]:
        how = f'For ways to cover it, write "{problems[0].envelope} is short".'
        yield paragraph(*(phrases.problem(one, forecast) for one in problems), how)


def _of_an_envelope(edit: EnvelopeEdit, done: bool) -> Iterator[str]:
    before, after, changed = edit.before, edit.after, edit.changed
    if edit.removes:
        yield f"{'Removed' if done else 'Remove'} the envelope {before.name}."
        return
    if edit.adds:
        yield f"{'Added' if done else 'Add'} an envelope called {after.name}."
    elif "name" in changed:
        yield f"{'Renamed' if done else 'Rename'} {before.name} to {after.name}."

    def was(value: object) -> str:
        return f" (it was {value})" if value else ""

    parts = []
    if "needs" in changed:
        parts.append(f"need {after.needs}{was(before.needs)}" if after.needs else "need nothing")
    if "due_day" in changed:
        due = f"be due on {_day(after.due_day)}{was(_day(before.due_day))}"
        parts.append(due if after.due_day else "have no due day")
    if "share" in changed:
        parts.append(f"get {after.share} of each deposit{was(before.share)}")
    if parts:
        yield f"{after.name} {'will now' if done else 'is to'} {listed(parts)}."
    if "protection" in changed and after.protection is Protection.NONE:
        yield f"{'Stopped' if done else 'Stop'} protecting {after.name}."
    elif "protection" in changed:
        yield f"{'Protected' if done else 'Protect'} {after.name}."


def _of_cash(cash: CashSpending, done: bool) -> str:
    to = f" to {cash.payee}" if cash.payee else ""
    what = f"{cash.amount} in cash{to} on {phrases.day(cash.day)}"
    if cash.is_taken_back:
        return f"{'Removed' if done else 'Remove'} {what}."
    memo = f' Memo: "{cash.memo}"' if cash.memo else ""
    return f"{'Recorded' if done else 'Record'} {what} under {cash.envelope}.{memo}"


def _consequences(proposal: HouseholdProposal, abilities: Abilities) -> Iterator[str]:
    edits, quiet = proposal.change.edits, proposal.change.quiet
    protections = {one.changed.get("protection") for one in edits.envelopes}
    if Protection.PROTECTED in protections:
        yield (
            "I never suggest protected money of my own accord. If you ask for a fix that nothing "
            "else covers, I show it last, and it moves only if one of you writes "
            f'"{ALLOW_LINES[Protection.PROTECTED]}".'
        )
    if Protection.NONE in protections:
        yield "I may then suggest it as cover, like any other envelope."
    if edits.renames:
        yield "Its money, transactions and rules stay with it."
    if edits and abilities.title:
        yield f"I keep this myself, so nothing changes in {abilities.title}."
    if quiet and quiet.after:
        yield (
            "Until then, no owner gets a list, a warning or a summary from me. Your rules go on "
            "filing, and I still answer your mail and tell you if something stops working."
        )
    if targets := [name for request in proposal.then for name in request.targets]:
        yield f"After that I will offer the move to {listed(list(dict.fromkeys(targets)))}."


def _day(day: int | None) -> str:
    if day is None:
        return ""
    if day == LAST_DAY:
        return "the last day of the month"
    ending = "th" if 10 < day < 14 else {1: "st", 2: "nd", 3: "rd"}.get(day % 10, "th")
    return f"the {day}{ending}"
