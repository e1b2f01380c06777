"""Trains the network that finds tables."""

from pathlib import Path

import numpy as np
import torch
from safetensors.torch import save_file
from torch import Tensor
from torch.nn.functional import binary_cross_entropy_with_logits

from enrichers.tables.finding.graph import graph_of
from enrichers.tables.finding.layers import FinderLayers, Member
from training.tables.made_up import MadeUpPage
from training.tables.mosaics import OUTSIDE, Example, Mosaics

STEPS, PIECES_A_STEP, PEAK_RATE, DECAY = 5000, 1000, 3e-3, 0.1
MADE_UP_PAGES, MADE_UP_WEIGHT = 6000, 0.5
"""Together they weigh this share of the real pages."""


def _batch(mosaics: Mosaics) -> list[Tensor]:
    """Several pages as one graph, with each piece's table and weight."""
    parts, size = [], 0
    while size < PIECES_A_STEP:
        sketch, tables = mosaics.page()
        pieces, neighbours, links = graph_of(sketch)
        # A row of twenty numbers is no more to learn from than a caption.
        middles = np.sort(levels := sketch.boxes[:, 1] + sketch.boxes[:, 3])
        mates = np.searchsorted(middles, levels + 1) - np.searchsorted(middles, levels - 1)
        parts.append((pieces, neighbours + size, links, tables, mates.astype(np.float32) ** -0.6))
        size += len(tables)
    return [torch.from_numpy(np.concatenate(part)) for part in zip(*parts)]


def _loss(member: Member, batch: list[Tensor]) -> Tensor:
    pieces, neighbours, links, tables, weights = batch
    logits, inside = member(pieces, neighbours, links), tables != OUTSIDE
    loss = binary_cross_entropy_with_logits(logits[:, 0], 0.005 + 0.99 * inside, weights)
    are_same = tables[neighbours] == tables[:, None]
    asked = (inside[neighbours] & inside[:, None]) * weights[:, None] * (5 - 4 * are_same)
    return loss + 3 * binary_cross_entropy_with_logits(logits[:, 1:], are_same.float(), asked)


def fit(examples: list[Example], weights: list[float], target: Path, steps: int = STEPS) -> None:
    """The last step is kept: no held-out page has a say in it."""
    torch.manual_seed(0)
    examples = examples + [MadeUpPage(seed).example() for seed in range(MADE_UP_PAGES)]
    weights = weights + [MADE_UP_WEIGHT * sum(weights) / MADE_UP_PAGES] * MADE_UP_PAGES
    network, mosaics = FinderLayers(), Mosaics(examples, weights, seed=0)
    optimiser = torch.optim.AdamW(network.parameters(), weight_decay=DECAY, fused=True)
    rates = torch.optim.lr_scheduler.OneCycleLR(optimiser, PEAK_RATE, steps, pct_start=0.05)
    total = 0.0
    for step in range(1, steps + 1):
        batch = _batch(mosaics)
        for member in network.members:
            (loss := _loss(member, batch)).backward()
            torch.nn.utils.clip_grad_norm_(member.parameters(), 0.5)
            total += loss.item() / len(network.members)
        optimiser.step()
        optimiser.zero_grad()
        rates.step()
        if step % 250 == 0:
            print(f"step {step} of {steps}: loss {total / 250:.4f}", flush=True)
            total = 0.0
    save_file({name: value.half() for name, value in network.state_dict().items()}, target)
