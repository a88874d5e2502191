"""The settings of a library desk."""

from pydantic import Field

from steward.core.settings import Addresses, DeskSettings


class LibrarySettings(DeskSettings):
    members: Addresses = Field(min_length=1)
    """Who may ask for books. The first is told of trouble."""

    @property
    def intents(self) -> tuple[str, ...]:
        return ("find", "unclear", "automated", "stranger")

    @property
    def trusted(self) -> tuple[str, ...]:
        return self.members

    @property
    def operators(self) -> tuple[str, ...]:
        return self.members[:1]
