"""Danger inside a program's notice. The surer it is, the louder a person is told."""

from dataclasses import replace

from steward.core.desk import Decision, Incoming
from steward.core.replies import Quiet
from steward.core.screen import StopReason
from steward.desks.property.answer_parts import ForAPerson
from steward.desks.property.conditions import Urgency
from steward.desks.property.intents import Intent
from steward.desks.property.portals import quoted_in
from steward.desks.property.property_mail import LONGEST_WORDS, PropertyMail
from steward.desks.property.reading.danger_phrases import shows_danger
from steward.desks.property.reading.portal_forms import without_small_print
from steward.desks.property.repairs.emergencies import dangers_of
from steward.desks.property.replying import referral_of
from steward.desks.property.requests import asks_for_something
from steward.desks.property.routing import PropertyRouter
from steward.mail import MachineKind, Mail

_LIKELY = 0.5
_IN_DOUBT = "A program's notice seems to report danger. I paged nobody, so please look at it."


def danger_in(incoming: Incoming, letter: PropertyMail, router: PropertyRouter) -> Decision | None:
    """Its sender is never answered. None if nothing in it is for a person."""
    mail = incoming.mail
    if quoted := quoted_in(incoming, letter):
        return _from_a_resident(incoming, quoted, router)
    whole = replace(letter, words=text_of_notice(mail))
    # Advice and news speak of fires too, but the reader does not take them for a repair.
    is_a_report = not whole.reading.kinds or whole.reading.chance_of("maintenance") >= _LIKELY
    if is_a_report and not dangers_of(whole):
        whole = replace(whole, answers="tenant")
    if not dangers_of(whole):
        return None
    is_a_mailing = bool(mail.header("List-Unsubscribe") or mail.header("List-Id"))
    is_a_notice = mail.machine is None or mail.machine.kind is not MachineKind.LIST
    if is_a_report and not is_a_mailing:
        return router.emergency(incoming, whole, may_reply=False)
    if not is_a_mailing or (is_a_notice and (is_a_report or shows_danger(whole.words))):
        referral = referral_of(whole, [ForAPerson(_IN_DOUBT, "")], ())
        titled = replace(referral, title=f"Possible danger in a notice from {letter.sender}")
        return Decision(
            Intent.MAINTENANCE, _IN_DOUBT, [router.escalations.refer(titled, letter.view)]
        )
    reason = "It is a mailing that speaks of danger. Nobody was paged."
    return Decision(StopReason.AUTOMATED, reason, [Quiet(needs_a_look=True)])


def text_of_notice(mail: Mail) -> str:
    """What is read of a program's mail. Its fields look like a signature, which `words` cuts."""
    text = mail.unquoted[:LONGEST_WORDS]
    return text if shows_danger(text) else without_small_print(text)


def _from_a_resident(
    incoming: Incoming, quoted: PropertyMail, router: PropertyRouter
) -> Decision | None:
    if paged := router.emergency(incoming, quoted, may_reply=False):
        return paged
    conditions = frozenset(sign.condition for sign in quoted.reading.signs)
    if quoted.settings.urgency_of(conditions) is Urgency.URGENT:
        why = "A program passes on a resident's report of something that cannot wait."
        return replace(router.refer(quoted, why), intent=Intent.MAINTENANCE, urgency=Urgency.URGENT)
    if asks_for_something(quoted):
        reason = (
            "It passes on a resident's request, and is not verified mail from one of `portals`."
        )
        return Decision(StopReason.AUTOMATED, reason, [Quiet(needs_a_look=True)])
    return None
