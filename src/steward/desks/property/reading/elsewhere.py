"""Telling a stranger's story, or their trouble with some other business, from mail for us."""

from collections.abc import Sequence

from steward.desks.property.conditions import Condition
from steward.desks.property.reading.danger import Sign
from steward.desks.property.reading.plain import any_of, plain
from steward.desks.property.reading.sentences import sentences
from steward.desks.property.reading.words.hazards import ALARM

LONG_STORY = 350
_OPENING_SENTENCES = 2
_A_BUILDING = any_of(
    r"apartments?|building|bldg|(?:your|the|this) (?:property|complex)|(?:unit|flat|number) \d\w*",
    r"\d{1,2}[a-h]|tenants?|residents?|landlord|neighbors?|room ?mate|next door|upstairs"
    r"|downstairs",
    r"(?:rents?|leases?) ~ from you|(?:my|our|her|his) (?:unit|flat|place|lease|kitchen|\w+room)",
    r"lobby|hallway|stairwell|basement|garage|balcony|courtyard|laundry|elevator|dumpster|roof",
    rf"(?:parking|our|your) lot|stove|oven|furnace|heater|boiler|outlet|(?:smoke|fire"
    rf"|co) (?:{ALARM})",
    r"\d+ (?:\w+ ){1,2}(?:street|st|avenue|ave|road|rd|lane|ln|drive|court|ct|blvd)",
    r"edificio|apartamento|departamento|vecin[oa]s?|pasillo|cocina",
)
_RENTING = any_of(
    r"rent\w*|leas\w+|sublet\w*|units?|flats?|studios?|\d? ?(?:bed(?:room)?s?|br|bd\w*)|housing",
    r"homes?|house|condo|place|propert(?:y|ies)|listing|listed|ad|vacan\w+|mov(?:e|ing)|relocat\w+",
    r"tours?|view(?:ing)?|showing|(?:see|show (?:me|us)) it|still (?:available|open)|deposit",
    r"appl(?:y|ication)|pets?|dogs?|cats?|utilities|floor|wait ?list|live|\d ?bath\w*",
    r"ap+[ae]?rt?[ae]?m[ae]?n?ts?|credit (?:score|check)|income|co ?sign\w*|guarantor|furnished",
    r"alquil\w+|estudio|recamaras?|cuartos?|habitacion\w*|anuncio|disponibles?",
)
_A_PLEA = any_of(
    r"911|ambulance|hurry|please (?:come|send|help)|right now|ayuda|(?:i|we) (?:can )?smell"
)
_ANOTHER_BUSINESS = any_of(
    r"bank(?:ing)?|accounts?|(?:credit|debit|my) card|password|fraud\w*|transactions?|transfer\w*",
    r"hotel|flight|taxi|reservation|appointment|prescription|website|computer|server",
)


def speaks_of_a_building(text: str) -> bool:
    return bool(_A_BUILDING.search(plain(text)))


def speaks_of_renting(text: str) -> bool:
    return speaks_of_a_building(text) or bool(_RENTING.search(plain(text)))


def is_of_somewhere_else(subject: str, text: str, signs: Sequence[Sign]) -> bool:
    """Whoever reports danger to a landlord says where it is, or pleads, or says it first."""
    said = plain(f"{subject}\n{text}")
    if _A_BUILDING.search(said):
        return False
    if all(sign.condition is Condition.DANGER for sign in signs) and _ANOTHER_BUSINESS.search(said):
        return True
    opening = " ".join([subject, *sentences(text[:4000])[:_OPENING_SENTENCES]])
    is_said_first = any(sign.words[:200] in opening for sign in signs)
    return len(text) > LONG_STORY and not is_said_first and not _A_PLEA.search(said)
