"""Words that are known to cast doubt. No list of them is whole, so consent rests on `asides.py`."""

import re
from collections.abc import Collection
from itertools import pairwise

from steward.desks.budget.gate import vocabulary as words
from steward.desks.budget.gate.clauses import Clause
from steward.mail import Mail

_CONDITION = (
    r"if|unless|assuming|supposing|pending|provided|providing|[as][so] (?:long|soon) as|subject to"
    r"|whether|until|till|in case|depend\w*|contingent|conditional"
)
_TIME = (
    r"tomorrow|tonight|later|before|after|when|whenever|once|next|schedule|eventually|end of"
    r"|(?:on|for|this|by) (?:the \d\w+|\w+day)|in (?:an?|\d+|two|three|the) (?:few |couple )?"
    r"(?:bit|while|morning|hour|day|week|month)s?"
)
_UNSURE = (
    r"hold(?:ing)?|hang on|kidding|joking|jk|maybe|perhaps|probably|might|unsure|sa(?:ys?|id)"
    r"|wrote|writes"
)
_RETRACTION = (
    r"never ?mind|nvm|cancel\w*|forget|scrap|scratch|strike|abort|ignore|disregard|leave|reject"
    r"|changed? my mind|second thoughts?|accident\w*|mistake|disagree|undo|refuse|stop"
)
_ASKING = r"^(?:what|why|how|which|who|would|should|could|does|is (?:it|that|this))\b"
_DOUBTS_AN_UNDO = re.compile(
    rf"\b(?:{_CONDITION}|{_TIME}|{_UNSURE}|only|half|of it|not (?:yet|now)|(?:keep|leave) it"
    rf"|(?:don'?t|do not)(?! (?:want|need)))\b|{_ASKING}"
)
_IS_NO_NAME = re.compile(
    rf"{_CONDITION}|{_TIME}|{_UNSURE}|{_RETRACTION}|no(?:pe|ne|body|one)?|nah|neither|dont|wait"
    r"|half|though|anyways?|however|draft|example|test|postpone|defer|delay|pause|skip|decline"
    r"|denied|void|tb[cd]|\w+day|\w{3,}(?:ally|[bdet]ly|ful|less)|\w{4,}(?:[^mr]ed|ive)"
    r"|(?:un|re)\w{3,}(?:ed|ing|ain)"
)
_OBJECTS_IN_A_SIGNATURE = re.compile(
    rf"^(?:{_UNSURE}|{_RETRACTION}|eventually|tomorrow)$|\b(?:(?:only|not) (?:if|when|after|once"
    r"|yet|now|until|before)|(?:hold|wait) (?:until|till|for|off|on)|awaiting|pending \w+|unless"
    r"|by (?:mistake|accident)|(?:scratch|ignore|cancel) (?:that|this|it)|do not (?:apply|move))\b"
)
_SIGNED_IN_LINE = re.compile(r"(?:[Tt]hanks,|[Cc]heers,|\s[-–—])\s*([A-Z][a-z]+)\.?\s*$")
_PROSE = 55
"""A paragraph with a line this long is a firm's notice, which is full of conditions."""


def could_be_a_name(word: str) -> bool:
    is_a_word = word in words.EVERYDAY_WORDS and word not in ("a", "will", "may", "bill", "hope")
    return word.isalpha() and not (is_a_word or _IS_NO_NAME.fullmatch(word))


def objects_in_its_signature(mail: Mail, people: Collection[str]) -> bool:
    """People also type under their name, where it is cut off with the job title."""
    kept = set(mail.words.splitlines())
    paragraphs = (paragraph.splitlines() for paragraph in mail.text.split("\n\n"))
    cards = (lines for lines in paragraphs if all(len(line) < _PROSE for line in lines))
    cut = [words.bare(line) for lines in cards for line in lines if line not in kept]
    cut += map(words.bare, re.findall(r"(?im)^sent from .*", mail.unquoted))
    names = (name for above, name in pairwise(cut) if words.is_courtesy(above))
    is_no_name = any(_IS_NO_NAME.fullmatch(name) for name in names if name not in people)
    return is_no_name or any(map(_OBJECTS_IN_A_SIGNATURE.search, cut))


def ends_in_no_name(text: str) -> bool:
    """As "Yes - Eventually", which the reader of yes and no takes to be signed."""
    signed = _SIGNED_IN_LINE.search(text)
    return signed is not None and bool(_IS_NO_NAME.fullmatch(signed[1].lower()))


def hedges_an_undo(clause: Clause) -> bool:
    return clause.is_question or bool(_DOUBTS_AN_UNDO.search(clause.words))


def has_second_thoughts(text: str) -> bool:
    doubts = rf"\b(?:{_UNSURE}|{_RETRACTION}|think|not sure|don'?t|do not|yet)\b"
    return bool(re.search(doubts, words.bare(text)))


def might_hedge(text: str) -> bool:
    """Whether a request beside a yes could be a condition of it."""
    doubts = rf"\b(?:{_CONDITION}|{_UNSURE}|{_RETRACTION}|but|only|not|when|once|after|first)\b|n't"
    return bool(re.search(doubts, words.bare(text)))
