import pytest

from steward.core.errors import BadInput
from steward.runtime.home import Home

GOOD = """\
timezone = "Europe/Lisbon"
[desks.home]
kind = "budget"
address = "budget@home.example"
owners = ["Noor@Home.example"]
[desks.home.mailbox]
kind = "folder"
"""
IMAP = GOOD.replace('"folder"', '"imap"\nprovider = "gmail"\npassword_env = "SECRET"')


def with_line(line):
    return GOOD.replace("[desks.home.mailbox]", f"{line}\n[desks.home.mailbox]")


def opened(path, text, encoding="utf-8"):
    (path / "steward.toml").write_text(text, encoding=encoding)
    return Home(path)


@pytest.mark.parametrize(
    ("text", "complaint"),
    [
        (
            GOOD.replace("owners", "ownerz"),
            "desks.home.ownerz is not a setting. Did you mean owners?",
        ),
        (f"colour = 1\n{GOOD}", "colour is not a setting. Remove it."),
        (f"{GOOD}pth = 1", "desks.home.mailbox.pth is not a setting. Did you mean path?"),
        (GOOD.replace("Lisbon", "Lisbin"), "Did you mean Europe/Lisbon?"),
        (GOOD.replace('"budget"', '"boat"'), "desks.home.kind is 'boat'. Use one of: budget"),
        (GOOD.replace('"folder"', '"pop"'), "desks.home.mailbox.kind is 'pop'. Use one of"),
        (GOOD.replace('kind = "folder"', ""), "desks.home.mailbox.kind is missing"),
        (GOOD.split("[desks.home.mailbox]")[0], "[desks.home.mailbox] is missing"),
        (GOOD.replace("address", "# address"), "desks.home.address is missing"),
        (GOOD.replace("Noor@", "Noor at "), "desks.home.owners: 'Noor at Home.example' is not a"),
        (GOOD.replace('["Noor@Home.example"]', "[]"), "desks.home.owners is empty"),
        (GOOD.replace('["Noor@Home.example"]', '"a@b.example"'), "owners should be a list"),
        (with_line('mode = "on"'), "mode is 'on', but it should be 'shadow', 'review' or 'live'"),
        (with_line('currency = "DOLLAR"'), "desks.home.currency: 'DOLLAR' is not a currency"),
        (with_line('deposit = "lots"'), "desks.home.deposit: 'lots' is not an amount"),
        (with_line('deposit = "1.005"'), "deposit is 1.005, but USD has 2 decimal places"),
        (with_line("paydays = [32]"), "paydays is 32, but it should be less than or equal to 31"),
        (with_line("paid_every_weeks = 2"), "set both or neither"),
        (with_line('phase = "lean"'), "phase is 'lean', which is not under phases"),
        (with_line("mode = “live”"), "line 6"),
        (f'database = "mysql://x"\n{GOOD}', "postgresql://"),
        (IMAP + IMAP.partition("\n")[2].replace("desks.home", "desks.two"), "both answer"),
        ("", "has no desk"),
    ],
)
def test_a_wrong_setting_gets_one_line_with_the_place_and_the_cure(tmp_path, text, complaint):
    with pytest.raises(BadInput) as raised:
        opened(tmp_path, text)
    assert complaint in str(raised.value)
    assert "steward.toml" in str(raised.value)
    assert "\n" not in str(raised.value)


@pytest.mark.parametrize("encoding", ["utf-8-sig", "utf-16"])
def test_settings_as_notepad_saves_them(tmp_path, encoding):
    home = opened(tmp_path, GOOD.replace("\n", "\r\n"), encoding)
    assert home.hosted("home").desk.settings.trusted == ("noor@home.example",)


def test_the_clock_can_be_set_only_where_nothing_is_real(tmp_path, monkeypatch):
    monkeypatch.setenv("STEWARD_NOW", "2026-03-02T23:30:00-06:00")
    assert opened(tmp_path, GOOD).now().isoformat() == "2026-03-03T05:30:00+00:00"
    with pytest.raises(BadInput, match="real mailbox"):
        opened(tmp_path, IMAP)
    monkeypatch.setenv("STEWARD_NOW", "2026-03-02T23:30:00")
    with pytest.raises(BadInput, match="with its offset"):
        opened(tmp_path, GOOD)


def test_settings_that_disagree_with_the_ledger_are_named(home):
    home.restart(phases={"lean": {"needs": {"Dinning": "5"}}})
    with pytest.raises(BadInput, match="Did you mean Dining"):
        home.hosted.records.check()
    home.restart(currency="EUR")
    with pytest.raises(BadInput, match="kept in USD"):
        home.balances()
