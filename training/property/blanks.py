"""Invented names, units, times and sums for the blanks in the written lines."""

from collections.abc import Callable, Mapping
from random import Random

_FIRST = (
    "Aaliyah", "Abdul", "Ada", "Aiko", "Alejandro", "Amara", "Andre", "Anh", "April", "Arjun",
    "Bea", "Bill", "Bogdan", "Carla", "Cedric", "Chen", "Colm", "Darnell", "Deb", "Diego",
    "Dmitri", "Earl", "Elena", "Esther", "Farah", "Felix", "Fran", "Gabe", "Grace", "Gus",
    "Hana", "Hassan", "Imani", "Ines", "Ivy", "Jamal", "Jess", "Joaquin", "Jorge", "Joy", "Kai",
    "Karen", "Keisha", "Kim", "Lars", "Leila", "Lou", "Lupe", "Marek", "Maria", "Mark", "May",
    "Mei", "Miguel", "Nadia", "Ned", "Nia", "Noor", "Olga", "Owen", "Paloma", "Pete", "Quinn",
    "Raj", "Renee", "Rob", "Rosa", "Sal", "Shauna", "Sofia", "Stan", "Tariq", "Tess", "Toni",
    "Uma", "Val", "Vic", "Wanda", "Wes", "Will", "Ximena", "Yusuf", "Zoe",
)  # fmt: skip
_LAST = (
    "Abara", "Baker", "Bianchi", "Brandt", "Castillo", "Cho", "Cohen", "Dang", "Dubois", "Eze",
    "Farrell", "Flores", "Garza", "Gupta", "Haddad", "Hill", "Ito", "Jackson", "Kaplan", "Khan",
    "Kowal", "Lee", "Lund", "Mbeki", "Medina", "Moore", "Novak", "O'Neill", "Patel", "Petrov",
    "Quist", "Ramos", "Rossi", "Sato", "Shaw", "Silva", "Sparks", "Tran", "Vega", "Walsh",
    "Waters", "Wong", "Young", "Zeller",
)  # fmt: skip
_FIRMS = (
    "Plumbing", "Electric", "Heating", "Heating & Air", "Pest Control", "Appliance", "& Sons",
    "Mechanical", "Services", "Roofing", "Lock & Key", "Maintenance", "Bros", "Rooter",
    "Home Repair",
)  # fmt: skip
_BUILDINGS = ("Elm", "Birch", "North", "Cedar", "Bldg 2", "Harbor")
_WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")
_MONTHS = (
    "January", "February", "March", "April", "May", "June", "July", "August", "September",
    "October", "November", "December",
)  # fmt: skip


def _unit(rng: Random) -> str:
    floor, door, letter = rng.randint(1, 9), rng.randint(1, 24), rng.choice("ABCDEFG")
    lettered, numbered = f"{floor}{letter}", f"{floor}{door:02}"
    housed = f"{rng.choice(_BUILDINGS)} {numbered}"
    return rng.choice((lettered, lettered, lettered, numbered, numbered, f"#{door}", housed))


def _day(rng: Random) -> str:
    day, month, number = rng.choice(_WEEKDAYS), rng.choice(_MONTHS), rng.randint(4, 20)
    figures = f"{rng.randint(1, 12)}/{number}"
    dated = (f"{day}, {month} {number}", f"{day} the {number}th", f"{day[:3]} {figures}")
    dates = (f"{month} {number}", f"{month[:3]} {number}", f"the {number}th", figures)
    near = ("tomorrow", "tomorrow", "today", "tmrw", f"next {day}", f"this {day}")
    return rng.choice((*[day] * 7, day[:3], "tues", "thurs", *dated, *dated, *dates, *near))


def _clock(rng: Random) -> str:
    hour = rng.choice((8, 9, 10, 11, 12, 1, 2, 3, 4, 5, 6))
    half, minutes = "am" if 8 <= hour < 12 else "pm", rng.choice(("00", "30", "30", "15", "45"))
    exact = f"{hour}:{minutes}"
    plain = (f"{hour}", f"{hour}{half}", f"{hour} {half}", exact, f"{exact} {half}")
    return rng.choice((*plain, *plain, "noon", f"{hour} o'clock", f"{exact}{half.upper()}"))


def _when(rng: Random) -> str:
    day, clock = _day(rng), _clock(rng)
    start, end = rng.choice(((8, 10), (9, 11), (10, 12), (12, 2), (1, 3), (1, 5), (2, 4), (8, 12)))
    part = rng.choice(("morning", "afternoon", "first thing", "after lunch", "late afternoon"))
    windows = (f"{day} {start}-{end}", f"{day} between {start} and {end}", f"{day} after {clock}")
    others = (f"{day} {clock}", f"{clock} on {day}", f"{day} around {clock}", f"{day} {part}")
    return rng.choice((*[f"{day} at {clock}"] * 5, *windows, *others, *others))


def _amount(rng: Random) -> str:
    small, large = rng.randrange(25, 900, 5), rng.randrange(900, 2600, 25)
    cents = f"{small}.{rng.randint(0, 99):02}"
    return rng.choice(
        (f"${small}", f"${small}", f"${large:,}", f"${large}", f"${cents}", f"{small}")
    )


def _phone(rng: Random) -> str:
    area, line = rng.randint(201, 989), f"01{rng.randint(0, 99):02}"
    return rng.choice((f"{area}-555-{line}", f"({area}) 555-{line}", f"{area}.555.{line}"))


def _firm(rng: Random) -> str:
    name = rng.choice((*_LAST, "Ace", "Metro", "Apex", "Pipeworks", "Reliable", "Tri-County"))
    full = f"{name} {rng.choice(_FIRMS)}"
    return rng.choice((full, full, name, rng.choice(_FIRST)))


FILLERS: Mapping[str, Callable[[Random], str]] = {
    "name": lambda rng: rng.choice(_FIRST),
    "full": lambda rng: f"{rng.choice(_FIRST)} {rng.choice(_LAST)}",
    "unit": _unit,
    "day": _day,
    "clock": _clock,
    "when": _when,
    "amt": _amount,
    "phone": _phone,
    "firm": _firm,
    "order": lambda rng: f"{rng.choice(('WO-', 'WO-', 'WO ', 'wo'))}{rng.randint(1001, 1400)}",
}
