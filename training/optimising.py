"""The training loop of the Transformer models: AdamW with warm-up, on a GPU if there is one."""

import math
import time
from collections.abc import Callable, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import numpy as np
from rich.progress import track

from outcrop.runtime.console import console

WARM_UP, AT_ONCE, CHECKPOINT_SECONDS = 0.06, 16, 120


@dataclass
class Batches:
    items: int
    size: int
    epochs: float
    most_steps: int | None = None

    @property
    def steps(self) -> int:
        whole = max(1, math.ceil(self.epochs * self.items / self.size))
        return min(whole, self.most_steps or whole)

    def at(self, step: int) -> list[int]:
        """Depends on the step alone, so that a resumed run goes on in the same order."""
        epochs, places = np.divmod(np.arange(step * self.size, (step + 1) * self.size), self.items)
        orders = {e: np.random.default_rng(e).permutation(self.items) for e in set(epochs)}
        return [int(orders[epoch][place]) for epoch, place in zip(epochs, places)]


def optimise(
    network: Any, loss: Callable[[Sequence[int]], Any], batches: Batches, learning_rate: float,
    checkpoint: Path | None = None,
) -> None:  # fmt: skip
    import torch

    on_gpu = torch.cuda.is_available()
    network.to("cuda" if on_gpu else "cpu").train()
    optimiser, done = torch.optim.AdamW(network.parameters(), learning_rate, fused=True), 0
    if checkpoint and checkpoint.exists():
        state = torch.load(checkpoint, "cpu", weights_only=True)
        network.load_state_dict(state["network"])
        optimiser.load_state_dict(state["optimiser"])
        console.print(f"Resuming after step {(done := state['done'])}.")

    def save() -> None:
        if checkpoint:
            state = {
                "network": network.state_dict(),
                "optimiser": optimiser.state_dict(),
                "done": done,
            }
            torch.save(state, checkpoint.with_suffix(".part"))
            checkpoint.with_suffix(".part").replace(checkpoint)

    saved, warm = time.monotonic(), max(1, WARM_UP * batches.steps)
    try:
        for step in track(range(done, batches.steps), "Training", console=console, transient=True):
            torch.manual_seed(step)
            share = min((step + 1) / warm, (batches.steps - step) / max(batches.steps - warm, 1))
            optimiser.param_groups[0]["lr"] = learning_rate * min(share, 1)
            batch = batches.at(step)
            for start in range(0, len(batch), AT_ONCE):
                part = batch[start : start + AT_ONCE]
                with torch.autocast(
                    "cuda", torch.bfloat16, on_gpu and torch.cuda.is_bf16_supported()
                ):
                    value = loss(part) * len(part) / len(batch)
                value.backward()
            torch.nn.utils.clip_grad_norm_(network.parameters(), 1.0)
            optimiser.step()
            optimiser.zero_grad()
            done = step + 1
            if time.monotonic() - saved > CHECKPOINT_SECONDS:
                save()
                saved = time.monotonic()
    except KeyboardInterrupt:
        save()
        raise
    network.eval()
