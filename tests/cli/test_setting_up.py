"""What `init` asks of a property desk, and what `doctor` misses on either desk."""

import json

import pytest

from steward.cli.doctor import examine
from steward.runtime.home import Home
from tests.cli.test_commands import steward

A_PROPERTY = ["property", "", "Elm House", "", "", "", "555-0101", "", "", "4 Elm Row"]
CHANNEL, HEARTBEAT = "json://127.0.0.1:9/alerts", "http://127.0.0.1:9/beat"
COMPLETE = {"location": "4 Birch Row", "emergency_phone": "555-0142"}


def init(home, *answers):
    said = steward(home, "init", "--home", home.path / "new", typed="\n".join(answers) + "\n")
    return said, Home(home.path / "new")


def failures(stage, capsys):
    examine(stage.home, None, as_json=True)
    checks = map(json.loads, capsys.readouterr().out.splitlines())
    return {check["check"]: check["detail"] for check in checks if not check["ok"]}


def last_word(stage, capsys):
    assert examine(stage.home, None, as_json=False)
    return capsys.readouterr().out.splitlines()[-1]


def test_init_sets_up_a_channel_and_a_heartbeat_and_asks_only_once(home):
    answers = ["", "both", "nosuch://x", CHANNEL, "ftp://x", HEARTBEAT]
    said, new = init(home, "", *A_PROPERTY, *answers)
    assert said.count("Please try again") == 2
    assert new.settings.alerts["phone"].secret_url() == CHANNEL
    assert new.settings.monitoring.secret_url() == HEARTBEAT
    assert new.hosted("office").desk.settings.location == "4 Elm Row"
    said, new = init(home, *A_PROPERTY)
    assert "How shall you be told" not in said
    assert list(new.hosted_desks) == ["office", "office2"]


def test_init_asks_for_each_building_each_name_and_who_sends_reports(home):
    team = "rena@elm.example, maintenance@elm.example"
    office = ["property", "", "Elm House", "", team, "", "555-0101", "", ""]
    buildings = ["several", "Elm, Oak Row", "4 Elm St", '9 "Oak" Row']
    people = ["", "Colm", "nonsense", "reports@rentbook.example", "homeportal.example"]
    _, new = init(home, "", *office, *buildings, "none", *people)
    settings = new.hosted("office").desk.settings
    assert settings.locations == {"Elm": "4 Elm St", "Oak Row": '9 "Oak" Row'}
    assert list(settings.names.values()) == ["Rena", "Colm"]
    assert settings.record_senders + settings.portals == tuple(people[3:])


def test_init_records_that_alerts_were_declined(home):
    _, new = init(home, "", *A_PROPERTY, "none")
    assert new.hosted("office").desk.settings.alerts_declined


def test_doctor_misses_the_location_the_phone_and_the_alerts(office, capsys):
    office.restart(emergency_phone=" ")
    assert set(failures(office, capsys)) == {"location", "emergency_phone", "alerts"}


def test_declined_alerts_pass_but_all_is_not_well(office, capsys):
    office.restart(**COMPLETE, alerts_declined=True)
    assert "nobody is told" in last_word(office, capsys)


@pytest.mark.parametrize(
    "table", [{"alerts": {"a": {"url": CHANNEL}}}, {"monitoring": {"heartbeat_url": HEARTBEAT}}]
)
def test_all_is_well_with_a_channel_or_a_heartbeat(office, capsys, table):
    office._settings |= table
    office.restart(**COMPLETE)
    assert last_word(office, capsys) == "All is well."


def test_a_channel_for_pages_alone_cannot_tell_of_a_dead_mailbox(office, capsys):
    office._settings |= {"alerts": {"a": {"url": CHANNEL, "hears": "pages"}}}
    office.restart(**COMPLETE)
    assert set(failures(office, capsys)) == {"alerts"}


def test_doctor_compares_the_shares_with_the_deposit_in_every_phase(home, capsys):
    home.restart(deposit="1300.00")
    assert last_word(home, capsys) == "All is well."
    home.restart(deposit="1299.99")
    assert "$0.01 more than" in failures(home, capsys)["shares"]
    home.restart(deposit="1800.00", phases={"lean": {"deposit": "1000.00"}})
    assert "in the phase lean add up to $1,300.00" in failures(home, capsys)["shares"]
