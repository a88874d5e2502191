"""What makes a repair more than routine. Which tier each is in is a setting."""

from enum import StrEnum


class Urgency(StrEnum):
    EMERGENCY = "emergency"
    URGENT = "urgent"
    ROUTINE = "routine"


class Condition(StrEnum):
    GAS = "gas"
    FIRE = "fire"
    SMOKE = "smoke"
    CARBON_MONOXIDE = "carbon_monoxide"
    SPARKING = "sparking"
    INJURY = "injury"
    DANGER = "danger"
    """Any other present threat to life: a collapse, an intruder, someone trapped."""

    FLOODING = "flooding"
    SEWAGE = "sewage"
    NO_WATER = "no_water"
    NO_POWER = "no_power"
    ENTRY_LOCK = "entry_lock"
    ONLY_TOILET = "only_toilet"
    NO_HEAT = "no_heat"
    NO_COOLING = "no_cooling"

    PESTS = "pests"
    MOULD = "mould"
    FRIDGE = "fridge"
    HOT_WATER = "hot_water"


EMERGENCIES = (
    Condition.GAS,
    Condition.FIRE,
    Condition.SMOKE,
    Condition.CARBON_MONOXIDE,
    Condition.SPARKING,
    Condition.INJURY,
    Condition.DANGER,
)
URGENT = (
    Condition.FLOODING,
    Condition.SEWAGE,
    Condition.NO_WATER,
    Condition.NO_POWER,
    Condition.ENTRY_LOCK,
    Condition.ONLY_TOILET,
    Condition.NO_HEAT,
    Condition.NO_COOLING,
)
SAME_DAY = (Condition.PESTS, Condition.MOULD, Condition.FRIDGE, Condition.HOT_WATER)
