import json

import pytest
import tomlkit

from steward.cli.doctor import examine
from steward.runtime.home import Home
from tests.mailboxes.support import home_with
from tests.servers.habits import HABITS
from tests.servers.mail import ANA, BEN, DESK, letter


@pytest.fixture
def failures(tmp_path, capsys):
    def run(table, owners=(ANA,)):
        with home_with(table, tmp_path, owners) as home:
            well = examine(home, None, as_json=True)
        checks = [json.loads(line) for line in capsys.readouterr().out.splitlines()]
        failed = {check["check"]: check["detail"] for check in checks if not check["ok"]}
        assert well == (not failed)
        return failed

    return run


def test_a_sound_mailbox_passes_and_is_left_as_it_was(server, tmp_path, capsys):
    server.deliver(letter())
    before = server.mails()
    with home_with(server.settings(), tmp_path) as home:
        assert examine(home, "home", as_json=False)
    lines = capsys.readouterr().out.splitlines()
    names = [
        "settings",
        "login",
        "folder",
        f"mail from {ANA}",
        "junk folder",
        "sent folder",
        "sending",
        "model",
    ]
    assert [line.partition(":")[0] for line in lines[1:-1]] == [f"  ok      {n}" for n in names]
    assert (server.mails(), server.smtp.accepted) == (before, [])


@pytest.mark.parametrize(
    ("change", "failed", "told"),
    [
        ({"password_env": "NOT_SET"}, ["settings"], "NOT_SET is not set"),
        ({"ca_file": "steward.toml"}, ["settings"], "it holds no certificate"),
        ({"ca_file": None}, ["login", "sending"], "set ca_file"),
        ({"username": "eve@home.test", "provider": "icloud"}, ["login", "sending"], "app-specific"),
        ({"folder": "Budget"}, ["folder"], '"INBOX", "Sent"'),
        ({"authserv_id": "wrong.test"}, [f"mail from {ANA}"], 'set authserv_id = "mx.test"'),
    ],
)
def test_each_fault_comes_with_its_cure(server, failures, change, failed, told):
    server.deliver(letter())
    found = failures(server.settings(**change))
    assert list(found) == failed
    assert all(told in detail for detail in found.values())


def test_each_person_is_judged_by_their_own_newest_mail(server, failures):
    server.deliver(letter())
    server.deliver(letter(), verdict="fail")
    server.deliver(letter(sender=f"ru{BEN}"))
    found = failures(server.settings(), (ANA, BEN))
    assert "DMARC failed" in found[f"mail from {ANA}"]
    assert f"ask them to write to {DESK}" in found[f"mail from {BEN}"]


@pytest.mark.parametrize("provider", ["gmail", "microsoft", "fastmail", "icloud"])
def test_a_provider_is_known_by_its_verdicts_and_its_preset_believes_them(
    start_server, failures, provider
):
    server = start_server(habits=HABITS[provider])
    server.deliver(letter())
    found = failures(server.settings(authserv_id=None))
    assert f'set provider = "{provider}"' in found[f"mail from {ANA}"]
    assert failures(server.settings(authserv_id=None, provider=provider)) == {}


def test_an_address_that_may_not_send_is_found_without_sending(server, failures):
    server.smtp.replies_to[DESK] = "553 5.7.1 Not your address"
    assert "may send as" in failures(server.settings())["sending"]


def test_a_folder_mailbox_needs_only_its_folder(failures):
    assert failures({"kind": "folder"}) == {}
    assert list(failures({"kind": "folder", "path": "steward.toml"})) == ["settings"]


def test_a_property_desk_is_not_asked_for_mail_from_its_own_address(server, tmp_path, capsys):
    desk = {"kind": "property", "address": DESK, "escalate_to": ANA, "mailbox": server.settings()}
    (tmp_path / "steward.toml").write_text(tomlkit.dumps({"desks": {"office": desk}}))
    with Home(tmp_path) as home:
        examine(home, None, as_json=True)
    checks = [json.loads(line)["check"] for line in capsys.readouterr().out.splitlines()]
    assert [name for name in checks if name.startswith("mail from")] == [f"mail from {ANA}"]
