"""Pages whoever is on call until a person on the team answers, a bounded number of times."""

import re
from dataclasses import dataclass, replace
from datetime import datetime, timedelta
from textwrap import shorten
from typing import ClassVar

from steward.core.alerts import Page
from steward.core.consent import theirs, without_shouting
from steward.core.escalations import Escalations, Referral
from steward.core.escalations.wording import who_wrote
from steward.core.matters import (
    Action,
    Delivered,
    Kind,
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
from steward.core.replies import Grounds, reply
from steward.core.team import answer_since
from steward.desks.property.conditions import Urgency
from steward.desks.property.settings import PropertySettings
from steward.mail.document import as_text, bullets, note, paragraph

PAGE = "page"
UNNAMED = "an alarm"
"""What a page calls a danger that its report does not name."""

_INTERVAL = timedelta(minutes=15)
_LONGEST_PUSHED = 300
_CANNOT = re.compile(
    r"\b(?:can['’]?t|cannot|unable to) (?:take|go|get there|deal|handle|make|do|help)"
    r"|\bsome(?:one|body) else\b|\bnot (?:available|on call)\b"
    r"|\b(?:can|could) (?:you|(?:some|any)(?:one|body)) (?:please )?"
    r"(?:go|take|handle|deal|cover)\b",
    re.IGNORECASE,
)


@dataclass(frozen=True, slots=True)
class Paging(State):
    report: Referral
    urgency: Urgency
    next_at: datetime
    pages: int = 0
    is_passed_up: bool = False
    """Whoever was paged cannot take it or be reached, so the backup is paged too."""

    @property
    def due_at(self) -> datetime:
        return self.next_at


@dataclass(frozen=True, slots=True)
class Paged(State):
    is_open: ClassVar[bool] = False

    report: Referral
    answered_by: str | None


@dataclass(frozen=True, slots=True)
class ReportedAgain:
    report: Referral
    urgency: Urgency


@dataclass(frozen=True, slots=True)
class Acknowledged:
    by: str


@dataclass(frozen=True, slots=True)
class PassedUp:
    pass


def answer_to_a_page(words: str, by: str) -> Acknowledged | PassedUp:
    return PassedUp() if _CANNOT.search(words[:2000]) else Acknowledged(by)


def page(report: Referral, urgency: Urgency, view: View) -> Action:
    """One sender has one open at a time."""
    if ongoing := view.matters(PAGE, report.origin.sender):
        return Tell(ongoing[0].id, ReportedAgain(report, urgency))
    return Start(PAGE, Paging(report, urgency, report.at), report.origin.sender)


def add_to_pages(sender: str, words: str, view: View) -> list[Action]:
    return [
        Tell(matter.id, ReportedAgain(replace(state.report, question=words), state.urgency))
        for matter in view.matters(PAGE, sender)
        if isinstance(state := matter.state, Paging)
    ]


def stop_paging(order_id: str, by: str, view: View) -> list[Action]:
    return [
        Tell(matter.id, Acknowledged(by))
        for matter in view.matters(PAGE)
        if isinstance(matter.state, Paging) and order_id in matter.state.report.about
    ]


@dataclass(frozen=True)
class Pages:
    settings: PropertySettings
    escalations: Escalations

    @property
    def kind(self) -> Kind:
        return Kind(PAGE, self._step, (Paging, Paged))

    def _step(self, state: Paging | Paged, event: object, moment: Moment) -> Turn:
        report = state.report
        match state, event:
            case Paging(), Opened():
                return self._page(state, moment)
            case Paging(), TimerFired():
                if answer := answer_since(report.origin, report.at, moment.view):
                    return self._step(state, Acknowledged(answer.by), moment)
                if state.pages < self.settings.most_pages:
                    return self._page(state, moment)
                why = f"{state.pages} pages about this have gone unanswered."
                chasing = self.escalations.refer(replace(report, why=why), moment.view)
                return Turn(Paged(report, None), why, [chasing])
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
                if is_worse:
                    return self._page(Paging(whole, urgency, moment.now), moment)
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
            case _, Acknowledged(by):
                how = f"{by} answered the page."
                chased = self.escalations.settle(
                    moment.view, how, lambda one: one.title == report.title and one.at == report.at
                )
                return Turn(Paged(report, by), how, chased)
        raise TypeError(f"{type(state).__name__} does not expect {type(event).__name__}.")

    def _page(self, state: Paging, moment: Moment) -> Turn:
        state = replace(state, pages=state.pages + 1, next_at=moment.now + _INTERVAL)
        report, who = state.report, state.report.who
        text = reply(
            Grounds.QUESTION,
            report.title,
            who_wrote(report, moment),
            theirs(report.question),
            bullets(report.standing, report.why, *map(without_shouting, report.facts)),
            paragraph("Reply with anything to say that you have it. That stops the pages."),
            note(
                f"Page {state.pages} of at most {self.settings.most_pages}. Your reply is not "
                f'passed on, unless it reads "Steward, tell them: ...". Reference: {moment.token}'
            ),
        )
        backup = self.settings.backups if state.is_passed_up else ()
        # The mail may be what is broken, so the push must be enough to act on.
        words = shorten(report.question[: 2 * _LONGEST_PUSHED], _LONGEST_PUSHED)
        gist = (
            paragraph(f'{who} wrote: "{words}"'),
            bullets(report.standing, report.why, *report.facts),
            note(f"Page {state.pages}. To stop the pages, answer the mail with this subject."),
        )
        to = tuple(dict.fromkeys((*self.settings.paged, *backup)))
        paging = Page(to, text, tag=PAGE, gist=as_text(gist))
        return Turn(state, f"On-call gets page {state.pages}.", [paging])
