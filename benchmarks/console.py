"""The cost of the console's pages as history grows: python -m benchmarks.console [DECISIONS]

A desk with 500,000 decisions and 2,000 open items is held against one a hundredth of its size.
"""

import re
import statistics
import sys
import time
from functools import partial
from pathlib import Path
from tempfile import TemporaryDirectory

import httpx

from benchmarks import long_history
from steward.console.access import link
from steward.console.server import serving
from steward.console.site import Site
from steward.demo.stage import Stage
from steward.runtime import queue

MOST_TIMES_AS_MUCH = 10
DECISIONS_FOR_AN_ITEM = 250
RUNS = 5


def pages(middle: int) -> dict[str, str]:
    return {
        "Queue": "/",
        "Queue, an order": "/?show=order&at=3",
        "Today": "/today",
        "Mail, newest": "/mail",
        "One mail, from the middle": f"/mail/{middle}?before={middle + 9}",
        "A work order": "/work-orders/WO-1071",
        "A unit": "/unit?name=7-204",
        "A person": "/person?address=rafa7@tenants.example",
        "A vendor": f"/person?address={long_history.PLUMBER}",
        "Search, an order": "/search?q=WO-1071",
        "Search, a name": "/search?q=quintero",
        "Search, no match": "/search?q=zeppelin",
        "Filter, no match": "/mail?result=undelivered",
        "Work orders": "/work-orders",
        "Open conversations": "/conversations",
        "Review silences": "/grading/review",
    }


def measure(stage: Stage, middle: int) -> dict[str, float]:
    """CPU time of the server and its client together, which a busy machine does not inflate."""
    times = {}
    with (
        serving(Site.of(stage.home), 0) as port,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, timeout=120) as web,
    ):
        web.get(link(stage.path, port))
        asking = {name: partial(web.get, path) for name, path in pages(middle).items()}
        form = dict(re.findall(r'name="(form_key|id)" value="(.*?)"', web.get("/").text))
        assigning = partial(web.hosted, "/queue", data=form | {"verb": "assign"})
        asking["An action, and its page"] = partial(assigning, follow_redirects=True)
        for name, ask in asking.items():
            runs = []
            for _ in range(RUNS):
                start = time.process_time()
                ask().raise_for_status()
                runs.append(1000 * (time.process_time() - start))
            times[name] = statistics.median(runs)
    return times


def measure_a_home(decisions: int) -> dict[str, float]:
    with TemporaryDirectory() as scratch:
        stage = Stage(Path(scratch), long_history.DESK)
        long_history.play(stage)
        with stage.home:
            middle = long_history.multiply(stage, decisions, decisions // DECISIONS_FOR_AN_ITEM)
            items = queue.counts(stage.home, stage.hosted).total
            print(f"{decisions:,} decisions, {items:,} open items")
            return measure(stage, middle)


def main() -> int:
    many = int(sys.argv[1]) if len(sys.argv) > 1 else 500_000
    small, large = measure_a_home(many // 100), measure_a_home(many)
    print(f"{'CPU ms':28}{'small':>7}{'large':>7}{'ratio':>7}")
    for name, cost in large.items():
        print(f"{name:28}{small[name]:7.0f}{cost:7.0f}{cost / small[name]:7.1f}")
    return int(any(cost > MOST_TIMES_AS_MUCH * small[name] for name, cost in large.items()))


if __name__ == "__main__":
    sys.exit(main())
