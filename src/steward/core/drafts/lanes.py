"""Counts the verdicts on each lane's drafts, and offers to move the lane to live or back."""

from collections.abc import Sequence
from dataclasses import dataclass
from datetime import date, datetime, timedelta

from steward.core.drafts.states import DraftEnding
from steward.core.matters import Action, Moment, View
from steward.core.readbacks import Consequence, ReadBacks
from steward.core.records import Keep, Record, RecordReader
from steward.core.settings import WHOLE_DESK, DeskSettings, Mode
from steward.core.trust_thresholds import ENOUGH, PRECISION, RECALL
from steward.mail.document import Block, paragraph

MODE_OFFER = "mode-offer"

_COUNTS_FOR = timedelta(days=90)
_MOST_COUNTED = 50
"""Only this many recent verdicts count, so that early mistakes stop counting in time."""
_A_RUN, _OF_THE_LAST = 3, 5


@dataclass(frozen=True, slots=True)
class DraftVerdict(Record):
    """A person's verdict on one draft, recorded for one lane."""

    draft_id: int
    lane: str
    how: DraftEnding
    by: str
    at: datetime
    mail_ids: tuple[int, ...]
    was: str | None = None

    @property
    def key(self) -> str:
        return f"{self.draft_id:012} {self.lane}"

    @property
    def group(self) -> str:
        return self.lane

    @property
    def day(self) -> date:
        return self.at.date()


@dataclass(frozen=True, slots=True)
class AgreedMode(Record):
    """A mode that the team has said yes to. It holds until the lane's setting is changed."""

    lane: str
    mode: Mode
    setting: str
    by: str
    at: datetime

    @property
    def key(self) -> str:
        return self.lane


@dataclass(frozen=True, slots=True)
class LaneRecord:
    verdicts: Sequence[DraftVerdict]
    """The most recent verdicts, oldest first."""

    def count(self, how: DraftEnding) -> int:
        return sum(verdict.how is how for verdict in self.verdicts)

    @property
    def passes(self) -> bool:
        """Whether the lane meets the thresholds of the golden gate.

        A rejection counts as a wrong reading. Both a rejection and an edit count as a wrong action.
        """
        total = len(self.verdicts)
        return (
            total >= ENOUGH
            and (total - self.count(DraftEnding.REJECTED)) / total >= PRECISION
            and self.count(DraftEnding.APPROVED) / total >= RECALL
        )

    @property
    def has_a_run_of_corrections(self) -> bool:
        latest = self.verdicts[-_OF_THE_LAST:]
        return sum(verdict.how is not DraftEnding.APPROVED for verdict in latest) >= _A_RUN

    def __str__(self) -> str:
        return (
            f"Of its last {len(self.verdicts)} drafts, {self.count(DraftEnding.APPROVED)} "
            "were approved "
            f"unchanged, {self.count(DraftEnding.EDITED)} edited and "
            f"{self.count(DraftEnding.REJECTED)} rejected."
        )


def agreed_mode(lane: str, settings: DeskSettings, store: RecordReader) -> AgreedMode | None:
    agreed = store.record(AgreedMode, lane)
    return agreed if agreed and agreed.setting == settings.setting_of(lane) else None


def mode_of(lane: str, settings: DeskSettings, store: RecordReader) -> Mode:
    """The lane's setting, unless the team has since agreed to another mode."""
    agreed = agreed_mode(lane, settings, store)
    return agreed.mode if agreed else settings.mode_of(lane)


def record_of(lane: str, store: RecordReader, now: datetime, *more: DraftVerdict) -> LaneRecord:
    """Returns the lane's verdicts since the team last agreed to another mode."""
    agreed = store.record(AgreedMode, lane)
    since = max(now - _COUNTS_FOR, agreed.at) if agreed else now - _COUNTS_FOR
    verdicts = (*store.records(DraftVerdict, group=lane, since=since.date()), *more)
    counted = sorted((one for one in verdicts if one.at >= since), key=lambda one: one.at)
    return LaneRecord(counted[-_MOST_COUNTED:])


@dataclass(frozen=True, slots=True)
class ModeOffer:
    lane: str
    mode: Mode
    setting: str
    record: str
    after: str
    """When the lane's mode was last agreed. The offer is made only once after that time."""


@dataclass(frozen=True)
class ModeOffers:
    settings: DeskSettings

    @property
    def read_backs(self) -> ReadBacks[ModeOffer]:
        return ReadBacks(MODE_OFFER, ModeOffer, self, lambda _: self.settings.operators)

    def after(self, verdict: DraftVerdict, moment: Moment) -> list[Action]:
        """The offer that this verdict calls for, if it calls for one."""
        lane, view = verdict.lane, moment.view
        record = record_of(lane, view, moment.now, verdict)
        is_live = mode_of(lane, self.settings, view) is Mode.LIVE
        if not (record.has_a_run_of_corrections if is_live else record.passes):
            return []
        agreed = view.record(AgreedMode, lane)
        offer = ModeOffer(
            lane,
            Mode.REVIEW if is_live else Mode.LIVE,
            self.settings.setting_of(lane),
            str(record),
            agreed.at.isoformat() if agreed else "",
        )
        was_made = view.matters(MODE_OFFER, self.topic(offer), only_open=False, most=1)
        return [] if was_made else [self.read_backs.ask(offer, moment.now)]

    def topic(self, proposal: ModeOffer) -> str:
        return f"{proposal.lane} {proposal.mode} {proposal.setting} {proposal.after}"

    def describe(self, proposal: ModeOffer, moment: Moment) -> tuple[str, Sequence[Block]]:
        lane = lane_words(proposal.lane)
        if proposal.mode is Mode.LIVE:
            return f"Take {lane} live?", [
                paragraph(f"The record of {lane} passes the gate. {proposal.record}"),
                paragraph(
                    "If you agree, I will act on such mail without waiting for you, unless I am "
                    "in doubt. You can take that back at any time by declining this mail."
                ),
            ]
        return f"Take {lane} back into review?", [
            paragraph(f"You have had to correct {lane} several times lately. {proposal.record}"),
            paragraph("If you agree, all such mail will wait for your approval again."),
        ]

    def is_in_force(self, proposal: ModeOffer, view: View) -> bool:
        return mode_of(proposal.lane, self.settings, view) is proposal.mode

    def grant(self, proposal: ModeOffer, by: str, moment: Moment) -> Consequence:
        lane = lane_words(proposal.lane)
        if proposal.setting != self.settings.setting_of(proposal.lane):
            return Consequence(f"The setting of {lane} has changed since I asked, so it stands.")
        state = "live" if proposal.mode is Mode.LIVE else "in review"
        line = f"From now on, {lane} is {state}. Drafts that wait already still need an answer."
        return Consequence(line, [self._agree(proposal.lane, proposal.mode, by, moment)])

    def refuse(self, proposal: ModeOffer, by: str, moment: Moment) -> Consequence:
        """Handles a no. It must never make Steward do more, so it can only undo going live."""
        lane, agreed = proposal.lane, agreed_mode(proposal.lane, self.settings, moment.view)
        if proposal.mode is Mode.LIVE and agreed and agreed.mode is Mode.LIVE:
            back = self._agree(lane, Mode.REVIEW, by, moment)
            return Consequence(f"From now on, {lane_words(lane)} is in review again.", [back])
        is_live = mode_of(lane, self.settings, moment.view) is Mode.LIVE
        state = "live" if is_live else "in review"
        return Consequence(f"Nothing changes: {lane_words(lane)} stays {state}.")

    def _agree(self, lane: str, mode: Mode, by: str, moment: Moment) -> Keep:
        return Keep([AgreedMode(lane, mode, self.settings.setting_of(lane), by, moment.now)])


def lane_words(lane: str) -> str:
    return "this desk" if lane == WHOLE_DESK else f"the {lane.replace('_', ' ')} lane"
