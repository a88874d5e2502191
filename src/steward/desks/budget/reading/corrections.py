"""Reads a correction that leans on the confirmation which it answers."""

from dataclasses import replace

from steward.core.reading import Act
from steward.desks.budget.acts import File, Items, Split, Undo
from steward.desks.budget.reading.clause_joining import A_SLIP, LIKEWISE
from steward.desks.budget.reading.situation import ListedTransaction, Situation
from steward.desks.budget.splits import SplitPart
from steward.language.words import any_of, bare

_FEWER = any_of(r"only|just")


def about_the_last(filing: File, situation: Situation) -> File:
    """An envelope alone replaces the one that the writer has just chosen, if there is only one."""
    chosen = _just_chosen(situation)
    is_one_choice = len({name for one in chosen for name in one.categories}) == 1
    is_bare = len(filing.split.parts) == 1 and not (filing.split.parts[0].amount or filing.memo)
    if not (is_one_choice and is_bare) or filing.ruled_out:
        return filing
    return replace(filing, items=Items(tuple(one.charge.key for one in chosen)))


def following_the_last(
    filing: File, taken_back: Items, words: str, situation: Situation
) -> list[Act]:
    """A filing that names no envelope may mean the one that our confirmation named.

    "Same for 4" adds a transaction. "4, not 3" and "I meant 4" put one in the place of another.
    "Only 4" takes the others back.
    """
    if filing.split != Split() or filing.ruled_out:
        return [filing]
    filed = _just_filed(situation)
    meant = [one for one in situation.listed if one.charge.key in filing.items.ids]
    chosen = [one for one in filed if one.charge.key in taken_back.ids and one not in meant]
    chosen = chosen or _just_chosen(situation) or filed
    names = {name for one in chosen for name in one.categories}
    if len(names) != 1:
        return [filing]
    again = replace(filing, split=Split((SplitPart(names.pop()),)))
    if LIKEWISE.search(bare(words)):
        return [again]
    wrong = [one for one in chosen if one not in meant]
    is_a_slip = taken_back.ids or A_SLIP.search(bare(words))
    if _FEWER.search(bare(words)) and meant and len(meant) + len(wrong) == len(chosen):
        return [_put_back(one, filing, len(filed) > len(chosen)) for one in wrong] or [filing]
    if not (is_a_slip and len(meant) == len(chosen) == len(wrong)):
        return [filing]
    were_all_filed = all(one in filed for one in meant)
    return [again, *(_put_back(one, filing, were_all_filed) for one in wrong)]


def _just_filed(situation: Situation) -> list[ListedTransaction]:
    return [one for one in situation.listed if one.is_at_hand and not one.is_unfiled]


def _just_chosen(situation: Situation) -> list[ListedTransaction]:
    """Those that an owner filed under another envelope than the one proposed."""
    filed = (one for one in _just_filed(situation) if one.charge.filed_by)
    return [one for one in filed if one.categories != _proposed(one)]


def _put_back(wrong: ListedTransaction, filing: File, were_all_filed: bool) -> Act:
    """The transaction gets what the writer had said of the one that they mistook it for."""
    items, proposed = Items((wrong.charge.key,)), _proposed(wrong)
    if were_all_filed and len(proposed) == 1:
        return replace(filing, items=items, split=Split((SplitPart(proposed[0]),)), memo="")
    return Undo(
        span=filing.span, confidence=filing.confidence, items=items, is_plain=filing.is_sure
    )


def _proposed(listed: ListedTransaction) -> list[str]:
    proposal = listed.charge.proposal
    return [line.category for line in proposal.lines] if proposal else []
