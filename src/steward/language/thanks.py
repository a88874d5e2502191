"""The one reader of courtesy that needs no model: thanks, greetings and signing off."""

import re
from collections.abc import Collection

from steward.language.words import bare, signs_in

_SMILES = "😊😀😃😄😁☺😘🥰😍🤗❤♥💕💖💙💚💛💜🧡✨"
GLAD_SIGNS = frozenset(f"{_SMILES}🙂👍🙏✅✔✓☑👌🎉💯💪🙌👏🤝⭐🆗🫡")
_THANKS = (
    r"(?:many )?(?:thanks?(?: you)?|thankyou|thx|thnx|ty|ta|cheers|(?:muchas )?gracias)"
    r"(?: (?:so|very) much| a lot| again)?|(?:much )?appreciated?(?: it)?"
)
COURTESY = (
    rf"{_THANKS}|please|pls|hi|hello|hey|dear|good (?:morning|afternoon|evening)|steward|sorry"
    r"|(?:(?:kind|best|warm) )?regards|best|love|xo?x?o?|sent from my \w+"
)
_NOD = r"ok|okay|kk?|great|perfect|got it|noted|good to know|phew"
_GIVES_THANKS = re.compile(rf"\b(?:{_THANKS})\b")
_COURTEOUS = re.compile(rf"(?:(?:{COURTESY}) )*")
_GRATEFUL = re.compile(rf"(?:(?:{COURTESY}|{_NOD}) )*")
_LONGEST = 200


def is_courtesy(text: str, people: Collection[str] = ()) -> bool:
    """A greeting, thanks or a signature, and no more. `people` are names in lower case."""
    return _fits(_COURTEOUS, text, people)


def is_bare_thanks(text: str, people: Collection[str] = ()) -> bool:
    return bool(_GIVES_THANKS.search(bare(text))) and _fits(_GRATEFUL, text, people)


def without_smiles(text: str) -> str:
    """At the same length. Beside words, smiles and hearts add nothing but a model's doubt."""
    return text.translate(dict.fromkeys(map(ord, _SMILES), " ")) if bare(text) else text


def without_names(text: str, people: Collection[str]) -> str:
    """Its words, each followed by a space."""
    return "".join(f"{word} " for word in bare(text).split() if word not in people)


def _fits(form: re.Pattern[str], text: str, people: Collection[str]) -> bool:
    is_plain = len(text) <= _LONGEST and "?" not in text and signs_in(text) <= GLAD_SIGNS
    return is_plain and bool(form.fullmatch(without_names(text, people)))
