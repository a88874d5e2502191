"""What a tenant says to a renewal offer."""

import re
from collections.abc import Sequence
from decimal import Decimal

from steward.desks.property.reading.plain import after, before, plain
from steward.desks.property.reading.sentences import is_question, sentences
from steward.desks.property.reading.words import terms


def terms_named(text: str) -> tuple[int, ...]:
    """Return each length of lease that is named, in months. Month-to-month is 1."""
    named = (months for sentence in sentences(text) for _, months in _terms(plain(sentence)))
    return tuple(dict.fromkeys(named))


def term_chosen(text: str, months: Sequence[int]) -> int | None:
    """Return the one of `months` that is chosen. Asking about a term does not choose it."""
    chosen: set[int] = set()
    for sentence in sentences(text):
        for clause in _clauses(sentence):
            chosen |= _chosen_in(clause, months)
    if len(chosen) != 1 or not chosen <= set(months) or declines_renewal(text):
        return None
    return chosen.pop()


def haggles(text: str, offered: Sequence[Decimal]) -> bool:
    """Whether it names another price, objects to ours or sets a condition."""
    for said in (terms.OTHER_HOMES.without(plain(sentence)) for sentence in sentences(text)):
        if any(not terms.NEGATED.search(before(found)) for found in terms.HAGGLING.every(said)):
            return True
        if any(_is_another_price(found, offered) for found in terms.SUM.finditer(said)):
            return True
    return False


def declines_renewal(text: str) -> bool:
    return any(
        not terms.NEGATED.search(before(found)) and not terms_named(after(found, 24))
        for said in _decisions(text)
        for found in terms.DECLINING.every(said)
    )


def accepts(text: str) -> bool:
    """Whether it wants to renew and names no term."""
    if terms_named(text) or declines_renewal(text):
        return False
    found = (found for said in _decisions(text) for found in terms.ACCEPTING.every(said))
    return any(not terms.NEGATED.search(before(one)) for one in found)


def _clauses(sentence: str) -> list[str]:
    """Part a statement from the question that follows it."""
    return re.split(
        (
            r"(?i)(?:[,;]| but| and| -) (?=(?:but |and )?(?:can|could|when|what|how|is|do|does"
            r"|where) )"
        ),
        sentence,
    )


def _decisions(text: str) -> list[str]:
    clauses = (clause for sentence in sentences(text) for clause in _clauses(sentence))
    said = (plain(clause) for clause in clauses if not is_question(clause))
    return [words for words in said if not terms.UNDECIDED.search(words)]


def _terms(said: str) -> list[tuple[re.Match[str], int]]:
    return [
        (found, _length(found))
        for found in terms.TERM.every(said)
        if not terms.NO_TERM_AHEAD.search(before(found))
        and not terms.NO_TERM_BEHIND.search(after(found))
    ]


def _length(found: re.Match[str]) -> int:
    if found["months"] or found["years"]:
        return _number(found["months"]) if found["months"] else 12 * _number(found["years"])
    return {"monthly": 1, "eighteen": 18, "half": 6, "year": 12}[found.lastgroup or "year"]


def _number(word: str) -> int:
    return terms.NUMBERS.get(word) or int(word)


def _chosen_in(clause: str, months: Sequence[int]) -> set[int]:
    said = plain(clause)
    if terms.MUSING.search(said) or (is_question(clause) and not terms.ASKS_TO_HAVE.search(said)):
        return set()
    named = _terms(said)
    if (
        not terms.CHOOSING.search(said)
        and len(terms.FILLER.without(terms.TERM.without(said, ""), "").split()) > 2
    ):
        return set()
    named = [
        (found, length) for found, length in named if not terms.SET_ASIDE.search(before(found))
    ]
    if not named and months:
        bare = [(found, _number(found[0])) for found in terms.BARE_NUMBER.every(said)]
        named = [(found, number) for found, number in bare if number in months and number > 1]
        named += [
            (found, (max if found["long"] else min)(months))
            for found in terms.BY_LENGTH.every(said)
        ]
    return {length for found, length in named if not terms.SET_ASIDE.search(before(found))}


def _is_another_price(found: re.Match[str], offered: Sequence[Decimal]) -> bool:
    amount = Decimal(found[2].replace(",", "") + (found[3] or "")) * (1000 if found[4] else 1)
    if amount in offered or terms.RECALLING.search(before(found)):
        return False
    is_like_a_rent = any(rent / 2 <= amount <= rent * Decimal("1.2") for rent in offered)
    if found[1] or found[4] or found[5]:
        return is_like_a_rent or bool(re.match(r"off|less|lower|cheaper", after(found)))
    return is_like_a_rent and bool(terms.PROPOSING.search(before(found)))
