import pytest

from steward.desks.property.reading.acts import Fault
from steward.desks.property.reading.reader import PropertyReader
from steward.desks.property.reading.same_fault import is_same_thing
from steward.desks.property.reading.units import unit_named
from steward.models.local import LocalModel
from tests.property.reading.labelled import labelled


def test_most_faults_get_their_trade():
    reader = PropertyReader(LocalModel())
    right = [
        [fault.trade for fault in reader.read("tenant", "", text).each(Fault)][:1] == [trade]
        for trade, text in labelled("trades.txt")
    ]
    assert sum(right) >= 0.7 * len(right) > 0


@pytest.mark.parametrize(
    ("earlier", "later", "is_same"),
    [
        ("kitchen sink", "the sink", True),
        ("bathroom tap", "faucet in the bathroom", True),
        ("heat", "furnace", True),
        ("mice", "mouse", True),
        ("roaches", "cockroaches", True),
        ("kitchen sink", "fregadero de la cocina", True),
        ("kitchen sink", "bathroom sink", False),
        ("kitchen sink", "kitchen faucet", False),
        ("washer", "dryer", False),
        ("front door", "back door", False),
        ("hall light", "bedroom light", False),
        ("sink", "", False),
    ],
)
def test_a_repeat_report_is_of_the_same_thing_in_the_same_place(earlier, later, is_same):
    assert is_same_thing(earlier, later, LocalModel()) is is_same


@pytest.mark.parametrize(
    ("text", "units", "unit"),
    [
        ("sink blocked, 2A", "2A 2B", "2A"),
        ("I'm in apt 2a.", "2A 2B", "2A"),
        ("#2-A has no heat", "2A 2B", "2A"),
        ("Unit 2 B, leaking tap", "2A 2B", "2B"),
        ("2A's toilet is running", "2A 2B", "2A"),
        ("It began at 2 a.m.", "2A 2B", None),
        ("It began at 2am", "2A 2B", None),
        ("I see 2 a day", "2A 2B", None),
        ("The leak in 2A comes from 2B", "2A 2B", None),
        ("I'm in 12A", "2A 2B", None),
        ("We saw 3 mice", "1 2 3", None),
        ("Apt. 3 has mice", "1 2 3", "3"),
        ("WO-3 is done", "1 2 3", None),
        ("work order #3", "1 2 3", None),
        ("No 3 bedroom is free?", "1 2 3", None),
        ("I paid $204.", "104 204", None),
        ("I paid 204 dollars", "104 204", None),
        ("no heat in 204", "104 204", "204"),
        ("Call 555-204-1040", "104 204", None),
        ("Elm 2A has a leak", "Elm_2A Oak_2A", "Elm 2A"),
        ("apt 2A at Oak Street", "Elm_2A Oak_2A", "Oak 2A"),
        ("apt 2A", "Elm_2A Oak_2A", None),
        ("apt 2B", "Elm_2A Elm_2B Oak_2A", "Elm 2B"),
        ("Oak 2B", "Elm_2A Elm_2B Oak_2A", None),
        ("unit B-12", "B12 B14", "B12"),
        ("It is a mess", "A B", None),
        ("Unit A is a mess", "A B", "A"),
        ("Is the unit a studio?", "A B", None),
    ],
)
def test_a_unit_is_named_only_beyond_doubt(text, units, unit):
    names = [name.replace("_", " ") for name in units.split()]
    assert unit_named(text, names) == unit
    assert unit_named(text, [*names, "Oak Hall 2A"], besides="oak hall 2a") == unit
