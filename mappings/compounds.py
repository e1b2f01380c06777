"""Splits German compounds, so that `Bohrung` finds `Sondierbohrung`."""

import re
import unicodedata
from functools import lru_cache

from outcrop.text.lexicon import frequencies

# German capitalises its nouns, and some of its small words occur in no other of the languages.
# In a file's name, a word also ends at a digit, an underscore or the next capital.
CANDIDATE = re.compile(r"[A-ZÄÖÜ](?:[a-zß-öø-ÿ]{6,40}(?![a-zß-öø-ÿ])|[A-ZÄÖÜß]{6,40}(?![^\W\d_]))")
SUSPENDED = re.compile(
    r"\b([A-ZÄÖÜ][a-zß-ÿ]{2,30})-(?=,?\s(?:\w{3,30}-,?\s){0,4}(?:und|oder|bis|bzw\.|u\.)\s(\w{7,40}))"
)
GERMAN = re.compile(r"\b(?:und|der|mit|von|für|im|ist|auf|nach|bis)\b|[äöüß]", re.IGNORECASE)
JOINTS = ("", "s", "es", "n", "en")
SHORT_NOUNS = {"ton", "erz", "bau", "see", "tal", "gas", "eis"}
ENDINGS = {
    "ungen",
    "lich",
    "liche",
    "isch",
    "ische",
    "schaft",
    "heit",
    "keit",
    "tion",
    "chen",
    "innen",
}


def compound_parts(text: str, language: str | None) -> str:
    if language != "de" and len(GERMAN.findall(text)) * 150 < len(text):
        return ""
    text = unicodedata.normalize("NFC", text)
    parts = [part for word in CANDIDATE.findall(text) for part in split(word.casefold())]
    # "Kalk- und Mergelsteine" speaks of Kalksteine.
    for head, whole in SUSPENDED.findall(text):
        parts += [head.casefold() + last for last in split(whole.casefold())[-1:]]
    return " ".join(parts)


@lru_cache(100_000)
def split(word: str) -> tuple[str, ...]:
    """The parts at every level: Grundwasserspiegel has Grundwasser, Grund, Wasser and Spiegel."""
    best, parts = 0.0, ("", "")
    for cut in range(3, len(word) - 2):
        tail = word[cut:]
        if not (tail_score := _commonness(tail)):
            continue
        for joint in JOINTS:
            head = word[:cut].removesuffix(joint)
            # A verb's stem is no word of its own: Sondier(en), Bohr(en).
            head_score = max(_commonness(head), _commonness(head + "en") - 1)
            score = head_score + tail_score + 0.3 * len(tail)
            if len(head) >= 3 and head_score > 0 and score > best:
                best, parts = score, (head, tail)
    return tuple(piece for part in parts for piece in (part, *split(part))) if best else ()


def _commonness(word: str) -> float:
    if word in ENDINGS or (len(word) < 4 and word not in SHORT_NOUNS):
        return 0.0
    frequency = frequencies("de").get(word, 0.0)
    return frequency if frequency >= (3 if len(word) < 6 else 1.8) else 0.0
