"""Files of records that come to the office by mail."""

from datetime import timedelta
from email.utils import format_datetime

import pytest
import sqlalchemy as sa

from steward.runtime import effects
from steward.runtime.files import loading
from steward.store import erasing, schema
from tests.cli.test_commands import steward
from tests.office import COLM, IVY, NELL, PLUMBER, RECORDS, RENA, TOMAS, one, to
from tests.tables.saving import workbook

SYSTEM = "reports@rentbook.example"
OWING = "Unit,Balance Due\n1C,0\n2D,{}\n5E,0\n".format
TENANTS = RECORDS["tenants"]
MOVED = TENANTS.replace(TOMAS, "tomas@elsewhere.example")
ROLL = """\
Rent Roll
As of: 2026-03-02
Unit,BD/BA,Tenant,Status,Rent,Move-in,Past Due
1C,1/1,Ivy Okafor,Current,1210,2025-05-01,0
2D,2/1,Tomas Reyes,Current,1580,2025-06-01,12.00
3A,2/2,Nell Ng,Current,1690,2026-03-01,0
3B,0/1,,Vacant-Unrented,980,,
5E,3/2,Wei Lindqvist,Current,2050,2025-10-01,0
"""


@pytest.fixture
def office(office):
    office.restart(record_senders=[SYSTEM], digest=True)
    return office


def mail_file(office, *contents, sender=SYSTEM, text="Your report is attached.", **options):
    mail = office.write(sender, text, "Report", **options)
    for number, content in enumerate(contents, 1):
        is_text = isinstance(content, str)
        name = f"report{number}.{'csv' if is_text else 'xlsx'}"
        data = content.encode() if is_text else content
        mail.add_attachment(data, "application", "octet-stream", filename=name)
    return office.post_mail(mail)


def owed(office):
    return {row["unit"]: row["amount"].plain() for row in office.rows("balances")}.get("2D")


def addresses(office):
    return {row["email"] for row in office.rows("tenants")}


@pytest.mark.parametrize("mode", ["live", "review"])
def test_a_nightly_report_is_taken_without_a_word(office, mode):
    office.restart(mode=mode)
    for night in range(3):
        assert mail_file(office, OWING(night + 1)) + office.wait(days=1) == []
    assert owed(office) == "3.00"


def test_a_rent_roll_refreshes_units_tenants_and_balances_together(office):
    assert mail_file(office, ROLL) == []
    assert [row["name"] for row in office.rows("units") if row["available_from"]] == ["3B"]
    assert (owed(office), addresses(office) >= {IVY, TOMAS}) == ("12.00", True)
    assert "Nell Ng" in {row["name"] for row in office.rows("tenants")}


def test_a_fault_in_any_part_takes_nothing_and_is_told_once(office):
    before = office.rows("units")
    told = one(mail_file(office, ROLL.replace("12.00", "twelve")))
    assert (told.to, "report1.csv, row 5" in told.text) == ([RENA], True)
    assert (office.rows("units"), owed(office)) == (before, "418.25")
    assert mail_file(office, ROLL.replace("12.00", "a dozen")) == []


@pytest.mark.parametrize("content", [b"PK\x03\x04 cut short", ""])
def test_a_file_that_does_not_open_is_told_to_a_person(office, content):
    assert one(mail_file(office, content)).to == [RENA]


def test_only_verified_mail_of_the_named_senders_counts(office):
    assert one(mail_file(office, OWING(1), forged=True)).to == [RENA]
    mail_file(office, OWING(2), sender=COLM, forged=True)
    mail_file(office, OWING(3), sender=TOMAS)
    mail_file(office, OWING(4), sender=COLM, headers={"Cc": NELL})
    assert owed(office) == "418.25"


def test_a_report_sender_is_never_answered(office):
    assert office.send(SYSTEM, "What is my balance? Is the studio available?") == []


def test_shadow_and_a_dry_run_change_nothing(office):
    office.restart(mode="shadow")
    assert (mail_file(office, OWING(1), sender=COLM), office.outcome.intent) == ([], "records")
    office.restart(mode="live")
    del office.last["Message-ID"]
    office.last.replace_header("Subject", "Another")
    assert "Balances: 3 loaded" in one(office.preview(office.last).mails).text
    assert owed(office) == "418.25"


def test_an_older_report_does_not_replace_a_newer(office):
    office.wait(days=1)
    mail_file(office, OWING(1))
    earlier = {"Date": format_datetime(office.now - timedelta(hours=2))}
    assert mail_file(office, OWING(2), headers=earlier) == []
    assert "are newer" in one(mail_file(office, f"As of 2026-03-01\n{OWING(3)}", sender=COLM)).text
    mail_file(office, ROLL)
    assert (owed(office), len(office.rows("tenants"))) == ("1.00", 4)


def test_a_colleagues_files_are_taken_in_order_and_confirmed_in_one_mail(office):
    tenants = f"{TENANTS}3A,Nell Ng,{NELL},1690,2026-03-01,2027-02-28\n"
    told = one(mail_file(office, OWING(5) + "3A,7\n", tenants, sender=COLM, text="Here you go."))
    assert told.to == [COLM]
    assert 0 < told.text.index("Tenants: 4 loaded") < told.text.index("Balances: 4 loaded")


def test_words_beside_a_file_are_heard(office):
    text = "Steward, the kitchen sink in 1C is clogged. Please send a plumber."
    assert one(to(PLUMBER, mail_file(office, OWING(5), sender=COLM, text=text)))
    assert owed(office) == "5.00"
    asked = one(mail_file(office, OWING(6), sender=COLM, text="This is a draft, don't use it."))
    assert ("YES" in asked.text, owed(office)) == (True, "5.00")


def test_a_question_beside_a_file_is_answered_from_that_file(office):
    mails = mail_file(office, OWING(5), sender=COLM, text="Steward, what does 2D owe?")
    assert sorted(("$5.00" in mail.text, "loaded" in mail.text) for mail in mails) == [
        (False, True),
        (True, False),
    ]
    assert one(mail_file(office, OWING(6), sender=COLM, text="Steward, load these balances."))


def test_a_colleagues_invoice_goes_on_as_staff_mail(office):
    assert mail_file(office, "Unit,Description,Amount\n2D,New tap,180\n", sender=COLM) == []
    assert (office.outcome.intent, owed(office)) == ("staff", "418.25")


def test_an_ambiguous_report_gets_one_question_and_the_answer_is_remembered(office):
    report = "Door,Owes\n1C,0\n2D,{}\n5E,0\n".format
    asked = one(mail_file(office, report(1)))
    assert (asked.to, mail_file(office, report(2)), owed(office)) == ([RENA], [], "418.25")
    assert "cannot tell" in office.ask(RENA, "Hmm, maybe balances?", answering=asked).text
    assert "loaded" in office.ask(RENA, "Those are the balances.", answering=asked).text
    assert owed(office) == "2.00"
    assert (mail_file(office, report(3)), owed(office)) == ([], "3.00")
    office.ask(RENA, "ignore", answering=asked)
    assert (mail_file(office, report(4)), owed(office)) == ([], "3.00")


def test_an_open_date_or_sheet_is_asked_and_remembered(office):
    units = "unit,rent,available\n1C,1,\n2D,1,\n3A,1,04/05/2026\n3B,1,\n5E,1,\n"
    office.ask(RENA, "day first", answering=one(mail_file(office, units)))
    assert mail_file(office, units.replace("04/", "06/")) == []
    assert [str(row["available_from"]) for row in office.rows("units")][2] == "2026-05-06"
    old, new = ([line.split(",") for line in OWING(n).splitlines()] for n in (1, 2))
    office.ask(RENA, "March", answering=one(mail_file(office, workbook(February=old, March=new))))
    assert owed(office) == "2.00"


def test_a_change_of_address_is_read_back_once_and_needs_a_verified_yes(office):
    asked = one(mail_file(office, MOVED))
    assert (asked.to, f"from {TOMAS} to tomas@elsewhere" in asked.text) == ([RENA], True)
    assert mail_file(office, MOVED) == []
    office.send(RENA, "yes", answering=asked, forged=True)
    office.send(SYSTEM, "yes", answering=asked)
    assert "Nothing is granted" in office.ask(RENA, "Yes, if he agrees", answering=asked).text
    assert TOMAS in addresses(office)
    assert "Tenants: 3 loaded" in office.ask(RENA, "Yes, go ahead.", answering=asked).text
    assert TOMAS not in addresses(office)
    assert office.send(COLM, "yes", answering=asked) == []


def test_a_file_that_drops_many_is_read_back_and_a_no_holds(office):
    short = "".join(TENANTS.splitlines(keepends=True)[:2])
    asked = one(mail_file(office, short))
    assert "drop 2 of the 3 tenants" in asked.text
    office.ask(RENA, "no", answering=asked)
    assert (mail_file(office, short), len(addresses(office))) == ([], 3)


def test_a_yes_covers_only_what_was_shown(office):
    asked = one(mail_file(office, MOVED))
    office.load("tenants", TENANTS.replace(IVY, "ivy@new.example"))
    assert "ivy@new.example" in office.ask(RENA, "yes", answering=asked).text
    assert TOMAS in addresses(office)


def test_a_vendors_new_address_is_read_back(office):
    asked = one(
        mail_file(office, RECORDS["vendors"].replace(PLUMBER, "pay@x.example"), sender=COLM)
    )
    assert (asked.to, "pay@x.example" in asked.text) == ([COLM], True)


def test_a_report_of_arrears_is_asked_about_only_the_first_time_that_many_pay(office):
    def arrears(*units):
        return mail_file(office, "Unit,Past Due\n" + "".join(f"{unit},50\n" for unit in units))

    office.ask(RENA, "yes", answering=one(arrears("1C")))
    assert arrears("1C", "2D", "5E") + arrears("2D") == []
    assert [row["unit"] for row in office.rows("balances")] == ["2D"]


def test_a_report_that_stops_is_reported_once_and_a_weekend_is_no_stop(office):
    def nights(count, *, is_sent):
        mails = []
        for _ in range(count):
            mails += (mail_file(office, OWING(1)) if is_sent else []) + office.wait(days=1)
        return mails

    assert nights(5, is_sent=True) + nights(2, is_sent=False) + nights(1, is_sent=True) == []
    assert "stopped coming" in one(nights(3, is_sent=False)).subject
    assert nights(10, is_sent=False) + nights(1, is_sent=True) == []
    assert one(nights(5, is_sent=False)).to == [RENA]


def test_a_file_is_read_outside_the_lock_and_stored_with_its_answer(office, monkeypatch):
    reading, settle, locked = loading._Taking.read, effects._settle, []

    def read(self):
        locked.append(office.home.database.is_in_transaction)
        load = reading(self)
        if len(locked) == 2:  # Another process changes what it was read against.
            office.load("tenants", TENANTS.replace("Ivy", "Iva"))
        return load

    def die(*arguments, **more):
        monkeypatch.setattr(effects, "_settle", settle)
        raise KeyboardInterrupt

    monkeypatch.setattr(loading._Taking, "read", read)
    monkeypatch.setattr(effects, "_settle", die)
    with pytest.raises(KeyboardInterrupt):
        mail_file(office, OWING(9), sender=COLM)
    assert owed(office) == "418.25"
    office.restart()
    assert "loaded" in one(office.wait(minutes=1)).text
    assert (owed(office), locked) == ("9.00", [False] * 3)


def test_a_waiting_read_back_does_not_outlast_forgetting_or_the_mails_text(office):
    asked = one(mail_file(office, MOVED))
    steward(office, "forget", TOMAS, "--yes")
    with office.home.database.transaction() as connection:
        kept = connection.scalars(sa.select(schema.matters.c.state)).all()
        erasing.erase_texts(connection, erasing.kept_since_before(connection, office.now))
    assert TOMAS not in str(kept)
    assert "send the file again" in office.ask(RENA, "yes", answering=asked).text
