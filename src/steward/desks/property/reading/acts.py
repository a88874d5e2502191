"""What a mail to a landlord can do. The words in an act are there to be quoted or resolved."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from enum import StrEnum
from typing import Literal, TypeVar

from steward.core import reading
from steward.desks.property.conditions import Condition
from steward.desks.property.directory import Trade
from steward.language.consent import CERTAIN, Verdict, has_a_hedge
from steward.language.spans import Span

_SURE_OF_A_CLAUSE, _SURE_OF_THE_MAIL = 0.6, 0.85


@dataclass(frozen=True, kw_only=True)
class PropertyAct(reading.Act):
    words: str

    @property
    def changes_nothing(self) -> bool:
        return isinstance(self, AsksBalance | Aside | Help | Question | Seek | Status)


class _Final(PropertyAct):
    """It ends something, so nothing unread may stand beside it."""

    @property
    def needs_the_whole(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class Yes(_Final):
    is_a_nod: bool = False
    """It is no more than "ok" or "great", which may only acknowledge."""


class No(PropertyAct):
    pass


class Hedge(PropertyAct):
    """A condition or a doubt."""


class Other(PropertyAct):
    """Something for a person."""


@dataclass(frozen=True, kw_only=True)
class OfAThing(PropertyAct):
    thing: str = ""
    trade: Trade | None = None


@dataclass(frozen=True, kw_only=True)
class Fault(OfAThing):
    trade: Trade = Trade.GENERAL
    is_common: bool = False
    """It is in a place that is nobody's home."""
    who: str = ""
    """Whom staff want sent, if they say so in the same breath."""


class Detail(PropertyAct):
    """More about a fault that was named before."""


class Alert(PropertyAct):
    """Danger that is no work for a contractor."""


@dataclass(frozen=True, kw_only=True)
class Access(PropertyAct):
    may_enter: bool | None = None
    """None where it only gives hours, a number, pets or the way in."""


class Fixed(OfAThing, _Final):
    """From staff, it is also the order to close."""


@dataclass(frozen=True, kw_only=True)
class Unfixed(OfAThing):
    """From staff, it is also the order to reopen."""

    is_worse: bool = False
    is_partly: bool = False
    """It is half mended, or somebody came in vain or failed to come."""


class Status(OfAThing):
    """It asks how a repair stands, or when a visit or a tour is."""


@dataclass(frozen=True, kw_only=True)
class Time(OfAThing):
    wanted: tuple[str, ...] = ()
    """Each a day and a time, or words that pick an offered one."""
    ruled_out: tuple[str, ...] = ()
    is_now: bool = False
    is_unsure: bool = False
    who: str = ""


@dataclass(frozen=True, kw_only=True)
class Cannot(PropertyAct):
    ruled_out: tuple[str, ...] = ()


class Decline(OfAThing, _Final):
    pass


class Price(PropertyAct):
    pass


class Invoice(PropertyAct):
    pass


class Prepare(PropertyAct):
    """A contractor's instruction for the tenant."""


@dataclass(frozen=True, kw_only=True)
class Seek(PropertyAct):
    needs: tuple[str, ...] = ()


class WantsTour(PropertyAct):
    """It names no time."""


@dataclass(frozen=True, kw_only=True)
class Cancel(_Final):
    who: str = ""


class Leave(PropertyAct):
    """A tenant gives notice or will not renew, or a renter has stopped looking."""


@dataclass(frozen=True, kw_only=True)
class Question(PropertyAct):
    about: tuple[str, ...] = ()
    is_for_address: bool = False


@dataclass(frozen=True, kw_only=True)
class AsksBalance(PropertyAct):
    of: Literal["balance", "rent", "terms"] = "balance"


class MoneyTrouble(PropertyAct):
    """It disputes a charge, asks for time or terms, or bargains."""


class Paid(PropertyAct):
    pass


@dataclass(frozen=True, kw_only=True)
class Renew(PropertyAct):
    terms: tuple[str, ...] = ()
    ruled_out: tuple[str, ...] = ()
    is_choice: bool = False


class Complaint(PropertyAct):
    pass


class Outside(PropertyAct):
    """The business of an applicant, a co-signer, a former tenant or a third party."""


class Legal(PropertyAct):
    """A notice from a city, a court or a lawyer."""


@dataclass(frozen=True, kw_only=True)
class Answer(_Final):
    """Staff's words for the asker."""

    is_indirect: bool = False
    is_put_off: bool = False
    is_doubtful: bool = False
    """Its writer is asked before it is sent."""


class Aside(PropertyAct):
    """Staff's words for Steward or a colleague."""


@dataclass(frozen=True, kw_only=True)
class PassOn(_Final):
    who: str = ""
    message: str = ""
    is_dictated: bool = False
    is_doubtful: bool = False


@dataclass(frozen=True, kw_only=True)
class Dispatch(PropertyAct):
    who: str = ""
    ruled_out: tuple[str, ...] = ()


class Mine(PropertyAct):
    """The colleague deals with it, or wants nothing done."""


@dataclass(frozen=True, kw_only=True)
class Policy(PropertyAct):
    about: str = ""
    answer: str = ""
    question: str = ""


@dataclass(frozen=True, kw_only=True)
class Forget(PropertyAct):
    """A taught policy is to be dropped."""

    about: str


class Help(PropertyAct):
    pass


class Amendable(StrEnum):
    LET = "let"
    FREE = "free"
    RENT = "rent"
    VENDOR = "vendor"
    VISIT = "visit"
    NO_TOURS = "no_tours"
    TOURS_AGAIN = "tours_again"


@dataclass(frozen=True, kw_only=True)
class Amend(_Final):
    """Staff's word that something in the records has changed."""

    what: Amendable
    is_exact: bool = False
    is_sure: bool = False


class AsksArrears(PropertyAct):
    """Staff ask who is behind on rent."""


@dataclass(frozen=True, kw_only=True)
class SwitchOutreach(PropertyAct):
    kind: str
    is_on: bool


@dataclass(frozen=True, kw_only=True)
class Spare(PropertyAct):
    """Somebody is to get no reminders or offers."""

    who: str


@dataclass(frozen=True, slots=True)
class Sign:
    """What makes a mail more than routine."""

    condition: Condition
    span: Span
    is_an_intruder: bool = False


A = TypeVar("A", bound=PropertyAct)


@dataclass(frozen=True)
class PropertyReading(reading.Reading[PropertyAct]):
    kinds: Mapping[str, float] = field(default_factory=dict)
    """The chance of each kind of mail. It is empty where no model read it."""
    signs: tuple[Sign, ...] = ()
    """The gravest first."""
    is_courteous: bool = False
    """It gives thanks, or is plainly no more than a remark."""
    summary: Sequence[float] = field(default=(), compare=False)

    @property
    def kind(self) -> str:
        return max(self.kinds, key=self.kinds.__getitem__, default="unclear")

    @property
    def is_small_talk(self) -> bool:
        return not (self.acts or self.unread or self.held)

    @property
    def verdict(self) -> Verdict:
        """As an answer to a read-back. A yes with anything else beside it is no yes."""
        if self.acts and isinstance(self.acts[-1], No) and "?" not in self.acts[-1].words:
            return Verdict.NO
        is_plain = not (self.unread or self.held or has_a_hedge(self.text)) and all(
            isinstance(act, Yes) and act.confidence >= CERTAIN for act in self.acts
        )
        return Verdict.YES if self.acts and is_plain else Verdict.UNCLEAR

    def chance_of(self, *kinds: str) -> float:
        return sum(self.kinds.get(kind, 0) for kind in kinds)

    def is_doubtful(self, kind: str) -> bool:
        """Whether the model is sure neither of any clause nor of the mail as a whole."""
        surest = max((act.confidence for act in self.acts), default=1.0)
        return surest < _SURE_OF_A_CLAUSE and self.chance_of(kind) < _SURE_OF_THE_MAIL

    def each(self, *types: type[A]) -> list[A]:
        return [act for act in self.acts if isinstance(act, types)]

    def has(self, *types: type[PropertyAct]) -> bool:
        return bool(self.each(*types))

    def conditions_of(self, *acts: PropertyAct) -> frozenset[Condition]:
        shown = (one for one in self.signs if any(one.span.overlaps(act.span) for act in acts))
        has_pests = any(isinstance(act, Fault) and act.trade is Trade.PEST for act in acts)
        return frozenset([*(sign.condition for sign in shown), *[Condition.PESTS] * has_pests])
