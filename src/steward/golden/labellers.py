"""An LLM as a labeller. It picks from closed lists, and never learns who else said what."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from steward.desks.property.intents import SenderRole
from steward.desks.property.settings import PropertySettings
from steward.golden.cases import Case, Side
from steward.golden.grading import ShownCase
from steward.golden.label_descriptions import ACTIONS, meanings_of
from steward.golden.labels import Action, Label, LabelSource, Round
from steward.models.asking import Picker
from steward.runtime.home import HostedDesk

_LONGEST_MAIL, _LONGEST_EARLIER, _MOST_EARLIER = 3_000, 600, 3

_PROPERTY = """\
Steward is a program that reads a landlord's office mail. It replies to a question about a vacant \
home or a tour, to a tenant's repair, balance, renewal or everyday question, and always to an \
emergency. It tells a person of legal threats, discrimination, disputes and invoices in doubt. It \
writes nothing for adverts, automatic mail, thanks, vendors' notices, documents or staff talk, nor \
in a thread that the team has answered."""
_MONITORED = " People read this inbox too, so it leaves to them, in silence, what fits no lane."
_UNMONITORED = " Nobody else reads this inbox, so it passes to a person what fits no lane."
_BUDGET = """\
Steward is a program that looks after a household's envelope budget by mail. It replies to what \
a verified owner asks of it. It writes nothing for thanks, talk between the owners, strangers or \
automatic mail. It tells the owners of a mail in an owner's name that is not verified."""
_SENDERS = {
    SenderRole.STRANGER: "not in the records",
    SenderRole.TENANT: "a tenant",
    SenderRole.VENDOR: "a vendor",
    SenderRole.TEAM: "one of the people whom Steward works for",
}
_WRITERS = {Side.INBOUND: "written to us", Side.TEAM: "by the team", Side.STEWARD: "by Steward"}


@dataclass(frozen=True, slots=True)
class ModelLabeller:
    name: str
    llm: Picker
    post: HostedDesk

    def label(
        self, case: Case, mail: ShownCase, round_: Round, others: Sequence[Label] = ()
    ) -> Label:
        """Raises `NoPick`. In the second round, `others` are the labels that disagree."""
        text, intents = _text_of(mail), meanings_of(self.post)
        actions = {action.value: meaning for action, meaning in ACTIONS.items()}
        if round_ is Round.BLIND:  # A model that favours the first on a list then shows it.
            intents, actions = dict(reversed(intents.items())), dict(reversed(actions.items()))
        doubt = _doubt(one.intent for one in others if one.intent in intents)
        intent = self._pick(case, f"What kind of mail is the newest one?{doubt}", intents, text)
        doubt = _doubt(one.action for one in others)
        question = f'The newest mail is of the kind "{intent}". What is right?{doubt}'
        action = Action(self._pick(case, question, actions, text))
        return Label(
            case=case.id,
            source=LabelSource.MODEL,
            by=self.name,
            intent=intent,
            action=action,
            round=round_,
        )

    def _pick(self, case: Case, question: str, meanings: Mapping[str, str], text: str) -> str:
        settings, duties = self.post.desk.settings, _BUDGET
        if isinstance(settings, PropertySettings):
            duties = _PROPERTY + (_MONITORED if settings.team_monitored else _UNMONITORED)
        proof = "verified" if case.verified else "not verified"
        sender = f"The sender is {_SENDERS[case.role]}, and is {proof}."
        listed = [f"{choice}: {meaning}" for choice, meaning in meanings.items()]
        return self.llm.pick("\n".join([duties, sender, question, *listed]), text, list(meanings))


def _doubt(readings: Iterable[str | None]) -> str:
    distinct = sorted({str(reading) for reading in readings if reading})
    if len(distinct) < 2:
        return ""
    return f" Readers differ between {' and '.join(distinct)}. Any of them may be wrong."


def _text_of(mail: ShownCase) -> str:
    parts = [f"From: {mail.sender}\nSubject: {mail.subject[:300]}"]
    if mail.attachments:
        parts.append(f"Attached: {', '.join(mail.attachments)[:300]}")
    parts.append(f"\n{mail.words[:_LONGEST_MAIL]}")
    for earlier in reversed(mail.thread[-_MOST_EARLIER:]):
        parts.append(f"\n(Earlier, {_WRITERS[earlier.side]}:)\n{earlier.words[:_LONGEST_EARLIER]}")
    return "\n".join(parts)
