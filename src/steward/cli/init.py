"""`steward init`."""

import os
import re
import shlex
import sys
import tomllib
from collections.abc import Callable
from pathlib import Path
from typing import Any

import tomlkit
import typer
from jinja2 import Environment, PackageLoader, StrictUndefined
from pydantic import ValidationError
from tomlkit.exceptions import TOMLKitError

from steward.adapters.mailboxes import PROVIDER_NAMES, GraphSettings, ImapSettings, guess_provider
from steward.cli.init_alerts import ask_about_alerts, with_alerts
from steward.cli.output import say
from steward.cli.prompts import ask, one_of
from steward.core.errors import BadInput
from steward.core.money import Money
from steward.core.settings import Settings
from steward.desks.budget.app.setup_ledger import ask_about_the_ledger
from steward.desks.budget.app.setup_paydays import ask_about_paydays
from steward.desks.budget.settings import BudgetSettings
from steward.desks.property.app.setup import (
    RECORDS,
    ask_about_a_property,
    ask_about_the_buildings,
    ask_about_the_people,
)
from steward.runtime.settings import FILE_NAME, HomeSettings, read_toml

_PASSWORD = "STEWARD_PASSWORD"
_A_DESK = {"address": "budget@home.example", "owners": ["you@home.example"]}
_A_SERVER = {"kind": "imap", "imap_host": "a", "smtp_host": "a", "password_env": _PASSWORD}


def set_up(path: Path) -> None:
    """Write steward.toml, or add a desk to the one that is there."""
    file = path / FILE_NAME
    earlier = read_toml(file) if file.exists() else None
    say(f"Adding a desk to {file}." if earlier else f"Setting up {file}.")
    try:
        text = _first_lines() if earlier is None else _text_of(file)
        answers = _ask_about_a_desk(taken=list((earlier or {}).get("desks", {})))
        if answers["kind"] == "property":
            answers |= _ask_more_of_an_office(answers["desk"], answers["team"], earlier or {})
        else:
            shows_no_pay = answers["ledger"].get("kind") == "sequence"
            answers["schedule"] = {} if shows_no_pay else ask_about_paydays()
    except typer.Abort:
        raise BadInput("The questions were not all answered, so nothing was written.") from None
    _write(file, f"{text.rstrip()}\n\n{_render(answers)}", answers)
    _tell_what_is_next(path, answers)


def _text_of(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(f"{file} is not UTF-8. Save it as UTF-8, then add the desk.") from None


def _first_lines() -> str:
    zone = ask("Time zone", _local_zone(), _setting(HomeSettings, {}, "timezone"))
    return f"# Where due days and paydays are counted.\ntimezone = {_toml(zone)}\n"


def _ask_about_a_desk(taken: list[str]) -> dict[str, Any]:
    def name(text: str) -> str:
        if text in taken or not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_-]*", text):
            raise ValueError("use letters, digits and dashes, and a name that no desk has yet")
        return text

    kind = ask("The kind of desk (budget, property)", "budget", one_of(("budget", "property")))
    usual = "home" if kind == "budget" else "office"
    desk = ask("A short name for this desk", f"{usual}{len(taken) + 1}" if taken else usual, name)
    answers = _ask_about_a_budget() if kind == "budget" else ask_about_a_property()
    mailbox = _ask_about_the_mailbox(answers["address"])
    return {"kind": kind, "desk": desk, **answers, "mailbox": mailbox}


def _ask_more_of_an_office(desk: str, team: list[str], earlier: dict[str, Any]) -> dict[str, Any]:
    """A script's answers may end before these questions. `doctor` then names what is lacking."""
    answers: dict[str, Any] = {"location": "", "alerts_declined": False}
    answers |= dict.fromkeys(("locations", "names", "record_senders", "portals"), ())
    try:
        answers |= ask_about_the_buildings()
        answers |= ask_about_alerts(desk, earlier)
        answers.update(ask_about_the_people(team))
    except typer.Abort:
        if sys.stdin.isatty():
            raise
    except ValidationError:
        raise BadInput("The alerts or monitoring table is wrong; see `steward doctor`.") from None
    return answers


def _ask_about_a_budget() -> dict[str, Any]:
    def owners(text: str) -> list[str]:
        addresses = re.findall(r"[^\s,;]+", text)
        return list(BudgetSettings.model_validate(_A_DESK | {"owners": addresses}).trusted)

    def deposit(text: str) -> str | None:
        amount = Money.typed(text, currency)
        if text and amount is None:
            raise ValueError("write an amount like 2000.00, or nothing")
        return amount.plain() if amount else None

    address = ask(
        "The address that people will write to",
        "budget@home.example",
        _setting(BudgetSettings, _A_DESK, "address"),
    )
    people = ask("The owners' addresses, with commas between", "you@home.example", owners)
    ledger, currency = ask_about_the_ledger(
        lambda: ask("Currency", "USD", _setting(BudgetSettings, _A_DESK, "currency"))
    )
    return {
        "address": address,
        "owners": people,
        "currency": currency,
        "ledger": ledger,
        "deposit": None if ledger else ask("The usual pay deposit (optional)", "", deposit),
    }


def _ask_about_the_mailbox(address: str) -> dict[str, str]:
    choices = (*PROVIDER_NAMES, "graph", "imap", "folder")
    say('"graph" is Microsoft 365 or Outlook.com. "microsoft" is the same over IMAP and SMTP.')
    say('"imap" is any other mail server. "folder" needs no account and sends nothing.')
    is_made_up = address.endswith((".example", ".test"))
    provider = guess_provider(address)
    otherwise = "folder" if is_made_up else "imap"
    likely = "graph" if provider == "microsoft" else provider or otherwise
    kind = ask(f"The mailbox ({', '.join(choices)})", likely, one_of(choices))
    if kind == "folder":
        return {"kind": "folder", "path": "sent"}
    if kind in ("microsoft", "graph"):
        client = ask("The application id of your Entra app (see docs/mailboxes.md)", None, str)
        if kind == "microsoft":
            return {"kind": "imap", "provider": kind, "oauth_client_id": client}
        table = {"kind": "graph", "oauth_client_id": client}
        question = "Who signs in (for a shared mailbox, a person with access)"
        person = ask(question, address, _setting(GraphSettings, table, "username"))
        return table if person == address else table | {"username": person}
    if kind != "imap":
        return {"kind": "imap", "provider": kind, "password_env": _PASSWORD}
    domain = address.rpartition("@")[2]
    imap = ask("IMAP server", f"imap.{domain}", _setting(ImapSettings, _A_SERVER, "imap_host"))
    smtp = ask("SMTP server", f"smtp.{domain}", _setting(ImapSettings, _A_SERVER, "smtp_host"))
    return {"kind": "imap", "imap_host": imap, "smtp_host": smtp, "password_env": _PASSWORD}


def _setting(table: type[Settings], rest: dict[str, Any], key: str) -> Callable[[str], Any]:
    """Accepts what the settings themselves would."""
    return lambda text: getattr(table.model_validate(rest | {key: text}), key)


def _local_zone() -> str:
    _, found, zone = str(Path("/etc/localtime").resolve()).partition("zoneinfo/")
    return zone if found else "UTC"


def _toml(value: object) -> str:
    return tomlkit.item(value).as_string()


def _render(answers: dict[str, Any]) -> str:
    environment = Environment(
        loader=PackageLoader("steward.cli"),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    environment.filters["toml"] = _toml
    return environment.get_template(f"{answers['kind']}.toml").render(answers)


def _write(file: Path, text: str, answers: dict[str, Any]) -> None:
    try:
        tomllib.loads(text)
        text = with_alerts(text, answers)
        file.parent.mkdir(mode=0o700, parents=True, exist_ok=True)
        draft = file.with_suffix(".new")
        draft.touch(mode=0o600)
        draft.write_text(text, encoding="utf-8")
        draft.replace(file)
    except (tomllib.TOMLDecodeError, TOMLKitError) as error:
        raise BadInput(f"{file} cannot take another desk ({error}). Add it by hand.") from None
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}. Name another folder with --home.") from None


def _tell_what_is_next(path: Path, answers: dict[str, Any]) -> None:
    desk, mailbox, ledger = answers["desk"], answers["mailbox"], answers.get("ledger", {})
    is_property = answers["kind"] == "property"
    secrets = [name for key, name in ledger.items() if key.endswith("_env")]
    steps = [f"export {name}='...'" for name in secrets if name not in os.environ]
    if is_property:
        steps.append(f"steward import {desk} KIND FILE   # for {RECORDS}")
    elif ledger:
        steps.append(f"steward list {desk} envelopes")
    else:
        steps.append(f"steward import {desk} envelopes FILE")
    if os.environ.get("STEWARD_HOME") != str(path):
        steps.insert(0, f"export STEWARD_HOME={shlex.quote(str(path.resolve()))}")
    if "password_env" in mailbox:
        steps.append(f"export {_PASSWORD}='the mailbox password'")
    if "oauth_client_id" in mailbox:
        steps.append(f"steward login {desk}")
    if "channel" in answers:
        steps.append("steward doctor --test-alert")
    elif mailbox["kind"] != "folder":
        steps.append("steward doctor")
    is_served = mailbox["kind"] != "folder"
    steps.append("steward run" if is_served else f"steward receive {desk} MAIL.eml")
    say("\nThe desk starts in shadow mode: it records what it would do, and sends and changes")
    say(f'nothing until you set mode = "review" or "live" in {FILE_NAME}.')
    if is_property:
        say("Until then nobody is paged, not even in an emergency: keep reading the inbox.")
    if answers.get("record_senders"):
        say("Mailed reports are loaded only once the desk is out of shadow.")
    say("Next:\n")
    say("\n".join(f"    {step}" for step in steps))
