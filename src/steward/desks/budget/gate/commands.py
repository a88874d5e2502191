"""The words that move money or call it off: APPLY, undo and cancel.

Each counts only as a sentence of its own, in a mail that does not take it back.
"""

import re
from collections.abc import Iterator
from dataclasses import dataclass

from steward.desks.budget.gate.vocabulary import GREETING, bare, plain

_LEAD = (
    r"(?:(?:yes|yep|yeah|yup|ok|okay|sure|please|pls|great|good|fine|perfect|alright|right|then|so"
    r"|sounds good|looks good|go ahead and|go ahead|let's|lets|just|now|thanks|thank you|hi|hey"
    r"|steward|oops|sorry|actually|i'll|we'll|i'd like to|we'd like to) ){0,5}"
)
_TAIL = r"(?: (?:please|pls|now|then|thanks|thank you|thx|cheers|steward)){0,3}"
_TOKEN = r"(?: (?:token )?(?P<token>[a-z0-9]{4,32}?))??"
_NAMED_TOKEN = r"(?: (?P<token>(?=[a-z]*\d)[a-z0-9]{6,32}))?"
_APPLY = re.compile(rf"{_LEAD}apply (?:option |plan )?(?P<letter>[abc]){_TOKEN}{_TAIL}")
_ORDINALS = {"first": "a", "1": "a", "second": "b", "2": "b", "third": "c", "3": "c"}
_CHOICE = re.compile(
    rf"{_LEAD}(?:(?:go with|going with|go for|do|use|take|pick|choose|i choose|i pick|apply) )?"
    r"(?:(?:option |plan )?(?P<letter>[abc])|option (?P<number>[123])"
    r"|the (?P<ordinal>first|second|third)(?: one| option)?)"
    rf"(?: (?:it is|is fine|works|sounds good))?{_NAMED_TOKEN}{_TAIL}"
)
_THAT = r"(?: (?:it|that|this|that one|(?:the|that|this) (?:last )?\w{3,8}))?"
_UNDO = re.compile(rf"{_LEAD}(?:no |wait )?(?:undo|revert|reverse){_THAT}{_NAMED_TOKEN}{_TAIL}")
_CANCEL = re.compile(
    rf"{_LEAD}(?:no )?(?:(?:cancel|forget|drop|scrap|withdraw){_THAT}|never ?mind|leave it"
    rf"|no thanks|no thank you){_NAMED_TOKEN}{_TAIL}"
)
_SENTENCE = re.compile(r"(?P<words>[^\n.!?;]+)(?P<end>[.!?;]*)")
_QUOTE_MARKS = re.compile(r"""[>"“”„«»]|(?<!\w)'|'(?!\w)""")
_HARMLESS = re.compile(r"\bno (?:problem|worries|rush)\b|\bcan't wait\b|\bif you (?:can|would)\b")
_SECOND_THOUGHTS = re.compile(
    r"^(?:no|nope|nah|stop)\b|\b(?:wait|hold (?:on|off)|hang on|never ?mind|cancel|scratch that"
    r"|not (?:yet|now|today|sure|that|this)|ignore|disregard|kidding|joking|mistake|instead"
    r"|unless|if|as long as|provided|maybe|perhaps|might|unsure|for example|e g"
    r"|think(?:ing)? (?:about|it over)|let me (?:think|check|ask)"
    r"|(?:but|actually) (?:no|not|only|don'?t)|(?:make it|only|just|change it to) \d+"
    r"|(?:do it|but|only|just|not|apply it) (?:tomorrow|later|after|when|once|on|next|until|before)"
    r"|(?:don'?t|do not|won'?t|not going to|never)(?: want to)?"
    r"(?: (?:apply|do|move|send|run|go|approve|undo)|$))\b"
)
_PUTS_IT_OFF = re.compile(r"^(?:tomorrow|later|after|when|once|on \w+day|next|until|not|yet|or)\b")
_LEADS_UP_TO_IT = re.compile(
    r"\b(?:not|don'?t|never|i|we|to|should|would|could|about|before|after|or|says?|said|wrote|writes"
    r"|types?|typed|reply|replying|send|sent|with|words?|line|command|following|this|means?)$"
)
_ASKS_ABOUT_IT = re.compile(
    r"\b(?:it|that|this|apply|option|undo|right|ok|okay|sure|agree|think)\b"
)


@dataclass(frozen=True, slots=True)
class Approval:
    letter: str
    token: str | None
    says_apply: bool
    """False for "option B" and the like, which mean something only in an offer's thread."""


@dataclass(frozen=True, slots=True)
class Order:
    token: str | None


@dataclass(frozen=True, slots=True)
class _Sentence:
    words: str
    end: str
    is_quoted: bool


def find_approval(text: str) -> Approval | None:
    found = set()
    for match in _meant(text, _APPLY, _CHOICE):
        parts = match.groupdict()
        letter = parts["letter"] or _ORDINALS[parts["number"] or parts["ordinal"]]
        found.add(Approval(letter.upper(), parts["token"], says_apply=match.re is _APPLY))
    if len({one.letter for one in found}) != 1 or len({one.token for one in found} - {None}) > 1:
        return None
    return max(found, key=lambda one: (one.token is not None, one.says_apply))


def find_undo(text: str) -> Order | None:
    return next((Order(match["token"]) for match in _meant(text, _UNDO, can_regret=True)), None)


def find_cancel(text: str) -> Order | None:
    """Calling off is safe, so it needs less care: only that it is not asked about or quoted."""
    for sentence in _sentences(text):
        match = _CANCEL.fullmatch(sentence.words)
        if match and not sentence.is_quoted and "?" not in sentence.end:
            return Order(match["token"])
    return None


def _meant(text: str, *forms: re.Pattern[str], can_regret: bool = False) -> Iterator[re.Match[str]]:
    sentences = _sentences(text)
    matches = [
        next(filter(None, (form.fullmatch(sentence.words) for form in forms)), None)
        for sentence in sentences
    ]
    others = [sentence for sentence, match in zip(sentences, matches, strict=True) if not match]
    if any(_casts_doubt(sentence, can_regret) for sentence in others):
        return
    for n, match in enumerate(matches):
        if match is None or _is_an_article(match):
            continue
        sentence, before = sentences[n], sentences[n - 1] if n else None
        if sentence.is_quoted or "?" in sentence.end or ".." in sentence.end:
            return
        # A client may have wrapped "What happens if I" and the command onto two lines.
        if before and not before.end and _LEADS_UP_TO_IT.search(before.words):
            return
        yield match


def _casts_doubt(sentence: _Sentence, can_regret: bool) -> bool:
    words = _HARMLESS.sub("", sentence.words).strip()
    if can_regret:  # "No, wait, that was a mistake" is why people undo.
        words = re.sub(r"^(?:no|nope)\b|\b(?:wait|mistake|instead)\b", "", words).strip()
    if "?" in sentence.end and _ASKS_ABOUT_IT.search(words):
        return True
    return bool(_SECOND_THOUGHTS.search(words) or _PUTS_IT_OFF.search(words))


def _is_an_article(match: re.Match[str]) -> bool:
    """As in "apply a discount"."""
    token = match["token"]
    return match.groupdict().get("letter") == "a" and token is not None and token.isalpha()


def _sentences(text: str) -> list[_Sentence]:
    # Some clients spell a link out when a line is copied from our HTML part.
    lowered = re.sub(r"<mailto:[^>\s]{0,2000}>", "", plain(text))
    found = (
        _Sentence(bare(match["words"]), match["end"], bool(_QUOTE_MARKS.search(match["words"])))
        for match in _SENTENCE.finditer(lowered)
    )
    return [one for one in found if one.words and not GREETING.fullmatch(one.words)]
