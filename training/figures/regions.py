"""Trains the YOLO that finds figures and tables on a page."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any
from unittest import mock

import torch
from PIL import Image
from safetensors.torch import load_file, save_file
from ultralytics.models.yolo.detect import DetectionTrainer
from ultralytics.nn.tasks import DetectionModel

from enrichers.figures.detector import ARCHITECTURE, SIDE
from training.figures.sources import REGION_CLASSES, LabelledPage


class HalfPrecisionModel(DetectionModel):
    """Ultralytics trains in float32 on a CPU; bfloat16 is faster where the CPU has it."""

    def loss(self, batch: dict[str, Any], preds: Any = None) -> Any:
        if preds is None:
            with torch.autocast("cpu", enabled=torch.cpu._is_avx512_bf16_supported()):
                raw = self.forward(batch["img"].contiguous(memory_format=torch.channels_last))
            preds = torch.utils._pytree.tree_map(torch.Tensor.float, raw)
        return super().loss(batch, preds)


class RegionTrainer(DetectionTrainer):
    start: Path | None = None

    def final_eval(self) -> None:
        """Outcrop scores the model itself, on pages that it has not seen."""

    def get_model(self, cfg: Any = None, weights: Any = None, verbose: bool = True) -> Any:
        model = HalfPrecisionModel(cfg, nc=len(REGION_CLASSES), verbose=False)
        if self.start:
            model.load_state_dict(load_file(self.start))
        return model


def write_yolo_set(pages: Iterable[LabelledPage], folder: Path) -> None:
    for part in ("images", "labels"):
        (folder / part).mkdir(parents=True)
    for number, page in enumerate(pages):
        width, height = page.image.size
        squared = page.image.resize((SIDE, SIDE), Image.Resampling.BOX)
        squared.save(folder / f"images/{number}.jpg", quality=92)
        (folder / f"labels/{number}.txt").write_text(
            "".join(
                f"{kind} {(x0 + x1) / 2 / width} {(y0 + y1) / 2 / height} "
                f"{(x1 - x0) / width} {(y1 - y0) / height}\n"
                for kind, (x0, y0, x1, y1) in page.regions
            )
        )


def train_regions(
    pages: Iterable[LabelledPage], work: Path, target: Path, start: Path | None, **overrides: Any
) -> None:
    """The last epoch is kept: no held-out page has a say in it."""
    write_yolo_set(pages, work / "train")
    few = sorted(work.glob("train/images/*"))[:16]
    (work / "val.txt").write_text("\n".join(map(str, few)))
    layout = {"path": str(work), "train": "train", "val": "val.txt", "names": REGION_CLASSES}
    (work / "set.yaml").write_text(json.dumps(layout))
    usual = {
        "model": str(ARCHITECTURE), "data": str(work / "set.yaml"), "project": str(work),
        "imgsz": SIDE, "epochs": 12, "batch": 16, "nbs": 16, "workers": 0,
        "optimizer": "AdamW", "lr0": 0.002, "warmup_epochs": 0.5, "warmup_bias_lr": 0.0,
        "mosaic": 0.0, "scale": 0.15, "translate": 0.05, "fliplr": 0.3,
        "hsv_h": 0.0, "hsv_s": 0.0, "hsv_v": 0.0,
        "amp": False, "plots": False, "deterministic": False, "val": False,
    }  # fmt: skip
    # Ultralytics would download a font for plots that are never drawn.
    with mock.patch("ultralytics.data.utils.check_font"):
        trainer = RegionTrainer(overrides=usual | overrides)
        trainer.start = start
        trainer.train()
    weights = trainer.ema.ema.state_dict()
    save_file({name: value.half().cpu().contiguous() for name, value in weights.items()}, target)
