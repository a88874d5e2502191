"""Does an action for a person at the console, and finishes the work that it causes."""

from collections.abc import Callable, Sequence

from steward.core.queue.items import QueueInstruction, QueueItem, Verb
from steward.core.queue.listing import MAIL
from steward.core.replies import Origin
from steward.runtime import effects, review, work
from steward.runtime.commit import Commit
from steward.runtime.home import Home, HostedDesk
from steward.runtime.instructions import absence, delivery_status
from steward.runtime.instructions.handling import handle
from steward.runtime.intake import IntakeResult
from steward.store import mails, outbox
from steward.store.outbox import Effect


def act(home: Home, hosted: HostedDesk, item_id: str, verb: Verb, by: str, value: str = "") -> str:
    """`by` is an address on the team. `Verb` says what the value of each action is.

    An item that has been dealt with meanwhile is no error, and the sentence says so.
    """
    wanted = QueueInstruction(Verb(verb), Origin(by.lower(), "", ()), value.strip(), home.now())
    if item_id.startswith("draft-") and wanted.verb not in (Verb.ASSIGN, Verb.SNOOZE):
        return _settle_draft(home, hosted, item_id, wanted)
    sentence = _carry_out(home, hosted, lambda commit: handle(commit, item_id, wanted))
    outcome = _decide_again(home, item_id) if wanted.verb is Verb.RELEASE else ""
    return f"{sentence} {outcome}".strip()


def go_away(home: Home, hosted: HostedDesk, by: str, until: str, stand_in: str) -> str:
    """`until` is the last day away, as `2026-03-09` or in words. `stand_in` is a colleague."""
    return _carry_out(home, hosted, lambda c: absence.leave(c, by.lower(), until, stand_in, c.now))


def come_back(home: Home, hosted: HostedDesk, by: str) -> str:
    return _carry_out(home, hosted, lambda commit: absence.come_back(commit, by.lower()))


def _carry_out(home: Home, hosted: HostedDesk, change: Callable[[Commit], str]) -> str:
    with home.database.transaction() as connection:
        commit = Commit(connection, home, hosted, hosted.mode)
        before = outbox.latest_id(connection)
        sentence = change(commit)
        caused = outbox.after(connection, before)
        names = hosted.desk.queue.supplier.names(commit.view)
    return f"{sentence} {delivery_status.of_mail(_finish(home, caused), names)}".strip()


def _settle_draft(home: Home, hosted: HostedDesk, item_id: str, wanted: QueueInstruction) -> str:
    """Applies a verdict on a draft. Only deciding its mails again shows if it is still valid."""
    found: list[QueueItem] = []
    with home.database.transaction() as connection:
        commit, before = Commit(connection, home, hosted, hosted.mode), outbox.latest_id(connection)
        sentence = handle(commit, item_id, wanted, check=found.append)
    for item in found:
        return review.see_through(home, hosted, item.matter_id or 0, before, is_ours=True).sentence
    return sentence


def _decide_again(home: Home, item_id: str) -> str:
    number = item_id.removeprefix(MAIL)
    with home.database.reading() as connection:
        found = mails.numbered(connection, int(number)) if number.isdecimal() else []
    if not found or found[0].status != mails.MailStatus.STORED:
        return ""
    return work.finish(home, IntakeResult(found[0].id, is_new=True)).reason


def _finish(home: Home, first: Sequence[Effect]) -> list[Effect]:
    """Carries out new effects and those that they cause, such as the news after a vendor's mail."""
    if not first:
        return []
    matter_ids = {effect.matter_id for effect in first} - {None}
    while True:
        with home.database.reading() as connection:
            later = outbox.after(connection, first[0].id - 1)
        ours = [one for one in later if one.id <= first[-1].id or one.matter_id in matter_ids]
        follow = (one for one in later if one.mail_id is None and one.desk == first[0].desk)
        if not any(effects.carry_out(home, one.id) for one in follow if effects.is_due(home, one)):
            return ours
