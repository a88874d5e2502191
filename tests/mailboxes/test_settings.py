import pytest

from steward.adapters.mailboxes import ImapSettings, guess_provider
from steward.core.errors import BadInput
from steward.mail import GMAIL, Receiver
from tests.mailboxes.support import home_with

GMAIL_TABLE = {"kind": "imap", "provider": "gmail", "password_env": "PASSWORD"}


def test_a_preset_fills_in_what_is_not_set():
    preset = ImapSettings(**GMAIL_TABLE)
    assert (preset.imap_host, preset.smtp_port, preset.receiver()) == ("imap.gmail.com", 465, GMAIL)
    own = ImapSettings(**GMAIL_TABLE, smtp_port=587, authserv_id="mx.test")
    assert (own.smtp_port, own.receiver()) == (587, Receiver.named("mx.test"))


@pytest.mark.parametrize(
    ("address", "provider"),
    [
        ("Ana@GMail.com ", "gmail"),
        ("ana@maple.onmicrosoft.com", "microsoft"),
        ("ana@me.com", "icloud"),
        ("ana@home.com", None),
        ("ana@gmail.com.example", None),
    ],
)
def test_the_provider_is_guessed_from_the_domain(address, provider):
    assert guess_provider(address) == provider


@pytest.mark.parametrize(
    ("change", "told"),
    [
        ({"provider": None}, "imap_host and smtp_host"),
        ({"provider": "gmial"}, "gmail"),
        ({"password_env": None}, "exactly one of"),
        ({"oauth_client_id": "app"}, "exactly one of"),
        ({"password_env": "hunter 2!"}, "not the password itself"),
        ({"password": "hunter 2!"}, "password"),
        ({"imap_host": "imaps://mail.example:993"}, "name alone"),
        ({"smtp_port": 70000}, "smtp_port"),
        ({"folder": "INBOX\r\nLOGOUT"}, "folder"),
    ],
)
def test_a_wrong_setting_is_one_line_without_the_password(tmp_path, change, told):
    table = {key: value for key, value in (GMAIL_TABLE | change).items() if value}
    with pytest.raises(BadInput, match=told) as caught:
        home_with(table, tmp_path)
    assert "\n" not in str(caught.value)
    assert "hunter" not in str(caught.value)
