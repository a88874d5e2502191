"""The questions that `steward init` asks about who is told when mail itself fails."""

from typing import Any

import tomlkit

from steward.adapters import push_channels
from steward.cli.output import say
from steward.cli.prompts import ask, one_of
from steward.core.errors import TryLater
from steward.runtime.alerting import heartbeat
from steward.runtime.alerting.settings import ChannelSettings, MonitoringSettings

_WAYS = ("channel", "heartbeat", "both", "none")


def ask_about_alerts(desk: str, earlier: dict[str, Any]) -> dict[str, Any]:
    """`earlier` is the home's settings so far. Nothing is asked if those cover the desk."""
    monitoring = MonitoringSettings.model_validate(earlier.get("monitoring", {}))
    known = map(ChannelSettings.model_validate, earlier.get("alerts", {}).values())
    if monitoring.has_heartbeat or any(channel.takes("alerts", desk) for channel in known):
        return {}
    say("If its mailbox dies, this desk misses emergencies and cannot say so by mail. A channel")
    say("pushes to your phone, and a heartbeat lets an outside monitor notice that it is down.")
    way = ask(f"How shall you be told ({', '.join(_WAYS)})", None, one_of(_WAYS))
    answers: dict[str, Any] = {"alerts_declined": way == "none"}
    if way in ("channel", "both"):
        answers["channel"] = ask("Its Apprise URL, like ntfys://ntfy.sh/TOPIC", None, _channel)
    if way in ("heartbeat", "both"):
        answers["heartbeat"] = ask("The URL that your monitor wants fetched", None, _heartbeat)
    return answers


def with_alerts(text: str, answers: dict[str, Any]) -> str:
    """The settings file with what was set up. Its comments and other tables stay as they are."""
    document = tomlkit.parse(text)
    if url := answers.get("heartbeat"):
        document.setdefault("monitoring", tomlkit.table())["heartbeat_url"] = url
    if url := answers.get("channel"):
        tables = document.setdefault("alerts", tomlkit.table(is_super_table=True))
        name = "phone"
        while name in tables:
            name += f"-{answers['desk']}"
        tables[name] = {"url": url}
    return tomlkit.dumps(document)


def _channel(url: str) -> str:
    try:
        push_channels.service_of(ChannelSettings.model_validate({"url": url}).secret_url())
    except TryLater as error:
        raise ValueError(f"try again: {error}") from None
    return url


def _heartbeat(url: str) -> str:
    try:
        return heartbeat.checked_url(MonitoringSettings.model_validate({"heartbeat_url": url}))
    except TryLater as error:
        raise ValueError(f"try again: {error}") from None
