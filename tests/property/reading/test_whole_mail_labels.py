"""How what is said of a whole mail settles its doubtful clauses. The chances are given."""

import pytest

from steward.desks.property.directory import Trade
from steward.desks.property.reading import acts
from steward.desks.property.reading.reader import NoLabels, PropertyReader
from steward.language.spans import Span
from steward.models.labels import Clause, Labelled, Role

NO_PERSON = {"person=person_needed": 0.05}
TAP = ("The [tap] drips.", {"fault": 0.99, "trade=plumbing": 0.95})


def read(context, whole, *clauses):
    """Each clause is its words, with any thing in brackets, and its chances, the act first."""
    text, found = "", []
    for words, chances in clauses:
        start, act = len(text), next(iter(chances))
        thing = Span(start + words.find("["), start + words.find("]") - 1)
        text += words.replace("[", "").replace("]", "")
        roles = (Role("thing", thing),) * ("[" in words)
        found.append(Clause(Span(start, len(text)), act, chances[act], roles, chances))
        text += " "

    class Given(NoLabels):
        def label(self, labels, context, said, marks=()):
            kinds = {"kind=maintenance": 0.7}
            return Labelled(tuple(found), kinds | whole) if said == text.strip() else None

    return PropertyReader(Given()).read(context, "", text.strip())


@pytest.mark.parametrize(
    ("clause", "whole", "is_closed"),
    [(0.6, 0.98, True), (0.6, 0.6, False), (0.9, 0.3, False), (0.2, 0.99, False)],
)
def test_work_is_done_only_if_the_clause_and_the_whole_say_so_together(clause, whole, is_closed):
    reading = read("job", {"work=finished": whole}, ("Runs sweet as a nut.", {"fixed": clause}))
    assert (reading.has(acts.Fixed), bool(reading.unread)) == (is_closed, not is_closed)


def test_a_hint_of_work_that_is_left_keeps_the_order_open():
    done = ("First one is good.", {"fixed": 0.8})
    left = ("Second beat me.", {"fixed": 0.45, "unfixed": 0.3})
    assert not read("job", {"work=finished": 0.8}, done, left).held_back().has(acts.Fixed)


def test_a_tour_is_cancelled_on_a_faint_clause_if_the_whole_mail_calls_it_off():
    clause = ("Strike me from the book.", {"no": 0.45, "cancel": 0.35})
    assert read("tour", {"plan=called_off": 0.95}, clause).has(acts.Cancel)
    assert not read("tour", {"plan=called_off": 0.3}, clause).has(acts.Cancel)


@pytest.mark.parametrize(
    ("chances", "whole", "is_unread"),
    [
        ({"chat": 0.4, "dispatch": 0.35, "other": 0.25}, {}, False),
        ({"chat": 0.3, "other": 0.25, "money": 0.2, "leave": 0.25}, NO_PERSON, False),
        ({"chat": 0.3, "other": 0.25, "money": 0.2, "leave": 0.25}, {}, True),
        ({"leave": 0.45, "chat": 0.4}, NO_PERSON, True),
    ],
)
def test_a_doubtful_clause_is_passed_over_only_if_little_could_be_lost(chances, whole, is_unread):
    assert bool(read("tenant", whole, TAP, ("So it goes.", chances)).unread) == is_unread


def test_a_possible_condition_is_never_passed_over_beside_an_ending():
    doubt = ("Assuming it lasts.", {"chat": 0.5, "detail": 0.3})
    assert read("repair", NO_PERSON, ("It is mended.", {"fixed": 0.99}), doubt).unread


@pytest.mark.parametrize(("hvac", "second"), [(0.45, Trade.PLUMBING), (0.7, Trade.HVAC)])
def test_no_second_trade_is_sent_on_a_doubt(hvac, second):
    more = ("The [valve] is worn.", {"fault": 0.95, "trade=hvac": hvac, "trade=plumbing": 0.25})
    faults = read("tenant", {}, TAP, more).each(acts.Fault)
    assert [fault.trade for fault in faults] == [Trade.PLUMBING, second]


@pytest.mark.parametrize("opening", ["If she stays on", "Just for us:"])
def test_half_of_a_private_remark_is_private(opening):
    halves = ((opening, {"aside": 0.8}), ("we charge her.", {"answer": 0.6}))
    assert not read("asked", {}, *halves).has(acts.Answer)


def test_a_closing_that_may_be_its_opposite_closes_nothing():
    done = ("The [door] is mended.", {"fixed": 0.97})
    torn = ("The [tap] awaits him.", {"fixed": 0.78, "unfixed": 0.17})
    reading = read("repair", {"work=finished": 0.85}, done, torn)
    assert [act.thing for act in reading.each(acts.Fixed)] == ["door"]


def test_a_clause_that_is_torn_between_things_for_the_vendor_goes_to_the_vendor():
    torn = ("Could he text?", {"status": 0.45, "access": 0.35, "chat": 0.2})
    assert read("repair", {}, torn).has(acts.Access)
    private = ("I have chemo.", {"chat": 0.6, "access": 0.3})
    assert not read("repair", {}, private).has(acts.Access)


def test_a_doubtful_lead_that_may_be_other_business_goes_to_a_person():
    torn = ("My son wants the flat.", {"seek": 0.55, "outside": 0.3})
    assert read("stranger", {"person=person_needed": 0.4}, torn).has(acts.Outside)
    assert read("stranger", NO_PERSON, torn).has(acts.Seek)
