"""Has every labeller but a person label the cases. It goes on where it was stopped."""

from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field

from steward.core.errors import BadInput
from steward.golden.agreement import left_to_judge_blind
from steward.golden.cases import Case
from steward.golden.grading import latest, shown
from steward.golden.labellers import ModelLabeller
from steward.golden.labels import Label, LabelSource, Round, truth_of
from steward.golden.replay import replay_cases
from steward.golden.sets import GoldenSet
from steward.models.asking import LlmOutage, NoPick, Picker
from steward.runtime.home import Home, HostedDesk

Progress = Callable[[str, int, int], None]
"""Told what is being done, how many are done, and of how many."""

_BATCH = 25
_MOST_FAILURES_IN_A_ROW = 10


@dataclass(slots=True)
class Troubles:
    unanswered: int = 0
    stopped: dict[str, str] = field(default_factory=dict)
    """Why each of these LLMs was asked no more."""


def label(
    home: Home, hosted: HostedDesk, llms: Mapping[str, Picker], progress: Progress
) -> Troubles:
    golden, troubles = GoldenSet.of(home.path, hosted.name), Troubles()
    if not (cases := golden.cases()):
        raise BadInput(
            f"{hosted.name} has no cases. Run `steward golden sample {hosted.name}` first."
        )
    truths = golden.truths()
    ungraded = [case for case in cases if not truths[case.id].is_final]
    _save(golden, _own_readings(home, hosted, golden, ungraded, progress))
    labellers = [ModelLabeller(name, llm, hosted) for name, llm in llms.items()]
    for round_ in Round:
        # Read once for all, so that no model's second look is swayed by another's.
        labels = golden.labels()
        for labeller in labellers:
            due = _due(golden, ungraded, labels, labeller.name, round_)
            _save(golden, _ask(golden, labeller, due, labels, round_, troubles, progress))
    return troubles


def _own_readings(
    home: Home, hosted: HostedDesk, golden: GoldenSet, cases: Sequence[Case], progress: Progress
) -> Iterator[Label]:
    """Always afresh, since the records, the settings or the classifier may have changed."""
    labels = golden.labels()
    for done, one in enumerate(replay_cases(home, hosted.name, golden, cases), 1):
        reading = Label(
            case=one.case.id,
            source=LabelSource.CLASSIFIER,
            intent=one.intent,
            action=one.action,
            note=one.reason,
        )
        if reading not in latest(labels.get(one.case.id, ())):
            yield reading
        progress("Steward", done, len(cases))


def _due(
    golden: GoldenSet,
    ungraded: Sequence[Case],
    labels: Mapping[str, Sequence[Label]],
    name: str,
    round_: Round,
) -> list[Case]:
    if round_ is Round.BLIND:
        return left_to_judge_blind(golden, LabelSource.MODEL, name)
    due = []
    for case in ungraded:
        said = labels.get(case.id, ())
        had = {one.round for one in said if (one.source, one.by) == (LabelSource.MODEL, name)}
        is_disputed = Round.FIRST in had and truth_of(said).is_contested
        if round_ not in had and (round_ is Round.FIRST or is_disputed):
            due.append(case)
    return due


def _ask(
    golden: GoldenSet,
    labeller: ModelLabeller,
    cases: Sequence[Case],
    labels: Mapping[str, Sequence[Label]],
    round_: Round,
    troubles: Troubles,
    progress: Progress,
) -> Iterator[Label]:
    failures = 0
    for done, case in enumerate(cases, 1):
        if labeller.name in troubles.stopped:
            return
        mail = shown(golden, case, labeller.hosted.desk.settings.address)
        others = latest(labels.get(case.id, ())) if round_ is Round.SECOND else ()
        try:
            yield labeller.label(case, mail, round_, others)
            failures = 0
        except NoPick as why:
            failures += 1
            troubles.unanswered += 1
            if isinstance(why, LlmOutage) or failures >= _MOST_FAILURES_IN_A_ROW:
                troubles.stopped[labeller.name] = str(why)
        progress(f"{labeller.name}, {round_} pass", done, len(cases))


def _save(golden: GoldenSet, labels: Iterable[Label]) -> None:
    """What a model was paid for is kept, even on Ctrl-C."""
    batch: list[Label] = []
    try:
        for one in labels:
            batch.append(one)
            if len(batch) >= _BATCH:
                golden.add_labels(batch)
                batch = []
    finally:
        if batch:
            golden.add_labels(batch)
