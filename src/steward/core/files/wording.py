"""What is said about mailed files."""

from collections.abc import Sequence

from steward.core.files.states import FileQuestion, MailedFile
from steward.core.grounds import OpenQuestion
from steward.core.replies import Reply, reply
from steward.core.safe_quoting import without_shouting
from steward.mail.document import Block, bullets, note, paragraph

_MOST_LISTED = 50


def named(file: MailedFile) -> str:
    return without_shouting(f'"{file.name}"' + f" from {file.sender}" * file.is_report)


def taken(file: MailedFile, summary: str) -> Block:
    return paragraph(f"I loaded {named(file)}. {without_shouting(summary)}")


def outdated(file: MailedFile) -> Block:
    return paragraph(f"I did not load {named(file)}, because the records on file are newer.")


def ignored(file: MailedFile) -> Block:
    return paragraph(f"I loaded nothing from {named(file)}, and will leave files like it alone.")


def faulty(file: MailedFile, problem: str) -> Block:
    return paragraph(
        f"I could not load {named(file)}, so nothing in it was taken.", without_shouting(problem)
    )


def never_loaded(file: MailedFile) -> str:
    return f"I still have not loaded {named(file)}, since my question about it has no answer."


def remembered() -> Block:
    return note("I will go by your answer for later files with these columns.")


def question(file: MailedFile, asked: FileQuestion, token: str, opening: str = "") -> Reply:
    options = [f'"{one.word}": {one.meaning}.' for one in asked.choices]
    doubt = without_shouting(asked.doubt)
    return reply(
        OpenQuestion(asked),
        without_shouting(f'A question about "{file.name}"'),
        paragraph(opening or f"I have not loaded {named(file)} yet."),
        paragraph(doubt) if doubt else None,
        paragraph(f"{asked.text} Reply with one of the answers in quotes:"),
        bullets(*map(without_shouting, options)),
        note(f"I will remember your answer for files with these columns. Reference: {token}"),
    )


def read_back(file: MailedFile, lines: Sequence[str]) -> tuple[str, list[Block]]:
    return without_shouting(f'Shall I load "{file.name}"?'), [
        paragraph(f"I have not loaded {named(file)} yet, because:"),
        bullets(*map(without_shouting, lines), most=_MOST_LISTED),
        paragraph("If you agree, I will load the whole file."),
    ]
