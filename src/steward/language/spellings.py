"""Contractions, shorthand and common slips, each under the spelling that the rules use."""

import re

from steward.language.typos import slips_of, swapped_or_doubled

_VARIANTS = {
    "is not": "isnt aint",
    "are not": "arent",
    "was not": "wasnt",
    "were not": "werent",
    "do not": "dont",
    "does not": "doesnt dosent doesent dosnt",
    "did not": "didnt",
    "has not": "hasnt",
    "have not": "havent",
    "had not": "hadnt",
    "will not": "wont",
    "would not": "wouldnt",
    "can not": "cant cannot",
    "could not": "couldnt",
    "should not": "shouldnt",
    "i am": "im",
    "i have": "ive",
    "it is": "its",
    "he is": "hes",
    "she is": "shes",
    "that is": "thats",
    "there is": "theres",
    "here is": "heres",
    "what is": "whats",
    "how is": "hows",
    "who is": "whos",
    "when is": "whens",
    "where is": "wheres",
    "someone is": "someone's somebody's someones",
    "something is": "something's somethings",
    "they are": "theyre",
    "you are": "youre",
    "let us": "lets",
    "going to": "gonna",
    "want to": "wanna",
    "you": "u",
    "please": "pls plz",
    "thanks": "thx thnx thanx tks ty tysm thks",
    "ok": "okay k kk okey",
    "through": "thru",
    "because": "cuz bc coz",
    "something": "smth somthing sumthing somethin",
    "someone": "somebody some1 somone sumone someon",
    "out of": "outta",
    "with": "w",
    "people": "ppl",
    "are": "r",
    "anyone": "anybody",
    "nobody": "noone",
    "never mind": "nevermind nvm",
    "ac": "a/c aircon",
    "apartment": "apt apartmnet appartment apartement",
    "neighbor": "neighbour nieghbor neighbr",
    "neighbors": "neighbours nieghbors",
    "odor": "odour oder",
    "mold": "mould",
    "moldy": "mouldy",
    "sulfur": "sulphur sulfer sulpher",
    "gas": "gass gaz gsa gaas gad gss",
    "smell": "smel smeel semll smll",
    "smells": "smels smeels semlls smellz smlls",
    "smelling": "smeling smellin",
    "smelled": "smelt smeled",
    "smoke": "smoek smok somke smke smoak smoce smole snoke amoke",
    "smoking": "smokin smokeing",
    "smoky": "smokey",
    "fire": "fier fyre fyer frie fiire fure fite",
    "flames": "flams flmaes",
    "burning": "burnin buring burnig",
    "burnt": "burned",
    "sparks": "sparx sprks",
    "sparking": "sparkin",
    "leak": "leek laek lesk leke leack lek",
    "leaking": "leakin leeking",
    "alarm": "alram alam alrm",
    "going": "goin",
    "coming": "comin comming",
    "rotten": "roten rotton",
    "flooding": "floodin floding",
    "flooded": "floded",
    "toilet": "toliet toilette tiolet toilit loo commode",
    "faucet": "facet fawcet faucett fauset",
    "fridge": "frige frig refrigerator refridgerator refrigirator",
    "ceiling": "cieling celing ceeling seiling",
    "clogged": "cloged",
    "dripping": "driping drippin",
    "water": "watter wter watr",
    "working": "workin wrking",
    "broken": "borken brokn",
    "unconscious": "unconcious unconsious unconscience",
    "huele": "uele guele ule wele guelen",
    "incendio": "insendio",
    "humo": "umo",
    "quemando": "kemando qemando",
    "quemado": "kemado qemado",
    "fuego": "fuejo fuwego",
    "eggs": "egs",
    "fell": "fel",
    "stuck": "stuk stuc",
    "help": "halp hlep",
    "ayuda": "alluda aiuda",
    "cayo": "callo",
}
_SWAPPED_OR_DOUBLED = (
    "gas fire smoke smoking smell smells smelling flames burning sparks "
    "sparking leak leaking alarm hissing "
    "melting trapped stuck bleeding outlet rotten carbon flooding sewage kitchen heater"
)
_ANY_SLIP = (
    "monoxide detector elevator unconscious unresponsive breathing ambulance explosion emergency "
    "collapsed intruder electrical electricity thermostat dishwasher cockroaches wheelchair "
    "disability incendio monoxido refrigerator radiator microwave disposal bathroom"
)
"""Long enough that no slip of one letter makes another everyday word."""


_BY_EAR = (
    "monoxide detector elevator unconscious sparking outlet collapsed bleeding breathing ambulance "
    "explosion intruder hallway kitchen carbon burning flames electrical sulfur pasillo chispas "
    "inconsciente atrapado sangrando"
)
"""No other everyday word sounds like one of these."""
_SOUNDS = tuple(
    (re.compile(letters), sound)
    for letters, sound in (
        (r"s?c(?=[eiy])|z", "s"),
        (r"qu|ck|c(?!h)", "k"),
        (r"xs", "x"),
        (r"ph", "f"),
        (r"(?<=..)e$", ""),
        (r"[aeiouy]+", "a"),
        (r"(.)\1", r"\1"),
    )
)


def spelling_of(word: str) -> str | None:
    """Return the spelling that the rules use, if this is a known way to write it or to miss it."""
    return _SPELLINGS.get(word) or _SOUNDED.get(_sound(word))


def _sound(word: str) -> str:
    for letters, sound in _SOUNDS:
        word = letters.sub(sound, word)
    return word


_SOUNDED = {_sound(word): word for word in _BY_EAR.split()}
_SPELLINGS = {
    **slips_of(_ANY_SLIP),
    **{slip: word for word in _SWAPPED_OR_DOUBLED.split() for slip in swapped_or_doubled(word)},
    **{slip: word for word, slips in _VARIANTS.items() for slip in slips.split()},
}
