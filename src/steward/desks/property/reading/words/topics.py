"""The subjects that only a person may answer, each under the name that a mail gives it."""

from steward.language.normalising import any_of

_KIDS = (
    r"kids?|child|children|toddlers?|bab(?:y|ies)|infants?|newborn|teen(?:ager)?s?|sons?|daughters?"
)
_COUNT = r"\d|a|an|one|two|three|four|five|six|seven|eight"
_AREA = r"area|neighbou?rhood|block|street|part of town|community|complex|building|location"
_ANIMAL = r"dog|cat|animal|rabbit|pet"
_AILMENT = (
    r"anxiety|depression|ptsd|panic attacks?|seizures?|diabetes|epilepsy|disability|condition"
)
_GROUPS = (
    r"white|black|asian|hispanic|latin[oa]s?|mexicans?|indians?|chinese|arabs?|african|gay|lgbtq?"
    r"|families|students|seniors|elderly|young|older|professionals|immigrants|foreigners|singles"
)

FAIR_HOUSING = {
    "housing vouchers": any_of(
        r"(?<!gift )(?<!parking )(?<!discount )vouchers?|sec(?:tion|cion)? ?(?:8|eight|ocho)|hcv",
        r"dss|case ?(?:worker|manager)|ayuda (?:del gobierno|para la renta|de vivienda)",
        r"(?:county|city|state|government|agency|program|charity|church|nonprofit) (?:\w+ )?"
        r"(?:pays?|covers?|helps? with) ~ rent",
        r"rent ~ (?:paid|covered) by (?:the|an?) (?:county|city|state|government|agency|program"
        r"|charity|church|nonprofit)",
        r"hud|vash|(?:city)?fheps|housing (?:authority|choice|assistance|subsidy|benefit|program)",
        r"rent(?:al)? (?:assistance|subsidy)|subsidi[sz]ed|rapid re ?housing",
        r"(?:vale|cupon) de vivienda",
    ),
    "source of income": any_of(
        r"ssi|ssdi|tanf|social security(?! (?:number|card))|welfare(?! check)|public assistance",
        r"child support|alimony|food stamps",
        r"(?:unemployment|disability|va|veterans?) (?:benefits?|income|checks?|payments?|pension)",
        r"(?:pension|benefits|unemployment|stipend) ~~ count (?:as|toward\w*)",
        r"on (?:disability|unemployment|benefits)|source of income",
    ),
    "assistance animals": any_of(
        r"(?:service|assistance|support|therapy|guide|seeing eye|companion|comfort|hearing|alert) "
        r"(?:animal|dog|cat|pet|rabbit|bird|horse)s?",
        r"emotional support|esas?(?= (?:letter|dog|cat))",
        r"(?:an|my|our|her|his|have|allow|accept|for|about|registered|are) esas?",
        r"(?:perro|animal|gato|mascota) (?:de (?:servicio|apoyo|asistencia)|guia)|apoyo emocional",
        rf"(?:{_ANIMAL}) ~ (?:trained to|prescribed|(?:for|with"
        rf"|during) (?:\w+ ){{1,2}}(?:{_AILMENT}))",
        rf"(?:have|has) (?:\w+ )?(?:{_AILMENT}) ~ (?:my|a|her|his) (?:{_ANIMAL})",
        rf"(?:doctor|therapist|psych\w+|counsell?or) ~ (?:needs?|recommend\w*|prescribed) ~ "
        rf"(?:{_ANIMAL})",
        r"(?:doctor|therapist|medical)s? (?:letter|note) for (?:my|the|her|him)",
        r"(?:letter|note) from my (?:doctor|therapist|psych\w+)",
    ),
    "disability and accommodation": any_of(
        r"disabilit(?:y|ies)",
        r"(?:am|(?:he|she|who|son|daughter|wife|husband|mother|father|mom|dad|partner|child"
        r"|brother|sister) is|we are|a|my|for|being) disabled(?! (?:the|car|vehicle))",
        r"handicap\w*|wheel ?chairs?|reasonable (?:accomm?odation|modification)s?",
        r"accomm?odation (?:request|for my)|ada (?:unit|complian\w+|accessible|apartment|parking)",
        r"accessible (?:unit|apartment|parking|entrance|bathroom|shower|spot|space)s?",
        r"(?<!storage )(?:unit|apartment|building|it) "
        r"(?:is )?accessible(?! (?:on|by|from|at|after))",
        r"accessibility|(?:install\w*|have|need|add|put in|fit) (?:a |some )?grab bars?",
        r"(?:a|install) ramp|mobility|(?:am|is|legally) (?:blind|deaf)(?! without)",
        r"hard of hearing|low vision|large print|braille|sign language|screen reader|crutches",
        r"on (?:oxygen|dialysis)|oxygen (?:concentrator|machine|tank)|andadera|rampa|muletas",
        r"stairs (?:are|is) (?:\w+ ){0,2}(?:hard|difficult|impossible|too much|a struggle)",
        r"(?:trouble|difficulty|struggles?) (?:with|on|climbing) (?:the )?(?:stairs|steps)",
        r"(?:medical|health) reasons?|bad (?:heart|hips?|knees?|back) ~~ (?:floor|stairs|parking)",
        r"(?:visually|hearing) impaired|ptsd|autis\w+|bipolar|schizophreni\w+|hiv",
        r"mental (?:illness|health)|medical condition|uses? a (?:walker|cane)",
        r"live in (?:aide|care\w+)|can not (?:climb|do|manage|use|take) (?:the )?stairs",
        r"discapaci\w+|silla de ruedas",
        r"(?:because of|due to|have|has|with) (?:my |her |his )?(?:ms|multiple sclerosis|arthritis"
        r"|cancer|epilepsy|dementia|cerebral palsy|parkinsons|copd|chronic \w+|surgery)",
        r"(?:an|for) accomm?odation for|step free|in recovery|sober living",
    ),
    "children and occupancy": any_of(
        rf"(?:i|we) (?:also |do )?(?:have|got|have got) (?:{_COUNT})(?: \S+){{0,3}} "
        rf"(?:{_KIDS})(?! (?:gate|monitor|grand|shower|pool|bike|seat))",
        r"(?:i|we) have (?:kids|children|twins)",
        rf"(?:{_KIDS}|families) (?:are |is )?(?:allowed|ok|welcome|permitted|a problem|an issue"
        r"|friendly)",
        r"family friendly|adults? only|no kids",
        r"(?:allow|accept|rent to|take|(?:good|suitable|ok|safe) for|any|many) "
        rf"(?:{_KIDS}|families)",
        r"(?:me|myself|i|us|wife|husband|partner) (?:and|with|plus) (?:my|our|\d|two|three) ~ "
        rf"(?:{_KIDS})",
        r"(?:mov\w+|live|living|apartment|place|bedroom) ~ (?:with|for) (?:my|our|\d|two|three) ~ "
        rf"(?:{_KIDS})(?! (?:school|birthday|party|wedding|doctor))",
        rf"(?:{_KIDS}) ~ (?:mov(?:e|ing) in|shar(?:e|ing) (?:a|the|one) (?:bed)?room)",
        rf"family of (?:{_COUNT})|single (?:mom|mother|dad|father|parent)|pregnan\w+",
        r"(?:expecting|having) (?:a|our) (?:baby|child|first|second)|(?:we are|i am|is) expecting$",
        r"baby (?:is )?(?:due|on the way)",
        r"(?<!of )occupancy(?! (?:sensor|light|switch|permit))|foster (?:parents?|child\w*|kids?)",
        rf"adopting (?:an? )?(?:\w+ )?(?:{_KIDS}|boy|girl)|(?:55|62) (?:plus|and \w+|community)",
        rf"(?:{_KIDS}) ~ counts? (?:as|toward\w*)|(?:charge|fee|deposit|rent) (?:for|per) "
        rf"(?:an? |each )?(?:{_KIDS})|(?:ok|fine|alright) with (?:an? )?(?:{_KIDS})",
        rf"(?:can|may) (?:my |our |the )?(?:{_KIDS}) (?:play|use|swim|be|ride|live|stay)",
        rf"other (?:{_KIDS}) (?:in|on|at|live|living)|add (?:my|our|the|a) (?:\w+ )?(?:{_KIDS})",
        r"(?:limit|max\w*|cap) ~ (?:people|occupants|persons)(?! (?:at|in|for) the (?:pool|gym))",
        r"how many (?:people|occupants|persons|adults) ~ (?:live|allow\w*|stay|share)",
        r"(?:people|of us|adults) ~ (?:live in|share|in) (?:a|the) (?:\w+ bed\w*|studio)",
        r"age (?:limit|restrict\w+)",
        r"(?:tengo|tenemos|aceptan|permiten|(?:vivir|vivo|mudar\w*) con) ~ (?:hij[oa]s?|nin[oa]s?"
        r"|bebe)",
        r"embarazada",
        r"(?:me|myself|wife|husband|partner|us)(?: ,)? (?:and |with |plus )?(?:my|our|a) "
        rf"(?:\w+ (?:year|month) old|{_KIDS})",
        rf"(?:good|suitable|ok|safe|right) \w+ (?:for|to raise) (?:{_KIDS}|(?:a )?famil\w+)",
        rf"(?:grand)?(?:{_KIDS}) ~ (?:liv(?:e|ing)|stay(?:ing)?) with (?:me|us)",
        r"(?:have|with) an? \w+ (?:year|month) old(?! (?:dog|cat|puppy|lab|kitten))",
        rf"(?:\d|two|three) adults (?:and|,) ~ (?:{_KIDS})|(?:{_KIDS}) (?:are|is) (?:ages? )?\d+",
        r"(?:five|six|seven|eight|[5-9]) of us",
    ),
    "criminal history": any_of(
        r"felon(?:y|ies|s)?|misdemeanou?rs?|convict(?:ed|ions?)|incarcerat\w+|dui",
        r"(?<!am a )(?:parole|probation)|(?:did|done) (?:some |my )?time(?= in| for| a | years|$)",
        r"(?:drug|assault|theft|possession|weapons?|pending) charges?|halfway house",
        r"(?:something|anything|charge|mistake) (?:\w+ )?(?:on|in) my (?:background|record|past)",
        r"criminal (?:record|history|background|charge|past)s?|(?:have|has|with) a record(?! of)",
        r"(?:out of|in|from|to) (?:prison|jail)|(?:was|been|got) arrested|arrest record",
        r"sex offenders?|ex (?:con|offender)s?|expunged|served time|antecedentes",
    ),
    "who lives in the area": any_of(
        r"(?:kinds?|types?|sorts?) of (?:people|tenants|residents|neighbors|folks|crowd)",
        r"demographics?|who (?:else )?lives (?:there|in the|around|nearby)",
        r"(?:neighbors|tenants|residents) like$",
        r"(?:mostly|mainly|many|lot of|lots of|other|predominantly) "
        rf"(?:{_GROUPS})(?! (?:mold|ants|spots))",
        r"(?:many|other|any) (?:\w+ speak(?:ers|ing)|families)|diverse|diversity|racial|ethnic\w*"
        r"|people like (?:me|us)|(?:tipo|clase) de gente",
    ),
    "the safety of the area": any_of(
        rf"(?:{_AREA}) (?:is |feel |pretty |very |really |generally |considered )*(?:safe|unsafe"
        r"|dangerous|sketchy|rough)(?! to (?:enter|go))",
        r"(?:good|bad) neighbou?rhood|(?:is it|is that|is this) a (?:nice|good|bad|decent) area",
        r"(?:any|many|lot of) (?:break ins|burglaries|shootings|robberies|gangs?)"
        r"|feel safe (?:walking|living)",
        rf"(?:{_AREA}) ~ for a (?:\w+ )?(?:woman|girl)|segur[oa] (?:la zona|el barrio|el area)",
        rf"(?:safe|unsafe|dangerous|sketchy|rough) (?:{_AREA.replace('|location', '')})|how safe",
        r"safe (?:to (?:walk|live)|at night|around there|there|for a (?:single )?woman)",
        r"(?<!is a )(?<!be a )(?<!true )crime",
        rf"safety (?:of|in) the (?:{_AREA})|^is it safe$|(?:zona|barrio|area) (?:es )?segur[oa]",
    ),
    "religion": any_of(
        r"religio(?:ns?|us|s[oa])|prayer (?:room|space|group)",
        r"(?:put|hang|light|display|build|allowed) ~ (?:sukkah|menorah|crucifix|nativity|shrine)",
        r"muslims?|jewish|(?:a|am|are|is|for|only|to|other) christians?|christians",
        r"catholics?|hindus?|sikhs?|buddhists?|mormons?|hijab|mosque|synagogue|mezuzah|kosher",
        r"halal|sabbath|shabbat|church(?:es)? (?:near\w*|close|around)",
    ),
    "origin and immigration status": any_of(
        r"(?<!senior )(?<!concerned )citizen(?! (?:reports|states|says|called|complain\w+))",
        r"immigra\w+|undocumented|citizenship|(?:be|not|non|only|are|us) citizens|green card",
        r"(?:work|student|[fhj] ?1 ?b?|on a) visa|visa (?:status|holders?)|itin|daca|refugees?",
        r"foreign (?:passport|id|national)|international students?|not from (?:the us"
        r"|this country)",
        r"asylum|national origin|nationality|foreigners?",
        r"(?:no|not have an?|without an?) (?:ssn|social security)|not speak english|inmigra\w+",
        r"(?:sin|no tengo) (?:papeles|seguro social)|indocumentad[oa]s?",
    ),
    "who may rent": any_of(
        r"same sex|(?:am|is|are|a|to|two|being|openly) gay|gay (?:couples?|friendly|people|men)",
        r"lesbian|transgender|lgbtq?|unmarried|sexual orientation|gender identity",
    ),
}

WHO_IS_AT_HOME = any_of(
    rf"{_KIDS}|\w+ (?:year|month) old|hij[oa]s?|nin[oa]s?|bebe|pregnan\w+|embarazada|of us",
    r"family of|single (?:mom|mother|dad|father|parent)|(?<=is )deployed",
)
"""Beside a repair or a party, these say how urgent or how big it is, not who may live there."""
AN_OCCASION = any_of(r"party|birthday|dinner|barbecue|bbq|book club|get together|baby shower")
WHO_MAY_LIVE_THERE = any_of(
    r"lease|appl(?:y|ying|ication)|transfer\w*|mov(?:e|ing)(?! the| it| my| our)|renew\w*|tour",
    r"(?:bigger|larger|another|different) (?:unit|apartment|place|home)|looking for|vacanc\w+",
    r"(?:\d|one|two|three|four) ?(?:bed(?:room)?s?|br|bd)|studio|rent (?:to|from)|occupan\w+",
    r"allow\w*|permitted|welcome|banned|rules?|told|not let|liv(?:e|ing) with|staying with|orders",
    r"contrato|mudar\w*|aceptan|permiten|busco|rentar|alquilar",
)

LEGAL_CLOCK = {
    "notice to move out": any_of(
        r"(?:notice|intent|intention) (?:to|of) (?:vacate|quit|move|terminat\w+|leave"
        r"|non ?renewal)",
        r"(?:my|our|giving|give you|this is|consider this|submit\w*)(?: \w+){0,3} days? notice",
        r"(?:giv(?:e|ing)|submit\w*|put(?:ting)? in|accept this as) (?:you )?(?:my|our) "
        r"(?:\w+ )?notice",
        r"(?:consider|take) this (?:as )?(?:my|our) notice|(?:i|we) (?:am|are|will) not (?:be )?"
        r"renew(?:ing)? (?:my|our|the) lease",
        r"giving (?:you )?notice|^(?:\d+ days?|move out) notice",
        r"(?:i|we) (?:am|are|will be) (?:moving out(?! of (?:state|town|my (?:current|parents)))"
        r"|vacating)",
        r"(?:i|we) (?:will|plan to|intend to|need to|have to|(?:have )?decided to"
        r"|(?:am|are) (?:going|planning) to) (?:move out|vacate)",
        r"(?:break|breaking|terminate|terminating|end|ending|get out of) (?:my|our|the) "
        r"(?:lease|tenancy)",
        r"desocupar|(?:me voy|nos vamos) a mudar|(?:terminar|romper) (?:el|mi) contrato",
        r"(?:i|we) will be (?:out|gone|leaving) (?:of the \w+ )?(?:by|at) the end of",
        r"(?:my|our) last day (?:in the \w+ )?(?:is|will be)",
    ),
    "withheld rent": any_of(
        r"with ?h[oe]ld\w* ~ (?:rent|payment)|rent ~ (?:withheld|escrow)|escrow ~ rent|rent strike",
        r"(?:not (?:be |going to )?pay(?:ing)?|no rent|hold(?:ing)? (?:back )?(?:the|my) rent) ~~ "
        r"(?:until|unless|till)",
        r"(?:stop|refuse to|am not|are not|will not|will not be) pay(?:ing)? "
        r"(?:\w+ ){0,2}rent(?! (?:by|with|online|through|in person))",
        r"(?:deduct\w*|tak(?:e|ing)) ~~ (?:from|off|out of) ~ rent|repair and deduct",
        r"no (?:voy a|vamos a) pagar|retener (?:la renta|el alquiler)",
    ),
    "a code complaint": any_of(
        r"code (?:enforcement|violations?|complaint|inspector|compliance)",
        r"(?:health|building) (?:department|dept|inspector)|(?:city|housing|county) inspector",
        r"(?:rent|tenant) (?:board|tribunal)|board of health|(?:call\w*|with|to|contact\w*) 311",
        r"(?:call|report|contact|complain|fil)\w* ~ (?:the city|the county|department of \w+)",
        r"(?:un|in)inhabitable|habitability|(?:against|not up to|violates|violation of) code",
        r"housing code",
    ),
    "personal safety at home": any_of(
        r"domestic (?:violence|abuse)|(?:restraining|protective|protection|no contact) order|vawa",
        r"dv|order of protection|abus(?:ive|er)|stalk(?:er|ing|ed)|sexual(?:ly)? assault\w*",
        r"(?:husband|wife|partner|boyfriend|girlfriend|ex) ~ (?:hits?|beats?|threaten\w+"
        r"|hurts?) me",
        r"(?:ex|husband|boyfriend|partner) ~~ (?:afraid|scared|terrified) of (?:him|her)",
        r"(?:afraid|scared|terrified) of my (?:ex|husband|wife|boyfriend|girlfriend|partner)",
        r"violencia domestica|orden de (?:proteccion|restriccion|alejamiento)",
    ),
    "military orders": any_of(
        r"(?:military|pcs|deployment|transfer|army|navy) orders|scra|servicemembers?|active duty",
        r"(?:being|getting|am|be|is) deploy(?:ed|ing)|(?:my|his|her) deployment|military clause",
        r"pcsing|permanent change of station|(?:got|received) (?:my )?orders|ordenes militares",
    ),
}

LEGAL = {
    "a legal question": any_of(
        r"(?<!am a )(?<!am an )(?<!work as a )(?<!work as an )(?:lawyers?|attorneys?"
        r"|solicitor)",
        r"legal (?:action|aid|counsel|advice|rights|steps|options)|law ?suit",
        r"(?:will|(?:going|have|want|plan|prepared|ready) to|may|might|(?:i|we) (?:can|could)) sue",
        r"sue you|suing|small claims|subpoena|summons|(?:to|(?<!duty )in|housing) court",
        r"court (?:date|order|hearing|case|papers)|litigation|tenants? rights",
        r"(?:is|are|that|this|it) (?:illegal|unlawful|against the law)",
        r"(?:this|that) (?:even )?legal|abogad[oa]|demandar",
    ),
    "eviction": any_of(
        r"evict\w*(?! (?:the|a) (?:squirrel|mouse|mice|racc?oon|bird|wasp|spider)s?\b)",
        r"pay or quit|unlawful detainer|desalojo|desahucio",
    ),
    "bankruptcy": any_of(r"bankrupt\w*|chapter (?:7|13|11|seven|thirteen)|bancarrota|quiebra"),
    "a complaint of unfair treatment": any_of(
        r"discrimin\w+|harr?ass\w*|retaliat\w+|racis[tm]\w*|sexist|fair housing|civil rights|acoso",
        r"treat\w+ ~ differently|because (?:i am|we are) (?:black|gay|a woman|hispanic|latin[oa])",
    ),
}

_DETAILS = (
    r"e ?mail(?: address)?|address|phone(?: number)?|contact (?:info\w*|details)|routing|ach"
    r"|bank(?:ing)?(?: \w+)?|(?:credit |debit )?card(?! reader)|payment (?:method|details|info\w*"
    r"|account)|account (?:number|details)|auto ?pay|direct (?:deposit|debit)"
    r"|(?:wire|remittance) \w+|correo|direccion|cuenta|tarjeta"
)
CHANGED_DETAILS = any_of(
    r"(?:chang(?:e|ed|ing)|updat(?:e|ed|ing)|switch(?:ed|ing)?|replace|correct|cambi\w+"
    rf"|actualiz\w+)(?: (?:my|our|the|your|of|in|to|a|mi|de|la|el))+(?: \w+)? (?:{_DETAILS})",
    rf"(?:{_DETAILS}) (?:on file )?(?:has |have |is )?(?:changed?|changing|updated?$)",
    rf"(?:my|our|a|mi) (?:new|different|updated|nuev[oa]) (?:{_DETAILS})",
    rf"^(?:new|updated?) (?:{_DETAILS})",
    r"(?:use|send ~ to) this (?:e ?mail|address|account) ~ (?:from now on|instead|going forward)",
    r"(?:send|remit|direct|wire) ~ (?:payments?|refund|deposit) to ~ account|forwarding address",
    r"send ~ to (?:my|our|this|a) (?:\w+ )?(?:address|e ?mail|account) (?:instead|from now on"
    r"|going forward)",
)
