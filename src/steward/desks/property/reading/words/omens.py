"""Words that ordinary mail seldom has. One proves nothing; two close together are a report."""

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.plain import any_of
from steward.desks.property.reading.words.hazards import EGGS, HISS, PERSON

OMENS = {
    Condition.GAS: any_of(
        r"(?:gas|propane)(?! (?:stove|range|oven|dryer|furnace|heat\w*|fireplace|burner|company"
        r"|and|or))",
        rf"{EGGS}|{HISS}|fumes",
        r"(?:strong|weird|strange|funny|odd|awful|chemical|sharp|acrid|overpowering) "
        r"(?:smell|odor)",
        r"olor (?:raro|fuerte|extrano)|huele (?:raro|feo|fuerte)",
    ),
    Condition.SMOKE: any_of(
        r"burning(?! (?:out|hot|up))|burnt(?! out)|smoky|(?<!no )flames?|melt(?:ed|ing)|sizzl\w+",
        r"crackl\w+|scorch(?:ed)?|charred|glow(?:s|ing)?|haz[ey]|soot|blackened",
        r"(?:too|red) hot(?! (?:in|to sleep))|extinguisher|spark(?:s|ed)?|quem\w+",
        r"(?:a|loud) (?:pop|bang|boom|flash)",
        r"popp(?:ed|ing)(?! (?:up|off|out|in|by|over|round|loose|open))",
    ),
    Condition.INJURY: any_of(
        r"blood\w*|bleed(?:s|ing)|dizzy|nause\w+|faint(?:ed|ing)",
        r"(?:is|am|are|got|badly|really) hurt|injured|breathing|breathe|chok\w+|coughing",
        rf"(?:{PERSON}) (?:\w+ )?(?:fell|fallen|slipped|lying|laying)",
        r"not (?:moving|answering|responding|waking|talking)|wake (?:him|her)|in (?:\w+ )?pain",
        r"pulse|conscious|pale|vomit\w+|(?:his|her) (?:head|chest|eyes|neck|face)",
        r"on the (?:floor|ground)(?! (?:floor|level))|sangre|se cayo",
        r"no (?:responde|contesta|se mueve)|le duele|en el (?:piso|suelo)",
    ),
    Condition.DANGER: any_of(
        r"guns?|knife|weapon|threat(?:s|ened|ening)|attack(?:ed|ing)|(?:am|are) hiding|stranger",
        r"(?:broke|breaking) in|scream(?:s|ed|ing)|violent|smash(?:ed|ing)|collaps(?:ed|ing)",
        r"cav(?:ed|ing)|sagging|bulging|buckl(?:ed|ing)|cracking|groaning|crumbling",
        r"(?<!locked )trapped|pinned|crash(?:ed)?|explo[ds]\w+|blew up|grit\w+|atrapad\w+",
    ),
}
FRIGHT = any_of(
    r"scared|terrified|frightened|panicking|freaking out|hurry|911|999|112|ambulance|paramedics",
    r"(?:the )?(?:police|cops)|fire (?:department|dept|brigade)|please help|help (?:me|us)$|^help",
    r"send (?:help|someone now)|come (?:now|quick\w*|right away)|evacuat(?:e|ed|ing)",
    r"(?:got|get|ran) (?:everyone |the kids )?out(?:side)?(?! of)",
    r"(?:we|i) (?:are|am) (?:all )?outside|not know what to do",
    r"(?:should|do) (?:i|we) (?:leave|call)|is (?:this|that|it) dangerous|right now",
    r"opened (?:all )?the windows|miedo|asustad\w+|ayuda\w*|policia|bomberos|peligro\w*|vengan",
    r"rapido|salimos|que (?:hago|hacemos)",
)
