import json
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from steward.cli.app import app
from steward.core.errors import BadInput
from steward.demo.stage import DESK, START
from steward.golden import reports
from steward.golden.cases import Case, Earlier, SyntheticMail
from steward.golden.gate import run_gate
from steward.golden.labels import Label
from steward.golden.records import snapshot
from steward.golden.replay import replay_cases
from steward.golden.scratch import ReplayOptions
from steward.golden.sets import GoldenSet
from steward.runtime.commit import Commit
from tests.household import NOOR, approval
from tests.office import IVY, NELL, PLUMBER, TOMAS
from tests.servers.llm import LlmServer

OWING = [(TOMAS, f"How much do I owe{'?' * n}", "balance", "reply") for n in range(1, 21)]
UNFIT = [(IVY, "Are residents allowed to use the roof terrace?", "resident_question", "silence")]


def fill(stage, rows, source="model", **more):
    golden = GoldenSet.of(stage.path, DESK)
    more = {
        "records": golden.keep_records(snapshot(stage.home, stage.hosted)),
        "role": "tenant",
    } | more
    first = len(golden.cases())
    numbered = [(f"c{number}", *row) for number, row in enumerate(rows, first)]
    golden.add_cases(
        Case(id=id_, mail=SyntheticMail(sender=sender, text=text), at=START, **more)
        for id_, sender, text, _, _ in numbered
    )
    golden.add_labels(
        Label(case=id_, source=source, by="one", intent=intent, action=action)
        for id_, _, _, intent, action in numbered
    )
    return golden


def steward(stage, *line):
    return CliRunner().invoke(app, [*line, "--home", str(stage.path)], catch_exceptions=False)


def gate(stage, *options):
    done = steward(stage, "golden", "gate", DESK, "--json", *options)
    return done.exit_code, reports.GateReport.model_validate_json(done.stdout)


def lanes(stage):
    rows = map(json.loads, steward(stage, "status", "--json").stdout.splitlines())
    return {row["lane"]: row for row in rows}


def test_the_gate_fails_when_the_quiet_rule_is_turned_off(office):
    fill(office, OWING + UNFIT)
    assert gate(office)[0] == 0
    code, report = gate(office, "--set", "team_monitored=false")
    assert (code, [score.verdict for score in report.scores]) == (
        1,
        ["pass", "not enough evidence"],
    )
    assert [(one.case, one.violations[0].rule) for one in report.violating] == [
        ("c20", "holding reply")
    ]
    (changed,) = map(
        json.loads, steward(office, "golden", "compare", DESK, "--json").stdout.splitlines()
    )
    assert (changed["case"], changed["after"][1], changed["change"]) == ("c20", "reply", "worse")
    assert "Changed: 1 of 21" in steward(office, "golden", "compare", DESK, "2", "1").stdout
    assert lanes(office)["balance"]["ready"]
    with pytest.raises(BadInput, match="run 2 with itself"):
        steward(office, "golden", "compare", DESK, "2")


def test_the_gate_fails_on_a_wrong_figure_a_leak_or_a_wrong_recipient(office):
    fill(office, OWING)
    stated = {
        "c0": ["--to", TOMAS, "--says", "$418.25", "--never", "$75", "--only"],
        "c1": ["--to", TOMAS, "--says", "$418"],
        "c2": ["--to", TOMAS.upper(), "--never", "418.25"],
        "c3": ["--to", IVY, "--only"],
    }
    for case, options in stated.items():
        steward(office, "golden", "expect", DESK, case, *options)
    code, report = gate(office)
    assert (code, {one.case: [v.rule for v in one.violations] for one in report.violating}) == (
        1,
        {"c1": ["missing fact"], "c2": ["leak"], "c3": ["wrong recipient", "missing recipient"]},
    )
    assert not lanes(office)["balance"]["ready"]
    assert "states no facts" in steward(office, "golden", "expect", DESK, "c3").stdout
    with pytest.raises(BadInput, match="--to ADDRESS"):
        steward(office, "golden", "expect", DESK, "c1", "--says", "$5")


def test_the_gate_fails_when_the_agent_is_mute(office, monkeypatch):
    fill(office, OWING + UNFIT)
    monkeypatch.setattr(Commit, "_send", lambda *_, **__: None)
    done = steward(office, "golden", "gate", DESK)
    assert done.exit_code == 1
    assert "home: fail" in done.stdout
    assert lanes(office)["balance"]["evidence"] == "Fails: right action 0% is under 90%."


def test_the_classifiers_own_labels_and_what_it_was_taught_prove_nothing(office):
    fill(office, OWING, source="classifier")
    fill(office, OWING[:1], source="person", taught=True)
    code, report = gate(office)
    assert (code, report.verdict, report.counted) == (1, "not enough evidence", 0)


def test_a_graded_case_stands_for_the_ungraded_ones_that_were_read_alike(office):
    thanks = [(IVY, "Thanks!", "remark", "silence")] * 10
    golden = fill(office, OWING + thanks, source="classifier")
    verdicts = dict.fromkeys([f"c{n}" for n in range(21)], "balance") | {"c21": "remark"}
    golden.add_labels(
        Label(case=case, source="person", intent=intent) for case, intent in verdicts.items()
    )
    balance = gate(office)[1].scores[0]
    # One of two graded remarks was a balance question, and so five of the ten may be.
    assert (balance.recall.hits, balance.recall.of, balance.verdict) == (20, 21, "fail")
    assert balance.recall.value == pytest.approx(20 / 25)


def test_status_follows_the_evidence(office):
    office.restart(mode="shadow", lanes={"renewal": "off"})
    assert "No evidence yet" in lanes(office)["balance"]["evidence"]
    fill(office, OWING)
    gate(office, "--recall", "10")
    assert not lanes(office)["balance"]["ready"]
    gate(office)
    assert "Ready to go live: home (balance)." in steward(office, "status").stdout
    office.restart(mode="live", lanes={"renewal": "off", "lead": "shadow"})
    found = lanes(office)
    assert [found[lane]["mode"] for lane in ("balance", "lead", "renewal")] == [
        "live",
        "shadow",
        "off",
    ]
    assert [lane for lane in found if found[lane]["ready"]] == ["balance"]
    office.restart(stale_days=1)
    assert "other settings" in lanes(office)["balance"]["evidence"]


def test_a_case_has_the_last_word_on_who_its_sender_was(office):
    leak = "My kitchen sink is leaking."
    fill(office, [(TOMAS, "How much do I owe?", None, None)], verified=False)
    fill(office, [(TOMAS, "How much do I owe?", None, None)], role="stranger")
    fill(office, [(NELL, leak, None, None)])
    golden = fill(office, [(NELL, leak, None, None)], role="team")
    found = list(replay_cases(office.home, DESK, golden, golden.cases()))
    assert not any("418.25" in m.text for one in found for m in one.mails if TOMAS in m.to)
    assert (PLUMBER,) in [mail.to for mail in found[2].mails]
    assert (found[3].intent, found[3].action) == ("staff", "silence")


def test_each_case_begins_afresh_after_its_own_thread(home):
    golden = GoldenSet.of(home.path, DESK)
    records = golden.keep_records(snapshot(home.home, home.hosted))
    asking = home.write(NOOR, "Move $50 from Dining to Groceries")
    home.deliver(asking)
    (offer,) = home.collect()
    approving = home.write(NOOR, approval(offer), answering=offer)
    done = home.deliver(approving).mails[0].text
    mine, ours, last = (golden.keep_mail(m.as_bytes()) for m in (asking, offer.message, approving))
    thread = [Earlier(mail=mine, at=START), Earlier(mail=ours, at=START, side="steward")]
    case = Case(id="a", mail=last, at=home.now, role="team", thread=thread, records=records)
    first, second = replay_cases(home.home, DESK, golden, [case, case])
    assert first.mails[0].text == second.mails[0].text == done


def test_the_last_days_are_replayed_with_the_proof_they_had(home):
    home.ask("help")
    home.now += timedelta(days=40)
    home.send(NOOR, "ping", forged=True)
    offer = home.ask("Add $80 to Groceries")
    home.ask(approval(offer), offer)
    report = run_gate(home.home, DESK, days=30)
    assert [one.intent for one in report.results] == ["unverified", "specific_fix", "apply"]
    assert report.results[-1].reason == home.outcome.reason
    home.now += timedelta(days=40)
    with pytest.raises(BadInput, match="no mail in 30 days"):
        run_gate(home.home, DESK, days=30)


def test_an_llm_is_asked_only_on_request_and_then_judges_the_replies(office):
    fill(office, OWING[:2])
    with LlmServer() as server:
        server.will("useful", "holding")
        with office.home.settings_file.open("a") as settings:
            settings.write(f'\n[llm.one]\nkind = "openai"\nmodel = "m"\nurl = "{server.url}"\n')
        assert (gate(office)[1].counted, server.questions) == (2, [])
        code, report = gate(office, "--llm")
    assert (code, report.counted, [one.case for one in report.violating]) == (1, 0, ["c1"])
    assert "$418.25" in server.questions[0].text


def test_the_page_stands_alone_and_keeps_peoples_text_as_text(office):
    golden = fill(
        office, [(IVY, "How much do I owe? <script>alert(1)</script>", "<i>lead", "reply")]
    )
    broken = b"From: <img src=x>\xff@a.test\nSubject: \xed\xa0\x80 <b>\n\n\xff\x00"
    golden.add_cases([Case(id="broken", mail=golden.keep_mail(broken), at=START)])
    gate(office)
    page = (golden.runs / f"{reports.saved(golden)[0]}.html").read_text()
    assert "&lt;script&gt;alert(1)" in page
    assert "<svg" in page
    assert not [
        text
        for text in ("<script", "<i>", "<img", "http", "url(")
        if text in page.replace("http-equiv", "")
    ]


def test_what_is_missing_is_named(office):
    with pytest.raises(BadInput, match="no golden set yet"):
        run_gate(office.home, DESK)
    with pytest.raises(BadInput, match="names no LLM"):
        run_gate(office.home, DESK, ReplayOptions(asks_llm=True))
    with pytest.raises(BadInput, match="has no run 7"):
        reports.load(GoldenSet.of(office.path, DESK), "7")
