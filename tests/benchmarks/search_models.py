"""Compares CoDSA against both evolutions on the CPU, on the paper's models. Exits with 1 on a missed target."""

import argparse
import sys
import tempfile
from pathlib import Path
from statistics import fmean

from comparisons import ANSOR, CODSA, EVOLUTION, Report, ask, compare, print_rows
from report import Figure, hardware, print_table
from temper_cli import BUILT_PROGRAM

STRATEGIES = [CODSA, ANSOR, EVOLUTION]
MODELS = ["vit-base", "deit-small", "swin-small"]
MOST_OF_ANSOR = 0.5

# Small, so that 2,000 trials are quick, but with all of a product's knobs.
CHOOSING_KERNEL = "matmul:m=96,n=256,k=256"
CHOOSING_TRIALS = (200, 2000)
LATEST_TRIALS = 200
MOST_PROPOSAL_MS = 5


def band(ms: Report) -> str:
    return f"{ms['mean']:.1f} ± {ms['high'] - ms['mean']:.1f}"


def seconds_to_reach(strategy: Report, ms: float) -> float | None:
    """On the mean over seeds of the best time so far."""
    return next((point["seconds"] for point in strategy["best_ms_by_time"] if point["mean"] <= ms), None)


def print_race(model: str, report: Report) -> None:
    def row(name: str, strategy: Report) -> list[str]:
        against = [pair for pair in report["differences"] if (pair["first"], pair["second"]) == (CODSA, name)]
        return [
            name,
            band(strategy["final_ms"]),
            f"{against[0]['p']:.2f}" if against else "",
            band(strategy["best_ms_by_trial"][-1]),
            f"{strategy['seconds']:.1f}",
            f"{strategy['choosing_ms']:.2f}",
            f"{strategy['search_bytes'] / 1e6:.1f}",
            f"{strategy['peak_rss_bytes'] / 1e6:.0f}",
        ]

    headings = ["Confirmed, ms", "p", "Best trials, ms", "Search, s", "Choosing, ms", "Search's MB", "Peak MB"]
    print_rows([model, *headings], (row(*entry) for entry in report["strategies"].items()))
    print(f"\nThe defaults take {report['default_ms']:.1f} ms.")


def against(rival: str, report: Report) -> list[Figure]:
    """Only those against Ansor's settings have targets."""
    own, other = report["strategies"][CODSA], report["strategies"][rival]
    level = other["best_ms_by_time"][-1]["mean"]
    seconds, rivals_seconds = seconds_to_reach(own, level), seconds_to_reach(other, level)
    pairs = {
        f"Seconds to reach the last time of {rival}": (seconds, rivals_seconds),
        f"The search's memory in MB, against {rival}": (own["search_bytes"] / 1e6, other["search_bytes"] / 1e6),
    }
    return [
        Figure(
            name,
            "never" if ours is None else f"{ours:.1f} against {theirs:.1f}: {ours / theirs:.2f}",
            f"at most {MOST_OF_ANSOR}" if rival == ANSOR else "",
            rival != ANSOR or (ours is not None and ours <= MOST_OF_ANSOR * theirs),
        )
        for name, (ours, theirs) in pairs.items()
    ]


def proposal_times(program: Path, config: str) -> list[Figure]:
    strategy, *options = config.split(":")
    with tempfile.TemporaryDirectory() as folder:
        words = ["--threads", 1, "--trials", max(CHOOSING_TRIALS), "--strategy", strategy]
        ask(program, folder, "tune", CHOOSING_KERNEL, *words, *(f"--set={option}" for option in options))
        times = [trial["choosing_ms"] for trial in ask(program, folder, "show", 1, "--all")["log"]]
    spans = {f"trials 1 to {trials}": times[:trials] for trials in CHOOSING_TRIALS}
    spans[f"the last {LATEST_TRIALS}"] = times[-LATEST_TRIALS:]
    target = "" if config == ANSOR else f"under {MOST_PROPOSAL_MS}"
    return [
        Figure(f"{config}, {name}", f"{fmean(span):.2f}", target, not target or fmean(span) < MOST_PROPOSAL_MS)
        for name, span in spans.items()
    ]


def main() -> int:
    parts = [*MODELS, "choosing"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts, help="the tables to make")
    parser.add_argument("--trials", type=int, default=1000, help="of each run on a model")
    parser.add_argument("--seeds", type=int, default=10, help="runs of each strategy on a model")
    parser.add_argument("--threads", type=int, default=1, help="for the models")
    parser.add_argument("--precision", default="fp32", help="of the models")
    arguments = parser.parse_args()

    print(hardware())
    figures: list[Figure] = []
    for model in (part for part in arguments.parts if part in MODELS):
        options = [f"--{name}={getattr(arguments, name)}" for name in ("trials", "seeds", "threads", "precision")]
        report = compare(arguments.temper, model, STRATEGIES, *options)
        print_race(model, report)
        if model == "vit-base":
            figures += against(ANSOR, report) + against(EVOLUTION, report)
    if "choosing" in arguments.parts:
        figures += [figure for config in STRATEGIES for figure in proposal_times(arguments.temper, config)]
    if figures:
        print_table("CoDSA on ViT-Base, and milliseconds to choose a trial", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
