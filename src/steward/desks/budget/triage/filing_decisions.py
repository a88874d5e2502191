"""Decides what follows from the acts of a mail that are about transactions."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.desk import Decision
from steward.core.grounds import LookedUp
from steward.core.matters import Action
from steward.core.reading import Act as MailAct
from steward.core.records import RecordChanges
from steward.core.replies import reply
from steward.desks.budget.acts import AboutItems, Command
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.suggest.merchant_types import Trades
from steward.desks.budget.triage.charges import Charge, ChargeStage, charges_at
from steward.desks.budget.triage.notifications import show, the_newest_of
from steward.desks.budget.triage.replies import Answering
from steward.desks.budget.triage.states import FilingAction, Job, Sheet, SheetItem
from steward.desks.budget.triage.steps import start_job
from steward.mail.document import paragraph


def list_unfiled(letter: OwnerMail, asking: Command, trades: Trades) -> Decision:
    backlog = charges_at(letter.view, ChargeStage.BACKLOG)
    unfiled = backlog or charges_at(
        letter.view, ChargeStage.NEW, ChargeStage.ASKED, ChargeStage.LAPSED, ChargeStage.HANDED_BACK
    )
    reason = "It asks for the transactions that are not filed."
    if not unfiled:
        none = reply(LookedUp(Charge), "Nothing to file", paragraph("No transaction is waiting."))
        return Decision("unfiled", reason, [letter.origin.answer(none)], taken=[asking])
    draft = RecordChanges(letter.view)
    showing = the_newest_of(unfiled, draft, letter.now, letter.names, trades)
    actions: list[Action] = [draft.keep(), show(showing, (), letter.origin)]
    return Decision("unfiled", reason, actions, taken=[asking])


def answer_to(
    sheet: Sheet | None, letter: OwnerMail, acts: Sequence[MailAct], held: Sequence[MailAct]
) -> Decision:
    """A transaction that the mail names and the sheet lacks is added to it."""
    job = Answering(_holding_all(sheet, letter, [*acts, *held]), letter).job_for(acts, held)
    if not (job.instructions or job.remarks or job.question):
        return Decision(
            "thanks", "It asks for no change to the transactions in its thread.", taken=acts
        )
    scope = tuple(dict.fromkeys(line.category for i in job.instructions for line in i.lines))
    intent, reason = _judged(job)
    confidence = min((act.confidence for act in acts), default=0.5)
    actions = [start_job(job)]
    return Decision(intent, reason, actions, confidence, scope, next(iter(scope), None), taken=acts)


def _holding_all(sheet: Sheet | None, letter: OwnerMail, acts: Sequence[MailAct]) -> Sheet:
    items = list(sheet.items if sheet else ())
    spoken = [act.items for act in acts if isinstance(act, AboutItems)]
    for id_ in dict.fromkeys(
        id_ for one in spoken for id_ in (*one.ids, *one.one_of, *one.excepted)
    ):
        charge = letter.view.record(Charge, id_)
        if charge and id_ not in (item.id for item in items):
            is_asked = charge.proposal is not None and charge.stage is ChargeStage.ASKED
            proposed = charge.proposal.lines if charge.proposal and is_asked else ()
            items.append(SheetItem(len(items) + 1, id_, proposed))
    is_numbered = len(items) > 1 or bool(sheet and sheet.is_numbered)
    return replace(sheet or Sheet((), False), items=tuple(items), is_numbered=is_numbered)


def _judged(job: Job) -> tuple[str, str]:
    if not job.instructions:
        if job.remarks and not job.question:
            return "question", "It asks about a transaction, or leaves one as it is."
        return "unclear", "It does not settle a transaction's category."
    if all(instruction.act is FilingAction.UNFILE for instruction in job.instructions):
        return "undo", "It takes a filing back."
    return "filing", f"It settles {len(job.instructions)} of the transactions in its thread."
