"""Teaches a home a person's verdicts, and adopts them only if it then reads no worse."""

from collections.abc import Collection, Iterator
from dataclasses import dataclass

from steward.core.errors import BadInput
from steward.core.trust_thresholds import ENOUGH
from steward.desks.property.app import corrections as kept
from steward.desks.property.desk import PropertyDesk
from steward.desks.property.intents import REQUESTS, Intent
from steward.desks.property.reading import acts
from steward.desks.property.reading.corrections import Correction
from steward.desks.property.reading.labels import SUBJECT
from steward.desks.property.reading.reader import PropertyReader
from steward.golden.cases import Case
from steward.golden.draft_verdicts import golden_set
from steward.golden.roles import TEAM
from steward.golden.sets import GoldenSet
from steward.golden.synthetic_mail import raw_of
from steward.language.words import bare
from steward.models.labels import Model
from steward.runtime.home import Home
from steward.runtime.taught_files import taught_files


@dataclass(frozen=True, slots=True)
class Marks:
    right: int
    needless: int
    """Mails that ask for nothing, and were read as a request."""
    missed_repairs: int

    def is_no_worse_than(self, other: "Marks") -> bool:
        return (
            self.right >= other.right
            and self.needless <= other.needless
            and self.missed_repairs <= other.missed_repairs
        )


@dataclass(frozen=True, slots=True)
class TeachingResult:
    lessons: int
    examined: int
    before: Marks
    after: Marks

    @property
    def is_adopted(self) -> bool:
        return self.after.is_no_worse_than(self.before)


def teach(home: Home) -> TeachingResult:
    """From all the home's property desks, which share their lessons."""
    graded = list(_graded(home))
    lessons = {(desk, case.id): one for desk, case, one in graded if not case.held_out}
    seen = {bare(one.text) for one in lessons.values()}
    exam = {one for _, case, one in graded if case.held_out and bare(one.text) not in seen}
    if not lessons or len(exam) < ENOUGH:
        raise BadInput(
            f"Teaching needs graded cases: some to learn from, and {ENOUGH} of those kept out of "
            f"training to be examined on. There are {len(lessons)} and {len(exam)}. "
            "Grade more with `steward golden grade DESK`."
        )
    if caution := home.model.caution:
        raise BadInput(f"Teaching needs the language model. {caution}")
    new = list(lessons.values())
    before, after = (
        _marks(kept.CorrectedModel(home.model, home.path), exam),
        _marks(kept.CorrectedModel(home.model, home.path, new), exam),
    )
    taught = TeachingResult(len(lessons), len(exam), before, after)
    if taught.is_adopted:
        # First, so that no crash leaves a gate counting what was taught.
        _mark(home, lessons, others_too=False)
        kept.keep_lessons(home.path, new)
        _mark(home, lessons, others_too=True)
    return taught


def forget(home: Home) -> bool:
    """Goes back to the model as it is shipped. False if the home had been taught nothing."""
    files = taught_files(home.path)
    for file in files:
        file.unlink()
    _mark(home, (), others_too=True)
    return bool(files)


def _graded(home: Home) -> Iterator[tuple[str, Case, Correction]]:
    """A reply is read against what it answers, so only mail that starts a thread is taught."""
    desks = [
        hosted for hosted in home.hosted_desks.values() if isinstance(hosted.desk, PropertyDesk)
    ]
    if not desks:
        raise BadInput("Only a property desk can be taught. A budget desk learns from its mail.")
    for hosted in desks:
        golden = golden_set(home, hosted.name)
        truths = golden.truths()
        for case in golden.cases():
            is_fit = case.role != TEAM and not (case.made_up or case.thread)
            if is_fit and truths[case.id].is_final:
                raw = raw_of(golden, case, hosted.desk.settings.address)
                if lesson := kept.lesson_of(raw, case.role, truths[case.id].intent):
                    yield hosted.name, case, lesson


def _marks(model: Model, exam: Collection[Correction]) -> Marks:
    right = needless = missed = 0
    for one in exam:
        subject, words = "", one.text
        if words.startswith(SUBJECT):
            subject, _, words = words.removeprefix(SUBJECT).partition("\n")
        reading = PropertyReader(model).read(one.context, subject, words)
        has_a_fault = reading.has(acts.Fault, acts.Unfixed, acts.Alert)
        right += reading.kind == one.kind
        needless += one.kind not in REQUESTS and (reading.kind in REQUESTS or has_a_fault)
        missed += one.kind == Intent.MAINTENANCE and reading.kind != one.kind and not has_a_fault
    return Marks(right, needless, missed)


def _mark(home: Home, taught: Collection[tuple[str, str]], *, others_too: bool) -> None:
    for desk in home.hosted_desks:
        golden, changed = GoldenSet.of(home.path, desk), []
        for case in golden.cases():
            is_taught = (desk, case.id) in taught
            if case.taught != is_taught and (is_taught or others_too):
                changed.append(case.model_copy(update={"taught": is_taught}))
        if changed:
            golden.add_cases(changed)
