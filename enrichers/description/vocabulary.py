"""The words by which the parts of a title page are known, in English, German, French, Italian and Dutch."""

import re


def _pattern(source: str) -> re.Pattern[str]:
    return re.compile(source, re.IGNORECASE)


KIND = _pattern(
    r"report|bericht|rapport|relazione|verslag|gutachten|expertise|perizia|stellungnahme|advies|notitie"
    r"|\b[ée]tude|\bstud(?:y|ie|io)\b|untersuchung|onderzoek|indagin|investigation|reconnaissance|assessment"
    r"|\bprofil|profile?\b|\bprofiel|bohrung\b|\bsondage\b|sondaggio|boorstaat|boorbeschrijving|log\b|\bmap\b"
    r"|karte\b|kaart\b|\bcart[ae]\b|\bsections?\b|\bcoupe\b|\bsezione|schnitt\b|doorsnede|\bchart\b|\brecord\b"
    r"|\bcolumn\b|\bplan\b|\bnotes?\b|\bnotice\b|erläuterung|memorandum|\breview\b|\bevaluation|\bappraisal"
    r"|\banalys[ie]s?\b|protokoll|verzeichnis|formul[ai]|\bmanual\b|handbuch|\bproposal|\bprogramm?e?\b"
)
"""What a document calls itself."""
TOPIC = _pattern(
    r"g[ée]o(?:log|te[ck]|ph[yi]|fis|ch|therm)|h?[iy]dro[a-z]|explora|strati|seism|sismi|magnet|gravit[yi]"
    r"|mineral|petro[gl]|baugrund|grundwasser|groundwater|drill|bohr|forage|boring|completion|relinquish"
    r"|\bsoil|\bcoal\b|\bgold\b|\bcore\b|sediment|litho|survey|sampl|result|annual|final|rutsch|landslide"
)
SUBJECT = _pattern(
    r"\b(?:permits?|licen[cs]es?|leases?|tenements?|concession|authority to|a\.? ?to ?p|pro[js]p?e[ck]ts?"
    r"|projet|progetto|area|basin|field|creek|river|hill|mount|mt|mine|deposit|district|county|sheet|blatt"
    r"|feuille|foglio|gemeinde|commune|comune|gemeente|kanton|neubau|proposed|site|well|period|year)\b"
    r"|\b(?-i:[A-Z][A-Z.]{1,5}) ?-?\d|[^\W\d]{3}(?:[ -]|,? no\.? ?| ?#)\d{1,2}[a-z]?\b"
)
"""What tells one report from others of its kind: a permit, a well, an area or a period."""
PART = _pattern(
    r"^(?:appendix|appendices|annexe?|annexure|attachment|enclosure|encl|plate|figure|fig|table|tab|exhibit"
    r"|anhang|beilage|anlage|tafel|abbildung|abb|figur|tabelle|planche|tableau|allegato|appendice|tavola"
    r"|figura|tabella|bijlage|figuur|tabel)\b\.? ?(?:n[or°]\.? ?)?"
    r"(?:(?-i:[A-Z]{0,2}[.-]?\d[\d.]*[a-z]?|[A-Z]|[IVX]+)(?!\w)|$)[ .:–—-]*"
)
"""The start of the heading of an appendix, plate, figure or table."""
CONTENTS = _pattern(
    r"(?:(?:table of )?contents?|inhalt\w*|inhoud\w*|sommaire|table des \w+|indice|references|literatur\w*"
    r"|bibliogra\w+|list of \w+)\W*"
)
"""Of a list, whose entries are the titles and authors of other things."""
SECTION = _pattern(
    r"(?:[\dIVX.]+ +)?(?:introduction|abstract|(?:executive )?summary|(?:table of )?contents?|highlights|index|foreword"
    r"|preface|conclusions?|references|bibliography|acknowledge?ments?|list of \w+|legende?|légende|legenda"
    r"|explanation|notes?|remarks|einleitung|inhalt\w*|zusammenfassung|vorwort|bemerkungen|résumé|sommaire"
    r"|table des matières|indice|sommario|premessa|introduzione|riassunto|inhoud\w*|inleiding|samenvatting"
    r"|declaration|distribution(?: list)?|verteiler|key ?words?\b.*|figures|tables|plates|appendices)\W*"
)
STAMP = _pattern(
    r"^\W*(?:strictly |commercial[ -]in[ -])?(?:confiden\w+|vertraulich|vertrouwelijk|riservato|draft|entwurf"
    r"|copy|kopie|copie|original|duplicate|restricted|eingang|library|archiv\w*"
    r"|bibliothe\w+|(?:open|closed)(?: ?file)?(?: report)?|file(?: copy)?|open access|articles?|letters?"
    r"|(?:please |important )(?:note|notice)|disclaimer|warning|hinweis|achtung|avertissement|avvertenza"
    r"|(?:research|original|review) (?:article|paper)|short communication)\W*$"
    r"|^(?:received|eingegangen|reçu|ontvangen|scanned|microfilmed|released)\b|^\w{0,4} ?file$|^open f\w*$"
    r"|copyright|©|all rights reserved|may not be|not to be|intentionally|downloaded from|available online"
    r"|lists available|\bis[sb]n\b|\bdoi\b|\bA[BC]N:? ?\d|\bA\.C\.N|best (?:available )?copy|data cent[re]{2}"
    r"|\bvol(?:ume)?\.? ?\d+[,(:] ?(?:no|n°|\d|pp?\b|issue)|\(\d{4}\),? \d+ ?[-–] ?\d|\bpp\. ?\d|, vol\. ?\d+,"
    r"|\b(?:[AM]G[AD]|GDA|WGS|UTM)\b ?(?:\d|zone)|^data presented|mercator|spheroid"
    r"|^(?:\w+ ){0,2}(?:journal|zeitschrift|proceedings|rivista|revue) (?:of|für|de|di)\b|homepage"
    r"|^mit \d+ (?:text)?(?:fig|abb|taf)"
)
"""Stamps, notices and the heads of journals."""
RECEIPT = _pattern(r"library|bibliothe|received|eingang|eingegangen|archiv|reçu|ontvangen")
BUILDING = _pattern(
    r"neubau|umbau|überbauung|erweiterung|proposed|development|nieuwbouw|construction de|ampliamento|costruzione"
)
DEGREE = _pattern(
    r"fulfil+ment|for the degree|\b(?:thesis|dissertation|report) (?:submitted|presented)|^(?:master|bachelor"
    r"|doctor) of|zur erlangung|^(?:diplom|master|bachelor)arbeit$|^(?:inaugural-?)?dissertation$"
    r"|^(?:honours|masters?|[mb]\.?sc\.?) (?:project|dissertation)$|^th[èe]se\b"
    r"|pour (?:l'obtention|obtenir)|^tesi di|^proefschrift|ter verkrijging|^(?:\w+ )?thesis$"
)
GREETING = _pattern(
    r"^(?:dear|sehr geehrte|geachte|egregi|gentile|spett)|^(?:messieurs|monsieur|madame|gentlemen|sirs?)\W*$"
)
CLOSING = _pattern(
    r"^(?:yours \w+|sincerely|(?:very truly|respectfully) \w+|(?:kind |best )?regards|hochachtung\w+"
    r"|(?:mit )?(?:freundliche|vorzügliche)\w* \w+|(?:cordiali|distinti) saluti|hoogachtend"
    r"|met vriendelijke groet\w*|.*salutations \w+|(?:der|le|il) g[ée]olog\w+)\W*$"
)

PLACE_AND_DATE = re.compile(
    r"(?m)^[A-ZÀ-Ž][^\W\d]+(?:[ .-]+[^\W\d]+)?, (?:(?:den|le|il|im|lì) )?(?:\d\d?\w{0,2}\W{1,2})?\w+\W{1,2}\d{2,4}\b"
)
ADDRESSEE = _pattern(r"(?:for|für|pour|voor|herrn?|an d\w+|monsieur|spett\S*)(?: |$)")

TITLE_LABEL = _pattern(
    r"(?:(?:(?:report|document|drawing|figure|sheet|plan|map|full) )?(?:title|tit[er]l|titre|titolo)"
    r"(?: of (?:the )?report)?|betreff|betrifft|betreft|concerne|oggetto|onderwerp)\b(?: ?:|$)"
    r"|(?:subject|re|objet|betr\.?|report name) ?:|betr\."
)
PROJECT_LABEL = _pattern(
    r"(?:proje[ck]t|projet|progetto|objekt|bauvorhaben|chantier|cantiere|site|job|contract)"
    r"(?: ?(?:name|title|naam))?(?: ?:|$)|(?-i:PROJECT) (?![\w ]{0,8}:|n[or]\b)"
)
HOLE_LABEL = _pattern(
    r"(?:(?:bore|drill)? ?hole|boring|well|test id|bohrung|sondage|forage|sondaggio|pozzo|put)"
    r"(?: ?(?:name|naam|no|nr|n°|number|id)\.? ?:?| ?:|$)(?![a-z])"
)
AUTHOR_LABEL = _pattern(
    r"(?:(?:(?:a |this )?report(?: was)? )?(?:prepared|compiled|written|authored|produced|reported|report)"
    r"(?: and \w+)? by|by|(?:report )?authors?|auteurs?|autor(?:en|in|[ei])?|verfasser(?:in)?|compiler"
    r"|(?:sach)?bearbeiter(?:in)?|bearbeitung|(?:bearbeitet|erstellt|verfasst|vorgelegt) (?:von|durch)"
    r"|(?:rédigé|établi|réalisé|présentée?) par|a cura di|(?:redatto|elaborato) da|(?:opgesteld|samengesteld) door"
    r"|von|par|door|di|candidat[eo]?)(?:\(\w{1,2}\))?(?![\w'’-])[ :]*"
)
MAKER_LABEL = _pattern(
    r"(?:(?:submitted|issued|logged|(?:field )?log|geology|mapped|interpreted|described|drilled|tested) by"
    r"|(?:aufgenommen|ausgeführt) (?:von|durch)|(?:levé|relevé|exécuté) par|uitgevoerd door)\b[ :]*"
    r"|(?:(?:[\w.]+ )?(?:geolog(?:ist|e|o|ue)s?|géologue|consultant|contractor|aufnahme)|auftragnehmer|from"
    r"|projektverfasser|bohr ?firma|unternehm(?:er|ung)|entreprise|impresa|opdrachtnemer|herausgeber"
    r"|mud[ -]?logging)(?: ?: *|$)"
    r"|(?:prepared|compiled|logged|aufgenommen|(?:\w+ )?(?:company|engineers?)|\w+ supervisor) ?: *"
)
"""Of someone who may have written it, if no author is named."""
WEAK_LABEL = _pattern(r"(?:operator|(?:\w+ )?holders?)(?: ?: *|$)|(?:logged|aufgenommen)$")
"""It counts for less than a letterhead. An operator may as well be the client."""
OTHERS_LABEL = _pattern(
    r"(?:(?:(?:report )?(?:prepared|compiled|written) (?:for|on behalf of)|(?:submitted|presented) to|on behalf of"
    r"|(?:checked|approved|reviewed|authori[sz]ed|accepted|supervised|verified|commissioned|edited|drawn) by"
    r"|im auftrag\w*|in opdracht van|pour le compte d\w+|per conto d\w+|maître d.{1,3}ouvrage|supervisors?"
    r"|auftraggeber|bauherr\w*|committente|opdrachtgever|mandant|betreuer|relatore|promotor|attention|attn)\b"
    r"|(?:client|customer|owner|employer|for|für|pour|to|an|aan|cc|copies|geprüft|approved|checked|drawn"
    r"|reviewer|editors?|distribution|verteiler|co-supervisor)(?: ?:|$))[ :]*"
)
"""Of a client, an addressee or someone who only checked it."""
SCALE = _pattern(r"(?:scale|ma(?:ss|ß)stab|[ée]chelle|scala|schaal)\b ?:? ?(?:$|\d)")
FIELD_LABEL = _pattern(
    r"(?:(?:\w+ )?(?:report|job|project|file|document|doc|drawing|dwg|contract|order|plan|auftrags?|projekt"
    r"|bericht|rapport|archiv|dossier|transaction|accession)[ .-]*(?:no|nr|n°|number|nummer|id|ref\w*|code)\b"
    r"|(?:(?:job|project|figure) (?:title|name|no\.?)|contract)$|(?:y?our )?ref(?:erence)?\b"
    r"|(?:page|seite|pagina|sheet|blad) ?:? ?\d+ ?(?:$|(?:of|von|de|di|van|/) ?\d)|c\.? ?r\W{0,3}\d"
    rf"|{SCALE.pattern}|(?:l\w+itud\w+|easting|northing|[ck]o-?ordin\w+) ?:|1 ?: ?\d|(?:version|revision"
    r"|rev)\b\.?:? ?(?:\w?\d|[A-Z]?$)"
    r"|(?:(?:(?-i:[A-Z]{2,4})|technical|internal|company)[ -])?(?:report|rapport|bericht|record)[ :|]+"
    r"(?!\d{4}$|EP|EL|ML)(?-i:[A-Z]{0,4}[ ./-]?\d{3,}[A-Z\d ./-]{0,16})$"
    r"|(?:volume|vol|copy|part) ?\.? ?\d+ of \d|(?:date|datum|data) ?(?::|$)|(?:unser|ihr) zeichen|kenmerk)"
)
COLUMN_HEAD = _pattern(
    r"\b(?:depth|samples?|comments?|easting|northing|pp[mb]|scale|vertical|co-?ordinates|method|no|elevation"
    r"|level|description|thickness|type|symbols?|hole|tiefe|teufe|kote|beschreibung|probe|mächtigkeit|nr"
    r"|profondeur|épaisseur|profondità|descrizione|diepte)\b"
)
FINITE_VERB = re.compile(
    r"\b(?:is|are|was|were|has|have|been|will|shall|should|[Ww]e|which|wurden?|ist|sind|wird|werden|hat|haben|[Ww]ir"
    r"|est|sont|été|ont|[Nn]ous|è|sono|stat[oa]|viene|werd|zijn|wordt|heeft|wij)\b"
)
"""A sign of a sentence."""
LINK = _pattern(
    r"(?:of|for|on|in|at|to|and|the|from|with|near|ending|ended|during|between|und|der|des|für|über|zum|zur|im"
    r"|bei|von|vom|bis|de|du|la|le|et|sur|pour|à|au|di|del|della|per|e|van|voor|en|het|te|&)"
)
"""A word that no title ends or starts with, so that the row beside it belongs to it."""
