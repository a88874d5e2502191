"""What the settings of every desk and adapter are made of."""

import re
from typing import Annotated

from pydantic import AfterValidator, BaseModel, ConfigDict

_ADDRESS = re.compile(r"[^\s@<>()\[\],;:\"\\]+@[^\s@<>()\[\],;:\"\\]+")


def _bare_address(text: str) -> str:
    address = text.strip().lower()
    if not _ADDRESS.fullmatch(address):
        raise ValueError(f"{text!r} is not a mail address; write one like ana@example.org")
    return address


Address = Annotated[str, AfterValidator(_bare_address)]


class Settings(BaseModel):
    """A table of steward.toml. A key that it does not know is an error."""

    model_config = ConfigDict(extra="forbid", frozen=True, use_attribute_docstrings=True)
