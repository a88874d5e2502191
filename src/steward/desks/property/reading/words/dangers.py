"""How people report a threat to life, in English and Spanish."""

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.plain import any_of
from steward.desks.property.reading.words.hazards import (
    ALARM,
    BEEPING,
    CO,
    EGGS,
    FUEL,
    GAS,
    GAS_FITTING,
    GAS_PIPE,
    HISS,
    LIFT,
    MACHINE,
    PERSON,
    PERSONA,
    ROOM,
    SMELL,
    SOUNDING,
    STRUCTURE,
    UNWELL,
    WEAPON,
    WIRING,
)

SIGNS = {
    Condition.GAS: any_of(
        rf"(?:{SMELL}) ~~ (?:{GAS}|{EGGS})|(?:{GAS}|{EGGS}) ~ (?:{SMELL})",
        rf"(?:{SMELL}) (?:\w+ )?(?:like|of|a) (?:eggs?|huevo)|eggs? (?:{SMELL})|gas(?:leak|smell)",
        rf"(?:smell\w*) (?:\w+ )?gass?e?y|gass?e?y ~ (?:{SMELL})|(?:{GAS}) emergency",
        rf"(?:{GAS}) ~ (?:leak\w*|escap\w+|{HISS}|seeping|pouring|coming (?:out|from|in)|saliendo"
        r"|sale|filling)",
        r"(?:leak\w*|spewing|fugas?|escape|sale|saliendo|escapa\w*"
        r"|tirando)(?: (?:of|de|el|in|on|from|at|the|my|our|a|some|natural)){0,3} "
        rf"(?:{GAS})(?! (?:water )?heater)",
        r"(?:hit|struck|cut|broke|nicked|ruptured|punctured|severed|damaged|cracked|broken|drilled"
        rf"|snapped|rompi\w+) ~ (?:{GAS_PIPE})",
        rf"(?:{GAS_PIPE}) ~ (?:broken?|cracked|ruptured|cut|rot[oa]|se (?:rompio|solto|zafo)"
        r"|loose|snapped|disconnected|came off|damaged|burst|hit|open)",
        rf"(?:{HISS}) ~~ (?:{GAS_FITTING})|(?:{GAS_FITTING}) ~~ (?:{HISS})",
        r"(?:gas|burner) ~ (?:will|does|can) not (?:\w+ )?(?:turn|shut|switch) (?:it )?off",
        r"can not (?:turn|shut|switch) (?:off the gas|the gas off)|hear (?:the )?gas",
        r"gas (?:\w+ ){0,3}(?:left|stuck|been|is|was) on ~~ (?:no flame|not li\w+|unlit|all night"
        r"|hours)",
        r"left the gas on|(?:full of|filling (?:up )?with|filled with) gas",
        rf"(?:{GAS}) (?:leak )?(?:{ALARM}) ~~ (?:{SOUNDING}|{BEEPING}|nonstop)",
        r"gas (?:is )?(?:everywhere|all over|building up|in the (?:air|hall\w*|stair\w*|basement"
        r"|lobby))",
        r"(?:think|pretty sure|afraid|suspect) (?:it is|there is|that is) gas",
        r"(?:hay|siente|percibe) (?:mucho )?gas|(?:dejo|deje|dejaron|quedo) ~ gas abierto",
        r"gas (?:company|guy|man|utility) ~~ (?:evacuat\w+|get out|found a leak)",
        r"(?:stove|range|oven|cooker|meter) (?:is )?leaking ~~ smell\w*",
        rf"(?:pulled|knocked|yanked|disconnected|bumped) ~ (?:{GAS_PIPE})",
        r"leaking (?:fuel|diesel|kerosene|heating oil)|(?:fuel|diesel|kerosene) (?:leak|spill)\w*",
        r"(?:hazardous|dangerous) leak|siente ~ gas|whoosh ~ (?:stove|oven|heater|furnace)",
        r"gas (?:is )?(?:\w+ )?strong|strong gas|taste (?:the )?gas",
        r"gas (?:is )?(?:still )?coming(?! (?:on|back|to))",
        r"estufa ~ (?:tiene|con) (?:una )?fuga|(?:emitting|releasing|putting out|giving off) gas",
        r"(?:utility|gas) (?:company|worker|crew) ~~ leak ~ (?:leave|get out|evacuate)",
        rf"(?:{ALARM}) de gas ~ (?:{SOUNDING}|{BEEPING}|nonstop)",
    ),
    Condition.FIRE: any_of(
        r"on fire|(?:caught|catching|catches) (?:on )?fire|(?:in|into) flames|ablaze|alight",
        r"engulfed",
        r"(?:there is|there are|there has been|we have|i have|we got|(?:might|may|could|must) be"
        r"|is there|see|saw|started|starting|set|lit|report(?:ing)?|just had)(?: an?)?(?: "
        r"(?!no |not )\w+)? fire",
        r"fire (?:up |down |out |over )?(?:in|at|on|inside|near|behind|under|outside|by"
        rf"|coming from) ~ (?:{ROOM}|{MACHINE}|\d+)",
        rf"(?:{ROOM}|grease|electrical|oven|stove|dryer|trash|car|brush|chimney|small|big|huge"
        r"|active) fire",
        r"fire (?:\w+ )?(?:broke out|started|spreading|burning|next door|upstairs|downstairs"
        r"|detected)",
        r"fire (?:is )?(?:getting|growing|out of control|emergency)|fire fire|help (?:, )?fire",
        r"flames? ~ (?:coming|shoot\w*|shot|pouring|spreading|out of|everywhere|climbing|reach\w+)",
        r"(?:see|saw|seeing|are|shooting|spitting|and) (?:\w+ )?flames",
        rf"flames ~ (?:{ROOM}|{MACHINE})",
        rf"(?:an?|the) (?:burning|flaming) (?:{FUEL}|car|building)",
        rf"(?:{ROOM}|{MACHINE}|{FUEL}|something) ~ (?:is|are|started) "
        r"(?:\w+ )?(?:burning(?! (?:out|through|my|the|everything|food))|smou?lder\w+)",
        r"(?:had to call|called|calling) the fire (?:department|dept|brigade)(?! (?:to ask|about))",
        rf"burning down|fire (?:{ALARM}) ~~ (?:{SOUNDING}|nonstop)",
        r"fire alarm (?:signal|at|in progress)|se quemo (?:la|el|mi) (?:cocina|casa|cuarto)",
        r"fire ?(?:trucks?|engines?|fighters|men|department|dept|brigade) ~ "
        r"(?:here|outside|on (?:the|their) way)",
        r"incendi(?:os?|ando|andose)|fuego|ardiendo",
        r"(?:en|hay|salen?|saliendo|ve[no]?|vemos|vi|muchas|grandes) (?:llamas|flamas)",
        r"se (?:\w+ )?(?:quemando|quema)|quemandose|se prendio (?:la|el) (?:cocina|aceite|sarten)",
        r"(?:woke|awakened|woken) ~ (?:to|by) ~ fire alarms?|hear(?:ing)? (?:the|a) fire alarm",
        r"(?:caught|catching) (?:light|alight)|(?:agarro|agarrando|prendio en) (?:lumbre|llamas)",
        r"(?:lit|set|torched) (?:something|trash|a mattress|papers?|\w+ alight) (?:in|on) the",
        rf"(?:{FUEL}) (?:(?:has|have|just) )*caught(?= and| ,|$)",
        r"(?:curtains|drapes|mattress|couch|sofa) (?:just )?went up(?= and| ,|$)",
        r"(?:echando|echa|sacando|lanzando|con|las|unas) (?:llamas|flamas)",
        rf"(?:{ROOM}|pan|tree|thing) (?:just )?went up(?! (?:by|to|in (?:price|rent)|\$|\d+|again"
        r"|this|last|a))(?<!unit went up)(?<!apartment went up)",
        rf"battery ~ blew|(?:a|on) fir(?= in| at|$)|(?:{ROOM}) is glowing",
        r"door ~ (?:is|feels) (?:\w+ )?hot(?=$| ,)",
    ),
    Condition.SMOKE: any_of(
        r"smoke ~ (?:coming|comes|came|pouring|billowing|filling|filled|rising|everywhere|seeping"
        r"|drifting|spreading|blowing|detected|rolling|leaking|is (?:\w+ )?thick|getting)",
        r"smoke (?:is |all )?(?:in|from|inside|on|under|through(?:out)?|out of|over|near"
        rf"|behind) ~ (?:{ROOM}|{MACHINE}|here|door)",
        r"(?:full of|fill\w* (?:up )?with|thick|black|white|gr[ae]y|heavy|lots? of|much|clouds? of"
        r"|see|seeing|saw|there is|there was|is there|puffs? of|wisps? of|emitting|giving off"
        r"|blowing|pouring|spewing|billowing|putting out|(?:began|started|starting) to)(?: "
        r"(?!no |not )\w+)? smoke",
        rf"(?:{SMELL}) ~ (?:smoke|smoky|burning|burnt|(?:melt\w+|hot) (?:plastic|rubber|wires?)"
        r"|electrical|quemado)",
        rf"(?:smoke|smoky|burning|burnt|electrical|acrid) (?:\w+ )?(?:{SMELL})",
        r"smoke (?:and|,) (?:fire|flames|sparks)",
        rf"(?:{MACHINE}|it|something)(?: (?:is|are|was|has|been|just|started|starts|keeps|began"
        r"|now|still|and)){1,3} (?:smoking|smoked|smokes)",
        rf"(?:{MACHINE}) (?:\w+ing and )?smoking|smoking (?:outlet|socket|dryer|oven|panel)",
        rf"(?:{ROOM}|it) ~ smoky",
        rf"(?:smoke|heat) (?:{ALARM}) ~~ (?:{SOUNDING}|nonstop|non stop|continuously)",
        rf"(?:all the|building|hall\w*) alarms? ~ (?:{SOUNDING})",
        rf"alarms (?:are )?(?:all )?(?:{SOUNDING})",
        rf"(?:{SOUNDING}) ~ (?:alarma|detector) de (?:humo|incendios?)",
        rf"(?:alarmas?|detector(?:es)?) de humo ~~ (?:{SOUNDING}|nonstop)",
        rf"(?:{SMELL}) (?:\w+ )?hot ~ (?:plastic\w*|rubber\w*|electrical|metal\w*)",
        r"(?<!detector de )(?<!detectores de )(?<!alarma de )(?<!alarmas de )humo|humeando",
        rf"humareda|(?:{MACHINE}) ~~ (?:and|,|is|are) (?:now )?smoking",
        rf"(?:woke|awakened|woken) ~ (?:to|by) ~ smoke (?:{ALARM})",
        rf"hear(?:ing)? ~ smoke (?:{ALARM})|battery ~ (?:swelling|swollen|hissing|bulging)",
        rf"(?:{ROOM}) ~ filling (?:up )?with something|(?:heat|duct) (?:detector|sensor) alarm",
    ),
    Condition.CARBON_MONOXIDE: any_of(
        rf"(?:{CO})(?: \w+)? (?:{ALARM}|thing\w*) ~~ (?:{SOUNDING}|{BEEPING}|nonstop|ppm)",
        rf"(?:{ALARM}) (?:de|for) (?:{CO}) ~~ (?:{SOUNDING}|{BEEPING})",
        rf"(?:{SOUNDING}|{BEEPING}) ~ (?:(?:{CO}) (?:{ALARM})|(?:{ALARM}) de (?:{CO}))",
        r"(?:monoxide|co) (?:leak\w*|poisoning|detected|warning|levels? ~ high|exposure"
        r"|is (?:high|going))",
        r"(?:is|be|it|have|has|high|of|says?|saying|warning|detect\w+|suspect|leaking|from) "
        r"(?:, )?(?:carbon )?monoxide(?! (?:alarm|detector|sensor|monitor))",
        rf"monoxide (?:in|{SOUNDING})|(?:fuga de|hay|por|sea|es) monoxido|(?:{ALARM}) ~~ \d+ ?ppm",
        rf"(?:exhaust|fumes) ~~ (?:{UNWELL})|(?:{UNWELL}) ~~ (?:exhaust|fumes)",
        rf"(?:exhaust|fumes) ~ (?:filling|coming in\w*|in) ~ (?:{ROOM})",
        r"(?:flue|exhaust pipe) ~ (?:disconnected|fell|fallen|(?:came|come) (?:off|apart|loose)"
        r"|blocked|separated)",
        rf"(?:[3-9]\d|\d{{3,4}}) ?ppm (?:of )?(?:{CO})|(?:{CO}) ~ (?:[3-9]\d|\d{{3,4}}) ?ppm",
        r"cracked heat exchanger|heat exchanger is cracked|back ?drafting",
        rf"(?:{ALARM}) ~~ (?:4|four) (?:\w+ )?(?:beeps|times)",
        rf"(?:{ALARM}) ~~ (?:says?|saying|announcing|telling) ~ (?:fresh air|evacuate|carbon|co"
        r"|warning|get out)",
        rf"full of (?:fumes|exhaust)|(?:high|elevated|dangerous) (?:{CO})",
        rf"(?:{CO}) (?:{ALARM}) (?:says|is at|is up to) (?:[3-9]\d|[1-9]\d\d)",
        rf"(?:{CO}) levels? (?:\w+ )?(?:detected|alert|rising)",
        r"air ~ making (?:me|us|people|everyone) (?:sick|ill|dizzy)",
    ),
    Condition.SPARKING: any_of(
        rf"(?:{MACHINE}|it|something) ~~ (?:spark(?:s|ed|ing)|arcing|arced|arcs)",
        rf"(?:spark(?:s|ed|ing)?|arcing) ~~ (?:{MACHINE}|plugged)|sparking|chisp\w+",
        r"corto ?circuito",
        r"(?:see|saw|seeing|throw\w+|threw|shoot\w+|shot|spit\w*|are|were|was a) (?:\w+ )?sparks?",
        r"sparks ~ (?:coming|flying|shooting|everywhere|came|flew)",
        rf"(?:{WIRING}) ~ (?:shorted|shorting)|(?:wires?|wiring|cords?) ~ (?:is|are|looks?) burnt",
        r"(?:thermostat|heater|fan|charger|meter) (?:is|has) (?:\w+ )?melt(?:ed|ing)",
        rf"(?:{WIRING}) ~~ (?:melt\w+|scorch\w*|charred|sizzl\w+|crackl\w+|glowing|burn marks?"
        r"|(?:turn\w+|went|gone) black|blackened|hot to (?:the )?touch|derri\w+|derret\w+"
        r"|quemad[oa])",
        rf"(?:{WIRING}) ~ (?:(?:is|are|feels?|getting|gets|and) (?:\w+ )?hot|is burnt(?! out)"
        r"|popping)",
        r"(?:melt\w+|scorch\w*|charred|sizzl\w+|crackl\w+|burn marks?|derri\w+|derret\w+) ~ "
        rf"(?:{WIRING})",
        r"(?:live|exposed|bare|downed) (?:\w+ )?(?:wir(?:es?|ing)|power lines?)",
        r"cables? (?:pelados?|expuestos?)|wires? (?:is|are) (?:live|exposed|bare)",
        r"power lines? ~ (?:down|fell|fallen|on the ground|hanging)|(?:electric\w*) shocks?",
        r"(?:shock(?:ed|s|ing)?|zap\w*) (?:me|him|her|us|my \w+)",
        r"(?:got|get|getting|gave \w+) (?:an? )?(?:\w+ )?(?:shock(?:ed|s)?|zapped)",
        r"water ~~ (?:into|through|onto|over|out of|from|on|in|reach\w+)(?: \w+){0,2} "
        r"(?:outlets?|sockets?|(?:electric\w*|breaker|fuse) (?:panel|box)"
        r"|light (?:fixture|fitting)|ceiling light|wiring)",
        r"(?:dio|da|dan) (?:un |una )?(?:toques?|descarga|corriente|calambre)",
        r"water ~~ (?:up to|touching|near|close to|level with) ~ (?:outlets?|sockets?"
        r"|(?:electric\w*|breaker|fuse) (?:panel|box)|wiring|power strip)",
        r"agua ~~ (?:enchufes?|cables|tablero)",
        r"(?:outlets?|sockets?|panel|fixture) ~ (?:full of|filling with|dripping|leaking) water",
        r"(?:electric\w*|power|utility) (?:line|wire|cable)s? ~ (?:lying|laying|down|fell"
        r"|dangling)",
        r"(?:light|fixture|lamp) ~ (?:full of|filling (?:up )?with) water",
        r"(?:lights|heater|appliance|something) (?:just )?shorted",
        r"(?:quemo|trono|exploto) (?:el|un) (?:enchufe|contacto|cable|tablero|breaker)",
        r"cables? ~ (?:caidos?|sueltos?|colgando|quemados?)",
        r"(?:dio|da) (?:la|una) (?:corriente|electricidad)",
        rf"(?:{WIRING}) ~ (?:sitting|lying|standing) in ~ water",
        rf"(?:{WIRING}) ~~ (?:like|of) (?:hot |burnt )?fish",
    ),
    Condition.INJURY: any_of(
        rf"unconscious|(?:{PERSON}|found (?:him|her)) ~~ unresponsive|unresponsive (?:{PERSON})",
        r"(?:not|stopped|barely|hardly|trouble|difficulty|hard time) breathing",
        r"breathing (?:is )?(?:\w+ )?(?:badly|strangely|funny|weird|shallow|labou?red)",
        r"(?:skin|arm|hand|leg|face)s? (?:is|are) (?:\w+ )?(?:blister\w+|burnt|scalded)",
        r"(?:steam|boiling \w+|scalding \w+|hot (?:oil|grease)) (?:all )?(?:on|onto|over) "
        r"(?:me|him|her|(?:my|our|his) (?:son|daughter|baby|child|kid|wife|husband|face|arm|leg))",
        r"(?:can not|hard to|struggling to|unable to|barely|hardly) breathe?|gasping|no pulse",
        r"turning blue|not (?:wake|waking)|can not wake|heart attack|cardiac arrest|chest pains?",
        r"anaphyla\w+|cpr",
        r"(?:head|skull|forehead|scalp) (?:is |was |got )?(?:split|cracked|gashed|cut) open",
        r"(?:he|she) is (?:lying |laying )?on the (?:\w+ ){1,2}(?:and |, )?not moving",
        r"(?:having|had|has) an? (?:\w+ )?(?:seizure|stroke|allergic reaction|asthma attack)",
        r"convulsing|overdos(?:e|ed|ing)|electrocuted",
        r"(?:need|needs|call|send|get|called|calling) (?:an |the )?(?:ambulance|paramedics)",
        rf"(?:{PERSON}) ~~ (?:bleeding|passed out|fainted|blacked out|collapsed|choking|drown\w+"
        r"|seizing|not (?:get|stand) (?:back )?up|knocked out)",
        rf"(?:{PERSON})(?: (?:is|are|am|was|got|has|have|been|just|\w+ly|really|very|looks?|seems?"
        r"|might be|may be)){0,3} (?:hurt|injured|stabbed|wounded|scalded|mauled)",
        rf"(?:{PERSON}) (?:\w+ )?(?:got|been|was|is) (?:\w+ly )?(?:shot|burnt|hit by|run over"
        r"|bitten by a (?:dog|snake))",
        rf"(?:{PERSON}) ~ (?:fell|fallen|slipped|tripped) ~~ (?:stairs|steps|balcony|ladder|roof"
        r"|window|hurt\w*|pain|broken?|blood|head|hip|injur\w+"
        r"|not (?:mov\w+|walk|respond\w*|answer\w*))",
        rf"(?:{PERSON}) ~~ (?:lying|laying|face down|slumped|motionless) ~ "
        r"(?:floor|ground|stair\w*|hall\w*|lobby|lot|pool|sidewalk)",
        rf"(?:{PERSON}) ~ on the (?:floor|ground) ~ not (?:mov|respond)\w+",
        r"(?:he|she) is not (?:moving(?! (?:in|out|until))|responsive)",
        r"(?:broke|broken|hit|cracked|split|cut|sliced|gashed|burnt) (?:my|his|her|their) "
        r"(?:head|leg|arm|hip|ankle|wrist|hand|neck|back|foot)",
        r"bleeding (?:badly|heavily|a lot|from|everywhere)",
        r"(?:lots? of|pool of|much|covered in|losing) blood|blood everywhere",
        r"(?:is|are) (?:badly|seriously) (?:hurt|injured)|medical emergency|dead body",
        r"(?:found|think) ~ (?:he|she|him|her|neighbor) (?:is )?dead|suicid(?:e|al)",
        r"kill (?:my|him|her)self|threatening to jump|inconsciente",
        r"no (?:\w+ )?(?:respira|respirar|despierta|reacciona)|desmay\w+|sangrando|mucha sangre",
        r"herid[oa]s?|infarto|ataque al corazon|convulsion\w*|ambulancia|sobredosis|electrocut\w+",
        r"ahogando|no (?:se |me )?pued[eo] (?:levantar|mover|parar)(?:se|me)?",
        rf"(?:{PERSONA}) ~ (?:se cayo|se golpeo|se lastimo)|me cai",
        r"(?:he|she|baby|mom|dad|mother|father|grand\w+|husband|wife|son|daughter) "
        r"(?:is|has|will|does) not "
        r"(?:respond\w*(?! to (?:my |our )?(?:e ?mail|text|call|message)\w*)|conscious|move$)",
        rf"(?:{PERSON}) ~ (?:swallowed|ate|drank|ingested|got into) ~~ (?:poison|bait|bleach"
        r"|chemicals?|pills|cleaner|battery|pesticide)",
        r"(?:been|got|being) poisoned|took ~ (?:of|many|her|his) pills",
        r"(?:end|ending|take|taking) (?:his|her|my|their) (?:own )?life",
        r"(?:harm|hurt)(?:ing)? (?:him|her|my)self|slurring|face is drooping|foaming at",
        r"clutching (?:his|her) chest|chest (?:hurts|is tight)|in labor",
        rf"(?:{PERSON}|him|her) ~ (?<!comes )(?<!coming )(?<!came )(?<!come )out cold",
        r"not feel (?:my|his|her) (?:legs?|arms?)",
        r"(?:severe|serious|bad|head|degree) (?:burns?|injury|wound)|bone ~ sticking",
        r"(?:fell|fallen|landed|collapsed|came down) on (?:top of )?(?:me|him|her"
        rf"|(?:my|a|our) (?:{PERSON}|head))",
        r"crushed (?:my|his|her|under)",
        r"(?:cut|sliced|chopped) (?:my|his|her) (?:finger|thumb|toe|knee|chin|face)s? (?:off|open)",
        r"(?:hand|arm|head|foot|leg) (?:went )?through (?:the|a) (?:glass|window)",
        rf"(?:hit|struck) (?:me|him|her|(?:my|our|a) (?:{PERSON})) (?:in|on) the (?:head|face)",
        r"(?:elderly|old) (?:lady|man|woman|gentleman|neighbor) (?:has |just )?(?:fallen|fell)",
        r"(?:my|his|her|\w+s) (?:hand|arm|leg|foot|fingers?|head) (?:is|are|got) "
        r"(?:caught|stuck|trapped|crushed)",
        rf"(?:{PERSON}) ~ (?:fell|fallen|jumped) (?:off|from|out of|through|down) (?:the|a|his|her"
        r"|our) (?!list|lease|wagon|radar|cracks)\w+",
        r"(?:throat|face|tongue) is (?:closing|swelling)",
        rf"(?:dog|pit ?bull) ~ (?:bit|attacked|mauling|is biting) (?:{PERSON}|me|my|a)",
        r"tirad[oa] en (?:el|la|las) (?:piso|suelo|pasillo|escaleras?|bano|calle)(?= y no| sin|$)",
        rf"(?:{PERSONA}) ~~ no (?:se mueve|responde|abre los ojos)",
        r"(?:se|me) (?:peg|golpe)[oe] (?:en )?la cabeza",
        r"(?:se|me) (?:quebr|fractur|rompi)\w* (?:el|la|un|una) (?:brazo|pierna|cadera|pie|tobillo"
        r"|mano)",
        r"dolor (?:en el|de) pecho|le duele el pecho|falta (?:el |de )?aire|derrame cerebral",
        r"(?:dando|dio) un ataque|intoxica\w+|envenen\w+",
        r"se (?:trago|tomo) ~ (?:veneno|pastillas|cloro)|apunal\w+|le dispararon",
        r"perdio el conocimiento|quemaduras?|lastimad[oa]",
        r"(?:may|might|could|must) (?:be dead|have died)|(?:cut|gash|wound) (?:is )?(?:\w+ )?deep",
        r"deep (?:cut|gash|wound)|(?:pool|trail|puddle) of blood|blood all over",
        r"(?:sitting|lying|laying|slumped) ~ not (?:talk|mov|respond)\w+",
        rf"(?:wellness|welfare) check|(?:{PERSONA}) ~ se (?:quemo|corto|ahoga|resbalo|accidento)",
        rf"(?:{PERSON}) (?:is|are) (?:down )?on the (?:ground|pavement)(?! floor| level)",
        r"it is (?:his|her|my) heart",
        r"(?:someone|he|she|him|her|neighbor|man|woman) (?:is )?(?:moaning|groaning|calling out"
        r"|crying out)(?! (?:about|all night|every))",
        r"(?:lips?|tongue|throat) (?:is|are) (?:swelling|closing)",
        r"(?:struggling|gasping|fighting) for (?:air|breath)",
        rf"(?:he|she|{PERSON}) (?:is|went|turned|looks) (?:blue|purple)",
        r"took (?:all|too many)(?: \w+){0,2} (?:tablets|pills|meds|medication)",
        rf"(?:{PERSON}) ~ (?:is down(?! (?:for|with|to|the|there|here|south|at))|not making sense)",
        r"been on the (?:\w+ )?floor (?:since|for|all)",
        r"dog ~~ (?:bit|bitten|attacked|mauled) (?:an?|my|the|me|someone)(?! (?:hole|door|screen"
        r"|blinds?|carpet))",
        r"no se puede (?:mover|parar)",
        r"(?:man|woman|person|resident|worker) down(?! (?:the|stairs|there|here"
        r"|in (?:unit|apartment)))",
        r"desvaneci\w+|(?:le|me|nos) cayo ~ encima",
        rf"(?:{PERSONA}) ~~ (?:palid[oa]|no habla(?! (?:ingles|espanol)))",
    ),
    Condition.DANGER: any_of(
        r"(?:stuck|trapped|stranded|locked|closed|shut|blocked|(?:atrapad|encerrad|atorad)[oa]s?) "
        rf"(?:in|inside|on|en) ~ (?:{LIFT})",
        rf"(?:{LIFT}) ~~ (?:with(?! nobody| no one| nothing) ~ (?:inside|in it|adentro)"
        rf"|(?:{PERSON}) ~ (?:inside|in it|in there|trapped)|not get out|dropped|plunged"
        r"|con ~ (?:a?dentro))",
        rf"(?:in|inside) the (?:{LIFT}) ~~ (?:stuck|stopped|not (?:open\w*|mov\w+))",
        rf"(?:{PERSON}) ~ (?:trapped|pinned)|trapped (?:in|inside|under)",
        r"(?:esta\w*|estoy|qued\w+) (?:atrapad|encerrad)[oa]s?",
        r"(?:baby|toddler|child|son|daughter|kid|year old) ~ locked (?:in|inside)",
        r"(?:am|are) locked (?:in|inside) ~~ not get out",
        rf"(?:{STRUCTURE}) ~~ (?:collaps\w+|cav(?:e|ed|ing) in|gave way|giving way"
        r"|about to (?:fall|give|come down)|crashing down)",
        r"(?:ceiling|roof|balcony)(?: (?:has|just|is|in|the|my|\w*room|kitchen)){0,4} "
        r"(?:fell|fallen|falling|came down|coming down|come down)",
        rf"(?:collaps\w+) (?:{STRUCTURE})",
        r"(?:balcony|deck|porch|staircase|stairs|fire escape) (?:\w+ ){0,3}?(?:detach\w+|separating"
        r"|(?:pull|tear|rip|break|com)ing (?:away|off the (?:wall|building)))|sink ?hole",
        rf"tree ~ (?:fell|fallen|came down|crashed) (?:on|onto|through|into) ~ (?:{ROOM})",
        rf"(?:car|truck) ~ (?:crashed|drove|plowed|ran) (?:into|through) ~ (?:{ROOM}|wall)",
        rf"explosion|(?:{MACHINE}|something|tank) ~ (?:exploded|blew up)|(?:is|found) a bomb",
        r"bomb threat|explot(?:o|ar)|intruders?|burglars?|prowler|home invasion",
        r"break in in progress|being (?:robbed|attacked|assaulted|beaten|burgl\w+|broken into)",
        rf"(?:{PERSON}|ex|stranger|men) ~~ (?:break(?:ing)? (?:in|into|down (?:my|the|our) door)"
        r"|broke (?:in|into)|(?:kick|forc|smash|pry|bust)\w* ~ (?:door|way in|window)"
        r"|climbing (?:in|through|into)|trying to (?:get in(?:to|side)?|open) (?:my|our) "
        r"(?:door|apartment|unit|window|home|house))",
        r"(?:someone|man|stranger|guy) (?:is )?(?:trying to get in|(?:in|inside) (?:my|our) "
        r"(?:apartment|unit|house|home|bedroom) ~~ (?:hiding|scared|now|help|not know))",
        r"(?:a stranger|strange man|someone) is (?:in|inside) (?:my|our) (?:apartment|unit|house"
        r"|home)",
        r"there is (?:someone|a (?:\w+ )?(?:man|stranger)) (?:in|inside) (?:my|our)",
        r"(?:with|has|have|had|holding|waving|pulled|pointing|pointed|carrying|brandishing"
        rf"|swinging) (?:out )?an? (?:\w+ )?(?:{WEAPON})",
        r"gun ?shots?|gun ?fire|shots (?:were )?fired|active shooter",
        r"(?:heard?|hearing) (?:\w+ )?shots|(?:a|someone is) shooting|armed (?:man|person)",
        r"stabbing|(?:screaming|yelling|calling|crying|shouting) for help",
        r"threaten\w+ to (?:kill|shoot|hurt|stab|burn)|going to kill (?:me|us|her|him)",
        r"(?:is|are) (?:beating|hitting|attacking|strangling) (?:me|her|him|his|people|someone"
        r"|a \w+)",
        r"(?:am|are|life is|lives are) in danger|(?:please|someone) call (?:911|the police)",
        r"(?:just|have|already) called 911|calling 911|life threatening|(?:are|being) evacuat\w+",
        rf"(?:chemical|toxic|ammonia|chlorine) (?:{SMELL}|spill|leak|cloud) ~~ "
        rf"(?:eyes|throat|cough\w*|{UNWELL})",
        r"elevator shaft ~ open|open (?:elevator|lift) shaft|derrumb\w+|colaps\w+|desplom\w+",
        r"se (?:esta )?(?:cayo|cayendo|vino abajo) (?:el|un|parte del) (?:techo|balcon|muro)",
        r"(?:techo|balcon) ~ se (?:esta )?(?:cayo|cayendo|vino abajo)|intruso|ladron(?:es)?",
        r"disparos|balazos|balacera|tiroteo|con (?:un|una) (?:arma|pistola|cuchillo|navaja)|armado",
        r"(?:tratando de|intentando|quiere|queriendo) (?:entrar|meterse|forzar|abrir mi)|forzando",
        r"se (?:metio|metieron) (?:a|en)|auxilio|socorro|en peligro",
        r"(?:me|la|le) esta (?:pegando|golpeando)",
        r"(?:being|getting) (?:hit|beat\w*|strangled|choked|raped|mugged|chased"
        r"|held)(?! (?:with|up by|for|to|on|at|in|by the))",
        r"(?:just )?(?:got|been|was just) (?:mugged|jumped|assaulted|attacked|robbed|raped)",
        r"at (?:gun|knife) ?point|kidnap\w+",
        r"(?:he|she|husband|boyfriend|ex|partner) (?:just )?(?:hit|choked|attacked|punched) me",
        r"(?:trying|wants) to (?:kill|hurt)|not let me leave",
        r"(?:big|huge|large|giant|wide) crack ~~ (?:foundation|beam|column|support|widening"
        r"|getting (?:bigger|wider))",
        r"(?:floor|building|wall|balcony) is (?:\w+ly |now )?(?:dropping|sinking|shifting|swaying"
        r"|buckling|caving|leaning|shaking)(?! a (?:bit|little)| slightly)",
        r"water\w* ~ up to (?:my|our|his|her) (?:waists?|chests?|necks?)",
        r"(?:need to|must|have to|please|better) get (?:everyone|everybody|(?:\w+ )?(?:people"
        r"|tenants|residents)) out(?! (?:by|of (?:the )?(?:pool|gym)|before|for|on|to)\b)",
        r"(?:support|beam|column|joist)s? ~ (?:snapped|cracked|split|broke)",
        r"(?:balcony|deck|fire escape) rail\w* ~ (?:broke|came|fell|gave|snapped)",
        rf"(?:{LIFT}) doors? ~ open ~~ (?:no (?:car|elevator)|shaft|empty)",
        rf"(?:{LIFT}) ~ (?:fell|free ?fall\w*)|tornado ~ (?:hit|tore|ripped)",
        r"lightning ~ (?:hit|struck)|roof ~ (?:blew|torn|ripped) off",
        r"se (?:metio|metieron|esta metiendo|estan metiendo) (?:un|una|alguien|unos)",
        r"(?:hay|entro) (?:un hombre|un extrano|un desconocido|alguien) (?:en|a|a?dentro de) mi",
        r"(?:estoy|estamos) escondid[oa]s?",
        r"estan? (?:robando|asaltando|disparando|atacando)|(?:me|nos|la) (?:quiere|va a) matar",
        r"gritando ~ ayuda|pidiendo (?:ayuda|auxilio) a gritos",
        r"llamen? a (?:la policia|los bomberos)|no (?:puedo|podemos|puede|pueden) salir del?",
        rf"not get (?:out of|off) the (?:{LIFT})|(?:a|stray) bullet(?! (?:point|list))|bullets",
        r"bullet holes?|drive by shooting",
        r"(?:car|truck|van|suv|bus|tree|crane) ~ (?:hit|struck|smashed|slammed|crashed into) "
        r"(?:into )?(?:the|my|our) (?:building|house|apartment|wall|unit|bedroom)",
        r"(?:blasting|shooting|spewing|spraying) (?:out )?(?:steam|boiling|scalding)",
        r"steam (?:is )?(?:blasting|shooting|pouring|spewing)",
        r"(?:tree|limb|branch) ~ (?:came|went|crashed|fell) through",
        r"(?:oak|pine|maple|elm|palm|poplar|willow|spruce|chimney|pole) (?:\w+ ){0,2}"
        r"(?:came|come|crashed|fell|fallen) through (?:the|my|our) (?:roof|ceiling|wall)",
        r"(?:someone|man|stranger) (?:is )?(?:downstairs|upstairs|inside|in the \w+) "
        r"(?:going through|rummaging|ransacking|creeping|prowling)",
        r"se (?:cayo|vino abajo|desprendio) ~ (?:techo|balcon|muro|pared)",
        r"(?:took|tore|ripped|blew) ~ roof off|(?:debris|rubble|beams?) (?:is |are )?falling",
        r"suspicious (?:package|device|bag)",
        r"(?:golpeando|pegando|ahorcando) a (?:una?|mi|su|la|el|alguien)",
        r"(?:hundiendo|hundio) (?:el|la) (?:piso|techo|suelo|escalera)",
        r"(?:piso|techo) se (?:esta )?hund\w+|(?:going|about) to jump",
        rf"(?:shouting|yelling|banging|screaming|voices) ~ (?:inside|in|from) the (?:{LIFT})",
        rf"(?:{LIFT}) ~~ no (?:{LIFT}|car) there|(?:{LIFT}) ~ se cayo",
        r"(?:i|we) can not get out(?! of (?:the |my |our |this )?(?:lease|work|contract|parking"
        r"|spot|driveway|garage|meeting)| (?:there|to|until|today|the (?:screen|key|stain)))",
        rf"(?:{STRUCTURE}) ~ (?:let go|is folding|(?:came|come) through the)",
        r"(?:they|people|he) (?:are|is) shooting(?! (?:the|a|photos|video|for|hoops))",
        r"(?:man|guy|someone) ~ (?:with|swinging|waving) an? (?:axe|ax|hatchet|hammer|sword"
        r"|bat) ~ (?:door|window|hall\w*|scream\w*|yell\w*)",
        r"hear (?:someone|footsteps|a man) (?:\w+ing )?(?:in|inside) (?:my|our)",
        r"someone ~ (?:taking|cutting|removing|pulling) ~ screen",
        r"alguien (?:a?dentro|metido) (?:de|en) mi|se vino abajo|(?:is|are) braking in",
        r"sealing (?:fell|collapsed|caved|is falling)|(?:ceiling|roof|balcony) (?:is )?down",
        rf"(?:{PERSON}) (?:is )?under (?:it|the rubble)",
        r"panic (?:alarm|button)(?: \w+)? (?:activated|pressed|at|in)|duress|entrapment",
        r"con un (?:machete|bate|hacha|rifle)|le estan? (?:pegando|golpeando)",
        r"(?:rompi\w+|tumb\w+|forz\w+) (?:la|mi) (?:puerta|ventana|chapa) y (?:entr|se meti)\w+",
        r"(?:balcon|techo|escalera|pared) ~ (?:desprend\w+|desmoron\w+)",
        r"emergenc(?:y|ia) (?:, )?(?:come (?:now|quick\w*)|vengan?)",
    ),
}
