"""Makes golden labels of the verdicts that people have given on drafts."""

from steward.core.drafts import DraftEnding
from steward.core.drafts.lanes import DraftVerdict
from steward.core.settings import Mode
from steward.golden.labels import Action, Label, LabelSource
from steward.golden.review import case_from_mail
from steward.golden.sets import GoldenSet
from steward.runtime.home import Home
from steward.store import key_values, mails, records

_COLLECTED = "draft-verdicts-collected"
_UNANSWERED = ("junk", "remark", "thanks", "chat", "document", "automated", "stranger")


def golden_set(home: Home, desk: str) -> GoldenSet:
    """The desk's set, with every verdict so far in it.

    A verdict is committed with its draft, and a file cannot be. So it is copied here later, and
    copying it twice does no harm.
    """
    golden = GoldenSet.of(home.path, home.hosted(desk).name)
    if not home.database.exists:
        return golden
    with home.database.reading() as connection:
        collected = set(key_values.recall(connection, desk, _COLLECTED) or ())
        verdicts = records.find(connection, desk, Mode.LIVE, DraftVerdict)
    if new := {one.draft_id: one for one in verdicts if one.draft_id not in collected}:
        for verdict in new.values():
            _label(home, desk, golden, verdict)
        with home.database.transaction() as connection:
            key_values.remember(connection, desk, _COLLECTED, sorted(collected | new.keys()))
    return golden


def _label(home: Home, desk: str, golden: GoldenSet, verdict: DraftVerdict) -> None:
    """A rejection of several mails may be meant for any of them, so it labels the last alone."""
    is_rejected = verdict.how is DraftEnding.REJECTED
    for mail_id in verdict.mail_ids[-1:] if is_rejected else verdict.mail_ids:
        with home.database.reading() as connection:
            if not mails.raw(connection, mail_id):
                continue  # Its text has been erased.
        case = case_from_mail(home, desk, mail_id)
        said = golden.labels().get(case.id, [])
        ours = next((one for one in reversed(said) if one.source is LabelSource.CLASSIFIER), None)
        intent, action = (ours.intent, ours.action) if ours else (None, None)
        if is_rejected:
            intent, action = verdict.was, _action_after_rejection(verdict.was)
        note = f"Draft {verdict.draft_id} was {verdict.how}."
        label = Label(
            case=case.id,
            source=LabelSource.PERSON,
            by=verdict.by,
            intent=intent,
            action=action,
            at=verdict.at,
            note=note,
        )
        golden.add_labels([label])


def _action_after_rejection(was: str | None) -> Action | None:
    """Without a reason, all that is known is that a person should have had the mail."""
    if was is None:
        return Action.ESCALATE
    return Action.SILENCE if was in _UNANSWERED else None
