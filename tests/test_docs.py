"""The reference pages name all that the code offers."""

import re
import subprocess
import sys
from pathlib import Path

ROOT = Path(__file__).parent.parent


def unmentioned(names, page):
    text = (ROOT / "docs" / page).read_text()
    return [name for name in names if f"`{name}" not in text]


def test_the_reference_is_as_the_code_would_write_it():
    script = [sys.executable, ROOT / "scripts" / "write-reference", "--check"]
    done = subprocess.run(script, capture_output=True, text=True, timeout=120)
    assert done.returncode == 0, done.stderr


def test_every_list_of_a_budget_desk_is_described(home):
    assert unmentioned(home.hosted.records.listers, "commands.md") == []


def test_every_list_of_a_property_desk_is_described(office):
    assert unmentioned(office.hosted.records.listers, "commands.md") == []


def test_every_link_leads_to_a_page_and_its_heading():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(r"\]\(([\w/.-]*\.md)?(?:#([\w-]+))?\)", page.read_text()):
            headings = re.findall(
                r"(?m)^#+ (.*)", (page.parent / file if file else page).read_text()
            )
            anchors = {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}
            assert anchor in {"", *anchors}, f"{page.name}: {file}#{anchor}"
