"""All that an owner's mail can do. The reader makes these, and the desk sees no more."""

from dataclasses import dataclass, field
from enum import Enum, auto
from fractions import Fraction

from steward.core.money import Money
from steward.core.reading import Act
from steward.desks.budget.engine.plans import PlanMethod
from steward.desks.budget.questions.question import BudgetQuestion
from steward.desks.budget.receipts.receipt import Receipt
from steward.desks.budget.requests import Modifiers, Want
from steward.desks.budget.splits import Parts
from steward.desks.budget.updates import Update


@dataclass(frozen=True, slots=True)
class Name:
    """Words that stand for an envelope."""

    typed: str
    candidates: tuple[str, ...]
    """None if there is no such envelope, and several if the words fit several."""
    is_a_guess: bool = False
    """It was found by a likeness of meaning that is too slight to act on unasked."""
    is_the_pool: bool = False

    @property
    def envelope(self) -> str | None:
        return self.candidates[0] if len(self.candidates) == 1 else None

    @property
    def label(self) -> str:
        """How it stands in a request, where quotation marks show that it is in doubt."""
        return self.envelope or f'"{self.typed}"'


@dataclass(frozen=True, slots=True)
class Sum:
    """An amount or a share. With neither, the words could not be read as one."""

    typed: str
    money: Money | None = None
    share: Fraction | None = None
    is_the_rest: bool = False
    kept: Money | None = None
    """What is to stay behind, where the share is all that an envelope has."""
    times: int | None = None
    plus: Money | None = None
    """These two size it against an earlier amount, as "twice that" and "ten less" do."""

    def against(self, earlier: Money) -> "Sum":
        if self.times is None:
            return self
        money = earlier * self.times + (self.plus or earlier.zero)
        return Sum(self.typed, money if money.minor > 0 else None)

    @property
    def is_unclear(self) -> bool:
        return self.money is None and self.share is None and not self.is_the_rest


@dataclass(frozen=True, slots=True)
class End:
    """An envelope that gives or takes, and its own amount if it has one."""

    name: Name
    sum: Sum | None = None


@dataclass(frozen=True, slots=True)
class Items:
    """The transactions that a clause is about, by their ids. It may name none."""

    ids: tuple[str, ...] = ()
    is_all: bool = False
    is_the_rest: bool = False
    excepted: tuple[str, ...] = ()
    one_of: tuple[str, ...] = ()
    """The words fit each of these, and mean only one."""
    unknown: str | None = None
    """Words that fit no transaction."""
    are_old: bool = False
    """They were found among all past transactions, so a change to them is read back first."""

    def __bool__(self) -> bool:
        return bool(self.ids or self.is_sweeping or self.excepted or self.one_of or self.unknown)

    @property
    def is_sweeping(self) -> bool:
        return self.is_all or self.is_the_rest

    @property
    def names_any(self) -> bool:
        return bool(self.ids or self.one_of or self.unknown)


@dataclass(frozen=True, kw_only=True)
class AboutItems(Act):
    items: Items = field(default_factory=Items)


@dataclass(frozen=True, kw_only=True)
class Transfer(Act):
    """A move that is asked for or was made, an envelope that is short, or money that came in."""

    want: Want
    givers: tuple[End, ...] = ()
    takers: tuple[End, ...] = ()
    total: Sum | None = None
    level: Sum | None = None
    ruled_out: tuple[Name, ...] = ()
    way: PlanMethod | None = None
    option: int | None = None
    """From 0, of the options or the choices that it answers."""
    is_overdue: bool = False
    is_one_choice: bool = False
    """Its givers are to be tried in turn."""
    is_vague: bool = False
    is_further: bool = False
    """It says that it comes on top of the plan in its thread."""
    is_a_part: bool = False
    """It says that its amount is a part of the plan in its thread."""
    is_reversed: bool = False
    """It says that the plan in its thread runs the wrong way round."""
    is_pay: bool = False
    is_a_guess: bool = False


@dataclass(frozen=True, kw_only=True)
class Agree(AboutItems):
    is_plain: bool = False
    """Nothing anywhere in the mail casts doubt on it, so it can grant consent."""
    is_sure: bool = True
    """Its own words are firm, which is enough for a filing."""
    is_exact: bool = False
    only_nods: bool = False
    """As "ok", which may only mean that our mail was read."""
    option: int | None = None
    repeats: Transfer | None = None
    """The envelopes and amounts that it names."""
    memo: str = ""

    @property
    def needs_the_whole(self) -> bool:
        return not self.items.ids


@dataclass(frozen=True, kw_only=True)
class Apply(Act):
    letter: str
    token: str | None
    is_plain: bool

    @property
    def needs_the_whole(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class Modify(Act):
    modifiers: Modifiers = field(default_factory=Modifiers)
    token: str | None = None
    misread: str | None = None
    """The key of a modifier whose value made no sense."""


@dataclass(frozen=True, kw_only=True)
class Refuse(AboutItems):
    token: str | None = None
    calls_off: bool = False
    """As "cancel", which needs no question before it."""


@dataclass(frozen=True, kw_only=True)
class Hedge(Act):
    pass


@dataclass(frozen=True, kw_only=True)
class Undo(AboutItems):
    token: str | None = None
    is_plain: bool = True
    """Not so "undo the rent", which its thread may not be about."""

    @property
    def needs_the_whole(self) -> bool:
        return not self.items.ids


@dataclass(frozen=True, slots=True)
class Split:
    """Where a transaction is to go: under one envelope, or divided among several."""

    parts: Parts = ()
    ratio: tuple[int, ...] | None = None
    """Weights for more envelopes than were named, as in "50/50 with gifts"."""
    doubt: Name | None = None
    is_undivided: bool = False
    """It names several envelopes, and not how much goes to each."""


@dataclass(frozen=True, kw_only=True)
class File(AboutItems):
    split: Split = field(default_factory=Split)
    ruled_out: tuple[str, ...] = ()
    memo: str = ""
    is_sure: bool = True
    is_for_each: bool = False
    """Its amounts count for each of its items."""

    @property
    def needs_the_whole(self) -> bool:
        return self.items.is_sweeping


@dataclass(frozen=True, kw_only=True)
class Hold(AboutItems):
    pass


@dataclass(frozen=True, kw_only=True)
class Query(AboutItems):
    """It asks what a transaction was, or disputes it."""


@dataclass(frozen=True, kw_only=True)
class Dismiss(AboutItems):
    @property
    def needs_the_whole(self) -> bool:
        return not self.items.ids


@dataclass(frozen=True, kw_only=True)
class Settle(Act):
    """Which stands, where an edit in the ledger conflicts with a mail."""

    keeps_the_ledgers: bool


@dataclass(frozen=True, kw_only=True)
class Wish(AboutItems):
    """For a standing rule. With no payee and no items, it is about its thread."""

    payees: tuple[str, ...] = ()
    split: Split = field(default_factory=Split)
    for_inflows: bool = False
    has_a_condition: bool = False


@dataclass(frozen=True, kw_only=True)
class Stop(AboutItems):
    """Ends standing rules."""

    payees: tuple[str, ...] = ()
    categories: tuple[str, ...] = ()


@dataclass(frozen=True, kw_only=True)
class AskUpdate(Act):
    """Asks for a change to the household, which is read back."""

    update: Update


class CommandName(Enum):
    PING = auto()
    HELP = auto()
    THANKS = auto()
    LIST_UNFILED = auto()
    LIST_RULES = auto()
    PAUSE = auto()
    RESUME = auto()


@dataclass(frozen=True, kw_only=True)
class Command(Act):
    order: CommandName

    @property
    def needs_the_whole(self) -> bool:
        return self.order is CommandName.RESUME

    @property
    def changes_nothing(self) -> bool:
        return self.order not in (CommandName.PAUSE, CommandName.RESUME)


@dataclass(frozen=True, kw_only=True)
class Ask(Act):
    question: BudgetQuestion
    repeats: bool = False
    """It is the question in its thread again, with another subject or period."""

    @property
    def changes_nothing(self) -> bool:
        return True


@dataclass(frozen=True, kw_only=True)
class Forward(Act):
    receipt: Receipt | None
    """None if what was forwarded is no receipt."""
