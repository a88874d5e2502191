"""What Steward writes, in the reader's language. The catalogues are gettext files in `locales/`."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime
from functools import cache
from gettext import GNUTranslations, NullTranslations
from io import BytesIO

from steward.core.dates import WEEKDAYS, clock_words
from steward.core.wording import listed
from steward.language.glossary import ENGLISH, LOCALES


@dataclass(frozen=True, slots=True)
class Language:
    """A language to write in, which can be stored in a state. Untranslated text stays English."""

    code: str = ENGLISH

    def say(self, message: str, /, **values: object) -> str:
        """Translates `message`, and fills in the values that it names in braces.

        The message must be a string literal, or have been marked with `translatable`.
        """
        translated = _translations(self.code).gettext(message) if message else ""
        return translated.format(**values) if values else translated

    def plural(self, one: str, several: str, n: int, /, **values: object) -> str:
        return _translations(self.code).ngettext(one, several, n).format(n=n, **values)

    def listed(self, items: Sequence[str]) -> str:
        return listed(items, self.say("and"))

    def either(self, items: Sequence[str]) -> str:
        return f" {self.say('or')} ".join(items)

    def weekday(self, number: int) -> str:
        """Monday is 0."""
        return WEEKDAYS[number] if self.code == ENGLISH else self._name(date(2024, 1, 1 + number))

    def month_day(self, day: date) -> str:
        month = f"{day:%B}" if self.code == ENGLISH else self._name(day, "MMMM")
        return self.say("{month} {day}", month=month, day=day.day)

    def dated(self, day: date) -> str:
        return self.say("{date}, {year}", date=self.month_day(day), year=day.year)

    def day(self, day: date) -> str:
        return self.say(
            "{weekday}, {date}", weekday=self.weekday(day.weekday()), date=self.month_day(day)
        )

    def moment(self, when: datetime) -> str:
        """Puts a date and time into words. Some languages need the singular for one o'clock."""
        values = {"day": self.day(when), "clock": clock_words(when.time())}
        return self.plural("{day} at {clock}", "{day} at {clock}", when.hour % 12, **values)

    def _name(self, day: date, pattern: str = "EEEE") -> str:
        from babel.dates import format_date

        return format_date(day, pattern, locale=self.code)


IN_ENGLISH = Language()


def translatable(message: str) -> str:
    """Marks a message for the catalogues, when it is defined in one place and translated later."""
    return message


@cache
def _translations(code: str) -> NullTranslations:
    if code == ENGLISH:
        return NullTranslations()
    from babel.messages.mofile import write_mo
    from babel.messages.pofile import read_po

    compiled = BytesIO()
    with (LOCALES / code / "messages.po").open("rb") as file:
        write_mo(compiled, read_po(file, locale=code))
    compiled.seek(0)
    return GNUTranslations(compiled)
