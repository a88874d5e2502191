"""Members sign in by a mailed link, see only their desks, and sign out."""

import re
import time
from contextlib import contextmanager

import httpx
import pytest

from steward.console import members
from steward.console.access import link
from steward.console.server import serving
from steward.console.sign_in_tokens import LINK_MINUTES, SESSION_SECONDS, Passes, Purpose
from steward.console.site import Seat, Site
from steward.core.errors import BadInput
from steward.runtime.home import Home
from tests.console.support import console_on, words_of
from tests.household import NOOR, SETTINGS, Household
from tests.office import ADDRESS, COLM, IVY, RENA, one
from tests.servers.mail import eventually

PUBLIC = "https://desk.birch.example"


@contextmanager
def browser_at(site, **options):
    with (
        serving(site, 0) as port,
        httpx.Client(base_url=f"http://127.0.0.1:{port}", trust_env=False, **options) as browser,
    ):
        browser.timeout = 60
        yield browser


def press(browser, page, path, **options):
    """Sends the page's form for `path`, with its hidden fields."""
    form = re.search(rf'<form method="post" action="{path}.*?</form>', page.text, re.DOTALL)[0]
    hidden = dict(re.findall(r'type="hidden" name="(\w+)" value="(.*?)"', form))
    return browser.post(path, data=hidden | options.pop("data", {}), **options)


def ask(browser, address):
    return press(browser, browser.get("/sign-in"), "/sign-in", data={"address": address})


def link_mailed(stage, browser, address):
    ask(browser, address)
    mail = one(eventually(stage.collect))
    assert mail.to == [address.lower()]
    return re.search(r"http\S+", mail.text)[0]


def test_a_link_works_once_and_only_when_its_button_is_pressed(office):
    with browser_at(Site.of(office.home)) as browser:
        mailed = link_mailed(office, browser, RENA.upper())
        opened = [browser.get(mailed) for _ in range(2)][-1]
        assert "Sign in as Rena" in words_of(opened)
        assert browser.get("/").status_code == 401
        assert press(browser, opened, "/enter").status_code == 303
        assert "Rena" in browser.get("/mail").text
        browser.cookies.clear()
        assert "has been used" in words_of(press(browser, opened, "/enter"))
        assert browser.get(mailed).status_code == browser.get("/").status_code == 401
    assert office.rows("outbox") == []


def test_signing_out_ends_the_session_even_for_a_copy_of_its_cookie(office):
    with browser_at(Site.of(office.home), follow_redirects=True) as browser:
        page = press(browser, browser.get(link_mailed(office, browser, COLM)), "/enter")
        copy = httpx.Cookies(browser.cookies)
        assert "You are signed out" in words_of(press(browser, page, "/sign-out"))
        browser.cookies = copy
        assert browser.get("/").status_code == 401


@pytest.mark.parametrize(
    ("purpose", "seconds"), [(Purpose.LINK, LINK_MINUTES * 60), (Purpose.SESSION, SESSION_SECONDS)]
)
def test_a_pass_ends_and_cannot_be_altered(tmp_path, monkeypatch, purpose, seconds):
    passes = Passes(tmp_path)
    issued = passes.issue(purpose, "holder")
    assert [kind for kind in Purpose if passes.check(kind, issued)] == [purpose]
    assert not Passes(tmp_path / "another").check(purpose, issued)
    assert not any(passes.check(purpose, text) for text in ("", "é", f"x{issued}", issued[:-1]))
    later = time.time() + seconds + 1
    monkeypatch.setattr(time, "time", lambda: later)
    assert not passes.check(purpose, issued)


def test_whoever_leaves_the_team_is_signed_out(office):
    with browser_at(Site.of(office.home)) as browser:
        press(browser, browser.get(link_mailed(office, browser, COLM)), "/enter")
        assert browser.get("/").status_code == 200
    office.restart(team=[RENA])
    with browser_at(Site.of(office.home), cookies=browser.cookies) as again:
        assert again.get("/").status_code == 401


def test_the_answer_does_not_tell_who_is_a_member_and_links_are_limited(office):
    with browser_at(Site.of(office.home)) as browser:
        asking = [IVY, ADDRESS, *[RENA] * (members.LINKS_AN_HOUR + 2)]
        assert len({ask(browser, who).text.replace(who, "") for who in asking}) == 1
        assert ask(browser, "rena").status_code == 400
        sent = []
        eventually(lambda: sent.extend(office.collect()) or len(sent) >= members.LINKS_AN_HOUR)
    assert [mail.to for mail in sent + office.collect()] == [[RENA]] * members.LINKS_AN_HOUR


def test_a_desk_in_shadow_mails_no_link(office):
    office.restart(mode="shadow")
    site = Site.of(office.home)
    members.mail_links(site, 1, RENA)
    assert office.collect() == []
    with browser_at(site, follow_redirects=True) as browser:
        assert "steward console" in words_of(browser.get("/"))
        opened = browser.get(members.link_for(site, browser.base_url.port, RENA))
        assert "is in shadow" in words_of(press(browser, opened, "/enter"))


@pytest.mark.parametrize(("mode", "status"), [("live", 200), ("shadow", 404)])
def test_a_link_from_a_shared_inbox_opens_no_other_desk(office, tmp_path_factory, mode, status):
    settings = SETTINGS | {"owners": [NOOR, RENA], "mode": mode}
    household = Household(tmp_path_factory.mktemp("household"), settings)
    seats = {
        "birch": Seat(office.home, office.hosted),
        "own": Seat(household.home, household.hosted),
    }
    with household.home, browser_at(Site(office.path, seats)) as browser:
        mailed = link_mailed(household if mode == "live" else office, browser, RENA)
        press(browser, browser.get(mailed), "/enter")
        assert browser.get("/mail?desk=birch").status_code == 200
        assert browser.get("/mail?desk=own").status_code == status


def test_a_link_that_a_mail_quotes_is_not_shown(office):
    quoted = members.link_for(Site.of(office.home), 1, RENA)
    office.send(RENA, f"I am away.\n\n{quoted}", headers={"Auto-Submitted": "auto-replied"})
    with console_on(office) as client:
        page = client.read("/mail/1")
    assert ("I am away" in page, quoted.rpartition(".")[2] in page) == (True, False)


def with_console(office, lines):
    file = office.home.settings_file
    file.write_text(f"{file.read_text()}\n[console]\n{lines}\n")
    return Home(office.path)


def test_behind_a_proxy_links_and_cookies_are_for_the_public_address(office):
    proxied = {"Host": PUBLIC.removeprefix("https://"), "Origin": PUBLIC}
    with (
        with_console(office, f'public_url = "{PUBLIC}/"') as home,
        browser_at(Site.of(home), headers=proxied) as browser,
    ):
        mailed = link_mailed(office, browser, RENA)
        assert mailed.startswith(f"{PUBLIC}/enter?")
        assert browser.get(link(office.path, browser.base_url.port)).status_code == 401
        assert browser.get("/", headers={"Host": "other.example"}).status_code == 400
        opened = browser.get(mailed.removeprefix(PUBLIC))
        plain = {"Origin": PUBLIC.replace("https", "http")}
        assert press(browser, opened, "/enter", headers=plain).status_code == 403
        assert "Secure" in press(browser, opened, "/enter").headers["set-cookie"]


@pytest.mark.parametrize(
    ("lines", "complaint"),
    [
        ('listen = "0.0.0.0"', "Set public_url"),
        ('public_url = "http://desk.example"', "not an HTTPS address"),
        ('public_url = "https://desk.example/steward"', "without a path"),
    ],
)
def test_it_leaves_loopback_only_for_a_public_https_address(office, lines, complaint):
    with pytest.raises(BadInput, match=complaint):
        with_console(office, lines)
