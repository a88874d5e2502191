"""The console in a real Chromium."""

import re
import shutil

import pytest
from playwright.sync_api import expect, sync_playwright

from steward.console.access import link
from steward.console.sandbox import Sandbox
from steward.console.serving import serving
from steward.console.site import Seat, Site
from steward.golden import gate, reports
from steward.golden.labels import Action
from tests.console.support import with_golden_set
from tests.household import ENVELOPES, NOOR, SETTINGS, Household
from tests.office import IVY, NELL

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


@pytest.fixture
def page(browser, household, office):
    """Signed in. No test may trip the page's own policy, or ask for anything from elsewhere."""
    stages = {"Budget": household, "Property": office}
    seats = {name: Seat(s.home, s.post, sandbox=Sandbox(s)) for name, s in stages.items()}
    with serving(Site(office.path, seats), 0) as port:
        base, faults = f"http://127.0.0.1:{port}", []
        with browser.new_context(base_url=base) as context:
            page = context.new_page()
            page.on("console", lambda said: said.type == "error" and faults.append(said.text))
            page.on("pageerror", lambda error: faults.append(error))
            page.on("request", lambda one: one.url.startswith(base) or faults.append(one.url))
            page.goto(link(office.path, port))
            yield page
    assert faults == []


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
        paths.append(f"/mail/1?desk={desk}")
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
    page.get_by_role("searchbox").fill("apply")
    page.keyboard.press("Enter")
    expect(page.locator("[data-row]")).to_have_count(1)
    page.wait_for_load_state()
    page.keyboard.type("j\n")
    expect(page.locator(".letter")).to_contain_text("Moved $80.00")
    page.get_by_role("button", name="Grade it").click()
    expect(page.get_by_role("button", name="Agree: apply, reply")).to_be_visible()
