"""The installed command on a YNAB desk, on the real clock."""

import json
import os
import signal
import subprocess
import sys
import time
from datetime import datetime

import pytest

from tests.household import NOOR, approval, one
from tests.ledgers.bench import START
from tests.ledgers.ynab_bench import YnabBench
from tests.servers.ynab import TOKEN, HangUp


@pytest.fixture
def bench(empty_home, ynab_server):
    empty_home.now = datetime.now(empty_home.home.zone)
    return YnabBench(empty_home, ynab_server)


def start(bench, *arguments):
    command = [sys.executable, "-m", "steward", *map(str, arguments), "--home", bench.home.path]
    return subprocess.Popen(command, stdout=subprocess.PIPE, stderr=subprocess.STDOUT, text=True)


def steward(bench, *arguments, exits=0):
    process = start(bench, *arguments)
    said, _ = process.communicate(timeout=120)
    assert (process.returncode, "Traceback" in said) == (exits, False), said
    return said


def saved(bench, text, **options):
    file = bench.home.path / "mail.eml"
    file.write_bytes(bench.home.write(NOOR, text, **options).as_bytes())
    return file


@pytest.mark.parametrize(
    ("edit", "left", "told"),
    [
        (None, {"Dining": 300, "Groceries": 250}, "Done"),
        (220, {"Dining": 300, "Groceries": 220, "Unassigned": 70}, "their amount stands"),
    ],
)
def test_a_kill_between_the_two_writes_leaves_the_totals_right(bench, edit, left, told):
    steward(bench, "receive", "home", saved(bench, "Move $50 from Dining to Groceries"))
    offer = one(bench.home.collect())

    def kill(exchange):
        if len(bench.server.writes) == 2:
            os.kill(process.pid, signal.SIGKILL)
            raise HangUp

    bench.server.before = kill
    process = start(bench, "receive", "home", saved(bench, approval(offer), answering=offer))
    process.communicate(timeout=120)
    assert process.returncode == -signal.SIGKILL
    assert bench.balances() == START | {"Dining": 300, "Unassigned": 90}
    bench.server.mend()
    if edit:
        bench.plan.assign("Groceries", edit)
    steward(bench, "tick")
    assert bench.balances() == START | left
    assert told in one(bench.home.collect()).text


def test_the_service_polls_asks_and_files(bench):
    def next_mail():
        deadline = time.monotonic() + 90
        while not (mails := bench.home.collect()) and time.monotonic() < deadline:
            time.sleep(0.1)
        return one(mails)

    bench.home.restart(triage="each", ledger=bench.table | {"poll_seconds": 2})
    service = start(bench, "run")
    try:
        next(line for line in service.stdout if "ready" in line)
        id_ = bench.charge("Alder Depot", 42)
        steward(bench, "receive", "home", saved(bench, "Repairs", answering=next_mail()))
        assert "Filed $42.00" in next_mail().text
        assert bench.filed(id_) == {"Repairs": -42}
    finally:
        service.terminate()
        service.communicate(timeout=60)
    assert not any(TOKEN.encode() in f.read_bytes() for f in bench.home.path.glob("steward.*"))


def test_doctor_names_the_plan_or_the_cure(bench):
    def findings(exits):
        lines = steward(bench, "doctor", "--json", exits=exits).splitlines()
        checks = [json.loads(line) for line in lines if line.startswith("{")]
        return {check["check"]: check["detail"] for check in checks}

    bench.home.restart(envelopes={"Dinning": {"protection": "protected"}})
    found = findings(exits=1)
    assert found["ledger"].startswith('the YNAB plan "Our Home"')
    assert "Did you mean Dining?" in found["envelopes"]
    with bench.revoked():
        assert "Make a new one" in findings(exits=1)["ledger"]
    assert bench.server.writes == []


def test_lists_are_read_afresh_and_say_why_if_they_cannot_be(bench):
    steward(bench, "tick")
    bench.charge("Alder Depot", 42)
    assert "Alder Depot" in steward(bench, "list", "home", "transactions")
    with bench.outage():
        assert "YNAB is not available" in steward(bench, "list", "home", "envelopes", exits=1)
