"""What belongs on each timeline, and what search finds."""

import re

import pytest

from tests.console.support import AS_NELL, console_on
from tests.office import IVY, NELL, PLUMBER, RENA, TOMAS, one, to
from tests.queue.support import HAMMOCK


@pytest.fixture
def client(unwatched):
    """Ivy's repair goes through all its steps, beside mail that has nothing to do with it."""
    sent = unwatched.send(IVY, "My kitchen sink is clogged.", "Sink")
    unwatched.send(TOMAS, "My toilet keeps running.", "Sink")
    unwatched.send(IVY, "Is there parking?", "Car")
    unwatched.send(PLUMBER, "We'll be there Wednesday at 9am.", answering=one(to(PLUMBER, sent)))
    unwatched.send(IVY, "Thanks!", answering=one(to(IVY, sent)))
    asked = one(to(RENA, unwatched.send(NELL, HAMMOCK, "Hello", headers=AS_NELL)))
    unwatched.send(RENA, "Yes, if it stands by itself.", answering=asked)
    with console_on(unwatched) as client:
        yield client


def timeline_of(client, path):
    html = client.get(path).text.partition('<ol class="timeline">')[2].partition("</ol>")[0]
    return " ".join(re.sub(r"<[^>]*>", "", html).split())


def test_a_timeline_holds_all_of_its_subject_and_nothing_else(client):
    repair = (
        r"Ivy Okafor.*clogged.*Steward to Pipeworks.*Pipeworks.*Wednesday at 9am.*to Ivy Okafor"
    )
    for path in ("/mail/1", "/mail/5", "/work-orders/wo-1001"):
        line = timeline_of(client, path)
        assert re.search(repair, line), path
        assert not re.search("toilet|parking", line), path
    assert "Thanks!" in timeline_of(client, "/mail/1")
    for path in ("/unit?name=1c", f"/person?address={IVY}"):
        line = timeline_of(client, path)
        assert re.search("Thanks!.*parking.*clogged", line), path
        assert "toilet" not in line, path
    assert re.search("toilet.*clogged", timeline_of(client, f"/person?address={PLUMBER}"))
    answered = r"Nell Sandoval.*hammock.*Rena.*stands by itself.*Steward to Nell Sandoval"
    assert re.search(answered, timeline_of(client, "/mail/6"))

    shorter = client.read("/person", address=IVY, length=2)
    assert ("Show earlier" in shorter, "Is there parking" in shorter) == (True, False)
    for path in ("/unit?name=9Z", "/person?address=a@b.example", "/work-orders/WO-7"):
        assert client.get(path).status_code == 404


def test_search_finds_order_numbers_names_and_units(client):
    for typed, wanted in {
        "WO-1002": "Work orders WO-1002 My toilet",
        "wo 1002": "Work orders WO-1002 My toilet",
        "#1001": "Work orders WO-1001 My kitchen",
        "okafor": "People Ivy OkaforTenant of 1C",
        "sandoval": "People Nell Sandoval",
        "pipeworks": "People PipeworksVendor",
        "unit 2d": "Units Unit 2D .*Tomas Reyes.* WO-1002",
        "hammock": "Mail Nell Sandoval",
        "100% _": "Nothing fits",
    }.items():
        assert re.search(wanted, client.read("/search", q=typed)), typed
