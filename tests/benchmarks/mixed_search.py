"""Compares strategies on the mixed precisions of published models, from the same starting plans."""

import argparse
import statistics
import tempfile
from pathlib import Path

from comparisons import compare, print_rows
from mixed_data import CASES
from report import hardware
from temper_cli import BUILT_PROGRAM

STRATEGIES = ("codsa", "evolutionary", "random", "greedy")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--only", nargs="+", choices=CASES, default=list(CASES))
    parser.add_argument("--trials", type=int, default=40, help="of each run, with its starting plans")
    parser.add_argument("--seeds", type=int, default=3, help="runs of each strategy")
    parser.add_argument("--samples", type=int, default=64, help="the most that a search is given")
    arguments = parser.parse_args()

    print(hardware())
    for name in arguments.only:
        with tempfile.TemporaryDirectory() as home:
            data = CASES[name].write_data(Path(home), arguments.samples)
            options = ["--precision", "mixed", "--data", data, "--trials", arguments.trials, "--seeds", arguments.seeds]
            report = compare(arguments.temper, CASES[name].folder, STRATEGIES, *options)
        rows = []
        for strategy, own in report["strategies"].items():
            times = [run["best_ms"] for run in own["runs"]]
            rows.append([strategy, f"{statistics.mean(times):.2f}", f"{min(times):.2f} to {max(times):.2f}"])
        print_rows([name, "Best plan within the budget, in ms", "Over the seeds"], rows)


if __name__ == "__main__":
    main()
