import tomllib
from pathlib import Path

import pytest

from steward.judge.verdicts import Known

KAYAK = Known("Can I keep a kayak in the bike room?", "Kayaks can go on the wall rack.")
PETS = Known("Are pets allowed?", "Cats and dogs under 40 lb are welcome for $35 a month.")
PARKING = Known("Is there parking?", "Each unit has one space.")
VISITORS = Known("Where can visitors park?", "Visitors use the spaces by the gate.")
DUE = Known("When is rent due?", "On the 1st. After the 5th there is a $50 late fee.")
POLICIES = [KAYAK, PETS, PARKING, DUE]


@pytest.mark.parametrize(
    ("question", "known"),
    [
        ("Is it ok to store my kayak in the bike room?", KAYAK),
        ("do you take dogs?", PETS),
        ("Do I get a parking spot?", PARKING),
        ("Can I keep a motorbike in the bike room?", None),
        ("Can I keep a kayak on the balcony?", None),
        ("Can you put my kayak in the bike room?", None),
        ("where do guests park?", None),
        ("Can I bring my service dog?", None),
        ("How much is parking?", None),
        ("How much rent is due?", None),
        ("¿Se permiten perros?", PETS),
        ("hay un estacionamiento", PARKING),
        ("¿Puedo tener una serpiente?", None),
        ("¿Cuánto cuesta el estacionamiento?", None),
        ("Can I?", None),
        ("", None),
        pytest.param("Are pets allowed? " * 60_000, None, id="huge"),
    ],
)
def test_only_a_clear_answer_is_given(either_judge, question, known):
    assert either_judge.answering(question, POLICIES) == known


def test_the_rule_for_guests_is_not_the_rule_for_residents(either_judge):
    assert either_judge.answering("Where do I park?", [VISITORS]) is None
    assert either_judge.answering("where do guests park?", [PARKING, VISITORS]) == VISITORS


def test_the_closer_question_wins_and_a_tie_has_no_answer(either_judge):
    dogs = Known("Are dogs allowed?", "Only on the ground floor.")
    assert either_judge.answering("Can I have a dog?", [PETS, dogs]) == dogs
    assert either_judge.answering("Are pets ok?", [PETS, Known(PETS.question, "No.")]) is None


def test_a_question_in_another_language_matches_itself(either_judge):
    known = Known("¿Se permiten mascotas?", "Sí, gatos.")
    assert either_judge.answering("se permiten mascotas", [known]) == known
    assert either_judge.answering("¿Se permiten fiestas?", [known]) is None


@pytest.mark.parametrize("name", ["tuning", "tuning-more", "tuning-reworded"])
def test_most_labelled_questions_are_answered_and_hardly_any_wrongly(either_judge, name):
    assert_most_are_answered(either_judge, name)


def test_with_the_model_so_are_looser_rewordings(judge):
    assert_most_are_answered(judge, "tuning-everyday")


def assert_most_are_answered(judge, name):
    path = Path(__file__).parent / "questions" / f"{name}.toml"
    rows = tomllib.loads(path.read_text(encoding="utf-8"))["known"]
    found, wrong = [], []
    for row in rows:
        known = [Known(row["question"], row["answer"])]
        found += [bool(judge.answering(each, known)) for each in row["answers"]]
        wrong += [each for each in row["does_not_answer"] if judge.answering(each, known)]
    assert sum(found) / len(found) > 0.7
    assert len(wrong) <= 1, wrong
