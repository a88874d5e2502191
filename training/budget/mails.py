"""Makes whole mails to a budget desk out of the written lines."""

from steward.desks.budget.reading.labels import LABELS

BLANKS = ("env", "payee", "n", "cost", "amt", "day", "when", "name")
__all__ = ["BLANKS", "LABELS"]
