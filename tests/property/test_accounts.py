"""Balances and renewals."""

import pytest

from tests.office import COLM, IVY, NELL, RENA, TOMAS, WEI, one, to

OWED = "How much do I owe?"
OPTIONS = "What are my options to renew my lease?"


def test_a_balance_comes_with_its_date_and_goes_to_its_tenant_alone(office):
    others = {"Cc": f"dad@family.example, {COLM}", "Reply-To": NELL}
    answer = office.ask(TOMAS, OWED, headers=others)
    assert "As of March 2, 2026, the balance due for 2D is $418.25." in answer.text


def test_a_credit_is_a_credit_and_the_terms_follow(office):
    terms = {"due_day": 1, "late_fee": "50", "grace_days": 5, "how_to_pay": "At pay.example."}
    office.restart(collections=terms)
    text = office.ask(WEI, OWED).text
    assert "a credit of $75.00" in text
    assert all(fact in text for fact in ("the 1st", "$50.00", "5 days", "At pay.example."))


def test_a_third_party_learns_nothing_not_even_who_lives_there(office, read):
    known, unknown = (
        office.ask(
            NELL, read(f"<chat> This is {who}. <balance> What rent do I owe?", "balance")
        ).text
        for who in ("Tomas Reyes, 2D", "Kip Varga, 9Z")
    )
    assert known == unknown
    assert "$" not in known


def test_a_forged_tenant_gets_no_figure_and_the_owner_is_told_why(office):
    asked = one(office.send(TOMAS, OWED, forged=True))
    assert asked.to == [RENA]
    assert "Not verified" in asked.text


@pytest.mark.parametrize(
    "text",
    [
        "My balance is wrong, I was charged twice.",
        "I can't pay my balance in full. Can I get a payment plan?",
        "What is my balance? My lawyer needs it.",
    ],
)
def test_trouble_goes_to_a_person_without_a_figure(office, text):
    mails = office.send(TOMAS, text)
    assert "$418.25" in one(to(RENA, mails)).text
    assert not [mail for mail in to(TOMAS, mails) if "418.25" in mail.text]


def test_a_figure_goes_stale_after_seven_days(office):
    office.wait(days=7)
    assert "$418.25" in office.ask(TOMAS, OWED).text
    office.wait(days=1)
    assert "8 days old" in one(office.send(TOMAS, OWED)).text


def test_a_former_tenant_is_not_given_the_next_ones_balance(office):
    leases = f"2D,Nell Marsh,{NELL},2024-06-01,2025-05-31\n2D,Tomas Reyes,{TOMAS},2025-06-01,\n"
    office.load("tenants", f"unit,name,email,lease_start,lease_end\n{leases}")
    assert not [mail for mail in office.send(NELL, OWED) if "418.25" in mail.text]


def chosen(office):
    return [row["months"] for row in office.rows("offers") if row["status"] == "chosen"]


def test_a_term_is_chosen_and_changed_only_after_a_read_back(office):
    quote = office.ask(IVY, OPTIONS, "Lease")
    assert all(fact in quote.text for fact in ("$1,245.00", "$1,310.00", "March 31"))
    read_back = office.ask(IVY, "I'll take the 12 months", answering=quote)
    assert "YES" in read_back.text
    assert chosen(office) == []
    mails = office.send(IVY, "Yes, 12 months", answering=read_back)
    assert "12 months" in one(to(RENA, mails)).text
    done = one(to(IVY, mails))
    assert office.send(IVY, "Thanks!", answering=done) == []
    again = office.ask(IVY, "Actually, please switch me to 6 months.", answering=done)
    assert "in place of 12 months" in again.text
    assert chosen(office) == [12]
    office.send(IVY, "yes", answering=again)
    assert chosen(office) == [6]


def test_a_no_to_a_later_question_does_not_take_the_choice_back(office):
    read_back = office.ask(IVY, "I would like to renew my lease for 12 months.")
    done = one(to(IVY, office.send(IVY, "yes", answering=read_back)))
    asking_entry = one(to(IVY, office.send(IVY, "My toilet is leaking.", answering=done)))
    office.send(IVY, "No", answering=asking_entry)
    assert (chosen(office), office.rows("work-orders")[0]["may_enter"]) == ([12], False)


def test_nobody_but_the_verified_tenant_can_say_yes(office):
    read_back = office.ask(IVY, "I would like to renew my lease for 12 months.")
    office.send(IVY, "yes", answering=read_back, forged=True)
    office.send(TOMAS, "yes", answering=read_back)
    office.send(NELL, "yes", answering=read_back)
    assert chosen(office) == []


def test_a_renewal_signed_meanwhile_is_not_changed(office):
    read_back = office.ask(IVY, "I would like to renew my lease for 6 months.")
    office.load("offers", "unit,months,rent,expires,status\n1C,12,1245,2026-03-31,signed\n")
    assert "signed meanwhile" in office.ask(IVY, "yes", answering=read_back).text


def test_a_signed_renewal_says_so(office):
    assert "already signed" in office.ask(TOMAS, OPTIONS).text


def test_haggling_and_lapsed_offers_go_to_a_person_with_the_facts(office):
    quote = office.ask(IVY, OPTIONS)
    asked = one(office.send(IVY, "Could you do $1,200?", answering=quote))
    assert asked.to == [RENA]
    assert "12 months at $1,245.00" in asked.text
    office.wait(days=31)
    assert to(IVY, office.send(IVY, OPTIONS)) == []


def test_a_question_beside_the_renewal_is_answered_from_policy(office):
    quote = office.ask(IVY, OPTIONS)
    assert "rear lot" in office.ask(IVY, "Is there parking?", answering=quote).text


def test_a_yes_beside_another_request_is_not_lost_in_silence(office):
    read_back = office.ask(IVY, "I would like to renew my lease for 12 months.")
    answer = office.ask(IVY, "Yes please! Also when is recycling picked up?", answering=read_back)
    assert "Wednesday" in answer.text
    assert "not recorded yet" in answer.text
    office.send(IVY, "YES", answering=answer)
    assert chosen(office) == [12]


def test_a_question_about_money_that_is_not_the_balance_does_not_get_the_balance(office):
    rent = office.ask(TOMAS, "How much is my monthly rent?").text
    assert ("$1,540.00" in rent, "$418.25" in rent) == (True, False)
    assert one(office.send(TOMAS, "How do I pay the rent?")).to == [RENA]
    told = one(to(IVY, office.send(IVY, "My toilet is clogged.")))
    assert one(office.send(IVY, "Will I be charged for this?", answering=told)).to == [RENA]


def test_a_fee_that_is_only_the_reason_for_asking_does_not_hide_the_figure(office):
    mails = office.send(TOMAS, "I don't want a late fee. What is my total?")
    assert "$418.25" in one(to(TOMAS, mails)).text
    assert to(TOMAS, office.send(TOMAS, "Is there a late fee? How much is it?")) == []


def test_a_no_that_names_another_term_chooses_it(office):
    read_back = office.ask(IVY, "I would like to renew my lease for 6 months.")
    again = office.ask(IVY, "Hmm, no, make it 12", answering=read_back)
    office.send(IVY, "Yes please", answering=again)
    assert chosen(office) == [12]


def test_the_end_of_a_lease_is_told_without_an_offer(office):
    assert "September 30, 2026" in office.ask(WEI, "When does my lease end?").text


def test_a_wish_to_be_released_early_is_not_answered_with_the_leases_end(office, also_read):
    wish = also_read("<renew> Would you consider releasing me early, and on what terms?", "renewal")
    assert to(RENA, office.send(WEI, wish))
    question = also_read("<renew> When is my lease up?", "renewal")
    assert "September 30, 2026" in office.ask(WEI, question).text


def test_what_a_tenant_asks_about_leaving_is_answered_and_a_person_still_hears(office, also_read):
    policy = "Give us 60 days' written notice."
    office.load("policies", f"question,answer\nHow much notice do I give to move out?,{policy}\n")
    words = also_read("<renew> We are not renewing. How much notice do you need?", "renewal")
    mails = office.send(WEI, words)
    assert to(RENA, mails)
    assert [policy in mail.text for mail in to(WEI, mails)] == [True]
