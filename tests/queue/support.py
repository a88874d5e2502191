"""An office with a question, an order with no vendor and a held mail in its queue."""

from steward.runtime import queue
from tests.office import IVY, RENA, TOMAS, WEI

HAMMOCK = "Can I hang a hammock on the balcony?"
CANOE = "Can I keep a canoe in the bike shed?"
GAS = "I smell gas in the kitchen."


def items(stage, **which):
    return list(queue.listing(stage.home, stage.hosted, **which).items)


def only(stage, sort):
    (item,) = items(stage, sort=sort)
    return item


def do(stage, item, verb, value="", by=RENA):
    return queue.act(stage.home, stage.hosted, item.id, verb, by, value)


def fill(office):
    office.send(IVY, HAMMOCK, "Hammock")
    office.send(TOMAS, "The kitchen sink is clogged.", "Sink", forged=True)
    office.send(RENA, "Steward, status", "Orders", forged=True)


def smell_gas(office):
    return office.send(WEI, GAS, "Gas")
