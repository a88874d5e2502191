import pytest

from steward.desks.property.reading.sensitive import (
    SensitiveKind,
    Topic,
    changes_details,
    topics_in,
)
from tests.property.reading.labelled import labelled


@pytest.mark.parametrize(("label", "text"), labelled("topics.txt"))
def test_a_mail_raises_what_its_label_says(label, text):
    if label.startswith("changes"):
        assert changes_details(text) is (label == "changes details")
    elif label == "beside a fault":
        assert topics_in(text, True) == ()
    else:
        assert label in ([topic.name for topic in topics_in(text)] or ["none"])


def test_each_topic_comes_once_with_its_kind_and_sentence():
    text = "Is 2A free? I have a voucher. It is a Section 8 voucher. My lawyer asked."
    assert topics_in(text) == (
        Topic(SensitiveKind.FAIR_HOUSING, "housing vouchers", "I have a voucher."),
        Topic(SensitiveKind.LEGAL, "a legal question", "My lawyer asked."),
    )
