"""What may stand beside an order that moves money.

There is no end to the ways of saying "not yet", so the test runs the other way: a clause passes
only if all of it fits a form that is known to be harmless. No form has room for words of any other
kind than an envelope, an amount, a due day or a person's name.
"""

import re
from collections.abc import Collection, Sequence
from dataclasses import dataclass

from steward.desks.budget.gate import vocabulary as words
from steward.desks.budget.gate.clauses import Clause
from steward.desks.budget.gate.hedges import could_be_a_name
from steward.desks.budget.gate.names import find_mentions

_IT = r"(?:it|this|that)"
_DAY = r"(?:mon|tues|wednes|thurs|fri|satur|sun)day"
_A_WHILE = r"(?:day|evening|night|week|weekend|month|one)"
_PLEASANTRY = re.compile(
    r"(?:and |oh )?(?:(?:no|not a) (?:problem|worries|rush)|no need to (?:reply|answer)"
    rf"|let (?:me|us) know(?: (?:if|when|once|whether) {_IT}(?: works|(?:'s| is) done))?"
    r"|(?:sorry|apologies) (?:for|about) (?:the|my) "
    r"(?:delay|wait|(?:late|slow|delayed) (?:reply|response|answer))|i was busy"
    r"|(?:(?:many )?thanks|thank you|thx|cheers|(?:(?:i|we) )?(?:really )?appreciate)"
    r"(?: again| so much| very much| a lot| a bunch| a ton| as always| in advance| kindly| mate)*"
    r"(?: (?:for )?(?:(?:all )?(?:the|your) (?:quick |fast )?"
    r"(?:help|heads up|reminder|update|options|reply|answer|work|warning|suggestions?)"
    r"|(?:catching|spotting|flagging|noticing|sorting|fixing|handling|doing|taking care of)"
    rf" {_IT}(?: out)?|letting (?:me|us) know|everything|{_IT}))?"
    r"|(?:good|nice|great) (?:catch|job|work|stuff|one|suggestion)|well done|much obliged"
    r"|(?:i )?(?:only )?just saw this"
    rf"|(?:happy|merry) (?:{_DAY}|christmas|holidays|new year|easter|thanksgiving|weekend)"
    rf"|(?:have a (?:nice|good|great|lovely|wonderful)|enjoy (?:the|your)) {_A_WHILE}"
    r"|(?:i )?hope (?:you(?:'re| are)(?: doing)?|all(?:'s| is)) (?:well|good)"
    rf"|(?:what a |it's been a )?(?:long|busy|crazy|rough|hectic) {_A_WHILE}"
    r"|(?:i'm |we're )?(?:heading|running|off) (?:out|home|to (?:bed|work))|gotta (?:go|run)"
    r"|(?:talk|speak|chat)(?: to you)? soon|see you|(?:good )?night|bye|love you|take care"
    r"|(?:you're|you are|what) (?:a (?:star|legend|lifesaver|gem)|the best)"
    r"|(?:(?:kind|kindest|best|warm|warmest) )+(?:regards|wishes)|all the best|warmly|sincerely"
    r"|x+o*|ping|ugh|oops|oh well|afternoon|evening)"
)
_HOW_ARE_YOU = re.compile(r"how(?: are you(?: doing)?|'s it going)")
_ASSENT = re.compile(
    r"(?:(?:yes|yep|ok|okay|so|and|well|great|good) )*(?:"
    rf"(?:(?:{_IT}|all|the (?:plan|first one|transfer)|option [abc])(?:'s| is| all)? )?"
    r"(?:(?:looks?|sounds?|seems?) )?"
    r"(?:right|good|great|fine|best|perfect|sensible|reasonable|fair|works|ok|okay"
    r"|makes (?:the most )?sense|(?:like )?a (?:good )?plan|good (?:idea|call|plan|thinking))"
    r"(?: (?:to|for|by|with) (?:me|us))?"
    rf"|(?:let'?s|please) (?:do {_IT}(?: one)?|go(?: ahead| with {_IT}(?: one)?)?)|please do"
    r"|go for it|make it so|here(?:'s| is) (?:my|our) (?:answer|choice|pick)"
    rf"|sure thing|go ahead with (?:{_IT}|this one)|that(?:'d| would) be (?:great|good|perfect)"
    r"|here you go|(?:please )?proceed|transfer now|absolutely|definitely|of course|alright"
    r"|(?:this|that) is the one(?: (?:i|we) want)?|(?:i|we)(?:'ve)? read (?:it|them|them all)"
    r"|(?:i |we )?(?:confirm|approve)|confirmed|approved|agreed)"
)
_AGREEMENT = re.compile(
    r"(?:(?:i |we )?(?:talked|spoke|checked)(?: it over)? (?:to|with) (?P<asked>\w+) and )?"
    r"(?:we both|we|i|he|she|they|(?P<who>[^\W\d]+)(?: and i(?: both)?)?)"
    rf"(?: (?:agree[sd]?|approve[sd]?)|(?:'s|'m|'re| is| am| are) (?:happy|on board"
    rf"|(?:fine|ok|good)(?= with)))(?: with {_IT})?(?: too)?"
)
_REGRET = re.compile(
    rf"(?:(?:{_IT} was |(?:i|we) (?:picked|chose) )?(?:the )?wrong (?:one|option|envelope|amount)"
    rf"|(?:{_IT} was |(?:i|we) made )?(?:a|my) (?:mistake|bad|fault)|(?:(?:i|we) )?changed (?:my"
    rf"|our) minds?|(?:i|we) (?:didn't mean (?:to|{_IT})|don't (?:want|need) {_IT}(?: after all)?)"
    rf"|cancel {_IT}|actually|wait|no|hm+|whoops|on second thoughts?)"
)

_ENVELOPE = rf"(?:(?:the|my|our) )?{words.NAME}+(?: envelope)?"
_ENVELOPES = rf"{_ENVELOPE}(?: and {_ENVELOPE})?"
_SUM = r"\d+(?: \d+){0,3}(?: (?:dollars|bucks|usd|euros?|eur|pounds|quid))?"
_LEAD_IN = (
    r"(?:also|and|plus|oh|btw|by the way|separately|unrelated|ps|p s|p|s|one more thing|please|yes)"
)
_DUE = rf"due(?: (?:on |this |next )?(?:today|tomorrow|soon|week|{_DAY}|the \d\d?(?:st|nd|rd|th)))?"
_CAN_YOU = r"(?:(?:can|could|would) you (?:also |please )*)"
_TROUBLE = (
    rf"{_ENVELOPES}(?: s| is| are| came up| went| looks?)(?: (?:also|still|a bit|{_SUM}))*"
    rf" (?:short|over|over budget|overspent|overdue|late|low|empty|negative|in the red|{_DUE})"
    rf"(?: and (?:looks|is) short)?(?: (?:by )?{_SUM})?|{_ENVELOPE} (?:also )?needs {_SUM}"
    rf"|(?:i can't believe )?(?:i|we) (?:overspent|went over)(?: on {_ENVELOPE})?"
    r"|(?:the|my|our) (?:pay ?che(?:ck|que)|salary|deposit) (?:just )?(?:came in|arrived|landed)"
    r"|(?:i|we) (?:just )?got paid(?: today)?"
    rf"|(?:i|we) moved {_SUM} from {_ENVELOPE} to {_ENVELOPE}(?: yesterday| today)?"
)
_MOVE = (
    rf"(?:move|transfer|take|put|add) (?:it|the money|(?:the )?{_SUM})"
    rf"(?: (?:from|out of|to|into|in) {_ENVELOPES}){{1,2}}"
)
_LOOK_UP = (
    r"(?:(?:tell|show|send) (?:me|us) )?(?:"
    r"(?:how much|what)(?:'s|s| is| do (?:i|we) have| have (?:i|we) got)?(?: left| the balance)?"
    rf" (?:in|for|of) {_ENVELOPES}(?: now)?|how(?:'s| is| are) {_ENVELOPES} (?:doing|looking)"
    rf"|(?:how much|what) (?:did|have) (?:i|we) spen[dt] on {_ENVELOPES}(?: this month)?"
    r"|(?:what|which) bills are (?:due|coming up)|(?:an )?overview|(?:all )?(?:the|our) balances)"
)
_TOO = r"(?: (?:too|again|as well|please))?"
_STATED = re.compile(rf"{_LEAD_IN}(?: {_LEAD_IN})*|(?:{_LEAD_IN} )*(?:{_TROUBLE}|{_MOVE}){_TOO}")
_ASKED = re.compile(rf"(?:{_LEAD_IN} )*(?:{_CAN_YOU}?{_LOOK_UP}|{_CAN_YOU}{_MOVE}){_TOO}")
_IN_ITS_PLACE = re.compile(rf"(?:{_LEAD_IN} )*(?:{_MOVE}|use {_ENVELOPES})(?: instead)?")
_LONGEST = 200

_FAMILY = frozenset(("mum", "mom", "mama", "dad", "papa", "gran", "grandma", "grandpa"))
_SIGNS_OFF = words.any_of(r"regards|wishes|best|love|warmly|sincerely|take care")
_GLAD_SIGNS = "👍🙏🙂😊😀😃😄😁☺😘🥰❤♥💙💚💛💜✅✔☑👌🎉💯💪🙌👏🤝✨⭐"
_DOUBTFUL_MARK = re.compile(
    r"…|[:=]'?-?[(/\\|](?![\w/])|;-?\)|(?<!\w):-?[pP]\b|(?<![\w\n?)])[ (]+\?|\(\?|[.!] +\.\."
)


@dataclass(frozen=True, slots=True)
class Asides:
    envelopes: Sequence[str]
    people: Collection[str]
    """The words of the owners' names and addresses, in lower case."""

    def is_harmless(self, clauses: Sequence[Clause], at: int) -> bool:
        """Courtesy, assent or a signature: the mail means the same without it."""
        return self._is_polite(clauses[at]) or self._is_a_signature(clauses, at)

    def is_a_request(self, clause: Clause) -> bool:
        """Whether its names and amounts go with the plan is for the offer to say."""
        said = self._blanked(clause)
        return bool(_ASKED.fullmatch(said) or (clause.is_firm and _STATED.fullmatch(said)))

    def explains_an_undo(self, clause: Clause) -> bool:
        said = self._blanked(clause)
        return bool(_REGRET.fullmatch(said) or _IN_ITS_PLACE.fullmatch(said))

    def is_a_person(self, word: str, clause: Clause) -> bool:
        """For a place where a name is to be expected, as after "thanks"."""
        return self._is_known(word) or (word in clause.capitalised and could_be_a_name(word))

    def has_a_doubtful_mark(self, text: str) -> bool:
        """A face or a sign can take words back, and only the glad ones are known not to."""
        known = {*_GLAD_SIGNS, *"".join(self.envelopes)}
        return bool(words.signs_in(text) - known or _DOUBTFUL_MARK.search(text))

    def _is_polite(self, clause: Clause) -> bool:
        said = clause.words
        if clause.is_question or ".." in clause.end or len(said) > _LONGEST:
            return bool(_HOW_ARE_YOU.fullmatch(said))
        if agreement := _AGREEMENT.fullmatch(said):
            named = filter(None, agreement.group("asked", "who"))
            return all(map(self._is_known, named))
        thanks, _, name = said.rpartition(" ")
        is_signed = words.THANKS.fullmatch(thanks) and self.is_a_person(name, clause)
        return bool(is_signed) or all(map(_is_a_courtesy, said.split(" and ")))

    def _is_a_signature(self, clauses: Sequence[Clause], at: int) -> bool:
        """A name or an initial that closes the mail is no choice, and no objection to one."""
        clause = clauses[at]
        earlier = [c for c in clauses[:at] if not words.GREETING.fullmatch(c.words)]
        if not earlier or clause.is_question:
            return False
        names = [word for word in clause.words.split() if not re.fullmatch("and|x+o*", word)]
        signs_off = words.GRATITUDE.search(earlier[-1].words) or _SIGNS_OFF.fullmatch(
            earlier[-1].words.rpartition(" ")[2]
        )
        is_apart = earlier[-1].sentence != clause.sentence
        if (signs_off or is_apart) and names and all(map(self._is_known, names)):
            return True
        is_last = all(self._is_polite(later) for later in clauses[at + 1 :])
        is_expected = signs_off or clause.follows_a_dash
        return bool(is_last and is_expected and len(names) <= 2) and all(
            self.is_a_person(name, clause) for name in names
        )

    def _is_known(self, word: str) -> bool:
        """An initial, or a short form such as Liz of Elizabeth, counts."""
        is_short = len(word) > 2 and could_be_a_name(word) and any(word in n for n in self.people)
        is_an_initial = len(word) == 1 and word.isalpha() and word not in "abc"
        return word in self.people or word in _FAMILY or is_short or is_an_initial

    def _blanked(self, clause: Clause) -> str:
        said = clause.words if len(clause.words) <= _LONGEST else ""
        return words.blanked(said, find_mentions(said, self.envelopes), words.NAME)


def _is_a_courtesy(said: str) -> bool:
    return bool(words.is_courtesy(said) or _PLEASANTRY.fullmatch(said) or _ASSENT.fullmatch(said))
