"""Families of words, so that the classifier knows more of them than its training text holds.

They decide nothing: training learns what each family, and each pair of families, is worth.
"""

import re
from itertools import combinations_with_replacement

from steward.judge.text import asks, plain

_FAMILIES = {
    "fault": r"""
        broke\w*|bust\w*|leak\w*|drip\w*|seep\w*|clog\w*|block(?:ed|age)|back(?:ed|ing|s)\ up|stuck
        |jam(?:med|s)|crack\w*|loose|torn|rot(?:ted|ten|ting)|rust\w*|peel\w*|damag\w*|defect\w*
        |fault\w*|inopera\w*|malfunction\w*|overflow\w*|flood\w*|burst|collaps\w*|cav(?:ed|ing)
        |sag\w*|fell|fall(?:en|ing)|missing|dead|died|flicker\w*|spark\w*|trip(?:s|ped|ping)|holes?
        |mou?ld\w*|mildew|damp|sewage|smell\w*|stink\w*|odou?r|wobbl\w*|rattl\w*|exposed|unsafe
        |unsanitary|hazard\w*|shatter\w*|snapped|warped|puddle|out\ of\ (?:order|service)
        |no\ (?:heat\w*|hot|water|power|ac|air|electric\w*|gas|light\w*)|(?:is|are|went|burnt)\ out
        |(?:not|isnt|arent|doesnt|dont|wont|stopped|quit)\ (?:work|drain|flush|heat|cool|clos|open
        |lock|latch|turn|start|spin|light|shut)\w*|rot[oa]|fuga|gote\w*|tapad[oa]|moho
        |no\ (?:funciona|sirve|prende|enfria|cierra|hay)""",
    "pest": r"""
        \w*bugs?|\w*roach\w*|mice|mouse|rats?|rodents?|ants|termites?|fleas?|wasps?|hornets?|bees
        |spiders?|flies|gnats|maggots|silverfish|vermin|pests?|infest\w*|droppings|raccoons?
        |cucarachas?|raton\w*|chinches""",
    "mended": r"""
        (?<!\bbe\ )(?<!\bnot\ )(?<!\bit\ )(?:fixed|repaired|replaced|resolved|solved|sorted)|gone
        |works|working\ (?:again|now|fine|great|well|perfectly|normally)|(?:is|s)\ back|back\ on
        |no\ (?:more|longer|need|issues?|problems?)|anymore|all\ (?:good|set|done)|never\ ?mind
        |disregard|ignore|fine|perfect\w*|better|ha(?:s|ve)\ stopped|arreglad[oa]|ya""",
    "yet": r"but|still|again|however|unfortunately|though|worse|keeps?|sigue|pero",
    "thanks": r"(?:thanks?|thank\ you|thx|gracias)\ (?:\w+\ ){0,2}(?:for|por)|appreciated?|kudos",
    "fixture": r"""
        sinks?|faucets?|taps?|toilets?|\w*tub|showers?|drains?|pipes?|heat\w*|furnace|boiler|ac
        |radiators?|thermostat|hvac|fridge|refrigerator|freezer|stove|oven|burners?|dishwasher
        |disposal|washer|dryer|outlets?|breakers?|wiring|lights?|fan|doors?|locks?|windows?|walls?
        |ceilings?|floors?|carpet|roof|gutters?|stairs?|railing|elevator|cabinets?|blinds|vents?
        |kitchen|bathroom|hallway|basement|plumbing""",
    "home": r"""
        ap+art?ments?|apts?|flats?|studios?|condos?|town(?:house|home)s?|duplex|lofts?|units?
        |(?:\d|one|two|three)\ ?(?:bed\w*|br|bd\w*)|rentals?|vacanc\w*|floor\ ?plans?|move\ in
        |(?:for|to)\ (?:rent|let)|listing|apartamentos?|departamentos?|piso""",
    "visit": r"viewings?|view|showings?|tours?|walk\ ?through|look\ (?:at|a?round)",
    "errand": r"""
        [hm]otels?|hostel|inn|resort|nights|restaurants?|table|dinner|lunch|food|flights?|plane
        |airport|tickets?|taxi|cab|ride|driver|doctor|dr|dentist|clinic|party|venue|wedding|rsvp
        |meeting|weather|forecast|directions|bank|pin|savings|trivia|quiz|movie|haircut|order|job
        |laptop|software|server|install\w*r|for\ sale|buy\w*|sell\w*""",
    "bulk": r"unsubscribe|click|link|subscri\w*|newsletter|copyright|mailing\ list|offer|free",
    "money": r"balance|owe\w*|due|ledger|late\ fee|charge[ds]?|pay\w*|saldo|debo",
    "done": r"paid|sent|signed|transferred|dropped|received|submitted|fyi",
    "enclosed": r"""
        attach\w*|enclos\w*|scan\w*|pdfs?|cop(?:y|ies)|forms?|documents?|paperwork|certificates?
        |here\ (?:is|are)|heres|forwarding|adjunt\w+|le\ (?:mando|envio)""",
    "lease": r"renew\w*|lease|extend\w*|month\ to\ month|tenancy|renov\w*|contrato",
}
_PATTERNS = {name: re.compile(rf"\b(?:{words})\b", re.VERBOSE) for name, words in _FAMILIES.items()}
_NAMES = (*_FAMILIES, "asks", "tells", "unmended")
_PAIRS = list(combinations_with_replacement(_NAMES, 2))


def signs(text: str) -> list[bool]:
    """For each family and each pair of them, whether the text has it."""
    words = plain(text)
    found = {name for name, pattern in _PATTERNS.items() if pattern.search(words)}
    found.add("asks" if asks(text) else "tells")
    if not found & {"mended", "thanks"}:
        found.add("unmended")
    return [first in found and second in found for first, second in _PAIRS]
