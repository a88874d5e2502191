import re

import pytest

from tests.household import ELI, NOOR, one
from tests.shares import assert_mostly

AMOUNTS = ("57.31", "36.44", "12.75")


@pytest.fixture
def digest(couple):
    couple.restart(triage="digest")
    rows = ("FERNHILL MARKET #9,-57.31", "ALDER DEPOT 12,-36.44", "SQ *OTTER CAFE 9,-12.75")
    assert couple.post_charges(*rows) + couple.post_charges(*rows) + couple.wait(hours=21) == []
    return one(couple.wait(hours=1))


def categories(couple):
    return [couple.category(amount) for amount in AMOUNTS]


def test_one_mail_a_day_with_each_item_on_a_line(couple, digest):
    assert digest.to == [NOOR, ELI]
    assert re.findall(r"(?m)^\d.*", digest.text) == [
        "1. $57.31 at Fernhill Market on Mar 2: Groceries?",
        "2. $36.44 at Alder Depot on Mar 2: Repairs?",
        "3. $12.75 at Otter Cafe on Mar 2: Dining?",
    ]


G, R, D = "Groceries", "Repairs", "Dining"
ANSWERS = [
    ("ok", {1: G, 2: R, 3: D}),
    ("all good, thanks", {1: G, 2: R, 3: D}),
    ("1 gifts, 2 ok", {1: "Gifts", 2: R}),
    ("1 gifts 2 ok 3 pets", {1: "Gifts", 2: R, 3: "Pets"}),
    ("1. Gifts\n2. yes\n3) fun money", {1: "Gifts", 2: R, 3: "Fun Money"}),
    ("2 was a gift, rest fine", {1: G, 2: "Gifts", 3: D}),
    ("all ok except #2, which is pets", {1: G, 2: "Pets", 3: D}),
    ("ok except 3 gifts", {1: G, 2: R, 3: "Gifts"}),
    ("ok, 2 is gifts", {2: "Gifts"}),
    ("1 and 3 ok", {1: G, 3: D}),
    ("1,3 gifts", {1: "Gifts", 3: "Gifts"}),
    ("1-3 pets", {1: "Pets", 2: "Pets", 3: "Pets"}),
    ("put 2 in gifts", {2: "Gifts"}),
    ("skip 2, rest ok", {1: G, 3: D}),
    ("1 ok, rest gifts", {1: G, 2: "Gifts", 3: "Gifts"}),
    ("the depot was a gift and the cafe is fine", {2: "Gifts", 3: D}),
    ("the $12.75 was gifts", {3: "Gifts"}),
    ("the first one is pets", {1: "Pets"}),
    ("2 gifts for 3 kids", {2: "Gifts"}),
    ("1 split 40 gifts rest groceries, 2 ok", {1: "Gifts $40.00 and Groceries $17.31", 2: R}),
    ("1 split 2 gifts, 3 pets, rest dining", {1: "Gifts $2.00, Pets $3.00 and Dining $52.31"}),
    ("3 $2 gifts, rest dining\n1 ok", {3: "Gifts $2.00 and Dining $10.75", 1: G}),
    ("2 50/50 pets and gifts, rest fine", {1: G, 2: "Pets $18.22 and Gifts $18.22", 3: D}),
    ("skip 2, 3 pets", {3: "Pets"}),
    ("gifts for 2, 3 ok", {2: "Gifts", 3: D}),
    ("1 ok\n2\n3 pets", {1: G, 3: "Pets"}),
    ("1 ok. Both pets are sick", {1: G}),
    ("1 ok. I'll do the rest later", {1: G}),
    ("2 pets, the vet bill is overdue", {2: "Pets"}),
    ("yes to all", {1: G, 2: R, 3: D}),
    ("yes to 1 and 2, no to 3", {1: G, 2: R}),
    ("1 y 2 y 3 n", {1: G, 2: R}),
    ("all fine apart from 2 and 3", {1: G}),
    ("not 2, rest fine", {1: G, 3: D}),
    ("gifts", {}),
    ("9 gifts, rest fine", {}),
    ("1 flurble, 2 ok", {2: R}),
    ("what was 2?", {}),
    ("all ok except 2", {1: G, 3: D}),
    ("everything but 3 is fine", {1: G, 2: R}),
    ("all except for 2 and 3 ok", {1: G}),
    ("all but the cafe are gifts", {1: "Gifts", 2: "Gifts"}),
    ("all but 3 ok, 3 is pets", {1: G, 2: R, 3: "Pets"}),
    ("everything except 3, that's gifts", {3: "Gifts"}),
    ("all fine other than 2 which is gifts", {1: G, 2: "Gifts", 3: D}),
    ("ok to everything except the depot", {1: G, 3: D}),
    ("1 ok 2 ? 3 pets", {1: G, 3: "Pets"}),
    ("the first two are fine", {1: G, 2: R}),
    ("last two gifts", {2: "Gifts", 3: "Gifts"}),
    ("1 groceries except $10 which was gifts", {1: "Groceries $47.31 and Gifts $10.00"}),
    ("1 groceries is wrong, it was pets", {1: "Pets"}),
    ("👍", {1: G, 2: R, 3: D}),
]


def test_answers_by_number(couple, digest):
    def filed(words):
        mails = couple.preview(couple.write(NOOR, words, answering=digest)).mails
        text = "\n".join(mail.text for mail in mails)
        found = re.findall(r"(?m)^(\d)\. Filed .* under (.*?)\.(?: Memo.*)?$", text)
        return {int(number): category for number, category in found}

    assert_mostly({words: filed(words) for words, _ in ANSWERS}, dict(ANSWERS))


def test_answers_typed_between_quoted_lines_are_bound_to_their_items(couple, digest):
    mail = couple.write(NOOR, "", answering=digest)
    body = mail.get_content().replace("\r\n", "\n")
    body = re.sub(r"(?m)^(> 1\. .*\n)", r"\1Gifts\n", body)
    mail.set_content(re.sub(r"(?m)^(> 2\. .*\n.*\n)", r"\1\nPets\n\n", body))
    couple.deliver(mail)
    assert categories(couple) == ["Gifts", "Pets", None]


def test_an_ok_to_the_confirmation_files_no_more(couple, digest):
    done = couple.ask("1 gifts", digest)
    assert couple.send(ELI, "ok", answering=done) == []
    couple.ask("3 ok", done)
    couple.ask("all ok", digest, ELI)
    assert categories(couple) == ["Gifts", "Repairs", "Dining"]


def test_the_unanswered_roll_over_without_nagging_and_old_numbers_still_hold(couple, digest):
    couple.ask("1 ok", digest)
    assert couple.wait(days=1) + couple.post_charges("OTTER CAFE,-3.00") == []
    later = one(couple.wait(days=1))
    assert re.findall(r"(?m)^\d\. \S+", later.text) == ["1. $3.00", "2. $36.44", "3. $12.75"]
    couple.ask("1 gifts", digest)
    assert (couple.category("57.31"), couple.category(3)) == ("Gifts", None)
    assert couple.wait(days=5) + couple.post_charges("OTTER CAFE,-4.00") == []
    assert "Handed back to you\n3. $36.44" in one(couple.wait(days=1)).text


def test_the_hour_is_a_setting(couple):
    couple.restart(triage="digest", digest_at="18:30")
    assert couple.post_charges("OTTER CAFE,-3.00") == []
    assert (len(couple.wait(hours=9)), len(couple.wait(minutes=30))) == (0, 1)


@pytest.mark.parametrize("triage", ["digest", "each"])
def test_more_than_twenty_at_once_make_one_summary(couple, triage):
    couple.restart(triage=triage)
    rows = [f"TARGET,-{n}.00" for n in range(1, 46)]
    summary = one(couple.post_charges(*rows) + couple.wait(days=1) + couple.wait(days=1))
    assert "45 transactions on Mar 2 are not filed, with $1,035.00 spent" in summary.text
    more = couple.ask("more", couple.ask("all ok", summary))
    assert "25 transactions" in more.text
    assert sum(row["category"] is None for row in couple.rows("transactions")) == 25


def test_going_live_asks_afresh_about_what_shadow_only_pretended_to(couple):
    couple.restart(mode="shadow")
    assert couple.post_charges("OTTER CAFE,-3.00") == []
    couple.send(NOOR, "Always file Otter Cafe as Gifts")
    couple.send(NOOR, "yes")
    couple.restart(mode="live")
    assert "Dining?" in one(couple.wait(minutes=1)).text
    assert (couple.rows("rules"), couple.category(3)) == ([], None)


@pytest.mark.parametrize(
    "words", ["2 is always gifts", "2 gifts, always", "Always file #2 as gifts"]
)
def test_a_rule_can_be_asked_for_by_number(couple, digest, words):
    mails = couple.send(NOOR, words, answering=digest)
    assert "all spending at Alder Depot as Gifts" in one([m for m in mails if "YES" in m.text]).text
    assert (categories(couple), couple.automatic()) == ([None, "Gifts", None], [])
