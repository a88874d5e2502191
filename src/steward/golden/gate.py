"""Holds a desk to its golden set."""

import hashlib
import json
from collections.abc import Callable, Iterable, Iterator, Mapping
from importlib.metadata import version

from steward.core.errors import BadInput
from steward.golden.case_weights import reweighed
from steward.golden.cases import Case
from steward.golden.desk_labels import labels_of
from steward.golden.draft_verdicts import golden_set
from steward.golden.expectations import untrue_to
from steward.golden.history import replay_recent
from steward.golden.labels import Truth
from steward.golden.needless_mail import QuietCheck
from steward.golden.replay import Replayed, replay_cases
from steward.golden.reports import CaseResult, GateReport, Mailed
from steward.golden.scoring import Bars, GateVerdict, confusion, scores
from steward.golden.scratch import AS_SET_UP, ReplayOptions, Scratch
from steward.golden.sets import GoldenSet, name_of
from steward.runtime.home import Home
from steward.runtime.settings import read_toml

Progress = Callable[[Iterable[Replayed], int | None], Iterable[Replayed]]

_DEFAULT_BARS = Bars()
_LONGEST_TEXT = 2_000
_NO_BEARING = ("mode", "lanes", "mailbox")


def run_gate(
    home: Home,
    desk: str,
    trial: ReplayOptions = AS_SET_UP,
    bars: Bars = _DEFAULT_BARS,
    *,
    days: int | None = None,
    progress: Progress = lambda replayed, total: replayed,
) -> GateReport:
    """With `days` it replays the latest mail, of which only golden cases have labels."""
    settings, golden = home.hosted(desk).desk.settings, golden_set(home, desk)
    if trial.asks_llm and not home.llms:
        raise BadInput(f"--llm was passed, but {home.settings_file} names no LLM.")
    llms = [capped.llm for capped in home.llms.values()] if trial.asks_llm else []
    cases = sorted(golden.cases(), key=lambda case: case.records or "")
    truths = golden.truths([name for llm in llms[:1] for name in (llm.name, llm.settings.model)])
    if days is not None:
        replayed = progress(_recent(home, desk, days, trial, cases), None)
    elif cases:
        counted = {case.id for case in cases if truths[case.id].counts and not case.taught}
        cases = reweighed(cases, golden.labels(), counted)
        replayed = progress(replay_cases(home, desk, golden, cases, trial), len(cases))
    else:
        raise BadInput(f"{desk} has no golden set yet. `steward golden --help` tells how to begin.")
    with Scratch(home, desk, trial) as scratch:
        # People who read the inbox go on reading it, whatever a trial's setting says.
        either = (settings, scratch.its_post.desk.settings)
        is_monitored = any(one.is_monitored for one in either)
    # The last LLM judges, so that where there are two, none marks its own work.
    team = {who for one in either for who in one.trusted}
    check = QuietCheck(team, is_monitored, llms[-1] if llms else None)
    results = sorted((_result(one, truths, check) for one in replayed), key=lambda one: one.at)
    found = scores(results, bars)
    verdicts = {score.verdict for score in found}
    verdict = GateVerdict.PASS if GateVerdict.PASS in verdicts else GateVerdict.NOT_ENOUGH
    if GateVerdict.FAIL in verdicts or any(result.violations for result in results):
        verdict = GateVerdict.FAIL
    return GateReport(
        desk=desk,
        at=home.now(),
        verdict=verdict,
        bars=bars,
        setup=setup_of(home, desk, with_llm=trial.asks_llm),
        verdicts=verdicts_of(golden),
        days=days,
        changes=tuple(trial.changes),
        notes=tuple(_notes(home, desk, trial, results, check)),
        scores=tuple(found),
        confusion=confusion(results),
        results=tuple(results),
    )


def setup_of(home: Home, desk: str, *, with_llm: bool) -> str:
    """Going live changes no evidence, but a lane that is off was never tried."""
    settings = read_toml(home.settings_file)
    hosted, table = home.hosted(desk), settings["desks"][desk]
    irrelevant = (*_NO_BEARING, *labels_of(hosted).irrelevant_settings)
    parts = [
        {key: value for key, value in table.items() if key not in irrelevant},
        sorted(lane for lane, switch in table.get("lanes", {}).items() if switch == "off"),
        list(settings.get("llm", {}).values())[:1] if with_llm else [],
        hosted.records.edition,
        version("steward-mail"),
    ]
    return hashlib.sha256(json.dumps(parts, sort_keys=True, default=str).encode()).hexdigest()[:16]


def verdicts_of(golden: GoldenSet) -> str:
    """Changes with any label that counts, but not with a case that has none yet."""
    counted = sorted(
        (case, truth.intent, truth.action or "")
        for case, truth in golden.truths().items()
        if truth.counts
    )
    return hashlib.sha256(json.dumps(counted).encode()).hexdigest()[:16]


def _recent(
    home: Home, desk: str, days: int, trial: ReplayOptions, cases: list[Case]
) -> Iterator[Replayed]:
    known = {case.mail: case for case in cases if isinstance(case.mail, str)}
    for played in replay_recent(home, desk, days, trial):
        name = name_of(played.prepared.raw)
        case = known.get(name) or Case(id=played.name, mail=name, at=played.at)
        case = case.model_copy(update={"weight": 1.0})
        yield Replayed.of(case, played.prepared, played.outcome, home.hosted(desk).desk.settings)


def _result(replayed: Replayed, truths: Mapping[str, Truth], check: QuietCheck) -> CaseResult:
    case = replayed.case
    truth = Truth() if case.taught else truths.get(case.id, Truth())
    said = f"{replayed.subject}\n{replayed.words}"
    return CaseResult(
        case=case.id,
        at=case.at,
        weight=case.weight,
        made_up=case.made_up,
        graded=truth.is_final,
        right_intent=truth.intent,
        right_action=truth.action,
        intent=replayed.intent,
        action=replayed.action,
        sender=replayed.sender,
        subject=replayed.subject[:300],
        words=replayed.words[:_LONGEST_TEXT],
        reason=replayed.reason,
        mails=tuple(
            Mailed(to=mail.to, subject=mail.subject, text=mail.text[:_LONGEST_TEXT])
            for mail in replayed.mails
        ),
        violations=(
            *check.violations(replayed.raw, said, replayed.mails),
            *untrue_to(case, replayed.mails),
        ),
    )


def _notes(
    home: Home, desk: str, trial: ReplayOptions, results: list[CaseResult], check: QuietCheck
) -> Iterator[str]:
    counted = [result for result in results if result.right_intent is not None]
    if by_models := sum(not result.graded for result in counted):
        yield f"Model-labelled: {by_models:,} of {len(counted):,} counted cases."
    if made_up := sum(result.made_up for result in counted):
        yield f"Made up: {made_up:,} of {len(counted):,} counted cases."
    if left := len(results) - len(counted):
        yield (
            f"Not counted: {left:,} of {len(results):,} mails, which have no settled label from "
            "anyone but the models under test, or which the home was taught."
        )
    if caution := home.model.caution:
        yield caution
    if check.llm is not None:
        missed = f" It could not be asked about {check.unjudged:,}." if check.unjudged else ""
        yield f"{check.llm.title} judged {check.judged:,} outgoing mails.{missed}"
    elif home.llms:
        yield "The home's LLM was not asked, though the live desk asks it. Pass --llm to try that."
