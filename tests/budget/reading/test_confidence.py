"""How a clause's chances are weighed, by themselves and against the ledger."""

from dataclasses import replace

from steward.desks.budget.reading.labels import LABELS
from steward.desks.budget.reading.roles import with_plain_roles
from steward.language.spans import Span
from steward.models.labels import NONE, Clause, Labelled, Role
from tests.household import NOOR
from tests.scripted import Scripted


class Torn(Scripted):
    """It gives the last clause of a mail these chances."""

    def __init__(self, chances, no_role=0.0):
        super().__init__(LABELS)
        self._chances, self._no_role = chances, no_role

    def label(self, labels, context, text, marks=()):
        *others, last = super().label(labels, context, text, marks).clauses
        sure = {"confidence": 1 - self._no_role, "chances": {NONE: self._no_role}}
        roles = tuple(replace(role, **sure) for role in last.roles)
        torn = replace(last, confidence=self._chances[last.act], chances=self._chances, roles=roles)
        return Labelled((*others, torn))


def answer(family, model, tagged, answering=None):
    family.hosted.desk._model = model
    mail = family.write(NOOR, model.expecting(tagged), answering=answering)
    return " ".join(one.text for one in family.preview(mail).mails)


def test_doubt_between_labels_counts_only_if_they_would_do_different_things(family, digest):
    tagged = "<yes> do [them all|all]"
    assert "Filed" in answer(family, Torn({"yes": 0.6, "file": 0.4}), tagged, digest)
    assert "Filed" not in answer(family, Torn({"yes": 0.6, "hold": 0.4}), tagged, digest)


def test_a_move_that_may_be_a_remark_is_asked_about_before_it_is_offered(family):
    tagged = "<move> [$5|amount] from [pets|from] to [gifts|to]"
    assert "APPLY A" in answer(family, Torn({"move": 0.8, "chat": 0.2}), tagged)
    asked = answer(family, Torn({"move": 0.8, "chat": 0.2}, no_role=0.2), tagged)
    assert "Should I work out a plan" in asked


def test_one_of_two_givers_that_may_be_the_one_given_up_gives_nothing():
    text = "from Pets in place of Gifts"
    doubtful = Role("from", Span(22, 27), 0.6, {"from": 0.6, "not": 0.2, "old": 0.15})
    clause = Clause(Span(0, len(text)), "move", 1.0, (Role("from", Span(5, 9)), doubtful))
    assert [one.span.of(text) for one in with_plain_roles(clause, text).having("from")] == ["Pets"]
