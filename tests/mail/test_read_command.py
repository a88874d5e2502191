import io
import json
from pathlib import Path

import pytest

from steward.cli.read import show_readings
from steward.core.errors import BadInput
from steward.mail.mime import MAX_PARTS
from tests.mail.samples import ATTRIBUTION, OUTLOOK_FIELDS, multipart, raw_mail


def saved(folder, *mails):
    files = [folder / f"{n}.eml" for n in range(len(mails))]
    for file, raw in zip(files, mails, strict=True):
        file.write_bytes(raw)
    return files


def test_each_input_gets_its_line_in_order(tmp_path, capsys, monkeypatch):
    too_many = multipart("mixed", *[("Content-Type: text/plain", "Hi")] * (MAX_PARTS + 1))
    forward = raw_mail(f"FYI\n\n{OUTLOOK_FIELDS}\n\nHello", Subject="FW: Groceries")
    piped = raw_mail(f"Away\n{ATTRIBUTION}\n> Hi", Auto_Submitted="auto-replied")
    monkeypatch.setattr("sys.stdin", io.TextIOWrapper(io.BytesIO(piped)))
    show_readings([*saved(tmp_path, too_many, forward), Path("-")], as_json=True)
    refused, forwarded, away = map(json.loads, capsys.readouterr().out.splitlines())
    assert (refused["text"], refused["error"]) == ("", "The mail has more than 1000 parts.")
    assert (forwarded["text"], forwarded["machine"]) == ("FYI", False)
    assert forwarded["forward"] == {
        "from": "budget@home.test",
        "subject": "Groceries",
        "text": "Hello",
    }
    assert (away["text"], away["machine"], away["forward"]) == ("Away", True, None)


def test_a_mail_cannot_steer_the_terminal(tmp_path, capsys):
    raw = raw_mail("red \x1b[31m \x9b2J\nFrom: boss", Subject="=?utf-8?q?=1B]0;x=07?= \u202egnp")
    show_readings(saved(tmp_path, raw), as_json=False)
    shown = capsys.readouterr().out
    assert not set(shown) & set("\x1b\x9b\x07\u202e")
    assert "\n    From: boss" in shown


@pytest.mark.parametrize(("name", "cause"), [("gone.eml", "no such file"), (".", "is a folder")])
def test_a_wrong_path_is_named(tmp_path, name, cause):
    with pytest.raises(BadInput, match=cause):
        show_readings([tmp_path / name], as_json=True)
