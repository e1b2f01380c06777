"""Examples for the detector: squares of real and drawn pages, with the teacher's marks."""

from functools import cached_property
from pathlib import Path
from random import Random
from typing import Any

import cv2
import numpy as np

from training.reader.phrases import Phrases
from training.reader.typesetting import CELL, EM, Hand, TypeCase

SIDE = 512


class Tiles:
    def __init__(self, material: Path) -> None:
        self._material = material
        self._phrases, self._case = Phrases(material / "words.json"), TypeCase(material / "faces")
        files = sorted(material.glob("pages/*.webp"))
        self._pages = [cv2.imread(str(file), cv2.IMREAD_GRAYSCALE) for file in files]

    def example(self, chance: Random) -> tuple[np.ndarray, np.ndarray]:
        """Grey pixels, and how likely each is to be the middle of a line, both up to 255."""
        page = chance.choice(self._pages) if chance.random() < 0.6 else self._drawn_page(chance)
        grey = _square(page, chance)
        pixels = np.repeat((grey.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)
        marks = self._teacher.run(None, {self._teacher.get_inputs()[0].name: pixels})[0][0, 0]
        return grey, (marks * 255).round().astype(np.uint8)

    @cached_property
    def _teacher(self) -> Any:
        import onnxruntime

        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.intra_op_num_threads = 1  # there is a process for each core
        file = self._material / "detector.onnx"
        return onnxruntime.InferenceSession(file, options, providers=["CPUExecutionProvider"])

    def _drawn_page(self, chance: Random) -> np.ndarray:
        ink, hand = np.zeros((SIDE + 128, SIDE + 128), np.uint8), self._case.choose(chance)
        chance.choice([self._prose, self._prose, self._table, self._map])(ink, hand, chance)
        weighted = 255 * (ink / max(1, ink.max())) ** chance.uniform(0.5, 1.3)
        return 255 - weighted.astype(np.uint8)

    def _line(self, hand: Hand, words: int, size: float, chance: Random) -> np.ndarray:
        line = hand.set(hand.writable(" ".join(self._phrases.tokens(chance, words))))
        shape = max(1, round(line.shape[1] * size / EM)), round(CELL * size / EM)
        return cv2.resize(line, shape, interpolation=cv2.INTER_AREA)

    def _prose(self, ink: np.ndarray, hand: Hand, chance: Random) -> None:
        size, margin = chance.uniform(9, 26), chance.randrange(200)
        leading = size * chance.choice([1.0, 1.1, 1.2, 1.4, 2.0])
        for y in np.arange(chance.randrange(120), len(ink), leading).astype(int):
            if chance.random() < 0.88:
                words = chance.choice([14, 14, 14, chance.randint(1, 8)])
                line, x = (
                    self._line(hand, words, size, chance),
                    margin + 50 * (chance.random() < 0.1),
                )
                if chance.random() < 0.05:
                    line[round(1.25 * size), round(size) : -round(4 * size)] = 200
                _paste(ink, line, x, y)

    def _table(self, ink: np.ndarray, hand: Hand, chance: Random) -> None:
        size = chance.uniform(7, 18)
        rows = range(0, len(ink), round(size * chance.uniform(1.2, 3)))
        columns = range(0, len(ink), round(size * chance.uniform(5, 12)))
        filled, has_rules = chance.uniform(0.3, 1), chance.random() < 0.6
        for y in rows:
            for x in columns:
                if chance.random() < filled:
                    _paste(ink, self._line(hand, 1, size, chance), x - round(0.7 * size), y)
        if has_rules:
            ink[:, columns] = ink[rows[:: chance.choice([1, 1, 5])], :] = chance.randint(100, 255)

    def _map(self, ink: np.ndarray, hand: Hand, chance: Random) -> None:
        for _ in range(chance.randrange(25)):
            bends = np.array([[chance.gauss(0, 3) for _ in "xy"] for _ in range(60)])
            path = bends.cumsum(0).cumsum(0) / 3 + [chance.randrange(len(ink)) for _ in "xy"]
            shade, width = chance.randint(80, 255), chance.randint(1, 2)
            cv2.polylines(ink, [path.astype(np.int32)], False, shade, width, cv2.LINE_AA)
        for _ in range(chance.randint(3, 40)):
            label = self._line(hand, chance.randint(1, 2), chance.uniform(8, 36), chance)
            angle = chance.choice([0, 0, 0, 90, chance.uniform(-90, 90)])
            matrix = cv2.getRotationMatrix2D((0, 0), angle, 1)
            matrix[:, 2] = [chance.randrange(len(ink)) for _ in "xy"]
            np.maximum(ink, cv2.warpAffine(label, matrix, ink.shape), out=ink)


def _paste(ink: np.ndarray, line: np.ndarray, x: int, y: int) -> None:
    line, x = line[:, max(0, -x) :], max(0, x)
    place = ink[y : y + line.shape[0], x : x + line.shape[1]]
    np.maximum(place, line[: place.shape[0], : place.shape[1]], out=place)


def _square(page: np.ndarray, chance: Random) -> np.ndarray:
    """Somewhere on the page, at some size, perhaps skewed or turned, with a scanner's border."""
    height, width = page.shape
    x, y = width * chance.uniform(0.2, 0.8), height * chance.uniform(0.15, 0.85)
    skew = chance.choice([0, 0, chance.gauss(0, 1), chance.gauss(0, 1), chance.gauss(0, 5)])
    angle = skew + chance.choice([0] * 9 + [90, 180, 270])
    matrix = cv2.getRotationMatrix2D((x, y), angle, chance.lognormvariate(0.05, 0.2))
    matrix[:, 2] += SIDE / 2 - x, SIDE / 2 - y
    border = chance.choice([255, 255, 255, 200, 20])
    return cv2.warpAffine(page, matrix, (SIDE, SIDE), flags=cv2.INTER_CUBIC, borderValue=border)
