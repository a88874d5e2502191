"""Reads steward.toml. Whatever is wrong in it becomes one line: the place, and the cure."""

import codecs
import difflib
import re
import tomllib
from collections.abc import Hashable, Iterable
from functools import cache
from pathlib import Path
from typing import Annotated, Any, Literal, Self, TypeVar, cast
from zoneinfo import ZoneInfo, available_timezones

from pydantic import AfterValidator, Field, TypeAdapter, ValidationError, model_validator
from pydantic_core import ErrorDetails

from steward.adapters.llm.settings import LlmSettings
from steward.core.errors import BadInput
from steward.core.settings import Settings
from steward.models.base import DEFAULT_MODEL
from steward.runtime.alerting.settings import ChannelSettings, MonitoringSettings
from steward.runtime.webhooks.settings import WebhookSettings

FILE_NAME = "steward.toml"

T = TypeVar("T")

_HTTPS_ORIGIN = re.compile(r"(https://[a-z0-9][a-z0-9.-]*(?::[0-9]{1,5})?)/?")


def _known_zone(name: str) -> str:
    try:
        ZoneInfo(name)
    except (KeyError, ValueError, OSError):
        hint = (
            suggestion(name, (zone for zone in available_timezones() if "/" in zone))
            or "Write one like America/Chicago."
        )
        raise ValueError(f"{name!r} is not a time zone. {hint}") from None
    return name


def _file_or_postgresql(database: str) -> str:
    if "://" in database and not database.startswith(("postgresql://", "postgres://")):
        raise ValueError("give an SQLite file's path, or a URL that starts with postgresql://")
    return database


def _https_origin(url: str) -> str:
    found = _HTTPS_ORIGIN.fullmatch(url.strip().lower())
    if not found:
        raise ValueError(
            f"{url!r} is not an HTTPS address without a path. "
            "Write one like https://steward.example.org"
        )
    return found[1].removesuffix(":443")


class ConsoleSettings(Settings):
    enabled: bool = True
    """Whether `steward run` serves the console."""

    port: int = Field(default=8737, ge=0, le=65535)
    """If it is taken, or 0, any free one is used."""

    public_url: Annotated[str, AfterValidator(_https_origin)] | None = None
    """The HTTPS address at which your proxy serves the console. Sign-in links lead there."""

    listen: Literal["127.0.0.1", "0.0.0.0"] = "127.0.0.1"
    """`0.0.0.0` lets in a proxy from another machine or container. It needs `public_url`."""

    @model_validator(mode="after")
    def _stays_on_loopback(self) -> Self:
        if self.listen != "127.0.0.1" and not self.public_url:
            raise ValueError("listen leaves loopback only behind an HTTPS proxy. Set public_url")
        return self


class HomeSettings(Settings):
    timezone: Annotated[str, AfterValidator(_known_zone)] = "UTC"
    """Where due days, paydays and the dates in mail are counted."""

    database: Annotated[str, AfterValidator(_file_or_postgresql)] = "steward.db"
    """The SQLite file, from the home, or a `postgresql://` URL for several workers."""

    keep_mail_days: int | None = Field(default=None, ge=1)
    """After how many days raw mail is erased. Unset, it is kept."""

    embedding_model: str = DEFAULT_MODEL
    """The base model with which mail is read: a name on the hub, a folder, or "none"."""

    llm: dict[str, LlmSettings] = {}  # noqa: RUF012 - pydantic copies it
    """A table for each LLM. The first serves the desks."""

    console: ConsoleSettings = ConsoleSettings()
    """The pages for a browser."""

    alerts: dict[str, ChannelSettings] = {}  # noqa: RUF012 - pydantic copies it
    """A table for each channel, such as a push service, that gets alerts beside the mail."""

    webhooks: dict[str, WebhookSettings] = {}  # noqa: RUF012 - pydantic copies it
    """A table for each other system that hears of work orders, tours and renewals."""

    monitoring: MonitoringSettings = MonitoringSettings()
    """The heartbeat, the health route and the metrics."""

    desks: dict[str, dict[str, Any]] = {}  # noqa: RUF012 - pydantic copies it
    """A table for each desk."""

    def model_in(self, home: Path) -> str:
        """`embedding_model`, where a folder is found from the home."""
        folder = home / Path(self.embedding_model).expanduser()
        return str(folder) if self.embedding_model and folder.is_dir() else self.embedding_model

    @model_validator(mode="after")
    def _channels_name_desks(self) -> Self:
        named = {f"alerts.{name}": one.desks for name, one in self.alerts.items()}
        named |= {f"webhooks.{name}": one.desks for name, one in self.webhooks.items()}
        for table, desks in named.items():
            for desk in set(desks or ()) - set(self.desks):
                hint = suggestion(desk, self.desks) or "Remove it."
                raise ValueError(f"{table}.desks: there is no desk named {desk!r}. {hint}")
        return self


def read_toml(file: Path) -> dict[str, Any]:
    try:
        data = file.read_bytes()
    except (FileNotFoundError, NotADirectoryError):
        cure = "Run `steward init`, or name another home with --home."
        raise BadInput(f"{file} does not exist. {cure}") from None
    except OSError as error:
        raise BadInput(f"{file}: {error.strerror}. Make it a file that you can read.") from None
    # Notepad writes a byte-order mark, and sometimes UTF-16.
    wide = data.startswith((codecs.BOM_UTF16_LE, codecs.BOM_UTF16_BE))
    try:
        return tomllib.loads(data.decode("utf-16" if wide else "utf-8-sig"))
    except UnicodeDecodeError as error:
        line = data.count(b"\n", 0, error.start) + 1
        raise BadInput(f"{file}: line {line} is not UTF-8. Save the file as UTF-8.") from None
    except tomllib.TOMLDecodeError as error:
        cure = 'Each setting stands once, as key = "text" with straight quotes.'
        raise BadInput(f"{file}: {error}. {cure}") from None


@cache
def _adapter_of(shape: Any) -> TypeAdapter[Any]:
    return TypeAdapter(shape)


def validated(shape: type[T] | Any, table: object, file: Path, *place: str) -> T:
    adapter: TypeAdapter[T] = _adapter_of(cast(Hashable, shape))
    try:
        return adapter.validate_python(table)
    except ValidationError as error:
        # A misspelt key also shows as a missing one, and the misspelling is the news.
        fault = min(error.errors(), key=lambda fault: fault["type"] != "extra_forbidden")
        where = ".".join([*place, *_keys(fault, table)])
        complaint = _complaint(fault, adapter)
        said = f"{where}{complaint}" if where else complaint.removeprefix(": ")
        raise BadInput(f"{file}: {said}") from None


def suggestion(word: str, known: Iterable[str]) -> str:
    close = difflib.get_close_matches(word, list(known), n=1)
    return f"Did you mean {close[0]}?" if close else ""


def _keys(fault: ErrorDetails, table: Any) -> list[str]:
    """The fault's place in the file, without the names of pydantic's unions and validators."""
    keys = []
    for part in fault["loc"]:
        if isinstance(table, dict) and part in table:
            keys.append(str(part))
            table = table[part]
    return [*keys, str(fault["loc"][-1])] if fault["type"] == "missing" else keys


def _complaint(fault: ErrorDetails, adapter: TypeAdapter[Any]) -> str:
    context = fault.get("ctx", {})
    match fault["type"]:
        case "extra_forbidden":
            schema = adapter.json_schema()
            tables = [schema, *schema.get("$defs", {}).values()]
            key = str(fault["loc"][-1])
            known = {name for table in tables for name in table.get("properties", ())} - {key}
            return f" is not a setting. {suggestion(key, known) or 'Remove it.'}"
        case "missing":
            return " is missing. Add it."
        case "union_tag_not_found":
            return ".kind is missing. Add it."
        case "union_tag_invalid":
            return f".kind is {context['tag']!r}. Use one of {context['expected_tags']}."
        case "value_error":
            return f": {_sentence(str(context['error']))}"
        case "tuple_type" | "list_type":
            return " should be a list, in square brackets."
        case "dict_type" | "model_type" | "model_attributes_type":
            return " should be a table."
        case "too_short":
            return " is empty. Add an entry."
        case _:
            wish = re.sub(r"^(Input|String|Value) ", "", fault["msg"]).split(", unable")[0]
            return f" is {fault['input']!r}, but it {wish}."


def _sentence(text: str) -> str:
    return text if text.endswith((".", "?")) else f"{text}."
