"""Times prefill and decode in turns with llama.cpp, from the same GGUF files. Exits with 1 on a missed target."""

import argparse
import sys
import tempfile
import time
from collections.abc import Callable
from functools import partial
from pathlib import Path
from statistics import geometric_mean, median

from comparisons import Report, ask, print_rows
from generation_peers import LlamaCpp, Rates, genai_rates
from gguf_files import quantised
from probe import Probe
from report import Figure, hardware, print_table
from temper_cli import BUILT_PROGRAM
from turns import Spread, order_of_round

MEAN_SPEEDUP = 1.4
LEAST_SPEEDUP = 1.1
BANDWIDTH_SHARE = 0.85
MOST_MEMORY = 1.3
FIRST_TOKEN_SECONDS = 2


class Benchmark:
    def __init__(self, arguments: argparse.Namespace, home: str, probe: Probe) -> None:
        self.arguments, self.home, self.probe = arguments, home, probe
        self.rows: list[list[str]] = []
        self.speedups: list[float] = []
        self.shares: dict[str, list[float]] = {}
        self.memory: dict[str, list[float]] = {}

    def generate(self, file: Path, length: int, tokens: int, *more: object) -> Report:
        options = ["--prompt-length", length, "--tokens", tokens, "--threads", self.arguments.threads, *more]
        return ask(self.arguments.temper, self.home, "generate", file, *options)

    def temper_rates(self, model: str, file: Path, length: int) -> Rates:
        tokens = self.arguments.tokens
        report = self.generate(file, length, tokens, "--context", length + tokens)
        read = report["weight_bytes"] + report["cache_bytes"] * (length + tokens / 2) / report["context"]
        share = read * report["decode_tokens_per_second"] / self.probe.rates()["bandwidth"]
        self.shares.setdefault(model, []).append(share)
        least = file.stat().st_size + report["cache_bytes"]
        self.memory.setdefault(model, []).append(report["peak_rss_bytes"] / least)
        return Rates(report["prefill_tokens_per_second"], report["decode_tokens_per_second"])

    def llama_rates(self, file: Path, length: int, flash_attention: bool) -> Rates:
        with LlamaCpp(file, length + self.arguments.tokens, self.arguments.threads, flash_attention) as peer:
            return peer.rates(length, self.arguments.tokens)

    def compare(self, model: str, kind: str, length: int) -> None:
        file = quantised(model, kind)
        engines: dict[str, Callable[[], Rates]] = {
            "Temper": partial(self.temper_rates, model, file, length),
            "flash": partial(self.llama_rates, file, length, True),
            "plain": partial(self.llama_rates, file, length, False),
        }
        if (model, kind) == ("smollm2", "Q4_0"):
            engines["genai"] = partial(genai_rates, length, self.arguments.tokens, self.arguments.threads)
        rates: dict[str, list[Rates]] = {name: [] for name in engines}
        for number in range(self.arguments.rounds):
            for name in order_of_round(list(engines), number):
                rates[name].append(engines[name]())
        for phase in ("prefill", "decode"):
            of = {name: [getattr(rate, phase) for rate in each] for name, each in rates.items()}
            theirs = max(of["flash"], of["plain"], key=median)
            speedup = Spread.of([own / other for own, other in zip(of["Temper"], theirs, strict=True)])
            self.speedups.append(speedup.median)
            cells = [f"{median(each):.1f}" if each else "" for each in (of["Temper"], theirs, of.get("genai"))]
            self.rows.append([f"{model} {kind}", f"{phase}, {length}", *cells, f"{speedup:.2f}"])
            print(*self.rows[-1], sep="  ", file=sys.stderr, flush=True)

    def first_token_seconds(self) -> float:
        file, start = quantised("smollm2", "Q4_0"), time.perf_counter()
        self.generate(file, 16, 1)
        return time.perf_counter() - start

    def figures(self) -> list[Figure]:
        mean, least = geometric_mean(self.speedups), min(self.speedups)
        first = median(self.first_token_seconds() for _ in range(3))
        figures = [
            Figure("Over llama.cpp, geometric mean", f"{mean:.2f}", str(MEAN_SPEEDUP), mean >= MEAN_SPEEDUP),
            Figure("Over llama.cpp, least", f"{least:.2f}", str(LEAST_SPEEDUP), least >= LEAST_SPEEDUP),
            Figure("SmolLM2's first token", f"{first:.2f} s", f"{FIRST_TOKEN_SECONDS} s", first <= FIRST_TOKEN_SECONDS),
        ]
        for model, shares in self.shares.items():
            share, memory = Spread.of(shares), Spread.of(self.memory[model])
            met = share.median >= BANDWIDTH_SHARE
            figures.append(Figure(f"Share of the bandwidth, {model}", f"{share:.0%}", f"{BANDWIDTH_SHARE:.0%}", met))
            met = memory.high <= MOST_MEMORY
            figures.append(Figure(f"Peak memory over file and cache, {model}", f"{memory:.2f}", str(MOST_MEMORY), met))
        return figures


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--models", nargs="+", choices=["smollm2", "llama-1b"], default=["smollm2", "llama-1b"])
    parser.add_argument("--kinds", nargs="+", default=["Q8_0", "Q4_0", "Q4_K_M"], help="llama.cpp's names")
    parser.add_argument("--lengths", type=int, nargs="+", default=[512, 2048], help="of the prompt")
    parser.add_argument("--tokens", type=int, default=33, help="to generate after it")
    parser.add_argument("--threads", type=int, default=2, help="for every engine")
    parser.add_argument("--rounds", type=int, default=3, help="turns of each engine")
    arguments = parser.parse_args()

    print(hardware())
    with tempfile.TemporaryDirectory() as home, Probe(arguments.threads) as probe:
        benchmark = Benchmark(arguments, home, probe)
        for model in arguments.models:
            for kind in arguments.kinds:
                for length in arguments.lengths:
                    benchmark.compare(model, kind, length)
        figures = benchmark.figures()
    print_rows(["File", "Tokens a second", "Temper", "llama.cpp", "onnxruntime-genai", "Speed-up"], benchmark.rows)
    print_table("Generation", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
