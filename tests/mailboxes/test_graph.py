"""What is Graph's own. `test_contract.py` has the promises that it shares with IMAP."""

import json

import pytest

from steward.adapters.mailboxes.checkup import check_mailbox
from steward.adapters.mailboxes.errors import Throttled
from steward.adapters.mailboxes.graph import messages, reader
from steward.adapters.mailboxes.watcher import pause_after
from steward.cli import login
from steward.core.errors import InDoubt, Refused, TryLater
from steward.mail import identify
from steward.runtime.home import Home
from tests.cli.test_commands import steward
from tests.installation import Installation
from tests.mailboxes.benches import sign_in
from tests.mailboxes.support import MemoryIntake, mailbox_of, send, settings_of, watching
from tests.office import RECORDS
from tests.servers.graph import Failure, GraphServer
from tests.servers.mail import ANA, BEN, DESK, eventually, letter
from tests.servers.submission import DROP

TO_ANA = letter(sender=DESK, to=ANA, Message_ID="<one@home.test>")


@pytest.fixture
def table(graph, tmp_path):
    return sign_in(graph, tmp_path)


@pytest.fixture
def mailbox(table, tmp_path):
    with mailbox_of(table, tmp_path) as mailbox:
        yield mailbox


@pytest.fixture
def no_pauses(monkeypatch):
    monkeypatch.setattr("steward.adapters.mailboxes.watcher.pause_after", lambda *_: 0)


def failing(graph, ending, failure):
    def fail(path):
        if path.endswith(ending):
            raise failure

    graph.before_answering = fail


def test_an_expired_token_loses_nothing_and_downloads_nothing_again(graph, table, tmp_path):
    graph.deliver(letter(subject="old"))
    with watching(table, tmp_path) as intake:
        graph.deliver(letter(subject="one"))
        intake.wait_for("one")
    graph.deliver(letter(subject="two"))
    graph.expire_tokens()
    with watching(table, tmp_path, intake):
        assert intake.wait_for("two") == ["one", "two"]
    assert (graph.downloads(), intake.interruptions) == (2, [])


def test_an_expired_token_for_sent_loses_nothing(graph, mailbox):
    _, bookmark = mailbox.newly_sent(None)
    graph.put(letter(subject="by hand"), "sentitems")
    graph.expire_tokens()
    assert [identify(one).subject for one in mailbox.newly_sent(bookmark)[0]] == ["by hand"]


def test_mail_that_arrives_while_the_old_is_first_listed_is_new(graph, table, tmp_path):
    for _ in range(5):
        graph.deliver(letter(subject="old"))

    def deliver_at_the_second_page(path):
        if path.endswith("delta") and graph.requests.count(path) == 2:
            graph.deliver(letter(subject="new"))

    graph.before_answering = deliver_at_the_second_page
    with watching(table, tmp_path) as intake:
        assert intake.wait_for("new") == ["new"]


def test_a_link_to_another_host_is_not_followed(graph, table, tmp_path):
    (tmp_path / "other").mkdir()
    with GraphServer(tmp_path / "other", graph.tokens) as other:
        graph.link_origin = other.url
        with watching(table, tmp_path) as intake:
            assert "which is not followed" in intake.interruptions[0]
    assert (other.requests, intake.saved) == ([], None)


def test_no_request_is_made_during_the_pause_that_graph_asks_for(graph, mailbox):
    graph.after_body.append(Failure(429, "ApplicationThrottled", retry_after="1800.5"))
    with pytest.raises(Throttled) as caught:
        send(mailbox, ANA, raw=TO_ANA)
    assert pause_after(1, caught.value) == 1800.5
    with pytest.raises(Throttled):
        mailbox.send(TO_ANA, [ANA], lambda: pytest.fail("Nothing was about to be sent."))
    with pytest.raises(Throttled):
        mailbox.newly_sent(None)
    assert len(graph.requests) == 1


def test_the_watch_goes_on_after_a_pause(graph, table, tmp_path):
    with watching(table, tmp_path) as intake:
        failing(graph, "$value", Failure(429, "ApplicationThrottled", retry_after="0.05"))
        graph.deliver(letter(subject="one"))
        assert "asked for a pause" in eventually(lambda: intake.interruptions)[0]
        graph.before_answering = lambda path: None
        assert intake.wait_for("one") == ["one"]


def test_a_mail_that_graph_cannot_give_blocks_nothing(graph, table, tmp_path, no_pauses):
    with watching(table, tmp_path) as intake:
        pass
    damaged = graph.deliver(letter(subject="Dämaged"))
    failing(graph, f"{damaged.id}/$value", Failure(500, "ErrorMimeContentConversionFailed"))
    graph.deliver(letter(subject="gas smell"))
    with watching(table, tmp_path, intake):
        [(headers, reason)] = eventually(lambda: intake.aside)
    assert intake.subjects == ["gas smell"]
    assert (identify(headers).sender, identify(headers).subject) == (ANA, "Dämaged")
    assert "ErrorMimeContentConversionFailed" in reason


def test_nothing_is_set_aside_while_graph_gives_no_mail(graph, table, tmp_path, no_pauses):
    failing(graph, "$value", Failure(500, "ErrorInternalServerError"))
    with watching(table, tmp_path) as intake:
        for subject in ("one", "two"):
            graph.deliver(letter(subject=subject))
        eventually(lambda: len(intake.interruptions) > 8)
    graph.before_answering = lambda path: None
    with watching(table, tmp_path, intake):
        assert (intake.wait_for("two"), intake.aside) == (["one", "two"], [])


def test_an_oversize_mail_is_set_aside(graph, table, tmp_path, monkeypatch):
    for module in (messages, reader):
        monkeypatch.setattr(module, "MAX_BYTES", 2**20)
    with watching(table, tmp_path) as intake:
        graph.deliver(letter("A holiday film.\n" * 100_000, subject="film"))
        graph.deliver(letter(subject="next"))
        assert intake.wait_for("next") == ["next"]
    [(headers, reason)] = intake.aside
    assert (identify(headers).subject, reason) == ("film", "It is larger than the limit of 1 MiB.")


def test_a_desk_in_a_folder_takes_that_folder_and_only_its_own_junk(graph, table, tmp_path):
    graph.folders["leasing"] = ("inbox", "Anträge")
    intake = MemoryIntake()
    intake.junk = MemoryIntake()
    with watching(table | {"folder": "inbox/anträge"}, tmp_path, intake):
        eventually(lambda: intake.junk.is_watching)
        graph.deliver(letter(subject="elsewhere"))
        graph.deliver(letter(subject="private", to=BEN), "junkemail")
        for folder in ("leasing", "junkemail"):
            graph.deliver(letter(subject="ours"), folder)
        assert intake.wait_for("ours") == intake.junk.wait_for("ours") == ["ours"]


def test_a_withdrawn_token_is_replaced_and_the_mail_leaves_once(graph, mailbox):
    graph.tokens.access_tokens.clear()
    warnings = []
    mailbox.send(TO_ANA, [ANA], lambda: warnings.append(1))
    assert (warnings, graph.accepted, graph.tokens.refreshes) == ([1], [TO_ANA], 1)


@pytest.mark.parametrize(
    ("failure", "is_in_doubt"),
    [
        (Failure(403, "ErrorSendAsDenied"), False),
        (Failure(400, "ErrorExceededMessageLimit"), False),
        (Failure(507, "ErrorQuotaExceeded"), False),
        (Failure(503, "ErrorServerBusy", retry_after="5"), True),
        (Failure(504, "UnknownError"), True),
    ],
)
def test_a_failure_that_may_pass_keeps_the_mail(graph, mailbox, failure, is_in_doubt):
    graph.after_body.append(failure)
    with pytest.raises(TryLater, match=failure.code) as caught:
        send(mailbox, ANA, raw=TO_ANA)
    assert isinstance(caught.value, InDoubt) == is_in_doubt


def test_a_mail_goes_to_nobody_but_its_recipients(graph, mailbox):
    with pytest.raises(Refused):
        send(mailbox, BEN, raw=TO_ANA)
    assert graph.requests == []


def test_a_mail_that_is_still_on_its_way_is_waited_for(graph, mailbox):
    graph.files_in = "drafts"
    send(mailbox, ANA, raw=TO_ANA)
    with pytest.raises(TryLater, match="has not sent it yet"):
        mailbox.has_sent("one@home.test")
    graph.move(graph.items[0], "sentitems")
    assert mailbox.has_sent("one@home.test")


@pytest.mark.parametrize(
    ("change", "check", "told"),
    [
        ({"ca_file": None}, "login", "is not trusted"),
        ({"username": BEN}, "login", f"that {BEN} has Full Access and Send As on it"),
        ({"principal_name": BEN}, "login", f"check that {BEN} is the mailbox's principal name"),
        ({"folder": "Leasing"}, "folder", 'choose from "Drafts", "Inbox", "Junk Email", "Sent'),
    ],
)
def test_doctor_tells_a_wrong_setting_with_its_cure(graph, tmp_path, change, check, told):
    settings = settings_of(sign_in(graph, tmp_path, **change))
    checks = check_mailbox(settings, home=tmp_path, desk="home", address=DESK, trusted=[])
    [failed] = [one for one in checks if not one.ok]
    assert failed.name == check
    assert told in failed.detail


def test_init_sets_up_a_shared_mailbox(home):
    desk = ["budget", "", "budget@elm.onmicrosoft.com", "", "", "", ""]
    typed = "\n".join(["UTC", *desk, "", "the-app", "Dana@elm.test", ""])
    said = steward(home, "init", "--home", home.path / "new", typed=typed)
    with Home(home.path / "new") as made:
        box = made.hosted("home").mailbox_settings
    assert (box.kind, box.oauth_client_id, box.username) == ("graph", "the-app", "dana@elm.test")
    assert "steward login home\n    steward doctor\n    steward run" in said


def test_the_service_finds_an_answer_in_doubt_in_the_shared_sent_items(
    graph, tmp_path, monkeypatch
):
    graph.delegates.add(BEN)
    graph.replaces_ids = True
    table = graph.settings(username=BEN, poll_seconds=0.2)
    graph.settings = lambda: table
    monkeypatch.setattr(login, "say", lambda text: "https:" in text and graph.tokens.follow(text))
    desk = {"kind": "property", "address": DESK, "escalate_to": BEN}
    with Installation(tmp_path, graph, desk, {"units": RECORDS["units"]}) as installed:
        with Home(tmp_path) as home:
            login.log_in(home, "home")
        asking = "Is the two bedroom still available?"
        graph.deliver(letter(asking, subject="Before"))
        installed.start()
        graph.after_body += [DROP]
        graph.deliver(letter(asking, subject="Flat"))
        installed.wait_until_idle(mails=1)
        [answer] = graph.accepted
        assert identify(answer).subject == "Re: Flat"
        assert installed.query("SELECT status, sendings FROM outbox WHERE kind = 'mail'") == [
            ("done", 1)
        ]
        assert installed.stop() == 0
        secrets = json.loads((tmp_path / "tokens" / "home.json").read_text())
        assert "Traceback" not in installed.log
        assert secrets["access_token"] not in installed.log
