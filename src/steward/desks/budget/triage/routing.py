"""Recognises a reply about transactions."""

import re

from steward.core.desk import Decision
from steward.core.matters import Matter
from steward.core.records import Draft
from steward.core.replies import Grounds, reply
from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.ladder import Intent, Understood
from steward.desks.budget.gate.names import Fit, find_mentions
from steward.desks.budget.letter import Letter
from steward.desks.budget.suggest import payee_name
from steward.desks.budget.triage.answering import Answering
from steward.desks.budget.triage.charges import Charge, Stage, charges_at
from steward.desks.budget.triage.filing import start_job
from steward.desks.budget.triage.showing import show, the_newest_of
from steward.desks.budget.triage.states import SHEET, Act, Job, Sheet, Shown
from steward.mail.document import paragraph

_IS_SHORT = re.compile(
    r"\b(?:short|over ?spent|overdrawn|overdue|(?:is|'s|are) (?:due|late|low|over))\b"
)
_STARTS_WITH_A_NUMBER = re.compile(r"#?\d{1,2}\b")
_MORE = re.compile(
    r"(?:(?:show|send|give)(?: me| us)? )?(?:the )?(?:more|next(?: ones| batch| \d+)?)(?: please)?"
    r"|what(?:'s| is) (?:unfiled|not filed|left to file)|(?:(?:list|show) )?"
    r"(?:unfiled|uncategori[sz]ed)(?: transactions)?"
)


def is_for_the_fixer(meant: Understood, text: str) -> bool:
    """Other work can be asked for in any thread, but "$20 gifts" is no plea for Gifts."""
    if meant.intent is Intent.SPECIFIC_FIX:
        moves_money = meant.request.source is not None and meant.request.amount is not None
        is_an_answer = _STARTS_WITH_A_NUMBER.match(text)
        return moves_money or bool(_IS_SHORT.search(vocabulary.plain(text)) and not is_an_answer)
    if meant.intent is Intent.BALANCE:
        asks = re.search(r"how much|balance|\?", text.lower()) and not meant.is_loose
        return bool(asks) and "rest" not in text.lower()
    is_help = meant.intent is Intent.HELP and not meant.is_guess and "help" in text.lower()
    has_a_token = meant.intent is Intent.APPLY and meant.token is not None
    return is_help or has_a_token or meant.intent in (Intent.TEST, Intent.SCAN, Intent.DEPOSIT)


def asks_for_more(letter: Letter) -> Decision | None:
    if not _MORE.fullmatch(vocabulary.bare(letter.text)):
        return None
    backlog = charges_at(letter.view, Stage.BACKLOG)
    unfiled = backlog or charges_at(
        letter.view, Stage.NEW, Stage.ASKED, Stage.LAPSED, Stage.HANDED_BACK
    )
    reason = "It asks for the transactions that are not filed."
    if not unfiled:
        none = reply(Grounds.FACT, "Nothing to file", paragraph("No transaction is waiting."))
        return Decision("unfiled", reason, [letter.origin.answer(none)])
    draft = Draft(letter.view)
    showing = the_newest_of(unfiled, draft, letter.now, letter.names)
    return Decision("unfiled", reason, [draft.keep(), show(showing, (), letter.origin)])


def in_its_thread(letter: Letter, text: str) -> Decision | None:
    matter = letter.nearest(SHEET) if letter.answered else _sheet_named_by(letter)
    return answer_to(sheet_of(matter), letter, text)


def sheet_of(matter: Matter | None) -> Sheet | None:
    return matter.state.sheet if matter and isinstance(matter.state, Shown) else None


def answer_to(sheet: Sheet | None, letter: Letter, text: str) -> Decision | None:
    if sheet is None:
        return None
    answering = Answering(sheet, letter.view, letter.categories, letter.now)
    job = answering.job_for(text, letter.incoming.mail.answers, letter.origin)
    if not (job.instructions or job.remarks or job.question):
        return Decision("thanks", "It asks for no change to the transactions in its thread.")
    scope = tuple(dict.fromkeys(line.category for i in job.instructions for line in i.lines))
    intent, reason, confidence = _judged(job)
    return Decision(intent, reason, [start_job(job)], confidence, scope, next(iter(scope), None))


def charges_on(matter: Matter | None, letter: Letter) -> list[Charge]:
    """Those that the sheet's mail was about."""
    items = sheet.items if (sheet := sheet_of(matter)) else ()
    meant = [item for item in items if item.is_asked or item.is_reported] or items
    return [charge for item in meant if (charge := letter.view.record(Charge, item.id))]


def open_sheets(letter: Letter) -> list[Matter]:
    """Those whose mail last showed a transaction that still waits for its answer."""
    ids = dict.fromkeys(charge.sheet for charge in charges_at(letter.view, Stage.ASKED))
    return [matter for matter_id in ids if (matter := letter.view.matter(matter_id))]


def _sheet_named_by(letter: Letter) -> Matter | None:
    """For a mail with no thread: the one open sheet that its number or payee can only mean."""
    text = letter.text
    if not find_mentions(text, letter.categories) and "ok" not in text.lower():
        return None

    def fits(matter: Matter) -> bool:
        if _STARTS_WITH_A_NUMBER.match(text):
            return bool((sheet := sheet_of(matter)) and sheet.is_numbered) and "$" not in text
        payees = [payee_name(charge.transaction.payee) for charge in charges_on(matter, letter)]
        leading = [
            m for m in find_mentions(text, payees) if text[: m.start].lower() in ("", "the ")
        ]
        return any(mention.fit is not Fit.PART for mention in leading)

    fitting = list(filter(fits, open_sheets(letter)))
    return fitting[0] if len(fitting) == 1 else None


def _judged(job: Job) -> tuple[str, str, float]:
    if not job.instructions:
        if job.remarks and not job.question:
            return "question", "It asks about a transaction, or leaves one as it is.", 0.9
        return "unclear", "It does not settle a transaction's category.", 0.5
    if all(instruction.act is Act.UNFILE for instruction in job.instructions):
        return "undo", "It takes a filing back.", 1.0
    return "filing", f"It settles {len(job.instructions)} of the transactions in its thread.", 0.9
