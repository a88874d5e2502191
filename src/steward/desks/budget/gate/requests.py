"""A specific request: which envelopes, how much, and from where to where."""

import re
from collections.abc import Sequence
from dataclasses import dataclass, field, replace
from datetime import date
from enum import StrEnum

from steward.core.money import Money
from steward.desks.budget.engine.donors import Donor
from steward.desks.budget.engine.plans import Way
from steward.desks.budget.envelopes import POOL
from steward.desks.budget.gate import transfers
from steward.desks.budget.gate import vocabulary as words
from steward.desks.budget.gate.amounts import Amount, find_amounts
from steward.desks.budget.gate.donors import giving, names_the_pool
from steward.desks.budget.gate.modifiers import Modifiers
from steward.desks.budget.gate.names import Fit, Mention, find_mentions
from steward.desks.budget.gate.transfers import Transfer
from steward.desks.budget.gate.vocabulary import NAME, SUM

_IS_FINE = re.compile(r"(?:'s| is| are| looks?) (?:all )?(?:fine|ok|okay|good)\b")
_NO_WAIT = re.compile(r"\b(?:no|wait|sorry|actually|make (?:it|that)|i meant?)\b")
_A_PART = re.compile(
    r"\b(?:half|everything|all (?:of|the))\b|\d ?%|(?<![\d.,])0+(?:[.,]0+)?(?![\d.,])"
)
_UNKNOWN_SUBJECT = re.compile(
    r"(?:^|[.!?\n]\s*)(?:(?:the|my|our) )?([^\W\d_]{3,30})(?: envelope)?(?:'s| is| are| came up) "
)


class Want(StrEnum):
    FIX = "fix"
    MOVE = "move"
    MOVED = "moved"
    DEPOSIT = "deposit"


@dataclass(frozen=True, slots=True)
class Doubt:
    """Words that fit several envelopes, or none. They stand in the request in place of a name."""

    typed: str
    candidates: tuple[str, ...]


@dataclass(frozen=True, slots=True)
class Request:
    want: Want = Want.FIX
    mentions: tuple[str, ...] = ()
    source: str | None = None
    target: str | None = None
    amount: Money | None = None
    way: Way | None = None
    spared: tuple[str, ...] = ()
    """Envelopes that must not give."""
    modifiers: Modifiers = field(default_factory=Modifiers)
    doubts: tuple[Doubt, ...] = ()
    unclear_amount: str | None = None
    is_vague: bool = False
    """It names an envelope and says nothing of it."""
    is_overdue: bool = False
    """The owner says that the bill is late, whatever its next due day."""
    is_shared: bool = False
    """Steward raised it with all owners, so all of them hear how it ends."""
    donors: tuple[Donor, ...] = ()
    """Where `source` cannot tell them: there are several, or it is the pool."""
    written_on: date | None = None
    """A deposit that it reports came on this day, however late the mail is handled."""

    @property
    def named_donors(self) -> tuple[Donor, ...]:
        return self.donors or ((Donor(self.source),) if self.source else ())

    @property
    def sources(self) -> list[str]:
        return [donor.place for donor in self.named_donors if donor.place is not None]

    @property
    def scope(self) -> tuple[str, ...]:
        """The primary envelope first."""
        return tuple(name for name in self._named if name not in self._doubted)

    @property
    def primary(self) -> str | None:
        first = next(iter(self._named), None)
        return None if first in self._doubted else first

    @property
    def _named(self) -> list[str]:
        ends = [name for name in (self.target, *self.sources) if name is not None]
        return list(dict.fromkeys([*ends, *self.mentions]))

    @property
    def _doubted(self) -> set[str]:
        return {doubt.typed for doubt in self.doubts}

    def settled(self, doubt: Doubt, name: str) -> "Request":
        def meant(word: str) -> str:
            return name if word == doubt.typed else word

        return replace(
            self,
            mentions=tuple(map(meant, self.mentions)),
            source=self.source and meant(self.source),
            target=self.target and meant(self.target),
            donors=tuple(replace(d, place=d.place and meant(d.place)) for d in self.donors),
            doubts=tuple(other for other in self.doubts if other != doubt),
        )


@dataclass(frozen=True, slots=True)
class Reading:
    request: Request
    rest: str
    """The text in lower case, with names and amounts blanked out."""
    is_specific: bool
    confidence: float
    evidence: str


def read_request(
    text: str, names: Sequence[str], currency: str, *, answering: bool = False
) -> Reading:
    """When `answering` a question of ours, a bare number or "Dining to Gifts" is enough."""
    text = words.without_device_line(text)
    lowered = words.plain(text)
    mentions = _worth_keeping(find_mentions(text, names), lowered)
    rest = words.blanked(lowered, mentions, NAME)
    amounts = find_amounts(rest, currency, expected=answering)
    rest = words.blanked(rest, amounts, SUM)
    spared = [mention for mention in mentions if transfers.is_spared(mention, rest)]
    wanted = [mention for mention in mentions if mention not in spared]

    transfer = transfers.find_transfer(wanted, rest, needs_no_verb=answering)
    source, target = (_label(end) if end else None for end in (transfer.source, transfer.target))
    timing = words.TIMING.search(rest)
    want = _want(transfer, rest, has_problem=bool(timing))
    doubts = [Doubt(_label(m), m.candidates) for m in wanted if len(m.candidates) > 1]
    if want is not Want.FIX and (stranger := transfers.strange_end(transfer, rest, text)):
        doubts.append(Doubt(f'"{stranger}"', ()))
        source, target = (source, doubts[-1].typed) if source else (doubts[-1].typed, target)
    amount = _amount_meant(amounts, transfer, rest)
    money, donors = amount.money if amount else None, tuple[Donor, ...]()
    if transfer.source and transfer.more_sources:
        named = [(_label(end), end) for end in (transfer.source, *transfer.more_sources)]
        gifts = giving(named, amounts, rest, money)
        money, donors = gifts.total, gifts.donors
        amount = next((one for one in amounts if not one.money), amount)
    elif not source and want is Want.MOVE and names_the_pool(rest):
        donors = (Donor(POOL),)
    part = _A_PART.search(rest) if want is not Want.FIX and len(donors) < 2 else None
    unclear = (
        amount.typed if amount and not amount.money else part[0] if part and not amount else None
    )
    # What is said to be fine, or only looks like a name, is not what the mail is about.
    wanted.sort(key=lambda m: (bool(_IS_FINE.match(rest, m.end)), _is_a_stray_typo(m, rest)))

    request = Request(
        want,
        tuple(dict.fromkeys(map(_label, wanted))),
        source,
        target,
        money,
        _way(rest, answering),
        tuple(name for mention in spared for name in mention.candidates),
        doubts=tuple(dict.fromkeys(doubts)),
        unclear_amount=unclear,
        is_overdue=bool(words.OVERDUE.search(rest)),
        donors=donors,
    )
    clues = {"an amount": amounts, "a timing word": timing, "a transfer": source and target}
    evidence = " and ".join(clue for clue, found in clues.items() if found)
    worst = max((mention.fit for mention in mentions), default=Fit.EXACT)
    confidence = 0.5 if doubts else 0.95 if worst <= Fit.PLURAL else 0.8
    return Reading(request, rest, bool(wanted and evidence), confidence, evidence)


def unknown_envelope(text: str) -> Doubt | None:
    """The "Boat" of "Boat is short $50", in a text that names no envelope."""
    lowered = words.plain(text)
    match = _UNKNOWN_SUBJECT.search(lowered)
    if match is None or match[1] in words.EVERYDAY_WORDS or not words.TIMING.search(lowered):
        return None
    return Doubt(f'"{text[match.start(1) : match.end(1)]}"', ())


def _worth_keeping(mentions: list[Mention], lowered: str) -> list[Mention]:
    """One word of a longer name counts only if nothing fits better, or as a transfer's end."""
    if all(mention.fit is Fit.PART for mention in mentions):
        return mentions
    return [
        mention
        for mention in mentions
        if mention.fit is not Fit.PART
        or " " in mention.typed
        or transfers.looks_like_an_end(mention, lowered)
    ]


def _is_a_stray_typo(mention: Mention, rest: str) -> bool:
    """A near miss that is not spoken of as an envelope would be, like the shop Boots for Books."""
    is_a_subject = re.match(rf"'s| is| are| and|,| came| went| needs| {SUM}", rest[mention.end :])
    return mention.fit is Fit.TYPO and not is_a_subject


def _label(mention: Mention) -> str:
    return mention.candidates[0] if len(mention.candidates) == 1 else f'"{mention.typed}"'


def _want(transfer: Transfer, rest: str, has_problem: bool) -> Want:
    if transfer.is_made or not (transfer.source or transfer.target):
        says_moved = words.MOVED.search(rest) and not words.NOT_TO_MOVE.search(rest)
        is_made = transfer.is_made or (says_moved and not has_problem and NAME not in rest)
        return Want.MOVED if is_made else Want.FIX
    orders_a_sum = re.search(rf"\b(?:add|move|put|transfer|send) {SUM}", rest)
    return Want.MOVE if transfer.source or orders_a_sum or not has_problem else Want.FIX


def _amount_meant(amounts: list[Amount], transfer: Transfer, rest: str) -> Amount | None:
    """In "Groceries is $80 short, move $50 from Dining", the order's own amount counts."""
    verb_at = transfer.verb_at
    ordered = [a for a in amounts if verb_at is not None and a.start > verb_at] or amounts
    if len(ordered) > 1 and _NO_WAIT.search(rest, ordered[0].end, ordered[-1].start):
        return ordered[-1]
    return next(iter(ordered), None)


def _way(rest: str, answering: bool) -> Way | None:
    if words.EACH_DEPOSIT.search(rest) or (answering and words.RULE.search(rest)):
        return Way.SHARE
    if words.ROUTING.search(rest) and (answering or words.TO_MOVE.search(rest)):
        return Way.REROUTE
    return Way.TRANSFER if answering and words.TRANSFER_NOW.search(rest) else None
