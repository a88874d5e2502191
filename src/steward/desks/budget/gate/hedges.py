"""What may stand beside a command without putting it in doubt.

There is no end to the ways of saying "not yet", so beside an approval the test runs the other way:
a clause passes only if it is known to be courtesy, assent, a signature or talk of the money itself.
"""

import re

from steward.desks.budget.gate import vocabulary as words
from steward.desks.budget.gate.clauses import Clause
from steward.desks.budget.gate.figures import HOW_MUCH

_CONDITION = (
    r"if|unless|assuming|supposing|pending|provided|providing|[as][so] (?:long|soon) as|subject to"
    r"|whether|until|till|in case|depend\w*|contingent|conditional"
)
_TIME = (
    r"tomorrow|tonight|later|before|after|when|whenever|once|next|schedule|eventually|end of"
    r"|(?:on|for|this|by) (?:the \d\w+|\w+day)|in (?:an?|\d+|two|three|the) (?:few |couple )?"
    r"(?:bit|while|morning|hour|day|week|month)s?"
)
_UNSURE = (
    r"hold(?:ing)?|hang on|kidding|joking|jk|maybe|perhaps|probably|might|unsure|sa(?:ys?|id)"
    r"|wrote|writes"
)
_RETRACTION = (
    r"never ?mind|nvm|cancel\w*|forget|scrap|scratch|strike|abort|ignore|disregard|leave|reject"
    r"|changed? my mind|second thoughts?|accident\w*|mistake|disagree|undo|refuse|stop"
)
_ASKING = r"^(?:what|why|how|which|who|would|should|could|does|is (?:it|that|this))\b"
_DOUBTS_AN_APPROVAL = re.compile(
    rf"\b(?:{_CONDITION}|{_TIME}|{_UNSURE}|{_RETRACTION}|no|not|nope|nah|never|cannot|dont"
    r"|wont|cant|myself|(?:mon|tues|wednes|thurs|fri|satur|sun|pay)day"
    r"|but|though|however|except|without|instead|rather|only|half|actually|meant?|correction|wrong"
    r"|wait|think\w*|decid\w*|discuss\w*|ask|more time|terrible|bad|too \w+|your call|is for"
    r"|already|first|back|check|ha(?:s|ve) to|must|shall|will|would|make it|apply|suggested|example"
    rf"|e g|notes?|quote|told|texted|explain)\b|n't\b|'ll\b|{_ASKING}"
)
_DOUBTS_AN_UNDO = re.compile(
    rf"\b(?:{_CONDITION}|{_TIME}|{_UNSURE}|only|half|of it|not (?:yet|now)|(?:keep|leave) it"
    rf"|(?:don'?t|do not)(?! (?:want|need)))\b|{_ASKING}"
)
_PLEASANTRY = re.compile(
    r"(?:no|not a) (?:problem|worries|rush)|no need to (?:reply|answer)"
    r"|.*\bcan't (?:wait|believe)\b.*|if you are not the intended .*"
    r"|(?:let|tell) (?:me|us) know\b.*|(?:sorry|thanks|thank you) for .*"
    r"|(?:next time|after that|happy|hope|have a|see you|how are you|i was busy"
    r"|(?:when|once) it's done|(?:we|i)(?:'ll| will) (?:try to |have to )?"
    r"(?:be more|do better|cut back|spend less|watch))\b.*"
    r"|ignore my (?:last|previous|earlier) \w+|that was my (?:mistake|fault)|approved"
    r"|(?:thanks|cheers) (?!not?$)\w+|transfer now"
    r"|(?:what a |it's been a )?(?:long|busy|crazy|rough|hectic) (?:day|week|month)"
    r"|(?:i'm |we're |am |just )?(?:heading|running|rushing|off) (?:out|off|home|(?:in)?to .*)"
    r"|(?:talk|speak|chat) (?:to you )?soon|(?:good )?night|love you|take care|gotta (?:go|run)"
    r"|enjoy (?:the|your) \w+|(?:you're|you are|what) a (?:star|legend|lifesaver|gem)|moving on"
    r"|(?:this|that) is the one(?: (?:i|we) want)?|(?:i|we)(?:'ve)? read (?:it|them|all)(?: \w+)?"
    r"|sent from my .*|(?:kind|best|warm) (?:regards|wishes)|sincerely|x+o*|ping|ugh|lol|oh well"
)
_OBJECTION = re.compile(
    rf"\b(?:{_CONDITION}|{_UNSURE}|but|before|don'?t|do not|first|yet|waiting"
    rf"|(?<!the )(?<!'t )wait|paus\w+"
    r"|delay(?:ing)? (?:it|this|that))\b(?! you are not)"
)
_TELL_ME_IF = re.compile(r"(?<=\bknow )(?:if|whether)\b")
_WHO = r"(?:\w+ and i|we both|we|i|he|she|they|\w+)"
_ASSENT = re.compile(
    r"(?:(?:yes|ok|okay|so|and|well|great|good) )*(?:"
    r"(?:(?:that|this|it|all|the (?:plan|first one|transfer)|option [abc])(?:'s| is| all)? )?"
    r"(?:(?:looks?|sounds?|seems?) )?"
    r"(?:right|good|great|fine|best|perfect|sensible|reasonable|fair|works"
    r"|makes (?:the most )?sense"
    r"|(?:like )?a (?:good )?plan|good (?:idea|call|plan|thinking))"
    r"(?: (?:to|for|by|with) (?:me|us))?"
    r"|let'?s (?:do (?:it|this|that)|go(?: with (?:it|this|that))?)|go for it|make it so"
    r"|here you go"
    rf"|(?:(?:i |we )?(?:talked|spoke|checked)(?: it over)? (?:to|with) \w+(?: and | ?$))?(?:{_WHO}"
    r"(?:'s|'m|'re| is| am| are)? (?:agreed?s?|approved?s?|happy|fine|ok|good|on board)"
    r"(?: with (?:it|this|that))?(?: too)?)?|confirmed|agreed)"
)
_OF_SPENDING = re.compile(
    r"\b(?:spen[dt]\w*|bought|buying|costs?|prices?|pricey|expensive|shopping|splurged?)\b"
)
_ANOTHER_REQUEST = re.compile(r"(?:also|and|plus|btw|ps|p s)\b")
_AN_ADVERB = re.compile(r"\w{3,}(?:ally|[bet]ly)")


def is_harmless(clause: Clause) -> bool:
    said = clause.words
    is_pleasant = _PLEASANTRY.fullmatch(said) and not _OBJECTION.search(_TELL_ME_IF.sub("", said))
    return bool(is_pleasant) or (words.is_courtesy(said) and not clause.is_question)


def is_a_signature(clauses: list[Clause], at: int) -> bool:
    """A name or an initial that closes the mail is no choice, and no objection to one either."""
    clause = clauses[at]
    earlier = [c for c in clauses[:at] if not words.GREETING.fullmatch(c.words)]
    is_doubtful = _DOUBTS_AN_APPROVAL.search(clause.words) or _AN_ADVERB.fullmatch(clause.words)
    is_one_word = clause.words.isalpha() and not is_doubtful
    if not (earlier and is_one_word and all(map(is_harmless, clauses[at + 1 :]))):
        return False
    follows_thanks = bool(words.GRATITUDE.search(earlier[-1].words))
    stands_alone = earlier[-1].sentence != clause.sentence
    return follows_thanks or (stands_alone and (clause.looks_like_a_name or len(clause.words) == 1))


def starts_another_request(clause: Clause) -> bool:
    return bool(_ANOTHER_REQUEST.match(clause.words))


def hedges_an_approval(clause: Clause, *, is_apart: bool) -> bool:
    """`is_apart` as in "Also, Rent is due tomorrow", which has times and questions of its own."""
    said = clause.words
    if is_apart:
        takes_it_back = re.search(rf"\b(?:{_RETRACTION}|{_CONDITION}|apply|option|wait)\b", said)
        is_a_request = _is_about_money(said) or HOW_MUCH.search(said) or "always" in said
        return bool(takes_it_back) or not (is_a_request or _ANOTHER_REQUEST.fullmatch(said))
    if clause.is_question or _DOUBTS_AN_APPROVAL.search(said):
        return True
    # "Take it from Dining" repeats the plan. Any other "it" or "that" may be about the order.
    points_back = re.search(r"\b(?:it|that)\b", said) and not words.TO_MOVE.search(said)
    return not (_ASSENT.fullmatch(said) or (_is_about_money(said) and not points_back))


def hedges_an_undo(clause: Clause) -> bool:
    """An undo only restores what was, and comes with all kinds of regret, so less is asked."""
    return clause.is_question or bool(_DOUBTS_AN_UNDO.search(clause.words))


def has_second_thoughts(text: str) -> bool:
    doubts = rf"\b(?:{_UNSURE}|{_RETRACTION}|think|not sure|don'?t|do not|yet)\b"
    return bool(re.search(doubts, words.bare(text)))


def might_hedge(text: str) -> bool:
    """Whether a request beside a yes could be a condition of it."""
    doubts = rf"\b(?:{_CONDITION}|{_UNSURE}|{_RETRACTION}|but|only|not|when|once|after|first)\b|n't"
    return bool(re.search(doubts, words.bare(text)))


def _is_about_money(said: str) -> bool:
    """Whether its names and amounts fit the plan is for the offer to say."""
    moves_it = words.TO_MOVE.search(said) and re.search(r"\b(?:from|out of)\b|\d", said)
    return bool(moves_it or words.TIMING.search(said) or _OF_SPENDING.search(said))
