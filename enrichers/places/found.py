"""A coordinate that was found in a text."""

from dataclasses import dataclass


@dataclass
class Found:
    start: int
    end: int
    points: list[tuple[float, float]]
    """Longitude and latitude."""
    system: str
    score: float
    unsure_side: bool = False
    """Printed without N, S, E or W, as reports from the south often are."""
