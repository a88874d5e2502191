from datetime import UTC, date, datetime

import pytest

from steward.core.translations import Language
from steward.desks.property.leasing.closures import Closures
from steward.desks.property.leasing.hours import TourHours

WORKDAYS = "Monday to Friday from 10:00 am to 5:00 pm"


@pytest.mark.parametrize(
    ("lines", "words"),
    [
        (
            ["Mon-Fri 10:00-17:00", "Sat 10:00-14:00"],
            f"{WORKDAYS}, and Saturday from 10:00 am to 2:00 pm",
        ),
        (["Monday to Friday 10am to 5pm", "Sun: closed"], WORKDAYS),
        (["weekdays from 10-5"], WORKDAYS),
        (["M–F: 10 a.m. – 5 p.m."], WORKDAYS),
        (["Mon-Fri 1000-1300", "Mon-Fri 12:00-17:00"], WORKDAYS),
        (["Sat & Sun 1-4pm"], "Saturday and Sunday from 1:00 pm to 4:00 pm"),
        (["Tues 9-noon, 1-4"], "Tuesday from 9:00 am to 12:00 pm and 1:00 pm to 4:00 pm"),
        (["Sun-Mon 06:00-8"], "Monday from 6:00 am to 8:00 am, and Sunday from 6:00 am to 8:00 am"),
        (["every day 00:00-24:00"], "Monday to Sunday from 12:00 am to 11:59 pm"),
        ([], ""),
    ],
)
def test_hours_are_read_as_people_write_them(lines, words):
    assert TourHours.parse(lines).words(Language()) == words


@pytest.mark.parametrize(
    ("line", "cause"),
    [
        ("Mon-Fri", "names no hours"),
        ("10:00-17:00", "does not begin with a day"),
        ("Mon-Fry 10:00-17:00", '"fry" is not one day'),
        ("T 10-12", '"t" is not one day'),
        ("Mon 17:00-09:00", "does not end after it starts"),
        ("Mon 10:00", "needs one start and one end"),
        ("Mon 10:00-25:00", '"25:00" is not a time'),
        ("Mon 10:75-12:00", '"10:75" is not a time'),
        ("Mon " * 100, "longer than"),
    ],
)
def test_a_bad_line_is_refused_with_its_cause(line, cause):
    with pytest.raises(ValueError, match=cause):
        TourHours.parse([line])


def test_a_tour_may_start_from_opening_until_just_before_closing():
    hours = TourHours.parse(["Thu 10:00-17:00"])
    starts = [(5, 9, 59), (5, 10, 0), (5, 16, 45), (5, 17, 0), (6, 12, 0)]
    held = [hours.holds(datetime(2026, 3, *start, tzinfo=UTC)) for start in starts]
    assert held == [False, True, True, False, False]


def test_a_yearly_closure_runs_over_new_year():
    closures = Closures.parse(["12-24 to 01-01", "02-29"])
    days = [date(2026, 12, 23), date(2026, 12, 24), date(2027, 1, 1), date(2027, 1, 2)]
    assert [day in closures for day in days] == [False, True, True, False]


@pytest.mark.parametrize(
    ("line", "problem"),
    [
        ("Christmas", "it is no date"),
        ("25-12", "it is no date"),
        ("2026-12-24 to 01-01", "only one end has a year"),
        ("2026-12-24 to 2026-01-01", "it ends before it starts"),
    ],
)
def test_a_closed_date_that_cannot_be_read_is_named(line, problem):
    with pytest.raises(ValueError, match=f'"{line}": {problem}'):
        Closures.parse([line])
