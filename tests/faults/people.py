"""The people of a run. Each story asks for one thing, which its amount or its name tells apart."""

import random
import re
import threading
from datetime import UTC, datetime, time, timedelta
from decimal import Decimal
from email.utils import make_msgid
from functools import partial
from itertools import count

from tests.faults.evidence import Letter, Move
from tests.faults.world import (
    ANA,
    BEN,
    BUDGETS,
    BUILT_IN,
    CATEGORIES,
    DANA,
    OFFICE,
    PAIRS,
    PLUMBER,
    YNAB,
    address_of,
    tenant,
)
from tests.servers.mail import letter

_REPORTS = (
    "My kitchen sink is leaking. Please send someone.",
    "The bathroom faucet keeps dripping, can you get it fixed?",
    "The shower drain is clogged. You may come in while I'm out.",
)
_SYLLABLES = [first + second for first in "bdfgkmnprstvz" for second in "aeiou"]
_TOURS_A_DAY = 40


class Ended(Exception):
    """A story cannot go on: its mail was refused, or did not come."""


class People:
    """`stories` are told side by side, each again and again."""

    def __init__(self, world, evidence, seed, *, on_delivery, patience):
        self._world, self._evidence, self._seed = world, evidence, seed
        self._on_delivery, self._patience = on_delivery, patience
        self._numbers = {}
        self.news = threading.Condition()
        """Notified of each handing."""
        self.stories = [
            *((desk, partial(self._move, desk, *pair)) for desk in BUDGETS for pair in PAIRS),
            *[(BUILT_IN, self._rule), (YNAB, self._filing)] * 2,
            *[(OFFICE, self._tour), (OFFICE, self._repair)] * 3,
        ]

    def tell(self, place, goes_on):
        dice = random.Random(f"{self._seed}:{place}")
        desk, story = self.stories[place]
        while True:
            try:
                story(dice)
            except Ended:
                pass
            except Exception as error:
                self._evidence.mishaps.append(f"A story broke off: {error!r}")
            if not goes_on(desk):
                return

    def _move(self, desk, source, target, dice):
        amount = Decimal(100 + self._next("move")) / 100
        asked = self._write(dice, desk, ANA, f"Move ${amount:.2f} from {source} to {target}")
        offer = self._read(self._answer_to(asked))
        words = re.search(r"APPLY A \w+", offer.text)
        assert words, offer.text
        self._evidence.moves.append(Move(desk, source, target, amount))
        # Now and then the partner approves too, without waiting.
        approvers = [ANA, BEN] if dice.random() < 0.25 else [ANA]
        for approval in [self._write(dice, desk, who, words[0], offer) for who in approvers]:
            self._answer_to(approval)

    def _rule(self, dice):
        payee, category = self._payee(), dice.choice(CATEGORIES)
        self._write(dice, BUILT_IN, ANA, f"Always file {payee} as {category}", most_answers=0)
        read_back = self._read(self._wait(payee, lambda mail: payee in mail.subject))
        self._evidence.rules[payee] = category
        self._answer_to(self._write(dice, BUILT_IN, dice.choice([ANA, BEN]), "Yes", read_back))

    def _filing(self, dice):
        payee, category = self._payee(), dice.choice(CATEGORIES)
        with self._world.ynab.lock:
            self._world.plan.add_row(payee, -Decimal(100 + self._next("charge")) / 100)
        proposal = self._read(self._wait(payee, lambda mail: payee in mail.subject))
        self._evidence.filings[payee] = category
        self._answer_to(self._write(dice, YNAB, ANA, category, proposal))

    def _repair(self, dice):
        number = self._next("repair")
        unit, who = tenant(number)
        report = self._write(dice, OFFICE, who, dice.choice(_REPORTS), most_answers=0)
        notice = self._notice(f"({who})")
        if number % 5 == 4:
            self._write(dice, OFFICE, DANA, "REJECT", notice, most_answers=0)
            self._evidence.rejections.append(who)
            return
        self._evidence.repairs[who], report.most_answers = unit, 2
        self._approve(dice, notice)
        self._answer_to(report)
        order = self._read(
            self._wait(unit, lambda mail: PLUMBER in mail.to and mail.subject.endswith(f" {unit}"))
        )
        self._write(dice, OFFICE, PLUMBER, "The work is done.", order, most_answers=0)
        self._approve(dice, self._notice(f"to {who},", "have closed"))
        self._wait(f"{unit} done", lambda mail: who in mail.to and "have closed" in mail.text)

    def _notice(self, *words):
        def fits(mail):
            return mail.is_a_draft and all(one in mail.text for one in words)

        return self._read(self._wait(f"the draft with {words}", fits))

    def _approve(self, dice, notice):
        """Now and then it is approved twice, without waiting."""
        for _ in range(2 if dice.random() < 0.25 else 1):
            self._write(dice, OFFICE, DANA, "APPROVE", notice, most_answers=0)

    def _tour(self, dice):
        number = self._next("tour")
        who, (day, slot) = f"lead{number}@renters.test", divmod(number, _TOURS_A_DAY)
        days = (datetime.now(UTC).date() + timedelta(days=ahead) for ahead in range(3, 90))
        date = [one for one in days if one.isoweekday() != 7][day]
        start = datetime.combine(date, time(8), UTC) + slot * timedelta(minutes=15)
        self._evidence.tours[who] = start
        when = f"{start:%B} {start.day} at {start.hour % 12 or 12}:{start:%M %p}"
        text = f"Is the two bedroom still available? I'd like a tour on {when}."
        answer = self._answer_to(self._write(dice, OFFICE, who, text))
        if "not booked yet" in answer.text:  # Past a day's limit, a booking needs a second mail.
            self._answer_to(self._write(dice, OFFICE, who, "yes", answering=answer))

    def _write(self, dice, desk, sender, text, answering=None, most_answers=1):
        message_id = make_msgid(domain="people.test")
        headers = {"subject": f"Hello {self._next('mail')}", "Message_ID": message_id}
        if answering:
            subject = f"Re: {answering.subject.removeprefix('Re: ')}"
            headers |= {"subject": subject, "In_Reply_To": f"<{answering.message_id}>"}
            text += "\n\n" + "".join(f"> {line}\n" for line in answering.text.splitlines())
        raw = letter(text, sender=sender, to=address_of(desk), **headers)
        written = Letter(desk, message_id.strip("<>"), sender, most_answers)
        self._evidence.letters.append(written)
        # Now and then their own server is in doubt, and delivers twice.
        for _ in range(2 if dice.random() < 0.1 else 1):
            self._world.server.deliver(raw, address_of(desk))
        self._on_delivery(desk)
        return written

    def _answer_to(self, written):
        return self._wait(written, lambda mail: mail.answers == written.message_id)

    def _wait(self, what, fits):
        def found():
            handings = reversed(self._evidence.handings[-1000:])
            return next((mail for mail in handings if mail.is_final and fits(mail)), None)

        with self.news:
            if mail := self.news.wait_for(found, self._patience):
                return mail
        self._evidence.mishaps.append(f"No mail came for {what}.")
        raise Ended

    def _read(self, mail):
        if not mail.was_delivered:
            raise Ended
        return mail

    def _payee(self):
        dice = random.Random(f"{self._seed}:payee:{self._next('payee')}")
        return "".join(dice.choices(_SYLLABLES, k=6)).capitalize()

    def _next(self, kind):
        return next(self._numbers.setdefault(kind, count()))
