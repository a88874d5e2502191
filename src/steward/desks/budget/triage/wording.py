"""The mails about transactions."""

from collections.abc import Iterator, Sequence

from steward.core.money import Money
from steward.core.safe_quoting import without_shouting
from steward.core.wording import counted, listed
from steward.desks.budget import phrases
from steward.desks.budget.splits import lines_in_words
from steward.desks.budget.suggest import Certainty, payee_name
from steward.desks.budget.transactions import INCOME, Transaction
from steward.desks.budget.triage.charges import Charge
from steward.mail.document import Block, Style, button, note, paragraph, row

_LONGEST_MEMO = 200


def named(transaction: Transaction) -> str:
    """Such as "$43.18 at Corner Market"."""
    word = "from" if transaction.amount.minor > 0 else "at"
    return f"{abs(transaction.amount)} {word} {payee_name(transaction.payee)}"


def dated(transaction: Transaction) -> str:
    return f"{named(transaction)} on {phrases.day(transaction.date)}"


def shortened(words: str) -> str:
    """An owner's own words, to be quoted back."""
    return without_shouting(words[:_LONGEST_MEMO]) + "…" * (len(words) > _LONGEST_MEMO)


def memo_line(memo: str) -> str:
    return f'Memo: "{shortened(memo.strip())}"'


def asking(charge: Charge, number: int | None) -> Block:
    """In a list, the number, payee and amount stand on one line."""
    proposal = charge.proposal
    if proposal is None or not proposal.lines:
        question, more = "Which category?", [proposal.reason] if proposal else []
    else:
        question, more = f"{lines_in_words(proposal.lines)}?", [proposal.reason]
        if proposal.alternatives:
            more.insert(0, f"Or {listed(proposal.alternatives, 'or')}.")
    if number and proposal and proposal.lines and proposal.certainty is Certainty.WILD:
        more.append('"All ok" leaves this one out.')
    if charge.rule_not_used:
        more.append(charge.rule_not_used)
    verdict: tuple[Style, str] = ("tag" if proposal and proposal.lines else "plain", question)
    return _row(charge, number, verdict, *_memo(charge), *([" ".join(more)] if more else []))


def filed_by_rule(charge: Charge, number: int | None) -> Block:
    filed = f"filed under {lines_in_words(charge.transaction.lines)} by your rule."
    return _row(charge, number, ("plain", filed), *_memo(charge))


def also_filed_by_rules(charges: Sequence[Charge]) -> Block:
    """Counts the filings for which a long report has no room."""
    first, last = (phrases.day(charges[at].transaction.date) for at in (0, -1))
    span = f"on {first}" if first == last else f"from {first} to {last}"
    return paragraph(
        f"Your rules also filed {counted(len(charges), 'earlier transaction')}, {span}. "
        "The console lists them, as does `steward list DESK transactions`."
    )


def handed_back(charge: Charge, number: int | None) -> Block:
    return _row(charge, number, ("plain", "not filed."))


def change_in_words(had: Transaction, has: Transaction) -> str:
    what, was = dated(has), lines_in_words(had.lines)
    if not has.lines:
        return f"Took {what} out of {was}. It is unfiled now." if was else f"Left {what} unfiled."
    where = lines_in_words(has.lines)
    return f"Changed {what} from {was} to {where}." if was else f"Filed {what} under {where}."


def backlog(shown: int, charges: Sequence[Charge]) -> Block:
    transactions = [charge.transaction for charge in charges]
    spent = [-t.amount for t in transactions if t.amount.minor < 0]
    total = Money.total(spent, transactions[0].amount.currency)
    first, last = (phrases.day(pick(t.date for t in transactions)) for pick in (min, max))
    span = f"on {first}" if first == last else f"from {first} to {last}"
    return paragraph(
        f"{counted(len(charges), 'transaction')} {span} are not filed, with {total} spent in all. "
        f'Here are the newest {shown}. Reply "more" for the next ones; I will not nag about them.'
    )


def all_ok(token: str) -> Block:
    return button('Reply "all ok" to file as proposed', "all ok", token)


def how_to_answer(charges: Sequence[Charge], is_numbered: bool, *, has_a_button: bool) -> str:
    proposal = charges[-1].proposal
    best = proposal.lines[0].category if proposal and proposal.lines else "Groceries"
    other = proposal.alternatives[0] if proposal and proposal.alternatives else best
    if is_numbered and len(charges) > 1:
        lead = "Or reply" if has_a_button else "Reply"
        return f'{lead} by number, like "1 ok, 2 {other}" or "2 {other}, rest fine".'
    if other == best or best == INCOME:
        return "Or name a category." if has_a_button else 'Reply "ok", or name a category.'
    lead = "Or name" if has_a_button else 'Reply "ok",'
    return f'{lead} another category, or a split like "half {best}, half {other}".'


def closing(token: str, *hints: str) -> Block:
    return note(" ".join([*hints, f"Reference: {token}"]))


def details(charge: Charge) -> str:
    """All that is known, in answer to a question."""
    transaction = charge.transaction
    account = f", on {transaction.account}" if transaction.account else ""
    facts = [f'{dated(transaction)}: the bank calls it "{transaction.payee}"{account}.']
    facts += [f"{memo}." for memo in _memo(charge)]
    if transaction.lines:
        facts.append(f"It is filed under {lines_in_words(transaction.lines)}.")
    elif charge.proposal is not None:
        facts.append(charge.proposal.reason)
    return " ".join(facts)


def _row(charge: Charge, number: int | None, verdict: tuple[Style, str], *below: str) -> Block:
    parts: list[tuple[Style, str]] = [
        ("faint", f"{number}." if number else ""),
        ("strong", named(charge.transaction)),
        ("faint", f"on {phrases.day(charge.transaction.date)}:"),
    ]
    return row([*parts, verdict], *below)


def _memo(charge: Charge) -> Iterator[str]:
    if charge.memo.strip():
        yield memo_line(charge.memo)
