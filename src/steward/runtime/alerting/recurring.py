"""Notices an error that is logged again and again, as by a job that fails at each round."""

import logging
from collections.abc import Callable
from dataclasses import dataclass
from datetime import datetime, timedelta

from steward.runtime.alerting.problems import HealthProblem, TroubleKind
from steward.runtime.alerting.troubles import PATIENCE

_TIMES = 3
_SHORTEST_WAIT = timedelta(minutes=5)
_LONGEST_GAP = timedelta(hours=2)


@dataclass(frozen=True, slots=True)
class _Run:
    first: datetime
    last: datetime
    gap: timedelta = _LONGEST_GAP / 2
    times: int = 1

    def goes_on(self, now: datetime) -> bool:
        return now - self.last <= max(2 * self.gap, _SHORTEST_WAIT)


class RecurringErrors(logging.Handler):
    """Counts repeated errors by our own log message, since an exception's text may be private."""

    def __init__(self, now: Callable[[], datetime]) -> None:
        super().__init__(logging.ERROR)
        self._now = now
        self._runs: dict[str, _Run] = {}

    def emit(self, record: logging.LogRecord) -> None:
        if not record.exc_info:
            return
        now, words = self._now(), record.getMessage()
        runs = {said: run for said, run in self._runs.items() if run.goes_on(now)}
        if run := runs.get(words):
            gap = min(now - run.last, _LONGEST_GAP)
            runs[words] = _Run(run.first, now, gap, run.times + 1)
        self._runs = {words: _Run(now, now)} | runs

    def trouble(self) -> HealthProblem | None:
        for words, run in self._runs.items():
            is_lasting = run.times >= _TIMES and run.last - run.first >= PATIENCE
            if is_lasting and run.goes_on(self._now()):
                detail = f'My log says "{words}", {run.times} times so far, and tells where.'
                return HealthProblem(TroubleKind.ERRORS, detail, since=run.first)
        return None
