import pytest

from steward.core.errors import BadInput
from steward.golden.grading import queue
from tests.golden.old_mail import BULK, by_words, draw, golden, grade, mail, set_of
from tests.household import ADDRESS as BUDGET
from tests.household import NOOR
from tests.llm.conftest import connect, server  # noqa: F401
from tests.office import ADDRESS, IVY, NELL, OTTO
from tests.servers.llm import Prose, Raw

LEAD, TAP = "Is the two bedroom still available?", "My kitchen tap is dripping, please fix it."


def labelled(stage, *options, exits=0):
    (summary,) = golden(stage.path, "label", "home", "--json", *options, exits=exits)
    return summary


def truth(stage, words):
    found = set_of(stage).truths()[by_words(stage)[words].id]
    return found.intent, found.action


def test_with_no_llm_nothing_counts_and_what_the_team_disputes_comes_first(office):
    leads = [mail(f"p{n}@renters.example", f"{LEAD} I have {n} cats.", day=40) for n in range(3)]
    ours = mail(ADDRESS, "The lift is serviced on Friday.", to=OTTO, day=10)
    cases = draw(office, [*leads, mail(IVY, TAP, day=40), mail(NELL, LEAD), ours])
    summary = labelled(office)
    assert (summary["counted"], summary["left_to_grade"], summary["contested"]) == ({}, 5, 1)
    waiting = queue(set_of(office))
    assert (waiting[0].case, waiting[0].action) == (cases[LEAD], "reply")
    assert [one.intent for one in waiting] == ["lead", "maintenance", "lead", "lead", "lead"]
    assert "only what you grade" in golden(office.path, "label", "home")
    assert len(set_of(office).labels()[cases[TAP].id]) == 1


def test_a_dispute_gets_a_second_pass_and_then_goes_to_a_person(office, server, connect):  # noqa: F811
    case = draw(office, [mail(IVY, TAP)])[TAP]
    connect(connect(office, name="one"), name="two")
    agreeing, differing = ["maintenance", "reply"], ["junk", "silence"]
    server.will(*agreeing, *differing, *agreeing, *differing)
    assert labelled(office)["contested"] == 1
    asked = [question.body["messages"][0]["content"] for question in server.questions]
    assert ["Readers differ" in one for one in asked] == [False] * 4 + [True] * 4
    assert "between junk and maintenance" in asked[4]
    assert truth(office, TAP) == (None, None)
    assert [(one.source, one.by, one.round) for one in set_of(office).labels()[case.id]] == [
        ("classifier", "", "first"),
        *(("model", name, round_) for round_ in ("first", "second") for name in ("one", "two")),
    ]
    grade(office, case, "maintenance")
    server.will("renewal", "reply", *agreeing)
    summary = labelled(office)
    assert (summary["graded"], summary["left_to_grade"], len(server.questions)) == (1, 0, 4)
    agreed = {
        name: (one["overall"]["hits"], one["reply"]["hits"])
        for name, one in summary["agreement"].items()
    }
    assert agreed == {"one": (0, 1), "two": (1, 1)}
    assert truth(office, TAP) == ("maintenance", "reply")


def test_labelling_goes_on_after_an_outage_and_asks_nothing_twice(home, server, connect):  # noqa: F811
    words = [f"Groceries came up ${amount} short" for amount in (80, 90)]
    draw(connect(home), [mail(NOOR, text, to=BUDGET) for text in words])
    answer = ["specific_fix", "reply"]
    server.will(*answer, Raw(503))
    assert labelled(home, exits=1)["model_labelled"] == 1
    server.will(Prose("Hard to say."))
    assert labelled(home)["model_labelled"] == 1
    server.will(*answer * 3)
    summary = labelled(home)
    assert (summary["counted"], summary["left_to_grade"]) == ({"specific_fix": 2}, 0)
    assert len(server.questions) == 6


def test_no_mail_goes_to_an_llm_elsewhere_without_leave(office, server, connect, monkeypatch):  # noqa: F811
    monkeypatch.setattr("steward.adapters.llm.settings._THIS_MACHINE", ())
    draw(connect(office), [mail(IVY, TAP)])
    server.will("maintenance", "reply", "maintenance", "reply")
    with pytest.raises(BadInput, match="Pass --yes"):
        labelled(office)
    labelled(office, "--no-llm")
    assert server.questions == []
    assert labelled(office, "--yes")["model_labelled"] == 1


def test_grading_at_the_terminal(office):
    sale = mail("news@shop.example", "Sale \x1b[2J", **BULK)
    draw(office, [mail(NELL, TAP), mail(OTTO, LEAD), sale])
    labelled(office)
    first, second, third = (one.case.id for one in queue(set_of(office)))
    offered = queue(set_of(office))[0].intent
    typed = ["?", "m", "y", "no", "re", "junk", "sil", "b", "as ten main esc", "s"]
    said = golden(office.path, "grade", "home", typed="\n".join(typed) + "\n")
    assert "please choose from: renewal, resident_question, remark, reply" in said
    assert "\x1b" not in said
    truths = set_of(office).truths()
    assert (truths[first].intent, truths[third].is_final) == (offered, False)
    assert (truths[second].intent, truths[second].action) == ("maintenance", "escalate")
    assert next(one for one in set_of(office).cases() if one.id == second).role == "tenant"

    said = golden(office.path, "grade", "home", second, "--blind", typed="\nlead escalate\n")
    assert "Steward:" not in said
    assert "Blind re-judging (by person; cases: 1) agrees 0%" in said
    assert set_of(office).truths() == truths


def test_a_made_up_case_is_marked_and_only_fills_a_hole(office, monkeypatch):
    monkeypatch.setattr("steward.golden.grading.ENOUGH", 1)
    golden(office.path, "make-up", "home", "emergency", "There is smoke in the hall")
    (report,) = golden(office.path, "gate", "home", "--json", exits=1)
    (result,) = report["results"]
    assert (result["made_up"], result["intent"], result["action"]) == (True, "emergency", "reply")
    with pytest.raises(BadInput, match="no hole to fill"):
        golden(office.path, "make-up", "home", "emergency", "I smell gas")
    with pytest.raises(BadInput, match="maintenance"):
        golden(office.path, "make-up", "home", "maintenence", "The tap drips")


def test_a_household_makes_up_an_approval_of_a_real_offer(home):
    after = ("--after", "Groceries came up $80 short")
    golden(home.path, "make-up", "home", "apply", "{APPLY A} please", *after)
    (report,) = golden(home.path, "gate", "home", "--json", exits=1)
    (result,) = report["results"]
    assert (result["intent"], "Moved $80.00" in result["mails"][0]["text"]) == ("apply", True)


def test_a_made_up_case_can_be_a_real_tenants(office):
    line = ("make-up", "home", "balance", "How much do I owe?", "--from")
    golden(office.path, *line, "Tomas@tenants.example")
    (report,) = golden(office.path, "gate", "home", "--json", exits=1)
    assert "$418.25" in report["results"][0]["mails"][0]["text"]
    with pytest.raises(BadInput, match="is no address"):
        golden(office.path, *line, "Tomas")
