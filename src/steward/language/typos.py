"""The slips of a finger, by which a mistyped word is known."""

from collections.abc import Iterator


def swapped_or_doubled(word: str) -> Iterator[str]:
    for at in range(1, len(word)):
        yield word[:at] + word[at] + word[at:]
        yield word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :]


def dropped_or_misheard(word: str) -> Iterator[str]:
    for at in range(1, len(word) - 1):
        for letter in ("", *"aeiouy") if word[at] in "aeiou" else ("",):
            yield word[:at] + letter + word[at + 1 :]


def slips_of(words: str) -> dict[str, str]:
    """Each slip, with its word. For words so long that no slip makes another everyday word."""
    meant = words.split()
    slips = {
        slip: word
        for word in meant
        for slip in (*dropped_or_misheard(word), *swapped_or_doubled(word))
    }
    return {slip: word for slip, word in slips.items() if slip not in meant}
