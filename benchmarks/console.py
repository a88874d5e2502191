"""The cost of the console's pages as history grows: python benchmarks/console.py [DECISIONS]

The demo's property desk is played, and its rows are copied until they span eight years.
"""

import sqlite3
import statistics
import sys
import time
from contextlib import closing
from datetime import UTC
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from steward.console.access import link
from steward.console.serving import serving
from steward.console.site import Site
from steward.demo import lettings
from steward.demo.stage import Stage

LIMIT_MS = 500
YEARS = 8
RUNS = 5


def play(stage: Stage) -> None:
    for kind, text in lettings.PLAY.records.items():
        stage.load(kind, text)
    for scene in lettings.PLAY.scenes:
        list(scene.play(stage))


def multiply(stage: Stage, wanted: int) -> int:
    """Each copy has its own ids and an earlier day. Matters stay open only in the last 200."""
    with closing(sqlite3.connect(stage.path / "steward.db")) as database, database:
        database.execute("PRAGMA synchronous = OFF")
        size = {
            table: database.execute(f"SELECT max(id) FROM {table}").fetchone()[0]
            for table in ("mails", "decisions", "matters", "turns", "outbox")
        }
        copies = wanted // size["mails"]
        database.execute("CREATE TEMP TABLE copies (n INTEGER PRIMARY KEY)")
        database.executemany("INSERT INTO copies VALUES (?)", ((n + 1,) for n in range(copies)))
        then = (
            f"datetime('{stage.now.astimezone(UTC):%F %T}', "
            f"((n - {copies}) * {YEARS * 365 / copies}) || ' days') || '.000000'"
        )
        unique = ("message_id", "token", "key")
        fresh = {
            **{name: f'"{name}" || n' for name in unique},
            "mail_id": f"mail_id + n * {size['mails']}",
            "matter_id": f"matter_id + n * {size['matters']}",
            "effect_id": f"effect_id + n * {size['outbox']}",
            "sender": "(n % 2000) || sender",
            "answers": "(n % 2000) || answers",
            "received_at": then,
            "not_before": f"CASE WHEN not_before NOTNULL THEN {then} END",
            "is_open": f"is_open AND kind != 'routine' AND n > {copies - 200}",
        }
        for table in (*size, "letters", "raw_mails"):
            fresh["id"] = f"id + n * {size.get(table)}"
            names = [row[1] for row in database.execute(f"PRAGMA table_info({table})")]
            values = ", ".join(fresh.get(name, f'"{name}"') for name in names)
            # Only the page of a single mail reads its bytes.
            some = f"WHERE n = {copies // 2}" if table == "raw_mails" else ""
            database.execute(
                f"INSERT INTO {table} SELECT {values} FROM copies CROSS JOIN {table} {some}"
            )
        return copies // 2 * size["mails"] + 3


def pages(middle: int) -> dict[str, str]:
    return {
        "Today": "/",
        "Mail, newest": "/mail",
        "Mail, from the middle": f"/mail?before={middle}",
        "One mail": f"/mail/{middle}",
        "One sender's mail": f"/mail?sender=7{lettings.LENA}",
        "Set-aside mail": "/mail?result=set-aside",
        "Search, common word": "/mail?q=canoe",
        "Search, no match": "/mail?q=zeppelin",
        "Filter, no match": "/mail?result=undelivered",
        "Open matters": "/matters",
        "Review silences": "/grading/review",
    }


def measure(decisions: int) -> dict[str, float]:
    """CPU time of the server and its client together, which a busy machine does not inflate."""
    with TemporaryDirectory() as scratch, (stage := Stage(Path(scratch), lettings.DESK)).home:
        play(stage)
        middle, times = multiply(stage, decisions), {}
        with (
            serving(Site.of(stage.home), 0) as port,
            httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as web,
        ):
            web.get(link(stage.path, port))
            for name, path in pages(middle).items():
                runs = []
                for _ in range(RUNS):
                    start = time.process_time()
                    web.get(path).raise_for_status()
                    runs.append(1000 * (time.process_time() - start))
                times[name] = statistics.median(runs)
        return times


def main() -> int:
    many = int(sys.argv[1]) if len(sys.argv) > 1 else 500_000
    few = many // 100
    small, large = measure(few), measure(many)
    print(f"{'CPU ms, with decisions:':24}{few:>9,}{many:>9,}    ratio")
    for name, cost in large.items():
        print(f"{name:24}{small[name]:9.0f}{cost:9.0f}{cost / small[name]:9.1f}")
    return int(max(large.values()) > LIMIT_MS)


if __name__ == "__main__":
    sys.exit(main())
