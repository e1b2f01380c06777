"""A hole's ground level and total depth, in metres."""

import re
from collections.abc import Iterator

from enrichers.borehole_logs.heading.labels import Entry, entries, left_of
from enrichers.borehole_logs.heading.water import LABEL as WATER
from enrichers.borehole_logs.panel import Panel
from enrichers.borehole_logs.vocabulary import (
    FEET,
    FOOT_M,
    GROUND,
    HOLE,
    OTHER_MEASURE,
    TOTAL,
    pattern,
)
from outcrop.enricher import Box

_QUALIFIERS = r"(?: (?!m\b|ft\b)[^\W\d][^\s\d:=(\[]*){0,5}"
ANY_LEVEL = pattern(
    r"(?:^(?:(?:approx\w*|reduced|existing|abs\w*|nadmorska|G\.?S|sol)\.? )?"
    r"(?:[eé]l[eé]v(?:ation|aci[oó]n)?|level|R\.?L|[kc][oô]t[ea]|\w*höhe(?:nlage|nkote)?|height"
    r"|alt(?:itud\w+)?|quota|hoogte|niveau|višina|A?O\.?D|terrain|gelände|mv|z)\b"
    rf"\.?{_QUALIFIERS})|(?<=\d )z ?[:=]|\belevation ?:"
)
NOT_GROUND = pattern(
    r"water|wasser|\beau\b|falda|nappe|pi[eé]zo|casing|pipe|\bTOC\b|rohr|\bPOK\b|tube|tubo|buis|\bKB\b"
    r"|kelly|rotary|floor|\bbase\b|bottom|sohle|\bfond|\brock|fels|respect to|relative to|above ground"
)
_DATUM = (
    r"(?:P\.?D|A?\.?[Oo]\.?D|AHD|NAP|N\.A\.P|NGF|TAW|NH?N|[üu]\.? ?(?:M|A|NH?N)|s\.? ?(?:l\.? ?)?m"
    r"|s/mer|a\.?s\.?l|A?MSL)\b"
)
_LEVEL = r"[-+−–]? ?\d{1,4}[.,]\d{1,3}"
UNLABELLED = re.compile(
    rf"(?<![\w.,'’])({_LEVEL}) ?m? ?[.+]? ?{_DATUM}|\b(?:NH?N|NAP) ?(?=[-+−–])({_LEVEL})"
    rf"|^({_LEVEL}) (?i:ground (?:surface|level))$"
)
"""Known by its datum."""
BELOW_DATUM = pattern(r"[\d.,]+ ?m? ?(?:-|onder|beneden|below|unter) ?(?:NAP|O\.?D|NH?N|sea)\b")
_DEEP = (
    r"\w*(?:depth|tiefe|teufe|diepte(?:traject)?|länge)|prof(?:ond\w+|undidade?)?|longueur|lunghezza"
    r"|length|lengte"
)
ANY_DEPTH = pattern(
    rf"^(?:(?:{HOLE}|end|total\w*|max\w*\.?|verkende|erreichte) )?(?:{_DEEP})\b\.?{_QUALIFIERS}"
    r"|\b(?:refusal|complete|terminated|discontinued) at\b|\b(?:refus|arrêt)(?: \w+){0,2} à"
    r"|gebohrt bis|\bfine scavo|\b(?-i:E\.?T\b\.?)"
)
NOT_TOTAL = pattern(
    rf"{NOT_GROUND.pattern}|{OTHER_MEASURE.pattern}|\b(?:from|to|top|von|ab|below|unter)\b|start"
    r"|screen|filter|ausbau|run\b|scale|well depth"
)
_NUMBER = r"\d{1,2}[,'’]\d{3}(?:\.\d+)?(?!\d)|\d{1,4}(?:[.,]\d{1,3})?"
MEASURE = pattern(
    r"(?P<before>(?:[^\d+−–-]|[-–](?! ?\d)){0,28}?)"
    r"(?P<zero>0(?:[.,]0+)? ?(?:m|ft)? ?(?:[-–]|to|bis|[aà]|tot) ?(?=\d))?(?P<sign>[+−–-]?) ?"
    rf"(?P<number>{_NUMBER})(?![./:,-]?\d) ?"
    r"(?:\(?(?P<unit>(?:cm|mm|ft|feet)\b|['’%]|m))?"
)
LEADS_IN = pattern(
    r"(?:\W|\d|\b(?:at|of|was|a|depth|bei|à|op|ca|in|m|ü|M|m?NH?N|NGF|m?NAP|s|l|slm|mOD|AOD|muM|KB|MD"
    r"|ft|feet|well|head|[üu]ber|t|o|v|des|R|RL|EL|elev|elevation|level|approx|about|env|circa|da|from|von)\b)*"
)


def ground_level(panel: Panel) -> tuple[float, Box] | None:
    for label in (GROUND, ANY_LEVEL):
        for metres, entry in _measures(panel, label):
            is_other = label is ANY_LEVEL and NOT_GROUND.search(entry.label)
            is_part_of_a_name = re.match(r"\d(?![\d.,]| ?m)", entry.text)
            if -450 < metres < 6000 and not is_other and not is_part_of_a_name:
                return -abs(metres) if BELOW_DATUM.match(entry.text) else metres, entry.box
    for phrase in panel.phrases:
        if (found := UNLABELLED.search(phrase.text)) and len(phrase.words) < 7:
            said = " ".join(one.text for one in (*left_of(panel, phrase), phrase))
            if not WATER.search(said) and not NOT_GROUND.search(said):
                level = re.sub("[−–]", "-", "".join(found.groups(""))).replace(" ", "")
                return float(level.replace(",", ".")), phrase.box
    return None


def total_depth(panel: Panel, reached: float) -> tuple[float, Box] | None:
    """A depth that is not called the total is taken only if the layers do not reach below it."""
    for label in (TOTAL, ANY_DEPTH):
        for metres, entry in _measures(panel, label):
            is_other = label is ANY_DEPTH and (
                NOT_TOTAL.search(entry.label) or abs(metres) < 0.95 * reached
            )
            if metres and not is_other and not re.search(r"PB\W*T\.?D", entry.label):
                return abs(metres), entry.box
    return None


def _measures(panel: Panel, label: re.Pattern[str]) -> Iterator[tuple[float, Entry]]:
    is_depth = label in (TOTAL, ANY_DEPTH)
    for entry in entries(panel, label):
        found = MEASURE.match(entry.text)
        if not found or not LEADS_IN.fullmatch(found["before"]):
            continue
        unit = (found["unit"] or "").lower()
        if unit in ("mm", "%") or (not is_depth and (found["zero"] or unit == "cm")):
            continue
        if not is_depth and re.search("(?i)respect to|relative to|above ground", entry.text):
            continue
        # Under a bare heading stands the first number of a column, and Level 2 is an address.
        is_alone = not entry.is_below and found.end() == len(entry.text)
        is_plain = (entry.is_own or is_alone) and not found["number"].isdigit()
        if label in (ANY_LEVEL, ANY_DEPTH) and not (is_plain or ":" in entry.label or unit):
            continue
        is_feet = (
            unit not in ("m", "cm") if unit else bool(FEET.search(entry.label + found["before"]))
        )
        digits = found["number"]
        if re.fullmatch(r"\d\d?[,'’]\d{3}(?:\.\d+)?", digits) and (
            is_depth or "," not in digits or "." in digits or is_feet
        ):
            digits = re.sub("[,'’]", "", digits)
        value = float(digits.replace(",", ".")) * (
            FOOT_M if is_feet else 0.01 if unit == "cm" else 1
        )
        yield round(value if found["sign"] in ("", "+") else -value, 2), entry
