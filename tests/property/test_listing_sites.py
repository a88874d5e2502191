"""Mail that comes through a group or a listing site, and mail that bounces."""

import pytest

from tests.office import ADDRESS, COLM, IVY, NELL, PLUMBER, RENA, TOMAS, WEI, one, to

SITE = "no-reply@flatfinder.example"
ASKING = "Is the studio still available?"
GROUP = {"Precedence": "list", "List-Post": f"<mailto:{ADDRESS}>"}


def rewritten(sender):
    return GROUP | {"Reply-To": sender, "X-Original-Sender": sender}


def bounce(office, mail):
    headers = {"X-Failed-Recipients": mail.to[0], "In-Reply-To": mail.message["Message-ID"]}
    daemon = "mailer-daemon@birch.example"
    return office.send(daemon, "550 5.1.1 No such user", "Undelivered Mail", headers=headers)


def test_a_lead_through_the_desks_own_group_is_answered(office):
    assert "$980.00" in office.ask(NELL, ASKING, headers=GROUP).text


@pytest.mark.parametrize("forged", [False, True])
def test_where_the_group_stands_in_from_the_person_behind_it_is_answered(office, forged):
    assert one(office.send(ADDRESS, ASKING, headers=rewritten(NELL), forged=forged)).to == [NELL]
    mails = office.send(ADDRESS, "I smell gas in my kitchen", headers=rewritten(IVY), forged=forged)
    assert "911" in one(to(IVY, mails)).text


@pytest.mark.parametrize("headers", [GROUP, rewritten(NELL), rewritten(COLM), rewritten(TOMAS)])
def test_a_groups_signature_makes_nobody_staff_or_a_tenant(office, headers):
    office.send(TOMAS, "The kitchen sink is clogged.")
    mails = office.send(ADDRESS, "Steward, close WO-1001", headers=headers)
    mails += office.send(ADDRESS, "What is my balance?", headers=headers)
    assert office.rows("work-orders")[0]["status"] == "open"
    assert not [mail for mail in mails if "$418.25" in mail.text and mail.to != [RENA]]


def test_a_sites_later_messages_go_on_with_the_conversation(office):
    def relay(text):
        return office.send(
            SITE, text, "New message", headers={"Reply-To": "a1@c.flatfinder.example"}
        )

    relay(f"Otto Berg says: {ASKING} I'd like a tour.")
    relay("Otto Berg sent you a message:\n\nThursday at 2 works\n\nReply to this email to respond.")
    assert [(tour["name"], tour["start"].hour) for tour in office.rows("tours")] == [
        ("Otto Berg", 14)
    ]
    assert relay("Thanks!") == []


def test_a_relayed_lead_with_no_address_reaches_a_person(unwatched):
    asked = one(unwatched.send(SITE, f"{ASKING} Call me on 555-0123.", "New lead"))
    assert (asked.to, "555-0123" in asked.text) == ([RENA], True)


def test_a_bounced_page_goes_to_the_backup_at_once(office):
    page = one(to(RENA, office.send(TOMAS, "There is a fire in the kitchen!")))
    assert "fire in the kitchen" in one(to(COLM, bounce(office, page))).text


def test_a_bounced_dispatch_is_escalated_and_the_resident_is_put_right(office):
    dispatch, _ = office.send(TOMAS, "The kitchen sink is clogged.")
    assert "did not reach Pipeworks" in one(to(TOMAS, bounce(office, dispatch))).text
    assert office.statuses() == ["open"]


def test_a_bounced_answer_is_reported_once(office):
    assert one(bounce(office, office.ask(TOMAS, "What is my balance?"))).to == [RENA]
    assert office.wait(hours=1) == []


def test_a_held_orders_photo_reaches_the_owner_and_later_the_vendor(unwatched):
    mail = unwatched.write(WEI, "The dishwasher is broken and won't start.")
    mail.add_attachment(b"\xff\xd8 a photo", "image", "jpeg", filename="dish.jpg")
    asked = one(to(RENA, unwatched.post_mail(mail)))
    dispatch = one(to(PLUMBER, unwatched.send(RENA, "dispatch to Pipeworks", answering=asked)))
    for sent in (asked, dispatch):
        assert [part.get_filename() for part in sent.message.iter_attachments()] == ["dish.jpg"]
