"""A second look at a mail that may report danger, or that a stranger may have sent by mistake.

The checker judges it, in rough English. It and the reader are sure of different mistakes, so the
mean of their opinions is taken.
"""

from collections.abc import Mapping
from math import exp, log

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.acts import Sign
from steward.desks.property.reading.labels import SUBJECT
from steward.language.clauses import sentences_in
from steward.language.glossary import ENGLISH, in_english, language_of
from steward.models.heads import check_name
from steward.models.labels import Labelled

ELSEWHERE = 0.65
"""From this chance on, a stranger's mail is about no home. The model then raises no alarm for it,
and takes it for no legal notice."""
_PERHAPS_ELSEWHERE, _PLAINLY_JUNK = 0.4, 0.9
_ASTRAY = ("junk", "unclear")
_FEW_WORDS = 10
"""So short a mail may well name no topic, so a second look does not count against it."""
_SURELY, _FEWEST_LINES, _LONGEST_LINE = 0.95, 3, 100
"""What a last clause needs, to be taken for a signature."""
_SUREST = 1e-4


def is_needed(first: Labelled, may_be_astray: bool) -> bool:
    """Most mail from strangers is plainly junk, and is read once."""
    return may_be_astray and first.chances.get("kind=junk", 0) < _PLAINLY_JUNK and _is_open(first)


def without_signature(first: Labelled, text: str) -> str:
    """The checker would take a slogan such as "Smell gas? Call us" for a report."""
    if all(one.act == "chat" for one in first.clauses[:-1]):
        return text
    last = first.clauses[-1]
    lines = [line for line in last.span.of(text).splitlines() if line.strip()]
    is_laid_out = len(lines) >= _FEWEST_LINES and max(map(len, lines)) <= _LONGEST_LINE
    is_talk = last.act == "chat" and last.confidence >= _SURELY
    return text[: last.span.start].rstrip() if is_laid_out and is_talk else text


def plainly(text: str) -> str:
    """The text as the checker reads it, with its subject as one more sentence."""
    if text.startswith(SUBJECT):
        text = text.removeprefix(SUBJECT).replace("\n", ". ", 1)
    code = language_of(text) or ENGLISH
    if code == ENGLISH:
        return text
    glosses = (in_english(span.of(text), code) for span in sentences_in(text))
    return " ".join(one if one.endswith("?") else f"{one}." for one in glosses if one) or text


def together(*chances: float) -> float:
    """The chance whose odds are the geometric mean of theirs."""
    kept = [min(max(one, _SUREST), 1 - _SUREST) for one in chances]
    return 1 / (1 + exp(-sum(log(one / (1 - one)) for one in kept) / len(kept)))


def elsewhere(first: Labelled, second: Labelled | None, text: str) -> float:
    """The chance that a stranger's mail is about no home."""
    if second is None or not second.chances or not _is_open(first):
        return _astray_by(first)
    checked = second.chances.get(check_name("topic", "elsewhere"), 0)
    chance = together(_astray_by(first), checked)
    return chance if len(plainly(text).split()) > _FEW_WORDS else min(chance, _astray_by(first))


def is_ours(sign: Sign, astray: float) -> bool:
    """Illness and vague peril can be anywhere, so they need a mail that is more surely ours."""
    is_anywhere = sign.condition in (Condition.INJURY, Condition.DANGER) and not sign.is_an_intruder
    return not is_anywhere or astray < _PERHAPS_ELSEWHERE


def with_doubt(kinds: Mapping[str, float], astray: float) -> dict[str, float]:
    """What the reader did not itself take for an advert or another's business becomes unclear."""
    own = sum(kinds[kind] for kind in _ASTRAY)
    if astray <= own:
        return dict(kinds)
    kept = (1 - astray) / (1 - own)
    lowered = {kind: one if kind in _ASTRAY else one * kept for kind, one in kinds.items()}
    return lowered | {"unclear": kinds["unclear"] + astray - own}


def _is_open(labelled: Labelled) -> bool:
    """Whether the model judged the mail's kind. A home's lesson gives all to one, and stands."""
    kinds = (one for name, one in labelled.chances.items() if name.startswith("kind="))
    return 0 < max(kinds, default=0) < 1


def _astray_by(labelled: Labelled) -> float:
    """The chance, by one reading, that a mail is an advert or about some other business."""
    return sum(labelled.chances.get(f"kind={kind}", 0) for kind in _ASTRAY)
