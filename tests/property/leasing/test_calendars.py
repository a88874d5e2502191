"""Tours avoid what is busy in the team's calendars, which a server on loopback gives."""

from datetime import datetime, timedelta
from http.server import BaseHTTPRequestHandler
from socketserver import ThreadingTCPServer
from threading import Thread
from zoneinfo import ZoneInfo

import pytest

from steward.adapters import calendars
from steward.adapters.calendars import feed as fetching
from steward.adapters.calendars.events import busy_times
from steward.core.errors import TryLater
from steward.runtime.alerting import monitor
from tests.office import NELL, OTTO, one, to
from tests.property.leasing.test_tours import THURSDAY, book, booked, say

CHICAGO = ZoneInfo("America/Chicago")
MARCH = datetime(2026, 3, 2, tzinfo=CHICAGO)
SECRET = "s3cret-f33d"
ON_THURSDAYS = "DTSTART;TZID=America/Chicago:20260108T140000 DURATION:PT1H RRULE:FREQ=WEEKLY"
ASKING = "I'd like to tour the two bedroom apartment. Could I come Thursday at 2?"


def ics(*events, head=""):
    """Each event is its lines, with spaces between. A `_` stands for a space inside one."""
    parts = (f"BEGIN:VEVENT {'' if 'UID' in e else 'UID:a'} {e} END:VEVENT" for e in events)
    lines = f"BEGIN:VCALENDAR VERSION:2.0 {head} {' '.join(parts)} END:VCALENDAR".split()
    return "\r\n".join(lines).replace("_", " ").encode()


class _Request(BaseHTTPRequestHandler):
    def do_GET(self):
        self.server.requests += 1
        self.send_response_only(self.server.status)
        self.end_headers()
        self.wfile.write(self.server.content)


@pytest.fixture
def feed(monkeypatch):
    with ThreadingTCPServer(("127.0.0.1", 0), _Request) as server:
        server.status, server.content, server.requests = 200, ics(), 0
        server.url = f"http://127.0.0.1:{server.server_address[1]}/{SECRET}.ics"
        monkeypatch.setenv("DANAS_CALENDAR", server.url)
        monkeypatch.setenv("no_proxy", "*")
        Thread(target=server.serve_forever, args=(0.02,), daemon=True).start()
        yield server
        server.shutdown()


@pytest.fixture
def office(office, feed):
    office.restart(calendars={"dana": {"url_env": "DANAS_CALENDAR"}}, team_monitored=False)
    return office


def busy(content):
    spans = busy_times(content, MARCH, MARCH + timedelta(days=14), CHICAGO)
    return [" to ".join(f"{t.astimezone(CHICAGO):%d %H:%M}" for t in span[:2]) for span in spans]


AT_TEN = "DTSTART:20260303T160000Z DTEND:20260303T170000Z"
MOVED = "RECURRENCE-ID;TZID=America/Chicago:20260305T140000"


@pytest.mark.parametrize(
    ("events", "expected"),
    [
        # The clocks change on March 8, and in London only on March 29.
        ([ON_THURSDAYS], ["05 14:00 to 05 15:00", "12 14:00 to 12 15:00"]),
        (
            [ON_THURSDAYS.replace("America/Chicago", "Europe/London")],
            ["05 08:00 to 05 09:00", "12 09:00 to 12 10:00"],
        ),
        ([f"{ON_THURSDAYS} EXDATE:20260305T200000Z"], ["12 14:00 to 12 15:00"]),
        ([ON_THURSDAYS, f"{MOVED} {AT_TEN}"], ["03 10:00 to 03 11:00", "12 14:00 to 12 15:00"]),
        ([ON_THURSDAYS, f"{MOVED} {AT_TEN} STATUS:CANCELLED"], ["12 14:00 to 12 15:00"]),
        (["DTSTART;VALUE=DATE:20260304"], ["04 00:00 to 05 00:00"]),
        (["DTSTART;VALUE=DATE:20260304 DTEND;VALUE=DATE:20260304"], ["04 00:00 to 05 00:00"]),
        (["DTSTART;VALUE=DATE:20260220 DTEND;VALUE=DATE:20260310"], ["20 00:00 to 10 00:00"]),
        (["DTSTART:20260303T100000 DURATION:PT1H"], ["03 10:00 to 03 11:00"]),
        (
            ["DTSTART;TZID=Eastern_Standard_Time:20260303T100000 DURATION:PT1H"],
            ["03 09:00 to 03 10:00"],
        ),
        ([f"{AT_TEN} STATUS:TENTATIVE"], ["03 10:00 to 03 11:00"]),
        ([f"{AT_TEN} TRANSP:TRANSPARENT"], []),
        ([f"{AT_TEN} TRANSP:OPAQUE X-MICROSOFT-CDO-BUSYSTATUS:FREE"], []),
        (["DTSTART;TZID=Nowhere:20200303T100000 DURATION:PT1H"], []),
    ],
)
def test_what_is_busy(events, expected):
    assert busy(ics(*events)) == expected


def test_a_feed_of_free_and_busy_times():
    periods = "FREEBUSY:20260303T160000Z/PT1H FREEBUSY;FBTYPE=FREE:20260304T160000Z/PT1H"
    assert busy(ics(head=f"BEGIN:VFREEBUSY {periods} END:VFREEBUSY")) == ["03 10:00 to 03 11:00"]


@pytest.mark.parametrize(
    ("content", "told"),
    [
        (b"<html>Sign in</html>", "no iCalendar feed"),
        (ics(AT_TEN)[:-20], "cut short"),
        (ics("DTSTART:tomorrow SUMMARY:Dentist"), "cannot be read"),
        (ics(f"{AT_TEN} RRULE:FREQ=SOMETIMES"), "cannot be read"),
        (ics("DTSTART:20260303T160000Z DTEND:later"), "cannot be read"),
        (ics("DTSTART;TZID=Nowhere:20260303T100000 DURATION:PT1H"), "time zone"),
    ],
)
def test_a_feed_that_cannot_be_read_whole_is_refused(content, told):
    with pytest.raises(TryLater, match=told):
        busy(content)


def test_a_feed_is_given_up_past_its_size_or_its_time(feed, monkeypatch):
    monkeypatch.setattr(fetching, "MOST_BYTES", 10)
    with pytest.raises(TryLater, match="larger than the limit"):
        fetching.fetch(feed.url)
    monkeypatch.setattr(calendars, "LONGEST_SECONDS", 1)
    feed.content = ics("DTSTART:19700101T000000Z DURATION:PT1S RRULE:FREQ=SECONDLY")
    with pytest.raises(TryLater, match="could not be read within"):
        calendars.read_feed(feed.url, MARCH, MARCH + timedelta(days=14), "UTC")


def test_a_busy_time_is_neither_booked_nor_offered(office, feed):
    feed.content = ics(f"{ON_THURSDAYS} SUMMARY:Dentist")
    preview = office.preview(office.write(NELL, ASKING, "Tour"))
    refusal = book(office)
    assert f"Sorry, {THURSDAY} is already taken" in refusal.text
    assert [mail.text.strip() for mail in preview.mails] == [refusal.text]
    assert "March 5 at 2:30" not in refusal.text
    book(office, OTTO, "Thursday at 3")
    assert booked(office) == [(OTTO, "Thu 05 15:00")]
    assert feed.requests == 2  # The dry run stored nothing, and the last mail needed no fetch.


def test_our_own_tour_in_a_feed_blocks_neither_its_move_nor_its_old_time(office, feed):
    confirmation = book(office)
    feed.content = office.hosted.records.calendars["tours"]()
    office.wait(minutes=10)
    say(office, "Can we move it to 2:15?", confirmation)
    say(office, "Please cancel my tour.", confirmation)
    book(office, OTTO)
    assert booked(office) == [(OTTO, "Thu 05 14:00")]


def test_no_time_is_called_free_once_a_feed_has_been_down_for_an_hour(office, feed, caplog):
    office.wait(minutes=1)
    feed.status = 503
    office.wait(minutes=30)
    confirmation = book(office, OTTO, "Friday at 11")
    assert booked(office) == [(OTTO, "Fri 06 11:00")]

    office.now += timedelta(minutes=40)
    mails = office.send(NELL, ASKING, "Tour")
    assert "March 5" not in one(to(NELL, mails)).text
    assert 'the calendar "dana"' in one([m for m in mails if NELL not in m.to]).text
    unasked = office.ask("kim@renters.example", "Is the studio apartment still available?")
    assert "free" not in unasked.text
    assert "is cancelled" in say(office, "Please cancel my tour.", confirmation, OTTO).text

    monitor.tick(office.home)
    alert = one(office.collect())
    assert "calendars.dana: its server answered HTTP 503" in alert.text
    assert [check.ok for check in office.hosted.records.feeds.checks()] == [False]
    feed.status = 200
    office.wait(minutes=5)
    book(office, "lee@renters.example")
    assert booked(office) == [("lee@renters.example", "Thu 05 14:00")]
    assert SECRET not in caplog.text + alert.text


@pytest.mark.sqlite
def test_neither_the_url_nor_what_an_event_is_about_is_stored(office, feed):
    feed.content = ics(f"{ON_THURSDAYS} SUMMARY:Dentist UID:dentist@home.example")
    office.wait(minutes=1)
    stored = b"".join(file.read_bytes() for file in office.path.glob("steward.db*")).lower()
    assert b"2026-03-05t20:00:00" in stored
    assert SECRET.encode() not in stored
    assert b"dentist" not in stored


def test_a_reading_does_not_outlive_a_change_of_url(office, feed, monkeypatch):
    office.wait(minutes=1)
    feed.status = 404
    monkeypatch.setenv("DANAS_CALENDAR", f"{feed.url}?another")
    office.send(NELL, ASKING, "Tour")
    assert booked(office) == []
