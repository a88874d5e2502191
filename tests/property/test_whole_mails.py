"""Each part of a mail has its effect, or reaches a person."""

import pytest

from tests.office import COLM, HEATING, IVY, NELL, PLUMBER, RENA, TOMAS, one, to
from tests.property.scripted import UNSURE

pytestmark = pytest.mark.sqlite

SINK = "<fault plumbing> The [kitchen sink|thing] is clogged. "
TOILET = "<fault plumbing> The [toilet|thing] keeps running. "
THURSDAY = "<time> We can come [Thursday at 9am|when]. "


@pytest.fixture
def report(office, read):
    """The mail to the vendor, and the one to the resident."""
    return office.send(TOMAS, read(SINK))


@pytest.fixture
def two_faults(office, read):
    return office.send(TOMAS, read(SINK + TOILET))


@pytest.fixture
def visit(office, read, report):
    return one(office.send(PLUMBER, read(THURSDAY), answering=report[0]))


def orders(office):
    return [order["status"] for order in office.rows("work-orders")]


def test_a_vendor_gets_the_fault_and_the_way_in_and_nothing_else(office, read):
    private = "<chat> My sister has moved in since her divorce. "
    access = "<access allow> Come in any time, <access> but mind the cat. "
    dispatch = one(to(PLUMBER, office.send(TOMAS, read(private + SINK + access))))
    assert [word in dispatch.text for word in ("sink", "cat", "divorce")] == [True, True, False]
    assert "gives permission to enter" in dispatch.text


def test_terms_of_entry_add_up(office, read, report):
    told = one(to(TOMAS, office.send(TOMAS, read("<access> I have a dog."), answering=report[1])))
    mails = office.send(TOMAS, read("<access> Ring 555-0190 first."), answering=told)
    assert all(words in one(to(PLUMBER, mails)).text for words in ("dog", "555-0190"))
    assert office.rows("work-orders")[0]["may_enter"] is None


def test_an_ok_lets_nobody_in(office, report):
    assert office.send(TOMAS, "Ok", answering=report[1]) == []
    assert office.rows("work-orders")[0]["may_enter"] is None


def test_a_tenant_who_cannot_make_a_visit_is_put_through_to_the_vendor(office, read, visit):
    words = "<cannot> I have chemo on [Thursday|not]. <time> Could they do [Friday at 2pm|when]?"
    mails = office.send(TOMAS, read(words), answering=visit)
    asked = one(to(PLUMBER, mails))
    assert ("Friday at 2pm" in asked.text, "chemo" in asked.text) == (True, False)
    assert office.rows("work-orders")[0]["visit"] is None
    moved = one(office.send(PLUMBER, "Yes", answering=asked))
    assert (moved.to, "Friday, March 6, at 2:00 pm" in moved.text) == ([TOMAS], True)
    assert office.statuses() == []


def test_being_away_on_another_day_calls_no_visit_off(office, read, visit):
    mails = office.send(TOMAS, read("<cannot> I am away on [Friday|not]."), answering=visit)
    assert "Friday" in one(to(PLUMBER, mails)).text
    assert "Thursday" in office.rows("work-orders")[0]["visit"]


def test_instructions_reach_the_tenant_once_a_person_has_approved_them(office, read, report):
    words = read(f"{THURSDAY}<prepare> Please empty the cabinet.")
    mails = office.send(PLUMBER, words, answering=report[0])
    assert "cabinet" not in one(to(TOMAS, mails)).text
    sent = one(office.send(RENA, "SEND", answering=one(to(RENA, mails))))
    assert (sent.to, "empty the cabinet" in sent.text) == ([TOMAS], True)
    assert office.statuses() == ["closed"]


def test_a_warning_beside_finished_work_outlives_the_order(office, read, report):
    words = read("<fixed> All clear. <other> The floor under it is rotten.")
    assert "rotten" in one(to(RENA, office.send(PLUMBER, words, answering=report[0]))).text
    assert (orders(office), office.statuses()) == (["closed"], ["open"])


def test_an_order_closes_only_when_all_of_it_is_done(office, read, two_faults):
    for thing, status in (("sink", "open"), ("toilet", "closed")):
        office.send(PLUMBER, read(f"<fixed> The [{thing}|thing] is done."), answering=two_faults[0])
        assert orders(office) == [status]


def test_a_fault_that_the_vendor_declines_keeps_the_order_open(office, read, two_faults):
    words = read(f"{THURSDAY}<decline> We don't do [toilets|thing].")
    mails = office.send(PLUMBER, words, answering=two_faults[0])
    assert to(TOMAS, mails)
    assert "declines a part" in one(to(RENA, mails)).text
    asked = one(office.send(PLUMBER, read("<fixed> All done."), answering=two_faults[0]))
    assert (asked.to, orders(office)) == ([RENA], ["open"])
    again = one(to(PLUMBER, office.send(RENA, "Steward, dispatch WO-1001")))
    assert ("toilet" in again.text, "sink" in again.text) == (True, False)


def test_a_second_visit_is_passed_on_and_the_team_hears_why(unwatched, read):
    dispatch, _ = unwatched.send(TOMAS, read(SINK))
    words = read(f"<unfixed> Cleared it for now, it needs a new trap. {THURSDAY}")
    mails = unwatched.send(PLUMBER, words, answering=dispatch)
    assert "new trap" in one(to(RENA, mails)).text
    assert "Thursday" in one(to(TOMAS, mails)).text
    assert (orders(unwatched), unwatched.statuses()) == (["open"], [])


def test_on_my_way_reaches_the_tenant(office, read, report):
    told = one(office.send(PLUMBER, read("<time now> On my way."), answering=report[0]))
    assert "Pipeworks is on the way" in told.text


@pytest.mark.parametrize(("sender", "at"), [(PLUMBER, 0), (TOMAS, 1)])
def test_unread_words_close_nothing_and_become_a_tracked_question(office, read, report, sender, at):
    words = read(f"<fixed> It's fixed. {UNSURE} Barring the wobbly bit.")
    assert one(office.send(sender, words, answering=report[at])).to == [RENA]
    assert office.outcome.unread == ("Barring the wobbly bit.",)
    assert (orders(office), office.statuses()) == (["open"], ["open"])


def test_half_fixed_and_worse_reach_the_vendor_and_a_person(office, read, report):
    mails = office.send(TOMAS, read("<unfixed partly> It drains, slowly."), answering=report[1])
    assert "slowly" in one(to(PLUMBER, mails)).text
    assert "not finished" in one(to(RENA, mails)).text
    words = read("<unfixed worse flooding> Now it is all over the floor.")
    mails = office.send(TOMAS, words, answering=report[1])
    assert one(to(RENA, mails)).subject.startswith("URGENT")
    assert office.rows("work-orders")[0]["urgency"] == "urgent"


def test_of_two_orders_only_the_one_that_is_named_is_closed(office, read):
    radiator = "<fault hvac> The [radiator|thing] rattles."
    told = one(to(TOMAS, office.send(TOMAS, read(SINK + radiator))))
    words = "<fixed plumbing> The [sink|thing] is fine. <unfixed hvac> Not the [radiator|thing]."
    assert to(HEATING, office.send(TOMAS, read(words), answering=told)) == []
    assert orders(office) == ["closed", "open"]


@pytest.mark.parametrize(
    ("words", "advice", "is_for_a_vendor"),
    [
        ("<alert intruder> My ex is outside. <fault plumbing> [Tap|thing] drips.", "door", False),
        ("<alert injury> Nobody has seen Earl for days.", "not answering", False),
        ("<fault plumbing gas> The [pipe|thing] hisses. <chat> I'm off sick.", "no flame", True),
    ],
)
def test_the_safety_text_fits_the_danger(office, read, words, advice, is_for_a_vendor):
    mails = office.send(TOMAS, read(words))
    assert advice in one(to(TOMAS, mails)).text
    assert one(to(RENA, mails)).subject.startswith("EMERGENCY")
    assert ["sick" in mail.text for mail in to(PLUMBER, mails)] == [False] * is_for_a_vendor


def test_a_colleague_and_a_vendor_are_heard_on_what_cannot_wait(office, read, report):
    words = read("<fault plumbing common sewage> The cellar [drain|thing] is spewing.")
    assert one(to(RENA, office.send(COLM, words))).subject.startswith("URGENT")
    words = read("<other flooding> The main let go while I was there.")
    mails = to(RENA, office.send(PLUMBER, words, answering=report[0]))
    assert any(mail.subject.startswith("URGENT") for mail in mails)


@pytest.mark.parametrize(
    ("sender", "words", "kind"),
    [
        (IVY, "<complaint> Upstairs drums all night.", "resident_question"),
        (NELL, "<outside> I co-signed for my son. <seek> What is the rent?", "matter"),
        (NELL, f"<legal> Notice of violation. {SINK}", "matter"),
    ],
)
def test_other_business_gets_a_person_and_no_vendor_or_vacancy(
    unwatched, read, sender, words, kind
):
    mails = unwatched.send(sender, read(words, kind))
    assert (unwatched.statuses(), orders(unwatched)) == (["open"], [])
    assert not [mail for mail in to(sender, mails) if "$" in mail.text]


@pytest.mark.parametrize("sender", [NELL, "no-reply@city.example"])
def test_a_notice_is_escalated_where_people_read_the_inbox_too(office, read, sender):
    words = read("<legal> Correct these within 14 days.", "matter")
    assert "deadline" in one(to(RENA, office.send(sender, words))).text


@pytest.mark.parametrize(("thing", "is_answered"), [("anything", False), ("a flat", True)])
def test_a_doubtful_lead_needs_a_word_about_homes(office, read, thing, is_answered):
    words = read(f"<seek> Have you {thing} for two on Friday?", "lead")
    assert bool(office.send(NELL, words)) is is_answered


def test_news_of_a_repair_comes_in_the_language_of_its_report(office, read):
    words = read("<fault plumbing> La [llave|thing] de la cocina gotea todo el día.")
    dispatch, told = office.send(TOMAS, words)
    assert ("Can you take" in dispatch.text, "orden de trabajo" in told.text) == (True, True)
    assert "jueves" in one(office.send(PLUMBER, read(THURSDAY), answering=dispatch)).text


def test_with_no_model_the_floor_pages_and_the_rest_goes_to_a_person(unwatched, read):
    assert "911" in one(to(TOMAS, unwatched.send(TOMAS, "I smell gas in the kitchen."))).text
    assert one(unwatched.send(IVY, "The tap drips.")).to == [RENA]


def test_one_thing_mended_beside_other_news_closes_no_order_for_two(office, read):
    both = "<fault plumbing> The [tap|thing] drips and the [bathtub|thing] is slow."
    job, _ = office.send(TOMAS, read(both))
    news = read("<fixed plumbing> The [tap|thing] is done. <other> I lacked a tool for the rest.")
    assert one(office.send(PLUMBER, news, answering=job)).to == [RENA]
    assert orders(office) == ["open"]


def test_a_yes_on_terms_lets_the_contractor_in_on_those_terms(office, read, report):
    mails = office.send(TOMAS, read("<hedge> Sure, if they knock loudly"), answering=report[1])
    assert "knock loudly" in one(to(PLUMBER, mails)).text


@pytest.mark.parametrize(
    "tagged",
    [
        "<time> Can I tour the flat [Wednesday|when] [4|when] [March at 11am|when]?",
        "<time> Can I tour the flat [Wednesday|when] <time> (my day off) [at 11am|when]?",
    ],
)
def test_a_time_that_is_marked_in_pieces_is_one_time(office, read, tagged):
    office.send(NELL, read(tagged, "lead"))
    assert [f"{tour['start']:%d %H:%M}" for tour in office.rows("tours")] == ["04 11:00"]


def test_staff_are_told_what_a_unit_owes(office, read):
    assert "$418.25" in office.ask(RENA, read("<balance> Steward, what does 2D owe?")).text
    assert "Which unit" in office.ask(RENA, read("<balance> Steward, what is owed?")).text


def test_staff_can_have_words_passed_to_a_lead_by_name(office, read):
    words = read("<seek> Is a flat free?", "lead")
    office.send(NELL, words, headers={"From": f"Nell Ito <{NELL}>"})
    mails = office.send(RENA, read("<tell> Steward, let [Nell|who] know [it has a porch|words]"))
    assert "porch" in one(to(NELL, mails)).text


def test_whom_staff_name_inside_a_fault_is_sent(office, read):
    words = "<fault general> Steward, get [Ember|who] to fix the [vent cover|thing] in 2D."
    assert "vent cover" in one(to(HEATING, office.send(COLM, read(words)))).text


def test_a_vendor_can_take_back_done_but_not_the_teams_closing(office, read, report):
    office.send(PLUMBER, read("<fixed> All done."), answering=report[0])
    told = one(office.send(PLUMBER, read(f"<chat> Wrong job. {THURSDAY}"), answering=report[0]))
    assert ("open again" in told.text, "Thursday" in told.text) == (True, True)
    assert orders(office) == ["open"]
    office.send(RENA, "Steward, close WO-1001")
    assert one(office.send(PLUMBER, read(THURSDAY), answering=report[0])).to == [RENA]
    assert orders(office) == ["closed"]


def test_a_vendors_own_mail_counts_for_the_order_whose_thing_it_names(unwatched, read):
    unwatched.send(TOMAS, read(SINK))
    assert one(unwatched.send(PLUMBER, read(THURSDAY, "vendor"))).to == [RENA]
    words = read("<time> We'll see to the sink [Friday at 2pm|when].", "vendor")
    assert "Friday" in one(to(TOMAS, unwatched.send(PLUMBER, words))).text


@pytest.mark.parametrize(
    ("words", "statuses"),
    [
        ("<fixed> The radiator is quiet at last.", ["open", "closed"]),
        ("<fixed> No need for the plumber.", ["closed", "open"]),
        ("<fixed> Both are mended.", ["closed", "closed"]),
        ("<fixed> It is mended.", ["open", "open"]),
        ("<fixed> The [sink|thing] is fine. <unfixed partly> No radiator man.", ["closed", "open"]),
    ],
)
def test_news_is_checked_against_the_open_orders(office, read, words, statuses):
    told = one(to(TOMAS, office.send(TOMAS, read(f"{SINK}<fault hvac> A [radiator|thing] ticks."))))
    office.send(TOMAS, read(words), answering=told)
    assert orders(office) == statuses
    assert bool(office.statuses()) == ("closed" not in statuses)


@pytest.mark.parametrize(
    ("words", "start"),
    [
        ("<time> Same time, [the day after|when]?", "06 14:00"),
        ("<time> Could we do [a day earlier at 11am|when]?", "04 11:00"),
        ("<time> Make it [the day after tomorrow at 11am|when].", "04 11:00"),
        ("<time> I am busy at 2. Is [4|when] free?", "05 16:00"),
    ],
)
def test_a_new_time_is_counted_from_the_tour_that_stands(office, read, words, start):
    mails = office.send(NELL, read("<time> Can I tour the flat [Thursday at 2pm|when]?", "lead"))
    office.send(NELL, read(words, "lead"), answering=one(to(NELL, mails)))
    assert [f"{tour['start']:%d %H:%M}" for tour in office.rows("tours")] == [start]


def test_words_for_whoever_staff_send_go_with_the_order(office, read):
    words = "<fault hvac> Steward, get [Ember|who] to the [boiler|thing] in 2D "
    words += "<tell> and tell [them|who] [to ring twice|words]."
    assert "ring twice" in one(to(HEATING, office.send(COLM, read(words)))).text


def test_tell_somebody_to_is_an_order_where_the_model_is_unsure(office, read, report):
    words = read(f"{UNSURE} Steward, tell the plumber on WO-1001 to use the side gate.")
    assert "Use the side gate." in one(to(PLUMBER, office.send(RENA, words))).text


@pytest.mark.parametrize(
    ("sent", "is_sent"), [("Get Ember to mend", True), ("Not Ember for", False)]
)
def test_a_vendor_whom_the_model_takes_for_no_name_is_read_as_one(office, read, sent, is_sent):
    rest = "the [boiler|thing] in 2D."
    read(f"<fault hvac> Steward: {sent.replace('Ember', '[Marco|who]')} {rest}")
    mails = office.send(COLM, read(f"<fault hvac> Steward: {sent} {rest}"))
    assert bool(to(HEATING, mails)) is is_sent


def test_a_vendors_choice_of_times_is_put_to_the_tenant(office, read, report):
    words = read("<time> We have [Tuesday at 10am|when] or [Wednesday at 3pm|when].")
    told = one(office.send(PLUMBER, words, answering=report[0]))
    assert ("Tuesday" in told.text, "Wednesday" in told.text) == (True, True)
    asked = office.send(TOMAS, read("<time> [Wednesday at 3pm|when], please."), answering=told)
    office.send(PLUMBER, "Yes", answering=one(to(PLUMBER, asked)))
    assert "Wednesday" in office.rows("work-orders")[0]["visit"]


def test_the_team_reads_why_a_vendor_declines(office, read, report):
    words = read("<decline> We are booked until May.")
    assert "until May" in one(office.send(PLUMBER, words, answering=report[0])).text


def test_the_shortest_ok_lets_nobody_in(office, report):
    assert office.send(TOMAS, "k thx", answering=report[1]) == []
