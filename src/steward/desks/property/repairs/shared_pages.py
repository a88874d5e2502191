"""The further reports that ride on a page, where strangers share one."""

from collections.abc import Callable
from dataclasses import dataclass, replace

from steward.core.addresses import person_of
from steward.core.dates import span_words
from steward.core.escalations import Referral
from steward.core.late_mail import LATE
from steward.core.local_time import Present
from steward.core.safe_quoting import without_shouting
from steward.desks.property.phrases import shortened

FEW = 2
"""So many are paged at once and in full. More than that is a flood."""

_MOST_KEPT = 100
_IN_FULL, _IN_BRIEF = 2000, 240


@dataclass(frozen=True, slots=True)
class SharedReports:
    reports: tuple[Referral, ...] = ()
    """Oldest first."""
    shown: int = 0
    """How many of them, from the first, have been on a page."""
    left_out: int = 0
    """How many older ones are known only by their work orders."""

    @property
    def count(self) -> int:
        return len(self.reports) + self.left_out

    def by(self, sender: str) -> Referral | None:
        return next((one for one in self.reports if is_from(one, sender)), None)

    def plus(self, report: Referral) -> "SharedReports":
        words = shortened(report.question, _IN_FULL if self.count < FEW else _IN_BRIEF)
        if earlier := self.by(report.origin.sender):
            rest = self.without(lambda one: one is earlier)
            if words not in earlier.question:
                words = f"{shortened(earlier.question, _IN_BRIEF)} [Later:] {words}"
            else:
                words = earlier.question
            report = replace(report, about=tuple(dict.fromkeys((*earlier.about, *report.about))))
        else:
            rest = self
        reports = (*rest.reports, replace(report, question=words))
        excess = max(len(reports) - _MOST_KEPT, 0)
        return SharedReports(reports[excess:], max(rest.shown - excess, 0), rest.left_out + excess)

    def without(self, is_gone: Callable[[Referral], bool]) -> "SharedReports":
        return replace(
            self,
            reports=tuple(one for one in self.reports if not is_gone(one)),
            shown=sum(not is_gone(one) for one in self.reports[: self.shown]),
        )

    def unseen(self) -> "SharedReports":
        return SharedReports(self.reports[self.shown :], 0, 0 if self.shown else self.left_out)

    def lines(self, present: Present) -> list[str]:
        """Newest first, since whoever reads a page has seen the older ones."""
        lines = [_line(one, present) for one in reversed(self.reports)]
        rest = f"{self.left_out} earlier ones, which `steward list DESK work-orders` shows."
        return [*lines, rest] if self.left_out else lines


def _line(report: Referral, present: Present) -> str:
    age = present.now - (report.written_at or report.at)
    who = f"{report.who}, {span_words(age)} ago" if age >= LATE else report.who
    return without_shouting(f'{report.about[0]}, {who}: "{report.question}" {report.standing}')


def is_from(report: Referral, sender: str) -> bool:
    return person_of(report.origin.sender) == person_of(sender)
