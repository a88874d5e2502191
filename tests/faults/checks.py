"""The promises, each as a function that yields whatever breaks it."""

import re
from collections import Counter, defaultdict
from datetime import datetime
from decimal import Decimal
from itertools import pairwise

from tests.faults.evidence import LOST, REFUSED, TAKEN, UNANSWERED
from tests.faults.world import (
    BUDGETS,
    BUILT_IN,
    DESKS,
    FILES_ITS_OWN_COPY,
    OFFICE,
    PAIRS,
    PLUMBER,
    START,
    YNAB,
)

_SECONDS_TO_NOTE, _MAILS_TO_NOTE = 5, 10
"""A service that ran so long after the server's yes, and sent so much, had time to note it."""

_ONLY_ONCE = r"Work order|Tour booked|A rule for|Which category|.*\(draft "


def no_mail_lost(run):
    listed = {row["message_id"]: row for desk in DESKS for row in run.listed[desk, "mail"]}
    answered = {mail.answers for mail in run.handings if mail.is_final}
    for letter in run.letters:
        row = listed.get(letter.message_id)
        if row is None or row["intent"] in (None, "set_aside"):
            yield f"{letter} was not handled: {row}"
        elif letter.most_answers and letter.message_id not in answered:
            yield f"{letter} was not answered."
    for message_id, tries in _by_id(run).items():
        if not any(mail.is_final for mail in tries):
            yield f"{message_id} never got through."
    for desk in DESKS:
        for row in run.listed[desk, "outbox"]:
            if row["status"] == "pending":
                yield f"This is still in the outbox: {row}"
    refused = " ".join(mail.subject for mail in run.handings if mail.fate == REFUSED)
    for row in run.listed[OFFICE, "drafts"]:
        if f"(draft {row['id']})" not in refused:
            yield f"This draft still waits, though its notice was answered: {row}"


def money_moves_once(run):
    confirmed = {(mail.desk, amount) for mail, amount, _ in _confirmed_moves(run)}
    for desk in BUDGETS:
        expected = {name: START for pair in PAIRS for name in pair}
        for move in (move for move in run.moves if move.desk == desk):
            expected[move.source] -= move.amount
            if not move.was_refused or (desk, move.amount) in confirmed:
                expected[move.target] += move.amount
        for name, amount in expected.items():
            if run.books[desk][name] != amount:
                yield f"{name} on {desk} holds {run.books[desk][name]}, and should hold {amount}."


def one_record_for_each_request(run):
    orders = Counter(row["unit"] for row in run.listed[OFFICE, "work-orders"])
    yield from _differences("work order", orders, run.repairs.values())
    tours = Counter(_tours(run))
    yield from _differences("tour", tours, run.tours.items())
    rules = [row for row in run.listed[BUILT_IN, "rules"] if row["automatic"]]
    granted = Counter((row["payee"], row["category"]) for row in rules)
    yield from _differences("rule", granted, run.rules.items())
    books = run.books[YNAB]
    filed = Counter((payee, one) for payee in run.filings for one in books[payee])
    yield from _differences("filing", filed, run.filings.items())


def no_false_done(run):
    held = defaultdict(lambda: START)
    approved = {(move.desk, move.amount) for move in run.moves}
    for mail, amount, target in _confirmed_moves(run):
        held[mail.desk, target] += amount
        books = mail.books or run.books[mail.desk]
        if (mail.desk, amount) not in approved or books[target] < held[mail.desk, target]:
            yield f"{mail.message_id} says that {amount} was moved, and it was not."
    orders = {row["id"]: row for row in run.listed[OFFICE, "work-orders"]}
    rules = {row["payee"]: row for row in run.listed[BUILT_IN, "rules"] if row["automatic"]}
    touring, dispatched = {who for who, _ in _tours(run)}, set()
    for mail in (one for one in run.handings if not one.is_a_draft):
        untrue = []
        if PLUMBER in mail.to and mail.was_delivered:
            dispatched.update(re.findall(r"WO-\d+", mail.subject))
        for payee, category in re.findall(r"Filed \S+ at (\w+) on .* under (\w+)", mail.text):
            untrue.append(mail.books[payee] != [category])
        for payee, category in re.findall(r"so I will file .* at (\w+) as (\w+)", mail.text):
            untrue.append(rules.get(payee, {}).get("category") != category)
        for id_ in re.findall(r"logged as work order (WO-\d+)", mail.text):
            untrue.append(orders.get(id_, {}).get("reporter") not in mail.to)
        for id_ in re.findall(r"I have sent (WO-\d+)", mail.text):
            untrue.append(id_ not in dispatched)
        for id_ in re.findall(r"I have closed (WO-\d+)", mail.text):
            untrue.append(orders.get(id_, {}).get("status") != "closed")
        if "Your tour is booked" in mail.text:
            untrue.append(mail.to[0] not in touring)
        if any(untrue):
            yield f"{mail.message_id} is not true: {mail.text}"


def twice_only_in_doubt(run):
    for message_id, tries in _by_id(run).items():
        if sum(mail.fate in (TAKEN, UNANSWERED, LOST) for mail in tries) > 2:
            yield f"{message_id} was sent more than twice."
        for first, _ in pairwise(tries):
            if first.is_final and doubt_about(first, run) is None:
                yield f"{message_id} was sent again, though its fate was known: {first.fate}."


def one_id_for_each_mail(run):
    mails = [tries[0] for tries in _by_id(run).values()]
    answers = Counter((mail.answers, who) for mail in mails for who in mail.to)
    for letter in run.letters:
        if answers[letter.message_id, letter.sender] > letter.most_answers:
            yield f"{letter} was answered too often."
    unprompted = Counter((m.desk, m.to, m.subject) for m in mails if not m.answers)
    for (_, to, subject), times in unprompted.items():
        if times > 1 and re.match(_ONLY_ONCE, subject):
            yield f"{subject!r} went to {to} under {times} ids."


def one_copy_in_sent(run):
    copies = Counter(run.copies)
    outbox = [row for desk in DESKS for row in run.listed[desk, "outbox"]]
    # A mail that was never confirmed is not filed as sent.
    uncertain = {(row["what"], *row["to"]) for row in outbox if row["status"] == "uncertain"}
    for message_id, tries in _by_id(run).items():
        last = tries[-1]
        least = int(last.fate == TAKEN and (last.subject, *last.to) not in uncertain)
        if not least <= copies[message_id] <= 1:
            yield f"Sent holds {message_id} {copies[message_id]} times."


def the_service_carries_on(run):
    yield from run.mishaps


CHECKS = (
    no_mail_lost,
    money_moves_once,
    one_record_for_each_request,
    no_false_done,
    twice_only_in_doubt,
    one_id_for_each_mail,
    one_copy_in_sent,
    the_service_carries_on,
)


def doubt_about(mail, run):
    """Why Steward could not know what became of a mail, if it could not."""
    if mail.desk == FILES_ITS_OWN_COPY and mail.was_delivered:
        return None
    if mail.fate == UNANSWERED or mail.was_slow:
        return "no answer after the body"
    if mail.life not in run.killed_at:
        return None
    later = sum(other.life == mail.life and other.at > mail.at for other in run.handings)
    had_time = run.killed_at[mail.life] > mail.at + _SECONDS_TO_NOTE and later >= _MAILS_TO_NOTE
    return None if had_time else "a kill"


def delivered_twice(run):
    """The first delivery of each mail that had a second."""
    delivered = ([mail for mail in tries if mail.was_delivered] for tries in _by_id(run).values())
    return [mails[0] for mails in delivered if len(mails) > 1]


def _by_id(run):
    tries = defaultdict(list)
    for mail in run.handings:
        tries[mail.message_id].append(mail)
    return tries


def _confirmed_moves(run):
    for mail, *_ in _by_id(run).values():
        found = re.search(r"Moved \$([\d.]+) from \w+ to (\w+)", mail.text)
        if found and mail.text.startswith("Done"):
            yield mail, Decimal(found[1]), found[2]


def _tours(run):
    rows = run.listed[OFFICE, "tours"]
    return [(row["email"], datetime.fromisoformat(row["start"])) for row in rows]


def _differences(kind, found, asked):
    asked = Counter(asked)
    yield from (f"A {kind} too many: {one}" for one in found - asked)
    yield from (f"A {kind} is missing: {one}" for one in asked - found)
