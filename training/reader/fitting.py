"""Trains a quick network on collected material, for a given time."""

import itertools
import os
import random
import time
import zlib
from collections import deque
from collections.abc import Callable, Iterator
from pathlib import Path
from typing import Any

import cv2
import numpy as np
import torch
from safetensors.torch import load_file, save_file
from torch import Tensor, nn
from torch.nn import functional

from enrichers.ocr.layers import DetectorLayers, RecogniserLayers
from training.reader.muon import Muon
from training.reader.ribbons import MOST_LETTERS, DrawnRibbons, RealRibbons
from training.reader.tiles import SIDE, Tiles
from training.reader.wear import worn_pages, worn_ribbons

ON_GPU = torch.cuda.is_available()
DEVICE = torch.device("cuda" if ON_GPU else "cpu")
HAS_BFLOAT16 = ON_GPU or torch.cpu._is_avx512_bf16_supported()
DRAWN_RIBBONS, REAL_RIBBONS = (88, 8) if ON_GPU else (7, 1)
TILES, FRESH_TILES, KEPT_TILES = (24, 3, 20_000) if ON_GPU else (4, 1, 3000)
REPEATS = 4
"""Drawing is slower than learning, so a ribbon is used this often, worn anew each time."""
PEAK_RATE, WARM_UP, DECAY = 3e-3, 0.02, 0.05


class _Endless(torch.utils.data.Dataset):
    def __init__(self, make: Callable[[random.Random], Any]) -> None:
        self._make = make

    def __getitem__(self, seed: int) -> Any:
        return self._make(random.Random(seed))


def _made_on_all_cores(make: Callable[[random.Random], Any]) -> Iterator[Any]:
    cv2.setNumThreads(0)
    workers = len(os.sched_getaffinity(0)) - 1 if ON_GPU else 0
    seeds = itertools.count(torch.initial_seed())
    loader = torch.utils.data.DataLoader(
        _Endless(make), None, sampler=seeds, num_workers=workers, pin_memory=ON_GPU,
        multiprocessing_context="fork" if workers else None,  # they share the material
    )  # fmt: skip
    return iter(loader)


def _forward(network: nn.Module, ink: Tensor) -> Tensor:
    with torch.autocast(DEVICE.type, torch.bfloat16, enabled=HAS_BFLOAT16):
        return network(ink).float()


def _recogniser_losses(network: nn.Module, material: Path) -> Iterator[Tensor]:
    sources = [DrawnRibbons(material)] * DRAWN_RIBBONS + [RealRibbons(material)] * REAL_RIBBONS

    def make(chance: random.Random) -> tuple[np.ndarray, ...]:
        rows, labels = zip(*(source.example(chance) for source in sources))
        padded = [label + [0] * (MOST_LETTERS - len(label)) for label in labels]
        return np.stack(rows), np.array(padded), np.array([len(label) for label in labels])

    is_real = (torch.arange(len(sources), device=DEVICE) >= DRAWN_RIBBONS).repeat(REPEATS)
    recent: deque[tuple[Tensor, ...]] = deque(maxlen=2000)
    fresh = _made_on_all_cores(make)
    network = torch.compile(network, disable=not ON_GPU)
    for rows, labels, lengths in fresh:
        recent.append(
            (rows.to(DEVICE, non_blocking=True), labels.to(DEVICE, non_blocking=True), lengths)
        )
        parts = [recent[-1], *random.choices(recent, k=REPEATS - 1)]
        rows, labels, lengths = map(torch.cat, zip(*parts))
        spared = torch.rand(len(rows), device=DEVICE) < torch.where(is_real, 0.6, 0.08)
        frames = _forward(network, worn_ribbons(rows, spared)).log_softmax(2).transpose(0, 1)
        counts = torch.full_like(lengths, len(frames))
        loss = functional.ctc_loss(
            frames, labels, counts, lengths, reduction="sum", zero_infinity=True
        )
        yield loss / lengths.sum().item()


def _detector_losses(network: nn.Module, material: Path) -> Iterator[Tensor]:
    tiles = Tiles(material)
    fresh = _made_on_all_cores(tiles.example)
    kept = torch.zeros(KEPT_TILES, 3, SIDE, SIDE, dtype=torch.uint8, device=DEVICE)
    network = torch.compile(network, disable=not ON_GPU)
    for count, tile in enumerate(fresh):
        kept[count % KEPT_TILES] = tile.to(DEVICE, non_blocking=True)
        if count % FRESH_TILES:
            continue
        chosen = torch.randint(min(count + 1, KEPT_TILES), (TILES,), device=DEVICE)
        grey, marks, unknown = kept[chosen].unbind(1)
        logits = _forward(network, worn_pages(grey))
        # A lone digit has few pixels, and a join between two lines fewer still.
        near = functional.max_pool2d(marks[:, None].float(), 7, 1, 3)[:, 0] / 255
        weights = (1 - unknown / 255) * (1 + 2 * near)
        yield functional.binary_cross_entropy_with_logits(logits[:, 0], marks / 255, weights)


NETWORKS = {
    "recogniser": (RecogniserLayers, _recogniser_losses),
    "detector": (DetectorLayers, _detector_losses),
}


def fit(name: str, material: Path, out: Path, minutes: float, *, resume: bool) -> None:
    """Writes `name`.safetensors into `out`. The learning rate follows the clock, not the steps."""
    deadline = time.monotonic() + 60 * minutes
    file = out / f"{name}.safetensors"
    torch.manual_seed(zlib.crc32(file.read_bytes()) if resume else 0)  # other examples than before
    torch.backends.cudnn.benchmark = True
    layers, losses = NETWORKS[name]
    network = layers().to(DEVICE, memory_format=torch.channels_last)
    if resume:
        network.load_state_dict(load_file(file))
    *inner, _ = [p for p in network.parameters() if p.ndim > 1 and p.shape[1] > 1]
    others = [p for p in network.parameters() if not any(p is kernel for kernel in inner)]
    optimisers = Muon(inner, DECAY), torch.optim.AdamW(others, 0.0, weight_decay=0.01, fused=ON_GPU)
    for step, loss in enumerate(losses(network, material)):
        loss.backward()
        nn.utils.clip_grad_norm_(network.parameters(), 1.0)
        for optimiser in optimisers:
            optimiser.step()
        network.zero_grad()
        if not step:  # loading and compiling are over
            start = time.monotonic()
        if (now := time.monotonic()) >= deadline:
            break
        done = (now - start) / (deadline - start)
        for group in (group for optimiser in optimisers for group in optimiser.param_groups):
            group["lr"] = PEAK_RATE * min(done / WARM_UP, 1, (1 - done) / 0.7)
        if step % 500 == 0:
            print(f"{name}: step {step}, {deadline - now:.0f} s left, loss {loss.item():.4f}")
    weights = {
        key: (value.half() if value.ndim > 1 else value).cpu().contiguous()
        for key, value in network.state_dict().items()
    }
    save_file(weights, file)
