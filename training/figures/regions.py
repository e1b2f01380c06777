"""Trains the YOLO that finds figures and tables on a page."""

import json
from collections.abc import Iterable
from pathlib import Path
from typing import Any

import torch
from PIL import Image
from safetensors.torch import save_file
from ultralytics.models.yolo.detect import DetectionTrainer
from ultralytics.nn.tasks import DetectionModel

from enrichers.figures.detector import ARCHITECTURE, SIDE, WEIGHTS
from training.figures.compose import Composer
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
    def get_model(self, cfg: Any = None, weights: Any = None, verbose: bool = True) -> Any:
        return HalfPrecisionModel(cfg, nc=len(REGION_CLASSES), verbose=verbose)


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


def train(data: Path, work: Path, pages: int = 5000, epochs: int = 12) -> None:
    """The last epoch ships: no held-out page has a say in which weights are kept."""
    composer = Composer(data, seed=1)
    write_yolo_set((composer.page() for _ in range(pages)), work / "train")
    write_yolo_set((composer.page() for _ in range(100)), work / "val")
    layout = {"path": str(work), "train": "train", "val": "val", "names": REGION_CLASSES}
    (work / "set.yaml").write_text(json.dumps(layout))
    trainer = RegionTrainer(
        overrides={
            "model": str(ARCHITECTURE), "data": str(work / "set.yaml"), "project": str(work),
            "imgsz": SIDE, "epochs": epochs, "batch": 16, "nbs": 16, "workers": 0,
            "optimizer": "AdamW", "lr0": 0.002, "warmup_epochs": 0.5, "warmup_bias_lr": 0.0,
            "mosaic": 0.0, "scale": 0.15, "translate": 0.05, "fliplr": 0.3,
            "hsv_h": 0.0, "hsv_s": 0.0, "hsv_v": 0.0,
            "amp": False, "plots": False, "deterministic": False,
        }
    )  # fmt: skip
    trainer.train()
    weights = trainer.ema.ema.state_dict()
    save_file({name: value.half().contiguous() for name, value in weights.items()}, WEIGHTS)
