"""Replies to mail whose text we know."""

import pytest

from steward.mail import Answer
from tests.mail.samples import ATTRIBUTION, COMMAND, OFFER, OUTLOOK_FIELDS, quoted, reply

DIGEST = """Two charges are waiting for an envelope.

1. Market, $42.10 on March 1, which looks like Groceries from your history
2. Depot, $18.00 on March 2, which looks like Repairs from your history"""


def answer(body, ours=OFFER):
    return reply(body, sent=["Something else that we sent.", ours])


@pytest.mark.parametrize("typed", [COMMAND, "APPLY B k7f3m2qd", f"{COMMAND}\nALLOW: protected"])
@pytest.mark.parametrize(
    "layout",
    [
        "{typed}",
        "{typed}\n{attribution}\n{quote}",
        "{typed}\n{quote}",
        "{attribution}\n{quote}\n{typed}",
        "{attribution}\n{quote}\n\n{typed}",
        "{attribution}\n\n{typed}\n\n{quote}",
        "{typed}\n\n{fields}\n\n{offer}",
        "{fields}\n\n{offer}\n{typed}",
        "{typed}\n{offer}",
        "{offer}\n{typed}",
    ],
)
def test_a_command_copied_from_our_mail_is_kept(typed, layout):
    body = layout.format(
        typed=typed,
        attribution=ATTRIBUTION,
        fields=OUTLOOK_FIELDS,
        offer=OFFER,
        quote=quoted(OFFER),
    )
    assert answer(body).words == typed


@pytest.mark.parametrize("line", [COMMAND, "APPLY B k7f3m2qd"])
def test_a_command_that_lost_its_mark_is_history(line):
    quote = quoted(OFFER).replace(f"> {line}", line)
    mail = answer(f"Thinking about it\n\n{ATTRIBUTION}\n{quote}")
    assert mail.text == mail.unquoted == "Thinking about it"


def test_a_command_typed_right_under_its_quoted_twin_is_kept():
    quote = quoted(OFFER).replace(COMMAND, f"{COMMAND}\n{COMMAND}")
    assert answer(quote).words == COMMAND


def test_a_command_typed_a_line_below_a_trimmed_quote_is_kept():
    assert answer(f"> To approve it, reply:\n\n{COMMAND}").words == COMMAND


def test_a_copy_with_no_marks_and_spelled_out_links_is_history():
    copy = OFFER.replace(COMMAND, f"*{COMMAND}*<mailto:budget@home.test?body=APPLY%20A>")
    assert answer(f"Thinking about it\n\n{copy}").text == "Thinking about it"


def test_one_line_of_ours_may_be_retyped_however_long():
    example = "Groceries came up $80 short, so take it from Dining or Gifts"
    assert answer(example, ours=f"Try writing:\n{example}\nOr ask for help.").words == example


@pytest.mark.parametrize("start", [ATTRIBUTION, OUTLOOK_FIELDS + "\n"])
def test_answers_typed_between_our_lines_are_bound_with_or_without_marks(start):
    intro, _, first, second = DIGEST.split("\n")
    mark = "> " if start == ATTRIBUTION else ""
    body = f"{start}\n{mark}{intro}\n{mark}\n{mark}{first}\nGroceries\n{mark}{second}\n2"
    assert answer(body, DIGEST).answers == (Answer(first, "Groceries"), Answer(second, "2"))


def test_a_footer_under_our_unmarked_mail_does_not_join_the_reply():
    mail = answer(f"yes\n\n{OUTLOOK_FIELDS}\n\n{OFFER}\n\nChecked by the gateway")
    assert mail.words == "yes"
    assert "Checked by the gateway" in mail.unquoted


def test_another_offer_is_not_taken_for_typing_between_our_lines():
    other = OFFER.replace("k7f3m2qd", "zz99zz99")
    assert answer(f"{OUTLOOK_FIELDS}\n\n{other}").text == ""


def test_an_older_mail_under_ours_stays_history():
    older = f"{OUTLOOK_FIELDS}\n\nundo"
    assert answer(f"{OUTLOOK_FIELDS}\n\n{OFFER}\n\n{older}").text == ""
