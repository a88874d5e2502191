"""What else a mail says that approves an offer: other requests, or another plan than this one."""

from collections.abc import Sequence
from dataclasses import dataclass

from steward.desks.budget.fix.states import LETTERS, Offer
from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.asides import Asides
from steward.desks.budget.gate.clauses import clauses_in
from steward.desks.budget.gate.ladder import Intent, Understood, understand
from steward.desks.budget.gate.requests import Request, Want, read_request
from steward.desks.budget.gate.several import MOST_REQUESTS, is_a_look_up


@dataclass(frozen=True, slots=True)
class Beside:
    requests: Sequence[Request]
    """As in "APPLY A. Also, Gifts is short"."""
    look_ups: Sequence[Understood]
    contradicts: bool
    """It names an envelope or an amount that is not in the plan, or calls a donor short."""


def beside_approval(
    offer: Offer, approval: Understood, text: str, names: Sequence[str], currency: str
) -> Beside:
    plans = offer.plans[LETTERS.index(approval.letter or "A") :][:1]
    places = {place for plan in plans for place in plan.change.places if place}
    amounts = {None, offer.request.amount, *(plan.covers for plan in plans)}
    amounts |= {move.amount for plan in plans for move in plan.change.moves}
    givers = {place for plan in plans for place in plan.change.givers}
    requests, look_ups, contradicts = [], [], False
    # "Happy holidays" and a signature are no word about an envelope of that name.
    asked = [c.words for c in filter(Asides(names, ()).is_a_request, clauses_in(text))]
    for sentence in vocabulary.sentences_in(text):
        if not any(f" {words} " in f" {vocabulary.bare(sentence)} " for words in asked):
            continue
        reading = read_request(sentence, names, currency)
        request = reading.request
        meant = understand(sentence, names, currency, in_offer=False)
        is_other = reading.is_specific and request.primary != offer.request.primary
        if meant.intent is Intent.BALANCE:
            is_an_overview = not request.scope
            look_ups += [meant] if is_an_overview or is_a_look_up(meant, besides=places) else []
        elif meant.intent is Intent.DEPOSIT and offer.request.want is not Want.DEPOSIT:
            requests.append(meant.request)
        elif request.want is Want.FIX and givers & set(request.scope):
            contradicts = True
        elif is_other and (request.want is Want.FIX or (request.target and request.amount)):
            requests.append(request)
        else:
            is_turned = request.target in givers - {None}
            is_another = set(request.scope) - places or request.amount not in amounts
            contradicts |= bool(is_turned or is_another)
    return Beside(requests[: MOST_REQUESTS - 1], look_ups[: MOST_REQUESTS - 1], contradicts)
