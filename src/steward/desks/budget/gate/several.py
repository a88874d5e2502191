"""Parts a mail that holds more than one request."""

import re
from collections.abc import Sequence

from steward.desks.budget.gate import vocabulary
from steward.desks.budget.gate.figures import Figure
from steward.desks.budget.gate.ladder import Intent, Understood, understand
from steward.desks.budget.gate.requests import Want

_NEXT_REQUEST = re.compile(
    r"(?i)[,;]? (?:and|also|then|plus)(?: also| then)?,? (?=(?:please|can|could|how|what|where|tell"
    r"|show|move|transfer|put|add|take)\b"
    r"|(?P<sum>\W?\d[\d.,]* (?:\w+ )?from\b[^.,;\n]* (?:in)?to ))"
)
_CHANGE_OF_MIND = re.compile(r"(?i)\b(?:no|not|wait|sorry|actually|instead|or|if|meant?)\b|n't")
MOST_REQUESTS = 4


def requests_in(text: str, names: Sequence[str], currency: str) -> list[str]:
    """The main request, and then each that needs an answer of its own.

    Those are a look-up beside a fix, and a further transfer that is spelt out in full.
    """
    pieces = [piece for sentence in vocabulary.sentences_in(text) for piece in _cut(sentence)]
    if len(pieces) < 2:
        return [text]
    meant = {piece: understand(piece, names, currency, in_offer=False) for piece in pieces}
    fixes = [one for one in meant.values() if one.intent in (Intent.SPECIFIC_FIX, Intent.DEPOSIT)]
    if not fixes:
        return [text]
    in_hand = {name for fix in fixes for name in (*fix.request.scope[:1], *fix.request.sources)}
    apart = [piece for piece, one in meant.items() if is_a_look_up(one, besides=in_hand)]
    moves = [piece for piece, one in meant.items() if _is_a_whole_move(one)]
    targets = {meant[move].request.target for move in moves}
    if len(targets) == len(moves) and not _CHANGE_OF_MIND.search(text):
        apart += moves[1:]
    apart = apart[: MOST_REQUESTS - 1]
    return ["\n".join(p for p in pieces if p not in apart), *apart] if apart else [text]


def is_a_look_up(meant: Understood, besides: set[str]) -> bool:
    """Of more than the balances that are being given anyway."""
    is_given = meant.figure is Figure.BALANCE and set(meant.request.scope) <= besides
    return meant.intent is Intent.BALANCE and not (meant.is_loose or is_given)


def _cut(sentence: str) -> list[str]:
    """In "move $30 from A to B and $20 from C to D", the second part needs the first one's verb."""
    verb = vocabulary.MOVED.search(vocabulary.plain(sentence))
    again = "I moved " if verb else "move "
    return _NEXT_REQUEST.sub(lambda m: f"\n{again if m['sum'] else ''}", sentence).split("\n")


def _is_a_whole_move(meant: Understood) -> bool:
    request = meant.request
    is_whole = request.source and request.target and request.amount and not request.doubts
    return meant.intent is Intent.SPECIFIC_FIX and request.want is not Want.FIX and bool(is_whole)
