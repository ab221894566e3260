"""The engines that Temper is compared with, each set up to be as fast as it can be."""

import os
import time
from collections.abc import Mapping
from pathlib import Path
from types import ModuleType

import numpy as np
import onnxruntime

from turns import fill_turn

Tensors = Mapping[str, np.ndarray]


def import_openvino() -> ModuleType:
    # Without these, OpenVINO and NNCF send usage statistics.
    os.environ.update(CI="true", NNCF_CI="1")
    import openvino

    return openvino


class Peer:
    note = ""
    """What a reader of its times should know."""

    def run(self) -> object:
        """One forward pass, with no more copying than the engine needs."""
        raise NotImplementedError

    def outputs(self) -> Tensors:
        raise NotImplementedError

    def time_pass(self) -> float:
        start = time.perf_counter()
        self.run()
        return (time.perf_counter() - start) * 1e3

    def time_passes(self, passes: int) -> list[float]:
        self.run()
        return [self.time_pass() for _ in range(passes)]

    def time_turn(self, seconds: float) -> list[float]:
        return fill_turn(self.time_pass, seconds)


class OnnxRuntime(Peer):
    name = f"ONNX Runtime {onnxruntime.__version__}"

    def __init__(self, model: Path, inputs: Tensors, threads: int) -> None:
        onnxruntime.disable_telemetry_events()
        options = onnxruntime.SessionOptions()
        options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_ENABLE_ALL
        options.intra_op_num_threads = threads
        options.log_severity_level = 3
        options.add_session_config_entry("session.set_denormal_as_zero", "1")
        self._session = onnxruntime.InferenceSession(model, options, providers=["CPUExecutionProvider"])
        # The Transformer optimiser narrows token numbers to 32 bits.
        narrow = {port.name for port in self._session.get_inputs() if port.type == "tensor(int32)"}
        self._inputs = {name: value.astype(np.int32) if name in narrow else value for name, value in inputs.items()}
        names = [output.name for output in self._session.get_outputs()]
        self._outputs = dict(zip(names, self._session.run(names, self._inputs), strict=True))
        self._binding = self._session.io_binding()
        for name, value in self._inputs.items():
            self._binding.bind_cpu_input(name, value)
        for name, value in self._outputs.items():
            self._binding.bind_output(name, "cpu", 0, value.dtype, value.shape, value.ctypes.data)

    def run(self) -> None:
        self._session.run_with_iobinding(self._binding)

    def outputs(self) -> Tensors:
        self.run()
        return self._outputs


class OpenVino(Peer):
    def __init__(self, model: Path, inputs: Tensors, threads: int, precision: str = "f32") -> None:
        """The precision is that of whatever the model has not quantised."""
        settings = {
            "PERFORMANCE_HINT": "LATENCY",
            "INFERENCE_NUM_THREADS": threads,
            "INFERENCE_PRECISION_HINT": precision,
            "KV_CACHE_PRECISION": precision,
            "DYNAMIC_QUANTIZATION_GROUP_SIZE": 0,
            "CPU_DENORMALS_OPTIMIZATION": True,
        }
        self._model = import_openvino().Core().compile_model(model, "CPU", settings)
        self._request = self._model.create_infer_request()
        for name, value in inputs.items():
            self._request.get_tensor(name).data[...] = value

    def run(self) -> None:
        self._request.infer(share_outputs=True)

    def outputs(self) -> Tensors:
        self.run()
        return {name: self._request.get_tensor(port).data for port in self._model.outputs for name in port.names}
