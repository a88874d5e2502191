"""What the console can change. Each does what the same order by mail would."""

from collections.abc import Iterator
from contextlib import contextmanager
from dataclasses import replace

from steward.console.site import Seat
from steward.core.errors import BadInput
from steward.core.matters import Tell
from steward.core.readbacks import Withdrawn
from steward.core.records import Draft, Keep
from steward.core.replies import Grounds, Send, reply
from steward.desks.budget.rules.granting import RULE_READ_BACK
from steward.desks.budget.rules.rules import revoke
from steward.desks.property.policies import Taught
from steward.desks.property.teaching import POLICY_READ_BACK, Lesson, is_sensitive
from steward.mail.document import note, paragraph
from steward.runtime import effects, work
from steward.runtime.commit import Commit
from steward.store import pauses

AUTHOR = "the console"
LONGEST_POLICY = 4000


def pause(seat: Seat) -> None:
    with seat.home.database.transaction() as connection:
        is_public = seat.post.desk.settings.is_public
        pauses.begin(connection, seat.post.name, seat.home.now(), is_public=is_public)


def resume(seat: Seat) -> None:
    with seat.home.database.transaction() as connection:
        pauses.end(connection, seat.post.name, seat.home.now())
    if seat.sandbox:
        work.tick(seat.home)


def revoke_rule(seat: Seat, key: str) -> None:
    with _commit(seat) as commit:
        draft = Draft(commit.view)
        line = revoke(key, draft)
        if line is None:
            raise BadInput("That rule is not in force, so nothing has changed.")
        by = note("This was asked for in the console.")
        told = reply(Grounds.DONE, "Your rules", paragraph(line), by)
        _withdraw(commit, RULE_READ_BACK, key)
        commit.act([draft.keep(), Send(seat.post.desk.settings.operators, told)])


def teach(seat: Seat, question: str, answer: str) -> None:
    """The form shows what a read-back would, so saving it is the yes."""
    lesson = Lesson(question.strip(), answer.strip(), AUTHOR)
    if not lesson.question or not lesson.answer:
        raise BadInput("A policy needs a question and an answer.")
    if len(lesson.question) + len(lesson.answer) > LONGEST_POLICY:
        raise BadInput(f"A policy has at most {LONGEST_POLICY:,} characters. Split it in two.")
    if is_sensitive(lesson):
        raise BadInput(
            "That cannot be a policy: a person answers each fair-housing or legal question."
        )
    with _commit(seat) as commit:
        taught = Taught(lesson.question, lesson.answer, AUTHOR, commit.now)
        _withdraw(commit, POLICY_READ_BACK, taught.key)
        commit.act([Keep([taught])])


def forget(seat: Seat, key: str) -> None:
    with _commit(seat) as commit:
        taught = commit.view.record(Taught, key)
        if taught is None or not taught.is_in_force:
            raise BadInput("No such policy was taught. An imported one changes with its file.")
        commit.act([Keep([replace(taught, is_in_force=False)])])


def _withdraw(commit: Commit, kind: str, topic: str) -> None:
    """Or a late yes to an older question would undo the change."""
    commit.act([Tell(matter.id, Withdrawn()) for matter in commit.view.matters(kind, topic)])


@contextmanager
def _commit(seat: Seat) -> Iterator[Commit]:
    """With no service to send what it queues, that is done here, as a command would."""
    home, post = seat.home, seat.post
    with home.database.transaction() as connection:
        earlier = {effect.id for effect in effects.due(home)}
        yield Commit(connection, home, post, post.mode)
        queued = [effect.id for effect in effects.due(home) if effect.id not in earlier]
    for effect_id in () if seat.service else queued:
        effects.carry_out(home, effect_id)
