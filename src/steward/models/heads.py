"""The choices that the reader makes for each word. A name means the same on every desk."""

from steward.models.labels import NONE, Labels

CLAUSE_START, ROLE_START, ACT, ROLE = "clause start", "role start", "act", "role"


def word_heads(labels: Labels) -> dict[str, list[str]]:
    """Each head with its choices."""
    return {
        CLAUSE_START: ["no", "yes"],
        ROLE_START: ["no", "yes"],
        ACT: list(labels.acts),
        ROLE: [NONE, *labels.roles],
        **{facet: list(values) for facet, values in labels.facets.items()},
    }


def mail_heads(labels: Labels) -> dict[str, list[str]]:
    return {f"mail {name}": list(values) for name, values in labels.mail.items()}


def temperature_name(labels: Labels, head: str) -> str:
    """The desks share their outputs, but one desk's mail may be harder than another's."""
    return f"{labels.desk} {head}"


def check_name(check: str, choice: str) -> str:
    return output_name(f"checked {check}", choice)


def output_name(head: str, choice: str) -> str:
    return f"{head}={choice}"
