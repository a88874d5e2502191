"""Puts a Spanish question into rough English, so that it can meet a policy in either language.

A word that is not listed stays as it is, and so keeps the question from matching.
"""

import re
from functools import lru_cache

from steward.judge.text import plain

_ENGLISH_FOR = {
    "what time": "(?:a|hasta|desde) que horas?",
    "hours": "horarios?|horas",
    "what day": "(?:que|cuales) dias?",
    "how long": "(?:por )?cuanto tiempo|cuant[oa]s (?:dias|noches)",
    "how much": "cuanto(?: (?:cuesta|cobran|se paga|vale|sale))?",
    "how many": "cuant[oa]s",
    "when": "cuando",
    "where": "(?:en |a )?donde",
    "how": "como",
    "who": "quien",
    "what": "cual(?:es)?",
    "can i": "puedo|podemos|podria|se pueden?|pueden?",
    "allowed": "se permiten?|permiten|permitid[oa]s?|(?:se )?aceptan?|admiten",
    "required": "obligatorio|necesario|(?:tengo|tenemos|hay) que|necesit(?:o|amos)|se necesita",
    "is there": "hay|tienen|cuentan con",
    "have": "tener|traer",
    "use": "usar|utilizar",
    "keep": "guardar|dejar|dejo",
    "put": "poner|pongo|tirar|tiro",
    "hang": "colgar",
    "install": "instalar",
    "paint": "pintar",
    "smoke": "fumar",
    "pay": "pagar|pago|paga",
    "open": "abren?|abiert[oa]",
    "close": "cierran?",
    "collect": "pasan?(?: por)?|recogen?|recojo|recoger",
    "reserve": "reservar|reservo|apartar",
    "stay": "quedarse|quedar",
    "sublet": "subarrendar",
    "include": "incluye|incluid[oa]s?",
    "park": "estacionar(?:se|me)?|estaciono|estacionamiento|parquear|parqueo|aparcar",
    "pet": "mascotas?",
    "dog": "perr(?:it)?[oa]s?",
    "cat": "gat(?:it)?[oa]s?",
    "guest": "visitas|visitantes?|invitad[oa]s?",
    "trash": "basura",
    "recycling": "reciclaje",
    "laundry": "lavanderia|lavadoras|lavar (?:la )?ropa",
    "pool": "alberca|piscina",
    "gym": "gimnasio",
    "office": "oficina",
    "package": "paquetes?",
    "insurance": "seguro de (?:inquilinos?|renta)",
    "rent": "renta|alquiler",
    "deposit": "deposito",
    "grill": "asador|parrilla",
    "balcony": "balcon",
    "bike": "bici(?:cleta)?s?",
    "car": "carros?|coches?|autos?",
    "key": "llaves?",
    "wall": "pared(?:es)?",
    "elevator": "elevador|ascensor",
    "quiet": "silencio|hacer ruido",
    "water": "agua",
    "card": "tarjeta",
    "apartment": "departamento|apartamento|depa",
    "building": "edificio",
    "please": "por favor|porfa|hola|buen[oa]s (?:dias|tardes|noches)|gracias|disculpe"
    "|(?:quisiera|quiero|queria) saber(?: si)?",
    "the": "el|la|los|las|un|una|mis?|nuestr[oa]s?",
    "in": "en",
    "of": "del?|para|con|al",
    "is": "es|esta|estan|son|se",
    "and": "y",
}
_WORDS = [(re.compile(rf"\b(?:{words})\b"), english) for english, words in _ENGLISH_FOR.items()]
_SPANISH = re.compile(r"¿|\b(?:que|puedo|pueden?|donde|cuando|cuanto|permiten?|tienen|hay un|es)\b")


@lru_cache(maxsize=1024)
def in_english(text: str) -> str:
    said = plain(text)
    if not _SPANISH.search(said):
        return text
    for words, english in _WORDS:
        said = words.sub(english, said)
    return said.replace("¿", "")
