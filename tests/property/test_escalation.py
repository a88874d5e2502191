"""Ask, chase, relay and learn."""

import pytest

from steward.core.errors import TryLater
from tests.office import ADDRESS, COLM, HEATING, IVY, NELL, PLUMBER, RENA, TOMAS, WEI, one, to

QUESTION = "Can I hang a hammock on the balcony?"
ANSWER = "Hammocks are fine as long as nothing is drilled into the walls."


@pytest.fixture
def asked(unwatched):
    return one(to(RENA, unwatched.send(IVY, QUESTION, "Hammock")))


def test_the_owner_is_asked_and_only_then_the_asker_is_told_who_will_answer(unwatched):
    unwatched.send(IVY, "The bathroom tap drips.", "Tap")
    asking, holding = unwatched.send(IVY, QUESTION, "Hammock")
    assert asking.to == [RENA]
    assert all(fact in asking.text for fact in (QUESTION, "Ivy Okafor", "Verified", "1C"))
    assert "drips" not in asking.text
    assert "Rena will answer your question." in holding.text
    assert "hammock" not in holding.text


def test_no_acknowledgement_goes_out_while_the_owner_has_not_got_it(unwatched, monkeypatch):
    def stall(*_):
        raise TryLater("451 try later")

    monkeypatch.setattr(unwatched.hosted.mailbox, "send", stall)
    unwatched.send(IVY, QUESTION)
    unwatched.wait(minutes=15)
    assert [row["to"] for row in unwatched.rows("outbox")] == [[RENA]]
    monkeypatch.undo()
    assert [mail.to for mail in unwatched.wait(minutes=1)] == [[RENA], [IVY]]


def test_reminders_go_daily_and_after_three_to_the_backup_too(unwatched, asked):
    reminders = [one(unwatched.wait(days=1)) for _ in range(5)]
    assert [mail.to for mail in reminders] == [[RENA]] * 3 + [[RENA, COLM]] * 2
    assert QUESTION in reminders[-1].text
    unwatched.send(COLM, "I'll call her.", answering=reminders[-1])
    assert unwatched.wait(days=3) == []


def test_the_answer_is_relayed_read_back_once_and_then_given_without_a_person(unwatched, asked):
    question = unwatched.last
    relayed, read_back = unwatched.send(RENA, f"Hi Ivy,\n{ANSWER}\n\nBest,\nRena", answering=asked)
    assert relayed.to == [IVY]
    assert relayed.message["In-Reply-To"] == question["Message-ID"]
    assert ANSWER in relayed.text
    assert "Verified" not in relayed.text
    assert unwatched.statuses() == ["closed"]
    assert len(unwatched.rows("policies")) == 3
    unwatched.ask(RENA, "yes", answering=read_back)
    answer = unwatched.ask(WEI, "Is it OK to put up a hammock on my balcony?")
    assert ANSWER in answer.text
    assert "Ivy" not in answer.text


@pytest.mark.sqlite
def test_a_promise_to_answer_later_is_relayed_and_still_chased(unwatched, asked):
    promise = "Hi Ivy, good question. I'll get back to you this week."
    assert one(unwatched.send(RENA, promise, answering=asked)).to == [IVY]
    reminder = one(unwatched.wait(days=1))
    relayed, *_ = unwatched.send(RENA, ANSWER, answering=reminder)
    assert (relayed.to, ANSWER in relayed.text) == ([IVY], True)
    assert unwatched.statuses() == ["closed"]


def test_a_refused_policy_is_not_offered_again(unwatched, asked):
    _, read_back = unwatched.send(RENA, ANSWER, answering=asked)
    unwatched.ask(RENA, "no", answering=read_back)
    again = one(to(RENA, unwatched.send(WEI, QUESTION)))
    assert one(unwatched.send(RENA, ANSWER, answering=again)).to == [WEI]


@pytest.mark.parametrize(
    "answer",
    [
        "Just this once, go ahead and hang it.",
        "That is fine until March 20.",
        "The balcony gate code is 4417.",
        "Fine in 1C, since the railing there is steel.",
        "Only if it is needed for a disability accommodation.",
    ],
)
def test_exceptions_details_and_fair_housing_are_never_offered(unwatched, asked, answer):
    assert one(unwatched.send(RENA, f"Tell her: {answer}", answering=asked)).to == [IVY]


def test_a_signature_alone_is_no_answer(unwatched, asked):
    assert unwatched.send(RENA, "\nSent from my iPhone", answering=asked) == []
    assert unwatched.statuses() == ["open"]


def test_a_note_closes_it_and_is_not_relayed(unwatched, asked):
    assert unwatched.send(RENA, "I'll call her", answering=asked) == []
    assert unwatched.statuses() == ["closed"]


@pytest.mark.parametrize(("word", "is_relayed"), [("SEND", True), ("yeah", True), ("CLOSE", False)])
def test_in_doubt_the_owner_is_asked(unwatched, asked, word, is_relayed):
    doubt = unwatched.ask(RENA, "Off the record, a hammock on a stand is fine.", answering=asked)
    for unplain in ("ok 🙄", "yes 👎"):
        doubt = unwatched.ask(RENA, unplain, answering=doubt)
    assert unwatched.statuses() == ["open"]
    sent = to(IVY, unwatched.send(RENA, word, answering=doubt))
    assert ["on a stand" in mail.text for mail in sent] == [True] * is_relayed
    assert unwatched.statuses() == ["closed"]


@pytest.mark.sqlite
def test_an_aside_never_reaches_the_asker_and_its_writer_is_told(unwatched, asked):
    words = "She can, as long as it hangs from a stand. Honestly, she is such a pain."
    mails = unwatched.send(RENA, words, answering=asked)
    assert "from a stand" in one(to(IVY, mails)).text
    assert "pain" not in one(to(IVY, mails)).text
    assert "such a pain" in one(to(RENA, mails)).text


@pytest.mark.sqlite
def test_an_order_in_answer_to_an_escalation_is_carried_out_and_not_relayed(office):
    dispatch, _ = office.send(TOMAS, "The kitchen sink is clogged.")
    price = one(office.send(PLUMBER, "It will be $400, ok?", answering=dispatch))
    mails = office.send(RENA, "That is way too expensive. Send Ember Air instead.", answering=price)
    assert to(HEATING, mails)
    assert not any("expensive" in mail.text for mail in mails if RENA not in mail.to)


@pytest.mark.sqlite
def test_what_staff_have_promised_is_not_contradicted(unwatched):
    offers = unwatched.ask(IVY, "What are my renewal options?", "Renewal")
    haggle = unwatched.send(IVY, "That is too much. Could you lower the rent?", answering=offers)
    words = "Tell her: We can do $1,220 for twelve months."
    promise = one(to(IVY, unwatched.send(RENA, words, answering=one(to(RENA, haggle)))))
    for thread in ({"answering": promise}, {"subject": "My lease"}):
        mails = unwatched.send(IVY, "I would like to renew for 12 months.", **thread)
        assert "$1,220" in one(to(RENA, mails)).text
        assert not any("$1,245" in mail.text for mail in to(IVY, mails))
    assert "$418.25" in unwatched.ask(TOMAS, "What is my balance?").text


def test_only_a_verified_colleague_answers(unwatched, asked):
    assert to(IVY, unwatched.send(RENA, ANSWER, answering=asked, forged=True)) == []
    assert to(IVY, unwatched.send(TOMAS, ANSWER, answering=asked)) == []
    assert unwatched.statuses()[0] == "open"


def test_colleagues_talking_in_the_thread_are_not_relayed(unwatched, asked):
    theirs = {"In-Reply-To": unwatched.last["Message-ID"]}
    aside = {"To": COLM, "Cc": ADDRESS}
    assert unwatched.send(RENA, "What a nuisance.", answering=asked, headers=aside) == []
    assert unwatched.send(COLM, "What a nuisance.", "Re: Hammock", headers=theirs) == []
    assert unwatched.statuses() == ["open"]


def test_a_second_answer_is_not_sent_unasked(unwatched, asked):
    unwatched.send(RENA, ANSWER, answering=asked)
    assert "closed" in unwatched.ask(COLM, "No hammocks, sorry.", answering=asked).text


def test_more_in_the_same_thread_joins_it_and_says_who_is_verified(unwatched):
    holding = one(to(IVY, unwatched.send(IVY, QUESTION, "Hammock")))
    added = one(unwatched.send(IVY, "It is a blue one.", answering=holding, forged=True))
    assert "Not verified" in added.text
    assert unwatched.statuses() == ["open"]


def test_an_answer_from_the_shared_mailbox_closes_it(unwatched, asked):
    unwatched.staff_sends(IVY, ANSWER, unwatched.last)
    assert unwatched.wait(minutes=1) == []
    assert unwatched.statuses() == ["closed"]


def test_an_owners_attachment_is_relayed(unwatched, asked):
    mail = unwatched.write(RENA, "The rules are attached.", answering=asked)
    mail.add_attachment(b"%PDF-1.4", "application", "pdf", filename="rules.pdf")
    relayed = one(unwatched.post_mail(mail))
    assert [part.get_filename() for part in relayed.message.iter_attachments()] == ["rules.pdf"]


@pytest.mark.parametrize(
    ("sender", "text"),
    [
        (IVY, "I need an emotional support dog. Do you allow pets?"),
        (IVY, "This is my 30 day notice to vacate."),
        (NELL, "Do you accept Section 8 vouchers for the two bedroom?"),
    ],
)
def test_a_sensitive_topic_reaches_a_person_and_the_sender_is_told_who(office, sender, text):
    mails = office.send(sender, text)
    told = one(to(sender, mails))
    assert "Rena will answer you" in told.text
    assert "$40" not in told.text
    relayed = office.send(RENA, "Tell them: Of course we can.", answering=one(to(RENA, mails)))
    assert one(relayed).to == [sender]


def test_a_legal_clock_inside_a_repair_thread_is_timed_and_escalated(office):
    _, told = office.send(TOMAS, "The kitchen sink is clogged.")
    mails = office.send(TOMAS, "I am withholding rent until this is fixed.", answering=told)
    assert "March 2, 2026 at 09:03" in one(to(RENA, mails)).text


def test_words_held_back_are_sent_only_on_an_answer_to_that_doubt(unwatched, asked):
    unwatched.ask(RENA, "Ugh, she always wants something.", answering=asked)
    doubt = unwatched.ask(RENA, "Yes", answering=one(unwatched.wait(hours=25)))
    assert "Ugh" not in doubt.text
    assert unwatched.send(RENA, "no", answering=doubt) == []
    assert "sent nothing" in unwatched.ask(RENA, "SEND", answering=doubt).text


def test_a_mail_that_settles_a_question_can_raise_the_next(office):
    dispatch, _ = office.send(TOMAS, "The kitchen sink is clogged.")
    office.send(PLUMBER, "It will be $400, ok?", answering=dispatch)
    mails = office.send(
        PLUMBER, "All done. The main stack is corroded, you should replace it.", answering=dispatch
    )
    assert "corroded" in one(to(RENA, mails)).text
    assert office.statuses() == ["closed", "open"]
