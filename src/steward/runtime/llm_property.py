"""A property desk that gets a second opinion where its classifier abstains."""

from dataclasses import dataclass, replace

from steward.core.desk import Decision, Desk, Incoming, News
from steward.core.matters import Call, Start, View
from steward.core.present import Present
from steward.core.screen import Finding
from steward.core.team import answer_before
from steward.desks.property.letter import Letter
from steward.desks.property.reading.danger import conditions_in
from steward.desks.property.reading.manners import is_bare_thanks
from steward.desks.property.senders import letter_of
from steward.desks.property.settings import PropertySettings
from steward.judge.llm_intents import intent_by
from steward.judge.verdicts import REQUESTS, Intent, Judge, Judgement, Request, Role
from steward.models.asking import NoPick, Picker, not_used


@dataclass(frozen=True, slots=True)
class _Opinion:
    judgement: Judgement
    account: str
    """What the LLM picked, or why it was not used."""


class ConsultingDesk:
    def __init__(self, desk: Desk, judge: Judge, llm: Picker) -> None:
        if not isinstance(desk.settings, PropertySettings):
            raise TypeError("Only a property desk has a classifier that abstains.")
        self.settings, self.kinds, self.calls = desk.settings, desk.kinds, desk.calls
        self._desk, self._judge, self._llm = desk, judge, llm

    def may_report_danger(self, incoming: Incoming, view: View, *, at_a_glance: bool) -> bool:
        return self._desk.may_report_danger(incoming, view, at_a_glance=at_a_glance)

    def knows(self, address: str, view: View) -> bool:
        return self._desk.knows(address, view)

    def study(self, incoming: Incoming, view: View) -> object:
        local = self._desk.study(incoming, view)
        if not isinstance(local, Judgement) or local.is_sure or incoming.mail.machine:
            return local
        if self.may_report_danger(incoming, view, at_a_glance=False):
            return local
        letter = letter_of(incoming, view, self.settings, self._judge)
        return _opinion(self._llm, letter, local) if _is_open(letter, incoming) else local

    def decide(self, incoming: Incoming, view: View) -> Decision:
        opinion = incoming.reading
        if not isinstance(opinion, _Opinion):
            return self._desk.decide(incoming, view)
        decision = self._desk.decide(replace(incoming, reading=opinion.judgement), view)
        return replace(decision, reason=f"{decision.reason} {opinion.account}")

    def despite(self, finding: Finding, incoming: Incoming, view: View) -> Decision | None:
        return self._desk.despite(finding, incoming, view)

    def routine(self, present: Present) -> Start:
        return self._desk.routine(present)

    def survey(self, cursor: str | None) -> News | None:
        return self._desk.survey(cursor)

    def perform(self, call: Call, key: str, *, pretend: bool) -> object:
        return self._desk.perform(call, key, pretend=pretend)


def _is_open(letter: Letter, incoming: Incoming) -> bool:
    """Whether nothing but the classifier's reading says what becomes of it."""
    return (
        letter.role in (Role.STRANGER, Role.TENANT)
        and not letter.is_reply
        and any(map(str.isalpha, letter.text))
        and not is_bare_thanks(letter.text)
        and not answer_before(incoming.mail, letter.sender, letter.view, letter.now)
    )


def _opinion(llm: Picker, letter: Letter, local: Judgement) -> _Opinion:
    try:
        intent = intent_by(llm, letter.subject, letter.words, letter.role)
    except NoPick as why:
        return _Opinion(local, not_used(llm, why))
    picked = f'{llm.title} was asked, and picked "{intent}"'
    if intent is Intent.UNCLEAR:
        return _Opinion(local, f"{picked}.")
    if objection := _objection(intent, letter, local):
        return _Opinion(local, f"{picked}, which is not followed: {objection}.")
    # An LLM gives no probability, so the classifier's own for that reading stands.
    chance = local.scores.get(intent, 0.0)
    requests = (Request(intent, letter.text, chance),) if intent in REQUESTS else ()
    judgement = replace(local, intent=intent, confidence=chance, requests=requests, is_sure=True)
    return _Opinion(judgement, f"{picked}.")


def _objection(intent: Intent, letter: Letter, local: Judgement) -> str | None:
    """A pick may get a mail more attention than it would have had, but not lose it any."""
    if intent is not Intent.MAINTENANCE and (
        local.leans_to(Intent.MAINTENANCE) or conditions_in(letter.subject, letter.words)
    ):
        return "it may report a fault"
    if intent in REQUESTS:
        return None
    if letter.role is Role.TENANT:
        return "a tenant's mail is not silenced on its word"
    if letter.topics or local.leans_to(*REQUESTS):
        return "it may ask for something"
    return None
