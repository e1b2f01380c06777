"""What the usual column names of a catalogue mean, in four languages."""

import re
from collections import Counter
from collections.abc import Collection, Mapping, Sequence

from outcrop.errors import BadInput
from outcrop.text.lexicon import unaccented

_BOUND = r"(?: ?bound(?:ing|ary)?)?"
_SYSTEM = r"(?: (?:wgs ?84|lv ?95|lv ?03|dd|deg|m))*"
# For each field, the likelier names come first.
NAMES = {
    "id": r"id|identifier|identifiant|(?:resource|record|report|doc(?:ument)?|catalog(?:ue)?) ?(?:id|no|nr|number)"
    r"|signatur[e]?|(?:archiv|bericht|dokument)s? ?(?:nr|nummer)|cote|segnatura|codice|reference|ref"
    r"|nr|no|n|nummer|numero|number|doi|uuid",
    "file": r"files?|file ?(?:names?|path)|paths?|datei(?:en|name|pfad)?|pfad|(?:nom d[eu] )?fichiers?"
    r"|chemin|nome (?:del )?file|percorso|scans?|pdf",
    "title": r"(?:dc t? ?)?title|titel|titre|titolo|(?:report|document) title|bezeichnung|name",
    "authors": r"author ?s?|autor(?:en|in|innen|e|i)?|auteurs?|verfasser|(?:dc )?creators?|originators?",
    "date": r"(?:publication|report|issue) (?:date|year)|(?:dc )?date|datum|data|berichtsdatum|year|jahr"
    r"|erscheinungsjahr|annee|anno|published|issued",
    "description": r"description|abstract|beschreibung|zusammenfassung|resume|descrizione|riassunto|summary",
    "keywords": r"key ?words?(?: thematic)?|subjects?|schlagwo(?:rt|rte|rter)|stichwo(?:rte|rter)|mots cles?"
    r"|parole chiave|tags",
    "language": r"(?:resource )?languages?|sprache|langue|lingua|lang",
    "terms": r"(?:.* )?(?:use|usage|reuse) ?"
    r"(?:constraints?|limitations?|restrictions?|conditions?|terms|rights)"
    r"|(?:terms|conditions|restrictions|limitations) (?:of|on|for) (?:re)?use"
    r"|(?:dc t? ?)?licen[cs]es?|lizenz|licenza|licentie"
    r"|copyright|disclaimer|nutzungs(?:recht|bedingung|\w+chrankung)\w*|gebruiks(?:voorwaarden|beperking\w*)"
    r"|(?:conditions?|contraintes?|restrictions?|limit\w+) d (?:utilisation|usage)"
    r"|(?:condizioni|vincoli|limitazioni) di? (?:uso|utilizzo|fruibilita)",
    "access": r".*(?:restri[cz]|confiden|vertraulich|vertrouwelijk|chrankung|beperking"
    r"|embargo|sperr|riservat|constraint|contraintes? d acces|geheim).*"
    r"|(?:.* )?(?:access|acces|accesso|zugang|zugriff|toegang)"
    r"(?: (?:level|rights?|status|conditions?|limitations?|public|pubblico|(?:and|or) use))?"
    r"|zugangs\w+|zugriffs\w+|toegangs\w+|rights|security\w*|visibility|freigabe"
    r"|public|offentlich|open file|openbaar",
    "west": rf"west{_BOUND}(?: ?lon\w*)?|ouest|ovest|min ?(?:x|lon\w*)|(?:x|lon\w*) ?min",
    "south": rf"south{_BOUND}(?: ?lat\w*)?|sud|min ?(?:y|lat\w*)|(?:y|lat\w*) ?min",
    "east": rf"east{_BOUND}(?: ?lon\w*)?|ost|est|max ?(?:x|lon\w*)|(?:x|lon\w*) ?max",
    "north": rf"north{_BOUND}(?: ?lat\w*)?|nord|max ?(?:y|lat\w*)|(?:y|lat\w*) ?max",
    "x": rf"(?:lon|long|lng|longitud\w*|(?:geo\w* )?lange(?:ngrad)?|easting|rechtswert|ostwert"
    rf"|(?:[ck]oord\w* )?[xe](?: [ck]oord\w*)?){_SYSTEM}",
    "y": rf"(?:lat|latitud\w*|(?:geo\w* )?breite(?:ngrad)?|northing|hochwert|nordwert"
    rf"|(?:[ck]oord\w* )?[yn](?: [ck]oord\w*)?){_SYSTEM}",
    "geometry": r"geometry|geometrie|geometria|geom|the geom|wkt|footprint|bbox|bounding box"
    r"|[ck]oordinat\w+|coordonnees",
    "crs": r"crs|srs|srid|epsg|koordinatensystem|coordinate system",
}
Columns = dict[str, list[int]]
"""For each field, the places of its columns. Only those in `OF_RULES` have several."""
OF_RULES = ("access", "terms")


def plain(name: str) -> str:
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    letters = unaccented(spaced)
    return " ".join(re.findall(r"[^\W_]+", re.sub(r"(?<=[aou])e(?=[fnrd])", "", letters)))


def labels_of(header: Sequence[str]) -> list[str]:
    """Names by which a person can tell the columns apart, also empty and repeated ones."""
    counts = Counter(header)
    return [
        name if name and counts[name] == 1 else f"{name} [{number}]".strip()
        for number, name in enumerate(header, 1)
    ]


def map_columns(
    header: Sequence[str], chosen: Mapping[str, str], meanings: Mapping[str, str]
) -> Columns:
    """`chosen` gives a column's name for a field, or an empty one to leave the field out.

    `meanings` gives a field for a column's label, or an empty one to keep it as mere text.
    """
    names = [plain(name) for name in header]
    columns: Columns = {}
    for field, name in chosen.items():
        if field not in NAMES:
            raise BadInput(t"There is no field {field}.", t"Choose from {', '.join(NAMES)}.")
        if name and plain(name) not in names:
            raise BadInput(t"There is no column {name}.", t"There are {', '.join(header)}.")
        columns[field] = [names.index(plain(name))] if name else []
    meant = {p: meanings[label] for p, label in enumerate(labels_of(header)) if label in meanings}
    columns |= {field: [p] for p, field in meant.items() if field and field not in OF_RULES}
    # N is a number, unless it stands beside E. Restrictions on use are none on access.
    for field in sorted(NAMES.keys() - columns.keys(), key=lambda f: (f == "id", f != "terms", f)):
        taken = {place for places in columns.values() for place in places} | meant.keys()
        fitting = [
            p for p, n in enumerate(names) if p not in taken and re.fullmatch(NAMES[field], n)
        ]
        if field == "terms":
            fitting = [p for p in fitting if not re.search("acces|zugang|zugriff", names[p])]
        fitting.sort(
            key=lambda place: names[place] in ("name", "data", "nr", "no", "n", "year", "jahr")
        )
        if field != "y" or columns.get("x"):
            columns[field] = fitting if field in OF_RULES else fitting[:1]
    # One more column of rules does not silence the others.
    for field in OF_RULES:
        columns[field] += [place for place, own in meant.items() if own == field]
    if not columns.get("x") and not columns["west"] and not columns["south"]:
        columns["x"], columns["y"] = columns.pop("east"), columns.pop("north")
    for group in (("x", "y"), ("west", "south", "east", "north")):
        if not all(columns.get(field) for field in group):
            columns |= {field: [] for field in group}
    return {field: places for field, places in columns.items() if places}


def header_score(
    cells: Sequence[str], chosen: Mapping[str, str], labels: Collection[str] = ()
) -> int:
    """`labels` are of columns that a person has seen as such, so one of them makes a header."""
    own = {plain(name) for name in chosen.values()}
    names = {plain(cell) for cell in cells if 0 < len(cell) < 50}
    known = sum(n in own or any(re.fullmatch(p, n) for p in NAMES.values()) for n in names)
    return known + 2 * any(cell in labels for cell in cells)
