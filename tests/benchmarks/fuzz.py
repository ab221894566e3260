"""Fuzzes the importer and the passes under ASan and UBSan. Needs the packages clang-19 and libclang-rt-19-dev."""

import argparse
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import onnx

from node_tests import write_cases
from samples import ROOT

BUILD = ROOT / "build-fuzz"
FLAGS = "-O1 -g1 -fsanitize=fuzzer-no-link,address,undefined -fno-sanitize-recover=all -D_GLIBCXX_ASSERTIONS"
MAX_BYTES = 8192
WORKLOADS = (
    "encoder:seq=2,hidden=4,heads=2,ffn=8,act=swiglu",
    "decoder:seq=2,past=3,hidden=4,heads=2,batch=2",
    "matmul:m=1,n=2,k=3",
    "attention:heads=1,seq=2,dim=3",
    "softmax:rows=1,cols=2",
    "layernorm:rows=1,cols=2",
)


def build() -> None:
    options = ["-DCMAKE_CXX_COMPILER=clang++-19", f"-DCMAKE_CXX_FLAGS_RELEASE={FLAGS}", "-DTEMPER_GUI=OFF"]
    subprocess.run(["cmake", "--preset", "default", "-B", BUILD, *options], cwd=ROOT, check=True)
    subprocess.run(["cmake", "--build", BUILD, "--target", "import_fuzzer"], check=True)


def with_constant_inputs(case: Path) -> bytes:
    """A node test whose inputs after the first are weights, since those that decide a shape would be refused."""
    model = onnx.load(case / "model.onnx")
    for index, declared in list(enumerate(model.graph.input))[1:]:
        model.graph.initializer.append(onnx.load_tensor(case / "test_data_set_0" / f"input_{index}.pb"))
        model.graph.initializer[-1].name = declared.name
    return model.SerializeToString()


def write_seeds(corpus: Path) -> None:
    data = ROOT / "tests" / "data"
    seeds = [file.read_bytes() for file in (*data.glob("*/*/model.onnx"), *data.glob("configs/*/config.json"))]
    seeds += [workload.encode() for workload in WORKLOADS]
    with tempfile.TemporaryDirectory() as cases:
        write_cases(Path(cases))
        seeds += [with_constant_inputs(case) for case in sorted(Path(cases).iterdir())]
    corpus.mkdir(exist_ok=True)
    for index, seed in enumerate(seeds):
        if len(seed) <= MAX_BYTES:
            (corpus / f"seed-{index}").write_bytes(seed)
    np.save(corpus / "seed.npy", np.ones((2, 3), order="F"))


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--seconds", type=int, default=600)
    seconds = parser.parse_args().seconds
    build()
    write_seeds(BUILD / "corpus")
    options = [f"-max_total_time={seconds}", f"-max_len={MAX_BYTES}", "-timeout=60", "-rss_limit_mb=4096"]
    sys.exit(subprocess.run([BUILD / "bin" / "import_fuzzer", *options, "corpus"], cwd=BUILD).returncode)


if __name__ == "__main__":
    main()
