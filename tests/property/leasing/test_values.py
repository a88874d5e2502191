"""Needs, terms and a site's template, from marked words and with no model."""

from datetime import UTC, date, datetime
from decimal import Decimal

import pytest

from steward.core.money import Money
from steward.desks.property.directory import Unit
from steward.desks.property.reading.acts import PropertyReading
from steward.desks.property.reading.lead_forms import without_template
from steward.desks.property.reading.questions import asked_in
from steward.desks.property.reading.renewal_terms import names_another_rent, terms_named
from steward.desks.property.reading.unit_needs import Needs, names_another_building, read_needs
from tests.property.leasing.marked import acts_of

MONDAY = datetime(2026, 3, 2, 9, tzinfo=UTC)


@pytest.mark.parametrize(
    ("marked", "needs"),
    [
        ("<seek> I have a studio and want [two bedrooms|need]", Needs(frozenset({2}))),
        ("<seek> [1|need] or [2 br|need]", Needs(frozenset({1, 2}))),
        ("<seek> a [studio|need], [$900-1,100|need]", Needs(frozenset({0}), budget=Decimal(1100))),
        ("<seek> anything for [May 2026|need]?", Needs(move_in=date(2026, 5, 31))),
        ("<seek> [2 baths|need], [April 3|need]", Needs(bathrooms=2, move_in=date(2026, 4, 3))),
        ("<seek> Is [1204|need] free? It says unit 1204.", Needs(units=("1204",))),
        ("<time> Can I see 3A [on April 3|when]?", Needs(units=("3A",))),
        ("<seek> I have a [1 bedroom|need] voucher that covers [$1,100|need].", Needs()),
    ],
)
def test_needs_come_from_the_marked_words(marked, needs):
    assert read_needs(acts_of(marked), "", "", [Unit("3A"), Unit("1204")], MONDAY) == needs


def test_a_forms_fields_are_facts():
    needs = read_needs([], "", "Name: Kit\nBedrooms: 2\nMove-in date: 04/01/2026", [], MONDAY)
    assert needs == Needs(frozenset({2}), move_in=date(2026, 4, 1))


def test_our_own_name_with_another_ending_is_no_other_building():
    assert not names_another_building(acts_of("<seek> A studio at Birch Court?"), ["Birch House"])


def test_a_sites_template_is_dropped_and_the_renters_words_are_not():
    theirs = "Pets: cat\n\nIs it free? I was discriminated against elsewhere.\n\nSection 8 ok?"
    footer = "Equal Housing Opportunity. Never refuse a family\nwith children.\n\nLike Flatfinder?"
    text = f"Housing voucher: No\nChildren: 0\n{theirs}\n\n{footer}"
    assert without_template(text, "leads@flatfinder.example") == theirs


@pytest.mark.parametrize(
    ("marked", "months"),
    [
        ("the [twelve-month|term] one, not the [six|not]", {12}),
        ("[another year|term]", {12}),
        ("[2|term] years", {24}),
        ("[a year and a half|term]", {18}),
        ("[month to month|term]", {1}),
        ("[seis meses|term]", {6}),
        ("[the shorter one|term]", {6}),
        ("[6|term] or [12 months|term]", {6, 12}),
        ("After 3 years here, [6 months|term] at $1,310", {6}),
    ],
)
def test_a_term_is_resolved_to_months(marked, months):
    assert terms_named(*acts_of(f"<renew choose> {marked}"), [6, 12]) == months


@pytest.mark.parametrize(("rent", "is_another"), [("$1,245", False), ("1200", True)])
def test_a_choice_at_another_rent_is_a_counter_offer(rent, is_another):
    (act,) = acts_of(f"<renew choose> I'll take [12 months|term] at {rent}")
    assert names_another_rent(act, [Money.of(Decimal(1245), "USD")]) is is_another


def test_only_a_list_of_subjects_is_several_questions():
    both, one = acts_of(
        "<question> What about [pets|about] and [parking|about]? "
        "<question> Can a [grill|about] go on the [roof|about]?"
    )
    assert [asked.words.strip() for asked in asked_in(both, PropertyReading(""))] == [
        "What about pets?",
        "What about parking?",
    ]
    assert len(asked_in(one, PropertyReading(""))) == 1
