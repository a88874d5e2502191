"""A landlord's office to write to: the real reader, model and database, on a clock of its own."""

from datetime import timedelta

from steward.demo.stage import DESK, Stage
from steward.runtime import watchdog, work
from steward.runtime.common_lists import common_listers

ADDRESS = "office@birch.example"
RENA, COLM = "rena@birch.example", "colm@birch.example"
IVY, TOMAS, WEI = "ivy@tenants.example", "tomas@tenants.example", "wei@tenants.example"
PLUMBER, HEATING = "jobs@pipeworks.example", "service@emberair.example"
NELL, OTTO = "nell@renters.example", "otto@renters.example"
SETTINGS = {
    "kind": "property",
    "name": "Birch House",
    "address": ADDRESS,
    "mode": "live",
    "team": [RENA, COLM],
    "escalate_to": RENA,
    "team_monitored": True,
    "emergency_phone": "555-0142",
    "lead_relays": ["flatfinder.example"],
    "tour_hours": ["Mon-Fri 10:00-17:00", "Sat 10:00-14:00"],
    "digest": False,
}
# It is Monday, March 2, 2026.
RECORDS = {
    "units": """\
unit,bedrooms,bathrooms,rent,available_from
1C,1,1,1210,
2D,2,1,1540,
3A,2,2,1690,2026-03-20
3B,0,1,980,2026-04-01
5E,3,2,2050,
""",
    "tenants": f"""\
unit,name,email,rent,lease_start,lease_end
1C,Ivy Okafor,{IVY},1210,2025-05-01,2026-04-30
2D,Tomas Reyes,{TOMAS},1540,2025-06-01,2026-05-31
5E,Wei Lindqvist,{WEI},2050,2025-10-01,2026-09-30
""",
    "balances": "unit,balance\n1C,0\n2D,418.25\n5E,-75\n",
    "offers": """\
unit,months,rent,expires,status
1C,12,1245,2026-03-31,open
1C,6,1310,2026-03-31,open
2D,12,1580,2026-03-31,signed
""",
    "vendors": f"name,trade,email\nPipeworks,plumbing,{PLUMBER}\nEmber Air,hvac,{HEATING}\n",
    "policies": """\
question,answer
Do you allow pets?,Up to two cats or dogs are welcome for $40 a month.
Is there parking?,Every unit comes with one space in the rear lot.
When is recycling picked up?,Recycling is picked up on Wednesday mornings.
""",
}


def one(mails):
    assert len(mails) == 1, [(mail.to, mail.text) for mail in mails]
    return mails[0]


def to(address, mails):
    return [mail for mail in mails if address in mail.to]


class Office(Stage):
    def send(self, sender, text, subject="", **options):
        """Everything that Steward sends because of one mail."""
        return self.post_mail(self.write(sender, text, subject, **options))

    def post_mail(self, mail):
        self.last = mail
        self.outcome = self.deliver(mail)
        assert self.outcome.intent != "set_aside", self.outcome.reason
        return self.collect()

    def ask(self, sender, text, subject="", **options):
        """The one reply to its sender, and nothing to anybody else."""
        reply = one(self.send(sender, text, subject, **options))
        assert reply.to == [sender]
        return reply

    def wait(self, **span):
        self.pass_time(timedelta(**span))
        return self.collect()

    def preview(self, mail):
        return work.rehearse(self.home, self.hosted, mail.as_bytes())

    def rows(self, kind):
        listers = common_listers(self.home.database, DESK, self.hosted.mode)
        return list((listers | self.hosted.records.listers)[kind]())

    def statuses(self):
        return [row["status"] for row in self.rows("escalations")]

    def staff_sends(self, recipient, text, answering):
        """A person answers a mail from the shared mailbox, so that it lands in Sent."""
        headers = {"To": recipient, "In-Reply-To": answering["Message-ID"]}
        mail = self.write(ADDRESS, text, f"Re: {answering['Subject']}", headers=headers)
        file = self.path / "sent" / f"staff-{len(self._seen)}.eml"
        file.parent.mkdir(exist_ok=True)
        file.write_bytes(mail.as_bytes())
        self._seen.add(file)
        return mail

    def assert_nothing_was_dropped(self):
        assert [row["error"] for row in self.rows("matters") if row["error"]] == []
        self.now += watchdog.PATIENCE
        assert not watchdog.patrol(self.home), self.rows("mail")
