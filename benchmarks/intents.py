"""Accuracy, speed and memory of the local judge: python benchmarks/intents.py [PATH...]

A path is a JSONL file with `role`, `subject`, `text` and `intent`, or one with `subject`, `body`
and `label`, in which repairs come from a tenant and all else from strangers.
"""

import json
import random
import resource
import statistics
import sys
import time
from collections import defaultdict
from itertools import pairwise
from pathlib import Path

from steward.desks.property.conditions import EMERGENCIES
from steward.desks.property.reading.danger import conditions_in
from steward.judge.examples import Example
from steward.judge.local import LocalJudge
from steward.judge.verdicts import REQUESTS, Intent, Role

TESTS = Path(__file__).parent.parent / "tests"
JOINTS = {"as paragraphs": "\n\n", "run together": " "}
LABELS = {"lead": Intent.LEAD, "tour": Intent.LEAD, "maintenance": Intent.MAINTENANCE}


def mails(path: Path) -> list[Example]:
    found = []
    for row in map(json.loads, path.read_bytes().splitlines()):
        if "intent" in row:
            intent, role = Intent(row["intent"]), Role(row["role"])
            found.append(Example(intent, role, row["subject"], row["text"]))
            continue
        intent = LABELS.get(row["label"], Intent.JUNK)
        role = Role.TENANT if intent is Intent.MAINTENANCE else Role.STRANGER
        found.append(Example(intent, role, row["subject"], row["body"]))
    return found


def intents(judge: LocalJudge, path: Path) -> None:
    results, times = defaultdict(list), []
    for mail in mails(path):
        start = time.process_time()
        judgement = judge.intent(mail.subject, mail.text, mail.role)
        times.append(1000 * (time.process_time() - start))
        results["read as danger"].append(judgement.may_be_danger)
        if mail.intent in REQUESTS:
            found = {request.intent for request in judgement.requests}
            results[f"{mail.intent} recognised"].append(mail.intent in found)
            results["one request read as two"].append(len(found) > 1)
        else:
            results[f"no-reply from {mail.role} read as a request"].append(bool(judgement.requests))
    asking = [mail for mail in mails(path) if mail.role is Role.TENANT and mail.intent in REQUESTS]
    for first, second in pairwise(random.Random(0).sample(asking, len(asking))):
        for how, joint in JOINTS.items() if first.intent is not second.intent else ():
            both = judge.intent(first.subject, f"{first.text}{joint}{second.text}", Role.TENANT)
            found = {request.intent for request in both.requests}
            results[f"two mails {how}, both found"].append(found >= {first.intent, second.intent})
    print(f"  {path.name}: median {statistics.median(times):.0f} ms, most {max(times):.0f} ms")
    for name, hits in sorted(results.items()):
        print(f"    {name}: {sum(hits)} of {len(hits)} ({sum(hits) / len(hits):.1%})")


def dangers(judge: LocalJudge, path: Path) -> None:
    results = defaultdict(list)
    for row in map(json.loads, path.read_bytes().splitlines()):
        signs = conditions_in(row["subject"], row["text"])
        by_rule = any(sign.condition in EMERGENCIES for sign in signs)
        by_model = judge.intent(row["subject"], row["text"], Role(row["role"])).may_be_danger
        name = "emergencies" if row["intent"] == "emergency" else "others"
        results[name].append((by_rule, by_model, by_rule or by_model))
    for name, hits in results.items():
        rules, model, both = map(sum, zip(*hits, strict=True))
        print(f"  {path.name}, {len(hits)} {name}: rules {rules}, model {model}, either {both}")


def main() -> None:
    for name, judge in (("Without the model", LocalJudge("none")), ("With it", LocalJudge())):
        start = time.process_time()
        caution = judge.caution
        print(f"{name}: loaded in {time.process_time() - start:.2f} s. {caution or ''}")
        for path in map(Path, sys.argv[1:]):
            intents(judge, path)
        for path in sorted(TESTS.glob("golden/property/emergencies*.jsonl")):
            dangers(judge, path)
        start = time.process_time()
        huge = " ".join(f"Could you look at {'the old tap, ' * 10}{n}?" for n in range(7000))
        judge.intent("", huge, Role.TENANT)
        print(f"  a mail of 1 MB: {time.process_time() - start:.2f} s")
        print(f"  peak memory: {resource.getrusage(resource.RUSAGE_SELF).ru_maxrss // 1024} MB")


if __name__ == "__main__":
    main()
