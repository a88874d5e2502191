"""Sends what an owner's mail was understood to mean to the matter that it is about."""

from collections.abc import Sequence
from dataclasses import dataclass, replace

from steward.core.desk import Decision, Incoming
from steward.core.matters import Action, Matter, Start, Tell, View
from steward.core.replies import Reply
from steward.core.threads import Clue, Link, candidates
from steward.desks.budget import guidance, phrases
from steward.desks.budget.fix import notices
from steward.desks.budget.fix.planning import start_fix
from steward.desks.budget.fix.states import (
    FIX,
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
from steward.desks.budget.gate.ladder import LONGEST_TEXT, Intent, Understood, understand, words_of
from steward.desks.budget.gate.modifiers import take_modifiers
from steward.desks.budget.gate.requests import Request
from steward.desks.budget.ledger import ENVELOPE_NAMES, Abilities
from steward.desks.budget.lookups import LOOKUP, Looking
from steward.desks.budget.settings import BudgetSettings

_MAY_FOLLOW_UP = (Intent.SPECIFIC_FIX, Intent.GENERIC_FIX, Intent.DEPOSIT, Intent.HELP)
_RECENT_FIXES = 50


@dataclass(frozen=True, slots=True)
class _Lost:
    """The mail does not say which offer it means."""

    why: str


class Router:
    """One for each mail."""

    def __init__(
        self, incoming: Incoming, view: View, settings: BudgetSettings, abilities: Abilities
    ) -> None:
        self._mail, self._origin, self._view = incoming.mail, incoming.origin, view
        self._settings, self._abilities = settings, abilities
        self._names: Sequence[str] = view.cached(ENVELOPE_NAMES) or []
        self._fixes = [link for link in incoming.links if link.matter.kind == FIX]
        self._offers = [link for link in self._fixes if offer_in(link.matter.state)]
        text = words_of(incoming.mail)
        self._text = take_modifiers(text[:LONGEST_TEXT]).rest
        self._meant = understand(text, self._names, settings.currency, in_offer=bool(self._offers))

    def decide(self) -> Decision:
        meant = self._meant
        if self._is_between_owners():
            return self._overheard()
        if meant.misread and meant.intent is not Intent.TEST:
            reason = f"Its {meant.misread} line cannot be read."
            return self._reply(guidance.misread(meant.misread), replace(meant, reason=reason))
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
            case Intent.SPECIFIC_FIX | Intent.DEPOSIT:
                return self._decision(start_fix(Planning(meant.request, self._origin)))
            case Intent.GENERIC_FIX:
                return self._fix_what()
            case _:
                return self._help()

    def _apply(self) -> Decision:
        matter, modifiers = self._offer_meant(), self._meant.request.modifiers
        if isinstance(matter, _Lost):
            return self._ask_which(matter)
        offer = _offer_of(matter)
        event: object = Approved(self._origin, self._meant.letter or "", modifiers.allowed)
        if modifiers.reshape_a_plan and not isinstance(matter.state, Applied):
            request = replace(offer.request, modifiers=modifiers.over(offer.request.modifiers))
            event = Revised(self._origin, request, beside_apply=True)
        return self._decision(Tell(matter.id, event), about=offer.request)

    def _cancel(self) -> Decision:
        nearest = self._nearest_fix()
        if nearest and isinstance(nearest.state, Asked) and not self._meant.token:
            return self._decision(Tell(nearest.id, Cancelled(self._origin)))
        matter, standing = self._offer_meant(), self._standing_offers()
        if isinstance(matter, _Lost) and len(standing) == 1 and not self._meant.token:
            matter = standing[0]
        if isinstance(matter, _Lost):
            return self._ask_which(matter)
        return self._decision(Tell(matter.id, Cancelled(self._origin)))

    def _undo(self) -> Decision:
        matter = self._offer_meant()
        if not isinstance(matter, _Lost):
            return self._decision(Tell(matter.id, UndoAsked(self._origin, is_certain=True)))
        if self._meant.token:
            return self._ask_which(matter)
        for recent in self._view.matters(FIX, only_open=False, most=_RECENT_FIXES):
            if isinstance(recent.state, Applied):
                return self._decision(Tell(recent.id, UndoAsked(self._origin, is_certain=False)))
        return self._reply(notices.unchanged("I have made no recent change that I could undo."))

    def _follow_up(self) -> Decision | None:
        """An answer to our question, or a wish to have an offer changed."""
        matter, meant = self._nearest_fix(), self._meant
        if matter is None or isinstance(matter.state, Applied):
            return None
        reading = (self._text, self._names, self._settings.currency)
        if isinstance(matter.state, Asked):
            earlier = matter.state.request
            request = follow_ups.answered(earlier, *reading)
        elif (offer := offer_in(matter.state)) and offer.undoing is None:
            earlier = offer.request
            request = follow_ups.revised(earlier, *reading)
            if meant.request.modifiers and meant.intent is not Intent.SPECIFIC_FIX:
                request = request or earlier
            if request is None and self._asks_about(offer) and isinstance(matter.state, Offered):
                puzzled = Understood(Intent.HELP, "It asks about the offer.", 0.6, is_guess=True)
                return self._unclear(matter, puzzled)
        else:
            return None
        if request is None:
            return None
        request = replace(request, modifiers=meant.request.modifiers.over(earlier.modifiers))
        intent = Intent.SPECIFIC_FIX if request.scope or request.doubts else meant.intent
        understood = Understood(intent, "It follows up the request in its thread.", 0.9, request)
        return self._decision(Tell(matter.id, Revised(self._origin, request)), meant=understood)

    def _asks_about(self, offer: Offer) -> bool:
        shown = {name for plan in offer.plans for name in plan.change.places}
        return follow_ups.is_a_question(self._text) and set(self._meant.request.scope) <= shown

    def _fix_what(self) -> Decision:
        request = self._meant.request
        if request.scope or request.doubts:  # Named, but with nothing said about it.
            return self._reply(self._guidance(request.primary).fix_what(None), about=Request())
        return self._decision(start_fix(Planning(request, self._origin)))

    def _help(self) -> Decision:
        if not self._meant.is_guess:
            return self._reply(self._what_i_can_do(), about=Request())
        matter = self._offer_meant()
        if not isinstance(matter, _Lost) and isinstance(matter.state, Offered):
            return self._unclear(matter, self._meant)
        said = vocabulary.bare(self._text)
        if self._mail.references and vocabulary.ACKNOWLEDGEMENT.fullmatch(said or "ok"):
            return self._decision(meant=Understood(Intent.THANKS, "It only acknowledges our mail."))
        return self._reply(self._what_i_can_do(), about=Request())

    def _unclear(self, matter: Matter, meant: Understood) -> Decision:
        unclear = Unclear(self._origin, "I did not take that as an approval.")
        return self._decision(Tell(matter.id, unclear), meant=meant, about=Request())

    def _is_between_owners(self) -> bool:
        to, trusted = set(self._mail.to), set(self._settings.trusted)
        ours = {self._settings.address, *self._settings.groups}
        others = [
            who for who in to & trusted if not self._settings.same_owner(who, self._origin.sender)
        ]
        return bool(others) and not to & ours

    def _overheard(self) -> Decision:
        """Partners who chat with the desk on Cc give no orders."""
        chat = Understood(
            Intent.CHAT, "It is addressed to another owner, with the desk only copied."
        )
        if self._meant.intent not in (Intent.APPLY, Intent.UNDO):
            return self._decision(meant=chat)
        why = f"I was only copied on that. To give an order, write to {self._settings.address}."
        return self._reply(notices.unchanged(why), chat)

    def _offer_meant(self) -> Matter | _Lost:
        if token := self._meant.token:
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
        if self._meant.token and not (found and found[0].clue is Clue.TYPED_TOKEN):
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

    def _guidance(self, about: str | None = None) -> guidance.Guidance:
        return guidance.Guidance(self._names, self._settings.currency, about)

    def _what_i_can_do(self) -> Reply:
        routes = self._abilities.routes_deposits
        return self._guidance().help(puzzled=self._meant.is_guess, records_deposits=routes)

    def _reply(
        self, answer: Reply, meant: Understood | None = None, about: Request | None = None
    ) -> Decision:
        return self._decision(self._origin.answer(answer), meant=meant, about=about)

    def _decision(
        self, *actions: Action, meant: Understood | None = None, about: Request | None = None
    ) -> Decision:
        meant = meant or self._meant
        request = about or meant.request
        return Decision(
            meant.intent, meant.reason, actions, meant.confidence, request.scope, request.primary
        )


def _offer_of(matter: Matter) -> Offer:
    offer = offer_in(matter.state)
    if offer is None:
        raise LookupError(f"Matter {matter.id} holds no offer.")
    return offer
