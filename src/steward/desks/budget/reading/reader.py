"""Reads an owner's mail: as an exact form if it is one, and otherwise with the model."""

from collections.abc import Sequence
from dataclasses import replace
from itertools import dropwhile, pairwise

from steward.core.reading import Act, Reading
from steward.desks.budget import acts
from steward.desks.budget.reading.act_builder import ActBuilder
from steward.desks.budget.reading.amounts import is_money
from steward.desks.budget.reading.clause_cleanup import tidied
from steward.desks.budget.reading.commands import Commands, take_commands
from steward.desks.budget.reading.confidence import SURE, TALK, together
from steward.desks.budget.reading.exact import exact_clauses
from steward.desks.budget.reading.labels import LABELS
from steward.desks.budget.reading.model_hints import marks_in
from steward.desks.budget.reading.questions import FIGURES
from steward.desks.budget.reading.relabelling import relabelled
from steward.desks.budget.reading.rereading import read_again, without_false_delays
from steward.desks.budget.reading.situation import Situation
from steward.desks.budget.reading.updates import unless_in_doubt
from steward.language.amounts import find_amounts
from steward.language.clauses import sentences_in
from steward.language.consent import CERTAIN, Verdict, has_a_condition, is_a_nod, verdict_of
from steward.language.names import Fit, find_mentions, keys_of
from steward.language.periods import find_periods
from steward.language.spans import Span
from steward.language.thanks import without_smiles
from steward.models.labels import COMMON_ACTS, Clause, Mark

LONGEST_TEXT = 4000
"""Characters. No request is this long, and the rest of a longer mail is unread."""
_ABOUT_CHARGES = ("list", "one", "filed")
_PICK_ITEMS = ("yes", "file", "undo", "dismiss")
_AGAINST_A_YES = ("pause", "undo", "hold", "cancel", "stop", "help")
_A_HEDGE = 0.15


def read_words(words: str, situation: Situation, *, objects_below: bool = False) -> Reading[Act]:
    """`objects_below` says that a doubt stands under the signature, where no act is looked for."""
    commands = take_commands(words[:LONGEST_TEXT])
    text, context = commands.rest, "offer" if commands.approvals else situation.context
    marks: list[Mark] = []
    clauses, source = exact_clauses(text, context, situation), "It is an exact form."
    is_exact = clauses is not None
    if clauses is None:
        marks = _marks(text, context, situation)
        clauses, source = _labelled(text, context, marks, situation)
    if commands.approvals and not is_exact:
        clauses = without_false_delays(clauses, text, marks, situation)
    clauses = list(relabelled(clauses, text, situation))
    is_a_yes = not objects_below and _says_yes(text, clauses, is_typed=bool(commands.approvals))
    is_a_yes &= not _may_defer(text, clauses, marks, situation)
    maker = ActBuilder(text, situation, is_exact, is_a_yes)
    values = [] if is_exact else _values(text, clauses, marks, situation)
    reading = Reading.of(words, clauses, maker.acts_of, values, source)
    reading = _with_commands(reading, commands, is_a_yes)
    thanks = [one.span for one in clauses if one.act == "thanks" and one.span in reading.small_talk]
    extra = [acts.Command(span=span, order=acts.CommandName.THANKS) for span in thanks]
    beyond = [Span(LONGEST_TEXT, len(words))] * (len(words) > LONGEST_TEXT)
    return replace(
        reading,
        acts=tuple(
            sorted(
                [*map(_doubted, reading.acts), *extra]
                if objects_below
                else [*reading.acts, *extra],
                key=lambda act: act.span,
            )
        ),
        small_talk=tuple(span for span in reading.small_talk if span not in thanks),
        unread=(*reading.unread, *beyond),
    )


def _labelled(
    text: str, context: str, marks: Sequence[Mark], situation: Situation
) -> tuple[list[Clause], str]:
    if labelled := situation.model.label(LABELS, context, without_smiles(text), marks):
        again = [own for one in labelled.clauses for own in read_again(one, text, marks, situation)]
        again = [unless_in_doubt(one, context) for one in again]
        tidy = tidied(again, text, _known(again, text, marks, situation), context)
        found = [own for one in tidy for own in _confirmed(one, text, context, situation)]
        is_local = any(one.confidence and not one.is_a_guess for one in tidy)
        return found, f"{'The local model read it.' * is_local} {labelled.account}".strip()
    # What is no exact form stays unread, and so holds back whatever it could qualify.
    clauses = []
    for sentence in sentences_in(text):
        clauses += _exact_at(sentence, text, context, situation) or [Clause(sentence, "other", 1.0)]
    return clauses, "There is no language model, so only exact forms were read."


def _known(
    clauses: Sequence[Clause], text: str, marks: Sequence[Mark], situation: Situation
) -> list[Mark]:
    """The envelopes, days and amounts in the text, and for a rule the payees in the ledger."""
    known = [mark for mark in marks if mark.name == "envelope"]
    known += [Mark("day", span) for span, _ in find_periods(text, situation.letter.written_on)]
    known += [Mark("amount", one.span) for one in find_amounts(text, situation.currency)]
    if any(one.act == "rule" for one in clauses):
        payees = find_mentions(text, list({one.payee for one in situation.recent}))
        known += [Mark("payee", one.span) for one in payees]
    return known


def _confirmed(clause: Clause, text: str, context: str, situation: Situation) -> list[Clause]:
    """Where the model and an exact form agree on a clause that has values, it is certain."""
    if clause.is_a_guess or not clause.confidence:
        return _exact_at(clause.span, text, context, situation) or [clause]
    exact = _exact_at(clause.span, text, context, situation)
    said = [one.act for one in exact]
    if clause.act == "yes" and said in (["no"], ["cancel"]):
        return exact
    is_courtesy = said and set(said) <= set(TALK) and not clause.roles
    if is_courtesy and (clause.act in TALK or (clause.act == "yes" and clause.confidence < SURE)):
        return exact
    is_open = clause.roles and clause.chance("doubt", "unsure") < 0.4
    return exact if is_open and said == [clause.act] and exact[0].roles else [clause]


def _exact_at(span: Span, text: str, context: str, situation: Situation) -> list[Clause]:
    return exact_clauses(" " * span.start + span.of(text), context, situation) or []


def _marks(text: str, context: str, situation: Situation) -> list[Mark]:
    listed = situation.listed if context in _ABOUT_CHARGES else ()
    return marks_in(
        text,
        situation.currency,
        situation.letter.categories,
        situation.owners,
        [one.payee for one in listed],
        [abs(one.transaction.amount).decimal for one in listed],
        {one.number for one in listed if one.number},
    )


def _says_yes(text: str, clauses: Sequence[Clause], *, is_typed: bool = False) -> bool:
    """A further request beside a yes is no doubt, unless it could be a condition of it.

    Before a question, a yes in the writer's own words may only lead in to it.
    """
    answer = [one for one in clauses if one.act in COMMON_ACTS]
    requests = [one for one in clauses if one not in answer]
    is_held = any(one.act in _AGAINST_A_YES or _may_be_a_condition(one, text) for one in requests)
    leads_in = any(
        yes.act == "yes" and question.act in FIGURES and is_a_nod(yes.span.of(text))
        for yes, question in pairwise(clauses)
    )
    # The envelopes and amounts in a yes are checked against the plan, so they cast no doubt.
    values = [role.span for one in answer for role in one.having("to", "from", "amount")]
    is_a_yes = verdict_of(text, answer, values) is Verdict.YES
    return is_a_yes and not is_held and (is_typed or not leads_in)


def _may_defer(
    text: str, clauses: Sequence[Clause], marks: Sequence[Mark], situation: Situation
) -> bool:
    """After a yes, words about another owner may leave the decision to them."""
    owners = (one.span for one in marks if one.name == "owner")
    others = [one for one in owners if situation.writer.isdisjoint(keys_of(one.of(text)))]
    after = dropwhile(lambda one: one.act != "yes", clauses)
    talk = (one for one in after if one.act in TALK and any(map(one.span.holds, others)))
    return any(together(one, ["yes", *TALK]) < CERTAIN for one in talk)


def _may_be_a_condition(request: Clause, text: str) -> bool:
    return has_a_condition(request.span.of(text)) or request.chances.get("hedge", 0) >= _A_HEDGE


def _values(
    text: str, clauses: Sequence[Clause], marks: Sequence[Mark], situation: Situation
) -> list[Span]:
    """What must not be passed over. The story inside a request may well name shops and days."""
    amounts = find_amounts(text, situation.currency)
    likely_money = [one.span for one in amounts if is_money(one, text)]
    money = [one.span for one in amounts if one.span in likely_money or one.typed[0].isdigit()]
    sure_money = [one.span for one in amounts if not one.is_bare or "." in one.typed]
    items = [mark.span for mark in marks if mark.name != "envelope" and mark.span in money]
    payees = find_mentions(text, [one.payee for one in situation.listed])
    items += [one.span for one in payees if one.span in [mark.span for mark in marks]]
    spelt = (one for one in find_mentions(text, situation.letter.names) if one.fit <= Fit.PLURAL)
    envelopes = [one.span for one in spelt]
    periods = find_periods(text, situation.letter.written_on)
    days = [span for span, _ in periods]
    listed_days = [
        span
        for span, period in periods
        if any(period.holds(one.transaction.date) for one in situation.listed)
        and period.first == period.last
    ]
    values = []
    for clause in clauses:
        if clause.act in TALK:
            own = [*money, *items, *envelopes, *days]
        elif clause.act == "hold" and not clause.roles:
            own = [*items, *days]
        elif clause.act in ("hedge", "no", "hold", "what", "why", "scan", "rules", "short"):
            own = []
        elif clause.act == "yes" and not clause.having("item"):
            own = [*money, *items, *envelopes, *listed_days]
        else:
            is_unnamed = clause.act in _PICK_ITEMS and not clause.having("item")
            own = [*sure_money, *(items if is_unnamed else [one for one in items if one in money])]
        if clause.act == "file" or (clause.act == "move" and clause.having("amount")):
            own += [one for one in likely_money if not any(map(one.overlaps, days))]
        if clause.act == "move" and all(map(clause.having, ("amount", "from", "to"))):
            # A whole move needs no other figure, so those that lead up to it are its reason.
            own = [one for one in own if one.start > clause.having("amount")[0].span.start]
        if clause.act == "file" and clause.having("item") and clause.having("amount")[1:]:
            # A split is of one transaction, so a further number of the list only counts something.
            own = [one for one in own if Mark("number", one) not in marks]
        # A request may say a value twice over. In a yes, it may be a count, as in "4 out of 4".
        may_repeat = clause.act not in (*TALK, "yes")
        used = {role.span.of(text).lower() for role in clause.roles if may_repeat}
        values += [
            one for one in own if clause.span.holds(one) and one.of(text).lower() not in used
        ]
    return values


def _with_commands(reading: Reading[Act], commands: Commands, is_a_yes: bool) -> Reading[Act]:
    """The "yes" that stood in for an APPLY is no act of its own."""
    approvals = [replace(one, is_plain=one.is_plain and is_a_yes) for one in commands.approvals]

    def stands_in(act: Act) -> bool:
        is_bare = isinstance(act, acts.Agree) and act.option is None and act.repeats is None
        return is_bare and any(act.span.overlaps(one.span) for one in approvals)

    kept = (act for act in reading.acts if not stands_in(act))
    return replace(reading, acts=(*kept, *approvals, *commands.modifiers))


def _doubted(act: Act) -> Act:
    return replace(act, is_plain=False) if isinstance(act, acts.Undo) else act
