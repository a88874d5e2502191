"""Sorts a renter's questions by where the answer is to be found."""

import re
from collections.abc import Iterator
from dataclasses import dataclass
from datetime import datetime
from enum import Enum, auto
from itertools import pairwise

from steward.desks.property.leasing.needs import BEDROOM
from steward.desks.property.leasing.times.spelling import LONGEST, MONTH, respelled
from steward.desks.property.leasing.wishes import is_arranging
from steward.desks.property.reading.sensitive import topics_in
from steward.desks.property.reading.sentences import is_question, sentences


class About(Enum):
    VACANCY = auto()
    RENT = auto()
    SIZE = auto()
    ROOMS = auto()
    TOUR = auto()
    THEIR_TOUR = auto()
    TOUR_LENGTH = auto()
    PLACE = auto()
    OTHER = auto()
    """For a policy or, failing that, a person."""


@dataclass(frozen=True, slots=True)
class Question:
    words: str
    about: About


PETS = re.compile(
    r"\b(?:pets?|dogs?|cats?|pupp(?:y|ies)|kittens?|animals?|breeds?|mascotas?|perros?|gatos?)\b",
    re.IGNORECASE,
)
_HOME = (
    rf"(?:\w*{BEDROOM}|units?|apartments?|apts?|flats?|studios?|places?|homes?|house|rentals?|condo"
    r"|propert(?:y|ies)|listing|rooms?|one|\d+[a-z]|(?:de|a)partamentos?)\b"
)
_IT = rf"(?:(?:it|this|that|they|these|those|any\w*|some\w*|either|both|what|else)\b|{_HOME})"
# No record speaks of these, so a question that names one is never answered by the listing alone.
SUBJECTS = re.compile(
    rf"{PETS.pattern}|\b(?:park\w*|garage|laundry|washer|dryer|dishwasher|utilit\w+|heat\w*|water"
    rf"|gas"
    r"|electric\w*|internet|wi-?fi|cable|trash|deposits?|fees?|appl(?:y|ication)\w*|credit|income"
    r"|co-?sign\w*|guarantor|(?<!to )(?<!for )leases?|month[ -]to[ -]month|short[ -]term|subl\w+"
    r"|(?:un)?furnished|balcon\w+|patio|yard|pool|gym|storage|elevator|stairs|floors?|a/c"
    r"|air con\w+|smok\w+|photos?|pictures?|pics|videos?|virtual\w*|zoom|facetime|self[ -]guided"
    r"|includ\w+|negotia\w+|discounts?|specials?|flexib\w+|lower|wait(?:ing)? ?list|insurance"
    r"|bring|id|bus|transit|carpet\w*|hardwood|renovated|kitchen|closets?|hold|increase|due"
    r"|requirements?|estacionamiento|deposito|incluye\w*)\b"
)
_COURTESY = re.compile(
    r"\bhow (?:are you|is it going|'s it going)|^(?:\w+ ){0,2}questions?\W*$"
    r"|\ba (?:\w+ ){0,2}questions?\W*$|^(?:\w+,? ){0,3}(?:let (?:me|us) know|lmk|advise|confirm"
    r"|help(?: me| us)?|get back to me)(?: (?:please|asap|thanks|soon|when you can|either way"
    r"|with (?:this|that)|out))*\W*$|\b(?:does|would|will|is|if) (?:that|this|either"
    r"|it)(?: time)? (?:work|(?:be )?(?:ok|possible|alright|fine)|suit)|\bunsubscribe"
    r"|\bwas this (?:\w+ )?helpful|^(?:hello|hi|hey|ok|right|please)\W*$"
)
_LEANS = re.compile(
    r"^(?:is|would|will) (?:that|this) (?:be )?(?:ok|okay|alright|all right|fine|allowed|possible"
    r"|a problem|an issue|work)\W*$"
)
_FEATURE = re.compile(rf"{_HOME} (?:with|near|close to|that|facing) (?!\S+ (?:full )?ba)")
# A question made only of these words can ask for nothing but the listing.
_LISTING_WORDS = re.compile(
    rf"\b(?:{_HOME}|what|which|is|are|do|does|can|could|would|will|you|u|guys|i|we|me|us|have|has"
    rf"|got"
    r"|any\w*|some\w*|the|an?|your|there|it|this|that|to|for|of|in|on|at|if|whether|and|or|still"
    r"|now|currently|right|please|know|let|tell|like|love|want|wondering|was|am|be|get|hi|hello"
    r"|hey|just|rent|lease|offer|list|kinds?|types?|options?|new|about|more|soon|month|next|happen"
    r"|by|chance"
    rf"|help|find|finding|looking|search\w*|need|interested|bath\w*|{MONTH}|\d+\w*)\b|'\w+|\W"
)
_KINDS = {
    About.THEIR_TOUR: r"\b(?:when|what (?:time|day)) (?:is|was) (?:my|our|the) "
    r"(?:tour|app\w+t|\w+ing)"
    r"|\b(?:are we|am i|is (?:my|our|the) \w+) (?:still |all )?(?:on|set|booked|confirmed)\b",
    About.TOUR_LENGTH: r"\bhow long (?:\w+ ){1,3}(?:tour|viewing|showing|visit)",
    About.PLACE: r"\b(?:the|your|exact|full) address|\bwhere (?:\w+ ){0,4}(?:located|meet|go)\b"
    r"|\bwhere (?:is it|are you|is the (?:building|property|tour))\W*$|\bdireccion",
    About.SIZE: r"\bsq(?:uare|\.)? ?f|\bhow (?:big|large)\b|\b(?:the|what) size\b",
    About.ROOMS: rf"\bhow many (?:{BEDROOM}|bath)|\b(?:is it|is that|have) (?:an? )?\w+[ -]bath",
    About.RENT: rf"\bhow much (?:(?:is|are|for|does|do|would|will) )"
    rf"(?:\S+ ){{0,4}}?(?:rent\b|{_IT})"
    r"|\bhow much(?: (?:per|a) month| rent| are you asking)?\W*$|\b(?:price|pricing|prices"
    r"|rates?)\b|\b(?:what|and)(?:'s| is| are| would)? (?:the |your )?(?:\w+ )?(?:rents?"
    r"|cost)\b(?! of)|^rent\W*$"
    rf"|{_IT} (?:costs?|go(?:es|ing)? for|rent for)|\bis the rent (?:still|\$)|\bthe rent (?:is"
    rf"|for|on)"
    r"|\bcuanto (?:cuesta|es|sale)|\bprecio|\b(?:is it|rent|bed\w*|\d[a-z]) (?:still "
    r"|really )?\$\d",
    About.VACANCY: rf"{_IT}.{{0,60}}\b(?:avail\w*|vacant|free|open|for (?:rent|lease)|left|taken"
    r"|rented|on the market|ready|coming up|disponibles?)\b|\b(?:vacanc\w+|availabilit\w+|openings)"
    rf"|^(?:still )?avail|\bstill (?:avail|have|up|there)|\bavailable (?:\w+ )?{_HOME}"
    rf"|\b(?:have|got|there|any|about|tienen?|hay|find|rent) (?:\S+ ){{0,4}}?{_HOME}|\bdisponible"
    r"|\b(?:have|got|there) any(?:thing)? (?:\w+er|under|for|in|at|else|below|with)\b"
    r"|\b(?:when|soon|earliest|can i|could i|can we).{0,30}\bmove[ -]in\b"
    r"|\bwhat (?:else )?do you have|\b(?:more|some|send(?: me)?) (?:info\w*|details)"
    r"|\btell me (?:more|about)|^anything \w+er\b|\bcheapest\b",
}
_REQUEST = re.compile(
    r"(?:^|\bplease |, )(?:send|e-?mail|call|text|phone) (?:me|us|an?|the|over)\b|\bgive me a call"
    r"|\b(?:like|want|ready|love) to (?:apply|sign|put down|speak|talk)|\b(?:i"
    r"|we)'ll take the (?:ap|un)|\b(?:on|join) (?:the|your|a) wait|\b(?:running|be|am|i'm"
    r"|we're) (?:\w+ ){0,3}late\b|\b(?:virtual|video|self[ -]guided) (?:tour|showing|viewing)"
)
_NEXT_QUESTION = re.compile(
    r"(?i)(?:[,;]? (?:and|also|plus|y|but)(?: also| if so)?,?|[,;]) (?=(?:is|are|do|does|can|could"
    r"|would|will|what|what's|whats|how|when|where|whether|if (?:you|there|it)|aceptan|cuanto) )"
)


def questions_in(text: str, now: datetime) -> list[Question]:
    """Those on a sensitive topic are left out: the desk gives them to a person."""
    pairs = pairwise(["", *sentences(text[:LONGEST])])
    found = (each for before, sentence in pairs for each in _questions(sentence, before, now))
    return list(dict.fromkeys(found))


def _questions(sentence: str, before: str, now: datetime) -> Iterator[Question]:
    if not is_question(sentence) and not _REQUEST.search(respelled(sentence)):
        return
    parts = _NEXT_QUESTION.split(sentence)
    for n, part in enumerate(parts):
        said = respelled(part)
        context = parts[n - 1] if n else before
        if _LEANS.search(said) and context and not is_arranging(context, now):
            part = f"{context}{',' if n else ''} {part}"
            if not topics_in(part):
                yield Question(part, About.OTHER)
            continue
        is_request = bool(_REQUEST.search(said))
        is_asked = is_request or is_question(part) or (n > 0 and not said.startswith("if you"))
        if not is_asked:
            continue
        kinds = [kind for kind, pattern in _KINDS.items() if re.search(pattern, said)]
        if About.THEIR_TOUR not in kinds and About.TOUR_LENGTH not in kinds:
            kinds += [About.TOUR] if is_arranging(part, now) else []
        if not kinds and re.search(rf"\b{_HOME}", said) and not _LISTING_WORDS.sub("", said):
            kinds = [About.VACANCY]
        if About.TOUR in kinds and not re.search(_HOME, said):
            kinds = [kind for kind in kinds if kind is not About.VACANCY]
        subject = SUBJECTS.search(said)
        has_feature = About.TOUR not in kinds and _FEATURE.search(said)
        if subject and not re.search(_HOME, said[: subject.start()]):
            kinds = [kind for kind in kinds if kind is About.TOUR]
        is_unanswered = not kinds and not _COURTESY.search(said)
        is_info = is_request and About.VACANCY in kinds
        if (
            subject or has_feature or is_unanswered or (is_request and not is_info)
        ) and not topics_in(part):
            kinds.append(About.OTHER)
        words = part.strip(" ,;") + ("?" if part != parts[-1] and sentence.endswith("?") else "")
        yield from (Question(words[:1].upper() + words[1:], kind) for kind in kinds)
