"""How catalogues speak of access and of use. All patterns are for lower case without accents."""

import re

ACCESS = (
    r"access|accessible|acces|accesso|accessi|acceso|acesso|toegang\w*|\w*zug(?:ang|riff)\w*"
    r"|einsicht\w*|einsehbar|inzage|adgang|atkomst|dostep\w*|pristup\w*"
)
USE = r"use|usage|reuse|utilisation|utilizzo|uso|nutzung\w*|gebruik\w*|distribution|reproduction"
_NO = (
    r"no|without|keine[nr]?|ohne|pas d[e']|aucune?|sans|nessuna?|senza|non (?:ci sono|vi sono|esistono)"
    r"|geen|zonder|sin|no hay|ninguna|sem|nenhuma|ingen|inga|brak|bez"
)
_PUBLIC = (
    r"public|publique|pubblic[oa]|publico|(?:o|oe)ffentliche?[nrs]?|openbare?|publieke?|offentlig\w*"
    r"|publicznego|verejneho"
)
_LIMITATION = (
    r"limitations?|restrictions?|constraints?|contraintes?|limitazion[ei]|restrizion[ei]|vincol[oi]"
    r"|(?:zug(?:angs|riffs)|nutzungs)?(?:be|ein)schr(?:a|ae)nkung(?:en)?|(?:toegangs|gebruiks)?beperking(?:en)?"
    r"|limitacion(?:es)?|restriccion(?:es)?|restric(?:ao|oes)|limitac(?:ao|oes)|begr(?:ae|æ|a|e)nsning\w*"
    r"|ograniczen|omezeni"
)
_SMALL_WORDS = (
    r"there|are|is|on|to|of|for|the|this|these|or|and|apply|applies|data(?:set)?|resource|item|inspire"
    r"|directive|according|under|es|gelten|gilt|gibt|besteh(?:en|t)|de[mnrs]|fur|und|oder|beim?|gemass"
    r"|il|n'|y|a|d[eu']|l[ae']|au|et|ou|concernant|selon|pour|cette|donnees?|ressource|all?'?|di|e|o|per"
    r"|sull'|er|zijn|op|voor|tot|van|het|en|ao|del|pa|til|w|dla"
)
_FILLER = (
    rf"(?:{_SMALL_WORDS}|{_PUBLIC}|access|acces[s]?o?|acesso|toegang|zug(?:ang|riff)e?s?|{USE}"
    r"|adgang|atkomst|dostep\w*|pristup\w*)"
)
NO_LIMITATION = re.compile(
    rf"(?:(?:{_SMALL_WORDS}) ){{0,4}}(?:{_NO}) (?:(?:{_PUBLIC}) )?(?:(?:access"
    rf"|use)(?: (?:and|or) (?:access|use))? )?(?:{_LIMITATION})(?: {_FILLER}){{0,10}}(?: \(inspire\))?"
    rf"|(?:{_FILLER} )?(?:{_LIMITATION})(?: {_FILLER}){{0,4}} ?: (?:none|keine|aucune|nessun[ao]|geen)"
)
"""A whole sentence such as "no limitations to public access". Any other word may be an exception."""
OPEN_ACCESS = re.compile(
    r"\S*/limitationsonpublicaccess/nolimitations/?|nolimitations|\S*/access-right/public"
    r"|info:eu-repo/semantics/openaccess|(?:open|free|public|unrestricted) ?access"
    r"|publicly (?:available|accessible)|(?:public )?access (?:is )?(?:unrestricted|not (?:limited|restricted))"
    r"|(?:frei|(?:o|oe)ffentlich|allgemein) zug(?:a|ae)nglich|(?:freier|offener) zugang"
    r"|(?:der )?(?:offentliche[r]? )?zugang (?:ist )?(?:nicht (?:be|ein)|unbe|unein)(?:ge)?schrankt"
    r"|acces (?:libre|public)|libre acces|accesso (?:libero|pubblico)|dat[oi] pubblic[oi]"
    r"|openbaar(?: toegankelijk)?|vrij toegankelijk"
)
NO_CONDITIONS = re.compile(
    r"\S*/noconditionsapply/?|noconditionsapply|no conditions?(?: appl(?:y|ies))?(?: to access and use)?"
    r"|(?:es gelten )?keine (?:zugangs- und )?(?:nutzungs)?bedingungen(?: fur (?:den )?zugang und (?:die )?nutzung)?"
    r"|(?:aucune|pas de) conditions?(?: ne s' applique)?(?: (?:d'|a l') acces (?:et|ou) (?:d'"
    r"|a l') utilisation)?(?: ne s' applique)?|nessuna condizione(?: applicabile)?(?: (?:di"
    r"|per l'|all') accesso e (?:di |l' |all' )?uso)?"
    r"|(?:er zijn )?geen (?:condities|voorwaarden)(?: voor toegang en gebruik| van toepassing)?"
)
UNKNOWN_CONDITIONS = re.compile(
    r"\S*/conditionsunknown/?|conditionsunknown|conditions(?: to access and use)? unknown|bedingungen unbekannt"
    r"|conditions inconnues|condizioni sconosciute|(?:condities"
    r"|voorwaarden)(?: voor toegang en gebruik)? onbekend"
)
HARMLESS = re.compile(
    r"(?:tutti i )?diritti (?:sono )?riservati|(?:tous )?droits reserves"
    r"|(?:non|not|nicht|niet)[ -](?:confidenti|vertrau|vertrouw)\w+"
    r"|conditions (?:applying to|of|for) access and use"
)
"""Phrases that hold a closing word and close nothing."""

_AUDIENCE = (
    r"staff|employees?|affiliates?|members?|subscribers?|licensees?|holders?|owners?|partners?|clients?"
    r"|customers?|students?|authorities|agencies|government|officials?"
    r"|(?:authori[sz]ed|registered|licensed|approved) \w+"
    r"|mitarbeite\w+|\w*behorde\w*|\w*berechtigte\w*|auftraggeber\w*|\w*verwaltung|mitglieder\w*|eigentumer\w*"
    r"|personnel|agents|membres|abonnes|partenaires|autorises|ayants droit|personale|dipendenti|autorizzati"
    r"|medewerkers|overheden|leden|opdrachtgever"
)
_ONLY = r"only|solely|exclusively|nur|ausschliesslich|uniquement|seulement|seuls?|solo|soltanto|alleen|uitsluitend"
CLOSED = re.compile(
    r"\b(?:confiden[tz]i\w+|in[ -]confidence|vertraulich\w*|vertrouwelijk\w*|geheim\w*"
    r"|(?:top)?secret[se]?|segret[oi]|riservat\w+|classified|embargo\w*|gesperrt"
    r"|sperr(?:frist|vermerk)\w*|sensitive|proprietary|closed|non-?disclosure|nda"
    r"|art(?:icle|ikel|icolo|\.)? ?13|dienstgebrauch|official use|personal data"
    r"|personenbezogen\w*|password|passwort|log-?in"
    r"|(?:not|non|nicht|niet|pas)[ _-](?:for |to be |be |be made |yet |zur? |voor )?"
    rf"(?:{_PUBLIC}|publicly|openbaar|released?|disclosed?|disclosure|shown|viewed|freigegeben"
    r"|diffusable|communicable)|not for (?:distribution|publication|circulation)"
    r"|diffusion (?:restreinte|interdite|limitee)|withheld"
    rf"|(?:{_ONLY}|(?:restricted|limited) to|reservee?s? aux?)(?: [\w'-]+){{0,5}} (?:{_AUDIENCE})"
    rf"|(?:{_AUDIENCE})(?: use)? (?:only|vorbehalten)"
    rf"|(?:available|released|supplied) (?:only to|to [\w ]{{1,60}} only))\b"
    r"|article13|restrictedaccess|closedaccess|/non_public"
)
"""What limits who may see a thing, wherever it is written."""
RESTRICTING = re.compile(r"\b(?:restricted|restreinte?s?|(?:einge|be)schrankt\w*|beperkt\w*)\b")
IN_HOUSE = re.compile(
    r"\bintern(?:al|ally|e[mnrs]?|o|i)?\b|\b(?:up)?on request|auf anfrage|sur demande|su richiesta|op aanvraag"
)
DISCLAIMER = re.compile(
    r"warrant|\bliab|guarantee|responsib|accura|\berrors?\b|\bas[ -]is\b|disclaim|\bscales?\b"
    r"|reference purposes|legal document|gewahr\b|gewahrleist|haftung|massstab|garantie"
    r"|responsabilit|echelle|garanzia|\bscala\b|aansprakelijk|geen rechten"
)
TERMS = re.compile(
    r"licen[csz]|lizenz|creative ?commons|\bcc[ -]?(?:0|by|zero)|\bodbl\b|\bogl\b|\biodl\b"
    r"|\bdl-(?:de|by|zero)|etalab|geonutzv|public ?domain|gemeinfrei|domaine public"
    r"|pubblico dominio|publiek domein|open ?data|copyright|©|\(c\)|rights reserved|urheber"
    r"|rechte vorbehalten|droits? d' auteur|diritt[oi] d' autore|auteursrecht"
    r"|\bcit(?:e|ed|ing|ation|er|are|azione)\b|acknowledg|attribu[tz]|\bcredit"
    r"|quellen(?:angabe|vermerk)|namensnennung|zitier"
    r"|mention\w* (?:de )?(?:la |des )?sources?|(?:naams|bron)vermelding|afgeleide werken"
    r"|share[ -]?alike|gelijk delen|commercia|kommerziell|commerciee?l|reproduc|riprodu"
    r"|vervielfaltig|freie nutzung|utilisation libre|libero utilizzo"
)
DOUBT = re.compile(
    rf"\b(?:{_ONLY}|until|before|after|except|unless|but|ask|contact|fees?|purchase|subscription"
    r"|agreement|view\w*|read\w*|consult\w*|licen[cs]ed (?:to|users?)"
    r"|(?:licen[cs]e|permission|approval|consent) (?:is )?(?:required|needed)|requires?"
    r"|bis|ausser|aber|\w*pflichtig|vertrag\w*|rucksprache|jusqu\w*|sauf|mais|payante?|convention"
    r"|fino|tranne|salvo|tot|behalve)\b"
)
"""Words by which a sentence on licences may also limit access."""
PURPOSE = re.compile(
    r"\b(?:non-?commercial|educational|research|reference|informational)(?: \w+)? (?:use|purposes?) only"
)
