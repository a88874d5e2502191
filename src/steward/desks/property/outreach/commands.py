"""A colleague asks for a notice, turns a kind of outreach on or off, or spares somebody."""

from dataclasses import replace

from steward.core.grounds import Completed, FixedText, LookedUp
from steward.core.matters import Tell
from steward.core.readbacks import Withdrawn
from steward.core.records import Keep
from steward.core.wording import listed
from steward.desks.property import phrases
from steward.desks.property.answer_parts import AnswerPart
from steward.desks.property.directory import Tenant
from steward.desks.property.outreach.campaigns import Campaign, OptOut, Outreach
from steward.desks.property.outreach.consent import OUTREACH_READ_BACK, Consent, stop
from steward.desks.property.outreach.sending import Stopped
from steward.desks.property.property_mail import PropertyMail, residents
from steward.desks.property.reading.acts import PassOn, Spare, SwitchOutreach
from steward.desks.property.reading.office_commands import building_meant
from steward.desks.property.settings import Lane
from steward.desks.property.staff.messages import addressees, files_of
from steward.desks.property.staff.wording import said
from steward.mail.document import paragraph


def ask_for_a_notice(act: PassOn, letter: PropertyMail) -> AnswerPart:
    living = residents(letter.view, letter.today)
    buildings = sorted({one.building_name for one in living} - {""})
    building = building_meant(act.who, buildings, letter.settings.name)
    if building is None:
        known = f"Your buildings are {listed(buildings[:20])}." if buildings else ""
        text = f'I can write to "all residents", or to all of one building. {known}'
        return said(
            "It names no building that I know.",
            LookedUp(Tenant),
            paragraph(f"I have sent nothing. {text}"),
        )
    to = [one.email for one in living if one.email and building in ("", one.building_name)]
    if not to:
        text = "I have sent nothing, since I have no resident's address on file."
        return said("No resident has an address.", LookedUp(Tenant), paragraph(text))
    notice = Campaign(
        Outreach.NOTICE,
        letter.sender,
        letter.written_at,
        phrases.opening(act.message),
        tuple(dict.fromkeys(to)),
        building,
        files_of(letter),
    )
    asking = Consent(letter.settings).read_backs.ask(notice, letter.now)
    return AnswerPart(Lane.STAFF, "The notice is read back.", actions=[asking])


def switch(act: SwitchOutreach, letter: PropertyMail) -> AnswerPart:
    campaign = Campaign(Outreach(act.kind), letter.sender, letter.written_at)
    consent, name = Consent(letter.settings), phrases.opening(act.kind)
    asked = letter.view.matters(OUTREACH_READ_BACK, campaign.topic)
    withdrawn = [Tell(matter.id, Withdrawn()) for matter in asked]
    if not act.is_on:
        stopping = stop(campaign.topic, letter.sender, letter.view)
        grounds = Completed(Stopped(letter.sender)) if stopping else LookedUp(campaign)
        done = said(f"{name} are off.", grounds, paragraph(f"{name} are off."))
        return replace(done, actions=[*withdrawn, *stopping])
    if consent.is_in_force(campaign, letter.view):
        return said(
            f"{name} are on already.", LookedUp(campaign), paragraph(f"{name} are on already.")
        )
    if campaign.kind is Outreach.BALANCES and letter.settings.collections.due_day is None:
        text = "I need to know when rent is due. Set `collections.due_day` in steward.toml first."
        return said(
            "No due day is set.",
            LookedUp(letter.settings.collections),
            paragraph(f"{name} stay off. {text}"),
        )
    asking = consent.read_backs.ask(campaign, letter.now)
    return AnswerPart(Lane.STAFF, "The outreach is read back.", actions=[*withdrawn, asking])


def spare(act: Spare, letter: PropertyMail) -> AnswerPart:
    emails = [one.sender for one in addressees(act.who, letter, None)]
    if not emails:
        text = "I cannot tell whom you mean, and have changed nothing. Give a unit or an address."
        return said(
            "It does not name one home or person.", FixedText.NOT_UNDERSTOOD, paragraph(text)
        )
    text = f"I will send no reminders or offers to {listed(emails)}. Notices still reach them."
    kept = Keep([OptOut(email, letter.now) for email in emails])
    return replace(
        said("Somebody is spared all reminders.", Completed(*kept.records), paragraph(text)),
        actions=[kept],
    )
