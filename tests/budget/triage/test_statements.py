"""What an imported file adds, and which of it is spending."""

import pytest

from steward.desks.budget.transaction_types import reads_as_transfer
from tests.household import one, usd


def new_rows(couple):
    return [row for row in couple.rows("transactions") if "history" not in row["status"]]


def test_look_alikes_are_all_kept_and_importing_again_adds_nothing(couple):
    fares = "date,payee,amount\n2026-02-27,BUS,-2.75\n2026-03-01,BUS,-2.75\n2026-03-01,BUS,-2.75\n"
    said = [
        couple.load("transactions", text) for text in (fares, fares, f"{fares}2026-03-01,BUS,-2.75")
    ]
    assert [line.split()[1] for line in said] == ["3", "0", "1"]


def test_an_id_that_a_bank_used_twice_keeps_both(couple):
    couple.post_charges("SHOP,-60.00,77", "FOREIGN FEE,-1.80,77", header="payee,amount,id")
    assert len(new_rows(couple)) == 2


def test_the_two_legs_of_a_transfer_are_one_pair_with_no_category(couple):
    header = "payee,amount,account"
    assert couple.post_charges("HARBOR VISA EPAYMENT 8812,-500.00,Checking", header=header) == []
    couple.wait(days=2)
    assert couple.post_charges("ONLINE CREDIT,500.00,Visa", header=header) == []
    assert [(row["category"], row["status"]) for row in new_rows(couple)] == [
        (None, ["transfer"])
    ] * 2


def test_a_leg_that_was_asked_about_is_dropped_when_its_pair_comes(couple):
    header = "payee,amount,account"
    proposal = one(couple.post_charges("HARBOR BANK,-500.00,Checking", header=header))
    assert couple.post_charges("DEPOSIT,500.00,Savings", header=header) + couple.wait(days=9) == []
    assert [row["status"] for row in new_rows(couple)] == [["transfer"]] * 2
    couple.ask("repairs", proposal)
    assert new_rows(couple)[0]["category"] == "Repairs"


@pytest.mark.parametrize("inflow", ["ZELLE FROM GRANDMA", "ACME PAYROLL", "REI REFUND", "JO SMITH"])
def test_equal_amounts_by_chance_are_no_transfer(couple, inflow):
    rows = ("COMCAST PAYMENT,-150,Card", f"{inflow},150,Checking")
    assert len(couple.post_charges(*rows, header="payee,amount,account")) == 2


@pytest.mark.parametrize(
    ("payee", "is_transfer"),
    [
        ("Transfer : Savings", True),
        ("ONLINE TRANSFER TO SAV ...4410", True),
        ("AMEX EPAYMENT ACH PMT", True),
        ("CAPITAL ONE ONLINE PMT", True),
        ("TRANSFER TO LANDLORD ACCT 5521", False),
        ("AUTOPAY PAYMENT GEICO", False),
        ("VERIZON WIRELESS PAYMENT - THANK YOU", False),
        ("CHASE CREDIT CRD AUTOPAY PPD ID: 4760039224", True),
        ("Credit Card Payment", True),
        ("Payment to Chase card ending in 1234", True),
        ("CARD PAYMENT TO TESCO", False),
        ("VISA PAYMENT TO OTTER CAFE", False),
        ("ZELLE TRANSFER TO JO SAVINGS", False),
        ("CITY TRANSFER STATION", False),
        ("WATER CO AUTOPAY", False),
    ],
)
def test_transfers_by_their_wording(payee, is_transfer):
    assert reads_as_transfer(payee, usd(-100)) is is_transfer
    assert reads_as_transfer("PAYMENT THANK YOU - WEB", usd(100))


def test_a_pending_charge_is_asked_about_once_after_it_posts(couple):
    header = "payee,amount,id,status"
    assert couple.post_charges("OTTER CAFE,-31.00,p1,pending", header=header) == []
    couple.wait(days=2)
    assert (
        "$37.00"
        in one(couple.post_charges("SQ *OTTER CAFE 12,-37.00,x9,posted", header=header)).text
    )
    assert len(new_rows(couple)) == 1


def test_a_refund_goes_back_where_its_purchase_went(couple):
    couple.ask("gifts", one(couple.post_charges("FERNHILL MARKET,-80.00")))
    couple.wait(days=30)
    refund = one(couple.post_charges("REFUND FERNHILL MARKET,80.00"))
    assert "Gifts?" in refund.text
    assert "refund" in refund.text
    couple.ask("ok", refund)
    assert couple.balances()["Gifts"] == 300


def test_other_money_is_income_and_changes_no_envelope(couple):
    before, proposal = couple.balances(), one(couple.post_charges("ACME DIVIDEND,18.00"))
    assert "deposit $18.00" in couple.ask("ok", proposal).text
    assert (couple.category(18), couple.balances()) == ("Income", before)


def test_a_category_in_the_file_is_a_persons_filing_unless_it_is_the_banks(couple):
    header = "payee,amount,category"
    assert couple.post_charges("OTTER CAFE,-5.00,gifts", header=header) == []
    assert couple.balances()["Gifts"] == 295
    banks = ("OTTER CAFE,-6.00,Food & Drink", "FERNHILL MARKET,-7.00,Groceries")
    assert len(couple.post_charges(*banks, header=header)) == 2
    couple.edit(7, "Pets")
    couple.post_charges(banks[1], header=header)
    assert couple.category(7) == "Pets"


def test_a_payee_that_is_now_read_as_the_memo_is_still_known(couple):
    couple.post_charges("Invoice 12,-29.00")
    couple.post_charges("Invoice 12,-29.00,Quill Ltd", header="details,amount,beneficiary")
    assert len(new_rows(couple)) == 1


def test_a_cancelled_row_is_not_counted_as_added(couple):
    file = "date,payee,amount,state\n2026-03-01,Inn,-9,COMPLETED\n2026-03-01,Spa,-4,REVERTED"
    said = couple.load("transactions", file)
    assert said.endswith("1 added, 0 known already. Left out as cancelled: 1.")
