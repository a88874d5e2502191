import pytest

from steward.core.errors import BadInput
from steward.judge.embedding import Embedder
from steward.judge.examples import Example, fingerprint, read_examples
from steward.judge.local import DEFAULT_MODEL, SHIPPED_WEIGHTS, LocalJudge
from steward.judge.trainer import train
from steward.judge.verdicts import Intent, Role
from steward.judge.weights import Weights

FEW = [each for each in read_examples() if len(each.text) < 80][::20]
CORRECTIONS = [
    Example(Intent.MAINTENANCE, Role.TENANT, "", f"The zorbulator is wonky {when}")
    for when in ("again", "today", "tonight", "now", "still", "as ever", "in 2A", "upstairs")
]


def test_the_shipped_weights_come_from_the_training_text():
    is_fresh = Weights.load(SHIPPED_WEIGHTS).source == fingerprint(read_examples())
    assert is_fresh, "The training text has changed: run scripts/train-judge."


def test_a_home_can_teach_its_own_words(judge, tmp_path):
    train(FEW + CORRECTIONS, tmp_path / "own.npz", Embedder(DEFAULT_MODEL))
    taught = LocalJudge(weights=tmp_path / "own.npz")
    assert taught.caution is None
    assert taught.intent("", "zorbulator is wonky", Role.TENANT).intent is Intent.MAINTENANCE


def test_training_without_the_model_is_repeatable_and_says_what_it_lacks(tmp_path):
    judges = []
    for name, examples in (("a.npz", FEW), ("b.npz", FEW[::-1])):
        train(examples, tmp_path / name, None)
        judges.append(LocalJudge(weights=tmp_path / name))
    first, second = (judge.intent("", "The sink leaks", Role.TENANT) for judge in judges)
    assert first == second
    assert "trained without it" in judges[0].caution


def test_too_few_examples_are_refused(tmp_path):
    with pytest.raises(BadInput, match="at least 40 mails, not 8"):
        train(CORRECTIONS, tmp_path / "own.npz", None)


@pytest.mark.parametrize(
    ("name", "content", "message"),
    [
        ("notes.txt", b"", "holds no .jsonl files"),
        ("repairs.jsonl", b"", "must start with one of: lead, "),
        ("lead.jsonl", b"\n{", "line 2"),
        ("lead.jsonl", b"\xff", "line 1"),
        ("lead-2.jsonl", b'{"role": "tenant"}', "needs a role, a subject and a text"),
        ("lead.jsonl", b'{"role": "boss", "subject": "", "text": ""}', "'boss' is not a valid"),
    ],
)
def test_a_bad_file_of_examples_is_named(tmp_path, name, content, message):
    (tmp_path / name).write_bytes(content)
    with pytest.raises(BadInput, match=message):
        read_examples(tmp_path)
