"""A stand-in for Sequence's Platform API. It keeps money, settles late and fails on demand."""

import json
import re
import threading
import uuid
from datetime import UTC, datetime, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

KEY = "seq_an_invented_key"
ROUTING_NUMBER, ACCOUNT_NUMBER = "990011223", "770055443322"
OPEN = ("PENDING_APPROVAL", "PROCESSING", "PENDING")


class Refusal(Exception):
    pass


class Sequence(ThreadingHTTPServer):
    def __init__(self, now=lambda: datetime.now(UTC)):
        super().__init__(("127.0.0.1", 0), _Handler)
        self.url = f"http://127.0.0.1:{self.server_port}/platform/v1"
        self.now, self.key, self.lock = now, KEY, threading.RLock()
        self.accounts, self.transfers, self.requests = {}, [], []
        self.permissions = {"READ_ACCOUNTS", "READ_TRANSFERS", "MANUAL_TRANSFER"}
        self.forbidden_sources, self.unreadable, self.not_yet_visible = set(), set(), set()
        self.key_cap = None
        self.new_status = "COMPLETE"
        self.says_if_more_pages = True
        self.meddle = lambda method, path, answer: answer()
        """Returns a status, a body and headers, or None to hang up."""
        self._answers = {}

    def __enter__(self):
        threading.Thread(target=self.serve_forever, args=(0.01,), daemon=True).start()
        return self

    def __exit__(self, *_):
        self.shutdown()
        self.server_close()

    def add(self, name, cents, kind="POD", **more):
        id_ = str(uuid.uuid4())
        balance = {"balanceInCents": cents, "availableBalanceInCents": cents, "error": None}
        self.accounts[id_] = {
            "id": id_,
            "name": name,
            "type": kind,
            "canBeSource": True,
            "canBeDestination": True,
            "balance": balance,
            "savingsTargetInCents": None,
            "routingNumber": ROUTING_NUMBER,
            "bankAccountNumber": ACCOUNT_NUMBER,
        } | more
        return self.accounts[id_]

    def pod(self, name):
        return next(one for one in self.accounts.values() if one["name"] == name)

    def cents(self, name):
        return self.pod(name)["balance"]["balanceInCents"]

    def credit(self, name, cents):
        for field in ("balanceInCents", "availableBalanceInCents"):
            self.pod(name)["balance"][field] += cents

    def transfer(self, source, target, cents, **more):
        ends = [
            {"id": pod["id"], "name": pod["name"], "type": pod["type"], "isDeleted": False}
            for pod in (self.pod(source), self.pod(target))
        ]
        transfer = {
            "id": str(uuid.uuid4()),
            "amountInCents": cents,
            "direction": "INTERNAL",
            "origin": "USER",
            "source": ends[0],
            "destination": ends[1],
            "status": "PROCESSING",
            "executionMode": "LIVE",
            "ruleId": None,
            "errorCode": None,
            "createdAt": self.now().astimezone(UTC).isoformat().replace("+00:00", "Z"),
        } | more
        self.transfers.append(transfer)
        self.settle(self.new_status, only=transfer)
        return transfer

    def settle(self, status="COMPLETE", error=None, only=None):
        for one in [only] if only else [t for t in self.transfers if t["status"] in OPEN]:
            source, cents = one["source"]["name"], one["amountInCents"]
            one |= {"status": status, "errorCode": error}
            if status == "COMPLETE" and self.cents(source) < cents:
                one |= {"status": "INCOMPLETE", "errorCode": "INSUFFICIENT_FUNDS"}
            elif status == "COMPLETE" and one["executionMode"] == "LIVE":
                self.credit(source, -cents)
                self.credit(one["destination"]["name"], cents)

    def fail_next(self, method, reply=None, *, after_acting=False):
        """Without a reply, it hangs up."""
        usual = self.meddle

        def once(asked, path, answer):
            if asked != method:
                return usual(asked, path, answer)
            self.meddle = usual
            if after_acting:
                answer()
            return reply

        self.meddle = once

    def answer(self, method, path, query, headers, body):
        try:
            if headers.get("Authorization") != f"Bearer {self.key}":
                raise Refusal(401, "UNAUTHORIZED")
            match method, path.removeprefix("/platform/v1/").split("/"):
                case "GET", ["accounts"]:
                    data = self._list_accounts(query)
                case "GET", ["accounts", id_]:
                    data = self._account(id_)
                case "GET", ["accounts", id_, "transfers"]:
                    data = self._history(id_, query)
                case "GET", ["transfers", id_]:
                    data = self._transfer(id_)
                case "POST", ["transfers"]:
                    return 201, {"data": self._create(headers, json.loads(body))}, {}
                case _:
                    return 404, "404 page not found", {}
        except Refusal as refusal:
            return error(*refusal.args)
        return 200, {"data": data, "requestId": str(uuid.uuid4())}, {}

    def _need(self, permission):
        if permission not in self.permissions:
            raise Refusal(403, "ACCESS_DENIED")

    def _list_accounts(self, query):
        self._need("READ_ACCOUNTS")
        shown = ("id", "name", "type", "canBeSource", "canBeDestination")
        return self._page([{k: one[k] for k in shown} for one in self.accounts.values()], query)

    def _account(self, id_):
        self._need("READ_ACCOUNTS")
        if id_ not in self.accounts:
            raise Refusal(404, "ACCOUNT_NOT_FOUND")
        if self.accounts[id_]["name"] in self.unreadable:
            raise Refusal(403, "ACCESS_DENIED")
        return self.accounts[id_]

    def _history(self, id_, query):
        self._need("READ_TRANSFERS")
        found = [t for t in self._visible() if id_ in (t["source"]["id"], t["destination"]["id"])]
        return self._page([t for t in reversed(found) if t["executionMode"] == "LIVE"], query)

    def _transfer(self, id_):
        self._need("READ_TRANSFERS")
        for transfer in self._visible():
            if transfer["id"] == id_:
                return transfer
        raise Refusal(404, "TRANSFER_NOT_FOUND")

    def _visible(self):
        return [one for one in self.transfers if one["id"] not in self.not_yet_visible]

    def _page(self, items, query):
        page, size = int(query.get("page", 1)), int(query.get("pageSize", 10))
        if page < 1 or not 1 <= size <= 100:
            raise Refusal(400, "INVALID_PARAMETERS")
        more = {"hasNextPage": page * size < len(items)} if self.says_if_more_pages else {}
        return {"items": items[(page - 1) * size : page * size], "pagination": more}

    def _create(self, headers, body):
        self._need("MANUAL_TRANSFER")
        key, cents = headers.get("idempotency-key", ""), body.get("amountInCents")
        is_described = re.fullmatch(r"[A-Za-z0-9 ]{0,10}", body.get("description", ""))
        if len(key) > 36 or type(cents) is not int or cents < 100 or not is_described:
            raise Refusal(400, "INVALID_PARAMETERS")
        at, asked, answered = self._answers.get((self.key, key), (None, None, None))
        if key and at and self.now() - at < timedelta(hours=24):
            if asked != body:
                raise Refusal(400, "IDEMPOTENCY_KEY_MISMATCH")
            return answered
        source = self.accounts.get(body.get("sourceAccountId"))
        target = self.accounts.get(body.get("destinationAccountId"))
        if source is None or target is None:
            raise Refusal(400, f"TRANSFER_{'DESTINATION' if source else 'SOURCE'}_NOT_FOUND")
        if source["name"] in self.forbidden_sources:
            raise Refusal(403, "ACCESS_DENIED")
        if self.key_cap is not None and cents > self.key_cap:
            raise Refusal(403, "MAXIMUM_AMOUNT_EXCEEDED")
        mode = "SIMULATION" if body.get("simulation") else "LIVE"
        made = dict(self.transfer(source["name"], target["name"], cents, executionMode=mode))
        self._answers[self.key, key] = self.now(), body, made
        return made


def error(status, code, **headers):
    """Its message is as indiscreet as a real one could be."""
    return status, {"error": {"code": code, "message": f"Account {ACCOUNT_NUMBER}"}}, headers


class _Handler(BaseHTTPRequestHandler):
    def do_POST(self):
        server, url = self.server, urlsplit(self.path)
        body = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        query = dict(parse_qsl(url.query))
        with server.lock:
            server.requests.append((self.command, url.path, self.headers.get("idempotency-key")))
            reply = server.meddle(
                self.command,
                url.path,
                lambda: server.answer(self.command, url.path, query, self.headers, body),
            )
        if reply is None:
            return
        status, content, headers = reply
        data = (content if isinstance(content, str) else json.dumps(content)).encode()
        self.send_response(status)
        for name, value in (headers | {"Content-Length": len(data)}).items():
            self.send_header(name, str(value))
        self.end_headers()
        self.wfile.write(data)

    do_GET = do_POST

    def log_message(self, *_):
        pass
