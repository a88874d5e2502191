"""What a listing site or a web form puts around a renter's words."""

import re

_LABELLED_ADDRESS = re.compile(
    r"^\W{0,3}e-?mail(?: address)?\W{1,5}([\w.+-]{1,64}@[\w-]{1,63}(?:\.[\w-]{1,63}){1,5})",
    re.IGNORECASE | re.MULTILINE | re.ASCII,
)
_LABELLED_NAME = re.compile(r"^\W{0,3}(?:full )?name ?: *(.{1,60})$", re.IGNORECASE | re.MULTILINE)
_SAYS = re.compile(
    r"\A\s*(.{1,60}?) (?:says|writes|wrote|replied|(?:has )?sent (?:you )?a (?:new )?message):\s*"
)
_HOW_TO_ANSWER = re.compile(
    r"^.{0,20}\breply (?:directly )?to this e-?mail\b.*$", re.IGNORECASE | re.MULTILINE
)
_THE_RENTERS = re.compile(r"\b(?:i|my|me|we(?:'\w+| are| have)|message:|comments?:)(?!\w)", re.I)
_MAILERS = re.compile(r"php|wpmail|wordpress|drupal|joomla|nodemailer|swiftmailer", re.IGNORECASE)
_SMALL_PRINT = re.compile(
    r"unsubscribe|all rights reserved|privacy|terms of|help cent|©|https?:|fair housing"
    r"|equal housing|discriminat|scam|fraud|landlords|your listing|(?:this|the) (?:renter|lead)",
    re.IGNORECASE,
)
_FIELD = re.compile(r"\W{0,3}[A-Z][\w /-]{1,30}: *.{0,60}")
_NOTHING = ("no", "none", "0", "n/a", "not provided", "not specified")


def labelled_addresses(text: str) -> list[str]:
    return [address.lower() for address in _LABELLED_ADDRESS.findall(text)]


def labelled_name(text: str) -> str:
    found = _LABELLED_NAME.search(text)
    return found[1].strip() if found else ""


def who_says(text: str) -> str:
    """The name in an opening such as "Kim Lee sent you a message:"."""
    found = _SAYS.match(text)
    return found[1].strip() if found else ""


def is_a_script(mailer: str) -> bool:
    return bool(_MAILERS.search(mailer))


def without_template(text: str, site: str) -> str:
    """Leaves the renter's words and the fields that state something.

    A site's own lines ask things and name sensitive topics, as "Children: 0" and a notice on fair
    housing do. A paragraph in the first person is always kept.
    """
    name = site.rpartition("@")[2].split(".")[-2:][0]
    paragraphs = re.split(r"\n\s*\n", _HOW_TO_ANSWER.sub("", _SAYS.sub("", text)).strip())
    kept = []
    for at, paragraph in enumerate(paragraphs):
        is_theirs = _THE_RENTERS.search(paragraph) or not paragraphs[1:]
        is_the_sites = _SMALL_PRINT.search(paragraph) or (at and name in paragraph.lower())
        lines = [
            line
            for line in paragraph.splitlines()
            if (
                _states_something(line) if _FIELD.fullmatch(line) else is_theirs or not is_the_sites
            )
        ]
        kept += ["\n".join(lines)] if lines else []
    return "\n\n".join(kept) or text


def _states_something(field: str) -> bool:
    value = field.partition(":")[2].strip(" .").lower()
    return value not in _NOTHING and not (
        _SMALL_PRINT.search(field) and not _THE_RENTERS.search(field)
    )
