"""The `mailbox` table of a desk."""

import re
from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import AfterValidator, Field, StringConstraints, field_validator, model_validator

from steward.adapters.mailboxes.providers import PROVIDERS, Provider, ProviderName
from steward.core.settings import Address, Settings
from steward.mail import MICROSOFT, Receiver

_Text = Annotated[
    str, StringConstraints(strip_whitespace=True, min_length=1, pattern=r"^[^\x00-\x1f]*$")
]
_Port = Annotated[int, Field(ge=1, le=65535)]
_ANY_TENANT = "https://login.microsoftonline.com/common"


def _address_of_a_tenant(url: str) -> str:
    if not re.fullmatch(r"https://[^/\s]+/\S+", url):
        raise ValueError("write it like https://login.microsoftonline.com/TENANT-ID")
    return url


_Authority = Annotated[_Text, AfterValidator(_address_of_a_tenant)]


class FolderSettings(Settings):
    """A mailbox that sends nothing. Mail comes in through `steward receive`."""

    kind: Literal["folder"]

    path: Path = Path("sent")
    """The folder in which each outgoing mail becomes one .eml file."""

    authserv_id: _Text | None = None
    """The mail server whose Authentication-Results headers are believed."""

    def receiver(self) -> Receiver | None:
        return Receiver.named(self.authserv_id) if self.authserv_id else None


class ImapSettings(Settings):
    """A mailbox that is read over IMAP and sends over SMTP."""

    kind: Literal["imap"]

    provider: ProviderName | None = None
    """A hosted service. It fills in the hosts, the ports and whose verdicts are believed."""

    imap_host: _Text = ""
    """The IMAP server. The connection is TLS from the start."""

    imap_port: _Port = 993
    """The IMAP server's port."""

    smtp_host: _Text = ""
    """The SMTP server."""

    smtp_port: _Port = 587
    """The SMTP server's port: TLS from the start on 465, and STARTTLS on any other."""

    username: _Text | None = None
    """The name to log in with, if it is not the desk's address."""

    smtp_username: _Text | None = None
    """Who sends and signs in, if not `username`. For a shared mailbox, a person with access."""

    password_env: _Text | None = None
    """The environment variable that holds the password."""

    oauth_client_file: Path | None = None
    """For OAuth at Google: the JSON file of a Desktop app, from the Cloud console."""

    oauth_client_id: _Text | None = None
    """For OAuth at Microsoft: the application (client) id of an Entra app registration."""

    oauth_authority: _Authority = _ANY_TENANT
    """For OAuth at Microsoft: where to sign in. A single-tenant app ends it with the tenant id."""

    ca_file: Path | None = None
    """Certificates (PEM) to trust in place of the system's, for a server with a private CA."""

    authserv_id: _Text | None = None
    """The mail server whose Authentication-Results headers are believed."""

    folder: _Text = "INBOX"
    """The folder, or Gmail label, to watch."""

    sent_folder: _Text | None = None
    """Where copies of sent mail go, if the server marks no folder as Sent."""

    junk_folder: _Text | None = None
    """Where the provider files spam, if the server does not mark it and its name is unusual."""

    poll_seconds: float | None = Field(default=None, gt=0, le=1500)
    """How often to look for mail unprompted: by default 60, or 5 if the server lacks IDLE."""

    timeout_seconds: float = Field(default=60, gt=0, le=600)
    """How long a server may stay silent before the connection is given up."""

    @property
    def preset(self) -> Provider | None:
        return PROVIDERS[self.provider] if self.provider else None

    def receiver(self) -> Receiver | None:
        if self.authserv_id:
            return Receiver.named(self.authserv_id)
        return self.preset.receiver if self.preset else None

    @model_validator(mode="before")
    @classmethod
    def _fill_from_preset(cls, table: Any) -> Any:
        for name, preset in PROVIDERS.items():
            if isinstance(table, dict) and table.get("provider") == name:
                keys = ("imap_host", "smtp_host", "smtp_port")
                return {key: getattr(preset, key) for key in keys} | table
        return table

    @field_validator("imap_host", "smtp_host")
    @classmethod
    def _host_alone(cls, host: str) -> str:
        if not re.fullmatch(
            r"([\w-]{1,63}\.)*[\w-]{1,63}\.?|[0-9a-fA-F.]*(:[0-9a-fA-F.]*){2,}", host
        ):
            raise ValueError("write the host's name alone, like mail.example.org")
        return host

    @field_validator("password_env")
    @classmethod
    def _name_of_a_variable(cls, name: str | None) -> str | None:
        if name and not re.fullmatch(r"[A-Za-z_][A-Za-z0-9_]*", name):
            raise ValueError(
                "give the name of an environment variable, like STEWARD_PASSWORD, "
                "and not the password itself"
            )
        return name

    @model_validator(mode="after")
    def _complete(self) -> Self:
        if not (self.imap_host and self.smtp_host):
            raise ValueError("set provider, or both imap_host and smtp_host")
        ways = (self.password_env, self.oauth_client_file, self.oauth_client_id)
        if sum(way is not None for way in ways) != 1:
            raise ValueError(
                "set exactly one of password_env, oauth_client_file (OAuth at Google) "
                "and oauth_client_id (OAuth at Microsoft)"
            )
        return self


class GraphSettings(Settings):
    """A Microsoft 365 or Outlook.com mailbox that is read, and sends, through Microsoft Graph."""

    kind: Literal["graph"]

    oauth_client_id: _Text
    """The application (client) id of an Entra app registration."""

    oauth_authority: _Authority = _ANY_TENANT
    """Where to sign in. A single-tenant app ends it with the tenant id."""

    username: Address | None = None
    """Who signs in to a shared mailbox: a person with Full Access and Send As on it."""

    principal_name: Address | None = None
    """The mailbox's user principal name, if the desk's address is only an alias of it."""

    folder: _Text = "INBOX"
    """The folder to watch. One inside another is written like `Inbox/Leasing`."""

    graph_url: _Text = "https://graph.microsoft.com"
    """Where Graph is. A national cloud has a host of its own."""

    ca_file: Path | None = None
    """Certificates (PEM) to trust for Graph in place of the system's."""

    authserv_id: _Text | None = None
    """The mail server whose Authentication-Results headers are believed, if not Microsoft."""

    poll_seconds: float = Field(default=10, gt=0, le=1500)
    """How often to ask for new mail."""

    timeout_seconds: float = Field(default=60, gt=0, le=600)
    """How long Graph may stay silent before a request is given up."""

    def receiver(self) -> Receiver | None:
        return Receiver.named(self.authserv_id) if self.authserv_id else MICROSOFT

    @field_validator("graph_url")
    @classmethod
    def _origin_alone(cls, url: str) -> str:
        if not re.fullmatch(r"https://[A-Za-z0-9.-]+(:[0-9]{1,5})?/?", url):
            raise ValueError("write it with no path, like https://graph.microsoft.us")
        return url.rstrip("/").lower()


MailboxSettings = Annotated[
    FolderSettings | ImapSettings | GraphSettings, Field(discriminator="kind")
]
