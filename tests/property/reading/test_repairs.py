import pytest

from steward.desks.property.directory import Trade
from steward.desks.property.reading import repairs
from tests.property.reading.labelled import golden, labelled


@pytest.mark.parametrize(("trade", "text"), labelled("trades.txt"))
def test_the_broken_thing_decides_the_trade(trade, text):
    assert repairs.trade_of(text) == Trade(trade)


@pytest.mark.parametrize(
    ("text", "trades"),
    [
        ("The sink leaks and the oven is dead.", "plumbing appliance"),
        ("Two things:\n1. Toilet is running\n2. We have mice", "plumbing pest"),
        ("Hi!\nThe AC is broken. Also the hall light is out. Thanks", "hvac electrical"),
        ("faucet drips, bedroom outlet dead, ants in kitchen", "plumbing electrical pest"),
        ("The sink is clogged and the toilet runs.", "plumbing"),
        ("The dishwasher is leaking. There is water all over the floor.", "appliance"),
        ("The pipe under the sink leaks and the cabinet is damaged.", "plumbing"),
        ("The toilet overflowed and it stained the carpet.", "plumbing"),
        ("The power is out and the fridge stopped.", "electrical"),
        ("The heat is fine. The oven won't start.", "appliance"),
        ("Thanks for fixing the leaking sink. The oven is broken now.", "appliance"),
        ("The heater is dead. I checked the breaker and it has not tripped.", "hvac"),
        ("The sink is clogged. The key is under the mat, and the dog is out.", "plumbing"),
        ("Mice chewed a hole in the cabinet. The drawer smells.", "pest"),
        ("Hello", "general"),
    ],
)
def test_a_mail_is_one_problem_unless_clearly_more(text, trades):
    assert [problem.trade for problem in repairs.problems_in(text)] == trades.split()


def test_each_problem_keeps_its_own_sentences():
    text = "The sink leaks. It began on Monday. We also have mice. They are in the pantry."
    assert [problem.words for problem in repairs.problems_in(text)] == [
        "The sink leaks. It began on Monday.",
        "We also have mice. They are in the pantry.",
    ]


@pytest.mark.parametrize(
    ("earlier", "later", "is_same"),
    [
        ("The kitchen sink is clogged.", "Kitchen sink still won't drain, any news?", True),
        ("The kitchen sink is clogged.", "the sink is still blocked", True),
        ("The kitchen sink is clogged.", "The kitchen drain is still slow", True),
        ("The bathroom tap drips.", "The faucet in the bathroom is still leaking", True),
        ("No heat.", "The furnace is still dead", True),
        ("We have mice.", "Saw another mouse today", True),
        ("We have mice in the kitchen.", "Now the mice are in the bedroom too", True),
        ("Pipe under the sink is leaking", "The leak is getting worse", True),
        ("The fridge is warm.", "Refrigerator still not cooling", True),
        ("The kitchen sink is clogged.", "El fregadero de la cocina sigue tapado", True),
        ("The bathroom tap drips.", "The kitchen sink is clogged.", False),
        ("The kitchen sink is clogged.", "The bathroom sink is clogged.", False),
        ("The kitchen sink is clogged.", "The kitchen faucet drips.", False),
        ("The toilet runs.", "The shower is clogged.", False),
        ("The oven is dead.", "The fridge is warm.", False),
        ("We have mice.", "We have bed bugs.", False),
        ("The front door is stuck.", "The back door is stuck.", False),
        ("The hall light is out.", "The bedroom light is out.", False),
        ("The sink is clogged.", "Something else is wrong.", False),
    ],
)
def test_a_repeat_report_is_of_the_same_thing_in_the_same_place(earlier, later, is_same):
    assert repairs.is_same_problem(earlier, later) is is_same


READERS = {
    "names a problem": repairs.names_a_problem,
    "may enter": lambda text: repairs.permission_to_enter(text) is True,
    "may not enter": lambda text: repairs.permission_to_enter(text) is False,
    "asks for status": repairs.asks_for_status,
    "fixed": repairs.says_fixed,
    "still at fault": repairs.says_not_fixed,
    "common area": repairs.is_common_area,
}


@pytest.mark.parametrize(("label", "text"), labelled("repairs.txt"))
def test_what_a_resident_says_of_a_repair(label, text):
    for reading in label.split(", "):
        assert READERS[reading.removeprefix("not: ")](text) is not reading.startswith("not: ")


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
    assert repairs.unit_named(text, names) == unit


def test_repair_reports_name_a_problem_and_few_remarks_do():
    named = {"maintenance": [], "remark": []}
    for row in golden("mail.jsonl"):
        if row["intent"] in named:
            named[row["intent"]].append(repairs.names_a_problem(f"{row['subject']}\n{row['text']}"))
    assert sum(named["maintenance"]) >= 0.95 * len(named["maintenance"]) > 0
    assert sum(named["remark"]) <= 0.25 * len(named["remark"])
