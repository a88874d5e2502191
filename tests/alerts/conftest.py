import pytest

from steward.adapters.mailboxes.folder import FolderMailbox
from tests.alerts.support import Receiver


@pytest.fixture(autouse=True)
def no_proxy(monkeypatch):
    monkeypatch.setenv("no_proxy", "*")


@pytest.fixture
def phone():
    with Receiver() as receiver:
        yield receiver


@pytest.fixture
def smtp(monkeypatch):
    """Set its `fault` to a function of the recipients, which may raise or wait."""

    class Server:
        fault = None

    server, send = Server(), FolderMailbox.send

    def faulty(mailbox, raw, recipients, about_to_send):
        if server.fault:
            server.fault(recipients)
        return send(mailbox, raw, recipients, about_to_send)

    monkeypatch.setattr(FolderMailbox, "send", faulty)
    return server
