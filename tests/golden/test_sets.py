import pytest

from steward.core.errors import BadInput
from steward.demo.stage import START
from steward.golden.cases import Case, Earlier
from steward.golden.labels import Label, Truth, truth_of
from steward.golden.sets import GoldenSet


def said(source, intent=None, action=None, **more):
    return Label(case="a", source=source, intent=intent, action=action, **more)


OWN, LLM = said("classifier", "lead", "reply"), said("model", "junk", "silence", by="one")


@pytest.mark.parametrize(
    ("labels", "truth"),
    [
        ([OWN], Truth()),
        ([OWN, said("team", action="reply")], Truth(None, "reply")),
        ([OWN, LLM], Truth("junk", "silence", is_contested=True)),
        ([LLM, said("model", "lead", "silence", by="two")], Truth(None, "silence", False, True)),
        ([LLM, said("model", "lead", "reply", by="one", round="second")], Truth("lead", "reply")),
        ([LLM, said("model", "lead", "reply", by="one", round="blind")], Truth("junk", "silence")),
        ([said("person", "vendor", "escalate"), OWN, LLM], Truth("vendor", "escalate", True)),
        ([said("person", "junk"), said("person", "lead", by="b")], Truth("lead", None, True)),
    ],
)
def test_which_label_counts(labels, truth):
    assert truth_of(labels) == truth


def test_a_model_that_the_desk_asks_does_not_mark_its_own_work():
    assert not truth_of([LLM], under_test=["one"]).counts


def test_a_set_gives_back_what_it_was_given(tmp_path):
    golden = GoldenSet.of(tmp_path, "../maple")
    name = golden.keep_mail(b"From: a@b.test\r\n\r\n\xff")
    case = Case(id="a", mail=name, at=START, thread=[Earlier(mail=name, at=START, side="team")])
    golden.add_cases([case.model_copy(update={"weight": 3}), case])
    golden.add_labels([OWN])
    golden.add_labels([LLM])
    assert golden.path.parent == tmp_path / "golden"
    assert (golden.cases(), golden.labels()) == ([case], {"a": [OWN, LLM]})
    assert golden.mail(name).endswith(b"\xff")
    assert golden.records(golden.keep_records([{"a": 1}])) == [{"a": 1}]


@pytest.mark.parametrize(
    ("file", "text", "complaint"),
    [
        ("set.json", '{"format": 2}', "newer Steward"),
        ("set.json", "[]", "set.json is damaged"),
        ("cases.jsonl", '\n{"id": "a", "mail": "b", "at": "2026-03-02T09:00"}', "line 2: at: "),
        ("cases.jsonl", '{"id": "a", "ma', "line 1: Invalid JSON"),
    ],
)
def test_a_file_that_cannot_be_read_is_named(tmp_path, file, text, complaint):
    (tmp_path / file).write_text(text)
    with pytest.raises(BadInput, match=complaint):
        GoldenSet(tmp_path).cases()
