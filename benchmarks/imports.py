"""Time and memory of `steward import` as files grow: python benchmarks/imports.py

Each import is a real command on a fresh home. Time is processor time, and both figures are what
the import takes beyond one of ten rows. Linear growth shows as a ratio of 4 between the sizes.
"""

import io
import os
import platform
import random
import subprocess
import sys
import tempfile
import zipfile
from collections.abc import Callable, Iterable, Sequence
from datetime import date, timedelta
from pathlib import Path

SIZES = (10, 25_000, 100_000)
SETTINGS = """
timezone = "UTC"
[desks.home]
kind = "budget"
address = "budget@home.example"
owners = ["noor@home.example"]
mailbox = { kind = "folder", path = "sent" }
[desks.elm]
kind = "property"
name = "Elm Court"
address = "office@elm.example"
team = ["dana@elm.example"]
escalate_to = "dana@elm.example"
mailbox = { kind = "folder", path = "sent-elm" }
"""


def payments(count: int) -> list[tuple[date, str, float]]:
    chance, first = random.Random(1), date(2016, 1, 1)
    return [
        (first + timedelta(n // 30), f"SHOP {chance.randrange(900)}", -chance.randrange(9999) / 100)
        for n in range(count)
    ]


def as_csv(header: str, rows: Iterable[Sequence[object]]) -> bytes:
    return "\n".join([header, *(",".join(map(str, row)) for row in rows)]).encode()


def statement(count: int) -> bytes:
    return as_csv("date,payee,amount", payments(count))


def workbook(count: int) -> bytes:
    import openpyxl

    book, saved = openpyxl.Workbook(write_only=True), io.BytesIO()
    sheet = book.create_sheet()
    for row in [("date", "payee", "amount"), *payments(count)]:
        sheet.append(row)
    book.save(saved)
    return saved.getvalue()


def ofx(count: int) -> bytes:
    rows = "".join(
        f"<STMTTRN><DTPOSTED>{day:%Y%m%d}<TRNAMT>{amount}<FITID>x{n}<NAME>{payee}</STMTTRN>\n"
        for n, (day, payee, amount) in enumerate(payments(count))
    )
    return f"<OFX><CURDEF>USD<BANKTRANLIST>{rows}</BANKTRANLIST></OFX>".encode()


def look_alikes(count: int) -> bytes:
    """The worst case for matching: one day, one id, and rows that nearly pair up."""
    kinds = [("BUS", -2.75, "pending"), ("TRAM", -2.75, ""), ("BUS REFUND", 2.75, "")]
    rows = (("2026-03-01", 77, *kinds[n % 3]) for n in range(count))
    return as_csv("date,id,payee,amount,status", rows)


def rent_roll(count: int) -> bytes:
    rows = ((f"House {n // 100}", n % 100, f"Tenant No{n}", n % 900) for n in range(count))
    return as_csv("property,unit,tenant,past due", rows)


def zip_bomb() -> bytes:
    saved = io.BytesIO()
    with zipfile.ZipFile(saved, "w", zipfile.ZIP_DEFLATED) as zip_, zip_.open("a.csv", "w") as part:
        for _ in range(500):
            part.write(bytes(2**20))
    return saved.getvalue()


# The desk, the kind, the file, and how often it is imported. The last time is measured.
CASES: dict[str, tuple[str, str, Callable[[int], bytes], int]] = {
    "CSV": ("home", "transactions", statement, 1),
    "CSV, all known already": ("home", "transactions", statement, 2),
    "xlsx": ("home", "transactions", workbook, 1),
    "OFX": ("home", "transactions", ofx, 1),
    "look-alikes": ("home", "transactions", look_alikes, 1),
    "look-alikes, all known": ("home", "transactions", look_alikes, 2),
    "rent roll": ("elm", "balances", rent_roll, 1),
}
# A child's peak memory starts from its parent's, so a small process stands between.
MEASURE = """
import resource, subprocess, sys
done = subprocess.run(sys.argv[1:], stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
used = resource.getrusage(resource.RUSAGE_CHILDREN)
print(done.returncode, used.ru_utime + used.ru_stime, used.ru_maxrss)
"""


def measure(desk: str, kind: str, data: bytes, times: int, exits: int) -> tuple[float, float]:
    """Seconds and megabytes."""
    with tempfile.TemporaryDirectory() as home:
        Path(home, "steward.toml").write_text(SETTINGS)
        Path(home, "file").write_bytes(data)
        command = ["-m", "steward", "--home", home, "import", desk, kind, f"{home}/file"]
        for _ in range(times):
            said = subprocess.check_output(
                [sys.executable, "-c", MEASURE, sys.executable, *command]
            )
            code, seconds, peak = map(float, said.split())
            if code != exits:
                sys.exit(f"The import of {kind} exited with {code:.0f}.")
    return seconds, peak / (2**20 if sys.platform == "darwin" else 2**10)


def main() -> None:
    print(f"Python {platform.python_version()}, {platform.machine()}, {os.cpu_count()} cores")
    print(f"{'':26}{SIZES[2]:,} rows    against {SIZES[1]:,}")
    for name, (desk, kind, make, times) in CASES.items():
        base, small, large = (measure(desk, kind, make(size), times, 0) for size in SIZES)
        seconds, memory = ((large[n] - base[n], small[n] - base[n]) for n in (0, 1))
        print(
            f"{name:24}{seconds[0]:6.1f} s {memory[0]:4.0f} MB    "
            f"time x{seconds[0] / seconds[1]:.1f}, memory x{memory[0] / memory[1]:.1f}",
            flush=True,
        )
    ten_rows, _ = measure("home", "transactions", statement(10), 1, 0)
    for name, data in (("600,000 rows", statement(600_000)), ("zip of 500 MB", zip_bomb())):
        refusal, _ = measure("home", "transactions", data, 1, 2)
        print(f"Refusing {name} takes x{refusal / ten_rows:.1f} the time of importing ten rows.")


if __name__ == "__main__":
    main()
