"""Recombines the written lines into further mails."""

import random
import re
from collections.abc import Sequence
from dataclasses import replace

from steward.desks.property.reading.labels import (
    SUBJECT,
)
from training.notation import Line, Piece, Segment
from training.property.whole_labels import COURTESIES, is_an_emergency, is_grave, kind_of, labelled

LONG = 250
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
_A_PHRASE = re.compile(r"(?<![\w{])(?=([^\W\d]{4,}(?: [^\W\d]{3,})?))")
_BETWEEN_SENTENCES = re.compile(r"(?<=[a-z]{3}[.!?]) (?=\w)")
_MOVES_TO = {"tenant": ("repair", "account"), "stranger": ("tour",)}


class Mixer:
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
        calm = [one for one in (*tagged, *remarks) if not (one.mail or is_grave(one))]
        self._letters = [
            one
            for one in calm
            if _SENDERS[one.context] == "tenant" and LONG < len(one.text) < 4 * LONG
        ]
        self._grave, self._calm = (
            [one.segments[0] for one in lines if _is_one_short_clause(one)]
            for lines in (filter(is_grave, tagged), calm)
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
        """Most of the added clauses are calm, so that an abrupt turn is no sign of danger."""
        rng = self._rng
        letter = rng.choice(self._letters)
        added = rng.choice(self._grave if rng.random() < 0.35 else self._calm)
        subject, body = _subject_and_body(letter)
        before, after = _cut_in_two(rng, body)
        body = _joined(rng, _joined(rng, before, [added], (" ",)), after, (" ",))
        return labelled(replace(letter, segments=(*subject, *body)))

    def mixed(self, line: Line) -> Line:
        rng, sender = self._rng, _SENDERS[line.context]
        is_tagged = line.segments[0].act is not None
        if {"junk", "unclear"} & {*line.mail}:
            if rng.random() < 0.4:
                line = replace(line, segments=tuple(_subject_and_body(line)[1]))
            return labelled(line) if is_tagged else line
        subject, body = _subject_and_body(line)
        context = line.context
        if is_tagged and not subject and _stands_alone(line) and rng.random() < 0.12:
            context = rng.choice(_MOVES_TO[sender])
        elif context == "tenant" and is_an_emergency(line) and rng.random() < 0.3:
            context = rng.choice(("stranger", "stranger", "repair"))  # Anyone may report one.
        is_ours = not line.mail and kind_of(line) != "matter"
        if is_tagged and is_ours and self._requests.get(sender) and rng.random() < 0.14:
            body = _joined(
                rng, _trimmed(body), _trimmed(rng.choice(self._requests[sender]).segments)
            )
        if is_tagged and self._clauses.get(context) and rng.random() < 0.15:
            body = _joined(rng, _trimmed(body), [rng.choice(self._clauses[context])])
        if body[-1].act == "fault" and not body[-1].facets[1:] and rng.random() < 0.12:
            body = _run_on(rng, body, rng.choice(self._faults))
        if sender == "tenant" and body[-1].act == "fault":
            may_be_denied = not any(one.facets[1:] for one in body) and not is_grave(line)
            endings = {"reassurances": 0.15 * may_be_denied, "patience": 0.07, "pleas": 0.17}
            for name in (name for name, share in endings.items() if rng.random() < share):
                body = [*body[:-1], self._ending_in(name, body[-1])]
        is_short = sum(len(one.text) for one in body) < LONG
        if is_short and rng.random() < (0.25 if context == "stranger" else 0.13):
            body = _joined(rng, self._pad("stories", sender), body)
        if is_short and rng.random() < 0.07:
            body = _joined(rng, body, self._pad("stories", sender))
        if body[0].act != "chat" and rng.random() < 0.2:
            body = _joined(rng, self._pad("greetings", sender), body)
        if body[-1].act != "chat" and rng.random() < (0.4 if sender == "vendor" else 0.18):
            body = _joined(rng, body, self._pad("signatures", sender), ("\n", "\n\n"))
        if not subject and context in _SENDERS.values() and rng.random() < 0.55:
            subject = [Segment("chat", (Piece(f"{SUBJECT}{self._subject(line)}\n"),))]
        if not is_tagged:
            text = "".join(segment.text for segment in (*subject, *body))
            return replace(line, context=context, segments=(Segment(None, (Piece(text),)),))
        return labelled(replace(line, context=context, segments=(*subject, *body)))

    def _ending_in(self, padding: str, fault: Segment) -> Segment:
        called = next((_TRADESMEN[one] for one in fault.facets if one in _TRADESMEN), ("someone",))
        (ending,) = self._pad(padding, "tenant")
        words = ending.text.replace("TRADESMAN", self._rng.choice(called))
        gap = " " if fault.text.rstrip()[-1] in ".!?" else ". "
        return replace(fault, pieces=(*fault.pieces, Piece(gap + words)))

    def _subject(self, line: Line) -> str:
        """Few written lines have one, and a subject must not come to mean junk or calm."""
        rng, pieces = self._rng, [piece for one in line.segments for piece in one.pieces]
        named = [piece.text for piece in pieces if piece.role in ("thing", "about", "need")]
        if named and rng.random() < 0.35:
            return rng.choice(named)
        if (phrases := _A_PHRASE.findall(line.text)) and rng.random() < 0.6:
            phrase = rng.choice(phrases)
            return rng.choice((phrase, phrase.split()[0]))
        kind = kind_of(line) if line.segments[0].act else None
        return rng.choice(_SUBJECTS.get(kind or "", ()) * 2 + _ANY_SUBJECTS)

    def _pad(self, name: str, sender: str) -> Sequence[Segment]:
        lines = self._padding[name, sender]
        return self._rng.choice(lines).segments if lines else ()


def _is_one_short_clause(line: Line) -> bool:
    is_short = not line.segments[1:] and len(line.text) < LONG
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
    acts = {segment.act for segment in line.segments} - COURTESIES
    is_plain = not line.mail and not line.text.startswith(SUBJECT) and len(line.text) < LONG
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
    kept = [at for at, one in enumerate(segments) if one.act not in COURTESIES]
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
