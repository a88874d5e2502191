"""How far a long job is, on standard error."""

import sys
import time

_ON_A_TERMINAL, _IN_A_LOG = 0.2, 10.0
"""Seconds between lines."""


class Meter:
    def __init__(self) -> None:
        self._is_terminal = sys.stderr.isatty()
        self._shown = time.monotonic()
        self._began: tuple[str, int, float] | None = None

    def __call__(self, job: str, done: int, total: int) -> None:
        now = time.monotonic()
        if self._began is None or self._began[0] != job:
            self._began = (job, done, now)
        _, first, start = self._began
        if now - self._shown < (_ON_A_TERMINAL if self._is_terminal else _IN_A_LOG):
            return
        self._shown, line = now, f"{job}: {done:,} of {total:,}"
        if done > first and now - start > 3:
            minutes = (total - done) * (now - start) / (done - first) / 60
            line += f", about {minutes:.0f} min left" if minutes >= 1 else ", under a minute left"
        sys.stderr.write(f"\r\x1b[K{line}" if self._is_terminal else f"{line}\n")
        sys.stderr.flush()

    def __enter__(self) -> "Meter":
        return self

    def __exit__(self, *_: object) -> None:
        if self._is_terminal:
            sys.stderr.write("\r\x1b[K")
            sys.stderr.flush()
