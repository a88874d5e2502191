from concurrent.futures import ThreadPoolExecutor

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from steward.judge.classifier import Bars, classify, scorer
from steward.judge.local import SHIPPED_WEIGHTS
from steward.judge.sharing import MOST_CLAUSES
from steward.judge.text import MOST_READ, clauses
from steward.judge.verdicts import Intent, Role
from steward.judge.weights import Weights

STRANGER, TENANT, VENDOR, TEAM = Role
CHAT = (
    "Hi Dana, I hope you had a lovely summer. We spent most of ours at the lake with the cousins. "
    "The kids learned to sail and I read six novels. School started last week, so the mornings are "
    "busy again. My mother says hello, she still talks about the cookout. Thanks again for the "
    "tomatoes, they were delicious. The new flowers by the entrance look wonderful too. Work has "
    "been good, and I may be promoted in the spring. We are thinking of Portugal for next year. "
)
PLAIN = [
    (STRANGER, "Hi, is the two bedroom still available? How much is the rent?", Intent.LEAD),
    (TENANT, "The kitchen sink is clogged and the faucet leaks.", Intent.MAINTENANCE),
    (TENANT, "My lease ends soon. What are my options to renew?", Intent.RENEWAL),
    (TENANT, "How much do I owe?", Intent.BALANCE),
    (TENANT, "Can I keep a kayak in the bike room?", Intent.RESIDENT_QUESTION),
    (VENDOR, "Invoice 2231 for $340.00 is attached, due April 1.", Intent.VENDOR),
    (TENANT, "Attached is the signed form you asked for.", Intent.DOCUMENT),
    (TEAM, "Dana, I'm out Friday, the keys are in the drawer.", Intent.STAFF),
    (STRANGER, "Rank first on search engines. Click here for a free trial!", Intent.JUNK),
    (TENANT, "Thanks so much, have a great weekend!", Intent.REMARK),
]


def asked(judge, text, role=TENANT):
    return {request.intent: request.text for request in judge.intent("", text, role).requests}


@pytest.mark.parametrize(("role", "text", "intent"), PLAIN)
def test_a_plain_mail_of_each_kind(either_judge, role, text, intent):
    assert either_judge.intent("", text, role).intent is intent


@pytest.mark.parametrize(
    ("role", "text", "intents"),
    [
        (STRANGER, "The toilet in my apartment is overflowing.", [Intent.MAINTENANCE]),
        (STRANGER, "This is Omar Diaz in 2A. How much do I owe?", [Intent.BALANCE]),
        (TENANT, "My cousin wants to rent here. Any one bedrooms available?", [Intent.LEAD]),
        (TENANT, "You have won! Click here to claim your free prize.", []),
    ],
)
def test_plain_words_outweigh_the_senders_role(judge, role, text, intents):
    assert list(asked(judge, text, role)) == intents


@pytest.mark.parametrize(
    ("role", "text"),
    [
        (TENANT, "The dishwasher works perfectly now, thank you."),
        (TENANT, "Just sent this month's rent."),
        (TENANT, CHAT),
        (STRANGER, "Hi, I'm Ada. Can I book a table for Tuesday at 7?"),
        (STRANGER, "The installer is broken since the last release. Has anyone got a patch?"),
    ],
)
def test_the_words_of_a_request_are_not_a_request(judge, role, text):
    assert asked(judge, text, role) == {}


def test_two_requests_each_get_their_own_sentences(judge):
    assert asked(judge, "the tap drips, and what's my balance?") == {
        Intent.MAINTENANCE: "the tap drips,",
        Intent.BALANCE: "and what's my balance?",
    }
    text = "The oven won't heat. It began on Monday. Also, what are my options to renew my lease?"
    assert asked(judge, text) == {
        Intent.MAINTENANCE: "The oven won't heat. It began on Monday.",
        Intent.RENEWAL: "Also, what are my options to renew my lease?",
    }


def test_a_request_that_is_set_apart_keeps_its_lead_in(judge):
    repair = "The bathroom fan has stopped turning."
    question = "My brother visits next week. Where can guests park?"
    assert asked(judge, f"{repair}\n\n{question}") == {
        Intent.MAINTENANCE: repair,
        Intent.RESIDENT_QUESTION: question,
    }


def test_doubt_between_kinds_of_no_reply_mail_is_no_abstention():
    shares = {Intent.REMARK: 0.5, Intent.DOCUMENT: 0.4, Intent.MAINTENANCE: 0.1}
    chances = np.array([shares.get(intent, 0) for intent in Intent])
    judgement = classify("", "Here you go", TENANT, lambda *_: chances, Bars(0.8, 0.8, 1, 1))
    assert (judgement.intent, judgement.is_sure) == (Intent.REMARK, True)


@pytest.mark.parametrize(
    ("role", "text", "intent"),
    [
        (TENANT, "I paid my rent, so please fix the tap", Intent.MAINTENANCE),
        (TENANT, "How are you? The toilet is leaking. Can someone come today?", Intent.MAINTENANCE),
        (TENANT, "Thanks for fixing the heater. How much do I owe?", Intent.BALANCE),
        (STRANGER, "Is the studio available? Are cats ok? What is the deposit?", Intent.LEAD),
    ],
)
def test_context_is_no_second_request(judge, role, text, intent):
    assert asked(judge, text, role) == {intent: text}


@pytest.mark.parametrize(
    ("request_", "intent"),
    [
        ("The bathroom faucet is leaking and needs to be fixed.", Intent.MAINTENANCE),
        ("Could you tell me what my balance is?", Intent.BALANCE),
    ],
)
def test_a_request_buried_in_chat_is_found(judge, request_, intent):
    assert list(asked(judge, f"{CHAT * 2}{request_} {CHAT}")) == [intent]


def test_the_subject_alone_can_be_the_request(judge):
    [request] = judge.intent("Toilet is leaking", "", TENANT).requests
    assert (request.intent, request.text) == (Intent.MAINTENANCE, "Toilet is leaking")


def test_an_abstention_still_shows_its_leaning():
    score = scorer(Weights.load(SHIPPED_WEIGHTS), None)
    judgement = classify("", "How much do I owe?", TENANT, score, Bars(2, 2, 2, 2))
    assert (judgement.intent, judgement.is_sure, judgement.requests) == (Intent.UNCLEAR, False, ())
    assert max(judgement.scores, key=judgement.scores.get) is Intent.BALANCE


@settings(max_examples=40)
@given(subject=st.text(), text=st.text(st.characters()), role=st.sampled_from(Role))
def test_any_text_gets_a_whole_judgement(judge, subject, text, role):
    judgement = judge.intent(subject, text + "\ud800\0", role)
    assert set(judgement.scores) == set(Intent)
    assert sum(judgement.scores.values()) == pytest.approx(1, abs=1e-4)
    assert judgement.is_sure or judgement.intent is Intent.UNCLEAR
    assert [each.intent for each in judgement.requests[:1]] in ([], [judgement.intent])


@pytest.mark.parametrize("unit", ["a", " ", "\n", "a@", ", and ", "Is tap {} broken? ", "ﷺ"])
def test_the_work_on_a_huge_mail_is_bounded(unit):
    read, score = [], scorer(Weights.load(SHIPPED_WEIGHTS), None)

    def counting(text, role):
        read.append(text)
        return score(text, role)

    huge = "".join(unit.format(n) for n in range(1_000_000 // len(unit)))
    classify(huge, huge, TENANT, counting, Bars(0, 0, 0, 0))
    assert len(read) <= 1 + MOST_CLAUSES
    assert sum(map(len, read)) < 3 * MOST_READ


def test_threads_get_the_same_judgements(judge):
    def judged(mail):
        return judge.intent("", mail[1], mail[0])

    with ThreadPoolExecutor(4) as pool:
        assert list(pool.map(judged, PLAIN * 2)) == [judged(mail) for mail in PLAIN] * 2


def test_a_title_or_a_wrapped_line_ends_no_clause():
    text = (
        "Mr. Diaz in apt. 4 says that the radiator in his back bedroom has\nstopped. Can you come?"
    )
    assert clauses(text) == [
        text.replace("\n", " ").removesuffix(" Can you come?"),
        "Can you come?",
    ]


@pytest.mark.parametrize(
    ("text", "is_danger"),
    [
        ("My husband collapsed in the kitchen and I can't wake him up", True),
        ("There are flames coming out of the window below mine", True),
        ("A man with a knife is trying to get into my apartment", True),
        ("The smoke alarm needs a new battery", False),
        ("The kitchen sink is clogged", False),
        ("My husband broke his wrist last month, so thanks for carrying the boxes", False),
    ],
)
def test_present_danger_is_flagged(judge, text, is_danger):
    assert judge.intent("", text, TENANT).may_be_danger is is_danger
