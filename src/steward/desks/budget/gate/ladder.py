"""The intent ladder. The first rung that recognises the words decides."""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass, field, replace
from enum import StrEnum

from steward.desks.budget.gate import vocabulary as words
from steward.desks.budget.gate.asides import Asides
from steward.desks.budget.gate.commands import (
    MENTIONS_APPLY,
    find_approval,
    find_cancel,
    find_ping,
    find_undo,
)
from steward.desks.budget.gate.figures import HOW_MUCH, Figure, asks_plainly, figure_asked_for
from steward.desks.budget.gate.modifiers import Marked, take_modifiers
from steward.desks.budget.gate.requests import (
    Reading,
    Request,
    Want,
    read_request,
    unknown_envelope,
)
from steward.desks.budget.gate.thanks import gives_only_thanks
from steward.mail import Mail, is_reply_subject

LONGEST_TEXT = 4000
"""Characters. No request is this long, and reading names in more would be slow."""


class Intent(StrEnum):
    APPLY = "apply"
    TEST = "test"
    UNDO = "undo"
    CANCEL = "cancel"
    THANKS = "thanks"
    DEPOSIT = "deposit"
    BALANCE = "balance"
    SPECIFIC_FIX = "specific_fix"
    SCAN = "scan"
    GENERIC_FIX = "generic_fix"
    HELP = "help"


@dataclass(frozen=True, slots=True)
class Understood:
    intent: Intent
    reason: str
    confidence: float = 1.0
    request: Request = field(default_factory=Request)
    letter: str | None = None
    token: str | None = None
    misread: str | None = None
    """The key of a modifier whose value made no sense."""
    is_guess: bool = False
    """No rung recognised the words."""
    is_loose: bool = False
    """The words might as well be about something else that their thread asked."""
    figure: Figure = Figure.BALANCE


def words_of(mail: Mail) -> str:
    """The subject stands in for a fresh mail that has no body beyond a signature."""
    is_fresh = not (mail.references or mail.forward or is_reply_subject(mail.subject))
    if is_fresh and mail.subject.strip():
        signs_off = words.THANKS.fullmatch(words.bare(mail.words)) and not mail.history
        if not mail.words.strip() or (signs_off and _could_be_a_request(mail.subject)):
            return mail.subject
    return mail.words


def _could_be_a_request(subject: str) -> bool:
    text = words.plain(subject)
    patterns = (words.TIMING, words.TO_MOVE, HOW_MUCH, words.SCAN, words.WISH_TO_FIX)
    is_a_word_of_ours = words.bare(text) in ("test", "ping", "help", "pause", "resume", "rules")
    return (
        is_a_word_of_ours
        or bool(re.search(r"\d|always", text))
        or any(p.search(text) for p in patterns)
    )


def understand(
    text: str, names: Sequence[str], currency: str, *, in_offer: bool, people: Collection[str] = ()
) -> Understood:
    """`in_offer` says that the mail belongs to an offer, where fewer words will do."""
    is_whole = len(text) <= LONGEST_TEXT
    marked = take_modifiers(text[:LONGEST_TEXT])
    # What was cut off might have taken a command back.
    command = _command(marked, in_offer, Asides(names, people)) if is_whole else None
    understood = command or _prose(marked, read_request(marked.rest, names, currency))
    return replace(
        understood,
        request=replace(understood.request, modifiers=marked.modifiers),
        token=understood.token or marked.token,
        misread=marked.misread,
    )


def _command(marked: Marked, in_offer: bool, asides: Asides) -> Understood | None:
    approval, said = find_approval(marked.rest, asides), words.bare(marked.rest)
    if approval and (approval.says_apply or in_offer):
        if approval.token and marked.token and approval.token != marked.token:
            return Understood(Intent.HELP, "It names two different tokens.", 0.5, is_guess=True)
        reason = f"It approves option {approval.letter}, as a command of its own."
        confidence = 1.0 if approval.says_apply else 0.9
        return Understood(
            Intent.APPLY,
            reason,
            confidence,
            letter=approval.letter,
            token=approval.token,
            is_loose=approval.is_bare,
        )
    if ping := find_ping(marked.rest, asides):
        return Understood(Intent.TEST, f'It says only "{ping}".')
    if undo := find_undo(marked.rest, asides):
        reason = "It says undo, as a command of its own."
        return Understood(Intent.UNDO, reason, token=undo.token, is_loose=not undo.is_plain)
    if in_offer and MENTIONS_APPLY.search(said):
        return Understood(
            Intent.HELP, "It speaks of APPLY without plainly ordering it.", 0.6, is_guess=True
        )
    if words.only_thanks(marked.rest) and not marked.modifiers and not find_cancel(marked.rest):
        return Understood(Intent.THANKS, "A bare thanks needs no answer.")
    return None


def _prose(marked: Marked, reading: Reading) -> Understood:
    request, rest, said = reading.request, reading.rest, words.bare(marked.rest)

    def found(intent: Intent, reason: str, confidence: float = reading.confidence) -> Understood:
        return Understood(intent, reason, confidence, request)

    cancel = find_cancel(marked.rest)
    if cancel and not (reading.is_specific and not re.search(r"\bnot\b|n't", rest)):
        return Understood(Intent.CANCEL, "It calls something off.", token=cancel.token)
    if _reports_a_deposit(rest, request):
        deposit = replace(request, want=Want.DEPOSIT)
        return Understood(Intent.DEPOSIT, "It reports a deposit.", 0.9, deposit)
    if figure := figure_asked_for(rest, request):
        return replace(found(Intent.BALANCE, f"It asks for a figure: {figure}."), figure=figure)
    if gives_only_thanks(rest, request):
        return Understood(Intent.THANKS, "It gives thanks, and asks for nothing.", 0.8)
    if reading.is_specific:
        return found(Intent.SPECIFIC_FIX, f"It names an envelope, with {reading.evidence}.")
    if words.SCAN.search(rest):
        return found(Intent.SCAN, "It asks for every current problem.")
    if not request.mentions and (unknown := unknown_envelope(marked.rest)):
        request = replace(request, mentions=(unknown.typed,), doubts=(unknown,))
        return found(Intent.GENERIC_FIX, "It names no envelope that exists.", 0.8)
    if request.amount or request.unclear_amount:
        return found(Intent.GENERIC_FIX, "It gives an amount but no envelope.", 0.8)
    if not marked.rest.strip():
        return found(Intent.GENERIC_FIX, "It has no request in it.", 0.9)
    if words.WISH_TO_FIX.search(rest) or words.tells_of_trouble(rest) or _wants_a_move(rest):
        request = replace(request, is_vague=bool(request.mentions))
        return found(Intent.GENERIC_FIX, "It asks for a fix, with too little to go on.", 0.8)
    asks_for_help = words.WHAT_CAN_YOU_DO.search(rest) or set(marked.rest.strip()) == {"?"}
    if asks_for_help or words.GREETING.fullmatch(said):
        return found(Intent.HELP, "It asks what Steward can do.", 1.0)
    if request.mentions and asks_plainly(rest):
        asking = found(Intent.BALANCE, "It asks about an envelope, and for no change.", 0.7)
        return replace(asking, is_loose=True)
    if words.GRATITUDE.match(said) and not (request.mentions or "?" in rest):
        return Understood(Intent.THANKS, "It gives thanks, and asks for nothing.", 0.8)
    return replace(found(Intent.HELP, "Nothing in it is a request.", 0.5), is_guess=True)


def _reports_a_deposit(rest: str, request: Request) -> bool:
    if not words.PAY.search(rest) or "?" in rest or words.PAY_TO_COME.search(rest):
        return False
    if request.mentions:  # "Deposit $50 to Gifts" is new money for that envelope alone.
        is_for_one = request.mentions == (request.target,) and request.amount and not request.way
        return bool(
            is_for_one and re.search(rf"\bdeposit(?:ed)?(?: of)? (?:{words.SUM}|it )", rest)
        )
    is_terse = len(words.bare(rest).split()) <= 3
    return bool(words.PAY_CAME.search(rest) or (is_terse and request.amount))


def _wants_a_move(rest: str) -> bool:
    is_about_money = any(word in rest for word in ("money", "funds", "cash", words.NAME))
    return is_about_money and bool(words.TO_MOVE.search(rest) or words.MOVED.search(rest))
