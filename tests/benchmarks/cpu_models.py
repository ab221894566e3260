"""The workloads of the CPU benchmark, and their files in the user's cache, which are made on first use."""

import contextlib
import subprocess
import sys
import tempfile
from collections.abc import Iterator
from dataclasses import dataclass
from pathlib import Path

import numpy as np

from export import MODELS_FOLDER


@dataclass(frozen=True)
class Workload:
    name: str
    title: str
    family: str
    """As ONNX Runtime's Transformer optimiser calls it."""
    checkpoint: str = ""
    """Without one, the weights are seeded."""
    tokens: int = 0
    past: int = 0
    block: bool = False
    heads: int = 12
    hidden: int = 768

    @property
    def folder(self) -> Path:
        return MODELS_FOLDER / "fixed" / self.name

    def file(self, name: str) -> Path:
        """A child process makes it, so that the benchmark never has torch loaded."""
        if not (self.folder / name).exists():
            script, *options = ["cpu_prepare.py", "--files", name] if name in PEER_FILES else ["cpu_export.py"]
            command = [sys.executable, str(Path(__file__).with_name(script)), self.name, *options]
            subprocess.run(command, check=True, stdout=sys.stderr)
        return self.folder / name

    def tensors(self, name: str) -> dict[str, np.ndarray]:
        with np.load(self.file(f"{name}.npz")) as archive:
            return dict(archive)

    @contextlib.contextmanager
    def drafting(self) -> Iterator[Path]:
        """A folder whose files join the cache once they are whole."""
        self.folder.mkdir(parents=True, exist_ok=True)
        with tempfile.TemporaryDirectory(dir=self.folder) as drafts:
            yield Path(drafts)
            for draft in sorted(Path(drafts).iterdir()):
                draft.replace(self.folder / draft.name)


PEER_FILES = ("fused.onnx", "int8.onnx", "fused_int8.onnx", "nncf.xml")
CALIBRATION_SAMPLES = 3
WORKLOADS = {
    workload.name: workload
    for workload in (
        Workload("vit-base", "ViT-Base", "vit", "google/vit-base-patch16-224"),
        Workload("deit-small", "DeiT-Small", "vit", heads=6, hidden=384),
        Workload("swin-tiny", "Swin-Tiny", "swin", heads=3, hidden=96),
        Workload("bert-128", "BERT-base, 128 tokens", "bert", "google-bert/bert-base-uncased", 128),
        Workload("bert-384", "BERT-base, 384 tokens", "bert", "google-bert/bert-base-uncased", 384),
        Workload("gpt2-128", "GPT-2, 128 tokens", "gpt2", "openai-community/gpt2", 128),
        Workload("gpt2-decode", "GPT-2, 1 token after 383", "gpt2", "openai-community/gpt2", 1, past=383),
        Workload("encoder-block", "Encoder block, 197 tokens", "vit", tokens=197, block=True),
        Workload("decoder-block", "Decoder block, 128 tokens", "gpt2", tokens=128, block=True),
    )
}
