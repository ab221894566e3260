"""One pre-norm Transformer layer of GPT-2's size, written once for NumPy, JAX and PyTorch."""

import math
from collections.abc import Callable, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = Any
HIDDEN, HEADS, FFN = 768, 12, 3072
EPSILON = 1e-5


@dataclass(frozen=True)
class Operations:
    """Those that each library spells in its own way."""

    norm: Callable[[Array, Array, Array], Array]
    softmax: Callable[[Array], Array]
    gelu: Callable[[Array], Array]
    """In its tanh form, since NumPy has no erf."""


def block_weights(tokens: int, causal: bool) -> dict[str, np.ndarray]:
    random = np.random.default_rng(0)
    shapes = dict.fromkeys(("query", "key", "value", "out"), (HIDDEN, HIDDEN))
    shapes |= {"up": (HIDDEN, FFN), "down": (FFN, HIDDEN)}
    weights = {name: random.normal(0, 0.03, shape) for name, shape in shapes.items()}
    weights |= {name: random.normal(1, 0.1, HIDDEN) for name in ("norm1", "norm2")}
    weights |= {f"{name}_bias": random.normal(0, 0.1, weight.shape[-1]) for name, weight in weights.items()}
    if causal:
        weights["mask"] = np.triu(np.full((1, 1, tokens, tokens), np.finfo(np.float32).min), 1)
    return {name: weight.astype(np.float32) for name, weight in weights.items()}


def block(operations: Operations, weights: Mapping[str, Array], x: Array) -> Array:
    def dense(name: str, rows: Array) -> Array:
        return rows @ weights[name] + weights[f"{name}_bias"]

    normed = operations.norm(x, weights["norm1"], weights["norm1_bias"])
    query, key, value = (
        dense(name, normed).reshape(1, -1, HEADS, HIDDEN // HEADS).swapaxes(1, 2) for name in ("query", "key", "value")
    )
    scores = query @ key.swapaxes(2, 3) / math.sqrt(HIDDEN // HEADS)
    if "mask" in weights:
        scores = scores + weights["mask"]
    x = x + dense("out", (operations.softmax(scores) @ value).swapaxes(1, 2).reshape(1, -1, HIDDEN))
    normed = operations.norm(x, weights["norm2"], weights["norm2_bias"])
    return x + dense("down", operations.gelu(dense("up", normed)))
