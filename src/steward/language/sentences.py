"""Cutting a mail into sentences, and telling which of them ask something."""

import re

from steward.language.normalising import any_of, plain, word_set

WRAPPED_FROM = 55
"""A line this long that stops short of a full stop was probably broken by the mail client."""

_BULLET = re.compile(r"(?:[-*•–·]+|\(?\d{1,2}[.)]|\(?[a-z]\))\s+")
_LABEL = re.compile(r"[A-Z][\w -]{1,25}:")
_STOP = re.compile(r"(?<![.!?…])[.!?…]++[\"'”’)]*+(?: |(?<=[a-z]{2}[.!?])(?=[A-Z][a-z]* ))")
_LAST_WORD = re.compile(r"[\w.]*$")
_BEFORE_A_NAME = word_set(
    "mr mrs ms dr sr sra srta jr mt e.g i.e vs approx appt bldg dept attn p.s sq"
)
_BEFORE_A_NUMBER = word_set(
    "apt apto depto no ste rm fl ext jan feb mar apr jun jul aug sep sept oct nov dec"
)
_MAY_END = word_set(
    "a.m p.m am pm etc st ave rd blvd ft mo mos yr inc co u.s a.c min hr hrs mon tue tues wed thu "
    "thur thurs fri sat sun"
)
_CARRIES_ON = re.compile(
    r"[a-z\d(]|(?:Mon|Tues|Wednes|Thurs|Fri|Satur|Sun)day\b(?! (?:is|works|would))"
    r"|[ECMP][SD]?T\b|Apt\b"
)
_LEFT_HANGING = any_of(
    "(?:the|a|an|of|to|in|on|at|for|and|or|but|my|our|is|are|with|from|like|that|if|de|la|el|y)$"
)

_LEAD_IN = (
    r"(?:(?:hi|hello|hey|hola|dear|good \w+)(?: \w+){0,2} , |(?:hi|hello|hey|hola|also|and|but|so"
    r"|ok|okay|oh|btw|well|then|plus|lastly|finally|thanks|sorry|quick question|ps|y|,) ){0,4}"
)
_AUXILIARY = "is|are|am|was|were|do|does|did|can|could|will|would|should|may|has|have|shall"
_SUBJECT = "i|we|you|u|it|there|they|he|she|this|that|my|our|your|anyone|someone|somebody|anybody"
_ASKS = any_of(
    rf"^{_LEAD_IN}(?:is|are|does|did|can|could|should|shall) (?!not |do\b|be |come |wait\b)\S+ \S+",
    rf"(?:^{_LEAD_IN}|, (?:and |also |but |so )?)(?:am|was|were|will|would|may|has|is|are|does|did"
    rf"|can|could|should)(?: not)? (?:{_SUBJECT})",
    rf"(?:^{_LEAD_IN}|, (?:and |also |but |so )?)(?:do|have)(?: not)? (?:i|we|you|u|they)",
    rf"^{_LEAD_IN}(?:will|would|do|has) (?:the|any|all) \S+ \S+",
    rf"(?:^{_LEAD_IN}|, (?:and |also )?)(?:when|where|why|who|how|what|which) (?:{_AUXILIARY})",
    rf"^{_LEAD_IN}(?:how (?:much|many|long|soon|far|big|about|often|late|early)|(?:what|which) "
    rf"(?!a |an |i |we |you )(?:\S+ ){{1,3}}(?:{_AUXILIARY})|what about"
    r"|any (?:chance|news|updates?|word|idea|way|availability|openings?))",
    r"wondering|i wonder|curious (?:if|whether|about|what|how)",
    r"(?:like|love|want|wanted|need) to (?:know|ask|find out|check (?:if|whether)"
    r"|confirm (?:if|whether))",
    r"tell (?:me|us)",
    r"let (?:me|us) know(?! if (?:you (?:need|have any (?:other |more |further )?questions)"
    r"|(?:there is )?anything))",
    r"lmk|please (?:advise|confirm|clarify)|(?:a|quick|one) question|my question is",
    rf"^{_LEAD_IN}(?:cuant[oa]s?|cual(?:es)?|donde|a que hora|puedo|podemos|podrian?|aceptan"
    r"|tienen|se puede)",
    r"(?:quisiera|quiero|queria|gustaria|necesito) saber|me (?:puede|podria)n?",
)
_NEXT_QUESTION = re.compile(
    r"(?i)(?:[,;]? (?:and|also|plus|y|but)(?: also| if so)?,?|[,;]) (?=(?:is|are|do|does|can|could"
    r"|would|will|what|what's|whats|how|when|where|whether|if (?:you|there|it)|aceptan|cuanto) )"
)
_GREETING = re.compile(
    r"\s*(?:hi|hello|hey|dear|good (?:morning|afternoon|evening))(?: \w+){0,2} ?[,.!\n]\s*", re.I
)


def sentences(text: str) -> list[str]:
    """Return the sentences in order, each on one line. An item of a list is a sentence."""
    return [sentence for passage in _passages(text) for sentence in _split(passage)]


def is_question(sentence: str) -> bool:
    """Whether it asks something, with a question mark or without."""
    if "¿" in sentence or re.search(r"\?(?!\w+=)", sentence):
        return True
    return bool(_ASKS.search(plain(sentence)))


def question_parts(sentence: str) -> list[str]:
    """Cut a sentence where a further question starts. Each that asks keeps the question mark."""
    *first, last = (part.strip(" ,;") for part in _NEXT_QUESTION.split(sentence))
    return [*(part + "?" * (last.endswith("?") and is_question(part)) for part in first), last]


def without_greeting(text: str) -> str:
    greeting = _GREETING.match(text)
    return text[greeting.end() if greeting else 0 :].strip()


def _passages(text: str) -> list[str]:
    """Return the lines, with those that were only wrapped put together again."""
    passages: list[list[str]] = []
    above = ""
    for raw in text.splitlines():
        line = " ".join(raw.split())
        if bullet := _BULLET.match(line):
            passages.append([line[bullet.end() :]])
        elif line and _runs_on(above, line):
            passages[-1].append(line)
        elif line:
            passages.append([line])
        above = line
    return [" ".join(lines) for lines in passages]


def _runs_on(above: str, line: str) -> bool:
    if not above or _LABEL.match(line):
        return False
    if len(above) >= WRAPPED_FROM and not line[0].isupper():
        return True
    return above[-1].isalpha() and bool(_LEFT_HANGING.search(plain(above[-12:].split()[-1])))


def _split(passage: str) -> list[str]:
    found, start = [], 0
    for stop in _STOP.finditer(passage):
        before = passage[max(start, stop.start() - 12) : stop.start()]
        if stop[0].strip() != "." or _ends_here(before, passage[stop.end() : stop.end() + 24]):
            found.append(passage[start : stop.end()].strip())
            start = stop.end()
    found.append(passage[start:].strip())
    return [sentence for sentence in found if sentence]


def _ends_here(before: str, after: str) -> bool:
    last = _LAST_WORD.search(before)
    word = last[0].lower().lstrip("0123456789") if last else ""
    if word in _BEFORE_A_NAME:
        return False
    if word in _BEFORE_A_NUMBER:
        return not re.match(r"#|[A-Z]?-?\d|[A-H]\b(?! [a-z])", after)
    return not (word in _MAY_END and _CARRIES_ON.match(after))
