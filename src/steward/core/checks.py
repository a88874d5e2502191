"""One finding of `steward doctor`."""

from dataclasses import dataclass


@dataclass(frozen=True, slots=True)
class Check:
    name: str
    ok: bool
    detail: str
    """What was found and, after a failure, how to mend it."""
