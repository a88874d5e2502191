"""Asking for a tour, choosing its time, and changing one's mind."""

import re

from steward.desks.property.leasing.words.homes import HOME
from steward.language.times.spelling import MONTH, WEEKDAY, either

_VISIT = r"(?:tour|viewing|showing|visit|appointment|appt)"
_SHOWN = rf"(?:it|them|both|that|this|unit \w+|(?:[\w'-]+ ){{0,4}}?(?:{HOME.pattern}|building))"

TOUR = either(
    r"tour(?:s|ing)?|viewings?|showings?|visit(?! (?:us|our|link))|walk[ -]?through",
    r"appointment|appt",
    rf"(?:see|seeing|view|show|check out|look at) (?!if |what |you|that \w+ \w+){_SHOWN}",
    r"check it out|(?:take|have) a look|(?:look|show (?:me|us)) around|in person|open house",
    r"(?:come|stop|swing|drop) (?:by|over|in|see|look)|(?:book|schedule|set up|arrange) a time",
    r"cita|recorrido|visita\w*|verl[oa]|ver (?:el|la)",
)
WHAT_TIMES = either(
    r"(?:what|which) (?:times?|days?|slots?) (?:\w+ ){0,3}(?:available|open|free|works?|have|come)",
    r"when (?:can|could|may) (?:i|we) come|when are you (?:available|free)",
    r"when (?:\w+ ){1,3}(?:possible|convenient|good|works?)",
    r"(?:your|any) (?:available |open )?(?:times|slots)",
)
WHAT_HOURS = either(r"(?:your|tour|what) hours|how (?:late|early)|(?:do|are) you (?:close|open)")
HAS_TOURED = either(r"(?:i|we) (?:just |already )?toured")
THEIR_TOUR = either(
    rf"(?:when|what (?:time|day)) (?:is|was) (?:my|our|the) {_VISIT}",
    r"(?:are we|am i|is (?:my|our|the) \w+) (?:still |all )?(?:on|set|booked|confirmed)",
    r"(?:when|what (?:time|day)) (?:(?:is|was) (?:it|that)(?: again)?(?=\?|$)|(?:did )?we (?:say"
    r"|said|pick\w*|agree\w*|settle\w*|book\w*)|am i (?:coming|booked|scheduled))",
)
TOUR_LENGTH = either(rf"how long (?:\w+ ){{1,3}}{_VISIT}s?")
HOW_TOURS_GO = either(
    r"^(?:and |also |so )?(?:who|why|what (?:should|do) (?:i|we))",
    r"(?:do|will|would) (?:i|we) (?:need|have) (?!to (?:book|schedule|make)|an app)\w+",
    rf"(?:can|could|may) (?:my|our) \w+ (?:come|join|tour)|(?:is|are) (?:the )?{_VISIT}s? "
    r"(?!avail|possible|still|on |at |tomorrow|today|this |next |\w+day)\w+",
)
"""A question about a tour that no time answers."""

# What a day or a time is for is told by the nearest of these three.
ARRANGES = either(
    TOUR.pattern,
    r"book|(?:re-?)?schedul\w+|reserve|meet|come|(?:how|what) about|let'?s|prefer\w*|meant",
    r"(?:i'm|i am|we're|we are|are you|be|only|also) (?:\w+ )?(?:free|available|around|open)",
    r"(?:i'm|i am) off(?! work)|(?:my|our) availability|in town|see you|(?:me|us) (?:down|in)",
    r"(?:can|could|\w+'ll|will|can't|to) (?:\w+ ){0,2}(?:do|make|take)(?! an? (?:deposit|pay))",
    r"make (?:it|that)|works? (?:for|best|better|great|fine)|slots?|openings?|times?",
    r"puedo|podemos|puede ser",
)
OTHER_MATTER = either(
    r"mov(?:e|es|ing)(?! (?:it|my|the|our))|move-?in|relocat\w+|mudar\w*|ready|vacant",
    r"leases?|start\w*|begin\w*|ends?|expir\w+|rent|pay\w*|paid|deposit|voucher",
    r"apply|applied|application|need (?:a|an|it|something|to be)|looking for",
    r"call\w*|phone|text|reach|e-?mail\w*|let you know|get back|decide|hear",
    r"sent|received|submitted|posted|listed|(?<!tour )dated?|born",
    r"saw|found|noticed|wrote|spoke|toured|came|visited|was(?! hoping| wondering| thinking)",
    r"flight|lands?|fly\w*|school|office|quiet|trash|noise|noisy|sun|light",
    r"park\w*|pool|gym|laundry",
)
BUSY = either(
    r"(?:i|we)(?:'m|'re| am| are)? (?:\w+ )?(?:work|working|at work|in class|teach)",
    r"(?:have|got) (?:an? |another )?(?:work|class|meeting|shift|doctor\S*|dentist\S*|conflict)"
    r"(?: appointment)?",
    r"(?<!set up )(?<!book )(?<!arrange )(?<!schedule )an? (?:meeting|shift|class|interview|exam)",
)
ON_OFFER = either(r"available|availability|open|free|disponible")
OFF_WORK = re.compile(
    r"\b(?:(?:get|i'm|am|be) (?:off|out of|done with)(?: work| class)?|(?:finish|leave) work)"
    r" (?:at|around|by|after)(?= \d)",
    re.IGNORECASE,
)
AFTER_WORK = re.compile(r"\bafter (?:work|class)\b", re.IGNORECASE)
BARE_ORDINAL = re.compile(
    r"(?:\bthe )?\b([123])(?:st|nd|rd)\b|(?<![^\n ])#([123])\b", re.IGNORECASE
)

SMALL_TALK = either(
    r"yes|yeah|yep|yup|sure|ok|okay|great|perfect|fine|good|best|better|ideal|awesome|works?",
    r"sounds|please|confirm\w*|book|correct|right|hi|hello|hey|thanks?|sorry|oh|well|re|fwd",
    r"you|i|we|me|us|it|that|this|the|a|one|option|slot|time|there|how|what|(?<=')\w+",
    r"is|are|be|would|will|could|can|does|do|should|have|might|not|no|let|try|need|want|think",
    r"for|at|on|in|with|of|to|or|and|if|then|so|just|still|also|too|like|love|take|go|ahead",
    r"instead|actually|maybe|possible|possibly|probably|around|about|say|sharp|same|rather",
    r"either|any|anything|something|anytime|sometime|early|late|really|only|usually|much|very",
    r"available|open|free|chance",
    r"si|hola|bien|perfecto|gracias|por|favor|esta|funciona|queda|para|mi",
)
"""What may stand around a time that is simply being accepted."""
PICKS = (
    (either(r"first|1st|earliest|soonest|earlier one|(?:la |el )?primer[oa]"), 0),
    (either(r"second|2nd(?= one| option| slot| time)|middle|(?:la |el )?segund[oa]"), 1),
    (either(r"third|3rd(?= one| option| slot| time)|(?:la |el )?tercer[oa]"), 2),
    (either(r"last|latest|later one|(?:la |el )?ultim[oa]"), -1),
    *((either(rf"(?:option|number|slot|choice) #?{n + 1}"), n) for n in range(3)),
    (either(r"(?:any|either|all) of th(?:ose|ese|em)|(?:any|either|all)(?= works?)|whichever"), 0),
)
AGREES = either(r"yes|yeah|yep|yup|sure|si|works|book it|please do|go ahead|correct")
NODS = either(r"ok|okay|perfect|sounds (?:good|great)|that's (?:fine|right|good)")
HEDGES = either(
    r"might|may be able|not sure|tentative\w*|(?:don't|do not) (?:book|schedule)",
    r"(?:have|need|let me|going) (?:to )?(?:check|ask)",
    r"(?:will|\w+'ll) (?:confirm|check|let you know|get back)",
)
OF_THE_TIME = either(r"confirm|book|check with|my (?:schedule|calendar)")
OTHER_TIMES = either(
    r"(?:other|another|different|more|later|earlier) (?:times?|days?|slots?|options?|dates?)",
    r"(?:anything|what) else (?:on|that|is open)|otr[oa] (?:dia|hora)",
    r"n(?:one|either) of (?:those|these|them|the times)",
    r"(?:those|these)(?: times)? (?:don't|won't|do not)",
    r"can't (?:do|make) (?:any|those|these|either)",
)
LEANING = either(
    r"(?:anything|something|it|come|times?|slots?) (?:a bit |a little |any )?(earlier|sooner|later)"
)
SHIFT = either(
    r"(?:(?:move|push|bump) \w+ (?:\w+ )?(back|up) (?:by )?)?"
    r"(half an|an?|one|\d\d?) (hour|min|week)\w*(?: (later|earlier|sooner))?"
)
SAME_CLOCK = either(r"same time|meant")
ADDITIONAL = either(
    rf"(?:another|second) {_VISIT}|also (?:book|see|tour)",
    r"(?:book|see|tour)\b.{0,60} (?:as well|too(?= ?[.?!]|$))",
)

MOVES = either(
    r"re-?schedul\w+|postpone|rebook|reprogramar|cambiar|make (?:it|that)(?= \d)",
    rf"(?:move|change|push|switch|bump) (?:it|that|(?:my|our|the) (?:\w+ )?(?:{_VISIT}|time))",
)
KEEPS = either(
    r"(?:keep|leave|stick (?:with|to)) (?:it|my|mine|ours?|the (?:original|current|tour|time))",
    r"(?:never ?mind|scratch that|wait|actually),? (?:i|we) can (?:still )?(?:make it|come)"
    r"(?= after all|[.!]|$)",
)
_CANCEL = r"(?:cancel(?:l?ing|ar|e|lation)?|call(?:ing)? (?:it )?off)"
CANCELS = either(
    rf"{_CANCEL}(?= ?(?:$|[,.!?;-]))",
    rf"{_CANCEL} (?:it|that|and|for|on|please|as|because|since|sorry|then|after all|unfortunately)",
    rf"{_CANCEL} (?:\S+ ){{0,4}}(?:{_VISIT}|booking|reservation|slot|cita)",
    rf"{_CANCEL} (?:my |our |the |this )?(?:{WEEKDAY}|{MONTH}|tomorrow|today|\d\S*)",
    r"rain ?check",
)
_CANNOT = (
    r"(?:^|(?:i|we|i'm|we're|am|are|sorry,?|but|and|so|unfortunately,?) )(?:\w+ly |just |now )?"
    r"(?:can't|can not|won't|will not|no longer|can no longer|unable to|not able to|not going to)"
    r"(?: be able to)?"
)
CANNOT_COME = either(
    rf"{_CANNOT} (?:make it|come|attend|be there|be coming|ir"
    rf"|(?:make|do|attend|come to|make it to) (?:the|my|our) {_VISIT})"
    r"(?= ?(?:$|[,.!;-])| (?:any ?more|after all|now|sorry|because|as|so)\b)"
)
CANNOT_THEN = either(
    rf"{_CANNOT} (?:make|come|attend|be there|be coming|do|ir)",
    r"(?:no longer|doesn't|won't|does not|will not) works?",
)
"""Counts only beside a time that is ruled out."""
WITHDRAWS = either(
    r"(?:no longer|not) (?:interested|looking)(?! (?:in|for|to|at) )",
    r"no longer interested(?!.* but )|ya no (?:me interesa|estoy interesad[oa])",
    r"(?:found|signed|rented|took|went with|going with|chose) (?:a lease |on |for )*"
    r"(?:(?:another|a different|a) (?:place|apartment|unit|building|property|home|rental)"
    r"|something else|somewhere else|elsewhere)(?!.{0,30}\b(?:yours?|link|listing|online|on)\b)",
    r"decided (?:not to move|to (?:stay (?:put|where)|renew (?:my|our)))",
    rf"(?:no need for|(?:don't|won't|no longer) (?:need|be needing)) (?:the|my|our) {_VISIT}"
    r"(?= ?(?:$|[,.!;-])| any ?more| after all)",
)
SUPPOSING = either(r"if|in case|how|don't|do not|not|no need|won't|never(?! ?mind)|may|might|did")
CLOSING = either(
    r"see you|looking forward|can't wait|think (?:about it|it over)|get back to you|let you know",
    r"be in touch|be there|no,? thanks?|not (?:right now|for (?:me|us))",
)
