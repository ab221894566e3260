"""Holds the simulator against measured TPUs, and fits its constants. Exits with 1 on a missed target."""

import argparse
import csv
import itertools
import json
import os
import sys
import tempfile
from concurrent.futures import ThreadPoolExecutor
from dataclasses import dataclass
from pathlib import Path

import numpy as np
from scipy.interpolate import RegularGridInterpolator

from comparisons import Report, ask, print_rows
from report import Figure, print_table
from temper_cli import BUILT_PROGRAM

DESCRIPTIONS = Path(__file__).resolve().parents[2] / "resources/npus"

# The fit interpolates between simulations at these values. The launch only adds to each kernel, so it needs none.
SIMULATED = [1, 4, 7, 10, 13]
INTERPOLATED = np.arange(SIMULATED[0], SIMULATED[-1] + 0.1, 0.5)
LAUNCHES = np.arange(0, 8000, 50, dtype=np.float32)


@dataclass(frozen=True)
class Tpu:
    name: str
    file: str
    precision: str
    fitted: tuple[str, ...]
    """The vector unit's constants that its rows can tell apart."""
    most_error: float


TPUS = [
    Tpu("tpu-v3", "tpu_v3.csv", "fp32", ("plain_cycles", "reduce_cycles", "special_cycles"), 0.08),
    Tpu("tpu-v6e", "tpu_v6e.csv", "bf16", ("plain_cycles",), 0.15),
]

Constants = dict[str, float]


def measured_cycles(tpu: Tpu) -> dict[str, float]:
    path = Path(os.environ.get("TEMPER_SHARED_DATA", "")) / "npu" / tpu.file
    if not path.exists():
        raise SystemExit(f"Set TEMPER_SHARED_DATA to a folder that holds npu/{tpu.file}.")
    mhz = json.loads((DESCRIPTIONS / f"{tpu.name}.json").read_text())["mhz"]
    with path.open(newline="") as file:
        return {
            row["workload"]: float(row["cycles"]) if "cycles" in row else float(row["latency_ns"]) * mhz / 1e3
            for row in csv.DictReader(file)
        }


def profile(program: Path, tpu: Tpu, workload: str, constants: Constants | None = None) -> Report:
    """Without constants, on the description that is built in."""
    npu = tpu.name
    if constants:
        vector = {name: constants[name] for name in tpu.fitted}
        npu = json.dumps({"base": tpu.name, "launch_cycles": constants["launch_cycles"], "vector": vector})
    with tempfile.TemporaryDirectory() as folder:
        options = ["--target", f"npu:{npu}", "--precision", tpu.precision, "--schedules", "vendor-like"]
        return ask(program, folder, "profile", workload, *options)


class Fitter:
    def __init__(self, program: Path, tpu: Tpu, measured: dict[str, float]) -> None:
        self.names = tpu.fitted
        self.points = np.array(list(itertools.product(INTERPOLATED, repeat=len(self.names))))

        def cycles_at_points(workload: str) -> tuple[np.ndarray, float]:
            def at(values: tuple[int, ...]) -> Report:
                return profile(
                    program, tpu, workload, dict(zip(self.names, values, strict=True)) | {"launch_cycles": 0}
                )

            grid = list(itertools.product(SIMULATED, repeat=len(self.names)))
            first = at(grid[0])
            launches = sum(kernel["count"] for kernel in first["kernels"] if kernel["activity"]["cycles"])
            if not first["activity"]["busy_cycles"]["vector"]:
                return np.full(len(self.points), first["cycles"]), launches
            table = np.reshape([at(values)["cycles"] for values in grid], [len(SIMULATED)] * len(self.names))
            return RegularGridInterpolator([SIMULATED] * len(self.names), table)(self.points), launches

        with ThreadPoolExecutor(os.cpu_count()) as pool:
            rows = list(pool.map(cycles_at_points, measured))
        self.errors = {
            workload: np.abs((cycles[:, None] + launches * LAUNCHES) / measured[workload] - 1)
            for workload, (cycles, launches) in zip(measured, rows, strict=True)
        }

    def fit(self, without: str = "") -> Constants:
        """The least mean absolute error."""
        total = np.sum([errors for workload, errors in self.errors.items() if workload != without], axis=0)
        point, launch = np.unravel_index(np.argmin(total), total.shape)
        return dict(zip(self.names, self.points[point].tolist(), strict=True)) | {
            "launch_cycles": int(LAUNCHES[launch])
        }


def check(program: Path, tpu: Tpu) -> list[Figure]:
    measured = measured_cycles(tpu)
    fitter = Fitter(program, tpu, measured)
    print(f"\nFitted to all rows of {tpu.name}: {fitter.fit()}")
    rows, errors, unseen_errors = [], [], []
    for workload, cycles in measured.items():
        simulated = profile(program, tpu, workload)["cycles"]
        errors.append(simulated / cycles - 1)
        unseen_errors.append(profile(program, tpu, workload, fitter.fit(workload))["cycles"] / cycles - 1)
        rows.append(
            [f"`{workload}`", f"{cycles:,.0f}", f"{simulated:,}", f"{errors[-1]:+.1%}", f"{unseen_errors[-1]:+.1%}"]
        )
    print_rows([tpu.name, "Measured cycles", "Simulated", "Error", "Left out"], rows)
    means = {"as built in": np.abs(errors).mean(), "leaving one out": np.abs(unseen_errors).mean()}
    return [
        Figure(f"{tpu.name}, {name}", f"{mean:.1%}", f"under {tpu.most_error:.0%}", mean < tpu.most_error)
        for name, mean in means.items()
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    program = parser.parse_args().temper
    figures = [figure for tpu in TPUS for figure in check(program, tpu)]
    print_table("Mean absolute error", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
