"""Where a clause's labels make no sense, takes the next likeliest labelling that does.

What follows from it is offered first, or can be undone.
"""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from steward.desks.budget.reading.clause_joining import parted, to_be_asked
from steward.desks.budget.reading.envelopes import envelope_for
from steward.desks.budget.reading.roles import PARTS, WHICH, are_in_a_row, renamed
from steward.desks.budget.reading.situation import Situation
from steward.desks.budget.reading.transactions import TransactionPicker
from steward.language.amounts import find_amounts
from steward.language.names import Fit, find_mentions
from steward.language.numbers import find_evenly
from steward.language.periods import find_periods
from steward.language.spans import Span
from steward.language.words import blanked
from steward.models.labels import Clause, Role

_POSSIBLE, _TO_BE_ASKED, _FAINT = 0.1, 0.5, 0.7
_OTHER_END = {"from": "to", "to": "from"}


def relabelled(clauses: Sequence[Clause], text: str, situation: Situation) -> Iterator[Clause]:
    for labelled in clauses:
        clause = _with_its_days(labelled, clauses, text, situation)
        if clause.act == "file" and _names_items_by_cost(clause, text, situation):
            as_items = {role: replace(role, name="item") for role in clause.having("amount")}
            yield from parted(_with(clause, as_items))
        elif clause.act == "file":
            clause = _with_each_envelope_once(_with_its_envelope_back(clause), text, situation)
            yield _with_its_ratio(clause, text)
        elif clause.act == "yes" and _is_a_score(clause, text):
            yield to_be_asked(replace(clause, roles=()))
        elif clause.act == "rule":
            yield _with_its_numbers(clause, text, situation)
        elif clause.act == "move":
            clause = _with_each_envelope_once(clause, text, situation)
            yield _with_both_ends(_without_strays(clause, text, situation), text, situation)
        elif clause.act == "income" and not any(one.having("to") for one in clauses):
            yield _with_its_envelope(clause, text, situation)
        else:
            yield clause


def in_turn(filing: Clause, text: str, situation: Situation) -> list[Clause]:
    """In "3 and 5 are gifts and pets", each item takes the envelope that stands in its place."""
    items, envelopes = filing.having("item"), filing.having("to")
    if not 1 < len(items) == len(envelopes) or filing.having(*PARTS, "each", "all", "rest"):
        return [filing]
    known = situation.letter.categories
    names = [envelope_for(role.span.of(text), known, situation) for role in envelopes]
    are_distinct = len({name.envelope for name in names if not name.is_a_guess}) == len(names)
    if not (are_distinct and are_in_a_row(items, text) and are_in_a_row(envelopes, text)):
        return [filing]
    return [replace(filing, roles=pair) for pair in zip(items, envelopes, strict=True)]


def _with_its_days(
    clause: Clause, clauses: Sequence[Clause], text: str, situation: Situation
) -> Clause:
    """Words that name a day pick out the transactions of that day, and not all of them."""
    if not situation.listed:
        return clause
    picker = TransactionPicker(situation)

    def of_the_days(span: Span) -> set[str]:
        days = find_periods(span.of(text), situation.letter.written_on)
        return {
            one.charge.key
            for one in situation.listed
            for _, day in days
            if day.first == day.last == one.transaction.date
        }

    dated = [role for role in clause.having("all", "rest") if of_the_days(role.span)]
    if clause.act != "hold" or clause.roles or not (held := of_the_days(clause.span)):
        return _with(clause, {role: renamed(role, "item") for role in dated})
    # Where all else names other transactions, it does no harm to hold those of that day.
    others = [one for one in clauses if one.act in ("yes", "file")]
    named = (picker.pick(role.span.of(text)) for one in others for role in one.having("item"))
    if not all(one.having("item") for one in others) or any(held & {*one.ids} for one in named):
        return clause
    span, _ = find_periods(clause.span.of(text), situation.letter.written_on)[0]
    return _with_also(clause, Role("item", span.moved(clause.span.start)))


def _with_its_numbers(rule: Clause, text: str, situation: Situation) -> Clause:
    """Under a list, "#2" is the second transaction and no payee's name."""
    numbers = {str(one.number) for one in situation.listed if one.number}
    payees = rule.having("payee")
    items = (role for role in payees if role.span.of(text).lstrip("# ") in numbers)
    return _with(rule, {role: replace(role, name="item") for role in items})


def _with_its_envelope_back(filing: Clause) -> Clause:
    """In "2 is gifts, sorry, I mean 3", only the item is taken back."""
    old = filing.having("old")
    if filing.having("to", *PARTS) or len(old) != 2 or not filing.having("item"):
        return filing
    item, envelope = (max(old, key=lambda role: role.chances.get(n, 0)) for n in ("item", "to"))
    if item == envelope or envelope.chances.get("to", 0) < _POSSIBLE:
        return filing
    return _with(filing, {envelope: renamed(envelope, "to")})


def _with_each_envelope_once(clause: Clause, text: str, situation: Situation) -> Clause:
    """An envelope that is named twice gets no two shares, and the surer naming counts."""
    if len(clause.having(*PARTS)) > (clause.act == "move") or clause.having("each"):
        return clause
    names = {
        role: envelope_for(role.span.of(text), situation.letter.names, situation)
        for role in clause.having("to", "from")
    }
    ranked = sorted(names, key=lambda role: (not names[role].is_a_guess, role.confidence))
    surest = {(role.name, names[role].label): role for role in ranked}
    kept = (r for r in clause.roles if r.name not in _OTHER_END or r in surest.values())
    return replace(clause, roles=tuple(kept))


def _names_items_by_cost(filing: Clause, text: str, situation: Situation) -> bool:
    """A part of a split does not happen to be, to the cent, what another transaction cost."""
    if situation.context != "list" or filing.having(*WHICH, "left"):
        return False
    costs = {abs(one.transaction.amount).decimal for one in situation.listed}
    typed = (role.span.of(text) for role in filing.having("amount"))
    amounts = [one for words in typed for one in find_amounts(words, situation.currency)]
    return bool(amounts) and all(one.value in costs and one.value % 1 for one in amounts)


def _is_a_score(yes: Clause, text: str) -> bool:
    """Nobody names one item twice, so "4 for 4" counts how many were right."""
    items = [role.span.of(text).lower() for role in yes.having("item")]
    return len(items) == 2 and items[0] == items[1]


def _with_its_ratio(filing: Clause, text: str) -> Clause:
    """Several envelopes need shares, which a word such as "halve" gives though it has no role."""
    if len(filing.having("to")) < 2 or filing.having(*PARTS):
        return filing
    span = find_evenly(filing.span.of(blanked(text, [role.span for role in filing.roles])))
    return _with_also(filing, Role("amount", span.moved(filing.span.start))) if span else filing


def _with_its_envelope(income: Clause, text: str, situation: Situation) -> Clause:
    """The money may be meant for an envelope that the clause names, so that is asked."""
    words = income.span.of(blanked(text, [role.span for role in income.roles]))
    named = [one for one in find_mentions(words, situation.letter.names) if one.fit <= Fit.PLURAL]
    if not named:
        return income
    return _with_also(income, Role("to", named[-1].span.moved(income.span.start), _TO_BE_ASKED))


def _without_strays(move: Clause, text: str, situation: Situation) -> Clause:
    """A move needs no giver, so doubtful words that name no one envelope are of the story."""

    def is_a_stray(role: Role) -> bool:
        if role.name == "left":  # Beside a level, "the difference" is not all that the giver has.
            return bool(move.having("level")) and len(move.having("from", "to")) <= 2
        if role.name != "from" or role.confidence >= _FAINT:
            return False
        name = envelope_for(role.span.of(text), situation.letter.names, situation)
        return not name.is_the_pool and (name.is_a_guess or not name.candidates)

    return replace(move, roles=tuple(role for role in move.roles if not is_a_stray(role)))


def _with_both_ends(move: Clause, text: str, situation: Situation) -> Clause:
    """Of two envelopes that stand apart and have one amount, one gives and the other takes."""
    ends = move.having("from", "to")
    is_one_sided = len(ends) == 2 and ends[0].name == ends[1].name
    if situation.context != "new" or not is_one_sided or are_in_a_row(ends, text):
        return move
    other = _OTHER_END[ends[0].name]
    likelier = max(ends, key=lambda role: role.chances.get(other, 0))
    chance = likelier.chances.get(other, 0)
    if chance < _POSSIBLE or len(move.having(*PARTS)) > 1:
        return move
    return _with(move, {likelier: renamed(likelier, other)})


def _with(clause: Clause, changes: dict[Role, Role]) -> Clause:
    return replace(clause, roles=tuple(changes.get(role, role) for role in clause.roles))


def _with_also(clause: Clause, role: Role) -> Clause:
    return replace(clause, roles=tuple(sorted((*clause.roles, role), key=lambda one: one.span)))
