"""What `steward forget` must know about a household's books."""

from collections.abc import Iterable

import sqlalchemy as sa

from steward.core.errors import TryLater
from steward.runtime.upkeep.forgetting.desk_eraser import Data, DeskEraser
from steward.runtime.upkeep.person import ForgottenPerson
from steward.store import outbox, schema
from steward.store.database import Row

_WITH_PAYEES = ("Charge", "Paycheck", "Rule", "Warned")


class BudgetEraser(DeskEraser):
    shared_matters = ("sheet",)

    def other_names(self) -> Iterable[str]:
        return self.connection.scalars(sa.select(schema.envelopes.c.name)).all()

    def record_without(self, record: Row, person: ForgottenPerson) -> Data | None:
        """The person's name may also be a payee's, so only their address is taken out of these."""
        if record.kind not in _WITH_PAYEES:
            return None
        data: Data = ForgottenPerson(self.address).out_of(record.value["data"])
        return data

    def check_can_end(self, matter: Row) -> None:
        state = matter.state["type"]
        is_moving_money = state == "Settling" or (
            state in ("Applying", "Verifying") and outbox.is_awaited(self.connection, matter.id)
        )
        if is_moving_money and matter.mode == "live":
            raise TryLater("Money that they approved is on its way. Try again once it has arrived.")
