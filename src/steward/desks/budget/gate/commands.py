"""The words that move money or call it off: APPLY, undo and cancel.

Each counts only as a clause of its own, in a mail that does not take it back. A wrong refusal
costs one more mail and a wrong approval costs money, so every doubt falls toward refusing.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from steward.core.tokens import tokens_in
from steward.desks.budget.gate.vocabulary import bare, is_courtesy, plain

_LEAD = (
    r"(?:(?:yes|yep|yeah|yup|ok|okay|sure|please|pls|great|good|fine|perfect|alright|right|then|so"
    r"|sounds good|looks good|go ahead and|go ahead|let's|lets|just|now|hi|hey|steward|oops|sorry"
    r"|(?:i|we)(?:'ll| will|'d like to| would like to| want to)) ){0,5}"
)
_TAIL = r"(?: (?:please|pls|now|then|thanks|thank you|thx|cheers|steward|so much|a lot)){0,3}"
_TOKEN = r"(?: (?P<token>(?=[a-z]*\d)[a-z0-9]{6,32}))?"
_APPLY = re.compile(
    rf"{_LEAD}apply (?:option |plan )?(?P<choice>[abc]|(?<=option )[123])"
    rf"(?: (?:token )?(?P<token>[a-z0-9]{{4,32}}?))??{_TAIL}"
)
_CHOOSING = (
    r"(?:go(?:ing)? (?:ahead )?(?:with|for)|do|use|take|pick|choose|apply|approve"
    r"|(?:i|we) (?:choose|pick|want|approve|prefer)|(?:i|we)(?:'d| would) like"
    r"|.{1,60} (?:i|we)(?:'ll|'d like to| want to| decided to) go with)"
)
_CHOICE = re.compile(
    rf"{_LEAD}(?P<verb>{_CHOOSING} )?(?P<noun>option |plan |number )?(?P<the>the )?"
    r"(?P<choice>[abc123]|first|second|third)(?(the)(?: one| option)?)"
    rf"(?: (?:it is|is fine|works|instead|(?:sounds|looks) (?:good|great|best)))?{_TOKEN}{_TAIL}"
)
_LETTERS = {"1": "a", "first": "a", "2": "b", "second": "b", "3": "c", "third": "c"}
_IT = r"it|that|this|(?:the|that|this) (?:last )?(?:one|move|transfer|change|fix|plan|offer|filing)"
_OBJECT = rf"(?: (?:{_IT}|(?P<object>the \w+(?: \w+){{0,2}}?)))?"
_UNDO = re.compile(
    rf"{_LEAD}(?:no |wait |actually |(?P<polite>(?:can|could|would) you (?:please )?))?"
    rf"(?:(?:undo|revert|reverse){_OBJECT}|(?:take|put|move|change) "
    rf"(?:it|that) back){_TOKEN}{_TAIL}"
)
_CANCEL = re.compile(
    rf"{_LEAD}(?:no |actually )?(?:(?:cancel|forget|drop|scrap|withdraw)(?: (?:{_IT}))?|never ?mind"
    rf"|leave it(?: as it is| as is| be| alone| for now)?|no thanks|no thank you){_TOKEN}{_TAIL}"
)
_CLAUSE = re.compile(r"(?P<words>(?:[^\n.!?？;,]|(?<=\d)[.,](?=\d))+)(?P<end>[.!?？;,]*)")
_QUOTE_MARKS = re.compile(r"""[>|~"“”„«»❌🚫]|(?<!\w)'|'(?!\w)""")
_HARMLESS = re.compile(
    r"\bno (?:problem|worries|rush|need to (?:reply|answer))\b|\bcan't (?:wait|believe)\b"
    r"|\bif you (?:can|would|are not the intended .*)|\b(?:let|tell) (?:me|us) know\b.*"
    r"|\bsorry for .*|^next time\b.*|^(?:after that|(?:when|once) (?:it|that)(?:'s| is) done)\b"
    r"|\bignore my (?:last|previous|earlier) \w+|\bmy (?:mistake|fault)\b"
)
_CONDITION = r"if|unless|assuming|pending|provided|as long as|subject to|depend\w*|whether|until"
_CHANGE_OF_MIND = (
    r"hold|hang on|never ?mind|cancel\w*|forget|scrap|scratch|ignore|disregard|leave it|kidding"
    r"|joking|changed? my mind|second thoughts?|maybe|perhaps|might|unsure"
)
_ASKING = r"^(?:what|why|how|which|who|would|should|could|does|is (?:it|that|this))\b"
_DOUBTS_AN_UNDO = re.compile(
    rf"\b(?:{_CONDITION}|{_CHANGE_OF_MIND}|don'?t|do not|not yet)\b|{_ASKING}"
)
_DOUBTS_AN_APPROVAL = re.compile(
    rf"\b(?:{_CONDITION}|{_CHANGE_OF_MIND}|no|not|nope|nah|never|stop|cannot|dont|wont|cant|refuse"
    r"|but|though|however|except|instead|rather|only|half|actually|meant|wrong|mistake|undo|wait"
    r"|think\w*|decid\w*|discuss\w*|more time|terrible|bad|too \w+|your call|is for|already"
    r"|tomorrow|tonight|later|after|before|when|once|next|schedule|\w+day|weekend"
    r"|from|take|use|make it|option|apply"
    r"|sa(?:ys?|id)|wr(?:ote|ites)|suggest\w*|example|e g|notes?|quote)\b"
    rf"|n't\b|{_ASKING}"
)
_LEADS_UP_TO_IT = re.compile(r"\b(?:i|we|to|should|would|could|about|or|type|reply|send|with)$")
MENTIONS_APPLY = re.compile(r"\bapply (?:option )?[abc]\b(?! [a-z]+ (?:to|of|for)\b)")


@dataclass(frozen=True, slots=True)
class Approval:
    letter: str
    token: str | None
    says_apply: bool
    """False for "option B" and the like, which mean something only in an offer's thread."""
    is_bare: bool
    """As "B" or "the first one", which could as well answer any other question."""


@dataclass(frozen=True, slots=True)
class Order:
    token: str | None
    has_an_object: bool = False
    """As in "undo the rent", which may not be what its thread is about."""


@dataclass(frozen=True, slots=True)
class _Clause:
    words: str
    end: str
    is_quoted: bool

    @property
    def is_question(self) -> bool:
        return "?" in self.end or "？" in self.end


def find_approval(text: str) -> Approval | None:
    clauses = _clauses(text)
    if found := _meant(clauses, _as_apply, _DOUBTS_AN_APPROVAL):
        letters = {_letter(match) for match in found}
        alone = (clause.words for clause in clauses if tokens_in(clause.words) == [clause.words])
        tokens = {match["token"] for match in found} - {None} | set(alone)
        if len(letters) == 1 and len(tokens) <= 1 and set(tokens_in(text)) <= tokens:
            return Approval(letters.pop(), next(iter(tokens), None), True, False)
        return None
    return _choice_in(clauses)


def find_undo(text: str) -> Order | None:
    found = _meant(_clauses(text), _UNDO.fullmatch, _DOUBTS_AN_UNDO)
    return Order(found[0]["token"], bool(found[0]["object"])) if found else None


def find_cancel(text: str) -> Order | None:
    """Calling off is safe, so it needs less care: only that it is not asked about or quoted."""
    for clause in _clauses(text):
        match = _CANCEL.fullmatch(clause.words)
        if match and not (clause.is_quoted or clause.is_question):
            return Order(match["token"])
    return None


def has_second_thoughts(text: str) -> bool:
    return bool(
        re.search(rf"\b(?:{_CHANGE_OF_MIND}|think|not sure|don'?t|do not|yet)\b", bare(text))
    )


def _choice_in(clauses: list[_Clause]) -> Approval | None:
    """Without the word APPLY, the choice must be all that the mail says."""
    spoken = [n for n, clause in enumerate(clauses) if not is_courtesy(clause.words)]
    if len(spoken) > 1 and clauses[spoken[0]].words in ("no", "actually"):
        spoken = spoken[1:]
    # A name or an initial under a sign-off is no choice, and no objection to one either.
    signed_off = [n for n in spoken if n and _signs(clauses[n - 1], clauses[n])]
    spoken = [n for n in spoken if n not in signed_off]
    if len(spoken) != 1:
        return None
    clause = clauses[spoken[0]]
    match = _CHOICE.fullmatch(clause.words)
    if match is None or clause.is_quoted or clause.is_question or ".." in clause.end:
        return None
    verb = re.sub(r"decided to go|apply|take|use", "", match["verb"] or "")
    if _DOUBTS_AN_APPROVAL.search(verb):
        return None
    is_bare = (
        not match["choice"].isalpha()
        or len(match["choice"]) > 1
        or not (match["verb"] or match["noun"])
    )
    return Approval(_letter(match), match["token"], False, is_bare and not match["noun"])


def _signs(before: _Clause, clause: _Clause) -> bool:
    is_a_sign_off = re.search(r"\b(?:thanks|thank you|cheers|best|regards|love)$", before.words)
    return bool(is_a_sign_off) and " " not in clause.words


def _letter(match: re.Match[str]) -> str:
    return _LETTERS.get(match["choice"], match["choice"]).upper()


def _as_apply(words: str) -> re.Match[str] | None:
    match = _APPLY.fullmatch(words)
    is_prose = match and match["token"] and match["token"].isalpha()  # "Apply a discount".
    return None if is_prose else match


def _meant(
    clauses: list[_Clause], form: Callable[[str], re.Match[str] | None], doubts: re.Pattern[str]
) -> list[re.Match[str]]:
    found = []
    for before, clause in zip([None, *clauses], clauses, strict=False):
        match = form(clause.words)
        if match is None:
            if clause.is_question or doubts.search(_HARMLESS.sub("", clause.words).strip()):
                return []
            continue
        is_asked = clause.is_question and not match.groupdict().get("polite")
        # A client may have wrapped "What happens if I" and the command onto two lines.
        is_led_up_to = before and not before.end and _LEADS_UP_TO_IT.search(before.words)
        if clause.is_quoted or is_asked or ".." in clause.end or is_led_up_to:
            return []
        found.append(match)
    return found


def _clauses(text: str) -> list[_Clause]:
    # Some clients spell a link out when a line is copied from our HTML part.
    lowered = re.sub(r"<mailto:[^>\s]{0,2000}>", "", plain(text))
    lowered = re.sub(r"\n\s*(?=[?？])", "", re.sub(r" [-–—]+ ?(?=[a-z])", ", ", lowered))
    found = (
        _Clause(bare(match["words"]), match["end"], bool(_QUOTE_MARKS.search(match["words"])))
        for match in _CLAUSE.finditer(lowered)
    )
    return [clause for clause in found if clause.words]
