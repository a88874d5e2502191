"""Time reading, from bytes to newest text: python benchmarks/reading.py FOLDER

FOLDER is searched for .eml files. talon is timed too if it can be imported.
"""

import email
import email.policy
import platform
import statistics
import sys
import time
from collections.abc import Callable
from pathlib import Path

from steward.mail import Unreadable, read

Reader = Callable[[bytes], object]

ROUNDS = 7
MEGABYTE = 1_000_000
HOSTILE = {
    "one line": ("plain", "a"),
    "one line of attributions": ("plain", "On 2 March 2026 at 9:00 "),
    "one line of quote marks": ("plain", "> "),
    "lines of quote marks": ("plain", ">\n"),
    "tiny lines": ("plain", "a\n"),
    "empty flowed lines": ("plain; format=flowed", "\n"),
    "quotes and answers in turn": ("plain", "> a\nb\n"),
    "lines like header fields": ("plain", "From: a\n"),
    "nested <div>": ("html", "<div>"),
    "nested <blockquote>": ("html", "<blockquote>a"),
    "tiny paragraphs": ("html", "<p>a"),
    "struck-out letters": ("html", "<s>a</s>"),
    "unclosed tags": ("html", '<a b="'),
}
SENT = "Groceries is $80.00 short.\n\nShall I move that to it from Dining?\nSend a yes or a no."


def steward(raw: bytes) -> str:
    try:
        return read(raw).text
    except Unreadable:
        return ""


def words_of_a_reply(raw: bytes) -> str:
    return read(raw, sent=[SENT]).words


def stdlib_body(raw: bytes) -> tuple[str, str]:
    body = email.message_from_bytes(raw, policy=email.policy.default).get_body(("plain", "html"))
    return (body.get_content(), body.get_content_type()) if body else ("", "text/plain")


def readers() -> dict[str, Reader]:
    found: dict[str, Reader] = {"stdlib, body only": stdlib_body, "steward": steward}
    try:
        from talon import quotations
    except ImportError:
        print("talon is not installed, so it is left out.")
    else:
        quotations.register_xpath_extensions()
        found["stdlib and talon"] = lambda raw: quotations.extract_from(*stdlib_body(raw))
    return found


def cpu_seconds(reader: Reader, raw: bytes, rounds: int) -> float:
    """Return the best of several rounds, which is the one least disturbed."""
    times = []
    for _ in range(rounds):
        start = time.process_time()
        reader(raw)
        times.append(time.process_time() - start)
    return min(times)


def compare(files: list[Path]) -> None:
    contenders = readers()
    rows = []
    for file in files:
        raw = file.read_bytes()
        try:
            rows.append([cpu_seconds(reader, raw, ROUNDS) for reader in contenders.values()])
        except Exception as error:
            print(f"Left out {file.name}: {type(error).__name__}")
    if not rows:
        sys.exit("No mail could be timed.")
    medians = [statistics.median(column) for column in zip(*rows, strict=True)]
    print(f"\n{f'{len(rows)} mails':30}{'median':>11}{'ratio':>8}")
    for name, median in zip(contenders, medians, strict=True):
        print(f"{name:30}{median * 1e6:8.0f} µs{median / medians[0]:8.2f}")


def scale() -> None:
    print(f"\n{'hostile mail':30}{'1 MB':>11}{'4 MB':>11}")
    for name, (subtype, unit) in HOSTILE.items():
        head = f"From: ana@home.test\nContent-Type: text/{subtype}\n\n"
        mails = ((head + unit * (size * MEGABYTE // len(unit))).encode() for size in (1, 4))
        times = (cpu_seconds(words_of_a_reply, raw, 2) for raw in mails)
        print(f"{name:30}" + "".join(f"{seconds:9.2f} s" for seconds in times))


if __name__ == "__main__":
    if len(sys.argv) != 2 or not (mail_files := sorted(Path(sys.argv[1]).rglob("*.eml"))):
        sys.exit(__doc__)
    print(f"Python {platform.python_version()} on {platform.machine()}")
    compare(mail_files)
    scale()
