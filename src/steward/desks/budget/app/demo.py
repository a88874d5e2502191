"""A household's conversations. Steward's side of them is not written here."""

from collections.abc import Iterator, Sequence
from datetime import timedelta

from steward.demo.scenes import Exchange, Play, Scene, exchange
from steward.demo.stage import Stage
from steward.runtime import queue

MIRA, THEO = "mira@home.example", "theo@home.example"

DESK = {
    "kind": "budget",
    "address": "budget@home.example",
    "mode": "live",
    "owners": [MIRA, THEO],
    "deposit": "2200.00",
}

ENVELOPES = """\
name,balance,needs,due_day,per_deposit,protection
Mortgage,1500.00,1500.00,10,750.00,protected
Groceries,-80.00,,,350.00,
Eating Out,310.00,50.00,,90.00,
Car Insurance,120.00,640.00,6,110.00,
Car Repairs,150.00,150.00,,40.00,
Presents,45.00,,,30.00,
Holiday,900.00,,,120.00,protected
Rainy Day,3000.00,,,100.00,safety net
"""

HISTORY = """\
date,payee,amount,category
2026-01-17,LARKSPUR FOODS #81,-71.35,Groceries
2026-01-24,TST* MOTH & LANTERN,-42.50,Eating Out
2026-02-02,LARKSPUR FOODS #12,-58.90,Groceries
2026-02-21,LARKSPUR FOODS #81,-66.05,Groceries
"""


def _approval_in(offer: Exchange) -> str:
    return next(line for line in offer.answers[0].text.splitlines() if line.startswith("APPLY A"))


def _short_envelope(stage: Stage) -> Iterator[Exchange]:
    yield (offer := exchange(stage, MIRA, "Groceries came up $80 short", "groceries"))
    yield (done := exchange(stage, MIRA, _approval_in(offer), answering=offer))
    yield exchange(stage, MIRA, "thanks!", answering=done)


def _protected_money(stage: Stage) -> Iterator[Exchange]:
    yield (which := exchange(stage, THEO, "the car bill is due Friday and looks short", "car"))
    yield (offer := exchange(stage, THEO, "insurance", answering=which))
    words = _approval_in(offer)
    yield exchange(stage, THEO, words, answering=offer)
    yield (done := exchange(stage, THEO, f"{words}\nALLOW: protected", answering=offer))
    yield exchange(stage, THEO, "undo", answering=done)


def _nothing_without_a_yes(stage: Stage) -> Iterator[Exchange]:
    yield (offer := exchange(stage, MIRA, "Move $40 from eating out to presents", "birthday"))
    words, away = _approval_in(offer), {"Auto-Submitted": "auto-replied"}
    yield exchange(stage, THEO, f"Yes, I am away. {words}", answering=offer, headers=away)
    yield exchange(stage, "somebody@elsewhere.example", words, answering=offer)
    yield exchange(stage, MIRA, f"What happens if I {words}?", answering=offer)


def _figures(stage: Stage) -> Iterator[Exchange]:
    yield exchange(stage, THEO, "", "How much is left in Eating Out?")
    yield exchange(stage, THEO, "scan", "anything else?")


def _posted(stage: Stage, charges: Sequence[str]) -> str:
    return "date,payee,amount\n" + "".join(f"{stage.now.date()},{one}\n" for one in charges)


def _next_morning(stage: Stage, *charges: str) -> Exchange:
    stage.load("transactions", _posted(stage, charges))
    stage.pass_time(timedelta(days=1))
    return Exchange(stage.collect(), words="The bank posts new transactions. Next morning:")


def _digest(stage: Stage) -> Iterator[Exchange]:
    stage.load("history", HISTORY)
    stage.load("envelopes", "name,balance\nGroceries,320.00\n")
    charges = ("LARKSPUR FOODS #81,-64.20", "TST* MOTH & LANTERN,-38.00", "QUILL BOOKS,-24.99")
    yield (digest := _next_morning(stage, *charges))
    yield exchange(stage, THEO, "3 was a present for mum's birthday, rest fine", answering=digest)


def _a_rule_and_its_undo(stage: Stage) -> Iterator[Exchange]:
    yield (read_back := exchange(stage, MIRA, "Always file Larkspur Foods as groceries", "rule"))
    yield exchange(stage, THEO, "Yes, but only under $50", answering=read_back)
    yield exchange(stage, THEO, "ok, yes", answering=read_back)
    yield (report := _next_morning(stage, "LARKSPUR FOODS #12,-47.10"))
    yield exchange(stage, MIRA, "undo", answering=report)


def _overspending(stage: Stage) -> Iterator[Exchange]:
    stage.load("envelopes", "name,balance\nPresents,-55.00\n")
    stage.pass_time(timedelta(days=1))
    yield (warning := Exchange(stage.collect(), words="Presents goes over. Next morning:"))
    yield (plan := exchange(stage, MIRA, "the first one, but just 40", answering=warning))
    yield exchange(stage, MIRA, "yes", answering=plan)


def _leave_work(stage: Stage) -> None:
    """The balances are as they were at the start, so the first scene can be played again."""
    for item in queue.listing(stage.home, stage.hosted).items:  # These go by the old balances.
        verb = queue.Verb.REJECT if queue.Verb.REJECT in item.actions else queue.Verb.DISMISS
        queue.act(stage.home, stage.hosted, item.id, verb, MIRA)
    stage.load("envelopes", ENVELOPES)
    exchange(stage, THEO, "Move $30 from Presents to Car Insurance", "insurance")
    words = "Could you pass this on to Mira?"
    exchange(stage, "pat@neighbours.example", words, "Street party", name="Pat Ellery")
    stage.deliver(stage.write(THEO, "Move $200 from Holiday to Eating Out", "money", forged=True))
    charges = (
        "TST* MOTH & LANTERN,-52.40",
        "BRIGHTWAY AUTO CARE,-89.00",
        "COPPERFIELD SUPERSTORE 0412,-126.75",
        "LARKSPUR FOODS #81,-18.50",
    )
    stage.load("transactions", _posted(stage, charges))
    stage.pass_time(timedelta(minutes=20))


IDEAS = (
    "Groceries came up $80 short",
    "How much is left in Eating Out?",
    "Move $25 from Eating Out to Presents",
    "Always file Quill Books as Presents",
)

SCENES = (
    Scene("An envelope comes up short", _short_envelope),
    Scene("A bill is due, and only protected money can cover it", _protected_money),
    Scene("Nothing moves without a clear yes from an owner", _nothing_without_a_yes),
    Scene("Figures", _figures),
    Scene("A day's transactions, filed from one reply", _digest),
    Scene("A standing rule is read back, granted, used and undone", _a_rule_and_its_undo),
    Scene("The daily check finds an envelope that is over", _overspending),
)

PLAY = Play("Budget", DESK, {"envelopes": ENVELOPES}, SCENES, _leave_work, IDEAS)
