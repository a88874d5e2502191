"""Whether a bank's payee is a receipt's merchant."""

import re
from functools import lru_cache

from steward.desks.budget.suggest import payee_key
from steward.desks.budget.suggest.payees import LONGEST, PROCESSOR, words_of

# Spellings that no rule leads to, and the name that the shop's own mail uses.
_SPELLINGS = {
    r"amzn\w*|amz|amazon(?:com|mk\w+|prime|fresh)|kindle svcs|prime video": "amazon",
    r"wal mart|wm supercenter|wm superc\w*|wmt": "walmart",
    r"apl|itunes": "apple",
    r"tgt": "target",
    r"wholefds|wfm": "whole foods",
    r"sbux": "starbucks",
    r"msft": "microsoft",
    r"ubr": "uber",
    r"swa|southwes": "southwest",
    r"vzwrlss|vz wireless": "verizon",
    r"xfinity": "comcast",
    r"at t": "att",
    r"pg e|pgande|pacific gas(?: and)? electric": "pge",
    r"steamgames|steampowered|valve": "steam",
    r"db vertrieb|db fernverkehr": "deutsche bahn",
}
_SPELLING = re.compile("|".join(rf"\b({pattern})\b" for pattern in _SPELLINGS))
_FILLERS = frozenset(
    words_of("the and of inc llc ltd co corp company com www gmbh ag bv sa sas srl ab plc")
)
# Too many shops have these in their names for one of them to tell which.
_COMMON = frozenset(
    words_of("""
    air airlines airways bakery bar books cafe city coffee electric energy farm food foods gas
    goods grill hardware home hotel house kitchen market mobile online order payment pharmacy pizza
    power restaurant service services shop store stores studio supply water
    """)
)
# Whatever follows one of these is a branch of the same firm.
_BRANDS = frozenset(
    words_of(
        "amazon apple costco cvs ebay etsy google ikea lyft microsoft target tesco uber walmart"
    )
)
_GO_BETWEENS = re.compile(
    r"(?:paypal|venmo|klarna|shop ?pay|stripe)(?: (?:transfer|payments?|europe.*))?"
)
_AMAZON = re.compile(
    r"amzn|amazon(?:com)?(?:$| ?(?:mk|mark|retail|com?\b|digi|fresh|groc|prime now|eu\b|de\b|ca\b))"
)
_AMAZON_SUBSCRIPTIONS = re.compile(
    r"(?:\b|(?<=amzn))(?:prime(?! now)\w*|aws|web services|music|kids|kindle unl\w*|audible|"
    r"(?:store ?card|card|credit|corp) (?:payment|pmt|pymt|syf)\w*|syf|payroll)\b"
)
_SHOPIFY = re.compile("^SP ")
_WEB_ENDING = re.compile(r"\.(?:com?\.[a-z]{2}|com|net|org|de|fr|nl|ca)\b")
_UMLAUTS = str.maketrans({"ä": "ae", "ö": "oe", "ü": "ue", "å": "aa", "ø": "oe"})
_SHORTEST_STEM = 5


def same_merchant(merchant: str, payee: str) -> bool:
    """Banks cut names short, run their words together, drop vowels and add a place."""
    spellings = filter(None, map(_words, {merchant, merchant.lower().translate(_UMLAUTS)}))
    return any(_alike(ours, theirs) for ours in spellings for theirs in _readings(payee))


def hides_the_merchant(payee: str) -> bool:
    """A bare "PAYPAL INST XFER" could be any shop."""
    key = payee_key(payee)
    return bool(_GO_BETWEENS.fullmatch(key)) or not any(map(str.isalpha, key))


def waits_for_receipt(payee: str) -> bool:
    """Whether this is an Amazon order, of which the bank's line tells nothing."""
    written = " ".join(words_of(payee[:LONGEST]))
    return bool(_AMAZON.match(payee_key(payee))) and not _AMAZON_SUBSCRIPTIONS.search(written)


@lru_cache(maxsize=2**12)
def _readings(payee: str) -> tuple[tuple[str, ...], ...]:
    """The cleaned name, the name as written, and the shop in "DOORDASH*THAI GARDEN"."""
    written = PROCESSOR.sub(" ", _SHOPIFY.sub("", payee[:LONGEST]))
    names = (payee_key(payee), written, written.partition("*")[2])
    return tuple(filter(None, map(_words, names)))


@lru_cache(maxsize=2**12)
def _words(name: str) -> tuple[str, ...]:
    name = _WEB_ENDING.sub(" ", name.lower())
    usual = list(_SPELLINGS.values())
    text = _SPELLING.sub(lambda found: usual[(found.lastindex or 1) - 1], " ".join(words_of(name)))
    return tuple(word for word in text.split() if word not in _FILLERS)


def _alike(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    if ours[0] == theirs[0] and ours[0] in _BRANDS:
        return True
    if _starts_with(theirs, ours) or _starts_with(ours, theirs):
        return True
    if _is_cut_short(ours, theirs) or (len(ours) > 2 and theirs[0] == _initials(ours)):
        return True
    agreeing = 0
    for one, other in zip(ours, theirs, strict=False):
        if not (_abbreviates(other, one) or _abbreviates(one, other)):
            break
        agreeing += 1
    # Either may go on: "Blue Heron Roasters" and "BLUE HERON PORTLAND".
    is_telling = not _COMMON.issuperset(ours[:agreeing])
    return is_telling and (agreeing >= 2 or (agreeing == 1 and _is_one_name(ours, theirs)))


def _starts_with(longer: tuple[str, ...], shorter: tuple[str, ...]) -> bool:
    """Wherever the spaces stand, as long as a word ends there: Target is not Targeted Ads."""
    name = "".join(shorter)
    if _COMMON.issuperset(shorter) and len(shorter) == 1:
        return longer == shorter
    return any("".join(longer[:n]) == name for n in range(1, len(longer) + 1))


def _is_cut_short(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    """As in "PAYPAL *FERNHOLLOWPO", or run together with more, as in "CHEWYPETS"."""
    whole, first = "".join(ours), theirs[0]
    if len(first) >= 8 and (whole.startswith(first) or (len(whole) >= 8 and whole in first)):
        return first not in _COMMON and not (first == ours[0] and theirs[1:])
    return len(whole) >= 4 and first.startswith(whole) and first[len(whole) :] in _COMMON


def _is_one_name(ours: tuple[str, ...], theirs: tuple[str, ...]) -> bool:
    """Okafor Hardware may be OKAFOR #12 SALEM, but is not OKAFOR BAKERY."""
    if len(theirs[0]) < _SHORTEST_STEM or len(theirs[0]) > len(ours[0]):
        return False
    return _COMMON.issuperset(ours[1:]) and (len(theirs) == 1 or not theirs[1].isalpha())


def _abbreviates(short: str, word: str) -> bool:
    if word.startswith(short):
        return short == word or len(short) >= 3
    letters = iter(word)
    lacks_vowels = len(short) >= 3 and short[0] == word[0] and not re.search("[aiou]", short[1:])
    return lacks_vowels and all(letter in letters for letter in short)


def _initials(words: tuple[str, ...]) -> str:
    return "".join(word[0] for word in words)
