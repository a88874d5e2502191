"""Contractions, shorthand and common slips, each under the spelling that the rules use."""

from collections.abc import Iterator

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
    "someone": "somebody some1",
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
    "gas": "gass gaz gsa",
    "smell": "smel smeel semll smll",
    "smells": "smels smeels semlls smellz smlls",
    "smelling": "smeling smellin",
    "smelled": "smelt smeled",
    "smoke": "smoek smok somke smke",
    "smoking": "smokin smokeing",
    "smoky": "smokey",
    "fire": "fier fyre frie firee",
    "flames": "flams flmaes",
    "burning": "burnin buring burnig",
    "burnt": "burned",
    "sparks": "sparx sprks",
    "sparking": "sparkin",
    "leak": "leek laek",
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
    "ceiling": "cieling celing",
    "clogged": "cloged",
    "water": "watter wter watr",
    "working": "workin wrking",
    "broken": "borken brokn",
    "unconscious": "unconcious unconsious unconscience",
    "huele": "uele guele",
    "incendio": "insendio",
}
_SWAPPED_OR_DOUBLED = (
    "smoke smoking smell smells smelling flames burning sparks sparking leak leaking alarm hissing "
    "melting trapped stuck bleeding outlet rotten carbon flooding sewage kitchen heater"
)
_ANY_SLIP = (
    "monoxide detector elevator unconscious unresponsive breathing ambulance explosion emergency "
    "collapsed intruder electrical electricity thermostat dishwasher cockroaches wheelchair "
    "disability incendio monoxido"
)
"""Long enough that no slip of one letter makes another everyday word."""


def _swapped_or_doubled(word: str) -> Iterator[str]:
    for at in range(1, len(word)):
        yield word[:at] + word[at] + word[at:]
        yield word[:at] + word[at + 1 : at + 2] + word[at] + word[at + 2 :]


def _dropped_or_misheard(word: str) -> Iterator[str]:
    for at in range(1, len(word) - 1):
        for letter in ("", *"aeiouy") if word[at] in "aeiou" else ("",):
            yield word[:at] + letter + word[at + 1 :]


SPELLINGS = {
    **{slip: word for word in _ANY_SLIP.split() for slip in _dropped_or_misheard(word)},
    **{
        slip: word
        for word in f"{_SWAPPED_OR_DOUBLED} {_ANY_SLIP}".split()
        for slip in _swapped_or_doubled(word)
    },
    **{slip: word for word, slips in _VARIANTS.items() for slip in slips.split()},
}
