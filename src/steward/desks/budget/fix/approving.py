"""Decides whether a mail approves a plan."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.desk import Decision
from steward.core.grounds import FixedText
from steward.core.matters import Matter
from steward.desks.budget.acts import Agree, Apply, Hedge, Refuse, Transfer
from steward.desks.budget.fix import amending, notices
from steward.desks.budget.fix.fix_lookup import Lost, offer_of
from steward.desks.budget.fix.fix_mail import FixMail
from steward.desks.budget.fix.offer_wording import unallowed
from steward.desks.budget.fix.revising import revise, revision_of
from steward.desks.budget.fix.states import LETTERS, Applied, Approved, Offer, Offered, Revised
from steward.desks.budget.intents import Intent
from steward.desks.budget.requests import Modifiers, Want
from steward.language.consent import SURE


def approval(mail: FixMail) -> Decision | None:
    applies = [act for act in mail.spoken if isinstance(act, Apply)]
    if not applies:
        return None
    matter = mail.finder.offer_meant(mail.token)
    is_firm = all(one.is_plain and one in mail.acts for one in applies)
    if isinstance(matter, Lost):
        intent = Intent.APPLY if is_firm else Intent.HELP
        return mail.said(intent, "It names no offer that I know.", mail.finder.asking_which(matter))
    letter, offer = applies[0].letter, offer_of(matter)
    if (
        not is_firm
        and offer.is_numbered
        and (revision := revision_of(mail, matter, offer, LETTERS.index(letter)))
    ):
        return revision
    if not is_firm:
        return mail.unclear(matter, "It speaks of APPLY without plainly ordering it.")
    if mail.modifiers.reshape_a_plan and not isinstance(matter.state, Applied):
        request = replace(offer.request, modifiers=mail.modifiers.over(offer.request.modifiers))
        event = Revised(mail.origin, request, beside_apply=True)
        return mail.told(Intent.APPLY, "It approves, and changes the plan.", matter, event)
    return _approve(mail, matter, letter, f"It approves option {letter}, as a command of its own.")


def leave_to_take(mail: FixMail, matter: Matter, offer: Offer) -> Decision | None:
    """The answer to "May option A take from Rainy Day?", which has to name that envelope."""
    lacking, plan = unallowed(offer, offer.plans[0]), offer.plans[0]
    agreements = [act for act in mail.answers if isinstance(act, Agree) and act.is_plain]
    said = [*(act.repeats for act in agreements if act.repeats), *mail.transfers]
    named = {end.name.label for one in said for end in (*one.givers, *one.takers)}
    asked_about = set(offer.protected)
    is_an_answer = lacking and asked_about and asked_about <= named <= set(plan.change.places)
    if not (is_an_answer and isinstance(matter.state, Offered)) or any(
        one.ruled_out for one in said
    ):
        return None
    if any(isinstance(act, Refuse | Hedge) for act in mail.answers) or mail.letter.reading.unread:
        return None
    if any(one.total and one.total.money != plan.covers for one in said):
        return None
    leave = Modifiers(frozenset(lacking))
    if (
        agreements
        and all(act.is_exact for act in agreements)
        and not mail.abilities.moves_real_money
    ):
        event = Approved(mail.origin, "A", leave.allowed)
        return mail.told(
            Intent.APPLY,
            "It says that option A may take that money.",
            matter,
            event,
            mail.transfers,
        )
    request = replace(offer.request, modifiers=leave.over(offer.request.modifiers))
    return revise(mail, matter, request, request, mail.transfers)


def verdict_on(mail: FixMail, matter: Matter, offer: Offer) -> Decision | None:
    answers = [act for act in mail.spoken if isinstance(act, Agree | Refuse | Hedge)]
    is_open = isinstance(matter.state, Offered)
    if not answers:
        own = [one for one in mail.transfers if one.want is Want.MOVE and mail.bears_on(one, offer)]
        if is_open and mail.letter.is_all_quote and not mail.acts:
            why = "I found only my own words in your mail, and a quote of them is no approval."
            return mail.unclear(matter, why=why)
        if is_open and own and all(amending.asks_for(one, offer) for one in own):
            return mail.unclear(matter, "It asks for the plan again.", "Option A does that.")
        if is_open and (own or (mail.letter.reading.unread and not mail.acts)):
            return _may_want_a_change(mail, own)
        return None
    last = max(answers, key=lambda act: act.span)
    if isinstance(last, Refuse):
        return None
    agreements = [act for act in answers if isinstance(act, Agree)]
    option = next((act.option for act in agreements if act.option is not None), None)
    faint = [act for act in agreements if act.confidence < SURE and not act.is_plain]
    if is_open and faint == answers:
        return _may_want_a_change(mail, ())
    if not _may_approve(mail, offer, agreements, option):
        return mail.unclear(matter) if is_open or agreements else None
    if option is None:
        return _approve(mail, matter, "A", "It says yes to the one plan.")
    return _approve(mail, matter, LETTERS[option], f"It chooses option {LETTERS[option]}.")


def _may_want_a_change(mail: FixMail, taken: Sequence[Transfer]) -> Decision:
    """To repeat the plan would look as if it had been changed as they asked."""
    text = 'The offer stands. Should something in it be different? If not, write "option A".'
    return mail.said(
        Intent.HELP,
        "It may want the offer changed.",
        notices.unchanged(FixedText.NOT_UNDERSTOOD, text),
        taken,
    )


def _approve(
    mail: FixMail, matter: Matter, letter: str, reason: str, leave: Modifiers | None = None
) -> Decision:
    """All else that the mail says of this plan has to go with it."""
    offer, number = offer_of(matter), LETTERS.index(letter)
    agreements = [act for act in mail.answers if isinstance(act, Agree)]
    own = [one for one in mail.transfers if mail.bears_on(one, offer)]
    said = [*own, *(act.repeats for act in agreements if act.repeats)]
    plans = offer.plans[number : number + 1]
    fits = all(amending.repeats(one, offer.request, plan) for one in said for plan in plans)
    fits &= all(act.option in (None, number) for act in agreements)
    if isinstance(matter.state, Offered) and not fits:
        return mail.unclear(matter, "It approves, but what else it says does not go with the plan.")
    event = Approved(mail.origin, letter, (leave or mail.modifiers).allowed)
    return mail.told(Intent.APPLY, reason, matter, event, own)


def _may_approve(
    mail: FixMail, offer: Offer, agreements: Sequence[Agree], option: int | None
) -> bool:
    """Real money and protected money need the exact forms."""
    if not (agreements and all(act.is_plain and act in mail.acts for act in agreements)):
        return False
    if option not in (None, *range(len(LETTERS))):
        return False
    plans = offer.plans[option or 0 :][:1]
    is_grave = mail.abilities.moves_real_money or any(plan.takes_from for plan in plans)
    if is_grave and not all(act.is_exact for act in agreements):
        return False
    if option is not None:
        # "The first one" may as well answer a later question in the thread.
        return mail.finder.answers_an_offer or all(act.is_exact for act in agreements)
    # To a warning that nobody asked for, "ok" may only mean that it was read.
    only_nods = offer.asker is None and all(act.only_nods for act in agreements)
    takes_a_yes = offer.takes_a_yes(moves_real_money=mail.abilities.moves_real_money)
    return mail.finder.answers_an_offer and takes_a_yes and not only_nods
