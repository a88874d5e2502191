from itertools import count

import pytest

from steward.core.errors import BadInput
from steward.desks.property.app.corrections import CorrectedModel
from steward.desks.property.reading.corrections import Correction
from steward.desks.property.reading.reader import PropertyReader
from steward.golden.roles import is_held_out
from steward.runtime.home import Home
from steward.runtime.taught_files import taught_files
from tests.golden.old_mail import draw, golden, grade, mail, set_of
from tests.office import IVY

JARGON = "Code purple for the east wing, slip {}"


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
        return PropertyReader(home.hosted("home").records.model).read("stranger", "", words).kind


def test_verdicts_teach_a_home_its_own_words_through_an_upgrade_until_it_forgets(office):
    told = [(JARGON.format(n), "renewal") for n in range(100, 140)]
    teach_with(office, told[:20], told[20:])
    assert read_as(office, JARGON.format(177)) != "renewal"
    (taught,) = golden(office.path, "teach", "--json")
    assert (taught["lessons"], taught["examined"]) == (20, 20)
    assert taught["after"]["right"] >= 18
    assert read_as(office, JARGON.format(177)) == "renewal"
    assert read_as(office, "Is the two bedroom still available?") == "lead"
    assert all(case.taught != case.held_out for case in set_of(office).cases())

    folder = office.path / "classifier"
    for file in folder.iterdir():
        file.unlink()
    (folder / "taught-0123456789ab.npz").write_bytes(b"the last release's weights")
    assert read_as(office, JARGON.format(177)) == "renewal"

    golden(office.path, "teach", "--forget")
    assert not any(folder.iterdir())
    assert not any(case.taught for case in set_of(office).cases())
    assert read_as(office, JARGON.format(177)) != "renewal"


def test_lessons_that_make_it_worse_are_not_adopted(office):
    leak = "The kitchen sink drips, flat {}"
    wrong = [(leak.format(n), "junk") for n in range(20)]
    teach_with(office, wrong, [(leak.format(n), "maintenance") for n in range(20, 40)])
    assert "nothing has changed" in golden(office.path, "teach", exits=1)
    assert not taught_files(office.path)
    assert not any(case.taught for case in set_of(office).cases())


def test_no_lesson_clears_danger(office):
    words = "The hallway is filling with black smoke and I can hear the alarm"
    model = CorrectedModel(office.home.model, office.path, [Correction("stranger", words, "junk")])
    reading = PropertyReader(model).read("stranger", "", words)
    assert (reading.kind != "junk", bool(reading.signs)) == (True, True)


def test_damaged_lessons_stop_no_mail(office, caplog):
    (office.path / "classifier").mkdir()
    (office.path / "classifier" / "lessons.json").write_text("[{")
    assert read_as(office, "Is the two bedroom still available?") == "lead"
    assert "steward golden teach" in caplog.text


def test_teaching_needs_enough_to_be_examined_on(office):
    grade(office, draw(office, [mail(IVY, "It drips")])["It drips"], "maintenance")
    with pytest.raises(BadInput, match="20 of those kept out of training"):
        golden(office.path, "teach")


def test_a_budget_desk_has_nothing_to_teach(home):
    with pytest.raises(BadInput, match="Only a property desk"):
        golden(home.path, "teach")
