import pytest

from steward.cli.why import explain
from steward.console.mail_details import told
from steward.core.errors import BadInput
from steward.golden.history import replay_recent
from steward.golden.review import case_from_mail
from steward.runtime import work
from steward.runtime.history import find_mails
from steward.runtime.home import Home
from steward.runtime.intake import take
from steward.runtime.upkeep.retention import keep_house
from tests.household import NOOR, SETTINGS, Household, one
from tests.upkeep.helpers import tables


@pytest.fixture
def home(tmp_path, database):
    household = Household(tmp_path, SETTINGS, database=database, keep_mail_days=30)
    household.load("envelopes", "name,balance\nDining,350\n")
    yield household
    household.home.close()


def kept(home):
    files = b"".join(file.read_bytes() for file in home.path.glob("steward.db*"))
    return repr(tables(home.home.database)) + repr(files)


def test_old_mail_is_erased_and_still_known(home, capsys):
    home.deliver(
        old := home.write(
            NOOR, "<balance> How much is in [Dining|about]? <chat> Marzipan, marzipan."
        )
    )
    home.deliver(home.write(NOOR, "I forged this nougat.", forged=True))
    home.wait(days=29)
    home.ask("<balance> How much is in [Dining|about]? <chat> We want liquorice.")
    assert "marzipan" in kept(home)
    home.wait(days=1)
    assert [word in kept(home) for word in ("marzipan", "nougat", "liquorice")] == [0, 0, 1]

    assert home.deliver(old).intent == "duplicate"
    explain(home.home, "1")
    shown = capsys.readouterr().out
    assert ("has been erased" in shown, "$350.00" in shown) == (True, True)
    assert told(home.home, 1).story.is_erased
    with pytest.raises(BadInput, match="erased"):
        work.retry(home.home, one(find_mails(home.home, "2")))
    with pytest.raises(BadInput, match="erased"):
        case_from_mail(home.home, "home", 1)
    assert len(list(replay_recent(home.home, "home", 60))) == 1


def test_mail_that_has_yet_to_be_handled_is_spared(home):
    take(home.home, home.hosted, home.write(NOOR, "How much is in Dining?").as_bytes())
    with Home(home.path, lambda: home.now.replace(year=2027)) as later:
        keep_house(later)
    assert "$350.00" in one(home.wait(minutes=1)).text


@pytest.mark.sqlite
def test_what_was_left_open_to_others_is_closed_and_their_own_files_are_not(home):
    (home.path / "golden").mkdir()
    names = ("steward.toml", "steward.db", "golden", "envelopes.csv")
    for name in names:
        (home.path / name).chmod(0o755)
    keep_house(home.home)
    assert [(home.path / name).stat().st_mode & 0o777 for name in names] == [*[0o700] * 3, 0o755]
