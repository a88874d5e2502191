"""One spelling for each way of naming a time, so that the patterns after it can be few."""

import re
import unicodedata
from collections.abc import Callable

from steward.language.result_cache import remembered
from steward.language.typos import slips_of

LONGEST = 12_000
"""Characters read. Nobody arranges a visit further down than that."""

WEEKDAYS = ("monday", "tuesday", "wednesday", "thursday", "friday", "saturday", "sunday")
WEEKDAY = f"(?:{'|'.join(WEEKDAYS)})"
MONTHS = (
    *("january", "february", "march", "april", "may", "june"),
    *("july", "august", "september", "october", "november", "december"),
)
MONTH = f"(?:{'|'.join(MONTHS)})"

_MARKS = str.maketrans("’‘`–—‑\t\xa0", "'''---  ", "¿¡*_\r")
_ABBREVIATED = (
    r"mon|tues?|weds?|thu(?:rs?)?|fri|sat|sun|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec"
)
# Capitals tell a full stop from the dot of "p.m." or "Thurs.", and a wrapped line from a new one.
_LAYOUT = (
    (
        rf"(?i)\b({_ABBREVIATED}|approx|appt|apt|inv|exp|no(?=\. ?\d))\.(?= ?(?-i:[\da-z(@,]))",
        r"\1",
    ),
    (rf"(?i)\b({_ABBREVIATED})\.(?= (?:{_ABBREVIATED}|may))", r"\1"),
    (rf"(?i)(?<![a-z])([ap])\. ?m\b(?:\.(?= ?(?:(?-i:[\da-z(,?-])|{_ABBREVIATED})))?", r"\1m"),
    (r"(?<=[^\n]{50}[^.?!\n])\n(?![^\n:]{1,30}: |[-\n])|(?<=:)\n|(?<=[a-z])\n(?=[a-z])", " "),
)
_SPELLINGS = {
    "monday": "mon lunes",
    "tuesday": "tue tues teusday tusday martes",
    "wednesday": "wed weds wensday wednsday wendsday wedensday miercoles",
    "thursday": "thu thur thurs thrusday thurday thursady jueves",
    "friday": "fri firday viernes",
    "saturday": "saterday sabado",
    "sunday": "domingo",
    "january": "jan enero",
    "february": "feb febuary febrero",
    "march": "mar marzo",
    "april": "apr abril",
    "may": "mayo",
    "june": "jun junio",
    "july": "jul julio",
    "august": "aug agosto",
    "september": "sep sept septiembre",
    "october": "oct octubre",
    "november": "nov noviembre",
    "december": "dec diciembre",
    "tomorrow": "tmrw tmr tmw tomorow tommorow tommorrow tomoro 2morrow",
    "today": "hoy",
    "12:00pm": "noon midday mediodia noonish",
    "can't": "cant cannot",
    "won't": "wont",
    "doesn't": "doesnt",
    "don't": "dont",
    "i'm": "im",
    "please": "pls plz",
    "available": "avaliable availible avalible avaiable availabe",
    "apartment": "appartment",
    "still": "stil",
    "you": "u",
    "until": "till til hasta",
    "through": "thru",
    "between": "btwn entre",
    "but": "pero",
    "2": "two dos",
    "3": "three tres",
    "4": "four cuatro",
    "5": "five cinco",
    "6": "six seis",
    "7": "seven siete",
    "8": "eight ocho",
    "9": "nine nueve",
    "10": "ten diez",
    "11": "eleven",
    "12": "twelve doce",
}
_OFTEN_MISTYPED = (
    "tuesday wednesday thursday saturday tomorrow morning afternoon weekend january february "
    "september october november december available availability bedroom bedrooms bathroom "
    "bathrooms apartment apartments studio vacancy vacancies reschedule schedule cancel "
    "appointment interested deposit utilities application laundry"
)
_WORDS = slips_of(_OFTEN_MISTYPED)
_WORDS |= {word: usual for usual, words in _SPELLINGS.items() for word in words.split()}
_MINUTES = {"half": 30, "quarter": 15, "thirty": 30, "fifteen": 15, "media": 30, "cuarto": 15}
_ORDINALS = "first second third fourth fifth sixth seventh eighth ninth tenth eleventh twelfth"
_ORDINAL = _ORDINALS.replace(" ", "|")


def _around_the_hour(found: re.Match[str]) -> str:
    minutes, hour = _MINUTES.get(found[1]) or int(found[1]), int(found[3])
    if found[2] in ("past", "after"):
        return f"{hour}:{minutes:02}"
    return f"{hour - 1 or 12}:{60 - minutes:02}"


def _numbered_day(found: re.Match[str]) -> str:
    return f"{found[1]}{_ORDINALS.split().index(found[2]) + 1}th"


_PHRASES: tuple[tuple[str, str | Callable[[re.Match[str]], str]], ...] = (
    (r"\b(?:https?://|www\.)\S+|(?<!\S)[^\s@]+@[a-z][\w-]*\.[\w.-]*\w", "link"),
    (r"(?<![\d/:-])(?:\(?\d{3}\)?[ .-]?)?\d{3}[.-]\d{4}\b", "phone"),
    (r" ?@ ?", " at "),
    (r"\b(?:good|buen[oa]s) (?:morning|afternoon|evening|day|dias|tardes|noches)\b", "hello"),
    (r"(?m)^(?:morning|afternoon|evening)(?=(?: \w+)?[,!])", "hello"),
    (r"\b(?:have|enjoy) (?:a |your |the )(?:\w+ )?(?:weekend|week|evening|afternoon)\b", "bye"),
    (rf"\bhappy {WEEKDAY}\b", "hello"),
    (r"(?<!\bi )(?<!\bwe )(?<!\bhas )(?<!\bit )\bsat\b", "saturday"),
    (r"\b(on|this|next|or|and|about|saturday)([ /-])sun\b(?! ?room| deck)", r"\1\2sunday"),
    (r"\bsun(?=,? (?:at |\d|morning|afternoon))", "sunday"),
    (r"\b(?:por|en|de) la manana\b", "in the morning"),
    (r"\b(?:por|en|de) la tarde\b", "in the afternoon"),
    (r"\b(?:por|en|de) la noche\b", "in the evening"),
    (r"\besta tarde\b", "this afternoon"),
    (r"\besta manana\b", "this morning"),
    (r"\bpasado manana\b", "day after tomorrow"),
    (r"\bmanana\b", "tomorrow"),
    (r"\b(?:la )?(?:proxima semana|semana (?:que viene|proxima))\b", "next week"),
    (r"\besta semana\b", "this week"),
    (r"\bfin de semana\b", "weekend"),
    (r"\bcualquier dia\b", "any day"),
    (rf"\b(?:el )?proximo (?={WEEKDAY})", "next "),
    (rf"\b(?:el|este) (?={WEEKDAY}|\d\d? de {MONTH})", "on "),
    (rf"(?<=\d) de (?={MONTH})", "th of "),
    (r"\blas once\b", "las 11"),
    (r"\ba la una\b", "a las 1"),
    (r"\bdespues de las?\b", "after"),
    (r"\bantes de las?\b", "before"),
    (r"\b(between|until) las?\b", r"\1"),
    (r"\b(?:(?:a|para) las?|al)(?= \d)", "at"),
    (r"\by las(?= \d)", "and"),
    (r"\bo(?= on | at | tomorrow)", "or"),
    (r"\bno (?:puedo|podemos|podre|voy a poder)\b", "can't"),
    (r"\b(?:don't|do not) think (?:that )?(?:i|we)(?: can| could| will|'ll)\b", "can't"),
    (r"\b(at|around|past|to|after|before|until|or) one\b(?= ?(?:$|[.,?!]|on |ish|tom))", r"\1 1"),
    (r"\bone(?=[ -](?:pm|o'? ?clock|thirty|fifteen|forty|in the afternoon))", "1"),
    (r"\b12 12:00pm", "12:00pm"),
    (r"\b(half|quarter|10|20(?= past)) (past|after) (\d\d?)(?::00)?(?!\d)", _around_the_hour),
    (r"\b(quarter) (to|until|of|before) (\d\d?)(?::00)?(?!\d)", _around_the_hour),
    (
        r"\b(\d\d?)(?: y |[ -])(thirty|fifteen|media|cuarto)\b",
        lambda found: f"{found[1]}:{_MINUTES[found[2]]}",
    ),
    (r"\b(\d\d?)[ -]forty[ -]5\b", r"\1:45"),
    (r"\b(\d\d?)[ .]?([0-5]\d) ?(?=[ap]m\b)", r"\1:\2"),
    (rf"\b((?:at|around|{WEEKDAY}|tomorrow) [012]?\d)[ .]?(00|15|30|45)\b(?![.,]?\d)", r"\1.\2"),
    (rf"\b(\d\d? {MONTH},?(?: at)?) ([01]\d)(00|15|30|45)\b(?![.,]?\d)", r"\1 \2:\3"),
    (r"\bhalf (\d\d?)\b(?=,? (?:on|in the|tomorrow|today|\w+day)\b| ?(?:$|[.?!](?!\d)))", r"\1:30"),
    (r"\b(\d\d?)h([0-5]\d)\b", r"\1:\2"),
    (r"\b(\d\d?) ?o'? ?clock\b", r"\1:00"),
    (r"\b(\d\d?(?::\d\d)?)(?: ?([ap])m|(p))\b", r"\1\2\3m"),
    (r"\b(\d\d?)[ -]?ish\b", r"\1:00"),
    (r"(:\d\d|[ap]m)[ -]?ish\b", r"\1"),
    (rf"\b({MONTH} (?:the )?|{WEEKDAY},? the )({_ORDINAL})\b(?! thing| one)", _numbered_day),
    (rf"\b()({_ORDINAL})(?= of {MONTH})", _numbered_day),
)


@remembered
def respelled(text: str) -> str:
    """Lower case, without accents, links or phone numbers. Spanish times become English ones."""
    text = unicodedata.normalize("NFKD", text[:LONGEST].translate(_MARKS))
    text = "".join(letter for letter in text if not unicodedata.combining(letter))
    text = "\n".join(" ".join(line.split()) for line in text[:LONGEST].split("\n"))
    for pattern, usual in _LAYOUT:
        text = re.sub(pattern, usual, text)
    text = re.sub(r"[\w']+", lambda word: _WORDS.get(word[0], word[0]), text.casefold())
    for pattern, phrase in _PHRASES:
        text = re.sub(pattern, phrase, text)
    return text


def either(*alternatives: str) -> re.Pattern[str]:
    """Matches any one of them in respelled text, beginning and ending between words."""
    return re.compile(rf"(?<!\w)(?:{'|'.join(alternatives)})(?:(?<!\w)|(?!\w))")
