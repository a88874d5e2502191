"""The exact forms for keeping the records, for starting outreach, and for opting out of it."""

import re
from collections.abc import Collection, Sequence
from typing import Any

from steward.desks.property.reading import acts, references
from steward.desks.property.reading.acts import PropertyAct
from steward.language.thanks import COURTESY, without_names
from steward.language.words import bare

_UNIT = r"(?:unit |apt |apartment )?(?:(?-i:[A-Z])\w* ){0,3}#?\w*\d\w*"
_VALUE = r"(?:(?! and | then )[^;])*\w"
FORMS = {
    "let": rf"{_UNIT} is (?:let|leased|rented)",
    "free": rf"{_UNIT} is (?:free|vacant|available|to let)(?: from {_VALUE})?",
    "rent": rf"the rent (?:of|for|on) {_UNIT} is (?:now )?\S*\d",
    "vendor": r"use .{1,200}? for (?:plumbing|electrical|hvac|appliances?|pests?|locksmith|roofing"
    r"|elevator|grounds|cleaning|general)(?: work)? from now on",
    "visit": rf"the visit for WO-\d+ is {_VALUE}",
    "no_tours": rf"no tours {_VALUE}",
    "tours_again": rf"tours are back {_VALUE}",
    "arrears": r"who is behind(?: on (?:the )?rent)?",
    "switch": r"turn (?P<state>on|off) "
    r"(?P<kind>renewal offers|balance reminders|lead follow-ups|tour reminders)",
    "spare": rf"no reminders for (?P<who>{_VALUE})",
}
_OPTS_OUT = re.compile(
    rf"(?:(?:{COURTESY}) )*(?:stop|unsubscribe(?: me)?|opt out) (?:(?:{COURTESY}) )*"
)
_ALL_OF_THEM = frozenset({"building", "whole", "entire", "property", "todos", "los"})


def act_of(name: str, parts: dict[str, str], said: dict[str, Any]) -> PropertyAct:
    match name:
        case "switch":
            is_on = parts["state"].lower() == "on"
            return acts.SwitchOutreach(**said, kind=parts["kind"].lower(), is_on=is_on)
        case "spare":
            return acts.Spare(**said, who=parts["who"])
        case "arrears":
            return acts.AsksArrears(**said)
    return acts.Amend(**said, what=acts.Amendable(name), is_exact=True)


def is_an_opt_out(words: str, people: Collection[str]) -> bool:
    return len(words) < 200 and bool(_OPTS_OUT.fullmatch(without_names(words, people)))


def means_a_crowd(who: str) -> bool:
    """As "all residents", "the tenants" and "the whole building" do."""
    return references.is_everyone(who) or not {"residents", "tenants", "building"}.isdisjoint(
        bare(who).split()
    )


def building_meant(who: str, buildings: Sequence[str], place: str) -> str | None:
    """Empty for all of them. None if the words name anything that is not one building."""
    numbers = {word for word in bare(who).split() if any(map(str.isdigit, word))}
    named = (references.name_in(who) - _ALL_OF_THEM) | numbers
    found = [one for one in buildings if named and named <= set(bare(one).split())]
    if len(found) == 1:
        return found[0]
    return "" if not found and named <= set(bare(place).split()) else None
