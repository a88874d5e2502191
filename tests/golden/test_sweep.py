import pytest

from steward.core.errors import BadInput
from steward.golden.sweep import sweeping
from steward.golden.sweep.sources import Files
from tests.golden.old_mail import BULK, draw, golden, mail, mbox, set_of
from tests.household import ADDRESS as BUDGET
from tests.household import NOOR
from tests.office import ADDRESS, IVY, NELL, OTTO, PLUMBER, RENA


def swept(stage, path):
    rows = golden(stage.path, "sweep", "home", path, "--json")
    return {row.pop("year"): {kind: n for kind, n in row.items() if n} for row in rows}


def test_a_takeout_is_counted_by_year_and_sender_whatever_is_wrong_with_it(office):
    twice = mail(IVY, "The tap drips.\nFrom Monday on I am away.", day=70)
    received = "from a.example by mx.home.example; Tue, 4 Jun 2019 10:00:00 +0000"
    raws = [
        twice,
        b"X-Gmail-Labels: Important\r\n" + twice,
        mail(NELL, "Is 3A free?", id="same"),
        mail(OTTO, "Is 3B free?", id="same"),
        mail(PLUMBER, "Invoice 12 is due."),
        mail(RENA, "Who has the keys?"),
        mail("news@shop.example", "Sale!", **BULK),
        mail(ADDRESS, "It is free.", to=NELL),
        mail("old-name@birch.example", "See you.", to=NELL, X_Gmail_Labels="Sent,Opened"),
        mail(ADDRESS, "Unfinished", to=NELL, X_Gmail_Labels="Drafts"),
        mail("prize@scam.example", "You won", X_Gmail_Labels="Spam,Unread"),
        mail(NELL, "Fast clock", day=9000, Received=received),
        mail(NELL, "Dead battery", Date="Sat, 1 Jan 1994 00:00:00 +0000", Received=received),
        b"Date: yesterday\r\n" + mail(NELL, "No date", Date=None, Message_ID=None),
        b"Subject: \xff\x00\r\nMessage-ID: <\xed\xa0\x80>\r\nContent-Type: multipart/x\r\n\r\n",
    ]
    assert swept(office, mbox(office.path / "All mail.mbox", raws)) == {
        "2019": {"stranger": 2, "all": 2},
        "2025": {"stranger": 2, "vendor": 1, "team": 1, "machine": 1, "ours": 2, "all": 7},
        "2026": {"tenant": 1, "all": 1},
        "undated": {"stranger": 1, "unreadable": 1, "all": 2},
        "all": {"tenant": 1, "vendor": 1, "stranger": 5, "team": 1, "machine": 1}
        | {"ours": 2, "unreadable": 1, "all": 12},
    }


def test_a_budget_desk_tells_owners_from_the_rest_and_its_own_mail(home):
    raws = [
        mail(NOOR, "Groceries is $80 short", to=BUDGET, X_Gmail_Labels="Sent"),
        mail(BUDGET, "An offer", to=NOOR, Auto_Submitted="auto-replied", X_Steward_Mail="1"),
        mail(BUDGET, "A note", to=NOOR),
        mail(NELL, "Hello", to=BUDGET),
    ]
    counts = swept(home, mbox(home.path / "old.mbox", raws))["all"]
    assert counts == {"owner": 1, "stranger": 1, "ours": 2, "all": 4}


def test_a_maildir_is_read_with_its_sent_folder_and_without_its_junk(office):
    folders = {"": NELL, ".Sent": "old-name@birch.example", ".Junk": OTTO, ".Leads.2024": OTTO}
    for folder, sender in folders.items():
        (cur := office.path / "Maildir" / folder / "cur").mkdir(parents=True)
        (cur / "1.M1.host:2,S").write_bytes(mail(sender, "Hello", to="someone@else.example"))
    assert swept(office, office.path / "Maildir")["all"] == {"stranger": 2, "ours": 1, "all": 3}


def test_a_stopped_sweep_goes_on_and_a_sample_says_that_it_was_stopped(office, monkeypatch):
    monkeypatch.setattr(sweeping, "_COMMIT_EVERY", 4)
    path = mbox(office.path / "old.mbox", [mail(NELL, f"Note {n}") for n in range(10)])

    def stop_at_nine(done, total):
        if done == 9:
            raise KeyboardInterrupt

    with pytest.raises(KeyboardInterrupt):
        sweeping.sweep(office.home, office.hosted, Files(path), stop_at_nine)
    assert "stopped before its end" in golden(office.path, "sample", "home")
    assert "Found 2 new, 8 swept before." in golden(office.path, "sweep", "home", path)
    assert "stopped" not in golden(office.path, "sample", "home")
    assert len(set_of(office).cases()) == 10


def test_a_new_download_in_the_same_place_replaces_the_old_one(office):
    kept = mail(NELL, "Kept")
    swept(office, mbox(office.path / "old.mbox", [mail(OTTO, "Deleted since"), kept]))
    assert set(draw(office, [kept, mail(OTTO, "Come since")])) == {"Kept", "Come since"}


def test_threads_are_rebuilt_in_any_order_and_by_subject_where_ids_are_missing(office):
    cases = draw(
        office,
        [
            mail(NELL, "Third", "Re: Flat", day=2, id="c", answers="b"),
            mail(NELL, "First", "Flat", id="a"),
            mail(ADDRESS, "Second", "Re: Flat", day=1, to=NELL, id="b", answers="a"),
            mail(NELL, "Fourth", "RE: flat", day=3),
            mail(OTTO, "Another's", "Re: Flat", day=4),
            mail(NELL, "Much later", "Re: Flat", day=90),
        ],
    )
    sides = {words: [one.side for one in case.thread] for words, case in cases.items()}
    assert sides == {
        "First": [],
        "Third": ["inbound", "team"],
        "Fourth": ["inbound", "team", "inbound"],
        "Another's": [],
        "Much later": [],
    }


def test_what_cannot_be_swept_is_refused_with_its_cure(office):
    empty = mbox(office.path / "empty.mbox", [])
    for arguments, cure in [
        (["sample", "home"], "steward golden sweep home"),
        (["sweep", "home"], "has no IMAP mailbox"),
        (["sweep", "home", "nowhere"], "does not exist"),
        (["sweep", "home", empty], "holds no mail"),
        (["sweep", "home", empty, "--folder", "Leads"], "Leave it out"),
        (["label", "home"], "steward golden sample home"),
        (["grade", "home"], "steward golden sweep home"),
    ]:
        with pytest.raises(BadInput, match=cure):
            golden(office.path, *arguments)
    (set_of(office).path / "sweep.db").write_bytes(b"torn" * 500)
    with pytest.raises(BadInput, match="Delete it and sweep again"):
        golden(office.path, "sample", "home")
