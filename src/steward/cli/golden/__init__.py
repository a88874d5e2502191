"""`steward golden`. Each module is one command, and loads what it needs only when it runs."""

import typer

from steward.cli.golden import cases, compare, gate

app = typer.Typer(
    help="Prove a desk on your own mail before it speaks.",
    no_args_is_help=True,
    rich_markup_mode=None,
)

app.command("cases")(cases.show_cases)
app.command("gate")(gate.hold_to_the_gate)
app.command("compare")(compare.compare_runs)
