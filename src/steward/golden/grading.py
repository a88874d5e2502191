"""The cases that wait for a person, and that person's verdicts."""

import re
from collections import Counter
from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from datetime import datetime, timedelta

from steward.core.errors import BadInput
from steward.core.trust_thresholds import ENOUGH
from steward.golden.cases import Case, Earlier, Side, SyntheticMail
from steward.golden.desk_labels import labels_of
from steward.golden.labels import Action, Label, LabelSource, Round, truth_of
from steward.golden.records import snapshot
from steward.golden.roles import TEAM
from steward.golden.sets import GoldenSet
from steward.golden.synthetic_mail import raw_of
from steward.mail import Unreadable, identify, read
from steward.runtime.home import Home, HostedDesk
from steward.runtime.settings import suggestion

_LONGEST = 20_000
_ADDRESS = re.compile(r"[\w.+'-]+@[\w-]+(?:\.[\w-]+)+", re.ASCII)
_APART = timedelta(minutes=10)
_MADE_UP_SENDER = "someone@made-up.example"


@dataclass(frozen=True, slots=True)
class UngradedCase:
    """`intent` and `action` are what a thumbs up would say."""

    case: Case
    labels: tuple[Label, ...] = ()
    intent: str | None = None
    action: Action | None = None
    why: str = ""
    is_contested: bool = False
    counts: bool = False

    @property
    def is_needed(self) -> bool:
        return self.is_contested or not self.counts


@dataclass(frozen=True, slots=True)
class ShownCase:
    sender: str
    subject: str
    at: datetime
    words: str
    side: Side = Side.INBOUND
    attachments: tuple[str, ...] = ()
    thread: tuple["ShownCase", ...] = ()


def latest(labels: Iterable[Label]) -> tuple[Label, ...]:
    """Each labeller's last word."""
    return tuple({(o.source, o.by): o for o in labels if o.round is not Round.BLIND}.values())


def queue(golden: GoldenSet) -> list[UngradedCase]:
    """Contested cases, then those that no gate counts yet, then the rest.

    Among equals the intents take turns, the one with least evidence first. Within an intent the
    order is that of the ids, which are hashes, so whoever stops early has graded a fair sample.
    """
    labels, waiting = golden.labels(), []
    evidence: Counter[str | None] = Counter()
    for case in sorted(golden.cases(), key=lambda case: case.id):
        truth = truth_of(labels.get(case.id, ()))
        evidence[truth.intent] += truth.counts and not case.taught
        if not truth.is_final:
            waiting.append(_waiting(case, labels.get(case.id, ())))
    ranked = []
    for one in sorted(waiting, key=_rank):
        ranked.append(((_rank(one), evidence[one.intent]), _explained(one, evidence[one.intent])))
        evidence[one.intent] += 1
    return [one for _, one in sorted(ranked, key=lambda pair: pair[0])]


def as_waiting(golden: GoldenSet, case_id: str) -> UngradedCase:
    """Any one case, graded or not."""
    return _waiting(find_case(golden, case_id), golden.labels().get(case_id, ()))


def shown(golden: GoldenSet, case: Case, address: str) -> ShownCase:
    """`address` is the desk's."""
    thread = tuple(replace(_shown(golden, one, address), side=one.side) for one in case.thread)
    return replace(_shown(golden, case, address), thread=thread)


def record_verdict(
    home: Home,
    desk: str,
    case_id: str,
    intent: str,
    action: Action,
    *,
    role: str | None = None,
    note: str = "",
    blind: bool = False,
    by: str = "",
) -> None:
    """It replaces an earlier verdict, unless it is `blind`: that one only measures agreement."""
    hosted, golden = home.hosted(desk), GoldenSet.of(home.path, desk)
    case = find_case(golden, case_id)
    _check_intent(hosted, intent, golden.labels().get(case.id, ()))
    if role is not None and role != case.role:
        labels_of(hosted).check_role(role)
        golden.add_cases([case.model_copy(update={"role": role})])
    verdict = Label(
        case=case.id,
        source=LabelSource.PERSON,
        by=by,
        intent=intent,
        action=action,
        round=Round.BLIND if blind else Round.FIRST,
        at=home.now(),
        note=note,
    )
    golden.add_labels([verdict])


def find_case(golden: GoldenSet, case_id: str) -> Case:
    case = next((one for one in golden.cases() if one.id == case_id), None)
    if case is None:
        raise BadInput(f"{golden.path} has no case {case_id}. `steward golden cases` lists them.")
    return case


def make_up(
    home: Home,
    desk: str,
    subject: str,
    texts: Sequence[str],
    role: str,
    intent: str,
    action: Action,
    sender: str | None = None,
) -> Case:
    """Only for an intent of which the real mail holds too few, with the records of today.

    The last of `texts` is the case. Any before it are the sender's earlier mails in its thread.
    """
    hosted, golden = home.hosted(desk), GoldenSet.of(home.path, desk)
    _check_intent(hosted, intent, ())
    labels_of(hosted).check_role(role)
    truths = golden.truths()
    counted = sum(truths[one.id].intent == intent and not one.taught for one in golden.cases())
    if counted >= ENOUGH:
        raise BadInput(f"{intent} has {counted} counted cases, so there is no hole to fill.")
    usual = hosted.desk.settings.operators[0] if role == TEAM else _MADE_UP_SENDER
    sender, now = usual if sender is None else check_address(sender), home.now()
    *earlier, last = (SyntheticMail(sender=sender, subject=subject, text=text) for text in texts)
    thread = (
        Earlier(mail=one, at=now - _APART * (len(earlier) - n)) for n, one in enumerate(earlier)
    )
    records = snapshot(home, hosted)
    name = identify(f"Subject: {role}\n\n{(sender, subject, *texts)!a}".encode()).digest[:12]
    case = Case(
        id=f"made-up-{name}",
        mail=last,
        at=now,
        thread=tuple(thread),
        role=role,
        records=golden.keep_records(records) if records else None,
        stratum="made up",
        made_up=True,
        held_out=True,
    )
    golden.add_cases([case])
    record_verdict(home, desk, case.id, intent, action)
    return case


def check_address(address: str) -> str:
    if not _ADDRESS.fullmatch(address):
        raise BadInput(f"{address!r} is no address. Write one like pat@mail.example.")
    return address.lower()


def _check_intent(hosted: HostedDesk, intent: str, labels: Sequence[Label]) -> None:
    """Steward's own reading may be a rarer intent than those on offer, and may be right."""
    offered = list(labels_of(hosted).offered)
    if intent not in offered and all(intent != one.intent for one in labels):
        hint = suggestion(intent, offered) or f"Choose from: {', '.join(offered)}."
        raise BadInput(f"{hosted.name} has no intent {intent!r}. {hint}")


def _waiting(case: Case, labels: Sequence[Label]) -> UngradedCase:
    """It offers one labeller's whole answer. One's intent with another's action may be nonsense."""
    truth, said = truth_of(labels), latest(labels)
    whole = [one for one in said if one.intent and truth.intent in (None, one.intent)]
    verdicts = [one for one in whole if one.source is LabelSource.PERSON]
    whole = [one for one in verdicts if one.action == truth.action] or verdicts or whole
    # Of equally common answers the first is taken, and that should not be the one under test.
    whole.sort(key=lambda one: one.source is LabelSource.CLASSIFIER)
    answers = Counter((one.intent, one.action) for one in whole)
    intent, action = answers.most_common(1)[0][0] if answers else (None, None)
    return UngradedCase(case, said, intent, action, "", truth.is_contested, truth.counts)


def _rank(one: UngradedCase) -> int:
    return 0 if one.is_contested else 2 if one.counts else 1


def _explained(one: UngradedCase, evidence: int) -> UngradedCase:
    if one.is_contested:
        why = "The labellers disagree."
    elif one.counts:
        why = "It is model-labelled, and counts already."
    elif one.intent == "unclear":
        why = "Steward could not tell what it is."
    elif one.intent and evidence < ENOUGH:
        why = f"A gate needs {ENOUGH} counted cases of {one.intent}."
    else:
        why = "No gate counts it until it is graded."
    return replace(one, why=why)


def _shown(golden: GoldenSet, item: Case | Earlier, address: str) -> ShownCase:
    raw = raw_of(golden, item, address)
    try:
        mail = read(raw)
    except Unreadable as error:
        identity = identify(raw)
        return ShownCase(identity.sender or "", identity.subject, item.at, f"({error})")
    words = mail.text
    if mail.forward:
        words += f"\n\n(Forwarded from {mail.forward.sender or 'someone'}:)\n{mail.forward.text}"
    names = tuple(one.filename or one.content_type for one in mail.attachments)
    return ShownCase(mail.sender or "", mail.subject, item.at, words[:_LONGEST], attachments=names)
