"""`steward doctor`: what works, what does not, and how to mend it."""

from collections.abc import Iterable, Iterator

from steward.adapters.mailboxes.checkup import check_mailbox
from steward.cli.output import say, show_records
from steward.core.checks import Check
from steward.core.settings import Mode
from steward.core.wording import listed
from steward.runtime.alerting.checkup import check_channels, check_standing
from steward.runtime.home import Home, HostedDesk
from steward.runtime.llm import check_llms


def examine(home: Home, desk_name: str | None, as_json: bool, test_alert: bool = False) -> bool:
    """Check one desk, or all. True if all is well."""
    hosted_desks = home.hosted_desks.values() if desk_name is None else [home.hosted(desk_name)]
    failures = 0
    for hosted in hosted_desks:
        if not as_json:
            shadow = ", so it sends and changes nothing" if hosted.mode is Mode.SHADOW else ""
            settings = hosted.desk.settings
            say(f"{hosted.name} ({settings.address}) is in {settings.mode} mode{shadow}")
        failures += _show(home, hosted.name, _checks(home, hosted), as_json)
    if home.llms and not as_json:
        say(f"The desks ask llm.{next(iter(home.llms))} when they are unsure")
    failures += _show(home, None, check_llms(home.llms), as_json)
    if not as_json and (desk_name is None or home.settings.alerts):
        say(_how_trouble_is_told(home))
    failures += _show(home, None, check_channels(home, desk_name, sending=test_alert), as_json)
    if not as_json:
        say(f"{failures} to mend." if failures else _verdict(home, hosted_desks))
    return not failures


def _verdict(home: Home, hosted_desks: Iterable[HostedDesk]) -> str:
    public = (hosted.name for hosted in hosted_desks if hosted.desk.settings.is_public)
    if unwatched := [name for name in public if not _is_watched(home, name)]:
        return f"Nothing failed, but nobody is told if the mailbox of {listed(unwatched)} dies."
    return "All is well."


def _is_watched(home: Home, desk: str) -> bool:
    has_a_channel = any(one.takes("alerts", desk) for one in home.settings.alerts.values())
    return has_a_channel or home.settings.monitoring.has_heartbeat


def _how_trouble_is_told(home: Home) -> str:
    gaps = []
    if not home.settings.alerts:
        gaps.append("only by mail, which may be what fails")
    if not home.settings.monitoring.has_heartbeat:
        gaps.append("not at all if this machine stops")
    if not gaps:
        return "Trouble is told by mail, through channels and by the heartbeat"
    return f"Trouble is told {', and '.join(gaps)}; see docs/monitoring.md"


def _show(home: Home, desk: str | None, checks: Iterable[Check], as_json: bool) -> int:
    """Returns how many failed."""
    failures = 0
    for check in checks:
        failures += not check.ok
        if as_json:
            facts = {"check": check.name, "ok": check.ok, "detail": check.detail}
            show_records([{"desk": desk, **facts}], as_json, home.zone)
        else:
            say(f"  {'ok' if check.ok else 'FAILED':6}  {check.name}: {check.detail}")
    return failures


def _checks(home: Home, hosted: HostedDesk) -> Iterator[Check]:
    desk = hosted.desk.settings
    yield from check_mailbox(
        hosted.mailbox_settings,
        home=home.path,
        desk=hosted.name,
        address=desk.address,
        trusted=[who for who in desk.trusted if who != desk.address],
    )
    caution = home.model.caution
    is_well = caution is None or home.model.is_off
    yield Check("model", is_well, caution or "the language model is loaded")
    yield from hosted.records.checks(is_watched=_is_watched(home, hosted.name))
    yield from check_standing(home, hosted.name)
