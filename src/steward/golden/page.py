"""A report as one page, which loads nothing and runs nothing."""

from collections import Counter
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from steward.golden.labels import Action
from steward.golden.reports import Change, Report
from steward.golden.scoring import ENOUGH, Verdict, percent

_MOST_LISTED = 200
_TITLES = {Verdict.FAIL: "Failing", Verdict.PASS: "Passing", Verdict.NOT_ENOUGH: "Too few cases"}


def page_of(report: Report, changes: Sequence[Change] = ()) -> str:
    """`changes` are those since the run before."""
    templates = Environment(
        loader=PackageLoader("steward.golden"),
        autoescape=True,
        undefined=StrictUndefined,
        trim_blocks=True,
        lstrip_blocks=True,
    )
    templates.filters["percent"] = percent
    labelled = [score.intent for score in report.scores if score.cases]
    return templates.get_template("report.html").render(
        report=report,
        summary=summary_of(report),
        changes=changes,
        labelled=labelled,
        read_as=labelled + [score.intent for score in report.scores if not score.cases],
        actions=_actions(report),
        most=_MOST_LISTED,
        enough=ENOUGH,
    )


def summary_of(report: Report) -> str:
    parts = []
    for verdict, title in _TITLES.items():
        if named := [one.intent for one in report.scores if one.cases and one.verdict is verdict]:
            parts.append(f"{title}: {', '.join(named)}.")
    return " ".join([*parts, f"Violations: {len(report.violating)}."])


def _actions(report: Report) -> list[tuple[str, dict[str, int]]]:
    """What was done with the mail that was read as each intent, the commonest first."""
    tally = Counter((result.intent, result.action) for result in report.results)
    sizes = Counter(result.intent for result in report.results)
    return [
        (intent, {action.value: tally[intent, action] for action in Action})
        for intent, _ in sizes.most_common()
    ]
