"""Pages whoever is on call until a person on the team answers, a bounded number of times."""

from collections.abc import Callable
from dataclasses import dataclass, field, replace
from datetime import datetime
from textwrap import shorten
from typing import ClassVar

from steward.core.alerts import PAGE_INTERVAL, PAGE_TAG, Page
from steward.core.escalations import Escalations, Referral
from steward.core.escalations.wording import who_wrote
from steward.core.grounds import OpenQuestion
from steward.core.late_mail import age_of_a_report
from steward.core.matters import (
    Action,
    Delivered,
    MatterKind,
    Moment,
    Opened,
    Start,
    State,
    Tell,
    TimerFired,
    Turn,
    Undelivered,
    View,
)
from steward.core.replies import reply
from steward.core.safe_quoting import theirs, without_shouting
from steward.core.team import TeamAnswer, answer_since
from steward.desks.property.conditions import Urgency
from steward.desks.property.repairs.shared_pages import FEW, SharedReports, is_from
from steward.desks.property.settings import PropertySettings
from steward.mail.document import as_text, bullets, note, paragraph

PAGE = "page"
UNNAMED = "an alarm"
"""What a page calls a danger that its report does not name."""

STRANGERS, UNVERIFIED_STRANGERS = "strangers", "unverified strangers"
"""Topics whose senders share their pages, since there may be any number of them."""

_LONGEST_PUSHED = 300


@dataclass(frozen=True, slots=True)
class Paging(State):
    report: Referral
    urgency: Urgency
    next_at: datetime
    pages: int = 0
    is_passed_up: bool = False
    """Whoever was paged cannot take it or be reached, so the backup is paged too."""
    others: SharedReports = field(default_factory=SharedReports)
    is_shared: bool = False
    """Its pages have named more than one sender."""
    before_the_latest: int = 0
    """How many pages left before the latest sender joined, who is owed `most_pages` too."""
    repeated_at: datetime | None = None
    """When the sender last wrote of danger again."""

    @property
    def reports(self) -> tuple[Referral, ...]:
        return self.report, *self.others.reports

    @property
    def due_at(self) -> datetime:
        return self.next_at


@dataclass(frozen=True, slots=True)
class Paged(State):
    is_open: ClassVar[bool] = False

    report: Referral
    answered_by: str | None
    is_shared: bool = False


@dataclass(frozen=True, slots=True)
class ReportedAgain:
    report: Referral
    urgency: Urgency


@dataclass(frozen=True, slots=True)
class Acknowledged:
    by: str
    order_id: str | None = None
    """Set if they dealt with one order, and did not answer the page."""
    written_at: datetime | None = None


@dataclass(frozen=True, slots=True)
class PassedUp:
    pass


def page(report: Referral, urgency: Urgency, topic: str, view: View) -> Action:
    """One topic has one open at a time."""
    if ongoing := view.matters(PAGE, topic):
        return Tell(ongoing[0].id, ReportedAgain(report, urgency))
    return Start(PAGE, Paging(report, urgency, report.at), topic)


def being_paged(sender: str, topic: str, view: View) -> list[tuple[int, Referral]]:
    """This sender's report on each open page, with that page's matter."""
    return [
        (matter.id, report)
        for matter in view.matters(PAGE, topic)
        if isinstance(matter.state, Paging)
        for report in matter.state.reports
        if is_from(report, sender)
    ]


def add_to_pages(sender: str, words: str, topic: str, view: View) -> list[Action]:
    """The words alone raise no page's urgency."""
    return [
        Tell(matter_id, ReportedAgain(replace(report, question=words), Urgency.ROUTINE))
        for matter_id, report in being_paged(sender, topic, view)
    ]


def stop_paging(order_id: str, by: str, view: View) -> list[Action]:
    return [
        Tell(matter.id, Acknowledged(by, order_id))
        for matter in view.matters(PAGE)
        if isinstance(matter.state, Paging)
        and any(order_id in report.about for report in matter.state.reports)
    ]


@dataclass(frozen=True)
class Pages:
    settings: PropertySettings
    escalations: Escalations

    @property
    def kind(self) -> MatterKind:
        return MatterKind(PAGE, self._step, (Paging, Paged))

    def _step(self, state: Paging | Paged, event: object, moment: Moment) -> Turn:
        report = state.report
        match state, event:
            case Paging(), Opened():
                return self._page(state, moment)
            case Paging(), TimerFired():
                return self._again(state, moment)
            case Paging(), ReportedAgain(later) if not is_from(report, later.origin.sender):
                return self._join(state, event, moment)
            case Paging(), ReportedAgain(later, urgency):
                is_named_now = UNNAMED in report.title and UNNAMED not in later.title
                is_worse = urgency is Urgency.EMERGENCY and (
                    state.urgency is not urgency or is_named_now
                )
                whole = replace(
                    later if is_worse else report,
                    question=report.question
                    if later.question in report.question
                    else f"{report.question}\n[Later:] {later.question}",
                    about=tuple(dict.fromkeys((*report.about, *later.about))),
                )
                if urgency is Urgency.EMERGENCY:
                    state = replace(state, repeated_at=later.written_at or later.at)
                if is_worse:
                    return self._page(_afresh(state, whole, urgency), moment)
                return Turn(replace(state, report=whole), "The next page carries it.")
            case Paging(is_passed_up=False), Undelivered() if self.settings.backups:
                return self._step(state, PassedUp(), moment)
            case _, Delivered() | Undelivered():
                return Turn(state, "What became of that page changes nothing.")
            case Paging(), PassedUp():
                return self._page(replace(state, is_passed_up=True), moment)
            case Paged(), PassedUp():
                why = "The person who was paged cannot take it."
                chasing = self.escalations.refer(replace(report, why=why), moment.view)
                return Turn(state, why, [chasing])
            case Paging(), Acknowledged(written_at=datetime() as at) if at < (
                state.repeated_at or at
            ):
                # The later report overtook this answer, which cannot have been meant for it.
                state = replace(state, repeated_at=None)
                return self._page(_afresh(state, report, state.urgency), moment)
            case Paging(), Acknowledged(by, None) if (unseen := state.others.unseen()).reports:
                rest = _under_another(replace(state, others=unseen))
                return self._page(_afresh(rest, rest.report, rest.urgency), moment)
            case Paging(), Acknowledged(by, str(order_id)) if left := _without(
                state, lambda one: order_id in one.about
            ):
                return Turn(left, f"{by} has dealt with {order_id}, and the others go on.")
            case _, Acknowledged(by):
                how = f"{by} answered the page."
                chased = self.escalations.settle(
                    moment.view, how, lambda one: one.title == report.title and one.at == report.at
                )
                return Turn(Paged(report, by, state.is_shared), how, chased)
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    def _again(self, state: Paging, moment: Moment) -> Turn:
        def answer_to(report: Referral) -> TeamAnswer | None:
            return answer_since(report.origin, report.at, moment.view)

        left = _without(state, lambda report: answer_to(report) is not None)
        if left is None and (answer := answer_to(state.report)):
            return self._step(
                replace(state, others=SharedReports()), Acknowledged(answer.by), moment
            )
        state = left or state
        if state.pages < self._most(state):
            return self._page(state, moment)
        why = f"{state.pages} pages about this have gone unanswered."
        facts = (*state.report.facts, *(f"Also: {line}" for line in state.others.lines(moment)))
        chasing = self.escalations.refer(replace(state.report, why=why, facts=facts), moment.view)
        return Turn(Paged(state.report, None, state.is_shared), why, [chasing])

    def _join(self, state: Paging, again: ReportedAgain, moment: Moment) -> Turn:
        """Another stranger's report. The first few page at once, and a flood waits its turn."""
        later, is_new = again.report, state.others.by(again.report.origin.sender) is None
        state = replace(state, is_shared=True, before_the_latest=state.pages)
        if again.urgency is Urgency.EMERGENCY and state.urgency is not Urgency.EMERGENCY:
            others = state.others.without(lambda one: is_from(one, later.origin.sender))
            state = replace(state, others=others.plus(state.report))
            return self._page(_afresh(state, later, again.urgency), moment)
        state = replace(state, others=state.others.plus(later))
        if is_new and state.others.count <= FEW:
            return self._page(state, moment)
        return Turn(state, "The next page carries it.")

    def _most(self, state: Paging) -> int:
        return state.before_the_latest + self.settings.most_pages

    def _page(self, state: Paging, moment: Moment) -> Turn:
        state = replace(state, pages=state.pages + 1, next_at=moment.now + PAGE_INTERVAL)
        state = replace(state, others=replace(state.others, shown=len(state.others.reports)))
        report, who, more = state.report, state.report.who, state.others.count
        also = paragraph(f"{more} more on no lease {'have' if more > 1 else 'has'} written:")
        whom = "ADDRESS" if state.is_shared else "them"
        age = age_of_a_report(report.written_at or report.at, report.at, moment)
        text = reply(
            OpenQuestion(state),
            f"{report.title}, and {more} more" if more else report.title,
            age,
            who_wrote(report, moment),
            theirs(report.question),
            bullets(report.standing, report.why, *map(without_shouting, report.facts)),
            *((also, bullets(*state.others.lines(moment))) if more else ()),
            paragraph("Reply with anything to say that you have it. That stops the pages."),
            note(
                f"Page {state.pages} of at most {self._most(state)}. Your reply is not "
                f'passed on, unless it reads "Steward, tell {whom}: ...". Reference: {moment.token}'
            ),
        )
        backup = self.settings.backups if state.is_passed_up else ()
        # The mail may be what is broken, so the push must be enough to act on.
        words = shorten(report.question[: 2 * _LONGEST_PUSHED], _LONGEST_PUSHED)
        newest = state.others.lines(moment)[:FEW]
        latest = [shorten(f"Also: {line}", _LONGEST_PUSHED) for line in newest]
        gist = (
            *([age] if age else ()),
            paragraph(f'{who} wrote: "{words}"'),
            bullets(report.standing, report.why, *report.facts),
            *([bullets(*latest)] if latest else ()),
            note(f"Page {state.pages}. To stop the pages, answer the mail with this subject."),
        )
        to = tuple(dict.fromkeys((*self.settings.paged, *backup)))
        paging = Page(to, text, tag=PAGE_TAG, gist=as_text(gist))
        return Turn(state, f"On-call gets page {state.pages}.", [paging])


def _afresh(state: Paging, report: Referral, urgency: Urgency) -> Paging:
    return replace(state, report=report, urgency=urgency, pages=0, before_the_latest=0)


def _under_another(state: Paging) -> Paging:
    """The oldest of the other reports takes the place of the first."""
    first = state.others.reports[0]
    return replace(state, report=first, others=state.others.without(lambda one: one is first))


def _without(state: Paging, is_gone: Callable[[Referral], bool]) -> Paging | None:
    """None if no report is left."""
    state = replace(state, others=state.others.without(is_gone))
    if not is_gone(state.report):
        return state
    return _under_another(state) if state.others.reports else None
