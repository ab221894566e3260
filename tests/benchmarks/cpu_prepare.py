"""Makes the peers' own forms of the CPU benchmark's models: optimised, quantised, or both."""

import argparse
import tempfile
from collections.abc import Callable
from pathlib import Path

import numpy as np
import onnx
from onnx import numpy_helper
from onnxruntime import quantization
from onnxruntime.transformers import optimizer

from cpu_models import CALIBRATION_SAMPLES, WORKLOADS, Workload
from peers import import_openvino


def folded(workload: Workload, scratch: Path) -> onnx.ModelProto:
    """With constants folded. Biases are not yet merged into products, which would hide the larger patterns."""
    with tempfile.TemporaryDirectory(dir=scratch) as folder:
        file = optimizer.optimize_by_onnxruntime(
            str(workload.file("model.onnx")),
            optimized_model_path=f"{folder}/folded.onnx",
            opt_level=1,
            disabled_optimizers=["MatMulAddFusion", "ConstantSharing"],
        )
        return onnx.load(file)


def divide_scores(graph: onnx.GraphProto) -> None:
    """The optimiser knows unmasked attention only where the scores are divided by their scale, not multiplied."""
    scores = {node.input[0] for node in graph.node if node.op_type == "Softmax"}
    constants = {tensor.name: tensor for tensor in graph.initializer}
    for node in graph.node:
        if node.op_type == "Mul" and node.output[0] in scores:
            divisor = 1 / numpy_helper.to_array(constants[node.input[1]])
            node.op_type, node.input[1] = "Div", f"{node.name}/divisor"
            graph.initializer.append(numpy_helper.from_array(np.asarray(divisor), node.input[1]))


def fuse(workload: Workload, file: Path) -> None:
    model = folded(workload, file.parent)
    divide_scores(model.graph)
    fused = optimizer.optimize_by_fusion(model, workload.family, workload.heads, workload.hidden)
    fused.save_model_to_file(str(file))
    print(workload.name, {name: count for name, count in fused.get_fused_operator_statistics().items() if count})


def quantise(source: Path | onnx.ModelProto, file: Path) -> None:
    """Only the products with weights: its integer convolution is slower than the FP32 one."""
    quantization.quantize_dynamic(
        source,
        file,
        op_types_to_quantize=["MatMul", "Attention"],
        per_channel=True,
        weight_type=quantization.QuantType.QInt8,
        extra_options={"DefaultTensorType": onnx.TensorProto.FLOAT},
    )


def quantise_with_nncf(workload: Workload, file: Path) -> None:
    openvino = import_openvino()
    import nncf

    samples = [workload.tensors(f"calibration{number}") for number in range(CALIBRATION_SAMPLES)]
    model = nncf.quantize(
        openvino.Core().read_model(workload.file("model.onnx")),
        nncf.Dataset(samples),
        model_type=nncf.ModelType.TRANSFORMER,
        subset_size=len(samples),
    )
    openvino.save_model(model, file, compress_to_fp16=False)


MAKERS: dict[str, Callable[[Workload, Path], None]] = {
    "fused.onnx": fuse,
    "int8.onnx": lambda workload, file: quantise(folded(workload, file.parent), file),
    "fused_int8.onnx": lambda workload, file: quantise(workload.file("fused.onnx"), file),
    "nncf.xml": quantise_with_nncf,
}


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", choices=WORKLOADS)
    parser.add_argument("--files", nargs="+", choices=MAKERS, default=list(MAKERS))
    arguments = parser.parse_args()
    for model in arguments.models:
        for name in arguments.files:
            with WORKLOADS[model].drafting() as folder:
                MAKERS[name](WORKLOADS[model], folder / name)


if __name__ == "__main__":
    main()
