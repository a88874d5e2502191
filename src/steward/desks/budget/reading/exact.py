"""The forms that the docs teach. They must make up the whole of a mail, and need no model.

Each gives the same clauses as the model would. In a form, E stands for an envelope's name, S for
an amount and N for the numbers of items. A group is a role, with a digit added where one repeats.
"""

import re
from collections.abc import Iterator
from itertools import chain

from steward.desks.budget.household.states import HOUSEHOLD_READ_BACK
from steward.desks.budget.reading.situation import Situation
from steward.language.clauses import clauses_in
from steward.language.consent import exact_verdict
from steward.language.names import Fit, find_mentions
from steward.language.spans import Span
from steward.language.thanks import is_bare_thanks, is_courtesy
from steward.language.words import bare, blanked, plain
from steward.models.labels import Clause, Role

_NAME = "\ue000"
_LONGEST = 600
_BEFORE_A_NUMBER = re.compile(r"(?<=[^\W\d]) +(?=\d\d? )")
_SHORTHAND = {
    "E": rf"(?:the |my |our )?{_NAME}+",
    "S": r"(?:[$€£]\d[\d,]*(?:\.\d\d)?|\d[\d,]*\.\d\d)",
    "N": r"#?\d\d?(?:(?:-|, ?| |,? and )#?\d\d?)*",
    "P": r"(?!(?:it|this|that|them|all|every\w*)\b)[^\W\d][\w'&]*(?: (?!and\b|or\b)[\w'&]+){0,3}?",
}
_OK = r"(?:is |are )?(?:ok|okay|fine|right|correct|good|yes|y)"
_TOKEN = r" (?=[a-z]*\d)[a-z0-9]{6,32}"
_SHARE = r"(?:S|\d\d?%|half)"
_SPLIT = (
    rf"(?P<amount>{_SHARE}) (?P<to>E)(?:, (?P<amount2>{_SHARE}) (?P<to2>E))?"
    r"(?:, (?P<left>rest) (?P<to3>E))?"
)
_NEW_NAME = rf"""["“][^"“”]{{1,60}}["”]|[\w{_NAME}'&-]+(?: (?!please\b)[\w{_NAME}'&-]+)?"""
_DUE = r"due on (?P<when>the \d\d?(?:st|nd|rd|th))"
_ANYWHERE = {
    "ping": r"(?:test|ping)\??",
    "help": r"help|\?+",
    "yes": r"(?:go with )?(?P<option>option [abc123])|go with (?P<option2>[abc])"
    rf"|yes{_TOKEN}",
    "no": rf"no{_TOKEN}",
    "undo": rf"undo(?: (?:that|it))?(?:{_TOKEN})?",
    "cancel": rf"(?:cancel(?: (?:that|it))?|never ?mind)(?:{_TOKEN})?",
    "scan": r"scan|how are we doing\??",
    "bills": r"what bills are due\??",
    "balance": r"overview|how much is left in (?P<about>E)\??|(?P<about2>E)\?",
    "spent": r"what did we spend on (?P<about>E)\??",
    "short": r"fix(?: it| this)?"
    r"|(?P<to>E) (?:(?:came up|is) (?:(?P<amount>S) )?short|is short (?P<amount2>S)"
    r"|is due \w+day(?: and looks short)?)",
    "vague": r"fix (?P<to>E)",
    "move": r"(?:move|add) (?P<amount>S) (?:from (?P<from>E) )?to (?P<to>E)",
    "reroute": r"route (?P<amount>S) to (?P<to>E)",
    "share": r"add (?P<amount>S) per deposit to (?P<to>E)",
    "moved": r"(?:i|we) (?:moved|shifted) (?P<amount>S)(?: from (?P<from>E) to (?P<to>E))?",
    "income": r"the paycheck came in|deposit (?P<amount>S)(?: to (?P<to>E))?",
    "rule": r"always (?:file|categori[sz]e) (?P<payee>P) as (?P<to>E)",
    "stop": r"stop (?:handling|filing) (?P<payee>P)(?: as (?P<to>E))?",
    "rules": r"(?:list (?:my )?)?rules",
    "pause": r"pause",
    "resume": r"resume",
    "unfiled": r"unfiled|more",
    "cash": r"(?:i |we )?spent (?P<amount>S) (?:in )?cash on (?P<to>E)"
    r"(?: (?P<when>today|yesterday))?",
    "create": rf"add an envelope called (?P<name>{_NEW_NAME})",
    "rename": rf"rename (?P<about>E) to (?P<name>{_NEW_NAME})",
    "bill": rf"(?P<about>E) is now (?=\S)(?:(?P<amount>S) a month(?:, )?)?(?:{_DUE})?",
    "protect": r"never take from (?P<about>E)",
    "unprotect": r"stop protecting (?P<about>E)",
    "quiet": r"quiet (?P<when>until \w+(?: \d\d?(?:st|nd|rd|th)?)?)",
    "wake": r"end quiet",
    "refile": r"refile (?P<item>[^,;]{3,60}?) as (?P<to>E)",
}
_ON_A_PLAN = {
    "yes": r"(?P<option>[abc123])|yes,? (?:you (?:can|may) )?(?:use|take it from) (?P<from>E)",
    "move": r"use (?P<from>E) instead|don't touch (?P<not>E)|(?:make it|just) (?P<amount>S|half)",
    "cancel": r"leave it",
}
_ON_A_QUESTION = {
    "move": r"(?P<to>E)|(?P<amount>S|\d+)|(?:a )?transfer",
    "reroute": r"(?:a )?routing(?: change)?",
    "share": r"(?:a )?rule(?: change)?",
}
_ON_A_CHANGE = {
    "move": r"(?P<to>E)|(?:make it |it was )?(?P<amount>S)",
    "rename": rf"call it (?P<name>{_NEW_NAME})(?<! instead)(?: instead)?",
}
_ON_A_RULE = {"stop": r"stop"}
_ON_A_LIST = {
    "yes": rf"(?P<all>all) {_OK}|(?:the )?(?P<rest>rest) {_OK}|(?P<item>N)(?::? {_OK})?"
    rf"|(?P<all2>all) but (?P<except>N) {_OK}",
    "file": rf"(?P<item>N)[:.]? (?:was |is )?(?:(?P<to4>E)|{_SPLIT})"
    r"|(?:the )?(?P<rest>rest) (?:is |are )?(?P<to5>E)",
    "no": r"(?P<item>N):? (?:no|n|is wrong)",
    "what": r"what was (?P<item>N)\??",
    "hold": r"skip (?P<item>N)",
    "dismiss": r"(?P<item>N) is a transfer",
    "undo": r"undo (?P<item>N)",
    "rule": r"(?P<item>N) is always (?P<to>E)",
}
_ON_ONE = {
    "file": rf"(?:not (?P<not>E), )?(?P<to4>E)|{_SPLIT}",
    "unsure": r"(?P<to>E)\?",
    "mine": r"mine|keep my answer",
    "theirs": r"keep the ledger's",
}
_WITH_A_FACET = {
    "refile": ("file", "file"),
    "vague": ("short", "doubt=vague"),
    "unsure": ("file", "doubt=unsure"),
    "reroute": ("move", "manner=reroute"),
    "share": ("move", "manner=share"),
}
_FORMS = {
    "offer": [_ON_A_PLAN],
    "done": [_ON_A_PLAN],
    "which": [_ON_A_QUESTION],
    "list": [_ON_A_LIST, _ON_ONE],
    "one": [_ON_A_LIST, _ON_ONE],
    "filed": [_ON_A_LIST, _ON_ONE, _ON_A_RULE],
    "yesno": [_ON_A_RULE],
    "receipt": [{"file": r"(?P<to>E)"}],
}


def exact_clauses(text: str, context: str, situation: Situation) -> list[Clause] | None:
    if len(text.lstrip()) > _LONGEST:
        return None
    mentions = find_mentions(text, situation.letter.categories)
    names = [one.span for one in mentions if one.fit is not Fit.PART or len(one.candidates) == 1]
    # A payee may share a word with an envelope, so the forms are tried both ways.
    texts = [
        blanked(plain(text), names, _NAME),
        blanked(plain(text), names[-1:], _NAME),
        plain(text),
    ]
    tables = [*_FORMS.get(context, [_ON_A_LIST] * bool(situation.listed)), _ANYWHERE]
    tables += [_ON_A_CHANGE] * bool(situation.letter.answers(HOUSEHOLD_READ_BACK))
    pieces, clauses = _pieces(text), list[Clause]()
    while pieces:
        for count in range(min(len(pieces), 8), 0, -1):
            span = Span(pieces[0].start, pieces[count - 1].end)
            if clause := _matching(span, texts, tables) or (
                count == 1 and _plain(span, text, situation)
            ):
                break
        else:
            return None
        clauses.append(clause)
        pieces = pieces[count:]
    if clauses[1:] and any(
        not bare(clause.span.of(text)) for clause in clauses if clause.act == "help"
    ):
        return None  # The question mark belongs to what stands before it.
    acts = {clause.act for clause in clauses if not clause.having("item")}
    # "Undo. No" takes itself back.
    return None if len(acts & {"yes", "no", "cancel", "undo"}) > 1 else clauses


def _pieces(text: str) -> list[Span]:
    """Answers by number may follow one another with only a space between them."""
    pieces: list[Span] = []
    for clause in clauses_in(text):
        gaps = [gap.span() for gap in _BEFORE_A_NUMBER.finditer(text, *clause)]
        edges = [clause.start, *chain.from_iterable(gaps), clause.end]
        pieces += map(Span, edges[::2], edges[1::2])
    return pieces


def _matching(span: Span, texts: list[str], tables: list[dict[str, str]]) -> Clause | None:
    for act, form in _compiled(tables):
        for text in texts:
            if match := form.fullmatch(text, *span):
                roles = [
                    Role(name.rstrip("2345"), Span(*match.span(name)))
                    for name, words in match.groupdict().items()
                    if words
                ]
                return _clause(span, act, sorted(roles, key=lambda role: role.span))
    return None


def _plain(span: Span, text: str, situation: Situation) -> Clause | None:
    words = span.of(text)
    if verdict := exact_verdict(words, situation.owners):
        is_a_nod = bare(words) in ("ok", "okay") and situation.context in ("figure", "done")
        return _clause(span, "thanks" if is_a_nod else verdict)
    if is_bare_thanks(words, situation.owners):
        return _clause(span, "thanks")
    return _clause(span, "chat") if bare(words) and is_courtesy(words, situation.owners) else None


def _clause(span: Span, act: str, roles: list[Role] | None = None) -> Clause:
    act, facet = _WITH_A_FACET.get(act, (act, act))
    return Clause(span, act, 1.0, tuple(roles or ()), {act: 1.0, facet: 1.0})


def _compiled(tables: list[dict[str, str]]) -> Iterator[tuple[str, re.Pattern[str]]]:
    for table in tables:
        for act, form in table.items():
            spelt_out = re.sub(r"(?<![?\\])[ESNP]", lambda one: _SHORTHAND[one[0]], form)
            yield (
                act,
                re.compile(rf"(?:and )?(?:please )?(?:{spelt_out})(?: please)?[.!,;]*(?<!\.\.)"),
            )
