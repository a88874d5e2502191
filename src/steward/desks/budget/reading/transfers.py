"""Reads a clause about moving money."""

from dataclasses import replace
from fractions import Fraction

from steward.desks.budget.acts import End, Name, Sum, Transfer
from steward.desks.budget.engine.plans import PlanMethod
from steward.desks.budget.reading.amounts import as_a_change, paired, sum_before, sum_in
from steward.desks.budget.reading.clause_joining import LIKEWISE
from steward.desks.budget.reading.envelopes import envelope_for, like_its_neighbours
from steward.desks.budget.reading.roles import are_in_a_row
from steward.desks.budget.reading.situation import Situation
from steward.desks.budget.requests import Want
from steward.language.names import find_mentions, keys_of
from steward.language.numbers import CARDINALS, ORDINALS, read_ratio
from steward.language.spans import Span
from steward.language.words import any_of, bare, blanked, plain
from steward.models.labels import Clause, Role

WANTS = {"move": Want.MOVE, "moved": Want.MOVED, "short": Want.FIX, "income": Want.DEPOSIT}
_OVERDUE = 0.8
"""It overrules the due day in the ledger, so it needs more than other manners do."""
_IN_TURN = any_of(r"or|then|otherwise|else")
_ON_TOP = any_of(r"also|too|as well|plus|another|same again|separately|while you\S*")
_OF_THAT = any_of(r"(?:of|from) (?:that|it|there|this)")
_PAY = any_of(r"pay\w*|paid|salary|wages")
_PLACES = ORDINALS | CARDINALS | {"a": 1, "b": 2, "c": 3, "recommended": 1, "recommendation": 1}


def transfer_in(clause: Clause, text: str, situation: Situation) -> Transfer:
    said = plain(clause.span.of(text))
    giving, taking = clause.having("from"), clause.having("to")
    if clause.act == "short" and not clause.having("from", "to", "not"):
        named = find_mentions(clause.span.of(text), situation.letter.names)
        taking = [
            Role("to", one.span.moved(clause.span.start)) for one in named[:1] if not named[1:]
        ]
    givers, takers = (_ends(roles, text, situation) for roles in (giving, taking))
    givers, takers = _whose(givers, takers, situation), _whose(takers, givers, situation)
    if len(situation.looked_up) == 1 and clause.act == "move":
        at_hand = [End(Name(situation.looked_up[0], situation.looked_up))]
        givers = givers or at_hand * bool(takers and _OF_THAT.search(said))
        takers = takers or at_hand * (
            not givers or givers[0].name.candidates != situation.looked_up
        )

    if clause.having("each") and len(clause.having("amount")) == 1:
        givers, takers = (_one_for_each_owner(ends, situation) for ends in (givers, takers))

    def sums(*names: str) -> list[tuple[Span, Sum]]:
        # "Halve" says how several ends share an amount. With one end, it is the amount.
        is_shared = len(givers) > 1 or len(takers) > 1
        roles = [
            role
            for role in clause.having(*names)
            if not (is_shared and read_ratio(role.span.of(text)) == ())
        ]
        return [(role.span, _sum_of(role, clause, text, situation)) for role in roles]

    amounts, total = sums("amount", "left"), next((one for _, one in sums("total")), None)
    if any(one.money for _, one in amounts):
        amounts = [(span, one) for span, one in amounts if not (one.share == 1 and one.times)]
    for span, kept in sums("keep")[:1]:
        all_but = Sum(kept.typed, share=Fraction(1), kept=kept.money) if kept.money else kept
        amounts = [one for one in amounts if one[1].money] or [(span, all_but)]
    is_gathered = len(givers) > 1 and len(takers) <= 1
    ends, roles = (givers, giving) if is_gathered else (takers, taking)
    if clause.having("each") and len(amounts) == 2 and not total:
        # In "30 to Pets and Gifts, 15 each", the first amount is the total.
        (_, whole), (_, part) = amounts
        if part.money and whole.money == part.money * len(ends):
            amounts, total = amounts[1:], whole
    between = plain(text[giving[0].span.end : giving[-1].span.start]) if giving else ""
    is_one_choice = bool(_IN_TURN.search(between))
    apart = "" if are_in_a_row(roles, text) else text[roles[0].span.end : roles[-1].span.start]
    is_for_each = (clause.having("each") and not is_one_choice) or LIKEWISE.search(plain(apart))
    if len(ends) > 1 and len(amounts) == 1 and (is_for_each or amounts[0][1].share == 1):
        ends[:] = [replace(end, sum=amounts[0][1]) for end in ends]
    elif len(roles) == len(ends) > 1 and len(amounts) + bool(total) > 1:
        pairs = paired([span for span, _ in amounts], [role.span for role in roles], text)
        ends[:] = [
            replace(e, sum=amounts[pairs[n]][1]) if n in pairs else e for n, e in enumerate(ends)
        ]
        spare = [one for at, (_, one) in enumerate(amounts) if at not in pairs.values()]
        total = total or next(iter(spare), None)
    elif amounts:
        total = _the_one([one for _, one in amounts], total, is_a_problem=clause.act == "short")
    # Only envelopes that are listed side by side share an amount that nobody divided.
    may_not_share = (
        clause.act == "move"
        and len(giving) != len(taking)
        and any(
            not (are_in_a_row(own, text) or any(end.sum for end in named))
            for own, named in ((taking, takers), (giving * (not is_one_choice), givers))
        )
    )
    taken_back = (role.span.of(text) for role in clause.having("old"))
    has_lost_an_end = (
        situation.context == "new"
        and not (givers and takers)
        and any(find_mentions(words, situation.letter.names) for words in taken_back)
    )
    ways = (
        way for way in (PlanMethod.SHARE, PlanMethod.REROUTE) if clause.chance("manner", way) > 0.5
    )
    return Transfer(
        span=clause.span,
        confidence=clause.confidence,
        want=WANTS.get(clause.act, Want.MOVE),
        givers=tuple(givers),
        takers=tuple(takers),
        total=total,
        level=next((one for _, one in sums("level")), None),
        ruled_out=tuple(end.name for end in _ends(clause.having("not"), text, situation)),
        way=next(ways, None),
        option=option_in(clause, text),
        is_overdue=clause.chance("manner", "overdue") > _OVERDUE,
        is_one_choice=is_one_choice,
        is_vague=clause.chance("doubt", "vague") > 0.5,
        is_further=bool(_ON_TOP.search(said)),
        is_a_part=any(_is_of_the_plan(span, one, text) for span, one in amounts),
        is_reversed=clause.chance("manner", "reverse") > 0.5,
        is_a_guess=clause.is_a_guess
        or has_lost_an_end
        or may_not_share
        or any(
            end.name.is_a_guess and end.name.envelope not in (None, *situation.envelopes_on_offer)
            for end in (*givers, *takers)
        ),
        is_pay=bool(_PAY.search(said)),
    )


def option_in(clause: Clause, text: str) -> int | None:
    """From 0, for "B", "2" or "the second one". It is -1 where the words name no one option."""
    if not (roles := clause.having("option")):
        return None
    words = bare(" ".join(role.span.of(text) for role in roles)).split()
    places = [int(word[0]) if word[0].isdigit() else _PLACES.get(word) for word in words]
    named = {
        n
        for n, word in zip(places, words, strict=True)
        if n and (word != "one" or not any(places[:-1]))
    }
    return named.pop() - 1 if len(named) == 1 else -1


def _sum_of(role: Role, clause: Clause, text: str, situation: Situation) -> Sum:
    standing = blanked(text, [one.span for one in clause.having("old")], ";")
    given = sum_in(role, standing, situation.currency)
    if situation.context == "offer" and not clause.having("to", "from"):
        return as_a_change(given, role, clause, text)
    is_of_a_sum = _OF_THAT.match(plain(text), role.span.end + 1) or _OF_THAT.search(given.typed)
    names_its_giver = any(one.span > role.span for one in clause.having("from"))
    if given.share and is_of_a_sum and names_its_giver:
        # In "they cost 80, so take half of that from Gifts", the half is not of Gifts.
        whole = sum_before(role, standing, situation.currency)
        own, parts = given.share.as_integer_ratio()
        return Sum(given.typed, (whole * own).divided_down(parts)) if whole else given
    return given


def _is_of_the_plan(span: Span, given: Sum, text: str) -> bool:
    """As "10 of it" and "half from Pets" are, while "half of Pets" is of that envelope."""
    said = plain(text)
    if _OF_THAT.match(said, span.end + 1):
        return True
    is_of_a_plan = _OF_THAT.search(span.of(said)) or said.startswith(" from ", span.end)
    return bool(given.share and given.share < 1 and is_of_a_plan)


def _one_for_each_owner(ends: list[End], situation: Situation) -> list[End]:
    """In "10 from each of our treats", a name that fits an envelope of each owner means all."""

    def is_of_each(name: Name) -> bool:
        are_personal = all(situation.owners & set(keys_of(one)) for one in name.candidates)
        return len(name.candidates) > 1 and are_personal

    if not any(is_of_each(end.name) for end in ends):
        return ends
    names = dict.fromkeys(one for end in ends for one in end.name.candidates)
    is_settled = all(end.name.envelope or is_of_each(end.name) for end in ends)
    return [End(Name(one, (one,))) for one in names] if is_settled else ends


def _ends(roles: list[Role], text: str, situation: Situation) -> list[End]:
    names = situation.letter.names
    return [End(envelope_for(role.span.of(text), names, situation)) for role in roles]


def _whose(ends: list[End], others: list[End], situation: Situation) -> list[End]:
    beside = [end.name for end in (*others, *ends)]
    return [replace(end, name=like_its_neighbours(end.name, beside, situation)) for end in ends]


def _the_one(amounts: list[Sum], total: Sum | None, *, is_a_problem: bool) -> Sum:
    """An amount may be said twice. Two that differ leave it unclear, unless the ledger will say."""
    clear = {(one.money, one.share): one for one in amounts if one.money or one.share}
    if len(clear) > 1 and not is_a_problem:
        return Sum(" or ".join(one.typed for one in clear.values()))
    return next(iter(clear.values()), total or amounts[0])
