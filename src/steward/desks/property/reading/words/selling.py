"""How adverts and bulletins are worded."""

from steward.desks.property.reading.plain import any_of
from steward.desks.property.reading.words.hazards import SOUNDING

SIGNS = tuple(
    map(
        any_of,
        (
            (
                r"unsubscribe|opt out|(?:be|get) removed|remove me|mailing list"
                r"|(?:e ?mail|your) preferences|darse de baja"
            ),
            (
                r"view (?:\w+ ){0,3}(?:in (?:your |a )?browser|online)"
                r"|you (?:are receiving|received) this"
            ),
            (
                r"free (?:\w+ )?(?:quotes?|estimates?|inspections?|consultation|trial|demo"
                r"|assessment|shipping|guide|audit)|no obligation"
                r"|(?:cotizacion|presupuesto) grat\w+"
            ),
            (
                r"\d+ % (?:off|discount|de descuento)|save (?:up to|\$|\d+|money|big)"
                r"|discount\w*|coupon|promo\w*|special offer|limited time|on sale|oferta"
            ),
            (
                r"join (?:our|us|the live)|registration is|(?:seat|spot) is (?:saved|reserved)"
                r"|(?:call|contact|order|buy|shop|book|act|register|sign up|enroll)(?: us)? "
                r"(?:now|today)|llame (?:hoy|ya|ahora)"
            ),
            (
                r"click (?:here|below|the link)|learn more|read (?:more|on|the full)"
                r"|full story|visit our|download (?:our|the)"
            ),
            (
                r"we (?:offer|provide|speciali[sz]e|supply|install|help|serve|handle|restore"
                r"|respond)|ofrecemos|introducing|reaching out"
            ),
            (
                r"our (?:\w+ ){0,3}(?:products?|services?|detectors?|sensors?|alarms?|systems?"
                r"|solutions?|technicians|crews?|experts|team of|customers|clients|platform)"
                rf"(?! (?:\w+ ){{0,3}}(?:{SOUNDING}|says|beep\w+|stop)\b)"
            ),
            (
                r"your (?:tenants|residents|properties|portfolio|business|buildings|units"
                r"|family|investment|rentals)|premiums|property (?:managers|owners)|landlords"
            ),
            (
                r"(?:schedule|book) (?:a|your) (?:\w+ )?(?:call|demo|consultation)"
                r"|(?:15|20|fifteen) minutes?(?: call| chat| next week)|quick (?:call|chat)"
            ),
            (
                r"24 7|licensed and insured|peace of mind|guaranteed?|trusted by"
                r"|years of experience|(?:best|lowest|bulk|volume) pric\w+|starting at"
                r"|per unit|(?:bulk|contractor|multi|value) packs?|\d+ for \$ \d+"
            ),
            (
                r"did you know|do not (?:wait|let)|protect your|every year|each year"
                r"|leading cause|silent killer|\d+ % of"
            ),
            (
                r"newsletter|webinar|this (?:week|month)s? (?:issue|edition|top)|in this issue"
                r"|top stories|headlines|breaking(?: news| ,)|(?:daily|weekly|morning) "
                r"(?:digest|brief\w*|news|roundup)|\d+ (?:tips|ways|signs|things)|news"
            ),
            r"all rights reserved|copyright|privacy policy|advertisement|sponsored|subscribe",
        ),
    )
)
"""Each is one kind of sign that a mail is an advert or a bulletin."""

A_FINDING = any_of(r"we (?:have )?(?:just )?(?:detected|found) an? ~ (?:at|in) your")
A_UNIT = any_of(r"(?:in|at|from) (?:unit|apartment) \d\w*|in \d{1,2}[a-c]|zone \d+")
ONES_OWN = any_of(
    r"i|my|me|mi|estoy|tengo|here|right now",
    r"our (?:apartment|unit|flat|kitchen|\w*room|hall\w*|building|stove|ceiling|neighbors?)",
    r"we (?:\w+ )?(?:smell|see|hear|are outside|left|got out)|(?:unit|apartment|zone|suite) \d\w*",
    r"\d{1,2}[a-h]",
)
TO_THE_READER = any_of(
    r"your|yours",
    r"(?:if|when|do|did|have|are) you (?:ever|smell|own|manage|have|had|know|been|\w+ed|ready)",
    r"(?:su|sus) \w+",
)
IN_GENERAL = any_of(
    r"^(?:when (?:an?|disaster)|whether|imagine|most|many|(?:nobody|no one) (?:wants|expects"
    r"|plans)|one in|(?:a|an|one) ~ (?:can|could|costs?)(?! is))",
    r"(?:can|could) (?:cost|ruin|destroy|happen|strike|kill)|thousands|millions|americans",
    r"nationwide|common cause|detects?",
)
WORRIED = any_of(
    r"(?:is|should) (?:it|that|this|something|there)|normal|supposed to|why|could (?:it|there)",
    r"maybe|i think|smells",
)
