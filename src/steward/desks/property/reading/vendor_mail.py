"""What a vendor's mail, a document or a report says that is worth acting on or keeping."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, time, timedelta
from decimal import Decimal

from steward.core.dates import clock_words, day_words
from steward.language.remembering import remembered
from steward.language.times.days import WEEK, Named
from steward.language.times.mentions import (
    Mention,
    completed,
    mentions,
    nearest,
    respelled_sentences,
)
from steward.language.times.spelling import LONGEST, either

_PARTS_END = {"morning": time(12), "afternoon": time(18)}


@dataclass(frozen=True, slots=True)
class Visit:
    day: date
    start: time | None = None
    end: time | None = None
    """The same as `start` for a visit at one time. None is an open end."""
    part: str = ""
    """`morning`, `afternoon` or `evening`, where they named no time."""
    is_firm: bool = True
    """False if they propose it or only hope for it."""

    def is_over(self, now: datetime) -> bool:
        """`now` is as the home's clocks show it."""
        return (self.day, self.end or _PARTS_END.get(self.part, time.max)) < (
            now.date(),
            now.time(),
        )

    def words(self) -> str:
        """Our own wording, so that none of the vendor's text reaches a resident."""
        day = day_words(self.day)
        if self.start and self.end:
            if self.start == self.end:
                return f"{day}, at {clock_words(self.start)}"
            return f"{day}, between {clock_words(self.start)} and {clock_words(self.end)}"
        if self.start:
            return f"{day}, after {clock_words(self.start)}"
        if self.end:
            return f"{day}, by {clock_words(self.end)}"
        return f"{day}, in the {self.part}" if self.part else day


@dataclass(frozen=True, slots=True)
class VendorFacts:
    visit: Visit | None = None
    is_visit_called_off: bool = False
    """They withdraw a visit and name no other."""
    is_done: bool = False
    is_declined: bool = False
    asks_something: bool = False
    is_bare_acknowledgement: bool = False
    mentions_money: bool = False
    invoice_number: str | None = None
    amount: Decimal | None = None
    due: date | None = None
    expires: date | None = None


_FURTHEST_VISIT = timedelta(days=180)
_COMING = either(
    r"be (?:there|out|over|by|back|in|on[ -]?site|at)|com(?:e|ing)|head\w* (?:out|over)",
    r"(?:stop|swing|drop)\w* (?:by|in)|arriv\w+|eta|visit|see you|on it|finish",
    r"(?:re-?)?schedul\w+|appointment|appt|booked|confirm\w*|(?:set|down) for|service date",
    r"(?:will|ll|going to) (?!be\b)\w+",
    r"(?:can|could|be able to) "
    r"(?:do|make|get|fit|send|have|take|look|fix|handle|check|return|start)",
    r"(?:some(?:one|body)|tech\w*|guy|crew|plumber|him|her) (?:out|there|over)",
    r"(?:how|what) about|earliest|soonest|opening|works?(?! order)|window",
    r"inspect\w+|treat\w+|spray\w*|install\w*|pasa\w+|vamos|voy|ir|iremos|llega\w+",
)
_NOT_COMING = either(
    r"due|pay\w*|paid|invoic\w+|bill\w*|expir\w+|valid|effective|renew\w*|(?<!service )dated?",
    r"hours|open|closes?|office|vacation|holiday|from our|sale|offer|discount|webinar|rain|snow",
    r"call\w*|phone|text|e-?mail|get back|know|follow|answer|decide|talk|discuss|need|update",
    r"(?:send|have|get) (?:you |over )?(?:the|an?|our) (?:\w+ )?(?:quote|estimate|report|price)",
    r"(?:parts?|order|unit|motor|valve|shipment|it) (?:\w+ ){0,3}"
    r"(?:arriv\w+|be in|com(?:es?|ing)(?: in)?|in|eta)",
    r"ship\w*|deliver\w*|order(?:ed|ing)|sent|received|reported|submitted|as of",
    r"(?:confirm|reply|respond|approve) by",
)
_PAST = re.compile(
    r"\b(?:was|were|came|went|did|had(?! to)|stopped|swung|visited|arrived|finished|completed|fixed"
    r"|replaced|repaired|cleared|installed|treated|inspected|serviced|performed|tried|showed|done"
    r"|checked|looked|found|snaked|sprayed|missed|fuimos|vino)\b"
)
_IN_VAIN = either(
    r"(?:no ?(?:body|one)|not) (?:was |is |at )?(?:home|there|in|answer\w*)|no (?:answer|access)",
    r"(?:couldn't|could not|unable to|can't|cannot|can not) (?:get in|enter|(?:get |gain )?access)",
    r"locked out|no show|turned away|no (?:habia|abrio) nadie",
)
_FUTURE = re.compile(r"(?:\bwill|'ll|\bshould|\bcan|\bto) (?:be|have|get)\b")
_HEDGE = re.compile(
    r"\?|\b(?:might|may (?:be|come)|maybe|try|hop\w+|possibly|probably|tentativ\w+|could"
    r"|will confirm|if (?!you (?:have|need)|anything)|pending|once)\b"
)
_ON_THE_WAY = re.compile(
    r"\b(?:i'm|i am|we're|we are|(?:tech\w*|plumber|guy|crew|he|she) is|^) ?"
    r"(?:on (?:my|our|his|her|the) way|en route|head(?:ing|ed) (?:over|there) now)"
    r"|\bbe there (?:within|in) (?:the|an|about an|\d+) (?:hour|min)"
)
_CALLED_OFF = re.compile(
    r"\b(?:(?:to|must|will|'ll|let's) (?:cancel|postpone|re-?schedule)"
    r"|(?:can't|can not|cannot|won't|unable to|not able to) (?:make|come|be there))\b"
)
_OF_A_PART = re.compile(r"\b(?:parts?|shipment|delivery|on (?:back ?)?order|ordered)\b")
_OF_A_PERSON = re.compile(r"\b(?:we|i|tech\w*|guy|crew|plumber|some(?:one|body)|install\w*)\b")
_DONE = either(
    r"done|completed?|finished|fixed|repaired|(?:re)?solved|replaced|cleared|unclogged|installed",
    r"treated|rekeyed|(?:taken|took) care of|wrapped up|closed out|good to go|all set",
    r"(?:working|running|draining|flowing|heating|cooling) (?:again|now|fine|properly|normally)",
    r"back (?:up and running|in service)|(?:can|please) close|listo|terminado|arreglado|reparado",
)
_NOT_YET = re.compile(
    r"n't\b|'ll\b|'d\b|\b(?:not|never|unable|will|would|should|can(?! close)|could|to|be|being"
    r"|needs?|when|once|if|until|after|before|almost|nearly|half|partly|partially|mostly|get"
    r"|getting|want|please(?! close)|consider it|previously|no (?:esta|work|repair))\b"
)
_UNFINISHED = either(
    r"(?:be|come|coming|go) back|(?:to|will|ll) return|(?:return|second) (?:visit|treatment|trip)",
    r"temporar\w+|for now|to schedule|(?:for|on) this one|last (?:month|year)",
    r"still (?:\w+ing|needs?|leaks?|not|has|have|broken|no)|waiting (?:on|for) (?!pay)\w+",
    r"on (?:back ?)?order|(?:to|will|ll) order|ordered",
    r"needs? (?:a new|to be|replac\w+|another|more)",
    r"not (?:yet )?(?:done|finished|fixed|completed?)",
    r"(?:estimate|quote|diagnosis|form|paperwork) (?:is |was )?(?:done|completed?)",
)
_DECLINED = either(
    r"(?:can't|can not|won't be able to|unable to|not able to|not going to be able to) "
    r"(?:take|accept|help|service|handle|do (?:this|that|it|the job)"
    r"|get to (?:this|it)(?! until| before| to))",
    r"(?:don't|do not|no longer) (?:do|handle|service|cover|work on|serve|take)",
    r"(?:have|going|need) to (?:pass|decline)",
    r"(?:we|i|must)(?:'ll| will)? (?:pass(?! by| it| this)|decline)",
    r"not (?:taking|accepting|something we|our (?:trade|area|line))|outside (?:of )?our",
    r"(?:find|try|call|use|need) (?:some(?:one|body) else|another (?:vendor|company|plumber))",
    r"fully booked|booked (?:up|solid)|no (?:availability|capacity)|out of business",
)
_ASKS = either(
    r"please (?:confirm|advise|approve|send|call|provide|have|ask|tell|make sure)",
    r"let (?:me|us) know (?:if (?:that|this|it|we|you want)|wh\w+|how)|(?:can|could) you",
    r"need (?:your |an? |the )?(?:approval|ok|go-ahead|authori[sz]ation|po|tenant'?s|phone)",
    r"need (?:your |an? |the )?(?:(?:gate |door )?code|key|access)",
    r"^(?:what|which|who|where)(?:'s| is| are| unit| time)",
)
_COURTESY = re.compile(r"^(?:have |any )?questions\?|how (?:are you|did we do)|need (?:help|anyth)")
_ACKNOWLEDGES = re.compile(
    r"\b(?:got (?:it|this|the (?:work )?order)|will do|ok(?:ay)?|received|noted|on it|thanks?|thx"
    r"|roger|copy(?: that)?|sounds good|no problem|sure(?: thing)?|understood|acknowledged"
    r"|confirmed|10-4|(?:take care of|handle|look into|get on) (?:it|this|that)|yes|yep|recibido"
    r"|gracias)\b|👍"
)
_POLITE = re.compile(
    r"\b(?:hi|hello|hey|you|(?:we|i)(?:'ll|'re|'m)?|are|will|and|so|much|very|great|the|for|work"
    r"|order|wo-\d+|regards|best|cheers|team|all|it|this|message|request)\b"
)
_NAMES = re.compile(
    r"(?m)(?:^|[-,] ?|(?i:hi|hello|thanks) )((?:[A-Z][a-z]{1,20} ?){1,4})(?:\r?$|[,!])"
)
_NUMBER = r"(?<![\d.,])(\d{1,3}(?:,\d{3}){1,3}|\d{1,9})(\.\d\d?)?(?!\d|[.,]\d)"
_AMOUNT = re.compile(
    rf"(?:[$€£]|\b(?:usd|cad|eur|gbp)) ?{_NUMBER}(?![km]\b| million)"
    rf"|{_NUMBER} ?(?:dollars|usd|bucks)\b"
    rf"|\b(?:total|amount|balance)(?: due)?(?: is|:)? (?=[\d,]{{1,13}}\.\d\d){_NUMBER}"
)
_OWED = re.compile(
    r"\b(?:(?:amount|balance|total) (?:now )?(?:due|owed|payable)|grand total)\W*\w*\W*$"
)
_TOTAL = re.compile(r"\b(?:total|comes to|amount|invoice \S+ for)\b[^$€£]{0,25}$")
_NO_CHARGE = re.compile(r"\b(?:limits?|coverage|aggregate|occurrence|late fee|save)\b[^$€£]{0,25}$")
_MONEY = re.compile(
    r"[$€£]|\b(?:invoic\w+|quot(?:e|es|ed)|estimate|pric\w+|costs?|charges?|fees?|bill(?:ed|ing)"
    r"|(?:the|a|our|will) bill|payment|deposit|dollars|bucks|factura)\b"
)
_INVOICE = re.compile(
    r"\b(?:(?:invoice|factura|inv)\b(?: ?(?:number|num|no|id)\b\.?)?[ :#]{1,4}|(?=inv-?\d))"
    r"(?!wo-)((?:[a-z]{1,5}-?)?\d[a-z\d-]{0,20})(?<!-)(?![\w/]|[.,]\d| days?\b)",
    re.IGNORECASE,
)
_DUE = re.compile(r"\b(?:due(?! to)(?: date)?|pay(?:able|ment)? (?:\w+ )?by|remit by|vence)\b")
_ISSUED = re.compile(r"\b(?:invoice date|dated|issued|date of invoice|^date)\b")
_TERMS = re.compile(r"\bnet[ -]?(\d{1,3})\b|\b(?:due|payable|pay) (?:with)?in (\d{1,3}) days\b")
_ON_RECEIPT = re.compile(r"\bdue (?:up)?on receipt\b")
_EXPIRES = re.compile(
    r"\b(?:expir\w+(?: date)?|exp|(?:valid|good|effective|runs|in force) (?:through|to)|lapses"
    r"|valid|ends|renews|(?:policy|coverage) (?:period|term)|through)\b"
)
_COVER = re.compile(
    r"\b(?:certificat\w+|coi|insur\w+|licen[sc]e|permit|policy|coverage|bond|registration"
    r"|warranty)\b"
)


@remembered
def read_vendor_mail(subject: str, text: str, now: datetime) -> VendorFacts:
    """A reply's subject is ours or an earlier mail's, so only the body speaks of the job."""
    whole = f"{subject[:300]}.\n\n{text[:LONGEST]}"
    said, everything = respelled_sentences(text), "\n".join(respelled_sentences(whole))
    in_body, in_whole = mentions(text, now), mentions(whole, now)
    is_reply = subject.casefold().startswith(("re:", "aw:"))
    visit = _visit(in_body, said, now) or (None if is_reply else _visit(in_whole, said, now))
    asks = any(
        ("?" in sentence and not _COURTESY.search(sentence)) or _ASKS.search(sentence)
        for sentence in said
    )
    is_declined = not visit and any(map(_DECLINED.search, said))
    is_withdrawn = any(map(_CALLED_OFF.search, said)) or any(
        each.is_ruled_out and _COMING.search(each.before) for each in in_body
    )
    invoice = _INVOICE.search(text[:LONGEST]) or _INVOICE.search(subject[:300])
    return VendorFacts(
        visit=visit,
        is_visit_called_off=not visit and is_withdrawn,
        is_done=not visit and not is_declined and _is_done(said),
        is_declined=is_declined,
        asks_something=asks,
        is_bare_acknowledgement=not in_body and not asks and _is_bare(text, said),
        mentions_money=bool(_MONEY.search(everything)),
        invoice_number=invoice[1] if invoice else None,
        amount=_amount(everything),
        due=_due(in_whole, everything, now.date()),
        expires=_expiry(in_whole) if _COVER.search(everything) else None,
    )


def _visit(found: Sequence[Mention], said: Sequence[str], now: datetime) -> Visit | None:
    coming = completed([each for each in found if _is_coming(each)])
    if not coming and any(map(_ON_THE_WAY.search, said)):
        return Visit(now.date())
    visits = [visit for each in coming if (visit := _as_visit(each, now))]
    # A choice of days is for a person to settle.
    if len({visit.day for visit in visits}) != 1:
        return None
    timed = {visit for visit in visits if visit.start or visit.end or visit.part}
    return timed.pop() if len(timed) == 1 else Visit(visits[0].day, is_firm=visits[0].is_firm)


def _is_coming(mention: Mention) -> bool:
    if mention.is_ruled_out:
        return False
    about_a_part = [*_OF_A_PART.finditer(mention.sentence)]
    if about_a_part and not _OF_A_PERSON.search(mention.sentence, about_a_part[-1].end()):
        return False
    is_past = _PAST.search(mention.before or mention.after) or _tells_of_a_failed_call(mention)
    cue = nearest(mention.before, mention.after, _NOT_COMING, _COMING)
    if is_past and not _FUTURE.search(mention.before) and "reschedul" not in mention.before:
        return False
    if cue:
        return cue is _COMING
    rest = _ACKNOWLEDGES.sub("", f"{mention.before} {mention.after}")
    is_explained = _NOT_COMING.search(mention.sentence) or _PAST.search(mention.sentence)
    return len(re.findall(r"\w+", rest)) <= 3 and not is_explained


def _tells_of_a_failed_call(mention: Mention) -> bool:
    """ "Nobody home today" is over, but "nobody home, back tomorrow" names the next call."""
    ahead, behind = re.split("[,;]", mention.before)[-1], re.split("[,;]", mention.after)[0]
    clause = f"{ahead.strip()} {behind.strip()}"
    return bool(_IN_VAIN.search(clause)) and not re.search(r"\b(?:if|in case|unless)\b", clause)


def _as_visit(mention: Mention, now: datetime) -> Visit | None:
    days, clock = mention.days, mention.clock
    if not days or days.named in (Named.STRETCH, Named.CLASH):
        return None
    day = days.dates[0]
    if day == now.date():
        is_over = clock and clock.latest and clock.latest < now.time()
        if days.named is Named.WEEKDAY:  # Of today they would have said "today".
            day += WEEK
        elif is_over:
            return None
    if not timedelta(0) <= day - now.date() <= _FURTHEST_VISIT:
        return None
    is_firm = not _HEDGE.search(mention.sentence)
    if clock and not clock.part:
        return Visit(day, clock.earliest, clock.latest, is_firm=is_firm)
    named = clock.part.replace("first thing", "morning") if clock else ""
    part = next((each for each in ("morning", "afternoon", "evening") if each in named), "")
    return Visit(day, part=part, is_firm=is_firm)


def _is_done(said: Sequence[str]) -> bool:
    if any(_UNFINISHED.search(sentence) and " if " not in f" {sentence}" for sentence in said):
        return False
    for sentence in said:
        for clause in () if "?" in sentence else re.split(r"[,;]| - |\band\b|\bbut\b", sentence):
            if (done := _DONE.search(clause)) and not _NOT_YET.search(clause, 0, done.start()):
                return not re.search(
                    r"\bbut\b(?! (?:the|an|our) (?:invoice|bill))",
                    sentence[sentence.index(done[0]) :],
                )
    return False


def _is_bare(text: str, said: Sequence[str]) -> bool:
    words = " ".join(said)
    left = re.findall(r"[\w']+", _POLITE.sub("", _ACKNOWLEDGES.sub("", words)))
    names = " ".join(_NAMES.findall(text[:LONGEST])).casefold().split()
    is_news = _DONE.search(words) or _MONEY.search(words)
    return bool(_ACKNOWLEDGES.search(words)) and {*left} <= {*names} and not is_news


def _amount(text: str) -> Decimal | None:
    """What is owed, else the total, else the only figure. Of several bare figures, none."""
    ranked: dict[int, list[Decimal]] = {}
    for found in _AMOUNT.finditer(text):
        whole, *cents = filter(None, found.groups())
        first_digit = found.start(found.groups().index(whole) + 1)
        label = text[max(first_digit - 60, 0) : first_digit].rstrip("$€£ ").rpartition("\n")[2]
        if not _NO_CHARGE.search(label):
            rank = 0 if _OWED.search(label) else 1 if _TOTAL.search(label) else 2
            ranked.setdefault(rank, []).append(Decimal(whole.replace(",", "") + "".join(cents)))
    if not ranked:
        return None
    best = ranked[min(ranked)]
    return best[-1] if min(ranked) < 2 or len(set(best)) == 1 else None


def _labelled(found: Sequence[Mention], label: re.Pattern[str]) -> list[Mention]:
    labels = (label, _DUE, _ISSUED, _EXPIRES, _COMING)
    return [each for each in found if each.days and nearest(each.before, "", *labels) is label]


def _due(found: Sequence[Mention], text: str, today: date) -> date | None:
    def day_of(label: re.Pattern[str]) -> date | None:
        named = (each.days for each in _labelled(found, label) if each.days)
        return next((days.dates[-1] for days in named if days.named is not Named.STRETCH), None)

    if terms := _TERMS.search(text):
        reckoned = (day_of(_ISSUED) or today) + timedelta(days=int(terms[1] or terms[2]))
        return reckoned if terms[2] else day_of(_DUE) or reckoned
    return day_of(_DUE) or ((day_of(_ISSUED) or today) if _ON_RECEIPT.search(text) else None)


def _expiry(found: Sequence[Mention]) -> date | None:
    """Of several, the first to run out."""
    named = (each.days.last for each in _labelled(found, _EXPIRES) if each.days)
    return min(filter(None, named), default=None)
