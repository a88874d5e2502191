"""Handles a colleague's numbered reply to a reminder, and their notice of being away or back."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime
from textwrap import shorten

from steward.core.away import Away
from steward.core.desk import Decision
from steward.core.errors import BadInput
from steward.core.grounds import Completed, LookedUp
from steward.core.local_time import time_of_writing
from steward.core.matters import Tell
from steward.core.queue import forms
from steward.core.queue.forms import ReplyLine
from steward.core.queue.items import QueueInstruction, QueueItem, Verb
from steward.core.queue.records import Step
from steward.core.queue.reminders import Listed, Replied
from steward.core.replies import Origin, Quiet, reply
from steward.core.safe_quoting import without_shouting
from steward.core.screen import StopReason, screen
from steward.core.threads import Clue, find_links
from steward.language.consent import exact_verdict
from steward.mail.document import Block, bullets, note, paragraph
from steward.runtime.commit import Commit
from steward.runtime.instructions import absence, delivery_status
from steward.runtime.instructions.handling import handle
from steward.runtime.preparing import PreparedMail
from steward.store import outbox

INTENT = "staff"
_MOST_LINES = 60
_HOW = 'Write one line for each item, such as "2 close", or "2:" and the words for the asker.'
_IN_QUOTES = 'To send exactly those words, put them in quotation marks: {}: "...".'
_LOST = "I cannot tell which reminder this answers, so I have done nothing. Answer the latest one."


def heard(commit: Commit, prepared: PreparedMail, usual: Decision) -> Decision | None:
    """None if the mail is in none of these forms, so that the `usual` decision stands.

    A form is carried out here and now, line by line, since each line sees what the last one did.
    """
    arrival, mail_id = prepared.arrival, prepared.stored.id
    is_screened = all(finding.stop is StopReason.CAPPED for finding in screen(arrival))
    if arrival.sender not in arrival.settings.trusted or not is_screened:
        return None
    mail, team = arrival.mail, commit.hosted.desk.queue.supplier.team(commit.view)
    people = {"steward", *" ".join((mail.sender_name, *team.values())).casefold().split()}
    origin = Origin.of(mail, arrival.sender, ())
    writer = _Writer(commit, origin, time_of_writing(mail.date, arrival.at), mail_id)
    notice = forms.notice_in(mail.words or mail.subject, people)
    if notice and not (notice == forms.Leaving() and usual.urgency):
        return writer.note(notice)
    link = next(iter(find_links(mail, arrival.sender, commit.view)), None)
    if link is None or not isinstance(listed := link.matter.state, Listed):
        return None
    lines = forms.lines_in(mail.words, people, is_of_one_item=len(listed.item_ids) == 1)
    if not any(line.verb for line in lines) and _is_the_desks(lines, listed, usual):
        return None
    # After a restore, the reminder with this subject may have had other numbers.
    is_lost = link.clue is Clue.SUBJECT and bool(mail.references)
    blocks = [paragraph(_LOST)] if is_lost else writer.carry_out(lines, listed)
    if mail.attachments:
        blocks.append(paragraph("I have passed on none of the attached files."))
    grounds = Completed(*writer.steps) if writer.steps else LookedUp(listed)
    told = reply(grounds, "Your reply", *blocks, note(f"Reference: {link.matter.token}"))
    report = Tell(link.matter.id, Replied(origin.answer(told)))
    return Decision(INTENT, "It answers a reminder, line by line.", [report])


def _is_the_desks(lines: Sequence[ReplyLine], listed: Listed, usual: Decision) -> bool:
    """Whether the desk should read the reply as plain words.

    It should not if it would ignore them, or if a line begins with an item's number.
    """
    if usual.urgency or not lines:
        return True
    if any(line.number in range(1, len(listed.item_ids) + 1) for line in lines):
        return False
    is_passed_over = all(isinstance(action, Quiet) for action in usual.actions)
    is_unread = usual.reading is not None and not usual.reading.acts
    return listed.sole_matter_id is not None or not (is_passed_over or is_unread)


@dataclass(frozen=True)
class _Writer:
    commit: Commit
    origin: Origin
    written_at: datetime
    mail_id: int
    steps: list[Step] = field(default_factory=list)
    """What the lines have changed, as read back from the store."""

    def note(self, notice: forms.Leaving | forms.Back) -> Decision:
        commit, who = self.commit, self.origin.sender
        try:
            if isinstance(notice, forms.Back):
                said = absence.come_back(commit, who)
            elif notice.until:
                said = absence.leave(commit, who, notice.until, notice.stand_in, self.written_at)
                said += ' To end that sooner, write "Steward, I am back".'
            else:
                raise BadInput(f'Write it like this, in a mail by itself: "{absence.FORM}".')
        except BadInput as error:
            said = f"Nothing has changed. {error}"
        told = self.origin.answer(reply(LookedUp(Away), "Standing in", paragraph(said)))
        return Decision(INTENT, "It says that its writer is away, or back.", [told])

    def carry_out(self, lines: Sequence[ReplyLine], listed: Listed) -> list[Block]:
        done, undone = [], []
        for line in lines[:_MOST_LINES]:
            try:
                with self.commit.connection.begin_nested():
                    done.append(f"Number {line.number}: {self._one(line, listed)}")
            except BadInput as error:
                undone.append(f'"{shorten(line.text[:400], 160)}" {error}'.strip())
        if lines[_MOST_LINES:]:
            undone.append(f"All after the first {_MOST_LINES} lines. Send those again.")
        blocks = [bullets(*map(without_shouting, done))] if done else []
        if undone:
            blocks += [
                paragraph("I did nothing about this, and passed it on to nobody:"),
                bullets(*map(without_shouting, undone)),
                *([paragraph(_HOW)] if not all(line.verb for line in lines) else ()),
            ]
        return blocks

    def _one(self, line: ReplyLine, listed: Listed) -> str:
        commit, count = self.commit, len(listed.item_ids)
        if line.verb is None or line.number is None:
            raise BadInput("I do not understand it.")
        if not 1 <= line.number <= count:
            raise BadInput(f"That reminder's numbers run from 1 to {count}.")
        wanted = QueueInstruction(line.verb, self.origin, line.value, self.written_at)
        before = outbox.latest_id(commit.connection)
        item_id = listed.item_ids[line.number - 1]
        earlier = commit.view.records(Step, group=item_id)
        try:
            said = handle(commit, item_id, wanted, self.mail_id, lambda one: self._check(line, one))
        except BadInput as error:
            if line.has_a_colon and line.verb is not Verb.ANSWER:
                raise BadInput(f"{error} {_IN_QUOTES.format(line.number)}") from None
            raise
        self.steps.extend(
            one for one in commit.view.records(Step, group=item_id) if one not in earlier
        )
        names = commit.hosted.desk.queue.supplier.names(commit.view)
        sent = delivery_status.of_mail(
            outbox.after(commit.connection, before), names, "Mail goes to {}."
        )
        return f"{said} {sent}".strip()

    def _check(self, line: ReplyLine, item: QueueItem) -> None:
        """Refuses to send words that may be meant for Steward and not for the asker."""
        if line.verb is not Verb.ANSWER or line.is_quoted:
            return
        if line.is_in_doubt:
            raise BadInput(f"I cannot tell where the answer ends. {_IN_QUOTES.format(line.number)}")
        if item.drafted and exact_verdict(line.value):
            raise BadInput(f'To send what is shown, write "{line.number} approve".')
        supplier = self.commit.hosted.desk.queue.supplier
        if forms.holds_another_form(line.value) or supplier.meant_for_steward(line.value, item):
            raise BadInput(f"Some of it may be meant for me. {_IN_QUOTES.format(line.number)}")
