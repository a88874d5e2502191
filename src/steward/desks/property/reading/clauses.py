"""From a clause as a model labelled it to its act."""

from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from steward.desks.property.directory import Trade
from steward.desks.property.reading import acts
from steward.language.consent import Verdict, exact_verdict
from steward.language.spans import Span
from steward.language.thanks import is_bare_thanks
from steward.language.words import any_of, plain
from steward.models.labels import Clause

LIKELY = 0.5
"""The chance that an act needs, with those that have much the same effect."""
SURE = 0.75
"""The same, for an act that ends something."""

_CERTAIN = 0.9

_PLAIN: dict[str, type[acts.PropertyAct]] = {
    "no": acts.No,
    "hedge": acts.Hedge,
    "other": acts.Other,
    "detail": acts.Detail,
    "alert": acts.Alert,
    "price": acts.Price,
    "invoice": acts.Invoice,
    "prepare": acts.Prepare,
    "visit": acts.WantsTour,
    "leave": acts.Leave,
    "money": acts.MoneyTrouble,
    "paid": acts.Paid,
    "complaint": acts.Complaint,
    "outside": acts.Outside,
    "legal": acts.Legal,
    "aside": acts.Aside,
    "mine": acts.Mine,
}
_ALIKE: Sequence[Sequence[str]] = (
    ("fault", "detail", "unfixed"),
    ("status", "unfixed"),
    ("fault", "dispatch"),
    ("seek", "visit"),
    ("time", "cannot"),
    ("time", "visit"),
    ("time", "access"),
    ("price", "invoice", "detail"),
    ("other", "complaint", "outside", "legal", "money", "alert", "price"),
)
_FOR_THE_ASKER = ("answer", "yes", "no", "hedge", "thanks", "chat", "question")
_AN_ANSWER, _A_HINT = 0.3, 0.15
_BY_THE_WAY = ("aside", "mine", "chat", "thanks")
_ASKS_FOR_WORK = any_of(r"(?:just|please|still) (?:fix|repair|come|send)")
"""Vetoes the end of an order, however sure the model is."""
_OF_ANOTHER = any_of(r"(?:s?he|they)(?:'\w+)?|him|his|her|them|their|tell|tenant|que|d[ií]g?\w*le")
"""Without one of these, an answer does not speak about the asker, and may become a policy."""
_ENDING = ("yes", "fixed", "cancel", "decline")


def acts_of(clause: Clause, text: str) -> list[acts.PropertyAct]:
    """None for small talk, and where the model is in doubt."""
    label = clause.act
    if clause.is_a_guess:  # An LLM's guess brings the words to a person, and does nothing else.
        return []
    if label in _FOR_THE_ASKER and clause.chances.get("answer", 0) >= _AN_ANSWER:
        # Whether it is an answer, a yes or a kind word matters little, so long as it is no aside.
        doubt = clause.chances[label] - clause.confidence
        theirs = chance(clause, *_FOR_THE_ASKER) - doubt
        ours = chance(clause, "aside", "mine", "tell", *["dispatch"] * bool(clause.having("who")))
        clause = replace(clause, confidence=theirs / (theirs + doubt + ours))
        is_likely = theirs >= LIKELY
        return [act for act in [read_as("answer", clause, text)] if act and is_likely]
    if label == "status" and clause.confidence < LIKELY and chance(clause, "unfixed") >= _A_HINT:
        label = "unfixed"  # To take a complaint for a mere question would be the worse mistake.
    if label == "yes" and clause.confidence < SURE:
        return _faint_yes(clause, text)
    if label in _ENDING:
        is_sure = clause.confidence >= SURE and chance(clause, "unfixed") < _A_HINT
        is_sure &= not (label == "fixed" and _ASKS_FOR_WORK.search(plain(clause.span.of(text))))
    else:
        groups = [group for group in _ALIKE if label in group] or [(label,)]
        is_sure = max(chance(clause, *group) for group in groups) >= LIKELY
    if label in _BY_THE_WAY and (not is_sure or label != "mine"):
        # Little hangs on whether a colleague's remark is chat or an aside.
        is_an_aside = chance(clause, "chat", "thanks") < SURE <= chance(clause, *_BY_THE_WAY)
        label, is_sure = ("aside", True) if is_an_aside else (label, is_sure)
    # A time often runs together with a refusal, or with the wish for a tour.
    labels = [label, "time"] if label in ("cannot", "visit") and clause.having("when") else [label]
    labels += ["access"] * (label == "yes" and chance(clause, "access") >= _A_HINT)
    return [act for one in labels if is_sure and (act := read_as(one, clause, text))]


def _faint_yes(clause: Clause, text: str) -> list[acts.PropertyAct]:
    """The very word "sure" is a yes. What may as well be thanks only acknowledges."""
    words = clause.span.of(text)
    if exact_verdict(words) is Verdict.YES:
        return [act for act in [read_as("yes", clause, text)] if act]
    nod = acts.Yes(span=clause.span, confidence=clause.confidence, words=words, is_a_nod=True)
    return [nod] if chance(clause, "yes", "thanks", "chat") >= SURE else []


def read_as(label: str, clause: Clause, text: str) -> acts.PropertyAct | None:
    def each(role: str) -> tuple[str, ...]:
        return tuple(one.span.of(text) for one in clause.having(role))

    def has(manner: str) -> bool:
        return clause.chance("manner", manner) >= LIKELY

    said: dict[str, Any] = {
        "span": clause.span,
        "confidence": clause.confidence,
        "words": clause.span.of(text),
    }
    message = min((one.span for one in clause.having("words")), default=Span(len(text), 0))
    # A name inside the words that are passed on is a part of them.
    names = [one.span.of(text) for one in clause.having("who") if one.span < message]
    thing, who, ruled_out = ", ".join(each("thing")), ", ".join(names or each("who")), each("not")
    trade = trade_of(clause)
    of_it = {
        **said,
        "thing": thing,
        "trade": trade if clause.chance("trade", trade) >= LIKELY else None,
    }
    match label:
        case "yes":
            is_faint = clause.confidence < _CERTAIN and not exact_verdict(said["words"])
            return acts.Yes(**said, is_a_nod=is_faint or is_bare_thanks(f"{said['words']} thanks"))
        case "fault":
            return acts.Fault(**said, thing=thing, trade=trade, is_common=has("common"), who=who)
        case "access":
            allows = clause.chance("manner", "allow") >= SURE
            return acts.Access(**said, may_enter=False if has("refuse") else allows or None)
        case "fixed":
            return acts.Fixed(**of_it)
        case "unfixed":
            return acts.Unfixed(**of_it, is_worse=has("worse"), is_partly=has("partly"))
        case "status":
            return acts.Status(**of_it)
        case "decline":
            return acts.Decline(**of_it)
        case "time":
            of_it |= {"wanted": each("when"), "ruled_out": ruled_out}
            is_now = clause.chance("manner", "now") >= (LIKELY if each("when") else 2 * _A_HINT)
            return acts.Time(**of_it, is_now=is_now, is_unsure=has("unsure"), who=who)
        case "cannot":
            return acts.Cannot(**said, ruled_out=ruled_out)
        case "cancel":
            return acts.Cancel(**said, who=who)
        case "seek":
            return acts.Seek(**said, needs=each("need"))
        case "question":
            return acts.Question(**said, about=each("about"), is_for_address=has("address"))
        case "balance":
            return acts.AsksBalance(
                **said, of="rent" if has("rent") else "terms" if has("terms") else "balance"
            )
        case "renew":
            terms = each("term")
            return acts.Renew(**said, terms=terms, ruled_out=ruled_out, is_choice=has("choose"))
        case "answer":
            is_indirect = has("indirect") and bool(_OF_ANOTHER.search(plain(said["words"])))
            return acts.Answer(**said, is_indirect=is_indirect, is_put_off=has("later"))
        case "tell":
            return acts.PassOn(**said, who=who, message=_stretch(clause, "words", text))
        case "dispatch":
            return acts.Dispatch(**said, who=who, ruled_out=ruled_out)
        case "policy":
            about = ", ".join(each("about"))
            return acts.Policy(**said, about=about, answer=_stretch(clause, "words", text))
    return _PLAIN[label](**said) if label in _PLAIN else None


def chance(clause: Clause, *labels: str) -> float:
    return sum(clause.chances.get(label, 0) for label in labels)


def trade_of(clause: Clause) -> Trade:
    return max(Trade, key=lambda one: clause.chance("trade", one))


def hazard_chance(clause: Clause, hazards: Sequence[str]) -> float:
    return sum(clause.chance("hazard", hazard) for hazard in hazards)


def _stretch(clause: Clause, role: str, text: str) -> str:
    """From the first of a role's words to the last, so that none in between is lost."""
    found = clause.having(role)
    return text[found[0].span.start : found[-1].span.end] if found else ""
