"""Writes tests/data/runtime: single nodes that ONNX's own node tests do not cover, with ONNX Runtime's outputs."""

from collections.abc import Iterator
from dataclasses import dataclass, field

import numpy as np
import onnx
from onnx import helper, numpy_helper

from samples import ROOT, fresh_folder, record_runtime, write_manifest

RANDOM = np.random.default_rng(1)


@dataclass
class Case:
    """The first input is the graph's, and the others are weights. An output's name is empty if it is left out."""

    name: str
    op: str
    inputs: list[np.ndarray | None]
    attributes: dict[str, object] = field(default_factory=dict)
    outputs: tuple[str, ...] = ("y",)
    domain: str = "com.microsoft"


def real(*shape: int) -> np.ndarray:
    return RANDOM.uniform(-1, 1, shape).astype(np.float32)


def scale(*shape: int) -> np.ndarray:
    return RANDOM.uniform(0.005, 0.01, shape).astype(np.float32)


def byte(*shape: int) -> np.ndarray:
    return RANDOM.integers(0, 256, shape, np.uint8)


def int32(values: object) -> np.ndarray:
    return np.array(values, np.int32)


def layer_cases() -> Iterator[Case]:
    x = real(2, 3, 8)
    yield Case("gelu", "Gelu", [x])
    yield Case("bias_gelu", "BiasGelu", [x, real(8)])
    yield Case("fast_gelu", "FastGelu", [x, real(8)])
    yield Case("quick_gelu", "QuickGelu", [x])
    yield Case("fused_matmul", "FusedMatMul", [x, real(2, 5, 3)], {"transA": 1, "transB": 1, "alpha": 0.5})
    yield Case("fused_matmul_batch", "FusedMatMul", [x, real(8, 3, 5)], {"transBatchA": 1, "transBatchB": 1})
    with_sum = ("y", "", "", "sum")
    yield Case("skip_layer_norm", "SkipLayerNormalization", [x, real(3, 8), real(8), real(8), real(8)], {}, with_sum)
    yield Case("skip_rms_norm", "SkipSimplifiedLayerNormalization", [x, real(2, 3, 8), real(8)], {}, with_sum)
    yield Case("rms_norm", "SimplifiedLayerNormalization", [x, real(8)], {"epsilon": 0.1}, domain="")
    ids, tables = int32([[4, 1, 0], [2, 2, 3]]), [real(5, 8), real(6, 8), real(5, 8), real(8), real(8)]
    mask, outputs = int32([[1, 1, 0], [1, 0, 0]]), ("y", "lengths", "sum")
    yield Case("embed_layer_norm", "EmbedLayerNormalization", [ids, ids % 2, *tables, mask, 5 - ids], {}, outputs)


def quantised_cases() -> Iterator[Case]:
    weight = [byte(8, 5), scale(5), byte(5), real(5)]
    yield Case("dynamic_quantize_matmul", "DynamicQuantizeMatMul", [real(2, 3, 8), *weight])
    operands = [byte(2, 3, 8), byte(8, 5), scale(1), scale(5), byte(1), byte(5), real(5)]
    yield Case("matmul_integer_to_float", "MatMulIntegerToFloat", operands)
    packed = {"K": 40, "N": 3, "bits": 4, "block_size": 16}
    yield Case("matmul_4_bits", "MatMulNBits", [real(2, 40), byte(3, 3, 8), scale(9)], packed)
    yield Case("matmul_4_bits_zero", "MatMulNBits", [real(2, 40), byte(3, 3, 8), scale(3, 3), byte(3, 2)], packed)
    operands = [byte(2, 3, 8), byte(8, 24), real(24), scale(), scale(24), int32([3, 2]), byte(), byte(24)]
    yield Case("quantised_attention", "QAttention", operands, {"num_heads": 2})


def attention_cases() -> Iterator[Case]:
    two, causal = {"num_heads": 2}, {"num_heads": 2, "unidirectional": 1}
    packed = [real(2, 3, 8), real(8, 24), real(24)]
    yield Case("attention_lengths", "Attention", [*packed, int32([3, 1]), None, real(1, 2, 3, 3)], two)
    yield Case("attention_ends_starts", "Attention", [*packed, int32([3, 2, 1, 0])], two | {"scale": 0.3})
    mask = int32([[0, 1, 1, 1, 1], [1, 1, 0, 1, 1]])
    yield Case("attention_past", "Attention", [*packed, mask, real(2, 2, 2, 2, 4)], causal, ("y", "present"))
    widths = two | {"qkv_hidden_sizes": [6, 6, 12]}
    yield Case("attention_widths", "Attention", [*packed, int32(np.tril(np.ones((2, 3, 3))))], widths)

    cached = ("y", "key", "value")
    query = real(2, 3, 8)
    yield Case("multi_head_cross", "MultiHeadAttention", [query, real(2, 5, 8), real(2, 5, 4), real(20), mask], two)
    yield Case("multi_head_split", "MultiHeadAttention", [query, real(2, 2, 5, 4), real(2, 2, 5, 4), real(24)], two)
    operands = [query, real(2, 3, 8), real(2, 3, 8), None, mask, real(2, 2, 3, 5), real(2, 2, 2, 4), real(2, 2, 2, 4)]
    yield Case("multi_head_past", "MultiHeadAttention", operands, causal, cached)

    angles = [real(8, 8), real(8, 8)]
    grouped = {"num_heads": 2, "kv_num_heads": 1}
    operands = [real(1, 4, 64), None, None, None, None, int32([3]), int32(4), *angles]
    options = {"do_rotary": 1, "local_window_size": 2, "softcap": 1.5}
    yield Case("group_query_prompt", "GroupQueryAttention", operands, grouped | options, cached)
    step = [real(2, 1, 32), real(2, 1, 16), real(2, 1, 16), real(2, 1, 4, 16), real(2, 1, 4, 16)]
    options = {"do_rotary": 1, "rotary_interleaved": 1}
    operands = [*step, int32([4, 2]), int32(5), *angles]
    yield Case("group_query_step", "GroupQueryAttention", operands, grouped | options, cached)

    angles = [real(8, 2), real(8, 2)]
    yield Case("rotary_offset", "RotaryEmbedding", [query, np.array([2]), *angles])
    partial = {"num_heads": 1, "rotary_embedding_dim": 4, "interleaved": 1}
    yield Case("rotary_partial", "RotaryEmbedding", [query, np.array([[0, 1, 2], [7, 3, 3]]), *angles], partial)


def standard_cases() -> Iterator[Case]:
    def resize(name: str, sizes: list[int], **attributes: object) -> Case:
        return Case(name, "Resize", [real(1, 2, 5, 4), None, None, np.array([1, 2, *sizes])], attributes, domain="")

    yield resize("resize_cubic", [7, 3], mode="cubic")
    yield resize("resize_corners", [3, 7], mode="linear", coordinate_transformation_mode="align_corners")
    pool = {"kernel_shape": [3], "strides": [3], "pads": [1, 1], "ceil_mode": 1, "count_include_pad": 1}
    yield Case("average_pool_ceil", "AveragePool", [real(1, 2, 6)], pool, domain="")
    operands = [real(2, 3, 4), real(1, 4, 5), real(5, 2)]
    yield Case("einsum_chain", "Einsum", operands, {"equation": "...ij,...jk,kl->...li"}, domain="")
    attributes = {"group": 2, "strides": [2, 3], "pads": [1, 0, 0, 2], "dilations": [2, 1]}
    yield Case("conv_transpose", "ConvTranspose", [real(1, 4, 3, 2), real(4, 3, 2, 3), real(6)], attributes, domain="")


def scale_order_cases() -> Iterator[Case]:
    """The result is square, so that a vector of scales would fit its rows too."""
    orders = {"scalars": ((), ()), "columns_second": ((), (5,)), "columns_first": ((5,), ()), "rows": ((5, 1), (5,))}
    for name, (first, second) in orders.items():
        operands = [byte(2, 5, 8), byte(8, 5), scale(*first), scale(*second), byte(1), byte(5)]
        # With a scale for each row, ONNX Runtime scales the bias too.
        yield Case(f"scales_{name}", "MatMulIntegerToFloat", operands if name == "rows" else [*operands, real(5)])


def padded_prompt_cases() -> Iterator[Case]:
    operands = [real(2, 5, 32), None, None, None, None, int32([4, 1]), int32(5)]
    grouped, cached = {"num_heads": 2, "kv_num_heads": 1}, ("y", "key", "value")
    yield Case("group_query_padded", "GroupQueryAttention", operands, grouped, cached)
    yield Case("group_query_padded_window", "GroupQueryAttention", operands, grouped | {"local_window_size": 2}, cached)


def qoperator_cases() -> Iterator[Case]:
    def steps(size: float, zero: int) -> list[np.ndarray]:
        return [np.array(size, np.float32), np.array(zero, np.uint8)]

    x, y, image = (
        [byte(2, 3, 8), *steps(0.0213, 120)],
        [byte(3, 1), *steps(0.0171, 99)],
        [byte(2, 4, 6, 5), *steps(0.0213, 120)],
    )
    out = steps(0.0307, 131)
    yield Case("qlinear_add", "QLinearAdd", [*x, *y, *out])
    yield Case("qlinear_mul", "QLinearMul", [*x, *y, *out])
    yield Case("qlinear_sigmoid", "QLinearSigmoid", [*x, *steps(1 / 256, 0)])
    yield Case("qlinear_leaky_relu", "QLinearLeakyRelu", [*x, *out], {"alpha": 0.3})
    yield Case("qlinear_softmax", "QLinearSoftmax", [*x, *steps(1 / 256, 0)], {"axis": 1, "opset": 13})
    yield Case("qlinear_softmax_flat", "QLinearSoftmax", [*x, *steps(1 / 256, 0)], {"axis": 1, "opset": 11})
    yield Case("qlinear_where", "QLinearWhere", [real(2, 3, 8) > 0, *x, *y, *out])
    yield Case("qlinear_concat", "QLinearConcat", [*out, *x, byte(2, 3, 2), *y[1:]], {"axis": -1})
    yield Case("qlinear_global_pool", "QLinearGlobalAveragePool", [*image, *out], {"channels_last": 1})
    yield Case("qlinear_pool", "QLinearAveragePool", [*image, *out], {"kernel_shape": [3, 2], "strides": [2, 2]})
    operands = [byte(8, 3), *x[1:], byte(5, 8), scale(5), byte(5), int32(RANDOM.integers(-999, 999, 5))]
    transposed = {"transA": 1, "transB": 1, "alpha": 0.5}
    yield Case("qgemm", "QGemm", [*operands, *out], transposed)
    yield Case("qgemm_to_float", "QGemm", operands, transposed)


def loop_cases() -> Iterator[Case]:
    def body(nodes: list[onnx.NodeProto], inputs: dict[str, int], outputs: list[str]) -> onnx.GraphProto:
        declared = [
            helper.make_tensor_value_info(name, kind, None if kind == floats else []) for name, kind in inputs.items()
        ]
        results = [helper.make_empty_tensor_value_info(name) for name in outputs]
        weights = [numpy_helper.from_array(real(4, 4), "w"), numpy_helper.from_array(np.array(2), "two")]
        return helper.make_graph(nodes, "body", declared, results, weights)

    node, floats = helper.make_node, onnx.TensorProto.FLOAT
    step = [node("MatMul", ["state", "w"], ["mixed"]), node("Add", ["mixed", "a"], ["next"])]
    scan = body(
        [*step, node("Mul", ["next", "b"], ["out"])], dict.fromkeys(["state", "a", "b"], floats), ["next", "out"]
    )
    order = {"scan_input_axes": [1, 0], "scan_input_directions": [0, 1]}
    order |= {"scan_output_axes": [-1], "scan_output_directions": [1]}
    operands = [real(2, 4), real(2, 5, 4), real(5, 4)]
    yield Case("scan", "Scan", operands, {"body": scan, "num_scan_inputs": 2} | order, ("y", "all"), "")
    step[1] = node("Tanh", ["mixed"], ["next"])
    step += [node("Neg", ["next"], ["out"]), node("Less", ["trip", "two"], ["again"])]
    inputs = {"trip": onnx.TensorProto.INT64, "on": onnx.TensorProto.BOOL, "state": floats}
    loop = body(step, inputs, ["again", "next", "out"])
    operands = [np.array(9), np.array(True), real(2, 4)]
    yield Case("loop_ends_early", "Loop", operands, {"body": loop}, ("y", "all"), "")


def grid_sample_cases() -> Iterator[Case]:
    for mode in ("bilinear", "nearest", "bicubic"):
        for padding in ("zeros", "border", "reflection"):
            corners = int(len(mode + padding) % 2)
            attributes = {"mode": mode, "padding_mode": padding, "align_corners": corners}
            operands = [real(2, 3, 4, 5), 3 * real(2, 4, 3, 2)]
            yield Case(f"grid_sample_{mode}_{padding}", "GridSample", operands, attributes, domain="")


def model_of(case: Case) -> onnx.ModelProto:
    names = ["" if value is None else f"x{index}" for index, value in enumerate(case.inputs)]
    first, *weights = (
        numpy_helper.from_array(value, name) for name, value in zip(names, case.inputs, strict=True) if name
    )
    graph = helper.make_graph(
        [helper.make_node(case.op, names, case.outputs, domain=case.domain, **case.attributes)],
        case.name,
        [helper.make_tensor_value_info(first.name, first.data_type, first.dims)],
        [helper.make_empty_tensor_value_info(name) for name in case.outputs if name],
        weights,
    )
    opsets = [helper.make_opsetid("", 17), helper.make_opsetid("com.microsoft", 1)]
    return helper.make_model(graph, opset_imports=opsets, ir_version=8)


def main() -> None:
    folder = fresh_folder(ROOT / "tests" / "data" / "runtime")
    cases = [*layer_cases(), *quantised_cases(), *attention_cases(), *standard_cases()]
    cases += [*scale_order_cases(), *padded_prompt_cases(), *qoperator_cases(), *loop_cases(), *grid_sample_cases()]
    for case in cases:
        onnx.save(model_of(case), fresh_folder(folder / case.name) / "model.onnx")
        record_runtime(folder / case.name, {"x0": case.inputs[0]})
    write_manifest(folder, {case.name: 1e-5 for case in cases})


if __name__ == "__main__":
    main()
