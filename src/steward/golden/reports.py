"""What a run of the gate found, and where it is kept."""

import re
from collections.abc import Sequence
from dataclasses import dataclass
from datetime import UTC

from pydantic import AwareDatetime, ValidationError

from steward.adapters.mailboxes.atomic_files import locked, write_whole
from steward.core.errors import BadInput
from steward.core.tokens import tokens_in
from steward.golden.line_model import LineModel
from steward.golden.needless_mail import Violation
from steward.golden.scoring import Bars, GateVerdict, Marked, Score
from steward.golden.sets import GoldenSet

_NAME = re.compile(r"\d{4}-\d{8}T\d{6}Z")


class Mailed(LineModel):
    to: tuple[str, ...]
    subject: str
    text: str


class CaseResult(Marked):
    case: str
    at: AwareDatetime
    sender: str
    subject: str
    words: str
    reason: str
    mails: tuple[Mailed, ...] = ()
    violations: tuple[Violation, ...] = ()


class GateReport(LineModel):
    desk: str
    at: AwareDatetime
    verdict: GateVerdict
    bars: Bars
    setup: str
    """Equal for two runs only if the desk's settings, its model and Steward's release were."""
    verdicts: str = ""
    """Equal for two runs only if the labels that counted were."""
    days: int | None = None
    """Set if it replayed the last days' mail, and not the golden set."""
    changes: tuple[str, ...] = ()
    notes: tuple[str, ...] = ()
    scores: tuple[Score, ...]
    confusion: dict[str, dict[str, int]]
    results: tuple[CaseResult, ...]

    @property
    def passed(self) -> bool:
        return self.verdict is GateVerdict.PASS

    @property
    def violating(self) -> list[CaseResult]:
        return [result for result in self.results if result.violations]

    @property
    def wrong(self) -> list[CaseResult]:
        return [result for result in self.results if result.is_wrong]

    @property
    def counted(self) -> int:
        return sum(score.cases for score in self.scores)


@dataclass(frozen=True, slots=True)
class ResultChange:
    before: CaseResult
    after: CaseResult

    @property
    def kind(self) -> str:
        was_bad, is_bad = (
            one.is_wrong or bool(one.violations) for one in (self.before, self.after)
        )
        return "changed" if was_bad == is_bad else "worse" if is_bad else "better"


def changes_between(before: GateReport, after: GateReport) -> list[ResultChange]:
    """Among the mails that both replayed: another intent, action, recipient or wording."""
    earlier = {result.case: result for result in before.results}
    pairs = (ResultChange(earlier[one.case], one) for one in after.results if one.case in earlier)
    return [pair for pair in pairs if _outcome(pair.before) != _outcome(pair.after)]


def changes_in(golden: GoldenSet, report: GateReport) -> list[ResultChange]:
    """Since the run that was last saved, if there is one that can be read."""
    try:
        return [
            one for name in saved(golden)[:1] for one in changes_between(load(golden, name), report)
        ]
    except BadInput:
        return []


def save(golden: GoldenSet, report: GateReport, page: str) -> str:
    """Returns its name, which begins with the run's number."""
    try:
        with locked(golden.path), locked(golden.runs):
            number = int(next(iter(saved(golden)), "0").partition("-")[0]) + 1
            name = f"{number:04}-{report.at.astimezone(UTC):%Y%m%dT%H%M%SZ}"
            write_whole(golden.runs / f"{name}.html", page.encode(errors="replace"))
            write_whole(golden.runs / f"{name}.json", report.model_dump_json().encode())
    except OSError as error:
        raise BadInput(f"{golden.runs}: the report cannot be saved: {error.strerror}.") from None
    return name


def saved(golden: GoldenSet) -> list[str]:
    """Newest first."""
    names = (file.stem for file in golden.runs.glob("*.json"))
    return sorted(filter(_NAME.fullmatch, names), reverse=True)


def full_name(golden: GoldenSet, name: str) -> str:
    """Of the run with this name or number."""
    names = saved(golden)
    found = next((one for one in names if name.zfill(4) in (one, one[:4])), None)
    if found is None:
        latest = f"The latest is {int(names[0][:4])}." if names else "There is none yet."
        raise BadInput(f"{golden.runs} has no run {name}. {latest}")
    return found


def load(golden: GoldenSet, name: str) -> GateReport:
    """By its name, or by its number alone."""
    file = golden.runs / f"{full_name(golden, name)}.json"
    try:
        return GateReport.model_validate_json(file.read_bytes())
    except (OSError, ValidationError):
        raise BadInput(f"{file} is damaged, or from a newer Steward. Remove it.") from None


def _outcome(result: CaseResult) -> tuple[object, ...]:
    mails: Sequence[object] = [(mail.to, without_tokens(mail.text)) for mail in result.mails]
    return result.intent, result.action, mails


def without_tokens(text: str) -> str:
    """They are drawn afresh in each run."""
    for token in tokens_in(text):
        text = text.replace(token, "")
    return text
