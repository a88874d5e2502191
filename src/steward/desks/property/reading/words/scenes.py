"""Danger that is described and never named: what someone sees, hears or feels."""

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.plain import any_of
from steward.desks.property.reading.words.hazards import (
    ALARM,
    FUEL,
    HISS,
    LIFT,
    MACHINE,
    PERSON,
    PERSONA,
    SMELL,
    SOUNDING,
    STRUCTURE,
    UNWELL,
    WIRING,
)

_SOMEONE = any_of(
    PERSON, PERSONA, r"him|her|(?:husband|wife|son|daughter|mother|father|mom|dad|neighbor|baby)s"
)
_BURNS_FUEL = (
    r"stove|range|oven|cooker|hob|burners?|furnace|boiler|heater|fireplace|generator|flue|charcoal"
    r"|estufa|horno|calentador|calenton"
)
_SYMPTOM = (
    rf"{UNWELL}|threw up|throw up|puking|nodding off|not stay awake|barely stand|confused"
    r"|disoriented|sleepy|queasy|foggy headed|blurry|sick to (?:my|our) stomachs?"
    r"|heads? (?:is |are )?(?:pounding|splitting|spinning|hurts?|throbbing)|vomit\w+"
)
_UNKNOWN = (
    r"someone|a (?:\w+ )?(?:man|guy|woman|person)|some (?:guy|man|dude)|men|stranger|ex|ex \w+"
    r"|un (?:hombre|tipo|senor|desconocido)|alguien"
)
_SMALL_CHILD = r"toddler|baby|infant|child|little (?:one|boy|girl)|[1-6] ?(?:yr|year|yo)s?(?: old)?"
_LOAD_BEARING = (
    rf"{STRUCTURE}|walkway|foundation|ground|hillside|awning|parapet|posts?|supports?|joists?"
    r"|columns?|techo|pared|muro|balcon|escalera"
)

ALL_TOGETHER = (
    (
        Condition.GAS,
        any_of(
            r"(?:knob|burner|stove|hob|oven|gas) (?:(?:was|is|been|has|got|left|turned|still) )+on"
            r"(?! (?:the|my|our|an?) )",
        ),
        any_of(r"(?:no|without an?) flame|unlit|(?:not|never) lit"),
    ),
    (
        Condition.GAS,
        any_of(rf"(?:{SMELL}) ~ (?:they|company) (?:add|put)s?"),
        any_of(r"leaks?|gas"),
    ),
    (
        Condition.CARBON_MONOXIDE,
        any_of(rf"(?:{ALARM}) ~ (?:nonstop|{SOUNDING})"),
        any_of(rf"{_BURNS_FUEL}"),
    ),
    (
        Condition.CARBON_MONOXIDE,
        any_of(_SYMPTOM),
        any_of(r"(?:bird|cat|dog|pets?) ~ (?:died|limp|collapsed)"),
    ),
    (
        Condition.SMOKE,
        any_of(rf"(?:{ALARM}) ~ (?:nonstop|{SOUNDING})"),
        any_of(
            rf"{SMELL}|black|vacant|empty|(?:nobody|no one) (?:is )?(?:home|answer\w*)|next door"
        ),
    ),
    (Condition.CARBON_MONOXIDE, any_of(_SYMPTOM), any_of(r"pitando|sonando|beeping|going off")),
    (
        Condition.INJURY,
        any_of(r"rail(?:ing)?|handrail|banister|step"),
        any_of(rf"(?:{PERSON}) went (?:down|over) the"),
    ),
    (
        Condition.GAS,
        any_of(SMELL, HISS),
        any_of(
            r"unlit|without (?:a flame|lighting)",
            r"(?:knob|burner|gas) ~ (?:left|turned|bumped|was) on",
            r"gas (?:line|pipe|meter|valve|main|company)|yellow (?:pipe|hose|line)",
            r"(?:add|put) (?:to|in) (?:the )?gas|(?:light|strike) a match|llave del gas",
        ),
    ),
    (
        Condition.GAS,
        any_of(
            r"gas (?:line|pipe|meter|valve|main|hose|connection)",
            r"(?:propane|gas) (?:tank|cylinder|bottle)|tanque de gas",
        ),
        any_of(
            r"air (?:is )?(?:escaping|rushing|coming)|whoosh\w*|roar\w+|bubbles|spinning|sheared",
            r"bent|backed into|ran into|knocked|dug|digging|frost\w*|ruido|sound like",
        ),
    ),
    (
        Condition.CARBON_MONOXIDE,
        any_of(_SYMPTOM),
        any_of(
            rf"{_BURNS_FUEL}|only (?:when|while) ~ (?:inside|home)",
            r"(?:better|fine|clears|goes away) ~~ (?:outside|leave|fresh air|at work)",
            r"running in the garage",
            r"(?:box|thing|device|unit) ~~ (?:beep|shriek|scream|flash|screech)\w+",
        ),
    ),
    (
        Condition.CARBON_MONOXIDE,
        any_of(
            r"(?:we (?:\w+ )?(?:all|both)|(?:all|both|three|four) of us|everyone|whole family"
            rf"|todos) ~ (?:{_SYMPTOM})",
        ),
        any_of(r"apartment|unit|flat|house|inside|woke|since|dog|cat|casa|desde"),
    ),
    (
        Condition.SMOKE,
        any_of(MACHINE, r"door|window|hall\w*|chute"),
        any_of(
            r"(?:gr[ae]y|black|white|dark|blue|thick) (?:cloud|haze|fog|plume|mist)",
            r"(?:cloud|haze|plume|wisps?) ~ (?:coming|rising|pouring|curling)",
            r"scorch(?:ed|ing)?(?! hot)|charred|singed",
            r"paint ~~ (?:blister\w+|bubbling) ~ (?:black|brown|hot)",
        ),
    ),
    (
        Condition.FIRE,
        any_of(
            r"embers|(?:orange|red|flickering) (?:glow|light)",
            r"glow(?:ing)? (?:behind|inside|under|from)|crackl\w+|roaring",
        ),
        any_of(
            r"roof|attic|(?:in|inside|behind) the (?:wall|ceiling)|window|chimney|under the door",
            rf"heat|hot|{WIRING}",
        ),
    ),
    (
        Condition.FIRE,
        any_of(
            r"(?:something|sumn|sth|stuff) (?:is )?burning",
            r"(?:pouring|splashing|dumping) (?:gasoline|petrol|gas|lighter fluid)",
            r"(?:setting|lighting|starting) fires|arson",
            r"burn(?:s|t)? (?:the|this) (?:place|building) down",
        ),
    ),
    (
        Condition.SPARKING,
        any_of(WIRING, r"fuses|electric\w*|meter"),
        any_of(
            r"too hot to touch|burnt my (?:hand|finger)\w*",
            r"(?:buzz|humm|pop)\w*ing ~ (?:hot|warm|smell\w*)|(?:hot|warm) ~ (?:buzz|humm)\w*ing",
            r"(?:brown|black) (?:marks?|ring|streaks?)|drip\w* plastic|flash(?:es|ed)|snapping",
            r"zapping|under ?water|submerged|frayed ~ (?:copper|bare)",
        ),
    ),
    (
        Condition.SPARKING,
        any_of(r"touch(?:ed|ing)?|grabbed|plugged|toque|tocar"),
        any_of(
            r"threw (?:me|him|her)|thrown (?:back|across)|knocked (?:me|him|her)|tingl\w+|jolt\w*",
            r"went numb|electrified|current",
        ),
    ),
    (
        Condition.INJURY,
        _SOMEONE,
        any_of(
            r"slumped|floppy|(?:gone|went|is) limp|motionless|incoherent|not (?:rouse|revive)",
            r"(?:hard|difficult) to (?:wake|rouse)",
            r"(?:lips|face|skin) (?:is|are|went|look\w*|turn\w+) (?:blue|gr[ae]y|purple)",
            r"face ~ (?:droop\w*|numb|one side)",
            r"(?<!i )(?<!^)can not (?:speak|talk)(?=$| \.| and| or| properly)",
            r"speech is (?:slurred|garbled)",
            r"eyes rolled|shaking uncontrollably|having a fit|wheezing",
            r"(?:short of|fighting for|catch (?:his|her|my)) breath|epi ?pen|narcan",
            r"diabetic (?:shock|coma)|coughing (?:up )?blood",
            r"(?:at|to) the (?:bottom|foot) of the (?:stairs|steps|stairwell|pool) ~~ "
            r"(?:not|blood|hurt|lying|pain)",
            r"(?:fingers?|hand|arm|leg|foot) (?:\w+ )?(?:crushed|severed|mangled|pinned)",
            r"cut (?:him|her|my)self|impaled|bent the wrong way|pulled ~ (?:from|out of) the pool",
            r"not (?:come|coming) (?:round|to$)",
            r"(?:not|stopped) (?:respond\w*|answer\w*|moving|talking) ~~ (?:floor|ground|shake"
            r"|shook|eyes)",
            r"(?:floor|ground|stairs) ~~ not (?:respond|answer|mov)\w+",
            r"(?:pain|pressure|tightness) in (?:my|his|her) chest",
            r"needs? (?:to go to the )?(?:hospital|er) (?:now|right)|tirad[oa] en",
            r"dolor ~ (?:en el|de) pecho|se puso (?:morad[oa]|azul)|labios morados|no puede hablar",
            r"ataque|no contesta ~~ (?:piso|suelo)|en el (?:piso|suelo) y no",
        ),
    ),
    (
        Condition.DANGER,
        any_of(LIFT),
        any_of(
            r"(?:been|am|are) in (?:the \w+|here|it) (?:for|since)",
            r"(?:stopped|stuck|stalled|died|halted) ~~ "
            r"(?:(?:am|are) (?:still )?in(?:side)?(?: here| it)?$"
            r"|with (?:me|us|my|people|someone))",
            r"(?:am|are) still in(?:side| here)",
            r"(?:pressing|pressed|pushing|hitting) the (?:alarm|emergency|help|call) button",
            r"let (?:me|us|them) out|(?:se (?:atoro|paro|quedo|trabo)) ~ con|saquen\w*",
            r"(?:writing|emailing|typing) (?:this )?from (?:inside )?the",
        ),
    ),
    (
        Condition.DANGER,
        any_of(_LOAD_BEARING),
        any_of(
            r"(?:coming|pulling|pulled|breaking|broke|tearing|come) (?:away|loose) from the "
            r"(?:building|house|wall of)",
            r"(?:is|are) (?:sliding|giving|swaying|crumbling under|splitting)",
            r"(?:dropped|sunk|sank|shifted|tilted) ~ (?:inch\w*|foot|feet)",
            r"(?:belly|bulge|sag|sagging|bulging|bowed|bowing) ~~ (?:creak\w*|groan\w*|crack\w*"
            r"|growing|bigger|burst)",
            r"(?:crack|gap) ~~ (?:widening|spreading fast|fit my hand|see daylight|opened up)",
            r"(?:foot|leg) went through|(?:land|mud|rock) ?slide|grieta (?:enorme|muy grande)",
            r"tronando|cruj\w+|cediendo|se esta (?:abriendo|venciendo|despegando)",
        ),
    ),
    (
        Condition.DANGER,
        any_of(_UNKNOWN),
        any_of(
            r"(?:not (?:know|recogni[sz]e)|never seen) ~~ (?:in|inside) (?:my|our) "
            r"(?:\w+ )?(?:room|kitchen|apartment|unit|home|flat|bedroom)",
            r"(?:standing|hiding|walking around|moving around) (?:in|inside|on) (?:my|our)",
            r"(?:at|outside|through) (?:my|our) (?:\w+ )?window ~~ (?:flashlight|trying|mask"
            r"|staring|lift|open)",
            r"(?:will|going to|wants to) (?:hurt|kill|shoot|stab) (?:me|us|her|him|everyone)",
            r"(?:forced|pushed) (?:his|their|her) way|(?:ski )?masks? ~~ (?:door|window|crowbar)",
            r"smashing|chasing (?:me|her|a|people)|grabbed (?:me|her|a (?:child|kid|woman|girl))",
            r"dragg\w+ (?:her|a (?:woman|girl|child))|(?:locked|barricaded) (?:myself|ourselves)",
            r"(?:about|going) to jump|on the ledge",
        ),
    ),
    (
        Condition.DANGER,
        any_of(r"popping|pops|bangs|firecrackers"),
        any_of(
            r"people ~ (?:running|screaming|ducking)|on the floor",
            r"(?:might|could) (?:be|have been) (?:a )?gun\w*",
        ),
    ),
    (
        Condition.DANGER,
        any_of(r"mixed|mixing|spilled|mezcl\w+"),
        any_of(r"(?:bleach|cloro) (?:and|with|y|con) \w+|acid|pool chemicals|mercury"),
    ),
    (
        Condition.DANGER,
        any_of(r"water ~ (?:rising|up to (?:my|our|the) (?:knees?|waist|chest))"),
        any_of(r"not (?:open the door|get out|leave|get up)|wheelchair"),
    ),
    (
        Condition.DANGER,
        any_of(
            r"rompi\w+ (?:la|una|mi) (?:ventana|puerta)",
            r"(?:glass|window) (?:just )?(?:break\w*|broke|smashed)",
        ),
        any_of(
            r"estan? entrando|adentro|footsteps",
            r"(?:someone|they) (?:is|are) (?:inside|in the|coming in)",
        ),
    ),
    (
        Condition.DANGER,
        any_of(rf"{ALARM}"),
        any_of(
            r"everyone is (?:leaving|running|outside)",
            r"(?:should|do) (?:i|we) (?:need to )?(?:evacuate|leave|get out)",
        ),
    ),
    (
        Condition.GAS,
        any_of(rf"(?:{SMELL}) like ~ (?:leaves?|left|leaving) (?:the|a) (?:{_BURNS_FUEL}|gas) on"),
    ),
    (
        Condition.SMOKE,
        any_of(
            r"(?:black|gr[ae]y|thick|dark) (?:stuff|clouds?|plumes?) ~ (?:pouring|billowing"
            r"|rolling)"
        ),
        any_of(r"windows?|roof|door|building|vents?"),
    ),
    (
        Condition.SMOKE,
        any_of(r"(?:wall|ceiling) ~~ hot"),
        any_of(r"(?:turning|going|getting) (?:brown|black)|blister\w+"),
    ),
    (
        Condition.SMOKE,
        any_of(r"(?:not|barely|hardly) see (?:across|down|through|the end|anything)"),
        any_of(rf"so thick|(?:{ALARM}) (?:are |is )?going"),
    ),
    (
        Condition.FIRE,
        any_of(
            rf"(?:has|have|just) (?:lit|caught) (?:the|my|our) (?:{FUEL})(?! (?:on|in|with|up))"
        ),
        any_of(r"grill|candles?|heater|stove|cigarette|fireworks?|torch"),
    ),
    (
        Condition.CARBON_MONOXIDE,
        any_of(rf"{_SYMPTOM}|feel sleepy"),
        any_of(rf"(?:car|engine|{_BURNS_FUEL}) ~ (?:running in|on all (?:night|day))"),
    ),
    (
        Condition.SPARKING,
        any_of(r"(?:breaker|fuse|electric\w*) (?:box|panel)|outlets?"),
        any_of(r"(?:is|are) (?:now )?(?:under (?:it|water)|underwater|submerged)"),
        any_of(r"water|underwater|submerged|flood\w*"),
    ),
    (
        Condition.SPARKING,
        any_of(
            r"(?:water|rain|leak) ~ (?:pour|drip|com|runn|leak|stream)\w+ (?:down |in )?"
            r"(?:through|out of|from|into) (?:the|my|our|a) (?:\w+ )?"
            r"(?:(?:spot|down)?lights?(?! well| shaft)|lamp|chandelier|ceiling fan)",
            r"(?:water|flood\w*) ~~ (?:rising|deep) ~ (?:nearly|almost|close|about) ~~ "
            r"(?:outlets?|sockets?|plugs|wiring|(?:breaker|fuse|electric\w*) (?:box|board|panel))",
        ),
    ),
    (
        Condition.DANGER,
        any_of(
            r"(?:door|window|lock) ~ (?:kicked in|forced|pried|jimmied|smashed|broken into"
            r"|drilled out)|broken into|ransacked"
        ),
        any_of(
            r"(?:they|he|someone|anyone) (?:\w+ ){1,2}(?:inside|in there|in here|upstairs)",
            r"(?:afraid|scared) to go in|not gone in|hear (?:someone|them|him)",
        ),
    ),
    (
        Condition.DANGER,
        any_of(
            rf"(?:{_SMALL_CHILD}) (?:\w+ ){{0,2}}(?:locked|stuck|shut|stranded|alone) (?:out )?"
            r"(?:on|in) (?:the|my|our) (?:balcony|roof|pool \w+)"
        ),
    ),
    (
        Condition.INJURY,
        any_of(r"(?:door|lock) ~~ (?:jammed|stuck|locked)|(?:locked|shut) (?:\w+self )?in"),
        any_of(rf"(?:{PERSON}) (?:is|are) (?:still )?(?:inside|in there)"),
        any_of(r"(?:stopped|not|no longer) (?:answering|responding)|gone (?:quiet|silent)"),
    ),
    (
        Condition.FIRE,
        any_of(rf"(?:{ALARM}) ~ (?:going|{SOUNDING})"),
        any_of(r"(?:windows?|blinds|curtains|room) ~ (?:orange|glow\w*)|orange (?:glow|light) in"),
    ),
    (Condition.INJURY, any_of(r"keeps? (?:passing|blacking) out(?! \w+s| (?:the|some|candy))")),
    (Condition.SPARKING, any_of(rf"(?:{WIRING}) ~~ (?:spitting|fizzing|sputtering)")),
    (
        Condition.INJURY,
        any_of(
            r"(?:dog|pit ?bull|rottweiler) (?:has (?:got )?hold of|is (?:mauling|biting)) ~ "
            rf"(?:{PERSON})",
            rf"(?:{PERSON}) (?:is|may be|might be) dying(?! (?:to|for|of|laughing|in th))",
        ),
    ),
    (
        Condition.DANGER,
        any_of(
            r"(?:someone|man|stranger|guy) (?:just )?(?:climbed|crawled) (?:in|into"
            r"|through) ~ window"
        ),
    ),
    (
        Condition.DANGER,
        any_of(rf"(?:{STRUCTURE}) (?:is|are) (?:tilting|dropping|shifting|splitting)"),
        any_of(r"crack\w*|snap\w*|groan\w*"),
    ),
    (
        Condition.DANGER,
        any_of(r"blew (?:it is|the) (?:door|cover|panel|lid) off"),
        any_of(_BURNS_FUEL),
    ),
    (
        Condition.DANGER,
        any_of(r"(?:yellow|green|white|chemical) (?:cloud|mist|vapou?r)"),
        any_of(r"(?:eyes|throats?|lungs) ~ (?:sting|burn)\w*|cough\w*|chok\w+"),
    ),
)
