"""The engines that Temper is compared with, each set up to be as fast as it can be."""

import time
from collections.abc import Mapping
from pathlib import Path

import numpy as np
import onnxruntime

Tensors = Mapping[str, np.ndarray]


class OnnxRuntime:
    name = f"ONNX Runtime {onnxruntime.__version__}"

    def __init__(self, model: Path, inputs: Tensors, threads: int) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
        options.intra_op_num_threads = threads
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        self._inputs = dict(inputs)

    def outputs(self) -> Tensors:
        names = [output.name for output in self._session.get_outputs()]
        return dict(zip(names, self._session.run(names, self._inputs), strict=True))

    def time_passes(self, passes: int) -> list[float]:
        self.outputs()
        times = []
        for _ in range(passes):
            start = time.perf_counter()
            self._session.run(None, self._inputs)
            times.append((time.perf_counter() - start) * 1e3)
        return times
