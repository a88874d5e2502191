"""A resident's words inside a portal's mail, and danger inside any program's notice."""

import pytest

from steward.runtime import queue
from tests.office import IVY, NELL, PLUMBER, RECORDS, RENA, TOMAS, one, to

PORTAL = "requests@homeportal.example"
ROBOT = "no-reply@somewhere.example"
SINK, GAS = "The kitchen sink is clogged.", "I smell gas near the stove."
FOOTER = "\n\nIn an emergency such as a fire or a gas leak, call 911.\nDo not reply to this email."
MAILING = {"List-Unsubscribe": "<mailto:off@somewhere.example>"}
FORMS = [
    f"A request came in.\n\nResident: Tomas Reyes\nEmail: {TOMAS}\nUnit: 2D\nDescription: {{}}",
    "Request #: 77\nSubmitted By: Reyes, Tomas\nApt #: 2-D\nPriority: Normal\n\nIssue Details:\n{}",
    f"Message: {{}}\nFrom: T. R. <{TOMAS}>\nDate: March 2, 2026",
    "Tomas Reyes (Unit 2D) sent you a message:\n\n{}",
    "First name: Tomas\nLast name: Reyes\nProperty: Birch House - 2D\nComments - {}",
    "Hi Rena,\n\nTomas Reyes in unit 2D submitted a request.\n\n{}",
    "This is an automated response.\n**Resident:** Tomas Reyes | **Unit:** 2D | **Issue:** {}",
    "<table><tr><th>Tenant</th><td>Tomas Reyes</td></tr><tr><th>Apartment</th><td>2D</td></tr>"
    "<tr><th>Problem</th><td>{}</td></tr></table>",
    "<table><tr><th>Name</th><th>Unit</th></tr><tr><td>Tomas Reyes</td><td>2D</td></tr></table>"
    "<h3>Description</h3><p>{}</p>",
    "<h2>Request details</h2><dl><dt>Resident</dt><dd>Tomas Reyes</dd><dt>Unit</dt><dd>2D</dd>"
    "<dt>What is the issue?</dt><dd>{}</dd></dl>",
]


@pytest.fixture
def office(office):
    office.restart(portals=["homeportal.example"])
    return office


def notice(office, text, sender=PORTAL, subject="New request", **options):
    mail = office.write(sender, text + FOOTER, subject, **options)
    if text.startswith("<"):
        mail.set_content(text + FOOTER.replace("\n", "<p>"), "html")
    mails = office.post_mail(mail)
    assert not to(sender, mails) + [one for one in office.outcome.mails if sender in one.to]
    return mails


@pytest.mark.parametrize("form", FORMS)
def test_a_repair_is_the_residents_own_in_any_form(office, form):
    mails = notice(office, form.format(SINK))
    assert "WO-1001" in one(to(TOMAS, mails)).text
    sent = one(to(PLUMBER, mails)).text
    assert (SINK in sent, "2D" in sent, "911" in sent, len(mails)) == (True, True, False, 2)


def test_questions_danger_and_leave_to_enter_are_the_residents_too(office):
    assert "rear lot" in one(to(TOMAS, notice(office, FORMS[0].format("Is there parking?")))).text
    assert "$418.25" in one(to(TOMAS, notice(office, FORMS[1].format("What is my balance?")))).text
    mails = notice(office, FORMS[0].format(f"{SINK}\nPermission to enter: Yes"))
    assert "May a contractor" not in one(to(TOMAS, mails)).text
    mails = notice(office, FORMS[0].format(GAS), headers=MAILING)
    assert ("911" in one(to(TOMAS, mails)).text, GAS in one(to(RENA, mails)).text) == (True, True)


def test_the_answer_goes_to_the_address_on_the_lease(office):
    form = FORMS[0].replace(TOMAS, NELL).format("What is my balance?")
    assert one(notice(office, form)).to == [TOMAS]


@pytest.mark.parametrize(
    "who",
    [
        f"Resident: Nell Ng\nEmail: {NELL}\nUnit: 2D",
        "Resident: Nell Ng\nUnit: 2D",
        "Resident: Tomas Reyes",
        f"Resident: Nell Ng\nEmail: {TOMAS}\nUnit: 1C",
    ],
)
@pytest.mark.parametrize("words", [SINK, "What is my balance?", "Is there parking?"])
def test_a_resident_who_matches_no_lease_reaches_a_person(office, who, words):
    mails = notice(office, f"{who}\nMessage: {words}")
    assert words in one(to(RENA, mails)).text
    assert not to(PLUMBER, mails)
    assert not [mail for mail in mails if "418.25" in mail.text and mail.to != [RENA]]


def test_a_residents_words_cannot_name_another_resident(office):
    form = f"Resident: Ivy Okafor\nMessage: What is my balance?\nEmail: {TOMAS}"
    assert not [mail for mail in notice(office, form) if "418.25" in mail.text]


def test_an_answer_that_has_nowhere_to_go_is_not_called_sent(office):
    office.load("tenants", RECORDS["tenants"].replace(IVY, ""))
    asked = one(notice(office, "Resident: Ivy Okafor\nUnit: 1C\nMessage: Can I paint my walls?"))
    assert one(office.send(RENA, "Yes, in any light colour.", answering=asked)).to == [RENA]
    assert office.statuses() == ["open"]


def test_a_forged_portal_dispatches_nobody_and_still_pages(office):
    assert not to(PLUMBER, notice(office, FORMS[0].format(SINK), forged=True))
    assert GAS in one(to(RENA, notice(office, FORMS[0].format(GAS), forged=True))).text


@pytest.mark.parametrize(
    ("text", "subject"),
    [
        ("Resident: Tomas Reyes\nUnit: 2D\nAmount: $1,540\nDescription: March rent", "Payment"),
        (FORMS[0].format(f"{SINK}\nStatus: Completed"), "Update"),
        (FORMS[0].format(SINK), "Work order 77 completed"),
        ("Our portal has a new look. Log in to see it.", "News"),
    ],
)
def test_the_portals_own_news_asks_for_nothing(office, text, subject):
    assert (notice(office, text, subject=subject), office.rows("work-orders")) == ([], [])


@pytest.mark.parametrize(
    ("text", "headers"),
    [
        (FORMS[0].format(GAS), {}),
        (FORMS[7].format("Sparks are flying out of the outlet and it smells burnt"), MAILING),
        ("New voicemail from 555-0199.\n\nTranscript: hi, there is a fire in the laundry room", {}),
        ("Alert: carbon monoxide detected in unit 2D. The alarm is sounding.", {}),
        (f"Somebody commented on your page. {GAS}", MAILING),
    ],
)
def test_danger_in_any_programs_notice_reaches_a_person(office, text, headers):
    assert to(RENA, notice(office, text, ROBOT, "Notification", headers=headers))


@pytest.mark.parametrize("headers", [{}, MAILING])
@pytest.mark.parametrize(
    "text",
    [
        "Fire safety month: test smoke alarms, and teach tenants what to do if they smell gas.",
        "Five tips to prevent kitchen fires. Carbon monoxide is a silent killer, so fit detectors.",
        "Reminder: the annual fire alarm inspection is on Friday. Alarms will sound briefly.",
    ],
)
def test_advice_on_safety_pages_nobody(office, text, headers):
    mails = notice(office, text, ROBOT, "Fire safety", headers=headers)
    assert (office.outcome.urgency, office.rows("work-orders")) == (None, [])
    # One with no way to unsubscribe may pass for an authority's notice, which is escalated.
    assert not [mail for mail in mails if headers or "an authority" not in mail.text]


def test_an_unlisted_portals_request_is_worth_a_look(office):
    assert notice(office, FORMS[0].format(SINK), ROBOT) == []
    assert "`portals`" in one(queue.listing(office.home, office.hosted).items).why


def test_a_known_listing_site_needs_no_setting(unwatched):
    lead = "Name: Nell Ng\nMessage: Is the studio still available?"
    sent = unwatched.send("no-reply@zumper.com", lead, "New lead", headers={"Reply-To": NELL})
    assert (one(sent).to, "$980.00" in one(sent).text) == ([NELL], True)
    advert = {"Reply-To": "sales@zumper.com", **MAILING}
    text = "Is your apartment still available? Get more tours with a featured listing."
    assert unwatched.send("no-reply@zumper.com", text, "More leads", headers=advert) == []
    forged = {"headers": {"Reply-To": NELL}, "forged": True}
    assert unwatched.send("no-reply@zumper.com", lead, "New lead", **forged) == []
