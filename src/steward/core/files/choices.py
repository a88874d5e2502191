"""Which of a question's options a reply names."""

from steward.core.files.states import IGNORE, FileQuestion, Option
from steward.language.consent import Verdict, has_a_hedge, is_slippery
from steward.language.words import bare

_LONGEST = 200


def option_in(words: str, question: FileQuestion, verdict: Verdict) -> Option | None:
    """Returns the option that a reply clearly names. If there is only one, a yes chooses it."""
    said = _stems(words[:_LONGEST])
    named = [one for one in question.choices if _stems(one.word) in said and bare(one.word)]
    # "Amount due" names that column, though "Amount" is another.
    named = [
        a for a in named if not any(a != b and _stems(a.word) in _stems(b.word) for b in named)
    ]
    if len(named) == 1 and len(words) <= _LONGEST:
        is_exact = said == _stems(named[0].word)
        return named[0] if is_exact or not (is_slippery(words) or has_a_hedge(words)) else None
    if len(question.options) == 1 and not named:
        return {Verdict.YES: question.options[0], Verdict.NO: IGNORE}.get(verdict)
    return None


def _stems(text: str) -> str:
    return f" {' '.join(word.removesuffix('s') for word in bare(text).split())} "
