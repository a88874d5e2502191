"""Who gets in, and what a page lets a mail do."""

import logging
import re

import httpx
import pytest

from steward.console.app import app_for
from steward.console.forms import LARGEST_FORM
from steward.console.site import Site
from tests.console.support import console_on
from tests.household import NOOR


@pytest.fixture
def client(home):
    with console_on(home) as client:
        yield client


def is_paused(client):
    return "Paused" in client.read("/")


def test_no_route_answers_without_the_login(home, client):
    home.ask("How much is in Dining?")
    routes = app_for(Site.of(home.home)).openapi()["paths"]
    assert len(routes) > 20
    with httpx.Client(base_url=client.base_url, trust_env=False) as stranger:
        for path in routes.keys() - {"/sign-in", "/enter"}:
            for method in routes[path]:
                answer = stranger.request(method, re.sub(r"{.*?}", "1", path))
                assert (answer.status_code, "Dining" in answer.text) == (401, False), path
        for token in ("", "wrong", "é", client.link.rpartition("=")[2][:-1]):
            assert stranger.get("/login", params={"token": token}).status_code == 401
        assert not stranger.cookies
        assert stranger.get("/static/%2e%2e/access.py").status_code == 404


def test_the_token_is_private_unlogged_and_revoked_by_deleting_it(home, client, caplog):
    file = home.path / "run" / "console-token"
    assert file.stat().st_mode & 0o077 == 0
    token = file.read_text().strip()
    with caplog.at_level(logging.DEBUG), httpx.Client(trust_env=False) as fresh:
        cookie = fresh.get(client.link).headers["set-cookie"]
    assert ("HttpOnly" in cookie, token in cookie) == (True, False)
    ours = [record for record in caplog.records if not record.name.startswith("http")]
    assert not any(token in record.getMessage() for record in ours)
    file.unlink()
    assert [client.get(path).status_code for path in ("/", client.link)] == [401, 401]


def test_only_loopback_names_are_answered(client):
    def status(host):
        return client.get("/", headers={"Host": host}).status_code

    assert {status(host) for host in ("localhost:9000", "127.0.0.1", "[::1]:80")} == {200}
    others = ("other.example", "localhost.other.example", "127.0.0.1:80@other.example")
    assert {status(host) for host in others} == {400}


def test_a_change_needs_this_sessions_key_and_our_origin(home, client):
    with console_on(home) as other:
        keys = ("", "wrong", other.form_key)
    assert {client.post("/pause", data={"form_key": key}).status_code for key in keys} == {403}
    for origin in ("http://other.example", "http://127.0.0.1:1", "null"):
        sent = client.post("/pause", data={"form_key": client.form_key}, headers={"Origin": origin})
        assert sent.status_code == 403
    assert client.get("/pause").status_code == 405
    assert not is_paused(client)
    client.submit("/pause")
    assert is_paused(client)


def test_mail_is_shown_as_text(home, client):
    markup = '<script>alert(1)</script><img src="/x"> `<b>` \u202e'
    home.send(NOOR, markup, markup)
    for path in ("/today", "/mail", "/mail/1", "/search"):
        page = client.get(path, params={"q": "<script>"})
        assert "&lt;script&gt;alert(1)" in page.text
        assert not any(part in page.text for part in ("<script>", '<img src="/x', "<b>", "\u202e"))
        assert "default-src 'none'" in page.headers["content-security-policy"]


def test_bad_input_gets_a_page_that_says_so(client):
    for path, status in {
        "/mail/7": 404,
        f"/mail/{10**30}": 400,
        "/mail?before=x": 400,
        "/mail?result=odd": 400,
        "/mail?q=%00%ff%25": 200,
        "/?desk=nowhere": 404,
        "/policies": 404,
        "/write": 404,
        "/reports/..%2Fset": 404,
        "/grading?case=none": 400,
    }.items():
        answer = client.get(path)
        assert (answer.status_code, "<h1" in answer.text) == (status, True), path
    assert "too large" in client.submit("/try", 413, raw="x" * LARGEST_FORM)
    assert "no From header" in client.submit("/try", 400, pasted="yes", raw="Hello")
    for sender in ("", "noor", "a@b.example, c@d.example", "a@b.example\nBcc: c@d.example"):
        assert "one address" in client.submit("/try", 400, sender=sender)
