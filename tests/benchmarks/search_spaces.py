"""Compares our strategies and Kernel Tuner's on recorded spaces, and takes CoDSA apart. Exits with 1 on a miss."""

import argparse
import sys
from collections.abc import Sequence
from pathlib import Path

import numpy as np

import kernel_tuner_peer
import spaces
from comparisons import ANSOR, CODSA, EVOLUTION, compare, print_rows
from report import Figure, print_table
from spaces import BUDGETS
from temper_cli import BUILT_PROGRAM

TARGETS = dict(zip(BUDGETS, (0.85, 0.93, 0.97), strict=True))
STRATEGIES = [CODSA, EVOLUTION, ANSOR, "droplet", "droplet:restart=on", "random"]
THREE_OFF = "annealing=off:adaptive_step=off:diversity=off"
PLAIN = "model=off:global=off"
# Each group is held against its first. The second shows what the paper's three mechanisms do when they are alone.
ABLATIONS = [
    [CODSA, *(f"codsa:{off}" for off in [*THREE_OFF.split(":"), THREE_OFF, *PLAIN.split(":")])],
    [f"codsa:{PLAIN}", *(f"codsa:{PLAIN}:{off}" for off in [*THREE_OFF.split(":"), THREE_OFF])],
]
ABLATION_TRIALS = 100

Shares = dict[str, np.ndarray]
"""For each strategy, the optimum over the best time found: a row for each space, and a column for each seed."""


def shares_of(program: Path, files: Sequence[Path], names: Sequence[str], trials: int, seeds: int) -> Shares:
    reports = [compare(program, file, names, "--trials", trials, "--seeds", seeds) for file in files]
    return {
        name: np.array(
            [
                [report["best_known_ms"] / (run["best_ms"] or np.inf) for run in report["strategies"][name]["runs"]]
                for report in reports
            ]
        )
        for name in names
    }


def peer_shares(files: Sequence[Path], trials: int, seeds: int) -> Shares:
    optima = np.array([[spaces.optimum_ms(file)] for file in files])
    return {
        name: optima / np.array([kernel_tuner_peer.best_times_ms(file, name, trials, seeds) for file in files])
        for name in kernel_tuner_peer.STRATEGIES
    }


def margin(shares: np.ndarray) -> float:
    """Of the mean, at 95%, over seeds with the spaces fixed."""
    return 1.96 * float(np.sqrt(shares.var(axis=1, ddof=1).mean() / shares.size))


def print_shares(title: str, by_budget: dict[int, Shares]) -> None:
    print_rows(
        [title, *(f"{trials} trials" for trials in by_budget)],
        (
            [name, *(f"{shares[name].mean():.3f} ± {margin(shares[name]):.3f}" for shares in by_budget.values())]
            for name in by_budget[BUDGETS[0]]
        ),
    )


def print_strategies(program: Path, title: str, files: Sequence[Path], seeds: int) -> dict[int, Shares]:
    ours = {trials: shares_of(program, files, STRATEGIES, trials, seeds) for trials in BUDGETS}
    print_shares(title, ours)
    print_rows(
        [f"Space, at {' / '.join(map(str, BUDGETS))} trials", CODSA, EVOLUTION],
        (
            [
                file.stem,
                *(" / ".join(f"{ours[n][name][row].mean():.3f}" for n in BUDGETS) for name in (CODSA, EVOLUTION)),
            ]
            for row, file in enumerate(files)
        ),
    )
    return ours


def print_ablation(program: Path, title: str, files: Sequence[Path], seeds: int) -> None:
    rows = []
    for group in ABLATIONS:
        shares = shares_of(program, files, group, ABLATION_TRIALS, seeds)
        for name in group:
            change = shares[name] - shares[group[0]]
            rows.append([name, f"{shares[name].mean():.3f}", f"{change.mean():+.3f} ± {margin(change):.3f}"])
    print_rows([title, f"{ABLATION_TRIALS} trials", "Change, seed by seed"], rows)


def verdicts(ours: dict[int, Shares], peers: dict[int, Shares]) -> list[Figure]:
    figures = []
    for trials, target in TARGETS.items():
        own = ours[trials][CODSA].mean()
        best, name = max((shares.mean(), name) for name, shares in peers[trials].items())
        figures.append(Figure(f"CoDSA, {trials} trials", f"{own:.3f}", f"at least {target}", own >= target))
        figures.append(Figure(f"Its lead over {name}", f"{own - best:+.3f}", "above 0", own > best))
    return figures


def main() -> int:
    parts = ["published", "own", "ablation"]
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--seeds", type=int, default=30, help="runs of each strategy on each space")
    parser.add_argument("--parts", nargs="+", choices=parts, default=parts, help="the tables to make")
    arguments = parser.parse_args()
    program, seeds = arguments.temper, arguments.seeds

    figures = []
    if "published" in arguments.parts:
        ours = print_strategies(program, "Published spaces", spaces.published(), seeds)
        peers = {trials: peer_shares(spaces.published(), trials, seeds) for trials in BUDGETS}
        print_shares("Kernel Tuner", peers)
        figures = verdicts(ours, peers)
        print_table("Share of the optimum, replayed", figures)
    if "own" in arguments.parts:
        print_strategies(program, "Our own spaces", spaces.own(), seeds)
    if "ablation" in arguments.parts:
        print_ablation(program, "Published spaces", spaces.published(), seeds)
        print_ablation(program, "Our own spaces", spaces.own(), seeds)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
