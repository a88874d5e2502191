"""`steward why`."""

from collections.abc import Iterator

from steward.cli.output import indented, say
from steward.core.late_mail import LATE
from steward.core.unread_parts import clauses_in
from steward.runtime.history import Story, find_mails, story_of
from steward.runtime.home import Home
from steward.runtime.outcomes import letter
from steward.store import outbox
from steward.store.database import Row


def explain(home: Home, message_id: str) -> None:
    stories = (story_of(home, mail) for mail in find_mails(home, message_id))
    say("\n\n".join("\n".join(_tell(story, home)) for story in stories))


def _tell(story: Story, home: Home) -> Iterator[str]:
    mail = story.mail
    received = f"{mail.received_at.astimezone(home.zone):%Y-%m-%d %H:%M}"
    yield f"Mail {mail.id} to {mail.desk} ({mail.mode}), received {received}"
    if mail.received_at - mail.arrival >= LATE:
        yield f"The mail server had it since {mail.arrival.astimezone(home.zone):%Y-%m-%d %H:%M}."
    yield f"From: {mail.sender or '(no single address)'}"
    yield f"Subject: {mail.subject}"
    if story.is_erased:
        yield "Its text has been erased, after `keep_mail_days` or by `steward forget`."
    if not story.decisions:
        yield f"Not decided yet: it is {mail.status}. {mail.error or ''}".rstrip()
    for decision in story.decisions:
        yield from _decision(decision, story.is_erased)
    if story.turns:
        yield "\nSteps:"
        yield from (f"    {t.kind} {t.token}, {t.state}: {t.reason}" for t in story.turns)
    for effect in story.effects:
        yield from _effect(effect, story.grounds.get(effect.id))
    if story.decisions and not story.effects:
        yield "\nNothing was sent or changed."


def _decision(decision: Row, is_erased: bool) -> Iterator[str]:
    if evidence := decision.evidence:
        if not is_erased:
            yield f"\nRead:\n{indented(evidence['words'] or '(nothing)')}"
        if clauses := clauses_in(evidence):
            yield f"\nUnderstood as follows. {evidence['reader']}"
            yield from (f"    {label}: {' '.join(words.split())}" for words, label in clauses)
        yield "\nFound:"
        yield f"    {'Verified' if evidence['verified'] else 'Not verified'}. {evidence['proof']}"
        yield from (f"    {found['rule']}: {found['reason']}" for found in evidence["findings"])
    yield f"\nDecided: {decision.intent} (confidence {decision.confidence:.2f})"
    yield f"    {decision.reason}"
    if decision.scope:
        yield f"    Scope: {', '.join(decision.scope)}. Primary: {decision.primary_envelope}."


def _effect(effect: outbox.Effect, grounds: str | None) -> Iterator[str]:
    status = outbox.status_of(effect)
    trouble = f" {effect.error}" if effect.error else ""
    if effect.kind == outbox.EffectKind.MAIL:
        mail = letter(effect)
        status = "not sent, in shadow mode" if status == "shadow" else status
        yield f"\nMail to {', '.join(mail.to)} ({status}).{trouble}"
        yield f"Grounds: {grounds}."
        yield indented(f"Subject: {mail.subject}\n\n{mail.text}")
    elif effect.status != outbox.EffectStatus.DONE:
        yield f"\n{effect.payload['type']}: {effect.status}.{trouble}"
