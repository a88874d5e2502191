"""`steward demo`."""

import os
import sys
import webbrowser
from contextlib import ExitStack
from pathlib import Path
from tempfile import TemporaryDirectory
from threading import Thread

from rich.console import Console
from rich.padding import Padding
from rich.panel import Panel
from rich.text import Text

from steward.cli.run import stopped_by_signal
from steward.console.access import link
from steward.console.sandbox import Sandbox
from steward.console.server import serving
from steward.console.site import Seat, Site
from steward.core.registration import registrations
from steward.demo import scenes
from steward.demo.stage import Stage

_WIDEST = 100


def play_demo() -> None:
    console = Console(highlight=False, markup=False)
    console.width = min(console.width, _WIDEST)
    with ExitStack() as stack:
        stages = []
        for play in (desk.load(desk.demo) for desk in registrations() if desk.demo):
            stage = Stage(Path(stack.enter_context(TemporaryDirectory())), play.desk)
            stack.enter_context(stage.home)
            _play(play, stage, console)
            stages.append((play, stage))
        console.print(
            "\nEvery reply above was worked out just now. To set up your own: steward init"
        )
        if sys.stdin.isatty() and sys.stdout.isatty():
            seats = {play.title: _seat(play, stage) for play, stage in stages}
            _hand_over(Site(stage.path, seats, "/write"), console)


def _seat(play: scenes.Play, stage: Stage) -> Seat:
    return Seat(stage.home, stage.hosted, sandbox=Sandbox.after(play, stage))


def _hand_over(site: Site, console: Console) -> None:
    stop = stopped_by_signal()
    with serving(site, port=0) as port:
        address = link(site.path, port)
        console.print("\nYour turn: write to both desks, and clear their queues. Ctrl-C ends it.\n")
        console.print(address, soft_wrap=True)
        # With no screen, a browser for text would take over this terminal.
        if sys.platform == "darwin" or {"DISPLAY", "WAYLAND_DISPLAY"} & set(os.environ):
            Thread(target=webbrowser.open, args=(address,), daemon=True).start()
        stop.wait()


def _play(play: scenes.Play, stage: Stage, console: Console) -> None:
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
