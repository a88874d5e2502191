"""How many questions are answered from policy, and how many wrongly: python benchmarks/policies.py

Each question goes through the reader as a tenant's mail. A rewording is looked up among all the
policies of its file, and a near miss against the one policy that it nearly fits.
"""

import sys
import tomllib
from collections.abc import Sequence
from pathlib import Path
from typing import NamedTuple

from steward.desks.property.directory import Policy
from steward.desks.property.reading.acts import AsksBalance, Question
from steward.desks.property.reading.policy_search import answering
from steward.desks.property.reading.questions import asked_in
from steward.desks.property.reading.reader import PropertyReader
from steward.models.labels import Model
from steward.models.local import LocalModel

SETS = Path(__file__).parent.parent / "tests" / "property" / "questions"


class Score(NamedTuple):
    answered: int
    rewordings: int
    wrong: int
    questions: int


def quoted(text: str, policies: Sequence[Policy], model: Model) -> set[Policy]:
    reading = PropertyReader(model).read("tenant", "", text)
    asked = (one for act in reading.each(Question, AsksBalance) for one in asked_in(act, reading))
    found = (answering(one, policies, model) for one in asked)
    return set(filter(None, found))


def score(path: Path, model: Model) -> Score:
    rows = tomllib.loads(path.read_text(encoding="utf-8"))["known"]
    policies = [Policy(row["question"], row["answer"]) for row in rows]
    answered, wrong = [], []
    for row, policy in zip(rows, policies, strict=True):
        picks = [quoted(text, policies, model) for text in row["answers"]]
        answered += [policy in pick for pick in picks]
        wrong += [bool(pick) and policy not in pick for pick in picks]
        wrong += [bool(quoted(text, [policy], model)) for text in row["does_not_answer"]]
    return Score(sum(answered), len(answered), sum(wrong), len(wrong))


if __name__ == "__main__":
    for file in map(Path, sys.argv[1:] or sorted(SETS.glob("*.toml"))):
        print("{}: {} of {} answered; {} wrong in {}".format(file.stem, *score(file, LocalModel())))
