"""A report as one page, which loads nothing and runs nothing."""

from collections import Counter
from collections.abc import Sequence

from jinja2 import Environment, PackageLoader, StrictUndefined

from steward.core.trust_thresholds import ENOUGH
from steward.core.wording import listed
from steward.golden.labels import Action
from steward.golden.reports import GateReport, ResultChange
from steward.golden.scoring import GateVerdict, percent

_MOST_LISTED = 200
_TITLES = {
    GateVerdict.FAIL: "Failing",
    GateVerdict.PASS: "Passing",
    GateVerdict.NOT_ENOUGH: "Too few cases",
}


def page_of(report: GateReport, changes: Sequence[ResultChange] = ()) -> str:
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
        next_steps=next_steps(report),
        changes=changes,
        labelled=labelled,
        read_as=labelled + [score.intent for score in report.scores if not score.cases],
        actions=_actions(report),
        most=_MOST_LISTED,
        enough=ENOUGH,
    )


def summary_of(report: GateReport) -> str:
    parts = []
    for verdict, title in _TITLES.items():
        if named := [one.intent for one in report.scores if one.cases and one.verdict is verdict]:
            parts.append(f"{title}: {', '.join(named)}.")
    return " ".join([*parts, f"Violations: {len(report.violating)}."])


def next_steps(report: GateReport) -> list[str]:
    """What to do about a run that does not pass."""
    desk, steps = report.desk, []
    failing = [one.intent for one in report.scores if one.verdict is GateVerdict.FAIL]
    thin = [
        one.intent for one in report.scores if one.cases and one.verdict is GateVerdict.NOT_ENOUGH
    ]
    if report.violating:
        steps.append(
            "Read the mails with a violation. A wrong fact or recipient usually means that a "
            f"record or a setting is wrong, which `steward doctor {desk}` helps to find."
        )
    if failing:
        steps.append(
            f"Read the cases of {listed(failing)} that are unlike their label. Where the label is "
            f"wrong, mend it with `steward golden grade {desk}`. Where Steward is wrong on a "
            "property desk, `steward golden teach` lets it learn from your verdicts."
        )
    if thin and not report.passed:
        steps.append(f"Grade more cases of {listed(thin)}, since each needs {ENOUGH}.")
    if not report.passed:
        steps.append(
            'Meanwhile, set mode = "review". Steward then does the work and waits for your '
            "approval, and each verdict adds to the evidence."
        )
    return steps


def _actions(report: GateReport) -> list[tuple[str, dict[str, int]]]:
    """What was done with the mail that was read as each intent, the commonest first."""
    tally = Counter((result.intent, result.action) for result in report.results)
    sizes = Counter(result.intent for result in report.results)
    return [
        (intent, {action.value: tally[intent, action] for action in Action})
        for intent, _ in sizes.most_common()
    ]
