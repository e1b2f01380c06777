"""The rules of one table."""

import numpy as np

from enrichers.layout.rules import Rules
from outcrop.enricher import Box


class Ruling:
    def __init__(self, rules: Rules, box: Box, height: float) -> None:
        low, high = np.array(box[:2]) - height, np.array(box[2:]) + height
        self.across, self.down = (
            part[(part[:, 2:] > low).all(axis=1) & (part[:, :2] < high).all(axis=1)]
            for part in (np.array(part).reshape(-1, 4) for part in rules)
        )

    def between(self, upper: float, lower: float) -> np.ndarray:
        """The rules across that lie between the middles of two lines."""
        levels = self.across[:, 1]
        return self.across[(levels > upper) & (levels <= lower)]

    def crosses(self, upper: float, lower: float, xs: np.ndarray) -> np.ndarray:
        """For each x, whether a rule lies there between the middles of two lines."""
        rules = self.between(upper, lower)
        return ((rules[:, :1] < xs) & (rules[:, 2:3] > xs)).any(axis=0)

    def passing(self, level: float) -> np.ndarray:
        """The x of each rule that runs down past this level."""
        return self.down[(self.down[:, 1] < level) & (self.down[:, 3] > level), 0]
