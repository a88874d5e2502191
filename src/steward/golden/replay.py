"""Replays golden cases. Each begins afresh from its own records, so none can sway another."""

from collections.abc import Iterator, Sequence
from contextlib import ExitStack
from dataclasses import dataclass
from itertools import groupby

from steward.core.settings import DeskSettings
from steward.golden.cases import Case, Earlier, Side, SyntheticMail
from steward.golden.desk_labels import labels_of
from steward.golden.labels import Action
from steward.golden.player import Player
from steward.golden.prefetched_mail import PrefetchedMail
from steward.golden.roles import TEAM
from steward.golden.scoring import action_of, intent_of
from steward.golden.scratch import AS_SET_UP, ReplayOptions, Scratch
from steward.golden.sets import GoldenSet
from steward.golden.synthetic_mail import raw_of
from steward.runtime.home import Home
from steward.runtime.outcomes import CausedMail, Outcome


@dataclass(frozen=True, slots=True)
class Replayed:
    """`intent` and `action` are in the terms of a label."""

    case: Case
    raw: bytes
    sender: str
    subject: str
    words: str
    intent: str
    action: Action
    reason: str
    confidence: float
    mails: tuple[CausedMail, ...]

    @classmethod
    def of(
        cls, case: Case, prepared: PrefetchedMail, outcome: Outcome, settings: DeskSettings
    ) -> "Replayed":
        mail, sender = prepared.mail, prepared.identity.sender or ""
        recipients = [letter.to for letter in outcome.mails]
        return cls(
            case,
            prepared.raw,
            sender,
            prepared.identity.subject,
            (mail.words or mail.text) if mail else "",
            intent_of(outcome),
            action_of(sender, recipients, settings.trusted),
            outcome.reason,
            outcome.confidence,
            outcome.mails,
        )


def replay_cases(
    home: Home,
    desk: str,
    golden: GoldenSet,
    cases: Sequence[Case],
    trial: ReplayOptions = AS_SET_UP,
) -> Iterator[Replayed]:
    """One for each case, in their order. Neighbours with the same records load them once."""
    with Scratch(home, desk, trial) as scratch:
        player = Player(scratch)
        for name, alike in groupby(cases, key=lambda case: case.records):
            neighbours = list(alike)
            with scratch.database.forgetting():
                player.begin(golden.records(name) if name else [], max(c.at for c in neighbours))
                for case in neighbours:
                    with scratch.database.forgetting():
                        replayed = _replay(player, golden, case)
                    yield replayed


def _replay(player: Player, golden: GoldenSet, case: Case) -> Replayed:
    scratch, settings = player.scratch, player.scratch.its_post.desk.settings
    sender = PrefetchedMail.of(raw_of(golden, case, settings.address)).identity.sender or ""
    labels = labels_of(scratch.its_post)
    labels.check_role(case.role)
    scratch.clock = case.thread[0].at if case.thread else case.at
    with ExitStack() as stack:
        if sender and case.role == TEAM and sender not in settings.trusted:
            stack.enter_context(scratch.trusting(sender))
        elif sender:
            labels.impose_role(sender, case.role, case.at.astimezone(scratch.zone).date())
        last: dict[str, CausedMail] = {}
        for earlier in case.thread:
            writer = earlier.mail.sender if isinstance(earlier.mail, SyntheticMail) else sender
            mails = _recall(player, golden, earlier, last.get(writer))
            last |= {who: mail for mail in mails for who in mail.to}
        prepared = PrefetchedMail.of(raw_of(golden, case, settings.address, last.get(sender)))
        outcome = player.receive(prepared.as_then(verified=case.verified), case.at)
        return Replayed.of(case, prepared, outcome, scratch.its_post.desk.settings)


def _recall(
    player: Player, golden: GoldenSet, earlier: Earlier, last: CausedMail | None
) -> Sequence[CausedMail]:
    address = player.scratch.its_post.desk.settings.address
    prepared = PrefetchedMail.of(raw_of(golden, earlier, address, last))
    if earlier.side is Side.INBOUND:
        return player.receive(prepared.as_then(verified=earlier.verified), earlier.at).mails
    if earlier.side is Side.TEAM:
        player.team_sends(prepared, earlier.at)
    elif prepared.mail is not None:
        player.recognise(prepared.mail)
    return ()
