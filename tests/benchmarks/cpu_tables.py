"""Prints the CPU benchmark's results as Markdown, and holds them to the targets."""

from collections.abc import Iterable, Iterator, Sequence
from statistics import geometric_mean

from cpu_results import JAX, LARGE_FLOPS, NUMPY, OPENVINO, PRECISIONS, RUNTIME, TVM, Cell, Measured
from report import Figure, print_table
from turns import Spread

SPEEDUP_TARGETS = {"fp32": 1.20, "bf16": 1.10, "int8": 1.35}
COSINE_TARGETS = {"bf16": 0.999, "int8": 0.99}
PEAK_TARGET, BANDWIDTH_TARGET, TUNING_TARGET_SECONDS = 0.90, 0.85, 60

Row = dict[str, str]


def print_rows(heading: str, rows: Sequence[Row], legend: str = "") -> None:
    """Leaves out the columns that are empty."""
    if not rows:
        return
    columns = [column for column in rows[0] if any(row[column] for row in rows)]
    print(f"\n### {heading}\n")
    if legend:
        print(f"{legend}\n")
    for line in (columns, ["---"] * len(columns), *([row[column] for column in columns] for row in rows)):
        print(f"| {' | '.join(line)} |")


def text(value: Spread | float | None, spec: str) -> str:
    return "" if value is None else format(value, spec)


def label(cell: Cell) -> Row:
    return {"Model": cell.workload.title + ("" if cell.workload.checkpoint else " †"), "Threads": str(cell.threads)}


def name_of(cell: Cell) -> str:
    return f"{cell.workload.title}, {cell.precision.upper()}, {cell.threads} thread{'s' * (cell.threads > 1)}"


def speed_row(cell: Cell) -> Row:
    peers = {name: cell.fastest(name) for name in (RUNTIME, OPENVINO)}
    return label(cell) | {
        "Temper, ms": f"{cell.temper.median:.1f}",
        **{f"{name}, ms": text(peer and peer.median, ".1f") for name, peer in peers.items()},
        "Over the faster peer": f"{cell.over_faster_peer:.2f}",
        "Tuning, s": text(cell.tuning and cell.tuning["budget"], "g"),
        "Tuned over default": text(cell.over_default, ".2f"),
    }


def roofline_row(cell: Cell) -> Row:
    return label(cell) | {
        "Peak, Gop/s": f"{cell.limit(cell.precision) / 1e9:.0f}",
        "Memory, GB/s": f"{cell.limit('bandwidth') / 1e9:.1f}",
        "Temper": f"{cell.roofline_ms / cell.temper.median:.0%}",
        "Faster peer": f"{cell.roofline_ms / cell.fastest(RUNTIME, OPENVINO).median:.0%}",
        "Temper's large contractions": text(cell.large_share, ".0%"),
    }


def error_text(measured: Measured | None) -> str:
    return f"{measured.difference:.1e}, {measured.cosine:.5f}" if measured else ""


def error_row(cell: Cell) -> Row:
    peers = {name: error_text(cell.fastest(name)) for name in (RUNTIME, OPENVINO)}
    return label(cell) | {"Temper": error_text(cell.temper)} | peers


def block_rows(cell: Cell) -> Iterator[Row]:
    peers = {name: cell.fastest(name) for name in (RUNTIME, OPENVINO, NUMPY, JAX, TVM)}
    for name, measured in ({"Temper": cell.temper} | peers).items():
        if measured:
            ours = name == "Temper"
            tuning = "{trials} trials in {wall_seconds:.0f} s".format(**cell.tuning) if ours and cell.tuning else ""
            yield label(cell) | {
                "Engine": name,
                "ms": f"{measured.median:.2f}",
                "Temper's speed-up": "" if ours else text(cell.over(name), ".2f"),
                "Error": error_text(measured),
                "Tuning": tuning or measured.note,
            }


def least(name: str, values: Iterable[tuple[float | None, Cell]], target: float, spec: str) -> Iterator[Figure]:
    known = [(value, cell) for value, cell in values if value is not None]
    if known:
        value, cell = min(known, key=lambda pair: pair[0])
        reached = sum(each >= target for each, _ in known)
        measured = f"{value:{spec}} at worst ({name_of(cell)}); {reached} of {len(known)} reach it"
        yield Figure(name, measured, f"at least {target:{spec}}", reached == len(known))


def precision_targets(precision: str, cells: Sequence[Cell]) -> Iterator[Figure]:
    name, target = precision.upper(), SPEEDUP_TARGETS[precision]
    ratios = [(cell.over_faster_peer.median, cell) for cell in cells]
    mean = geometric_mean(ratio for ratio, _ in ratios)
    by_threads = ", ".join(
        f"{geometric_mean(ratio for ratio, cell in ratios if cell.threads == threads):.3f} on {threads}"
        for threads in sorted({cell.threads for cell in cells})
    )
    title = f"{name} over the faster peer, geometric mean of {len(cells)}"
    yield Figure(title, f"{mean:.3f} (by threads: {by_threads})", f"at least {target:.2f}", mean >= target)
    if precision == "fp32":
        yield from least(f"{name} over the faster peer, each model", ratios, 1, ".3f")
    yield from least(f"{name} large contractions, of the peak", ((c.large_share, c) for c in cells), PEAK_TARGET, ".1%")
    shares = ((cell.bandwidth_share, cell) for cell in cells)
    yield from least(f"{name} decoding, of memory bandwidth", shares, BANDWIDTH_TARGET, ".1%")
    vit = [(ratio, cell) for ratio, cell in ratios if cell.model == "vit-base"]
    quick = [(ratio, cell) for ratio, cell in vit if cell.tuning and cell.tuning["budget"] <= TUNING_TARGET_SECONDS]
    yield from least(f"{name} ViT-Base, tuned for at most {TUNING_TARGET_SECONDS} s", quick, target, ".3f")
    if precision in COSINE_TARGETS:
        cosines = ((cell.temper.cosine, cell) for _, cell in vit)
        yield from least(f"{name} ViT-Base's cosine on a photograph", cosines, COSINE_TARGETS[precision], ".5f")


def never_slower(name: str, cells: Sequence[Cell]) -> Iterator[Figure]:
    """Equal schedules give a median below 1 half of the time, so only a loss in every round counts as one."""
    ratios = [(cell.over_default, cell) for cell in cells if cell.over_default]
    if ratios:
        worst, cell = min(ratios, key=lambda pair: pair[0].median)
        mean = geometric_mean(ratio.median for ratio, _ in ratios)
        below = sum(ratio.median < 1 for ratio, _ in ratios)
        measured = f"mean {mean:.3f}; {below} of {len(ratios)} below 1; {worst:.3f} at worst ({name_of(cell)})"
        yield Figure(name, measured, "none slower in every round", all(ratio.high >= 1 for ratio, _ in ratios))


def print_report(cells: Sequence[Cell]) -> bool:
    """Gives whether every target that the cells bear on was met."""
    print("\n".join(sorted({f"{cell.setting}." for cell in cells})))
    print("A speed-up is the median of the rounds' paired ratios, with their range. † marks seeded weights.")
    quiet, busy = [cell for cell in cells if not cell.busy], [cell for cell in cells if cell.busy]
    figures: list[Figure] = []
    for precision in PRECISIONS:
        models = [cell for cell in quiet if cell.precision == precision and not cell.workload.block]
        name = precision.upper()
        widened = precision == "bf16" and any("bf16" not in cell.rates[0] for cell in models)
        legend = "This CPU has no BF16 products: Temper widens its operands, and the peers use FP32." if widened else ""
        print_rows(f"{name}: speed", [speed_row(cell) for cell in models], legend)
        legend = f"Decoding is bound by memory. A large contraction has at least {LARGE_FLOPS / 1e6:.0f} MFLOP."
        print_rows(f"{name}: share of the roofline", [roofline_row(cell) for cell in models], legend)
        legend = "The largest difference from PyTorch's first output in FP32, and the cosine."
        print_rows(f"{name}: error", [error_row(cell) for cell in models], legend)
        figures += precision_targets(precision, models) if models else []
    print_rows("Single blocks in FP32", [row for cell in quiet if cell.workload.block for row in block_rows(cell)])
    print_rows(
        "Tuned beside a busy process", [{"Precision": cell.precision.upper()} | speed_row(cell) for cell in busy]
    )
    figures += never_slower("Tuned over default", quiet)
    figures += never_slower("Tuned beside a busy process, over default", busy)
    if figures:
        print("\n### Targets")
        print_table("Figure", figures)
    return all(figure.met for figure in figures)
