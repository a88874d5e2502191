"""Replies to the proposal for one transaction."""

import pytest

from steward.core.errors import Refused
from steward.desks.budget.app import entries
from steward.desks.budget.app.ledgers.builtin import BuiltInLedger
from tests.household import ELI, NOOR, one
from tests.shares import assert_mostly


@pytest.fixture
def proposal(couple):
    return one(
        couple.post_charges("FERNHILL MARKET #44,-50.00,weekly shop", header="payee,amount,memo")
    )


def test_a_proposal_shows_all_that_is_known_and_files_nothing(couple, proposal):
    assert proposal.to == [NOOR, ELI]
    first, memo, more = proposal.text.splitlines()[:3]
    assert (first, memo) == (
        "$50.00 at Fernhill Market on Mar 2: Groceries?",
        'Memo: "weekly shop"',
    )
    assert more.endswith("Your last 3 at Fernhill Market were Groceries.")
    assert (couple.category(50), couple.balances()["Groceries"]) == (None, 900)


FILED = [
    ("ok", "Groceries"),
    ("Yep, thanks!", "Groceries"),
    ("that's right", "Groceries"),
    ("gifts", "Gifts"),
    ("It was a gift", "Gifts"),
    ("fun", "Fun Money"),
    ("dinning please", "Dining"),
    ("not groceries, gifts", "Gifts"),
    ("No, pets", "Pets"),
    ("gifts instead of groceries", "Gifts"),
    ("change it from groceries to dining", "Dining"),
    ("can you put it under gifts?", "Gifts"),
    ("Hi Steward,\n\nthat one was a birthday gift\n\nThanks,\nNoor", "Gifts"),
    ("gifts. Actually no, dining", "Dining"),
    ("groceries -> gifts", "Gifts"),
    ("that's wrong, it was dining", "Dining"),
    ("Yes, thank you so much, you're a star", "Groceries"),
    ("$20 gifts, rest ok", "Gifts $20.00 and Groceries $30.00"),
    ("$20 gifts, rest groceries", "Gifts $20.00 and Groceries $30.00"),
    ("gifts 20 and the rest groceries", "Gifts $20.00 and Groceries $30.00"),
    ("$20 for gifts and $30 for pets", "Gifts $20.00 and Pets $30.00"),
    ("groceries, but $12.50 of it gifts", "Groceries $37.50 and Gifts $12.50"),
    ("split 10 pets 15 gifts rest groceries", "Pets $10.00, Gifts $15.00 and Groceries $25.00"),
    ("50/50 groceries and gifts", "Groceries $25.00 and Gifts $25.00"),
    ("50/50 with gifts", "Groceries $25.00 and Gifts $25.00"),
    ("half pets, half gifts", "Pets $25.00 and Gifts $25.00"),
    ("split evenly between pets and gifts", "Pets $25.00 and Gifts $25.00"),
    ("70% groceries, 30% pets", "Groceries $35.00 and Pets $15.00"),
    ("$20 gifts", "Gifts $20.00 and Groceries $30.00"),
    ("30% pets", "Pets $15.00 and Groceries $35.00"),
    ("20% pets, rest groceries", "Pets $10.00 and Groceries $40.00"),
]


def test_ordinary_words_file_it(couple, proposal):
    def filed_under(words):
        mails = couple.preview(couple.write(NOOR, words, answering=proposal)).mails
        return (
            mails[0].text.partition("Mar 2 under ")[2].split(". Memo")[0].split(".\n")[0]
            if mails
            else None
        )

    assert_mostly({words: filed_under(words) for words, _ in FILED}, dict(FILED))


DOUBTFUL = [
    ("no", "Which category is $50.00"),
    ("not groceries", "Which category is $50.00"),
    ("gifts or pets", "Gifts or Pets?"),
    ("maybe gifts", "under Gifts?"),
    ("gifts?", "under Gifts?"),
    ("gifts, I think", "under Gifts?"),
    ("Pet Stuff", "under Pets?"),
    ("Hobbies", "I found no category in that."),
    ("I'll ask Eli whether that was gifts", "under Gifts?"),
    ("groceries is wrong", "Which category is"),
    ("anything but groceries", "Which category"),
    ("it's not gifts or groceries", "Which category"),
    ("don't put it in groceries", "Which category"),
    ("we need more groceries", "Should I"),
    ("the last one was gifts", "Should I"),
    ("gifts. never mind", "Should I"),
    ("Picking up the pets", "Should I"),
    ("ok, I'll look at it tonight", "Should I"),
    ("yes, it's a duplicate", "Should I"),
    ("hmm", "under Groceries?"),
    ("ok but wait until Friday", "under Groceries?"),
    ("groceries and gifts", "How much of"),
    ("50/50", "under Groceries $25.00 and"),
    ("$40 gifts, $40 pets", "That comes to $80.00"),
    ("what is this?", 'the bank calls it "FERNHILL MARKET #44"'),
]


def test_a_doubtful_reply_gets_one_precise_question_and_no_write(couple, proposal):
    def answer_to(words):
        (mail,) = couple.preview(couple.write(NOOR, words, answering=proposal)).mails
        assert mail.text.partition("I did nothing")[0].count("?") <= 1
        return mail.text

    answers = {words: answer_to(words) for words, _ in DOUBTFUL}
    assert_mostly(
        {w: "Filed" in text for w, text in answers.items()}, dict.fromkeys(answers, False)
    )
    precise = {words: question in answers[words] for words, question in DOUBTFUL}
    assert_mostly(precise, dict.fromkeys(answers, True), share=0.6)


def test_a_yes_to_that_question_files_what_it_named(couple, proposal):
    couple.ask("yes", couple.ask("<file unsure> [$20|amount] [gifts|to]?", proposal))
    balances = couple.balances()
    assert (balances["Gifts"], balances["Groceries"], len(balances)) == (280, 870, 7)


@pytest.mark.parametrize(
    ("words", "memo"),
    [
        ("gifts, for mum's birthday", "weekly shop; for mum's birthday"),
        ("<yes> ok, it was [for the party|memo]", "weekly shop; for the party"),
        ("<file> [gifts|to] [for 2 pets|memo]", "weekly shop; for 2 pets"),
        ("<file> [$20|amount] [gifts|to], [a scarf|memo]", "weekly shop; a scarf"),
        ("<file> [gifts|to], memo: [shop|memo]", "weekly shop"),
        ("gifts, thanks a lot", "weekly shop"),
    ],
)
def test_a_reason_becomes_the_memo_without_wiping_what_is_there(couple, proposal, words, memo):
    couple.ask(words, proposal)
    assert (couple.transaction(50)["memo"], bool(couple.category(50))) == (memo, True)


def test_both_partners_see_who_answered_and_a_later_answer_corrects(couple, proposal):
    done = couple.ask("ok", proposal, ELI)
    assert (done.to, f"as {ELI} asked" in done.text) == ([ELI, NOOR], True)
    assert couple.ask("ok", proposal).to == [NOOR]
    assert [couple.send(NOOR, words, answering=done) for words in ("ok", "Thanks. Good night")] == [
        [],
        [],
    ]
    couple.wait(days=40)
    corrected = couple.ask("actually that wasn't groceries, it was gifts", done)
    assert ("from Groceries to Gifts" in corrected.text, corrected.to) == (True, [NOOR, ELI])
    assert (couple.balances()["Groceries"], couple.balances()["Gifts"]) == (900, 250)


def test_silence_files_nothing_and_hands_it_back_once(couple, proposal):
    mails = [mail for _ in range(20) for mail in couple.wait(days=1)]
    assert "left these unfiled" in one(mails).text
    assert couple.category(50) is None
    couple.ask("ok", proposal)
    assert couple.category(50) == "Groceries"


def test_a_reconciled_transaction_changes_only_after_a_further_yes(couple, proposal):
    couple.ask("ok", proposal)
    couple.edit(50, reconciled=True)
    question = couple.ask("gifts", proposal)
    assert "is reconciled" in couple.ask("hmm, maybe", question).text
    assert "left" in couple.ask("no", question).text
    assert couple.category(50) == "Groceries"
    couple.ask("<yes> yes please change it to [gifts|to]", question)
    assert couple.category(50) == "Gifts"


def test_a_persons_edit_wins_closes_the_question_and_teaches(couple, proposal):
    couple.edit(50, "Gifts")
    assert [mail for _ in range(9) for mail in couple.wait(days=1)] == []
    assert couple.category(50) == "Gifts"
    assert "Gifts" in one(couple.post_charges("FERNHILL MARKET #44,-50.01")).text


@pytest.mark.parametrize(
    ("answer", "stands"),
    [
        ("dining", "Dining"),
        ("mine", "Dining"),
        ("keep the ledger's", "Gifts"),
        ("ok", "Gifts"),
        ("not mine", "Gifts"),
        ("keep my answer", "Dining"),
    ],
)
def test_an_edit_that_conflicts_with_a_mail_is_asked_which_stands(couple, proposal, answer, stands):
    couple.edit(50, "Gifts")
    question = couple.ask("dining", proposal)
    assert ("Which stands: Gifts or Dining?" in question.text, couple.category(50)) == (
        True,
        "Gifts",
    )
    couple.ask(answer, question)
    assert couple.category(50) == stands


def test_a_deleted_transaction_is_left_and_a_merged_one_is_followed(couple, proposal):
    twin, gone = couple.post_charges("FERNHILL MKT,-50.00", "ALDER DEPOT,-7.00")
    entries.edit(couple.hosted.records.books, "7", entries.TransactionEdit(same_as="8"))
    couple.edit(7, delete=True)
    couple.ask("gifts", proposal)
    assert (couple.category(50), couple.balances()["Gifts"]) == ("Gifts", 250)
    assert "no longer in the ledger" in couple.ask("ok", gone).text
    assert "already" in couple.ask("gifts", twin).text
    assert couple.wait(days=9) == []


@pytest.mark.parametrize("fault", [None, Refused("It is read-only.")])
def test_a_write_that_does_not_take_is_not_confirmed(couple, proposal, monkeypatch, fault):
    def drop(*_):
        if fault:
            raise fault

    monkeypatch.setattr(BuiltInLedger, "file", drop)
    told = couple.ask("ok", proposal).text
    assert told.startswith(("The ledger did not take", "The ledger refused"))


def test_other_work_can_be_asked_for_in_its_thread(couple, proposal):
    figure = couple.ask("how much is left in Gifts?", proposal).text
    assert figure.startswith("Gifts has $300.00.\n\nThat leaves out $50.00")
    assert "APPLY A" in couple.ask("move $20 from Pets to Gifts", proposal).text
    assert couple.category(50) is None
    assert len(couple.send(NOOR, "gifts. How much is left in Pets?", answering=proposal)) == 2
    assert couple.category(50) == "Gifts"


def test_an_ok_written_without_seeing_a_correction_does_not_undo_it(couple, proposal):
    couple.ask("gifts", proposal)
    assert f"{NOOR} has filed" in couple.ask("ok", proposal, ELI).text
    assert couple.category(50) == "Gifts"


def test_a_mail_without_a_thread_finds_its_transaction(couple, proposal):
    couple.post_charges("ALDER DEPOT,-7.00")
    assert "Which of these" in couple.ask("yes").text
    couple.ask("Alder Depot was pets")
    couple.ask("ok")
    assert (couple.category(7), couple.category(50)) == ("Pets", "Groceries")
