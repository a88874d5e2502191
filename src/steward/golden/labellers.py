"""An LLM as a labeller. It picks from closed lists, and never learns who else said what."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass

from steward.golden.cases import Case, Side
from steward.golden.desk_labels import ACTIONS, labels_of
from steward.golden.grading import ShownCase
from steward.golden.labels import Action, Label, LabelSource, Round
from steward.models.asking import Picker
from steward.runtime.home import HostedDesk

_LONGEST_MAIL, _LONGEST_EARLIER, _MOST_EARLIER = 3_000, 600, 3

_WRITERS = {Side.INBOUND: "written to us", Side.TEAM: "by the team", Side.STEWARD: "by Steward"}


@dataclass(frozen=True, slots=True)
class ModelLabeller:
    name: str
    llm: Picker
    hosted: HostedDesk

    def label(
        self, case: Case, mail: ShownCase, round_: Round, others: Sequence[Label] = ()
    ) -> Label:
        """Raises `NoPick`. In the second round, `others` are the labels that disagree."""
        text, intents = _text_of(mail), labels_of(self.hosted).offered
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
        labels = labels_of(self.hosted)
        proof = "verified" if case.verified else "not verified"
        sender = f"The sender is {labels.roles[case.role]}, and is {proof}."
        listed = [f"{choice}: {meaning}" for choice, meaning in meanings.items()]
        prompt = "\n".join([labels.duties, sender, question, *listed])
        return self.llm.pick(prompt, text, list(meanings))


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
