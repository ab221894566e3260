"""Exports published models to ONNX files in the user's cache."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

MODELS_FOLDER = Path(os.environ.get("XDG_CACHE_HOME") or Path.home() / ".cache") / "temper" / "models"
MODELS = ("vit-base", "bert-base-uncased", "gpt2", "t5-small", "whisper-tiny", "swin-tiny", "swin-small", "bert-layer")


def model_file(name: str) -> Path:
    return MODELS_FOLDER / name / "model.onnx"


def exported(name: str) -> Path:
    """The model's file. It is exported on first use, in a child process, so that no benchmark has torch loaded."""
    if not model_file(name).exists():
        subprocess.run([sys.executable, __file__, name], check=True, stdout=sys.stderr)
    return model_file(name)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("model", choices=MODELS)
    name = parser.parse_args().model
    import export_models

    file = model_file(name)
    file.parent.mkdir(parents=True, exist_ok=True)
    # An interrupted export must not leave a file that looks finished.
    with tempfile.TemporaryDirectory(dir=file.parent) as folder:
        draft = Path(folder) / file.name
        getattr(export_models, name.replace("-", "_"))(draft)
        draft.replace(file)
    print(file)


if __name__ == "__main__":
    main()
