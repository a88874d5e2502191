"""Reads the notation in which training text is written. `README.md` describes it."""

import re
from collections.abc import Callable, Container, Iterator, Sequence
from dataclasses import dataclass, field, replace
from pathlib import Path

from steward.language.spans import Span
from steward.models.labels import Labels, Mark, Role

_TAG = re.compile(r"<([a-z][a-z_ ]*)>")
_ROLE = re.compile(r"\[([^\[\]|]+)\|([a-z_]+)\]")
_BLANK = re.compile(r"\{(\w+)\}")


@dataclass(frozen=True, slots=True)
class Piece:
    text: str
    role: str | None = None


@dataclass(frozen=True, slots=True)
class Segment:
    """One clause. Its act is None where only the mail as a whole is labelled."""

    act: str | None
    pieces: tuple[Piece, ...]
    facets: tuple[str, ...] = ()

    @property
    def text(self) -> str:
        return "".join(piece.text for piece in self.pieces)

    @property
    def roles(self) -> set[str]:
        return {piece.role for piece in self.pieces if piece.role}

    def rewritten(self, rewrite: Callable[[Piece], str]) -> "Segment":
        return replace(self, pieces=tuple(Piece(rewrite(one), one.role) for one in self.pieces))


@dataclass(frozen=True, slots=True)
class Line:
    context: str
    segments: tuple[Segment, ...]
    mail: tuple[str, ...] = ()
    """Its labels as a whole."""
    marker: Callable[[str], Sequence[Mark]] = field(default=lambda _: (), compare=False)
    """Finds the marks in its text, once that is final."""

    @property
    def text(self) -> str:
        return "".join(segment.text for segment in self.segments)

    def placed(self) -> Iterator[tuple[Segment, Span, list[Role]]]:
        """Each segment with its place in `text`, and the places of its roles."""
        at = 0
        for segment in self.segments:
            start, roles = at, []
            for piece in segment.pieces:
                span = Span(at, at := at + len(piece.text))
                roles += [Role(piece.role, span)] if piece.role else []
            yield segment, Span(start, at), roles


def parse(line: str, labels: Labels, blanks: Sequence[str] = ()) -> Line:
    """Raises ValueError, naming the fault."""
    head, found, body = line.partition(" :: ")
    if not found or not body.strip():
        raise ValueError('it needs a context, " :: " and a text')
    context, *mail = head.split()
    _check("context", [context], labels.contexts)
    _check("label of a mail", mail, [value for one in labels.mail.values() for value in one])
    _check("blank", _BLANK.findall(body), blanks)
    before, *tagged = _TAG.split(body.replace("¶", "\n"))
    if not tagged and mail:
        return Line(context, (Segment(None, (Piece(before),)),), tuple(mail))
    if before.strip():
        raise ValueError("its text must begin with an act, such as <chat>")
    segments = [_segment(*pair, labels) for pair in zip(tagged[::2], tagged[1::2], strict=True)]
    return Line(context, tuple(segments), tuple(mail))


def read(path: Path, labels: Labels, blanks: Sequence[str] = ()) -> list[Line]:
    """Raises ValueError, naming every line that has a fault."""
    lines, faults = [], []
    for number, line in enumerate(path.read_text(encoding="utf-8").splitlines(), start=1):
        try:
            lines += [parse(line, labels, blanks)] if line.strip() and line[0] != "#" else []
        except ValueError as fault:
            faults.append(f"{path}:{number}: {fault}")
    if faults:
        raise ValueError("\n".join(faults))
    return lines


def filled(text: str, fill: Callable[[str], str]) -> str:
    return _BLANK.sub(lambda blank: fill(blank[1]), text)


def _segment(tag: str, body: str, labels: Labels) -> Segment:
    act, *facets = tag.split()
    _check("act", [act], labels.acts)
    _check("facet", facets, [value for one in labels.facets.values() for value in one])
    parts = _ROLE.split(body.removeprefix(" "))
    _check("role", parts[2::3], labels.roles)
    if not body.strip():
        raise ValueError(f"<{tag}> has no text")
    if any(re.search(r"\|[a-z_]+\]|\[[^\]]*\|", plain) for plain in parts[::3]):
        raise ValueError("a role is not closed, or stands inside another")
    pieces = [Piece(parts[0])]
    for words, role, after in zip(parts[1::3], parts[2::3], parts[3::3], strict=True):
        pieces += [Piece(words, role), Piece(after)]
    return Segment(act, tuple(piece for piece in pieces if piece.text), tuple(facets))


def _check(kind: str, given: Sequence[str], known: Container[str]) -> None:
    for name in given:
        if name not in known:
            raise ValueError(f'there is no {kind} "{name}"')
