from decimal import Decimal

import pytest

from steward.desks.property.reading import renewals

OFFERED = [Decimal(1185), Decimal(1240)]


@pytest.mark.parametrize(
    ("text", "months"),
    [
        ("I'll take the year", 12),
        ("switch me to 6 months instead of 12", 6),
        ("Can I change my lease renewal to 6 months instead?", 6),
        ("12 months please", 12),
        ("Six months.", 6),
        ("12", 12),
        ("Let's go with the 12-month option. When do I sign?", 12),
        ("We'd like to go month-to-month.", 1),
        ("Please change it from 12 months to 6 months.", 6),
        ("Please change from 12 to 6 months.", 6),
        ("I picked 12 months but I'd rather do 6.", 6),
        ("Not the 6 month, the 12 month.", 12),
        ("I've lived here for 2 years and would like another year.", 12),
        ("I'll do the longer one", 12),
        ("I'll take the 12 month at $1,185", 12),
        ("I'll take the 12 month rate.", 12),
        ("Of the two options I prefer 6 months.", 6),
        ("Quiero renovar por un año", 12),
        ("How much is the 6 month?", None),
        ("What would the rent be if I took 12 months?", None),
        ("Is the 6 month lease more expensive?", None),
        ("I'm thinking about the 12 month.", None),
        ("I don't want the 12 month.", None),
        ("I can't commit to a year.", None),
        ("I'd like 9 months.", None),
        ("6 or 12 months would both work", None),
        ("My lease ends in 6 months and I want to renew.", None),
        ("I'll take 12 months if you replace the carpet.", None),
        ("I'll let you know by the 12th", None),
        ("Please call me at 6", None),
        ("I have a 6 month old and want to stay.", None),
    ],
)
def test_a_term_is_chosen_only_by_a_real_choice(text, months):
    assert renewals.term_chosen(text, [1, 6, 12]) == months


@pytest.mark.parametrize(
    ("text", "terms"),
    [
        ("6 or 12 months?", (6, 12)),
        ("Do you do month to month, or two years?", (1, 24)),
        ("an 18-month lease", (18,)),
        ("I moved in 3 years ago", ()),
        ("It is $50 a month, or $600 a year", ()),
        ("at the end of the year", ()),
    ],
)
def test_terms_are_named_in_months(text, terms):
    assert renewals.terms_named(text) == terms


@pytest.mark.parametrize(
    ("text", "haggles"),
    [
        ("Would you do $1,100?", True),
        ("how about 1150", True),
        ("That's too high.", True),
        ("any wiggle room", True),
        ("I'll sign if you replace the carpet.", True),
        ("Can we keep the rent the same?", True),
        ("Could you take $50 off?", True),
        ("Is the price negotiable?", True),
        ("Can you do 1.1k?", True),
        ("That's a big increase, is there anything you can do?", True),
        ("Is there any way to get it cheaper?", True),
        ("I'll take 12 months at $1,185.", False),
        ("1240 for six months is fine", False),
        ("What are my options to renew?", False),
        ("Thank you very much, I'll take the year.", False),
        ("I pay $1,150 now. What is the new rent?", False),
        ("I live at 1200 Elm St.", False),
        ("I'll take the year, let me know if you need anything.", False),
        ("Which one is cheaper?", False),
        ("I like the flexibility of 6 months.", False),
        ("Do you know if the offer is still open?", False),
        ("I can come down to the office to sign.", False),
    ],
)
def test_haggling(text, haggles):
    assert renewals.haggles(text, OFFERED) is haggles


@pytest.mark.parametrize(
    ("text", "answer"),
    [
        ("I won't be renewing.", "declines"),
        ("We've decided not to renew.", "declines"),
        ("We're moving out in June.", "declines"),
        ("No thanks, we bought a house.", "declines"),
        ("No voy a renovar.", "declines"),
        ("I'd like to renew.", "accepts"),
        ("Yes please", "accepts"),
        ("We want to stay! What's next?", "accepts"),
        ("We're not moving, we'd love to renew.", "accepts"),
        ("Quiero renovar", "accepts"),
        ("I'd like to renew for 12 months.", None),
        ("What happens if I don't renew?", None),
        ("I'm not sure I want to renew.", None),
        ("I might be moving.", None),
        ("I haven't decided to renew yet.", None),
        ("I'm leaving for vacation tomorrow and will answer next week.", None),
        ("Yes, but that's too high", None),
    ],
)
def test_accepting_and_declining(text, answer):
    assert renewals.accepts(text) is (answer == "accepts")
    assert renewals.declines_renewal(text) is (answer == "declines")
