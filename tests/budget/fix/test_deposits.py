from decimal import Decimal

from tests.household import approval


def apply(home, request, letter="A"):
    offer = home.ask(request)
    return home.ask(approval(offer, letter), offer)


def test_a_deposit_by_mail_is_read_back_and_then_shared_out(home):
    before, offer = home.balances(), home.ask("My paycheck of $1,900 came in")
    assert home.changes_since(before) == {}
    done = home.ask(approval(offer), offer)
    changes = home.changes_since(before)
    assert (changes["Mortgage"], changes["Unassigned"], sum(changes.values())) == (600, 600, 1900)
    home.ask("undo", done)
    assert home.changes_since(before) == {}


def test_a_small_deposit_gives_each_the_same_part_of_its_share(home):
    before = home.balances()
    home.deposit("650.01")
    changes = home.changes_since(before)
    assert (changes["Groceries"], sum(changes.values())) == (125, Decimal("650.01"))
    assert "Unassigned" not in changes


def test_the_pool_starts_empty_and_then_gives_first(home):
    assert home.balances()["Unassigned"] == 0
    home.deposit()
    assert "Move $90.00 from Unassigned to Hobbies" in home.ask("add $90 to Hobbies").text


def test_a_reroute_lasts_as_long_as_it_said(home):
    apply(home, "Groceries is short", "B")
    balances = []
    for _ in range(2):
        home.deposit()
        balances.append(home.balances()["Groceries"])
    assert balances == [250, 500]
    assert home.rows("reroutes") == []


def test_a_new_share_lasts_for_good(home):
    apply(home, "Groceries is short", "C")
    for _ in range(3):
        home.deposit()
    assert home.balances()["Groceries"] == -80 + 3 * 290


def test_undoing_a_reroute_returns_what_it_has_brought(home):
    done = apply(home, "Groceries is short", "B")
    home.deposit()
    home.ask("undo", done)
    assert (home.balances()["Groceries"], home.balances()["Unassigned"]) == (170, 500)


def test_the_phase_in_force_routes_deposits(home):
    home.restart(phase="lean", phases={"lean": {"deposit": "1400", "per_deposit": {"dining": 5}}})
    before = home.balances()
    home.deposit()
    changes = home.changes_since(before)
    assert (changes["Dining"], changes["Unassigned"]) == (5, 165)


def test_importing_again_updates_by_name_and_leaves_the_rest(home):
    assert home.load("envelopes", "name,balance\nMORTGAGE,7\nPets,9") == (
        "Envelopes: 1 added, 1 updated."
    )
    rows = {row["name"]: row for row in home.rows("envelopes")}
    mortgage = rows["Mortgage"]
    assert (mortgage["balance"].decimal, mortgage["due_day"]) == (7, 5)
    assert (mortgage["protection"], len(rows)) == ("protected", 9)


def test_one_deposit_is_not_promised_twice(empty_home):
    empty_home.load(
        "envelopes", "name,balance,needs,per_deposit\nA1,-400,,\nB1,-400,,\nRent,0,2600,1300"
    )
    first, second = empty_home.ask("A1 is short"), empty_home.ask("B1 is short")
    empty_home.ask(approval(first), first)
    assert "can no longer spare" in empty_home.ask(approval(second), second).text
    assert "already rerouting $400.00" in empty_home.ask("A1 is short").text


def test_pay_that_comes_early_is_not_expected_again(empty_home):
    empty_home.load("envelopes", "name,balance,needs,due_day,per_deposit\nRent,0,1400,1,700")
    empty_home.wait(days=28)
    offer = empty_home.ask("I got paid")
    empty_home.deposit()
    assert "Rent is $700.00 short" in empty_home.ask("Rent is short").text
    assert "recorded on Mar 30 already" in empty_home.ask(approval(offer), offer).text
    assert empty_home.balances()["Rent"] == 700


def test_a_deposit_for_one_envelope_goes_to_it_alone(home):
    before = home.balances()
    apply(home, "deposit $50 to Hobbies")
    assert home.changes_since(before) == {"Hobbies": 50}
