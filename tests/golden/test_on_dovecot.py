"""The harness against real Dovecot and an SMTP server, over TLS."""

from uuid import UUID

import pytest
import tomlkit

from steward.core.errors import BadInput, TryLater
from steward.demo.stage import START, Stage
from steward.golden.cases import Case, Earlier, SyntheticMail
from steward.golden.grading import queue, shown
from steward.golden.labels import Label
from steward.golden.sweep import sources, sweeping
from tests.golden.old_mail import BULK, by_words, golden, mail, set_of
from tests.household import ENVELOPES
from tests.installation import Installation
from tests.office import IVY, NELL, RECORDS
from tests.servers.mail import ANA, BEN, DESK, MailServer

PROPERTY = {"kind": "property", "address": DESK, "escalate_to": BEN, "mode": "live"}
LEAD = "Is the two bedroom still available?"


@pytest.fixture
def server(monkeypatch):
    with MailServer() as server:
        monkeypatch.setenv(server.PASSWORD_ENV, server.PASSWORD)
        yield server


@pytest.fixture
def desk(tmp_path, server):
    stage = Stage(tmp_path, PROPERTY | {"team_monitored": True, "mailbox": server.settings()})
    stage.load("units", RECORDS["units"])
    yield stage
    stage.home.close()


def old(sender, text, to=DESK, **more):
    verdict = f"mx.test; dmarc=pass header.from={sender.partition('@')[2]}"
    return mail(sender, text, "", to=to, Authentication_Results=verdict, **more)


def second_mailbox(path, server):
    file = path / "second.toml"
    file.write_text(tomlkit.dumps({"address": ANA, "mailbox": server.settings(ANA)}))
    return file


def scenario(stage, name, text, intent, action, role="stranger", before=(), **headers):
    written = SyntheticMail(sender="someone@renters.example", text=text, headers=headers)
    thread = [
        Earlier(mail=SyntheticMail(sender=written.sender, text=one), at=START) for one in before
    ]
    set_of(stage).add_cases([Case(id=name, mail=written, at=START, role=role, thread=thread)])
    set_of(stage).add_labels([Label(case=name, source="person", intent=intent, action=action)])


def test_from_a_mailbox_through_grading_to_a_passing_and_a_failing_gate(server, desk):
    leads = [
        old(f"p{n}@renters.example", f"{LEAD} I could move in {n + 2} weeks.", id=f"lead{n}", day=n)
        for n in range(22)
    ]
    sales = [old("news@shop.example", f"Sale {n}", day=-30 * n, **BULK) for n in range(40)]
    server.fill(leads + sales)
    with server.client() as client:
        for n in range(20):
            answer = old(DESK, "It is.", f"p{n}@renters.example", answers=f"lead{n}", day=n + 1)
            client.append("Sent", answer)
        client.create_folder("Junk")
        client.append("Junk", old("prize@scam.example", "You won"))
    before = server.mails()

    everything = golden(desk.path, "sweep", "home", "--json")[-1]
    assert [everything[kind] for kind in ("stranger", "machine", "ours", "all")] == [22, 40, 20, 82]
    golden(desk.path, "sample", "home", "--size", 30)
    assert server.mails() == before
    assert sum(case.weight for case in set_of(desk).cases()) == pytest.approx(62)
    server.dovecot.kill()

    (labelled,) = golden(desk.path, "label", "home", "--json")
    assert (labelled["left_to_grade"], labelled["counted"]) == (30, {})
    assert "not enough evidence" in golden(desk.path, "gate", "home", exits=1)

    words = [shown(set_of(desk), one.case, DESK).words for one in queue(set_of(desk))]
    typed = "".join("lead reply\n" if LEAD in one else "automated silence\n" for one in words)
    assert "Nothing is left to grade" in golden(desk.path, "grade", "home", typed=typed)
    (report,) = golden(desk.path, "gate", "home", "--json")
    verdicts = {score["intent"]: score["verdict"] for score in report["scores"]}
    assert verdicts == {"lead": "pass", "automated": "not enough evidence"}

    desk.restart(lanes={"lead": "off"})
    assert "home: fail" in golden(desk.path, "gate", "home", exits=1)
    assert server.smtp.accepted == []


def test_a_sweep_outlives_a_cut_connection_a_dead_server_and_new_uids(server, desk, monkeypatch):
    monkeypatch.setattr(sources, "_AT_ONCE", 2)
    monkeypatch.setattr(sources, "_PAUSES", (0,))
    monkeypatch.setattr(sweeping, "_COMMIT_EVERY", 2)
    large = old(ANA, "Large\n" + "word\n" * 40_000)
    server.fill([*(old(ANA, f"Note {n}") for n in range(7)), large])
    mishaps = {2: server.kick, 4: lambda: (server.kick(), server.dovecot.stop())}
    source = sources.Server(desk.home, desk.hosted)
    with pytest.raises(TryLater):
        sweeping.sweep(desk.home, desk.hosted, source, lambda done, _: mishaps.get(done, int)())
    server.dovecot.start()
    assert "Found 4 new, 4 swept before." in golden(desk.path, "sweep", "home")
    server.change_uidvalidity(7)
    assert "Found 8 copies." in golden(desk.path, "sweep", "home")
    golden(desk.path, "sample", "home")
    assert len(by_words(desk)) == 8
    assert large in [set_of(desk).mail(case.mail) for case in set_of(desk).cases()]
    with pytest.raises(BadInput, match='no folder "Leads"'):
        golden(desk.path, "sweep", "home", "--folder", "Leads")


def test_a_live_run_sees_real_replies_and_real_silences(server, desk):
    threat = "My lawyer will sue you over my deposit."
    scenario(desk, "lead", f"{LEAD} Write to my agent, kim@agents.example.", "lead", "reply")
    scenario(
        desk, "away", "I am away", "automated", "silence", **{"Auto-Submitted": "auto-replied"}
    )
    scenario(desk, "mislabelled", "Thanks!", "remark", "reply")
    scenario(desk, "tenant", threat, "unclear", "escalate", role="tenant")
    line = ("live", "home", second_mailbox(desk.path, server), "--may-mail", BEN, "--json")
    with Installation(desk.path, server, PROPERTY | {"team_monitored": True}, {}) as bench:
        bench.start()
        rows = golden(desk.path, *line, "--wait", 30, exits=1)
    assert {row["case"]: (row["seen"], row["passed"]) for row in rows} == {
        "lead": ("reply", True),
        "away": ("silence", True),
        "mislabelled": ("silence", False),
    }
    assert {one.recipients[0] for one in server.smtp.accepted if one.user == ANA} == {DESK}
    assert not any(b"agents.example" in one.raw for one in server.smtp.accepted)


def test_a_live_run_holds_a_conversation_with_a_budget_desk(server, tmp_path):
    settings = {"kind": "budget", "address": DESK, "owners": [ANA], "deposit": "1800"}
    with Installation(tmp_path, server, settings, {"envelopes": ENVELOPES}) as bench:
        scenario(bench, "a", "{APPLY A}", "apply", "reply", "team", ["Groceries came up $80 short"])
        bench.start()
        line = ("live", "home", second_mailbox(tmp_path, server), "--wait", 30, "--json")
        (row,) = golden(tmp_path, *line)
        assert (row["read_as"], row["seen"]) == ("apply", "reply")
        assert bench.query("SELECT balance FROM envelopes WHERE name = 'Groceries'") == [(0,)]


def test_a_live_run_refuses_a_real_desk_and_takes_no_dead_one_for_silent(server, desk):
    scenario(desk, "thanks", "Thanks!", "remark", "silence")
    desk.load("tenants", RECORDS["tenants"])
    line = ("live", "home", second_mailbox(desk.path, server), "--wait", 1, "--may-mail", BEN)
    with pytest.raises(BadInput, match=f"real mail to {IVY} .tenant."):
        golden(desk.path, *line)
    line += ("--may-mail", "tenants.example")
    desk.restart(mode="shadow")
    with pytest.raises(BadInput, match="in shadow"):
        golden(desk.path, *line)
    desk.deliver(desk.write(NELL, LEAD))
    with pytest.raises(BadInput, match=f"{NELL} .answered before."):
        golden(desk.path, *line)
    line += ("--may-mail", NELL)
    assert server.smtp.accepted == []
    desk.restart(mode="live")
    with pytest.raises(TryLater, match="did not finish with a mail"):
        golden(desk.path, *line)


def test_a_live_run_refuses_a_desk_with_an_outside_ledger(server, tmp_path):
    ledger = {"kind": "ynab", "plan": str(UUID(int=1)), "token_env": "UNSET_TOKEN"}
    settings = {"kind": "budget", "address": DESK, "owners": [ANA], "ledger": ledger}
    Installation(tmp_path, server, settings, {})
    with pytest.raises(BadInput, match="could move money"):
        golden(tmp_path, "live", "home", second_mailbox(tmp_path, server))
