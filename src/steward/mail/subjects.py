"""The prefixes that mail clients put before a subject."""

import re

from steward.mail.phrases.replies import FORWARD_PREFIXES, REPLY_PREFIXES

# A list's "[tag]" may stand before a prefix, and a count such as "[2]" after it.
_PREFIX = re.compile(
    r"\s*+(?:\[[^\]:]{1,40}\]\s*+)?(\[?)([^\s:：\[(^*][^:：\[(^*]{0,15}+)"
    r"(?:[\[(^*]\d{1,3}[\])]?)?\s?[:：]"
)


def base_subject(subject: str) -> str:
    """Return the subject without its "Re:", "AW:", "Fwd:" and the like."""
    position, brackets = 0, 0
    while (match := _PREFIX.match(subject, position)) and _is_known(match):
        position, brackets = match.end(), brackets + len(match[1])
    rest = " ".join(subject[position:].split())
    return rest.removesuffix("]") if brackets else rest


def is_reply_subject(subject: str) -> bool:
    """Tell whether the outermost prefix is that of a reply."""
    return _outermost(subject) in REPLY_PREFIXES


def is_forward_subject(subject: str) -> bool:
    return _outermost(subject) in FORWARD_PREFIXES or subject.lower().endswith("(fwd)")


def _outermost(subject: str) -> str:
    match = _PREFIX.match(subject)
    return match[2].strip().lower() if match else ""


def _is_known(match: re.Match[str]) -> bool:
    word = match[2].strip().lower()
    return word in REPLY_PREFIXES or word in FORWARD_PREFIXES
