"""How tenants answer a renewal offer."""

import re

from steward.desks.property.reading.plain import any_of

NUMBERS = {
    word: number
    for words in (
        "one two three four five six seven eight nine ten eleven twelve thirteen fourteen fifteen "
        "sixteen seventeen eighteen",
        "un dos tres cuatro cinco seis siete ocho nueve diez once doce",
    )
    for number, word in enumerate(words.split(), 1)
} | {"twenty four": 24}
_NUMBER = rf"\d\d?|twenty four|{'|'.join(NUMBERS)}"
_MONTHS = r"months?|mos?|mths?|meses"
TERM = any_of(
    r"(?P<monthly>month (?:to|2|by) month|mtm|m2m|monthly (?:option|lease|one|term)|go monthly"
    r"|mes a mes)",
    r"(?P<eighteen>(?:a |one )?year and a half|1\.5 years?|ano y medio)",
    r"(?P<half>half (?:a )?year|medio ano)",
    rf"(?<!\$ )(?P<months>{_NUMBER})(?: ?(?:{_MONTHS})"
    rf"|(?= (?:or|and|vs|to|o|,) (?:the )?(?:{_NUMBER}) (?:{_MONTHS})))",
    rf"(?P<years>{_NUMBER}) ?(?:years?|yrs?|anos?)",
    r"(?P<year>(?:the|(?<!\d )a|another|full|otro|el) (?:year|ano)|year ?long|annual|yearly|anual)",
)
NO_TERM_AHEAD = any_of(
    r"(?:in|within|last|past|every|per|of(?<!instead of)(?<!term of)(?<!lease of)|hace)$",
    r"(?:lived|been|living|tenants?|residents?)(?: \w+){0,3}$",
)
NO_TERM_BEHIND = any_of(r"^(?:ago|old|from now|free|notice|rent|of rent|left|pasado)")
BARE_NUMBER = any_of(
    rf"(?<!\$ )(?<!at )(?<!by )(?<!after )(?<!apartment )(?<!unit )(?:{_NUMBER})(?= "
    r"(?:one|option|please|instead|then|it is|,)|$)",
)
FILLER = any_of(r"the|a|not|lease|term|option|thanks|thank you|hi|for (?:me|us)|,")
BY_LENGTH = any_of(r"(?P<long>longer|longest)|shorter|shortest")
SET_ASIDE = any_of(
    r"(?:instead of|rather than|not|from|than|over|en (?:vez|lugar) del?|not (?:want|do|need|take)"
    r"|(?:chose|picked|said|selected|asked for))(?: (?:the|a|my))?$",
)
CHOOSING = any_of(
    r"take|taking|go(?:ing)? (?:with|for|month)|choose|pick|select|prefer|want|like|accept|opt|do",
    r"switch|change|sign|renew|put (?:me|us)|make (?:it|that)|lock in|works?|please|stay|keep|yes",
    r"ok|(?:is|sounds|be) (?:good|fine|great|best|perfect)|it is$|instead|decided|send|quiero",
    r"queremos|prefiero|elijo|acepto|tomo|cambi\w+|renovar|me quedo|por favor",
)
MUSING = any_of(
    r"how much|what|costs?|rent be",
    r"if(?! (?:possible|that is (?:ok|possible|alright)|you need|it is not too late))|thinking",
    r"considering|leaning|maybe|might|not sure|deciding|whether|to (?:know|ask|think|see|hear)",
    r"do you (?:offer|have|do)|is there|available|cuanto|precio|tal vez|probably|either",
    r"(?:the|my|our|more) details",
)
ASKS_TO_HAVE = any_of(
    r"(?:can|could|may) (?:i|we) (?:please |just |still )?(?:take|have|do|get|go|switch|change"
    r"|sign|renew)",
    r"(?:can|could|would|will) you (?:please )?(?:switch|change|put|sign|make|move|send|renew)",
    r"(?:possible|ok|too late) to (?:switch|change)|(?:puedo|podemos|pueden?) cambiar\w*",
)
OTHER_HOMES = any_of(
    r"(?:houses|homes|condos|places|apartments|flats) (?:that |which )?(?:i|we) can not afford",
    r"can not afford (?:to (?:buy|move|leave)|a (?:house|home|mortgage|move))",
)
"""What is too dear elsewhere is a reason to stay, and no word on our price."""
HAGGLING = any_of(
    r"too (?:high|much|expensive|steep|big)|wiggle|negotia\w+|(?:any|some|you) flexib\w+",
    r"(?:price|rent|rate|that|it) (?:is )?flexible",
    r"flexib\w+ (?:on|in|with) (?:the )?(?:price|rent|rate)|discount\w*|counter(?: ?offer)?$",
    r"(?:bit|little|pretty|quite|seems?|is|really|very) (?:high|steep|pricey)|(?:bit|little) much",
    r"(?:big|huge|steep|large|quite an?) (?:increase|jump|hike)|anything you can do",
    r"(?:it|rent|any|something) cheaper|counter ?offer",
    r"(?:lower|reduce|drop|bring down|freeze|match|waive) (?:the|my|it|that|this|our)",
    r"come down(?! to (?:the|your) office| to sign|stairs)",
    r"(?:lower|better|reduced) (?:rent|rate|price|deal|offer)|(?:do|go) (?:any )?(?:better|lower)",
    r"meet (?:me |us )?(?:in the middle|half ?way)|split the difference|best you can",
    r"can not afford",
    r"(?:keep|stay|renew|sign)\w* ~~ (?:same|current|old) (?:rent|rate|price)",
    r"keep ~ rent ~ (?:same|is|at)|(?:no|without (?:the|an|any)|smaller) (?:rent )?increase",
    r"free (?:month|parking)|month free|throw in",
    r"(?:renew|sign|stay|take|accept|(?:will|would|can) do|yes|months?|year) ~~ "
    r"(?:if you(?! (?:need|have|can send|send|will have|would have|will let|are happy"
    r"|do not mind))|only if|as long as|provided|on (?:the )?condition"
    r"|if the|if (?:i|we) (?:can )?get)",
    r"if you(?! (?:will|would) have (?:me|us)| can send| send) ~~ (?:i|we) (?:will"
    r"|would) (?:renew|sign|stay|take)",
    r"(?:out of|over|above) (?:my|our) budget|muy (?:caro|alto)|demasiado|descuento|rebaja\w*",
    r"bajar|negociar",
)
SUM = re.compile(r"(\$ )?\b(\d{1,3}(?:,\d{3})+|\d{1,6})(\.\d\d?)?(k)?\b( dollars| bucks| %)?")
PROPOSING = any_of(
    r"(?:do|about|take|accept|consider|for|at|offer|pay|to|it|afford|be|say|por|en|of|around)$"
)
RECALLING = any_of(
    r"(?:currently|now|paying|(?:i|we) pay|live at|from|current \w+ (?:is|of)|deposit \w+"
    r"|fee \w+)(?: \w+)?$",
)
DECLINING = any_of(
    r"not(?: (?:be|going to|planning|plan|to|on|want|wish|intend|interested in|looking)){0,3} "
    r"(?:renew(?:ing)?|stay(?:ing)?|extend(?:ing)?|re ?sign(?:ing)?)",
    r"non ?renewal|declin(?:e|ing)",
    r"(?:am|are|be|will|to|on) (?:moving(?! forward| ahead)|move(?= out| away)"
    r"|leaving(?! for| town| on (?:a )?(?:vacation|trip))|vacat\w+)",
    r"(?:will|going to|to) pass|no thanks?|decided against",
    r"(?:found|bought) (?:a|another) (?:new )?(?:place|house|apartment|home)",
    r"let ~ lease (?:end|expire|lapse)|no (?:voy a|vamos a|quiero|queremos) renovar|no renovar\w+",
    r"(?:me|nos) (?:\w+ a )?mud\w+",
)
UNDECIDED = any_of(
    r"if|unless|whether|might|may|maybe|thinking|considering|not sure|otherwise|or(?! not)|before"
)
ACCEPTING = any_of(
    r"(?:like|love|want|wish|plan|planning|ready|happy|going|decided|intend|glad) to "
    r"(?:renew|stay|extend|re ?sign|sign)",
    r"(?:will|am|are|will be|let us|please) (?:renew(?:ing)?|stay(?:ing)?)",
    r"(?:i|we) (?:will )?accept|(?:sign|count) (?:me|us) (?:up|in)|(?:i|we) will take it",
    r"let us do it|^(?:yes|yeah|yep|sure|si|deal)(?: please| , |$)(?:\S+ ?){0,3}$|^yes$|go ahead",
    r"send ~ (?:lease|paperwork)|(?:quiero|queremos|gustaria|deseo|voy a|vamos a) renovar|acepto",
)
NEGATED = any_of(r"(?:not|no|never)(?: \w+){0,2}$")
