"""Shows a mail at the terminal, and asks a person what is right for it."""

import textwrap
from dataclasses import dataclass
from datetime import tzinfo

import typer

from steward.cli.output import indented, say
from steward.golden.cases import Side
from steward.golden.desk_labels import ACTIONS, labels_of
from steward.golden.grading import ShownCase
from steward.golden.labels import Action, Label, LabelSource
from steward.runtime.home import HostedDesk

_MOST_LINES, _MOST_EARLIER_LINES, _MOST_EARLIER, _WIDTH = 25, 4, 3, 88
_WRITERS = {Side.INBOUND: "", Side.TEAM: " (your team)", Side.STEWARD: " (Steward)"}


class Quit(Exception):
    """The person has had enough."""


@dataclass(frozen=True, slots=True)
class GivenLabel:
    intent: str
    action: Action
    role: str | None = None


def show_mail(mail: ShownCase, who: str, zone: tzinfo, *, whole: bool = False) -> None:
    for earlier in mail.thread if whole else mail.thread[-_MOST_EARLIER:]:
        when = f"{earlier.at.astimezone(zone):%Y-%m-%d}"
        say(f"  Earlier, {when}, {earlier.sender}{_WRITERS[earlier.side]}:")
        say(indented(_excerpt(earlier.words, None if whole else _MOST_EARLIER_LINES), 6))
    say(f"  {mail.at.astimezone(zone):%Y-%m-%d %H:%M}, {mail.sender or 'no sender'} ({who})")
    say(f"  Subject: {mail.subject[:300]}")
    if mail.attachments:
        say(f"  Attached: {', '.join(mail.attachments)[:300]}")
    say(f"\n{indented(_excerpt(mail.words, None if whole else _MOST_LINES))}\n")


def show_labels(labels: tuple[Label, ...]) -> None:
    names = {
        LabelSource.CLASSIFIER: "Steward",
        LabelSource.TEAM: "Your team",
        LabelSource.PERSON: "You",
    }
    for one in labels:
        said = ", ".join(filter(None, (one.intent, one.action)))
        note = f" {textwrap.shorten(one.note, 200)}" if one.note else ""
        say(f"  {names.get(one.source, one.by)}: {said}.{note}")


def show_keys(hosted: HostedDesk) -> None:
    say("Enter agrees. Otherwise type the right intent, action or both; their first letters do.")
    say(f"`as {'/'.join(_roles_by_name(hosted))}` says who the sender really was at the time.")
    say(
        "`m` shows the whole mail, `s` skips it, `b` goes back, `?` explains the labels, `q` quits."
    )


def ask_verdict(hosted: HostedDesk, intent: str | None, action: Action | None) -> GivenLabel | str:
    """Or one of the keys m, s and b. Raises `Quit`."""
    role = None
    while True:
        offer = f"{intent}, {action}" + (f", as {labels_of(hosted).name_of(role)}" if role else "")
        lacking = "intent and action" if not intent else f"action for {intent}"
        question = f"Is it {offer}?" if intent and action else f"Which {lacking}? (? explains)"
        try:
            typed: str = typer.prompt(question, "", prompt_suffix=" ", show_default=False)
        except typer.Abort:
            raise Quit from None
        words = typed.lower().replace(",", " ").split()
        if words in (["q"], ["quit"]):
            raise Quit
        if words in (["m"], ["s"], ["b"]):
            return words[0]
        if words in (["n"], ["no"]):  # The intents yes and no are typed with their action.
            say("  Then type what is right, such as `balance reply`, or ? for the choices.")
            continue
        if words in (["y"], ["yes"]):
            words = []
        if words == ["?"]:
            _explain(hosted)
            continue
        try:
            named, deed, said_role = _understood(words, hosted)
        except ValueError as error:
            say(f"  {error}")
            continue
        # Another intent may well need another action, so that is shown again before it counts.
        is_whole = not words or deed is not None
        intent, action, role = named or intent, deed or action, said_role or role
        if intent and action and is_whole:
            return GivenLabel(intent, action, role)


def _roles_by_name(hosted: HostedDesk) -> dict[str, str]:
    labels = labels_of(hosted)
    return {labels.name_of(role): role for role in labels.roles}


def _understood(
    words: list[str], hosted: HostedDesk
) -> tuple[str | None, Action | None, str | None]:
    intent = action = role = None
    choices = [*labels_of(hosted).offered, *Action]
    rest = iter(words)
    for word in rest:
        if word == "as":
            roles = _roles_by_name(hosted)
            role = roles[_completed(next(rest, ""), list(roles))]
        elif (chosen := _completed(word, choices)) in list(Action):
            action = Action(chosen)
        else:
            intent = chosen
    return intent, action, role


def _completed(word: str, choices: list[str]) -> str:
    fits = [word] if word in choices else [one for one in choices if one.startswith(word)]
    if len(fits) != 1:
        raise ValueError(f"For {word!r}, please choose from: {', '.join(fits or choices)}.")
    return fits[0]


def _explain(hosted: HostedDesk) -> None:
    for title, meanings in (("Intents", labels_of(hosted).offered), ("Actions", ACTIONS)):
        say(f"{title}:")
        for name, meaning in meanings.items():
            say(f"  {name:<18} {meaning}")
    show_keys(hosted)


def _excerpt(words: str, most: int | None) -> str:
    lines = [part for line in words.splitlines() for part in textwrap.wrap(line, _WIDTH) or [""]]
    if most is not None and len(lines) > most:
        lines[most:] = [f"({len(lines) - most} more lines)"]
    return "\n".join(lines) or "(no words)"
