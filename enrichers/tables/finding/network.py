"""Runs the network that says which pieces of text stand in a table."""

from pathlib import Path
from typing import Any, NamedTuple

import numpy as np

from enrichers.head import weights_version
from enrichers.tables.finding.graph import LINK_FEATURES, NEIGHBOURS, PIECE_FEATURES, Graph
from outcrop.runtime.networks import Network, export_torch

WEIGHTS = Path(__file__).with_name("finder.safetensors")
NEAREST = 8
"""The other neighbours only carry messages further."""
STEP = 32
"""Pages are filled up to a multiple of this, since each new size costs the network a set-up."""


class Verdict(NamedTuple):
    inside: np.ndarray
    """For each piece, the probability that it stands in a table."""
    neighbours: np.ndarray
    together: np.ndarray
    """For each neighbour, the probability that it stands in the same one, if both are in one."""


class TableFinder(Network):
    name, description = f"tables-{weights_version(WEIGHTS)}", "the table finder"

    def export(self, target: Path) -> None:
        import torch
        from safetensors.torch import load_file

        from enrichers.tables.finding.layers import FinderLayers

        layers = FinderLayers()
        layers.load_state_dict(load_file(WEIGHTS))
        example = (
            torch.zeros(STEP, PIECE_FEATURES),
            torch.zeros(STEP, NEIGHBOURS, dtype=torch.int64),
            torch.zeros(STEP, NEIGHBOURS, LINK_FEATURES),
        )
        sizes = ({0: torch.export.Dim("pieces")},) * len(example)
        export_torch(layers, layers, example, target, dynamic_shapes=(sizes,))

    def compress(self, model: Any) -> Any:
        return model

    def judge(self, graph: Graph) -> Verdict:
        count = len(graph.pieces)
        filled = (
            np.concatenate([part, np.zeros_like(part[:1]).repeat(-count % STEP, 0)])
            for part in graph
        )
        found = self.run(*filled)[:count]
        return Verdict(found[:, 0], graph.neighbours[:, :NEAREST], found[:, 1 : 1 + NEAREST])
