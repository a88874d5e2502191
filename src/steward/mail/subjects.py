"""The prefixes that mail clients put before a subject."""

import re

_PREFIXES = re.compile(r"(?:\s*(?:re|aw|sv|fwd?|wg)\s*:)*\s*", re.IGNORECASE)


def base_subject(subject: str) -> str:
    return _PREFIXES.sub("", subject, count=1)


def is_reply_subject(subject: str) -> bool:
    return subject.lower().startswith(("re:", "aw:", "sv:"))
