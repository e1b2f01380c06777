"""The quick networks in PyTorch, for training and export. Workers never load this."""

from torch import Tensor, nn
from torch.nn import functional

from enrichers.ocr.ribbon import ALPHABET, FRAME_PIXELS, STEP

Pair = int | tuple[int, int]


def _convolution(
    inputs: int, outputs: int, size: Pair = 3, stride: Pair = 1, pad: int = 1
) -> nn.Module:
    return nn.Sequential(
        nn.Conv2d(inputs, outputs, size, stride, pad, bias=False),
        nn.BatchNorm2d(outputs),
        nn.ReLU(),
    )


class _Residual(nn.Sequential):
    def forward(self, features: Tensor) -> Tensor:
        return features + super().forward(features)


def _along_the_line(width: int) -> nn.Module:
    return _Residual(
        nn.Conv2d(width, width, (1, 5), padding=(0, 2), groups=width, bias=False),
        nn.BatchNorm2d(width),
        _convolution(width, 2 * width, 1, pad=0),
        nn.Conv2d(2 * width, width, 1),
    )


class RecogniserLayers(nn.Sequential):
    """From a ribbon to the logits of each frame. It sees about ten letters to either side."""

    def __init__(self, width: int = 192) -> None:
        super().__init__(
            _convolution(1, 16, 4, 2),
            _convolution(16, 32, stride=2),
            _Residual(_convolution(32, 32)),
            _convolution(32, 64, stride=2),
            _Residual(_convolution(64, 64)),
            _convolution(64, width, (4, 1), pad=0),
            *(_along_the_line(width) for _ in range(6)),
            nn.BatchNorm2d(width),
            nn.Conv2d(width, len(ALPHABET) * STEP // FRAME_PIXELS, 1),
        )

    def forward(self, ribbons: Tensor) -> Tensor:
        steps = super().forward(ribbons).permute(0, 2, 3, 1)
        return steps.reshape(ribbons.shape[0], -1, len(ALPHABET))


class DetectorLayers(nn.Module):
    """From a page's ink to the logit that each pixel lies along the middle of a line."""

    def __init__(self) -> None:
        super().__init__()
        self.down = nn.ModuleList(
            [
                _convolution(1, 16, 6, 4),
                nn.Sequential(_convolution(16, 32, stride=2), _Residual(_convolution(32, 32))),
                nn.Sequential(_convolution(32, 48, stride=2), _Residual(_convolution(48, 48))),
                nn.Sequential(
                    _convolution(48, 64, stride=2),
                    _Residual(_convolution(64, 64)),
                    _Residual(_convolution(64, 64)),
                ),
            ]
        )
        sizes = ((64, 48), (48, 32), (32, 16))
        self.narrow = nn.ModuleList(nn.Conv2d(deep, shallow, 1) for deep, shallow in sizes)
        self.up = nn.ModuleList(_convolution(shallow, shallow) for _, shallow in sizes)
        self.pixels = nn.Conv2d(16, 16, 1)

    def forward(self, ink: Tensor) -> Tensor:
        levels = [ink]
        for down in self.down:
            levels.append(down(levels[-1]))
        features = levels.pop()
        for narrow, up in zip(self.narrow, self.up):
            features = up(levels.pop() + functional.interpolate(narrow(features), scale_factor=2))
        return functional.pixel_shuffle(self.pixels(features), 4)
