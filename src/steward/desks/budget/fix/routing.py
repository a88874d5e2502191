"""Sends what the gate understood to the fix or the lookup that it is about."""

import re
from dataclasses import replace

from steward.core.consent import Verdict, read_verdict
from steward.core.desk import Decision
from steward.core.matters import Action, Matter, Start, Tell
from steward.core.replies import Reply
from steward.desks.budget import guidance
from steward.desks.budget.fix import notices
from steward.desks.budget.fix.beside import beside_approval
from steward.desks.budget.fix.finding import Finder, Lost, offer_of
from steward.desks.budget.fix.planning import start_fix
from steward.desks.budget.fix.states import (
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
    chosen,
    offer_in,
)
from steward.desks.budget.gate import follow_ups, vocabulary
from steward.desks.budget.gate.commands import MENTIONS_APPLY
from steward.desks.budget.gate.hedges import (
    ends_in_no_name,
    has_second_thoughts,
    objects_in_its_signature,
)
from steward.desks.budget.gate.ladder import Intent, Understood, understand
from steward.desks.budget.gate.modifiers import take_modifiers
from steward.desks.budget.gate.requests import Request
from steward.desks.budget.gate.thanks import is_a_reaction
from steward.desks.budget.guidance import Guidance
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.letter import Letter
from steward.desks.budget.lookups import LOOKUP, Looked, Looking

_MAY_FOLLOW_UP = (Intent.SPECIFIC_FIX, Intent.GENERIC_FIX, Intent.DEPOSIT, Intent.HELP)
_OF_THAT = re.compile(r"(?i)\b(?:out of|of|from) (?:that|it|there)\b")
_WRONG_DONOR = re.compile(r"\b(?:instead|rather|meant|should(?:'ve| have)|undo)\b")
_ORDERS_IT = re.compile(r"\b(?:ye[sp]|yeah|yup|go|do|approved?|confirm(?:ed)?)\b")
_LIKES_IT = re.compile(r"\b(?:(?:sounds|looks) good|that works|yes|yep|yeah|sure|go ahead|do it)\b")


class FixRouter:
    """One for each mail."""

    def __init__(self, letter: Letter, abilities: Abilities) -> None:
        self._letter = letter = _with_its_subject(letter)
        self._origin, self._names, self._abilities = letter.origin, letter.names, abilities
        self._currency, self._finder = letter.settings.currency, Finder(letter)
        self._text = take_modifiers(letter.text).rest
        self.meant = self._understand(in_offer=self._finder.is_in_an_offers_thread)
        is_a_bare_choice = self.meant.intent is Intent.APPLY and self.meant.is_loose
        if is_a_bare_choice and not self._finder.answers_an_offer:
            self.meant = self._understand(in_offer=False)

    def decide(self) -> Decision:
        meant = self.meant
        if meant.misread and meant.intent is not Intent.TEST:
            reason = f"Its {meant.misread} line cannot be read."
            return self._reply(guidance.misread(meant.misread), replace(meant, reason=reason))
        if quoted := self._only_quotes_an_offer():
            return quoted
        is_any_question = meant.intent is Intent.BALANCE and meant.is_loose
        if (meant.intent in _MAY_FOLLOW_UP or is_any_question) and (follow_up := self._follow_up()):
            return follow_up
        match meant.intent:
            case Intent.APPLY:
                return self._apply()
            case Intent.CANCEL:
                return self._cancel()
            case Intent.UNDO:
                return self._undo()
            case Intent.TEST:
                return self._reply(Guidance(self._names, self._currency).pong())
            case Intent.THANKS:
                return self._thanks()
            case Intent.BALANCE | Intent.SCAN:
                return self._decision(self._look_up(meant))
            case Intent.SPECIFIC_FIX | Intent.GENERIC_FIX | Intent.DEPOSIT:
                return self._decision(self._fix(meant.request))
            case _:
                return self._help()

    def _only_quotes_an_offer(self) -> Decision | None:
        """A pasted option cannot be told from a client's quote, so it approves nothing."""
        is_all_quote = self._letter.incoming.mail.history and not self._letter.words.strip()
        matter = self._standing_offer() if is_all_quote else None
        why = "I found only my own words in your mail, and a quote of them is no approval."
        return self._decision(Tell(matter.id, Unclear(self._origin, why))) if matter else None

    def _fix(self, request: Request) -> Start:
        dated = replace(request, written_on=self._letter.written_on)
        return start_fix(Planning(dated, self._origin))

    def _look_up(self, meant: Understood) -> Start:
        doubted = (name for doubt in meant.request.doubts for name in doubt.candidates)
        names = (*meant.request.scope, *doubted)
        return Start(
            LOOKUP, Looking(self._origin, names, meant.intent is Intent.SCAN, meant.figure)
        )

    def _thanks(self) -> Decision:
        """Whoever writes "Sounds good, thanks" to an offer may believe that it is settled."""
        matter = self._standing_offer() if self._finder.answers_an_offer else None
        if matter and _LIKES_IT.search(vocabulary.bare(self._text)):
            return self._follow_up() or self._unclear(matter)
        return self._decision()

    def _apply(self) -> Decision:
        matter, modifiers = self._offer_meant(), self.meant.request.modifiers
        if isinstance(matter, Lost):
            return self._reply(self._finder.asking_which(matter))
        offer = offer_of(matter)
        event: object = Approved(self._origin, self.meant.letter or "", modifiers.allowed)
        if modifiers.reshape_a_plan and not isinstance(matter.state, Applied):
            request = replace(offer.request, modifiers=modifiers.over(offer.request.modifiers))
            event = Revised(self._origin, request, beside_apply=True)
        beside = beside_approval(offer, self.meant, self._text, self._names, self._currency)
        if isinstance(matter.state, Offered) and beside.contradicts:
            reason = "It approves, but what else it says does not go with the plan."
            return self._unclear(matter, reason)
        if self._objects_below:
            return self._unclear(matter, "It approves, but objects under its signature.")
        also = [self._fix(request) for request in beside.requests]
        also += map(self._look_up, beside.look_ups)
        return self._decision(Tell(matter.id, event), *also, about=offer.request)

    def _cancel(self) -> Decision:
        nearest, matter = self._finder.nearest(self.meant.token), self._offer_meant()
        is_a_question = nearest is not None and isinstance(nearest.state, Asked)
        if nearest and is_a_question and not (self.meant.token or self._standing_offer()):
            return self._decision(Tell(nearest.id, Cancelled(self._origin)))
        standing = self._finder.standing()
        if isinstance(matter, Lost) and len(standing) == 1 and not self.meant.token:
            matter = standing[0]
        if isinstance(matter, Lost):
            return self._reply(self._finder.asking_which(matter))
        return self._decision(Tell(matter.id, Cancelled(self._origin)))

    def _undo(self) -> Decision:
        matter = self._offer_meant()
        if not isinstance(matter, Lost):
            is_in_doubt = self.meant.is_loose or self._objects_below
            asked = UndoAsked(self._origin, not is_in_doubt, self._in_place_of(matter))
            return self._decision(Tell(matter.id, asked))
        if self.meant.token:
            return self._reply(self._finder.asking_which(matter))
        if latest := self._finder.last_applied():
            return self._decision(Tell(latest.id, UndoAsked(self._origin, is_certain=False)))
        why = "I cannot tell what to undo. Reply to the mail that told of it."
        return self._reply(notices.unchanged(why))

    def _in_place_of(self, done: Matter) -> Request | None:
        """The request behind a change, as "take it from Hobbies instead" would have had it."""
        if not (isinstance(done.state, Applied) and done.state.offer.undoing is None):
            return None
        offer = done.state.offer
        plans = [chosen(offer, done.state.approval)]
        return follow_ups.revised(offer.request, plans, self._text, self._names, self._currency)

    def _follow_up(self) -> Decision | None:
        """An answer to our question, or a wish to have an offer changed."""
        matter = self._finder.nearest(self.meant.token)
        if matter is None:
            return None
        if isinstance(matter.state, Applied):
            return self._second_thoughts(matter, matter.state.offer)
        if isinstance(matter.state, Asked):
            earlier = matter.state.request
            request = follow_ups.answered(earlier, self._text, self._names, self._currency)
            return self._revise(matter, earlier, request) if request else None
        offer = offer_in(matter.state)
        if offer is None:
            return None
        if offer.undoing is None and (request := self._revision_of(offer)):
            return self._revise(matter, offer.request, request)
        return self._verdict_on(matter, offer) if isinstance(matter.state, Offered) else None

    def _second_thoughts(self, matter: Matter, offer: Offer) -> Decision | None:
        """Another donor for a change that was made, or made and undone."""
        if offer.undoing is not None:
            undone = self._letter.view.matter_with(offer.undoing.token)
            request = self._in_place_of(undone) if undone else None
            return self._revise(undone, request, request) if undone and request else None
        is_regret = _WRONG_DONOR.search(vocabulary.plain(self._text))
        if not (is_regret and (request := self._in_place_of(matter))):
            return None
        meant = Understood(
            Intent.UNDO, "It wants a change that was made to be made otherwise.", 0.8
        )
        asked = UndoAsked(self._origin, is_certain=False, then=request)
        return self._decision(Tell(matter.id, asked), meant=meant)

    def _revision_of(self, offer: Offer) -> Request | None:
        if MENTIONS_APPLY.search(vocabulary.bare(self._text)) and not offer.is_numbered:
            return None  # It was no approval, and a refused one leaves the offer standing.
        reading = (self._text, self._names, self._currency)
        request = follow_ups.revised(offer.request, offer.plans, *reading)
        only_modifies = (
            self.meant.request.modifiers and self.meant.intent is not Intent.SPECIFIC_FIX
        )
        return request or (offer.request if only_modifies else None)

    def _revise(self, matter: Matter, earlier: Request, request: Request) -> Decision:
        request = replace(request, modifiers=self.meant.request.modifiers.over(earlier.modifiers))
        intent = Intent.SPECIFIC_FIX if request.scope or request.doubts else self.meant.intent
        understood = Understood(intent, "It follows up the request in its thread.", 0.9, request)
        return self._decision(Tell(matter.id, Revised(self._origin, request)), meant=understood)

    def _verdict_on(self, matter: Matter, offer: Offer) -> Decision | None:
        is_direct = self._finder.answers_an_offer
        takes_a_yes = offer.takes_a_yes(moves_real_money=self._abilities.moves_real_money)
        if is_direct and takes_a_yes and read_verdict(self._text) is Verdict.YES:
            # To a warning that nobody asked for, "ok" may only mean that it was read.
            only_nods = offer.asker is None and not _ORDERS_IT.search(vocabulary.bare(self._text))
            if only_nods or ends_in_no_name(self._text) or self._objects_below:
                return self._unclear(matter)
            agreed = Understood(Intent.APPLY, "It says yes to the one plan.", 0.9, offer.request)
            return self._decision(Tell(matter.id, Approved(self._origin, "A")), meant=agreed)
        if is_direct and vocabulary.bare(self._text) in ("no", "nope", "nah"):
            refused = Understood(Intent.CANCEL, "It says no to the offer.", 0.9)
            return self._decision(Tell(matter.id, Cancelled(self._origin)), meant=refused)
        shown = {name for plan in offer.plans for name in plan.change.places}
        is_unsure = vocabulary.is_a_question(self._text) or has_second_thoughts(self._text)
        if is_unsure and set(self.meant.request.scope) <= shown:
            return self._unclear(matter)
        return None

    def _help(self) -> Decision:
        if not self.meant.is_guess:
            return self._reply(self._what_i_can_do(), about=Request())
        matter, said = self._offer_meant(), vocabulary.bare(self._text)
        if isinstance(matter, Matter):
            speaks_of_undo = isinstance(matter.state, Applied) and re.search(
                r"\b(?:undo|back)\b", said
            )
            if isinstance(matter.state, Offered) or speaks_of_undo:
                return self._unclear(matter, self.meant.reason)
        if self._letter.incoming.mail.references:
            if is_a_reaction(self._text):
                reacts = Understood(Intent.THANKS, "It only acknowledges our mail.")
                return self._decision(meant=reacts)
            if self._letter.answered and read_verdict(self._text) is not Verdict.UNCLEAR:
                return self._reply(guidance.nothing_was_asked(), about=Request())
        return self._reply(self._what_i_can_do(), about=Request())

    def _unclear(self, matter: Matter, reason: str = "It is in doubt about the offer.") -> Decision:
        unclear = Unclear(self._origin, "I did not take that as an approval.")
        meant = Understood(Intent.HELP, reason, 0.6)
        return self._decision(Tell(matter.id, unclear), meant=meant)

    @property
    def _objects_below(self) -> bool:
        return objects_in_its_signature(self._letter.incoming.mail, self._letter.people)

    def _understand(self, *, in_offer: bool) -> Understood:
        words, people = self._letter.words, self._letter.people
        return understand(words, self._names, self._currency, in_offer=in_offer, people=people)

    def _offer_meant(self) -> Matter | Lost:
        return self._finder.offer_meant(self.meant.token)

    def _standing_offer(self) -> Matter | None:
        matter = self._offer_meant()
        return matter if isinstance(matter, Matter) and isinstance(matter.state, Offered) else None

    def _what_i_can_do(self) -> Reply:
        examples = Guidance(self._names, self._currency, self.meant.request.primary)
        return examples.help(puzzled=self.meant.is_guess, abilities=self._abilities)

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


def _with_its_subject(letter: Letter) -> Letter:
    """Under the balance of Dining, "move $20 of that to Gifts" names its donor."""
    answered = letter.answers(LOOKUP)
    names = answered.state.names if answered and isinstance(answered.state, Looked) else ()
    if len(names) != 1 or not vocabulary.TO_MOVE.search(vocabulary.plain(letter.text)):
        return letter
    return letter.saying(_OF_THAT.sub(lambda _: f"from {names[0]}", letter.words, count=1))
