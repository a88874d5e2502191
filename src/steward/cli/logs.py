"""The log. It holds numbers, names of desks and causes, and never a mail's text or a secret.

Our own messages are written to that rule. An exception's message, and a library's, may quote
anything, so of those only the type and the place are shown.
"""

import logging
import os
import sys
import threading
import traceback
import warnings
from collections.abc import Iterator
from types import TracebackType

log = logging.getLogger("steward")

_FORMAT = "%(asctime)s %(levelname)s %(message)s"
_LONGEST_CHAIN = 10


def log_to_stderr(level: int) -> None:
    handler = logging.StreamHandler()
    is_discreet = not os.environ.get("STEWARD_LOG_EVERYTHING")
    handler.setFormatter(_Discreet() if is_discreet else logging.Formatter(_FORMAT))
    # DBOS adds a handler of its own unless it finds one.
    for logger in (logging.getLogger(), logging.getLogger("dbos"), log):
        logger.handlers, logger.propagate = [handler], False
    log.setLevel(level)
    if is_discreet:
        warnings.formatwarning = _warning_without_words
    sys.excepthook = _log_crash
    threading.excepthook = lambda crash: _log_crash(
        crash.exc_type, crash.exc_value, crash.exc_traceback
    )


def _warning_without_words(
    message: object, category: type[Warning], filename: str, lineno: int, line: object = None
) -> str:
    return f"{filename}:{lineno}: {category.__name__}\n"


def _log_crash(
    kind: type[BaseException], error: BaseException | None, _: TracebackType | None
) -> None:
    if not issubclass(kind, KeyboardInterrupt | SystemExit):
        log.error("Steward made an error, and %s has ended", _this_thread(), exc_info=error)


def _this_thread() -> str:
    thread = threading.current_thread()
    return "the command" if thread is threading.main_thread() else f"its thread {thread.name}"


class _Discreet(logging.Formatter):
    def format(self, record: logging.LogRecord) -> str:
        if record.name.partition(".")[0] == "steward":
            said = record.getMessage()
        else:
            said = f"{record.name} reports a problem at {record.filename}:{record.lineno}"
        # A server's or a sender's words must not start a line, or steer a terminal.
        said = "".join(one if one.isprintable() else ascii(one)[1:-1] for one in said)
        error = record.exc_info[1] if record.exc_info else None
        return "\n".join([f"{self.formatTime(record)} {record.levelname} {said}", *_trace(error)])


def _trace(error: BaseException | None) -> Iterator[str]:
    for depth in range(_LONGEST_CHAIN):
        if error is None:
            return
        yield "It followed from:" if depth else "Traceback (most recent call last):"
        yield "".join(traceback.format_tb(error.__traceback__)) + _named(error)
        error = error.__cause__ or (None if error.__suppress_context__ else error.__context__)


def _named(error: BaseException) -> str:
    """With what the system or Python itself says of it, which quotes no data."""
    name = type(error).__qualname__
    if isinstance(error, OSError) and error.errno and error.errno > 0:
        return f"{name}: {os.strerror(error.errno)}"
    if isinstance(error, ImportError | NameError):
        return f"{name}: {error}"
    code = getattr(error, "sqlite_errorname", None) or getattr(error, "sqlstate", None)
    return f"{name}: {code}" if code else name
