"""`steward approve` and `steward reject`."""

from steward.cli.output import say
from steward.core.drafts import Waiting
from steward.core.errors import BadInput
from steward.golden.draft_verdicts import golden_set
from steward.runtime import review
from steward.runtime.home import Home, HostedDesk


def approve_draft(
    home: Home, desk: str, draft_id: int, by: str | None, text: str | None, mail: int | None
) -> None:
    hosted = home.hosted(desk)
    if text is None and mail is not None:
        raise BadInput("--mail says which mail --text is for, so it needs --text.")
    edits = {} if text is None else {_place(home, hosted, draft_id, mail): text}
    say(review.approve(home, hosted, draft_id, _person(hosted, by), edits).sentence)
    golden_set(home, desk)


def reject_draft(home: Home, desk: str, draft_id: int, by: str | None, was: str | None) -> None:
    hosted = home.hosted(desk)
    say(review.reject(home, hosted, draft_id, _person(hosted, by), was).sentence)
    golden_set(home, desk)


def _person(hosted: HostedDesk, by: str | None) -> str:
    if by is not None and by.lower() not in hosted.desk.settings.trusted:
        raise BadInput(f"--by {by} is not one of the people of {hosted.name}.")
    return (by or "").lower()


def _place(home: Home, hosted: HostedDesk, draft_id: int, mail: int | None) -> int:
    if mail is not None:
        return mail - 1
    with hosted.records.view() as view:
        draft = view.matter(draft_id)
    if draft is None or not isinstance(draft.state, Waiting):
        return 0  # Approval says what has become of it.
    if draft.state.reply is None:
        raise BadInput(f"Draft {draft_id} holds no reply. Say with --mail which mail to replace.")
    return draft.state.reply
