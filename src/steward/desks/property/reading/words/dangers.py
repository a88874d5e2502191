"""How people report a threat to life."""

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.plain import any_of

SIGNS = {
    Condition.GAS: any_of(
        r"(?:smell\w*|odor|stinks?|reeks?) ~ (?:gas|propane|rotten eggs?|sulfur)",
        r"(?:gas|propane|rotten eggs?|sulfur) ~ (?:smell\w*|odor|leak\w*|hiss\w*)",
        r"hiss\w* ~ (?:stove|gas|meter)|(?:huele|olor|fuga) ~ gas|^gas$",
    ),
    Condition.FIRE: any_of(r"on fire|a fire|fire in|flames|^fire$|incendio|fuego"),
    Condition.SMOKE: any_of(r"smoke (?:is )?(?:coming|in|from)|full of smoke|burning smell|humo"),
    Condition.CARBON_MONOXIDE: any_of(r"(?:monoxide|co|monoxido) ~ (?:going off|beeping|sonando)"),
    Condition.SPARKING: any_of(r"spark(?:s|ing|ed)|outlet ~ melt\w*|chispas"),
    Condition.INJURY: any_of(r"unconscious|not breathing|bleeding|will not wake"),
    Condition.DANGER: any_of(r"trapped|stuck in the (?:lift|elevator)|collapsed|intruder"),
    Condition.FLOODING: any_of(r"flood(?:ing|ed)|burst"),
    Condition.SEWAGE: any_of(r"sewage"),
    Condition.NO_WATER: any_of(r"no (?:running )?water"),
    Condition.NO_POWER: any_of(r"no (?:power|electricity)|power is out"),
    Condition.ENTRY_LOCK: any_of(r"front door ~ not lock"),
    Condition.ONLY_TOILET: any_of(r"only toilet"),
    Condition.NO_HEAT: any_of(r"no heat"),
    Condition.NO_COOLING: any_of(r"no ac|ac is not working"),
    Condition.PESTS: any_of(r"mice|rats?|(?:cock)?roach(?:es)?|bed ?bugs"),
    Condition.MOULD: any_of(r"moldy?"),
    Condition.FRIDGE: any_of(r"fridge ~ (?:not|stopped|broken)"),
    Condition.HOT_WATER: any_of(r"no hot water"),
}
NOT_SO = any_of(r"(?:no|not|never|if|in case of)(?: \S+){0,2}$")
SELLING = any_of(r"unsubscribe|free (?:quote|estimate|inspection)|\d+ % off|newsletter")
