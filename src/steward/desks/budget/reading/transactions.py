"""Finds the transactions that some words pick out: by number, payee, amount, day or description."""

import re
from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from datetime import timedelta
from decimal import Decimal

from steward.desks.budget.acts import Items
from steward.desks.budget.reading.envelopes import envelope_for
from steward.desks.budget.reading.model_hints import is_about
from steward.desks.budget.reading.situation import RECENT, ListedTransaction, Situation
from steward.desks.budget.suggest.merchant_types import Trades
from steward.language.amounts import Amount, find_amounts
from steward.language.names import EVERYDAY_WORDS, find_mentions, is_short_for, keys_of
from steward.language.numbers import CARDINALS, ORDINALS
from steward.language.periods import find_periods
from steward.language.spans import Span
from steward.language.words import any_of, bare, blanked, plain

_NUMBER = rf"\d{{1,2}}|{'|'.join(CARDINALS)}"
_RANGE = re.compile(rf"\b({_NUMBER}) ?(?:-|–|\.\.|to|through|thru) ?#?({_NUMBER})\b(?![.,]\d)")
_PLACE = any_of(rf"(?P<place>\d\d?(?=st|nd|rd|th)|{'|'.join(ORDINALS)})(?:st|nd|rd|th)?")
_COUNTED = any_of(
    rf"(?:first|top|last|bottom|final|other|all|the|those|these) (?P<count>{_NUMBER})"
)
_IS_A_NUMBER = re.compile(r"(?:#|\b(?:number|item|line|no\.?|num|nr)s? )$")
_A_LIMIT = re.compile(r"\b(?:(?P<over>over|above|more than)|under|below|less than) $")
_BEFORE_A_DAY = re.compile(
    r"\b(?:on|from|of|dated|(?:jan|feb|mar|apr|may|ju[nl]|aug|sep|oct|nov|dec)[a-z]*)\.? (?:the )?$"
)
_SEVERAL = any_of(r"both|all|each|every\w*|any\w*|two|three|those|these|stuff|[a-z]{2,}[^s'u]s")
_ONE_ONLY = any_of(r"the|that|this|one")
_FIRST = any_of(r"earl(?:y|ier|iest)|top|older")
_LAST = any_of(r"last|lat(?:er|est)|bottom|final|newer|recent")
_LARGEST = any_of(r"big\w*|larg\w*|expensive|pric\w+|high\w*|dear\w+|huge|giant")
_SMALLEST = any_of(r"small\w*|little|cheap\w*|low\w*|less\w*|tiny")
_IN_TIME = any_of(r"earlier|later")
_A_DAY_BESIDE = any_of(
    r"(?:same|that) (?:day|night|evening)|(?P<before>(?:day|night) before|previous day)"
    r"|(?P<after>(?:day|night) after|next (?:day|morning))"
)
_AND = re.compile(r"\band\b|[,&+]")
_OTHER = any_of(r"other|remaining|rest")
_NAMES_NOTHING = any_of(
    r"(?:one|charge|purchase|transaction|item|line|number|run|trip|visit|payment|dollar|buck|stop"
    r"|list)s?"
)
_A_FEW = 3
_ALIKE, _LEAD = 0.33, 0.05
_ONE_TRADE = 0.3
"""The chance that a description and a payee must have of being of the same trade."""


@dataclass(frozen=True)
class TransactionPicker:
    situation: Situation
    named_before: Sequence[str] = ()
    """Those that the mail has spoken of, which "the other one" is not."""
    last_words: str = ""
    """The words that last named a transaction, even if they were taken back."""

    def pick(self, words: str, story: str = "", may_be_fewer: bool = False) -> Items:
        """A day in the `story` that follows the words tells look-alikes apart."""
        found = self._among(self.situation.listed, words, is_shown=True)
        alike = found.one_of or found.ids * (may_be_fewer and not _SEVERAL.search(plain(words)))
        if alike[1:] and (of_the_day := self._days(plain(story), self.situation.listed)[0]):
            dated = [id_ for id_ in alike if id_ in _ids(of_the_day)]
            found = Items(tuple(dated)) if len(dated) == 1 else found
        if found.unknown and not bare(words).removeprefix("number ").isdigit():
            return self._among(self.situation.recent, words, is_shown=False)
        return found

    def or_older(self, words: str, found: Items) -> Items:
        """In place of what was `found`, if the words point further back than the recent ones."""
        situation, text = self.situation, plain(words)
        shown = _ids(situation.listed)
        if bare(words).isdigit() or any(id_ in shown for id_ in (*found.ids, *found.one_of)):
            return found
        today = situation.letter.written_on
        periods = [period for _, period in find_periods(text, today)]
        if not any(period.first < today - RECENT for period in periods):
            is_of_a_list = situation.context in ("list", "one", "filed")
            if is_of_a_list or not (found.unknown or _payees(text, situation.recent)[0] is None):
                return found
            if not (found.unknown or _payees(text, situation.all_past)[0]):
                return found
        older = self._among(situation.all_past, words, is_shown=False)
        return replace(older, are_old=not set(older.ids) <= set(_ids(situation.recent)))

    def _among(self, listed: Sequence[ListedTransaction], words: str, is_shown: bool) -> Items:
        """Clues of one kind add up, and clues of different kinds narrow each other down."""
        # The "one" of "the twenty five one" is no part of its amount.
        text, unknown = re.sub(r"^(the \S+ \S.*) one$", r"\1", plain(words)), Items(unknown=words)
        by_payee, text = _payees(text, listed)
        by_range, text = _ranges(text, listed)
        is_of_a_group = bool(by_payee or self._days(text, listed)[0])
        place, count, text = self._place_and_count(text, listed, is_of_a_group=is_of_a_group)
        by_day, text = self._days(text, listed)
        by_number, by_cost, text = self._figures(text, listed)
        numbered = by_range + by_number if by_range and by_number else by_range or by_number
        clues = [clue for clue in (by_payee, by_day, numbered, by_cost) if clue is not None]
        described = _describing(text)
        if by_payee is None and not numbered and described:
            by_description = self._described(described, listed) if is_shown else []
            clues += [by_description] if by_description or not (clues or place) else []
        each = [set(_ids(clue)) for clue in clues]
        fitting = [one for one in listed if all(one.charge.key in ids for ids in each)]
        if not clues and 1 < len(at_hand := [one for one in listed if one.is_at_hand]) <= _A_FEW:
            fitting = at_hand  # "The second" is of the few that our mail spoke of.
        group = _payees(plain(self.last_words), listed)[0] or []
        if by_payee is None and not numbered and not _says_several(words, listed):
            # After "Friday's Aldi", "Monday's" is Aldi's too.
            payees = {one.payee for one in listed if one.charge.key in self.named_before[-1:]}
            payees = payees or {one.payee for one in group}
            alike = [one for one in fitting if one.payee in payees]
            has_another = any(one.charge.key not in self.named_before for one in alike)
            goes_on = bool(clues and alike) or (has_another and _compares(text))
            fitting = alike if goes_on and not described else fitting
        if not fitting and by_payee and numbered and _AND.search(text):
            fitting = [*numbered, *by_payee]  # As in "2 and the pharmacy".
        elif not fitting and by_payee and by_payee[1:] and numbered:
            fitting, place = by_payee, [one.number or 0 for one in numbered]  # As in "Aldi 2".
        if place and not clues and len(group) >= max(2, *place):
            # After "the first Aldi" or "both Aldis", "the second" is of those and not of the list.
            if _PLACE.search(plain(self.last_words)) or set(_ids(group)) <= {*self.named_before}:
                fitting = group
            elif group[place[0] - 1] != listed[place[0] - 1]:
                return Items(one_of=_ids([listed[place[0] - 1], group[place[0] - 1]]))
        picked = self._narrowed(fitting, text, place, count, is_shown)
        if not picked or (not clues and picked is fitting) or (not is_shown and not clues):
            return unknown
        is_one = bool(_ONE_ONLY.search(plain(words))) or not is_shown
        is_meant = numbered or count or picked is not fitting or _says_several(words, listed)
        is_in_doubt = len({one.payee for one in picked}) < len(picked) or by_payee is None
        is_one = is_one or not (by_payee or (by_day and not _are_some_at_hand(picked)))
        if len(picked) > 1 and is_one and is_in_doubt and not is_meant:
            likely = [one for one in picked if one.is_at_hand or (not is_shown and one.is_unfiled)]
            if len(likely) != 1:
                return Items(one_of=_ids(picked[-5:]))
            picked = likely
        return Items(_ids(picked))

    def _place_and_count(
        self, text: str, listed: Sequence[ListedTransaction], is_of_a_group: bool
    ) -> tuple[list[int], int | None, str]:
        """In "the second one" and "the last three". "The 14th" is a day, if anything is of it."""
        days, count, places = {one.transaction.date.day for one in listed}, None, []
        counted = _COUNTED.search(text)
        if counted and text[: counted.start()].endswith("of "):  # "The larger of the two" is one.
            text = blanked(text, [Span(*counted.span("count"))])
        elif counted and counted["count"] != "one" and text[counted.end() :][:1] not in (".", "/"):
            is_a_cost = re.match(r" ?(?:dollar|buck|\$|one\b)", text[counted.end() :])
            is_an_article = counted[0].startswith("the ") and not is_of_a_group
            if (n := _number(counted["count"])) <= 9 and not (is_a_cost or is_an_article):
                count, text = n, blanked(text, [Span(*counted.span("count"))])
        for match in _PLACE.finditer(text):
            n, before = _number(match["place"]), text[: match.start()]
            is_dated = bool(_BEFORE_A_DAY.search(before))
            if not (n in days and (is_dated or n > 3)) and n <= len(listed):
                places.append(n)
                text = blanked(text, [Span(*match.span())])
        return places, count, text

    def _days(
        self, text: str, listed: Sequence[ListedTransaction]
    ) -> tuple[list[ListedTransaction] | None, str]:
        # Slashes also part item numbers, as in "2/3", so a day needs a transaction to be of it.
        found = [
            (span, [one for one in listed if period.holds(one.transaction.date)])
            for span, period in find_periods(text, self.situation.letter.written_on)
        ]
        found = [(span, own) for span, own in found if own or "/" not in span.of(text)]
        last = [one for one in listed if one.charge.key in self.named_before[-1:]]
        if last and (beside := _A_DAY_BESIDE.search(text)):
            shift = -1 if beside["before"] else 1 if beside["after"] else 0
            day = last[0].transaction.date + timedelta(days=shift)
            found = [(Span(*beside.span()), [one for one in listed if one.transaction.date == day])]
        fitting = [one for _, own in found for one in own]
        return fitting if found else None, blanked(text, (span for span, _ in found))

    def _figures(
        self, text: str, listed: Sequence[ListedTransaction]
    ) -> tuple[list[ListedTransaction] | None, list[ListedTransaction] | None, str]:
        numbers = {one.number: one for one in listed if one.number}
        text = re.sub(r"(?<![\d.$])(\d\d?)[,/+&](?=\d\d?\b)", r"\1 ", text) if numbers else text
        by_number, by_cost, spans = None, None, []
        for amount in find_amounts(text.replace("#", " "), self.situation.currency):
            is_marked = bool(_IS_A_NUMBER.search(text[: amount.span.start]))
            if amount.typed == "one" and not (
                is_marked or re.match(r"[#(]?one\b(?! \w)|one and", text)
            ):
                continue
            spans.append(amount.span)
            is_a_place = amount.is_bare and not re.search(r"\bthe $", text[: amount.span.start])
            if (limit := _A_LIMIT.search(text[: amount.span.start])) and amount.value:
                spans.append(Span(*limit.span()))
                sign, among = 1 if limit["over"] else -1, listed if by_cost is None else by_cost
                by_cost = [one for one in among if sign * (_cost(one) - amount.value) > 0]
            elif own := _numbered(amount, numbers) if is_a_place or is_marked else None:
                by_number = [*(by_number or ()), *own]
            elif is_marked or (
                is_a_place and numbers and _is_small(amount) and not _costing(amount, listed)
            ):
                return [], None, text
            elif own := _costing(amount, listed) or _nearly(amount, listed):
                by_cost = [*(by_cost or ()), *own]
            else:
                return None, [], text  # A figure that fits nothing may be a part of a split.
        return by_number, by_cost, blanked(text, spans)

    def _described(
        self, words: str, listed: Sequence[ListedTransaction]
    ) -> list[ListedTransaction]:
        """By the memo, by a short form of the payee, by the category, the trade or the meaning."""
        said = set(keys_of(words))
        if by_memo := [one for one in listed if said <= set(keys_of(one.charge.memo))]:
            return by_memo
        if by_name := [one for one in listed if is_short_for(words, one.payee)]:
            return by_name
        categories = list(dict.fromkeys(name for one in listed for name in one.categories))
        if mentions := find_mentions(words, categories):
            return [one for one in listed if set(one.categories) & set(mentions[0].candidates)]
        if by_trade := self._of_the_trade(words, listed):
            return by_trade
        kinds = [f"{one.payee}, {bare(' '.join(one.categories))}" for one in listed]
        likeness = self.situation.model.likeness(words, kinds) or []
        ranked = sorted(set(likeness), reverse=True)
        if ranked and ranked[0] >= _ALIKE and (len(ranked) == 1 or ranked[0] - ranked[1] >= _LEAD):
            return [one for one, near in zip(listed, likeness, strict=True) if near == ranked[0]]
        name = envelope_for(words, categories, self.situation)
        return [one for one in listed if name.envelope in one.categories and not name.is_a_guess]

    def _of_the_trade(
        self, words: str, listed: Sequence[ListedTransaction]
    ) -> list[ListedTransaction]:
        """ "The dinner" and "Luigi's Trattoria" both read as a restaurant."""
        trades = Trades(self.situation.model)
        meant = trades.of(words)
        fits = [
            sum(meant.get(trade, 0) * chance for trade, chance in trades.of(one.payee).items())
            for one in listed
        ]
        bar = max(_ONE_TRADE, max(fits, default=0) / 2)
        return [one for one, fit in zip(listed, fits, strict=True) if fit >= bar]

    def _narrowed(
        self,
        fitting: list[ListedTransaction],
        text: str,
        places: list[int],
        count: int | None,
        is_shown: bool,
    ) -> list[ListedTransaction]:
        """The same list, if the words narrow nothing down."""
        by_cost = sorted(fitting, key=lambda one: abs(one.transaction.amount))
        size = count or 1
        if count and (places == [1] or _FIRST.search(text)):
            return fitting[:count]
        if places:
            return [fitting[n - 1] for n in places if n <= len(fitting)]
        choices: dict[re.Pattern[str], Callable[[], list[ListedTransaction]]] = {
            _SMALLEST: lambda: by_cost[:size],
            _LARGEST: lambda: by_cost[-size:],
            _FIRST: lambda: fitting[:size],
            _LAST: lambda: fitting[-size:],
            _OTHER: lambda: [one for one in fitting if one.charge.key not in self.named_before],
        }
        if _OTHER.search(text) and not (is_shown and self.named_before):
            return [one for one in fitting if not one.is_at_hand] or fitting
        return next((chosen() for form, chosen in choices.items() if form.search(text)), fitting)


def united(parts: Sequence[Items]) -> Items:
    """In "Aldi, the $40 one", the second part narrows the first down."""
    sets = [{*part.ids, *part.one_of} for part in parts]
    parts = [p for p, own in zip(parts, sets, strict=True) if not any(s and s < own for s in sets)]
    ids = tuple(dict.fromkeys(id_ for part in parts for id_ in part.ids))
    doubt = next((part for part in parts if part.one_of or part.unknown), Items())
    return replace(doubt, ids=ids, are_old=any(part.are_old for part in parts))


def _are_some_at_hand(picked: Sequence[ListedTransaction]) -> bool:
    """Under "I filed both Ubers", "Monday's" is one of those, and not all that Monday had."""
    return len({one.is_at_hand for one in picked}) > 1


def _payees(
    text: str, listed: Sequence[ListedTransaction]
) -> tuple[list[ListedTransaction] | None, str]:
    mentions = find_mentions(text, list(dict.fromkeys(one.payee for one in listed)))
    mentions = [one for one in mentions if not _NAMES_NOTHING.fullmatch(one.typed)]
    fitting = [one for one in listed if any(one.payee in m.candidates for m in mentions)]
    spans = [mention.span for mention in mentions]
    for span in list(spans):  # In "two Ubers", the number counts them and is no item's.
        count = re.search(r"([a-z]+) $", text[: span.start])
        if count and CARDINALS.get(count[1]) == len(fitting) > 1:
            spans.append(Span(*count.span(1)))
    return fitting if mentions else None, blanked(text, spans)


def _says_several(words: str, listed: Sequence[ListedTransaction]) -> bool:
    """An s that belongs to a payee's name, or to "Mondays", makes no plural."""
    names = {word for one in listed for word in bare(one.payee).replace("'", "").split()}
    said = (word for word in bare(words).split() if word not in names and "day" not in word)
    return bool(_SEVERAL.search(" ".join(said)))


def _ranges(
    text: str, listed: Sequence[ListedTransaction]
) -> tuple[list[ListedTransaction] | None, str]:
    numbers = {one.number for one in listed}
    ranges = [(m, _number(m[1]), _number(m[2])) for m in _RANGE.finditer(text)]
    ranges = [(m, low, high) for m, low, high in ranges if low < high and {low, high} <= numbers]
    fitting = [one for one in listed for _, low, high in ranges if low <= (one.number or 0) <= high]
    return fitting or None, blanked(text, (Span(*match.span()) for match, _, _ in ranges))


def _numbered(amount: Amount, numbers: dict[int, ListedTransaction]) -> list[ListedTransaction]:
    """Dictation runs "two three" together, which reads as no amount of an item."""
    words = amount.typed.split()
    said = [CARDINALS.get(word) for word in words] if words[1:] else [amount.value]
    is_whole = "." not in amount.typed and all(n in numbers for n in said)
    return [numbers[int(n or 0)] for n in said] if is_whole else []


def _is_small(amount: Amount) -> bool:
    return amount.typed.isdigit() and int(amount.typed) <= 20


def _costing(amount: Amount, listed: Sequence[ListedTransaction]) -> list[ListedTransaction]:
    said = (amount.value, amount.otherwise)
    exactly = [one for one in listed if _cost(one) in said]
    return exactly or [one for one in listed if any(is_about(n, _cost(one)) for n in said)]


def _nearly(amount: Amount, listed: Sequence[ListedTransaction]) -> list[ListedTransaction]:
    """A round figure is a rough one."""
    value = amount.value
    is_round = value is not None and value % 5 == 0
    return [one for one in listed if value and is_round and abs(_cost(one) - value) <= value / 10]


def _cost(listed: ListedTransaction) -> Decimal:
    return abs(listed.transaction.amount).decimal


def _compares(text: str) -> bool:
    """As "the other", "the small one" and "the later one" do."""
    forms = (_OTHER, _LARGEST, _SMALLEST, _IN_TIME)
    return any(form.search(text) for form in forms)


def _describing(text: str) -> str:
    for form in (_FIRST, _LAST, _LARGEST, _SMALLEST, _OTHER, _NAMES_NOTHING):
        text = form.sub("", text)
    words = keys_of(text)
    return " ".join(w for w in words if len(w) > 1 and w not in EVERYDAY_WORDS)


def _number(word: str) -> int:
    return int(word) if word.isdigit() else (CARDINALS | ORDINALS)[word]


def _ids(listed: Sequence[ListedTransaction]) -> tuple[str, ...]:
    return tuple(dict.fromkeys(one.charge.key for one in listed))
