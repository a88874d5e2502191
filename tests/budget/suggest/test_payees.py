import pytest

from steward.desks.budget.suggest import is_mixed_merchant, payee_key, payee_name


@pytest.mark.parametrize(
    ("raw", "name"),
    [
        ("CORNER MARKET #118", "Corner Market"),
        ("CORNER MARKET#118 SPRINGFIELD IL", "Corner Market"),
        ("DEBIT CARD PURCHASE XXXXX1234 CORNER MARKET SAN MATEO CA 03/01", "Corner Market"),
        ("PURCHASE AUTHORIZED ON 03/01 CORNER MARKET 22 S123456 CARD 1234", "Corner Market"),
        ("SQ *BLUE HERON CAFE 0412", "Blue Heron Cafe"),
        ("TST* JOE'S DINER, LLC", "Joe's Diner"),
        ("AMZN Mktp US*2K4AB12C0", "Amazon"),
        ("NETFLIX.COM 555-010-0100 CA", "Netflix"),
        ("7-ELEVEN 30412", "7-Eleven"),
        ("CVS 0042", "CVS"),
        ("Zelle payment to PAT REED 1234567", "Pat Reed"),
        ("セブンイレブン 1234", "セブンイレブン"),
    ],
)
def test_a_bank_line_and_its_name_are_one_payee(raw, name):
    assert payee_name(raw) == name
    assert payee_key(raw) == payee_key(name) == payee_key(name.lower())


@pytest.mark.parametrize(
    "pair",
    [
        ("UBER *TRIP", "UBER *EATS"),
        ("COSTCO WHSE #12", "COSTCO GAS #12"),
        ("CITY OF ALDER TX", "CITY OF BIRCH TX"),
        ("12345", "67890"),
    ],
)
def test_different_payees_stay_apart(pair):
    assert payee_key(pair[0]) != payee_key(pair[1])


def test_mixed_merchants():
    mixed = ["AMZN Mktp US*2K4", "TARGET T-0912", "WAL-MART #5", "PAYPAL *MILL", "CHECK 1042", ""]
    plain = ["Corner Market", "Targeted Pest Control", "Applewood Dental", "Amazon Web Services"]
    assert [raw for raw in mixed + plain if is_mixed_merchant(raw)] == mixed
