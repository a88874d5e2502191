"""Who was paid, from what the bank wrote."""

import re
import unicodedata
from collections.abc import Sequence
from functools import lru_cache

from steward.desks.budget.suggest.sub_brands import is_a_sideline

SERIAL = re.compile(r"\d(?:\d?/\d[\d/]*|\d\d[\d-]*)")
BOILERPLATE = re.compile(
    r"\b(?:(?:recurring |visa |pos )?(?:debit|check|chk|credit) ?card(?: purchase| payment)?|"
    r"(?:recurring )?(?:card )?(?:purchase|payment) authori[sz]ed on|checkcard|"
    r"(?:recurring )?card (?:purchase|payment)(?: with pin| to)?|direct debit(?: to)?|"
    r"pos (?:purchase|debit|withdrawal)|(?:corporate )?ach(?: debit| credit| web-?single)?|"
    r"(?:quickpay with )?zelle (?:payment |transfer )?(?:to|from)|standing order(?: to)?|"
    r"inst xfer|echeck|iat|period ending|orig co name:?)(?!\w)|"
    r"\b(?:(?:web|ppd|ccd|orig) id|des|indn):.*|^(?:\S*# )+payment\b|^(?:pos|purchase|debit)\b|"
    r"\bwww[. ]",
    re.IGNORECASE,
)
PROCESSOR = re.compile(
    r"\b(?:sq|tst|sp|pp|paypal|in|py|dd|ic|fs|bt|wpy|clv|izettle|zettle_?|sumup) ?\*", re.IGNORECASE
)
WEB = re.compile(r"([\w.-]+?)\.(?:com|net|org|co|io)\b.*", re.IGNORECASE)
GLUED = re.compile(r"(?!xxx|pos#|ref#)([^\W\d_]{3,})-?#", re.IGNORECASE)
CODE = re.compile(r"#|^\d+$|\d[^\W\d_]+\d|[^\W\d_]\d+[^\W\d_]|^x{3}|\d\d$", re.IGNORECASE)
AMAZON = re.compile(r"(?:amazon|amzn)(?: (?:mktp|mktpl|mark|retail|com\b|amzn|seattle).*)?")
MIXED = re.compile(
    r"\b(?:amazon(?! web services)|amzn|target|costco|wal ?mart|wm supercenter|sams ?club|"
    r"bjs wholesale|meijer|fred meyer|ebay|etsy|temu|aliexpress|paypal|venmo|zelle$|cash ?app|"
    r"klarna|afterpay|affirm|apple(?: cash| pay)?$|google(?: pay)?$|atm|^(?:check|cheque|cash)$)\b"
)
# CO is left out: it ends more company names than Colorado addresses.
STATES = frozenset(
    re.findall(
        "..",
        "ALAKAZARCACTDCDEFLGAHIIDILINIAKSKYLAMEMDMAMIMNMSMOMTNENVNHNJNMNYNCNDOHOKORPARISCSDTNTXUTVT"
        "VAWAWVWIWYONBCABQC",
    )
)
CITY_STARTS = frozenset({"san", "santa", "los", "las", "new", "st", "saint", "fort", "el"})
EMPTY_ENDS = frozenset(
    {"", "inc", "llc", "ltd", "co", "corp", "corporation", "gmbh", "whse", "com", "paypal"}
)
LONGEST = 200


def payee_key(raw: str) -> str:
    """One identity for the many ways in which a bank writes a payee."""
    return _cleaned(SERIAL.sub("#", raw[:LONGEST]))[0] or " ".join(raw.casefold().split())


def payee_name(raw: str) -> str:
    """The payee as a person would write it."""
    name = _cleaned(SERIAL.sub("#", raw[:LONGEST]))[1]
    return name or " ".join(raw.split()) or "Unknown payee"


def is_mixed_merchant(raw: str) -> bool:
    """Whether the name says little about what was bought."""
    key = payee_key(raw)
    return not key or bool(MIXED.search(key)) or "paypal" in raw.lower()


def is_the_same_firm(line: Sequence[str], name: str, *, is_the_whole_line: bool) -> bool:
    """Whether a bank's words stand for a clean name: with more after it, cut off, or abridged."""
    written, clean = "".join(line), name.replace(" ", "")
    for count in range(1, len(line) + 1):
        if "".join(line[:count]).removesuffix("s") == clean.removesuffix("s"):
            is_telling = len(clean) >= (3 if is_the_whole_line else 7)
            return is_telling and not is_a_sideline(line[count:], ())
    if not is_the_whole_line or len(written) < 5:
        return False
    if clean.startswith(written) or (len(clean) >= 6 and written.startswith(clean)):
        return True
    # As WHOLEFDS for Whole Foods. Only vowels and doubled letters may be missing.
    letters, abridged = iter(clean), "".join(line[: len(name.split())])
    skeleton = [re.sub(r"[aeiou]|(.)(?=\1)", "", text) for text in (clean, line[0], abridged)]
    return (
        len(skeleton[0]) >= 5 and skeleton[0] in skeleton[1:] and all(c in letters for c in line[0])
    )


def words_of(text: str) -> list[str]:
    """Lower-case words without accents or apostrophes."""
    text = text.casefold()
    if not text.isascii():
        text = re.sub("[\u0300-\u036f’]", "", unicodedata.normalize("NFKD", text))
    return re.findall(r"[^\W_]+", text.replace("'", ""))


@lru_cache(maxsize=2**14)
def _cleaned(text: str) -> tuple[str, str]:
    """The key and the name. Serial numbers arrive as `#`, so that one shop is cleaned once."""
    text = PROCESSOR.sub(" ", BOILERPLATE.sub(" ", " ".join(text.split())))
    words = _name_words(text.replace("*", " ").replace("#", "# ").split())
    key = " ".join(words_of(" ".join(words))).removeprefix("the ")
    if AMAZON.fullmatch(key):
        return "amazon", "Amazon"
    name = " ".join(words).strip(" ,-:")
    if name.isupper():
        name = " ".join(map(_capitalised, name.split()))
    return key, name if key else ""


def _name_words(tokens: list[str]) -> list[str]:
    """The name runs up to the first code after it; what follows is the place and references."""
    words: list[str] = []
    for token in tokens:
        if site := WEB.fullmatch(token):
            if not words:
                words.append(site[1])
            break
        if glued := GLUED.fullmatch(token):
            words.append(glued[1])
            break
        if not CODE.search(token) or (not words and token.isdecimal()):  # As in 99 Ranch.
            if words or any(map(str.isalnum, token)):
                words.append(token)
        elif words:
            break
    words = _without_place(words)
    while len(words) > 1 and words[-1].lower().strip(".,-&") in EMPTY_ENDS:
        words.pop()
    return words[1:] if len(words) > 1 and words[0].lower() == "paypal" else words


def _without_place(words: list[str]) -> list[str]:
    if len(words) < 3 or words[-1] not in STATES or words[-3].lower() in ("of", "the"):
        return words
    return words[:-3] if len(words) > 3 and words[-3].lower() in CITY_STARTS else words[:-2]


def _capitalised(word: str) -> str:
    """Words without a vowel, like CVS, are initials."""
    if word.isascii() and not re.search("[AEIOUY]", word):
        return word
    return "-".join(part.capitalize() for part in word.split("-"))
