import pytest

from tests.office import IVY, NELL, OTTO, PLUMBER, RENA, TOMAS, one, to

ACE = "jobs@ace.example"


def vacancies(office, renter=NELL):
    return office.ask(renter, "What apartments are available?", "Hi").text


def test_a_unit_is_let_freed_and_given_another_rent(office):
    office.send(OTTO, "Can I see 3A on Thursday at 2?", "Tour")
    told = office.ask(RENA, "Steward, 3A is let. 5E is free from April 15.").text
    assert f"not cancelled the tours of {OTTO}" in told
    office.ask(RENA, "Steward, the rent of 5E is $2,125")
    offered = vacancies(office)
    assert "3A" not in offered
    assert "5E: 3 bedrooms, 2 baths, $2,125.00 a month, available from April 15" in offered


@pytest.mark.parametrize(
    "order",
    [
        "9Z is let",
        "5E is free from the spring",
        "the rent of 5E is 5",
        "no tours after 3pm on Thursday",
        "the visit for WO-1001 is Thursday",
        "use Nobody Known for plumbing from now on",
    ],
)
def test_what_cannot_be_worked_out_changes_nothing_and_says_what_is_needed(office, order):
    before = office.rows("units"), office.rows("vendors")
    assert "I have changed nothing" in office.ask(RENA, f"Steward, {order}").text
    assert (office.rows("units"), office.rows("vendors")) == before


def test_only_a_verified_colleague_changes_a_record(office):
    office.send(RENA, "Steward, 3A is let", forged=True)
    office.send(IVY, "Steward, 3A is let")
    assert "3A" in vacancies(office)


def test_a_new_vendor_gets_orders_only_after_a_yes(office):
    read_back = office.ask(RENA, f"Steward, use Ace Drains ({ACE}) for plumbing from now on")
    assert f"Ace Drains ({ACE}) gets all new plumbing work" in read_back.text
    assert to(PLUMBER, office.send(IVY, "The kitchen sink is leaking.", "Sink"))
    office.ask(RENA, "yes", answering=read_back)
    assert to(ACE, office.send(TOMAS, "The kitchen sink is leaking.", "Sink"))


def test_a_visit_that_was_phoned_in_reaches_the_resident(office):
    office.send(IVY, "The kitchen sink is leaking.", "Sink")
    sent = office.send(RENA, "Steward, the visit for WO-1001 is Thursday at 10")
    assert "Thursday, March 5, at 10:00 am" in one(to(IVY, sent)).text
    assert "Pipeworks comes for WO-1001" in one(to(RENA, sent)).text


def test_a_day_is_closed_for_tours_and_opened_again(office):
    assert "Thursday" in office.ask(RENA, "Steward, no tours on Thursday").text
    office.send(NELL, "Can I see the 2 bedroom on Thursday at 2?", "Tour")
    assert office.rows("tours") == []
    office.ask(RENA, "Steward, tours are back on Thursday")
    office.send(OTTO, "Can I see the 2 bedroom on Thursday at 2?", "Tour")
    assert one(office.rows("tours"))["email"] == OTTO


def test_who_is_behind_lists_the_debts_with_their_date(office):
    told = office.ask(RENA, "Steward, who is behind on rent?").text
    assert told == "As of March 2, 2026, $418.25 is owed by 1 unit:\n- 2D: $418.25"


def test_ordinary_words_are_understood_and_all_but_a_sure_letting_are_read_back(office):
    office.ask(RENA, "Steward, we signed a lease on 3A this morning.")
    assert "3A" not in vacancies(office)
    read_back = office.ask(RENA, "Steward, please put 5E back on the market.")
    assert "5E" not in vacancies(office, OTTO)
    office.ask(RENA, "yes", answering=read_back)
    assert "5E" in vacancies(office, "third@renters.example")


def test_talk_of_a_unit_changes_nothing(office):
    for words in (
        "Steward, has 3A been leased yet?",
        "Steward, 3A might get rented on Friday.",
        "Steward, if 3A is leased we can skip the advert.",
        "Steward, 3A has not been rented.",
        "Colm, 3A just got leased.",
    ):
        office.send(RENA, words)
    assert "3A" in vacancies(office)
