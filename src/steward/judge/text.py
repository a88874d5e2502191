"""Cuts a mail into what the classifier reads: clauses, and the n-grams of a text."""

import re
import unicodedata
from itertools import pairwise

MOST_READ = 6000
"""Characters of a mail that are read. A longer mail keeps its start and its end."""
MOST_OF_SUBJECT = 200

_LINK = re.compile(r"(?:https?://|www\.)\S+")
_ADDRESS = re.compile(r"(?<!\S)[^\s@]+@\S+")
_WORD = re.compile(r"[^\W\d_]+|\d+|[?$!%]")
_RULED_LINE = re.compile(r"([^\w\s])\1{2,}")
_WRAPPED_LINE = re.compile(r"(?<=[^\n]{50}[a-z,])\n(?=[a-z])")
_ASKING_WORD = (
    r"(?:what|whats|when|where|how|who|can|could|would|will|is|are|do|does|did|may|please|pls)\b"
)
_CLAUSE_END = re.compile(
    rf"""
      (?<=[.?!;])(?<!\bapt\.)(?<!\bmrs\.)(?<!\b[mds][rst]\.)(?<![ap]\.m\.)\s+
    | \n\s*
    | (?<=,)(?<!\balso,)(?<!\bbtw,)(?<!\bplus,)(?<!\boh,)(?<!\bthe\sway,)
      \s(?=(?:and|but|so|also|plus|oh)\b|{_ASKING_WORD})
    | (?<!\band)(?<!\boh)\s(?=(?:and\salso|also\s{_ASKING_WORD}|btw|by\sthe\sway)\b)
    | \s(?=and\s(?:{_ASKING_WORD}|(?:i|we)(?:['’]d|\swould|\swant|\sneed)\b|(?:the|my|our)\s))
    """,
    re.IGNORECASE | re.VERBOSE,
)
_BLANK_LINE = re.compile(r"\n[^\S\n]*\n")
_TURNS = re.compile(
    r"""\W*(?:(?:and|oh)\W+){0,2}(?:also|btw|by\sthe\sway|p\.?s|plus|separately|unrelated|second(?:ly)?,
        |(?:one\s(?:more|other|last)|another|other|second)\s(?:thing|question|matter)|lastly
        |while\s(?:i|we|you)\S*\s(?:have|got|am|are|re|at|writing)|before\si\sforget|\d[.)]
        |on\san?\w*\s(?:\w+\s)?(?:note|matter|topic|subject)|tambi[eé]n|adem[aá]s|otra\scosa
        |aprovecho|por\scierto)(?!\w)""",
    re.IGNORECASE | re.VERBOSE,
)
_ASKS = re.compile(
    rf"""\?|^(?:\W*(?:and|but|so|also|plus|oh|btw|ps|by\sthe\sway)\b)*\W*
        (?:{_ASKING_WORD}|(?:send|tell|remind|confirm)\b)
    | \b(?:please|pls|plz|wonder\w*|wants?|wanted|needs?|interested|tell\sme|send\sme
        |let\s(?:me|us)\sknow|(?:would|['’i]d)\s(?:also\s)?(?:like|love)|(?:can|could)\s(?:you|u|i|we)
        |how\smuch|looking\sfor|hoping\sto|quiero|quisiera|necesito|por\sfavor)\b""",
    re.IGNORECASE | re.VERBOSE,
)


def clipped(text: str) -> str:
    if len(text) > MOST_READ:
        text = f"{text[: MOST_READ * 3 // 4]}\n{text[-MOST_READ // 4 :]}"
    return text.encode(errors="replace").decode().replace("\r\n", "\n").strip()


def whole(subject: str, text: str) -> str:
    return f"{clipped(subject[:MOST_OF_SUBJECT])}\n{clipped(text)}".strip()


def clauses(text: str) -> list[str]:
    """Sentences, cut again where a new request could start."""
    unwrapped = _WRAPPED_LINE.sub(" ", clipped(text))
    return [clause for part in _CLAUSE_END.split(unwrapped) if (clause := part.strip())]


def passages_of(text: str) -> list[list[str]]:
    """The clauses, grouped. A paragraph starts a new passage, as do words such as "also"."""
    passages: list[list[str]] = []
    for paragraph in _BLANK_LINE.split(clipped(text)):
        for at, clause in enumerate(clauses(paragraph)):
            if at == 0 or _TURNS.match(clause):
                passages.append([])
            passages[-1].append(clause)
    return passages


def asks(clause: str) -> bool:
    """Whether it is worded as a question or a wish."""
    return bool(_ASKS.search(clause))


def plain(text: str) -> str:
    """Lower case, without accents or apostrophes, and with one word for any link or address."""
    letters = unicodedata.normalize("NFKD", text.casefold())[: 2 * MOST_READ]
    text = "".join(c for c in letters if c not in "'’" and not unicodedata.combining(c))
    return " ".join(_RULED_LINE.sub(r"\1", _ADDRESS.sub("email", _LINK.sub("link", text))).split())


def grams(text: str) -> tuple[set[str], set[str]]:
    """Words with pairs of words, and runs of letters, which survive a typo."""
    words = ["0" * min(len(w), 4) if w.isdigit() else w[:24] for w in _WORD.findall(plain(text))]
    pairs = {f"{first} {second}" for first, second in pairwise(words)}
    padded = [f"<{word}>" for word in set(words)]
    runs = {f"#{w[at : at + n]}" for w in padded for n in (3, 4, 5) for at in range(len(w) - n + 1)}
    return {*words, *pairs}, runs
