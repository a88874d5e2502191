"""Finding the policy that answers a question."""

import pytest

from benchmarks.policies import SETS, score
from steward.desks.property.directory import Policy
from steward.desks.property.reading.policy_search import AskedQuestion, answering
from steward.models.local import LocalModel
from training.policy.points import points_of, topics

PETS = Policy("Are pets allowed?", "Two cats or dogs are welcome for $40 a month.")
PARKING = Policy("Is there parking?", "Each unit has one space in the rear lot.")
DUE = Policy("When is rent due?", "On the 1st. After the 5th there is a $50 late fee.")
QUIET = Policy("¿Cuál es el horario de silencio?", "De 10 pm a 8 am.")
POLICIES = [PETS, PARKING, DUE, QUIET]


@pytest.fixture(scope="module")
def model():
    model = LocalModel()
    if model.caution:
        pytest.skip(model.caution)
    return model


@pytest.mark.parametrize(
    ("question", "policy"),
    [
        ("do you take dogs?", PETS),
        ("¿Se permiten perros?", PETS),
        ("Where do I leave my car?", PARKING),
        ("do you have parkng?", PARKING),
        ("Is there a penalty for paying late?", DUE),
        ("When do we have to be quiet?", QUIET),
        ("where do guests park?", None),
        ("How much is parking?", None),
        ("¿Puedo tener una serpiente?", None),
        ("Can I?", None),
        ("", None),
        pytest.param("Are pets allowed? " * 60_000, None, id="huge"),
    ],
)
def test_a_policy_is_found_by_meaning_and_a_near_miss_is_not_answered(model, question, policy):
    assert answering(AskedQuestion(question), POLICIES, model) == policy


def test_the_narrower_of_two_policies_wins(model):
    visitors = Policy("Where can visitors park?", "Visitors use the spaces by the gate.")
    assert answering(AskedQuestion("where do guests park?"), [PARKING, visitors], model) == visitors
    assert answering(AskedQuestion("Where do I park?"), [visitors], model) is None


def test_with_no_model_only_the_very_question_is_answered():
    assert answering(AskedQuestion("are pets allowed"), POLICIES, LocalModel("none")) == PETS
    assert answering(AskedQuestion("Can I have a dog?"), POLICIES, LocalModel("none")) is None


def test_most_loose_rewordings_are_answered_and_few_wrongly(model):
    found = score(SETS / "tuning-loose.toml", model)
    assert found.answered / found.rewordings > 0.7
    assert found.wrong / found.questions < 0.06


def test_the_point_heads_were_trained_on_the_points_of_the_training_text(model):
    written = {*points_of(topics())}
    implied = {name for point in points_of(topics()).values() for name in point.implied}
    assert written | implied <= model.points("Hello?").keys(), (
        "Run python -m training --only policy"
    )


def test_a_policy_on_a_subject_of_its_own_is_found_among_many(model):
    kiln = Policy("Can I use the pottery kiln?", "Residents may fire the kiln on Sundays, for $5.")
    many = [Policy(f"Who has locker {n}?", f"Locker {n} is for staff.") for n in range(20)]
    known = [*POLICIES, *many, kiln]
    assert answering(AskedQuestion("Am I allowed to use the kiln?"), known, model) == kiln
    assert answering(AskedQuestion("Where can I buy clay?"), known, model) is None


def test_a_vague_question_is_read_with_the_words_before_it(model):
    asked = AskedQuestion("Is that okay?", before="We would like to adopt a kitten.")
    assert answering(asked, POLICIES, model) == PETS
