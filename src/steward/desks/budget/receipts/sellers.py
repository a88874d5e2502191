"""Who a receipt is from."""

import re
from collections.abc import Iterator
from itertools import pairwise

from steward.desks.budget.receipts.dates import has_date
from steward.desks.budget.receipts.receipt import shortened
from steward.desks.budget.receipts.sources import ReceiptSource
from steward.desks.budget.suggest import payee_key, payee_name

LONGEST_NAME = 50
_PROCESSORS = re.compile(
    r"paypal|square(?:up)?|toast(?:tab)?|stripe|shopify(?:email)?|shop|clover|sumup|i?zettle"
    r"|klarna|venmo|paddle|quickbooks|intuit|mollie"
)
_DEPARTMENT = re.compile(
    r"(?:^|[ ,|:-]+)(?:no-? ?reply|do ?not ?reply|e?-?receipts?|orders?|billing|payments?|team|info"
    r"|customer (?:service|care|support)|support|confirmations?|notifications?|updates?|service"
    r"|transactions?|reservations|online|auto-confirm|kundenservice|service client|\(?via \w+\)?)$",
    re.IGNORECASE,
)
_COMPANY_FORM = re.compile(
    r",? (?:inc|llc|ltd|limited|corp|gmbh|ag|b\.?v|s\.?a\.?s?|s\.?l|s\.?r\.?l|plc|pbc|ab)\.?$", re.I
)
_END = r"(?= [\[(#]| - | for | on | is | has | was | gesendet|[!:]|\.(?: |$)|$)"
_NAMED = tuple(
    re.compile(pattern, re.IGNORECASE)
    for pattern in (
        rf"\b(?:receipt|invoice|refund|order|purchase)(?: #?[\w-]*\d[\w-]*)?"
        rf" (?:from|at|with) (.{{2,60}}?){_END}",
        rf"\b(?:payment|you paid|you sent|zahlung|paiement)\b.{{0,30}}?"
        rf" (?:to|an|à) (.{{2,60}}?){_END}",
        rf"\bthank(?:s| you) for \w+ (?:at|with|from) (?!us\b)(.{{2,60}}?){_END}",
        r"^you paid ([^\W\d].{1,59}?)(?: \S?\d.*)?$",
        r"^(?:merchant|seller|paid to|händler):? (.{2,60}?)(?: \S+@.*)?$",
    )
)  # fmt: skip
_IN_SUBJECT = re.compile(r"(?i:your) ([A-Z].{1,40}?) (?i:order|receipt|invoice|purchase)")
_TITLE = re.compile(
    r"\b(?:(?:tax|sales|payment) )?(?:receipt|invoice|rechnung|quittung|facture|factura"
    r"|paid|bill(?:ed)? to)\b.*",
    re.IGNORECASE,
)
_NO_NAME = re.compile(
    r"(?:hi|hello|dear|thanks?|your?|order|date|page|bill(?:ed)? to|total|amount|view)"
    r"\b|\d+ |.*[:@$€£]",
    re.IGNORECASE,
)


def find_merchant(source: ReceiptSource) -> str:
    """Empty if nothing names one."""
    names = [name for name in map(_tidy, _names(source)) if any(map(str.isalpha, name))]
    shops = [name for name in names if not _PROCESSORS.fullmatch(name.lower())]
    return next(iter(shops or names), "")


def _names(source: ReceiptSource) -> Iterator[str]:
    """The best evidence first."""
    site = _site(source.sender)
    is_go_between = bool(_PROCESSORS.fullmatch(site))
    is_person = source.is_from_a_person
    name = "" if "@" in source.sender_name else source.sender_name
    if not is_person:
        yield name
    if is_go_between or is_person or not site:
        yield from _stated(source)
    if found := _IN_SUBJECT.search(source.subject):
        is_the_site = site in payee_key(found[1]).replace(" ", "")
        yield found[1] if is_the_site or is_go_between else ""
    if is_go_between or (source.is_file and (is_person or not site)):
        yield from _heading(source)
    yield name if is_person else _as_written(site, source)


def _stated(source: ReceiptSource) -> Iterator[str]:
    lines = source.lines[:40]
    pairs = [f"{a} {b}" for a, b in pairwise(lines) if len(a) < 10]
    for line in (source.subject, *lines, *pairs):
        for pattern in _NAMED:
            if found := pattern.search(line):
                yield "" if has_date(found[1]) else found[1]


def _heading(source: ReceiptSource) -> Iterator[str]:
    for line in source.lines[:6]:
        name = _TITLE.sub("", line).strip(" -")
        if name and len(name) <= LONGEST_NAME and not _NO_NAME.match(name) and not has_date(name):
            yield name


def _site(address: str) -> str:
    """The owner's label in a domain: `tesco` in `mail.tesco.co.uk`."""
    labels = address.rpartition("@")[2].split(".")[:-1]
    if len(labels) > 1 and labels[-1] in ("co", "com", "org", "net", "gov"):
        labels.pop()
    return labels[-1] if labels else ""


def _as_written(site: str, source: ReceiptSource) -> str:
    """The text may spell out what the domain runs together."""
    letters = site.replace("-", "")[:LONGEST_NAME]
    spelled = re.compile(
        r"(?<![\w@.])" + "[ '’&-]{0,3}".join(map(re.escape, letters)) + r"\b", re.I
    )
    found = (spelled.search(line) for line in (source.subject, *source.lines))
    written = (each[0] for each in found if each and each[0][:1].isupper())
    return next(written, site.replace("-", " ").title())


def _tidy(name: str) -> str:
    name = "".join(filter(str.isprintable, " ".join(name[:200].split()))).strip(" \"'.,")
    name = re.sub(
        r"(?i)^(?:your )?(?:receipts?|orders?|the team) (?:from|at) |https?://\S*", "", name
    )
    for _ in range(3):
        name = _DEPARTMENT.sub("", name)
    name = re.sub(r"(?i)\.(?:com|co\.uk|de|fr|ca|nl|es|it)$", "", _COMPANY_FORM.sub("", name))
    if name.isupper() and " " in name:
        name = payee_name(name)
    return shortened(name.strip(" ,-|"), LONGEST_NAME)
