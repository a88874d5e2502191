"""Sorts a colleague's reply to an escalation into what is for the asker and what is not."""

from collections.abc import Sequence
from dataclasses import replace

from steward.core.escalations import Closed, Open, OwnerReplyKind, OwnerWrote, Referral, Relaying
from steward.core.escalations.states import OwnerMessage
from steward.core.reading import joined
from steward.desks.property import phrases
from steward.desks.property.property_mail import PropertyMail
from steward.desks.property.reading import acts, references
from steward.desks.property.reading.acts import PropertyAct
from steward.desks.property.reading.staff import calls_us, names_sending, verdict_on_sending
from steward.desks.property.staff.messages import addressees, files_of
from steward.language.consent import Verdict
from steward.language.spans import Span
from steward.language.thanks import is_courtesy

_A_FEW = 6
"""Words. Small talk that is longer could be an answer that was misread, so it is mentioned."""


def is_for_the_asker(act: PropertyAct, asked: Referral, letter: PropertyMail) -> bool:
    if not isinstance(act, acts.PassOn):
        return isinstance(act, acts.Answer)
    name = references.name_in(act.who)
    to = addressees(act.who, letter, asked.origin)
    return to == [asked.origin] or (
        not to and bool(name) and name <= references.name_in(asked.name)
    )


def verdict_of(letter: PropertyMail) -> Verdict | None:
    """On words that wait to be sent. Dictating others is no answer to that."""
    if any(act.is_dictated for act in letter.reading.each(acts.PassOn)):
        return None
    return verdict_on_sending(letter.words, letter.people, letter.reader.read)


def what_the_owner_wrote(
    state: Open | Relaying | Closed, letter: PropertyMail, carried_out: Sequence[PropertyAct]
) -> OwnerWrote | None:
    """None if it only gives orders."""
    reading, asked = letter.reading, state.referral
    left = [act for act in (*reading.acts, *reading.held) if act not in carried_out]
    theirs = [act for act in left if is_for_the_asker(act, asked, letter)]
    if any(isinstance(act, acts.Answer) for act in theirs):
        theirs += [act for act in left if isinstance(act, acts.Yes | acts.No)]
    ours = [act for act in left if isinstance(act, acts.Aside | acts.Mine)]
    unsure = [*reading.unread, *(act.span for act in left if act not in (*theirs, *ours))]
    people = {*letter.people, *references.name_in(asked.name)}
    chat = {span: span.of(reading.text) for span in reading.small_talk}
    polite = [s for s, words in chat.items() if is_courtesy(words, people) and not calls_us(words)]
    wordy = [s for s, words in chat.items() if s not in polite and len(words.split()) > _A_FEW]
    if carried_out and not theirs and not reading.has(acts.Mine):
        return None
    is_plain = not unsure or _is_a_bare_answer(left, letter)
    if theirs or unsure:
        is_sure = is_plain and not any(_is_doubtful(act) for act in theirs)
        meaning = OwnerReplyKind.ANSWER if is_sure else OwnerReplyKind.DOUBTFUL
        text = _words_for_them(theirs, unsure, polite, reading.text)
    elif any(isinstance(act, acts.Mine) for act in ours):
        meaning, text = OwnerReplyKind.NOTE, letter.words
    else:
        meaning, text = (
            OwnerReplyKind.DOUBTFUL if ours or wordy else OwnerReplyKind.NOTHING,
            letter.words,
        )
    answers = [act for act in theirs if isinstance(act, acts.Answer)]
    message = OwnerMessage(
        letter.origin,
        text or letter.words,
        files_of(letter),
        letter.written_at,
        is_indirect=any(act.is_indirect for act in answers),
        is_put_off=any(act.is_put_off for act in answers),
        gist=_words_for_them(theirs, (), (), reading.text),
    )
    kept_back = joined([*(act.span for act in ours), *wordy], reading.text)
    wrote = OwnerWrote(
        message,
        meaning,
        kept_back=tuple(span.of(reading.text) for span in kept_back),
        may_teach=not (message.is_indirect or reading.has(acts.Policy)),
    )
    is_waiting = asked.draft or (not isinstance(state, Relaying) and state.doubtful)
    if is_waiting or (names_sending(letter.words) and len(letter.words.split()) <= _A_FEW):
        return replace(wrote, verdict=verdict_of(letter), says_send=names_sending(letter.words))
    return wrote


def _is_a_bare_answer(left: Sequence[PropertyAct], letter: PropertyMail) -> bool:
    """ "Yes" and "No" answer the asker. "OK" may only say that the question was seen."""
    is_alone = len(left) == 1 and not letter.reading.unread and left[0].confidence == 1
    return is_alone and (
        isinstance(left[0], acts.No) or (isinstance(left[0], acts.Yes) and not left[0].is_a_nod)
    )


def _is_doubtful(act: PropertyAct) -> bool:
    is_empty = isinstance(act, acts.PassOn) and not act.message
    return is_empty or (isinstance(act, acts.Answer | acts.PassOn) and act.is_doubtful)


def _words_for_them(
    theirs: Sequence[PropertyAct], unsure: Sequence[Span], polite: Sequence[Span], text: str
) -> str:
    told = {act.span: act.message for act in theirs if isinstance(act, acts.PassOn) and act.message}
    spans = [*(act.span for act in theirs if act.span not in told), *unsure]
    own = {span: span.of(text) for span in joined([*spans, *(() if told else polite)], text)}
    passages = (words for _, words in sorted((own | told).items()))
    return "\n".join(phrases.opening(words.strip(" ,;")) for words in passages)
