"""Learns how often a scheduled report comes, and says once when it stops."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from datetime import datetime, timedelta
from itertools import pairwise
from statistics import median_high
from typing import ClassVar

from steward.core.dates import day_words
from steward.core.files.states import REPORT
from steward.core.grounds import LookedUp
from steward.core.matters import MatterKind, Moment, Start, State, Tell, TimerFired, Turn, View
from steward.core.replies import Send, reply
from steward.core.settings import DeskSettings
from steward.core.wording import listed
from steward.mail.document import note, paragraph

_MOST_KEPT = 8
_DAY, _GRACE = timedelta(days=1), timedelta(hours=26)
_SATURDAY = 5


@dataclass(frozen=True, slots=True)
class Report:
    sender: str
    """The sender, as the `record_senders` setting names it."""
    kinds: tuple[str, ...]
    arrivals: tuple[datetime, ...] = ()
    """The last arrival of each recent day."""


@dataclass(frozen=True, slots=True)
class Expected(State):
    report: Report
    until: datetime

    @property
    def due_at(self) -> datetime:
        return self.until


@dataclass(frozen=True, slots=True)
class Unexpected(State):
    """No report is expected, because only one has come or its absence has been reported."""

    is_open: ClassVar[bool] = False

    report: Report


@dataclass(frozen=True, slots=True)
class Came:
    at: datetime


def note_arrival(sender: str, kinds: tuple[str, ...], at: datetime, view: View) -> Start | Tell:
    topic = " ".join((sender, *kinds))
    for matter in view.matters(REPORT, topic, only_open=False, most=1):
        return Tell(matter.id, Came(at))
    return Start(REPORT, Unexpected(Report(sender, kinds, (at,))), topic)


@dataclass(frozen=True)
class Reports:
    settings: DeskSettings
    first_waits: Mapping[str, timedelta]

    @property
    def kind(self) -> MatterKind:
        return MatterKind(REPORT, self._step, (Expected, Unexpected))

    def _step(self, state: Expected | Unexpected, event: object, moment: Moment) -> Turn:
        report = state.report
        if isinstance(event, TimerFired):
            if report.sender not in self.settings.record_senders:
                return Turn(Unexpected(report), "Its sender is no longer in the settings.")
            return Turn(
                Unexpected(report), "It has stopped coming.", [self._missed(report, moment)]
            )
        came = [event.at] if isinstance(event, Came) else []
        by_day = {moment.day_of(at): at for at in sorted((*report.arrivals, *came))}
        report = Report(report.sender, report.kinds, tuple(by_day.values())[-_MOST_KEPT:])
        if (until := self._deadline(report, moment)) is None:
            return Turn(Unexpected(report), "It has come once, so it has no schedule yet.")
        # After an outage of our own, the reports that have piled up are still to be read.
        return Turn(Expected(report, max(until, moment.now + _GRACE)), "The next one is expected.")

    def _deadline(self, report: Report, moment: Moment) -> datetime | None:
        last, days = report.arrivals[-1], [moment.day_of(at) for at in report.arrivals]
        if len(days) == 1:
            waits = (self.first_waits[kind] for kind in report.kinds if kind in self.first_waits)
            return min((last + wait for wait in waits), default=None)
        gap = median_high(later - earlier for earlier, later in pairwise(days))
        expected = last + gap
        if all(day.weekday() < _SATURDAY for day in days):
            while moment.day_of(expected).weekday() >= _SATURDAY:
                expected += _DAY
        return expected + max(_GRACE, gap / 4)

    def _missed(self, report: Report, moment: Moment) -> Send:
        kinds, last = listed(report.kinds), day_words(moment.day_of(report.arrivals[-1]))
        told = reply(
            LookedUp(report),
            f"The report of {kinds} has stopped coming",
            paragraph(
                f"The last report of {kinds} from {report.sender} came on {last}."
                f"{_rhythm(report.arrivals, moment)}"
            ),
            paragraph(
                "Please check that it is still being sent, or mail me a fresh file yourself."
            ),
            note("I will not say this again, and will load the report as soon as it comes back."),
        )
        return Send(self.settings.operators, told)


def _rhythm(arrivals: Sequence[datetime], moment: Moment) -> str:
    gaps = [(moment.day_of(b) - moment.day_of(a)).days for a, b in pairwise(arrivals)]
    if not gaps:
        return ""
    usual = median_high(gaps)
    return f" Until then it usually came every {'day' if usual == 1 else f'{usual} days'}."
