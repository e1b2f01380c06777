"""Makes up the text of drawn lines: prose in four languages, numbers, units and identifiers."""

import itertools
import json
import string
from pathlib import Path
from random import Random

from enrichers.ocr.ribbon import ALPHABET

UNITS = (
    "m m m cm mm km ft % % ‰ °C ° kg g/t ppm ppb mg/l l/s l/min m/s m² m³ km² g/cm³ kN/m² kPa MPa "
    "Ma ka μm μS/cm mD t ha m.ü.M. s.l.m. Fr. ' \""
).split()
ELISIONS = {"fr": "l d l d qu n s c j m L", "it": "l d dell all nell un dall sull L"}
# In a pattern, 9 is any digit, 8 any but 0, and @ any capital.
PATTERNS = (
    "8|8|89|89|899|8999|89999|9.9|9.99|9.99|89.9|89.99|89.99|899.9|899.99|0.999|9.9999|9,9|9,99|89,99"
    "|8,999|89,999|8'999|899'999|8.999|899 999|8999999|.99|-9.99|-89.9|+899.99|±9.9|<0.09|>89|≤8|≥89"
    "|1899|1999|1999|1999|2009|2019|89.9.1999|8.8.99|99/99/99|99/99/1999|1999-99-99|99:99|8-8|89-89"
    "|899–899|9.99-89.99|8/8|8½|8¼|8¾|8×8|8x89|1:89'000|1:89,000|1:8999|89°99'|89°99'99\"@|899°@|@89°@"
    "|899999@|899.999/899.999|8.9E-9|$899|£89|€89|§8|#89|No.89|N°89|Nr.8|8.|8.8|8.8.8|(8)|[89]|8)|8a|8th"
    "|@8|@89|@@8|@@89|@@-8|@@@999|@@@-99|@@ 8999|@@/89/@8|@9999/99|@@99@@999|@.|@.@.|@@|@@@|@=89|89@"
).split("|")
CELLS = (
    "9|9|9|8|8|8|89|89|89|899|<8|<8|<89|<0.9|>8|-8|8.|-8-|0.9|0,9|9.9|9,9|9.99|9,99|89.9|89.99|0.09"
    "|0.009|.9|.99|9.9/9.9|9.9 / 9.9|9,9,9|(9,9)|@8|@9|@@9|@@09|@@099|@@010|@@-01|@8@|8@|@|-|89%"
).split("|")
"""What stands alone in a table, with no neighbours to read it by."""
MARKS = "- - – — : ; & / = + * • ? ! « » ... I II III IV VI VII IX XI XII XIX pH".split()
FORMULAS = (
    "SiO2 TiO2 Al2O3 Fe2O3 Fe3O4 Cr2O3 Na2O K2O P2O5 H2O H2S CO2 CO3 HCO3 CaCO3 SO3 SO4 NO3 NH4 CH4 "
    "U3O8 V2O5 WO3 ZrO2 MnO2 FeS2 O2 N2"
).split()
ENCLOSURES = ["()", "()", "()", '""', '""', "“”", "„“", "«»", "''", "[]"]


class Phrases:
    def __init__(self, file: Path) -> None:
        self._tables = {
            language: (list(table), list(itertools.accumulate(table.values())))
            for language, table in json.loads(file.read_text()).items()
        }

    def tokens(self, chance: Random, count: int) -> list[str]:
        """A run of one language and one style."""
        language = chance.choice(list(self._tables))
        numbers = chance.choice([0.02, 0.02, 0.02, 0.08, 0.08, 0.3, 0.9])
        capitals = chance.choice([0.02] * 7 + [1.0])
        titles = chance.choice([0.35 if language == "de" else 0.1] * 6 + [0.9])
        tokens = []
        for _ in range(count):
            if chance.random() < numbers:
                token = _figure(chance)
            else:
                token = self._word(chance, language, titles)
                token = token.upper() if chance.random() < capitals else token
            tokens.append(_punctuated(chance, token))
        return tokens

    def _word(self, chance: Random, language: str, titles: float) -> str:
        words, weights = self._tables[language]
        word, other = chance.choices(words, cum_weights=weights, k=2)
        draw = chance.random()
        if draw < 0.03:  # no word at all, so that it goes on reading what is there
            letters = chance.choice([string.ascii_lowercase, string.ascii_letters, ALPHABET[1:-1]])
            return "".join(chance.choices(letters, k=chance.randint(1, 7)))
        if draw < 0.06:
            return chance.choice(MARKS)
        if draw < 0.067:
            return chance.choice(FORMULAS)
        if draw < 0.09:  # a name, or the rest of a word from the line above
            word = chance.choice([word[: len(word) // 2], ""]) + other[len(other) // 2 :]
        elif draw < 0.115:
            word += chance.choice("---/.,,") + chance.choice([other, other.title()])
        elif draw < 0.17 and language == "de":
            word += other
        if language == "de" and chance.random() < 0.25:
            word = word[0] + word[1:].replace("ss", "ß", 1)
        if chance.random() < titles:
            word = word[0].upper() + word[1:]
        if language in ELISIONS and word[0].lower() in "aeéiouh" and chance.random() < 0.3:
            word = chance.choice(ELISIONS[language].split()) + chance.choice("''’") + word
        return word


def cell(chance: Random) -> str:
    if chance.random() < 0.05:
        return chance.choice(FORMULAS) + chance.choice(["", "", "%", " %"])
    return _filled_in(chance.choice(CELLS), chance)


def column(chance: Random, count: int) -> list[str]:
    """Cells of a few related forms, or now and then one value repeated."""
    kinds = [chance.choice(chance.choice([CELLS, CELLS, PATTERNS])) for _ in range(2)]
    cells = [_filled_in(kinds[chance.random() < 0.25], chance) for _ in range(count)]
    return cells[:1] * count if chance.random() < 0.12 else cells


def _filled_in(pattern: str, chance: Random) -> str:
    signs = {"9": "00123456789", "8": "1123456789", "@": string.ascii_uppercase}
    return "".join(chance.choice(signs.get(sign, sign)) for sign in pattern)


def _figure(chance: Random) -> str:
    if chance.random() < 0.07:  # the size of a casing or a bit
        part = chance.choice("1/2 1/2 1/4 3/4 1/8 3/8 5/8 7/8".split())
        return f"{chance.randint(1, 26)} {part}" + chance.choice(['"', '"', "", "-inch"])
    figure = _filled_in(chance.choice(PATTERNS), chance)
    if chance.random() < 0.18:
        figure += chance.choice(["", " "]) + chance.choice(UNITS)
    return figure


def _punctuated(chance: Random, token: str) -> str:
    if chance.random() < 0.035:
        opening, closing = tuple(chance.choice(ENCLOSURES))
        token = chance.choice([opening + token + closing, opening + token, token + closing])
    return token + chance.choice(",,,,,,......--::;?!") if chance.random() < 0.15 else token
