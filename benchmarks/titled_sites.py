"""Sites from the titles of real catalogues alone, against the footprints that cataloguers gave."""

import json
import random
from collections import defaultdict
from collections.abc import Iterator
from pathlib import Path
from typing import Any

import click
from shapely.geometry import shape

from benchmarks.sites import score_site, site_km
from enrichers.places import PlaceOptions, Places
from outcrop.enricher import Document, Page
from outcrop.geo.geometry import extent_km
from outcrop.settings import load_settings
from outcrop.text.lexicon import likely_language

CATALOGUES = (
    "geoscan_maps.csv.gz",
    "minnesota_survey.csv",
    "princeton_geology.csv.gz",
    "austria_tethys.geojson",
)
MOST = 150


def _records(path: Path) -> Iterator[tuple[str, Any]]:
    import pandas
    import shapely

    if path.suffix == ".geojson":
        features = json.loads(path.read_bytes())["features"]
        yield from (
            (f["properties"]["title"], shape(f["geometry"])) for f in features if f["geometry"]
        )
        return
    rows = pandas.read_csv(path)[["title", "west", "south", "east", "north"]].dropna()
    yield from ((title, shapely.box(*sides)) for title, *sides in rows.itertuples(index=False))


@click.command()
@click.argument("data", type=click.Path(exists=True, path_type=Path))
@click.argument("part", type=click.Choice(["tuning", "unseen"]))
def main(data: Path, part: str) -> None:
    places, marks = Places(PlaceOptions(), load_settings()), defaultdict(list)
    for name in CATALOGUES:
        records = list(dict(_records(data / "catalogues" / name)).items())
        random.Random(0).shuffle(records)
        for title, footprint in records[part == "unseen" :: 2][:MOST]:
            middle, values = (
                footprint.centroid,
                {"title": title, "language": likely_language(title)},
            )
            label = {
                "site": {"lon": middle.x, "lat": middle.y, "extent_km": extent_km(footprint) / 2}
            }
            found = places.enrich(Document([Page(1, {"text": title})], values))["places"]
            for measure, mark in (own := score_site(label, found)).items():
                marks[measure].append(mark)
            if not own.get("within its precision"):
                guess = [
                    (p.get("name"), p.get("country"), p.get("precision_km")) for p in found[:1]
                ]
                click.echo(f"{title[:110]}: {guess} {site_km(label, found) or 0:.0f} km", err=True)
    click.echo(
        json.dumps({name: f"{sum(own)}/{len(own)}" for name, own in marks.items()}, indent=1)
    )


if __name__ == "__main__":
    main()
