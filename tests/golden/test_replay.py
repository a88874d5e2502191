import json
import mailbox
import socket
from datetime import timedelta

import pytest
from typer.testing import CliRunner

from steward.cli.app import app
from steward.core.errors import BadInput
from steward.demo.stage import DESK
from steward.golden import history, reading_cache
from steward.golden.history import ArchiveReplay
from steward.golden.reports import without_tokens
from steward.golden.scratch import ReplayOptions
from steward.golden.sets import GoldenSet
from steward.store.schema import metadata
from tests.household import NOOR, approval
from tests.office import ADDRESS, IVY, NELL, OTTO, RENA, TOMAS


def saved(folder, mails):
    """In files whose names run against their dates."""
    folder.mkdir()
    for number, mail in enumerate(mails):
        (folder / f"{999 - number}.eml").write_bytes(
            mail if isinstance(mail, bytes) else mail.as_bytes()
        )
    return folder


def replayed(stage, path, *changes):
    return [
        played.outcome for played in ArchiveReplay(stage.home, DESK, path, ReplayOptions(changes))
    ]


def gist(outcome):
    mails = [(m.to, without_tokens(m.subject), without_tokens(m.text)) for m in outcome.mails]
    return outcome.intent, outcome.reason, outcome.urgency, outcome.scope, mails


def contents(stage):
    with stage.home.database.reading() as connection:
        return [connection.execute(table.select()).all() for table in metadata.tables.values()]


def a_day_at_the_office(office):
    mails = []
    for sender, text in [
        (NELL, "Is the two bedroom available? Could I tour it on Thursday at 2pm?"),
        (OTTO, "I would like to tour the two bedroom on Thursday at 2pm."),
        (IVY, "My kitchen sink is leaking."),
        (TOMAS, "How much do I owe?"),
        (IVY, "I smell gas in the hallway!"),
        (OTTO, "Grow your revenue with our SEO packages. Unsubscribe here."),
    ]:
        mails.append(office.write(sender, text))
        office.now += timedelta(minutes=3)
    return mails


def test_it_prints_a_line_for_each_mail_in_date_order(home, tmp_path):
    first = home.write(NOOR, "Groceries is $80 short")
    home.now += timedelta(days=400)
    undated = home.write(NOOR, "help")
    del undated["Date"]
    box = mailbox.mbox(tmp_path / "box")
    for mail in (undated, home.write(NOOR, "ping"), first, first):
        box.add(mail)
    box.close()
    line = ["replay", DESK, str(tmp_path / "box"), "--home", str(home.path)]
    lines = list(map(json.loads, CliRunner().invoke(app, [*line, "--json"]).stdout.splitlines()))
    assert [one["intent"] for one in lines] == ["specific_fix", "duplicate", "test", "help"]
    assert (lines[0]["primary"], lines[0]["mails"][0]["to"]) == ("Groceries", [NOOR])
    assert "Mails replayed: 4." in CliRunner().invoke(app, line).stdout


def test_it_touches_nothing_real_and_acts_as_if_live_on_a_desk_in_shadow(
    home, tmp_path, monkeypatch
):
    home.restart(mode="shadow")
    offer = home.write(NOOR, "Move $50 from Dining to Groceries", "Dinner")
    home.now += timedelta(minutes=5)
    approving = home.write(NOOR, "APPLY A", "Re: Dinner")
    home.now += timedelta(minutes=5)
    folder = saved(tmp_path / "in", [offer, approving, home.write(NOOR, "What's left in Dining?")])
    before, files = contents(home), set(home.path.rglob("*"))
    monkeypatch.setattr(socket, "socket", None)
    assert "$300.00" in replayed(home, folder)[-1].mails[0].text
    assert (contents(home), set(home.path.rglob("*"))) == (before, files)


def test_an_approval_of_stewards_real_offer_reaches_its_twin(home, tmp_path):
    asking = home.write(NOOR, "Groceries is $80 short")
    home.deliver(asking)
    (offer,) = home.collect()
    home.now += timedelta(minutes=5)
    approving = home.write(NOOR, approval(offer), answering=offer)
    offer.message.replace_header("Date", approving["Date"])
    outcomes = replayed(home, saved(tmp_path / "in", [asking, approving, offer.message]))
    assert [one.intent for one in outcomes] == ["specific_fix", "automated", "apply"]
    assert gist(outcomes[-1]) == gist(home.deliver(approving))


def test_an_offer_lapses_as_the_time_between_mails_passes(home, tmp_path):
    asking = home.write(NOOR, "Move $50 from Dining to Groceries", "Dinner")
    home.now += timedelta(days=3000)
    mails = [asking, home.write(NOOR, "APPLY A", "Re: Dinner")]
    home.now += timedelta(minutes=5)
    mails.append(home.write(NOOR, "What's left in Dining?"))
    assert "$350.00" in replayed(home, saved(tmp_path / "in", mails))[-1].mails[0].text


def test_a_signature_whose_key_only_dns_knows_proves_nothing(home, tmp_path, monkeypatch):
    signature = "v=1; a=rsa-sha256; d=home.example; s=s1; h=from; bh=AAAA; b=AAAA"
    mail = home.write(NOOR, "ping", headers={"DKIM-Signature": signature})
    del mail["Authentication-Results"]
    monkeypatch.setattr(socket, "socket", None)
    (outcome,) = replayed(home, saved(tmp_path / "in", [mail]))
    assert outcome.intent == "unverified"
    assert "replay looks up no DKIM key" in outcome.reason


def test_it_gives_what_receiving_gives(office, tmp_path):
    mails = a_day_at_the_office(office)
    outcomes = replayed(office, saved(tmp_path / "in", mails))
    office.now -= timedelta(minutes=3 * len(mails))
    assert list(map(gist, outcomes)) == [gist(office.deliver(mail)) for mail in mails]
    assert [one.intent for one in outcomes[:4]] == ["lead", "lead", "maintenance", "balance"]


def test_workers_and_their_cache_change_no_outcome(office, tmp_path, monkeypatch):
    folder = saved(tmp_path / "in", [*a_day_at_the_office(office), b"\x00not a mail"])
    alone = list(map(gist, replayed(office, folder)))
    monkeypatch.setattr(history, "MANY", 1)
    runs = [ArchiveReplay(office.home, DESK, folder) for _ in range(2)]
    assert [[gist(played.outcome) for played in run] for run in runs] == [alone, alone]
    assert runs[0].model_seconds > 0 == runs[1].model_seconds
    assert (GoldenSet.of(office.path, DESK).path / "readings.db").stat().st_mode & 0o077 == 0


def test_a_damaged_cache_is_begun_again(tmp_path):
    (tmp_path / "cache").write_bytes(b"not a database" * 100)
    assert reading_cache.prepare_cache(tmp_path / "cache", "a")
    assert not reading_cache.prepare_cache(tmp_path / "cache" / "below", "a")


def test_a_thread_that_the_team_answered_is_left_to_them(office, tmp_path):
    asking = office.write(NELL, "Is the two bedroom available?", "Flat")
    office.now += timedelta(hours=1)
    thread = {"In-Reply-To": asking["Message-ID"]}
    answer = office.write(ADDRESS, "It is. Rena", "Re: Flat", headers={"To": NELL} | thread)
    office.now += timedelta(hours=1)
    more = office.write(NELL, "Could I tour it on Thursday at 2pm?", "Re: Flat", headers=thread)
    outcomes = replayed(office, saved(tmp_path / "in", [asking, answer, more]))
    assert [(one.intent, len(one.mails)) for one in outcomes] == [
        ("lead", 1),
        ("staff", 0),
        ("lead", 0),
    ]


def test_lanes_in_shadow_play_and_lanes_that_are_off_do_not(office, tmp_path):
    office.restart(lanes={"balance": "shadow"}, team_monitored=False)
    folder = saved(tmp_path / "in", [office.write(TOMAS, "How much do I owe?")])
    assert "$418.25" in replayed(office, folder)[0].mails[0].text
    assert [mail.to for mail in replayed(office, folder, "lanes.balance=off")[0].mails] == [(RENA,)]


@pytest.mark.parametrize(
    ("change", "complaint"),
    [("deposits=1", "--set: desks.home.deposits is not a setting"), ("deposit", "is no setting")],
)
def test_a_wrong_setting_is_named(home, tmp_path, change, complaint):
    with pytest.raises(BadInput, match=complaint):
        replayed(home, saved(tmp_path / "in", [home.write(NOOR, "ping")]), change)


def test_a_folder_without_mail_is_refused(home, tmp_path):
    with pytest.raises(BadInput, match="holds no mail"):
        replayed(home, saved(tmp_path / "in", []))


def test_spam_and_drafts_are_left_out_and_a_draft_answers_nobody(office, tmp_path):
    lead = "Is the two bedroom available?"
    box = mailbox.Maildir(tmp_path / "Maildir")
    box.add_folder("Junk").add(office.write(OTTO, lead).as_bytes())
    for sender, headers in [
        (IVY, {"X-Gmail-Labels": "Spam,Unread"}),
        (ADDRESS, {"X-Gmail-Labels": "Drafts"}),
        (NELL, {"X-Gmail-Labels": "Inbox"}),
    ]:
        office.now += timedelta(minutes=3)
        box.add(office.write(sender, lead, "Flat", headers=headers).as_bytes())
    found = replayed(office, tmp_path / "Maildir")
    assert [(one.intent, len(one.mails)) for one in found] == [("left_out", 0)] * 3 + [("lead", 1)]
    assert replayed(office, tmp_path / "Maildir" / ".Junk")[0].intent == "lead"
