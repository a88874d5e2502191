"""What a person changes among the policies. Each does what the same order by mail would."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.errors import BadInput
from steward.core.matters import Tell
from steward.core.readbacks import Withdrawn
from steward.core.records import Keep
from steward.core.settings import Mode
from steward.desks.property.directory import Policy
from steward.desks.property.duplicate_policies import Distinct, InForce, repeated_by
from steward.desks.property.phrases import shortened
from steward.desks.property.policies import Removed, Taught, in_force
from steward.desks.property.policy_teaching import POLICY_READ_BACK, Lesson, is_sensitive
from steward.runtime import activity
from steward.runtime.commit import Commit, committing
from steward.runtime.home import Home, HostedDesk

LONGEST = 4000

_GONE = "That policy is no longer in force, so nothing has changed."


class Repeats(BadInput):
    """The new policy nearly repeats these, and a person must choose."""

    def __init__(self, earlier: Sequence[InForce]) -> None:
        super().__init__(f'That nearly repeats the policy "{earlier[0].question}"')
        self.earlier = earlier


def add(home: Home, hosted: HostedDesk, lesson: Lesson, beside: Sequence[str] = ()) -> None:
    """Raises `Repeats`, unless the person has chosen to keep it `beside` each such policy."""
    lesson = _checked(lesson)
    key = lesson.question.casefold()
    with home.database.reading() as connection:
        earlier = in_force(Commit(connection, home, hosted, hosted.mode).view)
    if same := [one for one in earlier if one.key == key]:
        raise Repeats(same)
    repeated = repeated_by(lesson, earlier, home.model)
    if unsettled := [one for one in repeated if one.key not in beside]:
        raise Repeats(unsettled)
    with committing(home, hosted) as commit:
        _teach(commit, lesson, "added")
        commit.act([Keep([Distinct.of(key, one.key) for one in repeated])])


def change(home: Home, hosted: HostedDesk, lesson: Lesson) -> None:
    """Gives a policy in force another answer."""
    lesson = _checked(lesson)
    with committing(home, hosted) as commit:
        question = _in_force(commit, lesson.question.casefold()).question
        _teach(commit, replace(lesson, question=question), "changed the answer to")


def forget(home: Home, hosted: HostedDesk, key: str, by: str) -> None:
    """Ends a taught policy. An imported answer to its question is given again."""
    with committing(home, hosted) as commit:
        taught = commit.view.record(Taught, key)
        if taught is None or not taught.is_in_force:
            raise BadInput("No such policy was taught. An imported one changes with its file.")
        commit.act([Keep([replace(taught, is_in_force=False)])])
        _note(commit, "took back the taught answer to", taught.question, by)


def remove(home: Home, hosted: HostedDesk, key: str, by: str) -> None:
    """Ends both the taught and the imported answer to a question."""
    with committing(home, hosted) as commit:
        question = _in_force(commit, key).question
        if taught := commit.view.record(Taught, key):
            commit.act([Keep([replace(taught, is_in_force=False)])])
        if imported := commit.view.record(Policy, key):
            commit.act([Keep([Removed(imported.question, imported.answer)])])
        _withdraw(commit, key)
        _note(commit, "removed", question, by)


def keep_both(home: Home, hosted: HostedDesk, key: str, other_key: str, by: str) -> None:
    with committing(home, hosted) as commit:
        one, other = _in_force(commit, key), _in_force(commit, other_key)
        commit.act([Keep([Distinct.of(one.key, other.key)])])
        _note(commit, f"kept “{shortened(one.question, 80)}” beside", other.question, by)


def _checked(lesson: Lesson) -> Lesson:
    lesson = Lesson(" ".join(lesson.question.split()), lesson.answer.strip(), lesson.teacher)
    if not lesson.question or not lesson.answer:
        raise BadInput("A policy needs a question and an answer.")
    if len(lesson.question) + len(lesson.answer) > LONGEST:
        raise BadInput(f"A policy has at most {LONGEST:,} characters. Split it in two.")
    if is_sensitive(lesson):
        raise BadInput(
            "That cannot be a policy: a person answers each fair-housing or legal question."
        )
    return lesson


def _in_force(commit: Commit, key: str) -> InForce:
    for one in in_force(commit.view):
        if one.key.split() == key.split():
            return one
    raise BadInput(_GONE)


def _teach(commit: Commit, lesson: Lesson, verb: str) -> None:
    """A form shows what a read-back would, so saving it is the yes."""
    taught = Taught(lesson.question, lesson.answer, lesson.teacher, commit.now)
    _withdraw(commit, taught.key)
    commit.act([Keep([taught])])
    _note(commit, verb, lesson.question, lesson.teacher)


def _withdraw(commit: Commit, key: str) -> None:
    """Or a late yes to an older read-back would undo the change."""
    commit.act([Tell(one.id, Withdrawn()) for one in commit.view.matters(POLICY_READ_BACK, key)])


def _note(commit: Commit, verb: str, question: str, by: str) -> None:
    where = " in shadow" if commit.mode is Mode.SHADOW else ""
    activity.note(commit, "policies", f"{verb} “{shortened(question, 80)}”{where}", by)
