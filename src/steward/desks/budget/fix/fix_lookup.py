"""Finds the fix that a mail is about: by its token, or by its thread."""

from dataclasses import dataclass

from steward.core.grounds import LookedUp, OpenQuestion
from steward.core.matters import Matter
from steward.core.replies import Reply
from steward.core.threads import Clue, candidates
from steward.core.wording import listed
from steward.desks.budget.fix import notices
from steward.desks.budget.fix.states import FIX, Applied, Offer, Offered, offer_in
from steward.desks.budget.owner_mail import OwnerMail

_RECENT_FIXES = 50


@dataclass(frozen=True, slots=True)
class Lost:
    """The mail does not say which offer it means."""

    why: str


class FixFinder:
    def __init__(self, letter: OwnerMail) -> None:
        self._view = letter.view
        self._fixes = [link for link in letter.links if link.matter.kind == FIX]
        self._offers = [link for link in self._fixes if offer_in(link.matter.state)]
        self.is_in_an_offers_thread = bool(self._offers)
        self.answers_an_offer = any(offer_in(matter.state) for matter in letter.answered)

    def offer_meant(self, token: str | None) -> Matter | Lost:
        if token:
            matter = self._view.matter_with(token)
            if matter is None or offer_in(matter.state) is None:
                return Lost("No offer has that token.")
            return matter
        found = candidates([link for link in self._offers if link.saw_our_mail])
        return found[0].matter if len(found) == 1 else Lost("I cannot tell which offer you mean.")

    def nearest(self, token: str | None) -> Matter | None:
        found = candidates(self._fixes)
        if token and not (found and found[0].clue is Clue.TYPED_TOKEN):
            return None
        return found[0].matter if len(found) == 1 else None

    def last_applied(self) -> Matter | None:
        recent = self._view.matters(FIX, only_open=False, most=_RECENT_FIXES)
        return next((matter for matter in recent if isinstance(matter.state, Applied)), None)

    def standing(self) -> list[Matter]:
        return [m for m in self._view.matters(FIX) if isinstance(m.state, Offered)]

    def asking_which(self, lost: Lost) -> Reply:
        standing = self.standing()
        topics = [offer_of(m).request.primary or "a deposit or undo" for m in standing]
        if not topics:
            return notices.unchanged(LookedUp(lost), f"{lost.why} None is open now.")
        about = listed(topics, "or")
        why = f"{lost.why} Reply to my offer on {about}, or copy its token."
        return notices.unchanged(OpenQuestion(*standing), why)


def offer_of(matter: Matter) -> Offer:
    offer = offer_in(matter.state)
    if offer is None:
        raise LookupError(f"Conversation {matter.id} holds no offer.")
    return offer
