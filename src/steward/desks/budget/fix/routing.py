"""Sends what the gate understood to the fix or the lookup that it is about."""

import re
from dataclasses import dataclass, replace

from steward.core.consent import Verdict, read_verdict
from steward.core.desk import Decision
from steward.core.matters import Action, Matter, Start, Tell
from steward.core.replies import Reply
from steward.core.threads import Clue, Link, candidates
from steward.desks.budget import guidance, phrases
from steward.desks.budget.fix import notices
from steward.desks.budget.fix.planning import start_fix
from steward.desks.budget.fix.states import (
    FIX,
    LETTERS,
    Applied,
    Approved,
    Asked,
    Cancelled,
    Offer,
    Offered,
    Planning,
    Revised,
    Unclear,
    UndoAsked,
    offer_in,
)
from steward.desks.budget.gate import follow_ups, vocabulary
from steward.desks.budget.gate.commands import MENTIONS_APPLY, has_second_thoughts
from steward.desks.budget.gate.ladder import Intent, Understood, understand
from steward.desks.budget.gate.modifiers import take_modifiers
from steward.desks.budget.gate.requests import Reading, Request, read_request
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.letter import Letter
from steward.desks.budget.lookups import LOOKUP, Looking

_MAY_FOLLOW_UP = (Intent.SPECIFIC_FIX, Intent.GENERIC_FIX, Intent.DEPOSIT, Intent.HELP)
_RECENT_FIXES = 50


@dataclass(frozen=True, slots=True)
class _Lost:
    """The mail does not say which offer it means."""

    why: str


class FixRouter:
    """One for each mail."""

    def __init__(self, letter: Letter, abilities: Abilities) -> None:
        self._letter, self._origin, self._view = letter, letter.origin, letter.view
        self._settings, self._abilities, self._names = letter.settings, abilities, letter.names
        self._fixes = [link for link in letter.incoming.links if link.matter.kind == FIX]
        self._offers = [link for link in self._fixes if offer_in(link.matter.state)]
        self._text = take_modifiers(letter.text).rest
        self.meant = self._understand(in_offer=bool(self._offers))
        if (
            self.meant.intent is Intent.APPLY
            and self.meant.is_loose
            and not self._answers_an_offer()
        ):
            self.meant = self._understand(in_offer=False)

    def decide(self) -> Decision:
        meant = self.meant
        if meant.misread and meant.intent is not Intent.TEST:
            reason = f"Its {meant.misread} line cannot be read."
            return self._reply(guidance.misread(meant.misread), replace(meant, reason=reason))
        if quoted := self._only_quotes_an_offer():
            return quoted
        if meant.intent in _MAY_FOLLOW_UP and (follow_up := self._follow_up()):
            return follow_up
        match meant.intent:
            case Intent.APPLY:
                return self._apply()
            case Intent.CANCEL:
                return self._cancel()
            case Intent.UNDO:
                return self._undo()
            case Intent.TEST:
                return self._reply(self._guidance().pong())
            case Intent.THANKS:
                return self._decision()
            case Intent.BALANCE | Intent.SCAN:
                doubted = (name for doubt in meant.request.doubts for name in doubt.candidates)
                names = (*meant.request.scope, *doubted)
                looking = Looking(self._origin, names, meant.intent is Intent.SCAN)
                return self._decision(Start(LOOKUP, looking))
            case Intent.SPECIFIC_FIX | Intent.GENERIC_FIX | Intent.DEPOSIT:
                return self._decision(start_fix(Planning(meant.request, self._origin)))
            case _:
                return self._help()

    def _only_quotes_an_offer(self) -> Decision | None:
        """A pasted option cannot be told from a client's quote, so it approves nothing."""
        is_all_quote = self._letter.incoming.mail.history and not self._letter.words.strip()
        matter = self._offer_meant() if is_all_quote else None
        if not (isinstance(matter, Matter) and isinstance(matter.state, Offered)):
            return None
        why = "I found only my own words in your mail, and a quote of them is no approval."
        return self._decision(Tell(matter.id, Unclear(self._origin, why)))

    def _apply(self) -> Decision:
        matter, modifiers = self._offer_meant(), self.meant.request.modifiers
        if isinstance(matter, _Lost):
            return self._ask_which(matter)
        offer = _offer_of(matter)
        event: object = Approved(self._origin, self.meant.letter or "", modifiers.allowed)
        if modifiers.reshape_a_plan and not isinstance(matter.state, Applied):
            request = replace(offer.request, modifiers=modifiers.over(offer.request.modifiers))
            event = Revised(self._origin, request, beside_apply=True)
        apart = [one for one in vocabulary.sentences_in(self._text) if self._is_apart(one, offer)]
        if isinstance(matter.state, Offered) and self._contradicts(offer, apart):
            reason = "It approves, but names a donor or an amount that is not in the plan."
            return self._unclear(matter, Understood(Intent.HELP, reason, 0.6))
        also = [start_fix(Planning(self._read(one).request, self._origin)) for one in apart[:1]]
        return self._decision(Tell(matter.id, event), *also, about=offer.request)

    def _is_apart(self, sentence: str, offer: Offer) -> bool:
        """As in "APPLY A. Also, Gifts is short"."""
        reading = self._read(sentence)
        is_other = reading.is_specific and reading.request.primary != offer.request.primary
        return is_other and bool(vocabulary.TIMING.search(reading.rest) or reading.request.target)

    def _contradicts(self, offer: Offer, apart: list[str]) -> bool:
        plans = offer.plans[LETTERS.index(self.meant.letter or "A") :][:1]
        places = {place for plan in plans for place in plan.change.places}
        amounts = {None, offer.request.amount, *(plan.covers for plan in plans)}
        amounts |= {move.amount for plan in plans for move in plan.change.moves}
        own = (one for one in vocabulary.sentences_in(self._text) if one not in apart)
        requests = [self._read(sentence).request for sentence in own]
        return any(set(r.sources) - places or r.amount not in amounts for r in requests)

    def _read(self, text: str) -> Reading:
        return read_request(text, self._names, self._settings.currency)

    def _cancel(self) -> Decision:
        nearest, matter, standing = (
            self._nearest_fix(),
            self._offer_meant(),
            self._standing_offers(),
        )
        has_an_offer = not isinstance(matter, _Lost) and isinstance(matter.state, Offered)
        if nearest and isinstance(nearest.state, Asked) and not (self.meant.token or has_an_offer):
            return self._decision(Tell(nearest.id, Cancelled(self._origin)))
        if isinstance(matter, _Lost) and len(standing) == 1 and not self.meant.token:
            matter = standing[0]
        if isinstance(matter, _Lost):
            return self._ask_which(matter)
        return self._decision(Tell(matter.id, Cancelled(self._origin)))

    def _undo(self) -> Decision:
        matter = self._offer_meant()
        if not isinstance(matter, _Lost):
            return self._decision(Tell(matter.id, UndoAsked(self._origin, not self.meant.is_loose)))
        if self.meant.token:
            return self._ask_which(matter)
        for recent in self._view.matters(FIX, only_open=False, most=_RECENT_FIXES):
            if isinstance(recent.state, Applied):
                return self._decision(Tell(recent.id, UndoAsked(self._origin, is_certain=False)))
        return self._reply(
            notices.unchanged("I cannot tell what to undo. Reply to the mail that told of it.")
        )

    def _follow_up(self) -> Decision | None:
        """An answer to our question, or a wish to have an offer changed."""
        matter, meant = self._nearest_fix(), self.meant
        if matter is None or isinstance(matter.state, Applied):
            return None
        reading = (self._text, self._names, self._settings.currency)
        if isinstance(matter.state, Asked):
            earlier = matter.state.request
            request = follow_ups.answered(earlier, *reading)
        elif (offer := offer_in(matter.state)) and offer.undoing is None:
            earlier = offer.request
            request = follow_ups.revised(earlier, offer.plans, *reading)
            speaks_of_apply = MENTIONS_APPLY.search(vocabulary.bare(self._text))
            if speaks_of_apply and not offer.is_numbered:
                request = None  # It was no approval, and a refused one leaves the offer standing.
            elif meant.request.modifiers and meant.intent is not Intent.SPECIFIC_FIX:
                request = request or earlier
            if request is None and isinstance(matter.state, Offered):
                if self._agrees_to(offer):
                    agreed = Understood(Intent.APPLY, "It says yes to the one plan.", 0.9, earlier)
                    return self._decision(
                        Tell(matter.id, Approved(self._origin, "A")), meant=agreed
                    )
                if self._wonders_about(offer):
                    puzzled = Understood(Intent.HELP, "It is in doubt about the offer.", 0.6)
                    return self._unclear(matter, puzzled)
        else:
            return None
        if request is None:
            return None
        request = replace(request, modifiers=meant.request.modifiers.over(earlier.modifiers))
        intent = Intent.SPECIFIC_FIX if request.scope or request.doubts else meant.intent
        understood = Understood(intent, "It follows up the request in its thread.", 0.9, request)
        return self._decision(Tell(matter.id, Revised(self._origin, request)), meant=understood)

    def _agrees_to(self, offer: Offer) -> bool:
        """A cover that Steward raised, or changed at an owner's wish, takes a plain yes."""
        is_one_plan = offer.request.is_shared and len(offer.plans) == 1
        return is_one_plan and self._answers_an_offer() and read_verdict(self._text) is Verdict.YES

    def _wonders_about(self, offer: Offer) -> bool:
        shown = {name for plan in offer.plans for name in plan.change.places}
        is_unsure = follow_ups.is_a_question(self._text) or has_second_thoughts(self._text)
        return is_unsure and set(self.meant.request.scope) <= shown

    def _help(self) -> Decision:
        if not self.meant.is_guess:
            return self._reply(self._what_i_can_do(), about=Request())
        matter = self._offer_meant()
        said = vocabulary.bare(self._text)
        state = None if isinstance(matter, _Lost) else matter.state
        speaks_of_undo = isinstance(state, Applied) and re.search(r"\b(?:undo|back)\b", said)
        if not isinstance(matter, _Lost) and (isinstance(state, Offered) or speaks_of_undo):
            return self._unclear(matter, self.meant)
        if self._letter.incoming.mail.references and vocabulary.ACKNOWLEDGEMENT.fullmatch(
            said or "ok"
        ):
            return self._decision(meant=Understood(Intent.THANKS, "It only acknowledges our mail."))
        return self._reply(self._what_i_can_do(), about=Request())

    def _unclear(self, matter: Matter, meant: Understood) -> Decision:
        unclear = Unclear(self._origin, "I did not take that as an approval.")
        return self._decision(Tell(matter.id, unclear), meant=meant, about=Request())

    def _understand(self, *, in_offer: bool) -> Understood:
        words, currency = self._letter.words, self._settings.currency
        return understand(words, self._names, currency, in_offer=in_offer)

    def _answers_an_offer(self) -> bool:
        return any(offer_in(matter.state) for matter in self._letter.answered)

    def _offer_meant(self) -> Matter | _Lost:
        if token := self.meant.token:
            matter = self._view.matter_with(token)
            if matter is None or offer_in(matter.state) is None:
                return _Lost("No offer has that token.")
            return matter
        found = candidates([link for link in self._offers if link.saw_our_mail])
        if len(found) == 1:
            return found[0].matter
        return _Lost("I cannot tell which offer you mean.")

    def _nearest_fix(self) -> Matter | None:
        found: list[Link] = candidates(self._fixes)
        if self.meant.token and not (found and found[0].clue is Clue.TYPED_TOKEN):
            return None
        return found[0].matter if len(found) == 1 else None

    def _standing_offers(self) -> list[Matter]:
        return [m for m in self._view.matters(FIX) if isinstance(m.state, Offered)]

    def _ask_which(self, lost: _Lost) -> Decision:
        topics = [
            _offer_of(m).request.primary or "a deposit or undo" for m in self._standing_offers()
        ]
        if not topics:
            return self._reply(notices.unchanged(f"{lost.why} None is open now."))
        about = phrases.listed(topics, "or")
        return self._reply(
            notices.unchanged(f"{lost.why} Reply to my offer on {about}, or copy its token.")
        )

    def _guidance(self) -> guidance.Guidance:
        return guidance.Guidance(self._names, self._settings.currency)

    def _what_i_can_do(self) -> Reply:
        return self._guidance().help(puzzled=self.meant.is_guess, abilities=self._abilities)

    def _reply(
        self, answer: Reply, meant: Understood | None = None, about: Request | None = None
    ) -> Decision:
        return self._decision(self._origin.answer(answer), meant=meant, about=about)

    def _decision(
        self, *actions: Action, meant: Understood | None = None, about: Request | None = None
    ) -> Decision:
        meant = meant or self.meant
        request = about or (Request() if meant.intent is Intent.GENERIC_FIX else meant.request)
        return Decision(
            meant.intent, meant.reason, actions, meant.confidence, request.scope, request.primary
        )


def _offer_of(matter: Matter) -> Offer:
    offer = offer_in(matter.state)
    if offer is None:
        raise LookupError(f"Matter {matter.id} holds no offer.")
    return offer
