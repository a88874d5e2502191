"""Makes whole mails to a property desk out of the written lines."""

import random
import re
import zlib
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import replace
from itertools import accumulate
from pathlib import Path

from steward.desks.property.reading.labels import (
    DANGERS,
    FOR_A_PERSON,
    LABELS,
    SUBJECT,
    URGENT_FAULTS,
)
from training import notation
from training.notation import Line, Piece, Segment
from training.property.blanks import FILLERS

BLANKS = tuple(FILLERS)
__all__ = ["BLANKS", "LABELS", "apart", "mails"]

_TEXT = Path(__file__).parent / "text"
_ASSENT = _TEXT.parent.parent / "assent" / "text"
_PADDING = ("greetings", "stories", "signatures", "pleas", "reassurances", "patience")
_ASKING = ("yesno", "yesno", "repair", "account", "tour")
_ASSENT_SHARE = 0.08
_FAULTS_SHARE = 0.1
"""Of the stream, the share of lists of short faults, each of which keeps its own trade."""
_BURIED_SHARE = 0.05
"""Of the stream, the share of long calm mails with one more clause somewhere inside."""
_WHOLE_SHARE = 0.09
"""Of the stream, the share of lines that have only labels of the whole mail."""
_LONG = 250
"""A line of more characters is drawn less often, since it costs more to learn from."""

_SENDERS = {
    "stranger": "stranger",
    "tour": "stranger",
    "tenant": "tenant",
    "repair": "tenant",
    "account": "tenant",
    "vendor": "vendor",
    "job": "vendor",
    "team": "team",
    "asked": "team",
    "page": "team",
    "yesno": "anyone",
}
_KINDS = {
    "maintenance": {"fault", "alert", "unfixed"},
    "matter": {"legal", "outside"},
    "lead": {"seek", "visit"},
    "renewal": {"renew"},
    "balance": {"balance"},
}
_COURTESIES = {"chat", "thanks"}
_STAND_ALONE = {
    "tenant": {"fault", "alert", "question", "balance", "renew", "complaint"},
    "stranger": {"seek", "question"},
}
"""Acts that mean the same when they are added to another mail from such a sender."""
_ADDED = {
    "job": {"prepare", "other", "invoice", "detail"},
    "repair": {"access", "question", "status"},
    "tour": {"question"},
    "asked": {"aside", "dispatch", "tell"},
    "page": {"dispatch", "tell"},
    "team": {"fault", "fixed", "tell", "status"},
}
"""The same for single clauses, within one context."""
_BUSY = {"job": 1.3, "repair": 1.4, "tour": 1.3, "account": 1.5, "team": 1.2}
"""Contexts in which more mail comes than was written."""
_GRAVE = (1.1, 2.0)
"""The weight of danger among the lines with clauses, and among those without."""
_ANY_SUBJECTS = ("Hello", "question", "{unit}", "Quick question", "hi", "Following up", "Help")
_SUBJECTS = {
    "lead": (
        *("Apartment", "Your listing", "Inquiry", "availability", "Tour", "Viewing request"),
        *("Interested in {unit}", "Moving soon", "For rent sign", "Información"),
    ),
    "maintenance": ("Repair", "Maintenance request", "problem", "Second request", "Reparación"),
    "renewal": ("Lease", "Renewal", "Next year", "Your offer", "staying", "Contrato"),
    "balance": ("Balance", "My account", "rent", "Statement", "Saldo"),
    "matter": ("Notice", "Application", "Regarding {unit}", "Request"),
}
_TRADESMEN = {
    "plumbing": ("the plumber", "a plumber"),
    "electrical": ("the electrician", "an electrician"),
    "hvac": ("the heating people", "an HVAC tech"),
    "appliance": ("an appliance tech", "the repairman"),
    "pest": ("pest control", "the exterminator", "the bug guy"),
    "locksmith": ("a locksmith",),
    "general": ("the handyman", "maintenance", "a carpenter"),
}
_OPENS_A_SENTENCE = re.compile(r"(?!And|Also|But|Plus|Oh|Second|Y )[A-Z]")
_BETWEEN_SENTENCES = re.compile(r"(?<=[a-z]{3}[.!?]) (?=\w)")
_MOVES_TO = {"tenant": ("repair", "account"), "stranger": ("tour",)}


def mails(rng: random.Random) -> Iterator[Line]:
    """Never ends."""
    lines = [line for line in _written() if not _is_apart(line)]
    tagged = [line for line in lines if line.segments[0].act]
    whole = [line for line in lines if not line.segments[0].act]
    assent = _read(_ASSENT.glob("*.txt"))
    padding = {name: _read(_TEXT.glob(f"{name}*.txt")) for name in _PADDING}
    mixer = _Mixer(rng, tagged, whole, padding)
    pools = [(pool, list(accumulate(map(_weight, pool)))) for pool in (tagged, whole)]
    while True:
        if rng.random() < _ASSENT_SHARE:
            line = rng.choice(assent)
            is_plain = all(segment.act != "other" for segment in line.segments)
            yield replace(line, context=rng.choice(_ASKING) if is_plain else line.context)
        elif rng.random() < _FAULTS_SHARE:
            yield _filled(mixer.mixed(mixer.list_of_faults()), rng)
        elif rng.random() < _BURIED_SHARE:
            yield _filled(mixer.buried(), rng)
        else:
            pool, weights = pools[rng.random() < _WHOLE_SHARE]
            (line,) = rng.choices(pool, cum_weights=weights)
            yield _filled(mixer.mixed(line), rng)


def apart(rng: random.Random) -> list[Line]:
    """The lines that are kept out of training, to calibrate the model's confidence."""
    kept = [*filter(_is_apart, _written()), *_read(_TEXT.with_name("apart").glob("*.txt"))]
    return [_as_written(line, rng) for line in kept]


def by_file(rng: random.Random) -> dict[str, list[Line]]:
    """The lines that may be trained on, each as it was written, by the name of their file."""
    return {
        path.stem: [_as_written(line, rng) for line in _read([path]) if not _is_apart(line)]
        for path in sorted(_TEXT.glob("*.txt"))
    }


def _as_written(line: Line, rng: random.Random) -> Line:
    return _filled(_labelled(line) if line.segments[0].act else line, rng)


def _written() -> list[Line]:
    return _read(path for path in _TEXT.glob("*.txt") if not path.name.startswith(_PADDING))


def _read(paths: Iterable[Path]) -> list[Line]:
    return [line for path in sorted(paths) for line in notation.read(path, LABELS, BLANKS)]


def _is_apart(line: Line) -> bool:
    return zlib.crc32(line.text.encode()) % 25 == 0


def _weight(line: Line) -> float:
    if line.context in ("stranger", "tenant") and _kind(line) in ("lead", "renewal"):
        return 1.5
    usual = 2.0 if "unclear" in line.mail else _BUSY.get(line.context, 1.0)
    usual = _GRAVE[line.segments[0].act is None] if _is_grave(line) else usual
    return min(1.0, (_LONG / len(line.text)) ** 0.5) * usual


def _all_labels(line: Line) -> set[str]:
    return {*line.mail, *(facet for segment in line.segments for facet in segment.facets)}


class _Mixer:
    """Puts a line among greetings, stories, signatures and other requests."""

    def __init__(
        self,
        rng: random.Random,
        tagged: Sequence[Line],
        whole: Sequence[Line],
        padding: dict[str, list[Line]],
    ) -> None:
        self._rng = rng
        remarks = [
            Line(one.context, (Segment("chat", one.segments[0].pieces),))
            for one in whole
            if "remark" in one.mail
        ]
        calm = [one for one in (*tagged, *remarks) if not (one.mail or _is_grave(one))]
        self._letters = [
            one
            for one in calm
            if _SENDERS[one.context] == "tenant" and _LONG < len(one.text) < 4 * _LONG
        ]
        self._grave, self._calm = (
            [one.segments[0] for one in lines if _is_one_short_clause(one)]
            for lines in (filter(_is_grave, tagged), calm)
        )
        self._padding = {
            (name, sender): [one for one in lines if _SENDERS[one.context] in (sender, "anyone")]
            for name, lines in padding.items()
            for sender in _SENDERS.values()
        }
        self._requests = {
            sender: [line for line in tagged if line.context == sender and _stands_alone(line)]
            for sender in _STAND_ALONE
        }
        self._faults = [
            one
            for line in tagged
            for one in line.segments
            if line.context == "tenant" and one.act == "fault" and "thing" in one.roles
            if len(one.text) < 90 and not one.facets[1:] and _OPENS_A_SENTENCE.match(one.text)
        ]
        self._clauses = {
            context: [
                one
                for line in tagged
                for one in line.segments
                if line.context == context and one.act in acts and one.text[0].isupper()
            ]
            for context, acts in _ADDED.items()
        }

    def list_of_faults(self) -> Line:
        rng = self._rng
        first, *others = rng.sample(self._faults, rng.choice((1, 2, 2, 2, 3)))
        body: Sequence[Segment] = [first]
        for other in others:
            body = _run_on(rng, body, other) if rng.random() < 0.7 else _joined(rng, body, [other])
        return Line("tenant", tuple(body))

    def buried(self) -> Line:
        """Half of the added clauses are calm, so that an abrupt turn is no sign of danger."""
        rng = self._rng
        letter, added = rng.choice(self._letters), rng.choice(rng.choice((self._grave, self._calm)))
        subject, body = _subject_and_body(letter)
        before, after = _cut_in_two(rng, body)
        body = _joined(rng, _joined(rng, before, [added], (" ",)), after, (" ",))
        return _labelled(replace(letter, segments=(*subject, *body)))

    def mixed(self, line: Line) -> Line:
        rng, sender = self._rng, _SENDERS[line.context]
        is_tagged = line.segments[0].act is not None
        if {"junk", "unclear"} & {*line.mail}:
            if rng.random() < 0.4:
                line = replace(line, segments=tuple(_subject_and_body(line)[1]))
            return _labelled(line) if is_tagged else line
        subject, body = _subject_and_body(line)
        context = line.context
        if is_tagged and not subject and _stands_alone(line) and rng.random() < 0.12:
            context = rng.choice(_MOVES_TO[sender])
        elif context == "tenant" and _is_an_emergency(line) and rng.random() < 0.3:
            context = rng.choice(("stranger", "stranger", "repair"))  # Anyone may report one.
        is_ours = not line.mail and _kind(line) != "matter"
        if is_tagged and is_ours and self._requests.get(sender) and rng.random() < 0.14:
            body = _joined(
                rng, _trimmed(body), _trimmed(rng.choice(self._requests[sender]).segments)
            )
        if is_tagged and self._clauses.get(context) and rng.random() < 0.15:
            body = _joined(rng, _trimmed(body), [rng.choice(self._clauses[context])])
        if body[-1].act == "fault" and not body[-1].facets[1:] and rng.random() < 0.12:
            body = _run_on(rng, body, rng.choice(self._faults))
        if sender == "tenant" and body[-1].act == "fault":
            may_be_denied = not any(one.facets[1:] for one in body) and not _is_grave(line)
            endings = {"reassurances": 0.15 * may_be_denied, "patience": 0.07, "pleas": 0.17}
            for name in (name for name, share in endings.items() if rng.random() < share):
                body = [*body[:-1], self._ending_in(name, body[-1])]
        is_short = sum(len(one.text) for one in body) < _LONG
        if is_short and rng.random() < (0.25 if context == "stranger" else 0.13):
            body = _joined(rng, self._pad("stories", sender), body)
        if is_short and rng.random() < 0.07:
            body = _joined(rng, body, self._pad("stories", sender))
        if body[0].act != "chat" and rng.random() < 0.2:
            body = _joined(rng, self._pad("greetings", sender), body)
        if body[-1].act != "chat" and rng.random() < (0.4 if sender == "vendor" else 0.18):
            body = _joined(rng, body, self._pad("signatures", sender), ("\n", "\n\n"))
        if is_tagged and not subject and context == sender and rng.random() < 0.5:
            subject = [Segment("chat", (Piece(f"{SUBJECT}{self._subject(line)}\n"),))]
        if not is_tagged:
            text = "".join(segment.text for segment in (*subject, *body))
            return replace(line, context=context, segments=(Segment(None, (Piece(text),)),))
        return _labelled(replace(line, context=context, segments=(*subject, *body)))

    def _ending_in(self, padding: str, fault: Segment) -> Segment:
        called = next((_TRADESMEN[one] for one in fault.facets if one in _TRADESMEN), ("someone",))
        (ending,) = self._pad(padding, "tenant")
        words = ending.text.replace("TRADESMAN", self._rng.choice(called))
        gap = " " if fault.text.rstrip()[-1] in ".!?" else ". "
        return replace(fault, pieces=(*fault.pieces, Piece(gap + words)))

    def _subject(self, line: Line) -> str:
        """Few written lines have one, and a subject must not come to mean junk."""
        rng, pieces = self._rng, [piece for one in line.segments for piece in one.pieces]
        named = [piece.text for piece in pieces if piece.role in ("thing", "about", "need")]
        if named and rng.random() < 0.6:
            return rng.choice(named)
        return rng.choice(_SUBJECTS.get(_kind(line) or "", ()) * 2 + _ANY_SUBJECTS)

    def _pad(self, name: str, sender: str) -> Sequence[Segment]:
        lines = self._padding[name, sender]
        return self._rng.choice(lines).segments if lines else ()


def _is_an_emergency(line: Line) -> bool:
    return bool({*DANGERS, "emergency"} & _all_labels(line))


def _is_grave(line: Line) -> bool:
    return bool({*DANGERS, *URGENT_FAULTS, "urgent", "emergency"} & _all_labels(line))


def _is_one_short_clause(line: Line) -> bool:
    is_short = not line.segments[1:] and len(line.text) < _LONG
    return line.context == "tenant" and is_short and not line.text.startswith(SUBJECT)


def _cut_in_two(
    rng: random.Random, body: Sequence[Segment]
) -> tuple[Sequence[Segment], Sequence[Segment]]:
    """At the end of a sentence, but never inside a clause that does something."""
    cuts = [(body, ())]
    for at, one in enumerate(body):
        if one.text.rstrip(" ")[-1] in ".!?\n":
            cuts.append((body[: at + 1], body[at + 1 :]))
        for end in _BETWEEN_SENTENCES.finditer(one.text) if one.act == "chat" else ():
            halves = (one.text[: end.start()], one.text[end.end() :])
            first, second = (Segment("chat", (Piece(half),)) for half in halves)
            cuts.append(((*body[:at], first), (second, *body[at + 1 :])))
    return rng.choice(cuts)


def _stands_alone(line: Line) -> bool:
    acts = {segment.act for segment in line.segments} - _COURTESIES
    is_plain = not line.mail and not line.text.startswith(SUBJECT) and len(line.text) < _LONG
    return is_plain and bool(acts) and acts <= _STAND_ALONE.get(line.context, set())


def _subject_and_body(line: Line) -> tuple[Sequence[Segment], Sequence[Segment]]:
    first, *rest = line.segments
    subject, _, below = first.text.partition("\n")
    if not subject.startswith(SUBJECT) or not (below.strip() or rest):
        return (), line.segments
    remainder = [replace(first, pieces=(Piece(below),))] if below.strip() else []
    return [Segment("chat", (Piece(f"{subject}\n"),))], [*remainder, *rest]


def _trimmed(segments: Sequence[Segment]) -> Sequence[Segment]:
    """Without the greeting and the sign-off, which would stand in the middle of a mail."""
    kept = [at for at, one in enumerate(segments) if one.act not in _COURTESIES]
    return segments[kept[0] : kept[-1] + 1] if kept else segments


def _joined(
    rng: random.Random,
    first: Sequence[Segment],
    second: Sequence[Segment],
    gaps: Sequence[str] = (" ", " ", "\n", "\n\n"),
) -> Sequence[Segment]:
    if not first or not second:
        return first or second
    last = replace(first[-1], pieces=(*first[-1].pieces, Piece(rng.choice(gaps))))
    return [*first[:-1], last, *second]


def _run_on(rng: random.Random, first: Sequence[Segment], second: Segment) -> Sequence[Segment]:
    """Two faults in one sentence."""
    *before, end = first[-1].pieces
    start, *after = second.pieces
    joint = rng.choice(("and", "and", "and", "and", "and also", "and then", "plus", "also"))
    closing = end.text.rstrip(".!? \n") + rng.choice((" ", ", "))
    last = replace(first[-1], pieces=(*before, replace(end, text=closing)))
    opening = (Piece(f"{joint} "), replace(start, text=start.text[0].lower() + start.text[1:]))
    return [*first[:-1], last, replace(second, pieces=(*opening, *after))]


def _labelled(line: Line) -> Line:
    """With the labels of the whole mail that follow from its clauses."""
    named = _all_labels(line)
    alarm = "emergency" if named & {*DANGERS} else "urgent" if named & {*URGENT_FAULTS} else "calm"
    kinds = [one for one in line.mail if one in LABELS.mail["kind"]] or filter(None, [_kind(line)])
    return replace(line, mail=(alarm, *kinds, *_outcomes(line)))


def _outcomes(line: Line) -> tuple[str, ...]:
    acts = {segment.act for segment in line.segments}
    faults = [segment for segment in line.segments if segment.act == "fault"]
    trades = {facet for one in faults for facet in one.facets if facet in LABELS.facets["trade"]}
    return (
        "unfinished" if "unfixed" in acts else "finished" if "fixed" in acts else "unmentioned",
        LABELS.mail["trades"][min(len(trades), 2)],
        "person_needed" if acts & {*FOR_A_PERSON} else "no_person",
        "called_off" if acts & {"cancel", "leave"} else "not_called_off",
    )


def _kind(line: Line) -> str | None:
    """None for an answer, whose kind is that of its thread."""
    acts = {segment.act for segment in line.segments}
    if line.context in ("team", "vendor"):
        return "staff" if line.context == "team" else "vendor"
    if line.context not in ("stranger", "tenant"):
        return None
    if _is_an_emergency(line):
        return "maintenance"
    if kind := next((kind for kind, its in _KINDS.items() if acts & its), None):
        return kind
    if acts <= {*_COURTESIES, "paid", "fixed"}:
        return "remark"
    if line.context == "stranger":
        is_a_renter = acts & {"time", "question", "cancel", "cannot"}
        return "vendor" if acts & {"invoice", "price"} else "lead" if is_a_renter else "matter"
    if acts & {"status", "access", "time", "cannot", "detail"}:
        return "maintenance"
    return "resident_question" if acts & {"question", "complaint", "other"} else None


def _filled(line: Line, rng: random.Random) -> Line:
    def fill(piece: Piece) -> str:
        return notation.filled(piece.text, lambda blank: FILLERS[blank](rng))

    return replace(line, segments=tuple(segment.rewritten(fill) for segment in line.segments))
