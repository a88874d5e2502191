"""The one question to ask when a request lacks something."""

from collections.abc import Sequence

from steward.core.grounds import OpenQuestion
from steward.core.replies import Reply, reply
from steward.core.wording import listed
from steward.desks.budget.guidance import Guidance
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.requests import Request, Want
from steward.mail.document import paragraph

_NOTHING_TO_GO_ON = "Name the envelope, and an amount or what is wrong with it."


def question_on(
    request: Request, names: Sequence[str], currency: str, abilities: Abilities
) -> Reply | None:
    """None if the engine can go ahead. Asking never needs the ledger."""
    if (
        request.is_a_guess
        and (request.scope or request.want is Want.DEPOSIT)
        and not request.doubts
    ):
        return _ask(
            request, f"I am not sure what you meant. Should I work out a plan {_purpose(request)}?"
        )
    for doubt in request.doubts:
        if doubt.candidates:
            choices = listed(doubt.candidates, "or")
            return _ask(request, f"Which envelope do you mean by {doubt.typed}: {choices}?")
        unknown = f"I have no envelope called {doubt.typed}."
        if request.want is Want.FIX or not names:
            return Guidance(names, currency).fix_what(request, f"{unknown} Which one do you mean?")
        return _ask(request, f"{unknown} There are {listed(names)}. Which one is it?")
    if request.is_vague:
        question = f"Tell me an amount for {request.primary}, or what is wrong with it."
        return Guidance(names, currency, request.primary).fix_what(request, question)
    if request.want is not Want.DEPOSIT and not request.scope:
        amount = request.amount or request.unclear_amount
        question = f"Which envelope gave the {amount}, and which received it?"
        return Guidance(names, currency).fix_what(
            request, question if amount else _NOTHING_TO_GO_ON
        )
    if request.want is Want.FIX:
        return None  # The ledger gives the amount.
    if request.unclear_amount:
        return _ask(
            request,
            f'I cannot be sure of "{request.unclear_amount}". How much is it in {currency}?',
        )
    givers = listed(request.sources)
    the_money = f"the {request.amount}" if request.amount else "the money"
    if request.want is Want.MOVE and request.target in request.sources:
        return _ask(request, f"{request.target} cannot give to itself. Which envelope should give?")
    if request.want is Want.MOVE and request.target is None:
        return _ask(
            request, f"Which envelope should receive {the_money} from {givers or request.scope[0]}?"
        )
    if request.want is Want.MOVED and abilities.records_outside_moves:
        if request.target is None:
            return _ask(request, f"Which envelope received {the_money} from {request.scope[0]}?")
        if request.source is None:
            return _ask(request, f"Which envelope gave {the_money} to {request.target}?")
        if not all(donor.amount for donor in request.donors):
            return _ask(request, f"How much went to {request.target} from each of {givers}?")
        if request.amount is None:
            return _ask(
                request, f"How much did you move from {request.source} to {request.target}?"
            )
    return None


def how_much(request: Request) -> Reply:
    """For when the ledger does not supply the amount either."""
    if request.want is Want.DEPOSIT and request.amount:
        return _ask(
            request, f"Those parts come to more than {request.amount}. How much was the deposit?"
        )
    if request.want is Want.DEPOSIT:
        return _ask(request, "How much was the deposit?")
    if request.further:
        return _ask(
            request,
            f"How much should go to each of {listed([m.target or '' for m in request.moves])}?",
        )
    source = f" from {listed(request.sources)}" if request.source else ""
    return _ask(request, f"How much should go{source} to {request.target}?")


def _purpose(request: Request) -> str:
    if request.further and request.want is Want.MOVE:
        return listed([_purpose(move) for move in request.moves])
    amount, givers = request.amount or "money", listed(request.sources)
    if request.want is Want.DEPOSIT:
        return f"to share out {amount} that came in"
    if request.want is Want.FIX:
        return f"to cover {request.primary}"
    source = f" from {givers}" if givers else ""
    return f"to move {amount}{source} to {request.target or 'another envelope'}"


def _ask(request: Request, question: str) -> Reply:
    return reply(OpenQuestion(request), "One question", paragraph(question))
