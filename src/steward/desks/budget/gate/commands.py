"""The words that move money or call it off: APPLY, undo and cancel.

A wrong refusal costs one more mail and a wrong approval costs money, so doubt falls toward
refusing. A command's own sentence may hold nothing but courtesy. What the other sentences may
hold is in `hedges.py`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from steward.core.tokens import tokens_in
from steward.desks.budget.gate.clauses import Clause, clauses_in
from steward.desks.budget.gate.hedges import (
    hedges_an_approval,
    hedges_an_undo,
    is_a_signature,
    is_harmless,
    starts_another_request,
)
from steward.desks.budget.gate.vocabulary import option_index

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
    rf"(?:thanks )?{_LEAD}ap{{1,2}}l{{1,2}}y (?:option |plan )?(?P<choice>[abc]|(?<=option )[123])"
    rf"(?: (?:token )?(?P<token>(?=[a-z]*\d)[a-z0-9]{{4,32}}|[a-z]{{8,32}}))??{_TAIL}"
)
_CHOOSING = (
    r"(?:go(?:ing)? (?:ahead )?(?:with|for)|do|use|take|pick|choose|apply|approve"
    r"|(?:i|we) (?:choose|pick|want|approve|prefer)|(?:i|we)(?:'d| would) like"
    r"|\w+ and i .{1,40} we(?:'ll|'d like to| want to| decided to) go with)"
)
_CHOICE = re.compile(
    rf"{_LEAD}(?P<verb>{_CHOOSING} )?(?P<noun>option |plan |number )?(?:the |your )?"
    r"(?P<choice>[abc123]|first|second|third|recommend(?:ed|ation))(?: one| option)?"
    r"(?: recommended)?"
    r"(?: (?:it is|instead|(?:works|(?:is|sounds|looks) (?:fine|good|great|best))"
    r"(?: \w+ (?:me|us))?))?"
    rf"{_TOKEN}{_TAIL}"
)
_IT = (
    r"it|that|this|(?:(?:the|that|this|my) )?(?:last )?"
    r"(?:one|move|transfer|change|fix|plan|offer|filing)"
)
_UNDO = re.compile(
    rf"(?:(?:{_POLITELY}|wait|actually|hm+|oh|ah) ){{0,5}}(?P<polite>(?:can|could"
    rf"|would) you (?:please )?)?"
    rf"(?:(?:undo|revert|reverse)(?: (?:{_IT}|(?P<object>the \w+(?: \w+){{0,2}}?)))?"
    rf"|(?:take|put|move|change|roll|switch) (?:it|that|the money) back|roll ?back){_TOKEN}{_TAIL}"
)
_CANCEL = re.compile(
    rf"{_LEAD}(?:no |nah |nope |actually )?"
    rf"(?:(?:cancel|forget|drop|scrap|scratch|withdraw|ignore|skip)(?: (?:{_IT}))?|never ?mind|nvm"
    r"|forget about it|(?:don't|do not) (?:bother|worry about it)|(?:none|neither)(?: of th[eo]se)?"
    r"|(?:not|no longer) needed(?: any ?more| now)?"
    rf"|leave it(?: as it is| as is| be| alone| for now)?|no thanks|no thank you"
    rf"|do nothing|live with it){_TOKEN}{_TAIL}"
)

_AND_THEN = re.compile(
    r"(?i)(\bundo(?: that| it| this)?),? (?:and|then)(?: then)? (?=take|use|move)"
)
_TAKES_AN_UNDO_BACK = re.compile(r"^(?:no|nope|wait|actually no|never ?mind$|cancel)\b")
_SPOKEN = re.compile(r"(?:[^aeiouy\d]{0,3}[aeiouy]){1,12}[^aeiouy\d]{0,2}")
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
    apart = {c.sentence for c in clauses if starts_another_request(c)} - own
    for at, clause in enumerate(clauses):
        choice = _CHOICE.fullmatch(clause.words)
        if (
            at in commands
            or clause.words in alone
            or is_harmless(clause)
            or is_a_signature(clauses, at)
        ):
            continue
        if choice and clause.is_firm:
            letters.add(_letter(choice))
        elif clause.sentence in own or hedges_an_approval(
            clause, is_apart=clause.sentence in apart
        ):
            return None
    if len(letters) > 1 or len(tokens) > 1 or not set(tokens_in(text)) <= tokens:
        return None
    return Approval(letters.pop(), next(iter(tokens), None), says_apply=True)


def find_undo(text: str) -> Order | None:
    clauses = clauses_in(_AND_THEN.sub(r"\1. ", text))
    commands = _commands(clauses, _UNDO.fullmatch)
    if not commands:
        return None
    for at, clause in enumerate(clauses):
        is_taken_back = at > min(commands) and _TAKES_AN_UNDO_BACK.match(clause.words)
        is_doubted = hedges_an_undo(clause)
        if at not in commands and not is_harmless(clause) and (is_taken_back or is_doubted):
            return None
    first = commands[min(commands)]
    return Order(first["token"], bool(first["object"]))


def find_ping(text: str) -> str | None:
    """The word itself, with no more around it than a greeting and a sign-off."""
    clauses = clauses_in(text)
    pings = [clause.words for clause in clauses if clause.words in ("test", "ping")]
    others = (at for at, clause in enumerate(clauses) if clause.words not in pings)
    is_alone = all(is_harmless(clauses[at]) or is_a_signature(clauses, at) for at in others)
    return pings[0] if len(pings) == 1 and is_alone else None


def find_cancel(text: str) -> Order | None:
    """Calling off is safe, so it needs less care: only that it is not asked about or quoted."""
    for clause in clauses_in(text):
        if (match := _CANCEL.fullmatch(clause.words)) and clause.is_firm:
            return Order(match["token"])
    return None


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
        is_cited = before and before.end == ":" and not is_harmless(before)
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
        if not (is_harmless(clause) or is_a_signature(clauses, at))
    ]
    if len(spoken) > 1 and spoken[0].words in ("no", "actually"):
        spoken = spoken[1:]
    match = _CHOICE.fullmatch(spoken[0].words) if len(spoken) == 1 and spoken[0].is_firm else None
    if match is None:
        return None
    is_plain = match["noun"] or (match["verb"] and match["choice"] in "abc")
    return Approval(_letter(match), match["token"], says_apply=False, is_bare=not is_plain)


def _letter(match: re.Match[str]) -> str:
    choice = match["choice"]
    return "A" if choice.startswith("recommend") else "ABC"[option_index(choice)]
