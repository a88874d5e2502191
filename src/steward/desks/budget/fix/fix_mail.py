"""What one mail says about fixes, and the decisions that can be made of it."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.desk import Decision
from steward.core.matters import Action, Matter, Tell
from steward.core.reading import Act
from steward.core.replies import Reply
from steward.desks.budget.acts import Agree, Apply, Hedge, Modify, Refuse, Transfer, Undo
from steward.desks.budget.fix import amending
from steward.desks.budget.fix.fix_lookup import FixFinder, offer_of
from steward.desks.budget.fix.states import Offer, Unclear, offer_in
from steward.desks.budget.intents import Intent
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.requests import Modifiers, Request, Want

_NO_APPROVAL = "I did not take that as an approval."


class FixMail:
    """`acts` are those that no other part of the desk has taken."""

    def __init__(self, letter: OwnerMail, abilities: Abilities, acts: Sequence[Act]) -> None:
        self.letter, self.origin, self.abilities = letter, letter.origin, abilities
        self.finder, self.acts = FixFinder(letter), acts
        self.spoken = (*acts, *letter.reading.held)
        self.lines = [act for act in acts if isinstance(act, Modify)]
        self.modifiers = Modifiers()
        for line in self.lines:
            self.modifiers = line.modifiers.over(self.modifiers)
        naming = (act for act in self.spoken if isinstance(act, Apply | Modify | Undo | Refuse))
        self.token = next((act.token for act in naming if act.token), None)
        self.transfers = [act for act in acts if isinstance(act, Transfer)]
        self.answers = [act for act in acts if isinstance(act, Agree | Apply | Refuse | Hedge)]

    def bears_on(self, transfer: Transfer, offer: Offer) -> bool:
        """A donor that is called short bears on a plan too."""
        givers = {place for plan in offer.plans for place in plan.change.givers}
        is_a_donors_trouble = transfer.want is Want.FIX and any(
            end.name.label in givers for end in transfer.takers
        )
        is_another = any(
            end.name.label != offer.request.primary for end in transfer.takers
        ) and bool(transfer.total)
        return is_a_donors_trouble or not (
            is_another or amending.stands_alone(transfer, offer.request)
        )

    def unclear(
        self,
        matter: Matter,
        reason: str = "It is in doubt about the offer.",
        why: str = _NO_APPROVAL,
    ) -> Decision:
        own = [one for one in self.transfers if self.bears_on(one, offer_of(matter))]
        told = self.told(Intent.HELP, reason, matter, Unclear(self.origin, why), own)
        return replace(told, scope=(), primary=None)

    def told(
        self, intent: Intent, reason: str, matter: Matter, event: object, taken: Sequence[Act] = ()
    ) -> Decision:
        offer = offer_in(matter.state) if intent is Intent.APPLY else None
        request = offer.request if offer else Request()
        return self._decision(intent, reason, Tell(matter.id, event), taken, request)

    def said(
        self, intent: Intent, reason: str, answer: Reply, taken: Sequence[Act] = ()
    ) -> Decision:
        return self._decision(intent, reason, self.origin.answer(answer), taken, Request())

    def _decision(
        self, intent: Intent, reason: str, action: Action, taken: Sequence[Act], about: Request
    ) -> Decision:
        acts = [*taken, *self.answers, *self.lines]
        confidence = min((act.confidence for act in acts), default=0.5)
        return Decision(
            intent, reason, [action], confidence, about.scope, about.primary, taken=acts
        )


def intent_of(request: Request) -> Intent:
    if request.want is Want.DEPOSIT:
        return Intent.DEPOSIT
    is_named = request.scope or any(doubt.candidates for doubt in request.doubts)
    return Intent.SPECIFIC_FIX if is_named and not request.is_vague else Intent.GENERIC_FIX
