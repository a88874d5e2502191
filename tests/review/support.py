from steward.runtime import review
from tests.office import RENA, one

LEAK = "The kitchen sink is leaking."
TOUR = "Can I see the 2 bedroom on Thursday at 2?"


def drafts(stage):
    return list(review.listing(stage.home, stage.hosted))


def draft_of(office, sender, text, subject="Hello", **options):
    """The draft's id and its notice, which must be all that was sent."""
    notice = one(office.send(sender, text, subject, **options))
    assert notice.to == [RENA]
    return int(drafts(office)[-1]["id"]), notice


def approve(stage, draft_id, edits=None, by=RENA):
    return review.approve(stage.home, stage.hosted, draft_id, by, edits)


def reject(stage, draft_id, was=None):
    return review.reject(stage.home, stage.hosted, draft_id, RENA, was)
