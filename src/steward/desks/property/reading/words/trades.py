"""The things that break, whose trade each is, and how people say that they are broken."""

from dataclasses import dataclass

from steward.desks.property.directory import Trade
from steward.desks.property.reading.plain import Phrases, any_of


@dataclass(frozen=True, slots=True)
class Thing:
    name: str
    trade: Trade
    phrases: Phrases
    is_vague: bool
    """It decides only where no definite thing is named: a leak, a wall, a smell."""


def _things(trade: Trade, *, vague: bool = False, **phrases: str) -> list[Thing]:
    return [Thing(name, trade, any_of(words), vague) for name, words in phrases.items()]


# Where two overlap, the one that starts first wins, and then the longer.
THINGS = (
    *_things(
        Trade.PEST,
        rodents=r"mice|mouse|rats?|rodents?|droppings|raton(?:es)?|ratas?",
        roaches=r"(?:cock ?)?roach(?:es)?|cucarachas?",
        bedbugs=r"bed ?bugs?|chinches",
        ants=r"ants?|hormigas",
        termites=r"termites?|termitas",
        wasps=r"wasps?|bees|bee ?hive|hornets?|yellow ?jackets|avispas|abejas",
        flies=r"(?:drain |fruit )?flies|gnats|maggots|moths|moscas",
        crawlers=r"fleas|spiders|silverfish|centipedes|beetles|scorpions?|earwigs|pulgas|aranas",
        wildlife=(
            r"squirrels?|racc?oons?|bats|a bat|o?possums?|skunks?|snakes|a snake|pigeons"
            r"|birds? (?:nest\w*|in)|(?:scratching|scurrying|gnawing) ~ (?:walls?|ceiling"
            r"|attic)"
        ),
        pests=(
            r"pests?(?! control (?:fee|charge|service|included|visit|notice))|bugs?|insects?"
            r"|infest\w+"
            r"|exterminator|vermin|critters?|plaga|bichos"
        ),
    ),
    *_things(
        Trade.PLUMBING,
        sink=r"sinks?|basin|fregadero|lavabo|lavamanos|lavaplatos",
        tap=r"faucets?|taps?|spigot|hose bib|grifo|llave del? (?:agua|la cocina|lavabo|bano)",
        toilet=r"toilets?|urinals?|flush\w*|flapper|cistern|inodoro|excusado|taza del bano|retrete",
        shower=r"shower(?: ?head)?s?|(?:bath ?)?tub|bath|ducha|regadera|tina|banera",
        disposal=r"(?:garbage )?disposal|garburator|insinkerator|triturador",
        hot_water=(
            r"(?:hot )?water (?:heater|tank)s?(?: pilot(?: light)?)?|hot water|agua caliente"
            r"|calentador de agua|w h"
        ),
        pipe=r"pipes?|plumbing|plumber|water (?:line|main)|sump pump|tuberias?|tubo|plomero",
        sewer=r"sewage|sewer|septic|aguas negras",
        pressure=r"water pressure|(?:no|brown|rusty) water|no (?:hay|tenemos|tengo|sale) agua",
        gas=r"gas (?:line|pipe|leak|meter|smell|valve)|smells? (?:of |like )?gas|a gas$",
    ),
    *_things(
        Trade.PLUMBING,
        vague=True,
        drain=r"drain\w*|clog\w*|backed up|backing up|desague|drenaje|tapad[oa]",
        leak=r"leak\w*|drip\w*|flood\w*|puddle|water|fuga|gotea\w*|agua",
    ),
    *_things(
        Trade.ELECTRICAL,
        outlet=r"outlets?|sockets?|receptacles?|gfc?i|plugs|enchufes?|tomacorrientes?",
        light=(
            r"(?<!pilot )lights?(?! (?:rain|snow|leak|drip))|lighting|(?:light ?)?bulbs?"
            r"|lamps?|light fixture|chandelier|luz|luces|focos?|bombill[oa]s?"
        ),
        switch=r"(?:light )?switch(?:es)?(?! (?:on|off|to|it|me))|dimmer|interruptor",
        power=r"breakers?|fuses?|power|electric(?:ity|al|ian)|wir(?:es?|ing)|electricidad",
        fan=r"(?:ceiling|exhaust|extractor|bath(?:room)?) fan|ventilador",
        bell=r"(?:door ?)?bell|intercom|buzzer|call box|timbre",
        sign=r"exit signs?",
    ),
    *_things(Trade.ELECTRICAL, vague=True, sparks=r"spark\w+|chispas", fan=r"fan"),
    *_things(
        Trade.HVAC,
        heating=(
            r"heat(?:ers?|ing)?(?! up)|furnace|boiler|radiators?|heat pump|calefaccion"
            r"|calenton|calefactor|caldera"
        ),
        cooling=(
            r"ac|a c|air ?condition\w+|air con|central air|mini ?split|swamp cooler|condenser"
            r"|window unit|aire(?: acondicionado)?"
        ),
        air=r"hvac|thermostat|(?:air )?vents?|ducts?|air (?:filter|handler)|termostato",
    ),
    *_things(Trade.HVAC, vague=True, air=r"freezing|(?:cold|warm|hot|the) air|degrees|cooling"),
    *_things(
        Trade.APPLIANCE,
        fridge=r"fridge|freezer|ice ?(?:maker|machine)|refrigerador|refri|nevera|congelador",
        stove=r"stove(?: ?top)?|oven|range(?! hood)|burners?|cook ?top|cooker|hob|estufa|horno",
        dishwasher=r"dish ?washer|lavavajillas",
        washer=r"washers?|washing machines?|laundry machines?|lavadora",
        dryer=r"(?<!hair )dr[yi]ers?|secadora",
        microwave=r"microwave|microondas",
        hood=r"(?:range|vent|stove|cooker) hood",
    ),
    *_things(Trade.APPLIANCE, vague=True, appliance=r"appliances?"),
    *_things(
        Trade.LOCKSMITH,
        lock=(
            r"(?:un)?lock(?:s|ing)?|dead ?bolt|locked (?:\w+ )?out|lockout|locksmith"
            r"|re ?key\w*|keys?|(?:key ?)?fob|keypad|cerradura|chapa|llaves?|cerrojo"
        ),
    ),
    *_things(
        Trade.ROOFING,
        roof=(
            r"roof\w*|shingles?|skylight|flashing around|chimney|tejado|goteras?"
            r"|(?:ceiling|leak\w*|drip\w*|techo) ~~ (?:rains?|rain(?:ed|ing)|storm|llueve"
            r"|lluvia)|(?:rains?|rain(?:ed|ing)|storm|llueve) ~~ (?:ceiling|techo)"
        ),
        gutter=r"gutters?|downspouts?|canaletas?",
    ),
    *_things(Trade.ELEVATOR, elevator=r"elevators?|(?:the|a) lifts?|^lift|ascensor|elevador"),
    *_things(
        Trade.GROUNDS,
        plants=(
            r"lawn|grass|trees?|branch(?:es)?|limb|hedges?|bush(?:es)?|shrubs?|weeds|leaves"
            r"|landscap\w+|overgrown|arbol|cesped|pasto|ramas?"
        ),
        snow=r"snow|ice|icy|shovel\w*|plow\w*|salted|nieve|hielo",
        irrigation=r"(?:lawn|yard|garden) sprinklers?|irrigation",
        paving=r"pot ?holes?|baches?",
    ),
    *_things(
        Trade.GROUNDS, vague=True, outdoors=r"sidewalk|walkway|driveway|yard|garden|sprinklers"
    ),
    *_things(
        Trade.CLEANING,
        rubbish=r"trash|garbage|rubbish|litter|dumpsters?|bins|basura",
        dirt=(
            r"graffiti|vomit\w*|threw up|urine|dog (?:poop|waste|mess)|filthy|spill(?:ed)?"
            r"|clean(?:ing|ed)|vacuum\w+|mopp\w+|limpieza"
        ),
    ),
    *_things(Trade.CLEANING, vague=True, dirt=r"dirty|sticky|suci[oa]s?"),
    *_things(
        Trade.GENERAL,
        garage_door=r"garage door",
        chute=r"(?:trash|garbage) chute",
        window=r"windows?|screens?|ventanas?",
        blinds=r"blinds?|shades|curtain rod|persianas?",
        cabinet=r"cabinets?|cupboards?|drawers?|shelf|shelves|counter ?tops?|gabinetes?",
        fittings=r"towel (?:bar|rack|rail)|toilet (?:paper|roll) holder|mirror|shower (?:rod|door)",
        mold=r"moldy?|mildew|moho|(?:black|green) (?:stuff|fuzz|spots)",
        detector=r"(?:smoke|co|monoxide|fire) (?:detector|alarm)s?",
        railing=r"(?:hand ?)?rail(?:ing)?s?|banister|fence|gate",
        finish=r"paint|drywall|plaster|tiles?|grout|caulk\w*|pintura",
    ),
    *_things(
        Trade.GENERAL,
        vague=True,
        door=r"doors?|opener|hinges?|door ?knob|puerta",
        floor=r"floor(?:s|ing|boards?)?|carpet|piso|alfombra",
        wall=r"walls?|ceiling|pared|techo",
        stairs=r"stairs?|steps?|escaleras?|escalon",
        woodwork=r"baseboards?|skirting|trim|threshold|frame|boards?|panes?|glass|rod|handle|knob",
        covering=r"lino(?:leum)?|vinyl|laminate|wallpaper|siding|stucco|concrete|bricks?",
        outside=r"deck|porch|balcony|awning|carport|mail ?box(?:es)?|pool|garage|balcon|buzon",
        equipment=(
            r"treadmill|exercise bike|machines?|card reader|camera|panel|pump|extinguisher|damper"
            r"|fireplace|peephole|jack|pilot|alarm|detector"
        ),
    ),
)

AS_A_PLACE = any_of(
    r"(?:under(?:neath)?|beneath|below|behind|above|over|near|by|beside|next to|around|opposite|in"
    r"|inside|on|onto|into|outside|at|(?:front|back|top|left|right) of|across from"
    r"|(?:debajo|detras|cerca|encima|arriba|al lado) del?|junto al?|bajo"
    r"|en)(?: (?:the|my|our|a|el|la|mi))?(?: (?:kitchen|bathroom|bedroom|front|back|master))?$",
)
AS_THE_TOPIC = any_of(r"(?:look|work|check|update|news|word|status)\w* (?:at|on)(?: \S+){0,2}$")
IN_USE = any_of(
    r"(?:when(?:ever)?|while|every ?time|if|after|cuando) (?:i|we|you|they|someone)? ?(?:run|use"
    r"|turn on|start|plug in|open|take|uso|prendo)(?: (?:the|my|our|a|el|la))?$",
)
FAULT = any_of(
    r"broken?|busted|(?:is|keeps) running|only (?:\w+ )?(?:cold|hot)|is (?:\w+ )?cold|wet",
    r"water (?:on|under|in|all)|pooling|puddles?|look at|crack(?:s|ed)?|leak\w*|drip\w*|clog\w*",
    r"blocked|plugged up|stopped|stuck|jam\w*|back(?:ed|ing|s) up|overflow\w*|flood\w*|loose",
    r"wobbl\w+|dead|died|quit|fail\w+|faulty|burst|damaged?|torn|ripped|missing|peeling|flicker\w*",
    r"spark\w+|trip(?:s|ped|ping)|blew|blown|(?:is|are|went|been|burnt|still|keeps going|gone) out",
    r"out of (?:order|service)|is down",
    r"(?:fell|came|coming|falling|hanging|fallen|come) (?:off|down|apart|out)|snapped|shattered",
    r"not(?: \S+){0,2} (?:work|drain|flush|turn|open|clos|lock|unlock|latch|start|heat|cool|spin"
    r"|shut|stop|light|ignit|dry|fill|blow|run|stay|function|respond"
    r"|get(?:ting)? (?:hot|cold|warm))\w*",
    r"not (?:cold|hot|warm|com\w+ on)|no (?:hot water|water|heat\w*|power|ac|electricity|air)",
    r"nois[ey]s?|rattl\w+|buzz(?:es|ing)|humm?(?:s|ing)|grinding|squeak\w*|banging|beep\w*",
    r"chirp\w*|keeps? \w+ing|running (?:constantly|all|non)\w*|runs (?:constantly|all)|slow(?:ly)?",
    r"weak|low (?:water )?pressure|pressure is ~ low|holes?|stain\w*|rust\w*|smell\w*|stinks?",
    r"sagging|inop(?:erative|erable)?|separating|gurgl\w+|stiff|defective",
    r"collaps(?:ed|ing)|rott(?:ed|en|ing)|detached",
    r"splinter\w+|swollen|warp(?:ed|ing)|sticking|slipping|stripped|gushing|short cycling|kaput",
    r"(?:light\w*|bulbs?|power|pole|heat|elevator) out|(?:pull|com)(?:ed|ing) (?:away|out of)",
    r"averiad[oa]|se (?:tapo|atasco|quemo|fundio|descompuso|dano|cayo|esta cayendo)|fundid[oa]",
    r"sin (?:funcionar|agua|luz|calefaccion)|se fue la luz|pierde agua|no (?:arranca|sube)",
    r"needs? (?:to be |a |some )?(?:fix|repair|replac|clean|look|servic|new|trim|mow|cut)\w*|fix",
    r"repair|replace|acting up|malfunction\w*|(?:problem|issue|trouble|wrong)s? with|sticks",
    r"locked (?:\w+ )?out|lost ~ (?:keys?|fob|power)|blow\w* (?:only )?(?:warm|hot|cold)|lukewarm",
    r"is warm|frozen|froze|overgrown|icy|filthy|dirty|piling up|graffiti|moldy?|mildew|pot ?holes?",
    r"error|melt\w+|fell|rot[oa]s?|rompio|danad[oa]|descompuest[oa]|tapad[oa]|atascad[oa]|gotea\w*",
    r"goteras?|fuga|moho",
    r"no (?:se )?(?:funciona|sirve|prende|enciende|enfria|calienta|abre|cierra|drena|baja)n?",
    r"no (?:hay|tenemos|tengo|sale) (?:agua|luz|calefaccion)|dejo de|arreglar|reparar",
)
COMPLAINT = any_of(
    r"(?:does|will|is|are|has|(?<!so )(?<!, )(?<!you )do) not(?! (?:\w+ )?(?:need|affect|bother"
    r"|mind|worry|urgent|a problem|an? (?:issue|emergency)"
    r"|home|included|(?:leak|drip)\w*))",
    r"(?:almost|has|have|had) no(?! (?:problem|issue|complaint|idea)\w*)",
    r"no (?:flush|gas|cold|electric|working|pressure)|hardly|barely|seized|blank|bulging|damp",
    r"soaked|buckl\w+|draft\w*|gap|exposed|disconnected|scorched|chewed|split|bent|corroded|rocks",
    r"sputter\w*|spit(?:s|ting)|packed (?:in|up)|inadequate|intermittent\w*|odor|all out",
    r"(?:water|air|rain|snow) (?:is )?(?:com|pour|runn|gett|blow)\w+",
    r"(?<!turned it )(?<!drop )(?<!dropped )off(?! (?:work|today|on|at|to))",
    r"(?:limb|tree|fence|panel|rod) down|takes (?:forever|ages|hours|\w+ cycles)",
    r"(?:can|could) (?:someone|maintenance|you send)|(?:maintenance|repair|service) request for",
    r"(?:needs?|open) a work order|complains of|needs? (?:a plumber|an electrician|a locksmith)",
    r"no (?:work\w*|light\w*|luck)|not (?:illuminated|lit|shoveled|cleared|salted)|unsafe|worn",
    r"too (?:cold|hot|dark)|\d\d (?:degrees|in here|with the)|runs out|still runs|thawed|scalding",
    r"lifting|curl(?:ed|ing)|leaning|hanging (?:by|from)|(?:is|are) falling|growing|(?:is"
    r"|are) shot",
    r"(?:come|coming|came) up|slams|jerks|(?:brown|cloudy|yellow) water|water (?:is )?brown",
    r"condensation|knocked ~ (?:down|off|over)|pouring|nothing (?:goes|happens|comes)|went through",
    r"(?:get|needs?) ~ (?:fixed|repaired|replaced|looked at)|be replaced|replacement needed",
    r"do something about|(?:please|plumber|electrician) (?:check|look)|knee high|solid ice",
    r"water (?:still )?gets in|running continuously|(?:go|goes|went) (?:cold|freezing)|trips",
    r"(?:do|does|doing) nothing|never (?:fill|drain|start|heat|get|turn|stop|shut|spin)\w*",
    r"(?:stays?|stone|ice) cold|sounds like an?|spreading|patch(?:ed|ing)|blinking|ate my",
    r"humed[oa]|no deja de|(?:mandar|enviar) a alguien|revisar",
)
"""Weaker than a fault: enough to show that a named thing is the trouble, not to part two jobs."""
ROOMS = {
    "kitchen": any_of("kitchen|cocina"),
    "bathroom": any_of("bath ?room|restroom|powder room|en ?suite|vanity|bano"),
    "bedroom": any_of("bed ?room|recamara|dormitorio|habitacion"),
    "living room": any_of("living ?room|lounge|family room|sala"),
    "dining room": any_of("dining|comedor"),
    "hall": any_of("hall(?:way)?|corridor|pasillo"),
    "laundry": any_of("laundry|utility"),
    "basement": any_of("basement|cellar|sotano"),
    "garage": any_of("garage|garaje"),
    "balcony": any_of("balcony|patio|porch|deck|balcon"),
    "closet": any_of("closet"),
    "lobby": any_of("lobby"),
}
WHICH_ONE = any_of(r"master|guest|upstairs|downstairs|front|back(?= (?:door|bed|window|burner)\w*)")
ANOTHER = any_of(r"(?:different|separate|new|another|unrelated) (?:problem|issue|one)|the other")
COMMON_AREA = any_of(
    r"lobby|stair ?(?:well|way|case)s?|elevators?|the lift|laundry room|mail ?room|mailboxes|gym",
    r"parking (?:lot|garage|area|structure)|car park|courtyard|pool(?! of)|fitness|club ?house",
    r"dumpsters?|(?:trash|garbage|bike|boiler|package|storage|community) (?:room|chute|area)",
    r"playground|common|communal|shared|sidewalk|walkway|breezeway|corridor|roof ?(?:deck|top)",
    r"gate|(?:building|main|front) entrance|buildings? (?:front |back |main )?door|of the building",
    r"floor (?:hall(?:way)?|landing)|hall(?:way)? ~ (?:outside|\w+ floor)",
    r"outside (?:the )?building|vestibulo|ascensor|elevador|estacionamiento|lavanderia|escaleras",
    r"area comun|del edificio",
)
HALLWAY = any_of(r"(?<!my )(?<!our )(?:hallways?|pasillo)(?! (?:closet|bath\w*))")
AT_HOME = any_of(
    r"(?:in|inside|into|of) (?:my|our) (?:apartment|unit|flat|home|place)",
    r"(?:my|our) (?:\w*room|kitchen|laundry|balcony|patio)",
)
NO_FAULT = any_of(
    r"(?:thanks?(?: you)?|gracias) ~ (?:fixing|repairing|replacing"
    r"|arreglar)(?: (?!but |now )[^\s,]+){0,5}",
    r"(?:i|we) (?:\w+ )?(?:checked|tried|reset|flipped) (?:the|my|our|a) \w+(?: and it "
    r"(?:is|has|was) (?:not )?\w+)?",
    r"(?:the|my) keys? (?:is|are|will be) (?:under|in|with|at)(?! the (?:lock|door)) \w+ \w+",
    r"(?:be|being) (?:such )?a pest|(?:to|not) bug you|taking the (?:bins|trash|garbage) out",
    r"locked out of (?:my|the) (?:\w+ )?(?:e ?mail|account|portal|phone)",
    r"(?:is|are|was) not (?:broken|clogged|damaged)|nothing (?:is )?wrong with|thought it was \w+",
    r"(?:not a (?:spot|trace|sign) of|without the) (?:mold|drip|leak|noise|draft)(?: drip)*",
    r"(?:last|old|previous) (?:place|building|apartment|landlord)(?: ,)?(?: (?!but )[^\s,]+){1,9}",
    r"use (?:the|your) (?:\w+ )?key|(?:left|leave|leaving) the (?:taps?|faucets?) dripping",
    r"(?:the|my|our) (?:\w+ )?\w+ (?:is|are|works?|seems?) (?:fine|ok)",
    r"(?:i|we|dog|cat) (?:am|are|is|will be) out",
)
"""Thanks for an earlier repair, what was tried, what works, and how to get in."""
PUT_RIGHT = any_of(
    r"no signs? of (?:the|any)|not seen (?:a single|any)|not a (?:drip|trace)",
    r"no (?:leak|puddle|problem|issue|damage|bug|complaint|drip|smell)s?(?=$| [,.]| at all| with)",
    r"not (?:\w+ )?(?:leak|drip|stick|squeak|rattl|smell|beep|chirp|com\w+ back)\w* (?:any ?more"
    r"|any longer|since)",
    r"the (?:leak|drip|nois|rattl|buzz|beep|chirp|squeak|smell|bang)\w*(?: (?:in|from) the \w+)?"
    r"(?: has| is)? (?:stopped|gone|over)(?=$| [,.]| since| at last| now)",
    r"no more (?:\w+ )?(?:leak|drip|nois|smell|draft|puddle|water on|mice|ants|bugs|roach)\w*",
    r"stopped (?:leaking|dripping|beeping|chirping|rattling|making)",
    r"(?:mice|mouse|ants|roaches|bugs|wasps|nest|mold) (?:is|are|seems? to be|have|has) gone",
    r"(?:is|are|was|were|been|got|all) (?:now |all )?(?:fixed|repaired|replaced|sorted)",
    r"(?:he|she|they|guy|plumber|tech\w*|repairman|electrician) (?:\w+ ){0,4}?(?:fixed|repaired"
    r"|replaced|unclogged|relit|tightened)",
    r"(?:work(?:s|ing)|drain(?:s|ing)|run(?:s|ning)|looks?) (?:just )?(?:fine|great|perfect\w*"
    r"|like a \w+|brand new|good)",
    r"working again|did the trick|like a dream|cleared (?:by )?itself|(?:bug|pest) free",
    r"no need to (?:send|come)|not send any\w+|disregard|nothing is wrong|(?:all|bone) dry",
    r"(?:thanks?(?: you)?|appreciate) ~ (?:taking care|getting rid|sending the|coming out|handling"
    r"|looking after|(?:fast|quick) repair)",
    r"ya no (?:hay (?:goteras?|fugas?)|gotea)|ya (?:funciona|sirve|quedo)|gracias por arreglar\w*",
)
"""The trouble is over. It counts only in a mail that has no word of `STILL_WRONG`."""
STILL_WRONG = any_of(
    r"but|however|though|although|except|unfortunately|still|also|another|other|yet|until|only",
    r"now (?:the|my|our|it|there|we|i)|(?:is|are|came) back|worse|keeps|wrong (?:part|one)|never",
    r"(?:can|could|would|will) (?:you|someone|it be|they)|please (?:send|come|fix|look|check)",
    r"(?<!no )needs?|(?<!working )(?<!thanks )(?<!you )again|nobody|no one|when (?:is|will)",
    r"(?:will|does|is|are|can) not(?! (?:\w+ ){1,2}any ?(?:more|longer)| tell)",
    r"pero|todavia|sigue|otra vez|tambien",
)
NOTHING_TO_DO = any_of(
    r"no action (?:is )?(?:needed|required)|nothing for you to do",
    r"no need (?:for|to send) ~ (?:visit|anyone)|cancel that",
)
ASKS_FOR_MORE = any_of(
    r"but|however|though|although|except|unfortunately|also|another|apart from|other than|pero",
    r"(?:can|could|would|will) (?:you|someone|it be|they)|please|(?<!no )needs?|now the|otherwise",
)
HARMED = any_of(r"damaged|wet|soaked|stained|ruined|warped|swollen|chewed|smells?|rott\w+")
NOT_DRAINING = any_of(r"clog\w*|block\w*|drain\w*|back\w* up|tapad[oa]")
