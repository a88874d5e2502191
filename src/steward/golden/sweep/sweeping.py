"""The sweep itself, and the inventory of what it found."""

from collections import Counter
from collections.abc import Callable, Iterator
from contextlib import closing
from dataclasses import dataclass
from datetime import tzinfo
from itertools import groupby

from steward.golden.desk_labels import labels_of
from steward.golden.sets import GoldenSet
from steward.golden.sweep.entries import Author, EntryBuilder
from steward.golden.sweep.index import Index, Swept
from steward.golden.sweep.sources import Files, Server
from steward.runtime.home import Home, HostedDesk

Progress = Callable[[int, int], None]
"""Told how many are done, and of how many."""

UNDATED = "undated"
_COMMIT_EVERY = 200


@dataclass(slots=True)
class SweepCounts:
    new: int = 0
    swept_before: int = 0
    copies: int = 0
    left_out: int = 0
    """By Gmail's labels: drafts, chats and spam."""
    missed: int = 0
    """The server or the disk did not give them."""


def sweep(
    home: Home, hosted: HostedDesk, source: Files | Server, progress: Progress
) -> SweepCounts:
    """However it is stopped, the next one goes on from there."""
    tally, noter = SweepCounts(), EntryBuilder(home, hosted)
    with closing(source):
        spots = list(source.spots())
        with Index(GoldenSet.of(home.path, hosted.name)) as index:
            index.begin(source.name)
            left = [spot for spot in spots if not index.has(spot)]
            done = tally.swept_before = len(spots) - len(left)
            progress(done, len(spots))
            for _, box in groupby(left, key=lambda spot: spot.box):
                for found in source.openings(list(box)):
                    if found.opening is None:
                        tally.missed += 1
                    else:
                        entry = noter.note(found.opening, in_sent=found.is_sent)
                        is_new = index.add(found.spot, entry)
                        tally.new += is_new
                        tally.copies += entry is not None and not is_new
                        tally.left_out += entry is None
                    done += 1
                    if done % _COMMIT_EVERY == 0:
                        index.commit()
                    progress(done, len(spots))
            index.finish(source.name, {(spot.box, spot.stamp) for spot in spots})
    return tally


class Sorter:
    """Gives swept mail its year and sender type, by the records as they are now."""

    def __init__(self, home: Home, hosted: HostedDesk, index: Index) -> None:
        self._zone: tzinfo = home.zone
        self._now, self._labels = home.now(), labels_of(hosted)
        first = {who: at.astimezone(home.zone).date() for who, at in index.first_mails().items()}
        self.roles = self._labels.senders(first)

    @property
    def types(self) -> tuple[str, ...]:
        people = map(self._labels.name_of, self._labels.roles)
        return (*people, Author.MACHINE.value, Author.OURS.value, Author.UNREADABLE.value)

    def year(self, mail: Swept) -> str:
        return str(mail.at.astimezone(self._zone).year) if mail.at else UNDATED

    def role(self, mail: Swept) -> str:
        return self.roles.of(mail.sender, (mail.at or self._now).astimezone(self._zone).date())

    def type(self, mail: Swept) -> str:
        if mail.author is not Author.PERSON:
            return (Author.OURS if mail.author is Author.STEWARD else mail.author).value
        return self._labels.name_of(self.role(mail))


def inventory(home: Home, hosted: HostedDesk, index: Index) -> Iterator[dict[str, str | int]]:
    """A row for each year, and one for them all."""
    sorter = Sorter(home, hosted, index)
    years: dict[str, Counter[str]] = {}
    for mail in index.mails():
        years.setdefault(sorter.year(mail), Counter())[sorter.type(mail)] += 1
    for year, counts in [*sorted(years.items()), ("all", sum(years.values(), Counter[str]()))]:
        yield {"year": year, **{kind: counts[kind] for kind in sorter.types}, "all": counts.total()}
