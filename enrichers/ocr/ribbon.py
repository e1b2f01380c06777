"""What the quick recogniser sees: lines of one height, end to end, with a marked gap between them."""

import cv2
import numpy as np

HEIGHT = 32
SQUEEZE = 0.75
"""Lines are narrowed by this much, since time goes by width."""
STEP = 8
"""The network's stride. Each step gives two frames."""
FRAME_PIXELS = 4
GAP, GAP_PIXELS = -1.0, 16
"""No ink has this value, so the network knows not to read across it."""

ALPHABET = [
    "",  # the blank between characters
    *map(chr, range(33, 127)),
    *"ÄÖÜäöüßÀÂÇÈÉÊÎÔàâçèéêëìîïòôùûœáíóúñãåøčšžČŠŽ",
    *"°±×§£€«»–—’“”„•‰²³½¼¾μ≤≥",
    " ",
]


def ribbon_width(length: float, height: float) -> int:
    return max(STEP, round(length * HEIGHT / height * SQUEEZE))


def as_ink(grey: np.ndarray) -> np.ndarray:
    """From 0 for the lightest pixel to 1 for the darkest."""
    return cv2.normalize(255 - grey, None, 0, 1, cv2.NORM_MINMAX, cv2.CV_32F)
