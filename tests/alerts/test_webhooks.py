"""Other systems hear of work orders, tours and renewals. The receivers check each signature."""

import base64
from datetime import timedelta
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Event, Thread

import pytest
from standardwebhooks import Webhook

from steward.core.errors import BadInput
from steward.runtime import work
from steward.runtime.alerting import courier, monitor
from steward.runtime.alerting.checkup import check_channels
from steward.runtime.intake import take
from steward.runtime.upkeep.forgetting.erasure import Erasure
from steward.store import outbox
from tests.office import IVY, NELL, OTTO, PLUMBER, TOMAS, one, to
from tests.property.leasing.test_tours import book, say
from tests.review.support import LEAK, TOUR, approve, draft_of, reject
from tests.servers.mail import eventually

KEY = "whsec_" + base64.b64encode(b"thirty-two bytes of signing key!").decode()
PATH = "s3cret-h00k"


class Endpoint(ThreadingTCPServer):
    daemon_threads = True

    def __init__(self):
        super().__init__(("127.0.0.1", 0), _Request)
        self.tries, self.taken, self.may_answer = [], [], Event()
        self.status_for = lambda event: 204
        self.may_answer.set()
        self.table = {"url": f"http://127.0.0.1:{self.server_address[1]}/{PATH}"}
        self.table["secret_env"] = "HOOK_KEY"
        Thread(target=self.serve_forever, args=(0.02,), daemon=True).start()

    def __exit__(self, *_):
        self.may_answer.set()
        self.shutdown()
        self.server_close()

    @property
    def types(self):
        return [event["type"] for event in self.taken]


class _Request(BaseHTTPRequestHandler):
    def do_POST(self):
        body = self.rfile.read(int(self.headers["Content-Length"]))
        event = Webhook(KEY).verify(body, dict(self.headers))
        self.server.tries.append((self.headers["webhook-id"], body))
        self.server.may_answer.wait()
        if (status := self.server.status_for(event)) < 300:
            self.server.taken.append(event)
        self.send_response_only(status)
        self.end_headers()


def hook_up(office, **tables):
    office._settings["webhooks"] = tables
    office.restart()


def tick(office, **span):
    office.now += timedelta(**span)
    monitor.tick(office.home)
    return office.collect()


def stored(office):
    with office.home.database.reading() as connection:
        return [one for one in outbox.of_desk(connection, "home") if one.kind == "webhook"]


@pytest.fixture
def crm(office, monkeypatch):
    monkeypatch.setattr("steward.adapters.webhooks.TIMEOUT_SECONDS", 600)
    monkeypatch.setenv("HOOK_KEY", KEY)
    monkeypatch.setenv("no_proxy", "*")
    with Endpoint() as endpoint:
        hook_up(office, crm=endpoint.table)
        yield endpoint


def test_a_tour_is_told_as_it_is_booked_moved_and_cancelled(office, crm):
    confirmation = book(office)
    say(office, "Can we move it from 2 to 4?", confirmation)
    say(office, "Please cancel my tour.", confirmation)
    assert crm.types == ["tour.booked", "tour.moved", "tour.cancelled"]
    first, moved, _ = (event["data"] for event in crm.taken)
    assert first | {"id": ""} == {
        "desk": "home",
        "id": "",
        "email": NELL,
        "name": None,
        "phone": None,
        "units": ["3A"],
        "start": "2026-03-05T14:00:00-06:00",
        "end": "2026-03-05T20:30:00Z",
    }
    assert (moved["id"], moved["start"]) == (first["id"], "2026-03-05T16:00:00-06:00")
    assert NELL not in str(stored(office))


def test_a_work_order_is_told_until_it_is_closed(office, crm):
    order = one(to(PLUMBER, office.send(TOMAS, "The kitchen sink is clogged.", "Sink")))
    office.send(PLUMBER, "Job is done, line cleared.", answering=order)
    assert (crm.types[0], crm.types[-1]) == ("work_order.opened", "work_order.closed")
    assert [event["data"]["stage"] for event in crm.taken][-2:] == ["sent", "closed"]
    assert {event["data"]["id"] for event in crm.taken} == {"WO-1001"}


def test_a_renewal_is_told_only_after_the_yes(office, crm):
    read_back = office.ask(IVY, "I'd like to renew for 12 months.", "Renewal")
    assert crm.tries == []
    office.send(IVY, "YES", answering=read_back)
    assert crm.types == ["renewal.chosen"]
    assert crm.taken[0]["data"] == {
        "desk": "home",
        "unit": "1C",
        "tenant": IVY,
        "months": 12,
        "rent": "1245.00",
        "currency": "USD",
    }


def test_a_retry_is_the_same_event_and_the_order_holds(office, crm, caplog):
    crm.status_for = lambda event: 503
    say(office, "Please cancel my tour.", book(office))
    assert len(crm.tries) == 1  # A command does not wait again for an endpoint that has failed.
    alert = one(tick(office, minutes=20))
    assert "webhooks.crm: the endpoint answered HTTP 503" in alert.text
    crm.status_for = lambda event: 200
    tick(office, minutes=1)
    assert crm.types == ["tour.booked", "tour.cancelled"]
    assert len(set(crm.tries[:-1])) == 1
    assert PATH not in caplog.text + alert.text + str(stored(office))


def test_an_event_that_is_declined_blocks_no_other_and_is_given_up_aloud(office, crm):
    crm.status_for = lambda event: 400 if event["data"]["email"] == NELL else 200
    book(office)
    book(office, OTTO, "Friday at 11")
    tick(office, minutes=1)
    assert [event["data"]["email"] for event in crm.taken] == [OTTO]
    mails = tick(office, days=7) + tick(office, minutes=1)  # A tick's last try ends after its mail.
    one([mail for mail in mails if "webhooks.crm" in mail.text and "given up" in mail.text])
    assert [effect.status for effect in stored(office)] == ["failed", "done"]


def test_an_endpoint_that_hangs_holds_up_no_mail_and_no_other_endpoint(office, crm):
    with Endpoint() as diary:
        hook_up(office, crm=crm.table, diary=diary.table | {"events": "tour"})
        crm.may_answer.clear()
        with courier.alongside(office.home, is_service=True):
            for sender, text in ((IVY, LEAK), (NELL, TOUR)):
                take(office.home, office.hosted, office.write(sender, text, "Hello").as_bytes())
                work.tick(office.home)
                assert to(sender, office.collect())
                eventually(lambda: crm.tries)
            eventually(lambda: diary.taken)
            assert (diary.types, crm.taken) == (["tour.booked"], [])
            crm.may_answer.set()
            eventually(lambda: all(effect.status == "done" for effect in stored(office)))


def test_nothing_is_told_in_shadow_or_in_a_dry_run(office, crm):
    assert office.preview(office.write(NELL, TOUR, "Tour")).mails
    office.restart(mode="shadow")
    office.send(NELL, TOUR, "Tour")
    assert len(office.rows("tours")) == 1
    office.restart(mode="live")
    tick(office, minutes=1)
    assert (crm.tries, stored(office)) == ([], [])


def test_in_review_only_what_is_approved_is_told_and_an_event_needs_no_approval(office, crm):
    office.restart(mode="review")
    refused, _ = draft_of(office, OTTO, TOUR)
    reject(office, refused)
    draft_id, notice = draft_of(office, IVY, LEAK)
    assert (crm.tries, stored(office)) == ([], [])
    assert "webhook" not in notice.text.lower()
    approve(office, draft_id)
    assert crm.types.count("work_order.opened") == 1
    assert "tour.booked" not in crm.types


def test_a_waiting_event_is_erased_with_its_person_or_its_endpoint(office, crm):
    crm.status_for = lambda event: 503
    book(office)
    book(office, OTTO, "Friday at 11")
    Erasure(office.home, NELL).carry_out()
    assert [effect.status for effect in stored(office)] == ["cancelled", "pending"]
    assert "nell" not in str(stored(office))
    hook_up(office)
    tick(office, minutes=1)
    assert [effect.status for effect in stored(office)] == ["cancelled", "cancelled"]


def test_doctor_checks_the_secret_and_sends_a_test_when_asked(office, crm, monkeypatch):
    def check(sending):
        checks = check_channels(office.home, None, sending=sending)
        return one([check for check in checks if check.name == "webhooks.crm"])

    assert (check(sending=False).ok, crm.tries) == (True, [])
    assert (check(sending=True).ok, crm.types) == (True, ["test"])
    monkeypatch.setenv("HOOK_KEY", "hunter2")
    assert "must be whsec_" in check(sending=False).detail


@pytest.mark.parametrize(
    ("change", "told"), [({"secret_env": KEY}, "not the secret itself"), ({"desks": "hme"}, "hme")]
)
def test_a_wrong_setting_is_named_without_a_secret(office, crm, change, told):
    with pytest.raises(BadInput, match=told) as caught:
        hook_up(office, crm=crm.table | change)
    assert KEY not in str(caught.value)
    hook_up(office)
