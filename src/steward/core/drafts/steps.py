"""The step function of a draft. The runtime creates drafts, and rechecks them on approval."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from datetime import timedelta

from steward.core.alerts import PAGE_INTERVAL, PAGE_TAG, Page
from steward.core.drafts import wording
from steward.core.drafts.lanes import DraftVerdict, ModeOffers
from steward.core.drafts.states import (
    DRAFT,
    Approve,
    Approving,
    CarriedOut,
    Closed,
    DraftEnding,
    Outdated,
    Reject,
    Unclear,
    Urgent,
    Waiting,
)
from steward.core.grounds import LookedUp
from steward.core.matters import (
    Action,
    DecideAgain,
    Delivered,
    Dismiss,
    MatterKind,
    Moment,
    Opened,
    TimerFired,
    Turn,
    Undelivered,
)
from steward.core.records import Keep
from steward.core.replies import Origin, Quiet, Send, reply
from steward.core.settings import DeskSettings
from steward.mail.document import paragraph

MOST_NOTICES = 20
"""The most notices that are mailed in an hour. Further drafts wait in the queue."""
_LONGEST_PUSHED = 300


def review_kinds(settings: DeskSettings, most_pages: int = 1) -> Sequence[MatterKind]:
    """The kinds of matter that every desk needs for review."""
    offers = ModeOffers(settings)
    step = _Drafts(settings, offers, most_pages).step
    return MatterKind(DRAFT, step, (Waiting, Approving, Closed)), offers.read_backs.kind


@dataclass(frozen=True)
class _Drafts:
    settings: DeskSettings
    offers: ModeOffers
    most_pages: int

    def step(self, state: Waiting | Approving | Closed, event: object, moment: Moment) -> Turn:
        match state, event:
            case Waiting(urgent=Urgent() as urgent), Opened() | TimerFired():
                return self._page(state, urgent, moment)
            case Waiting(), Opened():
                return self._announce(state, moment)
            case Waiting(), Approve():
                again = DecideAgain(state.mail_ids[-1:])
                return Turn(Approving(state, event), "It is approved.", [again, Quiet()])
            case Waiting(), Reject(by, was):
                reason = f"Its draft was rejected by {wording.name_of(by, self.settings)}."
                closed = Closed(DraftEnding.REJECTED, state.made_at, state.mail_ids, by)
                counted = self._count(state, closed, moment, was)
                return Turn(closed, reason, [Dismiss(state.mail_ids, reason), Quiet(), *counted])
            case Waiting(), Unclear(origin, why):
                # As with any page, whatever a person answers shows that they have seen it.
                seen = replace(state, urgent=state.urgent and replace(state.urgent, next_at=None))
                asking = origin.answer(wording.not_a_form(state, why, moment))
                return Turn(seen, "The answer is none of the forms.", [asking])
            case Approving(draft, approval), CarriedOut():
                how = DraftEnding.EDITED if approval.edits else DraftEnding.APPROVED
                closed = Closed(how, draft.made_at, draft.mail_ids, approval.by)
                reason = wording.how_it_stands(moment.matter_id, closed, self.settings)
                return Turn(closed, reason, self._count(draft, closed, moment))
            case Waiting(), Outdated():
                return self._outdate(state, event, None, moment)
            case Approving(draft, approval), Outdated():
                return self._outdate(draft, event, approval.origin, moment)
            case Approving() | Closed(), Approve() | Reject() | Unclear():
                return self._too_late(state, event, moment)
            case _, Delivered() | Undelivered():
                return Turn(state, "What became of that page changes nothing.")
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    def _announce(self, draft: Waiting, moment: Moment) -> Turn:
        latest = moment.view.matters(DRAFT, only_open=False, most=MOST_NOTICES + 1)
        lately = sum(
            moment.now - one.state.made_at < timedelta(hours=1)
            for one in latest
            if isinstance(one.state, Waiting | Closed)
        )
        if lately > MOST_NOTICES and not draft.also_tell:
            return Turn(draft, "It waits in the queue, since many notices have gone out lately.")
        closing = "More drafts this hour will wait in the queue, with no notice."
        notice = wording.notice(draft, moment, closing * (lately == MOST_NOTICES))
        to = tuple(dict.fromkeys((*self.settings.operators, *draft.also_tell)))
        return Turn(draft, "It waits for approval.", [Send(to, notice)])

    def _page(self, draft: Waiting, urgent: Urgent, moment: Moment) -> Turn:
        pages = urgent.pages + 1
        next_at = moment.now + PAGE_INTERVAL if pages < self.most_pages else None
        closing = f"Page {pages} of at most {self.most_pages}. Any reply stops the pages."
        gist = (
            f'{draft.name} wrote: "{draft.words[:_LONGEST_PUSHED]}"\n'
            f"Nobody has been sent yet. Draft {moment.matter_id} waits for your approval."
        )
        page = Page(urgent.to, wording.notice(draft, moment, closing), tag=PAGE_TAG, gist=gist)
        draft = replace(draft, urgent=replace(urgent, pages=pages, next_at=next_at))
        return Turn(draft, f"On-call gets page {pages}.", [page])

    def _count(
        self, draft: Waiting, closed: Closed, moment: Moment, was: str | None = None
    ) -> list[Action]:
        verdicts = [
            DraftVerdict(
                moment.matter_id, lane, closed.how, closed.by, moment.now, draft.mail_ids, was
            )
            for lane in draft.lanes
        ]
        offers = [offer for verdict in verdicts for offer in self.offers.after(verdict, moment)]
        return [Keep(verdicts), *offers]

    def _outdate(
        self, draft: Waiting, outdated: Outdated, approved_in: Origin | None, moment: Moment
    ) -> Turn:
        closed = Closed(DraftEnding.OUTDATED, draft.made_at, draft.mail_ids, why=outdated.why)
        actions: list[Action] = [DecideAgain(draft.mail_ids)] * outdated.is_decided_again
        if approved_in and not outdated.is_replaced:  # Otherwise the new notice tells them.
            actions.append(self._tell(approved_in, closed, moment))
        return Turn(closed, outdated.why, actions)

    def _too_late(
        self, state: Approving | Closed, event: Approve | Reject | Unclear, moment: Moment
    ) -> Turn:
        """Handles a verdict on a settled draft. One that repeats the earlier verdict gets no
        answer.
        """
        how = state.how if isinstance(state, Closed) else DraftEnding.APPROVED
        agrees = (isinstance(event, Reject) and how is DraftEnding.REJECTED) or (
            isinstance(event, Approve) and how is DraftEnding.APPROVED and not event.edits
        )
        told = self._tell(event.origin, state, moment) if event.origin and not agrees else Quiet()
        return Turn(state, "It was settled before, so nothing changes.", [told])

    def _tell(self, origin: Origin, state: Approving | Closed, moment: Moment) -> Send:
        stands = wording.how_it_stands(moment.matter_id, state, self.settings)
        told = paragraph(f"{stands} Your answer has changed nothing.")
        return origin.answer(reply(LookedUp(state), "The draft is settled", told))
