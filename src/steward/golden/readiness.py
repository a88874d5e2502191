"""Sets each lane's mode beside the latest evidence for it."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import datetime

from steward.core.drafts.lanes import LaneRecord, mode_of, record_of
from steward.core.settings import WHOLE_DESK, Mode
from steward.core.trust_thresholds import ENOUGH
from steward.golden import reports
from steward.golden.desk_labels import labels_of
from steward.golden.draft_verdicts import golden_set
from steward.golden.gate import setup_of, verdicts_of
from steward.golden.reports import GateReport
from steward.golden.scoring import Bars, GateVerdict, Score
from steward.golden.sets import GoldenSet
from steward.runtime.home import Home, HostedDesk

_TOO_FEW = "Not enough evidence"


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
    """The evidence is the latest run of the gate or, where that says nothing, the lane's drafts."""
    hosted, golden = home.hosted(desk), golden_set(home, desk)
    report, rows = _latest(golden), []
    lapse = _lapse(home, desk, golden, report)
    scores = {score.intent: score for score in report.scores} if report else {}
    for lane in hosted.desk.settings.lane_names:
        mode, drafts = _standing(home, hosted, lane)
        decisive = labels_of(hosted).decisive if lane == WHOLE_DESK else [lane]
        objection = _objection(lane, decisive, report, scores) if report and not lapse else lapse
        if report and not objection:
            is_ready, why = True, _assurance(lane, report, scores)
        elif (drafts.verdicts or (mode == Mode.REVIEW and not report)) and (
            lapse or str(objection).startswith(_TOO_FEW)
        ):
            is_ready, why = drafts.passes, _by_drafts(drafts)
        else:
            is_ready, why = False, str(objection)
        score = scores.get(decisive[0])
        tried_at = report.at if report else None
        rows.append(Readiness(desk, str(lane), mode, is_ready, why, score, tried_at))
    return rows


def _standing(home: Home, hosted: HostedDesk, lane: str) -> tuple[str, LaneRecord]:
    """The lane's mode, and its record of drafts."""
    settings = hosted.desk.settings
    with home.database.reading() as connection:
        view = hosted.view(connection, Mode.LIVE)
        mode, drafts = mode_of(lane, settings, view), record_of(lane, view, home.now())
    return "off" if settings.is_off(lane) else str(mode), drafts


def _by_drafts(drafts: LaneRecord) -> str:
    if len(drafts.verdicts) < ENOUGH:
        return f"{_TOO_FEW}: {len(drafts.verdicts)} of {ENOUGH} verdicts on drafts."
    return f"{'Passes' if drafts.passes else 'Fails'} in review. {drafts}"


def _lapse(home: Home, desk: str, golden: GoldenSet, report: GateReport | None) -> str | None:
    """Why there is no run of the gate that still holds."""
    again = f"`steward golden gate {desk}{' --llm' if home.llms else ''}`"
    if report is None:
        return f"No evidence yet. Run {again}."
    if report.setup != setup_of(home, desk, with_llm=bool(home.llms)):
        return f"The last run tried other settings, models or code. Run {again}."
    if report.verdicts != verdicts_of(golden):
        return f"Verdicts have changed since the last run. Run {again}."
    return None


def _latest(golden: GoldenSet) -> GateReport | None:
    """A trial of other settings is no evidence, and nor is a run with a lowered bar."""
    usual = Bars()
    for name in reports.saved(golden):
        report = reports.load(golden, name)
        is_strict = report.bars.precision >= usual.precision and report.bars.recall >= usual.recall
        if is_strict and not report.changes and report.days is None:
            return report
    return None


def _objection(
    lane: str, decisive: Sequence[str], report: GateReport, scores: dict[str, Score]
) -> str | None:
    is_whole = lane == WHOLE_DESK
    if broken := sum(is_whole or result.intent == lane for result in report.violating):
        return f"Violations: {broken}."
    for score in report.scores:
        if score.verdict is GateVerdict.FAIL and (is_whole or score.intent == lane):
            return f"Fails{f' on {score.intent}' * is_whole}: {'; '.join(score.shortfalls)}."
    for intent in decisive:
        found = scores.get(intent)
        if found is None or found.verdict is not GateVerdict.PASS:
            cases = found.right_action.of if found and found.right_action else 0
            lack = f"{cases} of {ENOUGH} cases with an intent and an action"
            return f"{_TOO_FEW}{f' on {intent}' * is_whole}: {lack}."
    return None


def _assurance(lane: str, report: GateReport, scores: dict[str, Score]) -> str:
    own = report.scores if lane == WHOLE_DESK else [scores[lane]]
    cases, graded = sum(one.cases for one in own), sum(one.graded for one in own)
    made_up = sum(one.made_up for one in own)
    missed = sum(lane in (WHOLE_DESK, result.right_intent) for result in report.wrong)
    caveats = {
        "model-labelled": cases - graded,
        "made up": made_up,
        "more in the set are not counted": len(report.results) - report.counted,
    }
    but = "; ".join(f"{count:,} {what}" for what, count in caveats.items() if count)
    return f"Passes: {cases - missed} of {cases} cases are right{f' ({but})' * bool(but)}."
