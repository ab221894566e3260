"""Exports workloads of the CPU benchmark with fixed shapes, beside their inputs and PyTorch's FP32 outputs."""

import argparse
from collections.abc import Callable
from pathlib import Path
from pydoc_data.topics import topics

import numpy as np
import skimage
import torch
import transformers
from torch.nn import functional

from cpu_block import EPSILON, HIDDEN, Operations, block, block_weights
from cpu_models import WORKLOADS, Workload

Tensors = dict[str, torch.Tensor]
PHOTOGRAPHS = ("chelsea", "astronaut", "coffee", "rocket")
# ONNX Runtime's optimiser knows the patterns of attention written out in full.
EAGER = {"attn_implementation": "eager"}


class Subject(torch.nn.Module):
    """The first sample is measured, and the others calibrate a peer's quantisation."""

    def __init__(self, model: torch.nn.Module, samples: list[Tensors], compute: Callable[..., Tensors]) -> None:
        super().__init__()
        self.model, self.samples, self.compute = model, samples, compute
        self.eval()

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        return tuple(self.compute(*inputs).values())


def photograph(name: str) -> torch.Tensor:
    pixels = skimage.transform.resize(getattr(skimage.data, name)(), (224, 224))
    return torch.tensor(2 * pixels - 1, dtype=torch.float32).permute(2, 0, 1)[None].contiguous()


def passages(workload: Workload) -> torch.Tensor:
    """English from Python's own manual, in batches of one."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(workload.checkpoint)
    texts = [" ".join(topics[name].split()) for name in ("execmodel", "objects", "exceptions", "calls")]
    length = workload.past + workload.tokens
    return tokenizer(texts, truncation=True, max_length=length, return_tensors="pt")["input_ids"][:, None]


def image_model(workload: Workload) -> Subject:
    if workload.checkpoint:
        model = transformers.AutoModelForImageClassification.from_pretrained(workload.checkpoint, **EAGER)
    else:
        # The published configurations of facebook/deit-small-patch16-224 and microsoft/swin-tiny-patch4-window7-224.
        config = {
            "deit-small": transformers.ViTConfig(hidden_size=384, num_attention_heads=6, intermediate_size=1536),
            "swin-tiny": transformers.SwinConfig(embed_dim=96, depths=[2, 2, 6, 2], num_heads=[3, 6, 12, 24]),
        }[workload.name]
        config.num_labels = 1000
        model = transformers.AutoModelForImageClassification.from_config(config, **EAGER)
        # Biases start at 0 and scales at 1, which an engine could fold away.
        for parameter in model.parameters():
            parameter.add_(0.01 * torch.randn_like(parameter))
    samples = [{"pixel_values": photograph(name)} for name in PHOTOGRAPHS]
    return Subject(model, samples, lambda pixels: {"logits": model(pixels).logits})


def bert(workload: Workload) -> Subject:
    model = transformers.BertModel.from_pretrained(workload.checkpoint, **EAGER)

    def compute(ids: torch.Tensor, types: torch.Tensor) -> Tensors:
        hidden = model.encoder(model.embeddings(input_ids=ids, token_type_ids=types)).last_hidden_state
        return {"last_hidden_state": hidden, "pooler_output": model.pooler(hidden)}

    samples = [{"input_ids": ids, "token_type_ids": torch.zeros_like(ids)} for ids in passages(workload)]
    return Subject(model, samples, compute)


def gpt2(workload: Workload) -> Subject:
    model = transformers.GPT2LMHeadModel.from_pretrained(workload.checkpoint, **EAGER)

    def named(prefix: str, cache: transformers.Cache) -> Tensors:
        return {
            f"{prefix}.{index}.{kind}": tensor.contiguous()
            for index, layer in enumerate(cache.layers)
            for kind, tensor in (("key", layer.keys), ("value", layer.values))
        }

    def step(ids: torch.Tensor, *past: torch.Tensor) -> Tensors:
        cache = transformers.DynamicCache()
        for index, (keys, values) in enumerate(zip(past[::2], past[1::2], strict=True)):
            # An update of an empty cache would export a needless copy of the past.
            cache.update(keys, values, index)
            cache.layers[index].keys, cache.layers[index].values = keys, values
        return {"logits": model(ids, past_key_values=cache).logits} | named("present", cache)

    if not workload.past:
        samples = [{"input_ids": ids} for ids in passages(workload)]
        mask = torch.full((1, 1, workload.tokens, workload.tokens), torch.finfo(torch.float32).min).triu(1)
        return Subject(model, samples, lambda ids: {"logits": model(ids, attention_mask=mask, use_cache=False).logits})
    samples = [
        {"input_ids": ids[:, workload.past :].contiguous()}
        | named("past_key_values", model.transformer(ids[:, : workload.past]).past_key_values)
        for ids in passages(workload)
    ]
    return Subject(model, samples, step)


def one_block(workload: Workload) -> Subject:
    weights = torch.nn.ParameterDict(
        {name: torch.tensor(value) for name, value in block_weights(workload.tokens, workload.family == "gpt2").items()}
    )
    operations = Operations(
        norm=lambda x, scale, bias: functional.layer_norm(x, [HIDDEN], scale, bias, EPSILON),
        softmax=lambda x: functional.softmax(x, -1),
        gelu=lambda x: functional.gelu(x, approximate="tanh"),
    )
    samples = [{"x": torch.randn(1, workload.tokens, HIDDEN)}]
    return Subject(weights, samples, lambda x: {"y": block(operations, weights, x)})


@torch.no_grad()
def export(workload: Workload, folder: Path) -> None:
    torch.manual_seed(0)
    maker = one_block if workload.block else {"bert": bert, "gpt2": gpt2}.get(workload.family, image_model)
    subject = maker(workload)
    inputs, *calibration = subject.samples
    outputs = subject.compute(*inputs.values())
    archives = {"inputs": inputs, "outputs": outputs} | {f"calibration{n}": s for n, s in enumerate(calibration)}
    for name, tensors in archives.items():
        np.savez(folder / f"{name}.npz", **{port: tensor.numpy() for port, tensor in tensors.items()})
    names = {"input_names": list(inputs), "output_names": list(outputs)}
    torch.onnx.export(subject, tuple(inputs.values()), folder / "model.onnx", opset_version=17, dynamo=False, **names)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("models", nargs="+", choices=WORKLOADS)
    for name in parser.parse_args().models:
        with WORKLOADS[name].drafting() as folder:
            export(WORKLOADS[name], folder)


if __name__ == "__main__":
    main()
