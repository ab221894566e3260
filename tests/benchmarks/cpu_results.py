"""What the CPU benchmark measured in a cell, what follows from it, and the file that keeps it."""

import json
import statistics
from collections.abc import Iterable
from dataclasses import asdict, dataclass, field
from importlib.metadata import version
from pathlib import Path
from typing import Any

from cpu_models import WORKLOADS, Workload
from report import hardware
from turns import Spread, speedup

TUNED, DEFAULT = "Temper, tuned", "Temper, default"
RUNTIME, OPENVINO, NUMPY, JAX, TVM = "ONNX Runtime", "OpenVINO", "NumPy", "JAX", "TVM"
PACKAGES = ("onnxruntime", "openvino", "nncf", "numpy", "jax", "apache-tvm")
PRECISIONS = ("fp32", "bf16", "int8")
LARGE_FLOPS = 1e8


def setting() -> str:
    return f"{hardware()}; " + ", ".join(f"{package} {version(package)}" for package in PACKAGES)


@dataclass(frozen=True)
class Measured:
    ms: list[float]
    """The median of each round."""
    difference: float
    cosine: float
    note: str

    @property
    def median(self) -> float:
        return statistics.median(self.ms)


@dataclass(frozen=True)
class Cell:
    model: str
    precision: str
    threads: int
    busy: bool
    tuning: dict[str, Any] | None
    engines: dict[str, Measured]
    rates: list[dict[str, float]]
    kernels: list[dict[str, Any]]
    least_bytes: int
    setting: str = field(default_factory=setting)

    @property
    def key(self) -> tuple[str, str, int, bool]:
        return self.model, self.precision, self.threads, self.busy

    @property
    def workload(self) -> Workload:
        return WORKLOADS[self.model]

    @property
    def temper(self) -> Measured:
        return self.engines.get(TUNED) or self.engines[DEFAULT]

    def fastest(self, *engines: str) -> Measured | None:
        """Of all the forms of these engines."""
        forms = [measured for name, measured in self.engines.items() if name.partition(",")[0] in engines]
        return min(forms, key=lambda measured: measured.median, default=None)

    def over(self, *engines: str) -> Spread | None:
        peer = self.fastest(*engines)
        return speedup(self.temper.ms, peer.ms) if peer else None

    @property
    def over_faster_peer(self) -> Spread:
        return self.over(RUNTIME, OPENVINO)

    @property
    def over_default(self) -> Spread | None:
        return speedup(self.temper.ms, self.engines[DEFAULT].ms) if TUNED in self.engines else None

    def limit(self, name: str) -> float:
        """The best that the probe saw. A precision with no instruction of its own is held to the FP32 peak."""
        return max(rates.get(name, rates["fp32"]) for rates in self.rates)

    @property
    def memory_ms(self) -> float:
        return 1e3 * self.least_bytes / self.limit("bandwidth")

    @property
    def roofline_ms(self) -> float:
        products = [kernel for kernel in self.kernels if kernel["family"] in ("Contraction", "Attention")]
        return max(self._peak_ms(products), self.memory_ms)

    @property
    def large_share(self) -> float | None:
        large = [each for each in self.kernels if each["family"] == "Contraction" and each["flops"] >= LARGE_FLOPS]
        return self._peak_ms(large) / sum(kernel["total_ms"] for kernel in large) if large else None

    @property
    def bandwidth_share(self) -> float | None:
        return self.memory_ms / self.temper.median if self.workload.past else None

    def _peak_ms(self, kernels: Iterable[dict[str, Any]]) -> float:
        """Attention is in BF16, except in an FP32 model."""
        peaks = {
            "Contraction": self.limit(self.precision),
            "Attention": self.limit("fp32" if self.precision == "fp32" else "bf16"),
        }
        return 1e3 * sum(kernel["flops"] * kernel["count"] / peaks[kernel["family"]] for kernel in kernels)


def append(file: Path, cell: Cell) -> None:
    with file.open("a") as lines:
        lines.write(json.dumps(asdict(cell)) + "\n")


def read(file: Path) -> list[Cell]:
    """In the order of the tables. A cell that was measured again replaces the earlier one."""
    cells = {}
    for line in file.read_text().splitlines():
        fields = json.loads(line)
        cell = Cell(**fields | {"engines": {name: Measured(**each) for name, each in fields["engines"].items()}})
        cells[cell.key] = cell
    return sorted(
        cells.values(), key=lambda cell: (PRECISIONS.index(cell.precision), list(WORKLOADS).index(cell.model), cell.key)
    )
