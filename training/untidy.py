"""Makes a mail as untidy as real ones are: typos, no apostrophes, no punctuation."""

import random
import re
from dataclasses import replace

from training.notation import Line, Segment

_ROWS = ("qwertyuiop", "asdfghjkl", "zxcvbnm")
_NEIGHBOURS = {key: row[max(at - 1, 0) : at + 2] for row in _ROWS for at, key in enumerate(row)}


def untidy(line: Line, rng: random.Random) -> Line:
    has_typos, is_dictated, is_hasty = (rng.random() < chance for chance in (0.2, 0.15, 0.15))

    def rewritten(segment: Segment) -> Segment:
        # A question mark or a row of dots may be all that makes a clause doubtful.
        is_firm = segment.act not in ("hedge", "other", "what") and not segment.facets
        marks = r"[.,;!?]+(?=\s|$)" if is_firm else r"(?<!\.)[.,;!](?=\s|$)"

        def rewrite(text: str) -> str:
            text = re.sub(marks, "", text) if is_dictated else text
            text = re.sub("['’]", "", text) if is_hasty else text
            return (
                re.sub(r"[A-Za-z]{4,}", lambda word: _typed(word[0], rng), text)
                if has_typos
                else text
            )

        return segment.rewritten(lambda piece: rewrite(piece.text))

    return replace(line, segments=tuple(map(rewritten, line.segments)))


def _typed(word: str, rng: random.Random) -> str:
    if rng.random() > 0.1:
        return word
    at = rng.randrange(1, len(word) - 1)
    slips = ("", word[at] * 2, rng.choice(_NEIGHBOURS[word[at].lower()]))
    swapped = word[:at] + word[at + 1] + word[at] + word[at + 2 :]
    return rng.choice([swapped, *(word[:at] + slip + word[at + 1 :] for slip in slips)])
