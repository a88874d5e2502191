"""Notes that somebody is away, and who stands in, or that they are back."""

from dataclasses import replace
from datetime import datetime

from steward.core.away import Away, absences
from steward.core.dates import day_words
from steward.core.errors import BadInput
from steward.core.grounds import Completed
from steward.core.queue.arguments import colleague_named, day_named
from steward.core.records import Keep
from steward.core.replies import Send, reply
from steward.mail.document import paragraph
from steward.runtime.commit import Commit
from steward.runtime.instructions.handling import name_on_the_team

FORM = "Steward, I am away until March 9, Luis stands in"
_GETS = "escalations, notices, daily reminder and pages"


def leave(commit: Commit, who: str, until: str, stand_in: str, written_at: datetime) -> str:
    """Records an absence. The day that is named is the last day away, and is included."""
    name, team = name_on_the_team(commit, who), commit.hosted.desk.queue.supplier.team(commit.view)
    last_day = day_named(until, commit.local(written_at))
    other, away = colleague_named(stand_in, team), absences(commit.view, commit.today, team)
    if last_day < commit.today:
        raise BadInput(f"{day_words(last_day)} has passed. Name a later day.")
    if other in (who, commit.hosted.desk.settings.address):
        raise BadInput("Name a colleague to stand in for you.")
    if other in away:
        raise BadInput(f"{team[other]} is away too. Name somebody else.")
    through = f"to the end of {day_words(last_day)}"
    leaving = Away(who, other, last_day)
    if who in away and away[who].stand_in != other:
        news = f"{team[other]} now stands in for {name} in your place."
        _record(commit, leaving, away[who].stand_in, news)
    news = f"{name} is away, and you stand in {through}. You get their {_GETS}."
    _record(commit, leaving, other, news)
    return f"{team[other]} stands in for you {through}, and gets your {_GETS}."


def come_back(commit: Commit, who: str) -> str:
    name, team = name_on_the_team(commit, who), commit.hosted.desk.queue.supplier.team(commit.view)
    away = absences(commit.view, commit.today, team).get(who)
    if away is None:
        return "I did not have you as away, so nothing has changed."
    news = f"{name} is back, so you no longer stand in for them."
    _record(commit, replace(away, last_day=None), away.stand_in, news)
    return f"Welcome back. Your {_GETS} come to you again."


def _record(commit: Commit, away: Away, to: str, news: str) -> None:
    """Stores the absence, and tells a colleague what that means for them."""
    commit.act([Keep([away]), Send((to,), reply(Completed(away), "Standing in", paragraph(news)))])
