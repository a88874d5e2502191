"""What `steward doctor` checks on a property desk."""

from collections.abc import Iterator

from steward.core.checks import Check
from steward.desks.property.settings import PropertySettings
from steward.runtime.records import Records

_WITHOUT = {
    "units": "no lead can be told of a vacancy",
    "tenants": "nobody counts as a tenant",
    "vendors": "every repair goes to a person",
}


def check_settings(settings: PropertySettings, *, is_watched: bool) -> Iterator[Check]:
    """`is_watched` if a channel or a heartbeat would tell of its dead mailbox."""
    needed = (
        ("location", settings.location_of(), "vendors and renters are not told where to go"),
        ("emergency_phone", settings.emergency_phone, "a tenant in danger cannot call you"),
    )
    for key, value, consequence in needed:
        lacking = f"it is not set, so {consequence}; set `{key}` in steward.toml"
        yield Check(key, bool(value.strip()), value.strip() or lacking)
    if not is_watched and not settings.alerts_declined:
        yield Check(
            "alerts",
            False,
            "with no channel and no heartbeat, nobody is told if its mailbox dies; add one as "
            "docs/monitoring.md shows, or set `alerts_declined = true`",
        )


def check_records(records: Records) -> Iterator[Check]:
    for kind, consequence in _WITHOUT.items():
        count = sum(1 for _ in records.listers[kind]())
        lacking = f"none are on file, so {consequence}; load them with `steward import`"
        yield Check(kind, count > 0, f"{count:,} on file" if count else lacking)
