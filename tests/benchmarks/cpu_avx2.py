"""Times Temper against itself on AVX2, with default schedules: low precisions against FP32, and causal attention
against another build. Exits with 1 on a missed target."""

import argparse
import contextlib
import statistics
import sys
import tempfile
from collections.abc import Callable, Mapping
from dataclasses import replace
from functools import partial
from pathlib import Path

import numpy as np

from cpu_models import WORKLOADS
from report import Figure, hardware, print_table
from temper_cli import BUILT_PROGRAM, Temper
from temper_loaded import LoadedTemper
from turns import Spread, speedup, take_turns, wait_until_idle

OVER_FP32 = {"bf16": 0.97, "int8": 1.6}
OVER_BASELINE = 1.8
MODELS = ["vit-base", "swin-tiny", "bert-128", "gpt2-128"]
# With SmolLM2-135M's heads.
CAUSAL_LAYER = "decoder:seq=2048,hidden=576,heads=9"
TURN_SECONDS = 0.2


def whole_ms(engine: LoadedTemper) -> float:
    return statistics.median(engine.time_turn(TURN_SECONDS))


def attention_ms(engine: LoadedTemper) -> float:
    passes = len(engine.time_turn(TURN_SECONDS))
    return sum(kernel["total_ms"] for kernel in engine.kernels(passes) if kernel["family"] == "Attention")


def in_turns(
    setups: Mapping[str, Temper], inputs: dict[str, np.ndarray], timer: Callable[[LoadedTemper], float], rounds: int
) -> dict[str, list[float]]:
    def turn(engine: LoadedTemper, _passes: int) -> list[float]:
        wait_until_idle()
        return [timer(engine)]

    with contextlib.ExitStack() as stack:
        engines = {
            name: stack.enter_context(contextlib.closing(LoadedTemper(setup, "default", inputs)))
            for name, setup in setups.items()
        }
        return take_turns({name: partial(turn, engine) for name, engine in engines.items()}, rounds, 1)


def figure_of(name: str, times: list[float], baseline: list[float], target: float) -> Figure:
    gain = speedup(times, baseline)
    ours, theirs = Spread.of(times).median, Spread.of(baseline).median
    return Figure(name, f"{gain:.2f}, {ours:.1f} against {theirs:.1f} ms", f"at least {target}", gain.median >= target)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--baseline", type=Path, help="the other build. Without it, attention is left out.")
    parser.add_argument("--models", nargs="*", choices=WORKLOADS, default=MODELS)
    parser.add_argument("--threads", type=int, default=2)
    parser.add_argument("--rounds", type=int, default=15, help="turns that each takes")
    arguments = parser.parse_args()

    print(hardware())
    figures = []
    with tempfile.TemporaryDirectory() as home:
        ours = Temper(arguments.temper, Path(CAUSAL_LAYER), Path(home) / "ours", arguments.threads, target="cpu:avx2")
        for workload in (WORKLOADS[name] for name in arguments.models):
            model = workload.file("model.onnx")
            setups = {precision: replace(ours, model=model, precision=precision) for precision in ("fp32", *OVER_FP32)}
            times = in_turns(setups, workload.tensors("inputs"), whole_ms, arguments.rounds)
            for precision, target in OVER_FP32.items():
                name = f"{workload.title}: {precision.upper()} over FP32"
                figures.append(figure_of(name, times[precision], times["fp32"], target))
        if arguments.baseline:
            setups = {"ours": ours, "theirs": replace(ours, program=arguments.baseline, project=Path(home) / "theirs")}
            times = in_turns(setups, {}, attention_ms, arguments.rounds)
            figures.append(figure_of("Causal attention at 2,048 tokens", times["ours"], times["theirs"], OVER_BASELINE))
    print_table("Speed-up on AVX2", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
