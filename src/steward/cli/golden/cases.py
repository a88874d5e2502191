"""`steward golden cases`."""

from steward.cli.options import Context, Desk, HomeDir, Json, open_home
from steward.cli.output import show_records


def show_cases(context: Context, desk: Desk, as_json: Json = False, home: HomeDir = None) -> None:
    """List the golden set's cases, each with the label that a gate counts."""
    from steward.golden.draft_verdicts import golden_set

    with open_home(context, home) as opened:
        golden = golden_set(opened, desk)
        truths = golden.truths()
        rows = (
            {
                "id": case.id,
                "date": case.at,
                "role": case.role,
                "weight": round(case.weight, 2),
                "made_up": case.made_up,
                "intent": (truth := truths[case.id]).intent,
                "action": truth.action,
                "graded": truth.is_final,
                "contested": truth.is_contested,
            }
            for case in golden.cases()
        )
        show_records(rows, as_json, opened.zone)
