"""Why a word of danger may report none."""

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.plain import any_of
from steward.desks.property.reading.words.hazards import (
    ALARM,
    ROOM,
    SOUNDING,
    UNWELL,
)

_EARLIER = r"last \w+|(?:\w+ ){1,3}ago|(?:back )?in (?:\d{4}|\w+(?:ary|ber))"
REWORDED = (
    (
        any_of(
            r"(?:not (?:\w+ )?sure|unsure|not (?:know|tell)|no idea|idk|wonder(?:ing)?|no se|sorry"
            r"|normal|dangerous|safe|ok|bad|as|seems?|check|see)(?: ,)? (?:if|whether|si)",
            r"not sure|oh no|nest protect|(?:phone|cell) battery",
            r"(?:not|no) (?:a )?(?:drill|test|joke|joking|kidding|false alarm|simulacro|broma)",
            r"(?:not|never) (?:go|going|gone|went) away|(?:not|no) (?:only|just|solo)",
            r"no se (?:va|quita)",
            r"not (?:from )?(?:a )?(?:cigarettes?|weed|cooking|chirp\w*"
            r"|(?:the )?(?:low )?batter(?:y|ies)(?: chirp)?)",
        ),
        "maybe",
    ),
    (any_of(r"not smoke from (?:cooking|(?:a )?cigarettes?)"), "smoke"),
    (any_of(r"(?:not|never) stop(?:ped)?|no (?:para|deja) de"), "nonstop"),
    (
        any_of(
            rf"(?:installed|put in|bought|fitted|delivered|serviced|worked on) (?:{_EARLIER})",
            rf"(?:fixed|repaired|replaced) (?:{_EARLIER})(?= (?:just|has|is|caught|\w+ed) )",
        ),
        "earlier",
    ),
)
"""Hedges and insistence, whose "not" and "if" deny nothing, and a date that is only a thing's:
"the heater you installed last year caught fire"."""

OTHER_SENSES = any_of(
    r"(?:boss|wife|husband|mom|manager) (?:is going to|will) kill me(?= if| for| when)",
    r"fire escape(?! ~ (?:collaps|pull|detach|fall)\w+)",
    r"(?:igniter|ignitor|burner|starter)s? (?:\w+ )?spark(?:s|ing)?",
    r"(?:tequila|flu|booster|head|drone|vodka) shots|emergency (?:contact|number|line|exit)s?",
    r"(?:gas|electric) or (?:gas|electric)|(?:pays?|paying|paid) (?:for )?(?:the )?gas",
    r"(?:includes?|including) gas|gas (?:and|,) electric\w*",
    r"fire (?:pits?|sales?|drills?|extinguishers?|safety|codes?|marshall?s?|inspect\w+|insurance"
    r"|doors?|lanes?|hydrants?|exits?|hazards?|risks?|ants?|stick|tv|tablet|walls?|works|wood"
    r"|place|season|station|prevention|protection|suppression|sprinklers?|damage\w*|restoration"
    r"|rat(?:ed|ing)|proof\w*|retardant|resistant|plan|policy|claim|ban|away|blankets?|watch"
    r"|training)",
    r"(?:to|will|should|would|can|please|and|not) fire (?:the|him|her|them|you|me|my|our|your|that"
    r"|this|a)",
    r"(?:under|friendly|rapid|sure|cease|camp|open|ring of|trial by|playing with|line of"
    r"|kindle) fire",
    r"(?:market|sales|deals?|prices|rates|team|career|stocks?|you|inbox|pants"
    r"|world)(?: (?:is|are|was|were|has|have|been|guys|\w+ly))* on fire",
    r"(?:mouth|tongue|taste buds|ears|dance floor) (?:is |are |was |were )?on fire",
    r"on fire (?:this (?:week|month|year|season|quarter)|lately|these days|recently)",
    r"(?:high|low|medium) fire(?= ,|$)|blood (?:pressure|tests?|work|drive|oranges?)",
    r"(?:dj|band|singer|chef|speaker|player|pitcher|offense)s? (?:is|are|was|were) on fire",
    r"(?:needs?|wants?|could do with|tried) bleeding",
    r"(?:can not|hard to) breathe? (?:around|near) (?:\w+ )?(?:smoke|smokers|cats|dogs|perfume)",
    r"se (?:cayo|ha caido) (?:el|la) (?:internet|wi ?fi|sistema|portal|senal|pagina|llamada|red)",
    r"flames? (?:on|from|of) the (?:\w+ )?(?:stove|burners?|hob) (?:is|are) (?:\w+ )?(?:low|weak"
    r"|uneven|small)",
    r"gas (?:service|supply) (?:\w+ ){1,2}(?:cut|shut|turned) off",
    r"(?:clear|clears|vent|vents|extract|extracts|pull|pulls) (?:out )?the smoke(?= when| while)",
    r"(?:radiators?|toilet|faucet) (?:is |keeps )?hiss\w+",
    r"gas leak (?:detector|sensor)s?(?= in| for|$)|burning bush",
    r"(?:paint|carpet|trim|tread|tape) (?:\w+ ){0,3}is (?:coming|pulling) away",
    r"(?:pretend|fake|imaginary|artificial|stage) (?:smoke|fire|flames|blood)",
    r"(?:smoke|fog) machines?|(?:burglar|intruder) alarms?(?! ~ (?:going|went) off)",
    r"(?:(?:fire|smoke|explosion|flood|theft|water) (?:, |and |or ){1,2}){1,4}\w+ (?:damage"
    r"|coverage|restoration|insurance|safety)",
    r"(?:got|been|get|getting) burnt (?:once|before|twice|in the past|by (?:a|my) landlord)",
    r"(?:casi|por poco) (?:me|le|nos) (?:da|dio) un (?:infarto|ataque)",
    r"(?<!there )(?:is|was|looks?) (?:straight |so )?fire$|(?:to|not|will) fire (?:up|off)",
    r"putting out fires|(?:a|total|complete|such a) dumpster fire(?! (?:in|behind|at|outside|by))",
    r"fire with fire|like a house on fire|where there is smoke|light a fire under|old flames?",
    r"flame wars?|down in flames",
    r"smoke (?:free|shop|break|test\w*|screen|damage\w*|and mirrors|signals?)",
    r"(?:up in|holy) smokes?|non ?smoking",
    r"(?:can|may|could|do|does|who|not|allowed to|ok to|like to|i|we|they|people|neighbors?"
    r"|tenants?|guests?)(?: (?:i|we|you))? smoke",
    r"(?:cigarette|cigar|cig|tobacco|weed|pot|marijuana|cannabis|vape|second ?hand|bbq|barbecue"
    r"|incense|wildfire)s? smoke",
    r"(?<!like a )gas (?:bills?|stations?|prices?|money|mileage|cards?|account|charges?|included"
    r"|utility|rates?|usage|safety)",
    r"(?:gas|heat|water) (?:and|or|,) (?:electric\w*|water|trash)(?= ~ included)",
    r"(?:is|are) (?:the )?gas included",
    r"gas(?= water heater| (?:stove|range|oven|dryer|furnace|boiler) ~ (?:leaking|dripping) water)",
    r"spark(?:s|ed|ing)? (?:joy|(?:my|an?|some|the|your) (?:\w+ )?(?:interest|idea|debate"
    r"|conversation|curiosity|controversy)|interest|outrage|debate|plugs?)",
    r"burning (?:question|desire|issue|cds?|dvds?|man|the midnight|bridges|candles?|incense|sage"
    r"|wood)",
    r"wood burning|(?:gave|give|giving|gives) (?:me|us) a heart attack",
    r"(?:almost|nearly) (?:had a (?:heart attack|stroke)|fainted|passed out|died)",
    r"bleeding (?:money|cash|edge|me dry|us dry|heart|through|the radiators?)|sticker shock",
    r"(?:trapped|stuck) in (?:a |this |the |my )?(?:traffic|lease|meeting|contract|debt)",
    r"passed out (?:the |some )?(?:flyers|notices|candy|keys|copies)",
    r"hurt (?:by|my (?:credit|feelings|chances))",
    r"(?:broke|break|breaking) in(?:to)? (?:tears|the (?:market|business|industry))",
    r"drowning in(?! (?:the|a|our) (?:\w+ )?(?:pool|pond|tub|bath\w*|lake|creek|water|spa))",
    r"(?:caulk\w*|nail|glue|staple|heat|spray|paint|putty|utility|water|toy) (?:gun|knife)",
    r"(?:bug|flea|roach|bath) bomb",
    r"(?:mouse|mice|rat|bird|squirrel|racc?oon|cat|animal|air|water|moisture|lint|hair"
    r"|something)(?: \w+){0,2} trapped",
    r"flood (?:insurance|zone|plain|lights?|risk|damage|of)",
    r"flooded (?:with|by) (?:calls|e ?mails|\w+tions|requests|spam|offers|work)|smell a rat",
    r"^rats ,|rat race|(?:click|wireless|computer|optical) (?:of )?(?:a )?mouse",
    r"(?:break|breaks|fit|fits) the mold|fuegos artificiales|a fuego lento",
    r"(?:extintor(?:es)?|simulacro|seguro|escalera) (?:de|contra) incendios?",
    r"humo del? (?:cigarr\w+|tabaco|marihuana)",
    r"f[ae]ll(?:en)? (?:in love|behind|asleep|ill|short|for|through the cracks)",
    r"(?:rod|shelf|blinds?|bar|rack|handle|knob|tile|picture|cover|screen|mirror)s? "
    r"(?:fell|slipped)(?! on)",
    r"(?:stove|range|oven|heat|heating|dryer|furnace) is gas",
    r"(?:i am|we are) trying to get in(?:to)?",
    r"(?:i|we) hurt my (?:knee|back|ankle|foot|shoulder)(?= (?:so|last|a while))",
    r"gun (?:safe|locker|cabinet|policy|permit)|knife (?:block|rack|set|drawer)",
    r"alarm (?:code|clock|company)|(?:car|phone) alarms?|open flames?",
    r"gas grills?(?! ~ (?:leak|hiss|smell|fire)\w*)",
    r"fire (?:evacuation|escape) (?:plan|route|map|procedure)s?",
    r"(?:have|light|make|build) a fire(?= in the (?:fireplace|_|pit|chiminea))",
    r"fire in the fireplace(?! ~ (?:spread|out of)\w*)|(?:family|work|personal|dental) emergency",
    r"smells? (?:\w+ ){0,2}like (?:food|fish|mildew|mold|garbage|trash|cooking|curry)(?= when"
    r"| after|$)",
    r"(?:set|sets|setting) your \w+ on fire",
    r"can (?:overheat|malfunction|short) (?:and|or) (?:catch|cause a|start a) fire",
    r"shock of (?:my|his|her|their) li(?:fe|ves)",
    r"(?:stock|company|market|sales|business|prices?|inbox|head) (?:is |are )?(?:about"
    r"|going) to explode",
    r"(?:he|she|they|i) (?:is|was|are|were|am) on fire (?:in|at|this|last|tonight)",
    r"(?:have|had) a (?:heart attack|stroke) (?:when|if)",
    r"(?:almost|nearly) (?:fell|slipped|tripped|caught fire)",
    r"(?:smoke|fire) (?:gr[ae]y|red|engine red|colou?red)",
    r"smoked? (?:salmon|brisket|ribs|meat|glass)",
    r"(?:roof|ceiling|deal|plans?) collapsed? (?:insurance|coverage)",
    r"(?:deal|plans?|talks|sale|financing) collapsed",
    r"(?:rod|pole|rack|shelf|shelves|drawer|blinds?) (?:has |have |just )?collapsed(?! on)",
    r"collapsed (?:on|into|onto) (?:the )?(?:couch|bed|sofa)|sparkling",
    r"headache (?:dealing|to deal|trying)|(?:such|what|quite|is|been) a (?:\w+ )?headache",
    r"(?:liable|responsible|insured) for fire|fire (?:table|bowl)|called smoke",
    r"(?:letter|report|claim|insurer|insurance) ~ (?:about|for|on) the (?:\w+ )?fire",
    r"(?:dryer|oven|microwave|disposal|dishwasher|washer|outlet|stove|ice maker) "
    r"(?:\w+ )?(?:(?:has|gets|is getting|with|but|but there is) no (?:heat|power|water))",
    r"heating element|(?:ac|heater) (?:remote|cover|preference)",
    r"no water (?:is )?(?:leaking|dripping)",
)

_FILLER = (
    r"any|an?|the|longer|more|signs?|evidence|trace|of|see|seen|smell|smelled|notice|noticed"
    r"|detect|detected|find|found|had|have|been|is|was|got|think (?:it|there)|like|actual\w*"
    r"|real\w*|visible|active|even|currently|seem|to|be|hay|es|veo|ningun\w*|se|esta|un|de|other"
)
DENIED = any_of(
    r"(?:no|not|never|without|nor|neither|nobody|no one|none|nothing|zero|sin|ni|nadie"
    rf"|nunca)(?: (?:{_FILLER})){{0,5}}(?:(?: \w+ ,)?(?: gas| burning)? (?:fire|smoke|gas|sparks"
    rf"|sparking|flames|smell|leak|smoking)(?: ,)? or(?: (?:{_FILLER})){{0,2}})?$",
)
NEVER_SO_BAD = any_of(
    r"^(?:(?:this|so|that) (?:strong|bad|thick|much)|like this|before (?:now|today)|until)"
)
SUPPOSED = any_of(
    r"(?:if|unless|whenever|suppose|si)(?: (?:i|we|you|there|it|they|someone|anyone|the|my|our"
    r"|your|an?|ever|is|are|was|were|should|do|get|gets|got|have|has|had|see|hear|notice|suspect"
    r"|think|happen|to|hay|alguna|vez|un|una|se|la|el|carbon|smell|smoke|gas|fire|or|detect|lose"
    r"|strong)){0,6}$",
    r"(?:in case|in the event|en caso|(?:should|were) there|should you|what to do|how to"
    r"|prevent\w*|avoid\w*|protect\w*|prepar\w+|risk of|signs of a|against|evitar|hypothetical\w*"
    r"|cover(?:s|ed|age)?)(?: (?!but |now )[^\s,]+){0,4}$",
    r"(?:could|might|would|will|may|can|going to|before it|before someone|not want \w+ to)(?: "
    r"(?:easily|eventually|really|get|gets|be))?(?: (?:cause|start|lead to|become"
    r"|result in)(?: an?)?(?: \w+)?|(?<=get)|(?<=gets))$",
    r"if (?:\w+ ){1,3}(?:ever|were to|should happen to)(?: (?!but |now )[^\s,.]+){0,12}$",
    r"(?:has|have) ~ ever(?: \w+){0,3}$|(?:during|after) an?$|before$",
    r"(?:what (?:if|happens (?:if|when))|(?:worried|afraid|scared|concerned|nervous) "
    r"(?:about|of) an?|(?:fear|chance|possibility|event|danger|case) of|dream\w* (?:that|about|of)"
    r"|(?:rules?|policy|plan|procedure|protocol) (?:for|on|about|regarding))(?: "
    r"(?!but |now |gas )[^\s,.]+){0,3}$",
    r"before (?:there is|we have|someone|anyone|it|something)(?: \w+){0,2}$",
    r"(?:not want|hate (?:for|to have))(?: \w+){0,3}$",
    r"(?:would|will|could) (?:not )?(?:know|wake|warn\w*|detect|hear)(?: \w+){0,4}$",
)
ONLY_FEARED = any_of(
    r"(?:could|might|would|will|may|can|going to) "
    r"(?:\w+ly )?(?:get (?:hurt|injured|trapped|shocked)|be (?:hurt|injured)|start|cause)",
)
AT_THIS_MOMENT = any_of(
    r"right now|because (?:i|we|it) (?:do|does|is|can)|(?:i|we) do$|currently|ahor(?:a|ita)"
)
ASKS_ABOUT = any_of(r"(?:any|history of|ever had|problems? with|issues? with)(?: \w+){0,2}$")
FOR_REFERENCE = any_of(
    r"for (?:my|our) records|for (?:future )?reference|just curious|hypothetical\w*",
    r"out of curiosity",
)
INSTRUCTIONS = any_of(
    r"^(?:(?:please )?note (?:, )?|important , "
    r"|reminder , )?(?:for(?! (?:the|about|over|hours|days|gods?|\d+) )|to report"
    r"|in (?:case|the event|an?(?: \w+)? emergency)|should you|en caso"
    r"|para (?:emergencias|reportar)"
    r"|if (?:this|there|it|your"
    r"|you(?! (?:get|got|can|could|read|see this|are (?:there|in|around|reading))))"
    r"|si (?:es|esto|hay|huele|usted|tiene))(?: \S+){1,24} (?:call|dial|contact|phone|leave"
    r"|evacuate|llame|marque|salga)",
    r"^(?:please |always )?(?:call|dial|llame)(?: \S+){1,8} "
    r"(?:for (?:any |all )?(?:\w+ )?(?:emergenc\w+|fire|gas)|if (?:you|this|there)"
    r"|in (?:case|an emergency|the event)|en caso)",
    r"(?:policy|insurance|coverage|plan) (?:covers|excludes|includes|protects)",
)
"""Standing advice, as in a signature or a notice."""
THE_WRITER = any_of(r"i|my|me|mi|help|right now")
NOT_AN_EVENT = any_of(
    r"^(?:can|could) (?:cost|ruin|destroy|happen|strike|spread|be devastating)",
    r"^(?:\w+ )?(?:drills?|tests?|testing|inspections?|surveys?|training|insurance|coverage"
    r"|polic(?:y|ies)|procedures?|prevention|detection|certificat\w+|awareness|addendum|disclosure"
    r"|restoration|remediation|class(?:es)?|course|hazards?|risk)(?! (?:is )?(?:needed|please))",
    r"^(?:detectors?|alarms?|sensors?)$",
)
PLANNED = any_of(
    r"drills?(?! (?:a|into|through))|simulacro|test(?:s|ing|ed)?|inspections?|prueba|scheduled",
    r"planned|routine|annual|monthly|quarterly",
    r"will (?:be|sound|have)",
)
FOREWARNED = any_of(
    r"(?:you|residents|tenants) (?:may|might|will) (?:\w+ly )?(?:notice|smell|hear"
    r"|see)(?= ~~ (?:during|while|slight|brief\w*|temporar\w+)| (?:a )?(?:slight|brief))",
    r"controlled burn|simulat\w+|(?:for|during|in) the drill",
)
A_DRILL = any_of(
    r"(?:for|because of|during|just|only|part of) (?:an?|the) (?:\w+ )?(?:drill|test|_)",
    r"(?:will be|are) testing|(?:may|might) hear",
)
DISCOVERED = any_of(
    r"found|noticed|discovered|detected|(?:i|we) (?:can )?(?:smell|see|saw)\w*|there is|after|since"
)
LONG_AGO = any_of(
    r"last (?:year|month|week|spring|summer|fall|autumn|winter|time)s?",
    r"(?:de|del|en) (?:19|20)\d\d|(?:the|that) (?:january|february|march|april|june|july|august"
    r"|september|october|november|december) (?:fire|flood|leak)",
    r"(?:years?|months?|weeks|a?while|long) ago|died (?:of|from|last)|(?:back )?in (?:19|20)\d\d",
    r"back in \w+",
    r"(?:in|last) (?:january|february|march|april|june|july|august|september|october|november"
    r"|december)",
    r"(?:old|previous|last|former) (?:apartment|place|building|landlord|house|home)|used to",
    r"in the past|as a (?:kid|child)|previously|(?:a )?few (?:months|years) back",
    r"(?:months|years) back|over the (?:summer|winter)|when (?:i|we) (?:first )?moved in",
    r"growing up|last (?:landlord|tenant)|(?:the )?\d{4} (?:\w+ )?(?:fire|flood)",
    r"(?:ano|mes|semana) pasad[oa]|hace (?:\w+ )?(?:anos?|meses)",
)
MENDED = any_of(
    r"(?:fixed|repaired|replaced|resolved) (?:it|that)$",
    r"(?:was|were|been|got|is|are|all|now|they|he|she|you|we|and|already|tech\w*|plumber"
    r"|electrician)(?: \w+ly| all| now| already)? (?:fixed|repaired|resolved|replaced|sorted"
    r"|taken care of)",
    r"(?:thanks?(?: you)?|gracias) ~ (?:fixing|repairing|arreglar|reparar)",
    r"(?:is|are|has|now) (?:\w+ly |all |now )?(?:gone(?! off| out)|cleared)|went away|false alarm",
    r"all clear|back on|(?:fine|ok) now",
    r"^(?:fixed|repaired|resolved|repair (?:invoice|complete\w*))",
    r"ya (?:no (?:huele|hay)|\w+ (?:arregl|repar)\w+)|falsa alarma",
)
SIGNED_OFF = any_of(
    r"(?<=, )(?:repaired|replaced|tightened|resealed|capped) (?:\w+ ){0,2}(?:and|,) (?:re)?tested"
    r"(?: (?:ok|sound|good|fine|safe|tight))?(?= \.|$)",
)
"""How a tradesman ends the account of a job."""
ALL_CLEAR = any_of(
    r"found (?:nothing|no \w+)|nothing (?:was )?found|no leaks? (?:was |were )?(?:found|detected)",
    r"all clear|false alarm|made safe|zero ppm|falsa alarma",
)
IN_HAND = any_of(
    r"replaced|repaired|tightened|installed|tested|all good|clos(?:ed|ing) (?:the|this|out)",
    r"invoice|completed?|(?:can|will) (?:be there|come|send)|scheduled for",
)
BUSINESS = any_of(
    r"deliver\w+|invoice|bill\w*|account|balance|attached|contract|quote|price|\$|included|permit",
    r"policy|rules?",
)
HOUSE_HUNTING = any_of(
    r"(?:need|needs|looking for|find) (?:a|an|somewhere|temporary) (?:\w+ )?(?:place|apartment"
    r"|housing|rental|\d ?(?:bed\w*|br)|to live)",
    r"rebuilt|relocat\w+",
)
MENDING = any_of(
    r"(?:fixed|repaired|replaced|resolved|sealed|capped|cleared|restored|treated|arreglaron"
    r"|repararon)(?: (?:the|a|that|my|our|la|el))?(?: \w+)?$",
    r"(?:thanks?(?: you)?|gracias) ~ (?:(?:for|por) ~ (?:fixing|repairing|handling|sorting|dealing"
    r"|care|replacing|response|coming (?:out|so)|responding|arreglar|reparar))",
    r"invoice|(?:estimate|quote|bill|receipt|claim|reimburs\w+|charged?) (?:\w+ )?for",
    r"(?:damage|repairs?|soot|report) (?:from|after|on)",
)
IS_HAPPENING = any_of(r"is|are|am|smells|keeps|(?:i|we) (?:can )?smell|hay|huele|esta")
GOES_ON = any_of(
    r"still|again(?! for)|(?:is|are|came) back(?! on)|worse|right now",
    r"(?<!no smell )(?<!at all )(?<!nothing )(?<!fine )(?<!problems )since",
    r"now (?:there|it|i|we|the|my)|today|tonight|this morning|just (?:now|started)|ongoing",
    r"currently|as we speak|(?:nobody|no one) (?:has )?(?:came|come|did|done|responded)",
    r"not (?:been )?(?:fixed|repaired)|keeps|nothing (?:has been|was) done|todavia|sigue|otra vez",
    r"de nuevo|ahor(?:a|ita)|desde",
)
OVER_AND_DONE = {
    Condition.GAS: any_of(
        r"no (?:more )?(?:gas )?(?:smell|odor|leak)s? (?:at all )?(?:since|any ?more)",
        r"(?:zero|clear|clean) reading|ya no huele",
    ),
    Condition.INJURY: any_of(
        r"(?:am|is|are) (?:\w+ ){0,2}(?:mending|healing|on the mend|recovered|much better)",
        r"(?:back|home) from (?:the )?hospital",
    ),
}
"""With an earlier date, these close a story of their own kind, whatever else goes on."""
DAYS_AGO = any_of(r"last (?:mon|tues|wednes|thurs|fri|satur|sun)day|days ago")
A_MEMORY = any_of(
    r"(?:i|we) (?:was|were|got) (?:once )?(?:\w+ ){1,8}(?:back in (?:19|20)\d\d|years ago"
    r"|as a (?:kid|child))",
)
AN_ALARM = any_of(ALARM, r"beep\w*")
IS_SOUNDING = any_of(SOUNDING)
IS_UNWELL = any_of(UNWELL)
LOW_BATTERY = any_of(
    r"chirp\w*|batter(?:y|ies)|baterias?|pilas?|every (?:\w+ ){0,2}(?:seconds|minutes?)",
    r"once a minute|end of life|expired",
)
SURELY_THE_BATTERY = any_of(
    r"chirp\w*|low batter(?:y|ies)|batter(?:y|ies) (?:is|are) (?:low|dead|dying)",
    r"needs? (?:a )?(?:new )?batter(?:y|ies)",
)
NEW_BATTERY = any_of(
    r"(?:new|fresh|changed|replaced|changing|replacing|swapped|put in|cambie) ~ (?:batter(?:y|ies)"
    r"|pilas?|baterias?)",
    r"batter(?:y|ies) (?:is|are) (?:new|fine|fresh|good)|(?:4|four) (?:\w+ )?(?:beeps|times)",
    r"loud\w*|blaring|ppm",
)
NOISE = any_of(r"nois[ey]s?|rattl\w+|loud|bang\w+|ruido")
NUISANCE = any_of(
    r"(?:when(?:ever)?|every ?time|each time|cuando|cada vez que) ~ (?:cook\w*|shower\w*|toast"
    r"|boil|bake|cocino)",
    r"(?:too|over ?ly|so|very) sensitive|burnt (?:some |the |my )?(?:toast|popcorn|dinner|food)",
)
SMOKERS = any_of(
    r"cigarettes?|cigars?|cigs?|tobacco|weed|marijuana|cannabis|vap(?:e|es|ing)|smokers?",
    r"second ?hand|hookah|incense",
    r"(?:neighbors?|someone|tenants?|people|he|she|they|guy|who) (?:\w+ ){0,3}(?:smokes|smoking)",
    r"no smoking|smoking policy|smoke free|bbq|barbecu\w+|welding|grilling|fire pit|cigarr\w+",
    r"fuma\w*|marihuana|stale smoke",
)
MORE_THAN_TOBACCO = any_of(
    r"outlet|socket|panel|dryer|oven|stove|furnace|heater|asleep|oxygen",
    r"black|thick|pouring|billowing|burning|flames|alarms?|fire(?! pit)|electrical|plastic|negro",
)

REPORTED = any_of(
    r"(?:officials?|authorities|police|firefighters|investigators|witnesses|spokes\w+|chief"
    r"|experts?) (?:said|say|says|reported|confirmed|believe|warn\w*)",
    r"according to (?:the )?(?:\w+ )?(?:officials|authorities|police|reports?|department|study)",
    r"reuters|associated press|under investigation|(?:crews|firefighters) (?:battled|extinguished)",
    r"no injuries were reported|(?:\d+|two|three|four|five|six) (?:dead|killed) (?:in|after)",
    r"displac(?:es|ed|ing)|kill(?:s|ed|ing) (?:at least )?(?:\d+|one|two|three|four|five)",
    r"(?:on|in) the news|(?:read|saw) (?:an|the|this) (?:article|story)",
    r"(?:a|the) (?:movie|film|novel|episode)",
)
HERE = any_of(
    r"(?:my|our|this|your) (?:building|apartment|unit|property|complex)|here|next door",
    r"(?:told|telling) (?:us|me)",
    r"i|we|us|me|my|evacuate|get out",
)
ABOUT_A_HOME = any_of(
    ROOM,
    (
        r"furnace|heater|oven|dryer|washer|fridge|boiler|carpet|breaker|socket|alarm|detector"
        r"|fan|lights|wall|windows?|(?:my|our) (?:wife|husband|son|daughter|mom|dad|mother"
        r"|father|baby|kids?|roommate)|elevador|ascensor|estufa|techo|mi"
    ),
    (
        r"neighbors?|tenants?|residents?|door|ceiling|elevator|lift|outlet|pipe|sink|toilet"
        r"|tub|shower|stove"
    ),
    (
        r"maintenance|landlord|rent|lease|911|ambulance|hurry|emergenc(?:y|ia)|urgente?"
        r"|please (?:come|send|help)"
    ),
    r"cocina|pasillo|edificio|apartamento|departamento|casa|bano|vecin[oa]|puerta|ayuda",
)
NEW_CLAUSE = any_of(
    r"\.|but|however|though|although|except|pero|and now",
    r"(?:, and|,|and|so|y)(?= (?:i|we|there|it|that|which|he|she|they|the|my|our|an?|some\w*"
    r"|every\w+|all|hay|el|la|se|ya|\w+$))",
    r"(?:(?<=year )|(?<=month )|(?<=week )|(?<=ago ))and",
)
OPENS_WITH_A_TIME = any_of(
    r"^(?:last|back|in|an?|\w+ (?:years?|months?|weeks)|years|months|hace|el)"
)
REFERS_BACK = any_of(
    r"^(?:it|that|this|which|all|everything|the (?:smell|leak|problem|issue)|false alarm|ya)",
    r"(?:fixed|repaired|replaced|resolved) (?:it|that)",
)
NOT_THEM = any_of(r"(?:no|not|non|nobody|no one|none|never|nadie)(?: \w+){0,3}$")
