"""Know an away message by its text alone. Some autoresponders mark neither header nor subject."""

import re

_LONGEST = 700
_DAY = (
    r"(?:the|of|next|this|week|month|today|tomorrow|[ap]m|\d[\d/:-]*(?:st|nd|rd|th)?"
    r"|(?:mon|tues|wednes|thurs|fri|satur|sun)day|january|february|march|april|may|june|july"
    r"|august|september|october|november|december|jan|feb|mar|apr|jun|jul|aug|sept?|oct|nov|dec)"
)
_WHEN = rf"(?:,? (?:until|till|through|from|to|on|for|and|returning|back|after|{_DAY}))*"
_I_WILL = r"(?:(?:i|we)(?: will|'ll) |will )"
_AWAY = re.compile(
    r"(?:i am|i'm|i will be|i'll be|we are|we're) (?:currently |now )?"
    r"(?:out of (?:the )?office|(?:away )?on (?:vacation|holiday|(?:\w+ )?leave)|away"
    rf"(?: from (?:the office|my desk))?){_WHEN}"
)
_STOCK = re.compile(
    r"(?:with|(?:i |we )?(?:will )?have) (?:only |very )?(?:limited|no|little) "
    r"(?:access to (?:my )?e-?mails?|e-?mail access)"
    rf"|{_I_WILL}(?:reply|respond|answer|get back)(?: to)?(?: you| your (?:e-?mail|message))?"
    r"(?: as soon as (?:possible|i can))? (?:(?:up)?on my return|when i (?:return|am back|get back)"
    r"|when i'm back)"
    r"|(?:for (?:anything urgent|(?:urgent|immediate) \w+)|if (?:it is|it's|this is) urgent),? "
    r"(?:please )?(?:contact|call|e-?mail|write to)(?: [\w@.+-]+){1,5}?(?=[.!](?: |$)|$)"
)
_FILLER = re.compile(
    r"(?:hello|hi|thanks|thank you)(?: for (?:your (?:e-?mail|message)|getting in touch))?"
    rf"|(?:and|but)\b|{_I_WILL}(?:be back|return)\b{_WHEN}"
    r"|(?:(?:kind |best )?regards|best|sincerely)(?:,? \w+){0,2}\.?$"
)


def is_away_message(text: str) -> bool:
    """For lower-case text on one line. Any phrase that is not stock may be a person's request."""
    if len(text) > _LONGEST or not (_AWAY.search(text) and _STOCK.search(text)):
        return False
    for stock in (_STOCK, _FILLER, _AWAY):
        text = re.sub(rf"\b(?:{stock.pattern})(?!\w)", "", text)
    return not re.search(r"[\w?]", text)
