"""Exports a model, builds it, and loads it through its own example.py."""

import runpy
import subprocess
from pathlib import Path
from typing import Any

from comparisons import ask


def exported(program: Path, home: str, name: str, *words: object) -> Any:  # noqa: ANN401
    """With the schedules of the project in `home`."""
    folder = Path(home) / name
    ask(program, home, "export", *words, "--out", folder, "--name", name)
    for command in (["cmake", "-S", ".", "-B", "build"], ["cmake", "--build", "build"]):
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return runpy.run_path(str(folder / "example.py"))["Model"]()
