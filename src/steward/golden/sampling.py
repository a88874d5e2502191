"""Draws cases from swept mail, and keeps with each what replay could not learn later."""

from collections import Counter, defaultdict
from collections.abc import Iterator
from contextlib import closing, suppress
from dataclasses import dataclass, field
from datetime import timedelta
from functools import cached_property

from steward.core.errors import BadInput
from steward.golden import strata
from steward.golden.cases import Case, Earlier, Side
from steward.golden.labels import Action, Label, LabelSource
from steward.golden.prefetched_mail import prove_offline
from steward.golden.records import snapshot
from steward.golden.review import ID_LENGTH, LONGEST_THREAD
from steward.golden.roles import STRANGER, is_held_out
from steward.golden.sets import GoldenSet
from steward.golden.strata import Stratum
from steward.golden.sweep.entries import THANKS, Author
from steward.golden.sweep.index import FILE_NAME, Index, Swept
from steward.golden.sweep.sources import Server, from_file
from steward.golden.sweep.sweeping import Progress, Sorter
from steward.mail import MAX_BYTES, Unreadable, identify, read
from steward.runtime.home import Home, HostedDesk

_SIDES = {Author.OURS: Side.TEAM, Author.STEWARD: Side.STEWARD}
_TEAM_TAKES = timedelta(days=7)
_NEAR = timedelta(days=30)


@dataclass(slots=True)
class Drawn:
    swept: int = 0
    """The inbound mails that the cases stand for."""
    new: int = 0
    gone: int = 0
    """Drawn, but no longer where the sweep saw them, or past the limits."""
    verified: int = 0
    counts: Counter[str] = field(default_factory=Counter)
    """By what the sweep guessed them to be."""
    weights: dict[str, float] = field(default_factory=lambda: defaultdict(float))
    is_partial: bool = False
    """A sweep was stopped before its end."""


def sample(home: Home, hosted: HostedDesk, size: int, seed: int, progress: Progress) -> Drawn:
    """It never drops a case. Drawing again tops the set up, and weighs it afresh."""
    golden = GoldenSet.of(home.path, hosted.name)
    nothing = f"No inbound mail has been swept. Run `steward golden sweep {hosted.name}` first."
    if not (golden.path / FILE_NAME).exists():
        raise BadInput(nothing)
    with Index(golden) as index, closing(_Keeper(home, hosted, golden, index)) as keeper:
        pools = keeper.pools(seed)
        if not pools:
            raise BadInput(nothing)
        sizes = {stratum: len(pool) for stratum, pool in pools.items()}
        counts = strata.rounded(strata.quotas(sizes, size), seed)
        chosen = [
            (stratum, mail)
            for stratum, pool in pools.items()
            for place, (is_new, _, mail) in enumerate(sorted(pool))
            if place < counts[stratum] or not is_new
        ]
        drawn = Drawn(sum(sizes.values()), is_partial=index.is_unfinished)
        kept: dict[str, tuple[Stratum, Case]] = {}
        for done, (stratum, mail) in enumerate(chosen, 1):
            if case := keeper.case(index.mail(mail)):
                kept[case.id] = (stratum, case)
            drawn.gone += case is None
            progress(done, len(chosen))
        if not kept:
            raise BadInput(
                "The swept mail is no longer where it was. Put it back, or delete "
                f"{golden.path / FILE_NAME} and sweep again."
            )
        weights = strata.weights(sizes, Counter(stratum for stratum, _ in kept.values()))
        cases = []
        for stratum, case in kept.values():
            weighed = {"weight": weights[stratum], "stratum": str(stratum)}
            cases.append(case.model_copy(update=weighed))
            drawn.new += case.id not in keeper.known
            drawn.verified += case.verified
            drawn.counts[stratum.guess or stratum.type] += 1
            drawn.weights[stratum.guess or stratum.type] += weights[stratum]
        cases.sort(key=lambda case: (case.at, case.id))
        golden.add_cases(case for case in cases if case != keeper.known.get(case.id))
        golden.add_labels(keeper.labels)
        index.commit()
    return drawn


class _Keeper:
    def __init__(self, home: Home, hosted: HostedDesk, golden: GoldenSet, index: Index) -> None:
        self._home, self._hosted, self._golden, self._index = home, hosted, golden, index
        self._sorter = Sorter(home, hosted, index)
        self._server: Server | None = None
        self._said = golden.labels()
        self.known = {case.id: case for case in golden.cases()}
        self.labels: list[Label] = []

    def pools(self, seed: int) -> dict[Stratum, list[tuple[bool, bytes, int]]]:
        """Sorted, each has the cases of an earlier draw first, and then the lowest lots."""
        pools = defaultdict(list)
        for mail in self._index.mails():
            if mail.author in (Author.PERSON, Author.MACHINE):
                stratum = Stratum(self._sorter.type(mail), mail.guess, self._sorter.year(mail))
                is_new = mail.case_id not in self.known
                pools[stratum].append((is_new, strata.lot(mail.key, seed), mail.id))
        return pools

    def case(self, mail: Swept) -> Case | None:
        if mail.case_id in self.known:
            return self._refreshed(self.known[mail.case_id], mail)
        if (raw := self._raw(mail)) is None:
            return None
        name = identify(raw).digest[:ID_LENGTH]
        self._index.note_case(mail, name)
        if name in self.known:
            return self._refreshed(self.known[name], mail)
        if next_step := self._what_the_team_did(mail, raw):
            action, note = next_step
            self.labels.append(Label(case=name, source=LabelSource.TEAM, action=action, note=note))
        return Case(
            id=name,
            mail=self._golden.keep_mail(raw),
            at=mail.at or self._home.now(),
            role=self._sorter.role(mail),
            verified=self._is_verified(raw),
            thread=tuple(self._thread(mail))[::-1],
            records=self._records,
            held_out=is_held_out(mail.sender),
        )

    def close(self) -> None:
        if self._server is not None:
            self._server.close()

    def _refreshed(self, case: Case, mail: Swept) -> Case:
        """For a draw made before the records were imported, or the mailbox's server was named."""
        if any(one.source is LabelSource.PERSON for one in self._said.get(case.id, ())):
            return case if case.records else case.model_copy(update={"records": self._records})
        changes: dict[str, object] = {}
        role = self._sorter.role(mail)
        if case.records is None or (case.role == STRANGER and role != STRANGER):
            changes |= {"role": role, "records": self._records}
        if not case.verified and self._is_verified(self._golden.mail(str(case.mail))):
            changes |= {"verified": True, "thread": tuple(self._thread(mail))[::-1]}
        return case.model_copy(update=changes)

    @cached_property
    def _records(self) -> str | None:
        records = snapshot(self._home, self._hosted)
        return self._golden.keep_records(records) if records else None

    def _raw(self, mail: Swept) -> bytes | None:
        for spot in sorted(self._index.spots(mail), key=lambda spot: spot.is_on_server):
            if spot.is_on_server:
                self._server = self._server or Server(self._home, self._hosted)
                raw = self._server.whole(spot)
            else:
                raw = from_file(spot)
            if raw and len(raw) <= MAX_BYTES:
                return raw
        return None

    def _is_verified(self, raw: bytes) -> bool:
        with suppress(Unreadable):
            return prove_offline(read(raw), self._hosted.mailbox_settings.receiver()).verified
        return False

    def _thread(self, mail: Swept) -> Iterator[Earlier]:
        """Newest first. Where one announcement went to many, the others' answers are left out."""
        team = self._hosted.desk.settings.trusted
        earlier = [
            one
            for one in self._index.before(mail, 20 * LONGEST_THREAD)
            if mail.sender in (one.sender, *one.recipients) or mail.sender in team
        ]
        for one in earlier[:LONGEST_THREAD]:
            if one.at and one.author is not Author.UNREADABLE and (raw := self._raw(one)):
                side = _SIDES.get(one.author, Side.INBOUND)
                name, verified = self._golden.keep_mail(raw), self._is_verified(raw)
                yield Earlier(mail=name, at=one.at, side=side, verified=verified)

    def _what_the_team_did(self, mail: Swept, raw: bytes) -> tuple[Action, str] | None:
        """None where the mailbox cannot tell, or where what a person did is no guide to Steward."""
        index, settings = self._index, self._hosted.desk.settings

        def is_the_teams(one: Swept) -> bool:
            is_colleague = one.author is Author.PERSON and one.sender in settings.trusted
            return one.author is Author.OURS or is_colleague

        if not settings.is_public or mail.at is None or mail.sender in settings.trusted:
            return None
        if any(map(is_the_teams, index.before(mail, LONGEST_THREAD))):
            return None  # Steward stays out of a thread that a person has answered.
        writers = {mail.sender}
        with suppress(Unreadable):
            writers.update(read(raw).reply_to)
        later = [one for one in index.after(mail, _TEAM_TAKES) if one.author is not Author.MACHINE]
        if not later:
            end = mail.at + _TEAM_TAKES
            is_seen = end <= index.ends() and index.ours_between(mail.at - _NEAR, mail.at + _NEAR)
            wrote_afresh = any(index.ours_between(mail.at, end, who) for who in writers)
            is_clear = is_seen and not wrote_afresh
            return (Action.SILENCE, "Nobody wrote back within a week.") if is_clear else None
        if not is_the_teams(later[0]):
            return None
        answers = [one for one in later if is_the_teams(one) and writers & set(one.recipients)]
        if not answers:
            return Action.ESCALATE, "The team passed it on, and did not write back."
        if all(one.guess == THANKS for one in answers):
            return Action.SILENCE, "The team only said thanks."
        return Action.REPLY, "The team wrote back."
