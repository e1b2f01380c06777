"""What a sentence uses a place name for: to say where the ground is, or for something else."""

import re

from enrichers.places.names.mentions import Mention

NAMESAKE_AFTER = re.compile(
    r"(?: [A-Z]\w+)?[\s-](?i:formations?|formatie|fm|group|subgroup|member|mbr|beds|series|stage"
    r"|(?:sand|silt|lime|mud|clay)stones?|sst|shales?|marls?|clay|chalk|conglomerate|granite"
    r"|granodiorite|basalt|volcanics|metamorphics|complex|(?:super)?suite|coal measures|seam|tuff"
    r"|schist|gneiss|quartzite|dolomite|schichten|kalk|mergel|sandstein|decke"
    r"|orogeny?|fault|(?:bio)?zone|event|type|style|basins?|sub-?basin|shelf|trough|inlier"
    r"|platform|craton|terrane|(?:fold )?belt|becken|ocean|sea"
    r"|highway|hwy|road|rd|street|railway|airport|university|museum|laborator\w+|office|press"
    r"|pty|ltd|limited|inc|company|congress|conference|meeting|symposium)\b"
)
NAMESAKE_BEFORE = re.compile(
    r"(?:formation|formazione|formatie|calcaires?|marnes|grès|calcar[ei]|arenarie?|marne|couches|nappe)"
    r"\s(?:de |d['’]|di |van |von )$",
    re.IGNORECASE,
)
OFFICE = re.compile(
    r"\b(?:universi\w+|institut\w*|istituto|museu?[mo]|laborato\w+|labor|labs?|offices?|büro|bureau"
    r"|headquarters|departments?|contract\w+|consult\w+|pty|ltd|gmbh|based (?:in|at)|centre ?:"
    r"|congress|conference|meeting|symposium|colloq\w+|workshop|publish\w+|printed"
    r"|(?:sent|submitted|d[ei]spatched|shipped|forwarded|freighted|transported) to"
    r"|analy[sz]ed|assayed|mobili[sz]ed|stored|housed|deposited (?:in|at) the)"
    r"\W(?:[^.;\n]|\.(?! [A-Z][a-z]+ [a-z])|\n(?=[a-z]))*$",
    re.IGNORECASE,
)
DATE_OR_POSTCODE = re.compile(
    r", ?(?:(?:den|le|il|im|li) )?(?:\d{1,2}\W{0,2})?\w{1,9}\.? ?(?:1[89]|20)\d\d\b"
    r"|,? (?:[A-Z]{2,3}|Qld|Vic)\.?,? \d{4,5}\b"
)
LINE_END = re.compile(r"[,.]?(?: [\w.]+){0,2} *$", re.MULTILINE)
COMPARISON = re.compile(
    r"\b(?:e\.g\.|such as|similar to|compar\w+|correlat\w+|analog\w+|elsewhere|as (?:at|in)|like)\W[^.;]*$",
    re.IGNORECASE,
)
LOCATING = re.compile(
    r"(?:\b(?:located|situated|sited|centred|centered|lies?|liegt|liegen|gelegen|befinde\w+|situ[ée]+s?|se trouve\w*"
    r"|ubicat\w|situat\w|si trova\w*|ligt|drilled|exposed|abgeteuft)\b(?:[^.;]|\.\d|approx\.|ca\.){0,90}"
    r"|\b(?:location|locality|site|ort|standort|lage|gemeinde|gemarkung|objekt|proje[ck]t|bauvorhaben|commune|lieu|comune"
    r"|località|gemeente|plaats|locatie)(?: ?:[^\n]{0,40}|(?<=gemeinde) |(?<=commune) d[e'’] ?|(?<=comune) di ))$",
    re.IGNORECASE,
)
LOOK_BACK = 110


def telling(text: str, mention: Mention) -> float:
    """How much this mention speaks for the place as the document's own; about 1 for "near X"."""
    start, end, cue = mention.start, mention.end, mention.cue
    if is_namesake(text, mention):
        return 0.02
    weight = 1.0 if cue >= 2 else 0.7 if cue > 1 else 0.4 if cue >= 0 else 0.1 if cue > -3 else 0.01
    if _is_office(text, start, end):
        return weight / 12
    return weight / 3 if COMPARISON.search(text, max(0, start - 60), start) else weight


def _is_office(text: str, start: int, end: int) -> bool:
    """Where somebody works, meets or signs a letter."""
    before = text[max(0, start - 60) : start]
    if LINE_END.match(text, end) and before.endswith("\n"):
        before = before.replace("\n", " ")  # a town on a line of its own ends an address
    return bool(OFFICE.search(before) or DATE_OR_POSTCODE.match(text, end))


def is_namesake(text: str, mention: Mention) -> bool:
    """Whether it is part of the name of a formation, a basin, a road or an institution."""
    before = NAMESAKE_BEFORE.search(text, max(0, mention.start - 20), mention.start)
    return bool(before or NAMESAKE_AFTER.match(text, mention.end))


def is_locating(text: str, position: int) -> bool:
    """Whether the sentence or the label before this position says where something lies."""
    return bool(LOCATING.search(text, max(0, position - LOOK_BACK), position))
