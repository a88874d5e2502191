"""Makes typed acts of labelled clauses. The model says what is meant; this finds the values."""

import re
from collections.abc import Iterator
from dataclasses import dataclass, field, replace
from typing import Any

from steward.core.money import Money
from steward.core.reading import Act
from steward.core.tokens import tokens_in
from steward.desks.budget import acts
from steward.desks.budget.acts import CommandName, Items
from steward.desks.budget.reading.clause_joining import BUT
from steward.desks.budget.reading.confidence import SURE, pooled, together
from steward.desks.budget.reading.corrections import about_the_last, following_the_last
from steward.desks.budget.reading.envelopes import envelope_for
from steward.desks.budget.reading.questions import FIGURES, question_in
from steward.desks.budget.reading.relabelling import in_turn
from steward.desks.budget.reading.role_checks import (
    checked,
    is_asked_for,
    least_sure,
    says_something,
)
from steward.desks.budget.reading.roles import are_in_a_row
from steward.desks.budget.reading.situation import Situation
from steward.desks.budget.reading.splits import split_in
from steward.desks.budget.reading.transactions import TransactionPicker, united
from steward.desks.budget.reading.transfers import WANTS, option_in, transfer_in
from steward.desks.budget.reading.updates import UPDATES, UpdateReader
from steward.language.amounts import find_amounts
from steward.language.consent import (
    A_DENIAL,
    has_a_condition,
    has_a_hedge,
    is_a_nod,
    is_slippery,
    without_regrets,
)
from steward.language.words import any_of, bare, blanked, plain
from steward.models.labels import Clause, Role

LIKELY = 0.5
"""Below this a clause is unread. It is enough for what is only read back or looked up."""
_AN_UNDO, _AN_UNFILING = 0.7, 0.6
_A_ROLE = 0.58
_A_CHANGE = 0.25
_ASKED_FOR = {"move": 0.7, "income": SURE, "rule": 0.8}
"""What a request needs where no question of ours has led up to it, lest it be only a remark."""
_BEYOND_DOUBT = 0.95
_READ_BACK = 0.4
"""For the roles of a rule, which is read back word for word."""
_ORDERS = {
    "ping": CommandName.PING,
    "help": CommandName.HELP,
    "unfiled": CommandName.LIST_UNFILED,
    "rules": CommandName.LIST_RULES,
    "pause": CommandName.PAUSE,
    "resume": CommandName.RESUME,
}
_ABOUT_ITEMS = {"hold": acts.Hold, "what": acts.Query, "dismiss": acts.Dismiss}
_DONE_AT_ONCE = ("dismiss", "stop", "resume", "pause")
_AGAINST = ("no", "hedge", "hold", "what", "undo", "other")
_DOTS = re.compile(r"(?:\.{2,}|…)(?= ?\w)")
_EACH = any_of(r"each|apiece")
_OF_THE_LAST = any_of(r"that\S*|which|it\S*|those|they\S*")
_DENIES = any_of(r"not|never|\w+n't|dont|isnt")


@dataclass
class ActBuilder:
    """One for each mail, since a clause may lean on those before it."""

    text: str
    situation: Situation
    is_exact: bool
    is_a_plain_yes: bool
    _named: list[str] = field(default_factory=list)
    _last_words: str = ""

    def __post_init__(self) -> None:
        self._updates = UpdateReader(self.text, self.situation)

    def acts_of(self, clause: Clause) -> Iterator[Act]:
        clause = self._unless_as_proposed(checked(clause, self.text, self._picker))
        if clause.confidence < self._needed_for(clause):
            return
        if (
            clause.act in ("move", "moved", "income")
            and clause.confidence < SURE
            and not (clause.roles or clause.is_a_guess)
        ):
            return
        if least_sure(clause) < {"stop": _A_ROLE, "rule": _READ_BACK}.get(clause.act, 0):
            return
        if clause.is_a_guess and clause.act not in (*WANTS, *FIGURES, "file"):
            return  # Nothing else could be asked about before it is done.
        if clause.act in ("file", "rule") and self._updates.new_name_in(clause):
            return  # Or it would be filed under whichever envelope is most like the new one.
        place: dict[str, Any] = {"span": clause.span, "confidence": clause.confidence}
        token = next(iter(tokens_in(clause.span.of(self.text))), None)
        match clause.act:
            case act if act in _ORDERS:
                yield acts.Command(**place, order=_ORDERS[act])
            case act if act in WANTS:
                transfer = transfer_in(clause, self.text, self.situation)
                if act == "move" and (name := self._updates.new_name_in(clause, or_none=True)):
                    transfer = replace(transfer, takers=(acts.End(acts.Name(name, (name,))),))
                is_sure = min(clause.confidence, least_sure(clause)) >= _A_ROLE
                is_sure &= not self._may_be_a_remark(clause)
                is_sure &= act != "move" or not self._may_be_denied(clause, "amount")
                yield replace(transfer, is_a_guess=transfer.is_a_guess or not is_sure)
            case act if act in UPDATES:
                yield from self._updates.acts_of(clause)
            case act if act in FIGURES:
                yield from filter(None, [question_in(clause, self.text, self.situation)])
            case act if act in _ABOUT_ITEMS:
                yield _ABOUT_ITEMS[act](**place, items=self._items(clause))
            case "yes":
                yield self._agreement(clause)
            case "no" | "cancel":
                is_long = len(bare(clause.span.of(self.text))) > 4
                calls_off = clause.act == "cancel" or (
                    is_long and self.situation.context not in ("list", "filed")
                )
                yield acts.Refuse(
                    **place, items=self._items(clause), token=token, calls_off=calls_off
                )
            case "hedge" if self._may_change_the_offer(clause):
                return  # To repeat the offer would invite an approval of what is not wanted.
            case "hedge":
                yield acts.Hedge(**place)
                if (items := self._items(clause)).ids:  # The doubt may be about these alone.
                    yield acts.Hold(**place, items=items)
                    yield acts.Agree(**place, items=Items(is_the_rest=True), is_sure=False)
            case "undo":
                bar = _AN_UNFILING if self.situation.context == "filed" else _AN_UNDO
                is_plain = clause.confidence >= bar and not has_a_condition(self._firm(clause))
                is_plain &= not clause.having("to", "from", "amount")
                yield acts.Undo(**place, items=self._items(clause), token=token, is_plain=is_plain)
            case "file":
                for own in in_turn(clause, self.text, self.situation):
                    yield from self._filings(own)
            case "mine" | "theirs":
                yield acts.Settle(**place, keeps_the_ledgers=clause.act == "theirs")
            case "rule" if self._may_be_a_remark(clause) or self._may_be_denied(clause, "to"):
                return
            case "rule":
                yield acts.Wish(
                    **place,
                    items=self._items(clause),
                    payees=self._words(clause, "payee"),
                    split=split_in(clause, self.text, self.situation, None),
                    for_inflows=clause.chance("manner", "inflow") > 0.5,
                    has_a_condition=bool(clause.having("if")),
                )
            case "stop":
                payees, categories = self._words(clause, "payee"), self._envelopes(clause, "to")
                yield acts.Stop(
                    **place, items=self._items(clause), payees=payees, categories=categories
                )

    def _needed_for(self, clause: Clause) -> float:
        """What is done at once, or takes something back, needs more than what is read back."""
        is_a_bare_hold = clause.act == "hold" and not clause.roles
        is_a_loose_no = clause.act == "no" and not is_slippery(clause.span.of(self.text))
        return SURE if clause.act in _DONE_AT_ONCE or is_a_bare_hold or is_a_loose_no else LIKELY

    @property
    def _picker(self) -> TransactionPicker:
        return TransactionPicker(self.situation, tuple(self._named), self._last_words)

    def _may_change_the_offer(self, clause: Clause) -> bool:
        return self.situation.context == "offer" and together(clause, ["move", "no"]) >= _A_CHANGE

    def _may_be_a_remark(self, clause: Clause) -> bool:
        is_invited = clause.act == "move" and self.situation.context in ("offer", "which")
        is_invited |= clause.act == "rule" and bool(self.situation.listed and clause.having("item"))
        if is_invited or clause.confidence >= _BEYOND_DOUBT:
            return False
        is_hedged = clause.act in _ASKED_FOR and has_a_condition(self._firm(clause))
        is_hedged |= clause.act == "rule" and "?" in clause.span.of(self.text)
        return is_hedged or is_asked_for(clause) < _ASKED_FOR.get(clause.act, 0)

    def _agreement(self, clause: Clause) -> acts.Agree:
        words = clause.span.of(self.text)
        may_be_an_initial = len(bare(words)) == 1 and bool(clause.roles) and clause.span.start > 0
        may_deny = is_slippery(words) and not clause.having("except")
        has_values = clause.having("to", "from", "amount", "not", "level")
        return acts.Agree(
            span=clause.span,
            confidence=clause.confidence,
            items=self._items(clause),
            is_plain=self.is_a_plain_yes and not may_be_an_initial,
            is_sure=self._is_sure(clause)
            and not self._is_only_a_name(clause)
            and not has_a_hedge(self._firm(clause), after_a_yes=False)
            and not (may_deny and together(clause, _AGAINST) > 1 - A_DENIAL),
            is_exact=self.is_exact,
            only_nods=is_a_nod(words) and not BUT.match(bare(self.text[clause.span.end :])),
            option=option_in(clause, self.text),
            repeats=transfer_in(clause, self.text, self.situation) if has_values else None,
            memo=self._memo(clause),
        )

    def _is_only_a_name(self, clause: Clause) -> bool:
        """A mail that names a transaction, and says nothing of it, agrees to nothing."""
        items = [role.span for role in clause.having("item")]
        return bool(items) and not (self.is_exact or blanked(self.text, items).strip(" .,!\n"))

    def _filings(self, clause: Clause) -> list[Act]:
        is_the_first, filing = not self._named, self._filing(clause)
        if self.situation.context != "filed":
            return [filing]
        if is_the_first and not filing.items:
            return [about_the_last(filing, self.situation)]
        taken_back = united([self._picker.pick(one) for one in self._words(clause, "old")])
        return following_the_last(filing, taken_back, clause.span.of(self.text), self.situation)

    def _filing(self, clause: Clause) -> acts.File:
        items = self._items(clause)
        taken_back = clause.having("old")
        if not items and self.situation.listed:
            # An item is not taken back unless another stands in its place.
            as_items = (replace(role, name="item") for role in taken_back)
            named = [
                self._items(replace(clause, roles=(role,)))
                for role in as_items
                if not self._is_a_sum(role)
            ]
            items = next((one for one in named if one.ids), items)
        lacks_an_amount = not clause.having("amount") and any(map(self._is_a_sum, taken_back))
        split = split_in(clause, self.text, self.situation, self._cost(items))
        if self._is_as_proposed(items, split):
            split = replace(split, doubt=None)
        is_sure = self._is_sure(clause) and clause.chance("doubt", "unsure") < 0.5
        is_sure &= not (self._may_be_of_the_exception(clause) or self._may_be_denied(clause, "to"))
        is_sure &= not (items.are_old or self._is_on_a_condition(clause))
        return acts.File(
            span=clause.span,
            confidence=clause.confidence,
            items=items,
            split=split,
            ruled_out=self._envelopes(clause, "not"),
            memo=self._memo(clause),
            is_sure=is_sure and not (lacks_an_amount and not clause.having("item")),
            is_for_each=bool(clause.having("each") or _EACH.search(self._firm(clause))),
        )

    def _unless_as_proposed(self, clause: Clause) -> Clause:
        """To agree and to name the envelope that was proposed come to the same."""
        if clause.act not in ("yes", "file") or not all(map(clause.having, ("item", "to"))):
            return clause
        items = united([self._picker.pick(one) for one in self._words(clause, "item")])
        split = split_in(clause, self.text, self.situation, self._cost(items))
        if not self._is_as_proposed(items, split):
            return clause
        return pooled(clause, clause.act, ["yes", "file"])

    def _is_as_proposed(self, items: Items, split: acts.Split) -> bool:
        meant = [one for one in self.situation.listed if one.charge.key in items.ids]
        named = [part.category for part in split.parts]
        return bool(meant) and all(one.categories == named for one in meant)

    def _is_on_a_condition(self, clause: Clause) -> bool:
        """An "if" before the envelope is a condition. One after it is more often a courtesy."""
        end = min((role.span.start for role in clause.having("to")), default=0)
        return "if" in bare(self.text[clause.span.start : end]).split()

    def _may_be_of_the_exception(self, clause: Clause) -> bool:
        """In "all but 3, that's gifts", the envelope may be for 3 and not for all the others."""
        left_out, to = clause.having("except"), clause.having("to")
        between = self.text[left_out[-1].span.end : to[0].span.start] if left_out and to else ""
        return bool(_OF_THE_LAST.search(plain(between)))

    def _may_be_denied(self, clause: Clause, name: str) -> bool:
        """A "not" shortly before that role, with nothing else that it could rule out."""
        for role in clause.having(name)[:1]:
            before = re.split(
                r"[,.;:\n]| but | so ", self.text[clause.span.start : role.span.start]
            )[-1]
            is_spent = any(one.span < role.span for one in clause.having("not", "old", "memo"))
            return bool(_DENIES.search(plain(before))) and not is_spent
        return False

    def _is_sure(self, clause: Clause) -> bool:
        return clause.confidence >= SURE and least_sure(clause) >= _A_ROLE

    def _firm(self, clause: Clause) -> str:
        """Its words, but for those that name the rest, or only lead in, or serve as commas."""
        naming = ("amount", "left") if clause.act == "move" else ("all", "rest")
        own = blanked(self.text, [role.span for role in clause.having(*naming)])
        words = _DOTS.sub(",", plain(clause.span.of(own)))
        words = words.replace("except", "")
        return words.removeprefix("wait") if clause.act == "yes" else without_regrets(words)

    def _items(self, clause: Clause) -> Items:
        def story_after(role: Role) -> str:
            later = (one.span.start for one in clause.roles if one.span > role.span)
            return self.text[role.span.end : min(later, default=clause.span.end)]

        def picked(role: str) -> Items:
            found = []
            for one in clause.having(role):
                taken_back = [old for old in clause.having("old") if old.span < one.span]
                self._last_words = (
                    taken_back[0].span.of(self.text) if taken_back else self._last_words
                )
                story, may_be_fewer = story_after(one), clause.act in ("hold", "what")
                if clause.having(role)[1:] and are_in_a_row(clause.having(role), self.text):
                    # In "Monday's Aldi and Uber", the day is of both.
                    story, may_be_fewer = f"{', '.join(self._words(clause, role))}{story}", True
                found.append(self._picker.pick(one.span.of(self.text), story, may_be_fewer))
                if clause.act == "file":
                    found[-1] = self._picker.or_older(one.span.of(self.text), found[-1])
                self._named += found[-1].ids
                self._last_words = one.span.of(self.text)
            return united(found)

        items, excepted = picked("item"), picked("except")
        whole, first = clause.having("all", "rest"), clause.having("item")[:1]
        start = whole[0].span.end if whole else clause.span.start
        lead = bare(self.text[start : first[0].span.start]) if first else ""
        follows_a_but = any(one.end() == len(lead) for one in BUT.finditer(lead))
        if (whole and BUT.search(lead)) or (clause.act == "undo" and follows_a_but):
            items, excepted = Items(), united([items, excepted])
        rest = clause.having("rest")
        if clause.act in ("yes", "file") and rest and items.ids and not clause.having("amount"):
            is_one_of_them = rest[0].span > first[0].span and not items.unknown
            items = Items() if is_one_of_them else items  # As in "2 and the rest are fine".
        is_all = bool(clause.having("all")) or (bool(excepted) and not items.names_any)
        return replace(
            items,
            is_all=is_all and not items.names_any and not clause.having("rest"),
            is_the_rest=bool(clause.having("rest")),
            excepted=(*excepted.ids, *excepted.one_of),
            unknown=items.unknown or excepted.unknown,
        )

    def _cost(self, items: Items) -> Money | None:
        listed = self.situation.listed
        meant = [one for one in listed if one.charge.key in items.ids]
        meant = meant or [one for one in listed if one.is_at_hand and not items]
        return abs(meant[0].transaction.amount) if len(meant) == 1 else None

    def _is_a_sum(self, role: Role) -> bool:
        return bool(find_amounts(role.span.of(self.text), self.situation.currency))

    def _memo(self, clause: Clause) -> str:
        memos = (" ".join(words.split()) for words in self._words(clause, "memo"))
        return ", ".join(memo for memo in memos if says_something(memo))

    def _words(self, clause: Clause, role: str) -> tuple[str, ...]:
        return tuple(one.span.of(self.text) for one in clause.having(role))

    def _envelopes(self, clause: Clause, role: str) -> tuple[str, ...]:
        known = self.situation.letter.categories
        names = (envelope_for(words, known, self.situation) for words in self._words(clause, role))
        return tuple(envelope for name in names for envelope in name.candidates)
