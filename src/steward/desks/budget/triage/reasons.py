"""Tells the answer in a reply from its reason, its small talk and its second thoughts."""

import re
from collections.abc import Callable
from dataclasses import dataclass

from steward.core.consent import Verdict, read_verdict
from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.commands import find_cancel
from steward.desks.budget.triage.categories import PartsReading

Reader = Callable[[str], PartsReading]

_IS_FINE = re.compile(
    r"(?:(?:it|that|this|they|those|these|all|one|ones|is|are|was|it's|that's|looks?|seems?|also"
    r"|too|yes|yep|ok|okay|thanks|thank you|to me|as proposed|as is|file it) )*"
    r"(?:fine|good|right|correct|perfect|ok|okay|k|yes|yep|as proposed|file it|agreed|lgtm)"
    r"(?: (?:too|thanks|thank you|to me|to all|to everything|as is|please))*"
)
_THUMBS_UP = re.compile("(?:[👍👌✅][\\U0001f3fb-\\U0001f3ff\\ufe0f]?){1,3}")
_HEDGE = re.compile(
    r"\b(?:maybe|probably|perhaps|possibly|might|guess|think|thought|unsure|not sure|no idea|dunno"
    r"|don'?t (?:know|remember|recall|file)|do not|either|or|if|unless|whether|check|ask|hm+|mostly"
    r"|partly|part of|usually|wait until|hold|yet|won'?t|shouldn'?t|could be|except|doubt|scratch"
    r"|ignore|wrong thread)\b|^\W*(?:was|is) (?:this|it|that)\b"
)
_CORRECTION = re.compile(r"\b(?:actually,? no|no,? wait|i mean[t]?|make that)\b|-+>|→")
_FOR = re.compile(r"(?:\b(?:it|that|this)(?: was| is|'s) )?\b(?P<reason>(?:for|because|since)\b)")
_ASIDE = re.compile(r" [-–—] |\(|[,.;:!] |\n|\b(?=(?:memo|note|reason)\b)")
_REASON_FIRST = re.compile(
    r"(?i)(?:(?:it|that|this)(?:'s| one)? )?(?:(?:was|is) )?(?P<reason>[^\d?\n]{3,120}?)"
    r"(?:,? so |, | [-–—] |: |\. )(?P<answer>[^?,\n]{3,80})"
)
_LABEL = re.compile(r"(?i)^(?:memo|note|reason)\b:? ?")
_SMALL_TALK = re.compile(
    r"\b(?:i|i'll|i'm|we'll|you|you're|me|will|what|why|who|can|later|never|not|duplicate"
    r"|mistake)\b"
)
_LONGEST_MEMO = 200


@dataclass(frozen=True, slots=True)
class Said:
    answer: str
    memo: str = ""
    talks_on: bool = False
    """Small talk follows, so a bare "ok" may only mean "I hear you"."""


def agrees(text: str) -> bool:
    if read_verdict(text) is Verdict.YES or _THUMBS_UP.fullmatch(text.strip()):
        return True
    return not re.search(r"\?|\.\.", text) and bool(_IS_FINE.fullmatch(vocabulary.bare(text)))


def hedges(text: str) -> bool:
    return bool(_HEDGE.search(vocabulary.plain(text)) or find_cancel(text))


def taken_apart(text: str, read: Reader) -> Said:
    for correction in reversed(list(_CORRECTION.finditer(vocabulary.plain(text)))):
        if read(text[correction.end() :]).parts and read(text[: correction.start()]).parts:
            text = text[correction.end() :]
            break
    readings = (_with_a_reason, _with_an_aside, _with_its_reason_first)
    return next(filter(None, (reading(text, read) for reading in readings)), Said(text))


def _with_a_reason(text: str, read: Reader) -> Said | None:
    """A reason follows a category or an ok. After an amount, "for" brings a category instead."""
    for match in _FOR.finditer(vocabulary.plain(text)):
        before, rest = text[: match.start()], text[match.start("reason") :]
        answer = read(before)
        is_alone = not vocabulary.bare(before) and not read(rest).parts
        if not (is_alone or agrees(before) or (answer.parts and answer.is_clear)):
            continue
        reason, comma, after = rest.partition(",")
        if not (comma and read(after).parts):
            reason, after = rest, ""
        if "?" in reason or (read(reason).is_whole and not answer.parts and not is_alone):
            return None
        return Said(f"{before}{',' if after else ''}{after}", _tidied(reason))
    return None


def _with_an_aside(text: str, read: Reader) -> Said | None:
    for match in _ASIDE.finditer(vocabulary.plain(text)):
        before, aside = text[: match.start()], _tidied(text[match.end() :])
        answer, more = read(before), read(aside.partition(" for ")[0])
        has_an_answer = agrees(before) or (answer.parts and answer.is_clear)
        if not has_an_answer or more.parts or more.ruled_out or not read(aside).strange:
            continue
        if hedges(aside) or read_verdict(aside) is Verdict.NO:
            return None
        if vocabulary.GRATITUDE.match(vocabulary.bare(aside)):
            return Said(before)
        if _LABEL.match(aside):
            return Said(before, _LABEL.sub("", aside))
        if "?" in aside or _SMALL_TALK.search(vocabulary.plain(aside)):
            _, found, reason = aside.partition(" for ")
            is_a_reason = found and "?" not in aside
            return Said(before, f"for {reason}" if is_a_reason else "", talks_on=not is_a_reason)
        return Said(before, aside)
    return None


def _with_its_reason_first(text: str, read: Reader) -> Said | None:
    """As in "that was flowers for Sam, so gifts"."""
    match = _REASON_FIRST.fullmatch(text.strip())
    if match is None:
        return None
    reason, answer, said = match["reason"], read(match["answer"]), vocabulary.plain(match["reason"])
    is_plain = not (
        hedges(reason) or _SMALL_TALK.search(said) or re.search(r"\b(?:no|so)\b|n't", said)
    )
    names_no_other = {p.category for p in read(text).parts} <= {p.category for p in answer.parts}
    if is_plain and names_no_other and read(reason).strange and answer.parts and answer.is_whole:
        return Said(match["answer"], _tidied(reason))
    return None


def _tidied(reason: str) -> str:
    return " ".join(reason.split()).strip(" ().!-–—")[:_LONGEST_MEMO]
