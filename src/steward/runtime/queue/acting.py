"""Does an action for a person at the console, and finishes the work that it causes."""

from collections.abc import Sequence

from steward.core import stored
from steward.core.prose import listed
from steward.core.queue.items import Instruction, Verb
from steward.core.replies import Origin
from steward.core.settings import Mode
from steward.mail.compose import Outgoing
from steward.runtime import effects, work
from steward.runtime.commit import Commit
from steward.runtime.home import Home, Post
from steward.runtime.intake import Taken
from steward.runtime.queue.handling import handle
from steward.store import mails, outbox
from steward.store.outbox import Effect, Status


def act(home: Home, post: Post, item_id: str, verb: Verb, by: str, value: str = "") -> str:
    """`by` is an address on the team. `Verb` says what the value of each action is.

    An item that has been dealt with meanwhile is no error, and the sentence says so.
    """
    wanted = Instruction(Verb(verb), Origin(by.lower(), "", ()), value.strip())
    with home.database.transaction() as connection:
        commit = Commit(connection, home, post, post.mode)
        before = outbox.latest_id(connection)
        sentence = handle(commit, item_id, wanted, commit.now)
        caused = outbox.after(connection, before)
    if wanted.verb is Verb.RELEASE:
        return f"{sentence} {_decide_again(home, item_id)}".strip()
    caused = _finish(home, caused)
    return " ".join(filter(None, (sentence, _what_was_sent(home, post, caused))))


def _decide_again(home: Home, item_id: str) -> str:
    number = item_id.removeprefix("mail-")
    with home.database.reading() as connection:
        found = mails.numbered(connection, int(number)) if number.isdecimal() else []
    if not found or found[0].status != mails.Status.STORED:
        return ""
    return work.finish(home, Taken(found[0].id, is_new=True)).reason


def _finish(home: Home, first: Sequence[Effect]) -> list[Effect]:
    """One effect may lead to another, as a vendor's mail does to the resident's."""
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


def _what_was_sent(home: Home, post: Post, caused: Sequence[Effect]) -> str:
    with home.database.reading() as connection:
        commit = Commit(connection, home, post, post.mode)
        names = post.desk.queue.supplier.names(commit.view)
    told: dict[str, dict[str, None]] = {}
    for effect in (one for one in caused if one.kind == outbox.Kind.MAIL):
        for who in stored.load(effect.payload, [Outgoing]).to:
            told.setdefault(_fate(effect), {})[names.get(who, (who, ""))[0]] = None
    return " ".join(fate.format(listed(list(people))) for fate, people in told.items())


def _fate(effect: Effect) -> str:
    if effect.mode == Mode.SHADOW:
        return "In shadow nothing is sent. Mail would have gone to {}."
    if effect.status == Status.PENDING:
        return "Mail to {} is waiting to leave."
    return (
        "Mail has gone to {}." if effect.status == Status.DONE else "Mail may not have reached {}."
    )
