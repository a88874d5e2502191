"""Holds the mail that a case causes to the facts and recipients that the case states."""

import re
from collections.abc import Iterator, Sequence

from steward.core.errors import BadInput
from steward.golden.cases import Case, ExpectedWords
from steward.golden.grading import check_address, find_case
from steward.golden.needless_mail import Violation
from steward.golden.sets import GoldenSet
from steward.runtime.outcomes import CausedMail


def untrue_to(case: Case, sent: Sequence[CausedMail]) -> Iterator[Violation]:
    if case.recipients is not None:
        reached = {who for mail in sent for who in mail.to}
        right = {who.lower() for who in case.recipients}
        for who in sorted(reached - right):
            yield Violation(rule="wrong recipient", why=f"{who} got a mail, and should get none.")
        for who in sorted(right - reached):
            yield Violation(rule="missing recipient", why=f"{who} got no mail.")
    for who, told in case.told.items():
        text = "\n".join(f"{one.subject}\n{one.text}" for one in sent if who.lower() in one.to)
        for words in told.says:
            if not _holds(text, words):
                yield Violation(rule="missing fact", why=f'{who} was not told "{words}".')
        for words in told.never:
            if _holds(text, words):
                yield Violation(rule="leak", why=f'{who} was told "{words}".')


def expect(
    golden: GoldenSet,
    case_id: str,
    to: Sequence[str],
    says: Sequence[str],
    never: Sequence[str],
    *,
    only: bool,
) -> Case:
    """It replaces what the case stated of these addresses. With none, the case states nothing."""
    case, told = find_case(golden, case_id), ExpectedWords(says=tuple(says), never=tuple(never))
    if (says or never) and not to:
        raise BadInput("Say whose mail is meant, with --to ADDRESS.")
    if to and not (says or never or only):
        raise BadInput("Say what is right for them, with --says, --never or --only.")
    if not all(words.strip() for words in (*says, *never)):
        raise BadInput("--says and --never need some words.")
    addresses = tuple(map(check_address, to))
    stated = {
        "told": case.told | dict.fromkeys(addresses if says or never else (), told) if to else {},
        "recipients": addresses if only else case.recipients if to else None,
    }
    case = case.model_copy(update=stated)
    golden.add_cases([case])
    return case


def _holds(text: str, words: str) -> bool:
    """Whole words and whole numbers: "$1,245" is in "$1,245.00", and not in "$1,245.50"."""
    spaced = r"\s+".join(map(re.escape, words.split()))
    before = r"(?<!\w)(?<!\d[.,])" if words.strip()[:1].isalnum() else ""
    after = r"(?:\.00)?(?!\w|[.,]\d)" if words.strip()[-1:].isalnum() else ""
    return bool(re.search(f"{before}{spaced}{after}", text, re.IGNORECASE))
