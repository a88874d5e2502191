"""What a renter's mail says about a tour."""

import re
from dataclasses import dataclass
from datetime import datetime, timedelta

from steward.desks.property.leasing.times.mentions import (
    Mention,
    completed,
    mentions,
    nearest,
    respelled_sentences,
)
from steward.desks.property.leasing.times.spelling import MONTH, WEEKDAY


@dataclass(frozen=True, slots=True)
class Wish:
    wanted: tuple[Mention, ...] = ()
    """In their order of preference."""
    ruled_out: tuple[Mention, ...] = ()
    pick: int | None = None
    """An index into the times that we offered."""
    shift: timedelta | None = None
    """How far to move their tour, as in "an hour later"."""
    leaning: str = ""
    """`earlier` or `later`, where they say no more than that."""
    keeps_clock: bool = False
    asks_for_tour: bool = False
    asks_for_others: bool = False
    agrees: bool = False
    is_hedged: bool = False
    """They name a time without quite asking for it."""
    is_additional: bool = False
    moves: bool = False
    keeps: bool = False
    """They take back a wish to move it."""
    cancels: bool = False
    cannot_come: bool = False
    withdraws: bool = False
    """They are no longer looking."""


_PLACE = (
    r"(?:it|them|both|one|that(?: one)?|this(?: one)?|(?:unit |apt |#)?\d+[a-z]\b"
    r"|(?:[\w'-]+ ){0,4}?(?:units?|apartments?|apts?|place|property|flat|studio|building|house|home"
    r"|condo|bed(?:room)?s?|\d?br|\d?bd|one))\b"
)
_VISIT = r"(?:tour|viewing|showing|visit|appointment|appt)"
TOUR = re.compile(
    r"\b(?:tour\w*|viewings?|showings?|visit(?! (?:us|our|link))|walk[ -]?through|appointment|appt"
    rf"|(?:see|seeing|view|show(?: me| us)?|check out|look at) (?!if |what |you"
    rf"|that \w+ \w+){_PLACE}"
    r"|check it out|(?:take|have) a look|look around|(?:come|stop|swing|drop) (?:by|over|in|see"
    r"|look)|in person|open house|cita|recorrido|visita\w*|verl[oa]|ver (?:el|la))\b"
)
_ARRANGES = re.compile(
    rf"{TOUR.pattern}|\b(?:book|(?:re-?)?schedul\w+|reserve|meet|come|(?:how|what) about|let'?s"
    r"|(?:i'm|i am|we're|we are|are you|be|only|also) (?:\w+ )?(?:free|available|around|open"
    r"|off(?! work))|(?:can|could|'ll|will|can't|to) (?:\w+ ){0,2}(?:do|make|take)|(?:me"
    r"|us) (?:down|in)|prefer\w*|make (?:it|that)|works? (?:for|best|better|great|fine)|slots?"
    r"|openings?|times?|in town|(?:my|our) availability|see you|meant|puedo|podemos|puede ser)\b"
)
_OTHER_MATTER = re.compile(
    r"\b(?:mov(?:e|es|ing)(?![ ](?:it|my|the|our))|move-?in|relocat\w+|leases?|start\w*|begin\w*"
    r"|ends?|expir\w+|rent|pay\w*|paid|deposit|apply|applied|application|call\w*|phone|text|reach"
    r"|e-?mail\w*|sent|received|submitted|posted|listed|saw|found|noticed|wrote|spoke|toured|came"
    r"|visited|was|(?<!tour )dated?|born|flight|lands?|fly\w*|school|voucher|office|quiet|trash"
    r"|noise|noisy|sun|let you know|get back|decide|hear|need (?:a|an|it|something|to be)"
    r"|looking for|ready|vacant|park\w*|pool|gym|laundry|light|mudar\w*)\b"
)
_ON_OFFER = re.compile(r"\b(?:available|availability|open|free|disponible)\b")
_BUSY = re.compile(
    r"\b(?:(?:i|we)(?:'m|'re| am| are)? (?:\w+ )?(?:work|working|at work|in class|teach)"
    r"|(?:have|got) (?:an? |another )?(?:work|class|meeting|shift|doctor\S*|dentist\S*|conflict))\b"
    r"(?: appointment)?"
)
_OFF_WORK = re.compile(
    r"\b(?:(?:get|i'm|am|be) (?:off|out of|done with)(?: work| class)?|(?:finish|leave) work"
    r"|salgo del trabajo) (?:at|around|by|after)(?= \d)",
    re.IGNORECASE,
)
_ASSENT = (
    r"yes|yeah|yep|yup|sure|ok|okay|si|great|perfect|fine|good|best|better|ideal|awesome|works?"
    r"|sounds|please|confirm\w*|book|correct|right|bien|perfecto"
)
_SMALL_TALK = re.compile(
    rf"\b(?:{_ASSENT}|hi|hello|hey|hola|thanks?|you|i|we|me|us|it|that|this|the|a|is|are|be|would"
    r"|will|could|can|does|do|should|for|at|on|in|with|of|to|or|and|if|then|so|just|still|also|too"
    r"|like|love|take|go|let|instead|actually|maybe|possible|possibly|around|about|say|either|any"
    r"|anything|something|anytime|sometime|have|there|early|late|one|option|slot|time|same|sorry"
    r"|oh|well|really|only|usually|think|probably|might|not|no|ahead|available|open|free|gracias"
    r"|por|favor|esta|funciona|queda|para|mi|re|fwd|sharp|chance|how|what|try|need|want|much|very"
    r"|rather)\b|'\w+|\W"
)
_ORDINALS = {
    **dict.fromkeys(("first", "1st", "earliest", "soonest", "earlier one", "primer[oa]"), 0),
    **dict.fromkeys(("second", "2nd(?= one| option| slot| time)", "middle", "segund[oa]"), 1),
    **dict.fromkeys(("third", "3rd(?= one| option| slot| time)", "tercer[oa]"), 2),
    **dict.fromkeys(("last", "latest", "later one", "ultim[oa]"), -1),
    **{rf"(?:option|number|slot|choice) #?{n + 1}": n for n in range(3)},
    r"(?:any|either|all) (?:of (?:those|these|them)|(?:one )?(?=works?|is|are))|whichever": 0,
}
_AGREES = re.compile(r"\b(?:yes|yeah|yep|yup|sure|si|works|book it|please do|go ahead|correct)\b")
_NODS = re.compile(r"\b(?:ok|okay|perfect|sounds (?:good|great)|that's (?:fine|right|good))\b")
_HEDGE = re.compile(
    r"\b(?:might|may be able|not sure|tentative\w*|(?:have|need|let me|going) (?:to )?(?:check|ask)"
    r"|(?:will|'ll) (?:confirm|check|let you know|get back)|don't (?:book|schedule)|do not book)\b"
)
_OTHERS = re.compile(
    r"\b(?:(?:other|another|different|more|later|earlier) (?:times?|days?|slots?|options?|dates?)"
    r"|(?:anything|something) (?:later|earlier|sooner)|(?:anything|what) else (?:on|that|is open)"
    r"|n(?:one|either) of (?:those|these|them|the times)|(?:those|these)(?: times)? (?:don't|won't"
    r"|do not)|can't (?:do|make) (?:any|those|these|either)|otr[oa] (?:dia|hora))"
)
_TIMES = re.compile(
    r"\b(?:what|which) (?:times?|days?|slots?) (?:\w+ ){0,3}(?:available|open|free|works?|have"
    r"|come)|\bwhen (?:can|could|may) (?:i|we) come|\bwhen are you (?:available|free)"
    r"|\bwhen (?:\w+ ){1,3}(?:possible|convenient|good|works?)\b|\b(?:your|any) (?:available "
    r"|open )?(?:times|slots)\b"
)
_MOVES = re.compile(
    r"\b(?:re-?schedul\w+|postpone|rebook|reprogramar|cambiar|make (?:it|that) (?=\d)"
    r"|(?:move|change|push|switch|bump) (?:it|that|(?:my|our|the) (?:\w+ )?(?:tour|time|app\w+|"
    r"viewing|showing|visit)))\b"
)
_KEEPS = re.compile(r"\b(?:keep|leave|stick (?:with|to)) (?:it|my|our|the (?:orig|curr|tour|time))")
_CANCELS = re.compile(
    r"\b(?:cancel(?:l?ing|ar|e|lation)?|call(?:ing)? (?:it )?off)\b(?= ?(?:$|[,.!?;-])"
    r"| (?:it|that|this(?! \w)|and|for|please|as|because|since|sorry|then|after all|unfortunately"
    r"|on)\b"
    rf"| (?:\S+ ){{0,4}}(?:{_VISIT}|booking|reservation|slot|cita)"
    rf"| (?:my |our |the |this )?(?:{WEEKDAY}|{MONTH}|tomorrow|today|\d))"
)
_SUPPOSING = re.compile(
    r"\b(?:if|in case|how|don't|do not|not|no need|won't|never|may|might|did)\b"
)
_CANNOT = (
    r"(?:^|\b(?:i|we|i'm|we're|am|are|sorry,?|but|and|so|unfortunately,?) )(?:\w+ly |just |now )?"
    r"(?:can't|can not|won't|will not|no longer|can no longer|unable to|not able to|not going to)"
    r"(?: be able to)?"
)
_CANNOT_COME = re.compile(
    rf"{_CANNOT} (?:make it|come|attend|be there|be coming|ir|(?:make|do|attend|come to"
    rf"|make it to) (?:the|my|our) {_VISIT})(?= ?(?:$|[,.!;-])| (?:any ?more|after all|now|sorry"
    rf"|because|as|so)\b)"
)
_CANNOT_THEN = re.compile(
    rf"{_CANNOT} (?:make|come|attend|be there|be coming|do|ir)\b"
    r"|\b(?:no longer|doesn't|won't|does not|will not) works?\b"
)
_WITHDRAWS = re.compile(
    r"\b(?:(?:no longer|not) (?:interested|looking)(?! (?:in|for|to|at) )"
    r"|no longer interested(?!.* but )|(?:found|signed|rented|took|went with|going with"
    r"|chose) (?:a lease |on |for )*(?:another|a different|something else|somewhere else|elsewhere"
    r"|a place)(?!.{0,30}\b(?:your|yours|link|listing|online|zillow)\b)|ya no (?:me interesa"
    r"|estoy interesad[oa]))"
)
_SAME_CLOCK = re.compile(r"\bsame time\b|\bmeant\b")
_LEANING = re.compile(
    r"\b(?:anything|something|it|come|times?|slots?) (?:a (?:bit|little) |any )?(earlier|sooner"
    r"|later)\b"
)
_SHIFT = re.compile(
    r"(?:\b(?:move|push|bump) \w+ (?:\w+ )?(back|up) (?:by )?)?"
    r"\b(half an|an?|one|\d\d?) (hour|min|week)\w*(?: (later|earlier|sooner))?"
)
_ADDITIONAL = re.compile(
    r"\b(?:(?:another|a second|second) (?:tour|viewing|showing)|also (?:book|see|tour))"
)


def read_wish(text: str, now: datetime, *, is_expected: bool) -> Wish:
    """`is_expected` means that we have offered times, so that a bare "Thursday" is an answer."""
    said = respelled_sentences(text)

    def says(pattern: re.Pattern[str]) -> bool:
        return any(map(pattern.search, said))

    asks_for_tour = says(TOUR) or says(_TIMES)
    found = mentions(_OFF_WORK.sub("am busy until", text), now)
    about_tour = completed(
        [kept for each in found if (kept := _about_tour(each, is_expected or asks_for_tour))]
    )
    wanted = tuple(each for each in about_tour if not each.is_ruled_out)
    ruled_out = tuple(each for each in about_tour if each.is_ruled_out)
    is_brief = not any("?" in sentence for sentence in said)
    leaning = _LEANING.search("\n".join(sentence for sentence in said if "?" in sentence))
    return Wish(
        wanted=wanted,
        ruled_out=ruled_out,
        pick=next((n for sentence in said if (n := _pick(sentence)) is not None), None),
        shift=_shift(said),
        leaning=leaning[1].replace("sooner", "earlier") if leaning else "",
        keeps_clock=says(_SAME_CLOCK),
        asks_for_tour=asks_for_tour,
        asks_for_others=says(_OTHERS) or bool(leaning),
        agrees=any(_agrees(sentence, is_brief) for sentence in said[:3]) and not says(_HEDGE),
        is_hedged=any(_HEDGE.search(each.sentence) for each in wanted)
        or any(_HEDGE.search(sentence) and _is_about_time(sentence) for sentence in said),
        is_additional=says(_ADDITIONAL),
        moves=_states(_MOVES, said),
        keeps=_states(_KEEPS, said),
        cancels=_states(_CANCELS, said),
        cannot_come=_states(_CANNOT_COME, said)
        or _states(_CANNOT_THEN, [each.sentence for each in ruled_out]),
        withdraws=_states(_WITHDRAWS, said) and is_brief and not wanted,
    )


def is_arranging(question: str, now: datetime) -> bool:
    """Whether a question is answered by booking, moving or offering a time."""
    wish = read_wish(question, now, is_expected=True)
    is_asking = wish.asks_for_tour or wish.asks_for_others or wish.moves or wish.cancels
    return is_asking or bool(wish.wanted or wish.shift) or wish.pick is not None


def _about_tour(mention: Mention, is_expected: bool) -> Mention | None:
    before, after = mention.before, mention.after
    cue = nearest(before, after, _BUSY, _ARRANGES, _OTHER_MATTER)
    if cue is _BUSY:
        is_free = mention.is_ruled_out and not re.search(r"busy|can't", before)
        return None if is_free else Mention(mention.days, mention.clock, is_ruled_out=True)
    if cue is _OTHER_MATTER or re.match(r" (?:move|start|lease)", after):
        return None
    if cue or mention.is_ruled_out:
        return mention
    is_timed = bool(mention.days and mention.clock)
    if not is_timed and _ON_OFFER.search(before):  # Of the unit, as in "Is it available May 1?"
        is_soon = mention.days and not mention.days.last
        return mention if is_expected and (mention.clock or is_soon) else None
    is_bare = len(_SMALL_TALK.sub(" ", f"{before} {after}").split()) <= is_timed + is_expected
    return mention if is_bare and (is_expected or is_timed) else None


def _pick(sentence: str) -> int | None:
    for clause in sentence.split(","):
        for words, index in _ORDINALS.items():
            rest, count = re.subn(rf"\b(?:{words})\b", "", clause)
            rest = re.sub(r"\b(?:el|la|opcion|tour|listed|offered)\b", "", rest)
            is_choice = clause.strip() != words and not re.search(
                r"\bnot?\b|n't|\bis the\b", clause
            )
            if count and is_choice and not _SMALL_TALK.sub("", rest):
                return index
    return None


def _shift(said: list[str]) -> timedelta | None:
    for sentence in said:
        for pushed, count, unit, way in _SHIFT.findall(sentence):
            if pushed or (way and re.search(r"\b(?:can|could)\b", sentence)):
                step = timedelta(minutes={"min": 1, "hour": 60, "week": 7 * 24 * 60}[unit])
                step *= int(count) if count.isdigit() else 0.5 if "half" in count else 1
                return step if (pushed or way) in ("back", "later") else -step
    return None


def _agrees(sentence: str, is_brief: bool) -> bool:
    clause = re.split(r"[,;]| - | and | but ", sentence)[0]
    is_plain = not _SMALL_TALK.sub("", clause) and not re.search(r"\bnot?\b|n't|\?| but ", sentence)
    is_nod = is_brief and _NODS.search(clause) and not _SMALL_TALK.sub("", sentence)
    return is_plain and bool(_AGREES.search(clause) or is_nod)


def _is_about_time(sentence: str) -> bool:
    return bool(re.search(r"\b(?:confirm|book|check with|my (?:schedule|calendar))\b", sentence))


def _states(pattern: re.Pattern[str], said: list[str]) -> bool:
    """Whether they say it, and do not merely suppose or deny it."""
    return any(
        not _SUPPOSING.search(
            re.split(r",(?! can| could)| so | but ", sentence[: found.start()])[-1]
        )
        for sentence in said
        for found in pattern.finditer(sentence)
    )
