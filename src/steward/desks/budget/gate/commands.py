"""The words that move money or call it off: APPLY, undo and cancel.

A wrong refusal costs one more mail and a wrong approval costs money, so doubt falls toward
refusing. A command's own sentence may hold nothing but courtesy. The other sentences may hold
anything that does not hedge it; whether their names and amounts fit the plan is for the offer.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from steward.core.tokens import tokens_in
from steward.desks.budget.gate.clauses import Clause, clauses_in
from steward.desks.budget.gate.vocabulary import GRATITUDE, GREETING, bare, is_courtesy

_POLITELY = (
    r"yes|yep|yeah|yup|ok|okay|sure|please|pls|great|good|fine|perfect|alright|right|then|so|just"
    r"|sounds good|looks good|go ahead and|go ahead|let's|lets|now|hi|hey|steward|oops|sorry"
    r"|(?:i|we)(?:'d like to| would like to| want to| need to)"
)
_LEAD = rf"(?:(?:{_POLITELY}|(?:i|we)(?:'ll| will)) ){{0,5}}"
_TAIL = (
    r"(?: (?:please|pls|now|then|for (?:me|us)|steward)){0,3}"
    r"(?: (?:thanks|thank you|thx|cheers)(?: so much| a lot| (?!no\b|not\b)\w+)?)?"
)
_TOKEN = r"(?: (?P<token>(?=[a-z]*\d)[a-z0-9]{6,32}))?"
_APPLY = re.compile(
    rf"(?:thanks )?{_LEAD}apply (?:option |plan )?(?P<choice>[abc]|(?<=option )[123])"
    rf"(?: (?:token )?(?P<token>(?=[a-z]*\d)[a-z0-9]{{4,32}}|[a-z]{{8,32}}))??{_TAIL}"
)
_CHOOSING = (
    r"(?:go(?:ing)? (?:ahead )?(?:with|for)|do|use|take|pick|choose|apply|approve"
    r"|(?:i|we) (?:choose|pick|want|approve|prefer)|(?:i|we)(?:'d| would) like"
    r"|\w+ and i .{1,40} we(?:'ll|'d like to| want to| decided to) go with)"
)
_CHOICE = re.compile(
    rf"{_LEAD}(?P<verb>{_CHOOSING} )?(?P<noun>option |plan |number )?(?P<the>the )?"
    r"(?P<choice>[abc123]|first|second|third)(?(the)(?: one| option)?)(?: recommended)?"
    r"(?: (?:it is|instead|(?:works|(?:is|sounds|looks) (?:fine|good|great|best))"
    r"(?: \w+ (?:me|us))?))?"
    rf"{_TOKEN}{_TAIL}"
)
_LETTERS = {"1": "a", "first": "a", "2": "b", "second": "b", "3": "c", "third": "c"}
_IT = (
    r"it|that|this|(?:(?:the|that|this|my) )?(?:last )?"
    r"(?:one|move|transfer|change|fix|plan|offer|filing)"
)
_UNDO = re.compile(
    rf"(?:(?:{_POLITELY}|wait|actually) ){{0,5}}(?P<polite>(?:can|could|would) you (?:please )?)?"
    rf"(?:(?:undo|revert|reverse)(?: (?:{_IT}|(?P<object>the \w+(?: \w+){{0,2}}?)))?"
    rf"|(?:take|put|move|change) (?:it|that) back){_TOKEN}{_TAIL}"
)
_CANCEL = re.compile(
    rf"{_LEAD}(?:no |actually )?(?:(?:cancel|forget|drop|scrap|withdraw)(?: (?:{_IT}))?|never ?mind"
    rf"|leave it(?: as it is| as is| be| alone| for now)?|no thanks|no thank you"
    rf"|do nothing|live with it){_TOKEN}{_TAIL}"
)

_PLEASANTRY = re.compile(
    r"(?:no|not a) (?:problem|worries|rush)|no need to (?:reply|answer)|.*\bcan't "
    r"(?:wait|believe)\b.*"
    r"|if you are not the intended .*|(?:let|tell) (?:me|us) know\b.*|"
    r"(?:sorry|thanks|thank you) for .*"
    r"|(?:next time|after that|happy|hope|have a|see you|how are you|i was busy|"
    r"(?:when|once) it's done)\b.*"
    r"|ignore my (?:last|previous|earlier) \w+|that was my (?:mistake|fault)|approved|"
    r"(?:thanks|cheers) (?!not?$)\w+|transfer now"
)
_OBJECTION = re.compile(r"\b(?:but|before|don'?t|do not|unless|first)\b")
_CONDITION = (
    r"if|unless|assuming|supposing|pending|provided|as (?:long|soon) as|subject to|whether|until"
)
_TIME = (
    r"tomorrow|tonight|later|before|when|once|next|schedule|(?:on|until|for|this) "
    r"(?:the \d\w+|\w+day)"
)
_UNSURE = (
    r"hold|hang on|kidding|joking|jk|maybe|perhaps|probably|might|unsure|sa(?:ys?|id)|wr"
    r"(?:ote|ites)"
)
_RETRACTION = (
    r"never ?mind|nvm|cancel\w*|forget|scrap|scratch|strike|abort|ignore|disregard|leave|reject"
    r"|changed? my mind|second thoughts?|accident\w*|mistake|disagree|undo|refuse|stop"
)
_ASKING = r"^(?:what|why|how|which|who|would|should|could|does|is (?:it|that|this))\b"
_DOUBTS_AN_APPROVAL = re.compile(
    rf"\b(?:{_CONDITION}|{_TIME}|{_UNSURE}|{_RETRACTION}|no|not|nope|nah|never|cannot|dont|wont|cant"
    r"|but|though|however|except|without|instead|rather|only|half|actually|meant?|correction|wrong"
    r"|wait|think\w*|decid\w*|discuss\w*|ask|more time|terrible|bad|too \w+|your call|is for"
    r"|already"
    rf"|make it|apply|suggested|example|e g|notes?|quote|told|texted|explain)\b|n't\b|{_ASKING}"
)
_DOUBTS_AN_UNDO = re.compile(
    rf"\b(?:{_CONDITION}|{_TIME}|{_UNSURE}|only|half|of it|not (?:yet|now)|(?:keep|leave) it"
    rf"|(?:don'?t|do not)(?! (?:want|need)))\b|{_ASKING}"
)
_TAKES_AN_UNDO_BACK = re.compile(r"^(?:no|nope|wait|actually no|never ?mind$|cancel)\b")
_SPOKEN = re.compile(r"(?:[^aeiouy\d]{0,3}[aeiouy]){1,12}[^aeiouy\d]{0,2}")
_ANOTHER_REQUEST = re.compile(r"(?:also|and|plus|btw|ps|p s)\b")
_LEADS_UP_TO_IT = re.compile(r"\b(?:i|we|to|should|would|could|about|or|type|reply|send|with)$")
MENTIONS_APPLY = re.compile(r"\bapply (?:option )?[abc]\b(?! [a-z]+ (?:to|of|for)\b)")


@dataclass(frozen=True, slots=True)
class Approval:
    letter: str
    token: str | None
    says_apply: bool
    """False for "option B" and the like, which mean something only in an offer's thread."""
    is_bare: bool = False
    """As "B" or "the first one", which could as well answer any other question."""


@dataclass(frozen=True, slots=True)
class Order:
    token: str | None
    has_an_object: bool = False
    """As in "undo the rent", which may not be what its thread is about."""


def find_approval(text: str) -> Approval | None:
    clauses = clauses_in(text)
    commands = _commands(clauses, _as_apply)
    if not commands:
        return _choice_in(clauses)
    letters = {_letter(match) for match in commands.values()}
    alone = {clause.words for clause in clauses if tokens_in(clause.words) == [clause.words]}
    tokens = {match["token"] for match in commands.values()} - {None} | alone
    own = {clauses[at].sentence for at in commands}
    apart = {c.sentence for c in clauses if _ANOTHER_REQUEST.match(c.words)} - own
    for at, clause in enumerate(clauses):
        choice = _CHOICE.fullmatch(clause.words)
        if at in commands or _is_harmless(clause) or _is_a_signature(clauses, at):
            continue
        if choice and clause.is_firm:
            letters.add(_letter(choice))
        elif clause.sentence in own or _hedges(clause, is_apart=clause.sentence in apart):
            return None
    if len(letters) > 1 or len(tokens) > 1 or not set(tokens_in(text)) <= tokens:
        return None
    return Approval(letters.pop(), next(iter(tokens), None), says_apply=True)


def find_undo(text: str) -> Order | None:
    clauses = clauses_in(text)
    commands = _commands(clauses, _UNDO.fullmatch)
    if not commands:
        return None
    for at, clause in enumerate(clauses):
        is_taken_back = at > min(commands) and _TAKES_AN_UNDO_BACK.match(clause.words)
        is_doubted = clause.is_question or _DOUBTS_AN_UNDO.search(clause.words)
        if at not in commands and not _is_harmless(clause) and (is_taken_back or is_doubted):
            return None
    first = commands[min(commands)]
    return Order(first["token"], bool(first["object"]))


def find_cancel(text: str) -> Order | None:
    """Calling off is safe, so it needs less care: only that it is not asked about or quoted."""
    for clause in clauses_in(text):
        if (match := _CANCEL.fullmatch(clause.words)) and clause.is_firm:
            return Order(match["token"])
    return None


def has_second_thoughts(text: str) -> bool:
    doubts = rf"\b(?:{_UNSURE}|{_RETRACTION}|think|not sure|don'?t|do not|yet)\b"
    return bool(re.search(doubts, bare(text)))


def might_hedge(text: str) -> bool:
    """Whether a request beside a yes could be a condition of it."""
    words = rf"\b(?:{_CONDITION}|{_UNSURE}|{_RETRACTION}|but|only|not|when|once|after|first)\b|n't"
    return bool(re.search(words, bare(text)))


def _commands(
    clauses: list[Clause], form: Callable[[str], re.Match[str] | None]
) -> dict[int, re.Match[str]]:
    """By position. None at all if one of them is quoted, asked about or led up to."""
    found = {at: match for at, clause in enumerate(clauses) if (match := form(clause.words))}
    for at, match in found.items():
        clause, before = clauses[at], clauses[at - 1] if at else None
        is_polite = match.groupdict().get("polite") and not clause.is_quoted
        # A client may have wrapped "What happens if I" and the command onto two lines.
        is_wrapped = before and not before.end and _LEADS_UP_TO_IT.search(before.words)
        is_cited = before and before.end == ":" and not _is_harmless(before)
        if not (clause.is_firm or is_polite) or is_wrapped or is_cited:
            return {}
    return found


def _as_apply(words: str) -> re.Match[str] | None:
    match = _APPLY.fullmatch(words)
    # A token of ours has a digit, so this one is wrong, or a word as in "apply a discount".
    return None if match and _SPOKEN.fullmatch(match["token"] or "") else match


def _choice_in(clauses: list[Clause]) -> Approval | None:
    """Without the word APPLY, the choice must be all that the mail says."""
    spoken = [
        clause
        for at, clause in enumerate(clauses)
        if not (_is_harmless(clause) or _is_a_signature(clauses, at))
    ]
    if len(spoken) > 1 and spoken[0].words in ("no", "actually"):
        spoken = spoken[1:]
    match = _CHOICE.fullmatch(spoken[0].words) if len(spoken) == 1 and spoken[0].is_firm else None
    if match is None:
        return None
    is_plain = match["noun"] or (match["verb"] and match["choice"] in "abc")
    return Approval(_letter(match), match["token"], says_apply=False, is_bare=not is_plain)


def _is_harmless(clause: Clause) -> bool:
    is_pleasant = _PLEASANTRY.fullmatch(clause.words) and not _OBJECTION.search(clause.words)
    return bool(is_pleasant) or (is_courtesy(clause.words) and not clause.is_question)


def _is_a_signature(clauses: list[Clause], at: int) -> bool:
    """A name or an initial that closes the mail is no choice, and no objection to one either."""
    clause, earlier = clauses[at], [c for c in clauses[:at] if not GREETING.fullmatch(c.words)]
    is_one_word = clause.words.isalpha() and not _DOUBTS_AN_APPROVAL.search(clause.words)
    if not (earlier and is_one_word and all(map(_is_harmless, clauses[at + 1 :]))):
        return False
    return earlier[-1].sentence != clause.sentence or bool(GRATITUDE.search(earlier[-1].words))


def _hedges(clause: Clause, *, is_apart: bool) -> bool:
    if is_apart:  # "Also, Rent is due tomorrow" has times and questions of its own.
        return bool(re.search(rf"\b(?:{_RETRACTION}|apply|option)\b", clause.words))
    return clause.is_question or bool(_DOUBTS_AN_APPROVAL.search(clause.words))


def _letter(match: re.Match[str]) -> str:
    return _LETTERS.get(match["choice"], match["choice"]).upper()
