"""The rules of one table."""

import numpy as np

from enrichers.layout.rules import Rules
from outcrop.enricher import Box


class Ruling:
    def __init__(self, rules: Rules, box: Box, height: float) -> None:
        self._height = height
        low, high = np.array(box[:2]) - height, np.array(box[2:]) + height
        self.across, self.down = (
            part[(part[:, 2:] > low).all(axis=1) & (part[:, :2] < high).all(axis=1)]
            for part in (np.array(part).reshape(-1, 4) for part in rules)
        )

    def between(self, upper: float, lower: float) -> np.ndarray:
        """The rules across that lie between the middles of two lines."""
        levels = self.across[:, 1]
        return self.across[(levels > upper) & (levels <= lower)]

    def drop_underlining(
        self, level: float, texts: list[tuple[float, float]], height: float
    ) -> None:
        """`texts` are the left and right ends of the entries in a line."""
        starts, levels, ends, _ = self.across.T[:, :, None]
        lefts, rights = np.array(texts).T
        is_within = (starts > lefts - 0.5 * height) & (ends < rights + 0.5 * height)
        is_under = (levels > level) & (levels < level + 0.7 * height)
        self.across = self.across[~(is_within & is_under).any(axis=1)]

    def crosses(self, upper: float, lower: float, xs: np.ndarray) -> np.ndarray:
        """For each x, whether a rule lies there between the middles of two lines."""
        rules = self.between(upper, lower)
        return ((rules[:, :1] < xs) & (rules[:, 2:3] > xs)).any(axis=0)

    def passing(self, level: float) -> np.ndarray:
        """The x of each rule that runs down past this level."""
        top, bottom = level - 0.35 * self._height, level + 0.35 * self._height
        return self.down[(self.down[:, 1] < top) & (self.down[:, 3] > bottom), 0]
