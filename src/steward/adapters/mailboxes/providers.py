"""What is known of the hosted services: their hosts, their verdicts and their habits."""

from dataclasses import dataclass
from typing import Literal

from steward.mail import FASTMAIL, GMAIL, ICLOUD, MICROSOFT, Receiver

ProviderName = Literal["gmail", "microsoft", "fastmail", "icloud", "agentmail"]


@dataclass(frozen=True, slots=True)
class Provider:
    imap_host: str
    smtp_host: str
    smtp_port: int
    receiver: Receiver | None
    domains: tuple[str, ...]
    """Where the addresses that it gives out live."""
    login_advice: str
    """What to do when it refuses a password."""
    files_sent_mail: bool = False
    """Whether its SMTP server is known to put a copy in Sent."""


PROVIDERS: dict[ProviderName, Provider] = {
    "gmail": Provider(
        "imap.gmail.com",
        "smtp.gmail.com",
        465,
        GMAIL,
        ("gmail.com", "googlemail.com"),
        "Gmail takes an app password, which needs 2-step verification, or OAuth",
        files_sent_mail=True,
    ),
    "microsoft": Provider(
        "outlook.office365.com",
        "smtp.office365.com",
        587,
        MICROSOFT,
        ("outlook.com", "hotmail.com", "hotmail.co.uk", "live.com", "msn.com", "onmicrosoft.com"),
        "Microsoft takes no passwords: set oauth_client_id in place of password_env",
        files_sent_mail=True,
    ),
    "fastmail": Provider(
        "imap.fastmail.com",
        "smtp.fastmail.com",
        465,
        FASTMAIL,
        ("fastmail.com", "fastmail.fm"),
        "Fastmail takes an app password with IMAP and SMTP access",
    ),
    "icloud": Provider(
        "imap.mail.me.com",
        "smtp.mail.me.com",
        587,
        ICLOUD,
        ("icloud.com", "me.com", "mac.com"),
        "iCloud takes an app-specific password",
    ),
    "agentmail": Provider(
        "imap.agentmail.to",
        "smtp.agentmail.to",
        465,
        None,
        ("agentmail.to",),
        "AgentMail takes an API key as the password",
    ),
}

PROVIDER_NAMES = tuple(PROVIDERS)


def guess_provider(address: str) -> ProviderName | None:
    """The service that gave out this address. A domain of one's own tells nothing."""
    domain = "." + address.strip().lower().rpartition("@")[2]
    for name, provider in PROVIDERS.items():
        if any(domain.endswith(f".{known}") for known in provider.domains):
            return name
    return None


def files_sent_mail(name: ProviderName | None, imap_host: str, smtp_host: str) -> bool:
    """Whether sending is known to leave a copy in Sent. It does not through another's relay."""
    imap_site, smtp_site = _site(imap_host), _site(smtp_host)
    for candidate, provider in PROVIDERS.items():
        sites = {_site(provider.smtp_host), *provider.domains}
        holds_the_mailbox = candidate == name or imap_site in sites
        if provider.files_sent_mail and holds_the_mailbox and smtp_site in {imap_site, *sites}:
            return True
    return False


def _site(host: str) -> str:
    return ".".join(host.lower().rstrip(".").split(".")[-2:])
