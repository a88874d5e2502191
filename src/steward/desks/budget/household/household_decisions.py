"""Decides what follows from a mail's changes to the household, and its answers about them."""

from collections.abc import Sequence
from dataclasses import fields, replace

from steward.core.desk import Decision
from steward.core.grounds import LookedUp
from steward.core.matters import Matter, Start, Tell
from steward.core.readbacks import Answered, ReadBacks, Withdrawn, is_granted
from steward.core.reading import Act
from steward.desks.budget.acts import Agree, AskUpdate, File, Name, Refuse, Transfer, Undo, Wish
from steward.desks.budget.fix import requesting
from steward.desks.budget.fix.notices import unchanged
from steward.desks.budget.household.states import (
    HOUSEHOLD,
    HOUSEHOLD_READ_BACK,
    Edited,
    HouseholdProposal,
    Incomplete,
    Preparing,
    TakenBack,
)
from steward.desks.budget.intents import Intent
from steward.desks.budget.owner_mail import OwnerMail
from steward.desks.budget.requests import Doubt, Want
from steward.desks.budget.updates import Update, UpdateKind
from steward.desks.budget.verdicts import ANSWERS, verdict_among
from steward.language.consent import Verdict

_WITH_AN_AMOUNT = (UpdateKind.CASH, UpdateKind.BILL, UpdateKind.CREATE)


def requested(mail: OwnerMail, acts: Sequence[Act]) -> Decision | None:
    """A request changes nothing by itself."""
    asked = [act for act in acts if isinstance(act, AskUpdate)]
    if not asked:
        return None
    new_names = {act.update.name for act in asked}
    moves = [
        act
        for act in acts
        if isinstance(act, Transfer)
        and any(end.name.envelope in new_names - {None} for end in act.takers)
    ]
    refusals = [act for act in acts if isinstance(act, Refuse) and act.span > asked[-1].span]
    if not mail.answered and any(act.calls_off for act in refusals):
        answer = mail.origin.answer(unchanged(LookedUp(asked[0]), "You took that back."))
        taken = [*asked, *moves, *refusals]
        return Decision(Intent.HOUSEHOLD, "It takes its own request back.", [answer], taken=taken)
    then = tuple(map(requesting.request_of, requesting.grouped(moves)))
    return _preparing(
        Preparing(_joined([act.update for act in asked]), mail.origin, then), [*asked, *moves]
    )


def answered(
    mail: OwnerMail, matter: Matter, acts: Sequence[Act], read_backs: ReadBacks[HouseholdProposal]
) -> Decision | None:
    """None if the mail is about something else."""
    answers = [act for act in (*acts, *mail.reading.held) if isinstance(act, ANSWERS)]
    if matter.kind == HOUSEHOLD_READ_BACK:
        return _to_a_read_back(mail, matter, read_backs.proposal_in(matter.state), acts, answers)
    if isinstance(matter.state, Incomplete):
        return _to_a_question(mail, matter.state, acts, answers)
    undos = [act for act in answers if isinstance(act, Undo | Refuse)]
    if not (isinstance(matter.state, Edited) and undos):
        return None
    if all(isinstance(act, Undo) and act.is_plain and act in acts for act in undos):
        undo = Tell(matter.id, TakenBack(mail.origin))
        return Decision("undo", "It takes a change to the household back.", [undo], taken=answers)
    how = mail.origin.answer(
        unchanged(LookedUp(matter.state), 'To take that change back, reply with just "undo".')
    )
    return Decision(Verdict.UNCLEAR, "It may want the change undone.", [how], 0.5, taken=answers)


def _joined(updates: Sequence[Update]) -> tuple[Update, ...]:
    """One request may run over two clauses, as in "Add a Pets envelope. It needs $40 a month"."""
    found: list[Update] = []
    for update in updates:
        names_nothing = not (update.envelope or update.doubt or update.name)
        if found and names_nothing and update.kind is found[-1].kind is not UpdateKind.CASH:
            update = _laid_over(update, found.pop())
        found.append(update)
    return tuple(found)


def _to_a_read_back(
    mail: OwnerMail,
    matter: Matter,
    proposal: HouseholdProposal,
    acts: Sequence[Act],
    answers: Sequence[Act],
) -> Decision | None:
    verdict, taken = verdict_among(answers, acts), list(answers)
    if not is_granted(matter.state):
        updates, correcting = _corrected(proposal.updates, acts, verdict)
        taken += correcting
        if updates != proposal.updates:
            anew = _preparing(
                Preparing(updates, mail.origin, proposal.then, proposal.is_an_estimate), taken
            )
            return replace(anew, actions=[Tell(matter.id, Withdrawn()), *anew.actions])
    if not (taken or (mail.reading.unread and not acts)):
        return None
    told = Tell(matter.id, Answered(mail.origin, verdict))
    reason = f"It answers a read-back, and its answer is: {verdict}."
    return Decision(verdict, reason, [told], taken=taken)


def _to_a_question(
    mail: OwnerMail, state: Incomplete, acts: Sequence[Act], answers: Sequence[Act]
) -> Decision | None:
    updates, correcting = _corrected(state.updates, acts, Verdict.UNCLEAR)
    taken = [*answers, *correcting]
    if not correcting and verdict_among(answers, acts) is Verdict.NO:
        dropped = mail.origin.answer(unchanged(LookedUp(state), "I have dropped that."))
        return Decision("cancel", "It calls its request off.", [dropped], taken=taken)
    anew = Preparing(updates, mail.origin, state.then, state.is_an_estimate)
    return _preparing(anew, taken) if taken else None


def _corrected(
    earlier: Sequence[Update], acts: Sequence[Act], verdict: Verdict
) -> tuple[tuple[Update, ...], list[Act]]:
    """The updates as a reply leaves them, and its acts that went into them.

    Beside a yes or a no, a further update is a request of its own. Otherwise it joins the others.
    """
    updates, taken = list(earlier), []
    for act in acts:
        lacking = [at for at, one in enumerate(updates) if not one.is_whole]
        at_hand = lacking[:1] or [0] * (len(updates) == 1)
        if isinstance(act, AskUpdate):
            new = act.update
            meant = [at for at, one in enumerate(updates) if _is_about_the_same(new, one, verdict)]
            meant = meant or [at for at in at_hand if _completes(new, updates[at], verdict)]
            if meant:
                updates[meant[-1]] = _laid_over(new, updates[meant[-1]])
            elif verdict is Verdict.UNCLEAR:
                updates.append(new)
            else:
                continue
        elif at_hand and (values := _values_in(act, updates[at_hand[0]])):
            updates[at_hand[0]] = _laid_over(values, updates[at_hand[0]])
        else:
            continue
        taken.append(act)
    return tuple(updates), taken


def _is_about_the_same(new: Update, old: Update, verdict: Verdict) -> bool:
    if new.kind is not old.kind or (new.kind is UpdateKind.CASH and verdict is Verdict.YES):
        return False
    return new.name == old.name if new.kind is UpdateKind.CREATE else new.envelope == old.envelope


def _completes(new: Update, old: Update, verdict: Verdict) -> bool:
    """As in "no, it was $25 in cash", which leaves the envelope as it was."""
    if new.kind in (UpdateKind.BILL, UpdateKind.RENAME) and old.kind is UpdateKind.CREATE:
        return new.lacks_an_envelope
    return new.kind is old.kind and (verdict is Verdict.NO or not (new.is_whole and old.is_whole))


def _values_in(act: Act, update: Update) -> Update | None:
    """A bare envelope or amount reads as a part of a move, of a filing or of a rule."""
    if isinstance(act, Wish) and act.payees:
        return None
    if isinstance(act, File | Wish) and len(act.split.parts) == 1 and not act.items.ids:
        part = act.split.parts[0]
        name, amount = Name(part.category, (part.category,)) if part.category else None, part.amount
    else:
        said = act.repeats if isinstance(act, Agree) else act
        if not isinstance(said, Transfer) or said.want is not Want.MOVE:
            return None
        ends, amount = (*said.takers, *said.givers), said.total.money if said.total else None
        is_a_move = len(ends) > 1 or (ends and amount and update.is_whole and said is act)
        if is_a_move:
            return None
        name = ends[0].name if ends else None
        if update.doubt and said.option in range(len(update.doubt.candidates)):
            name = Name(update.doubt.typed, (update.doubt.candidates[said.option or 0],))
    if update.kind in (UpdateKind.CREATE, UpdateKind.QUIET, UpdateKind.WAKE):
        name = None
    amount = amount if update.kind in _WITH_AN_AMOUNT else None
    if not (name or amount):
        return None
    doubt = Doubt(name.typed, name.candidates) if name and not name.envelope else None
    return Update(update.kind, name.envelope if name else None, doubt, amount=amount)


def _laid_over(new: Update, old: Update) -> Update:
    given = {field.name: getattr(new, field.name) for field in fields(Update)[1:]}
    if new.envelope or new.doubt:
        old = replace(old, envelope=None, doubt=None)
    if new.amount is not None or new.rise is not None:
        old = replace(old, amount=None, rise=None, share=None)
    if new.day or new.due_day:
        old = replace(old, unclear_day=None)
    return replace(old, **{name: value for name, value in given.items() if value is not None})


def _preparing(state: Preparing, taken: Sequence[Act]) -> Decision:
    start = Start(HOUSEHOLD, state)
    scope = tuple(dict.fromkeys(one.envelope for one in state.updates if one.envelope))
    confidence = min((act.confidence for act in taken), default=0.5)
    reason = "It asks for a change to the household, which is read back."
    return Decision(
        Intent.HOUSEHOLD, reason, [start], confidence, scope, next(iter(scope), None), taken=taken
    )
