"""How large a file may be. Each limit is checked before the memory that it guards is taken."""

from steward.core.errors import BadInput

MAX_MEGABYTES = 50
MAX_UNPACKED_MEGABYTES = 250
MAX_ROWS = 500_000
MAX_CELLS = 15_000_000
MAX_COLUMNS = 16_384
MAX_PARTS = 1000


def too_large(source: object, limit: str) -> BadInput:
    return BadInput(f"{source} is over the limit of {limit}. Split it into smaller files.")


def check_area(source: object, rows: int, columns: int) -> None:
    if rows > MAX_ROWS:
        raise too_large(source, f"{MAX_ROWS:,} rows")
    if columns > MAX_COLUMNS:
        raise too_large(source, f"{MAX_COLUMNS:,} columns")
    if rows * columns > MAX_CELLS:
        raise too_large(source, f"{MAX_CELLS:,} cells")
