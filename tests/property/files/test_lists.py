"""The plain lists, as landlords type them."""

from datetime import date
from decimal import Decimal

import pytest

from steward.core.errors import BadInput
from steward.core.money import Money
from steward.desks.property.directory import Balance, Offer, Policy, Tenant, Unit, Vendor
from steward.desks.property.files.people import share_a_person
from steward.desks.property.files.unit_names import UnitName
from steward.desks.property.files.vendors import trades_in


def usd(amount):
    return Money.of(amount, "USD")


def test_units_in_peoples_words(empty):
    empty.load(
        "units",
        "Apt #;Beds;Baths;Sq Ft;Monthly Rent;Available\n"
        "Apt 1a;Studio;1;450;$950/mo;now\n# 2A;2 BR;1,5;1,020;$1,400;-\n3-C;1;1;;1200;4/15/2026\n"
        "Cottage;3;2;;2000;Occupied\n\nTotal;;;;5550;\nPrinted on 2 March\n",
    )
    assert empty.all(Unit) == [
        Unit("1A", "", 0, Decimal(1), 450, usd(950), date(2026, 3, 2)),
        Unit("2A", "", 2, Decimal("1.5"), 1020, usd(1400)),
        Unit("3C", "", 1, Decimal(1), None, usd(1200), date(2026, 4, 15)),
        Unit("Cottage", "", 3, Decimal(2), None, usd(2000)),
    ]


@pytest.mark.parametrize(
    ("spelling", "number"),
    [
        *((text, "2A") for text in ("Apt 2a", "#2A", "Unit 2-A", "apt. # 2 a", "APT2A", "2a")),
        ("B-12", "B-12"),
        ("101.0", "101"),
        ("Garage 2", "Garage 2"),
        ("Unit C", "C"),
    ],
)
def test_a_unit_however_it_is_spelled(spelling, number):
    assert UnitName.of(spelling) == UnitName("", number)


def test_units_that_only_look_alike_stay_apart(empty):
    names = ["1-11", "11-1", "111", "Garage 111", "12 Elm St", "14 Elm St"]
    empty.load("balances", "unit,balance\n" + "".join(f"{n},{at}\n" for at, n in enumerate(names)))
    assert empty.balances() == {name: f"{at}.00" for at, name in enumerate(names)}


def test_a_row_may_hold_several_addresses(empty):
    empty.load(
        "tenants",
        "Unit,First Name,Last Name,Email 1,Email 2\n"
        '2a,Ivo,Brandt,"Ivo <IVO@tenants.example>; ivo@work.example",lea@tenants.example\n'
        "3c,Per,Lund,n/a,\n",
    )
    assert empty.addresses() == {
        **dict.fromkeys(["ivo@tenants.example", "ivo@work.example", "lea@tenants.example"], "2A"),
        "Per Lund": "3C",
    }


@pytest.mark.parametrize("tenants_first", [True, False])
def test_numbers_repeat_across_buildings(empty, tenants_first):
    files = {
        "tenants": "bldg,unit,name,email\nElm,2A,Ivo Brandt,i@t.example\nOak,2A,Bo Ek,b@t.example",
        "balances": 'unit,balance\n"Oak Court, Apt 2a",7\nElm Court #2A,5\n',
    }
    for kind in sorted(files, reverse=tenants_first):
        empty.load(kind, files[kind])
    owed = {email: empty.balances()[unit] for email, unit in empty.addresses().items()}
    assert owed == {"i@t.example": "5.00", "b@t.example": "7.00"}
    with pytest.raises(BadInput, match=r"row 2.*could be in Elm.* or Oak.*building"):
        empty.load("balances", "unit,balance\n2A,9\n")
    empty.load("balances", "unit,name,balance\n2A,Bo Ek,9\n")
    assert empty.balances() == {empty.addresses()["b@t.example"]: "9.00"}


def test_another_buildings_balance_does_not_join_by_its_number(empty):
    empty.load("tenants", "building,unit,name,email\nElm,2A,Ivo Brandt,i@t.example\n")
    said = empty.load("balances", "building,unit,balance\nOak,2A,900\n")
    assert (empty.addresses(), empty.balances()) == ({"i@t.example": "2A"}, {"Oak 2A": "900.00"})
    assert "Not in the list of tenants: Oak 2A." in said


def test_cr_is_a_credit_and_dr_is_owed(office):
    office.load("balances", "unit,balance\n2A,20.00 DR\n4B,50.00 CR\nTotal,30.00 CR\nAverage,-15")
    assert office.balances() == {"2A": "20.00", "4B": "-50.00"}


def test_the_day_of_a_balance(office):
    days = [
        (office.load("balances", text, **hints), office.all(Balance)[0].as_of.day)[1]
        for text, hints in [
            ("unit,balance\n2A,1", {}),
            ("unit,balance\n2A,1", {"as_of": date(2026, 2, 20)}),
            ("Balances as of Feb 25, 2026\nunit,balance\n2A,1", {}),
            ("unit,balance,as of\n2A,1,2026-02-26", {}),
            ("As of 02/03/2026\nunit,balance\n2A,1", {"date_order": "mdy"}),
        ]
    ]
    assert days == [2, 20, 25, 26, 3]


def test_a_new_tenant_inherits_neither_balance_nor_offer(office):
    office.load("balances", "unit,balance\n1A,800\n4B,(50.00)\n")
    office.load("offers", "unit,months,rent\n1A,12,1150\n4B,12,1650\n")
    said = office.load(
        "tenants", "unit,name,email\n1A,Kit Holt,kit@t.example\n4B,Tam Reyes,new@t.example\n"
    )
    assert office.balances() == {"4B": "-50.00"}
    assert [offer.unit for offer in office.all(Offer)] == ["4B"]
    assert "earlier tenants: 1A." in said


def test_a_figure_from_before_the_lease_is_not_the_tenants(office):
    office.load("balances", "unit,balance\n1A,5\n4B,900\n", as_of=date(2025, 9, 15))
    assert office.balances() == {"1A": "5.00"}


def test_a_directory_with_former_and_coming_tenants(empty):
    empty.load(
        "tenants",
        "unit,name,email,lease start,lease end\n"
        "1A,Old Hand,old@t.example,2024-01-01,2024-12-31\n"
        "1A,Mina Holt,mina@t.example,2025-01-01,2025-12-31\n"
        "1A,Next One,next@t.example,2026-05-01,2027-04-30\n",
    )
    assert empty.addresses() == {"mina@t.example": "1A"}


@pytest.mark.parametrize(
    ("one", "other", "same"),
    [
        ("Brandt, Ivo", "IVO K. BRANDT", True),
        ("Ana and Ben Ruiz", "Ana Ruíz", True),
        ("Lea Sato, Ivo Brandt", "Ivo Brandt", True),
        ("Ana Ruiz & Ben Cho", "Ana Cho", False),
        ("Mina Holt", "Kit Holt", False),
        ("M. Holt", "Mina Holt", False),
        ("Ivo Brandt Jr.", "Ivo Brandt", False),
        ("", "", False),
    ],
)
def test_who_is_the_same_person(one, other, same):
    assert share_a_person(one, other) is same


def test_only_approved_offers_are_kept(office):
    office.load(
        "offers",
        "Unit,Term,Rent,New Rent,Valid Until,Status\n"
        "#1a,1 year,1100,1150,3/31/26,Approved\n1A,MTM,1100,1300,,\n"
        "2A,6 months,1400,1480,,Signed\n4B,12,1600,1500,,Draft\n",
    )
    assert office.all(Offer) == [
        Offer("1A", 1, usd(1300)),
        Offer("1A", 12, usd(1150), date(2026, 3, 31)),
        Offer("2A", 6, usd(1480), is_signed=True),
    ]


@pytest.mark.parametrize(
    ("words", "trades"),
    [
        ("Plumber", "plumbing"),
        ("Heating & Air", "hvac"),
        ("A/C repair", "hvac"),
        ("handyman", "general"),
        ("Maintenance", "general"),
        ("Plumbing, heating and electrical", "plumbing hvac electrical"),
        ("Water heaters / drain cleaning", "plumbing"),
        ("Lawn maintenance", "grounds"),
        ("Elevator service and repair", "elevator"),
        ("Exterminator; Locks", "pest locksmith"),
        ("Painter", ""),
    ],
)
def test_trades_in_peoples_words(words, trades):
    assert trades_in(words) == trades.split()


def test_vendors_keep_their_order_and_the_unusable_are_named(empty):
    said = empty.load(
        "vendors",
        "Company,Service,E-mail\nZed,Plumbing & Heating,z@v.example\nAce,Plumber,a@v.example\n"
        "Hue,Painter,h@v.example\nVolt,Electrician,\n",
    )
    found = {(v.name, v.trade): v.rank for v in empty.all(Vendor)}
    assert found == {("Zed", "plumbing"): 0, ("Zed", "hvac"): 0, ("Ace", "plumbing"): 1}
    assert "no address: Volt." in said
    assert "Hue (Painter)" in said


def test_a_policy_that_reads_like_a_footer_is_kept(empty):
    empty.load("policies", 'Topic,Policy\n# of pets?,"Two.\nNo snakes."\nTotal,Rent plus $40.\n')
    assert empty.all(Policy) == [
        Policy("# of pets?", "Two.\nNo snakes."),
        Policy("Total", "Rent plus $40."),
    ]


@pytest.mark.parametrize(
    ("kind", "text", "said"),
    [
        ("balances", "unit,balance\n1A,1\n2A,\n4B,3", 'row 3, column "balance".*Write 0'),
        ("balances", "unit,balance\n2A,\n4B,3", 'row 2, column "balance".*Write 0'),
        ("balances", "unit,balance\n1A,1\n2A,lots", 'row 3, column "balance"'),
        ("balances", "unit,balance\n2A,1\nApt 2a,2", "row 3.*also in row 2"),
        ("balances", "unit,balance\n1A,1\n2A,2\nTotal,9.00", "row 4.*which is 3.00"),
        ("balances", "unit,balance\n1A,1\n,2", "row 3"),
        ("balances", "As of 02/03/2026\nunit,balance\n2A,1", "row 1.*--date-order.*--as-of"),
        ("tenants", "unit,name,email", "no tenants"),
        ("tenants", "unit,name,email\n1A,Mina Holt,mina at home", 'row 2, column "email"'),
        ("tenants", "unit,name,email\n1A,,mina@t.example", "no name"),
        ("tenants", "unit,name,emial\n1A,Mina Holt,m@t.example", 'typo of "email"'),
        ("tenants", "unit,name,email,status\n1A,Mina Holt,m@t.example,odd", 'column "status"'),
        ("units", "unit,balance\n1A,1", 'headed "rent"'),
        ("units", "unit,bedrooms,rent\n1A,many,900", 'column "bedrooms"'),
        ("units", "unit,rent\n1A,900\n1a,950", "also in row 2"),
        ("offers", "unit,months,rent\n1A,12,900\n1A,12,950", "also offered"),
        ("offers", "unit,months,rent,status\n1A,12,900,maybe", "open, signed"),
        ("vendors", "name,trade,email\nHue,Painter,h@v.example", "no known trade"),
        ("policies", "question,answer\n,Cats and small dogs are welcome in every unit.", "row 2"),
        ("policies", "question,answer\nPets?,Yes\npets?,No", "another answer in row 2"),
        (
            "policies",
            "question,answer\nPets?,Yes\nCan I have a grill on my balcony here?,",
            "row 3",
        ),
    ],
)
def test_a_fault_names_its_place_and_changes_nothing(office, kind, text, said):
    office.load("balances", "unit,balance\n4B,7")
    before = office.all(Tenant), office.all(Balance)
    with pytest.raises(BadInput, match=said):
        office.load(kind, text)
    assert (office.all(Tenant), office.all(Balance)) == before
