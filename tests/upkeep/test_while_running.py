"""The commands beside `steward run`, on real Dovecot."""

import shutil

from tests.household import ENVELOPES
from tests.installation import Installation
from tests.servers.mail import ANA, BEN, DESK, MailServer, eventually, letter

HOUSEHOLD = {"kind": "budget", "address": DESK, "owners": [BEN, ANA]}


def answers(server):
    """What Ana got, but for notices, which go to both owners."""
    parents = (stored.message["In-Reply-To"] for stored in server.mails(ANA))
    return [parent.strip("<>").partition("@")[0] for parent in parents if parent]


def test_each_mail_is_answered_once_across_a_restore_and_a_lost_disk(
    tmp_path, monkeypatch, database
):
    def ask(name, mails):
        server.submit(letter("How much is in Dining?", Message_ID=f"<{name}@home.test>"))
        steward.wait_until_idle(mails)

    path, records = tmp_path / "home", {"envelopes": ENVELOPES}
    with MailServer() as server:
        monkeypatch.setenv(server.PASSWORD_ENV, server.PASSWORD)
        with Installation(path, server, HOUSEHOLD, records, database=database) as steward:
            steward.start()
            ask("before", 1)
            steward.command("backup", file := tmp_path / "backup.zip")
            ask("between", 2)
            assert "set aside 1 mail" in steward.command("restore", file)
            eventually(lambda: "was restored" in steward.log)
            ask("after", 3)
            assert answers(server) == ["before", "between", "after"]
            server.deliver(letter("Buy my xylophone", sender="eve@elsewhere.test"))
            steward.wait_until_idle(4)
            assert "1 mail from them" in steward.command("forget", "eve@elsewhere.test", "--yes")
            assert all(b"xylophone" not in one.read_bytes() for one in path.glob("steward.db*"))
            assert "Traceback" not in steward.log
            ours = (one for one in path.rglob("*") if one.suffix not in (".csv", ".toml"))
            assert [one.name for one in ours if one.stat().st_mode & 0o077] == ["log"]

            assert steward.stop() == 0
            shutil.rmtree(path)
            server.submit(letter("help", Message_ID="<meanwhile@home.test>"))
            steward.command("restore", file)
            steward.settings.clear()  # The backup names no database.
            steward.start()
            steward.wait_until_idle(5)
            assert answers(server) == ["before", "between", "after", "meanwhile"]
            assert len(steward.rows("set-aside")) == 2
