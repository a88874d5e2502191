"""The exact forms of staff's orders, which need no model. Each takes up whole sentences."""

import re
from collections.abc import Iterator
from typing import Any

from steward.desks.property.reading import acts, office_commands
from steward.desks.property.reading.acts import PropertyAct
from steward.language.clauses import sentences_in
from steward.language.consent import has_a_condition
from steward.language.spans import Span

_LONGEST_SENTENCE = 400
_LINE = re.compile(r"(?:[^\n]|\n(?![A-Z]))+")
_LEAD = re.compile(
    r"(?:[\s,:;*•–-]|\d[.)] |(?:steward|please|pls|and|then|also|(?:can|could|would) you)\b)*", re.I
)
_TAIL = re.compile(r"(?:[\s,.;!?]|\b(?:please|thanks|thank you|now|steward)\b)*", re.I)
_JOINT = re.compile(r"[;,] |,? (?:and|then) ", re.I)
_ID = r"(?:(?:WO|work ?order)[ #-]{0,3}|#)?\d{4,9}"
_IDS = rf"(?P<ids>{_ID}(?:(?:,? and |, | & ){_ID})*)"
_NAME = r"(?-i:[A-Z][\w'’&-]*(?: [A-Z&][\w'’&-]*){0,3})"
_ADDRESS = r"[\w.+-]+@[\w.-]+\w"
_TOUR = r"(?:tour|viewing|showing)"
_WHOSE = rf"(?:the {_TOUR} (?:of|for) (?P<who>{_ADDRESS}|{_NAME})|(?P<whose>{_NAME})['’]s {_TOUR})"
_FORMS = {
    name: re.compile(rf"(?:{form})(?!\w)", re.I)
    for name, form in {
        "close": rf"(?:close|cancel) {_IDS}",
        "reopen": rf"re-?open {_IDS}",
        "dispatch": rf"dispatch(?: it| (?P<ids>{_ID}))?(?: to (?P<who>{_NAME}|(?:the )?\w+))?",
        "send": rf"send (?!it\b|that\b|WO\b)(?P<who>{_NAME})(?: instead| too)?",
        "nobody": r"(?:don['’]?t|do not) send (?:anyone|anybody)(?: yet)?(?:, I\b.*\w)?",
        "mine": r"i(?:['’]ll| will) (?:handle it|call (?:her|him|them))|handled|ignore|close",
        "status": rf"status(?: (?:of|on|for))?(?: (?P<ids>{_ID})| (?:\w+ )?\w*\d\w*)?|tours",
        "help": r"help(?<=steward, help)|help(?<=steward help)",
        "book": rf"book a {_TOUR} for (?=[^\n]*@)(?P<who>{_NAME}(?![\w.+-]*@))?(?P<when>.*\w)",
        "move": rf"move {_WHOSE} to (?P<when>.*\w)",
        "cancel": rf"cancel {_WHOSE}",
        "forget": r"forget the policy (?:on|about) (?P<about>.*\w)",
        **office_commands.FORMS,
    }.items()
}
_TO_A_NOTICE = {
    "move": re.compile(r"move it to (?P<when>(?:(?! and | then )[^,;])*\w)", re.I),
    "cancel": re.compile(r"cancel(?: it)?(?!\w)", re.I),
}
_PRONOUN = r"(?: (?:her|him|them))"
_DICTATES = re.compile(
    r"(?:(?:tell|let|(?:reply|write) to(?= [^\s:]+@))(?P<who>(?: [^\s:\"“]+){1,5}?)(?: know)?"
    rf"|(?:reply|answer|say){_PRONOUN}?)(?::\s+|:?,? (?=[\"“]))",
    re.I,
)
_QUOTED = re.compile(r"[\"“](?P<words>[^\"“”]+)[\"”][.!]?")
_OPENS = re.compile(r"open an? (?:work ?order|ticket)(?: for [^:\n]{1,40})?:\s*", re.I)
_POLICY = re.compile(r"(?:new )?policy:\s*", re.I)
_ALSO_SAYS = re.compile(r"\b(?:yes|no|not|that|to|ok|me|us|if)\b", re.I)


def forms_in(text: str, context: str) -> Iterator[PropertyAct]:
    """Dictated words and a policy run to the end, or to a later sentence that is another order."""
    sentences, at = sentences_of(text), 0
    for number, sentence in enumerate(sentences):
        if sentence.start < at:
            continue
        found = _in_sentence(text, sentence, context)
        if found and isinstance(last := found[-1], acts.PassOn | acts.Policy):
            later = (one for one in sentences[number + 1 :] if one.start > last.span.end)
            end = next((one.start for one in later if _is_an_order(text, one)), len(text))
            found[-1] = running_to(last, text, end)
        at = found[-1].span.end if found else at
        yield from found


def openings_in(text: str) -> Iterator[tuple[Span, Span]]:
    """Of each "open a work order for 2A: ...", those words and the rest of their sentence."""
    sentences = sentences_of(text)
    for sentence in sentences:
        if opening := _OPENS.match(text, _past(_LEAD, text, sentence.start)):
            end = next((one.end for one in sentences if one.end > opening.end()), None)
            if end is not None:
                yield Span(sentence.start, opening.end()), Span(opening.end(), end)


def running_to(act: acts.PassOn | acts.Policy, text: str, end: int) -> PropertyAct:
    """With all the words from its colon to `end`, or with just those in quotation marks."""
    head = _DICTATES if isinstance(act, acts.PassOn) else _POLICY
    start = _past(head, text, _past(_LEAD, text, act.span.start))
    words = text[start:end].strip()
    if (quoted := _QUOTED.match(text, start, end)) and not text[quoted.end() : end][:2].islower():
        words, end = quoted["words"].strip(), quoted.end()
    said = _said(text, Span(act.span.start, len(text[:end].rstrip())))
    if isinstance(act, acts.PassOn):
        return acts.PassOn(**said, who=act.who, message=words, is_dictated=True)
    question, mark, answer = words.partition("?")
    if mark and answer.strip():
        return acts.Policy(**said, question=f"{question}?", answer=answer.strip())
    return acts.Policy(**said, answer=words)


def sentences_of(text: str) -> list[Span]:
    """People give one order to a line, with no full stop, so a capital there starts a sentence."""
    return [
        Span(*line.span())
        for sentence in sentences_in(text)
        for line in _LINE.finditer(text, *sentence)
    ]


def _is_an_order(text: str, sentence: Span) -> bool:
    """Not "Send Photos" or "Let us know: ...", which a tenant may be told."""
    return bool(_OPENS.match(text, _past(_LEAD, text, sentence.start))) or any(
        (isinstance(act, acts.PassOn) and act.who) or "WO-" in act.words
        for act in _in_sentence(text, sentence, "asked")
    )


def _in_sentence(text: str, sentence: Span, context: str) -> list[PropertyAct]:
    """Nothing, unless all of it is forms."""
    found: list[PropertyAct] = []
    start, end = sentence
    while start < end:
        at = _past(_LEAD, text, start, end)
        if head := _head(text, start, at):
            return [*found, head]
        if end - start > _LONGEST_SENTENCE or has_a_condition(text[at:end]):
            return []
        for name, form in (*_FORMS.items(), *(_TO_A_NOTICE.items() if context == "team" else ())):
            if not (match := form.match(text, at, end)):
                continue
            is_last = _TAIL.fullmatch(text, match.end(), end)
            if is_last or _JOINT.match(text, match.end(), end):
                span = Span(start, end if is_last else match.end())
                found.append(_act(name, match, _said(text, span)))
                start = span.end
                break
        else:
            return []
    return found


def _head(text: str, start: int, at: int) -> PropertyAct | None:
    if policy := _POLICY.match(text, at):
        return acts.Policy(**_said(text, Span(start, policy.end())))
    dictates = _DICTATES.match(text, at)
    if dictates is None or _ALSO_SAYS.search(who := (dictates["who"] or "").strip(" ,")):
        return None
    return acts.PassOn(**_said(text, Span(start, dictates.end())), who=who)


def _act(name: str, match: re.Match[str], said: dict[str, Any]) -> PropertyAct:
    parts = {key: value or "" for key, value in match.groupdict().items()}
    who = parts.get("who") or parts.get("whose", "")
    if name in office_commands.FORMS:
        return office_commands.act_of(name, parts, said)
    if ids := parts.get("ids"):
        spelled = ", ".join(f"WO-{number}" for number in re.findall(r"\d+", ids))
        said["words"] = said["words"].replace(ids, spelled)
    match name:
        case "close":
            return acts.Fixed(**said)
        case "reopen":
            return acts.Unfixed(**said)
        case "dispatch" | "send":
            return acts.Dispatch(**said, who=who)
        case "book" | "move":
            return acts.Time(**said, who=who, wanted=(parts["when"],))
        case "cancel":
            return acts.Cancel(**said, who=who)
        case "forget":
            return acts.Forget(**said, about=parts["about"])
        case "status":
            return acts.Status(**said)
        case "help":
            return acts.Help(**said)
    return acts.Mine(**said)


def _said(text: str, span: Span) -> dict[str, Any]:
    return {"span": span, "words": span.of(text).strip()}


def _past(pattern: re.Pattern[str], text: str, start: int, end: int | None = None) -> int:
    found = pattern.match(text, start, len(text) if end is None else end)
    return found.end() if found else start
