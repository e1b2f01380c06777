"""The finder's network: pieces of text pass messages to their neighbours. Only training and export
load it."""

import torch
from torch import Tensor, nn

from enrichers.tables.finding.graph import LINK_FEATURES, NEIGHBOURS, PIECE_FEATURES

WIDTH, MESSAGE, ROUNDS, MEMBERS = 64, 16, 7, 3


class _Round(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.norm, self.say = nn.LayerNorm(WIDTH), nn.Linear(WIDTH, MESSAGE)
        self.listen = nn.Linear(MESSAGE, MESSAGE)
        heard = WIDTH + NEIGHBOURS * MESSAGE
        self.think = nn.Sequential(nn.Linear(heard, WIDTH), nn.ReLU(), nn.Linear(WIDTH, WIDTH))

    def forward(self, state: Tensor, neighbours: Tensor, links: Tensor) -> Tensor:
        normed = self.norm(state)
        heard = _of_neighbours(self.say(normed), neighbours) * self.listen(links)
        return state + self.think(torch.cat([normed, heard.flatten(1)], dim=1))


class Member(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.begin = nn.Sequential(
            nn.Linear(PIECE_FEATURES + NEIGHBOURS * LINK_FEATURES, 2 * WIDTH),
            nn.ReLU(),
            nn.Dropout(0.1),
            nn.Linear(2 * WIDTH, WIDTH),
        )
        self.link = nn.Sequential(nn.Linear(LINK_FEATURES, MESSAGE), nn.ReLU())
        self.rounds = nn.ModuleList(_Round() for _ in range(ROUNDS))
        self.end = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, 1 + 2 * NEIGHBOURS))

    def forward(self, pieces: Tensor, neighbours: Tensor, links: Tensor) -> Tensor:
        """Logits: that a piece is in a table, and that each neighbour, if so too, is in the same."""
        state, links = self.begin(torch.cat([pieces, links.flatten(1)], dim=1)), self.link(links)
        for one in self.rounds:
            state = one(state, neighbours, links)
        inside, asked, answered = self.end(state).split([1, NEIGHBOURS, NEIGHBOURS], dim=1)
        answers = _of_neighbours(answered, neighbours).diagonal(dim1=1, dim2=2)
        return torch.cat([inside, asked + answers], dim=1)


class FinderLayers(nn.Module):
    """Members that learnt apart err on different pages, so their mean is surer than any."""

    def __init__(self) -> None:
        super().__init__()
        self.members = nn.ModuleList(Member() for _ in range(MEMBERS))

    def forward(self, *graph: Tensor) -> Tensor:
        return torch.stack([member(*graph) for member in self.members]).mean(dim=0).sigmoid()


def _of_neighbours(values: Tensor, neighbours: Tensor) -> Tensor:
    return values.index_select(0, neighbours.flatten()).unflatten(0, (-1, NEIGHBOURS))
