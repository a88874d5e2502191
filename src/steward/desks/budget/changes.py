"""A change to a budget: what a plan proposes and a ledger writes."""

from dataclasses import dataclass, replace
from datetime import date

from steward.core.money import Money
from steward.desks.budget.envelopes import POOL, Budget, Place, Reroute


@dataclass(frozen=True, slots=True)
class Move:
    source: Place
    target: Place
    amount: Money
    already_made: bool = False
    """A person made it elsewhere, and the ledger is only catching up."""


@dataclass(frozen=True, slots=True)
class Credit:
    """Money from outside the budget."""

    place: Place
    amount: Money


@dataclass(frozen=True, slots=True)
class NewShare:
    name: str
    before: Money
    after: Money


@dataclass(frozen=True, slots=True)
class Payday:
    before: date | None
    after: date | None

    def following(self, last_paid: date | None) -> date | None:
        """Where other pay was recorded meanwhile, the later day stands."""
        if last_paid == self.before:
            return self.after
        return max(filter(None, (last_paid, self.after)), default=None)


@dataclass(frozen=True, slots=True)
class Change:
    moves: tuple[Move, ...] = ()
    credits: tuple[Credit, ...] = ()
    shares: tuple[NewShare, ...] = ()
    start: tuple[Reroute, ...] = ()
    stop: tuple[Reroute, ...] = ()
    payday: Payday | None = None

    def __bool__(self) -> bool:
        return bool(self.moves or self.credits or self.shares or self.start or self.stop)

    def __add__(self, other: "Change") -> "Change":
        return Change(
            self.moves + other.moves,
            self.credits + other.credits,
            self.shares + other.shares,
            self.start + other.start,
            self.stop + other.stop,
            other.payday or self.payday,
        )

    @property
    def paid(self) -> list[Place]:
        """The places whose balance it changes, receivers first."""
        places = [move.target for move in self.moves] + [move.source for move in self.moves]
        return list(dict.fromkeys(places + [credit.place for credit in self.credits]))

    @property
    def places(self) -> list[Place]:
        ends = [end for way in self.start + self.stop for end in (way.target, way.source)]
        return list(dict.fromkeys([*self.paid, *(share.name for share in self.shares), *ends]))

    @property
    def givers(self) -> list[Place]:
        """The places that it takes from, now or out of their deposits."""
        givers = [move.source for move in self.moves]
        givers += [share.name for share in self.shares if share.after < share.before]
        if not self.credits:  # A deposit only carries on reroutes that were approved earlier.
            givers += [reroute.source for reroute in self.start]
        return list(dict.fromkeys(givers))

    def moved_to(self, place: Place) -> int:
        """In minor units."""
        return sum(move.amount.minor for move in self.moves if move.target == place)

    def reversed(self) -> "Change":
        return Change(
            tuple(Move(move.target, move.source, move.amount) for move in self.moves),
            tuple(Credit(credit.place, -credit.amount) for credit in self.credits),
            tuple(NewShare(share.name, share.after, share.before) for share in self.shares),
            start=self.stop,
            stop=self.start,
            payday=self.payday and Payday(self.payday.after, self.payday.before),
        )

    def fits(self, budget: Budget) -> bool:
        """Whether all that it names is there, as it expects to find it."""
        return (
            all(place in budget for place in self.places)
            and all(budget[share.name].share == share.before for share in self.shares)
            and all(reroute in budget.reroutes for reroute in self.stop)
        )

    def made_on(self, budget: Budget) -> Budget:
        balances = {place: budget.balance(place) for place in (POOL, *self.paid)}
        for move in self.moves:
            balances[move.source] -= move.amount
            balances[move.target] += move.amount
        for credit in self.credits:
            balances[credit.place] += credit.amount
        shares = {share.name: share.after for share in self.shares}
        envelopes = tuple(
            replace(e, balance=balances.get(e.name, e.balance), share=shares.get(e.name, e.share))
            if e.name in balances or e.name in shares
            else e
            for e in budget.envelopes
        )
        kept = tuple(reroute for reroute in budget.reroutes if reroute not in self.stop)
        last_paid = self.payday.following(budget.last_paid) if self.payday else budget.last_paid
        return Budget(envelopes, balances[POOL], kept + self.start, last_paid, budget.pool_name)

    def sees_the_same_in(self, one: Budget, other: Budget) -> bool:
        """Whether two readings of a budget agree on all the money that this change touches."""
        return one.reroutes == other.reroutes and all(
            place in other
            and one.balance(place) == other.balance(place)
            and (place is None or one[place].share == other[place].share)
            for place in self.places
        )
