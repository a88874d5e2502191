"""What every mailbox on a server promises: over IMAP on Dovecot, and on the stand-in for Graph."""

from datetime import UTC, datetime, timedelta

import pytest

from steward.adapters.mailboxes.checkup import check_mailbox
from steward.core.errors import InDoubt, Refused, TryLater
from steward.mail import identify
from tests.mailboxes.benches import GraphBench, ImapBench
from tests.mailboxes.support import MemoryIntake, mailbox_of, send, settings_of, watching
from tests.servers.habits import HABITS
from tests.servers.mail import ANA, BEN, DESK, eventually, letter
from tests.servers.submission import DROP, LOSE


@pytest.fixture(params=["imap", "graph"])
def bench(request, tmp_path, monkeypatch):
    if request.param == "graph":
        return GraphBench(request.getfixturevalue("graph"), tmp_path)
    monkeypatch.setattr("steward.adapters.mailboxes.sent.PATIENCE_SECONDS", 0)
    return ImapBench(request.getfixturevalue("server"))


@pytest.fixture
def mailbox(bench, tmp_path):
    with mailbox_of(bench.table, tmp_path) as mailbox:
        yield mailbox


def subjects(headers):
    return [identify(one).subject for one in headers]


def test_new_mail_comes_whole_in_order_and_once_and_old_mail_never(bench, tmp_path):
    bench.deliver(letter(subject="old"))
    with watching(bench.table, tmp_path) as intake:
        bench.deliver(letter("Grüße\n" * 30_000, subject="long"))
        intake.wait_for("long")
    for number in range(8):
        bench.deliver(letter(subject=f"while stopped {number}"))
    bench.person_reads_all()
    with watching(bench.table, tmp_path, intake):
        bench.deliver(letter(subject="last"))
        intake.wait_for("last")
    assert intake.taken == bench.inbox()[1:]
    assert intake.interruptions == []


def test_old_mail_is_still_old_in_a_rebuilt_mailbox(bench, tmp_path):
    old = [letter(subject=f"old {number}") for number in range(4)]
    for raw in old:
        bench.deliver(raw)
    with watching(bench.table, tmp_path) as intake:
        pass
    bench.rebuild([letter(subject="first"), *old, letter(subject="last")])
    with watching(bench.table, tmp_path, intake):
        assert intake.wait_for("last") == ["first", "last"]


def test_a_mail_that_could_not_be_stored_comes_again(bench, tmp_path):
    intake, failures = MemoryIntake(), [OSError(28, "No space left on device")]
    take = intake.take

    def take_unless_full(*mail):
        if failures:
            raise failures.pop()
        take(*mail)

    intake.take = take_unless_full
    with watching(bench.table, tmp_path, intake):
        bench.deliver(letter(subject="one"))
        bench.deliver(letter(subject="two"))
        assert intake.wait_for("two") == ["one", "two"]
    assert intake.interruptions == ["could not take mail in (OSError: No space left on device)"]


def test_new_junk_has_its_own_intake_until_a_person_rescues_it(bench, tmp_path):
    intake = MemoryIntake()
    intake.junk = MemoryIntake()
    bench.deliver_to_junk(letter(subject="old"))
    with watching(bench.table, tmp_path, intake):
        eventually(lambda: intake.junk.is_watching)
        bench.deliver_to_junk(letter(subject="new"))
        assert (intake.junk.wait_for("new"), intake.taken) == (["new"], [])
        bench.person_rescues_junk()
        assert intake.wait_for("new") == ["old", "new"]


def test_a_report_of_danger_is_fetched_before_its_backlog(bench, tmp_path):
    intake = MemoryIntake()
    intake.hears_of_danger = True
    intake.may_report_danger = lambda opening, at_a_glance: b"I smell gas" in opening
    with watching(bench.table, tmp_path, intake):
        pass
    for number in range(8):
        bench.deliver(letter(subject=str(number)))
    bench.deliver(letter("I smell gas", subject="Kitchen"))
    with watching(bench.table, tmp_path, intake):
        assert intake.wait_for("7")[:9] == ["Kitchen", *"01234567"]


def test_a_mail_leaves_as_written_after_one_warning_and_has_one_copy(bench, mailbox):
    raw = letter("Grüße", sender=DESK, to=f"{ANA}, {BEN}", Message_ID="<o'ne@home.test>")
    bench.person_sends(letter(sender=DESK, In_Reply_To="<o'ne@home.test>"))
    assert not mailbox.has_sent("o'ne@home.test")
    seen = []
    assert mailbox.send(raw, [ANA, BEN], lambda: seen.append(len(bench.accepted))) == {}
    assert (seen, bench.accepted) == ([0], [raw])
    for _ in range(2):
        mailbox.keep_copy("o'ne@home.test", raw)
    assert bench.sent()[1:] == [raw]
    assert mailbox.has_sent("o'ne@home.test")


def test_a_mail_is_found_in_sent_though_its_id_was_replaced(bench, mailbox):
    bench.person_sends(HABITS["microsoft"].rewrite(letter(Message_ID="<one@home.test>")))
    assert mailbox.has_sent("one@home.test")


def test_nothing_leaves_if_the_warning_cannot_be_stored(bench, mailbox):
    def disk_full():
        raise OSError("disk full")

    with pytest.raises(OSError, match="disk full"):
        mailbox.send(letter(sender=DESK, to=ANA), [ANA], disk_full)
    send(mailbox, BEN, raw=(raw := letter(sender=DESK, to=BEN)))
    assert bench.accepted == [raw]


def test_each_fate_has_its_error_and_the_mailbox_never_tries_again_by_itself(bench, mailbox):
    fates = [(bench.busy, TryLater, 0), (bench.never, Refused, 0)]
    for fate, error, delivered in [*fates, (LOSE, InDoubt, 0), (DROP, InDoubt, 1)]:
        bench.after_body.append(fate)
        with pytest.raises(error) as caught:
            send(mailbox, ANA, raw=letter(sender=DESK, to=ANA))
        assert isinstance(caught.value, InDoubt) == (error is InDoubt)
        assert len(bench.accepted) == delivered


def test_what_people_send_is_read_from_sent_once(bench, mailbox):
    bench.person_sends(letter("Private words", subject="one"))
    first, bookmark = mailbox.newly_sent(None)
    bench.person_sends(letter(subject="two"))
    second, bookmark = mailbox.newly_sent(bookmark)
    assert (subjects(first), subjects(second)) == (["one"], ["two"])
    assert b"Private" not in first[0]
    assert list(mailbox.newly_sent(bookmark)[0]) == []
    yesterday = datetime.now(UTC).date() - timedelta(days=1)
    assert subjects(mailbox.sent_since(yesterday)) == ["one", "two"]


def test_doctor_judges_each_person_by_their_mail_and_sends_nothing(bench, tmp_path):
    bench.deliver(letter())
    checks = check_mailbox(
        settings_of(bench.table), home=tmp_path, desk="home", address=DESK, trusted=[ANA, BEN]
    )
    verdicts = {check.name: check.ok for check in checks}
    assert [name for name, ok in verdicts.items() if not ok] == [f"mail from {BEN}"]
    assert {"login", "folder", f"mail from {ANA}", "junk folder", "sent folder"} < set(verdicts)
    assert bench.accepted == []
