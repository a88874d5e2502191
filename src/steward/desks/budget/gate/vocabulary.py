"""The words that the gate knows. Patterns are for lower-case text with straight apostrophes."""

import re
import unicodedata
from collections.abc import Iterable
from typing import Protocol

NAME, SUM, PAYEE = "\ue000", "\ue001", "\ue002"
"""Names and amounts are blanked with these, so that "Late Fees" is not late, nor "401k" a sum."""


def any_of(alternatives: str) -> re.Pattern[str]:
    return re.compile(rf"(?<![\w'])(?:{alternatives})(?!\w)")


TIMING = any_of(
    r"short(?:fall|age)?|(?:over|past )?due|late|over ?spen[dt]|overspending|overdrawn|overdraft"
    r"|(?:is|are|'s|went|gone|ran|way|we're) over|over (?:budget|by|on)|behind|negative"
    r"|in the (?:red|hole)|under ?funded|underwater|low|empty|r[au]n(?:ning)? (?:out|dry)"
    r"|out of money|(?:not|n't have|isn't) enough|(?:doesn't|don't|won't) have enough"
    r"|(?:won't|can't|doesn't|cannot) (?:cover|make it|afford)"
    r"|needs? (?:more|money|funding|a top.?up|topping up)|overboard|overdid|(?:burn\w+|gone"
    r"|went) through"
    rf"|(?:hole|gap) in|missing {SUM}+|(?:not sure|doubt|won't|can't)(?: \S+){{0,2}} (?:make"
    rf"|pay|cover)"
    r"|coming up|tomorrow|tonight|deficit|blew|blown|off (?:course|track)"
    r"|(?:in|into|in the|into the) minus|(?:below|under|less than) (?:zero|0)|exceeded|maxed"
    r"|(?:tapped|wiped|cleaned|maxed) out|used up|all gone|drained|depleted|busted|broke|skint"
    r"|spent (?:way |far )?(?:too much|more than)|no(?:thing| money| funds| cash)? left|no money"
    r"|(?:won't|not|isn't) (?:be |fully |quite )?(?:covered|funded)|tight|overshot|overran"
    r"|(?:goes|comes|going|coming) out (?:on|this|next|\w+day)|bounce[ds]?"
    rf"|(?<={SUM} )(?:light|shy|down|under)"
)
OVERDUE = any_of(r"overdue|past due|(?<!always )late|due (?:today|tonight|tomorrow|now)")
_TO_MOVE = (
    r"move|transfer|xfer|shift|send|put|add|take|pull|borrow|swap|reassign|reallocate|shuffle"
    r"|give|use|cover|fund|top up|top off|re-?route|route|redirect|mv|bump|boost|grab|stick|chuck"
    r"|throw|allocate|assign|increase|raise|pinch|steal|raid"
)
TO_MOVE = any_of(rf"{_TO_MOVE}|moving|transferring|shifting")
MOVED = any_of(
    r"moved|transferr?ed|shifted|sent|added|took|(?<!should have )(?<!should've )taken|pulled"
    r"|borrowed|swapped|reassigned"
    r"|reallocated|shuffled|gave|covered|topped up|switched|used(?! up)"
    r"|(?:i|we|i've|we've)(?: have| had)?(?: just| already)? put|(?:did|had to) "
    r"(?:move|transfer|shift)"
    r"|made a transfer|ended up (?:moving|transferring)|already did"
)
WANTED_MOVED = any_of(rf"(?:be|(?:get|want|need|like|have) {SUM}+) (?:moved|transferr?ed)")
NOT_TO_MOVE = any_of(
    rf"(?:don'?t|do not|never|shouldn'?t|won'?t|(?<!why )not|didn'?t|did not|haven'?t)"
    rf"(?: want to| need to| going to| ever| yet)? (?:{_TO_MOVE}|touch|moved)"
)
WISH_TO_FIX = any_of(
    r"fix(?:ed|ing)?|repair|sort (?:it|this|that|things|\w+) out|sort out|rebalance|correct|adjust"
    r"|wrong|(?:is|are|looks?|seems?|'s) off|broken|mess(?:ed(?: \w+)? up)?|(?<!no )problem"
    r"|issue|trouble"
    r"|(?:handle|deal with|take care of|straighten out) (?:it|this|that)|do something|disaster"
    r"|(?:not|n't|isn't|aren't|doesn't|don't) (?:look |seem |quite )?(?:right|add(?:ing)? up)"
    r"|(?:balance|even|straighten|tidy|clean) (?:\w+ ){0,2}(?:out|up)|out of whack|screwed"
    r"|rejig|rearrange|reorgani[sz]e|make it work"
    r"|(?:shuffle|move|shift|juggle) (?:\w+ ){0,2}around"
)
ASKS = re.compile(
    r"\?|(?:^|[.!,]\s)\W*(?:(?:and|also|so|hi|hey|ok|please|pls)\W+)*(?:what|whats|where|how"
    r"|hows|is|are"
    r"|do|does|(?:can|could) (?:you|i|we|u)|show|tell|check|give me|look up|remind me)\b"
    r"|\b(?:wondering|(?:like|want) to know)\b"
)
SCAN = any_of(
    r"scan|(?:any|all|list|show)(?: (?:the|our|me|of|current))* (?:problems|issues)"
    r"|what(?:'s|s| is) (?:short|wrong|overspent)|check (?:everything|all|the budget)"
    r"|(?:run|do) a (?:\w+ )?check|red flags|^\W*everything (?:ok|okay|alright|all right)(?=.*\?)"
    r"|how (?:are we|am i|is the budget|'s the budget|are things|is everything) (?:doing|looking)"
    r"|how(?:'s|s| is) (?:the|our|my) budget|(?:are we|am i|is everything) (?:still )?"
    r"(?:on track|ok|okay|alright|all right|good|covered)(?! (?:to|for|on) (?!th\w+ month))"
    r"|^\W*status(?: report| update)?\W*$"
    r"|(?:anything|anywhere|any envelopes?|which envelopes?)(?: \w+){0,4} "
    r"(?:short|over|overspent|wrong|negative|low|red|worry|know|attention)(?=[^.!]*(?:\?|$))"
)
WHAT_CAN_YOU_DO = any_of(
    r"^\W*(?:(?:please|pls|i need|need|(?:can|could) you) )?help(?: me| us)?(?: please| pls)?\W*$"
    r"|^\W*(?:commands|instructions|options|usage|menu)\W*$|what (?:else )?(?:can|do) you do"
    r"|how (?:does|do) (?:this|it|you) work|how (?:do (?:i|we)|to) use"
    r"|what(?: \w+){0,3} (?:can|should|do) (?:i|we) (?:ask|say|write|send|type)|(?:who"
    r"|what) are you"
)
PAY = any_of(
    r"deposit(?:ed)?|pay ?che(?:ck|que)|salary|wages|(?:got|been|was|were) pa(?:id|yed)"
    r"|(?:my|our|his|her|the|\w+'s) pay|pay ?day"
)
PAY_CAME = any_of(
    r"record|log|enter|came|arrived|landed|hit|is in|received|got|deposited|been paid|was paid"
    rf"|were paid|cleared|(?:was|of) {SUM}+|(?:salary|pay|che(?:ck|que))'s in"
    r"|(?:it's|today is|happy) pay ?day(?! (?:tomorrow|on|soon))|^\W*pay ?day(?: today)?\W*$"
)
PAY_TO_COME = any_of(
    r"when|will|next|until|till|after|before|not|hasn'?t|didn'?t|haven'?t|late|if"
    r"|(?:i|we) paid|security"
)
ROUTING = any_of(r"(?:re-?)?rout(?:e|ing)|redirect|next (?:few )?(?:deposits?|pay ?checks?)")
EACH_DEPOSIT = any_of(r"(?:per|each|every|a) (?:deposit|pay ?che(?:ck|que)|payday)")
RULE = any_of(r"rule|standing|share|from now on|permanent(?:ly)?")
TRANSFER_NOW = any_of(r"transfer|now|move|top.?up")
POOL = any_of(r"unassigned|pool|ready to assign|left ?overs?|anywhere|somewhere|wherever")

_COURTESY = (
    r"ok(?:ay)?|great|perfect|awesome|cool|nice|good|lovely|brilliant|excellent|wonderful|got it"
    r"|have a (?:nice|good|great) \w+|(?:that|it) (?:fixed|did) it|(?:sounds|looks) good to me"
    r"|(?:that's )?(?:good|nice|great|useful|handy) to (?:know|hear)|gotcha|phew|will do|i see"
    r"|understood|noted|all good|(?:that|it)(?:'s| is)? (?:worked|works|helps|great|perfect|all)"
    r"|(?:looks|sounds) good|so much|very much|a lot|a million|again|many|steward|all|and"
    r"|for (?:that|this|the help|your help|the update|the info"
    r"|(?:fix|sort|do|check)ing (?:it|that|this))"
)
_GRATITUDE = (
    r"thanks?(?: you)?|thankyou|thx|thnx|ty|ta|cheers|merci|gracias|danke"
    r"|(?:much )?appreciated?(?: it)?"
)
GRATITUDE = any_of(_GRATITUDE)
THANKS = re.compile(rf"(?:(?:{_COURTESY}) )*(?:{_GRATITUDE})(?: (?:{_COURTESY}|{_GRATITUDE}))*")
ACKNOWLEDGEMENT = re.compile(rf"(?:{_COURTESY})(?: (?:{_COURTESY}))*")
GREETING = re.compile(
    r"(?:hi|hello|hey|dear|good (?:morning|afternoon|evening)|morning)(?: (?:there|steward|all))?"
    r"|steward"
)
_THANKS_FOR = re.compile(rf"(?:(?:{_COURTESY}) )*(?:{_GRATITUDE})(?: so much| a lot)? for ")
_POLITE_QUESTION = re.compile(
    r"\b(?:(?:can|could|would) (?:you|we|u|it come)|(?:how|what) about)\b"
)
ORDINALS = {"first": 1, "second": 2, "third": 3, "fourth": 4, "fifth": 5}
_POLITE_WORDS = (
    "yes",
    "yep",
    "yeah",
    "sure",
    "please",
    "yes please",
    "go ahead",
    "do it",
    "sorry",
    "best",
    "regards",
    "love",
)
_PLAINER = str.maketrans({"’": "'", "‘": "'", "\u00a0": " ", NAME: " ", SUM: " ", PAYEE: " "})

EVERYDAY_WORDS = frozenset(
    """
    a about account after again all already also am amount an and another any anything are around as
    at back balance balances be because been before behind being bill bills bit borrow both bucks
    budget but by came can card cards care case cash cause chance change charge check city close
    come coming could cover covered current date day days deposit did do does doing dollar dollars
    done down due during each else empty enough envelope envelopes even every everything extra few
    fine first fix fixed for friday from fund funds general get gets getting give given gives go
    goes going gone good got great had has have having hello help her here hers his hold holds home
    hope hours house how i if in into is issue it its just keep know last late later least leave
    left less let life like likely little long look looks lost lot low main make making many may
    maybe me mean might misc miss missing monday money month monthly months more morning most move
    moved moves moving much must my need needed needs net never new next night no not note notes
    nothing now of off ok okay old on once one only or order other others our out over own paid part
    party pay paying payment place plan plans please point pretty problem pull put quite rather
    ready really rest right run running said same saturday save saying see seem seems send sent set
    shall share shift shifted short should show since small so some something soon sorry sort spare
    spend spending spent start still stuff such sunday sure take taken taking tell than thank thanks
    that the their them then there these they thing things think this those though thursday time
    times to today tomorrow too took top total transfer tried true try tuesday under until up us use
    used very waiter waiting want wanted was way we wednesday week well went were what when where
    which while who why will with without work would wrong year yes yet you your
    """.split()  # noqa: SIM905 - a list this long reads better as prose
)
"""Never taken for a typo of an envelope's name, or for a short form of one."""


class Span(Protocol):
    @property
    def start(self) -> int: ...

    @property
    def end(self) -> int: ...


def tells_of_trouble(rest: str) -> bool:
    """Three of the timing words do so only beside an envelope's name."""
    return any(m[0] not in ("tonight", "tomorrow", "late") for m in TIMING.finditer(rest))


def blanked(text: str, spans: Iterable[Span], mark: str) -> str:
    for span in spans:
        text = text[: span.start] + mark * (span.end - span.start) + text[span.end :]
    return text


def sentences_in(text: str) -> list[str]:
    """A line break inside a sentence is a client's wrapping, as far as that can be told."""
    unwrapped = re.sub(r"(?<=[^\n]{55})(?<![.!?])\n(?=[^\s\d])", " ", text)
    # A dot after a number may only mark an item of a list, but not after a token or a sum.
    unwrapped = re.sub(
        r"((?i:\b[a-z]\w{8}\d)\.|[$€£]\d[\d,]{0,12}\.(?= [A-Z])) ", "\\1\n", unwrapped
    )
    ends = (
        r"(?<!\b(?:St|Dr|Mr|Ms|Mt|Co|No|no)\.)(?<!\bMrs\.)(?<!\d\.)(?<=[.!?])\s+|(?<=\.\d\d\.) |\n"
    )
    return [sentence.strip() for sentence in re.split(ends, unwrapped) if sentence.strip()]


def is_a_question(text: str) -> bool:
    """As against an order that is politely put."""
    return "?" in text and not _POLITE_QUESTION.search(plain(text))


def option_index(word: str) -> int:
    """From 0, for "b", "2" or "second"."""
    return (ORDINALS.get(word) or "abc".find(word) + 1 or int(word)) - 1


def without_device_line(text: str) -> str:
    return re.sub(r"(?i)\bsent from my \w+\W*$", "", text)


def is_courtesy(said: str) -> bool:
    patterns = (THANKS, ACKNOWLEDGEMENT, GREETING)
    return said in _POLITE_WORDS or any(pattern.fullmatch(said) for pattern in patterns)


def only_thanks(text: str) -> bool:
    """Also "thanks for moving the $80", which asks for nothing."""
    sentences = [bare(part) for part in re.split(r"[.!](?!\d)|\n|,(?!\d)| but | and ", text)]
    thanks = [said for said in sentences if THANKS.fullmatch(said) or _THANKS_FOR.match(said)]
    others = [said for said in sentences if said and said not in thanks]
    is_plain = "?" not in text and not re.search(
        r"(?:is|are|'s) .{0,12}(?:short|over|due|late)", text
    )
    return bool(thanks) and is_plain and all(map(is_courtesy, others))


def signs_in(text: str) -> set[str]:
    """Emoji and their like."""
    return {char for char in text if unicodedata.category(char) == "So" or char in "‼⁉"} - {
        "\ufffc"
    }


def plain(text: str) -> str:
    """Lower case and straight apostrophes, at the same length, so that positions still hold."""
    if text.isascii():
        return text.lower()
    return "".join(char.lower()[0] for char in text).translate(_PLAINER)


def bare(text: str) -> str:
    """Only the words, for matching a short mail as a whole."""
    return " ".join(re.findall(r"[^\W_]+(?:'[^\W_]+)?", plain(text)))
