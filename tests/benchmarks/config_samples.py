"""Writes tests/data/configs: a tiny checkpoint of each architecture and head, and what `transformers` computes."""

import re
from pathlib import Path

import torch
import transformers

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

DECODER = SIZES | TOKENS | {"num_key_value_heads": 2, "head_dim": 8, "pad_token_id": 7}
ENCODER = SIZES | {"vocab_size": 20, "max_position_embeddings": 16, "pad_token_id": 7}
WINDOWED = DECODER | {"sliding_window": 3}
LATE_WINDOW = WINDOWED | {"use_sliding_window": True, "max_window_layers": 1}
GEMMA2 = WINDOWED | {"query_pre_attn_scalar": 5, "final_logit_softcapping": 1.5}
YARN = {"rope_type": "yarn", "rope_theta": 30.0, "factor": 4.0, "original_max_position_embeddings": 256}
GEMMA3_ROPE = {
    "full_attention": {"rope_type": "linear", "rope_theta": 500.0, "factor": 3.0},
    "sliding_attention": {"rope_type": "default", "rope_theta": 20.0},
}
LONG_ROPE = {"rope_type": "longrope", "rope_theta": 50.0, "partial_rotary_factor": 0.5}
LONG_ROPE |= {"short_factor": [1.1, 1.3], "long_factor": [2.0, 5.0]}
EXPERTS = {"num_experts": 5, "num_experts_per_tok": 2, "moe_intermediate_size": 8, "mlp_only_layers": [0]}
PHI3 = WINDOWED | {
    "num_attention_heads": 2,
    "num_key_value_heads": 1,
    "max_position_embeddings": 64,
    "rope_parameters": LONG_ROPE,
}

# Families that share their heads' code with another have one sample, with all that sets them apart turned on.
FAMILIES: dict[str, tuple[str, dict[str, object]]] = {
    "llama_yarn": ("LlamaForCausalLM", DECODER | {"rope_parameters": YARN, "attention_bias": True, "mlp_bias": True}),
    "mistral": ("MistralForCausalLM", WINDOWED),
    "mistral_question_answering": ("MistralForQuestionAnswering", DECODER),
    "qwen2": ("Qwen2ForCausalLM", LATE_WINDOW),
    "qwen3": ("Qwen3ForCausalLM", LATE_WINDOW | {"attention_bias": True}),
    "gemma": ("GemmaForCausalLM", DECODER),
    "gemma2": ("Gemma2ForCausalLM", GEMMA2 | {"attn_logit_softcapping": 0.8}),
    "gemma3": ("Gemma3ForCausalLM", GEMMA2 | {"sliding_window_pattern": 2, "rope_parameters": GEMMA3_ROPE}),
    "phi3_short": ("Phi3ForCausalLM", PHI3 | {"original_max_position_embeddings": 6}),
    "phi3_long": ("Phi3ForCausalLM", PHI3 | {"original_max_position_embeddings": 5}),
    "qwen3_moe": ("Qwen3MoeForCausalLM", DECODER | EXPERTS),
    "xlm_roberta": ("XLMRobertaForSequenceClassification", ENCODER | {"num_labels": 3}),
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
    "roberta": ("RobertaModel", ENCODER),
    "distilbert": (
        "DistilBertModel",
        {"vocab_size": 20, "max_position_embeddings": 8, "dim": 16, "hidden_dim": 24, "n_heads": 4, "n_layers": 2},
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

HEADS = {
    "bert": ["ForMaskedLM", "ForNextSentencePrediction", "ForPreTraining"],
    "roberta": ["ForMaskedLM"],
    "distilbert": ["ForMaskedLM"],
    "gpt2": ["Model"],
    "llama": ["Model"],
    "vit": ["Model"],
    "deit": ["Model", "ForImageClassification"],
    "swin": ["Model"],
}
TEXT_HEADS = ["ForSequenceClassification", "ForTokenClassification", "ForQuestionAnswering"]


def other_heads() -> dict[str, tuple[str, dict[str, object]]]:
    models = {}
    for family, (architecture, settings) in MODELS.items():
        prefix = architecture[: len(family)]
        text = "vocab_size" in settings
        for head in HEADS[family] + (TEXT_HEADS if text else []):
            labels = {"num_labels": 2 if head == "ForQuestionAnswering" else 3}
            name = family + re.sub("(?=[A-Z][a-z])", "_", head.removeprefix("For")).lower()
            models[name] = (prefix + head, settings | labels | ({"pad_token_id": 7} if text else {}))
    return models


def inputs_for(config: transformers.PretrainedConfig) -> dict[str, torch.Tensor]:
    if hasattr(config, "image_size"):
        return {"pixel_values": torch.randn(2, 3, config.image_size, config.image_size)}
    inputs = {"input_ids": torch.randint(20, (2, 6)), "attention_mask": torch.tensor([[1] * 6, [1, 1, 0, 1, 0, 0]])}
    inputs["input_ids"][1, 4:] = 7
    if config.model_type == "bert":
        inputs["token_type_ids"] = torch.randint(2, (2, 6))
    return inputs


@torch.no_grad()
def write_sample(folder: Path, architecture: str, settings: dict[str, object]) -> None:
    torch.manual_seed(1)
    model_class = getattr(transformers, architecture)
    model = model_class(model_class.config_class(**settings, attn_implementation="eager")).eval()
    # Biases start at 0 and scales at 1, which would hide a mistake in either.
    for parameter in model.parameters():
        parameter.add_(0.2 * torch.randn_like(parameter))
    model.save_pretrained(folder, max_shard_size="8KB" if folder.name == "llama" else "1GB")
    (folder / "generation_config.json").unlink(missing_ok=True)
    inputs = inputs_for(model.config)
    result = model(**inputs)
    outputs = [result.logits] if "logits" in result else [each for each in result.values() if torch.is_tensor(each)]
    write_data_set(folder, inputs.values(), outputs)


def main() -> None:
    folder = fresh_folder(ROOT / "tests" / "data" / "configs")
    models = MODELS | other_heads() | FAMILIES
    for name, (architecture, settings) in models.items():
        write_sample(fresh_folder(folder / name), architecture, settings)
    write_manifest(folder, dict.fromkeys(models, 1e-5))


if __name__ == "__main__":
    main()
