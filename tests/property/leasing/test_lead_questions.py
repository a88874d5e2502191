from datetime import UTC, datetime

import pytest

from steward.desks.property.leasing.questions import About, questions_in

MONDAY = datetime(2026, 3, 2, 9, tzinfo=UTC)
ANSWERED = [
    "What apartments do you have?",
    "Do you have anything for rent?",
    "Anything open for April?",
    "Any 2 bedrooms coming up?",
    "Has the one bedroom been rented yet?",
    "Is the unit you posted on Zillow last week still up for grabs?",
    "Could you help me find an apartment?",
    "What are you asking for it?",
    "How much per month?",
    "What would the monthly rent be?",
    "What's rent?",
    "What does a two bedroom run?",
    "How much are your one bedrooms going for?",
    "When is it available?",
    "What's the move in date?",
    "When does it become available?",
    "Is it too late to get the 2 bed?",
    "Could someone show me around?",
    "Can I set up a time to come see it?",
    "Would it be possible to arrange a viewing?",
    "When could I come take a look?",
    "What are your tour hours?",
    "Do you do showings on weekends?",
    "Are you free Thursday at 2?",
    "Would Friday at 11 work?",
    "Is 3pm ok?",
    "Can we schedule something for this week?",
    "Can I come in tomorrow?",
    "Could you fit me in on Saturday?",
    "Can I book a time?",
    "Could you please get back to me at your earliest convenience?",
    "Please let me know if it's still available and when I can see it.",
    "Can you send me more information?",
    "I'd like to know the rent and availability.",
    "Let me know what works for you.",
    "Let me know if that works.",
    "Let me know, thanks!",
    "Can you confirm?",
    "Is anyone available to show it?",
    "Do you have a 2 bed 1 bath?",
    "Is this listing current?",
    "What's available and for how much?",
    "Are you still renting the studio?",
    "What is your availability?",
    "Can you help me?",
    "Is that time still open?",
    "Who should I contact about renting an apartment?",
    "Would you mind sending details?",
    "Can we meet at the property on Friday?",
    "Is it possible to reschedule?",
]
LEFT_OPEN = [
    "Is there a waitlist?",
    "Do you have a place to keep bikes?",
    "Is there any room for a piano?",
    "Do you have rooms for events?",
    "Is it quiet?",
    "Is the rent due on the first?",
    "How much is parking?",
    "How much is it to add a roommate?",
    "What is the price of the garage?",
    "Is the roof deck open to residents?",
    "Is there a grill available?",
    "Is it near a school?",
    "Who will I meet at the tour?",
    "Do I need to wear a mask on the tour?",
    "How long is the lease?",
    "Does it have a view of the lake?",
    "Can I see the lease before the tour?",
    "Can I rent the unit for three months?",
    "Is this place haunted?",
    "Do you have EV charging at the property?",
    "Is there a doorman at the property?",
    "Can my friend tour it for me?",
    "Are there any bed bugs?",
    "Can I move in early?",
    "Do you have a package room?",
    "Tell me about the neighborhood.",
    "Can you send more info about the application process?",
    "Is the office open Saturday?",
    "I smoke. Is that a problem?",
]


def left_open(text):
    return [each.words for each in questions_in(text, MONDAY) if each.about is About.OTHER]


@pytest.mark.parametrize("text", ANSWERED)
def test_what_the_listing_and_the_diary_answer_troubles_nobody(text):
    assert left_open(text) == []


@pytest.mark.parametrize("text", LEFT_OPEN)
def test_no_other_question_is_lost(text):
    assert left_open(text) == [text]


def test_questions_in_one_sentence_are_taken_apart():
    text = "What's the rent, is there a gym and do you take Section 8?"
    assert left_open(text) == ["Is there a gym?"]
