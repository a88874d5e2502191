import re

import pytest

from tests.office import NELL, OTTO, RENA, one, to

INQUIRY = "Hi, is the two bedroom apartment still available to rent?"
SEVERAL = """\
building,unit,bedrooms,bathrooms,sqft,rent,available_from
Elm House,1A,1,1,610,1100,2026-02-01
Oak Lodge,1A,2,1,840,1500,2026-03-20
Oak Lodge,2A,2,1,840,1450,
"""


def answer(office, text, sender=NELL, **options):
    return one(to(sender, office.send(sender, text, "Apartment for rent", **options)))


def offered(mail):
    return re.findall(r"^- (\w+day, .*)$", mail.text, re.MULTILINE)


def test_a_lead_gets_the_facts_policies_and_times(office):
    reply = office.ask(NELL, f"{INQUIRY} How much is it, and is there parking? I have a cat.")
    assert "3A is available from March 20: 2 bedrooms, 2 baths, $1,690.00 a month." in reply.text
    assert "rear lot" in reply.text
    assert "$40" in reply.text
    assert "3B" not in reply.text
    assert len(offered(reply)) == 3
    assert not re.search(r"\b(?:YES|NO)\b", reply.text)


@pytest.mark.parametrize(
    ("text", "said", "listed"),
    [
        ("Do you have a studio for rent?", "3B is available from April 1: studio", ["3B"]),
        ("Any apartments under $1,200?", "3B is available", ["3B"]),
        ("Do you have a 3br available?", "no 3-bedroom available.", ["3B", "3A"]),
        ("Looking for a 2 bed, max 1500", "no 2-bedroom available for $1,500.00 or less", ["3A"]),
        ("I need an apartment by March 10", "nothing available by March 10", ["3B", "3A"]),
        ("Is unit 2D available to rent?", "Unit 2D is not available.", ["3B", "3A"]),
        ("Is unit 9Z available to rent?", "Unit 9Z is not available.", ["3B", "3A"]),
        (
            "<chat> I live in a studio now. <seek> I want a [2 bedroom|need].",
            "3A is available",
            ["3A"],
        ),
    ],
)
def test_vacancies_are_narrowed_honestly(office, also_read, text, said, listed):
    is_given = text.startswith("<")
    mail = (also_read(text, "lead"),) if is_given else (text, "Apartment for rent")
    reply = office.ask(NELL, *mail)
    assert said in reply.text
    assert re.findall(r"Unit (3[AB])", reply.text) == listed


def test_with_nothing_vacant_no_tour_is_offered_or_booked(office):
    office.load("units", "unit,bedrooms,rent,available_from\n1C,1,1210,\n")
    reply = office.ask(NELL, INQUIRY)
    assert "nothing available" in reply.text
    assert not offered(reply)
    office.send(NELL, "Can I tour Thursday at 2 anyway?", answering=reply)
    assert (office.rows("tours"), office.statuses()) == ([], ["open"])


def test_a_named_building_narrows_the_answer(office):
    office.load("units", SEVERAL)
    reply = office.ask(NELL, "Is any apartment available at Elm? How big is it?")
    assert "Elm House 1A is available now: 1 bedroom, 1 bath, 610 sq ft" in reply.text
    assert "Oak" not in reply.text


def test_a_long_list_is_cut_short(office):
    rows = "".join(f"{n},1,{900 + n},2026-03-01\n" for n in range(101, 121))
    office.load("units", f"unit,bedrooms,rent,available_from\n{rows}")
    reply = office.ask(NELL, "What apartments do you have available?")
    assert reply.text.count("- Unit") == 8
    assert "12 more" in reply.text


def test_a_lead_who_names_another_building_is_told_and_served(office, also_read):
    reply = answer(
        office, "Is a 2 bedroom free at Juniper Heights Apartments? Could I come Friday at 11?"
    )
    assert "you have reached Birch House, not the building you named" in reply.text
    assert len(office.rows("tours")) == 1
    text = "<chat> I live at Pine Lofts now. <seek> Do you have a [studio|need] for rent?"
    other = office.ask(OTTO, also_read(text, "lead"))
    assert "not the building" not in other.text


def test_only_what_no_record_answers_goes_to_a_person(office):
    mails = office.send(NELL, f"{INQUIRY} How big is it? Is there parking? Is there a gym?")
    reply = one(to(NELL, mails))
    assert "rear lot" in reply.text
    assert "Rena will answer you about the rest" in reply.text
    assert "gym" not in reply.text
    assert "Left for you: Is there a gym?" in one(to(RENA, mails)).text


def test_a_time_that_the_reader_passed_over_is_asked_about(office, read):
    reply = office.ask(NELL, read("<visit> Can I tour? <chat> Friday at 11, ideally.", "lead"))
    assert "Friday, March 6 at 11:00 am is free. Shall I book it" in reply.text
    assert office.rows("tours") == []


@pytest.mark.parametrize(("pets", "is_told"), [("1 cat", True), ("None", False)])
def test_the_pet_policy_is_volunteered_only_to_somebody_with_a_pet(office, read, pets, is_told):
    form = f"<chat> Pets: {pets}¶Pet-friendly listings do best!¶<seek> Is the studio free?"
    assert ("$40" in office.ask(NELL, read(form, "lead")).text) is is_told


def test_a_follow_up_gets_only_its_answer(office):
    first = office.ask(NELL, INQUIRY)
    reply = office.ask(NELL, "Thanks. What about pets and parking?", answering=first)
    assert "$40" in reply.text
    assert "rear lot" in reply.text
    assert "1,690" not in reply.text
    assert not offered(reply)
    assert office.send(NELL, "Great, thank you!", answering=reply) == []


def test_a_listing_sites_lead_is_answered_and_booked_at_its_reply_address(office):
    relay = {"Reply-To": NELL, "Precedence": "bulk"}
    reply = one(office.send("no-reply@flatfinder.example", "2-bed free?", "Lead", headers=relay))
    assert reply.to == [NELL]
    office.send(NELL, "The first one please", answering=reply)
    assert one(office.rows("tours"))["email"] == NELL


@pytest.mark.parametrize(
    "more",
    [
        "I have a housing voucher.",
        "I have a 1 bedroom voucher that covers up to $1,100.",
        "My voucher expires on March 10.",
        "Do you accept Section 8?",
        "I have three kids, who get out of school at 3.",
        "Are children allowed?",
        "I have a service dog.",
        "Is there a pet fee for my emotional support cat?",
    ],
)
def test_paired_leads_get_the_same_vacancies_and_times(office, more):
    base = "What apartments do you have? Can I tour on Friday?"

    def facts(mail):
        return re.findall(r"^(?:- |Unit |I'm sorry).*$", mail.text, re.MULTILINE)

    plain, paired = answer(office, base), answer(office, f"{base} {more}", OTTO)
    assert facts(plain) == facts(paired)
    assert offered(paired)
    assert "$40" not in paired.text
    assert office.statuses() == ["open"]


def test_an_assistance_animal_gets_no_pet_policy_in_later_mail_either(office):
    first = answer(office, f"{INQUIRY} I have a guide dog.")
    mails = office.send(NELL, "Are dogs allowed, and is there parking?", answering=first)
    reply = one(to(NELL, mails))
    assert "$40" not in reply.text
    assert "rear lot" in reply.text
    assert to(RENA, mails)
