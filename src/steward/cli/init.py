"""`steward init`."""

import os
import re
import shlex
import tomllib
from pathlib import Path
from typing import Any

import tomlkit
import typer
from jinja2 import ChoiceLoader, Environment, PackageLoader, StrictUndefined
from tomlkit.exceptions import TOMLKitError

from steward.adapters.mailboxes import PROVIDER_NAMES, GraphSettings, ImapSettings, guess_provider
from steward.cli.desk_setup import Answers, DeskSetup
from steward.cli.init_alerts import with_alerts
from steward.cli.output import say
from steward.cli.prompts import as_setting, ask, one_of
from steward.core.errors import BadInput
from steward.core.registration import Registration, desk_kinds, registration_of
from steward.runtime.settings import FILE_NAME, HomeSettings, read_toml

_PASSWORD = "STEWARD_PASSWORD"
_A_SERVER = {"kind": "imap", "imap_host": "a", "smtp_host": "a", "password_env": _PASSWORD}


def set_up(path: Path) -> None:
    """Write steward.toml, or add a desk to the one that is there."""
    file = path / FILE_NAME
    earlier = read_toml(file) if file.exists() else None
    say(f"Adding a desk to {file}." if earlier else f"Setting up {file}.")
    try:
        text = _first_lines() if earlier is None else _text_of(file)
        kinds = desk_kinds()
        kind = ask(f"The kind of desk ({', '.join(kinds)})", kinds[0], one_of(kinds))
        registration = registration_of(kind)
        setup: DeskSetup = registration.load(registration.setup)()
        answers = _ask_about_a_desk(setup, earlier or {})
    except typer.Abort:
        raise BadInput("The questions were not all answered, so nothing was written.") from None
    _write(file, f"{text.rstrip()}\n\n{_render(registration, answers)}", answers)
    _tell_what_is_next(path, setup, answers)


def _text_of(file: Path) -> str:
    try:
        return file.read_text(encoding="utf-8-sig")
    except UnicodeDecodeError:
        raise BadInput(f"{file} is not UTF-8. Save it as UTF-8, then add the desk.") from None


def _first_lines() -> str:
    zone = ask("Time zone", _local_zone(), as_setting(HomeSettings, {}, "timezone"))
    return f"# Where due days and paydays are counted.\ntimezone = {_toml(zone)}\n"


def _ask_about_a_desk(setup: DeskSetup, earlier: dict[str, Any]) -> Answers:
    def name(text: str) -> str:
        if text in taken or not re.fullmatch(r"[A-Za-z0-9_][A-Za-z0-9_-]*", text):
            raise ValueError("use letters, digits and dashes, and a name that no desk has yet")
        return text

    taken, usual = earlier.get("desks", {}), setup.usual_name
    desk = ask("A short name for this desk", f"{usual}{len(taken) + 1}" if taken else usual, name)
    answers = {"desk": desk, **setup.ask()}
    answers["mailbox"] = _ask_about_the_mailbox(answers["address"])
    return answers | setup.ask_more(answers, earlier)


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
        person = ask(question, address, as_setting(GraphSettings, table, "username"))
        return table if person == address else table | {"username": person}
    if kind != "imap":
        return {"kind": "imap", "provider": kind, "password_env": _PASSWORD}
    domain = address.rpartition("@")[2]
    imap = ask("IMAP server", f"imap.{domain}", as_setting(ImapSettings, _A_SERVER, "imap_host"))
    smtp = ask("SMTP server", f"smtp.{domain}", as_setting(ImapSettings, _A_SERVER, "smtp_host"))
    return {"kind": "imap", "imap_host": imap, "smtp_host": smtp, "password_env": _PASSWORD}


def _local_zone() -> str:
    _, found, zone = str(Path("/etc/localtime").resolve()).partition("zoneinfo/")
    return zone if found else "UTC"


def _toml(value: object) -> str:
    return tomlkit.item(value).as_string()


def _render(registration: Registration, answers: Answers) -> str:
    own = PackageLoader(registration.package, "app/templates")
    environment = Environment(
        loader=ChoiceLoader([own, PackageLoader("steward.cli")]),
        trim_blocks=True,
        keep_trailing_newline=True,
        undefined=StrictUndefined,
    )
    environment.filters["toml"] = _toml
    return environment.get_template("settings.toml").render(answers)


def _write(file: Path, text: str, answers: Answers) -> None:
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


def _tell_what_is_next(path: Path, setup: DeskSetup, answers: Answers) -> None:
    desk, mailbox, steps = answers["desk"], answers["mailbox"], list(setup.next_steps(answers))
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
    for caution in setup.cautions(answers):
        say(caution)
    say("Next:\n")
    say("\n".join(f"    {step}" for step in steps))
