"""The read-back without which no outreach leaves: it shows the text and who would get it."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

from steward.core.dates import clock_words
from steward.core.matters import Moment, Tell, View
from steward.core.readbacks import Consequence, ReadBacks
from steward.core.safe_quoting import theirs, without_shouting
from steward.core.wording import counted, listed
from steward.desks.property import phrases
from steward.desks.property.outreach import sending
from steward.desks.property.outreach.campaigns import Campaign, Outreach
from steward.desks.property.outreach.messages import OutreachMail, OutreachMails
from steward.desks.property.outreach.sending import OUTREACH, OutreachSender, Stopped
from steward.desks.property.property_mail import residents
from steward.desks.property.settings import PropertySettings
from steward.mail.document import Block, as_text, bullets, paragraph

OUTREACH_READ_BACK = "outreach-consent"

_SPARED = (
    "It never goes to a home with a dispute, a legal matter or an open question that I know of."
)
_EXAMPLES = {
    Outreach.RENEWALS: "Your lease ends on (date). For (unit) we can offer: (the approved offers).",
    Outreach.BALANCES: "As of (date), the balance due for (unit) is (amount). (How to pay.)",
    Outreach.LEADS: "You asked about a home a few days ago. (The units that are still free.)",
    Outreach.TOURS: "Your tour is tomorrow, (day and time). To move or cancel it, just reply.",
}


@dataclass(frozen=True)
class Consent:
    settings: PropertySettings

    @property
    def read_backs(self) -> ReadBacks[Campaign]:
        return ReadBacks(OUTREACH_READ_BACK, Campaign, self, lambda campaign: (campaign.by,))

    def topic(self, proposal: Campaign) -> str:
        return proposal.topic

    def describe(self, proposal: Campaign, moment: Moment) -> tuple[str, Sequence[Block]]:
        due = list(OutreachMails(self.settings, moment).due(proposal))
        if proposal.kind is Outreach.NOTICE:
            subject = f"Send this notice? {phrases.shortened(proposal.text, 60)}"
            return subject, [*self._notice(proposal, due, moment)]
        sample = as_text(OutreachSender(self.settings).blocks_of(due[0])) if due else ""
        today = f"Today it would go to {_people(len(due))}:" if due else "Nobody is due one today."
        return f"Turn on {proposal.kind}?", [
            paragraph(f"{self._rule(proposal.kind)} Each mail reads like this:"),
            theirs(sample or _EXAMPLES[proposal.kind]),
            paragraph(today),
            *_recipients(due),
            paragraph(f'To end it later, write "Steward, turn off {proposal.kind}".'),
        ]

    def is_in_force(self, proposal: Campaign, view: View) -> bool:
        """A notice that has been sent counts too, so that a second yes does not send it again."""
        only_open = proposal.kind is not Outreach.NOTICE
        return bool(view.matters(OUTREACH, proposal.topic, only_open=only_open, most=1))

    def grant(self, proposal: Campaign, by: str, moment: Moment) -> Consequence:
        starting = (
            [] if self.is_in_force(proposal, moment.view) else [sending.start(proposal, moment.now)]
        )
        if proposal.kind is not Outreach.NOTICE:
            return Consequence(f"{phrases.opening(proposal.kind)} are on.", starting)
        when = "now" if sending.is_decent_hour(moment) else f"from {clock_words(sending.EARLIEST)}"
        line = f"I am sending the notice to {counted(len(proposal.to), 'resident')} {when}."
        if len(proposal.to) > (cap := self.settings.outreach_cap):
            line += f" At most {cap:,} go out in a day (`outreach_cap`), so it will take some days."
        return Consequence(line, starting)

    def refuse(self, proposal: Campaign, by: str, moment: Moment) -> Consequence:
        stopping = stop(proposal.topic, by, moment.view)
        if proposal.kind is not Outreach.NOTICE:
            return Consequence(f"{phrases.opening(proposal.kind)} are off.", stopping)
        if stopping:
            return Consequence("Whoever has not had the notice yet will not get it.", stopping)
        was_sent = self.is_in_force(proposal, moment.view)
        return Consequence("It has gone out already." if was_sent else "The notice is not sent.")

    def _notice(
        self, notice: Campaign, due: Sequence[OutreachMail], moment: Moment
    ) -> Iterator[Block]:
        files = f", with {listed([one.name for one in notice.files])}" if notice.files else ""
        yield paragraph(f"I have sent nothing yet. This would go out in your name{files}:")
        yield theirs(notice.text)
        yield paragraph(f"Each of these would get a mail of their own ({len(due)} in all):")
        yield from _recipients(due)
        living = residents(moment.view, moment.today)
        homes = {one.unit for one in living if notice.building in ("", one.building_name)}
        if unreached := sorted(homes - {one.unit for one in living if one.email}):
            yield paragraph(f"I have no address for {listed(unreached)}.")

    def _rule(self, kind: Outreach) -> str:
        days = self.settings.renewal_days
        return {
            Outreach.RENEWALS: "I would send the approved offers, once, to each tenant whose "
            f"lease ends within {days} days and who has not chosen. {_SPARED}",
            Outreach.BALANCES: "I would remind each tenant who still owes something after the day "
            f"on which rent is due, once a month, and only from a fresh balance. {_SPARED}",
            Outreach.LEADS: "I would write once more to a renter who has booked no tour and has "
            "been quiet for three days, if a unit that they were told of is still free.",
            Outreach.TOURS: "I would remind each renter on the day before their tour.",
        }[kind]


def stop(topic: str, by: str, view: View) -> list[Tell]:
    return [Tell(matter.id, Stopped(by)) for matter in view.matters(OUTREACH, topic)]


def _people(count: int) -> str:
    return "1 person" if count == 1 else f"{count:,} people"


def _recipients(due: Sequence[OutreachMail]) -> Iterator[Block]:
    named = [f"{one.name} ({one.email})" if one.name else one.email for one in due]
    if named:
        yield bullets(*map(without_shouting, named))
