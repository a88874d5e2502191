"""The words that move money or call it off: APPLY, undo and cancel.

A wrong refusal costs one more mail and a wrong approval costs money, so doubt falls toward
refusing. A command's own sentence may hold nothing but courtesy. What the other sentences may
hold is in `asides.py`.
"""

import re
from collections.abc import Callable
from dataclasses import dataclass

from steward.core.tokens import tokens_in
from steward.desks.budget.gate.asides import Asides
from steward.desks.budget.gate.clauses import Clause, clauses_in
from steward.desks.budget.gate.hedges import hedges_an_undo
from steward.desks.budget.gate.vocabulary import GREETING, option_index

_POLITELY = (
    r"yes|yep|yeah|yup|ok|okay|sure|please|pls|great|good|fine|perfect|alright|right|then|so|just"
    r"|sounds good|looks good|go ahead and|go ahead|let's|lets|now|hi|hey|steward|oops|sorry"
    r"|(?:i|we)(?:'d like to| would like to| want to| need to)"
)
_LEAD = rf"(?:(?:{_POLITELY}|(?:i|we)(?:'ll| will)) ){{0,5}}"
_TAIL = (
    r"(?: (?:please|pls|now|then|for (?:me|us)|steward)){0,3}"
    r"(?:(?: and)? (?:thanks|thank you|thx|cheers)(?: so much| a lot| (?P<name>\w+))?)?"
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
_NAMES_AN_OPTION = re.compile(r"\b(?:option (?P<letter>[abc])|first one)\b")
_NO_NAMES = Asides((), ())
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
    is_plain: bool = True
    """Not so "undo the rent", which its thread may not be about, or an undo amid other talk."""


def find_approval(text: str, asides: Asides) -> Approval | None:
    if asides.has_a_doubtful_mark(text):
        return None
    clauses = clauses_in(text)
    commands = _commands(clauses, _as_apply, asides)
    if not commands:
        return _choice_in(clauses, asides)
    letters = {_letter(match) for match in commands.values()}
    alone = {clause.words for clause in clauses if tokens_in(clause.words) == [clause.words]}
    tokens = {match["token"] for match in commands.values()} - {None} | alone
    own = {clauses[at].sentence for at in commands}
    for at, clause in enumerate(clauses):
        choice = _CHOICE.fullmatch(clause.words)
        if option := _NAMES_AN_OPTION.search(clause.words):
            letters.add("ABC"[option_index(option["letter"] or "first")])
        if at in commands or clause.words in alone or asides.is_harmless(clauses, at):
            continue
        if choice and clause.is_firm and _ends_well(choice, clause, asides):
            letters.add(_letter(choice))
        elif clause.sentence in own or not asides.is_a_request(clause):
            return None
    if len(letters) > 1 or len(tokens) > 1 or not set(tokens_in(text)) <= tokens:
        return None
    return Approval(letters.pop(), next(iter(tokens), None), says_apply=True)


def find_undo(text: str, asides: Asides = _NO_NAMES) -> Order | None:
    """A known doubt makes it none. Any other talk that is not harmless makes it less than plain."""
    clauses = clauses_in(_AND_THEN.sub(r"\1. ", text))
    commands = _commands(clauses, _UNDO.fullmatch, asides)
    if not commands:
        return None
    first = commands[min(commands)]
    is_plain = not (first["object"] or asides.has_a_doubtful_mark(text))
    for at, clause in enumerate(clauses):
        if at in commands or asides.is_harmless(clauses, at):
            continue
        is_taken_back = at > min(commands) and _TAKES_AN_UNDO_BACK.match(clause.words)
        if is_taken_back or hedges_an_undo(clause):
            return None
        is_plain &= asides.explains_an_undo(clause)
    return Order(first["token"], is_plain)


def find_ping(text: str, asides: Asides) -> str | None:
    """The word itself, with no more around it than a greeting and a sign-off."""
    clauses = clauses_in(text)
    pings = [clause.words for clause in clauses if clause.words in ("test", "ping")]
    others = (at for at, clause in enumerate(clauses) if clause.words not in pings)
    is_alone = all(asides.is_harmless(clauses, at) for at in others)
    return pings[0] if len(pings) == 1 and is_alone else None


def find_cancel(text: str) -> Order | None:
    """Calling off is safe, so it needs less care: only that it is not asked about or quoted."""
    for clause in clauses_in(text):
        if (match := _CANCEL.fullmatch(clause.words)) and clause.is_firm:
            return Order(match["token"])
    return None


def _commands(
    clauses: list[Clause], form: Callable[[str], re.Match[str] | None], asides: Asides
) -> dict[int, re.Match[str]]:
    """By position. None at all if one of them is quoted, asked about or led up to."""
    found = {at: match for at, clause in enumerate(clauses) if (match := form(clause.words))}
    for at, match in found.items():
        clause, before = clauses[at], clauses[at - 1] if at else None
        is_polite = match.groupdict().get("polite") and not clause.is_quoted
        # A client may have wrapped "What happens if I" and the command onto two lines.
        is_wrapped = before and not before.end and _LEADS_UP_TO_IT.search(before.words)
        is_cited = before and before.end == ":" and not asides.is_harmless(clauses, at - 1)
        is_meant = (clause.is_firm or is_polite) and _ends_well(match, clause, asides)
        if not is_meant or is_wrapped or is_cited:
            return {}
    return found


def _ends_well(match: re.Match[str], clause: Clause, asides: Asides) -> bool:
    """In "thanks Noor", and not in "thanks anyway"."""
    return not match["name"] or asides.is_a_person(match["name"], clause)


def _as_apply(words: str) -> re.Match[str] | None:
    match = _APPLY.fullmatch(words)
    # A token of ours has a digit, so this one is wrong, or a word as in "apply a discount".
    return None if match and _SPOKEN.fullmatch(match["token"] or "") else match


def _choice_in(clauses: list[Clause], asides: Asides) -> Approval | None:
    """Without the word APPLY, the choice must be all that the mail says."""
    # "Option A looks good" is assent beside APPLY, but here it is the choice.
    spoken = [
        clause
        for at, clause in enumerate(clauses)
        if not asides.is_harmless(clauses, at) or _NAMES_AN_OPTION.search(clause.words)
    ]
    if len(spoken) > 1 and spoken[0].words in ("no", "actually"):
        spoken = spoken[1:]
    match = _CHOICE.fullmatch(spoken[0].words) if len(spoken) == 1 and spoken[0].is_firm else None
    if match is None or not _ends_well(match, spoken[0], asides):
        return None
    earlier = [c for c in clauses if c.sentence < spoken[0].sentence]
    if spoken[0].words in ("a", "b", "c") and not all(GREETING.fullmatch(c.words) for c in earlier):
        return None  # Under other words, a lone letter may be an initial.
    is_plain = match["noun"] or (match["verb"] and match["choice"] in "abc")
    return Approval(_letter(match), match["token"], says_apply=False, is_bare=not is_plain)


def _letter(match: re.Match[str]) -> str:
    choice = match["choice"]
    return "A" if choice.startswith("recommend") else "ABC"[option_index(choice)]
