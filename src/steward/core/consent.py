"""The one reader of yes and no. A yes with anything else in it is no yes."""

import re

from steward.core.tokens import tokens_in
from steward.language.consent import Verdict as Verdict
from steward.mail.document import Block, paragraph, quote

_YES = (
    r"ye+s+|yeah?|yep|yup|y|aye|sure|ok(?:ay)?|confirm(?:ed)?|i confirm|approved?|i approve"
    r"|agreed?|i agree|absolutely|definitely|certainly|of course|correct|go ahead|go for it"
    r"|do (?:it|that|so)|please do|(?:sounds|looks) (?:good|great|right)(?: to (?:me|us))?|that'?s "
    r"(?:right|correct|fine)"
    r"|that works|(?:fine|works) (?:by|for|with) (?:me|us)|make it so|set it up|turn it on"
)
_COURTESY = (
    r"please|pls|thanks?(?: you)?|thx|cheers|great|perfect|good(?: idea)?|fine|indeed|exactly|hi"
    r"|hello|hey|steward|let'?s|and|so much|very much|a lot|from now on|always|thing|why not"
    r"|that'?s perfect|(?:that'?s )?exactly what i|meant|want(?:ed)?|change it(?: to)?"
    r"|that would be (?:great|good|helpful|nice)|that'?s (?:great|it)|from me(?: too)?|handle it"
)
_YES_WORD = re.compile(rf"\b(?:{_YES})\b")
_PHRASE = re.compile(f"{_YES}|{_COURTESY}")
_NO = re.compile(
    r"(?:(?:hi|hello|hey|steward|actually|um|hmm|oh|wait|sorry|please|thanks(?: but)?|thank you) )*"
    r"(?:no(?! (?:problem|worries|idea|objections?|clue|opinion|rush|one|time|need|reason))"
    r"|n|nope|nah|never|stop|cancel|declined?|reject|(?:i'?d |we'?d )?rather (?:not|you didn'?t)"
    r"|(?:i )?(?:don'?t|do not)(?= $| (?:do|want|bother|please|thanks))"
    r"|(?:absolutely|definitely|certainly|let'?s|better) not) "
)
_SIGNED = re.compile(r"(?:(?<=[Tt]hanks),|(?<=[Cc]heers),|\s[-–—])\s*[A-Z][a-z]+\.?\s*$")
_NO_NAME = re.compile(
    r"\b(?:no(?:pe|t|ne)?|nah|never\w*|maybe|perhaps|later|soon|tomorrow|tonight|sometimes?|if|but"
    r"|unless|except|though|however|depend\w*|pending|assuming|provided|wait|hold|stop|cancel\w*"
    r"|kidding|joking|unsure|\w+day|\w{3,}(?:ally|[bet]ly))\W*$",
    re.IGNORECASE,
)
_LONGEST = 300
_LONGEST_QUOTE = 8000


def read_verdict(text: str) -> Verdict:
    signed = _SIGNED.search(text[:_LONGEST])
    if signed and not _NO_NAME.search(signed[0]):
        text = text[: signed.start()] + text[signed.end() :]
    lowered = text[:_LONGEST].lower().replace("’", "'")
    for token in tokens_in(lowered):
        lowered = lowered.replace(token, " ")
    said = "".join(f"{word} " for word in re.findall(r"[^\W_]+(?:'[^\W_]+)?", lowered))
    if _NO.match(said) and not re.search(r"\byes\b|go ahead|just do it", said):
        return Verdict.UNCLEAR if re.match(r"\W*\w+\W*\?", lowered) else Verdict.NO
    # A question mark, a quote, a trailing "..." or a doubtful face all take a yes back.
    is_plain = len(text) <= _LONGEST and not re.search(r'[?>"“”…🤔🙄😕🤷👎❌]|\.\.', lowered)
    if is_plain and _YES_WORD.search(said) and _is_only_yes(said):
        return Verdict.YES
    return Verdict.UNCLEAR


def theirs(text: str) -> Block:
    """Somebody's words as a block of our mail."""
    shown = text if len(text) <= _LONGEST_QUOTE else f"{text[:_LONGEST_QUOTE]} [cut short]"
    return quote(without_shouting(shown)) or paragraph("(no text)")


def without_shouting(text: str) -> str:
    """For other people's words in our mail, where YES and NO in capitals ask for consent."""
    return re.sub(r"\b(?:YES|NO)\b", lambda word: word[0].capitalize(), text)


def _is_only_yes(said: str) -> bool:
    """Longest phrase first, so that no pattern has to backtrack."""
    words = said.split()
    while words:
        sizes = range(min(len(words), 4), 0, -1)
        size = next((n for n in sizes if _PHRASE.fullmatch(" ".join(words[:n]))), 0)
        if not size:
            return False
        words = words[size:]
    return True
