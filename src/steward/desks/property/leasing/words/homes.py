"""Questions about a home, and about everything else."""

import re

from steward.language.times.spelling import MONTH, either

BEDROOM = (
    r"(?:bed ?rooms?|beds?(?! ?bug)|bdrms?|bdr|bds?|brs?|bhk"
    r"|recamaras?|habitacion(?:es)?|cuartos?|dormitorios?)"
)
HOME = either(
    rf"\d?{BEDROOM}|units?|apartments?|apts?|flats?|studios?|homes?|house|rentals?|condo|listing",
    r"propert(?:y|ies)|(?:places?|rooms?(?= for rent| to rent| avail))(?! to (?!rent|live))",
    r"one|\d+[a-z]|(?:de|a)partamentos?",
)
_HOME = HOME.pattern
_IT = rf"(?:\b(?:it|this|that|they|these|those|any\w*|some\w*|either|both|what|else)\b|{_HOME})"
_ADJECTIVES = r"(?:(?!(?:at|in|on|near|for|to|by|of|inside) )\S+ ){0,4}?"

VACANCY = either(
    rf"{_IT}.{{0,60}}\b(?:avail\w*|vacant|free|open|for (?:rent|lease)|left|taken|rented|ready)",
    rf"{_IT}.{{0,60}}\b(?:on the market|coming up|current|active)",
    r"vacanc\w+|availabilit\w+|openings|disponibles?|cheapest|^(?:still )?avail\w*",
    rf"still (?:avail\w*|have|up|there|renting)|available (?:\w+ )?{_HOME}",
    rf"(?:have|got|there|any|about|tienen?|hay|find|rent|get) {_ADJECTIVES}{_HOME}",
    r"(?:have|got|there) any(?:thing)? (?:\w+er|under|for|in|at|else|below|with)",
    r"(?:when|soon|earliest|can i|could i|can we|what).{0,30}\bmove[ -]in",
    r"what (?:else )?(?:do you have|have you got)|^anything \w+er",
    r"(?:(?:more|some|send\w*(?: me)?) (?:info\w*|details)|tell me more)(?! about| on| regarding)",
    r"(?:info\w*|details|tell me(?: more)?) (?:about|on|regarding) (?:it|this|that)",
)
RENT = either(
    rf"how much (?:is|are|for|does|do|would|will) (?:\S+ ){{0,4}}?(?:rent|{_IT})(?! to (?!rent))",
    r"how much(?: (?:per|a) month| rent)?\W*$|are you asking|^rent\W*$",
    r"price|pricing|prices|(?:the|your|rental|monthly) rates?",
    r"(?:what|and)(?:'s| is| are| would)? (?:the |your )?(?:\w+ )?(?:rents?|cost)(?! of| to)",
    rf"{_IT} (?:costs?|run|go(?:es|ing)? for|rent for)(?! to)",
    r"is the rent still|the rent (?:is|for|on)",
    r"(?:is it|rent|bed\w*|\d[a-z]) (?:still |really )?\$",
    r"cuanto (?:cuesta|es|sale)|precio",
)
SIZE = either(r"sq(?:uare|\.)? ?f\w*|how (?:big|large)|(?:the|what) size")
ROOMS = either(rf"how many (?:{BEDROOM}|bath\w*)|(?:is it|is that|have) (?:an? )?\w+[ -]bath\w*")
PLACE = either(
    r"(?:the|your|exact|full) address|direccion|where (?:\w+ ){0,4}(?:located|meet|go)",
    r"where (?:is it|are you|is the (?:building|property|tour))\W*$",
)
LISTING_WORDS = either(
    _HOME,
    r"what|which|is|are|do|does|can|could|would|will|was|am|be|have|has|got|get|happen|chance",
    r"you|u|guys|i|we|me|us|your|there|it|this|that|any\w*|some\w*|the|an?|more|new",
    r"to|for|of|in|on|at|by|about|if|whether|and|or|still|now|currently|right|soon|next|just",
    r"hi|hello|hey|please|know|let|tell|like|love|want|wondering|help|need|interested",
    r"rent|lease|offer|list|kinds?|types?|options?|find|finding|looking|search\w*|month",
    rf"bath\w*|{MONTH}|\d+\w*|(?<=')\w+",
)
"""A question made only of these can ask for nothing but the listing."""

PETS = re.compile(
    r"\b(?:pets?|dogs?|cats?|pupp(?:y|ies)|kittens?|animals?|breeds?|mascotas?|perros?|gatos?)\b",
    re.IGNORECASE,
)
SUBJECTS = either(
    PETS.pattern,
    r"park\w*|garage|laundry|washer|dryer|dishwasher|storage|elevator|stairs|pool|gym|bus|transit",
    r"utilit\w+|heat\w*|water|gas|electric\w*|internet|wi-?fi|cable|trash|a/c|air con\w+",
    r"deposits?|fees?|appl(?:y|ication)\w*|credit|income|co-?sign\w*|guarantor|requirements?",
    r"(?<!to )(?<!for )leases?|month[ -]to[ -]month|short[ -]term|for \w+ months|subl\w+",
    r"(?:un)?furnished|balcon\w+|patio|yard|floors?|carpet\w*|hardwood|renovated|kitchen|closets?",
    r"photos?|pictures?|pics|videos?|virtual\w*|zoom|facetime|self[ -]guided|smok\w+|insurance",
    r"includ\w+|negotia\w+|discounts?|specials?|flexib\w+|lower|increase|due|hold",
    r"wait(?:ing)? ?list|move in (?:early|earlier|sooner)|bring|id",
    r"estacionamiento|deposito|incluye\w*",
)
"""No unit's record speaks of these, so the listing never answers a question that names one."""
FEATURE = either(
    rf"{_HOME} (?:with|near|close to|that|facing)(?! \S+ (?:full )?ba| (?:\w+ )?avail)"
)

COURTESY = either(
    r"how (?:are you|is it going)|how's it going|^(?:hello|hi|hey|ok|right|please)\W*$",
    r"(?:^|a )(?:\w+ ){0,2}questions?\W*$|get back to (?:me|us)|let (?:me|us) know what works",
    r"^(?:\w+,? ){0,3}(?:let (?:me|us) know|lmk|advise|confirm|help(?: me| us)?)"
    r"(?:,? (?:please|asap|thanks|thank you|soon|when you can|either way|with th\w+|out))*\W*$",
    r"(?:does|would|will|is|if) (?:that|this|either|it)(?: time)? "
    r"(?:works?|suits?|(?:be )?(?:ok|okay|possible|alright|fine))(?: \w+ you)?\W*$",
    r"unsubscribe|was this (?:\w+ )?helpful",
)
LEANS_BACK = either(
    r"^(?:is|would|will) (?:that|this) (?:be )?"
    r"(?:ok|okay|alright|all right|fine|allowed|possible|a problem|an issue|work)\W*$"
)
"""A question that means nothing without what came before it."""
REQUEST = either(
    r"(?:^|please |(?<=, ))(?:send|e-?mail|call|text|phone) (?:me|us|an?|the|over)|give me a call",
    r"(?:like|want|ready|love) to (?:apply|sign|put down|speak|talk)",
    r"(?:i|we)'ll take the (?:apartment|unit)|(?:on|join) (?:the|your|a) wait\w*",
    r"(?:running|be|am|i'm|we're) (?:\w+ ){0,3}late",
    r"(?:nobody|no one) (?:showed|came|met|(?:was|is) t?here)",
    r"(?:virtual|video|self[ -]guided) (?:tour|showing|viewing)",
)
"""What needs a person though it is no question."""
