from concurrent.futures import ThreadPoolExecutor

import pytest

from steward.core.drafts import Approve
from steward.core.errors import BadInput
from steward.runtime.commit import Commit
from steward.runtime.home import Home
from steward.runtime.intake import take
from steward.runtime.review import approve as approve_in
from tests.office import COLM, HEATING, IVY, NELL, OTTO, PLUMBER, RENA, TOMAS, one, to
from tests.review.support import LEAK, TOUR, approve, draft_of, drafts, reject


def test_a_draft_holds_every_mail_and_approval_sends_those_very_mails(office):
    draft_id, notice = draft_of(office, IVY, LEAK)
    shown = {mail["to"][0]: mail["text"] for mail in one(drafts(office))["mails"]}
    assert shown.keys() == {IVY, PLUMBER}
    assert LEAK in notice.text
    assert PLUMBER in notice.text
    assert office.rows("work-orders") == []

    assert approve(office, draft_id).sentence == f"Draft {draft_id} was approved by Rena."
    sent = office.collect()
    assert {mail.to[0] for mail in sent} == {IVY, PLUMBER}
    assert one(to(IVY, sent)).text == shown[IVY]
    assert (drafts(office), len(office.rows("work-orders"))) == ([], 1)
    office.assert_nothing_was_dropped()


def test_a_rejected_draft_leaves_nothing_but_its_reason(office):
    draft_id, _ = draft_of(office, IVY, LEAK)
    reject(office, draft_id)
    assert (office.wait(days=2), office.rows("work-orders"), drafts(office)) == ([], [], [])
    assert one(office.rows("mail"))["reason"] == "Its draft was rejected by Rena."
    assert "rejected by Rena" in approve(office, draft_id, by=COLM).sentence
    assert office.collect() == []
    office.assert_nothing_was_dropped()


def test_mail_that_reaches_only_the_team_is_no_draft(office):
    office.restart(team_monitored=False)
    question = one(office.send(IVY, "Can I paint my bedroom blue?", "Paint", forged=True))
    assert (question.to, drafts(office)) == ([RENA], [])
    sent = office.send(RENA, "Hi Ivy, blue is fine by us.", answering=question)
    assert "Blue is fine by us" in one(to(IVY, sent)).text


def test_only_the_lane_in_review_waits(office):
    office.restart(mode="live", lanes={"maintenance": "review"})
    assert "$418.25" in office.ask(TOMAS, "What do I owe?", "Balance").text
    draft_id, _ = draft_of(office, TOMAS, LEAK)
    assert "$418.25" in office.ask(TOMAS, "What is my balance?", "Account").text
    assert "was approved" in approve(office, draft_id).sentence


def test_an_emergency_never_waits_even_behind_a_draft(office):
    draft_of(office, IVY, LEAK)
    sent = office.send(IVY, "I smell gas in my kitchen.", "Gas")
    assert "911" in one(to(IVY, sent)).text
    assert to(RENA, sent)


def test_an_urgent_report_pages_at_once_and_its_dispatch_waits(office):
    office.restart(on_call=[COLM], most_pages=3)
    page = one(office.send(IVY, "We have no heat at all and it is freezing in here.", "No heat"))
    assert page.to == [COLM]
    assert page.subject.startswith("URGENT")
    assert one(office.wait(minutes=15)).subject == page.subject

    sent = office.send(COLM, "APPROVE", answering=page)
    assert sorted(mail.to for mail in sent) == sorted([[IVY], [HEATING]])
    assert office.wait(minutes=45) == []


def test_order_numbers_are_given_on_approval_in_edited_words_too(office):
    first, _ = draft_of(office, IVY, LEAK)
    second, _ = draft_of(office, TOMAS, "My toilet keeps running.")
    approve(office, first)
    office.collect()
    mails = one(drafts(office))["mails"]
    place = next(at for at, mail in enumerate(mails) if mail["to"] == [TOMAS])
    assert "WO-1001" in mails[place]["text"]

    text = mails[place]["text"].replace("Hello Tomas,", "Tomas, sorry! <b>Again</b>?")
    assert "edited and approved" in approve(office, second, {place: text}).sentence
    sent = office.collect()
    reply = one(to(TOMAS, sent))
    assert reply.text.startswith("Tomas, sorry! <b>Again</b>?")
    assert "WO-1002" in reply.text
    assert reply.text.endswith("\n\nRena")
    assert "automatic assistant" not in reply.text
    assert "<b>" not in reply.message.get_body(("html",)).get_content()
    assert "WO-1002" in one(to(PLUMBER, sent)).subject


@pytest.mark.parametrize(("edits", "cause"), [({7: "Hi"}, "no mail 8"), ({0: " "}, "is empty")])
def test_a_bad_edit_is_refused_and_the_draft_still_waits(office, edits, cause):
    draft_id, _ = draft_of(office, IVY, LEAK)
    with pytest.raises(BadInput, match=cause):
        approve(office, draft_id, edits)
    assert (office.collect(), len(drafts(office))) == ([], 1)


def test_a_sum_in_edited_words_is_never_contradicted(office):
    draft_id, _ = draft_of(office, IVY, "I would like to renew my lease.", "Renewal")
    approve(office, draft_id, {0: "Hi Ivy, for you it is $1,199 a month for 12 months."})
    offer = one(office.collect())
    office.restart(mode="live")
    sent = office.send(IVY, "Great, I will take the 12 months.", answering=offer)
    assert "$1,199" in one(to(RENA, sent)).text
    assert not any("$1,245" in mail.text for mail in to(IVY, sent))


def test_a_draft_whose_time_was_taken_is_made_again(office):
    first, _ = draft_of(office, NELL, TOUR)
    second, _ = draft_of(office, OTTO, TOUR)
    approve(office, first)
    office.collect()

    settled = approve(office, second, by=COLM)
    assert settled.new_id == int(one(drafts(office))["id"])
    notice = one(office.collect())
    assert notice.to == [RENA, COLM]
    assert f"replaces draft {second}" in notice.text
    assert [tour["email"] for tour in office.rows("tours")] == [NELL]
    approve(office, settled.new_id)
    assert "booked" not in one(to(OTTO, office.collect())).text


def test_a_newer_mail_joins_the_draft_and_the_old_one_cannot_be_sent(office):
    first, _ = draft_of(office, NELL, TOUR)
    thread = {"In-Reply-To": office.last["Message-ID"]}
    later = "Sorry, could I come Thursday at 3 instead?"
    second, notice = draft_of(office, NELL, later, "Re: Hello", headers=thread)
    assert TOUR in notice.text
    assert "at 3 instead" in notice.text
    assert (approve(office, first).new_id, office.collect()) == (second, [])
    approve(office, second)
    assert one(office.rows("tours"))["start"].astimezone(office.home.zone).hour == 15


def test_a_newer_mail_that_is_not_yet_decided_outdates_it_too(office):
    draft_id, _ = draft_of(office, IVY, LEAK)
    newer = office.write(IVY, "Never mind, the sink is fixed now.", "Re: Hello")
    take(office.home, office.hosted, newer.as_bytes())
    assert "was not sent" in approve(office, draft_id).sentence
    assert [mail.to for mail in office.collect()] == [[RENA]]


def test_a_colleagues_answer_takes_the_draft_away(office):
    draft_id, _ = draft_of(office, NELL, TOUR)
    office.staff_sends(NELL, "Thursday is full, sorry.", office.last)
    assert "answered first" in approve(office, draft_id).sentence
    assert (office.wait(minutes=1), drafts(office), office.rows("tours")) == ([], [], [])
    office.assert_nothing_was_dropped()


def test_two_people_who_approve_at_once_send_it_once(office):
    draft_id, _ = draft_of(office, IVY, LEAK)

    def approve_apart(by):
        with Home(office.path, lambda: office.now) as home:
            return approve_in(home, home.hosted(office.hosted.name), draft_id, by).sentence

    with ThreadPoolExecutor(2) as pool:
        said = list(pool.map(approve_apart, (RENA, COLM)))
    assert sum("before you" in sentence for sentence in said) == 1
    assert sorted(mail.to for mail in office.collect()) == sorted([[IVY], [PLUMBER]])


def approve_and_die(office, draft_id):
    with office.home.database.transaction() as connection:
        Commit(connection, office.home, office.hosted, office.hosted.mode).tell(
            draft_id, Approve(RENA)
        )


def test_an_approval_survives_a_death_before_it_is_carried_out(office):
    approve_and_die(office, draft_of(office, IVY, LEAK)[0])
    office.restart()
    assert sorted(mail.to for mail in office.wait(minutes=1)) == sorted([[IVY], [PLUMBER]])


def test_nothing_that_was_approved_leaves_once_the_desk_is_in_shadow(office):
    draft_id, _ = draft_of(office, IVY, LEAK)
    approve_and_die(office, draft_id)
    office.restart(mode="shadow")
    assert office.wait(minutes=1) == []
    office.restart(mode="review")
    assert "put in shadow" in approve(office, draft_id).sentence
    assert office.collect() == []


@pytest.mark.sqlite
def test_a_flood_of_drafts_is_a_bounded_number_of_notices(office):
    sent = []
    for number in range(22):
        sent += office.send(f"r{number}@renters.example", "What apartments are available?", "Hi")
        office.now = office.now.replace(minute=0)
    assert (len(drafts(office)), len(sent)) == (22, 20)
    assert "with no notice" in sent[-1].text


def test_a_forged_mail_does_not_take_the_place_of_its_victims_draft(office):
    draft_id, _ = draft_of(office, IVY, LEAK)
    office.send(IVY, "Never mind, the sink is fixed now.", "Sink", forged=True)
    assert "was approved" in approve(office, draft_id).sentence
