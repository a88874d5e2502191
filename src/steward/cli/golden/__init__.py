"""`steward golden`. Each module is one command, and loads what it needs only when it runs."""

import typer

from steward.cli.desk_commands import WithDeskCommands
from steward.cli.golden import (
    cases,
    compare,
    expect,
    gate,
    grade,
    label,
    live,
    make_up,
    review,
    sample,
    sweep,
)


class GoldenCommands(WithDeskCommands):
    under = "golden"


app = typer.Typer(
    cls=GoldenCommands,
    help="Prove a desk on your own mail before it speaks.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

app.command("sweep")(sweep.sweep_mailbox)
app.command("sample")(sample.draw_sample)
app.command("label")(label.label_cases)
app.command("grade")(grade.grade_cases)
app.command("make-up")(make_up.make_up_case)
app.command("expect")(expect.state_facts)
app.command("review")(review.review_mail)
app.command("cases")(cases.show_cases)
app.command("gate")(gate.hold_to_the_gate)
app.command("compare")(compare.compare_runs)
app.command("live")(live.run_live)
