"""The second net for emergencies, which catches reports that no rule has words for."""

from collections.abc import Sequence

from steward.judge.classifier import Encoder
from steward.judge.text import clauses, whole
from steward.judge.weights import Grams, Meaning

FEWEST_WORDS = 4
MOST_ENCODED = 3
HOPELESS = -1.0
"""Below these log-odds by its wording, a passage is not worth the embedding model's time."""


def passages(subject: str, text: str, *, is_personal: bool) -> list[str]:
    """Small talk drowns a report, so each clause is read alone too. Not so a newsletter's."""
    alone = [each for each in clauses(text) if len(each.split()) >= FEWEST_WORDS and is_personal]
    return list(dict.fromkeys([whole(subject, text), *alone]))


def danger_odds(texts: Sequence[str], grams: Grams, meaning: Meaning, encode: Encoder) -> float:
    """The log-odds of the most alarming. A false alarm shares the topic, so that counts least."""
    odds = [HOPELESS]
    worded = [(float(logits[1] - logits[0]), text) for text in texts for logits in [grams.of(text)]]
    for by_wording, text in sorted(worded, reverse=True)[:MOST_ENCODED]:
        if by_wording > HOPELESS:
            by_topic, by_cues = (float(each[1] - each[0]) for each in meaning.of(encode(text)))
            odds.append((4 * by_wording + 2 * by_cues + by_topic) / 7)
    return max(odds)
