"""The demo's desks, as a visitor finds them after the scenes."""

import re
from contextlib import contextmanager
from pathlib import Path

from steward.console.access import link
from steward.console.sandbox import Sandbox
from steward.console.server import serving
from steward.console.site import Seat, Site
from steward.demo.stage import Stage
from steward.desks.budget.app import demo as budget
from steward.desks.property.app import demo as landlord
from steward.runtime import queue
from tests.console.support import Client

README = Path(__file__).parents[2] / "README.md"


@contextmanager
def visiting(play, path):
    stage = Stage(path, play.desk)
    with stage.home:
        for kind, text in play.records.items():
            stage.load(kind, text)
        for scene in play.scenes:
            list(scene.play(stage))
        seat = Seat(stage.home, stage.hosted, sandbox=Sandbox.after(play, stage))
        with serving(Site(path, {"demo": seat}), 0) as port:
            client = Client(link(path, port))
            yield stage, client
            client.close()


def test_the_readmes_request_is_approved_with_a_click_by_the_chosen_sender(tmp_path):
    request = re.search(r"^You: +(.+)$", README.read_text(), re.MULTILINE)[1]
    with visiting(budget.PLAY, tmp_path) as (_, client):
        assert "overspent by $80.00" in client.submit("/write", sender=budget.THEO, text=request)
        page = client.get("/write").text
        assert set(re.findall(r'<option value="(\S+)" selected', page)) == {budget.THEO}
        words = re.search(r'value="([^"]+)"[^>]*>Approve option A<', page)[1]
        done = client.submit("/write", sender=budget.THEO, answering="1", ready=words)
    assert "Moved $80.00 from Eating Out to Groceries." in done


def test_the_queue_holds_something_of_every_sort(tmp_path):
    with visiting(landlord.PLAY, tmp_path) as (stage, _):
        items = queue.listing(stage.home, stage.hosted).items
    assert {item.sort for item in items} == set(queue.ItemType)
