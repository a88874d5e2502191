"""Wraps the LLM for the desks. It has a daily cap, and is never called inside a transaction."""

import logging
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from datetime import date, datetime, timedelta
from typing import Any

from steward.adapters.llm.client import Llm
from steward.core.checks import Check
from steward.models.asking import Form, LlmOutage, NoPick, Picker
from steward.store import key_values
from steward.store.database import Connection, Database

log = logging.getLogger(__name__)

REST = timedelta(minutes=5)
"""How long the LLM is left alone after an outage, so that each mail need not wait for a timeout."""
_NO_DESK = ""


@dataclass(frozen=True)
class CappedLlm(Picker):
    llm: Llm
    database: Database
    now: Callable[[], datetime]
    today: Callable[[], date]

    @property
    def title(self) -> str:
        return self.llm.title

    def fill(self, instructions: str, text: str, form: type[Form]) -> Form:
        # A dry run is one transaction, whose rollback would also take back the count.
        if self.database.is_in_transaction:
            raise NoPick("it is never asked in a dry run")
        self._count_a_question()
        try:
            return self.llm.fill(instructions, text, form)
        except LlmOutage as outage:
            log.warning("%s rests for %d minutes: %s", self.title, REST.seconds // 60, outage)
            with self.database.transaction() as connection:
                failure = {"at": self.now().timestamp(), "why": str(outage)}
                key_values.remember(connection, _NO_DESK, self._key("outage"), failure)
            raise

    def asked_today(self, connection: Connection) -> int:
        count = self._recall(connection, "asked")
        return int(count["questions"]) if count and count["day"] == self._today else 0

    def _count_a_question(self) -> None:
        """Counts a question against the cap before it is sent, so that a crash cannot lose the
        count.
        """
        cap = self.llm.settings.daily_cap
        with self.database.transaction() as connection:
            outage = self._recall(connection, "outage")
            if outage and 0 <= self.now().timestamp() - outage["at"] < REST.total_seconds():
                raise NoPick(f"it rests after a failure ({outage['why']})")
            asked = self.asked_today(connection)
            if asked >= cap:
                raise NoPick(f"its daily cap of {cap} is reached")
            count = {"day": self._today, "questions": asked + 1}
            key_values.remember(connection, _NO_DESK, self._key("asked"), count)

    @property
    def _today(self) -> str:
        return self.today().isoformat()

    def _key(self, what: str) -> str:
        return f"llm:{self.llm.name}:{what}"

    def _recall(self, connection: Connection, what: str) -> Any:
        return key_values.recall(connection, _NO_DESK, self._key(what))


def check_llms(llms: Mapping[str, CappedLlm]) -> Iterator[Check]:
    """Asks each LLM one fixed question. It ignores the cap and any rest, so a fix shows at once."""
    for name, capped in llms.items():
        settings = capped.llm.settings
        model = f"{settings.model} at {settings.endpoint}"
        try:
            capped.llm.pick("Which of these is it?", "A ripe banana.", ["fruit", "tool"])
        except NoPick as why:
            yield Check(f"llm.{name}", False, f"{model} cannot be used: {why}.")
            continue
        with capped.database.reading() as connection:
            used = f"{capped.asked_today(connection)} of today's {settings.daily_cap} questions"
        yield Check(f"llm.{name}", True, f"{model} picks from a list. {used} are used.")
