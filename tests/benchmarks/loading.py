"""Times `temper inspect` on large exports and on ever deeper models. Exits with 1 on a missed target."""

import argparse
import itertools
import json
import os
import shutil
import statistics
import subprocess
import sys
import tempfile
import time
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path

import onnx
from onnx import compose, external_data_helper, helper

from export import exported
from report import Figure, hardware, print_table
from temper_cli import BUILT_PROGRAM

MAX_SECONDS = 1
MAX_GROWTH = 12
DEPTHS = (12, 120, 1200)


@dataclass(frozen=True)
class Cost:
    seconds: float
    peak_bytes: float

    def __str__(self) -> str:
        return f"{self.seconds:.2f} s, {self.peak_bytes / 1e6:.0f} MB"


def inspect_once(program: Path, model: Path) -> Cost:
    # A child of this process would inherit its peak memory, so GNU time starts the program.
    start = time.perf_counter()
    done = subprocess.run(["time", "--format=%M", program, "inspect", model, "--json"], capture_output=True, text=True)
    seconds = time.perf_counter() - start
    if done.returncode != 0:
        sys.exit(done.stderr)
    return Cost(seconds, 1024 * int(done.stderr.split()[-1]))


def inspect(program: Path, models: list[Path], rounds: int) -> list[Cost]:
    """The median for each model. They take turns, so that a slow spell of the machine hits all alike."""
    turns = [[inspect_once(program, model) for model in models] for _ in range(rounds)]
    return [
        Cost(statistics.median(cost.seconds for cost in costs), statistics.median(cost.peak_bytes for cost in costs))
        for costs in zip(*turns, strict=True)
    ]


def write_export(folder: Path, depth: int) -> Path:
    """Copies of one exported layer in a chain. Each has weights of its own, in a file that takes almost no disk."""
    file, weights = folder / "model.onnx", folder / "weights"
    onnx.save(onnx.load(exported("bert-layer")), file, save_as_external_data=True, location=weights.name)
    layer_bytes = weights.stat().st_size
    os.truncate(weights, depth * layer_bytes)

    model = onnx.load(file, load_external_data=False)
    layers = [compose.add_prefix_graph(model.graph, f"layer{index}/") for index in range(depth)]
    nodes = list(layers[0].node)
    for index, (before, layer) in enumerate(itertools.pairwise(layers), 1):
        nodes += [helper.make_node("Identity", [before.output[0].name], [layer.input[0].name]), *layer.node]
        for weight in filter(external_data_helper.uses_external_data, layer.initializer):
            offset = next(entry for entry in weight.external_data if entry.key == "offset")
            offset.value = str(int(offset.value) + index * layer_bytes)
    tensors = [weight for layer in layers for weight in layer.initializer]
    model.graph.CopyFrom(helper.make_graph(nodes, "chain", layers[0].input, layers[-1].output, tensors))
    file.write_bytes(model.SerializeToString())
    return file


def write_config(folder: Path, depth: int) -> Path:
    (folder / "config.json").write_text(json.dumps({"model_type": "bert", "num_hidden_layers": depth}))
    return folder / "config.json"


def export_figures(program: Path, rounds: int) -> list[Figure]:
    # Older versions of `transformers` export Swin-Tiny with about as many nodes as Swin-Small has here.
    models = {title: exported(title.lower()) for title in ("ViT-Base", "Swin-Tiny", "Swin-Small")}
    figures = []
    for (title, file), cost in zip(models.items(), inspect(program, list(models.values()), rounds), strict=True):
        name = f"{title}, {len(onnx.load(file).graph.node):,} nodes"
        figures.append(Figure(name, str(cost), f"under {MAX_SECONDS} s", cost.seconds < MAX_SECONDS))
    return figures


def depth_figures(program: Path, rounds: int, title: str, write: Callable[[Path, int], Path]) -> list[Figure]:
    with tempfile.TemporaryDirectory() as folder:
        costs = inspect(program, [write(Path(tempfile.mkdtemp(dir=folder)), depth) for depth in DEPTHS], rounds)
    figures = [Figure(f"{title}, {DEPTHS[0]} layers", str(costs[0]))]
    for depth, (before, cost) in zip(DEPTHS[1:], itertools.pairwise(costs), strict=True):
        growths = (cost.seconds / before.seconds, cost.peak_bytes / before.peak_bytes)
        value = f"{cost}: {growths[0]:.1f} and {growths[1]:.1f} times the row above"
        figures.append(Figure(f"{title}, {depth:,} layers", value, f"at most {MAX_GROWTH}", max(growths) <= MAX_GROWTH))
    return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--rounds", type=int, default=5, help="times that each model is inspected")
    arguments = parser.parse_args()
    if not arguments.temper.exists():
        parser.error(f"{arguments.temper} does not exist. Run scripts/build first.")
    if not shutil.which("time"):
        parser.error("GNU time is missing. Install the package `time`.")

    figures = export_figures(arguments.temper, arguments.rounds)
    figures += depth_figures(arguments.temper, arguments.rounds, "BERT in ONNX", write_export)
    figures += depth_figures(arguments.temper, arguments.rounds, "BERT's `config.json`", write_config)
    print(f"{hardware()}. The whole command's time and peak memory, as the median of {arguments.rounds} rounds.")
    print_table("`temper inspect`", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
