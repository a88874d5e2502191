"""Vendors, with their trades in people's words."""

import re
from pathlib import Path

from steward.desks.property.directory import Trade, Vendor
from steward.desks.property.files.loaded import Loaded, remark
from steward.desks.property.files.people import EMAIL, addresses
from steward.tables import Column, Hints, read_table

# fmt: off
COLUMNS = (
    Column("name", required=True, synonyms=(
        "vendor", "vendor name", "company", "company name", "business", "business name",
        "contractor", "supplier", "provider", "firm")),
    Column("trade", required=True, synonyms=(
        "trades", "vendor trade", "service", "services", "service type", "specialty", "speciality",
        "category", "vendor type", "vendor category", "type", "work")),
    EMAIL.as_required(),
)

WORDS = {
    Trade.PLUMBING: r"plumb|drain|sewer|septic|rooter|water ?heater|hot water|\bpipe|plomer",
    Trade.APPLIANCE: r"appliance|fridge|refrigerator|washer|dryer|\boven|stove|laundry",
    Trade.HVAC: r"hvac|heat|cooling|furnace|boiler|\bair\b|aircon|\bac\b|ventilat|climate|"
                r"mechanical|refrigeration",
    Trade.ELECTRICAL: r"electric|wiring|lighting",
    Trade.PEST: r"\bpest|extermina|termite|rodent|bugs?\b|fumigat|wildlife|vermin",
    Trade.LOCKSMITH: r"\block(?:s|smith\w*|outs?)?\b|\b(?:re-?)?keys?\b",
    Trade.ROOFING: r"\broof|gutter",
    Trade.ELEVATOR: r"elevator|\blifts?\b",
    Trade.GROUNDS: r"\bgrounds|landscap|lawn|garden|\bsnow|\btrees?\b|\byard|irrigation|arborist",
    Trade.CLEANING: r"clean|janitor|\bmaids?\b|housekeep|custodia",
    Trade.GENERAL: r"handy|\bgeneral\b(?! liab)|odd jobs|all trades|"
                   r"^(?:(?:home|building|property) )?(?:maintenance|repairs?|contractor)$",
}
# fmt: on
BETWEEN_TRADES = re.compile(r"[,;/&+|]|\band\b")


def read_vendors(path: Path, hints: Hints) -> Loaded[Vendor]:
    table = read_table(path, COLUMNS, None, hints)
    vendors: dict[str, Vendor] = {}
    unreachable, unused = [], []
    for rank, row in enumerate(table.rows):
        name, emails = row.values["name"], addresses(table, row)
        if not name:
            raise table.error(row, "name", "is blank. Name the vendor, or remove the row")
        trades = trades_in(row.values["trade"])
        if not trades:
            unused.append(f"{name} ({row.values['trade'] or 'blank'})")
        elif not emails:
            unreachable.append(name)
        for trade in trades:
            for email in emails:
                vendor = Vendor(name, trade, email, rank)
                vendors.setdefault(vendor.key, vendor)
    if table.rows and not vendors:
        column, problem = (
            ("email", "has no address, nor has any row. Fill them in")
            if unreachable
            else ("trade", f"is no known trade. Write one of {', '.join(Trade)}")
        )
        raise table.error(table.rows[0], column, problem)
    return Loaded(
        list(vendors.values()),
        remark("Left out, having no address", unreachable)
        + remark(f"Left out, being none of {', '.join(Trade)}", unused),
    )


def trades_in(text: str) -> list[Trade]:
    text = re.sub(r"\ba[/.]c\b", "ac", text.casefold())
    phrases = [phrase.strip() for phrase in BETWEEN_TRADES.split(text)]
    found: list[Trade] = []
    for at, phrase in enumerate(phrases):
        named = [trade for trade, words in WORDS.items() if re.search(words, phrase)]
        if named == [Trade.GENERAL] and at and re.match(r"maintenance|repair", phrase):
            continue  # "Elevator service and repair"
        if named[:1] == [Trade.PLUMBING] and not re.search(r"heating|hvac", phrase):
            named = [trade for trade in named if trade is not Trade.HVAC]
        # Beside another trade, these only describe it: "drain cleaning", "general plumbing".
        found += [t for t in named if t not in (Trade.CLEANING, Trade.GENERAL)] or named[:1]
    return list(dict.fromkeys(found))
