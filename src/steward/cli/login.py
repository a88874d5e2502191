"""`steward login`: let a desk into its mailbox by OAuth."""

from steward.adapters.mailboxes import GraphSettings, ImapSettings
from steward.adapters.mailboxes.account import MailAccount
from steward.adapters.mailboxes.graph.client import GraphClient
from steward.cli.output import complain, say
from steward.core.errors import BadInput, TryLater
from steward.runtime.home import Home


def log_in(home: Home, desk_name: str) -> None:
    """Raises `BadInput` for a wrong setting, and exits with 1 if the sign-in fails."""
    hosted = home.hosted(desk_name)
    settings, tokens = hosted.mailbox_settings, None
    if isinstance(settings, ImapSettings):
        tokens = MailAccount(settings, home.path, hosted.name, hosted.desk.settings.address).tokens
    elif isinstance(settings, GraphSettings):
        tokens = GraphClient(settings, home.path, hosted.name, hosted.desk.settings.address).tokens
    if tokens is None:
        raise BadInput(
            f"desks.{hosted.name}.mailbox does not use OAuth; for that, set oauth_client_file "
            "(Google) or oauth_client_id (Microsoft) in an imap mailbox, in place of password_env"
        )
    try:
        tokens.obtain(say)
    except TryLater as error:
        complain(str(error))
        raise SystemExit(1) from error
    say(f"Signed in. The tokens are in {tokens.path}. Next, run: steward doctor {hosted.name}")
