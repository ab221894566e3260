"""Tunes, runs and exports downloaded Hugging Face folders, against `transformers`. Exits with 1 on a miss."""

import argparse
import os
import subprocess
import sys
import tempfile
from dataclasses import replace
from pathlib import Path

import huggingface_hub
import numpy as np
import torch
import transformers

from report import Figure, hardware, print_table
from temper_cli import BUILT_PROGRAM, Temper

TOLERANCE = 1e-3
REPOSITORIES = (
    "HuggingFaceTB/SmolLM2-135M-Instruct",
    "openai-community/gpt2",
    "dslim/bert-base-NER",
    "FacebookAI/roberta-base",
    "distilbert/distilbert-base-uncased-finetuned-sst-2-english",
    "google/vit-base-patch16-224",
)
TEXTS = (
    "Steel is tempered by heating it again after it has been quenched. The smiths of Sheffield judged the heat by "
    "colour: pale straw for a razor, brown for an axe and blue for a spring, which must bend and come back.",
    "The second sentence, which was written in Lisbon, is shorter, and so it is padded.",
)


def inputs_for(folder: Path, config: transformers.PretrainedConfig) -> dict[str, np.ndarray]:
    """Two sentences, or noise in the range of a normalised image."""
    if hasattr(config, "image_size"):
        shape = (1, 3, config.image_size, config.image_size)
        return {"pixel_values": np.random.default_rng(0).uniform(-1, 1, shape).astype(np.float32)}
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder, padding_side="right")
    tokenizer.pad_token = tokenizer.pad_token or tokenizer.eos_token
    return dict(tokenizer(list(TEXTS), padding=True, return_tensors="np"))


@torch.no_grad()
def logits_of(folder: Path, config: transformers.PretrainedConfig, inputs: dict[str, np.ndarray]) -> np.ndarray:
    model = getattr(transformers, config.architectures[0]).from_pretrained(folder, dtype=torch.float32)
    return model(**{name: torch.from_numpy(tensor) for name, tensor in inputs.items()}).logits.numpy()


def example_passes(temper: Temper, data: Path, folder: Path) -> bool:
    temper.ask("export", "--data", data, "--out", folder)
    for command in (["cmake", "-S", ".", "-B", "build"], ["cmake", "--build", "build"]):
        subprocess.run(command, cwd=folder, check=True, stdout=subprocess.DEVNULL)
    return subprocess.run(["build/example"], cwd=folder, check=False, stdout=sys.stderr).returncode == 0


def figures_for(repository: str, program: Path, seconds: float, work: Path) -> list[Figure]:
    folder = Path(huggingface_hub.snapshot_download(repository, allow_patterns=["*.json", "*.txt", "*.safetensors"]))
    config = transformers.AutoConfig.from_pretrained(folder)
    inputs = inputs_for(folder, config)
    expected = logits_of(folder, config, inputs)
    data = work / "data"
    data.mkdir()
    for name, tensor in inputs.items():
        np.save(data / f"{name}.npy", tensor)

    temper = Temper(program, folder, work / "project.temper", len(os.sched_getaffinity(0)))
    run = temper.ask("tune", "--data", data, "--time", seconds)
    error = np.abs(temper.run(inputs)[0]["logits"] - expected).max() / np.abs(expected).max()
    exported = example_passes(temper, data, work / "export")
    cost = replace(temper, precision="int8").ask("run", "--data", data, "--out", work / "out")["precision_cost"]
    name = run["model"]
    return [
        Figure(f"{name}, tuning", f"{run['trials']} trials", "verified", run["verified"] and run["weights"] == "file"),
        Figure(f"{name}, logits in FP32", f"{error:.1e}", f"within {TOLERANCE}", error <= TOLERANCE),
        Figure(f"{name}, the export's example", "passes" if exported else "fails", "passes", exported),
        Figure(f"{name}, INT8", f"KL {cost['kl']:.3g}, top-1 agreement {cost['top1_agreement']:.1%}"),
    ]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to check")
    parser.add_argument("--only", nargs="+", default=REPOSITORIES, metavar="REPOSITORY")
    parser.add_argument("--time", type=float, default=30, help="seconds of tuning for each")
    arguments = parser.parse_args()
    if not arguments.temper.exists():
        parser.error(f"{arguments.temper} does not exist. Run scripts/build first.")

    figures = []
    for repository in arguments.only:
        with tempfile.TemporaryDirectory() as work:
            figures += figures_for(repository, arguments.temper, arguments.time, Path(work))
    print(hardware())
    print_table(f"Against transformers {transformers.__version__}, over the largest logit", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
