"""The step of a change to the household: plan it, read it back, write it, and then confirm it."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.grounds import Completed, LookedUp
from steward.core.matters import (
    Action,
    Failed,
    Matter,
    MatterKind,
    Moment,
    Opened,
    Start,
    State,
    Tell,
    Turn,
    View,
)
from steward.core.readbacks import Consequence, ReadBacks
from steward.core.records import Keep
from steward.core.replies import Origin, Reply, reply
from steward.desks.budget import phrases
from steward.desks.budget.envelopes import Budget
from steward.desks.budget.fix.notices import unchanged
from steward.desks.budget.fix.planning import start_fix
from steward.desks.budget.fix.states import Planning
from steward.desks.budget.household import wording
from steward.desks.budget.household.estimates import Estimated, estimate
from steward.desks.budget.household.planning import EditPlanner, beyond_the_ledger
from steward.desks.budget.household.states import (
    HOUSEHOLD,
    HOUSEHOLD_READ_BACK,
    STATES,
    Edited,
    Editing,
    Estimating,
    Finished,
    HouseholdProposal,
    Incomplete,
    Preparing,
    TakenBack,
)
from steward.desks.budget.ledger import Abilities, BudgetRead, ReadBudget, WriteEdits, Written
from steward.desks.budget.owners import called
from steward.desks.budget.partner_updates import remember_steps
from steward.desks.budget.quiet import QuietTime
from steward.desks.budget.requests import Request
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.spending import outlook_on
from steward.mail.document import Block, bullets, note, paragraph


class HouseholdChanges:
    """Implements `Terms`, and steps the matters that come before and after the read-back."""

    def __init__(self, settings: BudgetSettings, abilities: Abilities) -> None:
        self._settings, self._abilities = settings, abilities
        self.read_backs = ReadBacks(
            HOUSEHOLD_READ_BACK,
            HouseholdProposal,
            self,
            lambda proposal: settings.operators if proposal.is_an_estimate else (),
            asked_in=lambda proposal: proposal.origin,
        )
        self.kinds = (MatterKind(HOUSEHOLD, self._step, STATES), self.read_backs.kind)

    def topic(self, proposal: HouseholdProposal) -> str:
        return proposal.id

    def describe(self, proposal: HouseholdProposal, moment: Moment) -> tuple[str, Sequence[Block]]:
        return wording.read_back(proposal, self._abilities)

    def is_in_force(self, proposal: HouseholdProposal, view: View) -> bool:
        return _carrying_out(proposal, view) is not None

    def grant(self, proposal: HouseholdProposal, by: str, moment: Moment) -> Consequence:
        def editing(origin: Origin) -> Start:
            return Start(HOUSEHOLD, Editing(proposal, origin), proposal.id)

        return Consequence("It is agreed.", answer=editing)

    def refuse(self, proposal: HouseholdProposal, by: str, moment: Moment) -> Consequence:
        made = _carrying_out(proposal, moment.view)
        if made is None:
            who = f"{called(by, moment.view)} declined. " if proposal.is_an_estimate else ""
            return Consequence(f"{who}Nothing has changed.")
        return Consequence("It is taken back.", answer=lambda by: Tell(made.id, TakenBack(by)))

    def _step(self, state: State, event: object, moment: Moment) -> Turn:
        match state, event:
            case _, Opened():
                return Turn(state, "The ledger is read.", [ReadBudget()])
            case Preparing(), BudgetRead(budget):
                return self._prepare(state, budget, moment)
            case Preparing(origin=origin), Failed() as failed:
                return _say(Finished(), origin, phrases.unreadable_ledger(failed))
            case Estimating(), BudgetRead(budget):
                return self._estimate(budget, moment)
            case Estimating(), Failed(reason):
                return Turn(Finished(), f"The next daily round tries again. {reason}")
            case Editing(), BudgetRead(budget):
                return self._write(state, budget, moment)
            case Editing(), Written(budget):
                return self._confirm(state, budget, moment)
            case Editing(), Failed(reason, in_doubt=True) as failed:
                text = f"I cannot tell whether the ledger took the change. {reason}"
                told = reply(LookedUp(failed), wording.TOPIC, paragraph(text))
                return _say(_as_before(state), state.origin, told)
            case Editing(), Failed(reason) as failed:
                return _say(_as_before(state), state.origin, unchanged(LookedUp(failed), reason))
            case Edited(proposal, is_undone=False), TakenBack(origin):
                undoing = Editing(proposal, origin, is_an_undo=True)
                return Turn(undoing, "An undo was asked for.", [ReadBudget()])
            case Edited(), TakenBack(origin):
                return _say(
                    state, origin, unchanged(LookedUp(state), "That has been undone already.")
                )
            case Editing(), TakenBack(origin):
                why = "I am still waiting for the ledger. Ask again once I have confirmed it."
                return _say(state, origin, unchanged(LookedUp(state), why))
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    def _prepare(self, state: Preparing, budget: Budget, moment: Moment) -> Turn:
        possible = (one for one in state.updates if not beyond_the_ledger(one, self._abilities))
        questions = (wording.question_on(one, budget.names) for one in possible)
        if question := next(filter(None, questions), None):
            return _say(
                Incomplete(state.updates, state.then, state.is_an_estimate), state.origin, question
            )
        planner = EditPlanner(budget, self._settings, self._abilities, moment)
        change = planner.plan(state.updates)
        remarks = tuple(dict.fromkeys(planner.remarks))
        after = change.edits.details_on(budget)
        then = tuple(one for one in state.then if all(name in after for name in one.targets))
        if state.is_an_estimate:
            remarks += (f"That comes to {after.shared_out} of each deposit.",)
        if then != state.then:
            remarks += ("I have left out the move that went with it.",)
        if not change:
            why = " ".join(remarks) or "That would leave everything as it is."
            said = _say(Finished(), state.origin, unchanged(LookedUp(budget), why))
            return replace(said, actions=[*said.actions, *_moves(then, state.origin)])
        proposal = HouseholdProposal(
            moment.token, state.updates, change, state.origin, remarks, then, state.is_an_estimate
        )
        return Turn(Finished(), "It is read back.", [self.read_backs.ask(proposal, moment.now)])

    def _estimate(self, budget: Budget, moment: Moment) -> Turn:
        once = Keep([Estimated()])
        updates, remarks = estimate(budget, self._settings, moment)
        change = EditPlanner(budget, self._settings, self._abilities, moment).plan(updates)
        if not change:
            return Turn(Finished(), "There are no needs or shares to propose.", [once])
        proposal = HouseholdProposal(
            moment.token, updates, change, None, remarks, is_an_estimate=True
        )
        asking = self.read_backs.ask(proposal, moment.now)
        return Turn(Finished(), "Needs and shares are proposed from the history.", [once, asking])

    def _write(self, state: Editing, budget: Budget, moment: Moment) -> Turn:
        edits, quiet = state.change.edits, state.change.quiet
        why = edits.obstacle(budget)
        if quiet and quiet.after and quiet.after <= moment.today and not state.is_an_undo:
            why = f"{phrases.day(quiet.after)} has come"
        if why is not None:
            verb = "undo" if state.is_an_undo else "do"
            answer = unchanged(LookedUp(budget), f"I can no longer {verb} that, since {why}.")
            return _say(_as_before(state), state.origin, answer)
        if not edits:
            return self._confirm(state, budget, moment)
        return Turn(state, "The change still fits.", [WriteEdits(edits, budget)])

    def _confirm(self, state: Editing, budget: Budget, moment: Moment) -> Turn:
        proposal, change, origin = state.proposal, state.change, state.origin
        # The others hear at once of what stops their mail, and of what they too were asked.
        others = [
            owner
            for owner in self._settings.owners_besides(origin.sender)
            if change.quiet
            or proposal.is_an_estimate
            or (proposal.origin and self._settings.same_owner(owner, proposal.origin.sender))
        ]
        lead = "Undone" if state.is_an_undo else "Done"
        if others or origin.copied:
            lead += f", as {called(origin.sender, moment.view)} asked"
        steps = wording.steps(change, done=True)
        hint = 'To take it back, reply "undo".'
        if change.quiet and change.quiet.after:
            hint = 'To hear from me sooner, write "end quiet".'
        edited = Edited(proposal, state.is_an_undo)
        told = reply(
            Completed(edited),
            wording.TOPIC,
            paragraph(f"{lead}:"),
            bullets(*steps, most=None),
            *wording.outcome(change, outlook_on(budget, self._settings, moment)),
            None if state.is_an_undo else note(hint),
        )
        mail = origin.answer(told, also=others)
        undoes = moment.token if state.is_an_undo else None
        key = f"{moment.token}-undo" if undoes else moment.token
        actions: list[Action] = [
            Keep([QuietTime(change.quiet.after)] if change.quiet else []),
            remember_steps(key, origin.sender, steps, mail.to, undoes, self._settings, moment),
            mail,
            *_moves(() if state.is_an_undo else proposal.then, origin),
        ]
        return Turn(edited, "The change was read back.", actions)


def _carrying_out(proposal: HouseholdProposal, view: View) -> Matter | None:
    """The matter that has made the change, or is making it."""
    for matter in view.matters(HOUSEHOLD, proposal.id, only_open=False):
        state = matter.state
        if isinstance(state, Editing) or (isinstance(state, Edited) and not state.is_undone):
            return matter
    return None


def _moves(requests: Sequence[Request], origin: Origin) -> list[Start]:
    return [start_fix(Planning(request, origin)) for request in requests]


def _as_before(state: Editing) -> State:
    return Edited(state.proposal) if state.is_an_undo else Finished()


def _say(state: State, origin: Origin, answer: Reply) -> Turn:
    return Turn(state, answer.blocks[0].lines[0], [origin.answer(answer)])
