"""Use the text of the mail that we sent to tell its lines from what a person typed.

A line is ours by its place, never by its words alone: people copy commands out of our mail.
"""

import re
from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate, takewhile

from steward.mail.quote_marks import one_level_up

# Clients spell out links and pictures when they make plain text of our HTML.
_ADDED = re.compile(r"[<(\[](?:mailto:|https?://|cid:|image:)[^<>\s]*+[>)\]]?|mailto:\S++")
_WORD = re.compile(r"[^\W_]+")
_CONTEXT = 60
_WORDS_IN_A_PASSAGE = 10
_WORDS_IN_A_MAIL = 4
_LINES_IN_AN_ANSWER = 5


def key(text: str) -> str:
    """Return the words alone, each followed by a space, as wrapping and markup leave them."""
    words = _WORD.findall(_ADDED.sub(" ", text).lower()) if text else []
    return " ".join(words) + " " if words else ""


class SentMail:
    def __init__(self, text: str) -> None:
        self.lines = [line for line in map(key, text.splitlines()) if line]
        self.words = " " + "".join(self.lines)
        self.line_ends = set(accumulate(map(len, self.lines), initial=1))
        self.questions = {line for line in text.splitlines() if line.endswith("?")}

    def has(self, words: str) -> bool:
        return f" {words}" in self.words

    def goes_on(self, before: str, text: str) -> bool:
        """Tell whether this text starts as our mail does after the words `before`."""
        return self.has(before + "".join(f"{word} " for word in key(text).split()[:3]))

    def part_answers(self, lines: list[str]) -> list[str]:
        """Give what was typed after a question of ours, on its line, a line of its own."""
        parted, bare = list(lines), one_level_up(lines)
        for n, line in enumerate(bare):
            question, typed = _split_at_question(line.strip(), self.questions)
            if not key(typed) or self.goes_on(asked := key(question), typed):
                continue
            # The client may have wrapped the answer, and marked the rest of it too.
            below = bare[n + 1 : n + _LINES_IN_AN_ANSWER]
            wrapped = list(takewhile(partial(self._is_typed, asked), below))
            parted[n] = f"{lines[n].rstrip().removesuffix(typed)}\n{typed.strip()}"
            parted[n + 1 : n + 1 + len(wrapped)] = wrapped
        return "\n".join(parted).split("\n") if parted != lines else []

    def _is_typed(self, asked: str, line: str) -> bool:
        words = key(line)
        is_ours = words in self.lines or (words.count(" ") > 2 and self.goes_on("", line))
        return not (is_ours or line.startswith(">") or self.goes_on(asked, line))

    def ends_a_line(self, words: str) -> bool:
        return any(self.words.endswith(f" {words}", 0, end) for end in self.line_ends)

    def is_passage(self, words: str) -> bool:
        """Tell whether these words are more of our mail than anyone would retype."""
        count = words.count(" ")
        if self.words == f" {words}":
            return count >= _WORDS_IN_A_MAIL and (len(self.lines) > 1 or count >= 8)
        return count >= _WORDS_IN_A_PASSAGE and not any(words in line for line in self.lines)

    def reach(self, before: str, keys: Sequence[str], start: int) -> tuple[int, str]:
        """Return where the lines stop following our mail from `before`, and their words."""
        end, words = start, ""
        for n in range(start, len(keys)):
            if keys[n]:
                if not self.has(before + words + keys[n]):
                    break
                end, words = n + 1, words + keys[n]
        return end, words

    def lost_lines(self, before: str, lines: list[str], after: str) -> int:
        keys = [key(line) for line in lines]
        end, words = self.reach(before, keys, 0)
        if words and after and self.has(before + words + after):
            return end
        if not words or (after and self.has(before + after)):
            return 0  # The quote goes on just where it stopped, so nothing is missing from it.
        # Wrapping leaves no blank line; a person who trims the quote and answers it does.
        return end if lines[0].strip() and self.ends_a_line(before + words) else 0


class SentText:
    def __init__(self, sent: Sequence[str]) -> None:
        self.mails = [mail for mail in map(SentMail, sent) if mail.lines]

    def lost_lines(self, above: list[str], lines: list[str], below: list[str]) -> int | None:
        """Count the first unmarked lines that only carry on the quote above them.

        Return None if that quote is from no mail of ours.
        """
        quoted = [words for words in map(key, above) if words] if self.mails else []
        after = _head(next(filter(None, map(key, below)), "")) if quoted else ""
        for before in (_tail("".join(quoted)), _tail("".join(quoted[-1:]))):
            if mails := [mail for mail in self.mails if before and mail.has(before)]:
                return max(mail.lost_lines(before, lines, after) for mail in mails)
        return None

    def part_answers(self, lines: list[str]) -> list[str]:
        """Return a copy of our mail with the answers on lines of their own, or [] if it has none.

        A quote that starts otherwise is someone else's mail, and its answers are old ones.
        """
        first = next(filter(None, map(key, lines)), "") if self.mails else ""
        for mail in self.mails:
            is_ours = first.startswith(mail.lines[0]) or (
                first and mail.words[1:].startswith(first)
            )
            if is_ours and mail.questions and (parted := mail.part_answers(lines)):
                return parted
        return []

    def passages(self, lines: list[str]) -> Iterator[range]:
        """Yield each stretch of unmarked lines that is a copy of part of our mail."""
        keys = [key(line) for line in lines] if self.mails else []
        for mail in self.mails:
            start = 0
            while start < len(keys):
                end, words = mail.reach("", keys, start) if keys[start] else (start, "")
                if words and mail.is_passage(words):
                    yield range(start, end)
                    start = end
                else:
                    start += 1

    def whole_copy(self, lines: list[str]) -> list[int]:
        """Return the lines that make up one whole mail of ours, whatever was typed between."""
        keys = [key(line) for line in lines]
        for mail in sorted(self.mails, key=lambda mail: -len(mail.words)):
            position = 1
            found: list[int] = []
            for n, words in enumerate(keys):
                if words and mail.words.startswith(words, position):
                    following = next((later for later in keys[n + 1 : n + 9] if later), "")
                    # "2" typed above our "2. Depot" is an answer, not half of our line.
                    rest = position + len(words)
                    if rest in mail.line_ends or mail.words.startswith(following, rest):
                        position = rest
                        found.append(n)
            if position == len(mail.words) and mail.words.count(" ") > _WORDS_IN_A_MAIL:
                return found
        return []


def _split_at_question(line: str, questions: set[str]) -> tuple[str, str]:
    """Return the question of ours that a line starts with, and the rest of the line."""
    question = max(filter(line.startswith, questions), key=len, default="")
    return question, line[len(question) :] if question else ""


def _tail(words: str) -> str:
    return words if len(words) <= _CONTEXT else words[-_CONTEXT:].partition(" ")[2]


def _head(words: str) -> str:
    return words[: words.rfind(" ", 0, _CONTEXT) + 1]
