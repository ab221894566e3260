"""Writes tests/data/gguf: a tiny Llama with a tensor of each type, what `gguf` decodes from each, and what llama.cpp
computes from those values."""

import json
import tempfile
from pathlib import Path

import gguf
import numpy as np
from gguf import GGMLQuantizationType as Kind

from generation_peers import LlamaCpp
from gguf_files import shapes_of, write_llama
from samples import ROOT, fresh_folder

CONFIG = {"hidden_size": 256, "intermediate_size": 32, "num_hidden_layers": 1, "vocab_size": 20, "head_dim": 16}
CONFIG |= {"num_attention_heads": 2, "num_key_value_heads": 1, "max_position_embeddings": 64}
CONSTANTS = {"rms_norm_eps": 1e-5, "rope_theta": 100.0}
KINDS = {"token_embd": Kind.Q6_K, "attn_q": Kind.Q4_K, "attn_k": Kind.Q5_K, "attn_v": Kind.F16}
KINDS |= {"attn_output": Kind.Q4_0, "ffn_gate": Kind.Q5_0, "ffn_up": Kind.BF16, "ffn_down": Kind.Q8_0}
# `gguf` cannot round to these types, so their bytes are random but for the float16 scales: where each is, and its size.
SCALES = {Kind.Q4_K: {0: 2e-4, 2: 1.5e-3}, Kind.Q5_K: {0: 1e-4, 2: 1.5e-3}, Kind.Q6_K: {208: 5e-5}}
PROMPT = [3, 19, 0, 7, 7, 12, 5]


def random_bytes(kind: Kind, shape: tuple[int, ...], random: np.random.Generator) -> np.ndarray:
    if kind not in SCALES:
        return gguf.quants.quantize(random.normal(0, 0.08, shape).astype(np.float32), kind)
    blocks = random.integers(256, size=gguf.quants.quant_shape_to_byte_shape(shape, kind), dtype=np.uint8)
    for offset, scale in SCALES[kind].items():
        scales = (scale * random.uniform(0.5, 1, (shape[0], 1))).astype(np.float16)
        blocks[:, offset : offset + 2] = scales.view(np.uint8)
    return blocks


def main() -> None:
    folder = fresh_folder(ROOT / "tests" / "data" / "gguf")
    random = np.random.default_rng(1)
    stored, values, kinds = {}, {}, {}
    for name, shape in shapes_of(CONFIG).items():
        if kind := KINDS.get(name.split(".")[-2]):
            kinds[name], stored[name] = kind, random_bytes(kind, shape, random)
            values[name] = gguf.quants.dequantize(stored[name], kind)
            np.save(folder / f"{name}.npy", values[name][-5:])
        else:
            stored[name] = values[name] = random.uniform(0.5, 1.5, shape).astype(np.float32)
    write_llama(folder / "model.gguf", CONFIG | CONSTANTS, stored.items(), kinds)
    with tempfile.TemporaryDirectory() as work:
        write_llama(Path(work) / "plain.gguf", CONFIG | CONSTANTS, values.items())
        with LlamaCpp(Path(work) / "plain.gguf", 64, 1, flash_attention=False) as peer:
            logits = [peer.prefill([token]).tolist() for token in PROMPT]
    (folder / "logits.json").write_text(json.dumps({"prompt": PROMPT, "logits": np.round(logits, 5).tolist()}) + "\n")


if __name__ == "__main__":
    main()
