"""Gathers a document's clues. Its names and its numbers help to read each other."""

from enrichers.body import body_text
from enrichers.places.clues.clue import Clue
from enrichers.places.clues.from_names import name_clues
from enrichers.places.clues.from_print import area_clues, group_clues, point_clues
from enrichers.places.names.gazetteer import Gazetteer
from enrichers.places.names.mentions import find_mentions
from enrichers.places.names.toponyms import find_toponyms
from enrichers.places.printed.coordinates import Printed, nearest_km
from enrichers.places.printed.found import Area
from enrichers.places.printed.sheets import find_blocks, find_sheets
from outcrop.enricher import Document
from outcrop.geo.places import Place

CITY, GUESS_KM = 20_000, 100
MOST_KNOWN, MOST_ANCHORS, MOST_CLUES = 5, 20, 600


def gather_clues(
    document: Document, gazetteer: Gazetteer, home: list[Place], local_grids: list[str]
) -> tuple[list[Clue], list[Clue]]:
    """The clues to weigh, and one more for each printed position."""
    pages, language = [page.text for page in document.pages], document["language"]
    text, body = "\n".join(pages), "\n".join(body_text(pages))
    title = document.values.get("title")
    title = title if isinstance(title, str) else ""
    mentions = list(find_mentions(body, gazetteer))

    def names_near(clues: list[Clue]) -> list[Clue]:
        toponyms = find_toponyms(body, language, gazetteer, home + _anchors(clues), title, mentions)
        return name_clues(body, title, toponyms, language)

    sheets = [*find_blocks(text), *find_sheets(text)]
    sure = list(area_clues(text, [a for a in sheets if not a.is_guess], len(pages)))
    named = names_near(sure)
    known = _known([*sure, *named]) + home
    hinted = _cities_in("\n".join(pages[:2]), gazetteer)
    printed = Printed(pages, language, known, hinted, local_grids)
    points = point_clues(text, printed.coordinates())
    areas = [*(area for area in sheets if _is_confirmed(area, known)), *printed.areas()]
    clues = [*group_clues(text, points), *area_clues(text, areas, len(pages))]
    if len(clues) > len(sure):
        named = names_near(clues)
    return _likeliest(clues + named, MOST_CLUES), points


def _anchors(clues: list[Clue]) -> list[Place]:
    return [Place("", "town", *clue.point) for clue in _likeliest(clues, MOST_ANCHORS)]


def _likeliest(clues: list[Clue], most: int) -> list[Clue]:
    return sorted(clues, key=lambda clue: -clue.odds)[:most]


def _known(clues: list[Clue]) -> list[Place]:
    """The places that the site is likeliest to be near."""
    places = [
        (clue.place or Place("", "town", 0, 0))._replace(lon=clue.point[0], lat=clue.point[1])
        for clue in _likeliest(clues, MOST_CLUES)
    ]
    return list(dict.fromkeys(places))[:MOST_KNOWN]


def _is_confirmed(area: Area, known: list[Place]) -> bool:
    towns = [place[2:4] for place in known if not place.is_wide]
    return not area.is_guess or bool(nearest_km([area.shape.centroid.coords[0]], towns) < GUESS_KM)


def _cities_in(text: str, gazetteer: Gazetteer) -> list[Place]:
    mentions = (mention for mention in find_mentions(text, gazetteer) if mention.cue >= 0)
    largest = (next(iter(gazetteer.named(mention.name))) for mention in mentions)
    return [place for place in dict.fromkeys(largest) if place.population > CITY]
