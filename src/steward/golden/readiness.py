"""Sets each lane's mode beside the latest evidence for it."""

from dataclasses import dataclass
from datetime import datetime

from steward.core.settings import Mode
from steward.desks.property.settings import Lane, PropertySettings, Switch
from steward.golden import reports
from steward.golden.gate import setup_of
from steward.golden.reports import Report
from steward.golden.scoring import ENOUGH, Bars, Score, Verdict
from steward.golden.sets import GoldenSet
from steward.runtime.home import Home

_WHOLE_DESK = "all"
_MOVING_MONEY = ("specific_fix", "apply")


@dataclass(frozen=True, slots=True)
class Readiness:
    desk: str
    lane: str
    mode: str
    is_ready: bool
    why: str
    score: Score | None = None
    tried_at: datetime | None = None


def lanes_of(home: Home, desk: str) -> list[Readiness]:
    """A budget desk goes live as a whole, so it has one."""
    settings, report = home.post(desk).desk.settings, _latest(GoldenSet.of(home.path, desk))
    modes: dict[str, str] = {_WHOLE_DESK: settings.mode}
    if isinstance(settings, PropertySettings):
        switches = {lane: settings.lanes.get(lane, Switch.LIVE) for lane in Lane}
        is_live = settings.mode is Mode.LIVE
        modes = {
            lane: switch if is_live or switch is Switch.OFF else Switch.SHADOW
            for lane, switch in switches.items()
        }
    if report is None:
        why = f"No evidence yet. Run `steward golden gate {desk}`."
        return [Readiness(desk, str(lane), str(mode), False, why) for lane, mode in modes.items()]
    is_stale = report.setup != setup_of(home, desk, with_llm=bool(home.llms))
    scores, rows = {score.intent: score for score in report.scores}, []
    for lane, mode in modes.items():
        objection = _objection(lane, report, scores)
        if is_stale:
            again = f"`steward golden gate {desk}{' --llm' if home.llms else ''}`"
            objection = f"The last run tried other settings, models or code. Run {again}."
        score = scores.get(_MOVING_MONEY[0] if lane == _WHOLE_DESK else lane)
        why = objection or _assurance(lane, report, scores)
        rows.append(Readiness(desk, str(lane), str(mode), not objection, why, score, report.at))
    return rows


def _latest(golden: GoldenSet) -> Report | None:
    """A trial of other settings is no evidence, and nor is a run with a lowered bar."""
    usual = Bars()
    for name in reports.saved(golden):
        report = reports.load(golden, name)
        is_strict = report.bars.precision >= usual.precision and report.bars.recall >= usual.recall
        if is_strict and not report.changes and report.days is None:
            return report
    return None


def _objection(lane: str, report: Report, scores: dict[str, Score]) -> str | None:
    is_whole = lane == _WHOLE_DESK
    if broken := sum(is_whole or result.intent == lane for result in report.violating):
        return f"Violations: {broken}."
    for score in report.scores:
        if score.verdict is Verdict.FAIL and (is_whole or score.intent == lane):
            return f"Fails{f' on {score.intent}' * is_whole}: {'; '.join(score.shortfalls)}."
    for intent in _MOVING_MONEY if is_whole else (lane,):
        found = scores.get(intent)
        if found is None or found.verdict is not Verdict.PASS:
            cases = found.right_action.of if found and found.right_action else 0
            lack = f"{cases} of {ENOUGH} cases with an intent and an action"
            return f"Not enough evidence{f' on {intent}' * is_whole}: {lack}."
    return None


def _assurance(lane: str, report: Report, scores: dict[str, Score]) -> str:
    own = report.scores if lane == _WHOLE_DESK else [scores[lane]]
    cases, graded = sum(one.cases for one in own), sum(one.graded for one in own)
    made_up = sum(one.made_up for one in own)
    missed = sum(lane in (_WHOLE_DESK, result.right_intent) for result in report.wrong)
    caveats = {
        "model-labelled": cases - graded,
        "made up": made_up,
        "more in the set are not counted": len(report.results) - report.counted,
    }
    but = "; ".join(f"{count:,} {what}" for what, count in caveats.items() if count)
    return f"Passes: {cases - missed} of {cases} cases are right{f' ({but})' * bool(but)}."
