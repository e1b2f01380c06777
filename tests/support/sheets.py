"""Made-up sheets with one black dot, whose place on the ground is known."""

import math

import numpy as np
from PIL import Image, ImageDraw
from pyproj import Transformer

SIZE, DOT = (600, 400), (452, 108)
"""The dot's middle lies on a corner between four pixels."""
ROTATED = np.array([[4.33, 2.5], [2.5, -4.33], [2_600_000, 1_200_000]])
"""Pixels of 5 m in LV95, turned by 30°."""


def dotted(size=SIZE, dot=DOT, reach=4):
    image = Image.new("L", size, 255)
    x, y = dot
    ImageDraw.Draw(image).rectangle((x - reach, y - reach, x + reach - 1, y + reach - 1), 0)
    return image


def world_file_of(matrix):
    first_middle = matrix[2] + matrix[:2].sum(axis=0) / 2
    return "\n".join(map(str, [*matrix[:2].ravel(), *first_middle]))


def degrees_of(point, matrix=ROTATED, system=2056):
    return Transformer.from_crs(system, 4326, always_xy=True).transform(*np.r_[point, 1] @ matrix)


def in_tiles(lon, lat, zoom):
    """The column and the row of its tile, each with the fraction within that."""
    x, y = Transformer.from_crs(4326, 3857, always_xy=True).transform(lon, lat)
    return (0.5 + np.array([x, -y]) / (math.tau * 6_378_137)) * 2**zoom


def middle_of_ink(image):
    """In pixels from the top left. What is transparent has no ink."""
    grey, alpha = np.moveaxis(np.asarray(image.convert("LA"), float), -1, 0)
    ink = np.clip(215 - grey, 0, None) * alpha
    rows, columns = np.indices(ink.shape) + 0.5
    return np.array([(ink * columns).sum(), (ink * rows).sum()]) / ink.sum()
