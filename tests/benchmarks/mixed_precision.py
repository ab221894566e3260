"""Searches a mixed precision for published models, and checks each export against `transformers` on inputs that the
search was never given. Exits with 1 on a missed target."""

import argparse
import contextlib
import sys
import tempfile
import time
from collections.abc import Callable, Sequence
from pathlib import Path
from typing import Any

import numpy as np
import torch

from comparisons import ask
from exported import exported
from generation_accuracy import PROMPT_TOKENS, mean_kl
from generation_peers import LlamaCpp
from gguf_files import quantised
from mixed_data import CASES, TOKENS, Case, Sample
from report import Figure, hardware, print_table
from temper_cli import BUILT_PROGRAM
from turns import Timer, speedup, take_turns

BUDGET = 0.02
MOST_OVER_BUDGET = 1.5
OVER_SINGLE_PRECISION = 1.3
SINGLE_PRECISIONS = ("fp32", "bf16", "fp16", "int8", "int4")
Export = Callable[..., list[np.ndarray]]


def exact_outputs(case: Case, samples: Sequence[Sample]) -> list[list[torch.Tensor]]:
    model = case.loader.from_pretrained(case.folder, dtype=torch.float32).eval()
    results = [model(**{name: torch.from_numpy(tensor) for name, tensor in own.items()}) for own in samples]
    return [[own.logits] if "logits" in own else list(own.values()) for own in results]


def loss_of(model: Export, samples: Sequence[Sample], exact: Sequence[Sequence[torch.Tensor]], kl: bool) -> float:
    """The mean KL, or the worst output's relative error."""
    sums = np.zeros((len(exact[0]), 2))
    for sample, wanted in zip(samples, exact, strict=True):
        for output, (got, want) in enumerate(zip(map(torch.from_numpy, model(*sample.values())), wanted, strict=True)):
            if kl:
                chances = want.double().log_softmax(-1)
                rows = (chances.exp() * (chances - got.double().log_softmax(-1))).sum(-1)
                sums[output] += rows.sum().item(), rows.numel()
            else:
                sums[output] += (got - want).square().sum().item(), want.square().sum().item()
    return float((sums[:, 0] / sums[:, 1]).max() ** (1 if kl else 0.5))


def timer_of(model: Export, sample: Sample) -> Timer:
    def time_pass() -> float:
        start = time.perf_counter()
        model(*sample.values())
        return (time.perf_counter() - start) * 1e3

    return lambda passes: [time_pass() for _ in range(passes + 1)][1:]


def search(program: Path, home: str, name: str, *options: object) -> dict[str, Any]:
    data = CASES[name].write_data(Path(home) / f"{name}-data")
    return ask(program, home, "tune", CASES[name].folder, "--precision", "mixed", "--data", data, *options)


def figures_for(program: Path, home: str, name: str, seconds: float) -> list[Figure]:
    case = CASES[name]
    report = search(program, home, name, "--time", seconds)
    kl = "kl" in report["goal"]["limits"]
    samples = case.inputs(case.folder, True)
    exact = exact_outputs(case, samples)

    def export(precision: str) -> Export:
        return exported(program, home, f"{name}_{precision}", case.folder, "--precision", precision, *case.sizes)

    mixed = export("mixed")
    loss = loss_of(mixed, samples, exact, kl)
    most = MOST_OVER_BUDGET * BUDGET
    steps = ", ".join(f"{step['step']} {step['ms']:.1f}" for step in report["steps"])
    figures = [
        Figure(f"{name}: search", f"{report['trials']} trials in {report['seconds']:.0f} s"),
        Figure(f"{name}: steps, in ms", f"{steps}: {report['speedup']['ratio']:.2f} times the defaults"),
        Figure(f"{name}: reported loss", f"{report['precision_cost']['kl' if kl else 'relative_error']:.4f}"),
        Figure(f"{name}: the export's loss on other inputs", f"{loss:.4f}", f"at most {most}", loss <= most),
    ]
    if name != "gpt2":
        return figures
    singles = {precision: export(precision) for precision in SINGLE_PRECISIONS}
    losses = {precision: loss_of(model, samples, exact, kl) for precision, model in singles.items()}
    within = {precision: model for precision, model in singles.items() if losses[precision] <= BUDGET}
    times = take_turns({key: timer_of(model, samples[0]) for key, model in (within | {"mixed": mixed}).items()}, 7, 2)
    gain = min((speedup(times["mixed"], times[precision]) for precision in within), key=lambda own: own.median)
    met = gain.median >= OVER_SINGLE_PRECISION
    return [
        *figures,
        Figure(f"{name}: KL of single precisions", ", ".join(f"{key} {value:.2g}" for key, value in losses.items())),
        Figure(f"{name}: over the fastest within the budget", f"{gain:.2f}", str(OVER_SINGLE_PRECISION), met),
    ]


def figures_against_llama_cpp(program: Path, home: str, seconds: float) -> list[Figure]:
    """The smallest model within a budget a little under the KL that llama.cpp has on the search's own texts."""
    case = CASES["smollm2"]
    file = quantised("smollm2", "Q4_K_M")

    def kl_of(engine: object, unseen: bool) -> float:
        samples = case.inputs(case.folder, unseen)[:8]
        exact = [own[0][0, PROMPT_TOKENS - 1 :].double().log_softmax(-1) for own in exact_outputs(case, samples)]
        return mean_kl(engine, [sample["input_ids"][0].tolist() for sample in samples], exact)

    with LlamaCpp(file, TOKENS, 2) as peer:
        budget, theirs = 0.9 * kl_of(peer, False), kl_of(peer, True)
    search(program, home, "smollm2", "--objective", "bytes", "--max-kl", budget, "--time", seconds)
    ours = kl_of(exported(program, home, "small", case.folder, "--precision", "mixed", "--context", TOKENS), True)
    sizes = (Path(home) / "small" / "weights.bin").stat().st_size, file.stat().st_size
    megabytes = f"{sizes[0] / 1e6:.1f} against {sizes[1] / 1e6:.1f}"
    return [
        Figure("smollm2 by bytes: KL, against Q4_K_M", f"{ours:.4f} against {theirs:.4f}", "lower", ours < theirs),
        Figure("smollm2 by bytes: MB", megabytes, "no more", sizes[0] <= sizes[1]),
    ]


@torch.no_grad()
def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--only", nargs="+", choices=[*CASES, "bytes"], default=[*CASES, "bytes"])
    parser.add_argument("--time", type=float, default=240, help="for each search, in seconds")
    parser.add_argument("--keep", help="a new folder that keeps the project, the data and the exports")
    arguments = parser.parse_args()

    print(hardware())
    met = True
    with contextlib.nullcontext(arguments.keep) if arguments.keep else tempfile.TemporaryDirectory() as home:
        for name in arguments.only:
            if name == "bytes":
                figures = figures_against_llama_cpp(arguments.temper, home, arguments.time)
            else:
                figures = figures_for(arguments.temper, home, name, arguments.time)
            print_table("Mixed precision", figures)
            met = met and all(figure.met for figure in figures)
    return 0 if met else 1


if __name__ == "__main__":
    sys.exit(main())
