"""Times an exported model in turns with the same model inside Temper. Exits with 1 on a missed target."""

import argparse
import re
import subprocess
import sys
import tempfile
from pathlib import Path
from statistics import median, quantiles

from comparisons import ask
from report import Figure, hardware, print_table
from temper_cli import BUILT_PROGRAM

MOST_SLOWER = 0.02


def example_ms(folder: Path, passes: int) -> float:
    command = [str(folder / "build" / "example"), "--passes", str(passes)]
    printed = subprocess.run(command, check=True, capture_output=True, text=True).stdout
    return float(re.findall(r"([\d.]+) ms for a pass", printed)[0])


def compare(arguments: argparse.Namespace, threads: int) -> Figure:
    with tempfile.TemporaryDirectory() as home:
        folder = Path(home) / "export"
        common = [arguments.workload, "--threads", threads]
        ask(arguments.temper, home, "tune", *common, "--time", arguments.time)
        ask(arguments.temper, home, "export", *common, "--out", folder)
        for command in (["cmake", "-S", ".", "-B", "build"], ["cmake", "--build", "build"]):
            subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)

        inside: list[float] = []
        outside: list[float] = []
        for turn in range(2 * arguments.rounds):
            # Inside, outside, outside, inside, so that neither always goes first.
            if turn % 4 in (0, 3):
                profile = ask(arguments.temper, home, "profile", *common, "--repeat", arguments.passes)
                inside.append(profile["latency_ms"])
            else:
                outside.append(example_ms(folder, arguments.passes))
    low, middle, high = quantiles([ms / own - 1 for ms, own in zip(outside, inside, strict=True)])
    return Figure(
        f"{threads} thread(s): {median(inside):.1f} ms inside, {median(outside):.1f} ms exported",
        f"{middle:+.1%} (quartiles {low:+.1%} and {high:+.1%})",
        f"at most {MOST_SLOWER:+.0%}",
        middle <= MOST_SLOWER,
    )


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--workload", default="vit-base", help="what to export")
    parser.add_argument("--threads", type=int, nargs="+", default=[1, 2], help="the numbers of threads to compare")
    parser.add_argument("--time", type=float, default=25, help="seconds of tuning beforehand")
    parser.add_argument("--rounds", type=int, default=12, help="pairs of processes")
    parser.add_argument("--passes", type=int, default=7, help="timed passes in each process")
    arguments = parser.parse_args()

    print(hardware())
    figures = [compare(arguments, threads) for threads in arguments.threads]
    print_table(f"Exported {arguments.workload}, against its time inside Temper", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
