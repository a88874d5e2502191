"""The console in a real Chromium."""

import re
import shutil
from contextlib import contextmanager

import pytest
import tomlkit
from playwright.sync_api import expect, sync_playwright

from steward.console.access import link
from steward.console.app import app_for
from steward.console.sandbox import Sandbox
from steward.console.server import serving
from steward.console.site import Seat, Site
from steward.golden import gate, reports
from steward.golden.labels import Action
from steward.runtime import queue
from steward.runtime.home import Home
from tests.console.support import with_a_full_queue, with_golden_set
from tests.household import ENVELOPES, NOOR, SETTINGS, Household
from tests.office import COLM, IVY, NELL, PLUMBER, RENA, TOMAS, WEI, one, to
from tests.queue.support import items
from tests.servers.mail import eventually

OFFLINE = [
    "--disable-background-networking",
    "--disable-component-update",
    "--disable-gpu",
    "--disable-quic",
    "--disable-sync",
    "--no-first-run",
]


@pytest.fixture(scope="module")
def browser():
    if (chromium := shutil.which("chromium")) is None:
        pytest.skip("Chromium is not installed. Run scripts/install-test-servers.")
    expect.set_options(timeout=30_000)
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=chromium, args=OFFLINE)


@pytest.fixture
def household(tmp_path_factory):
    household = Household(tmp_path_factory.mktemp("household"), SETTINGS)
    with household.home:
        household.load("envelopes", ENVELOPES)
        yield household


@contextmanager
def tab_on(browser, site):
    """No test may trip the page's own policy, or ask for anything from elsewhere."""
    with serving(site, 0) as port:
        base, faults = f"http://127.0.0.1:{port}", []
        with browser.new_context(base_url=base) as context:
            context.set_default_timeout(90_000)
            page = context.new_page()
            page.on("console", lambda said: _is_a_fault(said) and faults.append(said.text))
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda one: one.url.startswith(base) or faults.append(one.url))
            yield page, port
    assert faults == []


def _is_a_fault(said):
    """A page that is refused is reported there too, and the test that asks for one checks it."""
    return said.type == "error" and not (
        "status of 40" in said.text and "/static" not in said.location["url"]
    )


@pytest.fixture
def page(browser, household, office):
    """The administrator's, on two sample desks."""
    stages = {"Budget": household, "Property": office}
    seats = {name: Seat(s.home, s.hosted, sandbox=Sandbox(s)) for name, s in stages.items()}
    with tab_on(browser, Site(office.path, seats)) as (page, port):
        page.goto(link(office.path, port))
        yield page


@pytest.fixture
def full(browser, office):
    """Colm's, on a queue with one item of each sort."""
    with_a_full_queue(office)
    assert [item.sort for item in items(office)] == list(queue.ItemType)
    with tab_on(browser, Site.of(office.home)) as (page, _):
        sign_in(page, office, COLM)
        yield page


def sign_in(page, stage, address):
    page.goto("/")
    page.get_by_label("Your mail address").fill(address)
    page.get_by_role("button", name="Mail me a link").click()
    page.goto(re.search(r"http\S+", one(eventually(stage.collect)).text)[0])
    with page.expect_navigation():
        page.get_by_role("button", name="Sign in").click()


def press(page, *keys):
    """The last key leads to another page. A key that opens a menu waits for its focus."""
    for key in keys[:-1]:
        if len(key) > 1 and " " in key:
            page.keyboard.type(key)
        else:
            page.keyboard.press(key)
        expect(page.locator(".panel :focus, textarea:focus")).to_have_count(1)
    with page.expect_navigation():
        page.keyboard.press(keys[-1])


def test_a_full_queue_is_cleared_by_keyboard(full, office):
    shown = full.locator(".detail")
    expect(shown).to_contain_text("smell of gas")
    press(full, "j")
    expect(shown).to_contain_text("Nell Sandoval")
    press(full, "k")
    for words, keys in [
        ("Emergency", ["a"]),
        ("If you approve", ["r", "Control+End", " Ring twice.", "Control+Enter"]),
        ("hammock", ["i", "Enter"]),
        ("hammock", ["r", "Yes, if it stands by itself.", "Control+Enter"]),
        ("dishwasher", ["u", "j", "Enter"]),
        ("dishwasher", ["v", "Enter"]),
        ("status", ["l"]),
        ("canoe", ["s", "Enter"]),
    ]:
        expect(shown).to_contain_text(words)
        press(full, *keys)
    expect(full.get_by_text("Nothing needs you")).to_be_visible()
    assert (items(office), len(items(office, snoozed=True))) == ([], 1)
    sent = office.collect()
    assert "Ring twice." in one(to(NELL, sent)).text
    assert re.search(r"Colm.*stands by itself", to(TOMAS, sent)[0].text, re.DOTALL)
    assert "dishwasher" in one(to(PLUMBER, sent)).text
    assert to(RENA, office.wait(minutes=20)) == []

    office.send(WEI, "There is a fire in the stairwell!")
    full.evaluate("document.dispatchEvent(new Event('visibilitychange'))")
    expect(full.get_by_role("link", name="A new emergency has come")).to_be_visible()


def test_a_full_queue_is_cleared_by_touch_on_a_phone(full, office):
    def tap(words, action):
        with full.expect_navigation():
            full.locator(".item", has_text=words).get_by_text(action, exact=True).click()

    full.set_viewport_size({"width": 360, "height": 640})
    expect(full.locator(".item").first).to_be_in_viewport(ratio=1)
    expect(full.locator(".item").first).to_contain_text("smell of gas")
    tap("smell of gas", "Acknowledge")
    tap("2 bedroom", "Reject")
    tap("hammock", "Answer")
    full.get_by_label("Answer Tomas Reyes").fill("Yes, if it stands by itself.")
    with full.expect_navigation():
        full.get_by_role("button", name="Send the answer").click()
    tap("dishwasher", "Choose a vendor")
    with full.expect_navigation():
        full.get_by_role("button", name="Pipeworks").click()
    tap("status", "Dismiss")
    tap("canoe", "Dismiss")
    expect(full.get_by_text("Nothing needs you")).to_be_visible()
    assert items(office) == []
    assert {who for mail in office.collect() for who in mail.to} - {RENA, COLM} == {TOMAS, PLUMBER}


def test_one_desks_member_cannot_reach_another(browser, office):
    with_a_full_queue(office)
    settings = tomlkit.parse(office.home.settings_file.read_text())
    settings["desks"]["own"] = SETTINGS | {"mailbox": {"kind": "folder", "path": "sent"}}
    office.home.settings_file.write_text(tomlkit.dumps(settings))
    before = items(office)
    with Home(office.path, lambda: office.now) as home, tab_on(browser, Site.of(home)) as (page, _):
        sign_in(page, office, NOOR)
        expect(page.get_by_text("Nothing needs you")).to_be_visible()
        expect(page.get_by_label("Desks")).to_have_count(0)
        key = page.locator("[name=form_key]").first.input_value()
        for route, methods in app_for(Site.of(home)).openapi()["paths"].items():
            path = re.sub(r"{.*?}", "1", route) + "?desk=home&q=a&name=1C&address=a"
            for method in methods if route not in ("/sign-in", "/enter", "/sign-out") else ():
                form = {"form_key": key} if method == "post" else None
                assert page.request.fetch(path, method=method, form=form).status == 404, route

        # Nor by the numbers of the other desk's things, asked for at their own.
        for path in ("/mail/1", f"/person?address={IVY}", "/work-orders/WO-1001"):
            assert page.goto(path).status == 404
        for path in ("/search?q=gas", f"/?item={before[0].id}", f"/mail?sender={IVY}"):
            page.goto(path)
            expect(page.locator("main")).not_to_contain_text("smell")
        for item in before:
            form = {"form_key": key, "id": item.id, "verb": item.actions[0], "value": "Yes."}
            page.request.post("/queue", form=form)
        form = {"form_key": key, "verb": "approve"}
        assert page.request.post(f"/queue/drafts/{before[1].matter_id}", form=form).status == 400

        page.get_by_role("button", name="Sign out").click()
        expect(page.get_by_text("You are signed out")).to_be_visible()
        assert page.goto("/").status == 401
    assert (items(office), office.collect()) == (before, [])


def test_every_page_fits_a_phone_and_names_its_controls(page, household, office):
    household.send(NOOR, f"Groceries came up $80 short {'x' * 300}", "y" * 300)
    office.send(IVY, 'My sink is clogged. <img src="/nothing"><script>document.title = 1</script>')
    office.send(NELL, "Could I tour the two bedroom on Thursday at 2pm?")
    reports.save(with_golden_set(office), gate.run_gate(office.home, "home"), "")
    page.set_viewport_size({"width": 360, "height": 700})
    paths = ["/reports?desk=Property", "/grading/review?desk=Property"]
    for desk in ("Budget", "Property"):
        page.goto(f"/?desk={desk}")
        paths += page.locator(".pages a").evaluate_all("links => links.map(one => one.href)")
        paths += [f"{path}?desk={desk}&q=x" for path in ("/mail/1", "/me", "/search")]
        paths += page.locator(".opener").evaluate_all("links => links.map(one => one.href)")
    paths += [f"{path}&desk=Property" for path in ("/unit?name=1C", f"/person?address={IVY}")]
    assert len(paths) > 20
    nameless = """fields => fields.filter(one => !one.labels.length && !one.ariaLabel).length"""
    for path in paths:
        assert page.goto(path).ok, path
        assert page.evaluate("document.documentElement.scrollWidth") <= 360, path
        fields = page.locator("select, textarea, input:not([type=hidden])")
        assert fields.evaluate_all(nameless) == 0, path
    page.goto(paths[0])
    page.get_by_role("link", name="Run 1").click()
    expect(page.get_by_role("heading", level=1)).to_contain_text("not enough evidence")


def test_cases_are_graded_by_keyboard_the_contested_one_first(page, office):
    golden = with_golden_set(office)
    page.goto("/grading?desk=Property")
    for subject, keys in {
        "The gate": ["r", "r", "2", "y"],
        "Grow your list": ["n"],
        "Two bedrooms": ["y"],
    }.items():
        expect(page.get_by_role("heading", name=subject)).to_be_visible()
        page.wait_for_load_state()
        for key in keys:
            page.keyboard.press(key)
    expect(page.get_by_text("You have skipped the rest")).to_be_visible()
    graded = {name: (t.intent, t.action) for name, t in golden.truths().items() if t.is_final}
    assert graded == {
        "c-contested": ("renewal", Action.ESCALATE),
        "a-agreed": ("lead", Action.REPLY),
    }
    page.get_by_role("link", name="Change the last verdict").click()
    expect(page.get_by_role("heading", name="Two bedrooms")).to_be_visible()
    page.get_by_text("Tenant", exact=True).click()
    page.get_by_label("A note").fill("She lives here.")
    page.get_by_role("button", name="Save my changes").click()
    expect(page.get_by_role("heading", name="Two bedrooms")).to_be_hidden()
    assert golden.labels()["a-agreed"][-1].note == "She lives here."
    assert {case.id: case.role for case in golden.cases()}["a-agreed"] == "tenant"


def test_a_visitor_moves_money_across_a_pause_and_finds_the_mail(page):
    page.goto("/write?desk=Budget")
    page.get_by_label("Text").fill("Groceries came up $80 short")
    page.get_by_role("button", name="Send", exact=True).click()
    approval = re.search(r"APPLY A \w+", page.locator(".ours").inner_text())[0]
    page.get_by_role("link", name="Today").click()
    page.get_by_role("button", name="Pause this desk").click()
    expect(page.get_by_role("button", name="Resume")).to_be_visible()

    page.get_by_role("link", name="Write to it").click()
    page.get_by_text("Reply", exact=True).click()
    page.get_by_label("Your reply").fill(approval)
    page.get_by_role("button", name="Send the reply").click()
    expect(page.get_by_text("will be handled later")).to_be_visible()
    page.get_by_role("button", name="Resume").click()
    expect(page.get_by_text("at work again")).to_be_visible()

    page.goto("/mail?desk=Budget")
    page.keyboard.type("fapply\n")
    expect(page.locator("[data-row]")).to_have_count(1)
    page.wait_for_load_state()
    expect(page.locator(".timeline")).to_contain_text("Moved $80.00")
    page.get_by_role("button", name="Grade it").click()
    expect(page.get_by_role("button", name="Agree: apply, reply")).to_be_visible()


def test_a_statement_is_imported_and_its_transactions_are_filed_by_keyboard(page, household):
    rows = "Date,Payee,Amount\n01/02/2026,OTTER CAFE,-9.00\n02/03/2026,QUILL BOOKS,-30.00\n"
    page.goto("/import?desk=Budget&kind=transactions")
    file = {"name": "bank.csv", "mimeType": "text/csv", "buffer": rows.encode()}
    page.get_by_label("zip file").set_input_files(file)
    page.get_by_role("button", name="Preview").click()
    page.get_by_role("radio", name="Day first").check()
    page.get_by_role("button", name="Go on").click()
    page.get_by_role("button", name="Import").click()
    expect(page.get_by_role("status")).to_contain_text("2 added")

    page.goto("/transactions?desk=Budget")
    page.keyboard.type("j\n")
    expect(page.get_by_role("heading", name="Quill Books")).to_be_visible()
    page.wait_for_load_state()
    page.keyboard.type("eHob")
    page.keyboard.press("Control+Enter")
    expect(page.get_by_role("heading", name="Otter Cafe")).to_be_visible()
    assert household.category(30) == "Hobbies"
    page.wait_for_load_state()
    page.keyboard.press("u")
    expect(page.get_by_role("status")).to_contain_text("It is unfiled now")
    assert household.category(30) is None
