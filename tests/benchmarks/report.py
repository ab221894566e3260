"""Prints a benchmark's figures beside their targets."""

import os
import platform
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path


@dataclass(frozen=True)
class Figure:
    name: str
    value: str
    target: str = ""
    met: bool = True


def hardware() -> str:
    lines = Path("/proc/cpuinfo").read_text().splitlines()
    names = (line.partition(":")[2].strip() for line in lines if line.startswith("model name"))
    return f"{next(names, platform.machine())}, {len(os.sched_getaffinity(0))} cores"


def print_table(title: str, figures: Sequence[Figure]) -> None:
    """As Markdown, ready for the documentation."""
    print(f"\n| {title} | Measured | Target |\n|---|---|---|")
    for figure in figures:
        verdict = f"{figure.target}: {'met' if figure.met else 'MISSED'}" if figure.target else ""
        print(f"| {figure.name} | {figure.value} | {verdict} |", flush=True)
