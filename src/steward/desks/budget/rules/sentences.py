"""What all the sentences about rules have in common."""

import re

ASKING = re.compile(
    r"^(?:(?:ok|okay|yes|yep|would you mind|we want|and|also|so|oh|hey|hi|steward|btw|please|pls"
    r"|by the way|just|go ahead and"
    r"|(?:can|could|would|will) you|you can|you should|let's|i(?:'d| would)? (?:want|like) you to"
    r"|i(?:'d| would)? (?:want|like)|feel free to|remember(?: that| to)?)\b\W*)*"
)
THIS_PAYEE = re.compile(
    r"|(?:this|that|these|those|it|them|they)(?: (?:ones?|payee|place|store|shop|merchant))?"
)
