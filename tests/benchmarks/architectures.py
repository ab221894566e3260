"""Exports tiny models of many architectures with both of PyTorch's exporters, and checks them against ONNX Runtime."""

import argparse
import os
import subprocess
import sys
import tempfile
from pathlib import Path

import numpy as np
import torch
import transformers

from samples import TEST_PROGRAMS, fresh_folder, record_runtime, write_manifest

SIZES = {"hidden_size": 32, "intermediate_size": 48, "num_attention_heads": 4, "num_hidden_layers": 2}
TEXT = SIZES | {"vocab_size": 50, "pad_token_id": 1, "bos_token_id": 0, "eos_token_id": 2}
DECODER = TEXT | {"num_key_value_heads": 2, "head_dim": 8}
IMAGE = SIZES | {"image_size": 32, "patch_size": 8}
TWO_STACKS = {"vocab_size": 50, "d_model": 32, "pad_token_id": 1, "bos_token_id": 0, "eos_token_id": 2} | {
    f"{stack}_{name}": value
    for stack in ("encoder", "decoder")
    for name, value in (("layers", 2), ("attention_heads", 4), ("ffn_dim", 48))
}
WAVE = {"conv_dim": [8, 8], "conv_kernel": [10, 3], "conv_stride": [5, 2], "num_conv_pos_embeddings": 16}

# The settings of each `model_type`, and the inputs that it takes.
ARCHITECTURES: dict[str, tuple[dict[str, object], str]] = {
    "albert": (TEXT | {"embedding_size": 16}, "text"),
    "deberta-v2": (TEXT | {"relative_attention": True, "position_buckets": 8, "pos_att_type": ["c2p", "p2c"]}, "text"),
    "mpnet": (TEXT, "text"),
    "roberta": (TEXT, "text"),
    "bloom": (TEXT, "text"),
    "gemma2": (DECODER | {"sliding_window": 4}, "text"),
    "gpt_neox": (TEXT, "text"),
    "gptj": (TEXT | {"rotary_dim": 4}, "text"),
    "opt": (TEXT | {"ffn_dim": 48, "word_embed_proj_dim": 32}, "text"),
    "qwen3": (DECODER, "text"),
    "bart": (TWO_STACKS, "translation"),
    "t5": ({"vocab_size": 50, "d_model": 32, "d_kv": 8, "d_ff": 48, "num_layers": 2, "num_heads": 4}, "translation"),
    "beit": (IMAGE | {"use_relative_position_bias": True}, "image"),
    "clip_vision_model": (IMAGE, "image"),
    "dinov2": (IMAGE | {"image_size": 48}, "image"),
    "swinv2": ({"image_size": 32, "embed_dim": 8, "depths": [2, 2], "num_heads": [1, 2], "window_size": 4}, "image"),
    "wav2vec2": (TEXT | WAVE, "wave"),
    "whisper": (TWO_STACKS | {"num_mel_bins": 8, "max_source_positions": 10}, "speech"),
}


def inputs_of(kind: str) -> dict[str, torch.Tensor]:
    text = {"input_ids": torch.randint(3, 50, (2, 9)), "attention_mask": torch.tensor([[1] * 9, [1] * 6 + [0] * 3])}
    target = {"decoder_input_ids": torch.randint(3, 50, (2, 5))}
    return {
        "text": text,
        "translation": text | target,
        "image": {"pixel_values": torch.randn(2, 3, 32, 32)},
        "wave": {"input_values": torch.randn(2, 200)},
        "speech": {"input_features": torch.randn(2, 8, 20)} | target,
    }[kind]


class LastHiddenState(torch.nn.Module):
    def __init__(self, model: torch.nn.Module, names: list[str]) -> None:
        super().__init__()
        self.model = model
        self.names = names

    def forward(self, *inputs: torch.Tensor) -> torch.Tensor:
        return self.model(**dict(zip(self.names, inputs, strict=True))).last_hidden_state


def export(folder: Path, model_type: str, opset: int, dynamo: bool) -> float:
    """Gives the tolerance: a thousandth of the largest output."""
    torch.manual_seed(1)
    settings, kind = ARCHITECTURES[model_type]
    config = transformers.AutoConfig.for_model(model_type, use_cache=False, **settings)
    inputs = inputs_of(kind)
    model = LastHiddenState(transformers.AutoModel.from_config(config), list(inputs)).eval()
    with torch.no_grad():
        for parameter in model.parameters():
            parameter.add_(0.1 * torch.randn_like(parameter))
    options = {"input_names": list(inputs), "opset_version": opset, "dynamo": dynamo, "verbose": False}
    torch.onnx.export(model, tuple(inputs.values()), folder / "model.onnx", **options)
    outputs = record_runtime(folder, {name: value.numpy() for name, value in inputs.items()})
    return 1e-3 * float(np.abs(outputs[0]).max())


def export_all(folder: Path, model_types: list[str]) -> None:
    tolerances = {}
    for model_type in model_types:
        for opset, dynamo in ((17, False), (23, True)):
            name = f"{model_type}_{'dynamo' if dynamo else 'torchscript'}"
            try:
                tolerances[name] = export(fresh_folder(folder / name), model_type, opset, dynamo)
            except Exception as error:
                print(f"{name}: PyTorch or ONNX Runtime failed: {str(error).splitlines()[0]}")
    write_manifest(folder, tolerances)
    print(f"{len(tolerances)} of {2 * len(model_types)} models were exported")


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("--only", nargs="+", choices=ARCHITECTURES, default=list(ARCHITECTURES))
    parser.add_argument("--keep", type=Path, metavar="FOLDER", help="leave the exports in FOLDER/models")
    arguments = parser.parse_args()
    with tempfile.TemporaryDirectory() as temporary:
        folder = arguments.keep or Path(temporary)
        export_all(folder / "models", arguments.only)
        command = [TEST_PROGRAMS / "import_test", "samplesGiveTheirExpectedOutputs", "samplesNeedNoFallback"]
        sys.exit(subprocess.run(command, env=os.environ | {"TEMPER_SHARED_DATA": str(folder)}).returncode)


if __name__ == "__main__":
    main()
