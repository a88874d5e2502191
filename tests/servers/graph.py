"""A stand-in for the mail part of Microsoft Graph, on loopback and over TLS.

It follows Microsoft's reference, and takes the less convenient choice wherever that leaves one:
small pages, newest first, and a row with little but an id when a flag changes.
"""

import base64
import json
import re
import secrets
import ssl
from dataclasses import dataclass, field
from datetime import UTC, datetime, timedelta
from email import message_from_bytes, policy
from email.utils import format_datetime, parseaddr
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import RLock, Thread
from urllib.parse import parse_qsl, unquote, urlsplit

import trustme

from tests.servers.habits import HABITS
from tests.servers.mail import DESK
from tests.servers.submission import LOSE
from tests.servers.tokens import CLIENT_ID

NAMES = {"inbox": "Inbox", "junkemail": "Junk Email", "sentitems": "Sent Items", "drafts": "Drafts"}


class Failure(Exception):
    def __init__(self, status, code, retry_after=None):
        self.status, self.code, self.retry_after = status, code, retry_after


@dataclass
class Item:
    raw: bytes
    folder: str
    received: datetime
    placed: int
    """The number of the change that put it in its folder."""
    changed: int
    id: str = field(default_factory=lambda: f"AAk{secrets.token_hex(6)}/+=")

    def row(self):
        message = message_from_bytes(self.raw, policy=policy.default)
        sent = message["Date"].datetime if message["Date"] else self.received
        return {
            "id": self.id,
            "receivedDateTime": f"{self.received:%Y-%m-%dT%H:%M:%SZ}",
            "sentDateTime": f"{sent.astimezone(UTC):%Y-%m-%dT%H:%M:%SZ}",
            "internetMessageId": message["Message-ID"],
            "subject": message["Subject"],
            "from": {"emailAddress": {"address": parseaddr(message["From"])[1]}},
            "bodyPreview": message.get_body(("plain",)).get_content()[:255],
            "isDraft": self.folder == "drafts",
        }


class GraphServer:
    def __init__(self, directory, tokens, mailbox=DESK):
        self.tokens, self.mailbox = tokens, mailbox
        self.delegates = set()
        self.items, self.accepted, self.requests = [], [], []
        self.folders = {id_: (None, name) for id_, name in NAMES.items()}
        self.after_body = []
        """The fates of the next mails: a `Failure`, DROP or LOSE."""
        self.before_answering = lambda path: None
        self.replaces_ids = False
        self.files_in = "sentitems"
        self.page_size = 3
        self.link_origin = None
        self.ca_file = directory / "graph-ca.pem"
        self._lock, self._changes, self._states, self._left = RLock(), 0, {}, []
        self._began = datetime.now(UTC).replace(microsecond=0)
        authority, tls = trustme.CA(), ssl.SSLContext(ssl.PROTOCOL_TLS_SERVER)
        authority.cert_pem.write_to_path(self.ca_file)
        authority.issue_cert("127.0.0.1").configure_cert(tls)
        self._http = ThreadingTCPServer(("127.0.0.1", 0), _Request)
        self._http.daemon_threads = True
        self._http.socket = tls.wrap_socket(self._http.socket, server_side=True)
        self._http.graph, self._http.handle_error = self, lambda *_: None
        self.url = f"https://127.0.0.1:{self._http.server_address[1]}"

    def __enter__(self):
        Thread(target=self._http.serve_forever, args=(0.02,), daemon=True).start()
        return self

    def __exit__(self, *error):
        self._http.shutdown()
        self._http.server_close()

    @property
    def now(self):
        """Its clock moves a second with each change, so that the order of mail is plain."""
        return self._began + timedelta(seconds=self._changes)

    def settings(self, **changes):
        table = {"kind": "graph", "graph_url": self.url, "ca_file": str(self.ca_file)}
        table |= {"oauth_client_id": CLIENT_ID, "oauth_authority": self.tokens.url}
        table |= {"poll_seconds": 0.05}
        return {key: value for key, value in (table | changes).items() if value is not None}

    def deliver(self, raw, folder="inbox"):
        return self.put(HABITS["microsoft"].stamp(raw, "pass"), folder)

    def put(self, raw, folder):
        with self._lock:
            self._changes += 1
            self.items.append(Item(raw, folder, self.now, self._changes, self._changes))
            return self.items[-1]

    def move(self, item, folder):
        with self._lock:
            self._changes += 1
            self._left.append((self._changes, item.folder, item.id))
            item.folder, item.placed, item.changed = folder, self._changes, self._changes

    def mark_read(self, item):
        with self._lock:
            self._changes += 1
            item.changed = self._changes

    def expire_tokens(self):
        with self._lock:
            self._states.clear()

    def rebuild(self, raws):
        """Replace the inbox, as an export and an import do: every id is new."""
        with self._lock:
            self.items = [item for item in self.items if item.folder != "inbox"]
            self.expire_tokens()
            for raw in raws:
                self.put(raw, "inbox")

    def downloads(self):
        return sum(path.endswith("$value") for path in self.requests)

    def answer(self, method, url, headers, body):
        path, query = urlsplit(url).path, dict(parse_qsl(urlsplit(url).query))
        self.requests.append(unquote(path))
        self.before_answering(unquote(path))
        _, version, users, mailbox, *parts = map(unquote, path.split("/"))
        self._admit(headers, mailbox, "Mail.Send" if method == "POST" else "Mail.Read")
        if (version, users) != ("v1.0", "users") or "ImmutableId" not in headers["Prefer"]:
            raise Failure(400, "BadRequest")
        with self._lock:
            match method, *parts:
                case "POST", "sendMail" if headers["Content-Type"] == "text/plain":
                    return self._send(base64.b64decode(body, validate=True))
                case "GET", "messages", id_, "$value":
                    if found := [item.raw for item in self.items if item.id == id_]:
                        return found[0]
                case "GET", "mailFolders":
                    return self._page(path, query, lambda: self._children(None))
                case "GET", "mailFolders", id_, "childFolders":
                    return self._page(path, query, lambda: self._children(id_))
                case "GET", "mailFolders", id_ if id_ in self.folders:
                    return self._folder(id_)
                case "GET", "mailFolders", id_, "messages":
                    return self._page(path, query, lambda: self._list(id_, query))
                case "GET", "mailFolders", id_, "messages", "delta":
                    return self._delta(path, query, id_)
        raise Failure(404, "ErrorItemNotFound")

    def _admit(self, headers, mailbox, permission):
        person = self.tokens.owner_of(headers["Authorization"].removeprefix("Bearer "))
        if person is None:
            raise Failure(401, "InvalidAuthenticationToken")
        if mailbox != self.mailbox:
            raise Failure(404, "ErrorInvalidUser")
        scope = f"{self.url}/{permission}{'' if person == mailbox else '.Shared'}"
        if scope not in self.tokens.scopes or person not in (mailbox, *self.delegates):
            raise Failure(403, "ErrorAccessDenied")

    def _send(self, raw):
        fate = self.after_body.pop(0) if self.after_body else None
        if isinstance(fate, Failure):
            raise fate
        if fate != LOSE:
            self.accepted.append(raw)
            self.put(HABITS["microsoft"].rewrite(raw) if self.replaces_ids else raw, self.files_in)
        if fate:
            raise ConnectionAbortedError
        return b""

    def _folder(self, id_):
        count = sum(item.folder == id_ for item in self.items)
        return {"id": id_, "displayName": self.folders[id_][1], "totalItemCount": count}

    def _children(self, parent):
        return [self._folder(id_) for id_, (above, _) in self.folders.items() if above == parent]

    def _list(self, folder, query, changed_after=0):
        conditions = query["$filter"].split(" and ") if "$filter" in query else []
        if "$orderby" in query and conditions and not conditions[0].startswith("receivedDateTime"):
            raise Failure(400, "InefficientFilter")
        wanted = ["id", *query["$select"].split(",")]
        rows = []
        for item in reversed(self.items):
            if item.folder == folder and item.changed > changed_after:
                row = item.row()
                if item.placed <= changed_after:
                    rows.append({"id": item.id, "isRead": True})
                elif all(_meets(row, condition) for condition in conditions):
                    rows.append({name: row[name] for name in wanted})
        return rows

    def _delta(self, path, query, folder):
        since, first = self._state(query["$deltatoken"]) if "$deltatoken" in query else (0, query)

        def rows():
            left = [id_ for at, was, id_ in self._left if since and at > since and was == folder]
            removed = [{"id": id_, "@removed": {"reason": "deleted"}} for id_ in left]
            return removed + self._list(folder, first, since)

        return self._page(path, query, rows, lambda: (self._changes, first))

    def _page(self, path, query, rows, ending=lambda: None):
        if "$skiptoken" in query:
            left, end = self._state(query["$skiptoken"])
        else:
            left, end = rows(), ending()
        page = {"value": left[: self.page_size]}
        if rest := left[self.page_size :]:
            page["@odata.nextLink"] = self._link(path, "$skiptoken", (rest, end))
        elif end and end[0] < self._changes and "$skiptoken" in query:
            # What came during a round is given at its end.
            more = self._list(path.split("/")[-3], end[1], end[0])
            page["@odata.nextLink"] = self._link(
                path, "$skiptoken", (more, (self._changes, end[1]))
            )
        elif end:
            page["@odata.deltaLink"] = self._link(path, "$deltatoken", end)
        return page

    def _link(self, path, name, state):
        self._states[token := secrets.token_urlsafe(8)] = state
        return f"{self.link_origin or self.url}{path}?{name}={token}"

    def _state(self, token):
        if token not in self._states:
            raise Failure(410, "SyncStateNotFound")
        return self._states[token]


def _meets(row, condition):
    if since := re.fullmatch(r"receivedDateTime ge (\S+)", condition):
        return row["receivedDateTime"] >= since[1]
    if not (equal := re.fullmatch(r"(\S+) eq '((?:[^']|'')*)'", condition)):
        raise Failure(400, "BadRequest")
    for name in equal[1].split("/"):
        row = row[name]
    return row == equal[2].replace("''", "'")


class _Request(BaseHTTPRequestHandler):
    protocol_version = "HTTP/1.1"
    disable_nagle_algorithm = True

    def do_POST(self):
        graph, length = self.server.graph, int(self.headers.get("Content-Length", 0))
        if len(body := self.rfile.read(length)) < length:
            raise ConnectionAbortedError
        status, headers = 202 if self.command == "POST" else 200, {}
        try:
            answer = graph.answer(self.command, self.path, self.headers, body)
        except Failure as failure:
            status, answer = failure.status, {"error": {"code": failure.code, "message": "No."}}
            headers = {"Retry-After": failure.retry_after} if failure.retry_after else {}
        content = answer if isinstance(answer, bytes) else json.dumps(answer).encode()
        headers |= {"Date": format_datetime(graph.now, usegmt=True), "Content-Length": len(content)}
        self.send_response_only(status)
        for name, value in headers.items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(content)

    do_GET = do_POST
