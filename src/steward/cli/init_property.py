"""The questions that `steward init` asks about a property desk."""

import re
from typing import Any

from steward.cli.asking import ask, one_of
from steward.desks.property.settings import PropertySettings

_A_DESK = {"address": "office@property.example", "escalate_to": "you@property.example"}

RECORDS = "units, tenants, vendors, policies, balances and offers"


def ask_about_a_property() -> dict[str, Any]:
    def setting(key: str, value: object) -> Any:
        return getattr(PropertySettings.model_validate(_A_DESK | {key: value}), key)

    def team(text: str) -> list[str]:
        return list(setting("team", re.findall(r"[^\s,;]+", text) or [text]))

    def hours(text: str) -> list[str]:
        lines = [] if text.lower() == "none" else [line.strip() for line in text.split(";")]
        return list(setting("tour_hours", lines))

    return {
        "name": ask("The property's name", "My Property", str),
        "address": ask(
            "The address that people write to", _A_DESK["address"], lambda t: setting("address", t)
        ),
        "team": ask(
            "The team's addresses, with commas between; the first gets the escalations",
            _A_DESK["escalate_to"],
            team,
        ),
        "team_monitored": ask("Do people read this inbox too", "yes", one_of(("yes", "no")))
        == "yes",
        "emergency_phone": ask("Your emergency phone", "", str),
        "tour_hours": ask('Tour hours, with ";" between, or "none"', "Mon-Fri 10:00-17:00", hours),
    }
