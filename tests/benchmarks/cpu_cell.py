"""Measures one cell of the CPU benchmark: a workload at one precision and thread count, on every engine."""

import contextlib
import statistics
import subprocess
import sys
from collections.abc import Callable, Iterator
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from functools import partial
from typing import Any

import numpy as np

from block_peers import Jax, NumPy, Tvm
from cpu_block import block_weights
from cpu_models import Workload
from cpu_results import DEFAULT, JAX, NUMPY, OPENVINO, RUNTIME, TUNED, TVM, Cell, Measured
from hosted import Hosted
from peers import OnnxRuntime, OpenVino, Peer, Tensors
from probe import Probe
from temper_cli import Temper
from temper_loaded import LoadedTemper
from turns import order_of_round, wait_until_idle

Engine = Hosted | LoadedTemper


@dataclass(frozen=True)
class Effort:
    tuning_seconds: float
    kept: bool
    """Whether to measure the project's best schedules even without tuning."""
    busy: bool
    rounds: int
    turn_seconds: float


def peers_of(
    workload: Workload, precision: str, inputs: Tensors, threads: int, has_bf16: bool
) -> dict[str, Callable[[], Peer]]:
    """A name's part after the comma tells forms of one engine apart, of which the faster counts.

    On a CPU without BF16 products the peers stay in FP32: OpenVINO emulates them some forty times more slowly.
    """

    def peer(kind: type[Peer], file: str, **settings: str) -> Callable[[], Peer]:
        return partial(kind, workload.file(file), inputs, threads, **settings)

    if precision == "bf16" and has_bf16:
        return {OPENVINO: peer(OpenVino, "model.onnx", precision="bf16")}
    int8 = precision == "int8"
    peers = {
        f"{RUNTIME}, plain": peer(OnnxRuntime, "int8.onnx" if int8 else "model.onnx"),
        f"{RUNTIME}, optimiser": peer(OnnxRuntime, "fused_int8.onnx" if int8 else "fused.onnx"),
        OPENVINO: peer(OpenVino, "nncf.xml" if int8 else "model.onnx"),
    }
    if int8 and has_bf16:
        # Temper's attention is in BF16 here, so what OpenVINO has not quantised may be too.
        peers[f"{OPENVINO}, bf16"] = peer(OpenVino, "nncf.xml", precision="bf16")
    if workload.block:
        weights = block_weights(workload.tokens, workload.family == "gpt2")
        peers |= {NUMPY: partial(NumPy, weights, inputs, threads), JAX: partial(Jax, weights, inputs, threads)}
    return peers


@contextlib.contextmanager
def busy_process() -> Iterator[None]:
    """It works in bursts, which mislead a search more than a steady load does, and ends with its parent."""
    script = (
        "import os, random, time\n"
        "parent, memory = os.getppid(), bytearray(64 << 20)\n"
        "while os.getppid() == parent:\n"
        "    end = time.monotonic() + random.uniform(0.05, 0.6)\n"
        "    while time.monotonic() < end: bytes(memory)\n"
        "    time.sleep(random.uniform(0, 0.2))\n"
    )
    with subprocess.Popen([sys.executable, "-c", script]) as process:
        try:
            yield
        finally:
            process.terminate()


def tune(temper: Temper, effort: Effort) -> dict[str, Any]:
    with busy_process() if effort.busy else contextlib.nullcontext():
        tuning = temper.tune(effort.tuning_seconds, seed=0)
    return {"budget": effort.tuning_seconds, "wall_seconds": tuning.wall_seconds, "trials": tuning.report["trials"]}


def load_all(makers: dict[str, Callable[[], Engine]], stack: contextlib.ExitStack) -> dict[str, Engine]:
    def load(make: Callable[[], Engine]) -> Engine:
        return stack.enter_context(contextlib.closing(make()))

    with ThreadPoolExecutor(len(makers)) as pool:
        return dict(zip(makers, pool.map(load, makers.values()), strict=True))


def error_of(outputs: Tensors, reference: Tensors) -> tuple[float, float]:
    """The largest difference and the cosine, of the first output: the logits or the hidden states."""
    for name, tensor in reference.items():
        if outputs[name].shape != tensor.shape:
            raise RuntimeError(f"The output {name} has the shape {outputs[name].shape}, not {tensor.shape}.")
    name = next(iter(reference))
    ours, theirs = (tensors[name].astype(np.float64).ravel() for tensors in (outputs, reference))
    cosine = np.sum(ours * theirs) / np.sqrt(np.sum(ours * ours) * np.sum(theirs * theirs))
    return float(np.abs(ours - theirs).max()), float(cosine)


def measure(workload: Workload, temper: Temper, probe: Probe, effort: Effort) -> Cell:
    inputs, reference = workload.tensors("inputs"), workload.tensors("outputs")
    peers = peers_of(workload, temper.precision, inputs, temper.threads, "bf16" in probe.rates())
    tuning = tune(temper, effort) if effort.tuning_seconds else None
    schedules = ({TUNED: "best"} if tuning or effort.kept else {}) | {DEFAULT: "default"}
    makers = {name: partial(LoadedTemper, temper, kind, inputs) for name, kind in schedules.items()}
    makers |= {name: partial(Hosted, make) for name, make in peers.items()}
    with contextlib.ExitStack() as stack:
        engines: dict[str, Engine] = {}
        if workload.block and tuning:
            # Before the others load, since it tunes.
            tvm = partial(Tvm, temper.model, inputs, temper.threads, tuning["wall_seconds"])
            engines = load_all({TVM: partial(Hosted, tvm)}, stack)
        engines |= load_all(makers, stack)
        measured = {
            name: Measured([], *error_of(engine.outputs(), reference), engine.note) for name, engine in engines.items()
        }
        rates = []
        for number in range(effort.rounds):
            wait_until_idle()
            rates.append(probe.rates())
            for name in order_of_round(list(engines), number):
                wait_until_idle()
                measured[name].ms.append(statistics.median(engines[name].time_turn(effort.turn_seconds)))
        ours = engines[next(iter(schedules))]
        return Cell(
            model=workload.name,
            precision=temper.precision,
            threads=temper.threads,
            busy=effort.busy,
            tuning=tuning,
            engines=measured,
            rates=rates,
            kernels=ours.kernels(),
            least_bytes=ours.least_bytes(),
        )
