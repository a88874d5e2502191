"""The installed command, as a user or a mail server runs it."""

import json
import os
import subprocess
import sys

import pytest

from steward.runtime.home import Home
from tests.household import ELI, NOOR, approval


def start(home, *arguments):
    clock = {"STEWARD_HOME": str(home.path), "STEWARD_NOW": home.now.isoformat()}
    command = [sys.executable, "-m", "steward", *map(str, arguments)]
    pipes = dict.fromkeys(("stdin", "stdout", "stderr"), subprocess.PIPE)
    return subprocess.Popen(command, env=os.environ | clock, text=True, **pipes)


def steward(home, *arguments, typed="", exits=0):
    process = start(home, *arguments)
    out, errors = process.communicate(typed, timeout=120)
    assert process.returncode == exits, errors
    assert "Traceback" not in errors
    return out if exits == 0 else errors


def saved(home, mail, name="mail.eml"):
    (home.path / name).write_bytes(mail.as_bytes())
    return home.path / name


def test_receive_and_list_print_json_lines(home):
    files = [
        saved(home, home.write(NOOR, "Dining -> Hobbies $15"), "1.eml"),
        saved(home, home.write("eve@elsewhere.example", "hello"), "2.eml"),
    ]
    first, second = map(json.loads, steward(home, "receive", "home", *files, "--json").splitlines())
    assert (first["scope"], first["primary"]) == (["Hobbies", "Dining"], "Hobbies")
    assert (first["urgency"], first["mails"][0]["to"], second["mails"]) == (None, [NOOR], [])
    rows = map(json.loads, steward(home, "list", "home", "envelopes", "--json").splitlines())
    assert {row["name"]: row["balance"] for row in rows}["Groceries"] == "-80.00"


def test_why_shows_the_reply_that_shadow_did_not_send(home):
    home.restart(mode="shadow")
    mail = home.write(NOOR, "Groceries is short \x1b[2J")
    home.deliver(mail)
    story = steward(home, "why", mail["Message-ID"])
    for part in ("Groceries is short", "Verified", "specific_fix", "not sent", "APPLY A"):
        assert part in story
    assert "\x1b" not in story


def test_a_mail_server_is_told_to_retry_only_what_was_not_stored(home):
    raw = home.write(NOOR, "ping").as_string()
    assert "no desk named" in steward(home, "receive", "hom", "-", typed=raw, exits=75)
    steward(home, "receive", "home", "-", typed=raw)
    assert len(home.collect()) == 1


def test_approvals_that_race_move_the_money_once(home):
    before, offer = home.balances(), home.ask("move $10 from Dining to Hobbies")
    files = [
        saved(home, home.write(sender, approval(offer), answering=offer), f"{n}.eml")
        for n, sender in enumerate((NOOR, ELI, NOOR))
    ]
    racers = [start(home, "receive", "home", file) for file in files] + [start(home, "tick")]
    assert [(racer.communicate()[1], racer.returncode) for racer in racers] == [("", 0)] * 4
    assert home.changes_since(before) == {"Dining": -10, "Hobbies": 10}
    assert sorted(mail.text[:4] for mail in home.collect()) == ["Done", "Noth", "Noth"]


@pytest.mark.parametrize(
    ("arguments", "complaint"),
    [
        (["import", "home", "envelopes", "bad.csv"], "row 3"),
        (["import", "home", "envelopes", "absent.csv"], "absent.csv"),
        (["list", "home", "boats"], "It lists: envelopes"),
        (["receive", "home", "mail.eml", "absent.eml"], "No mail was taken"),
        (["why", "<nothing@home.example>"], "No mail has the id"),
        (["deposit", "home", "12 apples"], "not an amount"),
        (["--home", "nowhere", "tick"], "steward init"),
        (["tick", "--home", "nowhere"], "steward init"),
    ],
)
def test_bad_input_gets_one_line_and_changes_nothing(home, monkeypatch, arguments, complaint):
    monkeypatch.chdir(home.path)
    before = home.balances()
    (home.path / "bad.csv").write_text("name,balance\nDining,1\nHobbies,plenty\n")
    saved(home, home.write(NOOR, "ping"))
    (line,) = steward(home, *arguments, exits=2).splitlines()
    assert complaint in line
    assert (home.balances(), home.rows("mail")) == (before, [])


def test_init_asks_again_after_a_wrong_answer_and_writes_a_shadow_desk(home):
    answers = ["Mars/Base", "Europe/Berlin", "", "", "geld@gmail.com", "nobody", f"{NOOR}, {ELI}"]
    answers += ["", "eur", "2.100,50", ""]
    said = steward(home, "init", "--home", home.path / "new", typed="\n".join(answers) + "\n")
    assert "not a time zone" in said
    assert "shadow mode" in said
    steward(home, "init", "--home", home.path / "new", typed="\n" * 9)
    first, second = Home(home.path / "new").hosted_desks.values()
    settings = first.desk.settings
    assert (settings.mode, settings.trusted) == ("shadow", (NOOR, ELI))
    assert (str(settings.deposit), first.mailbox_settings.provider) == ("2100.50", "gmail")
    assert second.name == "home2"
    assert '# In "shadow"' in (home.path / "new" / "steward.toml").read_text()


@pytest.mark.parametrize(
    ("typed", "days"),
    [("32\n15th and last", [15, 31]), ("every 2 weeks\nFriday\n2026-01-02", [13, 27])],
)
def test_init_asks_for_paydays(home, typed, days):
    said = steward(home, "init", "--home", home.path / "new", typed="\n" * 9 + f"{typed}\n")
    settings = Home(home.path / "new").hosted("home").desk.settings
    coming = settings.pay_schedule.after(home.now.date())
    assert ([next(coming).day, next(coming).day], settings.has_paydays) == (days, True)
    assert "Please write" in said


def test_init_sets_up_a_property_desk_and_says_that_shadow_pages_nobody(home):
    answers = ["", "property", "", "Elm House", "", f"{NOOR}, {ELI}", "no", "555-0101"]
    answers += ["whenever", "Mon-Fri 9:00-12:00; Sat 10:00-14:00", ""]
    said = steward(home, "init", "--home", home.path / "new", typed="\n".join(answers) + "\n")
    assert "nobody is paged" in said
    settings = Home(home.path / "new").hosted("office").desk.settings
    assert (settings.mode, settings.escalate_to, settings.backups) == ("shadow", NOOR, (ELI,))
    assert (settings.team_monitored, len(settings.tour_hours)) == (False, 2)
    steward(home, "doctor", "--home", home.path / "new", exits=1)


def test_an_unfinished_init_writes_nothing(home):
    assert "nothing was written" in steward(home, "init", "--home", home.path / "new", exits=2)
    assert not (home.path / "new").exists()


def test_the_demo_plays_every_scene(home):
    shown = steward(home, "demo")
    for part in (
        "Decision: specific_fix",
        "Moved $80.00",
        "ALLOW: protected",
        "Undone",
        "3 transactions to file",
        "Reply YES",
        "stopped filing",
        "No reply",
        "Thursday, March 5",
        "I have sent WO-1001 to Trueflow",
        "Decision: vendor",
        "It is now a policy",
        "Policy answers it",
        "EMERGENCY",
    ):
        assert part in shown
    assert "set_aside" not in shown
