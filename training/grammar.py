"""Composes mails from a small grammar. The head of `budget/grammar.txt` describes its form."""

import random
import re
from pathlib import Path


class Grammar:
    def __init__(self, file: Path) -> None:
        lines = file.read_text(encoding="utf-8").splitlines()
        rules = (line.partition(" =") for line in lines if line and not line.startswith("#"))
        self._choices = {
            name: [one.strip() for one in f"{own} ".split(" ;")] for name, _, own in rules
        }

    def line(self, rng: random.Random) -> str:
        """One line in the notation."""
        text = re.sub(r" +", " ", self._expanded("MAIL", rng))
        text = re.sub(r" (?=[.,!?¶]|:[^:])", "", text).replace("¶ ", "¶").replace(">¶", "> ¶")
        return text.strip()

    def _expanded(self, name: str, rng: random.Random) -> str:
        choice = rng.choice(self._choices[name])
        return re.sub(r"\$([A-Za-z]+)", lambda part: self._expanded(part[1], rng), choice)
