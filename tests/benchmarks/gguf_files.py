"""Writes Llama models as GGUF files, and has llama.cpp quantise them."""

import ctypes
import json
import os
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Any

import gguf
import huggingface_hub
import llama_cpp
import numpy as np
from safetensors.torch import load_file

SMOLLM2 = "HuggingFaceTB/SmolLM2-135M-Instruct"
CACHE = Path(os.environ.get("XDG_CACHE_HOME", Path.home() / ".cache")) / "temper" / "gguf"
LLAMA_1B = {
    "hidden_size": 2048,
    "intermediate_size": 8192,
    "num_hidden_layers": 16,
    "num_attention_heads": 32,
    "num_key_value_heads": 8,
    "head_dim": 64,
    "vocab_size": 128256,
    "max_position_embeddings": 8192,
    "rms_norm_eps": 1e-5,
    "rope_theta": 500000.0,
}
Config = Mapping[str, Any]
Named = tuple[str, np.ndarray]


def smollm2_folder() -> Path:
    return Path(huggingface_hub.snapshot_download(SMOLLM2, allow_patterns=["*.json", "*.txt", "*.safetensors"]))


def head_dim_of(config: Config) -> int:
    return config.get("head_dim") or config["hidden_size"] // config["num_attention_heads"]


def shapes_of(config: Config) -> dict[str, tuple[int, ...]]:
    """By GGUF's names, for a model whose head is its embedding."""
    hidden, inner = config["hidden_size"], config["intermediate_size"]
    queries, keys = (head_dim_of(config) * config[name] for name in ("num_attention_heads", "num_key_value_heads"))
    layer = {"attn_norm": (hidden,), "attn_q": (queries, hidden), "attn_k": (keys, hidden), "attn_v": (keys, hidden)}
    layer |= {"attn_output": (hidden, queries), "ffn_norm": (hidden,), "ffn_gate": (inner, hidden)}
    layer |= {"ffn_up": (inner, hidden), "ffn_down": (hidden, inner)}
    shapes = {"token_embd.weight": (config["vocab_size"], hidden), "output_norm.weight": (hidden,)}
    for number in range(config["num_hidden_layers"]):
        shapes |= {f"blk.{number}.{name}.weight": shape for name, shape in layer.items()}
    return shapes


def write_llama(
    file: Path,
    config: Config,
    tensors: Iterable[Named],
    blocks: Mapping[str, gguf.GGMLQuantizationType] | None = None,
) -> None:
    """Without a tokenizer. A tensor that `blocks` names is given as the bytes of that type."""
    writer = gguf.GGUFWriter(file, "llama", use_temp_file=True)
    writer.add_context_length(config["max_position_embeddings"])
    writer.add_embedding_length(config["hidden_size"])
    writer.add_block_count(config["num_hidden_layers"])
    writer.add_feed_forward_length(config["intermediate_size"])
    writer.add_head_count(config["num_attention_heads"])
    writer.add_head_count_kv(config["num_key_value_heads"])
    for add in (writer.add_key_length, writer.add_value_length, writer.add_rope_dimension_count):
        add(head_dim_of(config))
    writer.add_layer_norm_rms_eps(config["rms_norm_eps"])
    writer.add_rope_freq_base(float(config["rope_theta"]))
    writer.add_vocab_size(config["vocab_size"])
    writer.add_tokenizer_model("none")
    for name, tensor in tensors:
        writer.add_tensor(name, tensor, raw_dtype=(blocks or {}).get(name))
    writer.write_header_to_file()
    writer.write_kv_data_to_file()
    writer.write_tensors_to_file()
    writer.close()


def checkpoint_tensors(folder: Path, config: Config) -> Iterator[Named]:
    names = gguf.get_tensor_name_map(gguf.MODEL_ARCH.LLAMA, config["num_hidden_layers"])
    for stored, weight in load_file(folder / "model.safetensors").items():
        name, values = names.get_name(stored, try_suffixes=[".weight"]), weight.float().numpy()
        if "attn_q" in name or "attn_k" in name:
            # llama.cpp turns neighbouring channels together, and `transformers` the two halves of a head.
            halves = values.reshape(-1, 2, head_dim_of(config) // 2, values.shape[1])
            values = halves.swapaxes(1, 2).reshape(values.shape)
        yield name, values


def seeded_tensors(config: Config) -> Iterator[Named]:
    random = np.random.default_rng(1)
    for name, shape in shapes_of(config).items():
        if len(shape) == 1:
            yield name, np.ones(shape, np.float32)
        else:
            yield name, (0.02 * random.standard_normal(shape, np.float32)).astype(np.float16)


def unquantised(model: str) -> Path:
    file = CACHE / f"{model}.gguf"
    if not file.exists():
        CACHE.mkdir(parents=True, exist_ok=True)
        partial = file.with_suffix(".partial")
        if model == "llama-1b":
            write_llama(partial, LLAMA_1B, seeded_tensors(LLAMA_1B))
        else:
            config = json.loads((smollm2_folder() / "config.json").read_text())
            write_llama(partial, config, checkpoint_tensors(smollm2_folder(), config))
        partial.rename(file)
    return file


def quantised(model: str, kind: str) -> Path:
    """`model` is smollm2 or llama-1b, and `kind` a name of llama.cpp's, such as Q4_K_M."""
    file = CACHE / f"{model}-{kind}.gguf"
    if not file.exists():
        options = llama_cpp.llama_model_quantize_default_params()
        options.ftype = getattr(llama_cpp, f"LLAMA_FTYPE_MOSTLY_{kind}")
        partial = file.with_suffix(".partial")
        if llama_cpp.llama_model_quantize(bytes(unquantised(model)), bytes(partial), ctypes.byref(options)) != 0:
            raise RuntimeError(f"llama.cpp could not write {file}")
        partial.rename(file)
    return file
