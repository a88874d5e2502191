"""The columns of plain lists and rent rolls, and which of them each import reads."""

from dataclasses import replace

from steward.desks.property.files.people import EMAIL
from steward.desks.property.files.unit_names import BUILDING, UNIT
from steward.tables import Column, ColumnType

NOT_GIVEN = ("", "na", "none", "tbd")
# fmt: off
AT_ONCE = ("now", "availablenow", "immediately", "immediate", "today", "available", "vacant", "yes")
NOT_ON_OFFER = ("no", "occupied", "leased", "rented", "notavailable", "unavailable")
NO_END = ("mtm", "m2m", "monthtomonth", "monthly", "atwill", "ongoing", "open")

NAME = Column("name", first_choice=("tenant name", "resident name"), synonyms=(
    "names", "full name", "tenant", "tenants", "tenant names", "primary tenant", "resident",
    "residents", "lessee", "leaseholder", "occupant", "occupants", "renter"))
NAME_PARTS = (
    Column("first_name", stands_for="name", synonyms=("first", "given name")),
    Column("last_name", stands_for="name", synonyms=("last", "surname", "family name")),
)
PAYER = Column("payer", stands_for="unit", synonyms=("payer name",))
STATUS = Column("status", guarded=True, synonyms=(
    "unit status", "lease status", "tenant status", "resident status", "occupancy",
    "unit/lease status"))
RENT = Column("rent", ColumnType.AMOUNT, words=NOT_GIVEN[1:],
              first_choice=("actual rent",), synonyms=(
    "monthly rent", "rent amount", "current rent", "lease rent", "rent/month", "rent per month",
    "rent/mo", "monthly rate", "price", "rate"))
BALANCE = Column("balance", ColumnType.AMOUNT, required=True, words=("na",), synonyms=(
    "balance due", "current balance", "total balance", "amount due", "total due", "past due",
    "outstanding", "outstanding balance", "amount owed", "owed", "owing", "arrears", "due", "bal",
    "amount"))
RECEIVABLE = Column("receivable", ColumnType.AMOUNT, ("amount receivable",), stands_for="balance")
LEASE_DATES = (
    Column("lease_start", ColumnType.DATE, words=NOT_GIVEN, guarded=True, synonyms=(
        "lease start date", "lease from", "lease begins", "lease begin", "start date", "start",
        "from")),
    Column("lease_end", ColumnType.DATE, words=(*NOT_GIVEN, *NO_END), guarded=True, synonyms=(
        "lease end date", "lease to", "lease ends", "lease expiration", "lease expiry",
        "lease expires", "lease expiration date", "end date", "expiration", "end", "to")),
    Column("move_in", ColumnType.DATE, words=NOT_GIVEN, synonyms=("move in date", "moved in")),
    Column("move_out", ColumnType.DATE, words=NOT_GIVEN, synonyms=("move out date", "moved out")),
)
ROOMS = (
    Column("bedrooms", stands_for="rent", guarded=True, synonyms=(
        "beds", "bed", "br", "bd", "bdrm", "bdrms", "number of bedrooms", "no of bedrooms")),
    Column("bathrooms", guarded=True, synonyms=(
        "baths", "bath", "ba", "number of bathrooms", "no of bathrooms")),
    Column("bed_bath", stands_for="rent", synonyms=(
        "bd/ba", "beds/baths", "br/ba", "bedrooms/bathrooms", "unit type", "floor plan")),
    Column("square_feet", synonyms=("sqft", "unit sq ft", "sf", "square footage", "size", "area")),
)
OFFERING = (
    Column("market_rent", ColumnType.AMOUNT, words=NOT_GIVEN[1:], stands_for="rent", synonyms=(
        "asking rent", "advertised rent", "list rent")),
    Column("available_from", ColumnType.DATE, guarded=True, stands_for="rent",
           words=(*NOT_GIVEN, *AT_ONCE, *NOT_ON_OFFER), synonyms=(
        "available on", "available date", "date available", "availability date", "available",
        "availability", "avail date", "vacant from", "ready date", "made ready")),
)
# fmt: on

_LEASE = (UNIT, BUILDING, *NAME_PARTS, STATUS, *LEASE_DATES)
FOR_UNITS = (*_LEASE, NAME, RENT.as_required(), *ROOMS, *OFFERING)
FOR_TENANTS = (*_LEASE, NAME.as_required(), EMAIL, RENT)
FOR_BALANCES = (
    # A list of balances often has a status of its own kind, such as "late".
    *(replace(column, guarded=False) for column in _LEASE),
    NAME,
    PAYER,
    RECEIVABLE,
    BALANCE,
    Column("as_of", ColumnType.DATE, ("as of date", "balance date", "balance as of")),
)
