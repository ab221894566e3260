"""Times ViT-Base at batch 1, with random weights and TF32 off, in one library."""

import argparse
import functools
import importlib
import math
import os
import statistics
import time
from collections.abc import Callable, Iterator, Mapping
from dataclasses import dataclass
from typing import Any, TypeAlias

import numpy as np

Array: TypeAlias = Any
Pass: TypeAlias = tuple[str, Callable[[], Array]]
"""A name, and a forward pass that returns once its result is ready."""

LAYERS, HIDDEN, HEADS, FFN, CLASSES, PATCH, SIDE = 12, 768, 12, 3072, 1000, 16, 14
TOKENS = SIDE * SIDE + 1
EPSILON = 1e-12


@dataclass(frozen=True)
class Operations:
    """Those that each library has its own kernels for."""

    concatenate: Callable[[list[Array]], Array]
    dense: Callable[[Array, Array, Array], Array]
    norm: Callable[[Array, Array, Array], Array]
    attend: Callable[[Array, Array, Array], Array]
    """Over heads, tokens and width."""
    gelu: Callable[[Array], Array]


def random_tensors() -> dict[str, np.ndarray]:
    random = np.random.default_rng(0)
    layer = {"qkv": (3 * HIDDEN, HIDDEN), "out": (HIDDEN, HIDDEN), "up": (FFN, HIDDEN), "down": (HIDDEN, FFN)}
    layer |= {"norm1": (HIDDEN,), "norm2": (HIDDEN,)}
    shapes = {f"{name}{index}": shape for index in range(LAYERS) for name, shape in layer.items()}
    shapes |= {"patches": (HIDDEN, 3 * PATCH * PATCH), "norm": (HIDDEN,), "head": (CLASSES, HIDDEN)}
    shapes |= {f"{name}_bias": shape[:1] for name, shape in shapes.items()}
    shapes |= {"first": (1, HIDDEN), "places": (TOKENS, HIDDEN), "image": (3, SIDE, PATCH, SIDE, PATCH)}
    tensors = {name: 0.02 * random.standard_normal(shape, np.float32) for name, shape in shapes.items()}
    return {name: tensor + 1 if "norm" in name and "bias" not in name else tensor for name, tensor in tensors.items()}


def vit(ops: Operations, tensors: Mapping[str, Array]) -> Array:
    def apply(operation: Callable[[Array, Array, Array], Array], name: str, x: Array) -> Array:
        return operation(x, tensors[name], tensors[f"{name}_bias"])

    patches = tensors["image"].swapaxes(0, 1).swapaxes(2, 3).swapaxes(1, 2).reshape(SIDE * SIDE, -1)
    x = ops.concatenate([tensors["first"], apply(ops.dense, "patches", patches)]) + tensors["places"]
    for index in range(LAYERS):
        qkv = apply(ops.dense, f"qkv{index}", apply(ops.norm, f"norm1{index}", x)).reshape(TOKENS, 3, HEADS, -1)
        context = ops.attend(*(qkv[:, part].swapaxes(0, 1) for part in range(3)))
        x = x + apply(ops.dense, f"out{index}", context.swapaxes(0, 1).reshape(TOKENS, HIDDEN))
        wide = ops.gelu(apply(ops.dense, f"up{index}", apply(ops.norm, f"norm2{index}", x)))
        x = x + apply(ops.dense, f"down{index}", wide)
    return apply(ops.dense, "head", apply(ops.norm, "norm", x[:1]))


def array_operations(xp: Array, erf: Callable[[Array], Array]) -> Operations:
    def norm(x: Array, scale: Array, bias: Array) -> Array:
        return (x - x.mean(-1, keepdims=True)) / xp.sqrt(x.var(-1, keepdims=True) + EPSILON) * scale + bias

    def attend(query: Array, key: Array, value: Array) -> Array:
        scores = query @ key.swapaxes(1, 2) / math.sqrt(HIDDEN // HEADS)
        weights = xp.exp(scores - scores.max(-1, keepdims=True))
        return weights / weights.sum(-1, keepdims=True) @ value

    return Operations(
        xp.concatenate, lambda x, w, bias: x @ w.T + bias, norm, attend, lambda x: x * (1 + erf(x / math.sqrt(2))) / 2
    )


def torch_passes(on_gpu: bool, compiles: bool = False) -> Iterator[Pass]:
    import torch
    from torch.nn import functional

    torch.set_grad_enabled(False)
    torch.set_float32_matmul_precision("highest")
    ops = Operations(
        torch.cat,
        functional.linear,
        lambda x, scale, bias: functional.layer_norm(x, (HIDDEN,), scale, bias, EPSILON),
        lambda *parts: functional.scaled_dot_product_attention(*(part[None] for part in parts))[0],
        functional.gelu,
    )

    def passes_in(precision: str, dtype: torch.dtype) -> Iterator[Pass]:
        tensors = {k: torch.from_numpy(v).to("cuda" if on_gpu else "cpu", dtype) for k, v in random_tensors().items()}
        name = f"PyTorch {torch.__version__}, {precision}"
        if compiles:
            compiled = torch.compile(lambda: vit(ops, tensors), mode="reduce-overhead")
            yield f"{name}, torch.compile with CUDA graphs", lambda: compiled().cpu()
            return
        yield f"{name}, eager", lambda: vit(ops, tensors).cpu()
        if not on_gpu:
            return
        graph = torch.cuda.CUDAGraph()
        with torch.cuda.graph(graph):
            logits = vit(ops, tensors)

        def replay() -> Array:
            graph.replay()
            torch.cuda.synchronize()
            return logits

        yield f"{name}, CUDA graph", replay

    yield from passes_in("fp32", torch.float32)
    yield from passes_in("bf16", torch.bfloat16)

    if compiles:
        return
    for heads, queries in ((16, 4096), (32, 1)):
        keys = 4096 if on_gpu else 64
        query, key, value = torch.randn(3, 1, heads, keys, 128, device="cuda" if on_gpu else "cpu").bfloat16()
        attend = functools.partial(functional.scaled_dot_product_attention, query[:, :, :queries], key, value)
        name = f"PyTorch {torch.__version__}, bf16, {heads} heads of {min(queries, keys)} queries and {keys} keys"
        yield name, lambda attend=attend: attend()[0, 0, :1, :1].cpu()


def cupy_passes(on_gpu: bool) -> Iterator[Pass]:
    """On the CPU, NumPy stands in for it."""
    xp = importlib.import_module("cupy" if on_gpu else "numpy")
    ops = array_operations(xp, importlib.import_module("cupyx.scipy.special" if on_gpu else "scipy.special").erf)
    tensors = {name: xp.asarray(tensor) for name, tensor in random_tensors().items()}
    yield (
        f"{xp.__name__} {xp.__version__}, fp32, eager",
        lambda: vit(ops, tensors).get() if on_gpu else vit(ops, tensors),
    )


def jax_passes(on_gpu: bool) -> Iterator[Pass]:
    os.environ["JAX_PLATFORMS"] = "cuda" if on_gpu else "cpu"
    import jax

    jax.config.update("jax_default_matmul_precision", "highest")
    compiled = jax.jit(lambda tensors: vit(array_operations(jax.numpy, jax.scipy.special.erf), tensors))
    for precision, dtype in (("fp32", jax.numpy.float32), ("bf16", jax.numpy.bfloat16)):
        tensors = {name: jax.numpy.asarray(tensor, dtype) for name, tensor in random_tensors().items()}
        yield f"JAX {jax.__version__}, {precision}, jit", lambda given=tensors: compiled(given).block_until_ready()


def main() -> None:
    libraries = {"torch": torch_passes, "cupy": cupy_passes, "jax": jax_passes}
    libraries["inductor"] = functools.partial(torch_passes, compiles=True)
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("library", choices=libraries)
    parser.add_argument("--cpu", action="store_true", help="try this script without a GPU")
    parser.add_argument("--repeat", type=int, default=100, help="timed passes")
    arguments = parser.parse_args()
    for name, forward in libraries[arguments.library](not arguments.cpu):
        logit = float(forward()[0, 0])
        times = []
        for _ in range(arguments.repeat):
            start = time.perf_counter()
            forward()
            times.append(1e3 * (time.perf_counter() - start))
        print(
            f"{name}: {statistics.median(times):.3f} ms by the host's clock (least {min(times):.3f}); logit {logit:.3f}"
        )


if __name__ == "__main__":
    main()
