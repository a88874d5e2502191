"""The budget desk's items: the fixes on offer and the read-backs that wait for an owner's word."""

from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass

from steward.core.errors import BadInput
from steward.core.local_time import Present
from steward.core.matters import Matter, Tell, View
from steward.core.queue.items import (
    ActionOption,
    Handling,
    ItemType,
    QueueInstruction,
    QueueItem,
    QueueSupplier,
    Verb,
    actions_of,
)
from steward.core.readbacks import PATIENCE, Answered, Asking, ReadBacks, is_asking
from steward.core.wording import listed
from steward.desks.budget.fix import plan_wording
from steward.desks.budget.fix.offer_wording import label, stands, topic, unallowed
from steward.desks.budget.fix.states import FIX, LETTERS, Approved, Cancelled, Offer, Offered
from steward.desks.budget.household import wording as household_wording
from steward.desks.budget.household.states import HouseholdProposal
from steward.desks.budget.owners import called
from steward.desks.budget.requests import ALLOW_LINES
from steward.desks.budget.rules.rules import Rule
from steward.desks.budget.settings import BudgetSettings
from steward.language.consent import Verdict

_ACTIONS = actions_of(ItemType.ESCALATION, Verb.APPROVE, Verb.REJECT)


@dataclass(frozen=True)
class BudgetQueue(QueueSupplier):
    """Its items lapse by themselves, so none causes a reminder."""

    settings: BudgetSettings
    rules: ReadBacks[Rule]
    household: ReadBacks[HouseholdProposal]

    def team(self, view: View) -> Mapping[str, str]:
        return {address: called(address, view) for address in self.settings.trusted}

    def items(self, view: View, present: Present) -> Iterator[QueueItem]:
        for matter in view.matters(FIX):
            if isinstance(matter.state, Offered) and present.now < matter.state.offer.until:
                yield self._offer(matter, matter.state.offer, view, present)
        for matter in view.matters(self.rules.name):
            if isinstance(matter.state, Asking) and is_asking(matter.state, present.now):
                yield self._rule(matter, matter.state, view)
        for matter in view.matters(self.household.name):
            if isinstance(matter.state, Asking) and is_asking(matter.state, present.now):
                yield self._change(matter, matter.state, view)

    def choices(self, item: QueueItem, verb: Verb, view: View) -> Sequence[ActionOption]:
        matter = view.matter(item.matter_id)
        if verb is not Verb.APPROVE or not (matter and isinstance(matter.state, Offered)):
            return []
        offer = matter.state.offer
        return [
            ActionOption(letter, f"Option {label(offer, letter)}: {plan_wording.title(plan)}")
            for letter, plan in zip(LETTERS, offer.plans, strict=False)
        ]

    def handle(
        self, item: QueueItem, wanted: QueueInstruction, view: View, present: Present
    ) -> Handling:
        matter, is_approved = view.matter(item.matter_id), wanted.verb is Verb.APPROVE
        if matter is None:
            raise LookupError(f"{item.id} has no matter.")
        if not isinstance(matter.state, Offered):
            answer = Answered(wanted.by, Verdict.YES if is_approved else Verdict.NO)
            sentence = "The rule is in force." if is_approved else "The rule is declined."
            if matter.kind == self.household.name:
                sentence = f"The change is {'approved' if is_approved else 'declined'}."
            return Handling(sentence, [Tell(matter.id, answer)])
        if not is_approved:
            return Handling("The offer is cancelled.", [Tell(matter.id, Cancelled(wanted.by))])
        offer = matter.state.offer
        letter = _letter_of(offer, wanted.value)
        if lacking := unallowed(offer, offer.plans[LETTERS.index(letter)]):
            lines = listed([f'"{ALLOW_LINES[one]}"' for one in lacking])
            raise BadInput(f"That takes protected money. Approve it by mail, with {lines}.")
        sentence = f"Option {label(offer, letter)} is approved. A mail tells what came of it."
        return Handling(sentence, [Tell(matter.id, Approved(wanted.by, letter))])

    def _offer(self, matter: Matter, offer: Offer, view: View, present: Present) -> QueueItem:
        options = (
            f"Option {label(offer, letter)}: {' '.join(plan_wording.steps(plan))}"
            for letter, plan in zip(LETTERS, offer.plans, strict=False)
        )
        return QueueItem(
            f"offer-{matter.id}",
            ItemType.ESCALATION,
            called(offer.asker, view) if offer.asker else self.settings.name,
            offer.asker or self.settings.address,
            topic(offer.request),
            "\n".join(options),
            f"It waits for an owner's approval. {stands(offer, present.zone)}",
            matter.opened_at or present.instant(offer.made_on),
            _ACTIONS,
            matter_id=matter.id,
            is_chased=False,
        )

    def _rule(self, matter: Matter, state: Asking, view: View) -> QueueItem:
        rule = self.rules.proposal_in(state)
        return QueueItem(
            f"rule-{matter.id}",
            ItemType.ESCALATION,
            called(rule.asked_by, view) if rule.asked_by else self.settings.name,
            rule.asked_by or self.settings.address,
            f"A rule for {rule.payee}",
            f"File all {rule} from now on, without asking?",
            "A standing rule needs an owner's agreement.",
            state.until - PATIENCE,
            _ACTIONS,
            matter_id=matter.id,
            is_chased=False,
        )

    def _change(self, matter: Matter, state: Asking, view: View) -> QueueItem:
        proposal = self.household.proposal_in(state)
        asker = proposal.origin.sender if proposal.origin else None
        return QueueItem(
            f"change-{matter.id}",
            ItemType.ESCALATION,
            called(asker, view) if asker else self.settings.name,
            asker or self.settings.address,
            household_wording.TOPIC,
            " ".join(household_wording.steps(proposal.change)),
            "It is made only once an owner agrees.",
            state.until - PATIENCE,
            _ACTIONS,
            matter_id=matter.id,
            is_chased=False,
        )


def _letter_of(offer: Offer, said: str) -> str:
    letters = LETTERS[: len(offer.plans)]
    fitting = [one for one in letters if said.upper() in (one, label(offer, one))]
    if not said and len(letters) == 1:
        return letters
    if not fitting:
        named = listed([label(offer, one) for one in letters], "or")
        raise BadInput(f"Name the option that you approve: {named}.")
    return fitting[0]
