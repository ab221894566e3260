"""Exports published models, with their real weights, to ONNX files in the user's cache."""

import argparse
import os
import subprocess
import sys
import tempfile
from collections.abc import Callable
from pathlib import Path

MODELS_FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "temper" / "models"


def export_vit_base(file: Path) -> None:
    import torch
    from transformers import ViTForImageClassification

    model = ViTForImageClassification.from_pretrained("google/vit-base-patch16-224").eval()
    side = model.config.image_size
    torch.onnx.export(
        model,
        (torch.zeros(1, model.config.num_channels, side, side),),
        file,
        input_names=["pixel_values"],
        output_names=["logits"],
        external_data=False,
        verbose=False,
    )


EXPORTERS: dict[str, Callable[[Path], None]] = {"vit-base": export_vit_base}


def model_file(name: str) -> Path:
    return MODELS_FOLDER / name / "model.onnx"


def exported(name: str) -> Path:
    """The model's file. It is exported on first use, in a child process, so that no benchmark has torch loaded."""
    if not model_file(name).exists():
        subprocess.run([sys.executable, __file__, name], check=True, stdout=sys.stderr)
    return model_file(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=EXPORTERS)
    name = parser.parse_args().model

    file = model_file(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    # An interrupted export must not leave a file that looks finished.
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / file.name
        EXPORTERS[name](draft)
        draft.replace(file)
    print(file)


if __name__ == "__main__":
    main()
