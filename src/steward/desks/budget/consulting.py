"""A second opinion on words that the rules cannot read. It leads to figures, an offer or a
question, and never to a write."""

from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import StrEnum

from steward.core.desk import Decision
from steward.core.matters import Action, Start
from steward.desks.budget.fix.planning import start_fix
from steward.desks.budget.fix.states import Planning
from steward.desks.budget.gate.ladder import Intent, understand
from steward.desks.budget.gate.requests import Request, Want
from steward.desks.budget.gate.vocabulary import is_a_question
from steward.desks.budget.letter import Letter
from steward.desks.budget.lookups import LOOKUP, Looking
from steward.desks.budget.suggest import payee_name
from steward.desks.budget.transactions import Line
from steward.desks.budget.triage.binding import bind
from steward.desks.budget.triage.categories import read_parts
from steward.desks.budget.triage.charges import Charge
from steward.desks.budget.triage.filing import start_job
from steward.desks.budget.triage.states import Checking, Job
from steward.desks.budget.triage.wording import dated
from steward.judge.llm import NoPick, Picker, not_used

_NONE = "none of these"
_CONFIDENCE = 0.5
_WHICH_KIND = f"""\
Someone writes to the assistant that keeps their household's envelope budget. What do they want?
balance: to know how much money an envelope has, or all of them have
fix: ways to cover one envelope that is, or will be, short of money
scan: to know whether anything in the budget is wrong
{_NONE}: anything else, or you cannot tell"""
_WHICH_ENVELOPE = "Which one envelope of a household's budget is this mail about?"
_WHICH_CATEGORY = "Asked what a payment to {payee} was for, someone answers. Which category is it?"


class _Kind(StrEnum):
    BALANCE = "balance"
    FIX = "fix"
    SCAN = "scan"


@dataclass(frozen=True, slots=True)
class _Wish:
    """A mail in which the rules found no request, or too little of one."""

    request: Request


@dataclass(frozen=True, slots=True)
class _Answer:
    """Words about one transaction that name no category."""

    number: int
    charge: Charge
    words: str
    choices: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Opinion:
    doubt: _Wish | _Answer
    account: str
    """What the LLM picked, or why it was not used."""
    kind: _Kind | None = None
    name: str | None = None
    """Of an envelope or a category."""


def consult(llm: Picker, letter: Letter, decision: Decision) -> Opinion | None:
    """`decision` is what the rules would do."""
    doubt = _doubt_in(letter, decision)
    if doubt is None or letter.incoming.mail.machine:
        return None
    try:
        if isinstance(doubt, _Wish):
            picks = list(_picks_on(doubt, letter, llm))
        else:
            question = _WHICH_CATEGORY.format(payee=payee_name(doubt.charge.transaction.payee))
            picks = [llm.pick(question, doubt.words, [*doubt.choices, _NONE])]
    except NoPick as why:
        return Opinion(doubt, not_used(llm, why))
    quoted = " and ".join(f'"{pick}"' for pick in picks)
    kind = _Kind(picks.pop(0)) if isinstance(doubt, _Wish) and picks[0] != _NONE else None
    name = next((pick for pick in picks if pick != _NONE), None)
    return Opinion(doubt, f"{llm.title} was asked, and picked {quoted}.", kind, name)


def heeding(opinion: Opinion, letter: Letter, decision: Decision) -> Decision:
    doubt, reason = opinion.doubt, f"{decision.reason} {opinion.account}"
    if _doubt_in(letter, decision) != doubt:
        return replace(decision, reason=f"{reason} Things changed meanwhile, so that is left out.")
    decision = replace(decision, reason=reason)
    if isinstance(doubt, _Wish):
        return _granted(doubt.request, opinion, letter, decision)
    if opinion.name is None:
        return decision
    actions = [_asking(doubt, opinion.name, action) for action in decision.actions]
    return replace(decision, actions=actions)


def _doubt_in(letter: Letter, decision: Decision) -> _Wish | _Answer | None:
    jobs = [job for action in decision.actions if (job := _job_of(action))]
    if len(jobs) == 1:
        return _doubtful_answer(jobs[0], letter)
    # Beside an offer or a question of ours, unread words may be a yes, a no or an undo.
    is_fresh = all(link.matter.kind == LOOKUP for link in letter.incoming.links)
    if decision.intent not in (Intent.HELP, Intent.GENERIC_FIX) or not (is_fresh and letter.names):
        return None
    meant = understand(letter.words, letter.names, letter.settings.currency, in_offer=False)
    request = meant.request
    is_unread = meant.is_guess or meant.intent is Intent.GENERIC_FIX
    has_its_question = request.want is not Want.FIX or any(d.candidates for d in request.doubts)
    says_enough = len([word for word in letter.text.split() if word[0].isalpha()]) > 1
    if is_unread and says_enough and not (has_its_question or meant.misread or meant.token):
        return _Wish(request)
    return None


def _picks_on(wish: _Wish, letter: Letter, llm: Picker) -> Iterator[str]:
    kind = llm.pick(_WHICH_KIND, letter.text, [*(kind.value for kind in _Kind), _NONE])
    yield kind
    if kind in (_Kind.BALANCE, _Kind.FIX) and not wish.request.scope:
        yield llm.pick(_WHICH_ENVELOPE, letter.text, [*letter.names, _NONE])


def _granted(request: Request, opinion: Opinion, letter: Letter, decision: Decision) -> Decision:
    """Any amount, and any leave to touch a protected envelope, is as the rules read it."""
    scope = request.scope or ((opinion.name,) if opinion.name else ())
    if opinion.kind is _Kind.SCAN:
        intent, scope, start = Intent.SCAN, (), Start(LOOKUP, Looking(letter.origin, (), True))
    elif opinion.kind is _Kind.BALANCE:
        intent, start = Intent.BALANCE, Start(LOOKUP, Looking(letter.origin, scope, False))
    elif opinion.kind is _Kind.FIX and scope:
        request = replace(request, mentions=scope, doubts=(), is_vague=False)
        intent, start = Intent.SPECIFIC_FIX, start_fix(Planning(request, letter.origin))
    else:
        return decision
    return Decision(intent, decision.reason, [start], _CONFIDENCE, scope, next(iter(scope), None))


def _job_of(action: Action) -> Job | None:
    if isinstance(action, Start) and isinstance(action.state, Checking):
        return action.state.job
    return None


def _doubtful_answer(job: Job, letter: Letter) -> _Answer | None:
    """Only the one item that the reply is about to ask after again."""
    asked = next((item for item in job.sheet.items if item.is_asked), None)
    charges = job.sheet.charges(letter.view)
    if asked is None or not job.question or asked.number not in charges:
        return None
    words = letter.text
    if job.sheet.is_numbered:
        listed = {number: charge.transaction for number, charge in charges.items()}
        pieces = bind(words, letter.incoming.mail.answers, listed, letter.categories)
        own = [piece for piece in pieces if asked.number in piece.numbers or len(pieces) == 1]
        words = own[-1].text if own else ""
    reading = read_parts(words, letter.categories, letter.settings.currency)
    is_a_split = reading.ratio or not reading.is_divided
    if reading.parts or is_a_split or not reading.strange or is_a_question(words):
        return None
    choices = tuple(name for name in letter.categories if name not in reading.ruled_out)
    return _Answer(asked.number, charges[asked.number], words, choices)


def _asking(answer: _Answer, category: str, action: Action) -> Action:
    """The pick becomes what an owner's "ok" would agree to, and nothing more."""
    job, transaction = _job_of(action), answer.charge.transaction
    if job is None:
        return action
    lines = (Line(category, transaction.amount),)
    items = [
        replace(i, proposed=lines) if i.number == answer.number else i for i in job.sheet.items
    ]
    label = f"{answer.number}. " if job.sheet.is_numbered else ""
    question = f"{label}Should I file {dated(transaction)} under {category}?"
    sheet = replace(job.sheet, items=tuple(items))
    return start_job(replace(job, sheet=sheet, question=question))
