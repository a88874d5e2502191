"""A desk that is only a folder gets the commands, replay, the golden sets and the console."""

import json
from pathlib import Path
from types import SimpleNamespace

import pytest
from typer.testing import CliRunner

from steward import desks
from steward.cli.app import app
from steward.core.errors import BadInput
from steward.runtime.home import Home
from tests.console.support import console_on, every_page
from tests.golden.old_mail import mail, mbox

ANA, ADDRESS = "ana@club.example", "books@club.example"
A_HOUSEHOLD = ["budget", *[""] * 8]


@pytest.fixture
def steward(tmp_path, monkeypatch):
    """Runs a command in a home that `init` has given a library desk, with one book."""
    monkeypatch.setattr(desks, "__path__", [*desks.__path__, str(Path(__file__).parent)])

    def run(*arguments, typed=(), exits=0):
        line = ["--home", str(tmp_path), *map(str, arguments)]
        done = CliRunner().invoke(app, line, "\n".join(typed) + "\n", catch_exceptions=False)
        assert done.exit_code == exits, done.output
        return done.stdout

    said = run("init", typed=["UTC", "library", "", "", ANA, ""])
    assert "(budget, library, property)" in said
    assert "steward import books books FILE" in said
    settings = tmp_path / "steward.toml"
    text = settings.read_text().replace('"shadow"', '"live"')
    settings.write_text(f'embedding_model = "none"\n{text}authserv_id = "mx.home.example"\n')
    (tmp_path / "books.csv").write_text("title,shelf\nEmma,C4\n")
    assert "1 loaded" in run("import", "books", "books", tmp_path / "books.csv")
    return run


def receive(steward, path, text):
    (path / "mail.eml").write_bytes(mail(ANA, text, to=ADDRESS))
    return json.loads(steward("receive", "books", path / "mail.eml", "--json"))


def test_it_answers_lists_and_is_checked_and_restored(steward, tmp_path):
    assert "It is on shelf C4." in receive(steward, tmp_path, "Emma")["mails"][0]["text"]
    steward("tick")
    assert json.loads(steward("list", "books", "books", "--json"))["shelf"] == "C4"
    assert "books: 1 on file" in steward("doctor")
    steward("backup", tmp_path / "backup.zip")
    assert "books: import the books again" in steward("restore", tmp_path / "backup.zip")


def test_it_is_replayed_and_graded_with_its_own_labels(steward, tmp_path):
    old = [mail(ANA, "Emma", to=ADDRESS), mail(ANA, "Who has my umbrella?", to=ADDRESS, day=1)]
    archive = mbox(tmp_path / "old.mbox", old)
    replayed = map(json.loads, steward("replay", "books", archive, "--json").splitlines())
    assert [(one["intent"], len(one["mails"])) for one in replayed] == [("find", 1), ("unclear", 0)]
    assert "tenant" not in steward("golden", "sweep", "books", archive)
    steward("golden", "sample", "books")
    with pytest.raises(BadInput, match="Choose from: find, unclear, automated, stranger"):
        steward("golden", "make-up", "books", "lead", "Is 2A free?")
    with pytest.raises(BadInput, match="knows no tenant"):
        steward("golden", "make-up", "books", "find", "Emma", "--as", "tenant")
    steward("golden", "make-up", "books", "find", "Emma")
    steward("golden", "gate", "books", exits=1)
    assert "Not enough evidence on find: 1 of" in " ".join(steward("status").split())


def test_it_has_the_console_beside_another_desk(steward, tmp_path):
    receive(steward, tmp_path, "Who has my umbrella?")
    steward("init", typed=A_HOUSEHOLD)
    with (
        Home(tmp_path) as home,
        console_on(SimpleNamespace(home=home, path=tmp_path), ANA) as client,
    ):
        assert "Emma: shelf C4" in client.read("/books")
        assert "Who has my umbrella?" in client.read("/")
        assert "shelf C4" in client.submit("/try", sender=ANA, text="Emma", verified="1")
        assert {("/books",), ("/import",), ("/grading",)} <= every_page(client).keys()
        assert client.get("/envelopes").status_code == 404
        client.cookies.clear()
        assert client.get("/books").status_code == 401
