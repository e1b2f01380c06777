"""Makes a network compute in 8 bits."""

from collections.abc import Callable
from typing import Any

import numpy as np

LARGE_TABLE = 10_000


def eight_bit(
    model: Any, examples: list[Any], is_chosen: Callable[[Any], bool],
    smoothing: float | None = None,
) -> Any:  # fmt: skip
    """Only the chosen operations. A transformer needs `smoothing`, for its few large inputs."""
    import nncf

    others = [op.get_friendly_name() for op in model.get_ordered_ops() if not is_chosen(op)]
    advanced = nncf.AdvancedQuantizationParameters(
        overflow_fix=nncf.OverflowFix.ENABLE,  # for processors without VNNI
        disable_bias_correction=True,
    )
    if smoothing:
        advanced.smooth_quant_alphas.matmul = smoothing
    return nncf.quantize(
        model,
        nncf.Dataset(examples),
        subset_size=len(examples),
        preset=nncf.QuantizationPreset.MIXED,
        model_type=nncf.ModelType.TRANSFORMER if smoothing else None,
        ignored_scope=nncf.Scope(names=others, validate=False),
        advanced_parameters=advanced,
    )


def eight_bit_transformer(model: Any, examples: list[Any], smoothing: float) -> Any:
    """Weights, and the inputs of linear layers, in 8 bits. Attention itself stays as it is."""

    def has_weights(operation: Any) -> bool:
        return (
            operation.get_type_name() == "MatMul"
            and len(operation.input(1).get_partial_shape()) == 2
        )

    _pack_embeddings(model)
    return eight_bit(model, examples, has_weights, smoothing)


def _pack_embeddings(model: Any) -> None:
    """Looks a row up before it is unpacked. OpenVINO would unpack the table, in every process."""
    from openvino import opset13 as operations

    for lookup in (op for op in model.get_ordered_ops() if op.get_type_name() == "Gather"):
        table, rows, axis = lookup.input_values()
        if table.get_node().get_type_name() == "Constant" and table.get_shape()[0] > LARGE_TABLE:
            values = table.get_node().data
            scales = np.abs(values).max(axis=1, keepdims=True).clip(1e-9) / 127
            packed = operations.gather((values / scales).round().astype(np.int8), rows, axis)
            unpacked = operations.multiply(
                operations.convert(packed, np.float32), operations.gather(scales, rows, axis)
            )
            lookup.output(0).replace(unpacked.output(0))
