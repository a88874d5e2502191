import pytest
from sqlalchemy.exc import OperationalError

from steward.core.errors import BadInput
from steward.runtime.home import Home
from steward.runtime.intake import take
from steward.runtime.presence import SERVICE
from steward.runtime.upkeep.moving import move
from tests.household import NOOR, approval, one
from tests.upkeep.helpers import decided, tables

pytestmark = pytest.mark.sqlite


def moved(home, url):
    with Home(home.path) as opened:
        return move(opened, url)


def test_a_home_carries_on_in_postgresql(home, postgres):
    rule = home.ask("Always file Fernhill Market as groceries")
    offer = home.ask("Groceries came up $80 short")
    decided(home, home.write(NOOR, approval(offer), answering=offer))
    settings = home.path / "steward.toml"
    settings.write_text("# Ours\n" + settings.read_text().replace('database = "steward.db"', ""))
    before, late = tables(home.home.database), home.home

    assert moved(home, postgres).replaced.exists()
    with pytest.raises(OperationalError):  # It read the settings before the move.
        take(late, home.hosted, home.write(NOOR, "help").as_bytes())
    late.close()
    home.home = Home(home.path, lambda: home.now)
    assert (home.home.database.is_shared, tables(home.home.database)) == (True, before)
    assert settings.read_text().startswith("# Ours\n")
    assert b"Fernhill" not in (home.path / "steward.db").read_bytes()
    assert "Moved $80.00" in one(home.wait(minutes=1)).text
    home.send(NOOR, "yes", answering=rule)
    assert len(home.automatic()) == 1
    with pytest.raises(BadInput, match="already"):
        moved(home, postgres)


def test_a_move_that_is_refused_changes_nothing(home, postgres_server, postgres):
    before = tables(home.home.database), (home.path / "steward.toml").read_text()
    with pytest.raises(BadInput, match="like postgresql://"):
        moved(home, "other.db")
    assert home.home.presence.locks.hold(SERVICE)
    with pytest.raises(BadInput, match="Stop it"):
        moved(home, postgres)
    home.home.presence.locks.release(SERVICE)
    (other := home.path / "other").mkdir()
    neighbour = type(home)(other, home._desk, database=postgres)
    neighbour.ask("help")
    neighbour.home.close()
    with pytest.raises(BadInput, match="holds a home already"):
        moved(home, postgres)
    assert (tables(home.home.database), (home.path / "steward.toml").read_text()) == before
