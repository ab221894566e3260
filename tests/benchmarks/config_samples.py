"""Writes tests/data/configs: a tiny model of each architecture, with its weights and what `transformers` computes."""

import tempfile
from pathlib import Path

import numpy as np
import onnx
import torch
import transformers
from onnx import helper, numpy_helper
from safetensors.numpy import load_file

from samples import ROOT, fresh_folder, write_data_set, write_manifest

SIZES = {"hidden_size": 16, "intermediate_size": 24, "num_attention_heads": 4, "num_hidden_layers": 2}
TOKENS = {"vocab_size": 20, "bos_token_id": 0, "eos_token_id": 1}
IMAGE = {"image_size": 8, "patch_size": 4, "num_labels": 5}
LLAMA3_ROPE = {
    "rope_type": "llama3",
    "rope_theta": 100.0,
    "factor": 4.0,
    "low_freq_factor": 1.0,
    "high_freq_factor": 4.0,
    "original_max_position_embeddings": 32,
}

MODELS: dict[str, tuple[str, dict[str, object]]] = {
    "bert": ("BertModel", SIZES | {"vocab_size": 20, "max_position_embeddings": 8}),
    "gpt2": (
        "GPT2LMHeadModel",
        TOKENS | {"n_embd": 16, "n_head": 2, "n_layer": 2, "n_positions": 8, "scale_attn_by_inverse_layer_idx": True},
    ),
    "llama": (
        "LlamaForCausalLM",
        SIZES | TOKENS | {"num_key_value_heads": 2, "head_dim": 8, "rope_parameters": LLAMA3_ROPE},
    ),
    "vit": ("ViTForImageClassification", SIZES | IMAGE),
    "deit": ("DeiTForImageClassificationWithTeacher", SIZES | IMAGE | {"qkv_bias": False}),
    # Its grids of 14, 7 and 4 are padded for the windows, padded for merging, and too small to shift.
    "swin": (
        "SwinForImageClassification",
        {"image_size": 28, "patch_size": 2, "embed_dim": 4, "depths": [2, 2, 2], "num_heads": [1, 2, 4]}
        | {"window_size": 4, "mlp_ratio": 1.5, "num_labels": 5},
    ),
}


def inputs_for(config: transformers.PretrainedConfig) -> dict[str, torch.Tensor]:
    if hasattr(config, "image_size"):
        return {"pixel_values": torch.randn(2, 3, config.image_size, config.image_size)}
    inputs = {"input_ids": torch.randint(20, (2, 6)), "attention_mask": torch.tensor([[1] * 6, [1, 1, 0, 1, 0, 0]])}
    if config.model_type == "bert":
        inputs["token_type_ids"] = torch.randint(2, (2, 6))
    return inputs


def save_weights(weights: dict[str, np.ndarray], file: Path) -> None:
    """As a model whose outputs are its weights."""
    outputs = [helper.make_empty_tensor_value_info(name) for name in weights]
    tensors = [numpy_helper.from_array(value, name) for name, value in weights.items()]
    onnx.save(helper.make_model(helper.make_graph([], "weights", [], outputs, tensors)), file)


@torch.no_grad()
def write_sample(folder: Path, architecture: str, settings: dict[str, object]) -> None:
    torch.manual_seed(1)
    model_class = getattr(transformers, architecture)
    model = model_class(model_class.config_class(**settings)).eval()
    # Biases start at 0 and scales at 1, which would hide a mistake in either.
    for parameter in model.parameters():
        parameter.add_(0.2 * torch.randn_like(parameter))
    with tempfile.TemporaryDirectory() as saved:
        model.save_pretrained(saved)
        (folder / "config.json").write_bytes((Path(saved) / "config.json").read_bytes())
        save_weights(load_file(Path(saved) / "model.safetensors"), folder / "weights.onnx")
    inputs = inputs_for(model.config)
    result = model(**inputs)
    outputs = [result.logits] if "logits" in result else [result.last_hidden_state, result.pooler_output]
    write_data_set(folder, inputs.values(), outputs)


def main() -> None:
    folder = fresh_folder(ROOT / "tests" / "data" / "configs")
    for name, (architecture, settings) in MODELS.items():
        write_sample(fresh_folder(folder / name), architecture, settings)
    write_manifest(folder, dict.fromkeys(MODELS, 1e-5))


if __name__ == "__main__":
    main()
