"""`steward demo`."""

from pathlib import Path
from tempfile import TemporaryDirectory

from rich.console import Console
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from steward.demo import budget, lettings, scenes
from steward.demo.stage import Stage

_WIDEST = 100


def play_demo() -> None:
    console = Console(highlight=False, markup=False)
    console.width = min(console.width, _WIDEST)
    for play in (budget.PLAY, lettings.PLAY):
        with TemporaryDirectory() as scratch:
            _play(play, Stage(Path(scratch), play.desk), console)
    console.print("\nEvery reply above was worked out just now. To set up your own: steward init")


def _play(play: scenes.Play, stage: Stage, console: Console) -> None:
    with stage.home:
        for kind, text in play.records.items():
            stage.load(kind, text)
        for scene in play.scenes:
            console.print()
            console.rule(Text(f"{play.title}: {scene.title}", style="bold"))
            for exchange in scene.play(stage):
                _show(exchange, console)


def _show(exchange: scenes.Exchange, console: Console) -> None:
    if exchange.mail is not None and exchange.outcome is not None:
        mail, outcome = exchange.mail, exchange.outcome
        title = f"{mail['From']}: {mail['Subject']}"
        console.print(_panel(title, exchange.words or "(no text)", "cyan"))
        silence = "" if exchange.answers else " No reply."
        decision = f"Decision: {outcome.intent} ({outcome.confidence:.2f}). {outcome.reason}"
        console.print(Padding(Text(decision + silence, style="dim"), (0, 0, 0, 4), expand=False))
    else:
        console.print(Text(f"({exchange.words})", style="dim"))
    for answer in exchange.answers:
        panel = _panel(f"Steward to {', '.join(answer.to)}: {answer.subject}", answer.text, "green")
        console.print(Padding(panel, (0, 0, 0, 4)))


def _panel(title: str, text: str, colour: str) -> Panel:
    return Panel(Text(text), title=Text(title), title_align="left", border_style=colour)
