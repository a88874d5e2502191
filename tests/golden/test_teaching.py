from itertools import count

import pytest

from steward.core.errors import BadInput
from steward.golden import teaching
from steward.golden.roles import is_held_out
from steward.judge.examples import read_examples
from steward.judge.trainer import train
from steward.runtime.home import Home
from tests.golden.past import draw, golden, grade, mail, set_of
from tests.office import IVY

FEW = [one for one in read_examples() if len(one.text) < 80][::20]
JARGON = "Zorbulator wonky, code {}"


@pytest.fixture
def trained_on(office, monkeypatch):
    """Trains in a second: on little text, and without the embedding model."""
    examples = []

    def spy(given, *rest):
        examples.extend(given)
        return train(given, *rest)

    monkeypatch.setattr(teaching, "read_examples", lambda: FEW)
    monkeypatch.setattr(teaching, "train", spy)
    file = office.home.settings_file
    file.write_text(f'embedding_model = "none"\n{file.read_text()}')
    return examples


def teach_with(office, lessons, exam):
    """Each is a list of words with their intent."""
    senders = (f"p{n}@tenants.example" for n in count())
    raws = [
        mail(next(who for who in senders if is_held_out(who) == is_exam), words, "")
        for is_exam, part in ((False, lessons), (True, exam))
        for words, _ in part
    ]
    cases = draw(office, raws)
    for words, intent in (*lessons, *exam):
        grade(office, cases[words], intent)


def read_as(office, words):
    with Home(office.path) as home:
        return home.judge.intent("", words, "tenant").intent


def test_verdicts_teach_a_home_its_own_words_until_it_forgets(office, trained_on):
    told = [(JARGON.format(n), "maintenance") for n in range(40)]
    teach_with(office, told[:20], told[20:])
    assert read_as(office, JARGON.format(77)) != "maintenance"
    (taught,) = golden(office.path, "teach", "--json")
    assert (taught["lessons"], taught["examined"], taught["after"]["right"]) == (20, 20, 20)
    assert {one.text for one in trained_on}.isdisjoint(words for words, _ in told[20:])
    assert read_as(office, JARGON.format(77)) == "maintenance"
    assert all(case.taught != case.held_out for case in set_of(office).cases())
    (report,) = golden(office.path, "gate", "home", "--json", "--recall", 0)
    assert [(one["cases"], one["recall"]["hits"]) for one in report["scores"]] == [(20, 20)]

    (file,) = (office.path / "classifier").iterdir()
    file.rename(file.with_name("taught-earlier.npz"))
    assert read_as(office, JARGON.format(77)) != "maintenance"
    golden(office.path, "teach", "--forget")
    assert not any((office.path / "classifier").iterdir())
    assert not any(case.taught for case in set_of(office).cases())


def test_a_classifier_that_is_worse_is_not_adopted(office, trained_on):
    leak = "The kitchen sink is leaking, flat {}"
    wrong = [(leak.format(n), "junk") for n in range(20)]
    teach_with(office, wrong, [(leak.format(n), "maintenance") for n in range(20, 40)])
    assert "nothing has changed" in golden(office.path, "teach", exits=1)
    assert not any((office.path / "classifier").iterdir())
    assert not any(case.taught for case in set_of(office).cases())


def test_teaching_needs_enough_to_be_examined_on(office):
    grade(office, draw(office, [mail(IVY, "It drips")])["It drips"], "maintenance")
    with pytest.raises(BadInput, match="20 of those kept out of training"):
        golden(office.path, "teach")


def test_a_budget_desk_has_nothing_to_teach(home):
    with pytest.raises(BadInput, match="reads by rules"):
        golden(home.path, "teach")
