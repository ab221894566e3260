"""Times one export of MiniLM on batches of mixed lengths, in turns with ONNX Runtime and with exports for fixed
shapes. Exits with 1 on a missed target."""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from statistics import geometric_mean

import huggingface_hub
import numpy as np
import onnxruntime

from exported import exported
from report import Figure, hardware, print_table
from temper_cli import BUILT_PROGRAM
from turns import Timer, speedup, take_turns

OVER_RUNTIME = 1.2
MOST_SLOWER = 1.05
MOST_DIFFERENCE = 1e-3
FIXED_SHAPES = ((1, 13), (1, 50), (4, 27), (8, 100))
PAUSE_SECONDS = 0.2
Batch = tuple[np.ndarray, np.ndarray, np.ndarray]


def batch_of(lengths: Sequence[int], random: np.random.Generator) -> Batch:
    mask = (np.arange(max(lengths)) < np.array(lengths)[:, None]).astype(np.int64)
    return random.integers(1000, 30000, mask.shape) * mask, mask, np.zeros_like(mask)


def mixed_batches(random: np.random.Generator) -> list[Batch]:
    """Sentences of about 20 tokens, with a long tail, and padded to the longest of their batch."""
    sizes = random.choice([1, 1, 1, 2, 3, 4, 8], 40)
    return [batch_of(random.lognormal(3, 0.7, size).clip(3, 256).astype(int).tolist(), random) for size in sizes]


def timer_of(run: Callable[..., object], batches: Sequence[Batch]) -> Timer:
    def time_batches() -> float:
        start = time.perf_counter()
        for batch in batches:
            run(*batch)
        return (time.perf_counter() - start) * 1e3

    def time_passes(passes: int) -> list[float]:
        time.sleep(PAUSE_SECONDS)  # The other engine's threads stop spinning.
        return [time_batches() for _ in range(passes + 1)][1:]

    return time_passes


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--threads", type=int, default=2, help="for every engine")
    parser.add_argument("--rounds", type=int, default=7, help="turns of each engine")
    arguments = parser.parse_args()

    print(hardware())
    file = huggingface_hub.hf_hub_download("Xenova/all-MiniLM-L6-v2", "onnx/model.onnx")
    options = onnxruntime.SessionOptions()
    options.intra_op_num_threads = arguments.threads
    session = onnxruntime.InferenceSession(file, options)
    names = [declared.name for declared in session.get_inputs()]

    def runtime(*batch: np.ndarray) -> list[np.ndarray]:
        return session.run(None, dict(zip(names, batch, strict=True)))

    random = np.random.default_rng(1)
    batches = mixed_batches(random)
    with tempfile.TemporaryDirectory() as home:

        def export(name: str, batch: object, length: object) -> Callable[..., list[np.ndarray]]:
            sizes = ["--dim", f"batch_size={batch}", "--dim", f"sequence_length={length}"]
            return exported(arguments.temper, home, name, file, *sizes, "--threads", arguments.threads)

        ranged = export("ranged", "1..8", "1..256")
        difference = max(np.abs(ranged(*batch)[0] - runtime(*batch)[0]).max() for batch in batches)
        timers = {"ranged": timer_of(ranged, batches), "runtime": timer_of(runtime, batches)}
        times = take_turns(timers, arguments.rounds, 1)
        gain = speedup(times["ranged"], times["runtime"])
        figures = [
            Figure("Largest difference", f"{difference:.1e}", str(MOST_DIFFERENCE), difference <= MOST_DIFFERENCE),
            Figure("Over ONNX Runtime", f"{gain:.2f}", str(OVER_RUNTIME), gain.median >= OVER_RUNTIME),
        ]
        costs = []
        for batch, length in FIXED_SHAPES:
            one = [batch_of([length] * batch, random)]
            fixed = export(f"fixed_{batch}_{length}", batch, length)
            times = take_turns({"ranged": timer_of(ranged, one), "fixed": timer_of(fixed, one)}, arguments.rounds, 9)
            costs.append(speedup(times["fixed"], times["ranged"]))
            figures.append(Figure(f"Time over a fixed export's at {batch} x {length}", f"{costs[-1]:.2f}"))
        cost = geometric_mean(each.median for each in costs)
        figures.append(Figure("Their geometric mean", f"{cost:.2f}", f"at most {MOST_SLOWER}", cost <= MOST_SLOWER))
    print_table("all-MiniLM-L6-v2 from one export", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
