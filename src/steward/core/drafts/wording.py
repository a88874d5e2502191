"""What the team is told about a draft."""

from collections.abc import Iterator

from steward.core.dates import moment_words
from steward.core.drafts.states import Approving, Closed, DraftEnding, Waiting
from steward.core.grounds import OpenQuestion
from steward.core.late_mail import age_of_a_report
from steward.core.matters import Moment
from steward.core.replies import Reply, reply
from steward.core.safe_quoting import theirs, without_shouting
from steward.core.settings import DeskSettings
from steward.core.wording import listed
from steward.mail.document import Block, command, note, paragraph

_LONGEST_SUBJECT = 70


def notice(draft: Waiting, moment: Moment, closing: str = "") -> Reply:
    who = draft.sender if draft.name == draft.sender else f"{draft.name} ({draft.sender})"
    subject = " ".join((draft.subject or draft.words).split())[:_LONGEST_SUBJECT]
    title = draft.urgent.title if draft.urgent else f"{draft.name}: {subject}"
    return reply(
        OpenQuestion(draft),
        without_shouting(f"{title} (draft {moment.matter_id})"),
        age_of_a_report(draft.since, draft.since, moment) if draft.urgent else None,
        paragraph(f"{who} wrote on {moment_words(moment.local(draft.since))}:"),
        theirs(draft.words),
        paragraph(f"{draft.why} {_stakes(draft)}"),
        *_mails(draft),
        *_forms(draft),
        note(" ".join(filter(None, (closing, f"Reference: {moment.token}")))),
    )


def not_a_form(draft: Waiting, why: str, moment: Moment) -> Reply:
    why = why or "That is none of the answers that a draft takes."
    return reply(
        OpenQuestion(draft),
        "The draft still waits",
        paragraph(f"{why} Draft {moment.matter_id} still waits, and nothing was sent."),
        *_forms(draft),
        note(f"Reference: {moment.token}"),
    )


def how_it_stands(draft_id: int, state: Approving | Closed, settings: DeskSettings) -> str:
    if isinstance(state, Approving):
        by = name_of(state.approval.by, settings)
        return f"Draft {draft_id} was approved by {by}, and is about to be carried out."
    if state.how is DraftEnding.OUTDATED:
        return f"Draft {draft_id} was not sent. {state.why}"
    how = "edited and approved" if state.how is DraftEnding.EDITED else state.how
    return f"Draft {draft_id} was {how} by {name_of(state.by, settings)}."


def name_of(by: str, settings: DeskSettings) -> str:
    return settings.name_of(by) if by else "somebody at the command line"


def _stakes(draft: Waiting) -> str:
    if draft.changes_the_ledger:
        return "If you approve, the budget is changed as the following says."
    return "If you approve, I send the following."


def _mails(draft: Waiting) -> Iterator[Block]:
    for number, mail in enumerate(draft.mails, 1):
        attached = f", with {listed(mail.files)}" if mail.files else ""
        subject = without_shouting(mail.subject)
        yield paragraph(f'Mail {number}, to {listed(mail.to)}, "{subject}"{attached}:')
        yield theirs(mail.text)


def _forms(draft: Waiting) -> Iterator[Block]:
    yield paragraph("To do all of it, reply:")
    yield command("APPROVE")
    yield paragraph("To do none of it, reply:")
    yield command("REJECT")
    number = (draft.reply or 0) + 1
    yield paragraph(
        f'To approve it with your own words for a mail, reply "REPLACE {number}:" and then the '
        "whole text that is to be sent."
    )
