"""Reads a mail into acts: by its exact form, or with a model."""

from collections.abc import Collection, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import partial

from steward.desks.property.conditions import EMERGENCIES, URGENT, Condition
from steward.desks.property.reading import (
    acts,
    clause_boundaries,
    danger_labels,
    danger_phrases,
    faults,
    recheck,
    staff,
)
from steward.desks.property.reading.acts import PropertyAct, PropertyReading, Sign
from steward.desks.property.reading.clauses import acts_of, chance, read_as
from steward.desks.property.reading.labels import LABELS, SECOND_LOOK, SUBJECT
from steward.desks.property.reading.masking import with_plain_names
from steward.desks.property.reading.questions import with_questions_heard
from steward.desks.property.reading.records import with_records_heard
from steward.desks.property.reading.unit_needs import names_a_rent
from steward.desks.property.reading.whole_mail import (
    WholeMailLabels,
    adds_nothing,
    is_only_a_remark,
    weighed,
)
from steward.language.consent import Verdict, exact_verdict
from steward.language.spans import Span
from steward.language.thanks import is_bare_thanks
from steward.language.words import any_of, bare
from steward.models.labels import Clause, Labelled, Labels, Mark, Model

_MOST_READ = 6000
"""Characters. What lies beyond them is unread, but for the floor of danger."""
_ASKS_NOTHING = ("junk", "remark", "document")
_NOT_FOR_US = ("junk", "unclear", "remark", "document", "vendor", "staff")
_LIKELY, _SURE, _UNLIKELY = 0.5, 0.8, 0.2
_BEYOND_DOUBT = 0.93
_WITHOUT_A_WORD = {"lead": 0.97, "balance": 0.9, "renewal": 0.9, "maintenance": 0.9}
"""The chance that each kind needs in a stranger's mail that has no word about homes. The model
alone takes too many bookings of hotels and taxis for leads."""
_OF_HOUSING = any_of(
    r"ap+[ae]?rt?[ae]?m[ae]?n?t[os]*|apts?|buildings?|rent\w*|leas\w+|sublet\w*|units?|flats?|lofts?"
    r"|studios?|\d? ?(?:bed(?:room)?s?|br|bd\w*)|\d{1,2}[a-h]|housing|homes?|house|condo|duplex"
    r"|place|propert(?:y|ies)|listing|listed|ad|sign|vacan\w+|mov(?:e|ing)|tours?|view(?:ing)?"
    r"|showing|see it|still (?:available|open)|deposit|appl(?:y|ication)|pets?|utilities|floor|live"
    r"|alquil\w+|departamento|estudio|rec[aá]maras?|cuartos?|habitaci\w+|anuncio|disponibles?"
)
_BY_KIND = {
    "maintenance": ("fault", ("fault", "detail", "unfixed", "status", "fixed", "alert", "access")),
    "lead": ("seek", ("seek", "visit", "time", "question", "cancel", "cannot", "leave")),
    "balance": ("balance", ("balance", "money", "paid", "question")),
    "renewal": ("renew", ("renew", "money", "leave", "question")),
    "resident_question": ("question", tuple(LABELS.acts)),
}
"""The act that a kind of mail is taken to hold, if it shows none of those that it usually does."""

Key = tuple[str, str]


@dataclass(frozen=True, slots=True)
class Studied:
    labelled: Mapping[Key, Labelled | None]


class NoLabels:
    """Stands for no model, where there is time only for the exact forms and the floor."""

    def label(self, labels: Labels, context: str, text: str, marks: Sequence[Mark] = ()) -> None:
        return None

    def likeness(self, text: str, others: Sequence[str]) -> None:
        return None

    def fit(self, question: str, policies: Sequence[tuple[str, str]]) -> None:
        return None

    def points(self, question: str) -> None:
        return None


@dataclass(frozen=True)
class PropertyReader:
    model: Model
    studied: Mapping[Key, Labelled | None] = field(default_factory=dict)
    """What was labelled before the commit began, by context and text."""
    _seen: dict[Key, Labelled | None] = field(default_factory=dict)
    _firms: Collection[str] | None = None
    """The vendors' names, while a colleague's mail is read."""

    @property
    def labelled(self) -> Mapping[Key, Labelled | None]:
        return dict(self._seen)

    def read(
        self,
        context: str,
        subject: str,
        words: str,
        people: Collection[str] = (),
        *,
        names_us: bool = False,
        firms: Collection[str] = (),
    ) -> PropertyReading:
        """`subject` is empty unless it is the mail's own. `people` are names in lower case.

        `names_us` if it names the property or one of its units, and so is no other business's.
        `firms` are the vendors' names, for a colleague's mail.
        """
        reader = replace(self, _firms=firms) if context in staff.CONTEXTS else self
        prose = partial(reader._read_prose, people=people, names_us=names_us)
        if context in staff.CONTEXTS:
            reading = staff.read_staff(context, subject, words, prose)
            is_told_us = context == "team" and staff.calls_us(reading.text)
            return with_records_heard(reading, self.model) if is_told_us else reading
        return prose(context, subject, words)

    def _read_prose(
        self, context: str, subject: str, words: str, people: Collection[str], names_us: bool
    ) -> PropertyReading:
        if not words.strip():
            subject, words = "", subject
        if not subject and (exact := _exact(words, people)):
            return exact
        heading = _heading(subject)
        reading = self._read(context, heading + words, len(heading), names_us)
        if subject and not reading.acts and reading.chance_of(*_BY_KIND) >= _LIKELY:
            return self._read(
                context, f"{subject}\n{words}", 0, names_us
            )  # The subject says it all.
        return reading

    def _read(self, context: str, text: str, body_at: int, names_us: bool) -> PropertyReading:
        labelled = self._masked(context, text[:_MOST_READ])
        signs = list(danger_phrases.signs_in(text))
        if labelled is None:
            source = "There is no model to read it."
            return _with_signs(
                PropertyReading(text, unread=(Span(body_at, len(text)),), source=source), signs
            )
        kinds = {kind: labelled.chances.get(f"kind={kind}", 0) for kind in LABELS.mail["kind"]}
        may_be_astray = context == "stranger" and not names_us
        second = None
        if recheck.is_needed(labelled, may_be_astray) or danger_labels.needs_a_second_look(
            labelled
        ):
            said = recheck.without_signature(labelled, text[:_MOST_READ])
            second = self._label(context, recheck.plainly(said), SECOND_LOOK)
        astray = kinds["junk"] if context == "stranger" else 0
        if may_be_astray:
            astray = recheck.elsewhere(labelled, second, text[:_MOST_READ])
            kinds = recheck.with_doubt(kinds, astray)
        is_elsewhere = astray >= (recheck.ELSEWHERE if may_be_astray else _SURE)
        if names_us and kinds["unclear"] < 1:
            kinds["unclear"] = 0
        elif context == "stranger" and not _is_of_housing(labelled, text):
            for kind in (one for one, bar in _WITHOUT_A_WORD.items() if kinds[one] < bar):
                kinds["unclear"], kinds[kind] = min(kinds["unclear"] + kinds[kind], 0.99), 0
        whole = WholeMailLabels(labelled.chances)
        clauses = [_below(one, body_at) for one in labelled.clauses if one.span.end > body_at]
        clauses = weighed(self._recut(clauses, text, whole, context), text, whole, context)
        if context == "stranger" and sum(kinds[kind] for kind in _NOT_FOR_US) >= _LIKELY:
            reading = _astray(text, clauses, kinds, whole, is_elsewhere=is_elsewhere)
        else:
            is_fresh = context in ("stranger", "tenant")
            reading = _accounted(text, clauses, kinds, whole, is_fresh=is_fresh)
        rest = [Span(_MOST_READ, len(text))] if text[_MOST_READ:].strip() else []
        # A guess clears no doubt, so a person still sees those words.
        guessed = [one.span for one in clauses if one.is_a_guess and one.span not in reading.unread]
        source = f"{reading.source} {labelled.account}".strip()
        unread = (*reading.unread, *guessed, *([] if kinds["junk"] >= _LIKELY else rest))
        reading = replace(
            reading,
            unread=unread,
            source=source,
            guessed=tuple(one.span for one in clauses if one.is_a_guess),
            kinds=kinds,
            summary=labelled.summary,
            is_courteous=any(one.act == "thanks" for one in clauses)
            or is_only_a_remark(clauses, whole),
        )
        signs += [
            _in_the_body(one, clauses)
            for one in danger_labels.signs_in(labelled, second, may_be_astray=may_be_astray)
            if not is_elsewhere and recheck.is_ours(one, astray)
        ]
        reading = _with_signs(reading, signs)
        is_asked = context in ("tenant", "account", "tour") and not reading.signs
        is_for_a_person = (whole.says("person=person_needed") or 0) >= _LIKELY
        return with_questions_heard(reading, self.model, is_for_a_person) if is_asked else reading

    def _recut(
        self, clauses: list[Clause], text: str, whole: WholeMailLabels, context: str
    ) -> list[Clause]:
        label = self._masked
        clauses = clause_boundaries.unbroken(clauses, text)
        several = (whole.says("trades=several_trades") or 0) >= _LIKELY
        clauses = [one for c in clauses for one in faults.one_trade_each(c, text, label, several)]
        if context in ("tenant", "repair"):
            clauses = [
                one for c in clauses for one in clause_boundaries.mended_and_not(c, text, label)
            ]
        if context == "repair":
            clauses = [one for c in clauses for one in clause_boundaries.yes_and_its_terms(c, text)]
        if context == "job":
            clauses = clause_boundaries.time_and_its_question(clauses, text, label)
        is_of_one = (whole.says("trades=one_trade") or 0) >= _LIKELY
        if context in staff.CONTEXTS:  # A colleague's orders may be for several homes.
            return clauses
        return faults.without_doubtful_faults(clauses, text, label, is_of_one)

    def _masked(self, context: str, text: str) -> Labelled | None:
        label = partial(self._label, context)
        return label(text) if self._firms is None else with_plain_names(text, self._firms, label)

    def _label(self, context: str, text: str, labels: Labels = LABELS) -> Labelled | None:
        key = context if labels is LABELS else f"{context} again", text
        if key not in self._seen:
            known = self.studied.get(key)
            self._seen[key] = known or self.model.label(labels, context, text)
        return self._seen[key]


def as_labelled(subject: str, words: str) -> str:
    """What the model is given of a mail."""
    return (_heading(subject) + words)[:_MOST_READ]


def _is_of_housing(labelled: Labelled, text: str) -> bool:
    seeking = (one.span.of(text) for one in labelled.clauses if chance(one, "seek") >= _SURE)
    return bool(_OF_HOUSING.search(bare(text[:_MOST_READ]))) or any(map(names_a_rent, seeking))


def _heading(subject: str) -> str:
    return f"{SUBJECT}{' '.join(subject.split())}\n" if subject else ""


def _exact(words: str, people: Collection[str]) -> PropertyReading | None:
    whole = Span(0, len(words))
    if not words.strip() or is_bare_thanks(words, people):
        return PropertyReading(
            words,
            small_talk=(whole,),
            kinds={"remark": 1.0} if words.strip() else {},
            is_courteous=bool(words.strip()),
        )
    if verdict := exact_verdict(words, people):
        is_a_nod = is_bare_thanks(f"{words} thanks", people)
        yes = acts.Yes(span=whole, words=words, is_a_nod=is_a_nod)
        return PropertyReading(
            words, (yes if verdict is Verdict.YES else acts.No(span=whole, words=words),)
        )
    return None


def _below(clause: Clause, body_at: int) -> Clause:
    return replace(clause, span=Span(max(clause.span.start, body_at), clause.span.end))


def _in_the_body(sign: Sign, clauses: list[Clause]) -> Sign:
    """What only the subject shows is true of the first thing that the mail says."""
    if not clauses or any(clause.span.overlaps(sign.span) for clause in clauses):
        return sign
    return replace(sign, span=min(clauses, key=lambda one: chance(one, "chat", "thanks")).span)


def _accounted(
    text: str,
    clauses: list[Clause],
    kinds: Mapping[str, float],
    whole: WholeMailLabels,
    *,
    is_fresh: bool,
) -> PropertyReading:
    """Of a mail that starts a thread, the clauses and the whole check each other."""
    found = {clause.span: acts_of(clause, text) for clause in clauses}
    likeliest = max(kinds, key=kinds.__getitem__)
    asks_nothing = sum(kinds[kind] for kind in _ASKS_NOTHING)
    is_taught = kinds[likeliest] == 1
    if (is_fresh and is_taught and likeliest in _ASKS_NOTHING) or is_only_a_remark(clauses, whole):
        return PropertyReading(text, small_talk=tuple(found))
    if is_fresh and clauses and likeliest in _BY_KIND and kinds[likeliest] >= _SURE:
        label, usual = _BY_KIND[likeliest]
        best = max(clauses, key=lambda one: chance(one, label))
        is_plain = kinds[likeliest] >= _BEYOND_DOUBT and not any(found.values())
        is_borne_out = is_taught or is_plain or chance(best, label) >= _UNLIKELY
        if is_borne_out and not any(one.act in usual and found[one.span] for one in clauses):
            labels = [label, "time"] if label == "seek" and best.having("when") else [label]
            found[best.span] = [act for one in labels if (act := read_as(one, best, text))]
    if is_fresh and asks_nothing >= _SURE:
        reports = (acts.Fault, acts.Unfixed)
        found = {at: [a for a in own if not isinstance(a, reports)] for at, own in found.items()}
    said = {clause.act for clause in clauses if found[clause.span]}
    idle = [one for one in clauses if not found[one.span] and adds_nothing(one, text, said, whole)]
    rest = [clause for clause in clauses if clause not in idle]
    read = PropertyReading.of(text, rest, lambda clause: found[clause.span])
    small_talk, unread = (*read.small_talk, *(clause.span for clause in idle)), read.unread
    if (
        is_fresh and not said and asks_nothing < _LIKELY
    ):  # It wants something, and no clause says what.
        small_talk, unread = (), tuple(found)
    return PropertyReading(text, read.acts, small_talk, unread, read.held, read.source)


def _astray(
    text: str,
    clauses: list[Clause],
    kinds: Mapping[str, float],
    whole: WholeMailLabels,
    *,
    is_elsewhere: bool,
) -> PropertyReading:
    """Strangers book tables and sell roofs in much the words of a renter or a tenant."""
    read = _accounted(text, clauses, kinds, whole, is_fresh=False)
    kept = read.each(acts.Invoice, acts.Price, *[acts.Legal] * (not is_elsewhere))
    kept += read.each(acts.Time) if kinds["vendor"] >= _LIKELY else []
    if kinds["junk"] >= _LIKELY:
        kept = [act for act in kept if isinstance(act, acts.Legal)]
    others = [one.span for one in clauses if one.span not in {act.span for act in kept}]
    if sum(kinds[kind] for kind in (*_ASKS_NOTHING, "vendor")) >= _LIKELY:
        return replace(read, acts=tuple(kept), small_talk=tuple(others), unread=())
    return replace(read, acts=tuple(kept), small_talk=(), unread=tuple(others))


def _with_signs(reading: PropertyReading, signs: list[Sign]) -> PropertyReading:
    """Words that show danger or an urgent fault report one, whatever else they were taken for."""
    gravest = sorted(dict.fromkeys(signs), key=lambda sign: list(Condition).index(sign.condition))
    added: list[PropertyAct] = []
    for sign in gravest:
        reports = (*reading.each(acts.Fault, acts.Unfixed, acts.Alert), *added)
        if sign.condition in (*EMERGENCIES, *URGENT) and not any(
            act.span.overlaps(sign.span) for act in reports
        ):
            words, trade = sign.span.of(reading.text), danger_phrases.TRADES.get(sign.condition)
            said = acts.Fault(span=sign.span, words=words, trade=trade) if trade else None
            added.append(said or acts.Alert(span=sign.span, words=words))

    def is_apart(span: Span) -> bool:
        return not any(act.span.holds(span) for act in added)

    return replace(
        reading,
        acts=tuple(sorted((*reading.acts, *added), key=lambda act: act.span)),
        small_talk=tuple(filter(is_apart, reading.small_talk)),
        unread=tuple(filter(is_apart, reading.unread)),
        signs=tuple(gravest),
    )
