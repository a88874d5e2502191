"""A mail cut into clauses, with what a command needs to know of its surroundings."""

import re
from dataclasses import dataclass

from steward.desks.budget.gate.vocabulary import bare, plain

_CLAUSE = re.compile(r"(?P<words>(?:[^\n.!?;,:]|(?<=\d)[.,:](?=\d))+)(?P<end>[.!?;,:]*)")
_AFTER_A_DASH = re.compile(r"(?m)(?<!\w)[-–—] ?(\w{1,30})[. ]{0,3}$")
_QUOTE_MARKS = re.compile(r"""[>|~"“”„«»❌🚫]|(?<!\w)'|'(?!\w)""")


@dataclass(frozen=True, slots=True)
class Clause:
    words: str
    """In lower case, with no punctuation."""
    end: str
    sentence: int
    """Clauses that only a comma or a colon parts have the same one."""
    is_quoted: bool
    follows_a_dash: bool
    """It is one word that ends its line, as a name in a signature does."""
    capitalised: frozenset[str]
    """Those of its words that the mail writes with a capital."""

    @property
    def is_question(self) -> bool:
        return "?" in self.end

    @property
    def is_firm(self) -> bool:
        return not (self.is_quoted or self.is_question or ".." in self.end)


def clauses_in(text: str) -> list[Clause]:
    # Some clients spell a link out when a line is copied from our HTML part.
    lowered = re.sub(r"<mailto:[^>\s]{0,2000}>", "", plain(text)).replace("？", "?")
    lowered = re.sub(r"(?<=\bapply):(?= [abc]\b)", "", lowered)
    lowered = re.sub(r"(?<=apply [abc] )<(\w{4,32})>", r"\1", lowered)
    lowered = re.sub(r"\n\s*(?=\?(?!\?))", "", re.sub(r" [-–—]+ ?(?=[a-z])", ". ", lowered))
    clauses, sentence = [], 0
    dashed = set(_AFTER_A_DASH.findall(plain(text)))
    capitals = frozenset(plain(word) for word in re.findall(r"\w+", text) if word[0].isupper())
    for match in _CLAUSE.finditer(lowered):
        if words := bare(match["words"]):
            is_quoted = bool(_QUOTE_MARKS.search(match["words"].replace("->", "")))
            looks = (is_quoted, words in dashed, capitals.intersection(words.split()))
            clauses.append(Clause(words, match["end"], sentence, *looks))
        ends_its_line = lowered[match.end() :].lstrip(" ").startswith("\n")
        sentence += match["end"] not in (",", ":") or (match["end"] == "," and ends_its_line)
    return clauses
