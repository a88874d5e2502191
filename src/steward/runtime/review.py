"""Approves and rejects drafts for a person, at the command line or in the console."""

from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass

from steward.core.drafts import (
    DRAFT,
    Approve,
    Approving,
    Closed,
    DraftEnding,
    DraftMail,
    Reject,
    Waiting,
)
from steward.core.drafts.edits import real_edits
from steward.core.drafts.wording import how_it_stands
from steward.core.errors import BadInput
from steward.core.matters import Matter
from steward.core.settings import Mode
from steward.runtime import work
from steward.runtime.commit import Commit
from steward.runtime.home import Home, HostedDesk
from steward.runtime.records import Record
from steward.store import matters, outbox
from steward.store.view import StoreView


@dataclass(frozen=True, slots=True)
class ReviewResult:
    sentence: str
    new_id: int | None = None
    """The id of the draft that replaces an outdated one."""


def approve(
    home: Home, hosted: HostedDesk, draft_id: int, by: str, edits: Mapping[int, str] | None = None
) -> ReviewResult:
    """Approves a draft. `edits` maps a mail's position in the draft, from 0, to its new text.

    A draft that is outdated or already settled is not an error; the result's sentence says so.
    """
    return _settle(
        home, hosted, draft_id, lambda draft: Approve(by, real_edits(draft, edits or {}))
    )


def reject(
    home: Home, hosted: HostedDesk, draft_id: int, by: str, was: str | None = None
) -> ReviewResult:
    """Rejects a draft. `was` is the intent that the person says the mail really had."""
    if was is not None and was not in (intents := hosted.desk.settings.intents):
        raise BadInput(f"{was!r} is no intent of {hosted.name}. Use one of: {', '.join(intents)}.")
    return _settle(home, hosted, draft_id, lambda _: Reject(by, was))


def listing(home: Home, hosted: HostedDesk, *, as_text: bool = False) -> Iterator[Record]:
    """The drafts that wait, oldest first."""
    with hosted.records.view() as view:
        drafts = view.matters(DRAFT)
    for matter in reversed(drafts):
        if isinstance(draft := matter.state, Waiting):
            yield {
                "id": str(matter.id),
                "since": draft.since,
                "from": draft.sender,
                "subject": draft.subject,
                "lanes": list(draft.lanes),
                "mails": [_shown(mail, as_text) for mail in draft.mails],
            }


def _shown(mail: DraftMail, as_text: bool) -> object:
    if as_text:
        return f"\nTo {', '.join(mail.to)}: {mail.subject}\n{mail.text}\n"
    return {"to": list(mail.to), "subject": mail.subject, "text": mail.text}


def _draft(view: StoreView, hosted: HostedDesk, draft_id: int) -> Matter:
    if hosted.mode is Mode.SHADOW:
        raise BadInput(f"{hosted.name} is in shadow mode, so it sends nothing and has no drafts.")
    matter = view.matter(draft_id)
    if matter is None or matter.kind != DRAFT:
        cure = f"`steward list {hosted.name} drafts` shows those that wait."
        raise BadInput(f"{hosted.name} has no draft {draft_id}. {cure}")
    return matter


def _settle(
    home: Home, hosted: HostedDesk, draft_id: int, verdict_on: Callable[[Waiting], Approve | Reject]
) -> ReviewResult:
    with home.database.transaction() as connection:
        commit, before = Commit(connection, home, hosted, hosted.mode), outbox.latest_id(connection)
        state = _draft(commit.view, hosted, draft_id).state
        is_ours = isinstance(state, Waiting)
        if isinstance(state, Waiting):
            commit.tell(draft_id, verdict_on(state))
    return see_through(home, hosted, draft_id, before, is_ours=is_ours)


def see_through(
    home: Home, hosted: HostedDesk, draft_id: int, before: int, *, is_ours: bool
) -> ReviewResult:
    """Finishes the work of a verdict that was committed after the effect numbered `before`."""
    work.finish_draft(home, hosted, draft_id, before)
    with home.database.reading() as connection:
        view = hosted.view(connection)
        state = _draft(view, hosted, draft_id).state
        if not isinstance(state, Approving | Closed):
            raise TypeError(f"Draft {draft_id} still waits.")
        sentence = how_it_stands(draft_id, state, hosted.desk.settings)
        if isinstance(state, Closed) and state.how is DraftEnding.OUTDATED:
            drafts = view.matters(DRAFT, matters.get(connection, draft_id).topic)
            for new in drafts:
                if isinstance(new.state, Waiting) and state.mail_ids[0] in new.state.mail_ids:
                    return ReviewResult(
                        f"{sentence} Draft {new.id} now waits in its place.", new.id
                    )
        elif not is_ours:
            sentence += " That was before you, so nothing more was done."
    return ReviewResult(sentence)
