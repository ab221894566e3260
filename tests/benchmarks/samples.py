"""Writes models and data in the layout that tests/support/samples.h reads."""

import shutil
from collections.abc import Iterable, Mapping
from pathlib import Path

import numpy as np
import onnx
import onnxruntime
from onnx import numpy_helper

ROOT = Path(__file__).resolve().parents[2]
TEST_PROGRAMS = ROOT / "build" / "tests" / "bin"


def fresh_folder(folder: Path) -> Path:
    if folder.exists():
        shutil.rmtree(folder)
    folder.mkdir(parents=True)
    return folder


def write_data_set(model_folder: Path, inputs: Iterable[object], outputs: Iterable[object]) -> None:
    folder = fresh_folder(model_folder / "test_data_set_0")
    for kind, values in (("input", inputs), ("output", outputs)):
        for index, value in enumerate(values):
            tensor = value if isinstance(value, onnx.TensorProto) else numpy_helper.from_array(np.asarray(value))
            onnx.save_tensor(tensor, folder / f"{kind}_{index}.pb")


def plain_session(file: Path) -> onnxruntime.InferenceSession:
    """ONNX Runtime with its optimisations off."""
    options = onnxruntime.SessionOptions()
    options.graph_optimization_level = onnxruntime.GraphOptimizationLevel.ORT_DISABLE_ALL
    options.log_severity_level = 3
    return onnxruntime.InferenceSession(file, options)


def record_runtime(model_folder: Path, inputs: Mapping[str, np.ndarray]) -> list[np.ndarray]:
    """Stores the inputs with ONNX Runtime's outputs for them."""
    session = plain_session(model_folder / "model.onnx")
    used = {declared.name: inputs[declared.name] for declared in session.get_inputs()}
    outputs = session.run(None, used)
    write_data_set(model_folder, used.values(), outputs)
    return outputs


def write_manifest(folder: Path, tolerances: Mapping[str, float]) -> None:
    rows = "".join(f"{name},{tolerance:.3g}\n" for name, tolerance in tolerances.items())
    (folder / "MANIFEST.csv").write_text("name,tolerance\n" + rows)
