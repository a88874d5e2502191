"""Reads a colleague's mail: its exact forms first, and what they leave with the model."""

import re
from collections.abc import Callable, Collection, Iterable
from dataclasses import replace

from steward.desks.property.reading import acts
from steward.desks.property.reading.acts import PropertyAct, PropertyReading
from steward.desks.property.reading.staff_commands import (
    forms_in,
    openings_in,
    running_to,
    sentences_of,
)
from steward.language.clauses import clauses_in, sentences_in
from steward.language.consent import Verdict, exact_verdict, has_a_hedge
from steward.language.spans import Span
from steward.language.thanks import is_courtesy
from steward.language.words import any_of, bare, blanked, plain

CONTEXTS = ("team", "asked", "page")
SURE = 0.75
"""The chance that words need of being meant for somebody, to be sent to them unasked."""

Read = Callable[[str, str, str], PropertyReading]
"""Reads prose, given its context, subject and words."""

_OPENS_TO_US = re.compile(r"\W*(?:(?:hi|hey|hello|ok|thanks)\W+)?steward\b", re.I)
_CALLS_US = re.compile(r"(?:^|[.!?,;\n] ?|\b(?:and|also|hey) )steward ?[,:]|@steward\b", re.I)
_CONFIDES = any_of(
    r"steward|fyi|internal(?:ly)?|off the record|between (?:us|you and (?:me|i))|note to self"
    r"|(?:don'?t|do not) (?:tell|mention)|entre nosotros|no le digas"
)
"""The short list that keeps words from being sent unasked, however sure a model is of them."""
_SENDING = any_of(
    r"(?P<not>(?:don'?t|do not) )?(?:(?<=ok )to |(?<=okay )to )?"
    r"(?:(?:send|forward)(?: it| that| this)?(?: on| along)?|pass (?:it|that|this) (?:on|along))"
    r"(?: to (?:her|him|them))?(?: as (?:it )?is)?"
)
_SUPPOSES = any_of(r"(?:steward )?(?:if|in case|si)(?! you can| possible)")
_TELLS = re.compile(
    r"(?i:(?:\W|steward|please|and|also|then|(?:can|could) you)*)"
    r"(?i:tell|remind|notify|inform|let(?=(?: \S+){1,4} know)) "
    r"(?P<who>her|him|them|\S+@\S+\w|\d\w*|the \w+|[A-Z]\w+(?: [A-Z][a-z]+(?= that| to| know))?)"
    r"(?P<of> (?:in|on|for) \S*\d\w*)?(?:(?: know)(?: that)?| that| to| (?=the|we|I\b)):? ?"
    r"(?P<words>\S.*)",
    re.S,
)
_REPLIES = re.compile(r"(?:\W|steward|please|just)*(?:reply|answer|say) that ", re.I)
_TURNING = any_of(r"yes|no|not|never|\w+n't|sí")
_CANNOT = any_of(
    r"(?:can'?t|cannot|unable to) (?:take|go|get there|deal|handle|make|do|help)"
    r"|some(?:one|body) else|not (?:available|on call)"
    r"|(?:can|could) (?:you|(?:some|any)(?:one|body)) (?:please )?(?:go|take|handle|deal|cover)"
)
_TAKEN_ON = any_of(
    r"already (?:fixed|done|handled|dealt)|no need|no action|hold off|myself|(?:don'?t|do not) send"
)
_OF_AN_ORDER = any_of(r"work ?order|ticket|(?:raise|open|log) an? (?:order|job|call)")
_NOT_FOR_THEM = (acts.Aside, acts.Mine, acts.Dispatch)
_FOR_OTHERS = (acts.Answer, acts.PassOn, acts.Policy)
_ORDERS = (acts.OfAThing, acts.Dispatch, acts.Cancel, *_FOR_OTHERS)
_MOST_CHECKED = 8


def opens_to_us(words: str) -> bool:
    return bool(_OPENS_TO_US.match(words[:100]))


def calls_us(words: str) -> bool:
    return opens_to_us(words) or bool(_CALLS_US.search(words))


def calls_one_of(words: str, names: Iterable[str]) -> bool:
    """As in "Dana, ..." and "Hi Dana"."""
    opening = set(bare(" ".join(one.of(words) for one in clauses_in(words[:100])[:1])).split())
    called = opening - {"hi", "hey", "hello", "morning"}
    return bool(called) and any(called <= set(bare(name).split()) for name in names)


def read_staff(context: str, subject: str, words: str, read: Read) -> PropertyReading:
    if subject.lower().startswith("steward,") or not words.strip():
        subject, words = "", f"{subject}\n{words}".strip()
    if names_sending(words) and (verdict := exact_verdict(_as_yes_or_no(words))):
        said = Span(0, len(words))
        yes, no = acts.Yes(span=said, words=words, is_a_nod=True), acts.Mine(span=said, words=words)
        return PropertyReading(words, (yes if verdict is Verdict.YES else no,))
    forms = [_up_to_an_aside(act, words, read) for act in forms_in(words, context)]
    rest = blanked(words, (act.span for act in forms))
    if forms and is_courtesy(" ".join(rest.split())):
        return PropertyReading(words, tuple(forms), tuple(sentences_in(rest)))
    reading = read(context, subject, rest)
    if subject and not reading.signs:
        # Staff's subjects are mostly labels, which only unsettle the reading of their orders.
        alone = read(context, "", rest)
        is_in_the_subject = reading.has(acts.Fault) and not alone.has(*_ORDERS)
        reading = reading if is_in_the_subject else alone
    reading = replace(
        reading, acts=tuple(act for act in reading.acts if not _is_only_our_name(act))
    )
    heading = reading.text[: len(reading.text) - len(rest)]
    forms = [replace(act, span=act.span.moved(len(heading))) for act in forms]
    reading = _as_a_tenants_too(_with_orders_opened(reading, read), len(heading), read)
    reading = _with_confidences(_with_words_to_tell(reading))
    apart = (one for act in reading.acts for one in _with_its_order_apart(act, reading.text))
    found = (_checked(act, reading.text, read) for act in apart)
    whole = tuple(sorted((*forms, *found), key=lambda act: act.span))
    return _without_advice(replace(reading, text=heading + words, acts=whole))


def verdict_on_sending(words: str, people: Collection[str], read: Read) -> Verdict | None:
    """The answer to "Shall I send it?". Only an exact yes is one. None if it is no such answer."""
    said = _as_yes_or_no(words)
    if verdict := exact_verdict(said, people):
        return verdict
    opens_so = any(exact_verdict(bare(one.of(said)), people) for one in clauses_in(said)[:1])
    is_one = (
        opens_so or not bare(said) or read("yesno", "", words).has(acts.Yes, acts.No, acts.Hedge)
    )
    return Verdict.UNCLEAR if is_one else None


def names_sending(words: str) -> bool:
    return bool(_SENDING.search(plain(words)))


def opens_with_a_condition(words: str) -> bool:
    return bool(_SUPPOSES.match(bare(words)))


def asks_for_an_order(words: str) -> bool:
    """Whether the note above a forward names the work order that it wants."""
    return bool(_OF_AN_ORDER.search(plain(words))) and not _TURNING.search(
        plain(words).split(".")[0]
    )


def keeps_a_forward(note: PropertyReading) -> bool:
    """Whether the note above it says that it is dealt with. Nobody is sent on a doubt."""
    return note.has(acts.Fixed, acts.Mine) or bool(_TAKEN_ON.search(plain(note.text[:2000])))


def turns_a_page_down(reading: PropertyReading) -> bool:
    """Pages go on if the model says so, or the floor does and nobody has taken it on."""
    is_said = _CANNOT.search(plain(reading.text[:2000])) and not reading.has(acts.Mine)
    return reading.has(acts.Cannot) or bool(is_said)


def _is_only_our_name(act: PropertyAct) -> bool:
    return bare(act.words) == "steward"


def _as_yes_or_no(words: str) -> str:
    return _SENDING.sub(lambda found: "no" if found["not"] else "yes", plain(words))


def _up_to_an_aside(act: PropertyAct, text: str, read: Read) -> PropertyAct:
    """The first sentence after the colon is as dictated. A later one may turn to Steward again."""
    if not isinstance(act, acts.PassOn) or not act.words.endswith(act.message):
        return act
    later = sentences_in(act.message)[1:]
    found = read("asked", "", act.message).each(*_NOT_FOR_THEM) if later else []
    for sentence in later:
        is_an_aside = any(one.confidence >= SURE and one.span.overlaps(sentence) for one in found)
        if is_an_aside or _CONFIDES.search(plain(sentence.of(act.message))):
            return running_to(act, text, act.span.end - len(act.message) + sentence.start)
    return act


def _with_confidences(reading: PropertyReading) -> PropertyReading:
    """Words that open with "off the record" or the like are an aside, if they are nothing else."""
    said = {span: span.of(reading.text) for span in reading.unread}
    asides = [
        acts.Aside(span=span, words=words)
        for span, words in said.items()
        if _CONFIDES.match(bare(words)) and not opens_to_us(words)
    ]
    unread = tuple(span for span in said if span not in [act.span for act in asides])
    return replace(reading, acts=(*reading.acts, *asides), unread=unread)


def _with_its_order_apart(act: PropertyAct, text: str) -> list[PropertyAct]:
    """The model may take the "send Bob" of "the tap drips, send Bob" for more of the fault."""
    if not isinstance(act, acts.Fault) or not act.span.of(text).endswith(act.words):
        return [act]
    before, comma, last = act.words.rpartition(", ")
    orders = [one for one in forms_in(last, "asked") if isinstance(one, acts.Dispatch | acts.Mine)]
    if not (comma and orders):
        return [act]
    cut = act.span.end - len(last)
    fault = replace(act, span=Span(act.span.start, cut), words=before, who="")
    return [fault, *(replace(one, span=one.span.moved(cut)) for one in orders)]


def _checked(act: PropertyAct, text: str, read: Read) -> PropertyAct:
    if isinstance(act, acts.Fault):
        before = act.words.partition(act.who)[0] if act.who else ""
        is_shunned = any(_TURNING.search(plain(one.of(before))) for one in clauses_in(before)[-1:])
        is_shunned &= before.rstrip()[-1:].isalpha()
        return replace(act, words=_without_the_order(act), who="" if is_shunned else act.who)
    if not isinstance(act, acts.Answer | acts.PassOn):
        return act
    if isinstance(act, acts.PassOn):
        act = replace(act, message=_all_of_the_message(act))
    words = act.message if isinstance(act, acts.PassOn) else act.words
    # Each sentence is read again alone, where its neighbours cannot lend it their meaning.
    alone = [one.of(words) for one in sentences_in(words) if one.of(words) != text.strip()]
    is_doubtful = (
        act.confidence < SURE
        or (isinstance(act, acts.PassOn) and not (act.who or _REPLIES.match(act.words)))
        or bool(_CONFIDES.search(plain(words)))
        or (len(bare(words).split()) <= 2 and has_a_hedge(words))
        or any(
            aside.confidence >= SURE
            for sentence in alone[:_MOST_CHECKED]
            for aside in read("asked", "", sentence).each(*_NOT_FOR_THEM)
        )
    )
    return replace(act, is_doubtful=is_doubtful)


def _with_words_to_tell(reading: PropertyReading) -> PropertyReading:
    """A sentence in the form "tell the plumber to ..." is that order, where the model is unsure."""
    for sentence in sentences_of(reading.text):
        within = [act for act in reading.acts if act.span.overlaps(sentence)]
        unread = [span for span in reading.unread if span.overlaps(sentence)]
        spans = [*unread, *(act.span for act in within if not _is_plain(act))]
        said = Span(min(spans).start, sentence.end) if spans else sentence
        told = _TELLS.match(reading.text, *said) if spans and said.start >= sentence.start else None
        within = [act for act in within if act.span.overlaps(said)]
        if told and all(map(said.holds, spans)) and not any(map(_is_plain, within)):
            who, words = told["who"] + (told["of"] or ""), said.of(reading.text)
            order = acts.PassOn(span=said, words=words, who=who, message=told["words"])
            kept = (act for act in reading.acts if act not in within)
            rest = tuple(span for span in reading.unread if span not in unread)
            reading = replace(reading, acts=(*kept, order), unread=rest)
    return reading


def _is_plain(act: PropertyAct) -> bool:
    return act.confidence >= SURE and not (isinstance(act, acts.PassOn) and not act.who)


def _all_of_the_message(act: acts.PassOn) -> str:
    """A model may mark too few words, and "not to park" must never lose its "not"."""
    if not act.message:
        return ""
    before, _, after = act.words.rpartition(act.message)
    between = before.rpartition(act.who)[2] if act.who and act.who in before else ""
    start = between if _TURNING.search(plain(between)) else ""
    end = after if not is_courtesy(after.replace("?", "")) or after.strip() in (".", "!") else ""
    return f"{start}{act.message}{end}".strip(" ,:;\n").strip('"“”')


def _without_the_order(fault: acts.Fault) -> str:
    """A vendor is told of the fault, and not that somebody wants a ticket for it."""
    words = fault.words
    for clause in clauses_in(words)[:-1][:3]:
        if fault.thing and fault.thing in words[: clause.end]:
            break
        if _OF_AN_ORDER.search(plain(clause.of(words))):
            return words[clause.end :].strip()
    return words


def _with_orders_opened(reading: PropertyReading, read: Read) -> PropertyReading:
    """What follows "open a work order for 2A:" is a fault, whatever a model makes of it."""
    openings = list(openings_in(reading.text))
    run_together = [
        fault
        for fault in reading.each(acts.Fault)
        if any(fault.span.start < one.start < fault.span.end for one, _ in openings)
    ]
    reading = reading.without(run_together)
    reading = replace(reading, unread=_in_sentences(reading.unread, reading.text))
    for opening, problem in openings:
        whole = Span(opening.start, problem.end)
        if any(fault.span.overlaps(problem) for fault in reading.each(acts.Fault)):
            whole, forced = opening, []
        else:
            words = problem.of(reading.text)
            like = read("tenant", "", words).each(acts.Fault) or [acts.Fault(span=whole, words="")]
            forced = [replace(like[0], span=whole, words=words, confidence=1.0)]
        kept = (
            act
            for act in reading.acts
            if not (opening if isinstance(act, acts.Fault | acts.Dispatch) else whole).holds(
                act.span
            )
        )
        unread = tuple(span for span in reading.unread if not whole.holds(span))
        reading = replace(reading, acts=(*kept, *forced), unread=unread)
    return reading


def _as_a_tenants_too(reading: PropertyReading, body_at: int, read: Read) -> PropertyReading:
    """The model tells faults apart best in a tenant's mail."""
    faults = reading.each(acts.Fault)
    if not faults:
        return reading
    second = read("tenant", "", reading.text[body_at:])
    theirs = [replace(one, span=one.span.moved(body_at)) for one in second.each(acts.Fault)]
    found: list[PropertyAct] = []
    for act in reading.acts:
        within = [one for one in theirs if one.thing and act.span.holds(one.span)]
        is_several = act in faults and len({one.trade for one in within}) > 1
        found += within if is_several else [act]
    return replace(reading, acts=tuple(found))


def _without_advice(reading: PropertyReading) -> PropertyReading:
    """Words for somebody else may speak of danger, and report none."""
    advice = [act.span for act in reading.each(*_FOR_OTHERS)]

    def is_apart(span: Span) -> bool:
        return not any(one.holds(span) or span.holds(one) for one in advice)

    reports = reading.each(acts.Fault, acts.Alert)
    return replace(
        reading,
        acts=tuple(act for act in reading.acts if act not in reports or is_apart(act.span)),
        signs=tuple(sign for sign in reading.signs if is_apart(sign.span)),
    )


def _in_sentences(spans: Iterable[Span], text: str) -> tuple[Span, ...]:
    return tuple(one.moved(span.start) for span in spans for one in sentences_of(span.of(text)))
