"""What `steward doctor` checks on a property desk."""

from collections.abc import Iterator

from steward.core.checks import Check
from steward.judge.local import LocalJudge
from steward.runtime.property import PropertyRecords

_WITHOUT = {
    "units": "no lead can be told of a vacancy",
    "tenants": "nobody counts as a tenant",
    "vendors": "every repair goes to a person",
}


def check_property(records: PropertyRecords, judge: LocalJudge) -> Iterator[Check]:
    caution = judge.caution
    yield Check(
        "model", caution is None or judge.is_off, caution or "the embedding model is loaded"
    )
    for kind, consequence in _WITHOUT.items():
        count = sum(1 for _ in records.listers[kind]())
        lacking = f"none are on file, so {consequence}; load them with `steward import`"
        yield Check(kind, count > 0, f"{count:,} on file" if count else lacking)
