"""Finds reports of danger among the mail that waits, and decides them out of turn."""

from collections.abc import Callable, Collection

from steward.runtime import effects
from steward.runtime.home import Home
from steward.runtime.incoming import may_report_danger
from steward.runtime.pipeline import decide
from steward.store import emergencies, mails

_AT_ONCE = 50


class EmergencyScanner:
    """Asks the desk, once for each waiting mail, whether that mail may report danger."""

    def __init__(self, home: Home, *, at_a_glance: bool) -> None:
        self._home = home
        self._at_a_glance = at_a_glance
        self._seen: set[int] = set()

    def look(self, desks: Collection[str], on_danger: Callable[[], object]) -> bool:
        """Checks the newest few mails that it has not seen. Returns False if there were none."""
        home = self._home
        public = [name for name in desks if home.hosted_desks[name].desk.settings.is_public]
        with home.database.reading() as connection:
            waiting = mails.undecided(connection, public, home.now())
        self._seen &= {mail.id for mail in waiting}
        unseen = [mail for mail in waiting if mail.id not in self._seen][-_AT_ONCE:]
        for mail in unseen:
            with home.database.reading() as connection:
                raw = mails.raw(connection, mail.id)
            if may_report_danger(
                home, home.hosted_desks[mail.desk], raw, at_a_glance=self._at_a_glance
            ):
                decide(home, mail, out_of_turn=True)
                on_danger()
            self._seen.add(mail.id)
        return bool(unseen)


def urgent_mail(home: Home, desks: Collection[str]) -> list[int]:
    """Returns the effects of emergencies that are due and that no process is sending yet."""
    with home.database.reading() as connection:
        due = emergencies.mail_due(connection, desks, home.now())
    return [one.id for one in due if effects.is_due(home, one) and not effects.is_leased(home, one)]
