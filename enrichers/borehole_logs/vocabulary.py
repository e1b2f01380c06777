"""The words by which a log is known, in English, German, French, Italian and Dutch."""

import re
from functools import lru_cache

from outcrop.text.lexicon import WORD, count_known, unaccented


def pattern(text: str) -> re.Pattern[str]:
    return re.compile(text, re.IGNORECASE)


# Stems, since German and Dutch join words and all but English inflect them.
_GROUND = re.compile(
    r"(?<!thou)sand|silt|clay|gravel|cobbl|boulder|peat|loam|(?<!mile)stone|shale|chalk|marl|s[ck]his|coal"
    r"|grani[te]|gneis|basalt|dolomi|dolerit|andesit|rhyolit|diorit|gabbro|qua?rt?z|[ck]onglomera|brec+[ih]"
    r"|tuf|slate|lignit|anhydri|gyps|gips|halit|mor[ae]i?n|mol+ass|flysch|[ac]o?ll?uvi|saprol|laterit"
    r"|humus|humos|humeu|as(?:ph|f)alt|concrete|beton|topsoil|subsoil|bedrock|chert|porphyr|volcani|marble"
    r"|kies|schluff|lehm|torf|mergel|kalk|stein|schiefer|schotter|geroll|geschiebe|auffull|schutt|kreide"
    r"|mutterboden|oberboden|nagelfluh|findling|mudde|kohle|sabl[eo]|argil|limon|gravi?er|galet|tourb"
    r"|caillou|calca[ir]|remblai|craie|vegeta[l]|eboulis|sabbi|ghiai|ciottol|torb[ao]|riport|arenari|scist"
    r"|zand|klei(?!n)|grind|leem|steen|teelaarde|krijt"
    r"|^(?:fill|soils?|rocks?|mud|till|salt|ton(?:ig\w*|e)?|fels\w*|loe?ss|blocke?|blocs?|marn[aeo]\w*|gres"
    r"|roches?|rocci\w+|lim[oi]|limos\w+|veen|puin\w*|vase|made|rubble|overburden|lava|seam)$"
)
_UNIT = re.compile(
    r"formati[oe]|formazion|schichten|^(?:fm|member|mbr|group|gruppe|groupe|gruppo|groep|beds|measures"
    r"|laagpakket|malm|dogger|lias|keuper|perm\w{0,3}|carbonif\w+|devon\w*|trias\w*|jura\w*|creta\w+"
    r"|\w+[cz]ene|\w+zan|tertia\w+|quate?r\w+|basement)$"
)

HOLE = (
    r"\b(?:(?:bore|drill|core) ?hole|bore\b|hole\b|(?<!as )well\b(?![ -](?:grad|sort|round|as\b))"
    r"|(?:trial|test) ?pit|window sample|bohrprofil|Bhrg\b\.?|sondage|forage|puits|fouille|piézomètre"
    r"|sondaggio|perforazione|pozz(?:ett)?o|boorgat|boorstaat|boornummer|meetpunt|sondeo|sondagem"
    r"|vrtin[ae]|\w*(?:bohrung|sondierung|brunnen|messstelle|boring"
    r"|(?:schurf|schacht|schlitz|sonde|grube)\b))"
)
OF_A_HOLE = pattern(rf"{HOLE}|drill|\blog\b|schichtenverz|stratigrafia|boorprofiel|\bbohr")
DEPTH = pattern(
    r"depth|tiefe|teufe|\bprof(?:ond|\.|\b)|diepte|bohrl[äa]nge|\bMD\b|u\. ?GOK|m ?-mv"
    r"|(?:unter|ab) (?:Ansatz|Gel[äa]nde|Terrain|OK)"
)
LEVEL = pattern(
    r"level|elev|\b[ck]ote\b|h[öo]he|hoogte|quota|altitud|\bNAP\b|\bNGF\b|\bNH?N\b|\bRL\b|ü\. ?M"
)
DESCRIPTION = pattern(
    r"descri[pz]|beschr(?:eib|ijv)|omschrijv|lit+h?olog|bodenart|benennung|nature d|grondsoort"
    r"|\bstrata\b|\bmaterial|stratigra[fp]"
)
OTHER_MEASURE = pattern(
    r"sampl|casing|water|\bSPT|blow|recover|\brod\b|probe|wasser|rohr|[ée]chant|campion|monster|thick"
    r"|\btests?\b|essai|\bprov[ae]\b|versuch"
    r"|m[äa]chtig|[ée]paiss|spessore|potenza|dikte|%|\bTVD|\bTV-|sub ?sea"
)
"""In the heading of numbers that are not the depths of boundaries."""
TOP = pattern(r"\b(?:from|tops?|von|ab|de|da|van|toit|tetto|oberkante|bovenkant)\b")
BOTTOM = pattern(r"\b(?:to|base|bottom|bis|[àa]|tot|mur|letto|basis|unterkante|onderkant)\b")
FROM_OR_TO = pattern(r"(?:^|\s)(?:from|to|von|bis|de|à|da|a|van|tot)(?: \W?(?:m|ft)\W?)?$")
FOOT_M = 0.3048
FEET = pattern(r"\b(?:ft|feet|foot)\b")
CONTINUED = pattern(
    r"\b(?:as|see|same as|refer to)\W+(?:(?:on|per|for|previous|last)\W+)*(?:sheet|page)\b[\s\d]*(?:of ?\d+)?\.?"
    r"|\(?\b(?:continued|cont'?d|fortsetzung|suite|segue|continua|vervolg)\b[^)\n]{0,25}\)?"
    r"|\b(?:wie|siehe|voir|comme|vedi|come|zie|als) (?:blatt|seite|feuille|page|foglio|pagina|blad) ?\d*"
)
REMARK = pattern(r"\W*(?:\d|(?:becom\w+|grad(?:es|ing)|with|below|from|at|ab|bei|devient|vers)\b)")
"""Opens a note on a layer, rather than a new one."""
END_OF_HOLE = (
    r"(?:end|bottom|base) of (?:the )?(?:\w+ )?(?:\w*hole|boring|pit|exploration|log)|\bE\.?O\.?H\b"
    r"|\b(?:\w*hole|boring|bore|pit) (?:was )?(?:terminat\w+|complet\w+|ended|abandoned|discontinued)(?: depth)?"
    r"|end(?:tiefe|teufe)|ende der bohrung|bohrende|(?:fin|arr[êe]t|fond) d[eu] (?:sondage|forage)"
    r"|fine (?:del )?(?:sondaggio|foro|perforazione)|fondo foro|einde boring|einddiepte"
)
END_NOTE = pattern(END_OF_HOLE)
GROUND = pattern(
    r"(?:ground|surface|collar)[ -]*(?:surface )?(?:level|elev\w*\.?|R\.?L\b)(?: elevation)?"
    r"|elevation\W+(?:(?:of|at) )?(?:ground|G\.?L\b|top of hole)|R\.?L\W+surface"
    r"|(?<!-)\b(?-i:G\.?L\b\.?|GOK|OKT)|\bOK[ -]?(?:Terrain|Gelände)"
    r"|(?:terrain|gelände|ansatz)(?:kote|höhe|oberkante|punkt(?:e?s)?)|maaiveld\w*"
    r"|(?:cote|altitude|niveau) (?:du )?(?:TN|sol|terrain)(?: naturel)?"
    r"|quota (?:del )?(?:p\.? ?c\b\.?|piano campagna|terreno|inizio)"
)
TOTAL = pattern(
    rf"{END_OF_HOLE}|(?:total|final|hole|drilled|termination|completion) depth|\b(?-i:T\.?D\b\.?)"
    r"|(?:bohr|gesamt|sondier)(?:tiefe|teufe|länge)|prof\w*\.? (?:totale|finale|atteinte|raggiunta|del foro)"
    r"|boordiepte|(?:^|(?<=  ))(?:depth|tiefe|profondeur|profondit[àa]|diepte|globina\b[^:]*)(?: ?\(\w+\))? ?:"
    r"|^depth(?= \(\w+\) \d)"
)


@lru_cache(maxsize=50_000)
def _kinds(word: str) -> tuple[bool, bool]:
    plain = unaccented(word)
    return bool(_GROUND.search(plain)), bool(_UNIT.search(plain))


def ground_words(text: str) -> int:
    """How many of its words name a soil or a rock."""
    return sum(_kinds(word)[0] for word in WORD.findall(text))


def is_geological(text: str) -> bool:
    """Whether it names a soil, a rock, a formation or an age."""
    return any(any(_kinds(word)) for word in re.findall(r"[^\W\d_]{2,}", text))


def is_foreign(text: str) -> bool:
    """In a language of which no headings and rocks are known here."""
    known, words = count_known(text)
    return words > 5 and known < 0.55 * words


def metres_per_unit(heading: str) -> float | None:
    if FEET.search(heading):
        return FOOT_M
    if re.search(r"\bcm\b", heading):
        return 0.01
    return 1.0 if re.search(r"\bm\b|\bmet(?:re|er|ri)", heading, re.IGNORECASE) else None


def is_depth_heading(heading: str) -> bool:
    """A heading that spans several columns may name other things too."""
    other = OTHER_MEASURE.search(heading)
    return bool(DEPTH.search(heading) or FROM_OR_TO.search(heading)) and (
        not other or bool(re.search("(?i)scale", heading))
    )
