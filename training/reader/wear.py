"""Wears whole batches of ink as ribbons, carbon paper, copiers and scanners do, on any device."""

import random

import torch
from torch import Tensor
from torch.nn import functional

from enrichers.ocr import ribbon
from training.reader.ribbons import GAP, ZOOM


def _between(ink: Tensor, low: float, high: float, odds: float = 1.0) -> Tensor:
    """One number for each picture, or 0 for those that it does not befall."""
    value, draw = torch.rand(2, len(ink), 1, 1, 1, device=ink.device)
    return (low + (high - low) * value) * (draw < odds)


def _befalls(ink: Tensor, odds: float) -> Tensor:
    return _between(ink, 1, 1, odds) > 0


def _noise(ink: Tensor, grain: float) -> Tensor:
    count, _, height, width = ink.shape
    coarse = torch.randn(
        count, 1, int(height / grain) + 2, int(width / grain) + 2, device=ink.device
    )
    return functional.interpolate(coarse, (height, width), mode="bilinear")


def _blurred(ink: Tensor) -> Tensor:
    return functional.avg_pool2d(ink, 3, 1, 1, count_include_pad=False)


def _darkest(ink: Tensor) -> Tensor:
    return ink.amax((2, 3), keepdim=True).clamp(min=0.05)


def _warped(ink: Tensor) -> Tensor:
    height, width = ink.shape[2:]
    level = torch.eye(2, 3, device=ink.device)[None]
    grid = functional.affine_grid(level, [1, 1, height, width], align_corners=False)
    amount = _between(ink, 0, 2.0, 0.6)
    shifts = [_noise(ink, 9)[:, 0] * amount[:, 0] / side for side in (width, height)]
    return functional.grid_sample(ink, grid + torch.stack(shifts, -1), align_corners=False)


def _printed(ink: Tensor) -> Tensor:
    """Ink spreads or starves, unevenly."""
    ink = _warped(ink)
    once = _blurred(ink)
    spread = torch.lerp(once, _blurred(_blurred(once)), _between(ink, 0, 1, 0.6))
    spread = spread / _darkest(spread)
    spread = spread * (1 + _noise(ink, 11) * _between(ink, 0, 0.3, 0.7))
    spread = spread + _noise(ink, 2.2) * _between(ink, 0, 0.22, 0.7) * (spread + 0.15)
    edged = torch.sigmoid((spread - _between(ink, 0.14, 0.5)) * _between(ink, 5, 16))
    ink = torch.lerp(ink, edged, _between(ink, 0.6, 1, 0.75))
    return ink * (1 - torch.sigmoid(3 * _noise(ink, 1.7)) * _between(ink, 0, 0.8, 0.4))


def _on_paper(ink: Tensor) -> Tensor:
    reverse = _blurred(_blurred(ink.roll(1, 0).flip(3).roll(random.randint(-20, 20), 2)))
    specks = (_noise(ink, 3) - _between(ink, 1.6, 2.6)).clamp(0, 0.3) * _between(ink, 1, 3.3, 0.2)
    paper = reverse * _between(ink, 0, 0.35, 0.2) + specks
    paper = paper + _noise(ink, 40) * _between(ink, 0, 0.1, 0.5)
    return ink + (1 - ink) * (paper + _noise(ink, 1.8) * _between(ink, 0, 0.12, 0.5))


def _scanned(ink: Tensor) -> Tensor:
    """Some in black and white, some coarsely, and some both."""
    height, width = ink.shape[2:]
    ink = torch.lerp(ink, _blurred(_blurred(ink)), _between(ink, 0, 1, 0.4))
    zoom = random.uniform(0.28, 0.6)
    size = round(height * zoom), round(width * zoom / ribbon.SQUEEZE)
    coarse = functional.interpolate(_blurred(ink), size, mode="bilinear")
    coarse = torch.where(_befalls(ink, 0.4 * (zoom > 0.4)), _bitonal(coarse), coarse)
    coarse = functional.interpolate(coarse, (height, width), mode="bilinear")
    return torch.where(
        _befalls(ink, 0.3), coarse, torch.where(_befalls(ink, 0.3), _bitonal(ink), ink)
    )


def _bitonal(ink: Tensor) -> Tensor:
    grain = torch.randn_like(ink) * _between(ink, 0, 0.12, 0.5)
    return (ink / _darkest(ink) + grain > _between(ink, 0.28, 0.48)).float()


def worn_ribbons(rows: Tensor, spared: Tensor) -> Tensor:
    """As the recogniser sees them. The `spared` ones are worn enough already."""
    gaps = rows[:, None, :1] == GAP
    clean = torch.where(gaps, 0, rows[:, None] / 255)
    ink = torch.where(spared[:, None, None, None], clean, _scanned(_on_paper(_printed(clean))))
    size = ribbon.HEIGHT, round(rows.shape[2] / ZOOM)
    ink = functional.interpolate(torch.lerp(ink, _blurred(ink), 0.4), size, mode="bilinear")
    ink = ink + torch.randn_like(ink) * _between(ink, 0, 0.05, 0.4)
    ink = ink - ink.amin((2, 3), keepdim=True)
    ink = (ink / _darkest(ink) * _between(ink, 0.85, 1.15)).clamp(0, 1) ** _between(ink, 0.75, 1.3)
    ink = torch.where(_befalls(ink, 0.015), 1 - ink, ink)
    return torch.where(functional.interpolate(gaps.float(), (1, size[1])) > 0, ribbon.GAP, ink)


def worn_pages(grey: Tensor) -> Tensor:
    """As the detector sees them. Their labels stay those of the pages before."""
    clean = 1 - grey[:, None] / 255
    ink = torch.lerp(clean, _blurred(clean), _between(clean, 0, 0.8, 0.3))
    ink = ink * (1 - torch.sigmoid(2 * _noise(ink, 30)) * _between(ink, 0, 0.6, 0.3))
    ink = ink * (1 - _between(ink, 0, 0.6, 0.4))
    paper = _between(ink, 0, 0.5, 0.6) + _noise(ink, 150) * _between(ink, 0, 0.08, 0.5)
    paper = paper + _noise(ink, 1.5) * _between(ink, 0, 0.05, 0.5)
    paper = paper + _blurred(clean.roll(1, 0).flip(3)) * _between(ink, 0, 0.14, 0.25)
    paper = paper + (_noise(ink, 1.5) - _between(ink, 2, 3)).clamp(0, 0.3) * _between(
        ink, 1, 3, 0.2
    )
    return torch.where(_befalls(ink, 0.3), clean, (ink + (1 - ink) * paper).clamp(0, 1))
