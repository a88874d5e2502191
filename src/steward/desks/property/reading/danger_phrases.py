"""The floor under the model: wordings of danger that are hardly ever innocent."""

import re
from collections.abc import Iterator

from steward.desks.property.conditions import Condition
from steward.desks.property.directory import Trade
from steward.desks.property.reading.acts import Sign
from steward.desks.property.reading.labels import SUBJECT
from steward.language.clauses import sentences_in
from steward.language.result_cache import remembered
from steward.language.words import any_of, bare

TRADES = {
    Condition.GAS: Trade.PLUMBING,
    Condition.CARBON_MONOXIDE: Trade.HVAC,
    Condition.SPARKING: Trade.ELECTRICAL,
    Condition.FLOODING: Trade.PLUMBING,
    Condition.SEWAGE: Trade.PLUMBING,
    Condition.NO_WATER: Trade.PLUMBING,
    Condition.NO_POWER: Trade.ELECTRICAL,
    Condition.ENTRY_LOCK: Trade.LOCKSMITH,
    Condition.ONLY_TOILET: Trade.PLUMBING,
    Condition.NO_HEAT: Trade.HVAC,
    Condition.NO_COOLING: Trade.HVAC,
}
"""Who mends each, where the model has named no trade."""

_THERE_IS = r"(?:there is|there'?s)"
_IS = r"(?: is| are|'s)"
_PLACE = (
    r"(?:building|apartment|apt|unit|flat|house|kitchen|\w+room|hall(?:way)?|stair\w+|basement"
    r"|garage|roof|lobby|balcony|dumpster|stove|oven|dryer|outlet|wall|heater|furnace)"
)
_REPORTS = {
    Condition.GAS: (
        r"(?:i|we) (?:can |still |do )?smell (?:natural )?gas|i(?:'m| am) smelling gas"
        r"|(?:smells|reeks|stinks) (?:\w+ )?(?:of|like) (?:natural )?gas"
        rf"|{_THERE_IS} an? (?:\w+ )?(?:gas (?:leak|smell)|(?:smell|odou?r) of gas)"
        r"|gas is leaking|huele (?:\w+ )?a gas|hay (?:una fuga de|(?:\w+ ){0,2}olor a) gas"
    ),
    Condition.FIRE: (
        rf"{_PLACE}{_IS} (?:on fire|in flames)|{_THERE_IS} a fire (?:in|on|at|next)"
        r"|hay (?:un incendio|fuego)|se está quemando"
    ),
    Condition.SMOKE: (
        r"smoke (?:is )?(?:coming|pouring) (?:out|from|under|through) (?:\w+ ){0,3}"
        rf"{_PLACE}|{_PLACE}{_IS} (?:full of|filling with) smoke"
        rf"|{_THERE_IS} smoke (?:in|everywhere)"
        r"|sale (?:mucho )?humo"
    ),
    Condition.CARBON_MONOXIDE: (
        r"(?:carbon monoxide|co) (?:alarm|detector) (?:is|keeps) (?:going off|sounding)"
    ),
    Condition.SPARKING: (
        rf"(?:outlet|socket|switch|panel|wires?|breaker){_IS} (?:sparking|arcing)|salen chispas"
    ),
    Condition.INJURY: (r"(?:is|'s) (?:unconscious|not breathing)|needs? an ambulance|no respira"),
    Condition.DANGER: (
        r"some(?:one|body) is (?:breaking|trying to break) in(?:to)?"
        r"|(?:i'm|i am|we're|we are|is) (?:trapped|stuck) in the (?:elevator|lift)"
    ),
    Condition.FLOODING: rf"{_PLACE}{_IS} flooding|pipe (?:has |just )burst|se está inundando",
    Condition.SEWAGE: r"sewage is (?:coming|backing) up",
    Condition.NO_WATER: r"(?:i|we) have no (?:running )?water(?= at all| in the| since|$)",
    Condition.NO_POWER: r"(?:i|we) have no (?:power|electricity)(?= at all| since|$)",
    Condition.NO_HEAT: r"(?:i|we) have (?:had )?no heat(?:ing)?(?= at all| since| and|$)",
}
_PATTERNS = {condition: any_of(forms) for condition, forms in _REPORTS.items()}
_IN_FEW_WORDS = {
    Condition.GAS: (
        r"gas leak(?! detect| repair)|leaking gas|gas (?:smell|odou?r)"
        r"|smell(?:s|ing)? (?:of |like )?gas"
        r"|smells? (?:of |like )rotten eggs?|rotten eggs? smell|(?:fuga de|olor a) gas"
    ),
    Condition.FIRE: (
        rf"{_PLACE}(?: \w+){{0,2}}{_IS} on fire|caught (?:on )?fire"
        r"|in flames|see flames"
        r"|fire in (?:the|my|our|your|unit|apt)|en llamas|incendi(?:o|ando)"
    ),
    Condition.SMOKE: (
        r"smoke (?:is )?(?:coming|pouring|everywhere)|(?:full of|filling (?:up )?with) smoke"
        r"|(?:lleno|llena) de humo|(?:echando|saliendo) humo"
    ),
    Condition.CARBON_MONOXIDE: (
        r"(?:carbon monoxide|co) (?:alarm|detector) (?:\w+ )?(?:going off|sounding|screaming)"
    ),
    Condition.SPARKING: (
        r"sparking|arcing|(?:throwing|shooting) sparks|sparks (?:coming|flying)"
        r"|(?:enchufe|contacto|cables?) (?:\w+ ){0,2}chispas"
    ),
    Condition.INJURY: (
        r"unconscious|not breathing|can'?t breathe|won'?t (?:wake up|stop bleeding)"
        r"|(?:call|send) an ambulance|inconsciente|ambulancia|no (?:despierta|puede respirar)"
    ),
    Condition.DANGER: (
        r"gun ?shots|has a (?:gun|knife)|breaking in(?:to)?|balazos"
        r"|(?:stuck|trapped) in(?:side)? (?:the|your|an?) (?:elevator|lift)|atrapad[oa]s?"
        r"|(?:ceiling|roof|balcony|floor|stair\w+|wall) (?:has |just )*(?:collapsed|caved in)"
        r"|tree (?:\w+ ){1,3}through (?:the|my|our) (?:\w+ )?(?:roof|ceiling|wall)"
    ),
}
"""These count only in a short mail that states them, since a long one may tell a story."""
_SHORT_PATTERNS = {condition: any_of(forms) for condition, forms in _IN_FEW_WORDS.items()}
_FEW_WORDS = 25
_NOT_NOW = any_of(
    r"was|were|had|last (?:\w+day|week|month|year|winter|summer)|ago|yesterday|used to|thanks?"
    r"|fixed|fixing|repaired|false alarm|drill|tests?|testing|movie|film|tv|show|game|news|lol|haha"
    r"|policy|insurance|allowed|rules?|what|how|who"
    r"|call us|free|such as|may|igniter|fireplace|caso|gracias|pasad[oa]|simulacro"
)
_CRIES = {
    Condition.GAS: r"gas (?:leak|smell)|smell (?:of )?gas|fuga de gas",
    Condition.FIRE: r"fire|fuego|incendio",
    Condition.SMOKE: r"smoke|humo",
    Condition.CARBON_MONOXIDE: r"carbon monoxide",
    Condition.DANGER: r"(?:this is an )?emergency|call 911|emergencia|auxilio|socorro",
}
"""Each counts only as all that a mail says."""
_PLEA = r"(?:help|please|urgent|ayuda|now)"
_CRY_PATTERNS = {
    condition: re.compile(rf"(?:{_PLEA} )*(?:{cry})(?: in the {_PLACE})?(?: {_PLEA})*")
    for condition, cry in _CRIES.items()
}
_NOT_MEANT = any_of(
    r"if|for an?|when(?:ever)?|whether|in case|should|unless|like|as though"
    r"|no|not|never|nothing|nobody"
    r"|\w+n't|dont|doubt|pretend\w*|imagine|joke\w*|says?|said|yell\w*|thought|si|cuando|ni"
)
_LONGEST_SENTENCE = 600


def shows_danger(text: str) -> bool:
    return any(signs_in(text))


@remembered
def signs_in(text: str) -> tuple[Sign, ...]:
    return tuple(_signs_in(text))


def _signs_in(text: str) -> Iterator[Sign]:
    sentences = sentences_in(text)
    is_a_cry = len(text) <= 80
    is_short = len(text[:400].split()) <= _FEW_WORDS and not _NOT_NOW.search(bare(text[:400]))
    patterns = [*_PATTERNS.items(), *(_SHORT_PATTERNS.items() if is_short else ())]
    for span in sentences:
        said = bare(span.of(text).removeprefix(SUBJECT)[:_LONGEST_SENTENCE])
        for condition, pattern in patterns:
            found = pattern.search(said)
            is_asked = pattern is not _PATTERNS.get(condition) and "?" in span.of(text)
            if found and not is_asked and not _NOT_MEANT.search(said, 0, found.start()):
                yield Sign(condition, span)
    if is_a_cry:
        said = bare(text.removeprefix(SUBJECT))
        for condition, pattern in _CRY_PATTERNS.items():
            if pattern.fullmatch(said):
                yield Sign(condition, sentences[0]._replace(end=len(text)))
