"""Turns the acts of a reply to a sheet into a job: instructions, and at most one question."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.reading import Act
from steward.core.wording import listed
from steward.desks.budget import acts
from steward.desks.budget.acts import AboutItems, Agree, File, Hold, Items, Refuse, Split, Undo
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.triage import wording
from steward.desks.budget.triage.charges import UNFILED
from steward.desks.budget.triage.interpreter import Interpretation, Interpreter
from steward.desks.budget.triage.states import Job, Sheet, SheetItem


class Answering:
    """One for each reply."""

    def __init__(self, sheet: Sheet, letter: OwnerMail) -> None:
        self._sheet, self._letter = sheet, letter
        self._charges = sheet.charges(letter.view)
        self._numbers = {sheet[number].id: number for number in self._charges}
        self._asked = [number for number in self._charges if sheet[number].is_asked]
        self._reported = [number for number in self._charges if sheet[number].is_reported]
        self._meanings: dict[int, Interpretation] = {}
        self._question: str | None = None
        self._asked_again: list[int] = []
        self._wild: list[int] = []
        self._waiting: File | None = None
        self._choices: list[int] = []

    def job_for(self, firm: Sequence[Act], held: Sequence[Act]) -> Job:
        """Of two acts about one item the later counts, and one that names it beats "the rest"."""
        is_hedged = any(isinstance(act, acts.Hedge) for act in firm)
        said = sorted((*firm, *held), key=lambda act: act.span)
        leading = [act for act in said if _leads_in(act, said)]
        # "OK, skip 2" may mean that the others are fine, so that is asked.
        nods = [act for act in leading if isinstance(act, Agree) and len(self._asked) > 1]
        said = [act for act in said if not (isinstance(act, acts.Hedge) or act in leading)]
        said, held = [*nods, *said], [*nods, *held]
        before: list[int] = []
        sweeps: list[AboutItems] = []
        for act in said:
            if isinstance(act, AboutItems) and self._is_a_sweep(act, before):
                sweeps.append(act)
                before = [self._numbers[id_] for id_ in act.items.excepted]
            else:
                before = self._meant_by(act, before)
                is_doubted = act in held or (is_hedged and not _items_of(act).names_any)
                self._take(act, before, is_doubted=is_doubted)
        for act in sorted(sweeps, key=lambda act: (not isinstance(act, Hold), -act.span.start)):
            self._sweep(act, is_doubted=is_hedged or act in held or self._question is not None)
        if not said and len(self._asked) == 1:
            self._take(None, self._asked, is_doubted=True)
        elif (
            not said
            and is_hedged
            and (
                offered := [
                    n
                    for n in self._asked
                    if self._sheet[n].proposed and not self._sheet[n].is_a_wild_guess
                ]
            )
        ):
            self._ask_to_confirm(offered)
        elif not said and self._asked and not is_hedged:
            self._ask_which()
        self._ask_what_went_unanswered(said)
        return self._job()

    def _ask_what_went_unanswered(self, said: Sequence[Act]) -> None:
        """A yes that filed nothing, in this mail or the one before, must not seem to have."""
        meanings = self._meanings.values()
        if any(meaning.question for meaning in meanings):
            return
        numbers: Sequence[int] = self._sheet.unconfirmed
        if not any(meaning.instruction for meaning in meanings):
            agreements = [act for act in said if isinstance(act, Agree)]
            # Under a confirmation, a yes that is more than a nod may be for those still open.
            may_be_more = any(not (act.only_nods or act.items.ids) for act in agreements)
            numbers = (self._asked or list(self._charges) * may_be_more) * bool(agreements)
        unfiled = [n for n, charge in self._charges.items() if charge.stage in UNFILED]
        left = [n for n in numbers if n in unfiled and n not in (*self._meanings, *self._wild)]
        if left := [number for number in left if self._sheet[number].proposed]:
            self._ask_to_confirm(left)

    def _ask_to_confirm(self, numbers: list[int]) -> None:
        if self._question is None:
            self._asked_again = numbers
            self._ask(f"Should I file {listed([str(n) for n in numbers])} as proposed?")

    def _is_a_sweep(self, act: AboutItems, before: list[int]) -> bool:
        """A bare "ok" or "undo" is about all that our mail asked about, or said that it filed."""
        if act.items.names_any:
            return False
        is_about_all = isinstance(act, Agree) or (
            isinstance(act, Undo | Hold | Refuse) and not before
        )
        return act.items.is_sweeping or (is_about_all and len(self._charges) > 1)

    def _meant_by(self, act: Act, before: list[int]) -> list[int]:
        """With no items of its own, it is about those of the clause before it, or of our mail."""
        items = _items_of(act)
        if items.unknown:
            self._ask(_not_found(items.unknown))
        if items:
            named = [self._numbers[id_] for id_ in items.ids if id_ not in items.excepted]
            return named + self._one_of([self._numbers[id_] for id_ in items.one_of], act)
        if before or len(self._charges) == 1:
            return before or list(self._charges)
        likely = self._asked or self._reported
        if isinstance(act, File) and len(likely) > 1:
            likely = self._filed_under(act, likely) or likely
        if len(likely) == 1:
            return likely
        self._waiting = act if isinstance(act, File) else None
        self._ask_which()
        return []

    def _one_of(self, numbers: list[int], act: Act) -> list[int]:
        """To leave one too many alone does no harm. Anything else is asked about."""
        left = [number for number in numbers if number not in self._meanings]
        if len(left) <= 1 or isinstance(act, Hold | acts.Query):
            return left
        self._waiting, self._choices = act if isinstance(act, File) else None, left
        choices = (f"{self._label(n)}{wording.dated(self._charges[n].transaction)}" for n in left)
        self._ask(f"Which do you mean: {listed(list(choices), 'or')}?")
        self._meanings |= dict.fromkeys(left, Interpretation())
        return []

    def _filed_under(self, act: File, numbers: list[int]) -> list[int]:
        """As in "the gift was 35", which is about the one that has a part under Gifts."""
        spoken_of = {*act.ruled_out, *(part.category for part in act.split.parts if part.amount)}
        filed = {n: {line.category for line in self._charges[n].transaction.lines} for n in numbers}
        having = [number for number in numbers if spoken_of & filed[number]]
        is_an_amount = any(part.amount for part in act.split.parts)
        return having or [number for number in numbers if is_an_amount and len(filed[number]) > 1]

    def _sweep(self, act: AboutItems, *, is_doubted: bool) -> None:
        if act.items.unknown:
            self._ask(_not_found(act.items.unknown))
        is_doubted |= bool(act.items.unknown) or (isinstance(act, Agree | File) and not act.is_sure)
        is_doubted |= isinstance(act, Undo) and not act.is_plain
        for id_ in act.items.excepted:
            self._meanings.setdefault(self._numbers[id_], Interpretation())
        meant = [number for number in self._swept_by(act) if number not in self._meanings]
        if isinstance(act, Agree) and len(self._asked) != 1:
            meant = [number for number in meant if self._sheet[number].proposed]
            self._wild += [
                n for n in meant if self._sheet[n].is_a_wild_guess and self._charges.keys() != {n}
            ]
            meant = [number for number in meant if number not in self._wild]
        if isinstance(act, Hold):
            self._meanings |= dict.fromkeys(meant, Interpretation())
        elif len(meant) > 1 and (is_doubted or isinstance(act, Refuse | acts.Query)):
            self._ask_about_all(act, meant)
        elif isinstance(act, Undo) and not act.items and self._are_by_rules(meant):
            self._ask_which()
        elif isinstance(act, Undo) and not (meant or self._meanings):
            self._ask("Nothing in that mail was filed. Which number should I undo?")
        else:
            self._take(act, meant, is_doubted=is_doubted)

    def _are_by_rules(self, numbers: list[int]) -> bool:
        """Filings that rules made are separate events, though one digest reports them."""
        return len(numbers) > 1 and not any(self._charges[n].filed_by for n in numbers)

    def _swept_by(self, act: AboutItems) -> list[int]:
        if isinstance(act, Undo):
            return self._reported or self._last_filed_by_the_writer()
        if not act.items.is_sweeping:
            return self._asked or self._reported * isinstance(act, Refuse)
        unfiled = [number for number, charge in self._charges.items() if charge.stage in UNFILED]
        return unfiled or self._reported * isinstance(act, File)

    def _last_filed_by_the_writer(self) -> list[int]:
        """For an undo that answers the list itself, and not its confirmation."""
        sender = self._letter.origin.sender
        own = {
            n: c.since
            for n, c in self._charges.items()
            if c.filed_by == sender and c.transaction.lines
        }
        return [number for number, since in own.items() if since == max(own.values())]

    def _ask_about_all(self, act: AboutItems, numbers: list[int]) -> None:
        which = listed([str(number) for number in numbers])
        if isinstance(act, Agree) and self._question is None:
            self._ask_to_confirm(numbers)
        elif isinstance(act, Undo):
            self._ask(f'Should I undo {which}? If so, reply with just "undo".')
        elif not (isinstance(act, Refuse) and act.calls_off):
            self._ask_which()

    def _take(self, act: Act | None, numbers: list[int], *, is_doubted: bool) -> None:
        only_picks = isinstance(act, Agree) or (isinstance(act, File) and act.split == Split())
        if self._sheet.waiting and only_picks and isinstance(act, AboutItems) and act.items.ids:
            act = File(span=act.span, items=act.items, split=Split(self._sheet.waiting))
            numbers = [number for number in numbers if number in self._sheet.choices] or numbers
        if isinstance(act, File) and len(numbers) > 1 and not act.is_for_each:
            # An amount may be for each of them, or for all together.
            is_doubted |= any(part.amount for part in act.split.parts)
        for number in numbers:
            interpreter = Interpreter(self._sheet[number], self._charges[number], self._letter)
            earlier = self._meanings.get(number)
            self._meanings[number] = interpreter.meaning_of(act, is_doubted, earlier)

    def _job(self) -> Job:
        meanings = dict(sorted(self._meanings.items()))
        questions = [(n, meaning) for n, meaning in meanings.items() if meaning.question]
        asked = questions[0] if questions and not self._question else None
        remarks = [meaning.remark for meaning in meanings.values() if meaning.remark]
        if unasked := [str(n) for n, meaning in questions[bool(asked) :] if not meaning.remark]:
            remarks.append(f"I could not tell what you meant for {listed(unasked)}.")
        if self._wild:
            left = f"I left out {listed(list(map(str, self._wild)))}, which I could only guess at"
            remarks.append(f'{left}. Which category, or "{self._wild[0]} ok"?')
        question = f"{self._label(asked[0])}{asked[1].question}" if asked else self._question
        instructions = [meaning.instruction for meaning in meanings.values() if meaning.instruction]

        def as_now_shown(item: SheetItem) -> SheetItem:
            # A mail that changes nothing leaves "undo" meaning what it meant.
            is_reported = item.is_reported and not instructions
            is_asked = item.number in self._asked_again
            item = replace(item, is_asked=is_asked, is_reported=is_reported, held=None)
            if asked and item.number == asked[0]:
                return replace(item, is_asked=True, proposed=asked[1].proposed, memo=asked[1].memo)
            return item

        waiting = self._waiting.split.parts if self._waiting and self._waiting.is_sure else ()
        items = tuple(map(as_now_shown, self._sheet.items))
        sheet = Sheet(
            items, self._sheet.is_numbered, waiting, tuple(self._choices), tuple(self._asked_again)
        )
        return Job(sheet, tuple(instructions), self._letter.origin, tuple(remarks), question)

    def _ask(self, question: str) -> None:
        self._question = self._question or question

    def _ask_which(self) -> None:
        proposed = (line.category for item in self._sheet.items for line in item.proposed)
        example = next(proposed, self._letter.categories[0])
        self._ask(f'Which number do you mean? Write it like "1 {example}".')

    def _label(self, number: int) -> str:
        return f"{number}. " if self._sheet.is_numbered else ""


def _leads_in(act: Act, said: Sequence[Act]) -> bool:
    """As the "no" in "no, gifts", and the "ok" in "ok, 2 is gifts"."""
    if not isinstance(act, Agree | Refuse) or act.items:
        return False
    later = (other for other in said if other.span > act.span)
    is_followed = any(not isinstance(other, Agree | Refuse | acts.Hedge) for other in later)
    return is_followed and (isinstance(act, Refuse) or act.only_nods)


def _items_of(act: Act) -> Items:
    return act.items if isinstance(act, AboutItems) else Items()


def _not_found(words: str) -> str:
    if (number := words.strip("# ")).isdigit():
        return f"There is no number {number} in that list. Which did you mean?"
    return f'Which transaction do you mean by "{wording.shortened(words)}"?'
