"""What replay and the golden sets ask of a desk: its labels, its roles and its records."""

from collections.abc import Iterable, Mapping, Sequence
from datetime import date
from typing import ClassVar

from steward.core.errors import BadInput
from steward.core.records import Record
from steward.golden.labels import Action
from steward.golden.roles import STRANGER, TEAM, Roles
from steward.mail import Mail
from steward.models.labels import Model
from steward.runtime.home import HostedDesk
from steward.store.database import Connection

ACTIONS: Mapping[Action, str] = {
    Action.REPLY: "Steward writes back to the sender",
    Action.ESCALATE: "Steward tells a person, and the sender gets nothing",
    Action.SILENCE: "Steward writes to nobody",
}

GUESSED_FROM = 600
"""How many characters of a swept mail are read to guess its intent."""

_ANY_DESK = {
    "yes": "says yes to a yes-or-no question of Steward's",
    "no": "says no to a yes-or-no question of Steward's",
    "automated": "a program sent it: a newsletter, a notification, a bounce or an auto-reply",
}


class DeskLabels:
    """A subclass gives `duties` and `meanings`, and overrides what else it needs."""

    duties: str
    """Tells an LLM that labels mail what the desk answers, passes on and leaves alone."""
    meanings: ClassVar[Mapping[str, str]]
    """What each of its intents means, in the same words for a person and for an LLM."""
    roles: ClassVar[Mapping[str, str]] = {
        TEAM: "one of the people whom Steward works for",
        STRANGER: "not in the records",
    }
    """Who a sender may be, as an LLM is told. A made-up mail comes from the first by default."""
    team_name = TEAM
    """What the terminal calls the role `TEAM`."""
    team_setting = "team"
    """The setting that lists the people who have that role."""
    stored: ClassVar[tuple[type[Record], ...]] = ()
    """The records that a replay starts with, and that a golden case keeps."""
    also_stored: ClassVar[tuple[type, ...]] = ()
    """The types that `snapshot` returns."""
    irrelevant_settings: ClassVar[tuple[str, ...]] = ()
    """Settings that change no replay, so that an earlier run of the gate still counts."""
    reads_ahead = False
    """Whether a long replay should call `read_ahead` in several processes, and cache that."""

    def __init__(self, hosted: HostedDesk) -> None:
        self.hosted, self.context = hosted, hosted.records.context

    @property
    def offered(self) -> dict[str, str]:
        """The meaning of each intent that a labeller is offered."""
        meanings, intents = {**_ANY_DESK, **self.meanings}, self.hosted.desk.settings.intents
        return {intent: meanings.get(intent, intent.replace("_", " ")) for intent in intents}

    @property
    def decisive(self) -> Sequence[str]:
        """The intents that must pass the gate before a desk without lanes is ready to go live."""
        return list(self.meanings)

    def name_of(self, role: str) -> str:
        return self.team_name if role == TEAM else role

    def check_role(self, role: str) -> None:
        if role not in self.roles:
            choices = ", ".join(self.roles)
            raise BadInput(f"{self.hosted.name} knows no {role}. Choose from: {choices}.")

    def senders(self, first_wrote: Mapping[str, date] | None = None) -> Roles:
        """A sweep also passes the day of each sender's first mail."""
        return Roles(self.hosted.desk.settings.trusted)

    def guess(self, mail: Mail, role: str) -> str:
        """A quick reading of a swept mail's intent. It steers the sample, and is never a label."""
        return ""

    def advice_after_sweep(self, counts: Mapping[str, object]) -> Iterable[str]:
        """`counts` has the number of swept mails from each type of sender."""
        return ()

    def snapshot(self) -> list[object]:
        """What a replay needs besides the `stored` records."""
        return []

    def restore(self, connection: Connection, kept: Sequence[object]) -> None:
        """Gives a scratch desk what `snapshot` returned."""

    def impose_role(self, sender: str, role: str, day: date) -> None:
        """Changes a scratch desk's records so that the sender has the role that a case states."""

    def drop_stale(self, connection: Connection, before: date) -> None:
        """Closes a scratch desk's records that would pile up, since nobody answers a replay."""

    def read_ahead(self, mail: Mail, role: str, model: Model) -> None:
        """Asks the model as the desk will. A wrong guess only wastes time."""


def labels_of(hosted: HostedDesk) -> DeskLabels:
    labels: DeskLabels = hosted.registration.load(hosted.registration.labels)(hosted)
    return labels
