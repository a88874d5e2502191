import os
import re
import stat
from concurrent.futures import ThreadPoolExecutor
from urllib.request import urlopen

import pytest

from steward.adapters.mailboxes import ImapSettings, oauth
from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.checkup import check_mailbox
from steward.cli import login
from steward.core.errors import BadInput, TryLater
from tests.mailboxes.support import home_with, mailbox_of, send, watching
from tests.servers.mail import ANA, BEN, DESK, eventually, letter

both = pytest.mark.parametrize("provider", ["gmail", "microsoft"])


@pytest.fixture
def server(start_server, tokens):
    return start_server(tokens=tokens)


@pytest.fixture
def table(server, tokens, provider):
    return server.settings(**tokens.settings(provider))


@pytest.fixture
def sign_in(tmp_path, tokens, table, monkeypatch):
    """Run `steward login`, with a person who follows its instructions."""

    def visit(address):
        address = address.replace("//localhost:", "//127.0.0.1:")
        urlopen(address.partition("?")[0] + "?state=another&code=forged").close()
        urlopen(address).close()

    def run(browse=visit, **changes):
        said = []
        with ThreadPoolExecutor(1) as browser, home_with(table | changes, tmp_path) as home:

            def hear(text):
                said.append(text)
                if url := re.search(r"https://\S+/authorize\S+", text):
                    browser.submit(browse, tokens.consent(url[0]))

            monkeypatch.setattr(login, "say", hear)
            login.log_in(home, "home")
        return "\n".join(said)

    return run


@both
def test_a_sign_in_lets_the_desk_read_and_send(server, tokens, table, sign_in, tmp_path, provider):
    with mailbox_of(table, tmp_path) as mailbox:
        with pytest.raises(BadInput, match="run `steward login home`"):
            mailbox.check_settings()
        with pytest.raises(TryLater, match="run `steward login home`"):
            send(mailbox, ANA)
        said = sign_in()
        mailbox.check_settings()
        with watching(table, tmp_path) as intake:
            send(mailbox, DESK)
            assert intake.wait_for("Groceries") == ["Groceries"]
    assert tokens.refreshes == 0
    assert not any(token in said for token in tokens.access_tokens | tokens.refresh_tokens)
    if provider == "gmail":
        assert tokens.scopes == ["https://mail.google.com/"]
    else:
        assert "redirect_uri=http%3A%2F%2Flocalhost%3A" in said
        assert {"offline_access", "https://outlook.office.com/SMTP.Send"} < set(tokens.scopes)
    kept = [tmp_path / "tokens", *(tmp_path / "tokens").iterdir()]
    assert [stat.S_IMODE(path.stat().st_mode) for path in kept] == [0o700, 0o600]


@both
def test_on_a_machine_without_a_browser_the_address_is_pasted(sign_in, monkeypatch):
    reading, writing = os.pipe()
    with os.fdopen(reading) as keyboard, os.fdopen(writing, "w", buffering=1) as typing:
        monkeypatch.setattr("sys.stdin", keyboard)
        assert "Signed in" in sign_in(lambda address: typing.write(f" {address}\n"))


@both
def test_a_declined_sign_in_keeps_the_earlier_one(tokens, sign_in, tmp_path, capsys):
    sign_in()
    before = (tmp_path / "tokens" / "home.json").read_bytes()
    tokens.error = "access_denied"
    with pytest.raises(SystemExit, match="1"):
        sign_in()
    assert "access_denied" in capsys.readouterr().err
    assert (tmp_path / "tokens" / "home.json").read_bytes() == before


@both
def test_an_expired_token_is_refreshed_once_among_many(tokens, table, sign_in, tmp_path, provider):
    tokens.lifetime, tokens.rotates = 1, provider == "microsoft"
    sign_in()

    def access(_):
        return MailAccount(ImapSettings(**table), tmp_path, "home", DESK).tokens.access()

    short_lived = access(0)
    tokens.lifetime = 3600
    with ThreadPoolExecutor(6) as pool:
        [token] = set(pool.map(access, range(6)))
    assert token in tokens.access_tokens - {short_lived}
    assert tokens.refreshes == 2


@both
def test_a_token_withdrawn_early_is_replaced_unnoticed(server, tokens, table, sign_in, tmp_path):
    sign_in()
    tokens.access_tokens.clear()
    with watching(table, tmp_path) as intake, mailbox_of(table, tmp_path) as mailbox:
        tokens.access_tokens.clear()
        send(mailbox, ANA)
    assert (intake.interruptions, tokens.refreshes, len(server.mails(ANA))) == ([], 2, 1)


@both
def test_a_dead_grant_names_its_likely_cause_and_a_new_sign_in_catches_up(
    server, tokens, table, sign_in, tmp_path, provider, monkeypatch
):
    monkeypatch.setattr("steward.adapters.mailboxes.watcher.pause_after", lambda *_: 0.2)
    tokens.lifetime = 1
    sign_in()
    with watching(table, tmp_path) as intake:
        tokens.refresh_tokens.clear()
        server.kick()
        reason = eventually(lambda: [r for r in intake.interruptions if "invalid_grant" in r])[0]
        server.deliver(letter(subject="on day 8"))
        sign_in()
        assert intake.wait_for("on day 8") == ["on day 8"]
    assert ("in Testing" in reason) == ("Publish the app" in reason) == (provider == "gmail")
    assert reason.endswith("run `steward login home`")


@both
def test_mail_waits_while_the_sign_in_service_is_down(tokens, table, sign_in, tmp_path):
    tokens.lifetime = 1
    sign_in()
    tokens.__exit__()
    with mailbox_of(table, tmp_path) as mailbox, pytest.raises(TryLater, match="sign-in service"):
        send(mailbox, ANA)


@pytest.mark.parametrize("provider", ["gmail"])
def test_what_is_amiss_with_a_sign_in_is_found_offline(table, sign_in, tmp_path, monkeypatch):
    def fault(**changes):
        with mailbox_of(table | changes, tmp_path) as mailbox, pytest.raises(BadInput) as caught:
            mailbox.check_settings()
        return str(caught.value)

    sign_in()
    assert "another user or app" in fault(username=ANA)
    assert "Desktop app" in fault(oauth_client_file="steward.toml")
    assert "cannot read" in fault(oauth_client_file="gone.json")
    (tmp_path / "tokens" / "home.json").write_text('{"refresh_token": "secret"}')
    assert fault().endswith("home.json is damaged; run `steward login home`")
    monkeypatch.setattr(oauth, "find_spec", lambda name: None)
    assert ".[oauth]" in fault()


@pytest.mark.parametrize("provider", ["microsoft"])
def test_a_shared_mailbox_is_read_as_itself_and_sends_as_its_delegate(
    server, table, sign_in, tmp_path, monkeypatch
):
    monkeypatch.setattr("steward.adapters.mailboxes.sent.PATIENCE_SECONDS", 0)
    assert f"sign in as {BEN}" in sign_in(smtp_username=BEN)
    shared, raw = table | {"smtp_username": BEN}, letter(sender=DESK, Message_ID="<a@home.test>")
    with watching(shared, tmp_path) as intake, mailbox_of(shared, tmp_path) as mailbox:
        server.deliver(letter(subject="private"), BEN)
        server.deliver(letter(subject="for the desk"))
        assert intake.wait_for("for the desk") == ["for the desk"]
        send(mailbox, ANA, raw=raw)
        mailbox.keep_copy("a@home.test", raw)
    assert [mail.user for mail in server.smtp.accepted] == [BEN]
    assert [mail.raw for mail in server.mails(DESK, "Sent")] == [raw]


@pytest.mark.parametrize("provider", ["microsoft"])
def test_a_delegates_own_inbox_is_not_answered_but_an_alias_is(server, table, sign_in, tmp_path):
    sign_in(username=BEN)
    server.deliver(letter(subject="private"), BEN)
    as_delegate = table | {"username": BEN}
    with watching(as_delegate, tmp_path) as intake:
        assert "rename it to smtp_username" in intake.interruptions[0]
    assert intake.saved is None

    def folder_check(address):
        place = {"home": tmp_path, "desk": "home", "address": address, "trusted": ()}
        checks = check_mailbox(ImapSettings(**as_delegate), **place)
        return next(check for check in checks if check.name == "folder")

    assert not folder_check(DESK).ok
    assert folder_check("alias@elsewhere.test").ok


def test_a_mailbox_without_oauth_has_no_sign_in(tmp_path):
    with home_with({"kind": "folder"}, tmp_path) as home, pytest.raises(BadInput, match="OAuth"):
        login.log_in(home, "home")
