"""Steward's own mails, answered in the clients that households use."""

import re

import pytest

from steward.mail import read
from steward.mail.document import as_html, as_text, bullets, command, heading, note, paragraph
from tests.mail.clients import CLIENTS, outlook
from tests.mail.samples import ATTRIBUTION, COMMAND, OUTLOOK_FIELDS, multipart, quoted, reply


def ours(*blocks):
    return as_text(blocks), as_html(blocks, reply_address="budget@home.test", reply_subject="Re: x")


OFFER = ours(
    paragraph("Groceries is overspent by $80.00."),
    heading("Option A (recommended): Transfer now"),
    bullets("Move $80.00 from Dining to Groceries."),
    command(COMMAND),
    note('Nothing has changed yet. To approve, reply with the words under an option, or "cancel".'),
)
FIRST, SECOND = "1. $57.31 at Market on Mar 2: Groceries?", "2. $36.44 at Depot on Mar 2: Repairs?"
DIGEST = ours(
    paragraph(FIRST, "Or Repairs or Dining."),
    paragraph(SECOND, "Or Groceries or Dining."),
    note('Reply "all ok", or by number. Reference: k7f3m2qd'),
)


def readings(text, html, sent):
    both = multipart(
        "alternative",
        ("Content-Type: text/plain; charset=utf-8", text),
        ("Content-Type: text/html; charset=utf-8", html),
    )
    return reply(text, sent=[sent]), reply(html, "html", sent=[sent]), read(both, sent=[sent])


@pytest.mark.parametrize("client", CLIENTS)
@pytest.mark.parametrize(
    "signature",
    [
        "",
        "Thanks,\nA",
        "Thanks, A",
        "-A",
        "Thanks - Ana",
        "Have a great day,\nAna",
        "Best Regards / Mit freundlichen Grüßen\nAna Ruiz",
        "Ana Ruiz (she/her)\nAlder Ltd\n555-010-0100\nFollow us on the web",
        "Ana Ruiz\nAlder Ltd\n\nAlder Ltd is registered in England, company number 01234567.",
        "Ana\n\nThis email is confidential.\n\nIf you are not the named addressee, delete it.",
    ],
)
def test_the_words_are_exactly_the_answer(client, signature):
    for said in (COMMAND, "B", "1 ok\n2 Gifts"):
        for mail in readings(*client(f"{said}\n\n{signature}", *OFFER), OFFER[0]):
            assert mail.words == said


@pytest.mark.parametrize(
    ("body", "words"),
    [
        ("Thanks!\nB", "Thanks!\nB"),
        ("I choose\n\nA", "I choose\n\nA"),
        ("yes\nnot before Friday,\nAna", "yes\nnot before Friday,"),
        ("yes\nAna\n555-0100\n\nsent in error, wait", "yes\nsent in error, wait"),
        ("The car is registered in Ohio", "The car is registered in Ohio"),
    ],
)
def test_an_option_or_an_afterthought_is_no_signature(body, words):
    assert reply(body).words == words


@pytest.mark.parametrize("client", CLIENTS)
def test_an_answer_typed_on_the_line_of_a_question_is_bound_to_it(client):
    parts = (part.replace("Repairs?", "Repairs? no, Gifts") for part in client("", *DIGEST))
    for mail in readings(*parts, DIGEST[0]):
        assert mail.words == "no, Gifts"
        assert [(answer.quoted, answer.text) for answer in mail.answers] == [(SECOND, "no, Gifts")]


def test_an_answer_under_one_html_paragraph_is_bound_to_that_one_alone():
    html = re.sub("(Groceries or Dining.</p>)", r"\1<div>Gifts</div>", outlook("", *DIGEST)[1])
    (answer,) = reply(html, "html", sent=[DIGEST[0]]).answers
    assert (answer.quoted, answer.text) == (f"{SECOND}\nOr Groceries or Dining.", "Gifts")


@pytest.mark.parametrize(
    ("quote", "words"),
    [
        (
            DIGEST[0].replace("Groceries?", "Groceries? half Dining,\nhalf Pets"),
            "half Dining,\nhalf Pets",
        ),
        (f"{FIRST} ok\n{SECOND}", "ok"),
        (DIGEST[0].replace("?\n", "? "), ""),
        (f"See below\n\n{OUTLOOK_FIELDS}\n\n{FIRST} Gifts", ""),
    ],
)
def test_only_what_was_typed_now_is_parted_from_a_question(quote, words):
    assert reply(f"{ATTRIBUTION}\n{quoted(quote)}", sent=[DIGEST[0]]).words == words


def test_a_list_that_the_editor_numbered_keeps_its_numbers():
    html = '<ol><li>ok</li><li><p>Gifts</p></li></ol><ol start="5"><li>Pets</ol><ul><li>Fun</ul>'
    assert reply(html, "html").words.split() == ["1.", "ok", "2.", "Gifts", "5.", "Pets", "Fun"]


@pytest.mark.parametrize(
    "markup",
    [
        "<q>{}</q>",
        "<s>{}</s>",
        "<DEL><b>{}</b></DEL>",
        "<strike>{}</strike>",
        '<span style="text-decoration: line-through"><span>{}</span></span>',
        '<p style="text-decoration-line:line-through">{}<p>',
    ],
)
def test_struck_or_quoted_words_are_no_command_even_with_a_plain_part(markup):
    _, *mails = readings(f"{COMMAND} not yet", f"{markup.format(COMMAND)} not yet", "")
    for mail in mails:
        assert mail.words == "not yet"
        assert COMMAND in mail.unquoted


def test_striking_out_an_attribution_lets_no_history_out():
    assert COMMAND not in reply(f"no<p><s>Ana Ruiz wrote:</s><p>{COMMAND}", "html").words
