"""Reads the team's replies to a draft's notice and to an offer of a mode, by exact forms."""

import re
from collections.abc import Collection

from steward.core.desk import Decision, Incoming
from steward.core.drafts.edits import real_edits
from steward.core.drafts.lanes import MODE_OFFER
from steward.core.drafts.states import DRAFT, Approve, Reject, Unclear, Waiting
from steward.core.errors import BadInput
from steward.core.matters import Matter, Tell
from steward.core.readbacks import Answered
from steward.core.replies import Origin
from steward.core.settings import DeskSettings
from steward.core.threads import candidates
from steward.language.consent import Verdict, exact_verdict

_REPLACE = re.compile(
    r"^[ \t]*replace(?: mail)?[ \t]*(\d{1,3})?[ \t]*:", re.IGNORECASE | re.MULTILINE
)
_REJECT = re.compile(
    r"\s*reject(?:ed)?\b[\s:,.!]*(?:(?:it )?was (\w[\w ]*?)[.!]?\s*$)?", re.IGNORECASE
)


def answer_in_review(incoming: Incoming, settings: DeskSettings) -> Decision | None:
    """Decides a colleague's verified reply about a draft or a mode, or else returns None."""
    links = [link for link in candidates(incoming.links) if link.saw_our_mail]
    if len(links) != 1 or (matter := links[0].matter).kind not in (DRAFT, MODE_OFFER):
        return None
    words, origin = incoming.mail.words, incoming.origin
    people = f"{incoming.mail.sender_name} {settings.name_of(origin.sender)}".lower().split()
    # What cannot be read might take back what can.
    verdict = (not incoming.mail.unread and exact_verdict(words, people)) or Verdict.UNCLEAR
    if matter.kind == MODE_OFFER:
        answered = Tell(matter.id, Answered(origin, verdict))
        return Decision(verdict, "It answers an offer to change a mode.", [answered])
    event = _event(matter, words, verdict, origin, settings.intents)
    intent = {Approve: Verdict.YES, Reject: Verdict.NO}.get(type(event), Verdict.UNCLEAR)
    return Decision(intent, f"It answers draft {matter.id}.", [Tell(matter.id, event)])


def _event(
    draft: Matter, words: str, verdict: Verdict, origin: Origin, intents: Collection[str]
) -> Approve | Reject | Unclear:
    if verdict is Verdict.YES:
        return Approve(origin.sender, origin=origin)
    if verdict is Verdict.NO:
        return Reject(origin.sender, origin=origin)
    if rejection := _REJECT.fullmatch(words):
        was = rejection[1] and "_".join(rejection[1].lower().split())
        if was is None or was in intents:
            return Reject(origin.sender, was, origin)
        return Unclear(origin, f'After "was", name one of: {", ".join(intents)}.')
    if not _REPLACE.match(words.lstrip()):
        return Unclear(origin)
    _, *parts = _REPLACE.split(words.lstrip())
    if not isinstance(state := draft.state, Waiting):
        return Unclear(origin)
    places = [int(number) - 1 if number else state.reply for number in parts[::2]]
    if None in places or len(set(places)) < len(places):
        return Unclear(origin, "I cannot tell which mail those words are for.")
    texts = {
        at: text.strip() for at, text in zip(places, parts[1::2], strict=True) if at is not None
    }
    try:
        return Approve(origin.sender, real_edits(state, texts), origin)
    except BadInput as error:
        return Unclear(origin, str(error))
