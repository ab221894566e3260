"""How export.py exports each of its models. Only its child process imports this file, and with it torch."""

from collections.abc import Mapping
from pathlib import Path

import torch
import transformers

Axes = Mapping[int, str]
TEXT: Axes = {0: "batch", 1: "sequence"}
TARGET: Axes = {0: "batch", 1: "target_sequence"}
BATCH: Axes = {0: "batch"}


class NamedOutputs(torch.nn.Module):
    def __init__(self, model: torch.nn.Module, inputs: list[str], outputs: list[str]) -> None:
        super().__init__()
        self.model, self.inputs, self.outputs = model, inputs, outputs
        self.eval()

    def forward(self, *inputs: torch.Tensor) -> tuple[torch.Tensor, ...]:
        result = self.model(**dict(zip(self.inputs, inputs, strict=True)))
        return tuple(result[name] for name in self.outputs)


def trace(model: torch.nn.Module, inputs: dict[str, tuple[torch.Tensor, Axes]], outputs: list[str], file: Path) -> None:
    """With the TorchScript exporter and symbolic dimensions, as Optimum does it."""
    torch.onnx.export(
        NamedOutputs(model, list(inputs), outputs),
        tuple(example for example, _ in inputs.values()),
        file,
        input_names=list(inputs),
        output_names=outputs,
        dynamic_axes={name: axes for name, (_, axes) in inputs.items()},
        opset_version=17,
        dynamo=False,
    )


def text_inputs() -> dict[str, tuple[torch.Tensor, Axes]]:
    """With padding, so that the trace cannot drop the mask."""
    mask = torch.tensor([[1, 1, 1, 1, 1], [1, 1, 1, 0, 0]])
    return {"input_ids": (torch.ones_like(mask), TEXT), "attention_mask": (mask, TEXT)}


def target_inputs() -> dict[str, tuple[torch.Tensor, Axes]]:
    mask = torch.tensor([[1, 1, 1], [1, 1, 0]])
    return {"decoder_input_ids": (torch.ones_like(mask), TARGET), "decoder_attention_mask": (mask, TARGET)}


def vit_base(file: Path) -> None:
    model = transformers.ViTForImageClassification.from_pretrained("google/vit-base-patch16-224").eval()
    side = model.config.image_size
    torch.onnx.export(
        model,
        (torch.zeros(1, model.config.num_channels, side, side),),
        file,
        input_names=["pixel_values"],
        output_names=["logits"],
        external_data=False,
        verbose=False,
    )


def bert_base_uncased(file: Path) -> None:
    model = transformers.BertModel.from_pretrained("google-bert/bert-base-uncased")
    inputs = text_inputs() | {"token_type_ids": (torch.zeros(2, 5, dtype=torch.int64), TEXT)}
    trace(model, inputs, ["last_hidden_state", "pooler_output"], file)


def gpt2(file: Path) -> None:
    model = transformers.GPT2LMHeadModel.from_pretrained("openai-community/gpt2", use_cache=False)
    trace(model, text_inputs(), ["logits"], file)


def t5_small(file: Path) -> None:
    model = transformers.T5ForConditionalGeneration.from_pretrained("google-t5/t5-small", use_cache=False)
    trace(model, text_inputs() | target_inputs(), ["logits", "encoder_last_hidden_state"], file)


def whisper_tiny(file: Path) -> None:
    model = transformers.WhisperForConditionalGeneration.from_pretrained("openai/whisper-tiny", use_cache=False)
    features = torch.zeros(2, model.config.num_mel_bins, 2 * model.config.max_source_positions)
    inputs = {"input_features": (features, BATCH)} | target_inputs()
    trace(model, inputs, ["logits", "encoder_last_hidden_state"], file)


def swin(depths: list[int], file: Path) -> None:
    """With seeded weights."""
    torch.manual_seed(0)
    model = transformers.SwinForImageClassification(transformers.SwinConfig(depths=depths, num_labels=1000))
    # Equal weights, such as biases that are all 0, would be exported as one.
    with torch.no_grad():
        for parameter in model.parameters():
            parameter.add_(0.01 * torch.randn_like(parameter))
    trace(model, {"pixel_values": (torch.zeros(2, 3, 224, 224), BATCH)}, ["logits"], file)


def swin_tiny(file: Path) -> None:
    swin([2, 2, 6, 2], file)


def swin_small(file: Path) -> None:
    swin([2, 2, 18, 2], file)


def bert_layer(file: Path) -> None:
    """The first layer of BERT-Base."""
    model = transformers.BertModel.from_pretrained("google-bert/bert-base-uncased", num_hidden_layers=1)
    hidden = torch.zeros(2, 5, model.config.hidden_size)
    trace(model.encoder, {"hidden_states": (hidden, TEXT)}, ["last_hidden_state"], file)
