"""Who is spared outreach: those who have opted out, and those who are in a person's hands."""

from collections.abc import Iterable
from datetime import datetime, timedelta

from steward.core.desk import Decision
from steward.core.escalations import ESCALATION, Closed, Open, Relaying
from steward.core.matters import Action, View
from steward.core.records import Keep
from steward.core.replies import Quiet
from steward.desks.property.intents import Intent
from steward.desks.property.outreach.campaigns import Caution, OptOut, Reached, Reason
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import acts
from steward.desks.property.reading.office_commands import is_an_opt_out

_LASTS = {
    Reason.LEGAL: timedelta(days=365),
    Reason.DISPUTE: timedelta(days=90),
    Reason.LEAVING: timedelta(days=180),
}
_A_PERSON_HAD_IT = timedelta(days=90)


def opting_out(letter: PropertyMail) -> Decision | None:
    """It gets no answer, since they have asked for less mail. A forged one does little harm."""
    if not is_an_opt_out(letter.words or letter.subject, letter.people):
        return None
    if not letter.view.records(Reached, group=letter.sender):
        return None
    kept = Keep([OptOut(letter.sender, letter.now)])
    return Decision(Intent.REMARK, "They have opted out of reminders and offers.", [kept, Quiet()])


def cautions_in(letter: PropertyMail) -> list[Action]:
    """They are kept whoever answers the mail, and also where its sender is not verified."""
    reading = letter.reading
    found = {
        Reason.LEGAL: letter.is_legal or reading.has(acts.Legal),
        Reason.DISPUTE: reading.has(acts.MoneyTrouble),
        Reason.LEAVING: reading.has(acts.Leave),
    }
    cautions = [Caution(letter.sender, why, letter.now) for why, is_so in found.items() if is_so]
    return [Keep(cautions)] if cautions else []


def is_left_to_a_person(household: Iterable[str], lane: str, view: View, now: datetime) -> bool:
    """Whether any of them has a caution, an open question, or a recent one in this lane."""
    for email in household:
        if any(now - one.at < _LASTS[one.reason] for one in view.records(Caution, group=email)):
            return True
        for matter in view.matters(ESCALATION, email, only_open=False, most=20):
            if isinstance(state := matter.state, Open | Relaying | Closed):
                asked = state.referral
                if state.is_open or (lane in asked.about and now - asked.at < _A_PERSON_HAD_IT):
                    return True
    return False
