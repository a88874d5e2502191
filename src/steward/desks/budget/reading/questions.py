"""Reads a question. One with any part that cannot be read is no question that we can answer."""

from dataclasses import replace

from steward.desks.budget.acts import Ask
from steward.desks.budget.questions.question import BudgetQuestion, Figure, QuestionSubject
from steward.desks.budget.reading.amounts import sum_in
from steward.desks.budget.reading.envelopes import envelope_for, is_spelt_out
from steward.desks.budget.reading.situation import Situation
from steward.language.names import find_mentions
from steward.language.periods import Period, find_periods, read_periods
from steward.language.spans import Span
from steward.language.times.days import find_days
from steward.language.words import any_of, bare, blanked, plain
from steward.models.labels import Clause

FIGURES = {
    **{act: Figure(act) for act in ("balance", "bills", "charges", "last", "largest", "average")},
    **{act: Figure(act) for act in ("paid", "earned", "why", "afford")},
    "spent": Figure.SPENDING,
    "scan": Figure.PROBLEMS,
    "same": Figure.BALANCE,
}
_OF_THE_PAST = ("spent", "charges", "last", "largest", "average", "paid", "earned", "why", "same")
_A_SURE_ROLE = 0.7
_OF_NOW = any_of(r"now|currently|moment|present|rest|left|still|far|until|till|for")
_EVERYTHING = {"everything", "all", "total", "in total", "budget", "the budget", "everyone"}


def question_in(clause: Clause, text: str, situation: Situation) -> Ask | None:
    looks_ahead = clause.act in ("bills", "afford")
    periods = (_days_ahead if looks_ahead else _periods)(clause, text, situation)
    if periods is None or clause.having("if"):
        return None
    today = situation.letter.written_on
    if clause.act == "balance" and any(period.last < today for period in periods):
        return None  # The ledger keeps no past balances.
    typed = [role.span.of(text) for role in clause.having("about", "item", "payee")]
    subjects = [_subject(words, situation) for words in typed if bare(words) not in _EVERYTHING]
    if not subjects and clause.act not in ("scan", "bills", "earned"):
        rest = blanked(text, [role.span for role in clause.roles])
        named = find_mentions(clause.span.of(rest), situation.letter.names)
        subjects = [QuestionSubject(one.typed, one.candidates) for one in named]
        if not named and clause.act in _OF_THE_PAST:
            payees = list({one.payee for one in situation.recent})
            # Nothing is "paid" without a subject, so that may stand in the words before.
            start = 0 if clause.act in ("paid", "last") else clause.span.start
            found = find_mentions(clause.span.of(rest), payees)
            found = found or find_mentions(rest[start : clause.span.start], payees)[-1:]
            subjects = [QuestionSubject(one.typed, ()) for one in found]
    sums = (sum_in(role, text, situation.currency) for role in clause.having("amount"))
    amount = next((one.money for one in sums if one.money), None)
    if amount and clause.act != "afford" and clause.act != "paid":
        return None
    question = BudgetQuestion(FIGURES[clause.act], tuple(subjects), tuple(periods), amount)
    if looks_ahead and clause.having("when") and not periods:
        question = replace(question, has_unclear_days=True)
    repeats = clause.act == "same"
    confidence = min(clause.confidence, *(role.confidence for role in clause.roles), 1.0)
    return Ask(span=clause.span, confidence=confidence, question=question, repeats=repeats)


def _subject(words: str, situation: Situation) -> QuestionSubject:
    name = envelope_for(words, situation.letter.names, situation)
    return QuestionSubject(words, name.candidates, is_loose=not is_spelt_out(words, name))


def _days_ahead(clause: Clause, text: str, situation: Situation) -> list[Period]:
    """One day is a deadline, so it stands for all the days until then."""
    today, roles = situation.letter.written_on, clause.having("when")
    span = Span(roles[0].span.start, roles[-1].span.end) if roles else clause.span
    words = plain(span.of(text))
    if dates := [day for days in find_days(words, situation.letter.now) for day in days.dates]:
        return [Period(min(dates) if dates[1:] else today, max(dates))] * (min(dates) >= today)
    running = (one for _, one in find_periods(words, today) if one.first <= today < one.last)
    return [Period(today, one.last) for one in running][:1]


def _periods(clause: Clause, text: str, situation: Situation) -> list[Period] | None:
    today, roles = situation.letter.written_on, clause.having("when")
    if clause.act not in (*_OF_THE_PAST, "balance"):
        return []
    whole = [span for span, _ in find_periods(text, today)]
    # The model may mark "month" and leave out its "last".
    marked = (next((one for one in whole if one.holds(role.span)), role.span) for role in roles)
    periods, spans = [], _joined(list(dict.fromkeys(marked)), text)
    for span in spans:
        if bare(span.of(text)).startswith(("that ", "then", "the same")):
            continue  # It points back at another period, of this mail or of the one before.
        found = read_periods(span.of(text), today)
        if found is None and not (clause.act == "balance" and _OF_NOW.search(plain(span.of(text)))):
            return None
        periods += found or []
    if roles and not periods and clause.act != "balance":
        earlier = find_periods(text[: roles[0].span.start], today)
        return [earlier[-1][1]] if earlier else None
    if not roles and clause.act in ("spent", "charges", "largest", "paid", "earned"):
        # To pass over a period would be to answer for this month in its place.
        sure = (role.span for role in clause.roles if role.confidence >= _A_SURE_ROLE)
        rest = clause.span.of(blanked(text, sure))
        periods = [period for _, period in find_periods(rest, today)][-1:]
    return periods


def _joined(spans: list[Span], text: str) -> list[Span]:
    """The model may mark "from May" and "to July" apart."""
    found: list[Span] = []
    for span in spans:
        gap = bare(text[found[-1].end : span.start]) if found else None
        if gap in ("", "to", "through", "until") and "," not in text[found[-1].end : span.start]:
            found[-1] = Span(found[-1].start, span.end)
        else:
            found.append(span)
    return found
