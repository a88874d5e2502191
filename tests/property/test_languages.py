from pathlib import Path
from string import Formatter

import pytest
from babel.messages.extract import extract_from_dir
from babel.messages.pofile import read_po

import steward
from steward.language.glossary import LOCALES, language_of, languages
from tests.office import IVY, NELL, RENA, one, to


def blanks(message):
    return {name for _, name, _, _ in Formatter().parse(message) if name}


def forms(message):
    return [message] if isinstance(message, str) else list(message)


@pytest.mark.parametrize("code", languages())
def test_every_message_is_translated_with_the_same_blanks(code):
    keywords = {"say": None, "translatable": None, "plural": (1, 2)}
    folder = Path(steward.__file__).parent
    methods = [("desks/property/app/**", "ignore")]  # Its words are for operators.
    methods += [(f"{part}/**.py", "python") for part in ("core", "desks/property")]
    used = {
        forms(found[2])[0]: found[0] for found in extract_from_dir(folder, methods, {}, keywords)
    }
    with (LOCALES / code / "messages.po").open("rb") as file:
        translated = {forms(one.id)[0]: forms(one.string) for one in read_po(file) if one.id}
    lacking = {text: where for text, where in used.items() if not all(translated.get(text, [""]))}
    assert not lacking, "Run scripts/update-catalogues, and translate these."
    assert [text for text in used for one in translated[text] if blanks(one) != blanks(text)] == []


@pytest.mark.parametrize(
    ("text", "code"),
    [
        ("Hola, ¿tienen algún departamento disponible?", "es"),
        ("no hay agua caliente", "es"),
        ("Sí", "es"),
        ("Gracias", "es"),
        ("Hola! Is the unit at Casa del Sol still for rent? Gracias", "en"),
        ("My son has no key to the door", "en"),
        ("no", None),
        ("Permit included? Electricity?", None),
        ("Maria de la Cruz, 2pm Thursday", None),
    ],
)
def test_a_language_is_told_by_its_words(text, code):
    assert language_of(text) == code


@pytest.mark.sqlite
def test_a_renewal_is_read_back_and_recorded_in_spanish(office):
    read_back = office.ask(IVY, "Quiero renovar mi contrato por 12 meses.")
    assert "Responda SÍ" in read_back.text
    mails = office.send(IVY, "SÍ", answering=read_back)
    assert "12 meses a $1,245.00 al mes queda registrada" in one(to(IVY, mails)).text
    assert "chose 12 months" in one(to(RENA, mails)).text


@pytest.mark.sqlite
def test_a_spanish_lead_is_answered_in_spanish_and_the_team_in_english(office):
    offer = office.ask(NELL, "Hola, busco un apartamento de dos habitaciones. ¿Tienen disponible?")
    assert "disponible a partir del 20 de marzo: 2 habitaciones" in offer.text
    mails = office.send(NELL, "4:30 pm", answering=offer)
    assert "reservada para el jueves 5 de marzo a las 4:30 pm" in one(to(NELL, mails)).text
    assert "Thursday, March 5" in one(to(RENA, mails)).text
