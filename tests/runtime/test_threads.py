import pytest

from tests.household import ELI, NOOR, approval, one


@pytest.fixture
def offer(home):
    return one(home.send(NOOR, "Groceries is short", "money"))


def is_fixed(home):
    return home.balances()["Groceries"] == 0


def test_a_reply_is_threaded_under_its_request(home):
    request = home.write(NOOR, "ping", "AW: hello", headers={"References": "<first@home.example>"})
    home.deliver(request)
    reply = one(home.collect()).message
    assert reply["Subject"] == "Re: hello"
    assert reply["In-Reply-To"] == request["Message-ID"]
    assert reply["References"].split() == ["<first@home.example>", request["Message-ID"]]


def test_any_reference_joins(home, offer):
    references = f"{offer.message['Message-ID']} <unknown@provider.example>"
    home.send(ELI, "option A", "hm", headers={"References": references})
    assert is_fixed(home)


def test_a_quoted_token_joins_when_the_provider_rewrote_our_id(home, offer):
    rewritten = {"In-Reply-To": "<x@provider.example>", "References": "<x@provider.example>"}
    home.send(ELI, "option A", answering=offer, headers=rewritten | {"Subject": "hm"})
    assert is_fixed(home)


def test_a_re_subject_joins_only_with_the_same_correspondent(home, offer):
    home.send(ELI, "APPLY A", "Re: money")
    home.send(NOOR, "APPLY A", "money")
    assert not is_fixed(home)
    home.send(NOOR, "APPLY A", "RE: Money")
    assert is_fixed(home)


def test_a_subject_that_two_open_offers_share_is_asked_which(home, offer):
    before = home.balances()
    home.send(NOOR, "move $5 from Dining to Hobbies", "money")
    question = one(home.send(NOOR, "APPLY A", "Re: money"))
    assert "Hobbies or Groceries" in question.text
    assert home.balances() == before


def test_answering_ones_own_mail_approves_nothing_unseen(home):
    request = home.write(NOOR, "Groceries is short", "money")
    home.deliver(request)
    home.send(NOOR, "APPLY A", "Re: money", headers={"In-Reply-To": request["Message-ID"]})
    assert not is_fixed(home)


def test_a_quoted_command_that_lost_its_mark_applies_nothing(home):
    offer = home.ask("move $80 from Dining to Groceries")
    mail = home.write(NOOR, "Thinking about it", answering=offer)
    mail.set_content(mail.get_content().replace(f"> {approval(offer)}", approval(offer)))
    assert home.deliver(mail).intent != "apply"
    assert not is_fixed(home)


def test_a_forwarded_command_is_no_order(home, offer):
    forward = (
        "---------- Forwarded message ---------\n"
        f"From: Eli <{ELI}>\nDate: Mon, Mar 2, 2026 at 9:00 AM\nSubject: money\nTo: <{NOOR}>\n\n"
        f"{approval(offer)}\n"
    )
    home.send(NOOR, forward, f"Fwd: {approval(offer)}")
    assert not is_fixed(home)
