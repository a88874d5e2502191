"""The matter that answers questions with figures from the ledger."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from typing import ClassVar

from steward.core.desk import Decision
from steward.core.grounds import LookedUp
from steward.core.matters import Failed, MatterKind, Moment, Opened, Start, State, Turn
from steward.core.replies import Origin, Reply, reply
from steward.core.wording import listed
from steward.desks.budget import phrases
from steward.desks.budget.acts import Ask
from steward.desks.budget.engine.forecast import Forecast
from steward.desks.budget.intents import Intent
from steward.desks.budget.ledger import BudgetRead, ReadBudget
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.questions import current_state, past_spending
from steward.desks.budget.questions.question import BudgetQuestion, Figure, QuestionSubject
from steward.desks.budget.settings import BudgetSettings
from steward.desks.budget.spending import outlook_on
from steward.mail.document import note

LOOKUP = "lookup"
_MOST_QUESTIONS = 6
_UNSURE = 0.7
"""Of a question that was read less surely, the answer asks whether it was the one meant."""
_TOPICS = {Figure.PROBLEMS: "Scan", Figure.BILLS: "Bills", Figure.BALANCE: "Balance"}


@dataclass(frozen=True, slots=True)
class Looking(State):
    origin: Origin
    names: tuple[str, ...]
    """The envelopes that it is about."""
    for_problems: bool = False
    figure: Figure = Figure.BALANCE
    questions: tuple[BudgetQuestion, ...] = ()
    """With none, the three fields above make one."""
    is_a_guess: bool = False

    @property
    def asked(self) -> tuple[BudgetQuestion, ...]:
        figure = Figure.PROBLEMS if self.for_problems else self.figure
        subjects = tuple(QuestionSubject(name, (name,)) for name in self.names)
        return self.questions or (BudgetQuestion(figure, subjects),)


@dataclass(frozen=True, slots=True)
class Looked(State):
    is_open: ClassVar[bool] = False

    names: tuple[str, ...] = ()
    question: BudgetQuestion | None = None
    """The last one, which "and in May?" asks again."""


def look_up(letter: OwnerMail, asks: Sequence[Ask]) -> Decision | None:
    """All of a mail's questions get one answer."""
    earlier = letter.answers(LOOKUP)
    before = earlier.state.question if earlier and isinstance(earlier.state, Looked) else None
    questions, taken = [], []
    for ask in asks[:_MOST_QUESTIONS]:
        if question := _again(before, ask.question) if ask.repeats else ask.question:
            before = question = _about_the_same(question, before)
            questions.append(question)
            taken.append(ask)
    if not taken:
        return None
    names = tuple(dict.fromkeys(name for one in questions for name in one.envelopes))
    confidence = min(ask.confidence for ask in taken)
    looking = Looking(
        letter.origin, names, questions=tuple(questions), is_a_guess=confidence < _UNSURE
    )
    figures = list(dict.fromkeys(one.figure.value for one in questions))
    intent = Intent.SCAN if figures == [Figure.PROBLEMS] else Intent.BALANCE
    reason = f"It asks for a figure: {listed(figures)}."
    start = Start(LOOKUP, looking)
    return Decision(
        intent, reason, [start], confidence, names, next(iter(names), None), taken=taken
    )


def _again(before: BudgetQuestion | None, new: BudgetQuestion) -> BudgetQuestion | None:
    if before is None or not (new.subjects or new.periods):
        return new if new.subjects and not new.periods else None
    is_of_now = before.figure in (Figure.BALANCE, Figure.AFFORD, Figure.BILLS, Figure.PROBLEMS)
    if is_of_now and new.periods:
        return None
    return replace(
        before, subjects=new.subjects or before.subjects, periods=new.periods or before.periods
    )


def _about_the_same(question: BudgetQuestion, before: BudgetQuestion | None) -> BudgetQuestion:
    """As in "What did Dining cost in May? List the charges", and in "Why is it so low?"."""
    leans = question.figure in (
        Figure.CHARGES,
        Figure.WHY,
        Figure.LAST,
        Figure.LARGEST,
        Figure.AVERAGE,
    )
    if before is None or question.subjects or not leans:
        return question
    return replace(question, subjects=before.subjects, periods=question.periods or before.periods)


def lookup_kind(settings: BudgetSettings) -> MatterKind:
    def step(state: State, event: object, moment: Moment) -> Turn:
        match state, event:
            case Looking(), Opened():
                return Turn(state, "The ledger is read.", [ReadBudget()])
            case Looking(origin, names), BudgetRead(budget):
                answer = _answer(state, outlook_on(budget, settings, moment), moment)
                looked = Looked(names, state.asked[-1])
                return Turn(looked, "The figures were looked up.", [origin.answer(answer)])
            case Looking(origin), Failed() as failed:
                answer = phrases.unreadable_ledger(failed)
                return Turn(Looked(), "The ledger could not be read.", [origin.answer(answer)])
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    return MatterKind(LOOKUP, step, (Looking, Looked))


def _answer(looking: Looking, outlook: Forecast, moment: Moment) -> Reply:
    blocks, first = [], looking.asked[0]
    for question in dict.fromkeys(looking.asked):
        if question.figure in current_state.FIGURES:
            blocks += current_state.answer(question, outlook)
        else:
            blocks += past_spending.answer(question, outlook, moment.view)
    names = [name for name in first.envelopes if name in outlook.budget]
    topic = _TOPICS.get(first.figure, "Spending")
    topic += f" of {listed(names)}" if names else "s" * (first.figure is Figure.BALANCE)
    doubt = note("I was not sure what you were asking. Is that what you meant?")
    left_out = current_state.left_out(moment.view)
    return reply(
        LookedUp(outlook.budget, looking),
        topic,
        *blocks,
        left_out,
        doubt if looking.is_a_guess else None,
    )
