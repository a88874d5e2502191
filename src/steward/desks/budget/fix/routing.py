"""Sends a mail's approvals, refusals and requests to the fix that each is about."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from steward.core.desk import Decision
from steward.core.matters import Action, Matter, Tell
from steward.core.reading import Act
from steward.core.replies import Reply
from steward.desks.budget import guidance
from steward.desks.budget.acts import Agree, Apply, Hedge, Modify, Refuse, Transfer, Undo
from steward.desks.budget.fix import notices, requesting
from steward.desks.budget.fix.finding import Finder, Lost, offer_of
from steward.desks.budget.fix.offer_wording import unallowed
from steward.desks.budget.fix.planning import start_fix
from steward.desks.budget.fix.states import (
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
    chosen,
    offer_in,
)
from steward.desks.budget.intents import Intent
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.letter import Letter
from steward.desks.budget.requests import Modifiers, Request, Want

_NO_APPROVAL = "I did not take that as an approval."


class FixRouter:
    """One for each mail. `acts` are those that no other part of the desk has taken."""

    def __init__(self, letter: Letter, abilities: Abilities, acts: Sequence[Act]) -> None:
        self._letter, self._origin, self._abilities = letter, letter.origin, abilities
        self._finder, self._acts = Finder(letter), acts
        self._all = (*acts, *letter.reading.held)
        self._lines = [act for act in acts if isinstance(act, Modify)]
        self._modifiers = Modifiers()
        for line in self._lines:
            self._modifiers = line.modifiers.over(self._modifiers)
        naming = (act for act in self._all if isinstance(act, Apply | Modify | Undo | Refuse))
        self._token = next((act.token for act in naming if act.token), None)
        self._transfers = [act for act in acts if isinstance(act, Transfer)]
        self._answers = [act for act in acts if isinstance(act, Agree | Apply | Refuse | Hedge)]

    def decide(self) -> Iterator[Decision]:
        if misread := next((line.misread for line in self._lines if line.misread), None):
            reason = f"Its {misread} line cannot be read."
            answer = self._origin.answer(guidance.misread(misread))
            yield Decision(Intent.HELP, reason, [answer], taken=self._acts)
            return
        about_one = self._approval() or self._undo() or self._follow_up() or self._refusal()
        yield from filter(None, [about_one])
        left = [one for one in self._transfers if about_one is None or one not in about_one.taken]
        groups = requesting.grouped(self._not_taken_back(left) if about_one is None else left)
        for group in groups[: requesting.MOST_REQUESTS - bool(about_one)]:
            yield self._fresh(group)

    def _approval(self) -> Decision | None:
        applies = [act for act in self._all if isinstance(act, Apply)]
        if not applies:
            return None
        matter = self._finder.offer_meant(self._token)
        is_firm = all(one.is_plain and one in self._acts for one in applies)
        if isinstance(matter, Lost):
            intent = Intent.APPLY if is_firm else Intent.HELP
            return self._said(
                intent, "It names no offer that I know.", self._finder.asking_which(matter)
            )
        letter, offer = applies[0].letter, offer_of(matter)
        if (
            not is_firm
            and offer.is_numbered
            and (revision := self._revision(matter, offer, LETTERS.index(letter)))
        ):
            return revision
        if not is_firm:
            return self._unclear(matter, "It speaks of APPLY without plainly ordering it.")
        if self._modifiers.reshape_a_plan and not isinstance(matter.state, Applied):
            request = replace(
                offer.request, modifiers=self._modifiers.over(offer.request.modifiers)
            )
            event = Revised(self._origin, request, beside_apply=True)
            return self._told(Intent.APPLY, "It approves, and changes the plan.", matter, event)
        return self._approve(
            matter, letter, f"It approves option {letter}, as a command of its own."
        )

    def _approve(
        self, matter: Matter, letter: str, reason: str, leave: Modifiers | None = None
    ) -> Decision:
        """All else that the mail says of this plan has to go with it."""
        offer, number = offer_of(matter), LETTERS.index(letter)
        agreements = [act for act in self._answers if isinstance(act, Agree)]
        own = [one for one in self._transfers if self._bears_on(one, offer)]
        said = [*own, *(act.repeats for act in agreements if act.repeats)]
        plans = offer.plans[number : number + 1]
        fits = all(requesting.repeats(one, offer.request, plan) for one in said for plan in plans)
        fits &= all(act.option in (None, number) for act in agreements)
        if isinstance(matter.state, Offered) and not fits:
            return self._unclear(
                matter, "It approves, but what else it says does not go with the plan."
            )
        event = Approved(self._origin, letter, (leave or self._modifiers).allowed)
        return self._told(Intent.APPLY, reason, matter, event, own)

    def _bears_on(self, transfer: Transfer, offer: Offer) -> bool:
        """A donor that is called short bears on a plan too."""
        givers = {place for plan in offer.plans for place in plan.change.givers}
        is_a_donors_trouble = transfer.want is Want.FIX and any(
            end.name.label in givers for end in transfer.takers
        )
        is_another = any(
            end.name.label != offer.request.primary for end in transfer.takers
        ) and bool(transfer.total)
        return is_a_donors_trouble or not (
            is_another or requesting.stands_alone(transfer, offer.request)
        )

    def _undo(self) -> Decision | None:
        undos = [act for act in self._all if isinstance(act, Undo)]
        if not undos:
            return None
        matter, reason = self._finder.offer_meant(self._token), "It asks to undo a change."
        if any(isinstance(act, Refuse) and act.span > undos[-1].span for act in self._answers):
            return self._said(
                Intent.CANCEL,
                "It takes its own undo back.",
                notices.unchanged("I have undone nothing."),
                undos,
            )
        if isinstance(matter, Lost):
            if self._token:
                return self._said(Intent.UNDO, reason, self._finder.asking_which(matter), undos)
            if (latest := self._finder.last_applied()) is None:
                why = "I cannot tell what to undo. Reply to the mail that told of it."
                return self._said(Intent.UNDO, reason, notices.unchanged(why), undos)
            return self._told(Intent.UNDO, reason, latest, UndoAsked(self._origin, False), undos)
        is_hedged = any(isinstance(act, Hedge) for act in self._answers)
        is_plain = all(
            one.is_plain and not one.items.names_any and one in self._acts for one in undos
        )
        then, changes = self._in_place_of(matter)
        asked = UndoAsked(self._origin, is_plain and not is_hedged, then)
        return self._told(Intent.UNDO, reason, matter, asked, [*undos, *changes])

    def _follow_up(self) -> Decision | None:
        """An answer to our question, or to our offer."""
        matter = self._finder.nearest(self._token)
        if matter is None:
            return None
        if isinstance(matter.state, Applied):
            return self._second_thoughts(matter, matter.state.offer)
        if isinstance(matter.state, Asked):
            return self._answer_to(matter, matter.state.request)
        if (offer := offer_in(matter.state)) is None:
            return None
        if leave := self._leave_to_take(matter, offer):
            return leave
        if offer.undoing is None and (revision := self._revision(matter, offer)):
            return revision
        return self._verdict_on(matter, offer)

    def _answer_to(self, matter: Matter, earlier: Request) -> Decision | None:
        answers = [one for one in self._transfers if one.want is not Want.FIX or not one.takers]
        for act in self._answers:
            if isinstance(act, Agree) and (act.repeats or act.option is not None):
                answers.append(
                    act.repeats or Transfer(span=act.span, want=Want.MOVE, option=act.option)
                )
        is_agreed = any(isinstance(act, Agree) and act.is_plain for act in self._answers)
        if is_agreed and earlier.is_a_guess and not answers:
            return self._revise(matter, earlier, earlier, ())
        if (
            not answers
            and is_agreed
            and earlier.want is Want.FIX
            and earlier.primary
            and not earlier.doubts
        ):
            more = replace(earlier, want=Want.MOVE, target=earlier.primary, is_vague=False)
            return self._revise(matter, earlier, more, ())
        if not answers or (answers[0].givers and answers[0].takers and answers[0].total):
            return None
        request = requesting.answered(earlier, answers[0])
        return self._revise(matter, earlier, request, answers[:1]) if request else None

    def _second_thoughts(self, matter: Matter, offer: Offer) -> Decision | None:
        """Another donor for a change that was made, or made and undone."""
        if offer.undoing is not None:
            undone = self._letter.view.matter_with(offer.undoing.token)
            request, changes = self._in_place_of(undone) if undone else (None, [])
            return self._revise(undone, request, request, changes) if undone and request else None
        request, changes = self._in_place_of(matter)
        if request is None or any(one.is_further or (one.total and one.takers) for one in changes):
            return None
        reason = "It wants a change that was made to be made otherwise."
        asked = UndoAsked(self._origin, is_certain=False, then=request)
        return self._told(Intent.UNDO, reason, matter, asked, changes)

    def _in_place_of(self, done: Matter) -> tuple[Request | None, list[Transfer]]:
        """The request behind a change, as "take it from Hobbies instead" would have had it."""
        if not (isinstance(done.state, Applied) and done.state.offer.undoing is None):
            return None, []
        offer = done.state.offer
        changes = [
            one for one in self._transfers if not requesting.stands_alone(one, offer.request)
        ]
        plans = [chosen(offer, done.state.approval)]
        request = requesting.revised(offer.request, plans, changes[0]) if changes else None
        return request, changes[:1] if request else []

    def _leave_to_take(self, matter: Matter, offer: Offer) -> Decision | None:
        """The answer to "May option A take from Rainy Day?", which has to name that envelope."""
        lacking, plan = unallowed(offer, offer.plans[0]), offer.plans[0]
        agreements = [act for act in self._answers if isinstance(act, Agree) and act.is_plain]
        said = [*(act.repeats for act in agreements if act.repeats), *self._transfers]
        named = {end.name.label for one in said for end in (*one.givers, *one.takers)}
        asked_about = set(offer.protected)
        is_an_answer = lacking and asked_about and asked_about <= named <= set(plan.change.places)
        if not (is_an_answer and isinstance(matter.state, Offered)) or any(
            one.ruled_out for one in said
        ):
            return None
        if (
            any(isinstance(act, Refuse | Hedge) for act in self._answers)
            or self._letter.reading.unread
        ):
            return None
        if any(one.total and one.total.money != plan.covers for one in said):
            return None
        leave = Modifiers(frozenset(lacking))
        if (
            agreements
            and all(act.is_exact for act in agreements)
            and not self._abilities.moves_real_money
        ):
            event = Approved(self._origin, "A", leave.allowed)
            return self._told(
                Intent.APPLY,
                "It says that option A may take that money.",
                matter,
                event,
                self._transfers,
            )
        request = replace(offer.request, modifiers=leave.over(offer.request.modifiers))
        return self._revise(matter, request, request, self._transfers)

    def _revision(self, matter: Matter, offer: Offer, option: int | None = None) -> Decision | None:
        agreements = [act for act in self._answers if isinstance(act, Agree)]
        option = next((act.option for act in agreements if act.option is not None), option)
        is_agreed = any(act.is_plain for act in agreements)
        own = [
            one
            for one in self._transfers
            if (
                self._bears_on(one, offer) and one.want is Want.MOVE
                if is_agreed
                else not requesting.stands_alone(one, offer.request)
            )
        ]
        request = offer.request
        for change in (*own, *(act.repeats for act in agreements if act.repeats)):
            change = replace(change, option=option if change.option is None else change.option)
            request = (
                change.want is not Want.FIX and requesting.revised(request, offer.plans, change)
            ) or request
        if request == offer.request and not (
            self._modifiers and not agreements and not self._transfers
        ):
            return None
        return self._revise(matter, offer.request, request, own)

    def _revise(
        self, matter: Matter, earlier: Request, request: Request, taken: Sequence[Act]
    ) -> Decision:
        is_a_guess = any(isinstance(act, Transfer) and act.is_a_guess for act in taken)
        request = replace(
            request, modifiers=self._modifiers.over(earlier.modifiers), is_a_guess=is_a_guess
        )
        event = Revised(self._origin, request)
        told = self._told(
            _intent_of(request), "It follows up the request in its thread.", matter, event, taken
        )
        return replace(told, scope=request.scope, primary=request.primary)

    def _verdict_on(self, matter: Matter, offer: Offer) -> Decision | None:
        answers = [act for act in self._all if isinstance(act, Agree | Refuse | Hedge)]
        is_open = isinstance(matter.state, Offered)
        if not answers:
            own = [
                one
                for one in self._transfers
                if one.want is Want.MOVE and self._bears_on(one, offer)
            ]
            if is_open and self._letter.is_all_quote and not self._acts:
                why = "I found only my own words in your mail, and a quote of them is no approval."
                return self._unclear(matter, why=why)
            if is_open and own and all(requesting.asks_for(one, offer) for one in own):
                return self._unclear(matter, "It asks for the plan again.", "Option A does that.")
            if is_open and (own or (self._letter.reading.unread and not self._acts)):
                # To repeat the plan would look as if it had been changed as they asked.
                asking = notices.unchanged("The offer stands. Should something in it be different?")
                return self._said(Intent.HELP, "It may want the offer changed.", asking, own)
            return None
        last = max(answers, key=lambda act: act.span)
        if isinstance(last, Refuse):
            return None
        agreements = [act for act in answers if isinstance(act, Agree)]
        option = next((act.option for act in agreements if act.option is not None), None)
        if not self._may_approve(offer, agreements, option):
            return self._unclear(matter) if is_open or agreements else None
        if option is None:
            return self._approve(matter, "A", "It says yes to the one plan.")
        return self._approve(matter, LETTERS[option], f"It chooses option {LETTERS[option]}.")

    def _may_approve(self, offer: Offer, agreements: Sequence[Agree], option: int | None) -> bool:
        """Real money and protected money need the exact forms."""
        if not (agreements and all(act.is_plain and act in self._acts for act in agreements)):
            return False
        if option not in (None, *range(len(LETTERS))):
            return False
        plans = offer.plans[option or 0 :][:1]
        is_grave = self._abilities.moves_real_money or any(plan.takes_from for plan in plans)
        if is_grave and not all(act.is_exact for act in agreements):
            return False
        if option is not None:
            # "The first one" may as well answer a later question in the thread.
            return self._finder.answers_an_offer or all(act.is_exact for act in agreements)
        # To a warning that nobody asked for, "ok" may only mean that it was read.
        only_nods = offer.asker is None and all(act.only_nods for act in agreements)
        takes_a_yes = offer.takes_a_yes(moves_real_money=self._abilities.moves_real_money)
        return self._finder.answers_an_offer and takes_a_yes and not only_nods

    def _refusal(self) -> Decision | None:
        refusals = [act for act in self._answers if isinstance(act, Refuse)]
        nearest, matter = self._finder.nearest(self._token), self._finder.offer_meant(self._token)
        is_direct = self._finder.answers_an_offer or (nearest and isinstance(nearest.state, Asked))
        if not refusals or not (
            is_direct or (not self._transfers and any(act.calls_off for act in refusals))
        ):
            return None
        is_standing = isinstance(matter, Matter) and isinstance(matter.state, Offered)
        if nearest and isinstance(nearest.state, Asked) and not (self._token or is_standing):
            matter = nearest
        standing = self._finder.standing()
        if isinstance(matter, Lost) and len(standing) == 1 and not self._token:
            matter = standing[0]
        reason = "It calls something off."
        if isinstance(matter, Lost):
            return self._said(Intent.CANCEL, reason, self._finder.asking_which(matter))
        return self._told(Intent.CANCEL, reason, matter, Cancelled(self._origin))

    def _not_taken_back(self, transfers: list[Transfer]) -> list[Transfer]:
        """In "move 40 to Gifts. Actually, never mind", the refusal is of the mail's own request."""
        refusals = [act.span for act in self._answers if isinstance(act, Refuse) and act.calls_off]
        return [] if refusals and transfers and max(refusals) > transfers[-1].span else transfers

    def _fresh(self, group: Sequence[Transfer]) -> Decision:
        request = replace(requesting.request_of(group), modifiers=self._modifiers)
        # Words that were not read may say where new money is to go.
        is_in_doubt = request.want is Want.DEPOSIT and bool(self._letter.reading.unread)
        request = replace(
            request,
            written_on=self._letter.written_on,
            is_a_guess=is_in_doubt or any(one.is_a_guess for one in group),
        )
        if request.want is Want.DEPOSIT and request.further and not self._abilities.routes_deposits:
            request = requesting.out_of_the_pool(request)
        intent, action = _intent_of(request), start_fix(Planning(request, self._origin))
        reason = {
            Intent.DEPOSIT: "It reports money that came in.",
            Intent.SPECIFIC_FIX: "It names an envelope, and what is wanted for it.",
        }.get(intent, "It asks for a fix, with too little to go on.")
        scope = () if intent is Intent.GENERIC_FIX else request.scope
        confidence = min(act.confidence for act in group)
        primary = request.primary if scope else None
        return Decision(
            intent, reason, [action], confidence, scope, primary, taken=[*group, *self._lines]
        )

    def _unclear(
        self,
        matter: Matter,
        reason: str = "It is in doubt about the offer.",
        why: str = _NO_APPROVAL,
    ) -> Decision:
        own = [one for one in self._transfers if self._bears_on(one, offer_of(matter))]
        told = self._told(Intent.HELP, reason, matter, Unclear(self._origin, why), own)
        return replace(told, scope=(), primary=None)

    def _told(
        self, intent: Intent, reason: str, matter: Matter, event: object, taken: Sequence[Act] = ()
    ) -> Decision:
        offer = offer_in(matter.state) if intent is Intent.APPLY else None
        request = offer.request if offer else Request()
        return self._decision(intent, reason, Tell(matter.id, event), taken, request)

    def _said(
        self, intent: Intent, reason: str, answer: Reply, taken: Sequence[Act] = ()
    ) -> Decision:
        return self._decision(intent, reason, self._origin.answer(answer), taken, Request())

    def _decision(
        self, intent: Intent, reason: str, action: Action, taken: Sequence[Act], about: Request
    ) -> Decision:
        acts = [*taken, *self._answers, *self._lines]
        confidence = min((act.confidence for act in acts), default=0.5)
        return Decision(
            intent, reason, [action], confidence, about.scope, about.primary, taken=acts
        )


def _intent_of(request: Request) -> Intent:
    if request.want is Want.DEPOSIT:
        return Intent.DEPOSIT
    is_named = request.scope or any(doubt.candidates for doubt in request.doubts)
    return Intent.SPECIFIC_FIX if is_named and not request.is_vague else Intent.GENERIC_FIX
