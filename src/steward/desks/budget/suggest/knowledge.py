"""A little general knowledge, for payees that a household has never had."""

from functools import lru_cache

from steward.desks.budget.suggest.memory import stems
from steward.desks.budget.suggest.payees import words_of

# Words in a category's name, and words in the names of payees that usually belong there.
TOPICS = {
    "groceries food supermarket": "market supermarket foods grocer kroger safeway aldi lidl publix "
    "wegmans tesco sainsburys albertsons trader instacart butcher",
    "dining restaurants eating takeout food": "cafe restaurant pizza pizzeria grill kitchen burger "
    "taco taqueria sushi thai bistro diner deli bbq bakery pub bar mcdonalds chipotle subway "
    "doordash grubhub eats coffee starbucks trattoria osteria ristorante brasserie tavern cantina "
    "steakhouse noodle ramen",
    "coffee": "coffee cafe starbucks dunkin espresso roasters",
    "gas fuel petrol auto car": "shell chevron exxon exxonmobil mobil bp texaco sunoco citgo esso "
    "fuel petrol speedway valero",
    "transport transit travel parking": "uber lyft taxi transit metro parking toll rail",
    "auto car vehicle": "tire tires autozone lube motors garage",
    "travel vacation holiday": "airlines airways hotel inn motel airbnb marriott hilton expedia",
    "medical health pharmacy": "pharmacy cvs walgreens dental clinic hospital medical doctor",
    "utilities electric water": "energy electric power water utility edison",
    "phone internet utilities": "verizon comcast xfinity spectrum wireless mobile broadband",
    "subscriptions streaming entertainment": "netflix spotify hulu disney hbo youtube patreon",
    "entertainment fun": "cinema theater theatre amc ticketmaster steam museum bowling",
    "home household maintenance repairs": "hardware depot lowes ikea menards plumbing",
    "clothing clothes": "apparel shoes gap zara uniqlo nordstrom macys nike",
    "insurance": "geico allstate progressive aetna",
    "fitness gym": "fitness gym yoga ymca",
    "pets": "petco petsmart chewy vet veterinary animal",
    "gifts presents": "etsy florist flowers hallmark gift gifts",
    "personal hair beauty": "salon barber spa sephora",
    "income salary paycheck": "payroll salary wages",
}


@lru_cache(maxsize=2**12)
def telling_words(category: str) -> frozenset[str]:
    """Words that point to this category without being in its name."""
    named = set(stems(category))
    topics = (words for names, words in TOPICS.items() if not named.isdisjoint(stems(names)))
    return frozenset(word for words in topics for word in words_of(words))
