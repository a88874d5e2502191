"""What a model may say of mail to a landlord. `training/property/README.md` has examples."""

from dataclasses import replace

from steward.desks.property.directory import Trade
from steward.models.labels import COMMON_ACTS, NONE, Labels

SUBJECT = "Subject: "
"""Opens the first line of the text that is read, where the mail has a subject of its own."""

DANGERS = ("gas", "fire", "smoke", "carbon_monoxide", "sparking", "injury", "intruder", "danger")
URGENT_FAULTS = (
    "flooding",
    "sewage",
    "no_water",
    "no_power",
    "entry_lock",
    "only_toilet",
    "no_heat",
    "no_cooling",
)
SAME_DAY_FAULTS = ("mould", "fridge", "hot_water")
FOR_A_PERSON = ("other", "complaint", "outside", "legal", "money", "alert", "price", "decline")
"""The acts that the head `person` looks for in a mail as a whole."""

LABELS = Labels(
    desk="property",
    contexts={
        "stranger": "Someone who is not on record starts a thread.",
        "tour": "A renter answers a mail about vacancies, times for a tour, or their booking.",
        "tenant": "A tenant starts a thread.",
        "repair": "A tenant answers news of a repair, or whether a contractor may come in.",
        "account": "A tenant answers a mail about a balance, a renewal or a policy.",
        "vendor": "A contractor starts a thread.",
        "job": "A contractor answers a work order.",
        "team": "A member of staff writes to the assistant, or to a colleague.",
        "asked": "A member of staff answers a question that was passed on to them.",
        "page": "A member of staff answers a page about an emergency.",
        "yesno": "It answers a question that asks for yes or no.",
    },
    acts={
        **COMMON_ACTS,
        "fault": "reports one thing that is broken now, or orders a repair of it",
        "detail": "adds to a fault that was named before, without changing how it stands",
        "alert": "reports present danger to a person that is no fault for a contractor",
        "access": "gives or refuses entry, or gives hours, a phone number, pets or the way in",
        "fixed": "says that a fault is wholly mended, or that its order is to be closed",
        "unfixed": "says that a fault is still there, back, worse or only partly mended",
        "status": "asks how a repair stands, or when a visit or a tour is",
        "time": "names, asks for or accepts a time for a visit or a tour",
        "cannot": "cannot make the time that was set or offered, or cannot take a page",
        "cancel": "calls a tour off outright",
        "decline": "is a contractor's refusal of the work or of a part of it",
        "price": "is a contractor's quote, which somebody must approve",
        "invoice": "bills for work, or says that a bill will follow",
        "prepare": "is a contractor's instruction for the tenant",
        "seek": "looks for a home, or asks what is vacant, its rent, size or date",
        "visit": "asks for a tour, or for other times, and names no time",
        "question": "asks about a rule, a fee or an amenity, or for permission",
        "balance": "asks what the writer owes, what their rent is, or how and when to pay",
        "money": "disputes a charge, asks for time or terms, or bargains over rent",
        "paid": "says that a payment was made",
        "renew": "asks about renewing the lease, or chooses a term",
        "leave": "gives notice, will not renew, or has stopped looking for a home",
        "complaint": "complains of a neighbour, of staff or of how the writer was treated",
        "outside": "is the business of an applicant, a co-signer, a former tenant or a third party",
        "legal": "is a notice or a demand from a city, a court, an agency or a lawyer",
        "answer": "is staff's answer to the person who asked",
        "aside": "is staff's remark for the assistant or a colleague, which nobody else may see",
        "tell": "is staff's order to pass words on to someone",
        "dispatch": "is staff's order to send a contractor",
        "mine": "says that the member of staff deals with it, or that nothing is to be done",
        "policy": "is staff's order to keep a standing answer",
    },
    roles={
        "thing": "the thing that is broken, or the pest",
        "when": "a day or a time that is wanted, or words that pick an offered time",
        "not": "a day, a time, a term or a contractor that is ruled out or given up",
        "need": "the size, price, unit or moving date that a renter wants",
        "about": "what a question is about",
        "term": "the length of a lease",
        "who": "whom staff want told, sent or booked",
        "words": "the words that staff want passed on or kept",
    },
    facets={
        "trade": (NONE, *(trade.value for trade in Trade)),
        "hazard": (NONE, *DANGERS, *URGENT_FAULTS, *SAME_DAY_FAULTS),
        "manner": (
            NONE,
            "common",
            "allow",
            "refuse",
            "worse",
            "partly",
            "now",
            "unsure",
            "address",
            "rent",
            "terms",
            "choose",
            "indirect",
            "later",
        ),
    },
    mail={
        "alarm": ("calm", "urgent", "emergency"),
        "kind": (
            "lead",
            "maintenance",
            "renewal",
            "balance",
            "resident_question",
            "matter",
            "vendor",
            "document",
            "staff",
            "junk",
            "remark",
            "unclear",
        ),
        "work": ("finished", "unfinished", "unmentioned"),
        "trades": ("no_trade", "one_trade", "several_trades"),
        "person": ("person_needed", "no_person"),
        "plan": ("called_off", "not_called_off"),
    },
    is_glossed=True,
    anywhere=("alarm",),
)

SECOND_LOOK = replace(
    LABELS, roles={}, checks={"alarm": LABELS.mail["alarm"], "topic": ("home", "elsewhere")}
)
"""With no roles to fill, it is never put to an LLM."""

RECORD_CHANGES = ("let", "free", "rent", "vendor", "visit", "no_tours", "tours_again")
OF_THE_RECORDS = replace(LABELS, roles={}, checks={"record": (NONE, *RECORD_CHANGES, "arrears")})
"""For one sentence of a colleague's, which may change the records or ask who owes rent."""
