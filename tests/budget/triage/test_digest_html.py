"""The digest as a phone shows it, and the mail that its button drafts."""

import html
import re
from urllib.parse import parse_qsl, urlsplit

from tests.household import ADDRESS, ELI, one
from tests.mail.clients import CLIENTS
from tests.mail.samples import reply


def digest_of(couple, *rows):
    couple.restart(triage="digest")
    couple.post_charges(*rows)
    return one(couple.wait(days=1))


def html_of(mail):
    return mail.message.get_body(("html",)).get_content()


def tap(couple, digest):
    link = urlsplit(html.unescape(one(re.findall(r'href="(.*?)"', html_of(digest)))))
    assert (link.scheme, link.path) == ("mailto", ADDRESS)
    draft = dict(parse_qsl(link.query))
    assert draft["body"] == "all ok"
    return couple.send(ELI, f"{draft['body']}\n\nSent from my iPhone", draft["subject"])


def test_the_button_answers_its_own_digest_though_a_later_one_has_come(couple):
    first = digest_of(couple, "FERNHILL MARKET #9,-57.31", "ALDER DEPOT 12,-36.44")
    second = digest_of(couple, "SQ *OTTER CAFE 9,-12.75")
    one(tap(couple, first))
    assert [couple.category(n) for n in ("57.31", "36.44", "12.75")] == [
        "Groceries",
        "Repairs",
        None,
    ]
    done = one(tap(couple, second))
    assert couple.category("12.75") == "Dining"
    couple.ask("undo", done)
    assert [couple.category(n) for n in ("57.31", "12.75")] == ["Groceries", None]


def test_there_is_no_button_where_all_ok_would_file_nothing(home):
    digest = digest_of(home, "QXZV 4471,-41.00", "ZZKW 9,-17.00")
    assert "href" not in html_of(digest)


def test_a_memo_stays_text(couple):
    couple.restart(triage="digest")
    couple.post_charges("FERNHILL MARKET,-5.00,<b>milk</b>", header="payee,amount,memo")
    assert "&lt;b&gt;milk" in html_of(one(couple.wait(days=1)))


def test_no_client_turns_the_quoted_button_into_the_writers_words(couple):
    digest = digest_of(couple, "FERNHILL MARKET #9,-57.31", "ALDER DEPOT 12,-36.44")
    for client in CLIENTS:
        text, markup = client("2 gifts", digest.text, html_of(digest))
        assert reply(text, sent=[digest.text]).words == "2 gifts", client
        assert reply(markup, "html", sent=[digest.text]).words == "2 gifts", client


def test_an_answer_typed_into_the_quoted_html_is_bound_to_its_item(couple):
    digest = digest_of(couple, "FERNHILL MARKET #9,-57.31", "ALDER DEPOT 12,-36.44")
    typed = html_of(digest).replace("Repairs?", "Repairs? no, Gifts")
    for client in CLIENTS:
        mail = reply(client("", digest.text, typed)[1], "html", sent=[digest.text])
        assert [(one.quoted[:2], one.text) for one in mail.answers] == [("2.", "no, Gifts")], client
