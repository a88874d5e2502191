"""Lets what the model says of a whole mail settle what its single clauses leave in doubt.

The model judges each mail twice: clause by clause, and as a whole. The two err on different mails,
so what ends something needs both, and a faint doubt that the whole does not share troubles nobody.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace

from steward.desks.property.directory import Trade
from steward.desks.property.reading.clauses import LIKELY, SURE, chance
from steward.desks.property.reading.labels import FOR_A_PERSON
from steward.desks.property.reading.sentences import is_question
from steward.language.consent import has_a_condition
from steward.models.labels import Clause

_FAINT = 0.7
"""An act that is less likely than this gives way where the whole mail speaks against it."""
_RULED_OUT = 0.2
"""A choice for the whole mail that is less likely than this counts as not made."""
_A_TRACE, _A_HINT = 0.1, 0.25
_A_RIVAL = 0.35
"""The chance at which an act that nothing else in the mail covers must not be passed over."""
_CLEAR_TRADE = 0.6
_NEEDED, _CLEARLY = 0.65, 0.85
_PLAUSIBLE, _PLAUSIBLE_ALONE = 0.3, 0.45
"""A clause that is less likely than this to add nothing is never passed over. It needs more if
the mail would then get no answer at all."""

_TALK = ("chat", "thanks")
_OF_STAFF = ("team", "asked", "page")
_ENDINGS = {"yes", "fixed", "cancel", "leave", "decline"}
_OF_A_HOME = ("seek", "visit", "time", "yes")
_COVERS: Mapping[str, Sequence[str]] = {
    "fault": ("detail", "status", "unfixed", "dispatch"),
    "detail": ("fault",),
    "access": ("detail", "yes"),
    "fixed": ("detail", "invoice", "yes", "cancel"),
    "unfixed": ("detail", "status", "fault"),
    "status": ("detail",),
    "time": (*_OF_A_HOME, "cannot", "status"),
    "cannot": ("no", "visit"),
    "cancel": ("no", "cannot", "leave"),
    "leave": ("no", "cancel"),
    "seek": _OF_A_HOME[:2],
    "visit": ("seek", "yes"),
    "question": ("seek",),
    "balance": ("paid",),
}
"""With each act, those that would add nothing to it. Beside a fault, "send someone" is no news."""


@dataclass(frozen=True, slots=True)
class Whole:
    """What the model says of a mail as a whole. An LLM, and a home's lessons, say none of it."""

    chances: Mapping[str, float]

    def says(self, choice: str) -> float | None:
        return self.chances.get(choice)

    def rules_out(self, choice: str) -> bool:
        return self.chances.get(choice, 1) < _RULED_OUT


def weighed(clauses: Sequence[Clause], text: str, whole: Whole, context: str) -> list[Clause]:
    found = [_as_a_question(_in_its_context(one, context), text) for one in clauses]
    found = [_given_way(one, whole) for one in found]
    if not any(one.act == "unfixed" and one.confidence >= LIKELY for one in found):
        found = _borne_out(found, whole.says("work=finished"), "fixed", ("cancel", "mine"))
    if context == "tour":
        found = [_called_off(one) for one in found]
    if context == "tour" and not any(one.act == "time" for one in found):
        found = _borne_out(found, whole.says("plan=called_off"), "cancel", ("leave", "no"))
    if any(one.act == "time" for one in found):
        found = [_as_a_time(one) for one in found]
    if any(one.act == "fault" and one.confidence >= SURE for one in found):
        found = [_as_a_plea(one, whole) for one in found]
    if context == "repair" and any(one.act == "access" for one in found):
        found = [_on_its_terms(one) for one in found]
    if context not in _OF_STAFF and (whole.says("person=person_needed") or 0) >= _NEEDED:
        found = _with_one_for_a_person(found)
    return _without_doubtful_trades(found)


def adds_nothing(clause: Clause, text: str, said: Collection[str], whole: Whole) -> bool:
    """For a clause that gave no act, beside others that gave those that are `said`."""
    covered = {*_TALK, *said, *(one for act in said for one in _COVERS.get(act, ()))}
    is_a_thing = clause.having("thing") and not whole.rules_out("trades=several_trades")
    covered |= {"fault"} if whole.rules_out("kind=maintenance") and "question" in said else set()
    covered -= {"fault"} if is_a_thing else set()
    if clause.having("about") and is_question(clause.span.of(text)):
        return False
    rivals = {
        act: own for act, own in clause.chances.items() if "=" not in act and act not in covered
    }
    could_qualify = rivals.get("hedge", 0) >= _A_HINT or has_a_condition(clause.span.of(text))
    if clause.is_a_guess or not clause.confidence or (could_qualify and _ENDINGS & {*said}):
        return False
    if said and chance(clause, *covered) >= _FAINT:
        return True
    if chance(clause, *covered) < (_PLAUSIBLE if said else _PLAUSIBLE_ALONE):
        return False
    return whole.rules_out("person=person_needed") and max(rivals.values(), default=0) < _A_RIVAL


def _in_its_context(clause: Clause, context: str) -> Clause:
    """A renter has no account, so the rent that they ask after is that of a vacancy."""
    if context != "tour" or chance(clause, "balance") < _A_HINT:
        return clause
    return _read_as(clause, "seek", chance(clause, "seek", "balance"), ("balance",))


def _as_a_question(clause: Clause, text: str) -> Clause:
    """Only a question's subject is marked as one. What asks about it is no chat and no listing."""
    is_faint = clause.act in (*_TALK, "seek") and clause.confidence < _FAINT
    is_marked = clause.having("about") and chance(clause, "question") >= _RULED_OUT
    asks = is_question(clause.span.of(text)) or chance(clause, "question") >= _A_RIVAL
    if is_faint and is_marked and asks:
        return _read_as(clause, "question", _FAINT, ())
    return clause


def _called_off(clause: Clause) -> Clause:
    """Torn between calling a tour off and not making it, it means at least the lesser."""
    is_torn = clause.act == "cancel" and clause.confidence < LIKELY
    together = chance(clause, "cancel", "cannot")
    return _read_as(clause, "cannot", together, ("cancel",)) if is_torn else clause


def _given_way(clause: Clause, whole: Whole) -> Clause:
    against = {"unfixed": "work=unfinished"} | dict.fromkeys(FOR_A_PERSON, "person=person_needed")
    is_faint = chance(clause, clause.act) < _FAINT and not clause.is_a_guess
    if not (is_faint and clause.act in against and whole.rules_out(against[clause.act])):
        return clause
    return _read_as(clause, "chat", chance(clause, "chat", clause.act), (clause.act,))


def _borne_out(
    clauses: list[Clause], as_a_whole: float | None, act: str, allies: Sequence[str]
) -> list[Clause]:
    """The clause that is likeliest to be `act` is as sure as it and the whole mail are together."""
    best = max(clauses, key=lambda one: chance(one, act), default=None)
    if as_a_whole is None or best is None or chance(best, act) < _A_TRACE or best.is_a_guess:
        return clauses
    if act == "fixed":  # Any hint of work that is left speaks against it.
        as_a_whole -= max(chance(one, "unfixed") for one in clauses)
    if chance(best, act) >= _A_HINT and as_a_whole >= _CLEARLY:
        allies = (*allies, "thanks", "yes")  # Glad words say nothing against it.
    together = (chance(best, act, *allies) + as_a_whole) / 2
    if together >= SURE:
        return [_read_as(one, act, together, allies) if one is best else one for one in clauses]
    return [
        replace(one, confidence=min(one.confidence, together)) if one.act == act else one
        for one in clauses
    ]


def _as_a_time(clause: Clause) -> Clause:
    """Only a wanted time is marked as one, so the mark vouches for the act."""
    is_faint = clause.act in _TALK or (clause.act == "time" and clause.confidence < LIKELY)
    is_a_part = is_faint and clause.having("when") and chance(clause, "time") >= _A_HINT
    return _read_as(clause, "time", SURE, ()) if is_a_part else clause


def _on_its_terms(clause: Clause) -> Clause:
    """Terms of entry make the yes before them sound hedged, and they are passed on with it."""
    is_a_yes = clause.act == "yes" and clause.confidence >= LIKELY
    return (
        _read_as(clause, "yes", chance(clause, "yes", "hedge", "access"), ("hedge",))
        if is_a_yes
        else clause
    )


def _with_one_for_a_person(clauses: list[Clause]) -> list[Clause]:
    """If no clause says why the mail needs a person, the doubtful one likeliest to is taken to."""
    doubtful = [one for one in clauses if one.confidence < _FAINT and not one.is_a_guess]
    if not doubtful or any(one.act in FOR_A_PERSON for one in clauses):
        return clauses
    best = max(doubtful, key=lambda one: chance(one, *FOR_A_PERSON))
    act = max(FOR_A_PERSON, key=lambda one: chance(best, one))
    return [
        replace(c, act=act, confidence=LIKELY, chances={act: LIKELY}) if c is best else c
        for c in clauses
    ]


def _as_a_plea(clause: Clause, whole: Whole) -> Clause:
    """Beside a fault, a faint question that may as well be more of it only asks for the repair."""
    of_it = chance(clause, "fault", "status", "dispatch")
    is_faint = clause.act in ("question", "status") and clause.confidence < _FAINT
    if is_faint and of_it >= _A_HINT and whole.rules_out("person=person_needed"):
        return _read_as(clause, "chat", chance(clause, "chat", "question") + of_it, ("question",))
    return clause


def _without_doubtful_trades(clauses: list[Clause]) -> list[Clause]:
    """A fault whose trade is in doubt goes with the one before it, if that is its second choice.

    So no second vendor is sent for "I think the timer has gone", after a broken dishwasher.
    """
    found: list[Clause] = []
    for clause in clauses:
        if clause.act == "fault" and found and found[-1].act == "fault":
            earlier = max(Trade, key=lambda one: found[-1].chance("trade", one))
            surest = max(clause.chance("trade", one) for one in Trade)
            if surest < _CLEAR_TRADE and clause.chance("trade", earlier) >= _RULED_OUT:
                clause = replace(clause, chances={**clause.chances, f"trade={earlier}": 1.0})
        found.append(clause)
    return found


def _read_as(clause: Clause, act: str, confidence: float, in_place_of: Sequence[str]) -> Clause:
    chances = {**clause.chances, **dict.fromkeys(in_place_of, 0.0), act: confidence}
    if confidence < chances.get(clause.act, 0) and act != clause.act:
        return clause
    return replace(clause, act=act, confidence=confidence, chances=chances)
