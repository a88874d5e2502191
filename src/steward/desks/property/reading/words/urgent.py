"""How people report what cannot wait, though nobody's life is at stake."""

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.plain import any_of

_DEAD = (
    r"(?:not|never|no longer)(?: \w+){0,2} (?:work\w*|turn\w* on|com\w+ on|kick\w* (?:on|in)"
    r"|start\w*|run\w*|function\w*|fir\w+ up|on)|stopped(?! (?:leak|drip|making))\w*|broken?|died"
    r"|dead|quit|busted|failed|(?:is|are|been|went|gone|still|was) (?:\w+ly )?(?:out|down)"
    r"|out of order|gave out|no (?:funciona|sirve|prende|enciende)n?|dejo de \w+"
    r"|se (?:descompuso|dano|rompio)|descompuest[oa]"
)
_WITHOUT = (
    r"no|without(?: any)?|zero|lost(?: all)?|out of|not (?:have|had|got|getting|get)(?: any)?|sin"
    r"|no (?:hay|tengo|tenemos|sale|llega)"
)
_NEAR = r"(?: (?!but |and |,)\S+){0,5}?"
_HEATING = (
    r"(?<!water )(?:heat|heaters?|heating)|furnace|boiler|radiators|calefaccion|calenton|caldera"
)
_COOLING = (
    r"ac|a c|air ?condition\w+|air con|central air|cooling|mini ?split|aire(?: acondicionado)?"
)
_ENTRY = (
    r"(?:front|entry|entrance|main|apartment|unit|back|patio|sliding|exterior|outside|building"
    r"|lobby|my|our) doors?"
)
_BLOCKED = (
    rf"{_DEAD}|clog\w*|blocked|back\w+ up|overflow\w*|plugged|not flush\w*|unusable|tapad[oa]"
    r"|no baja"
)
_TOILET = r"toilet|bathroom|inodoro|bano|excusado"

SIGNS = {
    Condition.FLOODING: any_of(
        r"flood(?:ing|ed|s)|(?:a|the|major|big) flood(?! of)|flood in|inund\w+",
        r"(?:floor|basement|garage|\w*room|kitchen) is under ?water",
        r"(?:pipes?|line|main|heater|tank|hose) ~ (?:burst\w*|ruptured|split|exploded)",
        r"(?:hose|valve|pipe|supply line) (?:just )?(?:blew|blown|burst|popped) off",
        r"(?:burst|busted|broken) (?:water )?(?:pipe|main)",
        r"(?:pipe|water line|water main)(?: \w+)? (?:broke|busted)|inch(?:es)? of (?:\w+ )?water",
        r"(?:ankle|shin|knee|waist|an inch|inches) deep|water ~~ and rising",
        r"water ~ (?:pour\w+|gush\w+|spray\w+|shooting|stream\w+|rush\w+|spew\w+|cascad\w+"
        r"|everywhere|all over|rising)",
        r"(?:pouring|gushing|spraying|spewing|shooting) (?:out )?water",
        r"(?:leak\w*|overflow\w*) ~ (?:everywhere|all over|badly|heavily)",
        r"water ~ (?:coming|running|leaking) (?:down |in )?through the ceiling",
        r"(?:major|huge|massive|big) (?:water )?leak|gushing",
        r"(?:toilet|tub|sink|washer) (?:is |keeps )?overflowing",
        r"can not (?:shut|turn) (?:off the water|the water off)|raining in(?:side)? (?:my|the|our)",
        r"(?:revento|rompio) ~ (?:tubo|tuberia)|(?:tubo|tuberia) ~ (?:rot[oa]|revent\w+)",
        r"agua por (?:todos lados|todas partes)|(?:sale|saliendo|cayendo) mucha agua",
        r"leaking (?:a lot|nonstop)|fill\w* (?:up )?buckets|overflow\w* ~ nonstop|dumping water",
        r"water (?:is )?coming through the (?:\w+ )?ceiling",
    ),
    Condition.SEWAGE: any_of(
        r"sewage|sewer ~ (?:back\w*|overflow\w*|coming|leak\w*)|aguas (?:negras|residuales)",
        r"septic ~ (?:back|overflow)\w*",
        r"(?:feces|faeces|poop|poo|waste|shit|(?:black|toilet) water) ~ (?:coming|backing|bubbling"
        r"|came|backed) (?:back )?(?:up|out|into)",
        r"toilet ~ back\w+ up in(?:to)? the (?:tub|shower|bath\w*)|drenaje ~ (?:regres|desbord)\w+",
        r"(?:brown|stinky|dirty|foul) water ~~ (?:coming|backing|bubbling) up",
    ),
    Condition.NO_WATER: any_of(
        rf"(?:{_WITHOUT}) (?:running )?(?:water|agua)(?! (?:damage|leak\w*|on the|stain\w*|bill"
        r"|caliente|pressure|heater|under|in the (?:dishwasher|washer|toilet)|en el piso))",
        r"(?<!hot )water (?:is|has been|was|got|went|just) (?:\w+ )?(?:off|out|cut)",
        r"nothing (?:comes|is coming) out of ~ (?:taps|faucets)",
        r"(?:taps|faucets) (?:are|have run|ran) dry|(?:cortaron|se fue) el agua|is the water off",
    ),
    Condition.NO_POWER: any_of(
        rf"(?:{_WITHOUT}) (?:power|electricity|electric|luz|electricidad"
        r"|corriente)(?! (?:to|at|in|from) ~ (?:outlets?|sockets?)| (?:bill|tools?|wash\w*|over))",
        r"(?:power|electricity|electric)(?: (?:is|has|been|was|went|just|got|gone|still|completely"
        r"|shut)){0,3} (?:out|off|cut)",
        r"power (?:outage|failure)|black ?out(?! (?:curtain|blind|shade|date)s?)",
        r"all (?:of )?(?:the|my|our) lights ~ (?:out|off|dead)|(?:se fue|cortaron) la luz|apagon",
        r"(?:apartment|unit|building|everything) (?:just )?went dark",
    ),
    Condition.ENTRY_LOCK: any_of(
        rf"(?:{_ENTRY}) ~ not (?:\w+ )?(?:lock|latch|clos|shut|secur|unlock)\w*",
        r"^(?:the )?door ~ not lock\w*",
        rf"(?:{_ENTRY})s? (?:lock|dead ?bolt|latch) ~ (?:{_DEAD}|jammed|stuck|fell|came)",
        rf"(?:{_ENTRY}) ~ (?:kicked in|off (?:it is|the) hinges)",
        rf"(?:lock|latch) (?:on|to|of) ~ (?:{_ENTRY}) ~ (?:{_DEAD}|jammed|stuck|fell|came)",
        rf"dead ?bolt ~ (?:{_DEAD}|jammed|stuck|not \w+)",
        r"(?:not|unable to) (?:lock|secure) (?:my|the|our) (?:\w+ )?(?:door|apartment|unit)",
        r"locked (?:\w+self )?out(?! of (?:my|the) (?:account|portal|online))",
        r"key (?:\w+ )?(?:broke|snapped|stuck) ~ (?:lock|door)",
        rf"broken (?:lock ~ (?:{_ENTRY})|(?:{_ENTRY}) lock|dead ?bolt)",
        r"(?:^|my |^the )(?:door )?lock is broken",
        r"(?:cerradura|chapa) ~~ (?:rota|danada|no (?:funciona|sirve|cierra))",
        r"puerta (?:principal|de (?:la )?entrada) ~ no (?:se )?cierra",
        r"no puedo cerrar (?:la|mi) puerta",
    ),
    Condition.NO_HEAT: any_of(
        rf"(?:{_WITHOUT}) (?:hot water (?:or|and) )?(?:heat|heating|calefaccion)",
        rf"(?:{_HEATING}){_NEAR} (?:{_DEAD}|not heat\w*|no calienta)",
        rf"(?:{_HEATING}) ~ (?:blow\w* (?:\w+ )?(?:cold|cool)"
        r"|(?:are|is|been|gone|went) (?:\w+ )?cold)",
        rf"broken (?:{_HEATING})|heat (?:out|is off)|no (?:funciona|sirve|prende) la calefaccion",
        r"freezing in(?:side)? (?:here|my|our|the (?:apartment|unit))",
        r"(?:[345]\d) degrees in(?:side)?",
        r"(?:apartment|unit|flat|house|place) is freezing|heat off|heater ~ packed (?:in|up)",
    ),
    Condition.NO_COOLING: any_of(
        rf"(?:{_WITHOUT}) (?:{_COOLING}|cold air)",
        rf"(?:{_COOLING}){_NEAR} (?:{_DEAD}|not (?:\w+ )?(?:cool\w*|cold)|no enfria)",
        rf"(?:{_COOLING}) ~ (?:blow\w*|putting out) (?:\w+ )?(?:hot|warm)|broken (?:{_COOLING})",
        r"ac out|no (?:funciona|sirve|enfria) el aire|(?:8[5-9]|9\d|10\d) degrees in(?:side)?",
        r"(?:the|our|my) air (?:is|has been|went) out|(?:8[5-9]|9\d) (?:inside|in here)",
    ),
    Condition.PESTS: any_of(
        r"mice|(?:a|dead|another) mouse|rats|(?:a|dead|huge|big) rat|rodents?|droppings",
        r"(?:cock ?)?roach(?:es)?|bed ?bugs?|(?:mouse|rat|ant|bug|pest|flea) (?:problem|in|poop)",
        r"ants|termites?|fleas|wasps?|hornets?|maggots|infest\w+|vermin|silverfish",
        r"bugs (?:in|all over|everywhere|crawling|coming) ~ (?:kitchen|bed\w*|bath\w*|apartment"
        r"|unit|drain)",
        r"raton(?:es)?|ratas?|cucarachas?|chinches|hormigas|pulgas|termitas|avispas|plaga",
    ),
    Condition.MOULD: any_of(
        r"moldy?|mildew|moho|hongos",
        r"(?:black|fuzzy|green) (?:spots|stuff|patches) ~ (?:growing|wall|ceiling)",
    ),
    Condition.FRIDGE: any_of(
        r"(?:fridge|freezer|refrigerador|refri|nevera)(?! (?:light|bulb|door|handle|shelf|drawer"
        rf"|ice|water)){_NEAR} (?:{_DEAD}|warm|not (?:\w+ ){{0,2}}(?:cold|cool\w*|freez\w+)"
        r"|no enfria)",
        r"(?:broken|dead|warm) (?:fridge|freezer)",
        r"no (?:funciona|sirve|enfria) (?:el refri\w*|la nevera)",
    ),
    Condition.HOT_WATER: any_of(
        rf"(?:{_WITHOUT}) (?:heat (?:or|and) )?(?:hot water|warm water|agua caliente)",
        rf"(?:hot water|water heater|calentador|agua caliente){_NEAR} (?:{_DEAD})",
        r"(?:water|shower) ~ (?:not (?:get\w* |heat\w* ?)(?:hot|warm|up)|(?:is|runs|stays|only) "
        r"(?:ice |freezing )?(?:cold|lukewarm))",
        r"only (?:\w+ )?cold water|cold showers|water (?:never|does not) gets? (?:hot|warm)",
    ),
    Condition.ONLY_TOILET: any_of(
        r"no (?:working|usable|functioning) toilet",
        r"(?:both|all|neither) (?:of )?(?:the |our |my )?toilets",
    ),
}

ALL_TOGETHER = (
    (
        Condition.ONLY_TOILET,
        any_of(
            r"(?:only|sole|unico|solo (?:hay|tengo|tenemos) un) "
            rf"(?:have |has |got )?(?:the )?(?:one |1 )?(?:{_TOILET})",
            r"(?:our|my|the) only one|only (?:have|got) (?:the )?one|es el unico",
            rf"(?:no|not have an?) ?other (?:{_TOILET})|(?:our|my) one toilet",
        ),
        any_of(
            rf"(?:toilet|inodoro|excusado|bano) ~~ (?:{_BLOCKED})",
            rf"(?:{_BLOCKED}) ~ (?:toilet|inodoro|bano)",
        ),
    ),
)
