"""Gives each act of a mail to the part of the desk that it is for."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from typing import TypeVar

from steward.core.desk import Decision
from steward.core.grounds import FixedText, OpenQuestion
from steward.core.matters import Matter
from steward.core.readbacks import ReadBacks, is_asking
from steward.core.reading import Act, Reading
from steward.core.replies import Reply, reply
from steward.core.unread_parts import accounted
from steward.desks.budget import acts, guidance, sheet_lookup
from steward.desks.budget.acts import CommandName
from steward.desks.budget.first_sync import without_names
from steward.desks.budget.fix import notices
from steward.desks.budget.fix.fix_decisions import decide_fixes
from steward.desks.budget.fix.fix_mail import FixMail
from steward.desks.budget.fix.planning import start_fix
from steward.desks.budget.fix.states import FIX, Offered, Planning
from steward.desks.budget.guidance import Guidance
from steward.desks.budget.household import household_decisions as household
from steward.desks.budget.household import wording as household_wording
from steward.desks.budget.household.states import HOUSEHOLD, HOUSEHOLD_READ_BACK, HouseholdProposal
from steward.desks.budget.intents import Intent
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.questions.lookup import look_up
from steward.desks.budget.receipts import receipt_decisions as receipts
from steward.desks.budget.requests import Request
from steward.desks.budget.rules import rule_decisions as rules
from steward.desks.budget.rules import switching
from steward.desks.budget.rules.granting import RULE_READ_BACK
from steward.desks.budget.rules.rules import Rule
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.triage import filing_decisions as triage
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.states import SHEET
from steward.desks.budget.triage.steps import filing_first
from steward.language.consent import Verdict
from steward.mail.document import bullets, paragraph

_MOST_NAMED = 8
_OF_THE_HOUSEHOLD = (HOUSEHOLD, HOUSEHOLD_READ_BACK)
_ON_A_SHEET = acts.Agree | acts.Refuse | acts.Undo | acts.Hedge | acts.Settle
_ABOUT_A_CHARGE = acts.File | acts.Hold | acts.Query | acts.Dismiss

A = TypeVar("A", bound=Act)


@dataclass(frozen=True, slots=True)
class BudgetRouter:
    abilities: Abilities
    read_backs: ReadBacks[Rule]
    trades: Trades
    household_read_backs: ReadBacks[HouseholdProposal]

    def decide(self, letter: OwnerMail) -> Decision:
        if letter.is_between_owners:
            return _overheard(letter)
        orders = [command.order for command in letter.reading.only(acts.Command)]
        if self.abilities.title and not letter.names and CommandName.PING not in orders:
            return without_names(letter, self.abilities)

        def decide(reading: Reading[Act]) -> Decision:
            return _Round(replace(letter, reading=reading), self).decide()

        return accounted(letter.reading, decide)


class _Round:
    """The parts of the desk take the acts that are theirs, in turn."""

    def __init__(self, letter: OwnerMail, router: BudgetRouter) -> None:
        self._letter, self._abilities = letter, router.abilities
        self._read_backs, self._trades = router.read_backs, router.trades
        self._household_read_backs = router.household_read_backs
        self._left = list(letter.reading.acts)
        self._decisions: list[Decision] = []

    def decide(self) -> Decision:
        parts = (self._receipts, self._read_back, self._transactions, self._household, self._fixes)
        for part in (*parts, self._questions, self._rules, self._nothing_else):
            for decision in part():
                self._decisions.append(decision)
                self._left = [act for act in self._left if act not in decision.taken]
        active = [one for one in self._decisions if one.actions] or self._decisions
        scope = dict.fromkeys(name for decision in active for name in decision.scope)
        return replace(
            _leading(active),
            reason=" ".join(dict.fromkeys(decision.reason for decision in active)),
            actions=filing_first([action for decision in active for action in decision.actions]),
            scope=tuple(scope),
            taken=[act for decision in self._decisions for act in decision.taken],
        )

    def _receipts(self) -> Iterator[Decision]:
        for forward in self._only(acts.Forward):
            yield self._if_it_files(receipts.forwarded(self._letter, forward, self._left))
        yield from filter(None, [receipts.in_its_thread(self._letter, self._left)])

    def _read_back(self) -> Iterator[Decision]:
        letter, read_back = self._letter, self._letter.answers(RULE_READ_BACK)
        if any(apply.token for apply in self._spoken(acts.Apply)):
            return
        questions = self._open_questions()
        if len(questions) > 1 and not all(matter.kind == FIX for matter in questions):
            yield self._which_one(questions)
        elif read_back or [matter.kind for matter in questions] == [RULE_READ_BACK]:
            matter = read_back or questions[0]
            yield from filter(None, [rules.answered(letter, matter, self._left, self._read_backs)])
        elif len(own := letter.answered or questions) == 1 and own[0].kind in _OF_THE_HOUSEHOLD:
            read_backs = self._household_read_backs
            yield from filter(None, [household.answered(letter, own[0], self._left, read_backs)])

    def _household(self) -> Iterator[Decision]:
        """It goes before the fixes, since a move to an envelope must wait until that is named."""
        yield from filter(None, [household.requested(self._letter, self._left)])

    def _transactions(self) -> Iterator[Decision]:
        letter, questions = self._letter, self._open_questions()
        is_elsewhere = any(
            matter.kind in (FIX, RULE_READ_BACK, *_OF_THE_HOUSEHOLD) for matter in letter.answered
        )
        is_elsewhere |= bool(self._decisions or self._spoken(acts.Apply))
        sheet = None if is_elsewhere else sheet_lookup.sheet_in_its_thread(letter)
        if [matter.kind for matter in questions] == [SHEET] and not is_elsewhere:
            sheet = sheet_lookup.sheet_of(questions[0])

        def is_its(act: Act) -> bool:
            if isinstance(act, _ABOUT_A_CHARGE):
                return sheet is not None or (act.items.names_any and not self._spoken(acts.Forward))
            names_a_charge = isinstance(act, acts.AboutItems) and bool(act.items.ids)
            return isinstance(act, _ON_A_SHEET) and (
                sheet is not None or (names_a_charge and not is_elsewhere)
            )

        own = [act for act in self._left if is_its(act)]
        held = [act for act in letter.reading.held if is_its(act)]
        own += self._filings_in_wishes(own) if sheet else []
        if (
            sheet is None
            and not letter.answered
            and len(waiting := sheet_lookup.open_sheets(letter)) == 1
        ):
            shown = sheet_lookup.sheet_of(waiting[0])
            ids = {
                id_
                for act in own
                if isinstance(act, acts.AboutItems)
                for id_ in (*act.items.ids, *act.items.one_of)
            }
            if shown and ids & {item.id for item in shown.items}:
                sheet = shown
                own = [act for act in self._left if is_its(act)]
                held = [act for act in letter.reading.held if is_its(act)]
        is_all_unread = sheet and letter.reading.unread and not self._left
        if own or held or is_all_unread:
            yield self._if_it_files(triage.answer_to(sheet, letter, own, held))
        yield from (
            triage.list_unfiled(letter, one, self._trades)
            for one in self._commands(CommandName.LIST_UNFILED)[:1]
        )

    def _filings_in_wishes(self, others: Sequence[Act]) -> list[Act]:
        """Under a proposal, "2 is always gifts" answers the proposal too."""
        is_about_one = (
            len(
                sheet_lookup.charges_on(
                    sheet_lookup.sheet_in_its_thread(self._letter), self._letter
                )
            )
            == 1
        )
        return [
            acts.File(
                span=wish.span, confidence=wish.confidence, items=wish.items, split=wish.split
            )
            for wish in self._only(acts.Wish)
            if wish.split.parts and not wish.has_a_condition
            if wish.items.ids or (is_about_one and not wish.payees and not wish.items)
        ]

    def _fixes(self) -> Iterator[Decision]:
        # What the other parts held back is theirs to ask about.
        held = () if any(one.taken or one.actions for one in self._decisions) else None
        reading = self._letter.reading
        applies = tuple(act for act in reading.held if isinstance(act, acts.Apply))
        letter = (
            self._letter
            if held is None
            else replace(self._letter, reading=replace(reading, held=applies))
        )
        yield from decide_fixes(FixMail(letter, self._abilities, self._left))

    def _questions(self) -> Iterator[Decision]:
        if asks := self._only(acts.Ask):
            yield from filter(None, [look_up(self._letter, asks)])

    def _rules(self) -> Iterator[Decision]:
        letter, read_backs = self._letter, self._read_backs
        if stops := self._only(acts.Stop):
            yield self._if_it_files(rules.stopped(letter, stops, read_backs))
        for command in self._commands(CommandName.PAUSE, CommandName.RESUME)[-1:]:
            switched = switching.set_paused(letter, command.order is CommandName.PAUSE)
            yield self._if_it_files(replace(switched, taken=[command]))
        if listings := self._commands(CommandName.LIST_RULES):
            yield self._if_it_files(replace(switching.list_rules(letter), taken=listings))
        wishes = self._only(acts.Wish)
        refusals = [
            act for act in self._spoken(acts.Refuse) if wishes and act.span > wishes[-1].span
        ]
        if wishes and not refusals:
            yield self._if_it_files(rules.wished_for(letter, wishes, read_backs))

    def _nothing_else(self) -> Iterator[Decision]:
        """A ping, a plea for help or thanks counts only where nothing else was asked."""
        letter, courtesies = (
            self._letter,
            self._commands(CommandName.PING, CommandName.HELP, CommandName.THANKS),
        )
        orders = {command.order for command in courtesies}
        examples = Guidance(letter.names, letter.settings.currency)
        nods = [act for act in self._only(acts.Agree) if not (act.items or act.repeats)]
        only_nods = bool(nods) and all(act.only_nods for act in nods)
        nods += [act for act in self._only(acts.Refuse) if not act.calls_off]  # type: ignore[misc]
        taken, is_unread = [*courtesies, *nods], bool(letter.reading.unread)

        def saying(intent: Intent, reason: str, answer: Reply, sure: float = 1) -> Decision:
            return Decision(intent, reason, [letter.origin.answer(answer)], sure, taken=taken)

        if any(decision.actions for decision in self._decisions):
            yield Decision(Intent.THANKS, "It also holds a courtesy.", taken=taken)
        elif CommandName.PING in orders and not is_unread:
            yield saying(Intent.TEST, "It is only a test.", examples.pong())
        elif CommandName.HELP in orders:
            answer = examples.help(puzzled=False, abilities=self._abilities)
            yield saying(Intent.HELP, "It asks what Steward can do.", answer)
        elif is_unread and not (self._decisions or letter.answered):
            answer = examples.help(puzzled=True, abilities=self._abilities)
            yield saying(Intent.HELP, "Nothing in it could be read as a request.", answer, 0.5)
        elif is_unread:
            yield Decision(Intent.HELP, "Some of it could not be read.", (), 0.5, taken=taken)
        elif self._decisions or CommandName.THANKS in orders:
            yield Decision(Intent.THANKS, "It gives thanks, and asks for nothing.", taken=taken)
        elif letter.answered and any(
            isinstance(one, acts.Refuse) or (one.is_exact and not one.only_nods) for one in nods
        ):
            yield saying(Intent.HELP, "It answers no question.", guidance.nothing_was_asked())
        elif (letter.is_a_reply and not letter.is_all_quote) or only_nods:
            yield Decision(Intent.THANKS, "It only acknowledges our mail.", taken=taken)
        elif letter.reading.text.strip():
            answer = examples.help(puzzled=True, abilities=self._abilities)
            yield saying(Intent.HELP, "Nothing in it is a request.", answer, 0.5)
        else:
            asking = start_fix(Planning(Request(), letter.origin))
            yield Decision(Intent.GENERIC_FIX, "It has no request in it.", [asking], 0.9)

    def _open_questions(self) -> list[Matter]:
        """Those that a bare yes or no may answer, where its thread does not say which."""
        letter, answers = self._letter, self._letter.reading.acts
        is_bare = any(
            isinstance(act, acts.Agree | acts.Refuse)
            and not act.items.names_any
            and not (isinstance(act, acts.Refuse) and act.calls_off)
            for act in answers
        )
        is_bare &= all(isinstance(act, acts.Agree | acts.Refuse | acts.Command) for act in answers)
        if not is_bare or len(letter.answered) == 1 or (letter.is_a_reply and not letter.answered):
            return []
        read_backs = map(letter.view.matters, (RULE_READ_BACK, HOUSEHOLD_READ_BACK))
        return letter.answered or [
            *(m for own in read_backs for m in own if is_asking(m.state, letter.now)),
            *sheet_lookup.open_sheets(letter),
            *(m for m in letter.view.matters(FIX) if isinstance(m.state, Offered)),
        ]

    def _which_one(self, questions: Sequence[Matter]) -> Decision:
        which = reply(
            OpenQuestion(*questions),
            "Which one?",
            paragraph("Which of these do you mean? Nothing has changed. Reply to its own mail:"),
            bullets(*map(self._described, questions[:_MOST_NAMED])),
        )
        reason = f"It is a yes or a no, and {len(questions)} questions are open."
        answer = self._letter.origin.answer(which)
        return Decision(Verdict.UNCLEAR, reason, [answer], 0.5, taken=list(self._left))

    def _described(self, matter: Matter) -> str:
        if matter.kind == RULE_READ_BACK:
            return f"The rule to file {self._read_backs.proposal_in(matter.state)}"
        if matter.kind == HOUSEHOLD_READ_BACK:
            proposal = self._household_read_backs.proposal_in(matter.state)
            return household_wording.in_brief(proposal)
        if isinstance(matter.state, Offered):
            return f"The offer on {matter.state.offer.request.primary or 'a deposit or an undo'}"
        charges = sheet_lookup.charges_on(sheet_lookup.sheet_of(matter), self._letter)
        if len(charges) == 1:
            return f"The category of {wording.dated(charges[0].transaction)}"
        return f"The list of {len(charges)} transactions" if charges else "A receipt"

    def _if_it_files(self, decision: Decision) -> Decision:
        if self._abilities.files_transactions:
            return decision
        answer = self._letter.origin.answer(guidance.nothing_to_file(self._abilities))
        is_told = any(answer in earlier.actions for earlier in self._decisions)
        reason = "The ledger files no transactions."
        return Decision(decision.intent, reason, [answer] * (not is_told), taken=decision.taken)

    def _only(self, kind: type[A]) -> list[A]:
        return [act for act in self._left if isinstance(act, kind)]

    def _spoken(self, kind: type[A]) -> list[A]:
        reading = self._letter.reading
        return [act for act in (*reading.acts, *reading.held) if isinstance(act, kind)]

    def _commands(self, *orders: CommandName) -> list[acts.Command]:
        return [command for command in self._only(acts.Command) if command.order in orders]


def _leading(decisions: Sequence[Decision]) -> Decision:
    """The one that the mail is named for. What is not on the ladder stands above it."""
    rungs = list[str](Intent)
    if decisions[0].intent not in rungs:
        return decisions[0]
    on_it = (one for one in decisions if one.intent in rungs)
    return min(on_it, key=lambda one: rungs.index(one.intent))


def _overheard(letter: OwnerMail) -> Decision:
    """Partners who chat with the desk on Cc give no orders."""
    reason = "It is addressed to another owner, with the desk only copied."
    chooses = any(act.option is not None for act in letter.reading.only(acts.Agree))
    if not (chooses or any(isinstance(act, acts.Apply | acts.Undo) for act in letter.reading.acts)):
        return Decision("chat", reason)
    why = f"I was only copied on that. To give an order, write to {letter.settings.address}."
    return Decision("chat", reason, [letter.origin.answer(notices.unchanged(FixedText.HELP, why))])
