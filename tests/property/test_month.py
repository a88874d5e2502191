"""A month at Birch House, written as people write. Any mail that is not named here fails it."""

from datetime import timedelta

import pytest

from tests.office import COLM, HEATING, IVY, NELL, PLUMBER, RENA, TOMAS, WEI

SITE, PRIYA, ROOFER = "no-reply@flatfinder.example", "priya@mail.example", "ad@roofs.example"
AWAY = {"Auto-Submitted": "auto-replied"}


class Month:
    def __init__(self, office):
        self.office, self.inboxes, self.unread = office, {}, []

    def writes(self, sender, text, subject="", **options):
        assert not self.unread, [(mail.to, mail.text) for mail in self.unread]
        self.unread = self.office.send(sender, text, subject, **options)

    def answers(self, sender, text, to="", **options):
        """The last mail that they got with these words in it."""
        mail = [each for each in self.inboxes[sender] if to in each.text][-1]
        self.writes(sender, text, answering=mail, **options)

    def gets(self, reader, *said, never=()):
        mail = next(each for each in self.unread if each.to == [reader] and said[0] in each.text)
        assert [words for words in said if words not in mail.text] == [], mail.text
        assert [words for words in never if words in mail.text] == [], mail.text
        self.unread.remove(mail)
        self.inboxes.setdefault(reader, []).append(mail)

    def until(self, day):
        assert not self.unread, [(mail.to, mail.text) for mail in self.unread]
        while self.office.now.day < day:
            self.office.pass_time(timedelta(days=1))
        self.unread = self.office.collect()


@pytest.mark.sqlite
def test_a_month(office, also_read):
    it = Month(office)

    it.writes(
        NELL,
        "hi! is the 2 bedrom still avaliable? also do u have bike storage? could i see it thurs "
        "around 2\n\nNell\n555-0188",
    )
    it.gets(NELL, "booked for Thursday", "3A", "answer you about the rest")
    it.gets(RENA, "is booked", "Phone: 555-0188")
    it.gets(RENA, "Left for you: Do u have bike storage?")
    it.answers(RENA, "Yes, there's a locked bike room in the basement.")
    it.gets(NELL, "Rena writes", "locked bike room")
    it.gets(RENA, "I would answer, without asking you")
    it.answers(RENA, "yes")
    it.gets(RENA, "It is now a policy")
    it.answers(NELL, "oh no, thursday wont work after all, can we do fri same time?", to="booked")
    it.gets(NELL, "moved to Friday, March 6 at 2:00 pm")
    it.gets(RENA, "is moved", "Phone: 555-0188")

    it.writes(
        SITE,
        "Name: Priya Raman\nPhone: (555) 010-7788\nMessage: Can I see the studio Saturday at 11? "
        "Where can I keep my bicycle?\n\nQuestions about Flatfinder? 555-0999",
        "New lead",
        headers={"Reply-To": PRIYA},
    )
    it.gets(PRIYA, "booked for Saturday", "locked bike room", never=["Rena"])
    it.gets(RENA, "is booked", "Phone: (555) 010-7788")
    it.writes(ROOFER, "Spring special! 20% off for property managers. Book a free estimate.")
    it.writes(COLM, "Rena, did you order the salt for the steps?")

    it.writes(TOMAS, "Hey, kitchen faucet has been driping all weekend and also whats my balance?")
    it.gets(PLUMBER, "WO-1001", never=["balance"])
    it.gets(TOMAS, "WO-1001", "$418.25", "when nobody is home?")
    it.answers(TOMAS, "ya thats fine, just dont let the cat out")
    it.gets(PLUMBER, "dont let the cat out")
    it.gets(TOMAS, "your own words on getting in")
    it.answers(PLUMBER, "Can do tomorrow between 8 and 10. Probably a cartridge, about $140.")
    it.gets(TOMAS, "Tuesday, March 3", never=["$140"])
    it.gets(RENA, "names a price")

    it.until(3)
    it.gets(RENA, "To deal with them", "names a price")
    it.answers(PLUMBER, "All done. Invoice #4471 for $138.50, due April 3.")
    it.gets(TOMAS, "I have closed WO-1001")
    it.answers(TOMAS, "thanks!! works great")

    it.writes(IVY, "my lease is up in april, what are my options for renewing?")
    it.gets(IVY, "12 months at $1,245.00", "6 months at $1,310.00")
    it.answers(IVY, "lets do the 6 month")
    it.gets(IVY, "renew 1C for 6 months")
    it.answers(IVY, "actually wait, make it 12")
    it.gets(IVY, "renew 1C for 12 months")
    it.answers(IVY, "I am out of the office until March 9.", headers=AWAY)

    it.until(5)  # The order is closed, so Rena is not chased about its price.
    it.writes(WEI, "The heat isnt working, its 54 in here. And the kitchen sink wont drain either")
    it.gets(RENA, "Page 1")
    it.gets(HEATING, "WO-1002", never=["sink"])
    it.gets(PLUMBER, "WO-1003", "The kitchen sink wont drain")
    it.gets(WEI, "555-0142", "WO-1002", "WO-1003")
    it.answers(RENA, "on it")
    it.answers(PLUMBER, "Monday at 9")
    it.gets(WEI, "Monday, March 9")
    it.answers(HEATING, "We can be there today at 11am")
    it.gets(WEI, "Ember Air plans to come")
    it.answers(WEI, also_read("<unfixed worse> nobody came, still freezing"))
    it.gets(HEATING, "still freezing")
    it.gets(WEI, "WO-1002", never=["WO-1003"])
    it.gets(RENA, "stand worse with WO-1002", never=["worse with WO-1003"])
    it.answers(HEATING, "Fixed, igniter replaced.")
    it.gets(WEI, "I have closed WO-1002")

    it.until(6)
    it.answers(NELL, "running 10 min late, sorry!")
    it.gets(RENA, "running 10 min late")
    it.writes(COLM, "Steward, what tours are booked?")
    it.gets(COLM, "Friday, March 6 at 2:00 pm", "Priya Raman")

    it.until(9)  # Nor about a tour that is over.
    it.answers(IVY, "yes", to="for 12 months")
    it.gets(IVY, "is recorded")
    it.gets(RENA, "chose 12 months")
    it.writes(COLM, "Steward, close WO-1003")
    it.gets(COLM, "is closed")
    it.gets(PLUMBER, "no further visit")
    it.gets(WEI, "has closed WO-1003")

    it.until(16)
    it.writes(WEI, "when is recyling picked up and is there somewhere to lock up a bike?")
    it.gets(WEI, "Wednesday mornings", "locked bike room", never=["Rena"])
    it.writes(IVY, also_read("<fault appliance gas> theres a funny eggy smell by the stove"))
    it.gets(IVY, "911", "WO-1004")
    it.gets(RENA, "Page 1")
    it.answers(RENA, "got it")

    it.until(19)
    for _ in range(3):  # It has no vendor, so it heads each day's reminder.
        it.gets(RENA, "EMERGENCIES", "WO-1004")
    it.gets(RENA, "This emergency is still open")
    it.answers(RENA, "close WO-1004")
    it.gets(RENA, "is closed")
    it.gets(IVY, "has closed WO-1004")
    it.writes(TOMAS, "What do I owe? Could I do some now and the remainder on the 28th?")
    it.gets(RENA, "asks for time or other terms")
    it.answers(RENA, "I'll call him")

    it.until(31)
    assert it.unread == []
    assert set(office.statuses()) == {"closed"}
