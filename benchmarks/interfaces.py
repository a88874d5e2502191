"""Costs of the `steward` command: python -m benchmarks.interfaces [--before DIR] [PART...]

The parts are start, growth and memory, and the default is all of them. DIR is another checkout,
which is measured in turn with this one. All times are processor time.
"""

import argparse
import compileall
import tempfile
from collections.abc import Callable, Iterator
from datetime import timedelta
from pathlib import Path
from statistics import median

from benchmarks import homes
from benchmarks.homes import DESK, MANAGER, OWNER, Home

HERE = Path(__file__).parent.parent
TENANTS, ENVELOPES, HISTORY, NEW = 20_000, 300, 50_000, 500
RUNS = 5

Writer = Callable[[int], tuple[str, str]]
"""Gives the sender and the text of the nth mail of one kind."""
Rows = Iterator[tuple[str, list[float]]]
"""Each figure's name, with its value in each checkout."""

TO_THE_OFFICE: dict[str, Writer] = {
    "a repair": lambda n: (homes.tenant(n), "The kitchen sink is clogged."),
    "a balance": lambda n: (homes.tenant(100 + n), "What is my balance?"),
    "a lead": lambda n: (f"p{n}@people.example", "Do you have a two bedroom under $1,500?"),
    "an order": lambda n: (MANAGER, f"Steward, the heater in Alderbrook {101 + n} is broken."),
}
TO_THE_BUDGET: dict[str, Writer] = {
    "a fix": lambda n: (OWNER, "Groceries is short"),
    "a balance": lambda n: (OWNER, "How much is left in dining?"),
    "a move in prose": lambda n: (OWNER, f"Could you put {20 + n} bucks from hobbies into gifts?"),
}


def start(checkouts: list[Path], folder: Path) -> Rows:
    """Seconds for `receive -` of one mail, from the start of its process."""
    for name, make, size, writer in (
        ("an exact budget form", homes.household, 30, TO_THE_BUDGET["a fix"]),
        ("a property mail", homes.office, 200, TO_THE_OFFICE["a repair"]),
    ):
        each = [make(one, folder / f"{name}-{n}", size) for n, one in enumerate(checkouts)]
        runs = [
            [home.run("receive", DESK, "-", given=home.write(*writer(n))).seconds for home in each]
            for n in range(RUNS)
        ]
        yield f"seconds for {name}", list(map(median, zip(*runs, strict=True)))


def growth(checkouts: list[Path], folder: Path) -> Rows:
    """The time for one mail in a large home, against that in a home a tenth of the size."""
    for what, make, size, writers in (
        ("tenants", homes.office, TENANTS, TO_THE_OFFICE),
        ("envelopes", homes.household, ENVELOPES, TO_THE_BUDGET),
    ):
        ratios = []
        for n, checkout in enumerate(checkouts):
            small, large = (
                _seconds_for_each(make(checkout, folder / f"{count}-{n}", count), writers)
                for count in (size // 10, size)
            )
            ratios.append({name: large[name] / small[name] for name in writers})
        for name in writers:
            yield f"growth of {name} with {size:,} {what}", [one[name] for one in ratios]


def _seconds_for_each(home: Home, writers: dict[str, Writer]) -> dict[str, float]:
    """As in the service, the process has had such a mail before."""
    files = [home.write(*writer(n)) for writer in writers.values() for n in range(RUNS + 1)]
    seconds = iter(home.receive_each(files))
    return {name: median([next(seconds) for _ in range(RUNS + 1)][1:]) for name in writers}


def memory(checkouts: list[Path], folder: Path) -> Rows:
    """The peak megabytes of `tick`, on a household with a long history."""
    first, digest = [], []
    for n, checkout in enumerate(checkouts):
        home = homes.household(checkout, folder / f"history-{n}", 30)
        home.load(history=homes.statement(HISTORY, days=3000, is_filed=True))
        first.append(home.run("tick").megabytes)
        home.load(transactions=homes.statement(NEW, days=5, is_filed=False))
        home.set_day(homes.TODAY + timedelta(days=1))
        digest.append(home.run("tick").megabytes)
    yield f"MB for the first tick after {HISTORY:,} rows", first
    yield f"MB for a digest of {NEW} after that", digest


PARTS = {part.__name__: part for part in (start, growth, memory)}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("parts", nargs="*", metavar="PART")
    parser.add_argument("--before", type=Path, metavar="DIR")
    given = parser.parse_args()
    if unknown := set(given.parts) - PARTS.keys():
        parser.error(f"There is no part called {unknown.pop()}.")
    checkouts = [HERE, *([given.before.resolve()] if given.before else [])]
    for checkout in checkouts:
        compileall.compile_dir(checkout / "src", quiet=1)  # As an installed package is.
    print(f"{'':50}     now" + "  before   ratio" * bool(given.before))
    for part in given.parts or PARTS:
        with tempfile.TemporaryDirectory() as folder:
            for name, figures in PARTS[part](checkouts, Path(folder)):
                ratio = [figures[0] / figures[1]] if given.before else []
                print(f"{name:50}" + "".join(f"{one:8.2f}" for one in figures + ratio), flush=True)


if __name__ == "__main__":
    main()
