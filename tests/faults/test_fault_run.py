"""The short fault run. Each check then gets a doctored copy of it, to show that it can fail."""

from copy import deepcopy
from dataclasses import replace

from tests.faults import checks
from tests.faults.evidence import BUSY, TAKEN
from tests.faults.running import run
from tests.faults.saboteur import KILLS, OTHERS
from tests.faults.world import BUILT_IN, OFFICE, PODS, START, YNAB
from tests.servers.dovecot import require_dovecot


def test_every_promise_holds_through_every_kind_of_fault(tmp_path):
    require_dovecot()
    evidence = run(tmp_path, mails=40, kills=len(KILLS), seed=1)
    (tmp_path / "log").write_text("\n".join(evidence.log))
    assert [breach for check in checks.CHECKS for breach in check(evidence)] == []
    assert set(evidence.struck) == {*KILLS, *OTHERS}

    for check, doctor in DOCTORINGS:
        doctored = deepcopy(evidence)
        doctor(doctored)
        assert list(check(doctored)), f"{check.__name__} passed after {doctor.__name__}"
    assert {check for check, _ in DOCTORINGS} == set(checks.CHECKS)


DOCTORINGS = []


def breaks(check):
    return lambda doctor: DOCTORINGS.append((check, doctor))


def mail_saying(run, words, desk=None):
    sent = (mail for mail in run.handings if not mail.is_a_draft)
    return next(mail for mail in sent if words in mail.text and desk in (None, mail.desk))


def add_a_copy(run, mail, **changes):
    run.handings.append(replace(mail, **changes))


@breaks(checks.no_mail_lost)
def a_mail_is_not_stored(run):
    run.listed[OFFICE, "mail"].pop()


@breaks(checks.no_mail_lost)
def an_approval_is_lost(run):
    run.listed[OFFICE, "drafts"].append({"id": "0"})


@breaks(checks.no_mail_lost)
def a_mail_is_set_aside(run):
    run.listed[BUILT_IN, "mail"][0]["intent"] = "set_aside"


@breaks(checks.no_mail_lost)
def an_answer_is_not_sent(run):
    answered = mail_saying(run, "APPLY A").answers
    run.handings = [mail for mail in run.handings if mail.answers != answered]


@breaks(checks.no_mail_lost)
def a_4xx_is_not_tried_again(run):
    add_a_copy(run, run.handings[0], message_id="another@steward.test", fate=BUSY)


@breaks(checks.money_moves_once)
def a_transfer_is_paid_twice(run):
    move = next(move for move in run.moves if move.desk == PODS)
    run.books[PODS][move.source] -= move.amount
    run.books[PODS][move.target] += move.amount


@breaks(checks.money_moves_once)
def a_move_is_left_half_made(run):
    move = next(move for move in run.moves if move.desk == YNAB)
    run.books[YNAB][move.target] -= move.amount


for _place in ((OFFICE, "work-orders"), (OFFICE, "tours"), (BUILT_IN, "rules")):

    @breaks(checks.one_record_for_each_request)
    def each_record_is_made_twice(run, place=_place):
        run.listed[place] *= 2

    @breaks(checks.no_false_done)
    def no_record_is_made(run, place=_place):
        run.listed[place].clear()


@breaks(checks.no_false_done)
def done_is_said_before_the_money_moves(run):
    mail_saying(run, "Done:", PODS).books = dict.fromkeys(run.books[PODS], START)


@breaks(checks.no_false_done)
def done_is_said_before_the_filing(run):
    mail_saying(run, "Filed ").books = {payee: [] for payee in run.filings}


@breaks(checks.no_false_done)
def the_tenant_hears_before_the_vendor(run):
    run.handings.insert(0, mail_saying(run, "I have sent WO-"))


@breaks(checks.twice_only_in_doubt)
def a_mail_that_was_taken_is_sent_again(run):
    mail = replace(run.handings[0], message_id="another@steward.test", desk=OFFICE, fate=TAKEN)
    run.handings += [replace(mail, life=0, was_slow=False)] * 2


@breaks(checks.one_id_for_each_mail)
def an_offer_is_sent_under_a_second_id(run):
    add_a_copy(run, mail_saying(run, "APPLY A"), message_id="another@steward.test")


@breaks(checks.one_id_for_each_mail)
def a_vendor_is_called_twice(run):
    add_a_copy(run, mail_saying(run, "Can you take work order"), message_id="another@steward.test")


@breaks(checks.one_copy_in_sent)
def each_copy_is_filed_twice(run):
    run.copies *= 2


@breaks(checks.one_copy_in_sent)
def no_copy_is_filed(run):
    run.copies.clear()


@breaks(checks.the_service_carries_on)
def the_service_dies(run):
    run.mishaps.append("The service ended by itself.")
