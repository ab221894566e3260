"""Runs published models with their real weights, and checks ONNX Runtime's outputs. Exits with 1 if one differs."""

import argparse
import os
import sys
import tempfile
from pathlib import Path

import huggingface_hub
import numpy as np
import onnxruntime
import tokenizers

from export import exported
from report import Figure, print_table
from samples import plain_session
from temper_cli import BUILT_PROGRAM, Temper

TOLERANCE = 1e-3
TOKENIZERS = {
    "bert-base-uncased": "google-bert/bert-base-uncased",
    "gpt2": "openai-community/gpt2",
    "t5-small": "google-t5/t5-small",
    "whisper-tiny": "openai/whisper-tiny",
    "all-MiniLM-L6-v2": "Xenova/all-MiniLM-L6-v2",
}
# Optimum's own exports, which are read where Hugging Face's cache puts them, behind its links.
PUBLISHED = {"all-MiniLM-L6-v2": "onnx/model.onnx"}
SOURCES = (
    "Steel is tempered by heating it again after it has been quenched, which trades some hardness for toughness.",
    "The second sentence is shorter, and so it is padded.",
)
TARGETS = ("Stahl wird nach dem Abschrecken erneut erhitzt.", "Der zweite Satz ist kürzer.")


def model_file(name: str) -> Path:
    if name in PUBLISHED:
        return Path(huggingface_hub.hf_hub_download(TOKENIZERS[name], PUBLISHED[name]))
    return exported(name)


def inputs_for(name: str) -> dict[str, np.ndarray]:
    """Whatever one of the models takes. Noise in the range of a log-mel spectrogram stands for speech."""
    tokenizer = tokenizers.Tokenizer.from_pretrained(TOKENIZERS[name])
    tokenizer.enable_padding()
    sources, targets = tokenizer.encode_batch(SOURCES), tokenizer.encode_batch(TARGETS)
    return {
        "input_ids": np.array([text.ids for text in sources]),
        "attention_mask": np.array([text.attention_mask for text in sources]),
        "token_type_ids": np.array([text.type_ids for text in sources]),
        "decoder_input_ids": np.array([text.ids for text in targets]),
        "decoder_attention_mask": np.array([text.attention_mask for text in targets]),
        "input_features": np.random.default_rng(0).uniform(-1, 1, (len(TARGETS), 80, 3000)).astype(np.float32),
    }


def figures_for(name: str, program: Path) -> list[Figure]:
    file = model_file(name)
    session = plain_session(file)
    offered = inputs_for(name)
    inputs = {port.name: offered[port.name] for port in session.get_inputs()}
    with tempfile.TemporaryDirectory() as folder:
        temper = Temper(program, file, Path(folder) / "unused.temper", len(os.sched_getaffinity(0)))
        outputs, fallback_nodes = temper.run(inputs)

    figures = []
    for port, expected in zip(session.get_outputs(), session.run(None, inputs), strict=True):
        actual = outputs[port.name]
        error = np.abs(actual - expected).max() / np.abs(expected).max() if actual.shape == expected.shape else np.inf
        figures.append(Figure(f"{name}, `{port.name}`", f"{error:.1e}", f"within {TOLERANCE}", error <= TOLERANCE))
    return [*figures, Figure(f"{name}, fallback nodes", str(fallback_nodes))]


def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to check")
    parser.add_argument("--only", nargs="+", choices=TOKENIZERS, default=list(TOKENIZERS))
    arguments = parser.parse_args()
    if not arguments.temper.exists():
        parser.error(f"{arguments.temper} does not exist. Run scripts/build first.")

    figures = [figure for name in arguments.only for figure in figures_for(name, arguments.temper)]
    print_table(f"Difference from ONNX Runtime {onnxruntime.__version__}, over the largest output", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
