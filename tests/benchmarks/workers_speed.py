"""Tunes for an NPU with one worker and with two in turns, each held to a core. Exits with 1 on a missed target."""

import argparse
import os
import shlex
import sys
import tempfile
import time
from pathlib import Path
from statistics import median

from comparisons import ask
from report import Figure, hardware, print_table
from temper_cli import BUILT_PROGRAM

LEAST_SPEED_UP = 1.8
# Each is a workload, its NPU, and its trials.
RUNS = [
    ("encoder:seq=512,hidden=1024,heads=16", "npu:tpu-v3", 600),
    ("encoder:seq=384,hidden=768,heads=12", "npu:edge", 300),
    ("vit-base", "npu:edge", 300),
]


def seconds_with(program: Path, cores: list[int], *words: object) -> float:
    workers = [f"--worker=exec taskset -c {core} {shlex.quote(str(program))} worker" for core in cores]
    with tempfile.TemporaryDirectory() as folder:
        start = time.perf_counter()
        ask(program, folder, "tune", *words, *workers)
        return time.perf_counter() - start


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--rounds", type=int, default=3, help="pairs of runs, each with another seed")
    arguments = parser.parse_args()
    cores = sorted(os.sched_getaffinity(0))[:2]

    print(hardware())
    figures = []
    for workload, target, trials in RUNS:
        seconds: dict[int, list[float]] = {1: [], 2: []}
        for seed in range(arguments.rounds):
            for count in (1, 2) if seed % 2 == 0 else (2, 1):
                words = [workload, "--target", target, "--trials", trials, "--seed", seed]
                seconds[count].append(seconds_with(arguments.temper, cores[:count], *words))
        speed_up = median(one / two for one, two in zip(seconds[1], seconds[2], strict=True))
        figures.append(
            Figure(
                f"{workload} on {target}, {trials} trials",
                f"{speed_up:.2f}: {median(seconds[1]):.1f} s against {median(seconds[2]):.1f} s",
                f"at least {LEAST_SPEED_UP}",
                speed_up >= LEAST_SPEED_UP,
            )
        )
    print_table("The whole command with one worker, over that with two", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
