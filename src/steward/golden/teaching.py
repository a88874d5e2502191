"""Trains a home's classifier on a person's verdicts, and adopts it only if it is no worse."""

import tempfile
from collections.abc import Callable, Collection, Iterator, Sequence
from dataclasses import dataclass
from pathlib import Path

from steward.core.errors import BadInput
from steward.golden.cases import Case
from steward.golden.labels import EMERGENCY
from steward.golden.scoring import ENOUGH
from steward.golden.sets import GoldenSet
from steward.golden.written import raw_of
from steward.judge.examples import Example, read_examples
from steward.judge.local import SHIPPED_WEIGHTS
from steward.judge.text import plain
from steward.judge.trainer import train
from steward.judge.verdicts import REQUESTS, Intent, Judge, Role
from steward.mail import Unreadable, base_subject, read
from steward.runtime.home import Home
from steward.runtime.taught import taught_file, taught_files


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
class Taught:
    lessons: int
    examined: int
    before: Marks
    after: Marks

    @property
    def is_adopted(self) -> bool:
        return self.after.is_no_worse_than(self.before)


def teach(home: Home, on_start: Callable[[], None] = lambda: None) -> Taught:
    """From all the home's property desks, which share one classifier."""
    graded = list(_graded(home))
    lessons = {(desk, case.id): one for desk, case, one in graded if not case.held_out}
    shipped = read_examples()
    seen = {plain(one.text) for one in (*lessons.values(), *shipped)}
    exam = sorted({one for _, case, one in graded if case.held_out and plain(one.text) not in seen})
    if not lessons or len(exam) < ENOUGH:
        raise BadInput(
            f"Teaching needs graded cases: some to learn from, and {ENOUGH} of those kept out of "
            f"training to be examined on. There are {len(lessons)} and {len(exam)}. "
            "Grade more with `steward golden grade DESK`."
        )
    judge = home.judge.with_weights(SHIPPED_WEIGHTS)
    if judge.embedder is None and not judge.is_off:
        raise BadInput(f"Teaching needs the embedding model. {judge.caution}")
    on_start()
    own = taught_file(home.path)
    own.parent.mkdir(mode=0o700, exist_ok=True)
    with tempfile.TemporaryDirectory(dir=own.parent) as folder:
        draft = Path(folder, own.name)
        train([*shipped, *lessons.values()], draft, judge.embedder)
        before, after = _marks(home.judge, exam), _marks(judge.with_weights(draft), exam)
        taught = Taught(len(lessons), len(exam), before, after)
        if taught.is_adopted:
            # First, so that no crash leaves a gate counting what was trained on.
            _mark(home, lessons, others_too=False)
            draft.replace(own)
            _mark(home, lessons, others_too=True)
            for outdated in set(taught_files(home.path)) - {own}:
                outdated.unlink()
    return taught


def forget(home: Home) -> bool:
    """Goes back to the shipped classifier. False if the home had none of its own."""
    files = taught_files(home.path)
    for file in files:
        file.unlink()
    _mark(home, (), others_too=True)
    return bool(files)


def _graded(home: Home) -> Iterator[tuple[str, Case, Example]]:
    desks = [post for post in home.posts.values() if post.desk.settings.is_public]
    if not desks:
        raise BadInput("Only a property desk has a classifier. A budget desk reads by rules.")
    for post in desks:
        golden = GoldenSet.of(home.path, post.name)
        truths = golden.truths()
        for case in golden.cases():
            if truths[case.id].is_final and case.role is not Role.TEAM and not case.made_up:
                raw = raw_of(golden, case, post.desk.settings.address)
                if example := _example(case, raw, truths[case.id].intent):
                    yield post.name, case, example


def _example(case: Case, raw: bytes, label: str | None) -> Example | None:
    """None for a mail whose words alone do not tell its intent."""
    intent = Intent.MAINTENANCE if label == EMERGENCY else label
    if intent is None or intent not in list(Intent) or (case.thread and intent == Intent.UNCLEAR):
        return None
    try:
        mail = read(raw)
    except Unreadable:
        return None
    subject, words = "" if case.thread else base_subject(mail.subject), mail.words or mail.text
    return Example(Intent(intent), case.role, subject[:300], words) if words.strip() else None


def _marks(judge: Judge, exam: Sequence[Example]) -> Marks:
    right = needless = missed = 0
    for one in exam:
        judgement = judge.intent(one.subject, one.text, one.role)
        asked = {judgement.intent, *(request.intent for request in judgement.requests)}
        right += judgement.intent is one.intent
        needless += one.intent not in REQUESTS and not asked.isdisjoint(REQUESTS)
        missed += one.intent is Intent.MAINTENANCE and one.intent not in asked
    return Marks(right, needless, missed)


def _mark(home: Home, taught: Collection[tuple[str, str]], *, others_too: bool) -> None:
    for desk in home.posts:
        golden, changed = GoldenSet.of(home.path, desk), []
        for case in golden.cases():
            is_taught = (desk, case.id) in taught
            if case.taught != is_taught and (is_taught or others_too):
                changed.append(case.model_copy(update={"taught": is_taught}))
        if changed:
            golden.add_cases(changed)
