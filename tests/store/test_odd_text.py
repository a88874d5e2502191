"""Whatever a mail holds is stored, found again and answered, on either database."""

import base64
import random

import pytest

from steward.runtime import work
from steward.store import browsing, mails
from tests.office import NELL, one, to

# It must not compress, or it would fit an index after all.
LONG = random.Random(1).randbytes(4000).hex()


def encoded(text, charset="utf-8"):
    return f"=?{charset}?b?{base64.b64encode(text.encode(charset)).decode()}?="


@pytest.mark.parametrize(
    ("header", "value", "words"),
    [
        ("Subject", encoded("Two\0bed"), "\0"),
        ("Subject", encoded("Two \ud83d bed", "utf-7"), "+2D0-"),
        ("Subject", LONG, ""),
        ("Message-ID", f"<{LONG}@renters.example>", ""),
        ("References", f"<{LONG}@renters.example>", ""),
    ],
    ids=["nul", "half a pair", "long subject", "long id", "long reference"],
)
def test_it_is_answered_once_and_can_be_searched(office, header, value, words):
    mail = office.write(NELL, f"Is the two bedroom available?\nodd {words} end")
    del mail[header]
    raw = f"{header}: {value}\r\n".encode() + mail.as_bytes().replace(b'"utf-8"', b"utf-7")
    assert work.receive(office.home, office.hosted, raw).intent == "lead"
    assert work.receive(office.home, office.hosted, raw).intent == "duplicate"
    assert "$1,690.00" in one(to(NELL, office.collect())).text
    with office.home.database.reading() as connection:
        assert len(browsing.mail(connection, "home", browsing.Search("BEDROOM")).rows) == 1
        assert mails.numbered(connection, 2**40) == []
