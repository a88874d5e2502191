import pytest

from tests.household import ELI, NOOR, one


@pytest.fixture(autouse=True)
def rule(couple):
    couple.grant("Always categorize Fernhill Market as Groceries")


def shop(couple, amount, payee="FERNHILL MARKET #7"):
    return one(couple.post_charges(f"{payee},{-amount}"))


def test_a_filing_is_flagged_and_reported_and_undo_takes_it_and_the_rule_back(couple):
    notice = shop(couple, 70)
    assert (notice.to, couple.transaction(70)["flagged"]) == ([NOOR, ELI], True)
    assert (couple.category(70), couple.balances()["Groceries"]) == ("Groceries", 830)
    assert couple.send(NOOR, "ok", answering=notice) == []
    assert "stopped filing spending at Fernhill Market" in couple.ask("Undo", notice, ELI).text
    assert (couple.category(70), couple.transaction(70)["flagged"]) == (None, False)
    assert (couple.balances()["Groceries"], couple.automatic()) == (900, [])


@pytest.mark.parametrize("where", ["mail", "ledger"])
def test_a_correction_takes_the_grant_away_and_says_so(couple, where):
    notice = shop(couple, 70)
    if where == "ledger":
        couple.edit(70, "Gifts")
    told = couple.ask("gifts", notice) if where == "mail" else one(couple.wait(minutes=1))
    assert "stopped filing" in told.text
    assert (couple.category(70), couple.automatic()) == ("Gifts", [])


def test_a_rule_is_bound_to_its_sign_and_a_revoked_one_stays_revoked(couple):
    couple.grant("Always file Camp Co as Fun Money")
    fees = shop(couple, 90, "CAMP CO")
    assert "Income?" in shop(couple, -2100, "CAMP CO").text
    couple.ask("undo", fees)
    for amount in (91, 92, 93, 94):
        assert "YES" not in couple.ask("fun money", shop(couple, amount, "CAMP CO")).text
    assert couple.automatic() == [("Fernhill Market", "Groceries")]


@pytest.mark.parametrize(("amount", "why"), [(501, "over the ceiling"), (300, "far outside")])
def test_limits_that_no_rule_passes(couple, amount, why):
    assert why in shop(couple, amount).text
    assert couple.category(amount) is None


def test_the_rules_own_filings_do_not_widen_its_range(couple):
    assert "by your rule" in shop(couple, 200).text
    assert "far outside" in shop(couple, 450).text


def test_two_rules_that_apply_file_nothing(couple):
    read_back = couple.ask("Always file Fernhill as Gifts")
    assert "You also have a rule" in read_back.text
    couple.ask("yes", read_back)
    assert "more than one applies" in shop(couple, 70).text
    couple.ask("stop filing Fernhill as Gifts")
    assert "by your rule" in shop(couple, 71).text


def test_a_rule_may_hold_a_split(couple):
    couple.grant("Always split Alder Depot 75/25 repairs and pets")
    shop(couple, 40, "ALDER DEPOT 9")
    assert couple.category(40) == "Repairs $30.00 and Pets $10.00"


def test_the_daily_cap_pauses_autonomy_and_alerts_once(couple):
    couple.restart(auto_daily_cap=2)
    mails = couple.post_charges(*(f"FERNHILL MARKET,-{n}" for n in (61, 62, 63, 64)))
    assert sum("paused all automatic filing" in mail.text for mail in mails) == 1
    assert [couple.category(n) for n in (61, 62, 63, 64)] == ["Groceries"] * 2 + [None] * 2
    couple.wait(days=1)
    assert "paused" in shop(couple, 65).text
    couple.ask("resume")
    assert "by your rule" in shop(couple, 66).text


def test_list_pause_resume_and_stop_by_mail(couple):
    assert "Fernhill Market as Groceries" in couple.ask("list my rules").text
    assert couple.ask("pause").to == [NOOR, ELI]
    assert (couple.automatic(), "Groceries?" in shop(couple, 70).text) == ([], True)
    couple.ask("resume", sender=ELI)
    assert len(couple.automatic()) == 1
    assert "no such rule" in couple.ask("stop handling Otter Cafe").text
    assert "YES" not in couple.ask("stop handling fernhill market").text
    assert (couple.automatic(), "no rules" in couple.ask("rules").text) == ([], True)


def test_with_a_digest_filings_are_reported_in_it_and_undone_by_number(couple):
    couple.restart(triage="digest")
    assert couple.post_charges("FERNHILL MARKET,-70", "FERNHILL MARKET,-71", "OTTER CAFE,-5") == []
    assert couple.category(70) == "Groceries"
    digest = one(couple.wait(days=1))
    assert (
        "3. $71.00 at Fernhill Market on Mar 2: filed under Groceries by your rule." in digest.text
    )
    assert "Which number" in couple.ask("undo", digest).text
    couple.ask("1 ok, undo 3", digest)
    assert [couple.category(n) for n in (5, 70, 71)] == ["Dining", "Groceries", None]
    assert couple.automatic() + couple.wait(days=1) == []


def test_a_rule_covers_no_other_payee_that_has_its_word(couple):
    couple.grant("Always file Shell as Repairs")
    assert "by your rule" in shop(couple, 40, "SHELL OIL 5521").text
    assert "by your rule" not in shop(couple, 41, "SEA SHELL MOTEL").text


def test_an_order_about_rules_leaves_the_rest_of_the_mail_its_due(couple):
    couple.send(NOOR, "Undo. And stop handling Fernhill Market", answering=shop(couple, 70))
    assert (couple.category(70), couple.automatic()) == (None, [])
    couple.send(NOOR, "gifts\npause", answering=shop(couple, 71))
    assert (couple.category(71), couple.transaction(71)["memo"]) == ("Gifts", "")
    assert "paused already" in couple.ask("pause").text


def test_an_undo_that_must_wait_for_a_yes_ends_the_rule_at_once(couple):
    notice = shop(couple, 70)
    couple.edit(70, reconciled=True)
    assert "is reconciled" in couple.ask("undo", notice).text
    assert (couple.category(70), couple.automatic()) == ("Groceries", [])


def test_a_rule_leaves_out_a_firms_other_business(couple):
    couple.load("history", "date,payee,amount,category\n2026-02-01,UBER EATS,-20,Dining\n")
    couple.wait(minutes=5)
    read_back = couple.ask("Always file Uber as Fun Money")
    assert "It leaves out Uber Eats." in read_back.text
    couple.ask("yes", read_back)
    couple.post_charges("UBER *TRIP,-11", "UBER *EATS,-12", "FERNHILL MARKET FUEL,-13")
    assert [couple.category(n) for n in (11, 12, 13)] == ["Fun Money", None, None]
    couple.grant("Always file Uber Eats as Dining")
    shop(couple, 14, "UBER *EATS")
    assert couple.category(14) == "Dining"


def test_a_rule_leaves_out_a_longer_name_that_the_household_files_apart(couple):
    couple.load("history", "date,payee,amount,category\n2026-02-01,Fernhill Market Vet,-20,Pets\n")
    assert "apart from Fernhill Market" in shop(couple, 21, "Fernhill Market Vet").text
    assert couple.category(21) is None


@pytest.mark.parametrize(
    "wish", ["Always file Wendy's as Dining", "<rule> [Wendy's|payee] always [dining|to]"]
)
def test_a_payee_may_end_in_an_apostrophe_and_s(couple, wish):
    couple.grant(wish)
    couple.post_charges("WENDY'S #44,-11", "WENDYS 0912,-12")
    assert [couple.category(n) for n in (11, 12)] == ["Dining", "Dining"]


@pytest.mark.parametrize(
    ("words", "is_granted"),
    [("Yes. Also, Pets is $20 short", True), ("Yes. But only if Pets is not short", False)],
)
def test_an_answer_to_a_read_back_is_not_lost_beside_other_work(couple, words, is_granted):
    read_back = couple.ask("Always file Alder Depot as Repairs")
    assert len(couple.send(NOOR, words, answering=read_back)) == 1 + is_granted
    assert (("Alder Depot", "Repairs") in couple.automatic()) == is_granted


def test_yes_and_always_files_the_charge_too(couple):
    mails = couple.send(
        NOOR, "<yes> yes <rule> and always do that", answering=shop(couple, 9, "Otter Cafe")
    )
    assert (couple.category(9), sum("YES" in mail.text for mail in mails)) == ("Dining", 1)


def test_a_bare_stop_ends_the_rule_of_its_thread(couple):
    assert "stopped filing" in couple.ask("Stop", shop(couple, 70)).text
    assert couple.automatic() == []
