"""Danger that is told without its usual phrase: by one word, or by two things together."""

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.plain import any_of
from steward.desks.property.reading.words.hazards import (
    ALARM,
    BEEPING,
    CO,
    EGGS,
    GAS,
    HISS,
    LIFT,
    MACHINE,
    PERSON,
    ROOM,
    SMELL,
    SOUNDING,
    STRUCTURE,
    UNWELL,
    WIRING,
)

LOOSE_WORDS = {
    Condition.CARBON_MONOXIDE: any_of(
        rf"monoxide(?! (?:{ALARM}))",
        rf"(?:woke up to|woken (?:up )?by|hear|hearing) (?:the|our|my|a) (?:{CO}) (?:{ALARM})",
    ),
    Condition.FIRE: any_of(
        rf"(?<!we )(?<!they )(?<!including )fire(?! (?:{ALARM}|legal|liability|people|pump|line"
        r"|service|equipment|escapes?|department|dept|trucks?|fighters?|chief|code|report|panel"
        rf"|system|and (?:life|safety)|(?:and|or) \w+ (?:{ALARM}|_|damage|safety)))",
        r"blaz(?:e|ing)|smou?lder\w*|aflame|inferno|fireball|flaming|ignited|lumbre|llamarada\w*",
        r"(?<!open )(?<!pilot )(?<!burner )flames(?! (?:on|from) the (?:\w+ )?burners?"
        r"| (?:is|are) (?:\w+ )?(?:low|yellow|orange|weak|uneven))",
        r"(?:shot|shoots|spit|threw) ~ flame",
        r"(?:is|are|started|something|still) burning(?! (?:hot|up|out|through|my|the|everything"
        r"|food|a lot))",
    ),
    Condition.SMOKE: any_of(
        rf"(?<!to )smoke(?! it| co | heads?| (?:(?:and |or )?(?:{CO}|fire) )?(?:{ALARM}))",
        r"(?:is|are|started|starts|keeps|still) "
        r"(?:\w+ly )?smoking(?! (?:allowed|permitted|ok|banned|prohibited|weed|pot|cig\w+))",
    ),
    Condition.SPARKING: any_of(
        r"sparks(?= [^,])|arcing|short circuit\w*|haciendo corto|hizo corto"
    ),
    Condition.INJURY: any_of(
        r"(?:is|am|are|keeps|still|nonstop|started) bleeding|seizures?|passed out|lifeless",
        r"concussion|sangra\w*|(?:badly|seriously|really) (?:hurt|injured)|not responsive|choking",
        r"needs? (?:a doctor|medical \w+)",
    ),
    Condition.DANGER: any_of(
        r"(?:call|calling|called|llame al|llamamos al|llamen al) 911",
        r"(?:police|cops) are (?:here|on (?:the|their) way)|hostage|gunman|shooter",
        r"(?:fear|afraid|scared) for (?:my|our|her|his) (?:life|lives)",
        r"(?:going|about) to (?:explode|blow(?! (?:a|the|my)))|in danger(?! of)",
    ),
}
"""Each is a report in any statement about a home, unless the mail shows another sense."""

_FIRED = (
    r"stove|range|oven|furnace|boiler|water heater|meters?|pilot|fireplace|estufa|horno|calentador"
)
_SICK = (
    rf"{UNWELL}|head (?:hurts?|is pounding)|pounding heads?|(?:making|makes) (?:me|us|my) "
    r"(?:\w+ )?(?:sick|ill|hurt|cough|spin)|sleepy|confused|vomit\w*|sueno"
)
_CHOKED = (
    r"cough\w*|eyes ~ (?:sting|burn|water)\w*|throat ~ burn\w*|burn\w* my (?:eyes|throat|lungs)"
    r"|tosiendo|arden los ojos"
)
_FELL = (
    rf"(?:{PERSON}|her|him|elderly) ~ (?:fell|fallen|slipped|tripped over"
    r"|took a (?:\w+ )?(?:fall|tumble)|had a (?:\w+ )?fall|on the (?:\w*room |kitchen )?(?:floor"
    r"|ground))"
)
_STRANGER = (
    r"someone|man|men|guys?|stranger|ex|person|people|husband|boyfriend|neighbor|he|alguien|hombre"
    r"|tipo|extrano"
)

_FLED = (
    r"(?:are|am|is|went|ran|waiting|standing) (?:all )?outside|(?:got|get) (?:everyone )?out"
    r"|evacuated|hurry|people (?:are )?running|come (?:now|quick\w*)|send help|911"
    r"|(?:estamos|salimos) afuera|nos salimos"
)

ALL_TOGETHER = (
    (Condition.GAS, any_of(HISS), any_of(SMELL)),
    (
        Condition.GAS,
        any_of(rf"(?:{GAS})(?= ,| \.|$| (?:is|was|has|in|by|near|now|again|still) )"),
        any_of(
            rf"now (?:it is |also )?in (?:the|my|our) (?:{ROOM})|in (?:the|my"
            rf"|our) (?:{ROOM}) (?:now|too)",
            r"spreading|(?:getting|got) (?:stronger|worse)",
        ),
    ),
    (Condition.CARBON_MONOXIDE, any_of(rf"(?:{CO}) (?:{ALARM})"), any_of(_FLED)),
    (Condition.SMOKE, any_of(rf"(?<!car )(?:{ALARM})"), any_of(_FLED)),
    (Condition.GAS, any_of(rf"{GAS}|{SMELL}"), any_of(_FLED)),
    (
        Condition.GAS,
        any_of(r"left (?:a|the|their|his|her|my) (?:gas|burner|stove|oven) (?:on|running)"),
        any_of(SMELL),
    ),
    (
        Condition.DANGER,
        any_of(r"scream(?:s|ing)|gritos|gritando"),
        any_of(r"hitting|beating|smash\w+|glass|police|hurt\w*|terrified|golpes"),
    ),
    (
        Condition.DANGER,
        any_of(r"rail(?:ing)?|banister|stairs?|steps?"),
        any_of(r"broke|gave|snapped"),
        any_of(_FELL),
    ),
    (
        Condition.GAS,
        any_of(rf"(?:{GAS})(?! (?:stove|range|oven|dryer|furnace|heat\w*|grill|fireplace|burner))"),
        any_of(
            rf"{SMELL}|{HISS}|leak\w*(?! water)|whistl\w+",
            rf"(?:blowing|spraying|releasing|venting) gas|flowing|ruptur\w+|fugas?|{_SICK}",
            r"in the air|evacuat\w+|bubbl\w+",
        ),
    ),
    (Condition.GAS, any_of(SMELL), any_of(rf"{EGGS}|cabbage|(?:like|of) eggs?")),
    (
        Condition.GAS,
        any_of(rf"(?:{SMELL})"),
        any_of(_FIRED),
        any_of(
            rf"{_SICK}|skunk\w*|{HISS}|(?:not|never) (?:lit|light\w*|ignit\w+)|no flame",
            r"pilot(?: light)? ~ out|left ~ on|chemical|soot",
        ),
    ),
    (
        Condition.GAS,
        any_of(r"pilot(?: light)? ~ out|(?:not|never) (?:light|lit|ignite)|no flame|knob"),
        any_of(r"gas (?:is |keeps )?(?:still )?(?:on|running|going|coming)"),
    ),
    (
        Condition.FIRE,
        any_of(r"(?<!no )flames|burning(?! (?:out|hot|up))"),
        any_of(
            r"spread\w*|huge|big|tall|high|reach\w+|extinguisher|put (?:it|them) out|hurry|help",
            r"911|got out|evacuat\w+",
        ),
    ),
    (
        Condition.FIRE,
        any_of(
            rf"fire (?:{ALARM}|sprinklers?|panel|department|dept)|water ?flow|pull station",
            r"sprinklers",
        ),
        any_of(
            r"activat(?:ed|ion)|dispatched|signal|in alarm|zone \d+|evacuat(?:ed|ing)",
            r"(?:fire|ceiling|hall\w*) sprinklers? ~ (?:went|going) off",
        ),
    ),
    (
        Condition.SMOKE,
        any_of(SMELL),
        any_of(
            r"camp ?fire|bonfire|burning(?! out)|burnt(?! out)|scorch\w*|singed|charred",
            r"(?:hot|melt\w+) (?:plastic|rubber|metal)|quemad[oa]|a plastico",
        ),
    ),
    (
        Condition.SMOKE,
        any_of(r"haz[ey]|foggy|soot"),
        any_of(rf"{_CHOKED}|{SOUNDING}|{SMELL}|bang|boom|filling"),
    ),
    (
        Condition.SMOKE,
        any_of(rf"(?:smoke|fire) (?:{ALARM})"),
        any_of(rf"(?:it|they) ~ (?:{SOUNDING})|signal|zone \d+|not (?:shut|turn) off"),
    ),
    (
        Condition.SMOKE,
        any_of(
            r"(?:wall|door|ceiling|floor) ~~ (?:is|feels?|be|getting|are) (?:\w+ )?hot|orange glow",
            r"wall ~~ (?:turning|going) (?:brown|black)",
        ),
        any_of(rf"{SMELL}|{ALARM}|touch|crackl\w+|{WIRING}"),
    ),
    (
        Condition.CARBON_MONOXIDE,
        any_of(rf"(?:{CO}) (?:{ALARM})|monoxid[eo]"),
        any_of(
            rf"{SOUNDING}|beep\w*|signal|zone \d+|ppm|pita\w*|flashing red|not (?:shut|turn) off",
            rf"{_SICK}|evacuat\w+",
        ),
    ),
    (
        Condition.CARBON_MONOXIDE,
        any_of(_SICK),
        any_of(
            rf"(?<!car )(?:{ALARM}) ~~ (?:{SOUNDING}|{BEEPING}|chirp\w*)",
            rf"(?:{SOUNDING}) ~ (?:{ALARM})",
        ),
    ),
    (
        Condition.CARBON_MONOXIDE,
        any_of(_SICK),
        any_of(
            r"furnace|(?<!water )heater|boiler|fireplace|generator|heat (?:\w+ )?on|on the heat\w*",
            r"calentador|calefaccion|calenton|exhaust|better (?:\w+ ){0,3}outside",
        ),
    ),
    (
        Condition.SPARKING,
        any_of(WIRING),
        any_of(
            r"fishy|ozone|glow\w+|(?:loud|loudly) (?:buzz|pop|bang)\w*|buzz\w+ (?:\w+ )?loud\w*",
            r"(?:a|blue|bright) flash|melt\w+",
            r"(?:is|feels|getting) (?:very|really|super|too|extremely|burning) hot|soot",
            r"black marks?|muy caliente",
        ),
    ),
    (
        Condition.SPARKING,
        any_of(rf"{MACHINE}"),
        any_of(
            r"glowing (?:\w+ )?(?:orange|red)",
            r"(?:get|got|gives? me|gave me|feel|felt) an? (?:\w+ )?(?:jolt|tingle|zap|shock)",
        ),
    ),
    (
        Condition.SPARKING,
        any_of(
            r"(?:wires?|power lines?|cables?) ~ (?:down|fell|fallen|snapped|hanging|dangling|lying"
            r"|sticking out)",
        ),
        any_of(r"storm|pole|buzz\w+|live|puddle|water|walkway|sidewalk|street|ground|lot|copper"),
    ),
    (
        Condition.INJURY,
        any_of(_FELL),
        any_of(
            r"not (?:get(?:ting)? (?:\w+ )?up|move|moving|stand|walk|lift|respond\w*|answer\w*"
            r"|talk\w*|feel)",
            r"blood\w*|bleeding|pain|hurts?|moan\w+|groan\w+|scream\w+",
            r"(?:leg|arm|hip|ankle|wrist) ~ broken|head|help|send someone|hospital|please come"
            r"|hurry",
            r"(?:out|down) (?:of )?(?:the|a) (?:window|stairs)",
        ),
    ),
    (
        Condition.INJURY,
        any_of(r"blood|sangre|gash|deep cut|cut open|me corte|se corto"),
        any_of(r"help|hurry|nonstop|lot|everywhere|head|stitches|hospital|faint|lying|ayuda|mucha"),
    ),
    (
        Condition.DANGER,
        any_of(LIFT),
        any_of(
            r"stuck|stopped|stalled|jammed|broke|not (?:mov|open)\w*|between (?:\w+ )?floors",
            r"se (?:paro|detuvo|atoro|quedo)|no abre|atorado",
        ),
        any_of(
            rf"(?:{PERSON}) ~ (?:inside|in it|in here|in there|trapped|in the (?:{LIFT}))",
            r"not get out|(?:am|are) (?:still )?(?:in here|inside)|get (?:me|us|them) out|a?dentro",
            r"no (?:puedo|podemos) salir|banging|yelling|shouting|help$",
        ),
    ),
    (
        Condition.DANGER,
        any_of(rf"{STRUCTURE}|techo|pared|balcon"),
        any_of(
            r"(?:gave|giving|give) (?:out|way)|buckl(?:ed|ing)",
            r"(?:chunks?|pieces?|concrete|bricks?) ~ (?:falling|dropping|coming down|fell"
            r"|came down)",
            r"fell through|went through the",
            r"(?:sag|bulg|bow|lean|tilt|sink)\w*ing ~~ (?:crack\w*|creak\w*|groan\w*|fall\w*"
            r"|any (?:minute|second))",
            r"(?<!someone is )(?:going|about|ready) to (?:fall|collapse|cave|come down)",
            r"se va a caer",
            r"a punto de caer\w*",
        ),
    ),
    (
        Condition.DANGER,
        any_of(_STRANGER),
        any_of(
            r"(?:pound|bang|kick|beat)\w*ing (?:on |at |in )?(?:my|our|the) (?:\w+ )?(?:door"
            r"|window)s? ~~ (?:scared|afraid|threat\w+|scream\w+|help|bat|police|terrified"
            r"|not (?:leave|know))",
            r"(?:jiggl|rattl|try|pick|pry|forc)\w*ing (?:my|our|the) (?:\w+ )?(?:door\w*|handle"
            r"|lock|windows?)",
            r"(?:am|are) hiding|threatening (?:me|us|people|residents)",
            r"(?:with|has) a (?:baseball )?bat|amenaz\w+|golpeando (?:mi|la) puerta",
        ),
    ),
    (
        Condition.DANGER,
        any_of(r"heard?|hearing|sounded|escuch\w+|oi"),
        any_of(
            r"shots|shooting|tiros|(?:huge|massive|loud) (?:boom|blast) ~~ (?:shook|shak\w+)",
            r"scream\w+ ~ (?:help|stop|hit\w*)",
        ),
    ),
    (
        Condition.DANGER,
        any_of(r"child|kid|toddler|baby|boy|girl|nin[oa]|bebe"),
        any_of(
            r"(?:hanging|dangling|leaning|climbing) (?:out|off|over) ~~ (?:window|balcony|railing)",
            r"on the (?:ledge|roof)|(?:bottom of|face down in|fell in(?:to)?) the pool",
            r"(?:alone|locked) in a (?:\w+ )?car",
        ),
    ),
    (
        Condition.DANGER,
        any_of(
            r"(?:am|are|is|got) (?:stuck|locked|stranded|shut) (?:out )?(?:in|inside|on) "
            r"(?:the|my|our) (?:balcony|roof|\w*room|basement|stairwell|garage|apartment)",
        ),
        any_of(
            r"not get (?:out|back|in)|no way (?:out|down|in)|degrees|freezing|help|locked behind",
            r"door (?:will not|is jammed)",
        ),
    ),
    (
        Condition.DANGER,
        any_of(r"fumes|chemicals?|toxic|vapou?rs?|gases"),
        any_of(rf"{_CHOKED}|{_SICK}|left the|evacuat\w+"),
    ),
    (
        Condition.DANGER,
        any_of(r"bricks?|masonry|concrete|glass|facade"),
        any_of(r"falling (?:off|from) ~~ (?:sidewalk|street|people|entrance|walkway|building)"),
    ),
)
"""Things that are harmless apart and a report together, in one sentence or in neighbours."""

BARE_WORDS = {
    Condition.GAS: any_of(rf"{GAS}|{EGGS}"),
    Condition.FIRE: any_of(r"fire(?: alarms?)?|flames|blaze|burning|llamas|lumbre"),
    Condition.SMOKE: any_of(rf"smoke(?! (?:{ALARM}))"),
    Condition.CARBON_MONOXIDE: any_of(
        r"(?:carbon )?monoxide(?! (?:detector|sensor))|co alarm|monoxido(?: de carbono)?"
    ),
    Condition.SPARKING: any_of(r"sparks?"),
    Condition.INJURY: any_of(r"injury|injured|bleeding|ambulance"),
    Condition.DANGER: any_of(r"trapped|collapse|break in|sos|911"),
    Condition.FLOODING: any_of(r"flood"),
}
"""A report when they stand alone or with a cry for help, as in a subject."""

BESIDE_A_BARE_WORD = any_of(
    rf"{ROOM}|help|urgent\w*|emergenc\w+|now|asap|hurry|quick\w*|please|come|call|911|alarm|alert",
    r"in|at|on|the|my|our|a|there|is|here|i|think|possible|maybe|omg|re|fwd?|ps|and|\d\w*|[a-z]|,",
    r"ayuda|hay|en|el|la|mi|por favor|everywhere|again|outside|fire|smoke|gas",
)
PLEA = any_of(
    r"help|hurry|emergenc(?:y|ia)|911|ayuda\w*|right now|come (?:now|quick\w*)|evacuat\w+|get out",
    r"(?:are|am|went|ran|got) out(?:side)?|scared|immediately|urgente?|asap",
)
CRY_FOR_HELP = any_of(
    r"(?:this is|it is|have|there is) an emergency",
    r"^(?:urgent )?emergenc(?:y|ia)(?:$| (?:, )?(?:please|come|call|help|vengan?|ayuda))",
    r"es una emergencia|^(?:please )?(?:send )?help (?:me |us )?(?:now|hurry|quick\w*)",
)
"""With no fault named, nothing shows that this is less than danger."""
