"""Each kind of mailbox on its server, behind the few words that the contract needs."""

from steward.adapters.mailboxes import GraphSettings
from steward.adapters.mailboxes.graph.client import GraphClient
from tests.servers.graph import Failure
from tests.servers.mail import DESK


def sign_in(graph, home, **changes):
    """Returns the mailbox's table."""
    table = graph.settings(**changes)
    GraphClient(GraphSettings(**table), home, "home", DESK).tokens.obtain(graph.tokens.follow)
    return table


class ImapBench:
    def __init__(self, server):
        self._server = server
        self.table = server.settings()
        self.deliver, self.rebuild = server.deliver, server.rebuild
        self.after_body = server.smtp.after_body
        self.busy, self.never = "451 4.3.0 Busy", "554 5.6.0 Malformed"
        with server.client() as provider:
            provider.create_folder("Junk")

    @property
    def accepted(self):
        return [mail.raw for mail in self._server.smtp.accepted]

    def inbox(self):
        return [mail.raw for mail in self._server.mails()]

    def sent(self):
        return [mail.raw for mail in self._server.mails(folder="Sent")]

    def deliver_to_junk(self, raw):
        with self._server.client() as provider:
            provider.append("Junk", raw)

    def person_sends(self, raw):
        self._server.file_in_sent(DESK, raw)

    def person_reads_all(self):
        with self._server.client() as person:
            person.select_folder("INBOX")
            person.add_flags(person.search(), [r"\Seen"])

    def person_rescues_junk(self):
        with self._server.client() as person:
            person.select_folder("Junk")
            person.move(person.search(), "INBOX")


class GraphBench:
    def __init__(self, graph, home):
        self._graph = graph
        self.table = sign_in(graph, home)
        self.deliver, self.rebuild = graph.deliver, graph.rebuild
        self.after_body, self.accepted = graph.after_body, graph.accepted
        self.busy = Failure(403, "ErrorQuotaExceeded")
        self.never = Failure(400, "ErrorInvalidRecipients")

    def inbox(self):
        return [item.raw for item in self._in("inbox")]

    def sent(self):
        return [item.raw for item in self._in("sentitems")]

    def deliver_to_junk(self, raw):
        self._graph.deliver(raw, "junkemail")

    def person_sends(self, raw):
        self._graph.put(raw, "sentitems")

    def person_reads_all(self):
        for item in self._in("inbox"):
            self._graph.mark_read(item)

    def person_rescues_junk(self):
        for item in self._in("junkemail"):
            self._graph.move(item, "inbox")

    def _in(self, folder):
        return [item for item in self._graph.items if item.folder == folder]
