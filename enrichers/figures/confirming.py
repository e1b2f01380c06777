"""A picture of a table is easily confused with a formula or a title block, but its cells are not."""

from collections.abc import Mapping, Sequence
from typing import Any

from enrichers.figures.detector import shared_area

Figure = dict[str, Any]


def with_confirmed_tables(found: list[Figure], tables: Sequence[Mapping[str, Any]]) -> list[Figure]:
    """The figures of the type `table` become those whose cells were read, with their boxes."""
    figures = [figure for figure in found if figure["type"] != "table"]
    for table in tables:
        twins = [figure for figure in found if shared_area(figure["box"], table["box"]) > 0.5]
        if all(twin["type"] == "table" for twin in twins):  # a log or a map has cells too
            # Where the detector saw nothing, only one of two finders vouches for it.
            score = round(table["score"] / 2, 3)
            figure = twins[0] if twins else {"type": "table", "score": score, "certainty": score}
            figures.append(figure | {"box": table["box"]})
    return figures
