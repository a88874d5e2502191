"""Speed and accuracy of suggestions on an invented household: python benchmarks/suggest.py"""

import random
import statistics
import sys
import time
from datetime import date, timedelta

from steward.core.money import Money
from steward.desks.budget.files import TransactionRow
from steward.desks.budget.suggest import Suggester, payee_key
from steward.desks.budget.suggest.backtest import replay

LIMIT_MS = 5
# Category: how often, the typical amount in cents, and words that its shops' names end in.
HABITS = {
    "Groceries": (25, 6500, ["MARKET", "FOODS", "PROVISIONS", ""]),
    "Eating Out": (25, 2400, ["CAFE", "PIZZA", "NOODLE HOUSE", "TAVERN", "", ""]),
    "Fuel": (8, 4200, ["OIL", "STATION"]),
    "Home": (6, 3800, ["HARDWARE", "SUPPLY", ""]),
    "Health": (4, 3000, ["PHARMACY", "DENTAL", ""]),
    "Clothes": (4, 5500, ["OUTFITTERS", ""]),
    "Gifts": (3, 3500, ["BOOKS", "FLOWERS", ""]),
    "Kids": (5, 2500, ["TOYS", "CAMP", ""]),
    "Fun": (5, 3000, ["CINEMA", "LANES", ""]),
}
BILLS = [
    ("CHECK", "Rent", 140_000),
    ("NORTHLINE POWER", "Utilities", 9000),
    ("APPLE.COM/BILL", "Subscriptions", 299),
    ("APPLE.COM/BILL", "Kids", 799),
]
SYLLABLES = ["al", "ber", "cor", "dun", "el", "fen", "gar", "hol", "kin", "lo", "mar", "ros", "wyn"]


def household(count: int, seed: int = 1) -> list[TransactionRow]:
    """Favourite shops, a tail of new ones, mixed merchants, bills, and 3% of odd filings."""
    chance = random.Random(seed)
    visits: dict[str, list[str]] = {category: [] for category in HABITS}
    rows = []
    for n in range(count):
        if n % 100 < len(BILLS):
            shop, category, cents = BILLS[n % 100]
        else:
            [category] = chance.choices(list(HABITS), [habit[0] for habit in HABITS.values()])
            _, typical, endings = HABITS[category]
            cents = round(typical * chance.lognormvariate(0, 0.6))
            if category not in ("Eating Out", "Fuel") and chance.random() < 0.2:
                shop = chance.choice(["AMZN Mktp US*2K4", "TARGET"])
            else:
                shop = f"{''.join(chance.choices(SYLLABLES, k=3)).upper()} {chance.choice(endings)}"
                if visits[category] and chance.random() < 0.85:
                    shop = chance.choice(visits[category][-60:])
                visits[category].append(shop)
            if chance.random() < 0.03:
                category = chance.choice(list(HABITS))
        day = date(1984, 1, 1) + timedelta(n * 0.3)
        payee = f"{shop} {chance.randrange(1000, 9999)} SPRINGFIELD IL {day:%m/%d}"
        rows.append(TransactionRow(day, payee, Money(-cents, "USD"), category))
    return rows


def show_speed() -> float:
    rows = household(51_000)
    history, new = rows[:50_000], rows[50_000:]
    start = time.process_time()
    suggester = Suggester()
    for row in history:
        suggester.learn(row.date, row.payee, row.amount, row.category or "")
    suggester.suggest(new[0].date, new[0].payee, new[0].amount)
    print(f"50,000 rows learnt, to the first suggestion: {time.process_time() - start:.2f} s")
    times = []
    for row in new:
        start = time.process_time()
        suggester.suggest(row.date, row.payee, row.amount)
        times.append(1000 * (time.process_time() - start))
    slow = statistics.quantiles(times, n=100)[-1]
    print(f"A suggestion: median {statistics.median(times):.2f} ms, 99th percentile {slow:.2f} ms")
    return slow


def show_accuracy() -> None:
    trials = list(replay(household(2400)))
    last: dict[str, str | None] = {}
    repeats = 0
    for trial in trials:
        repeats += last.get(payee_key(trial.row.payee)) == trial.row.category
        last[payee_key(trial.row.payee)] = trial.row.category
    top1, top3 = (statistics.mean(trial.is_right(n) for trial in trials) for n in (1, 3))
    print(f"Two invented years: top-1 {top1:.1%}, top-3 {top3:.1%}")
    print(f"Repeating the payee's last category: {repeats / len(trials):.1%}")


if __name__ == "__main__":
    show_accuracy()
    sys.exit(f"A suggestion took over {LIMIT_MS} ms." if show_speed() > LIMIT_MS else 0)
