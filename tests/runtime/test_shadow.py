import re

from steward.runtime.history import find_mails
from steward.runtime.intake import take
from steward.runtime.pipeline import decide
from steward.store.schema import metadata
from tests.household import NOOR, SETTINGS, Household, approval


def unsent_approval(home):
    assert home.send(NOOR, "Groceries is short", "money") == []
    return re.search(r"APPLY A \w+", home.outcome.mails[0].text)[0]


def test_shadow_is_the_default(tmp_path):
    home = Household(tmp_path, {key: SETTINGS[key] for key in SETTINGS if key != "mode"})
    with home.home:
        assert home.send(NOOR, "ping") == []
        assert [letter.status for letter in home.outcome.mails] == ["shadow"]


def test_shadow_plays_the_whole_exchange_and_changes_nothing(home):
    home.restart(mode="shadow")
    before = home.balances()
    assert home.send(NOOR, unsent_approval(home)) == []
    assert "Balances now: Groceries $0.00" in home.outcome.mails[0].text
    assert home.send(NOOR, "ping", forged=True) == []
    home.deposit()
    assert home.balances() == before


def test_nothing_from_shadow_survives_going_live(home):
    home.restart(mode="shadow")
    before, words = home.balances(), unsent_approval(home)
    take(home.home, home.hosted, home.write(NOOR, "scan").as_bytes())
    home.restart(mode="live")
    assert home.wait(minutes=1) == []
    assert home.rows("matters") == []
    assert "No offer has that token" in home.ask(words).text
    assert "cannot tell which offer" in home.ask("APPLY A", subject="Re: money").text
    assert home.balances() == before


def test_going_back_to_shadow_holds_what_was_queued_live(home):
    before, offer = home.balances(), home.ask("Groceries is short")
    mail = home.write(NOOR, approval(offer))
    take(home.home, home.hosted, mail.as_bytes())
    decide(home.home, find_mails(home.home, mail["Message-ID"])[0])
    home.restart(mode="shadow")
    assert home.wait(hours=1) == []
    assert home.balances() == before


def test_a_dry_run_shows_all_that_would_follow_and_stores_nothing(home):
    def everything():
        with home.home.database.reading() as connection:
            return [connection.execute(table.select()).all() for table in metadata.tables.values()]

    offer = home.ask("Groceries is short")
    before, mail = everything(), home.write(NOOR, approval(offer))
    for _ in range(2):
        assert "Balances now: Groceries $0.00" in home.preview(mail).mails[0].text
    assert home.collect() == []
    assert everything() == before
