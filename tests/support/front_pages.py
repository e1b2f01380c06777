"""Made-up front pages, set as a reader would give them."""

import random
import re

from outcrop.enricher import Document, Page

WIDTH, HEIGHT = 595, 842
SETTING = re.compile(r"(\d+) (\d+) (c|r|\d+) (.+)")
PROSE = {
    "en": "The holes were drilled on the terrace above the river and passed through gravel and clay",
    "de": "Die Bohrungen wurden auf der Terrasse über dem Fluss abgeteuft und durchfuhren Kies und",
    "fr": "Les forages ont été réalisés sur la terrasse qui domine la rivière et ont traversé des",
    "it": "I sondaggi sono stati eseguiti sul terrazzo sopra il fiume e hanno attraversato ghiaie e",
    "nl": "De boringen zijn op het terras boven de rivier uitgevoerd en gingen door grind en klei en",
}


def prose(top, rows, language="en"):
    return "\n".join(f"{top + 13 * n} 10 70 {PROSE[language]}" for n in range(rows))


def typeset(*pages, language="en", seed=None, **metadata):
    """Each line of a page is `TOP SIZE LEFT TEXT` in points; LEFT may be `c` or `r` as well.

    With a `seed`, the heights are as rough as those that OCR gives.
    """
    chance = random.Random(seed)
    made = []
    for number, page in enumerate(pages, 1):
        lines = []
        for top, size, left, text in SETTING.findall(page):
            letter = int(size) * (0.6 if text.isupper() else 0.48)
            room = WIDTH - letter * len(text)
            start = room / 2 if left == "c" else room - 60 if left == "r" else int(left)
            bottom = int(top) + int(size) * (1 if seed is None else chance.uniform(0.88, 1.12))
            words = [
                (word[0], ((start + letter * word.start()) / WIDTH, int(top) / HEIGHT,
                           (start + letter * word.end()) / WIDTH, bottom / HEIGHT))
                for word in re.finditer(r"\S+", text)
            ]  # fmt: skip
            lines.append((words, 0))
        text = "\n".join(" ".join(word for word, _ in words) for words, _ in lines)
        made.append(Page(number, {"text": text, "lines": lines, "pixels": (WIDTH, HEIGHT)}))
    return _document(made, language, metadata)


def plain(text, language="en", **metadata):
    """A file that has no look."""
    return _document([Page(1, {"text": text, "lines": [], "pixels": None})], language, metadata)


def _document(pages, language, metadata):
    texts = [page.text for page in pages]
    return Document(pages, {"metadata": metadata, "language": language, "clean_text": texts})


# For each language: kinds of report, subjects, a byline, a client's label, and dates.
WORDINGS = {
    "en": (["Annual Report", "Site Investigation Report", "Well Completion Report", "Geological Review"],
           ["EPM 4711 {}", "{} No. 3", "Proposed Dam at {}"], ["by", "Prepared by:", "Author:"],
           ["Prepared for", "Client:"], ["{d} March {y}", "March {y}", "Date: March {d}, {y}"]),
    "de": (["Geologisches Gutachten", "Baugrunduntersuchung", "Hydrogeologischer Bericht"],
           ["Neubau Schulhaus {}", "Rutschung oberhalb {}", "Quellfassung bei {}"], ["von", "Verfasser:"],
           ["Auftraggeber:", "im Auftrag der"], ["Bern, {d}. März {y}", "Basel, den {d}.III.{y}", "März {y}"]),
    "fr": (["Rapport géologique", "Étude géotechnique", "Reconnaissance du sol"],
           ["Glissement de {}", "Captage de la source de {}"], ["par", "Auteur :"],
           ["Mandant :", "pour le compte de"], ["Sion, le {d} mars {y}", "Mars {y}"]),
    "it": (["Relazione geologica", "Indagine geotecnica", "Studio idrogeologico"],
           ["Frana di {}", "Nuova galleria di {}"], ["a cura di", "Autore:"],
           ["Committente:", "per conto di"], ["Lugano, {d} marzo {y}", "Marzo {y}"]),
    "nl": (["Geotechnisch onderzoek", "Geologisch rapport", "Verslag grondboringen"],
           ["Nieuwbouw gemaal te {}", "Dijkversterking bij {}"], ["door", "Auteur:"],
           ["Opdrachtgever:", "in opdracht van"], ["Delft, {d} maart {y}", "Maart {y}"]),
}  # fmt: skip
PLACES = ["Oberwil", "Kooringa", "Valbruna", "Zandhoek", "Montreval"]
PEOPLE = ["H. Zbinden", "Anna Keller", "J.-P. Rochat", "Sjoerd Hoekstra", "R. van Dijk"]
FIRMS = ["Felsblick AG", "Spinifex Gold Pty Ltd", "Geolario S.r.l.", "Bodemlab B.V."]
CLIENTS = ["Wohnbau Nord AG", "Big Holdings Limited", "Edilnord S.p.A."]
STAMPS = [
    "CONFIDENTIAL",
    "OPEN FILE",
    "Received 12 May 2024",
    "CR 20517",
    "KOPIE",
    "OPFN FIIE",
    "Set 2",
]


def random_cover(seed):
    """A cover of chance wording, type and order, with its label as the benchmark has them."""
    chance = random.Random(seed)
    pick = chance.choice
    language = pick(list(WORDINGS))
    kind, subject, by, client, date = map(pick, WORDINGS[language])
    subject, year = subject.format(pick(PLACES)), chance.randint(1930, 2020)
    is_typed, left = chance.random() < 0.4, pick(["c", "70"])
    small, large = (11, 11) if is_typed else (chance.randint(9, 12), chance.randint(15, 24))
    title = [part.upper() for part in (kind, subject)] if chance.random() < 0.5 else [kind, subject]
    chance.shuffle(title)
    firm, person = pick(FIRMS), pick([None, *PEOPLE])
    top, step = chance.randint(170, 300), round(large * chance.uniform(1.3, 3.2))
    rows = [
        (50, pick([small, large]), left, firm), (80, 8, left, "Tel. 031 555 12 12"),
        (top, large, left, title[0]), (top + step, pick([large, max(small, large - 4)]), left, title[1]),
        (pick([20, 130, top + step + 40]), chance.randint(12, 28), chance.randint(120, 400), pick(STAMPS)),
    ]  # fmt: skip
    groups = [[client, pick(CLIENTS)], [date.format(d=chance.randint(1, 28), y=year)]]
    groups += [[by, person]] if person else []
    chance.shuffle(groups)
    for place, group in enumerate(groups):
        texts = group if chance.random() < 0.5 else [" ".join(group)]
        rows += [(450 + 90 * place + 18 * n, small, left, text) for n, text in enumerate(texts)]
    pages = ["\n".join(" ".join(map(str, row)) for row in rows), prose(70, 25, language)]
    label = {"titles": [" ".join(title)], "authors": [person or firm], "year": year}
    return typeset(*pages, language=language, seed=seed), label
