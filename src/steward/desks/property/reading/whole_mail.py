"""Lets what the model says of a whole mail settle what its single clauses leave in doubt.

The model judges each mail twice: clause by clause, and as a whole. The two err on different mails,
so what ends something needs both, and a faint doubt that the whole does not share troubles nobody.
"""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import partial

from steward.desks.property.reading.clauses import LIKELY, SURE, chance, trade_of
from steward.desks.property.reading.contact import phone_in
from steward.desks.property.reading.labels import FOR_A_PERSON
from steward.desks.property.reading.visits import names_a_day
from steward.language.consent import has_a_condition, has_a_hedge
from steward.language.sentences import is_question
from steward.models.labels import Clause

_FAINT = 0.7
"""A clause whose act is less likely than this is in doubt."""
_RULED_OUT = 0.2
"""A choice for the whole mail that is less likely than this counts as not made."""
_A_TRACE, _A_HINT = 0.1, 0.25
_A_RIVAL = 0.35
"""The chance at which an act that nothing else in the mail covers must not be passed over."""
_NEEDED, _PLAINLY, _CLEARLY = 0.65, 0.8, 0.85
_PLAUSIBLE, _PLAUSIBLE_ALONE = 0.3, 0.45
"""A clause that is less likely than this to add nothing is never passed over. It needs more if
the mail would then get no answer at all."""

_LITTLE_MORE_THAN_A_TIME = 5
"""Words. A longer doubt that names a day may well be a real one."""

_TALK = ("chat", "thanks")
_OF_STAFF = ("team", "asked", "page")
_ASKING = ("question", "balance", "status", "renew", "seek")
_OF_A_VISIT = ("access", "detail")
_FOR_A_VENDOR = (*_OF_A_VISIT, "fault", "status", "time", "yes")
_OF_A_KIND = {"balance": "balance", "renewal": "renew"}
_ENDINGS = {"yes", "fixed", "cancel", "leave", "decline"}
_CAN_BE_HEDGED = {*_ENDINGS, "time", "cannot", "renew", "access", "dispatch", "tell", "answer"}
_OF_A_HOME = ("seek", "visit", "time", "yes")
_COVERS: Mapping[str, Sequence[str]] = {
    "fault": ("detail", "status", "unfixed", "dispatch"),
    "detail": ("fault",),
    "access": ("detail", "yes", "cannot"),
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
class WholeMailLabels:
    """What the model says of a mail as a whole. An LLM, and a home's lessons, say none of it."""

    chances: Mapping[str, float]

    def says(self, choice: str) -> float | None:
        return self.chances.get(choice)

    def rules_out(self, choice: str) -> bool:
        return self.chances.get(choice, 1) < _RULED_OUT


def weighed(
    clauses: Sequence[Clause], text: str, whole: WholeMailLabels, context: str
) -> list[Clause]:
    found = [_as_a_time(_in_its_context(one, context, whole), text, context) for one in clauses]
    is_left = any(one.act == "unfixed" and one.confidence >= LIKELY for one in found)
    if not is_left and context not in _OF_STAFF:
        found = _borne_out(found, whole.says("work=finished"), "fixed", ("cancel", "mine"))
    if context == "tour" and not any(one.act == "time" for one in found):
        found = _borne_out(found, whole.says("plan=called_off"), "cancel", ("leave", "no"))
    for kind, act in _OF_A_KIND.items() if context in ("tenant", "account") else ():
        found = _of_its_kind(found, text, whole.says(f"kind={kind}") or 0, act)
    if any(one.act == "balance" and one.confidence >= SURE for one in found):
        # A remark that may not be a dispute still reaches a person, but holds no figure back.
        found = [
            _read_as(one, "other", one.confidence, ("money",))
            if one.act == "money" and LIKELY <= one.confidence < SURE
            else one
            for one in found
        ]
    is_reported = any(one.act == "fault" and one.confidence >= SURE for one in found)
    if context == "repair" or (context == "tenant" and is_reported):
        found = [_for_the_vendor(one, text) for one in found]
    return found if context in _OF_STAFF else _with_one_for_a_person(found, whole)


def is_only_a_remark(clauses: Sequence[Clause], whole: WholeMailLabels) -> bool:
    """ "Let me think it over" is a doubt that has nothing to qualify, and asks for nothing."""
    return (whole.says("kind=remark") or 0) >= _PLAINLY and all(
        chance(one, "hedge", *_TALK, *["yes"] * (one.act == "thanks")) >= _FAINT
        and not one.is_a_guess
        for one in clauses
    )


def adds_nothing(clause: Clause, text: str, said: Collection[str], whole: WholeMailLabels) -> bool:
    """For a clause that gave no act, beside others that gave those that are `said`."""
    covered = {*_TALK, *said, *(one for act in said for one in _COVERS.get(act, ()))}
    covered |= {"invoice"} | ({"hedge"} if said and _CAN_BE_HEDGED.isdisjoint(said) else set())
    # A vendor's order that has a new date stays open, whatever is done so far.
    covered |= {"fixed"} if "time" in said and (whole.says("kind=vendor") or 0) >= LIKELY else set()
    covered |= {"yes"} if said and clause.act == "thanks" else set()
    is_a_thing = clause.having("thing") and not whole.rules_out("trades=several_trades")
    covered |= {"fault"} if whole.rules_out("kind=maintenance") and "question" in said else set()
    covered -= {"fault"} if is_a_thing else set()
    is_asked = is_question(clause.span.of(text))
    if clause.having("about") and is_asked:
        return False
    covered |= {*_ASKING} if said and not is_asked and clause.act not in _ASKING else set()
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


def _in_its_context(clause: Clause, context: str, whole: WholeMailLabels) -> Clause:
    """A renter has no account, and their question on no subject of its own is about a vacancy."""
    if context == "tour" and chance(clause, "balance") >= _A_HINT:
        return _read_as(clause, "seek", chance(clause, "seek", "balance"), ("balance",))
    if context == "tour" and clause.act == "time" and chance(clause, "yes") >= _A_HINT:
        return _read_as(clause, "time", chance(clause, "time", "yes"), ("yes",))  # Both accept it.
    if context == "tour" and clause.act == "status":
        return _read_as(clause, "status", chance(clause, "status", "visit"), ("visit",))
    if context in _OF_STAFF and clause.act in ("fixed", "cancel"):
        # It is an order, and it is carried out only if just one open order or tour fits it.
        together = chance(clause, "fixed", "cancel", "mine", "yes")
        is_plain = (
            together >= _NEEDED and clause.confidence >= chance(clause, clause.act) - _A_TRACE
        )
        is_finished = (whole.says("work=finished") or 0) >= _PLAINLY
        is_plain |= clause.act == "fixed" and is_finished and clause.confidence >= LIKELY
        return _read_as(clause, clause.act, max(together, SURE), ()) if is_plain else clause
    is_bare = clause.act in ("question", "seek") and not clause.having("about")
    if context in ("stranger", "tour") and is_bare and chance(clause, "seek") >= _A_HINT:
        return _read_as(clause, "seek", chance(clause, "seek", "question"), ("question",))
    return clause


def _as_a_time(clause: Clause, text: str, context: str) -> Clause:
    """Only a wanted time is marked as one, so the mark vouches for the act.

    Where we have asked for a time, so does any time that stands in a doubtful yes.
    """
    words, is_an_answer = clause.span.of(text), clause.act in ("yes", "hedge")
    is_faint = clause.confidence < LIKELY and clause.act in ("time", *_TALK)
    is_marked = is_faint and clause.having("when") and chance(clause, "time") >= _A_HINT
    is_asked = context in ("tour", "job") and is_an_answer and clause.confidence < SURE
    is_asked &= clause.act == "yes" or len(words.split()) <= _LITTLE_MORE_THAN_A_TIME
    if (is_marked or (is_asked and names_a_day(words))) and not has_a_condition(words):
        return _read_as(clause, "time", SURE, ("hedge",))
    return clause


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
        return [
            _read_as(one, act, together, (*allies, "unfixed")) if one is best else one
            for one in clauses
        ]
    return [
        replace(one, confidence=min(one.confidence, together)) if one.act == act else one
        for one in clauses
    ]


def _of_its_kind(clauses: list[Clause], text: str, as_a_whole: float, act: str) -> list[Clause]:
    """In a mail about the balance, the question that may be about the balance is."""
    best = max(clauses, key=lambda one: chance(one, act), default=None)
    if best is None or best.act not in _ASKING or as_a_whole < _FAINT or best.is_a_guess:
        return clauses
    # One that was taken for another question never becomes a sure one.
    together = (chance(best, act) + as_a_whole) / 2 if best.act == act else _FAINT
    together = max(together, chance(best, act))
    is_likely = chance(best, act) >= _A_TRACE and is_question(best.span.of(text))
    # A question on a subject of its own must never get the answer to another.
    is_likely &= best.act == act or not best.having("about")
    return [_read_as(c, act, together, _ASKING) if c is best and is_likely else c for c in clauses]


def _for_the_vendor(clause: Clause, text: str) -> Clause:
    """Whichever of several things a doubtful clause is, its words are what the vendor needs.

    A phone number vouches for the way in.
    """
    words, likeliest = clause.span.of(text), max(_OF_A_VISIT, key=partial(chance, clause))
    if clause.act == "yes" and clause.confidence >= LIKELY and not has_a_hedge(words):
        # Terms of entry make a yes sound hedged.
        return _read_as(clause, "yes", chance(clause, "yes", "hedge", "access"), ("hedge",))
    if clause.act == "hedge" and chance(clause, "yes") >= _A_HINT and not has_a_hedge(words):
        return _read_as(clause, "thanks", chance(clause, "yes", "hedge"), ("yes", "hedge"))
    if clause.is_a_guess or chance(clause, likeliest) < _A_TRACE or clause.act == "fixed":
        return clause
    if clause.act in (*FOR_A_PERSON, "question") and phone_in(words, is_all_theirs=True):
        return _read_as(clause, "access", SURE, ())
    is_new = clause.act == "fault" and clause.chance("trade", trade_of(clause)) >= _FAINT
    is_own = is_new or clause.act in ("time", "yes") or clause.confidence >= _FAINT
    together = chance(clause, *_FOR_A_VENDOR)
    return clause if is_own or together < _FAINT else _read_as(clause, likeliest, together, ())


def _with_one_for_a_person(clauses: list[Clause], whole: WholeMailLabels) -> list[Clause]:
    """If no clause says why the mail needs a person, the doubtful one likeliest to is taken to."""
    doubtful = [one for one in clauses if one.confidence < _FAINT and not one.is_a_guess]
    if not doubtful or any(one.act in FOR_A_PERSON for one in clauses):
        return clauses
    best = max(doubtful, key=lambda one: chance(one, *FOR_A_PERSON))
    act = max(FOR_A_PERSON, key=lambda one: chance(best, one))
    # What Steward would otherwise act on needs less against it than what it would pass over.
    is_torn = best.act in _ASKING and chance(best, act) >= _A_HINT
    if (whole.says("person=person_needed") or 0) < (_PLAUSIBLE if is_torn else _NEEDED):
        return clauses
    return [
        replace(c, act=act, confidence=LIKELY, chances={act: LIKELY}) if c is best else c
        for c in clauses
    ]


def _read_as(clause: Clause, act: str, confidence: float, in_place_of: Sequence[str]) -> Clause:
    chances = {**clause.chances, **dict.fromkeys(in_place_of, 0.0), act: confidence}
    return replace(clause, act=act, confidence=confidence, chances=chances)
