"""The questions that `steward init` asks about a property desk."""

import sys
from collections.abc import Iterator
from functools import partial
from typing import Any

import typer
from pydantic import ValidationError

from steward.cli.desk_setup import Answers, DeskSetup
from steward.cli.init_alerts import ask_about_alerts
from steward.cli.prompts import as_setting, ask, entries_in, one_of
from steward.core.errors import BadInput
from steward.desks.property.settings import PropertySettings

_A_DESK = {"address": "office@property.example", "escalate_to": "you@property.example"}
_setting = partial(as_setting, PropertySettings, _A_DESK)


class PropertySetup(DeskSetup):
    usual_name = "office"

    def ask(self) -> Answers:
        def team(text: str) -> list[str]:
            return list(_setting("team")(entries_in(text) or [text]))

        def hours(text: str) -> list[str]:
            lines = [] if text.lower() == "none" else [line.strip() for line in text.split(";")]
            return list(_setting("tour_hours")(lines))

        return {
            "name": ask("The property's name", "My Property", str),
            "address": ask(
                "The address that people write to", _A_DESK["address"], _setting("address")
            ),
            "team": ask(
                "The team's addresses, with commas between; the first gets the escalations",
                _A_DESK["escalate_to"],
                team,
            ),
            "team_monitored": ask("Do people read this inbox too", "yes", one_of(("yes", "no")))
            == "yes",
            "emergency_phone": ask("Your emergency phone", "", str),
            "tour_hours": ask(
                'Tour hours, with ";" between, or "none"', "Mon-Fri 10:00-17:00", hours
            ),
        }

    def ask_more(self, answers: Answers, earlier: dict[str, Any]) -> Answers:
        """A script's answers may end before these questions. `doctor` then names what lacks."""
        more: Answers = {"location": "", "alerts_declined": False}
        more |= dict.fromkeys(("locations", "names", "record_senders", "portals"), ())
        try:
            more |= _ask_about_the_buildings()
            more |= ask_about_alerts(answers["desk"], earlier)
            more.update(_ask_about_the_people(answers["team"]))
        except typer.Abort:
            if sys.stdin.isatty():
                raise
        except ValidationError:
            problem = "The alerts or monitoring table is wrong; see `steward doctor`."
            raise BadInput(problem) from None
        return more

    def next_steps(self, answers: Answers) -> Iterator[str]:
        kinds = "units, tenants, vendors, policies, balances and offers"
        yield f"steward import {answers['desk']} KIND FILE   # for {kinds}"

    def cautions(self, answers: Answers) -> Iterator[str]:
        yield "Until then nobody is paged, not even in an emergency: keep reading the inbox."
        if answers["record_senders"]:
            yield "Mailed reports are loaded only once the desk is out of shadow."


def _ask_about_the_buildings() -> dict[str, Any]:
    question = 'The building\'s street address, for vendors and tours, or "several"'
    if (location := ask(question, "", str)).lower() != "several":
        return {"location": location}
    question = "The buildings' names as your records have them, with commas between"
    names = ask(question, None, lambda text: [one.strip() for one in text.split(",")])
    given = {name: ask(f"The street address of {name}", "", str) for name in names if name}
    return {"locations": {name: street for name, street in given.items() if street}}


def _ask_about_the_people(team: list[str]) -> Iterator[tuple[str, Any]]:
    """Each setting as soon as it is answered."""
    guessing = PropertySettings.model_validate(_A_DESK)
    names: dict[str, str] = {}
    for address in team:
        guess = guessing.name_of(address)
        question = f"What {address} is called in mail to residents"
        if name := ask(question, guess if guess[0].isupper() else "", str):
            names[address] = name
        yield "names", names
    for key, question in (
        ("record_senders", "Who mails you reports, such as a nightly rent roll"),
        ("portals", "The resident portal that mails you requests"),
    ):
        accept = partial(_senders, key)
        yield key, ask(f"{question} (addresses or domains, optional)", "", accept)


def _senders(key: str, text: str) -> list[str]:
    return list(_setting(key)([] if text.lower() == "none" else entries_in(text)))
