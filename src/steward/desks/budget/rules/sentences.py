"""What all the sentences about rules have in common."""

import re

ASKING = re.compile(
    r"^(?:(?:ok|okay|yes|yep|and|also|so|oh|hey|hi|steward|btw|please|pls|just|go ahead and"
    r"|(?:can|could|would|will) you|you can|you should|let's|i(?:'d| would)? (?:want|like) you to"
    r"|i(?:'d| would)? (?:want|like)|feel free to|remember(?: that| to)?)\b\W*)*"
)
THIS_PAYEE = re.compile(
    r"|(?:this|that|these|those|it|them|they)(?: (?:ones?|payee|place|store|shop|merchant))?"
)


def sentences_in(text: str) -> list[str]:
    """A line break inside a sentence is a client's wrapping, unless a capital follows it."""
    unwrapped = re.sub(r"(?<=[^\n]{55})\n(?=\S)|(?<=[^\n])\n(?=[a-z])(?!always)", " ", text)
    found = re.split(r"(?<=[.!?;])\s+|\n", unwrapped)
    return [sentence.strip() for sentence in found if 0 < len(sentence.strip()) <= 300]
