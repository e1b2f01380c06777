"""What people call each type of figure, in English, German, French and Italian."""

import re
from functools import cache

from outcrop.geo.places import name_key

SECTIONS = "geological_profile geotechnical_profile"
"""A geotechnical section is a geological one too."""
LOGS = "drilling_profile well_log"
NAMES = {
    "map": """map, site plan, location plan, plan view, Karte, Lageplan, Situationsplan, Situation,
        Übersichtsplan, Kartenausschnitt, carte, plan de situation, carta, mappa, planimetria,
        corografia""",
    "photo": """photo, photograph, Foto, Fotografie, Photographie, Lichtbild, fotografia, cliché""",
    "graphic": """graphic, graph, chart, plot, diagram, Grafik, Graphik, Diagramm, Schaubild,
        graphique, diagramme, grafico, diagramma""",
    "table": "table, Tabelle, tableau, tabella",
    SECTIONS: """cross section, crosssection, long section, longitudinal section, Querschnitt,
        Querprofil, Längsschnitt, Längsprofil, Längenprofil, Profilschnitt, Schnitt, coupe,
        coupe transversale, profil en travers, profil en long, sezione, sezione trasversale,
        geological profile, geological section, geologic section,
        geological cross section, geologic cross section, geologisches Profil, geologischer Schnitt,
        geologischer Querschnitt, coupe géologique, profil géologique, sezione geologica,
        profilo geologico""",
    "geotechnical_profile": """geotechnical profile, geotechnical section, geotechnical cross section,
        fence diagram, geotechnisches Profil, geotechnischer Schnitt, Baugrundschnitt, Baugrundprofil,
        coupe géotechnique, profil géotechnique, sezione geotecnica, profilo geotecnico""",
    "seismic_profile": """seismic, seismic profile, seismic section, seismic line,
        seismic cross section, Seismik, Seismikprofil, seismisches Profil, seismischer Schnitt,
        seismische Sektion, sismique, profil sismique, coupe sismique, ligne sismique,
        section sismique, profilo sismico, sezione sismica, linea sismica""",
    "stratigraphic_profile": """stratigraphic profile, stratigraphic column, stratigraphic section,
        stratigraphic log, stratigraphic chart, strat column, columnar section, measured section,
        range chart, Säulenprofil, Sammelprofil, stratigraphisches Profil, stratigrafisches Profil,
        colonne stratigraphique, log stratigraphique, coupe stratigraphique, profil stratigraphique,
        colonna stratigrafica, sezione stratigrafica, profilo stratigrafico""",
    "drilling_profile": """drilling profile, borehole log, bore log, borelog, boring log, drill log,
        drilling log, drillhole log, drill hole log, core log, borehole profile, borehole record,
        Bohrprofil, Sondierprofil, Schichtenverzeichnis, coupe de forage, coupe de sondage,
        log de forage, profil de forage, log de sondage, stratigrafia di sondaggio,
        stratigrafia del sondaggio, log di sondaggio, profilo di sondaggio""",
    "well_log": """well log, wireline log, geophysical log, electric log, composite log, Bohrlochlog,
        Bohrlochmessung, diagraphie, log di pozzo, log geofisico, diagrafia""",
    LOGS: "log",
    f"{SECTIONS} seismic_profile stratigraphic_profile": "section",
    f"{SECTIONS} seismic_profile stratigraphic_profile drilling_profile": "profile, Profil, profilo",
    "": """water table, groundwater table, thin section, polished section, log scale,
        sezione sottile""",
}
"""By the types that a name stands for. The last ones only look like names of types."""
LONGEST = 3


def types_named(text: str) -> tuple[set[str], str]:
    """The types that a description names, and what else it says."""
    words = re.findall(r"[^\W_]+", text)
    keys, types, rest, start = list(map(_stem, words)), set[str](), list[str](), 0
    while start < len(words):
        spans = (tuple(keys[start : start + length]) for length in range(LONGEST, 0, -1))
        name = next((span for span in spans if span in _types()), ())
        end = start + (len(name) or 1)
        types.update(named := _types().get(name, []))
        rest += [] if named else words[start:end]
        start = end
    return types, " ".join(rest)


def _stem(word: str) -> str:
    """The same for singular and plural."""
    stem = re.sub(r"(?<=\w{3})(?:e[nrs]?|os?|[aisx])$", "", name_key(word))
    return re.sub(r"ch$", "c", stem)  # geologica, geologiche


@cache
def _types() -> dict[tuple[str, ...], list[str]]:
    return {
        tuple(map(_stem, name.split())): types.split()
        for types, names in NAMES.items()
        for name in names.split(",")
    }
