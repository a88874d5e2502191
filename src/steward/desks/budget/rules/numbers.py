"""A wish for a rule that names its payee by a number in the digest that it answers."""

import re
from collections.abc import Iterable, Iterator

from steward.desks.budget.letter import Letter
from steward.desks.budget.suggest import payee_name
from steward.desks.budget.triage.charges import Charge
from steward.desks.budget.triage.routing import sheet_of
from steward.desks.budget.triage.states import SHEET

_NUMBER = r"(?:number |#)?(?P<number>[0-9]{1,3})"
_WHERE = r"(?P<where>[^,;?]{1,80}?)"
_ALWAYS = r"(?:always|from now on)"
_FORMS = [
    re.compile(rf"(?i)(?:^|(?<=[,;] )){form}(?=[.!]?$|[,;] )")
    for form in (
        rf"{_NUMBER}[.:)]? (?:is )?{_ALWAYS} {_WHERE}",
        rf"{_NUMBER}[.:)]? (?:is )?{_WHERE},? {_ALWAYS}",
        rf"{_ALWAYS},? (?:file|put|categori[sz]e) {_NUMBER} (?:as|in|under) {_WHERE}",
    )
]


def by_payee(sentences: Iterable[str], letter: Letter) -> Iterator[str]:
    """Turns "2 is always gifts" into an answer about 2, and a wish about its payee."""
    sheet = sheet_of(letter.answers(SHEET))
    ids = {item.number: item.id for item in sheet.items} if sheet and sheet.is_numbered else {}
    wishes = []

    def answer(wish: re.Match[str]) -> str:
        id_ = ids.get(int(wish["number"]))
        charge = letter.view.record(Charge, id_) if id_ else None
        if charge is None:
            return wish[0]
        source = "deposits from " if charge.transaction.amount.minor > 0 else ""
        payee = payee_name(charge.transaction.payee)
        wishes.append(f"Always file {source}{payee} as {wish['where']}")
        return f"{wish['number']} {wish['where']}"

    for sentence in sentences:
        said = sentence
        for form in _FORMS:
            said = form.sub(answer, said)
        yield said
    yield from wishes
