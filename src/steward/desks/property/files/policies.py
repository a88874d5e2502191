"""Questions with the answers that Steward may give."""

from pathlib import Path

from steward.desks.property.directory import Policy
from steward.desks.property.files.loaded import Loaded
from steward.tables import Column, Hints, read_table

# fmt: off
COLUMNS = (
    Column("question", required=True, synonyms=(
        "questions", "q", "faq", "topic", "subject", "title", "policy name", "policy")),
    Column("answer", required=True, synonyms=(
        "answers", "a", "response", "reply", "policy text", "text", "details", "description",
        "policy", "rule")),
)
# fmt: on


def read_policies(path: Path, hints: Hints) -> Loaded[Policy]:
    table = read_table(path, COLUMNS, None, hints)
    policies: dict[str, tuple[Policy, int]] = {}
    for row in table.rows:
        for column in COLUMNS:
            if not row.values[column.name]:
                raise table.error(row, column.name, "is blank. Fill it in, or remove the row")
        lines = str(table.cell(row, "answer")).splitlines()
        policy = Policy(row.values["question"], "\n".join(" ".join(x.split()) for x in lines))
        first, number = policies.setdefault(policy.key, (policy, row.line.number))
        if first.answer != policy.answer:
            raise table.error(row, "question", f"has another answer in row {number}. Keep one")
    return Loaded([policy for policy, _ in policies.values()])
