"""`steward golden gate`."""

from collections.abc import Callable
from datetime import UTC
from typing import TYPE_CHECKING, Annotated

import typer

from steward.cli.options import AsksLlm, Changes, Context, Desk, HomeDir, Json, open_home
from steward.cli.output import say, show_records

if TYPE_CHECKING:
    from steward.golden.reports import CaseResult, GateReport

_MOST_LISTED = 15


def hold_to_the_gate(
    context: Context,
    desk: Desk,
    days: Annotated[
        int | None,
        typer.Option(min=1, max=36_500, help="Replay the last days' mail instead of the set."),
    ] = None,
    precision: Annotated[float, typer.Option(min=0, max=100, help="The least, in percent.")] = 95,
    recall: Annotated[
        float, typer.Option(min=0, max=100, help="The least, in percent; also of right actions.")
    ] = 90,
    changes: Changes = None,
    asks_llm: AsksLlm = False,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """Replay the golden set and report on each intent. Exits 1 unless it passes."""
    from steward.cli.replay import with_progress
    from steward.golden import reports
    from steward.golden.gate import run_gate
    from steward.golden.html_report import page_of
    from steward.golden.scoring import Bars, GateVerdict
    from steward.golden.scratch import ReplayOptions
    from steward.golden.sets import GoldenSet

    trial, bars = (
        ReplayOptions(changes or (), asks_llm),
        Bars(precision=precision / 100, recall=recall / 100),
    )
    with open_home(context, home) as opened:
        report = run_gate(opened, desk, trial, bars, days=days, progress=with_progress)
        golden = GoldenSet.of(opened.path, desk)
    name = reports.save(golden, report, page_of(report, reports.changes_in(golden, report)))
    if as_json:
        print(report.model_dump_json())
    else:
        _show(report)
        say(f"Run {int(name[:4])}, with every mail and reply: {golden.runs / name}.html")
    # The last days' mail has few labels or none, so there only a fault is a failure.
    raise typer.Exit(int(report.verdict is GateVerdict.FAIL if days else not report.passed))


def _show(report: "GateReport") -> None:
    from steward.golden.html_report import next_steps, summary_of

    _list("Unlike their label", report.wrong, _label_of)
    _list("Violations", report.violating, _violations_of)
    rows = [
        {
            "intent": score.intent,
            "cases": score.cases,
            "precision": score.precision,
            "recall": score.recall,
            "right action": score.right_action,
            "verdict": score.verdict,
            "taken for": [
                f"{other} {count}"
                for other, count in report.confusion[score.intent].items()
                if other != score.intent
            ],
        }
        for score in report.scores
        if score.cases
    ]
    if rows:
        show_records(rows, False, UTC)
        say()
    for note in report.notes:
        say(note)
    say(f"{report.desk}: {report.verdict}. {summary_of(report)}")
    if report.days is None and (steps := next_steps(report)):
        say("\n".join(["What to do next:", *(f"  - {step}" for step in steps)]))


def _label_of(result: "CaseResult") -> str:
    return f"labelled {result.right_intent}, {result.right_action or 'any action'}"


def _violations_of(result: "CaseResult") -> str:
    return " ".join(one.why for one in result.violations)


def _list(title: str, results: list["CaseResult"], fault: Callable[["CaseResult"], str]) -> None:
    if not results:
        return
    say(f"{title}:")
    for result in results[:_MOST_LISTED]:
        gist = " ".join((result.subject or result.words).split())[:50]
        say(f'  {result.case} "{gist}": {result.intent}, {result.action}; {fault(result)}')
    if len(results) > _MOST_LISTED:
        say(f"  and {len(results) - _MOST_LISTED} more")
    say()
