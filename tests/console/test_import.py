"""Importing a file in the console."""

import io
import re
import zipfile
from datetime import date
from html import unescape

import pytest

from steward.console import uploads
from tests.console.support import console_on, words_of
from tests.office import PLUMBER

AMBIGUOUS = "Date,Payee,Amount\n03/02/2026,QUILL BOOKS,-4.50\n04/02/2026,OTTER CAFE,-9.00\n"


def zipped(**files):
    packed = io.BytesIO()
    with zipfile.ZipFile(packed, "w") as archive:
        for name, text in files.items():
            archive.writestr(f"{name}.csv", text)
    return packed.getvalue()


def upload(client, kind, content, name="export.csv"):
    data = {"form_key": client.form_key, "kind": kind}
    return client.post("/import", data=data, files={"file": (name, content)})


def go_on(client, page, path, **answers):
    hidden = re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', page.text)
    return client.post(path, data={name: unescape(value) for name, value in hidden} | answers)


def test_a_file_is_previewed_and_imported_once_and_its_answer_is_remembered(home):
    with console_on(home) as client:
        asking = upload(client, "transactions", AMBIGUOUS)
        preview = go_on(client, asking, "/import/preview", date_order="dmy")
        assert "QUILL BOOKS-4.50Feb 3, 2026" in words_of(preview)
        changed = go_on(client, preview, "/import/finish", date_order="mdy")
        assert ("Mar 2, 2026" in words_of(changed), home.rows("transactions")) == (True, [])
        done = go_on(client, preview, "/import/finish", date_order="dmy")
        assert "Administrator imported export.csv. Transactions: 2 added" in words_of(done)
        assert go_on(client, preview, "/import/finish", date_order="dmy").status_code == 400
        assert "0 added, 2 known" in words_of(upload(client, "transactions", AMBIGUOUS))
    assert [row["date"] for row in home.rows("transactions")] == [date(2026, 2, d) for d in (3, 4)]


@pytest.mark.parametrize(
    ("kind", "content", "question", "answer"),
    [
        ("transactions", AMBIGUOUS, "first in its dates", {"date_order": "mdy"}),
        ("envelopes", "name;balance\nGifts;1.234\n", "decimal mark", {"decimal": "comma"}),
        ("envelopes", "name,Kitty\nGifts,5\n", "Which column", {"column-1": "balance=Kitty"}),
        (
            "transactions",
            "date,payee,amount\n" + "".join(f"2026-03-01,SHOP {n},1{n}.50\n" for n in range(6)),
            "Which sign",
            {"spending": "positive"},
        ),
        (
            "transactions",
            "date,payee,amount,fee\n2026-03-01,SHOP,-10.00,0.50\n",
            "fee come on top",
            {"column-3": "fee=fee"},
        ),
        (
            "envelopes",
            zipped(old="name,balance\nGifts,1\n", new="name,balance\nGifts,2\n"),
            "Which sheet",
            {"sheet": "new.csv"},
        ),
    ],
    ids=["dates", "decimal", "column", "sign", "fee", "sheet"],
)
def test_what_the_command_needs_an_option_for_is_asked(home, kind, content, question, answer):
    with console_on(home) as client:
        asking = upload(client, kind, content)
        words = words_of(asking)
        assert question in words
        assert not re.search(r" --|/upload", words)
        for name, value in answer.items():
            assert re.search(rf'name="{name}"(?:(?!</select>).)*value="{value}"', asking.text, re.S)
        assert "ready to import" in words_of(go_on(client, asking, "/import/preview", **answer))


def test_a_preview_names_what_would_go_and_a_faulty_file_changes_nothing(office):
    before = office.rows("vendors"), office.rows("policies")
    with console_on(office) as client:
        page = upload(client, "vendors", f"name,trade,email\nPipeworks,plumbing,{PLUMBER}\n")
        assert "1 will be removed: Ember Air" in words_of(page)
        pets = "question,answer\nDo you allow pets?,Yes.\nAre pets allowed?,Only cats.\n"
        assert "Nearly the same" in words_of(upload(client, "policies", pets))
        faulty = upload(client, "vendors", "name,trade,email\nA,pest,a@b.example\nB,pest,b@\n")
        assert 'export.csv, row 3, column "email"' in words_of(faulty)
        assert go_on(client, faulty, "/import/finish").status_code == 400
        assert "is empty" in words_of(upload(client, "vendors", b""))
        large = upload(client, "vendors", b"x" * (uploads.LARGEST + 1))
        assert (large.status_code, "10 MB" in large.text) == (413, True)
        foreign = client.post("/import", data={"kind": "vendors"}, files={"file": ("a", b"a")})
        assert foreign.status_code == 403
    assert (office.rows("vendors"), office.rows("policies")) == before
