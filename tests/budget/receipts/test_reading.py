from dataclasses import replace
from datetime import date
from io import BytesIO

import pytest
from hypothesis import given
from hypothesis import strategies as st
from pypdf import PdfWriter

from steward.core import stored
from steward.core.money import Money
from steward.desks.budget.receipts.reading import read_receipt
from steward.desks.budget.receipts.receipt import Receipt, ReceiptItem
from steward.desks.budget.receipts.sources import MOST_LINES, MOST_TEXT
from steward.mail import pdf as limits
from steward.mail import read
from tests.budget.receipts.forwarding import (
    CLIENTS,
    Letter,
    gmail,
    mail,
    message,
    outlook,
    pdf,
    pdf_of_drawings,
)

TODAY = date(2026, 3, 20)
SENT = date(2026, 3, 4)
TILL = "Okafor Hardware\nReceipt\nWood screws | $6.49\nTax | $0.51\nTotal | $7.00"
LETTER = Letter("Okafor Hardware <till@okafor.example>", "Your receipt", SENT, TILL)
SCREWS = Receipt(
    "Okafor Hardware", SENT, Money(-700, "USD"), (ReceiptItem("Wood screws", Money(649, "USD")),)
)


def reading(forwarded):
    return read_receipt(forwarded, "USD", TODAY)


def of_body(body):
    return reading(outlook(replace(LETTER, body=body)))


def of_files(*files):
    return reading(mail("for the budget", text="Here you go", files=files))


@pytest.mark.parametrize(
    ("body", "charged"),
    [
        ("Subtotal $40.00\nTax $3.00\nTotal $43.00\nTip $7.00", "50.00"),
        ("Subtotal $40.00\nTax $3.00\nTotal $50.00\nTip $7.00", "50.00"),
        ("Total $43.00\nTip $7.00\nTotal $50.00", "50.00"),
        ("Total $43.00\nGift card $13.00\nVisa 4417 $30.00", "30.00"),
        ("Lamp $43.00\nTotal $43.00\nStore credit -$3.00", "40.00"),
        ("Gift card $25.00\nTotal $25.00", "25.00"),
        ("Total $9.00\nCash $20.00\nChange $11.00", "9.00"),
        ("Total $9.00\nA late payment of $25.00 is charged after 30 days.", "9.00"),
        ("Total Care Mouthwash 1L $6.00\nTotal $6.50\nTotal Wine voucher $5.00", "6.50"),
    ],
)
def test_the_total_is_what_the_card_paid(body, charged):
    assert of_body(body).total == -Money.of(charged, "USD")


def test_a_pdf_needs_no_forward_and_is_dated_today_if_it_has_no_date():
    assert of_files(pdf(TILL)) == replace(SCREWS, date=TODAY)


def test_the_receipt_is_found_behind_the_terms_and_on_a_second_page():
    files = pdf("Terms of sale"), pdf("Okafor Hardware\nReceipt\nWood screws | $6.49", "Total $7")
    assert of_files(*files) == replace(SCREWS, date=TODAY)


def test_an_attachment_gives_the_items_that_its_mail_leaves_out():
    assert reading(gmail(replace(LETTER, form="pdf", cover="Total: $7.00"))) == SCREWS


@pytest.mark.parametrize("first", [gmail, outlook])
@pytest.mark.parametrize("second", CLIENTS)
def test_a_receipt_passed_on_by_both_partners_is_still_the_shops(first, second):
    once = first(LETTER, note="This was $3.00 off")
    body = f"{once.text}\n\n{once.history}"
    assert reading(second(Letter("Ben <ben@home.test>", once.subject, TODAY, body))) == SCREWS


def test_a_german_client_gives_the_name_and_the_day():
    text = (
        "Von: Okafor Hardware <till@okafor.example>\nGesendet: Mittwoch, 4. März 2026 09:14\n"
        f"An: ana@home.test\nBetreff: Your receipt\n\n{LETTER.text}"
    )
    assert reading(mail("WG: Your receipt", text=text)) == SCREWS


def test_a_persons_own_words_are_no_receipt():
    assert reading(mail("Receipt", text=LETTER.text)) is None


@pytest.mark.parametrize("client", CLIENTS)
def test_our_own_mail_is_no_receipt(client):
    assert reading(client(replace(LETTER, sender="Steward <budget@home.test>"))) is None


def test_a_quoted_receipt_in_a_reply_is_not_read_again():
    quote = "".join(f"> {line}\n" for line in LETTER.text.splitlines())
    text = f"ok\n\nOn Mar 4, 2026 at 9:00 AM Okafor <till@okafor.example> wrote:\n{quote}"
    assert reading(mail("Re: Your receipt", text=text)) is None


def locked(password):
    writer, file = PdfWriter(clone_from=BytesIO(pdf(TILL))), BytesIO()
    writer.encrypt(user_password=password, owner_password="shop")
    writer.write(file)
    return file.getvalue()


def test_a_pdf_that_is_locked_only_against_editing_is_read():
    assert of_files(locked("")).total == SCREWS.total


UNREAD = {
    "scan": lambda: pdf_of_drawings([b"q 612 0 0 792 0 0 cm BI /W 1 /H 1 /BPC 8 /CS /G ID x EI Q"]),
    "password": lambda: locked("secret"),
    "cut off": lambda: pdf(TILL)[:300],
    "too many pages": lambda: pdf(TILL, *["Terms"] * limits.MOST_PAGES),
    "too large": lambda: pdf(TILL) + b"\n" * limits.MOST_BYTES,
    "too much drawing": lambda: pdf(TILL, "x" * limits.MOST_DRAWING),
}


@pytest.mark.parametrize("kind", UNREAD)
def test_a_pdf_without_text_or_past_a_limit_is_no_receipt(kind):
    assert of_files(UNREAD[kind]()) is None


def test_the_limits_themselves_are_allowed():
    assert of_files(pdf(TILL, *["Terms"] * (limits.MOST_PAGES - 1))).total == SCREWS.total
    assert of_body(TILL + "\nterms" * (MOST_LINES - 5)) == SCREWS
    assert of_body(TILL + "\nterms" * (MOST_LINES - 4)) is None
    assert of_body(TILL + f"\n{'x' * 100}" * (MOST_TEXT // 100)) is None


def test_names_lose_links_formulas_and_invisible_characters():
    receipt = of_body("=Lamp\u202e https://evil.example/x ben@evil.example $5.00\nTotal $5.00")
    assert receipt.memo == "Lamp"


def test_a_long_memo_names_what_fits_and_counts_the_rest():
    items = tuple(
        ReceiptItem(f"Brass hinge number {n} with screws and washers", None) for n in range(9)
    )
    memo = replace(SCREWS, items=items).memo
    assert memo.startswith("Brass hinge number 0 with…, Brass hinge number 1 with…, ")
    assert memo.endswith("number 5 with… and 3 more")
    assert replace(SCREWS, items=()).memo == ""
    assert replace(SCREWS, items=SCREWS.items * 2).memo == "Wood screws"


def test_a_receipt_is_stored_as_plain_data():
    assert stored.load(stored.dump(SCREWS), [Receipt]) == SCREWS


PIECES = st.sampled_from(
    [
        *("Total", "Tip", "Gift card", "Visa", "Subtotal", "Refund", "Qty: 0", "2 x", "Lamp "),
        *("$", "€", "USD", "0.00", "-", "1,5", "9" * 20, "$5.00", "12.50", "$0.00", "(", ")"),
        *("31/02/2026", "Mar 1, 2026", "0000-00-00", "Order #12345", "From: ", "Subject: ", "٣"),
        *("\n", "\n", " ", " ", " | "),
    ]
)
NAMES = st.text(st.characters(exclude_categories=["Cs", "Cc", "Zl", "Zp"]), max_size=60)


@given(st.lists(PIECES | NAMES, max_size=40).map("".join), NAMES, st.sampled_from(["USD", "JPY"]))
def test_any_text_gives_nothing_or_a_tidy_receipt(body, name, currency):
    text = f"From: {name} <a@shop.example>\nSent: x\nSubject: Receipt\n\n{body}\nTotal 5.00"
    forwarded = read(message("FW: Receipt", text=text).as_bytes())
    if receipt := read_receipt(forwarded, currency, TODAY):
        assert receipt.total
        assert receipt.total.currency == currency
        assert 0 < len(receipt.merchant) <= 50
        assert len(receipt.memo) <= 200
        assert (receipt.merchant + receipt.memo).isprintable()


@pytest.mark.parametrize(
    "body",
    [
        "Subtotal $30.00\nPoints: -$4.00\nTotal $26.00\nTotal paid by Reward Points: -$4.00",
        "Total $30.00\nAmount paid with gift card: $4.00",
        "Total paid in miles $4.00\nGrand total $26.00",
        "Total $30.00\nPaid with points $4.00\nPaid with Rewards Visa $26.00",
    ],
)
def test_what_points_paid_is_not_the_charge(body):
    assert of_body(body).total == Money(-2600, "USD")


@pytest.mark.parametrize(
    ("body", "items"),
    [
        ("Order value: $8.64\nTea strainer $8.00\nTax $0.64\nTotal $8.64", ["Tea strainer"]),
        ("Worth: $8.00\n1 copy of: Tea strainer\nSent out by: Pots Ltd\n$8.00\nTotal $8.00",
         ["Tea strainer"]),
        ("Total $40.00\nPaid by Visa $40.00\nPicked for spring\nTrowel $12.00", []),
        ("Total $40.00\nOthers loved\nTrowel $12.00\nHose reel $55.00", []),
        ("Total $40.00\nTrowel $12.00\nHose $28.00\nOthers loved\nRake $9.00", ["Trowel", "Hose"]),
    ],
)  # fmt: skip
def test_neither_a_label_nor_an_advert_is_an_item(body, items):
    assert [item.name for item in of_body(body).items] == items


@pytest.mark.parametrize("heading", ["Order #", "Order number: ", "Bestellnummer: "])
@pytest.mark.parametrize(
    ("above", "below"), [("", ""), ("Grand total $31.00", ""), ("", "Grand total $31.00")]
)
def test_each_order_of_a_mail_is_a_receipt(heading, above, below):
    orders = [("7001", "Twine", "4.00"), ("7002", "Shears", "19.00"), ("7003", "Seeds", "8.00")]
    parts = [f"{heading}{n}\n{name} ${price}\nTotal ${price}" for n, name, price in orders]
    first = of_body("\n".join([above, *parts, below]))
    read = [(r.order, r.memo, (-r.total).plain()) for r in (first, *first.others)]
    assert read == orders


def test_each_pdf_with_a_total_of_its_own_is_a_receipt():
    other = TILL.replace("6.49", "8.49").replace("7.00", "9.00")
    first = of_files(pdf(TILL), pdf(other), pdf(TILL + "\nCopy"))
    assert [receipt.total.plain() for receipt in (first, *first.others)] == ["-7.00", "-9.00"]


def test_each_mail_that_is_forwarded_as_an_attachment_is_read():
    outer = message("Fwd: receipts", text="")
    for body in (TILL, "See you soon", TILL.replace("7.00", "9.00")):
        text = body.replace(" | ", " ")
        outer.add_attachment(message("Your receipt", text=text, sender=LETTER.sender))
    first = reading(read(outer.as_bytes()))
    assert [receipt.total.plain() for receipt in (first, *first.others)] == ["-7.00", "-9.00"]
