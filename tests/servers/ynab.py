"""A stand-in for YNAB's API on loopback: its limits, its silent refusals, and faults on demand."""

import json
import re
import threading
from dataclasses import dataclass
from datetime import date, timedelta
from http.server import BaseHTTPRequestHandler, ThreadingHTTPServer
from urllib.parse import parse_qsl, urlsplit

from tests.servers.ynab_plan import Plan, new_id

TOKEN = "a-token-for-tests"
_ERRORS = {
    "400": "bad_request",
    "401": "unauthorized",
    "403.1": "subscription_lapsed",
    "403.3": "unauthorized_scope",
    "404.1": "not_found",
    "404.2": "resource_not_found",
    "429": "too_many_requests",
    "500": "internal_server_error",
    "503": "service_unavailable",
}
_FLAGS = ("red", "orange", "yellow", "green", "blue", "purple", "", None)


class Failure(Exception):
    def __init__(self, id_, detail=None):
        self.status = int(id_[:3])
        self.body = {"error": {"id": id_, "name": _ERRORS[id_], "detail": detail or _ERRORS[id_]}}


class HangUp(Exception):
    """The connection is closed with no answer."""


@dataclass
class Exchange:
    method: str
    path: str
    query: dict
    body: object
    at: object
    status: int | None = None
    reply: object = None


class Ynab:
    """`before` and `after` are called around each request, and may raise `Failure` or `HangUp`."""

    def __init__(self, now):
        self.now = now
        self.token = TOKEN
        self.plans = {}
        self.traffic = []
        self.before = self.after = lambda exchange: None
        self.keeps_rows_before_a_bad_one = False
        self.lock = threading.Lock()
        self._server = ThreadingHTTPServer(("127.0.0.1", 0), _Handler)
        self._server.ynab = self
        self.url = f"http://127.0.0.1:{self._server.server_port}/v1"
        threading.Thread(target=self._server.serve_forever, args=(0.01,), daemon=True).start()

    def stop(self):
        self._server.shutdown()
        self._server.server_close()

    def add_plan(self, name, currency="USD"):
        plan = Plan(name, lambda: self.now().date(), currency)
        self.plans[plan.id] = plan
        return plan

    def fail(self, id_, method=None):
        def refuse(exchange):
            if method in (None, exchange.method):
                raise Failure(id_)

        self.before = refuse

    def mend(self):
        self.before = self.after = lambda exchange: None

    @property
    def writes(self):
        return [exchange for exchange in self.traffic if exchange.method != "GET"]

    def serve(self, exchange, authorization):
        with self.lock:
            self.traffic.append(exchange)
            try:
                if authorization != f"Bearer {self.token}":
                    raise Failure("401")
                hour_ago = exchange.at - timedelta(hours=1)
                if len(self.traffic) > 200 and self.traffic[-201].at > hour_ago:
                    raise Failure("429")
                self.before(exchange)
                data = self._route(exchange)
                self.after(exchange)
                exchange.status, exchange.reply = 200, {"data": data}
            except Failure as failure:
                exchange.status, exchange.reply = failure.status, failure.body

    def _route(self, exchange):
        if (exchange.method, exchange.path) == ("GET", "/plans"):
            return {"plans": [_summary(plan) for plan in self.plans.values()]}
        found = re.fullmatch(r"/plans/([^/]+)/(.+)", exchange.path)
        if not found:
            raise Failure("404.1")
        if (plan := self.plans.get(found[1])) is None:
            raise Failure("404.2")
        match exchange.method, found[2].split("/"):
            case "GET", ["months", month]:
                return {"month": plan.month_detail(month)}
            case "GET", ["months"]:
                data = {"months": plan.month_summaries()}
            case "GET", ["accounts"]:
                data = {"accounts": [_account(one) for one in plan.accounts.values()]}
            case "GET", ["categories"]:
                data = {"category_groups": _groups(plan)}
            case "GET", ["transactions"]:
                a_year_ago = str(plan.today() - timedelta(days=365))
                since = date.fromisoformat(exchange.query.get("since_date", a_year_ago))
                knowledge = exchange.query.get("last_knowledge_of_server")
                data = {"transactions": plan.rows_since(since, knowledge)}
            case "PATCH", ["months", month, "categories", id_]:
                data = {"category": _assign(plan, month, id_, exchange.body["category"])}
            case "PATCH", ["transactions"]:
                data = self._update(plan, exchange.body["transactions"])
            case _:
                raise Failure("404.1")
        return data | {"server_knowledge": plan.knowledge}

    def _update(self, plan, rows):
        for index, row in enumerate(rows):
            if fault := _fault_in(plan, row):
                for earlier in rows[:index] if self.keeps_rows_before_a_bad_one else ():
                    _apply(plan, earlier)
                raise Failure("400", f"{fault} (index: {index})")
        for row in rows:
            _apply(plan, row)
        saved = [plan.row_detail(plan.rows[row["id"]]) for row in rows]
        return {"transaction_ids": [row["id"] for row in rows], "transactions": saved}


def _assign(plan, month, id_, wish):
    if id_ not in plan.categories or plan.categories[id_]["deleted"]:
        raise Failure("404.2")
    if type(wish["budgeted"]) is not int:
        raise Failure("400", "budgeted must be an integer")
    plan.assigned[month, id_] = wish["budgeted"]
    plan.knowledge += 1
    return next(one for one in plan.month_detail(month)["categories"] if one["id"] == id_)


def _fault_in(plan, wish):
    row, parts = plan.rows.get(wish.get("id")), wish.get("subtransactions")
    if row is None or row["deleted"]:
        return "transaction does not exist"
    if len(wish.get("memo") or "") > 500:
        return "memo is too long (maximum is 500 characters)"
    if wish.get("flag_color") not in _FLAGS:
        return "flag_color is invalid"
    for line in parts or [wish]:
        id_ = line.get("category_id")
        if id_ and plan.categories.get(id_, {"deleted": True})["deleted"]:
            return "category does not exist"
    if parts and (row["subtransactions"] or not plan.takes_a_category(row)):
        return "subtransactions cannot be set on this transaction"
    if parts and sum(part["amount"] for part in parts) != row["amount"]:
        return "amount must equal the sum of the subtransactions"
    return None


def _apply(plan, wish):
    """A category that YNAB will not have is dropped without a word. Reconciled rows are open."""
    row = plan.rows[wish["id"]]
    fields = {"approved": False} | {name: wish[name] for name in wish if name != "id"}
    id_ = wish.get("category_id")
    if row["subtransactions"] or not plan.takes_a_category(row) or (id_ and plan.is_a_cards(id_)):
        fields.pop("category_id", None)
    if "subtransactions" in fields:  # Their order is not promised.
        fields["subtransactions"] = fields["subtransactions"][::-1]
    plan.change(row["id"], **fields)


def _summary(plan):
    currency = {
        "iso_code": plan.currency,
        "example_format": "123,456.78",
        "decimal_digits": 2,
        "decimal_separator": ".",
        "symbol_first": True,
        "group_separator": ",",
        "currency_symbol": "$",
        "display_symbol": True,
    }
    return {"id": plan.id, "name": plan.name, "currency_format": currency}


def _account(account):
    balances = dict.fromkeys(("balance", "cleared_balance", "uncleared_balance"), 0)
    return account | balances | {"closed": False, "deleted": False, "transfer_payee_id": new_id()}


def _groups(plan):
    categories = plan.month_detail(plan.month)["categories"]
    return [
        group | {"categories": [one for one in categories if one["category_group_id"] == id_]}
        for id_, group in plan.groups.items()
    ]


class _Handler(BaseHTTPRequestHandler):
    def answer(self):
        ynab, url = self.server.ynab, urlsplit(self.path)
        sent = self.rfile.read(int(self.headers.get("Content-Length", 0)))
        path, query = url.path.removeprefix("/v1"), dict(parse_qsl(url.query))
        exchange = Exchange(self.command, path, query, json.loads(sent or "null"), ynab.now())
        try:
            ynab.serve(exchange, self.headers.get("Authorization"))
        except HangUp:
            return
        body = json.dumps(exchange.reply).encode()
        self.send_response(exchange.status)
        self.send_header("Content-Type", "application/json")
        self.send_header("Content-Length", str(len(body)))
        self.end_headers()
        self.wfile.write(body)

    do_GET = do_PATCH = do_POST = do_PUT = do_DELETE = answer

    def log_message(self, *_):
        pass
