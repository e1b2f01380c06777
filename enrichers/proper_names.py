"""Whether a word is only part of the name of a firm, a street, a ship or the like."""

import re

_FORMS = (
    r"(?i:ltd|limited|pty|inc|corp|corporation|company|gmbh|llc|plc|sarl|sàrl|s\.p\.a|s\.r\.l|v\.o\.f)"
    r"|[BN]\.? ?V|N\.?L|S\.?A|AG|KG|SpA|Srl|VOF|ASA|AB|& Co"
)
_TRADES = (
    "Holdings?|Consult(?:ants|ing)|Associates|Partners|Services|Engineering|Enterprises|Contractors"
    "|Ventures?|Trust|Bank|Act|Department|Board|Association|Society"
)
_WORD = r"(?!(?i:by|for|in|on|at|from|von|der|im|par)\b)(?:[A-ZÀ-Þ(][\w'’)-]{0,25}|&|of|and)"
FIRM_AFTER = re.compile(
    rf"(?P<rest>(?:[ -]{_WORD}){{0,4}}?)(?<! (?i:of))(?:,?\s(?:{_FORMS})| (?:{_TRADES}))(?![\w-])"
)
_STREETS = (
    "Street|St|Road|Rd|Avenue|Ave|Drive|Lane|Way|Close|Court|Crescent|Place|Square|Boulevard|Highway"
    "|Strasse|Straße|Str|Weg|Platz|Allee|Gasse|Straat|Laan|Plein"
)
_HOUSES = (
    "Park|Hotel|Inn|House|Hall|Centre|Center|School|College|University|Museum|Farm|Estate|Quay"
)
ADDRESS_AFTER = re.compile(rf"[ -](?=[A-Z])(?i:{_STREETS}|{_HOUSES})\b")
TITLE_BEFORE = re.compile(
    r"\b(?:(?i:rue|route|chemin|avenue|impasse|allée|quai|via|viale|piazza|h[oô]tel)"
    r"(?: (?:d[eu]|de la|des|del|della))? (?:de l['’]|dell['’])?"
    r"|(?:[RMS]/V|[RM]\.?V\.?|M/S|[MS]\.S\.|HMS|HMAS|RRS|FS|Mrs?\.?|Ms\.?|Dr\.?|Prof\.?|Herrn?"
    r"|Frau|Mme|Sig\.|Dott\.|Dhr\.) |(?i:(?:drill)?ship|vessel|barge|\w*schiffe?s?|navire|nave"
    r"|\w*schip|rig|firma|société|ditta)[ :]{1,2}[\"“„«'‘]? ?)$"
)


def is_in_name(text: str, start: int, end: int) -> bool:
    """For a word that begins with a capital. It looks only at the words beside it."""
    if not text[start].isupper():
        return False
    return bool(
        FIRM_AFTER.match(text, end)
        or ADDRESS_AFTER.match(text, end)
        or TITLE_BEFORE.search(text, max(0, start - 24), start)
    )
