"""PP-OCRv6's two networks, taken from RapidOCR's wheel and cut down for Latin script."""

import json
import random
from functools import cached_property
from importlib.metadata import distribution
from pathlib import Path
from typing import Any

import numpy as np
from PIL import Image, ImageDraw, ImageFilter, ImageFont

from outcrop.runtime.networks import Network
from outcrop.runtime.quantising import eight_bit
from outcrop.text.lexicon import LANGUAGES, frequencies

FRAME_PIXELS = 8
GRID = 64
"""Both sides of what a detector sees are a multiple of this."""
CORE_LOGIT = -0.847  # a probability of 0.3
SYMBOLS = "–—‘’“”„•…‰′″€μ≤≥"


def _load(name: str) -> Any:
    import onnx

    return onnx.load(str(distribution("rapidocr").locate_file(f"rapidocr/models/{name}.onnx")))


def _tensor(grey: np.ndarray) -> np.ndarray:
    return np.repeat((grey.astype(np.float32) / 127.5 - 1)[None, None], 3, axis=1)


class LineDetector(Network):
    name, description = "ppocr6-detector-2", "the text line detector"

    def export(self, target: Path) -> None:
        model = _load("PP-OCRv6_det_small")
        # Its last step, a sigmoid over every pixel, is slow and changes no comparison.
        last = next(node for node in reversed(model.graph.node) if node.op_type == "Sigmoid")
        last.op_type = "Identity"
        target.write_bytes(model.SerializeToString())

    def compress(self, model: Any) -> Any:
        return model

    def logits(self, grey: np.ndarray) -> np.ndarray:
        return self.run(_tensor(grey))[0, 0]

    def cores(self, grey: np.ndarray) -> np.ndarray:
        """For each pixel, whether it lies along the middle of a line of text."""
        return self.logits(grey) > CORE_LOGIT


class LineRecogniser(Network):
    name, description = "ppocr6-recogniser-1", "the text recogniser"

    @cached_property
    def alphabet(self) -> list[str]:
        """The first is the blank between characters, and the last is the space."""
        return json.loads((self.prepare() / "alphabet.json").read_text())

    def frames(self, grey: np.ndarray) -> np.ndarray:
        """The probability of each character, for every `FRAME_PIXELS` of a line."""
        return self.run(_tensor(grey))[0]

    def export(self, target: Path) -> None:
        from onnx import helper, numpy_helper

        model = _load("PP-OCRv6_rec_small")
        graph = model.graph
        alphabet = ["", *model.metadata_props[0].value.splitlines(), " "]
        kept = [i for i, letter in enumerate(alphabet) if letter < "\u0180" or letter in SYMBOLS]
        target.with_name("alphabet.json").write_text(json.dumps([alphabet[i] for i in kept]))
        for tensor in graph.initializer:
            if tensor.name in ("linear_8.w_0", "linear_8.b_0"):
                cut = numpy_helper.to_array(tensor)[..., kept]
                tensor.CopyFrom(numpy_helper.from_array(cut, tensor.name))
        # It pools three rows, which fixes a line's height at 48. A mean admits any height.
        place, pool = next((i, n) for i, n in enumerate(graph.node) if n.op_type == "AveragePool")
        mean = helper.make_node("ReduceMean", [pool.input[0]], ["one_row"], axes=[2])
        pool.input[0] = "one_row"
        for attribute in pool.attribute:
            if attribute.name in ("kernel_shape", "strides"):
                attribute.ints[0] = 1
        graph.node.insert(place, mean)
        del graph.value_info[:]
        graph.input[0].type.tensor_type.shape.dim[2].dim_param = "height"
        graph.output[0].type.tensor_type.shape.dim[2].dim_value = len(kept)
        target.write_bytes(model.SerializeToString())

    def compress(self, model: Any) -> Any:
        """Only the wide 1×1 convolutions become 8-bit: they take the time, and can bear it."""

        def is_wide(operation: Any) -> bool:
            if operation.get_type_name() != "Convolution":
                return False
            outputs, inputs, height, _ = operation.input(1).get_shape()
            low, high = sorted((outputs, inputs))
            return height == 1 and low >= 96 and high <= 2 * low

        return eight_bit(model, list(map(_tensor, calibration_lines(96))), is_wide)


def calibration_lines(count: int) -> list[np.ndarray]:
    import matplotlib

    chance = random.Random(0)
    fonts = Path(matplotlib.get_data_path()) / "fonts/ttf"
    faces = ["DejaVuSans", "DejaVuSansMono", "DejaVuSerif-Bold", "STIXGeneral", "STIXGeneralItalic"]
    vocabulary = [word for name in LANGUAGES for word in list(frequencies(name))[:3000]]
    vocabulary += [f"{chance.uniform(0, 2000):.{index % 3}f}" for index in range(2000)]
    lines = []
    for _ in range(count):
        case: Any = chance.choice([str, str.title, str.upper])
        text = case(" ".join(chance.sample(vocabulary, 12)))
        font = ImageFont.truetype(fonts / f"{chance.choice(faces)}.ttf", chance.randint(22, 32))
        line = Image.new("L", (640, 32), chance.choice([255, 255, 230, 190]))
        ink = chance.choice([0, 0, 50, 110])
        ImageDraw.Draw(line).text((8, 16), text, ink, font, anchor="lm")
        lines.append(np.asarray(line.filter(ImageFilter.GaussianBlur(chance.uniform(0, 1)))))
    return lines
