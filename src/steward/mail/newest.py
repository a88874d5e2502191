"""Tell the sender's own words from the history that they quote."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, replace
from enum import Enum, auto
from itertools import groupby, pairwise

from steward.mail.html_text import HISTORY_FOLLOWS
from steward.mail.quote_headers import Opening, OpeningKind, find_opening, lines_of
from steward.mail.quote_marks import RARE_MARK, find_marks, last_paragraph, one_level_up, overflow
from steward.mail.sent_text import SentText

# Past any of these limits the rest of a body is in doubt, which bounds the work on hostile mail.
MAX_LINES = 20_000
MAX_TURNS = 1000
MAX_LINES_EXAMINED = 10_000

# Plain prose has none of these, and is too long for a banner.
_MAY_OPEN = re.compile(r"[^ -.;=-?A-~]|[-_=#*]{2}|^(?=.{0,45}$).*? [^ ]|^[A-Z][a-z]$")
_LINES_OF_CONTEXT = 6
_LINES_IN_OPENING = 80


class LineRole(Enum):
    OWN = auto()
    QUOTED = auto()
    OPENING = auto()
    DOUBTFUL = auto()
    """Likely history: never read for commands, but still searched for danger."""


@dataclass(frozen=True, slots=True)
class Answer:
    """What was typed under a quoted line, and that line without its marks."""

    quoted: str
    text: str


@dataclass(frozen=True, slots=True)
class Older:
    """The first older mail in a body: how it was introduced, and its own lines."""

    opening: Opening
    start: int
    lines: list[str]


class Layout:
    """The role of each line of a body."""

    def __init__(self, text: str, ours: SentText) -> None:
        self._ours = ours
        *head, last = text.split("\n", MAX_LINES)
        is_too_long = len(head) == MAX_LINES
        self._lay_out(lines_of("\n".join(head) if is_too_long else text))
        if (older := self.older) and (parted := ours.part_answers(older.lines)):
            end = older.start + len(older.lines)
            self._lay_out([*self._lines[: older.start], *parted, *self._lines[end:]])
        if is_too_long:
            self._lines.append(last)
            self._roles.append(LineRole.DOUBTFUL)
        self._runs = list(self._group())

    def pieces(self, *roles: LineRole) -> list[str]:
        """Return each stretch of text in one of these roles."""
        return [text for role, text in self._runs if role in roles]

    def answers(self) -> Iterator[Answer]:
        for (above, quote), (role, text) in pairwise(self._runs):
            if role is LineRole.OWN and above is not LineRole.OPENING:
                yield Answer(last_paragraph(quote), text)

    def _lay_out(self, lines: list[str]) -> None:
        self._lines = lines
        self._quoted = find_marks(self._lines)
        self._roles = [LineRole.QUOTED if quoted else LineRole.OWN for quoted in self._quoted]
        self._has_own_words = False
        self._lines_examined = 0
        self.older: Older | None = None
        self._walk()

    def _group(self) -> Iterator[tuple[LineRole, str]]:
        position, runs = 0, []
        for role, run in groupby(self._roles):
            start, position = position, position + len(list(run))
            text = "\n".join(self._lines[start:position]).replace(HISTORY_FOLLOWS, "")
            if text.strip():
                runs.append((role, text.strip("\n")))
        for role, texts in groupby(runs, key=lambda run: run[0]):
            yield role, "\n\n".join(text for _, text in texts)

    def _walk(self) -> None:
        position = 0
        for _ in range(2 * MAX_TURNS):
            if position >= len(self._lines):
                return
            step = self._pass_quote if self._quoted[position] else self._pass_unmarked
            position = step(position)
        self._assign(position, len(self._lines), LineRole.DOUBTFUL)

    def _pass_quote(self, start: int) -> int:
        """Apple Mail puts the opening inside the quote."""
        end = self._next(False, start)
        opening = None if self.older else self._opening_in_quote(start)
        if opening is None:
            return end
        if not any(line.strip("> ") for line in self._lines[opening.end : end]):
            return self._pass_opening(start, replace(opening, end=end))
        self.older = self._older(opening, opening.end, self._end_of_quote(end))
        return end

    def _pass_unmarked(self, start: int) -> int:
        end = self._next(True, start)
        position, opening = self._first_opening(start, end)
        self._settle(start, position, before_quote=opening is None)
        return self._pass_opening(position, opening) if opening else end

    def _first_opening(self, start: int, end: int) -> tuple[int, Opening | None]:
        lines = self._lines
        for n in range(start, end):
            above_address = n + 1 < end and lines[n + 1][:1] == "<"
            if not (lines[n] and (above_address or _MAY_OPEN.search(lines[n]))):
                continue
            self._lines_examined += 1
            if self._lines_examined > MAX_LINES_EXAMINED:
                return n, Opening(OpeningKind.ATTRIBUTION, len(lines), certain=False)
            if opening := find_opening(lines, n, self._quoted):
                return n, opening
        return end, None

    def _pass_opening(self, start: int, opening: Opening) -> int:
        """Mark an opening and any unmarked history under it; return where to go on."""
        lines, total = self._lines, len(self._lines)
        self._assign(start, opening.end, LineRole.OPENING if opening.certain else LineRole.DOUBTFUL)
        first = next((n for n in range(opening.end, total) if lines[n].strip()), total)
        if first < total and opening.kind is OpeningKind.ATTRIBUTION:
            self._adopt_rare_mark(first)
        is_marked = first < total and self._quoted[first]
        self.older = self.older or self._older_mail(opening, first, is_marked=is_marked)
        # Marks under a block of fields may be the older mail's own, with its answer below them.
        if is_marked and (opening.kind is not OpeningKind.FIELDS or not self._has_own_words):
            return first
        if opening.kind is OpeningKind.ATTRIBUTION and (
            quote := self._quote_after_a_few_lines(first)
        ):
            if lines[quote - 1].strip():  # The first lines of the quote lost their marks.
                self._assign(first, quote, LineRole.DOUBTFUL)
                return quote
            if first > opening.end and not self._has_own_words:  # Typed just above the quote.
                return first
        if is_marked or not opening.certain:
            marks = self._quoted[first:]
            self._roles[first:] = [LineRole.QUOTED if mark else LineRole.DOUBTFUL for mark in marks]
        else:
            self._assign(first, total, LineRole.QUOTED)
        if self._ours.mails and not is_marked and opening.kind is not OpeningKind.FORWARD:
            self._recover_answers(first)
        return total

    def _older_mail(self, opening: Opening, first: int, *, is_marked: bool) -> Older:
        if not is_marked:
            return self._older(opening, first, len(self._lines))
        end = self._end_of_quote(first)
        needs_fields = opening.kind is not OpeningKind.ATTRIBUTION and not opening.sender
        if needs_fields and (fields := self._opening_in_quote(first)):
            return self._older(replace(fields, kind=opening.kind), fields.end, end)
        return self._older(opening, first, end)

    def _older(self, opening: Opening, start: int, end: int) -> Older:
        return Older(opening, start, self._lines[start:end])

    def _settle(self, start: int, end: int, *, before_quote: bool) -> None:
        """Find, among unmarked lines, those that belong to a quote all the same."""
        lines = self._lines[start:end]
        before_quote = before_quote and end < len(self._lines)
        if start > 0 and self._roles[start - 1] is LineRole.QUOTED:
            above = self._quoted_among(start - _LINES_OF_CONTEXT, start)
            below = self._quoted_among(end, end + _LINES_OF_CONTEXT) if before_quote else []
            lost = self._ours.lost_lines(above, lines, below)
            if lost is None:
                wrapped = overflow(above[-1], lines, before_quote=before_quote)
                self._assign(start, start + wrapped, LineRole.DOUBTFUL)
            else:
                self._assign(start, start + lost, LineRole.QUOTED)
        self._mark_passages(start, end)
        self._has_own_words = self._has_own_words or any(
            role is LineRole.OWN and line.strip()
            for role, line in zip(self._roles[start:end], lines, strict=True)
        )

    def _mark_passages(self, start: int, end: int) -> None:
        for passage in self._ours.passages(self._lines[start:end]):
            self._assign(start + passage.start, start + passage.stop, LineRole.QUOTED)

    def _recover_answers(self, start: int) -> None:
        """Find what was typed into, or under, an unmarked copy of a mail of ours."""
        end, older = self._first_opening(start, self._next(True, start))
        copy = [start + n for n in self._ours.whole_copy(self._lines[start:end])]
        if not copy:
            return
        for above, below in pairwise(copy):
            self._assign(above + 1, below, LineRole.OWN)
        if older is None and end == len(self._lines):
            # Under a reply that was typed on top, this is more likely a gateway's footer.
            self._assign(
                copy[-1] + 1, end, LineRole.DOUBTFUL if self._has_own_words else LineRole.OWN
            )
        self._mark_passages(start, end)

    def _opening_in_quote(self, start: int) -> Opening | None:
        end = min(self._next(False, start), start + _LINES_IN_OPENING)
        lines = one_level_up(self._lines[start:end])
        first = next((n for n, line in enumerate(lines) if line.strip()), 0)
        opening = find_opening(lines, first, find_marks(lines))
        return opening and replace(opening, end=start + opening.end)

    def _adopt_rare_mark(self, start: int) -> None:
        if mark := RARE_MARK.match(self._lines[start]):
            for n in range(start, len(self._lines)):
                if self._lines[n].startswith(mark[0]):
                    self._quoted[n], self._roles[n] = True, LineRole.QUOTED

    def _quote_after_a_few_lines(self, start: int) -> int | None:
        quote = self._next(True, start)
        if quote == len(self._lines) or not 0 < quote - start <= 5:
            return None
        return None if self._first_opening(start, quote)[1] else quote

    def _end_of_quote(self, start: int) -> int:
        lines, total = self._lines, len(self._lines)
        return next((n for n in range(start, total) if not self._quoted[n] and lines[n]), total)

    def _quoted_among(self, start: int, end: int) -> list[str]:
        numbers = range(max(start, 0), min(end, len(self._lines)))
        return [self._lines[n] for n in numbers if self._roles[n] is LineRole.QUOTED]

    def _next(self, quoted: bool, start: int) -> int:
        try:
            return self._quoted.index(quoted, start)
        except ValueError:
            return len(self._lines)

    def _assign(self, start: int, end: int, role: LineRole) -> None:
        self._roles[start:end] = [role] * len(self._roles[start:end])
