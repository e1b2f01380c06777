"""The sheets of a hole repeat its heading, so most of them outvote one that was misread."""

from collections import Counter

from enrichers.borehole_logs.sheet import Heading, LogSheet, Printed
from outcrop.model.phrases import phrase

DISPUTED = phrase("The sheets do not agree on it.")
FROM_LEVELS = phrase("It is the sum of the depths and levels of the layers.")
OTHER_LEVEL = phrase("The depths and levels of the layers add up to another value.")


SAME_WATER_M = 0.3


def voted(sheets: list[LogSheet]) -> Heading:
    heading, ballots = Heading(), dict[str, list[Printed]]()
    for sheet in sheets:
        for key, printed in sheet.heading.values.items():
            ballots.setdefault(key, []).append(printed)
        heading.groundwater += sheet.heading.groundwater
    written = [one.depth_m for one in heading.groundwater]
    heading.groundwater += [
        sign
        for sheet in sheets
        for sign in sheet.strata.groundwater
        if all(abs(sign.depth_m - depth) > SAME_WATER_M for depth in written)
    ]
    sums = [
        Printed(page=sheet.page, box=sheet.box, value=sheet.strata.ground_m, doubt=FROM_LEVELS)
        for sheet in sheets
        if sheet.strata.ground_m is not None
    ]
    if sums:
        ballots.setdefault("elevation_m", []).extend(sums)
    for key, own in ballots.items():
        (value, votes), *others = Counter(printed.value for printed in own).most_common(2)
        winner = next(printed for printed in own if printed.value == value)
        if others and others[0][1] == votes:
            is_summed = key == "elevation_m" and any(s.value != value for s in sums)
            winner = winner.model_copy(update={"doubt": OTHER_LEVEL if is_summed else DISPUTED})
        heading.values[key] = winner
    first = {(one.depth_m, one.date): one for one in reversed(heading.groundwater)}
    heading.groundwater = [
        one for one in heading.groundwater if first[one.depth_m, one.date] is one
    ]
    return heading
