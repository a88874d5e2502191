"""Forgetting is judged by what is left in the home's bytes, and by how the others carry on."""

import base64
import json
from datetime import timedelta

import pytest
import typer

from steward.cli import forget as command
from steward.cli.why import explain
from steward.core.errors import BadInput, TryLater
from steward.golden.review import case_from_mail
from steward.golden.sets import GoldenSet
from steward.runtime import effects, work
from steward.runtime.intake import take
from steward.runtime.upkeep.person import ForgottenPerson
from tests.console.support import console_on, every_page
from tests.household import ELI, NOOR, approval
from tests.office import (
    COLM,
    IVY,
    NELL,
    PLUMBER,
    RECORDS,
    RENA,
    SETTINGS,
    TOMAS,
    WEI,
    Office,
    one,
    to,
)
from tests.upkeep.helpers import backed_up, decided, restored, tables


def forget(stage, address, **options):
    command.forget_person(stage.home, address, **{"is_sure": True, "dry_run": False} | options)


def traces(stage, *words):
    """The files that were imported are the user's own."""
    files = [file for file in stage.path.rglob("*") if file.is_file() and file.suffix != ".csv"]
    found = {str(file): file.read_bytes().replace(b"=\r\n", b"") for file in files}
    for name, rows in tables(stage.home.database).items():
        found |= {f"{name} {row[:4]}": repr(tuple(row)).encode() for row in rows}
    return [(w, at) for w in words for at, held in found.items() if w.encode() in held.lower()]


def test_nothing_of_a_tenant_is_left_and_the_others_carry_on(unwatched, capsys):
    birch = unwatched
    birch.restart(digest=True)
    asked = one(to(RENA, birch.send(IVY, "Can I hang a hammock on the balcony?", "Hammock")))
    first = birch.last
    birch.send(RENA, "Hammocks are fine.", answering=asked)
    birch.send(IVY, "May I keep a harpsichord in the hallway?", "Harpsichord")
    birch.send(IVY, "yes", answering=birch.ask(IVY, "I would like to renew for 12 months."))
    job = one(to(PLUMBER, birch.send(IVY, "My turquoise sink is clogged.")))
    birch.send(PLUMBER, "We can come Thursday at 10am.", answering=job)
    birch.send(IVY, "Thanks!", "Marzipan")
    birch.ask(RENA, f"Steward, tell {IVY} that off the record the harpsichord may stay")
    theirs = one(to(RENA, birch.send(TOMAS, "Can I put a bird feeder on the balcony?")))
    birch.wait(days=1)
    case_from_mail(birch.home, "home", 1)
    kept = case_from_mail(birch.home, "home", birch.rows("mail")[-1]["number"])
    restored(birch, file := backed_up(birch))
    file.unlink()
    words = (IVY, "okafor", "hammock on", "harpsichord", "turquoise", "marzipan")
    assert {word for word, _ in traces(birch, *words)} == set(words)

    forget(birch, IVY.upper())
    assert "Still open, without their name or words" in capsys.readouterr().out
    assert traces(birch, *words) == []
    golden = GoldenSet.of(birch.path, "home")
    assert golden.cases() == [kept]
    assert TOMAS in str(golden.records(kept.records))
    assert [row["email"] for row in birch.rows("tenants")] == [TOMAS, WEI]

    assert (birch.post_mail(first), birch.outcome.intent) == ([], "duplicate")
    assert to(TOMAS, birch.send(RENA, "Feeders are fine.", answering=theirs))
    assert birch.send(PLUMBER, "The work is done.", answering=job) == []
    assert one(birch.rows("work-orders"))["status"] == "closed"
    birch.wait(days=2)
    explain(birch.home, "1")
    assert "Its text has been erased" in capsys.readouterr().out
    assert traces(birch, IVY, "okafor") == []


def test_a_repair_that_a_housemate_reported_too_goes_on_for_them(unwatched):
    unwatched.load("tenants", f"unit,name,email\n1C,Ivy Okafor,{IVY}\n1C,Wei Lindqvist,{WEI}\n")
    job = one(to(PLUMBER, unwatched.send(IVY, "The turquoise kitchen sink is clogged.")))
    unwatched.send(WEI, "Our kitchen sink is clogged.")
    forget(unwatched, IVY)
    assert traces(unwatched, IVY, "okafor", "turquoise") == []
    told = unwatched.send(PLUMBER, "We can come Thursday at 10am.", answering=job)
    assert one(told).to == [WEI]


def test_a_fire_is_still_paged_and_a_repair_that_never_left_goes_to_a_person(unwatched):
    unwatched.send(WEI, "There is a fire in the vermilion stairwell!")
    decided(unwatched, unwatched.write(WEI, "Also my turquoise sink is clogged."))
    forget(unwatched, WEI)
    mails = unwatched.wait(minutes=15)
    assert {who for mail in mails for who in mail.to} == {RENA}
    assert any("Page 2" in mail.text for mail in mails)
    assert any("was not delivered" in mail.text for mail in mails)
    assert traces(unwatched, WEI, "lindqvist", "vermilion", "turquoise") == []


def test_a_renters_tour_is_freed_and_a_vendors_jobs_stay(unwatched, capsys):
    asking = "Is the two bedroom available? Can I tour it Thursday at 2pm?"
    unwatched.send(NELL, asking, headers={"From": f"Nell Vasquez <{NELL}>"})
    unwatched.send(TOMAS, "The kitchen sink is clogged.")
    forget(unwatched, NELL)
    assert "Their tour on 2026-03-05 14:00 is dropped" in capsys.readouterr().out
    forget(unwatched, PLUMBER)
    assert unwatched.rows("tours") == []
    assert "has not given a date" in one(unwatched.wait(days=1)).text
    assert traces(unwatched, NELL, "vasquez", PLUMBER) == []


def test_every_list_and_page_copes(unwatched):
    unwatched.send(IVY, "Can I hang a hammock on the balcony?")
    unwatched.send(IVY, "The kitchen sink is clogged.")
    unwatched.send(IVY, "I smell gas!")
    forget(unwatched, IVY)
    for kind in (*unwatched.hosted.records.listers, "mail", "matters", "outbox"):
        assert "Okafor" not in str(unwatched.rows(kind))
    with console_on(unwatched) as console:
        assert [key for key, page in every_page(console).items() if "Okafor" in page.text] == []
        assert "Its text has been erased" in console.read("/mail/1")


@pytest.mark.sqlite
def test_a_renter_behind_a_listing_site_and_a_former_colleague_are_found(unwatched):
    words = "Is the two bedroom available? I play the bassoon."
    assert unwatched.send("leads@flatfinder.example", words, headers={"Reply-To": NELL})
    asked = one(to(RENA, unwatched.send(IVY, "Can I hang a hammock on the balcony?")))
    unwatched.send(COLM, "Hammocks of jute are fine.", answering=asked)
    unwatched.restart(team=[RENA])
    forget(unwatched, NELL)
    forget(unwatched, COLM)
    assert traces(unwatched, NELL, "bassoon", COLM, "jute") == []
    assert one(unwatched.rows("escalations"))["asker"] == IVY


@pytest.mark.sqlite
def test_a_digest_that_is_still_to_go_out_loses_only_their_line(unwatched):
    unwatched.restart(digest=True)
    unwatched.send(IVY, "Thanks!", "Marzipan")
    unwatched.send(TOMAS, "Thanks!", "Nougat")
    unwatched.now += timedelta(days=1)
    work.fire_timers(unwatched.home)
    forget(unwatched, IVY)
    assert "Nougat" in one(unwatched.wait(minutes=1)).text
    assert traces(unwatched, IVY, "marzipan") == []


@pytest.mark.sqlite
def test_what_was_made_from_their_golden_cases_goes_too(unwatched):
    unwatched.send(IVY, "Is there parking for my zeppelin?")
    golden = GoldenSet.of(unwatched.path, "home")
    case = case_from_mail(unwatched.home, "home", 1)
    golden.add_cases([case.model_copy(update={"taught": True})])
    made = {
        "classifier/taught-0.npz": "zeppelin",
        "golden/home/readings.db": "zeppelin",
        "golden/home/runs/0001.json": json.dumps({"results": [{"sender": IVY}]}),
        "golden/home/runs/0001.html": "zeppelin",
        "golden/home/runs/0002.json": json.dumps({"results": [{"sender": TOMAS}]}),
        ".steward-killed/steward.db": "zeppelin",
    }
    for name, text in made.items():
        (unwatched.path / name).parent.mkdir(exist_ok=True)
        (unwatched.path / name).write_text(text)
    forget(unwatched, IVY)
    left = [name for name in made if (unwatched.path / name).exists()]
    assert (left, golden.labels()) == (["golden/home/runs/0002.json"], {})
    assert traces(unwatched, IVY, "zeppelin") == []


def test_a_push_about_them_is_erased(tmp_path):
    birch = Office(tmp_path, SETTINGS, alerts={"phone": {"url_env": "STEWARD_NO_SUCH_URL"}})
    with birch.home:
        birch.load("tenants", RECORDS["tenants"])
        decided(birch, birch.write(WEI, "There is a fire in the vermilion stairwell!"))
        forget(birch, WEI)
        push, again = (row for row in tables(birch.home.database)["outbox"] if row.kind == "push")
        assert (push.status, push.payload["data"]["push"]["text"]) == ("cancelled", "(erased)")
        assert again.status == "pending"  # The fire is paged all the same.
        assert traces(birch, WEI, "lindqvist", "vermilion") == []


def test_an_owner_is_forgotten_only_once_out_of_the_settings(home):
    home.send(ELI, "yes", answering=home.ask("Always file Otter Cafe as dining", sender=ELI))
    home.ask("Add $20 to Hobbies for my theremin", sender=ELI)
    offer = home.ask("Groceries came up $80 short")
    with pytest.raises(BadInput, match="Take it out there first"):
        forget(home, ELI)
    home.restart(owners=[NOOR])
    forget(home, ELI)
    assert traces(home, ELI, "theremin") == []
    assert len(home.automatic()) == 1
    assert "Moved $80.00" in home.ask(approval(offer), offer).text


@pytest.mark.sqlite
def test_nobody_is_forgotten_while_money_that_they_approved_is_moving(home):
    offer = home.ask("Groceries came up $80 short", sender=ELI)
    decided(home, home.write(ELI, approval(offer), answering=offer))
    effects.carry_out(home.home, one(effects.due(home.home)).id)
    home.restart(owners=[NOOR])
    with pytest.raises(TryLater, match="on its way"):
        forget(home, ELI)


@pytest.mark.sqlite
def test_anothers_mail_that_is_not_handled_yet_is_not_lost(unwatched, capsys):
    mail = unwatched.write(TOMAS, "Ivy Okafor says that my kitchen sink is clogged.")
    take(unwatched.home, unwatched.hosted, mail.as_bytes())
    forget(unwatched, IVY)
    assert "Left for now" in capsys.readouterr().out
    assert to(PLUMBER, unwatched.wait(minutes=1))


@pytest.mark.sqlite
def test_nothing_goes_without_a_yes(unwatched, monkeypatch, capsys):
    unwatched.send(IVY, "Is there parking?")
    before = tables(unwatched.home.database), list(unwatched.path.glob("sent/*"))
    forget(unwatched, IVY, dry_run=True)
    assert "1 mail from them" in capsys.readouterr().out
    with pytest.raises(BadInput, match="Pass --yes"):
        forget(unwatched, IVY, is_sure=False)
    monkeypatch.setattr("sys.stdin.isatty", lambda: True)
    monkeypatch.setattr(typer, "confirm", lambda _: False)
    with pytest.raises(typer.Exit):
        forget(unwatched, IVY, is_sure=False)
    for wrong in ("ivy", "%", "Ivy <ivy@tenants.example>"):
        with pytest.raises(BadInput, match="not a mail address"):
            forget(unwatched, wrong)
    forget(unwatched, "vy@tenants.example")
    assert "Nothing is stored" in capsys.readouterr().out
    assert (tables(unwatched.home.database), list(unwatched.path.glob("sent/*"))) == before


@pytest.mark.sqlite
def test_a_restore_says_that_it_brings_somebody_back(unwatched):
    file = backed_up(unwatched)
    forget(unwatched, IVY)
    assert restored(unwatched, file).forgotten_since == 1


@pytest.mark.parametrize(
    ("text", "is_found"),
    [
        ("Write to <IVY@x.org>.", True),
        ("mailto:ivy%40x.org", True),
        ("Ask Ivy\n Okafor, please", True),
        ("olivy@x.org, a.ivy@x.org, ivy@x.org.uk, ivy@x.organic", False),
        ("ask ivy okafor", True),
        ("Rent roll: OKAFOR, IVY", True),
        ("Ivy is on the wall, Mr Okafor", False),
        ("olivy okafor and Ivy Okafordu", False),
    ],
)
def test_a_person_is_found_in_encoded_mail_and_no_lookalike_is(text, is_found):
    headers = b"Content-Type: text/plain\nContent-Transfer-Encoding: base64\n\n"
    attached = b"Content-Type: message/rfc822\n\n" + headers + base64.b64encode(text.encode())
    assert ForgottenPerson("ivy@x.org", ["Ivy Okafor"]).is_in_mail(attached) is is_found


@pytest.mark.parametrize(
    ("known", "written"),
    [
        ("Zoë Núñez", "zoe nunez"),
        ("Zoe Nunez", "Zoe\u0308 Nu\u0301n\u0303ez"),
        ("Zoë Núñez", "NÚÑEZ,ZOË"),
        ("Núñez, Zoë", "Zoe Nunez"),
        ("Ana de la Peña", "de la Pena, Ana"),
        ("Søren Wałęsa", "Soren Walesa"),
        ("Jürgen Weiß", "Juergen Weiss"),
        ("Jurgen Weiss", "Jürgen Weiß"),
        ("Mary-Jo O’Dea", "mary jo o'dea"),
        ("Rene Dube", "Rene\u0301 Dube\u0301"),
        ("Νίκος Παππάς", "ΝΙΚΟΣ ΠΑΠΠΑΣ"),
    ],
)
def test_a_name_goes_however_it_is_spelled_and_the_words_around_it_stay(known, written):
    person = ForgottenPerson("a@x.org", [known])
    assert person.is_in(written)
    assert person.out_of(f"Straße café: {written}, ½ Ünd.") == "Straße café: (erased), ½ Ünd."


@pytest.mark.parametrize("listed", ["Zoë Núñez", "zoe nunez", '"NUNEZ, ZOE"'])
def test_no_spelling_of_a_tenants_name_is_left_in_the_home(unwatched, listed):
    zoe = "zn@tenants.example"
    unwatched.load("tenants", f"{RECORDS['tenants']}3B,{listed},{zoe},980,2025-10-01,2026-09-30\n")
    for name in ("zoe nunez", "Núñez, Zoë", "ZOË NÚÑEZ"):
        unwatched.send(TOMAS, f"Can {name} put a bird feeder on my balcony?", f"About {name}")
    unwatched.send(WEI, "The kitchen sink is clogged, and Núñez, Zoë has my key.")
    unwatched.send(IVY, "Is there parking for Zoe Quill?")
    words = ("nunez", "núñez", "nÚÑez", r"n\u00fa\u00f1ez", r"n\u00da\u00d1ez", "n=c3=ba=c3=b1ez")
    assert traces(unwatched, *words)
    forget(unwatched, zoe)
    assert traces(unwatched, *words) == []
    assert traces(unwatched, "zoe quill")


@pytest.mark.sqlite
def test_a_name_that_another_tenant_spells_otherwise_stays_theirs(unwatched):
    unwatched.send(NELL, "Is there parking?", headers={"From": f'"reyes, tomás" <{NELL}>'})
    forget(unwatched, NELL)
    assert "Tomas Reyes" in [row["name"] for row in unwatched.rows("tenants")]
