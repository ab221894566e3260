"""Watches the memory of the search, the worker and a window through one long run. Exits with 1 unless it stays flat."""

import argparse
import contextlib
import os
import sqlite3
import subprocess
import sys
import tempfile
import time
from collections.abc import Iterator
from pathlib import Path
from statistics import median

import psutil

from report import Figure, hardware, print_table
from temper_cli import BUILT_PROGRAM, resident_bytes

# By then every kernel is prepared, and the window has drawn all that it has.
WARM_SHARE = 0.2
# Flat means that memory grows by no more than this many times what the trials take, which leaves room for the vectors
# that hold them to double. A worker holds no trials, and may differ by a tenth.
MOST_OF_TRIALS = 2
MOST_WORKER_GROWTH = 0.1
SETTLING_SECONDS = 8

Sample = dict[str, float]


@contextlib.contextmanager
def window_on(program: Path, project: Path) -> Iterator[psutil.Process]:
    environment = os.environ | {"QT_QPA_PLATFORM": "offscreen", "XDG_CONFIG_HOME": str(project.parent)}
    with psutil.Popen(
        [program.with_name("temper-gui"), "--project", project], env=environment, stderr=subprocess.DEVNULL
    ) as window:
        try:
            yield window
        finally:
            window.kill()


def trials_in(project: Path) -> int:
    with contextlib.closing(sqlite3.connect(project, timeout=30)) as connection:
        return connection.execute("SELECT coalesce(sum(trials), 0) FROM run_kernels").fetchone()[0]


def watch(arguments: argparse.Namespace, project: Path) -> list[Sample]:
    command = [arguments.temper, "tune", arguments.workload, "--target", arguments.target, "--threads", "1"]
    command += ["--strategy", arguments.strategy, "--project", project, "--trials"]
    subprocess.run([*command, "1"], check=True, capture_output=True)
    resume = [arguments.temper, "resume", "1", "--project", project, "--trials", str(arguments.trials)]
    samples: list[Sample] = []
    with (
        window_on(arguments.temper, project) as window,
        psutil.Popen(resume, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL) as search,
    ):
        while search.poll() is None and (trials := trials_in(project)) < arguments.trials:
            own = search.memory_info().rss
            samples.append(
                {
                    "trials": trials,
                    "search": own,
                    "worker": resident_bytes(search) - own,
                    "window": window.memory_info().rss,
                }
            )
            time.sleep(0.25)
    if search.returncode != 0 or trials_in(project) < arguments.trials:
        sys.exit(f"The run ended after {trials_in(project)} trials, with status {search.returncode}.")
    return samples


def bytes_of_a_trial(program: Path, project: Path) -> float:
    """What a window takes for each trial when it opens the finished run, and so has had no time to leak."""
    sizes = []
    trials = trials_in(project)
    for _ in range(2):
        with window_on(program, project) as window:
            time.sleep(SETTLING_SECONDS)
            sizes.append(window.memory_info().rss)
        with contextlib.closing(sqlite3.connect(project)) as connection, connection:
            connection.execute("DELETE FROM trials WHERE id > ?", [WARM_SHARE * trials])
    return (sizes[0] - sizes[1]) / ((1 - WARM_SHARE) * trials)


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--workload", default="encoder:seq=64,hidden=128,heads=2", help="what to tune")
    parser.add_argument("--target", default="cpu", help="where")
    parser.add_argument("--strategy", default="codsa", help="how")
    parser.add_argument("--trials", type=int, default=20_000, help="the length of the run")
    arguments = parser.parse_args()

    with tempfile.TemporaryDirectory() as home:
        project = Path(home) / "long.temper"
        samples = watch(arguments, project)
        trial_bytes = bytes_of_a_trial(arguments.temper, project)
    stretch = arguments.trials / 10
    early = [each for each in samples if 0 <= each["trials"] - WARM_SHARE * arguments.trials < stretch]
    late = [each for each in samples if each["trials"] >= arguments.trials - stretch]
    before, after = ({name: median(each[name] for each in part) for name in part[0]} for part in (early, late))
    figures = [Figure("A trial, in a window that has just opened the run", f"{trial_bytes / 1e3:.1f} kB")]
    for name in ("search", "window", "worker"):
        growth = after[name] - before[name]
        each = growth / (after["trials"] - before["trials"])
        text = f"{before[name] / 1e6:.0f} MB, then {after[name] / 1e6:.0f} MB: {each / 1e3:.1f} kB a trial"
        if name == "worker":
            figures.append(Figure("The worker", text, "flat", growth <= MOST_WORKER_GROWTH * before[name]))
        else:
            figures.append(Figure(f"The {name}", text, "only its trials", each <= MOST_OF_TRIALS * trial_bytes))
    print(hardware())
    print_table(f"From trial {before['trials']:.0f} to {after['trials']:.0f}", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
