"""The engines that Temper's generation is compared with. Each is loaded for one use, and then freed."""

import ctypes
import subprocess
import sys
import time
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path

import llama_cpp
import numpy as np
import onnxruntime_genai as genai

from gguf_files import CACHE, smollm2_folder


@dataclass(frozen=True)
class Rates:
    """Tokens a second."""

    prefill: float
    decode: float


@llama_cpp.llama_log_callback
def log_nothing(_level: int, _text: bytes, _data: ctypes.c_void_p) -> None:
    pass


llama_cpp.llama_log_set(log_nothing, ctypes.c_void_p())


class LlamaCpp:
    """With its defaults, which repack the weights for the processor and keep the cache in 16 bits."""

    def __init__(self, file: Path, context: int, threads: int, flash_attention: bool = True) -> None:
        llama_cpp.llama_backend_init()
        self._model = llama_cpp.llama_model_load_from_file(bytes(file), llama_cpp.llama_model_default_params())
        options = llama_cpp.llama_context_default_params()
        options.n_ctx = options.n_batch = context
        options.n_threads = options.n_threads_batch = threads
        options.flash_attn_type = int(flash_attention)
        self._context = llama_cpp.llama_init_from_model(self._model, options)
        self._vocabulary = llama_cpp.llama_vocab_n_tokens(llama_cpp.llama_model_get_vocab(self._model))

    def __enter__(self) -> "LlamaCpp":
        return self

    def __exit__(self, *_: object) -> None:
        llama_cpp.llama_free(self._context)
        llama_cpp.llama_model_free(self._model)

    def reset(self) -> None:
        llama_cpp.llama_memory_clear(llama_cpp.llama_get_memory(self._context), False)

    def prefill(self, ids: Sequence[int]) -> np.ndarray:
        """Appends tokens, and gives the logits of the next."""
        tokens = (llama_cpp.llama_token * len(ids))(*ids)
        if llama_cpp.llama_decode(self._context, llama_cpp.llama_batch_get_one(tokens, len(ids))) != 0:
            raise RuntimeError("llama.cpp could not decode")
        return np.ctypeslib.as_array(llama_cpp.llama_get_logits_ith(self._context, -1), [self._vocabulary]).copy()

    def rates(self, length: int, tokens: int) -> Rates:
        ids = np.random.default_rng(0).integers(self._vocabulary, size=length).tolist()
        self.prefill(ids[:8])  # Brings the mapped weights into memory.
        self.reset()
        start = time.perf_counter()
        token = int(self.prefill(ids).argmax())
        middle = time.perf_counter()
        for _ in range(tokens - 1):
            token = int(self.prefill([token]).argmax())
        return Rates(length / (middle - start), (tokens - 1) / (time.perf_counter() - middle))


def genai_rates(length: int, tokens: int, threads: int) -> Rates:
    """Of SmolLM2, as onnxruntime-genai's own builder quantises it to 4 bits."""
    folder = CACHE / "smollm2-genai"
    if not (folder / "genai_config.json").exists():
        builder = [sys.executable, "-m", "onnxruntime_genai.models.builder", "-p", "int4", "-e", "cpu"]
        paths = ["-i", str(smollm2_folder()), "-o", str(folder), "-c", str(CACHE / "genai-work")]
        subprocess.run([*builder, *paths], check=True, capture_output=True)
    config = genai.Config(str(folder))
    config.overlay(f'{{"model": {{"decoder": {{"session_options": {{"intra_op_num_threads": {threads}}}}}}}}}')
    model = genai.Model(config)
    options = genai.GeneratorParams(model)
    options.set_search_options(do_sample=False, max_length=length + tokens, min_length=length + tokens)
    generator = genai.Generator(model, options)
    start = time.perf_counter()
    generator.append_tokens(np.random.default_rng(0).integers(3, 40000, size=length, dtype=np.int32))
    generator.generate_next_token()
    middle = time.perf_counter()
    for _ in range(tokens - 1):
        generator.generate_next_token()
    return Rates(length / (middle - start), (tokens - 1) / (time.perf_counter() - middle))
