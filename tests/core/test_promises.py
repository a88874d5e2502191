import pytest

from steward.core import stored
from steward.core.desk import Decision
from steward.core.replies import Grounds, Reply, reply
from steward.core.tokens import new_token, tokens_in
from steward.desks.budget.questions.lookup import Looked
from steward.mail.document import paragraph


def test_a_reply_cannot_be_built_without_grounds_or_words():
    with pytest.raises(TypeError):
        Reply(None, "Hello", (paragraph("Got it."),))
    with pytest.raises(ValueError, match="say something"):
        reply(Grounds.FACT, "Hello")
    with pytest.raises(ValueError, match="say something"):
        reply(Grounds.FACT, "Hello", paragraph(" "))


def test_a_silence_cannot_be_decided_without_a_reason():
    with pytest.raises(ValueError, match="reason"):
        Decision("thanks", " ")


def test_tokens_differ_and_are_found_in_any_case():
    tokens = [new_token() for _ in range(500)]
    assert len(set(tokens)) == 500
    assert tokens_in(f"{' '.join(tokens).upper()} regardless 2345678923") == tokens


def test_state_from_a_newer_format_is_not_misread():
    with pytest.raises(ValueError, match="format 99"):
        stored.load(stored.dump(Looked()) | {"format": 99}, [Looked])
