"""Runs the node tests of the pinned `onnx` wheel, which reach newer opsets than Debian's, through operators_test."""

import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx
from onnx.backend.test.case.node import collect_testcases

from samples import TEST_PROGRAMS, fresh_folder, write_data_set


def takes_only_tensors(model: onnx.ModelProto) -> bool:
    return all(value.type.HasField("tensor_type") for value in (*model.graph.input, *model.graph.output))


def write_cases(folder: Path) -> None:
    with np.errstate(all="ignore"):
        cases = collect_testcases(None)
    for case in cases:
        if takes_only_tensors(case.model):
            onnx.save(case.model, fresh_folder(folder / case.name) / "model.onnx")
            write_data_set(folder / case.name, *case.data_sets[0])


def main() -> None:
    with tempfile.TemporaryDirectory() as folder:
        write_cases(Path(folder))
        command = [TEST_PROGRAMS / "operators_test", "passesTheNodeTests"]
        sys.exit(subprocess.run(command, env=os.environ | {"TEMPER_NODE_TESTS": folder}).returncode)


if __name__ == "__main__":
    main()
