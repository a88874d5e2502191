"""The English of questions about a rented home. Words are grouped only if one answer serves all."""

FILLER = """
he she her his him before carry optional people
a able about accept acceptable accepted accepts actually advise afternoon again all allow allowed
allows alright also am an and another any anybody anyone anything anyway anywhere apartment
apartments appreciate apt are around as ask asking at available be been being big both btw building
buildings but by can cant care chance checking come community complex compulsory confirm could
curious currently d dear did do does doesnt doing dont each either else ever exactly facilities
facility fine flat folks for friendly from generally get gets getting go goes going good got guys
had happen happens has have having hello here hey hi home hope hoping how i id if ill im in into is
isnt it its ive just kind kindly know let lets like live lived located long mandatory many may
maybe me method methods might mind mine much must my need needed needs normally of offer offered
offers oh ok okay on one onsite or our ours out own period permission permit permits permitted
place please pls plz policies policy possible possibly premises problem property provide provided
question quick quickly re really regarding remind require required requires resident residents
responsible right rule rules s should site situation so some someone something somewhere sorry sort
still supposed sure t take takes taking tell tenant tenants thank thanks that thats the their them
then there theres these they thing things think this those thx till to too u unit units until up ur
us usually want wanted wants was way ways we welcome were what whats when whens where wheres
whether which who whom whos why will with wonder wondering would yes you your yours
against already always approve approved assume banned basically believe bit bunch chore couple
definitely duty especially even ever everybody everyone expected few forbidden frowned given gonna
guess heard idea issue job least legal lots meant mostly myself necessary necessarily obligated
obliged object objection ourselves perhaps pile pretty probably prohibited rather responsibility
simply stuff suppose themselves though trying typically upon very wanna whatever while whose wish
"""

LIGHT = """
care date provider company serve handle bedroom wall
add area best bring call charge close collect contact cost day end extra fee find give hours keep
additional earliest latest limit little location longest spare
look make maximum month monthly morning new night number often open option
pay price procedure process put room schedule see send set small space start time use week work
"""
"""These rarely change which answer fits, so a question may have one that the answer lacks."""

PLACING = "attach decorate display hang install list place plant put run string"
"""To ask whether a thing may be hung or installed is to ask whether it is allowed."""

INDOORS = "bedroom inside room wall"
"""Light or incidental beside the stored question's own place, but not instead of it."""

SPECIAL_CHARGES = "latefee deposit penalty"
"""A sum in an answer that names one of these is not the price of anything else."""

INCIDENTAL = """
movein
adopt bought buy color colour company considering different include inside overnight
planning rent size summer thinking truck weekend weight year
abroad autumn away empty fall left lose order season spring travelling vacation visit
winter
"""
"""These may or may not change it, so the embedding model is asked."""

DAYS = """
monday tuesday wednesday thursday friday saturday sunday weekday weekend evening
"""
"""Whoever asks about one of these is served by the hours or the days that are stored."""

_CALLERS = "mom|mum|mother|dad|father|parents|sister|brother|cousin|family|boyfriend|girlfriend"
PHRASES = {
    r"how (?:late|early)|(?:to|just|you) check|non": "",
    r"(?:a|the|any) fine": "penalty",
    r"park (?:my|our|a|the) (?:car|vehicle)": "park",
    r"living room": "room",
    r"(?:out|round|in the) back|back ?yard": "yard",
    r"(?:in charge of|takes? care of|looks? after|deals? with)": "",
    r"(?:swap|switch|change)(?: out)?(?= (?:the|my|our|their) )": "replace",
    r"sign up(?: for)?": "reserve",
    r"go(?:es|ing)? up": "increase",
    r"smoke free": "smoking",
    r"in (?:my|our|the) (?:apartment|unit|flat)": "inside",
    r"(?:rent|let) out": "sublet",
    r"air ?con(?:ditioner|ditioning|ditioners)?|a/c": "ac",
    r"wi fi": "wifi",
    r"(?:fitness|exercise|workout|weight) (?:center|centre|room)|work out": "gym",
    r"swimming pool": "pool",
    r"how far in advance": "notice",
    r"pick(?:ed|s)? ?up": "collect",
    r"washers? (?:and|&|/) ?dryers?|washing machines?": "laundry",
    r"wash (?:my |our )?clothes|(?:my|the) washing": "laundry",
    r"electric (?:car|vehicle)s?": "ev",
    r"charging (?:station|point)s?|chargers?|ev charging(?: (?:station|point)s?)?|charge (?:my|an"
    r"|our) ev": "ev evcharger",
    r"(?:e|electric) (?:bike|bicycle)s?": "ebike",
    r"(?:motor|dirt) bikes?": "motorbike",
    r"(?:secure |indoor )?(?:bike|bicycle|cycle) (?:room|storage|store|shed|racks?"
    r"|parking)": "bike",
    r"(?:lock(?: up)?|park) (?=(?:my|our|a|their) (?:bike|bicycle))": "keep ",
    rf"(?:my|our) (?:{_CALLERS})(?= .*\b(?:park|stay|visit|overnight|car\b))": "guest",
    r"(?:is|are) (?:visiting|coming|driving)(?: over)?": "",
    r"leave (?:his|her|their) (?:car|vehicle)": "park",
    r"make (?:a )?noise|keep (?:it|the noise) down|be loud": "quiet",
    r"water bed": "waterbed",
    r"(?:service|assistance|support|guide|therapy) (?:animal|dog|cat|pet)s?": "assistanceanimal",
    r"(?:move|moving) out|vacat(?:e|ing)": "moveout",
    r"(?:move|moving) in": "movein",
    r"lock(?:ed)? (?:myself |ourselves )?out": "lockout",
    r"auto ?pay|automatic (?:rent )?payments?|direct debit": "autopay",
    r"(?:renters?|tenants?|contents) insurance": "insurance",
    r"security deposit": "deposit",
    r"late (?:fee|charge|penalty)s?": "latefee fee",
    r"(?:get rid|dispose) of|throw (?:out|away)": "discard",
    r"(?:leasing|rental|management|front) office": "office",
    r"(?:have|need) to pay rent|rent (?:have|need) to be paid|need the rent": "rent due",
    r"put up": "hang",
    r"roof ?(?:top)?(?: deck| terrace)?": "roof",
    r"short term rentals?": "airbnb",
    r"stay(?:ing)? (?:over|the night|overnight)": "stay",
    r"parking (?:spot|space|place|stall)s?": "parking",
    r"good (?:morning|evening)|in advance|by the way|at all|these days": "",
    r"(?:another|a second|an additional|an extra|a spare) (?=park|key|fob|car|space)": "second ",
}

SYNONYMS = (
    "trash garbage rubbish refuse waste",
    "recycling recycle recyclables",
    "collect collection pickup",
    "keep store stow stash leave",
    "bike bicycle",
    "motorbike motorcycle",
    "car vehicle",
    "guest visitor friend",
    "pet animal",
    "dog puppy pup",
    "cat kitten kitty",
    "grill barbecue barbeque bbq",
    "balcony balconies",
    "package parcel delivery deliveries deliver",
    "internet wifi broadband",
    "fee cost price charge expensive",
    "pay payment paid",
    "sublet sublease",
    "paint repaint",
    "hang mount",
    "tv television",
    "picture photo frame art artwork",
    "elevator lift",
    "reserve book reservation",
    "electricity electric power",
    "fridge refrigerator",
    "sofa couch",
    "include cover coverage",
    "apply application",
    "replace replacement",
    "lose lost",
    "smoke smoking smoker cigarette",
    "close shut",
    "start begin",
    "roommate housemate flatmate",
    "limit maximum max restriction",
    "return refund back",
    "clear shovel plow plough remove removal",
    "pool swim",
    "aquarium tank",
    "shelf shelves",
    "check cheque",
    "install fit",
    "gym exercise",
    "holiday christmas xmas",
    "yard lawn",
    "heat heating",
)

KINDS = {
    "pet": "dog cat",
    "utilities": "water gas electricity heat sewer internet trash",
    "furniture": "sofa mattress table dresser",
}
"""An answer about the kind serves for a member that it names, or for all if it names none."""
