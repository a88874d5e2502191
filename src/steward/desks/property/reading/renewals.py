"""What a tenant says to a renewal offer."""

import re
from collections.abc import Sequence
from decimal import Decimal

from steward.desks.property.reading.plain import after, any_of, before, plain
from steward.desks.property.reading.sentences import is_question, sentences

_NUMBERS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen",
        "un dos tres cuatro cinco seis siete ocho nueve diez once doce",
    )
    for number, word in enumerate(words.split(), 1)
} | {"twenty four": 24}
_NUMBER = rf"\d\d?|twenty four|{'|'.join(_NUMBERS)}"
_MONTHS = r"months?|mos?|mths?|meses"
_TERM = any_of(
    r"(?P<monthly>month (?:to|2|by) month|mtm|m2m|monthly (?:option|lease|one|term)|go monthly"
    r"|mes a mes)",
    r"(?P<eighteen>(?:a |one )?year and a half|1\.5 years?|ano y medio)",
    r"(?P<half>half (?:a )?year|medio ano)",
    rf"(?<!\$ )(?P<months>{_NUMBER})(?: ?(?:{_MONTHS})"
    rf"|(?= (?:or|and|vs|to|o|,) (?:the )?(?:{_NUMBER}) (?:{_MONTHS})))",
    rf"(?P<years>{_NUMBER}) ?(?:years?|yrs?|anos?)",
    r"(?P<year>(?:the|a|another|full|otro|el) (?:year|ano)|year ?long|annual|yearly|anual)",
)
_NO_TERM_AHEAD = any_of(
    r"(?:in|within|last|past|every|per|of(?<!instead of)(?<!term of)(?<!lease of)|hace)$",
    r"(?:lived|been|living|tenants?|residents?)(?: \w+){0,3}$",
)
_NO_TERM_BEHIND = any_of(r"^(?:ago|old|from now|free|notice|rent|of rent|left|pasado)")
_BARE_NUMBER = any_of(rf"(?<!\$ )(?:{_NUMBER})(?= (?:one|option|please|instead|then|it is|,)|$)")
_BY_LENGTH = any_of(r"(?P<long>longer|longest)|shorter|shortest")
_SET_ASIDE = any_of(
    r"(?:instead of|rather than|not|from|than|over|en (?:vez|lugar) del?|not (?:want|do|need|take)"
    r"|(?:chose|picked|said|selected|asked for))(?: (?:the|a|my))?$"
)
_CHOOSING = any_of(
    r"take|taking|go(?:ing)? (?:with|for|month)|choose|pick|select|prefer|want|like|accept|opt|do",
    r"switch|change|sign|renew|put (?:me|us)|make (?:it|that)|lock in|works?|please|stay|keep|yes",
    r"ok|(?:is|sounds|be) (?:good|fine|great|best|perfect)|it is$|instead|decided|send|quiero",
    r"queremos|prefiero|elijo|acepto|tomo|cambi\w+|renovar|me quedo|por favor",
)
_MUSING = any_of(
    r"how much|what|price|cost|rate|rent (?:be|for)|if (?:i|we)|thinking|considering|leaning|maybe",
    r"might|not sure|deciding|whether|to (?:know|ask|think|see|hear)|do you (?:offer|have|do)",
    r"is there|available|cuanto|precio|tal vez|probably|either|options|details",
)
_ASKS_TO_HAVE = any_of(
    r"(?:can|could|may) (?:i|we) (?:please |just |still )?(?:take|have|do|get|go|switch|change"
    r"|sign|renew)",
    r"(?:can|could|would|will) you (?:please )?(?:switch|change|put|sign|make|move|send|renew)",
    r"(?:possible|ok|too late) to (?:switch|change)|(?:puedo|podemos|pueden?) cambiar\w*",
)
_HAGGLING = any_of(
    r"too (?:high|much|expensive|steep|big)|wiggle|negotia\w+|flexib\w+|discount\w*",
    r"counter(?: ?offer)?$",
    r"(?:bit|little|pretty|quite|seems?|is|really|very) (?:high|steep|much|pricey)|counter ?offer",
    r"(?:lower|reduce|drop|bring down|freeze|match|waive) (?:the|my|it|that|this|our)|come down",
    r"(?:lower|better|reduced) (?:rent|rate|price|deal|offer)|(?:do|go) (?:any )?(?:better|lower)",
    r"meet (?:me |us )?(?:in the middle|half ?way)|split the difference|best you can",
    r"can not afford|(?:keep|stay|renew|sign)\w* ~~ (?:same|current|old) (?:rent|rate|price)",
    r"keep ~ rent ~ (?:same|is|at)|(?:no|without (?:the|an|any)|smaller) (?:rent )?increase",
    r"free (?:month|parking)|month free|throw in",
    r"(?:renew|sign|stay|take|accept|do|yes|months?|year) ~~ "
    r"(?:if you(?! (?:need|have|can send|send))|only if|as long as|provided|on (?:the )?condition"
    r"|if the|if (?:i|we) (?:can )?get)",
    r"if you ~~ (?:i|we) (?:will|would) (?:renew|sign|stay|take)",
    r"(?:out of|over|above) (?:my|our) budget|muy (?:caro|alto)|demasiado|descuento|rebaja\w*",
    r"bajar|negociar",
)
_SUM = re.compile(r"(\$ )?\b(\d{1,3}(?:,\d{3})+|\d{1,6})(\.\d\d?)?\b( dollars| bucks| %)?")
_PROPOSING = any_of(
    r"(?:do|about|take|accept|consider|for|at|offer|pay|to|it|afford|be|say|por|en|of|around)$"
)
_RECALLING = any_of(
    r"(?:currently|now|paying|from|current \w+ (?:is|of)|deposit \w+|fee \w+)(?: \w+)?$"
)
_DECLINING = any_of(
    r"not(?: (?:be|going to|planning|plan|to|on|want|wish|intend|interested in|looking)){0,3} "
    r"(?:renew(?:ing)?|stay(?:ing)?|extend(?:ing)?|re ?sign(?:ing)?)|non ?renewal|declin(?:e|ing)",
    r"(?:am|are|be|will|to|on) (?:moving(?! forward| ahead)|move(?= out| away)|leaving|vacat\w+)",
    r"(?:will|going to|to) pass|no thanks?|decided against|(?:found|bought) (?:a|another) (?:new )?"
    r"(?:place|house|apartment|home)|let ~ lease (?:end|expire|lapse)",
    r"no (?:voy a|vamos a|quiero|queremos) renovar|no renovar\w+|(?:me|nos) (?:\w+ a )?mud\w+",
)
_UNDECIDED = any_of(
    r"if|unless|whether|might|may|maybe|thinking|considering|not sure|otherwise|or(?! not)|before"
)
_ACCEPTING = any_of(
    r"(?:like|love|want|wish|plan|planning|ready|happy|going|decided|intend|glad) to "
    r"(?:renew|stay|extend|re ?sign|sign)",
    r"(?:will|am|are|will be|let us|please) (?:renew(?:ing)?|stay(?:ing)?)",
    r"(?:i|we) (?:will )?accept|(?:sign|count) (?:me|us) (?:up|in)|(?:i|we) will take it",
    r"let us do it|^(?:yes|yeah|yep|sure|si|deal)(?: please| , |$)(?:\S+ ?){0,3}$|^yes$|go ahead",
    r"send ~ (?:lease|paperwork)|(?:quiero|queremos|gustaria|deseo|voy a|vamos a) renovar|acepto",
)
_NEGATED = any_of(r"(?:not|no|never)(?: \w+){0,2}$")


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
    for said in map(plain, sentences(text)):
        if any(not _NEGATED.search(before(found)) for found in _HAGGLING.every(said)):
            return True
        if any(_is_another_price(found, offered) for found in _SUM.finditer(said)):
            return True
    return False


def declines_renewal(text: str) -> bool:
    return any(
        not _NEGATED.search(before(found)) and not terms_named(after(found, 24))
        for said in _decisions(text)
        for found in _DECLINING.every(said)
    )


def accepts(text: str) -> bool:
    """Whether it wants to renew and names no term."""
    if terms_named(text) or declines_renewal(text):
        return False
    found = (found for said in _decisions(text) for found in _ACCEPTING.every(said))
    return any(not _NEGATED.search(before(one)) for one in found)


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
    return [words for words in said if not _UNDECIDED.search(words)]


def _terms(said: str) -> list[tuple[re.Match[str], int]]:
    return [
        (found, _length(found))
        for found in _TERM.every(said)
        if not _NO_TERM_AHEAD.search(before(found)) and not _NO_TERM_BEHIND.search(after(found))
    ]


def _length(found: re.Match[str]) -> int:
    if found["months"] or found["years"]:
        return _number(found["months"]) if found["months"] else 12 * _number(found["years"])
    return {"monthly": 1, "eighteen": 18, "half": 6, "year": 12}[found.lastgroup or "year"]


def _number(word: str) -> int:
    return _NUMBERS.get(word) or int(word)


def _chosen_in(clause: str, months: Sequence[int]) -> set[int]:
    said = plain(clause)
    if _MUSING.search(said) or (is_question(clause) and not _ASKS_TO_HAVE.search(said)):
        return set()
    terms = _terms(said)
    if not _CHOOSING.search(said) and len(_TERM.without(said).split()) > 4:
        return set()
    if not terms and months:
        bare = [(found, _number(found[0])) for found in _BARE_NUMBER.every(said)]
        terms = [(found, number) for found, number in bare if number in months and number > 1]
        terms += [
            (found, (max if found["long"] else min)(months)) for found in _BY_LENGTH.every(said)
        ]
    return {length for found, length in terms if not _SET_ASIDE.search(before(found))}


def _is_another_price(found: re.Match[str], offered: Sequence[Decimal]) -> bool:
    amount = Decimal(found[2].replace(",", "") + (found[3] or ""))
    if amount in offered or _RECALLING.search(before(found)):
        return False
    is_like_a_rent = any(rent / 2 <= amount <= rent * Decimal("1.2") for rent in offered)
    if found[1] or found[4]:
        return is_like_a_rent or bool(re.match(r"off|less|lower|cheaper", after(found)))
    return is_like_a_rent and bool(_PROPOSING.search(before(found)))
