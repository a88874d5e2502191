import pytest

from steward.golden import reports
from steward.golden.draft_verdicts import golden_set
from steward.golden.gate import run_gate
from steward.golden.labels import Action, Truth
from steward.golden.readiness import lanes_of
from steward.golden.scoring import GateVerdict
from tests.office import IVY, RENA, TOMAS, one, to
from tests.review.support import LEAK, approve, draft_of, drafts, reject

ASKING = "What apartments are available?"


def review_leads(office, verdicts):
    """Each letter stands for a draft: approved, edited or rejected. Returns the team's mail."""
    offers = []
    for verdict in verdicts:
        office.send(f"r{len(office.rows('mail'))}@renters.example", ASKING)
        draft_id = int(one(drafts(office))["id"])
        if verdict == "r":
            reject(office, draft_id)
        else:
            approve(office, draft_id, {0: "We are full."} if verdict == "e" else None)
        offers += to(RENA, office.collect())
    return offers


def lane(office, name):
    return next(one for one in lanes_of(office.home, office.hosted.name) if one.lane == name)


def test_a_lane_goes_live_on_its_record_and_a_yes_and_comes_back_on_a_no(office):
    assert review_leads(office, "e" + "a" * 18) == []
    assert lane(office, "lead").why == "Not enough evidence: 19 of 20 verdicts on drafts."
    offer = one(review_leads(office, "a"))
    assert offer.subject == "Take the lead lane live?"
    assert "19 were approved" in offer.text
    assert lane(office, "lead").is_ready
    assert review_leads(office, "a") == []  # It is offered once.

    assert "is live" in office.ask(RENA, "YES", answering=offer).text
    office.restart()
    assert lane(office, "lead").mode == "live"
    office.ask("new@renters.example", ASKING, "Hi")
    draft_of(office, IVY, LEAK)

    assert "in review again" in office.ask(RENA, "NO", answering=offer).text
    draft_of(office, "newer@renters.example", ASKING)


@pytest.mark.sqlite
def test_a_poor_record_is_offered_nothing(office):
    assert review_leads(office, "rr" + "a" * 19) == []
    assert lane(office, "lead").why.startswith("Fails in review.")


def test_a_doubtful_reading_is_drafted_on_a_live_lane_and_corrections_offer_review(office, read):
    office.restart(mode="live")
    read(f"<seek> {ASKING}", "lead", chance=0.55)
    assert review_leads(office, "rae") == []
    offer = one(review_leads(office, "r"))
    read(f"<seek> {ASKING}", "lead")
    assert offer.subject == "Take the lead lane back into review?"
    office.ask(RENA, "yes", answering=offer)
    draft_of(office, "new@renters.example", ASKING, "")

    office.restart(lanes={"lead": "live"})  # A changed setting has the last word, for good.
    office.wait(minutes=1)
    office.restart(lanes={})
    office.ask("newer@renters.example", ASKING)


def test_each_verdict_is_a_golden_label_once_and_a_new_one_ends_readiness(office):
    desk = office.hosted.name
    approve(office, draft_of(office, IVY, LEAK)[0])
    office.collect()
    reject(office, draft_of(office, "ads@renters.example", ASKING)[0], was="junk")
    golden_set(office.home, desk)
    golden = golden_set(office.home, desk)
    assert list(golden.truths().values()) == [
        Truth("maintenance", Action.REPLY, is_final=True),
        Truth("junk", Action.SILENCE, is_final=True),
    ]
    assert [len(labels) for labels in golden.labels().values()] == [2, 2]

    report = run_gate(office.home, desk)
    assert (report.verdict, len(report.wrong)) == (GateVerdict.NOT_ENOUGH, 1)
    reports.save(golden, report, "")
    assert lane(office, "renewal").why.startswith("Not enough evidence")
    approve(office, draft_of(office, TOMAS, "What do I owe?")[0])
    assert lane(office, "renewal").why.startswith("Verdicts have changed")
