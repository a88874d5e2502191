"""The reference pages name all that the code offers."""

import re
from pathlib import Path

import typer

from steward.adapters.mailboxes import FolderSettings, ImapSettings
from steward.cli.app import app
from steward.desks.budget.settings import BudgetSettings
from steward.desks.property.settings import Collections, PropertySettings
from steward.runtime.settings import HomeSettings

ROOT = Path(__file__).parent.parent


def unmentioned(names, page):
    text = (ROOT / "docs" / page).read_text()
    return [name for name in names if f"`{name}" not in text]


def test_every_setting_is_described():
    desk = {*HomeSettings.model_fields, *BudgetSettings.model_fields} - {"desks"}
    desk |= {*PropertySettings.model_fields, *Collections.model_fields}
    mailbox = {*FolderSettings.model_fields, *ImapSettings.model_fields}
    assert unmentioned(desk, "settings.md") + unmentioned(mailbox, "mailboxes.md") == []


def test_every_command_and_list_is_described(home):
    commands = [f"steward {name}" for name in typer.main.get_command(app).commands]
    assert unmentioned([*commands, *home.post.records.listers], "commands.md") == []


def test_every_list_of_a_property_desk_is_described(office):
    assert unmentioned(office.post.records.listers, "commands.md") == []


def test_every_link_leads_to_a_page_and_its_heading():
    for page in [ROOT / "README.md", *(ROOT / "docs").glob("*.md")]:
        for file, anchor in re.findall(r"\]\(([\w/.-]*\.md)?(?:#([\w-]+))?\)", page.read_text()):
            headings = re.findall(
                r"(?m)^#+ (.*)", (page.parent / file if file else page).read_text()
            )
            anchors = {re.sub(r"[^\w -]", "", h.lower()).replace(" ", "-") for h in headings}
            assert anchor in {"", *anchors}, f"{page.name}: {file}#{anchor}"
