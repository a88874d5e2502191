"""The base of every line in a golden file."""

from pydantic import BaseModel, ConfigDict


class LineModel(BaseModel):
    """A line of a golden file. Its field names are the format, so a new one needs a default."""

    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False)
