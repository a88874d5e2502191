"""Fixed replies, with examples made of the household's own envelope names."""

from collections.abc import Sequence

from steward.core.grounds import FixedText, LookedUp, OpenQuestion
from steward.core.money import Money
from steward.core.replies import Reply, reply
from steward.desks.budget.ledger import Abilities
from steward.desks.budget.requests import Request
from steward.mail.document import Block, bullets, note, paragraph

_STAND_INS = ("Groceries", "Dining")
_EVERYDAY_FIRST = ("grocer", "food", "dining", "eating", "fun")


class Guidance:
    def __init__(self, names: Sequence[str], currency: str, about: str | None = None) -> None:
        def familiarity(name: str) -> tuple[bool, int]:
            ranks = (n for n, word in enumerate(_EVERYDAY_FIRST) if word in name.casefold())
            return name != about, next(ranks, len(_EVERYDAY_FIRST))

        chosen = sorted(names, key=familiarity) or list(_STAND_INS)
        first, second = chosen[0], chosen[1] if len(chosen) > 1 else None
        eighty, fifty = Money.of(80, currency), Money.of(50, currency)
        self._first, self._about = first, about
        self._has_envelopes = bool(names)
        self.short = f"{first} came up {eighty} short"
        self.move = (
            f"Move {fifty} from {second} to {first}" if second else f"Add {fifty} to {first}"
        )
        self._cash = f"Spent {fifty} cash on {first}"
        self.due = f"{first} is due Friday and looks short"
        self.left = f"How much is left in {about or second or first}?"

    def pong(self) -> Reply:
        return reply(
            FixedText.HELP,
            "Steward is here",
            paragraph("Steward is here, and your mail is verified. Try:"),
            bullets(self.short, self.left),
        )

    def fix_what(self, request: Request, question: str) -> Reply:
        return reply(
            OpenQuestion(request),
            "Fix what?",
            paragraph(f"Fix what? {question} For example:"),
            bullets(self.short, self.move, self.due),
            self._no_envelopes(),
        )

    def help(self, *, puzzled: bool, abilities: Abilities) -> Reply:
        opening = "I found no request in that. " if puzzled else ""
        if puzzled and self._about:
            opening = f"I could not tell what you want for {self._about}. "
        examples = [
            f'"{self.short}" gets ways to fix it.',
            f'"{self.move}" is read back for you to approve.',
            f'"{self.left}" gets the figure.',
            '"Scan" lists every problem, and "What bills are due?" the bills.',
        ]
        closing = 'Nothing moves until you approve a plan, and "undo" takes it back.'
        if abilities.why_no_moves is not None:
            examples[1] = f'"{self.move}" is checked against the balances.'
            closing = abilities.why_no_moves
        if abilities.files_transactions:
            examples += [
                f'"Always file Corner Shop as {self._first}" proposes a rule.',
                '"List my rules" shows them, and "pause" holds them.',
            ]
            closing = f"Forward a receipt and I join it to its charge. {closing}"
        if abilities.routes_deposits:
            examples.append('"The paycheck came in" shares it out among the envelopes.')
        if abilities.takes_all_edits:
            examples += [
                f'"{self._cash}" records it.',
                f'"Add an envelope called Garden" and "Rename {self._first} to Everyday" do that.',
            ]
        examples.append(
            f'"Never take from {self._first}" protects it, and "Quiet until Friday" holds my mail.'
        )
        return reply(
            FixedText.HELP,
            "What Steward can do",
            paragraph(f"{opening}Here is what I can do:"),
            bullets(*examples),
            paragraph(closing),
            self._no_envelopes(),
        )

    def _no_envelopes(self) -> Block | None:
        if self._has_envelopes:
            return None
        return note(
            "No envelopes are loaded yet. Mail me a file of them, or load it with `steward import`."
        )


def nothing_to_file(abilities: Abilities) -> Reply:
    text = (
        f"{abilities.title} has no transactions to file, so I keep no receipts or rules for it. "
        "I can tell you its balances, and how to mend an envelope that is short."
    )
    return reply(FixedText.HELP, "Nothing has changed", paragraph(text))


def never_read(abilities: Abilities) -> Reply:
    text = (
        f"I know of no envelope in {abilities.title} yet, so I have done nothing with your mail. "
        "Please send it again once I can read them."
    )
    how = note("`steward doctor` tries the connection.")
    return reply(LookedUp(abilities), "Nothing has changed", paragraph(text), how)


def nothing_was_asked() -> Reply:
    text = (
        'That mail of mine left no question open, so nothing has changed. "Help" says what I '
        "can do."
    )
    return reply(FixedText.HELP, "Nothing has changed", paragraph(text))


def misread(key: str) -> Reply:
    forms = {
        "ALLOW": '"ALLOW: protected" or "ALLOW: SafetyNet"',
        "RESTORE": '"RESTORE: 14", with a number of days up to 366',
        "PHASE": '"PHASE:" and the name of a phase',
        "TOKEN": '"TOKEN:" and the token from the offer',
    }
    text = f"I could not read your {key} line, so nothing has changed. Write it as {forms[key]}."
    return reply(FixedText.NOT_UNDERSTOOD, "Nothing has changed", paragraph(text))
