"""`steward golden label`."""

import sys
from collections import Counter
from typing import TYPE_CHECKING, Annotated

import typer

from steward.cli.golden.progress import Meter
from steward.cli.options import Context, Desk, HomeDir, Json, open_home
from steward.cli.output import complain, say, show_records
from steward.core.errors import BadInput

if TYPE_CHECKING:
    from steward.runtime.home import Home


def label_cases(
    context: Context,
    desk: Desk,
    no_llm: Annotated[bool, typer.Option("--no-llm", help="Ask none of the home's LLMs.")] = False,
    yes: Annotated[
        bool, typer.Option("--yes", help="Agree that the cases go to an LLM on another machine.")
    ] = False,
    as_json: Json = False,
    home: HomeDir = None,
) -> None:
    """Third, have Steward and each LLM label the cases. It tells what is left to grade."""
    from steward.golden.labelling import label

    with open_home(context, home) as opened:
        hosted = opened.hosted(desk)
        llms = {} if no_llm else {name: capped.llm for name, capped in opened.llms.items()}
        away = [
            llm.settings.endpoint for llm in llms.values() if not llm.settings.is_on_this_machine
        ]
        if away and not yes:
            _ask_leave(away)
        with Meter() as meter:
            troubles = label(opened, hosted, llms, meter)
        show_standing(opened, desk, as_json)
    for name, why in troubles.stopped.items():
        complain(f'The LLM "{name}" was given up: {why}. The same command goes on from there.')
    if troubles.unanswered and not troubles.stopped:
        complain(f"Questions without a usable answer: {troubles.unanswered:,}. Run this again.")
    raise typer.Exit(1 if troubles.stopped else 0)


def show_standing(home: "Home", desk: str, as_json: bool = False) -> None:
    from steward.core.trust_thresholds import ENOUGH
    from steward.golden.agreement import agreements
    from steward.golden.grading import queue
    from steward.golden.sets import GoldenSet

    golden = GoldenSet.of(home.path, desk)
    truths, waiting, agreed = golden.truths(), queue(golden), list(agreements(golden))
    left = Counter(one.intent or "unlabelled" for one in waiting if one.is_needed)
    usable = [truths[case.id] for case in golden.cases() if not case.taught]
    counted = Counter(truth.intent for truth in usable if truth.intent)
    graded = sum(truth.is_final for truth in truths.values())
    by_models = sum(truth.counts for truth in truths.values()) - graded
    contested = sum(one.is_contested for one in waiting)
    if as_json:
        summary = {
            "cases": len(truths),
            "graded": graded,
            "model_labelled": by_models,
            "left_to_grade": left.total(),
            "contested": contested,
            "counted": counted,
            "agreement": {
                one.judge: {
                    "overall": one.overall.model_dump(),
                    "reply": one.on_replying and one.on_replying.model_dump(),
                }
                for one in agreed
            },
        }
        return show_records([summary], True, home.zone)
    rows = [
        {"intent": intent, "counted": counted[intent], "left to grade": left[intent]}
        for intent, _ in (counted + left).most_common()
    ]
    show_records(rows, False, home.zone)
    say(f"\nCases: {len(truths):,}. Graded by a person: {graded:,}. Model-labelled: {by_models:,}.")
    for one in agreed:
        replying = f", and {one.on_replying} on reply or silence" if one.on_replying else ""
        judged = f"by {one.judge}; cases: {one.overall.of}"
        say(f"Blind re-judging ({judged}) agrees {one.overall} overall{replying}.")
    if not left:
        return say(f"Nothing is left to grade. Next: steward golden gate {desk}")
    say(f"Left to grade: {left.total():,}, of which {contested:,} are contested.")
    needed = sum(min(count, max(0, ENOUGH - counted[intent])) for intent, count in left.items())
    if not by_models:
        say("Steward's own reading never counts, so with no LLM only what you grade does.")
    if 0 < needed < left.total():
        say(f"You need not grade all: {ENOUGH} of each intent will do, about {needed:,} more.")
    return say(f"Next: steward golden grade {desk}, then steward golden gate {desk}")


def _ask_leave(endpoints: list[str]) -> None:
    warning = (
        "Each case's sender, subject and words, and its thread's, would go to "
        f"{', '.join(endpoints)}, in two to six questions a case, outside the daily cap."
    )
    if not sys.stdin.isatty():
        raise BadInput(f"{warning} Pass --yes to agree, or --no-llm.")
    typer.confirm(f"{warning} Go on?", abort=True, err=True)
