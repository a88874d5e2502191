"""What mail programs and people write, in each language. Lists only, all in lower case."""


def listed(text: str) -> frozenset[str]:
    """Return the phrases of a list in which bars and line ends part them."""
    phrases = (phrase.strip() for phrase in text.replace("\n", "|").split("|"))
    return frozenset(filter(None, phrases))
