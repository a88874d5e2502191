"""How days and times are put into words, the same in every mail."""

from datetime import date, datetime, time, timedelta

from steward.core.wording import counted

WEEKDAYS = ("Monday", "Tuesday", "Wednesday", "Thursday", "Friday", "Saturday", "Sunday")


def clock_words(clock: time) -> str:
    return f"{clock.hour % 12 or 12}:{clock.minute:02} {'am' if clock.hour < 12 else 'pm'}"


def date_words(day: date) -> str:
    return f"{day:%B} {day.day}"


def day_words(day: date) -> str:
    return f"{WEEKDAYS[day.weekday()]}, {date_words(day)}"


def moment_words(moment: datetime) -> str:
    return f"{day_words(moment)} at {clock_words(moment.time())}"


def span_words(span: timedelta) -> str:
    """Puts a duration into words, rounded down to the largest unit that fits at least twice."""
    for unit, name in ((timedelta(days=1), "day"), (timedelta(hours=1), "hour")):
        if span >= 2 * unit:
            return counted(span // unit, name)
    return counted(span // timedelta(minutes=1), "minute")
