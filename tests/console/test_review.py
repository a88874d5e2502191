"""What the pages say of a desk in review."""

import re

from steward.core.drafts.lanes import AgreedMode
from steward.core.settings import Mode
from steward.store import records
from tests.console.support import AS_NELL, console_on
from tests.household import NOOR
from tests.office import IVY, NELL, RENA
from tests.review.support import LEAK, TOUR, approve, draft_of, reject


def test_a_draft_is_told_of_as_waiting_and_then_once_as_approved(office):
    office.restart(mode="review")
    draft_id, _ = draft_of(office, IVY, LEAK)
    with console_on(office, RENA) as client:
        assert "leaking. Nothing has been done yet" in client.read("/today")
        approve(office, draft_id)
        page = client.read("/mail/1")
        assert "was approved by Rena" in client.read("/person", address=IVY)
    assert f"Draft {draft_id} was approved by Rena" in page
    assert "It is approved. Today" not in page


def test_verdicts_on_drafts_reach_grading_and_reports_with_no_command_run(office):
    office.restart(mode="review")
    reject(office, draft_of(office, IVY, LEAK)[0])
    with console_on(office, RENA) as client:
        assert LEAK in client.read("/grading")
        assert "Maintenance Not enough evidence: 1 of 20" in client.read("/reports")


def test_the_pages_name_the_lanes_that_are_in_review_now(office):
    office.restart(lanes={"renewal": "review"})
    with console_on(office) as client:
        assert "In review: renewal." in client.read("/today")
    office.restart(mode="review", lanes={})
    with console_on(office) as client:
        assert "This desk is in review. Replies wait" in client.read("/")
        setting = office.hosted.desk.settings.setting_of("lead")
        agreed = AgreedMode("lead", Mode.LIVE, setting, RENA, office.now)
        with office.home.database.transaction() as connection:
            records.keep(connection, office.hosted.name, Mode.LIVE, [agreed])
        assert "In review: maintenance, renewal," in client.read("/")


def test_a_household_is_not_told_that_its_replies_wait(home):
    home.restart(mode="review")
    with console_on(home) as client:
        page = client.read("/today")
    assert "would change in the budget waits" in page
    assert "Replies wait" not in page


def test_a_person_keeps_their_name_when_a_later_mail_gives_none(office):
    office.send(NELL, "What apartments are available?", headers=AS_NELL)
    office.send(NELL, TOUR, "Tour", headers={"From": NELL})
    with console_on(office) as client:
        assert "Nell Sandoval 14:00" in client.read("/tours")


def test_money_is_not_moved_from_a_row_that_does_not_show_it(home):
    home.restart(mode="review")
    home.send(NOOR, "yes", answering=home.ask("Move $20 from Eating Out to Groceries"))
    with console_on(home) as client:
        assert re.search(r"Drafts 1 Noor ?\S+ yes Check and approve", client.read("/"))
