import gzip
import mailbox

import pytest

from steward.core.errors import BadInput
from steward.golden import archives
from steward.golden.archives import date_of, places_in

MAILS = [
    f"From: p{n}@a.test\nSubject: {n}\n\nHello\n\nFrom now on {'x' * 37 * n}\n".encode()
    for n in range(40)
]


def read_all(path):
    return [place.read() for place in places_in(path)]


@pytest.mark.parametrize("kind", [mailbox.mbox, mailbox.Maildir])
def test_mail_comes_back_as_the_standard_library_saved_it(tmp_path, kind, monkeypatch):
    monkeypatch.setattr(archives, "_BLOCK", 97)
    box = kind(tmp_path / "box")
    for mail in MAILS:
        box.add(mail)
    box.close()
    assert sorted(read_all(tmp_path / "box")) == sorted(MAILS)
    assert sorted(read_all(tmp_path)) == sorted(MAILS)


@pytest.mark.parametrize("ending", [b"\n", b"\r\n"])
def test_a_line_that_merely_begins_with_from_parts_nothing(tmp_path, ending):
    mail = b"Subject: a\n\n\nFrom 9:00 to 10:00\nis fine\n".replace(b"\n", ending)
    separator = b"From 1790@xxx Mon Mar 02 09:00:00 +0000 2026" + ending
    (tmp_path / "takeout").write_bytes((separator + mail + ending) * 2)
    assert read_all(tmp_path / "takeout") == [mail, mail]


def test_a_folder_gives_only_its_mail(tmp_path):
    (tmp_path / "2025").mkdir()
    for name in ["a.eml", "2025/b.EML", "notes.txt", "README", "._a.eml"]:
        (tmp_path / name).write_bytes(MAILS[0])
    assert read_all(tmp_path) == MAILS[:1] * 2


@pytest.mark.parametrize(
    ("content", "complaint"),
    [
        (gzip.compress(b"From ", mtime=0), "compressed"),
        (b"a,b\n", "neither"),
        (None, "does not exist"),
    ],
)
def test_what_holds_no_mail_is_refused(tmp_path, content, complaint):
    if content:
        (tmp_path / "file").write_bytes(content)
    with pytest.raises(BadInput, match=complaint):
        read_all(tmp_path / "file")


def test_an_impossible_date_gives_way_to_the_servers():
    raw = b"Received: by mx; 2 Mar 2026 09:00 -0600\nDate: 1 Jan 1970 00:00 +0000\n\n"
    assert date_of(raw).isoformat() == "2026-03-02T15:00:00+00:00"
