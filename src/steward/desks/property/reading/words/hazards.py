"""Families of words from which reports of danger are made."""

ROOM = (
    r"apartments?|units?|flat|building|bldg|house|home|kitchen|bedroom|bathroom|\w*room|hall\w*"
    r"|lobby|stair\w*|basement|garage|attic|chute|shed|yard|nursery|entrance|roof|balcony|porch"
    r"|deck|patio|laundry|closet|floor|corridor|next door|upstairs|downstairs|dumpster|parking"
    r"|courtyard|property|complex|place|\d+[a-z]"
)
PERSON = (
    r"i|we|he|she|they|someone|neighbors?|tenant|resident|man|woman|lady|guy|person|people|kids?"
    r"|child(?:ren)?|boy|girl|baby|toddler|son|daughter|wife|husband|mom|mum|mother|dad|father"
    r"|grand\w+|room ?mate|flatmate|partner|(?:boy|girl)friend|friend|guest|sister|brother|aunt"
    r"|uncle|teen\w*|infant|nephew|niece|cousin|fiancee?|spouse|plumber|electrician|tech"
    r"|contractor|courier|worker|driver|gentleman|visitor|elderly|senior|everyone|(?:mrs?|ms) \w+"
)
PERSONA = (
    r"alguien|vecin[oa]s?|senora?|hombre|mujer|nin[oa]s?|bebe|hij[oa]s?|espos[oa]|mama|papa|madre"
    r"|padre|abuel(?:it)?[oa]|viejit[oa]|ancian[oa]|ti[oa]|amig[oa]|marido|chic[oa]|joven"
    r"|inquilin[oa]|persona|muchach[oa]|companer[oa]|herman[oa]"
)
GAS = r"gas|gasoline|petrol|propane|propano|methane|butane|butano|mercaptan"
EGGS = r"(?:rotten|rotting|bad|old|spoiled) eggs?|sulfur\w*|eggy|huevos? podridos?|azufre"
SMELL = (
    r"smell\w*|pong\w*|odeur|odors?|stink\w*|stank|stench|reek\w*|whiffs?|scent|fumes|huel[aeo]n?"
    r"|olor\w*|oliendo|olemos|olia|apesta|peste"
)
GAS_FITTING = (
    r"stove|range|oven|cooker|hob|burners?|furnace|(?:water )?heaters?|boiler|meter|dryer"
    r"|fireplace|gas|propane|estufa|calentador|medidor"
)
GAS_PIPE = (
    r"(?:gas|propane) (?:lines?|pipes?|main|service|meter|hose|valve|connector|regulator|riser)"
    r"|yellow (?:\w+ )?(?:hose|pipe)|yellow flex\w* line"
    r"|(?:tubo|tuberia|linea|manguera) del? gas"
)
FUEL = (
    r"curtains?|drapes|mattress|bed|blanket|couch|sofa|chair|furniture|rug|carpet|towel|cabinets?"
    r"|pan|oil|grease|trash|garbage|bin|boxes|tree|bush(?:es)?|grass|mulch|grill|fence|siding"
    r"|railing"
)
"""What catches fire about a home."""
HISS = r"hiss\w*|silb\w+|sise\w+"
WIRING = (
    r"outlets?|sockets?|receptacles?|plugs?|(?<!we )(?<!to )(?<!i )(?<!you )switch|wir(?:es?|ing)"
    r"|cords?|cables?|panel|breakers?|fuse ?(?:box|board)|consumer unit"
    r"|(?:electric\w*|junction) box|(?:light )?fixture"
    r"|power (?:strip|lines?)|transformer|enchufes?|tomacorrientes?|contacto|interruptor|tablero"
)
MACHINE = (
    rf"{WIRING}|{GAS_FITTING}|microwave|dishwasher|washer|washing machine|fridge|ac|fan|lights?"
    r"|lamp|disposal|thermostat|toaster|charger|appliance|pump|unit|generator|battery|vents?|motor"
    r"|conditioner|baseboard|wall|ceiling|car"
)
CO = r"(?:carbon )?monoxide|co2?|c0|c o|monoxido(?: de carbono)?|carbon"
ALARM = r"alarms?|detectors?|sensors?|monitors?|alarmas?|detectores|sirens?"
SOUNDING = (
    r"go(?:ing|es|ne)? off|went off|sound(?:ing|ed|s(?! like))|ringing|blaring|scream\w+|shriek\w+"
    r"|screech\w+|wailing|blasting|alarming|activat(?:ed|ion)|triggered|woke (?:me|us)"
    r"|nos desperto|(?:3|4|three|four) (?:\w+ )?beeps|in alarm|tripped|set off"
    r"|going (?:crazy|nuts|wild)|sonando|suenan?|sono|sonar|activ(?:o|ad[oa])|dispar(?:o|ad[oa])"
)
BEEPING = r"beep\w*|bleep\w*|flashing|pita\w*|reads?|reading|showing|shows|alert\w*"
STRUCTURE = (
    r"ceiling|roof|balcony|floor|wall|stair\w*|steps|deck|porch|beam|building|chimney|carport"
    r"|scaffold\w*|fire escape|landing"
)
LIFT = r"elevators?|lift|ascensor|elevador"
WEAPON = r"(?:hand|shot)?guns?|knife|pistol|rifle|machete|weapon|firearm|crowbar"
UNWELL = (
    r"headaches?|dizzy|dizziness|nause\w+|light ?headed|drowsy|woozy|groggy|throwing up|vomiting"
    r"|feel\w* (?:\w+ )?(?:sick|ill|faint)|mare\w+|dolor(?:es)? de cabeza|duele la cabeza"
)
