"""Tunes ViT-Base with its real weights, and compares the result with ONNX Runtime. Exits with 1 on a missed target."""

import argparse
import sys
import tempfile
from functools import partial
from pathlib import Path

import numpy as np
import onnx

from export import exported
from peers import OnnxRuntime, Tensors
from report import Figure, hardware, print_table
from temper_cli import BUILT_PROGRAM, Temper, Tuning
from turns import Spread, speedup, take_turns

MAX_LOGIT_ERROR = 1e-3
MIN_TRIALS_PER_SECOND = 15
MIN_TRIALS_PER_SECOND_ON_ONE_THREAD = 10
MAX_MEMORY_OVER_WEIGHTS = 3


def weight_bytes_and_inputs(model: Path, seed: int) -> tuple[int, Tensors]:
    """The inputs are noise in the range of a normalised image."""
    graph = onnx.load(model).graph
    random = np.random.default_rng(seed)
    inputs = {
        port.name: random.uniform(-1, 1, [dim.dim_value for dim in port.type.tensor_type.shape.dim]).astype(np.float32)
        for port in graph.input
    }
    return sum(onnx.numpy_helper.to_array(weight).nbytes for weight in graph.initializer), inputs


def search_figures(tuning: Tuning, weight_bytes: int) -> list[Figure]:
    trials, failed = tuning.report["trials"], tuning.report["failed"]
    rate = trials / tuning.wall_seconds
    least = MIN_TRIALS_PER_SECOND if tuning.report["threads"] > 1 else MIN_TRIALS_PER_SECOND_ON_ONE_THREAD
    memory = tuning.peak_bytes / weight_bytes
    return [
        Figure("Trials", f"{trials} in {tuning.wall_seconds:.1f} s, {failed} failed"),
        Figure("Trials a second, over the whole command", f"{rate:.1f}", f"at least {least}", rate >= least),
        Figure(
            "Peak memory with the worker, over the weights' size",
            f"{memory:.2f} ({tuning.peak_bytes / 1e6:.0f} MB over {weight_bytes / 1e6:.0f} MB)",
            f"under {MAX_MEMORY_OVER_WEIGHTS}",
            memory < MAX_MEMORY_OVER_WEIGHTS,
        ),
    ]


def accuracy_figures(temper: Temper, peer: OnnxRuntime, inputs: Tensors) -> list[Figure]:
    outputs, fallback_nodes = temper.run(inputs)
    expected = peer.outputs()["logits"]
    if outputs["logits"].shape != expected.shape:
        sys.exit(f"Temper's logits have the shape {outputs['logits'].shape}, not {expected.shape}.")
    error = float(np.abs(outputs["logits"] - expected).max())
    return [
        Figure(
            "Largest difference in the logits", f"{error:.1e}", f"within {MAX_LOGIT_ERROR}", error <= MAX_LOGIT_ERROR
        ),
        Figure("Fallback nodes", str(fallback_nodes), "none", fallback_nodes == 0),
    ]


def latency_figures(temper: Temper, peer: OnnxRuntime, rounds: int, passes: int) -> list[Figure]:
    tuned, untuned = "Temper, tuned", "Temper, default schedules"
    timers = {
        tuned: temper.time_passes,
        peer.name: peer.time_passes,
        untuned: partial(temper.time_passes, schedules="default"),
    }
    times = take_turns(timers, rounds, passes)
    over_peer = speedup(times[tuned], times[peer.name])
    return [
        *(Figure(f"{name}, ms", f"{Spread.of(medians):.1f}") for name, medians in times.items()),
        Figure("Speed-up over the default schedules", f"{speedup(times[tuned], times[untuned]):.3f}"),
        Figure(f"Speed-up over {peer.name}", f"{over_peer:.3f}", "at least 1", over_peer.median >= 1),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2], help="the thread counts to compare at")
    parser.add_argument("--time", type=float, default=60, help="seconds of tuning for each thread count")
    parser.add_argument("--rounds", type=int, default=9, help="turns that each engine takes")
    parser.add_argument("--passes", type=int, default=5, help="timed forward passes in a turn")
    parser.add_argument("--seed", type=int, default=0, help="for the search and the input")
    arguments = parser.parse_args()
    if not arguments.temper.exists():
        parser.error(f"{arguments.temper} does not exist. Run scripts/build first.")

    model = exported("vit-base")
    weight_bytes, inputs = weight_bytes_and_inputs(model, arguments.seed)
    print(f"{hardware()}. Times and speed-ups are the median of {arguments.rounds} rounds, and their range.")
    all_met = True
    for threads in arguments.threads:
        with tempfile.TemporaryDirectory() as folder:
            temper = Temper(arguments.temper, model, Path(folder) / "benchmark.temper", threads)
            figures = search_figures(temper.tune(arguments.time, arguments.seed), weight_bytes)
            peer = OnnxRuntime(model, inputs, threads)
            figures += accuracy_figures(temper, peer, inputs)
            figures += latency_figures(temper, peer, arguments.rounds, arguments.passes)
        print_table(f"ViT-Base, FP32, {threads} {'thread' if threads == 1 else 'threads'}", figures)
        all_met &= all(figure.met for figure in figures)
    return 0 if all_met else 1


if __name__ == "__main__":
    sys.exit(main())
