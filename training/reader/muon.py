"""The Muon optimiser for convolutions, which PyTorch's own does not take."""

from collections import defaultdict

import torch
from torch import Tensor

MOMENTUM = 0.95
# Keller Jordan's coefficients for a Newton-Schulz iteration that ends within five rounds.
LINEAR, CUBIC, QUINTIC, ROUNDS = 3.4445, -4.7750, 2.0315, 5


class Muon(torch.optim.Optimizer):
    """Steps along the orthogonalised momentum, scaled so that AdamW's learning rate suits it."""

    def __init__(self, kernels: list[Tensor], decay: float) -> None:
        alike = defaultdict(list)
        for kernel in kernels:
            alike[kernel.shape].append(kernel)
        groups = [{"params": same} for same in alike.values()]
        super().__init__(groups, {"lr": 0.0, "decay": decay, "momentum": 0.0})

    @torch.no_grad()
    def step(self) -> None:
        for group in self.param_groups:
            gradients = torch.stack([kernel.grad.flatten(1) for kernel in group["params"]])
            group["momentum"] = MOMENTUM * group["momentum"] + gradients
            steps = _orthogonal(gradients + MOMENTUM * group["momentum"])
            size = 0.2 * max(steps.shape[1:]) ** 0.5 * group["lr"]
            for kernel, step in zip(group["params"], steps):
                kernel.mul_(1 - group["lr"] * group["decay"])
                kernel.sub_(step.reshape(kernel.shape), alpha=size)


def _orthogonal(matrices: Tensor) -> Tensor:
    if matrices.shape[1] > matrices.shape[2]:
        return _orthogonal(matrices.mT).mT
    matrices = matrices / (matrices.norm(dim=(1, 2), keepdim=True) + 1e-9)
    for _ in range(ROUNDS):
        square = matrices @ matrices.mT
        factor = torch.baddbmm(square, square, square, beta=CUBIC, alpha=QUINTIC)
        matrices = torch.baddbmm(matrices, factor, matrices, beta=LINEAR)
    return matrices
