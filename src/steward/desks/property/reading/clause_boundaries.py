"""Mends the model's cuts, where a clause was broken up or two pieces of news were run together."""

from collections.abc import Sequence
from dataclasses import replace

from steward.desks.property.reading.clauses import SURE, chance
from steward.desks.property.reading.faults import Label, alone
from steward.language.clauses import clauses_in, sentences_in
from steward.language.consent import Verdict, exact_verdict
from steward.language.sentences import is_question
from steward.language.spans import Span
from steward.models.labels import Clause, Role

_PASSED_ON = ("access", "prepare")
_LED_UP_TO = ("fault", "question", "seek", "balance", "renew", "time")
_FEW_WORDS = 6
_MOST_SENTENCES = 4
_A_HINT, _KNOWN = 0.2, 0.6
_PHRASES = ("when", "not", "thing", "about")
_INSIDE_A_PHRASE = ("", "of", "de", "of the", "of my")


def unbroken(clauses: Sequence[Clause], text: str) -> list[Clause]:
    """Words that are passed on lose their sense, or their "not", if a piece is cut out."""
    whole: list[Clause] = []
    for clause in clauses:
        if whole[1:] and clause.act == whole[-2].act and clause.act in _PASSED_ON:
            span = Span(whole[-2].span.start, clause.span.end)
            if len(clauses_in(span.of(text))) == 1:
                whole[-2:] = [replace(whole[-2], span=span)]
                continue
        last = whole[-1] if whole else clause
        span = Span(last.span.start, clause.span.end)
        is_one_sentence = bool(whole) and len(sentences_in(span.of(text)[:2000])) == 1
        if is_one_sentence and _is_broken_off(last, clause, text):
            whole[-1] = replace(clause, span=span, roles=(*last.roles, *clause.roles))
        elif (
            is_one_sentence
            and {last.act, clause.act} == {"aside", "answer"}
            and (_runs_on(last, text) or (last.act == "aside" and _introduces(last, text)))
        ):
            aside = last if last.act == "aside" else clause  # Half of a private remark is private.
            whole[-1] = replace(aside, span=span)
        elif whole and _is_one_question(last, clause, text, is_one_sentence):
            surer = max(last, clause, key=lambda one: (one.act == "seek", one.confidence))
            whole[-1] = replace(surer, span=span, roles=(*last.roles, *clause.roles))
        elif (
            is_one_sentence
            and last.act in (*_PASSED_ON, "tell", "time")
            and _is_part(clause, last, text)
        ):
            whole[-1] = replace(last, span=span, roles=(*last.roles, *clause.having("when")))
        elif is_one_sentence and clause.act in _LED_UP_TO and _is_part(last, clause, text):
            whole[-1] = replace(clause, span=span, roles=(*last.having("when"), *clause.roles))
        else:
            whole.append(clause)
    return [_with_whole_roles(clause, text) for clause in whole]


def yes_and_its_terms(clause: Clause, text: str) -> list[Clause]:
    """To "may a contractor come in?", "Sure, if they ring first" is a yes, on terms."""
    pieces = [one.moved(clause.span.start) for one in clauses_in(clause.span.of(text))]
    is_two = clause.act == "hedge" and pieces[1:]
    if not is_two or exact_verdict(pieces[0].of(text)) is not Verdict.YES:
        return [clause]
    terms = replace(clause, span=Span(pieces[1].start, clause.span.end))
    return [Clause(pieces[0], "yes", 1.0, chances={"yes": 1.0}), terms]


def mended_and_not(clause: Clause, text: str, label: Label) -> list[Clause]:
    """The model may run "The tap is fine now. Nobody came about the door." together."""
    sentences = [one.moved(clause.span.start) for one in sentences_in(clause.span.of(text))]
    if clause.act not in ("fixed", "unfixed") or not 1 < len(sentences) <= _MOST_SENTENCES:
        return [clause]
    each = [one for span in sentences if (one := alone(span, text, "repair", label))]
    is_mended = any(one.act == "fixed" and one.confidence >= SURE for one in each)
    is_left = any(chance(one, "unfixed", "status") >= SURE for one in each)
    return each if is_mended and is_left and len(each) == len(sentences) else [clause]


def time_and_its_question(clauses: Sequence[Clause], text: str, label: Label) -> list[Clause]:
    """ "Does that suit her?" is a part of a vendor's time, and no question for the office.

    The model takes all that a vendor asks for one act. In a renter's mail it tells a question
    that has a subject of its own from one that has none.
    """
    found: list[Clause] = []
    for clause in clauses:
        words = clause.span.of(text)
        is_short = words.endswith("?") and len(words.split()) <= _FEW_WORDS + 1
        follows = is_short and clause.act == "other" and bool(found) and found[-1].act == "time"
        again = alone(clause.span, text, "tour", label) if follows else None
        if again and not again.roles and chance(again, "hedge", "time", "yes", "chat") >= SURE:
            found[-1] = replace(found[-1], span=Span(found[-1].span.start, clause.span.end))
        else:
            found.append(clause)
    return found


def _runs_on(clause: Clause, text: str) -> bool:
    """Whether it ends between two words, with no mark to part it from the next."""
    return text[clause.span.end - 1].isalnum() and text.startswith(" ", clause.span.end)


def _introduces(clause: Clause, text: str) -> bool:
    """Whether it ends in a colon, and is more than a name."""
    words = clause.span.of(text)
    return words.endswith(":") and " " in words


def _is_broken_off(first: Clause, second: Clause, text: str) -> bool:
    """As the first word or two of a sentence may be."""
    if first.act == second.act == "fixed" and not (first.roles or second.roles):
        # Which orders it closes, and which it spares, is read from the whole of it.
        return chance(second, "fault") < _A_HINT
    is_short = len(first.span.of(text).split()) <= 2 and not first.roles
    return first.act == second.act and is_short and _runs_on(first, text)


def _is_one_question(first: Clause, second: Clause, text: str, is_one_sentence: bool) -> bool:
    """A statement leads up to a question or follows it, or a part of one has no subject."""
    if second.act != "question" or first.act not in ("question", "seek"):
        return False
    if first.act == "seek":
        return is_one_sentence and not (second.having("about") or is_question(second.span.of(text)))
    if is_one_sentence:
        is_an_opening = not (first.having("about") or is_question(first.span.of(text)))
        return is_an_opening or not second.having("about")
    asks = [is_question(one.span.of(text)) for one in (first, second)]
    return asks == [True, False] or (not asks[0] and first.span.of(text).endswith((".", "!")))


def _with_whole_roles(clause: Clause, text: str) -> Clause:
    """ "Wednesday 4 March" is one time, and its 4 alone would be read as an hour."""
    roles: list[Role] = []
    for role in clause.roles:
        gap = text[roles[-1].span.end : role.span.start] if roles else "."
        is_next = gap.strip(" ") in _INSIDE_A_PHRASE and roles[-1].name == role.name
        if is_next and role.name in _PHRASES:
            role = replace(role, span=Span(roles.pop().span.start, role.span.end))
        roles.append(role)
    return replace(clause, roles=tuple(roles))


def _is_part(piece: Clause, neighbour: Clause, text: str) -> bool:
    """Whether it is in doubt, and is only a few words or may well do what its neighbour does."""
    is_known = max(piece.confidence, chance(piece, "chat", "thanks")) >= _KNOWN
    is_short = len(piece.span.of(text).split()) <= _FEW_WORDS
    is_hinted = piece.act != neighbour.act and chance(piece, neighbour.act) >= _A_HINT
    if neighbour.act == "time":  # Words that rule a time out must stay apart from it.
        return not is_known and is_hinted and piece.act != "cannot" and not piece.having("not")
    return not is_known and (is_short or is_hinted)
