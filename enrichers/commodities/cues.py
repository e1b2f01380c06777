"""The words beside a commodity which show that it is sought, mined or assayed."""

import re
from typing import NamedTuple

from enrichers.commodities.vocabulary import Kind


class Cues(NamedTuple):
    after: str
    """English words that follow the commodity."""
    endings: str
    """German and Dutch ones, without accents. They make one word with it."""
    before: str
    """Nouns that come before "of", "for", "de" or "di"."""

    def __or__(self, other: Cues) -> Cues:
        return Cues(*(f"{ours}|{theirs}" for ours, theirs in zip(self, other)))


WORKED = Cues(
    r"min(?:es?|ing)|quarr(?:y|ies|ying)|resources?|reserves?|exploration|exploitation",
    r"bergbau|bergwerk|abbau|gewinnung|grube|(?:stein)?bruche?s?$|tagebau|lagerstatte|vorrat"
    r"|reserven|exploration|prospektion|winning|mijn|groeve|voorra",
    r"explor(?:e|ed|ing|ation)|prospect(?:ing|ed|ive|ivity|ion)|search(?:ing)?|min(?:es?|ed|ing)"
    r"|quarr(?:ied|ying)|reserves|abbau|gewinnung|suche|aufsuchung|carri[eè]res?|gisements?"
    r"|exploitations?|r[ée]serves|recherches?|cav[ae]|minier[ae]|giaciment[oi]|coltivazione"
    r"|ricerc(?:a|he)|winning|opsporing",
)
ORE = Cues(
    r"ores?|orebod\w+|minerali[sz]\w+|deposits?|anomal\w+|min(?:es?|ing)|lodes?|occurrences?"
    r"|workings|porphyr\w+|skarns?",
    r"erz|vererzung|vorkommen|mineralis|anomalie|seife|erts",
    r"minerais?|min[ée]ralisations?|g[iî]tes?|indices?|mineralizzazion[ei]|anomalous|anomalies?|deposits",
)
TARGET = Cues(
    r"prospects?|prospectivity|targets?|potential|projects?|discover(?:y|ies)|fields?|grades?|production",
    r"projekt|project|poten[tz]ia+l|feld|veld|suche|fund",
    r"potential|potentiel|potenziale|targets?|targeting|discover(?:y|ies)|production|produzione"
    r"|esplorazione|permis",
)
WELLS = Cues(
    r"wells?|reservoirs?|accumulations?|plays?|pools?|columns?|doublets?|(?:drill ?|bore)holes?",
    r"bohrung|forderung|vorkommen|sonde|anlage|kraftwerk|nutzung|boring|put|doublet|bron|productie",
    r"forages?|puits|champs?|doublets?|projets?|centrale|ressources?|pozz[oi]|camp[oi]|progetto"
    r"|risors[ae]|energia|[ée]nergie",
)
SUPPLY = Cues(
    r"suppl(?:y|ies)|resources?|exploration|abstraction|development|production|potential",
    r"fassung|erschlie(?:ss|ß)ung|nutzung|gewinnung|prospektion|pumpwerk|dargebot|winning",
    r"explor(?:e|ing|ation)|search|abstraction|captages?|ressources?|exploitation|recherche|captazione|ricerca",
)
QUARRIED = Cues(r"extraction|pits?", r"rohstoff", r"extraction|estrazione")
_BY_KIND = {
    Kind.ORE_METAL: WORKED | ORE | TARGET,
    Kind.METAL: WORKED | ORE | TARGET,
    Kind.BY_PRODUCT: WORKED | Cues(r"ores?|minerali[sz]\w+|deposits?|prospects?", r"erz|erts", r"minerais?|potential"),
    Kind.MINERAL: WORKED | ORE | TARGET,
    Kind.ENERGY: WORKED | TARGET | WELLS | Cues("deposits?", "revier", "bassin"),
    Kind.WATER: SUPPLY,
    Kind.ROCK: WORKED | QUARRIED,
}  # fmt: skip
_LINK = (
    r"(?:\s(?:for|of|nach|von|auf|naar|van|pour|per|de|du|des|di|del|della|a|à|en)\s|\s(?:de l|dell|d)['’] ?)"
    r"(?:(?:[a-z-]{3,15}(?:al|ic|ed|y|ge|ow)|high-grade|both)\s){0,2}"
)


def _after(words: str) -> re.Pattern[str]:
    return re.compile(
        rf"\)?(?:[ -]{{1,2}}|\n(?-i:(?=[a-z])))(?:(?:bearing|sul(?:ph|f)ide|oxide|vein|type"
        rf"|style)\s)?(?:{words})\b",
        re.I,
    )


AFTER = {kind: _after(cues.after) for kind, cues in _BY_KIND.items()}
ORE_AFTER = _after(ORE.after)
BEFORE = {
    kind: re.compile(
        rf"\b(?:{cues.before})(?:{_LINK}|(?<=anomalous|targeting)\s|(?P<space>\s))$", re.IGNORECASE
    )
    for kind, cues in _BY_KIND.items()
}
ADJECTIVE = re.compile(r"\w+(?:iques?|ic[oai]|iche|li[eè]re?s?|if[eè]r[eoai]s?)\b")
"""In French and Italian it follows its noun with no word between."""
ENDINGS = {kind: re.compile(rf"-?(?:{cues.endings})") for kind, cues in _BY_KIND.items()}
DECLARED = re.compile(
    r"\b(?:commodit(?:y|ies|y\(s\))(?: sought)?|(?:minerals?|metals?) sought"
    r"|target (?:metals?|minerals?)|rohstoffe?|bodensch[aä]tze?"
    r"|substances? (?:utiles?|recherchées?|exploitées?)|sostanz[ae] minerar\w+|delfstof(?:fen)?)"
    r"(?:\s?[:=–-]\s{0,2}|\s{1,3}(?:(?:is|are|was|were|include[sd]?)\s)?)$",
    re.IGNORECASE,
)
UNIT = r"(?:g/t|gpt|ppm|ppb|oz/t(?:on)?|dwt|%)"
ASSAY_BEFORE = re.compile(
    rf"(?:\d\s?{UNIT}\s?(?:of\s|d['’]|d[ei]\s)?|(?:assay|analy[sz])\w*\s(?:for|of)\s?:?\s"
    r"|teneurs? en\s|tenor[ei] (?:in|di)\s)$",
    re.IGNORECASE,
)
ASSAY_AFTER = re.compile(
    rf"[ _(\[:=]{{0,3}}(?:[\d.,]{{1,8}} ?)?{UNIT}|[ -](?:assays?|values|results|geochem|gehalt"
    r"|in (?:soil|rock|stream))",
    re.IGNORECASE,
)
GRADE_BEFORE = re.compile(rf"\d\s?{UNIT} ?$")
CLASS_BEFORE = re.compile(r"\d (?:to|-|–) [\d.]+ $")
"""A class in the legend of a geochemical map."""
MINING = re.compile(
    r"assay|explorat|minerali[sz]|prospe[ck]t|\bores?\b|g/t|tenement|drill ?hole|lagerst|gisement|giaciment"
)
POLLUTION = re.compile(
    r"contamina|pollu|altlast|schadstoff|belastung|verontreinig|inquina|[mµu]g/l\b"
)
TOOL_BEFORE = re.compile(
    r"\b(?:landfill|soil|ground|sewage|heating|fuel|diesel|waste|mineral)\s$", re.IGNORECASE
)
TOOL_AFTER = re.compile(
    r"(?<=diamond)[\s-](?:drill|cor|hole|bit|saw|tail)|[\s-](?:nitrate|wires?|pipe\w*|cables?|mains?"
    r"|tanks?|based|fired|spills?|chromatog\w+|coated|plated|medal)\b",
    re.IGNORECASE,
)
"""Before and after a tool, a fuel or a reagent."""
PLACE_AFTER = re.compile(
    r" (?=[A-Z])(?i:coast|creek|river|hills?|ridge|range|mountains?|valley|lake|bay|canyon|city"
    r"|springs?|point|flat|gully|measures|formation|member|group)\b"
)
