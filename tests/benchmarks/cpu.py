"""Compares Temper with its peers on whole models and single blocks. Exits with 1 on a missed target."""

import argparse
import contextlib
import itertools
import sys
import tempfile
import time
import traceback
from pathlib import Path

import cpu_results
from cpu_cell import Effort, measure
from cpu_models import WORKLOADS
from cpu_results import PRECISIONS
from cpu_tables import name_of, print_report
from probe import Probe
from temper_cli import BUILT_PROGRAM, Temper

GROUPS = {
    "whole": [name for name, workload in WORKLOADS.items() if not workload.block],
    "blocks": [name for name, workload in WORKLOADS.items() if workload.block],
}


def parse() -> argparse.Namespace:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    add = parser.add_argument
    add("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    add("--models", nargs="+", choices=[*GROUPS, *WORKLOADS], default=list(GROUPS), help="or groups of them")
    add("--precisions", nargs="+", choices=PRECISIONS, default=PRECISIONS, help="blocks are measured in fp32 only")
    add("--threads", type=int, nargs="+", default=[1, 2], help="the thread counts to compare at")
    add("--time", type=float, default=60, help="seconds of tuning for each cell; 0 measures the defaults only")
    add("--rounds", type=int, default=7, help="turns that each engine takes")
    add("--turn", type=float, default=0.12, help="seconds that a turn lasts, or one pass if that is longer")
    add("--project", type=Path, help="keeps the schedules between calls")
    add("--kept", action="store_true", help="with --time 0, also measure the best schedules in --project")
    add("--busy", action="store_true", help="tune beside a busy process, and measure without it")
    add("--results", type=Path, default=BUILT_PROGRAM.parents[1] / "cpu.jsonl", help="each cell is appended as a line")
    add("--resume", action="store_true", help="skip the cells that --results has")
    add("--tables", action="store_true", help="only print the tables of --results")
    arguments = parser.parse_args()
    needed = arguments.results if arguments.tables else arguments.temper
    if not needed.is_file():
        parser.error(f"{needed} does not exist.")
    if min(arguments.rounds, *arguments.threads) < 1 or arguments.time < 0:
        parser.error("--rounds and --threads must be at least 1, and --time at least 0.")
    if arguments.kept and not (arguments.project and arguments.project.is_file()):
        parser.error("--kept needs a --project that exists.")
    if arguments.busy and (arguments.project or not arguments.time):
        parser.error("--busy tunes from nothing, so it needs a --time and takes no --project.")
    return arguments


def measure_all(arguments: argparse.Namespace) -> list[str]:
    """Gives the cells that failed, which do not stop the others."""
    arguments.results.parent.mkdir(parents=True, exist_ok=True)
    arguments.results.touch()
    done = {cell.key for cell in cpu_results.read(arguments.results)} if arguments.resume else set()
    models = dict.fromkeys(model for name in arguments.models for model in GROUPS.get(name, [name]))
    effort = Effort(arguments.time, arguments.kept, arguments.busy, arguments.rounds, arguments.turn)
    failed = []
    with contextlib.ExitStack() as stack:
        scratch = Path(stack.enter_context(tempfile.TemporaryDirectory()))
        probes = {threads: stack.enter_context(Probe(threads)) for threads in set(arguments.threads)}
        for precision, model, threads in itertools.product(arguments.precisions, models, arguments.threads):
            workload = WORKLOADS[model]
            if (model, precision, threads, effort.busy) in done or (workload.block and precision != "fp32"):
                continue
            # Workloads share kernels, so in one project a cell would gain from the time spent tuning the others.
            project = arguments.project or scratch / f"{model}-{precision}-{threads}.temper"
            start = time.perf_counter()
            try:
                temper = Temper(arguments.temper.resolve(), workload.file("model.onnx"), project, threads, precision)
                cell = measure(workload, temper, probes[threads], effort)
            except Exception:
                traceback.print_exc()
                failed.append(f"{model} in {precision} with --threads {threads}")
                continue
            cpu_results.append(arguments.results, cell)
            summary = f"{cell.temper.median:.1f} ms, {cell.over_faster_peer:.2f} over the faster peer"
            print(f"{name_of(cell)}: {summary}; took {time.perf_counter() - start:.0f} s", file=sys.stderr)
    return failed


def main() -> int:
    arguments = parse()
    failed = [] if arguments.tables else measure_all(arguments)
    all_met = print_report(cpu_results.read(arguments.results))
    if failed:
        print(f"\nFailed to measure: {'; '.join(failed)}.")
    return 0 if all_met and not failed else 1


if __name__ == "__main__":
    sys.exit(main())
