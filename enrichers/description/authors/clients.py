"""Names on a page that are not those of its authors."""

from collections.abc import Iterator

from enrichers.description import vocabulary as words
from enrichers.description.roles import Role
from enrichers.description.rows import Face, Row


def rows_of_others(face: Face) -> Iterator[Row]:
    """Those that name a client, an addressee, a receiver of a copy, or one who checked the work."""
    for own, values in face.labelled(words.OTHERS_LABEL):
        for _, row in values:
            if row is not own and row.role is Role.LABEL:
                continue
            yield row
            for below in row.downwards(5):
                is_labelled = below.role is Role.LABEL or (below.before and row is own.after)
                if is_labelled or row.lines_from(below) > 2.2:
                    break
                yield (row := below)
            if own.after and own.lines_from(own.after) < 1 and own.after.left - own.right < 0.2:
                break
    for row in face.rows[:60]:
        if words.ADDRESSEE.match(row.text):
            yield from (row, *row.downwards(len(row.text) < 12))
        elif row.below and row.text.lower().endswith((" for", " für")):
            yield row.below
        elif words.GREETING.match(row.text):
            # The addressee of a letter stands between the letterhead and the greeting.
            yield from (above for above in face.rows[:60] if 0.15 < above.top < row.top)
