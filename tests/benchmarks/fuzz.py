"""Fuzzes every parser under ASan and UBSan. Run scripts/sanitize asan first. Exits with 1 on a finding."""

import argparse
import os
import re
import subprocess
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from functools import partial
from pathlib import Path

import numpy as np
import onnx

from node_tests import write_cases
from report import Figure, print_table
from samples import ROOT

BUILD = ROOT / "build-asan"
FUZZER = BUILD / "bin" / "fuzzer"
MAX_BYTES = 16384


def with_constant_inputs(case: Path) -> bytes:
    """A node test whose inputs after the first are weights, since those that decide a shape would be refused."""
    model = onnx.load(case / "model.onnx")
    for index, declared in list(enumerate(model.graph.input))[1:]:
        model.graph.initializer.append(onnx.load_tensor(case / "test_data_set_0" / f"input_{index}.pb"))
        model.graph.initializer[-1].name = declared.name
    return model.SerializeToString()


def add_node_tests(corpus: Path) -> None:
    with tempfile.TemporaryDirectory() as cases:
        write_cases(Path(cases))
        for case in Path(cases).iterdir():
            if len(seed := with_constant_inputs(case)) <= MAX_BYTES:
                (corpus / case.name).write_bytes(seed)
    np.save(corpus / "seed.npy", np.ones((2, 3), order="F"))


def fuzz(seconds: int, name: str) -> Figure:
    corpus, log = BUILD / "corpus" / name, BUILD / f"{name}.log"
    if not corpus.exists():
        corpus.mkdir(parents=True)
        if name == "models":
            add_node_tests(corpus)
    options = [f"-max_total_time={seconds}", f"-max_len={MAX_BYTES}", "-timeout=60", "-rss_limit_mb=6144"]
    with log.open("w") as file:
        command = [FUZZER, f"--parser={name}", *options, f"-artifact_prefix={name}-", "-print_final_stats=1", corpus]
        environment = os.environ | {"UBSAN_OPTIONS": "print_stacktrace=1"}
        clean = subprocess.run(command, cwd=BUILD, stderr=file, env=environment).returncode == 0
    inputs = re.findall(r"number_of_executed_units: (\d+)", log.read_text(errors="replace"))
    return Figure(name, f"{int(inputs[0]):,} inputs" if clean else f"see {log}", "no finding", clean)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("parsers", nargs="*", help="the default is all")
    parser.add_argument("--seconds", type=int, default=120, help="for each parser")
    arguments = parser.parse_args()
    subprocess.run(["cmake", "--build", BUILD, "--target", "fuzzer"], check=True)
    names = (
        arguments.parsers
        or subprocess.run([FUZZER, "--list"], check=True, capture_output=True, text=True).stdout.split()
    )
    with ThreadPoolExecutor(len(os.sched_getaffinity(0))) as pool:
        figures = list(pool.map(partial(fuzz, arguments.seconds), names))
    print_table("Parser", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
