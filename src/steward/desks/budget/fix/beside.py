"""What else a mail says that approves an offer: other requests, or another plan than this one."""

from collections.abc import Sequence
from dataclasses import dataclass

from steward.desks.budget.fix.states import LETTERS, Offer
from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.ladder import Understood, understand
from steward.desks.budget.gate.requests import Request, read_request
from steward.desks.budget.gate.several import is_a_look_up


@dataclass(frozen=True, slots=True)
class Beside:
    requests: Sequence[Request]
    """As in "APPLY A. Also, Gifts is short"."""
    look_ups: Sequence[Understood]
    contradicts: bool
    """It names a donor or an amount that is not in the plan."""


def beside_approval(
    offer: Offer, approval: Understood, text: str, names: Sequence[str], currency: str
) -> Beside:
    plans = offer.plans[LETTERS.index(approval.letter or "A") :][:1]
    places = {place for plan in plans for place in plan.change.places if place}
    amounts = {None, offer.request.amount, *(plan.covers for plan in plans)}
    amounts |= {move.amount for plan in plans for move in plan.change.moves}
    requests, look_ups, contradicts = [], [], False
    for sentence in vocabulary.sentences_in(text):
        reading = read_request(sentence, names, currency)
        request = reading.request
        is_other = reading.is_specific and request.primary != offer.request.primary
        if is_other and (vocabulary.TIMING.search(reading.rest) or request.target):
            requests.append(request)
            continue
        contradicts |= bool(set(request.sources) - places) or request.amount not in amounts
        meant = understand(sentence, names, currency, in_offer=False)
        if is_a_look_up(meant, besides=places):
            look_ups.append(meant)
    return Beside(requests, look_ups, contradicts)
