"""Published models, and real inputs for them: prose from Python's own manual, and scikit-image's photographs."""

import pydoc_data.topics
import re
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any

import huggingface_hub
import numpy as np
import skimage.color
import skimage.data
import skimage.transform
import transformers

Sample = dict[str, np.ndarray]
TOKENS = 128
SIDE = 224
PHOTOGRAPHS = ("astronaut", "brick", "camera", "chelsea", "clock", "coffee", "coins", "grass", "rocket", "moon")
PHOTOGRAPHS_UNSEEN = ("gravel", "page", "retina", "hubble_deep_field", "immunohistochemistry", "text", "cell")


def prose(unseen: bool) -> list[str]:
    """The topics of the manual are dealt out in turn, so that the two sets share none."""
    topics = [pydoc_data.topics.topics[name] for name in sorted(pydoc_data.topics.topics)][int(unseen) :: 2]
    lines = ([line for line in topic.splitlines() if re.match(r"\S.*[a-z]", line)] for topic in topics)
    return [" ".join(own) for own in lines]


def texts(folder: Path, unseen: bool) -> list[Sample]:
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    encoded = (tokenizer(text[: 20 * TOKENS]).input_ids for text in prose(unseen))
    whole = [np.array([ids[:TOKENS]]) for ids in encoded if len(ids) >= TOKENS][:16]
    return [{"input_ids": ids, "attention_mask": np.ones_like(ids)} for ids in whole]


def sentences(folder: Path, unseen: bool) -> list[Sample]:
    """Of their own lengths."""
    tokenizer = transformers.AutoTokenizer.from_pretrained(folder)
    chosen = [". ".join(text.split(". ")[1:3]) for text in prose(unseen) if text.count(". ") > 3]
    encoded = [tokenizer(text, truncation=True, max_length=TOKENS, return_tensors="np") for text in chosen]
    names = ("input_ids", "attention_mask", "token_type_ids")
    return sorted(({name: own[name] for name in names} for own in encoded), key=lambda own: -own["input_ids"].size)


def photographs(_: Path, unseen: bool) -> list[Sample]:
    random = np.random.default_rng(int(unseen))
    samples = []
    for _crop in range(3):
        for name in PHOTOGRAPHS_UNSEEN if unseen else PHOTOGRAPHS:
            image = getattr(skimage.data, name)()
            image = skimage.color.gray2rgb(image) if image.ndim == 2 else image
            side = int(min(image.shape[:2]) * random.uniform(0.5, 1))
            top, left = (random.integers(extent - side + 1) for extent in image.shape[:2])
            crop = skimage.transform.resize(image[top : top + side, left : left + side], (SIDE, SIDE))
            samples.append({"pixel_values": (2 * crop - 1).transpose(2, 0, 1)[None].astype(np.float32)})
    return samples


@dataclass(frozen=True)
class Case:
    repository: str
    loader: Any
    inputs: Callable[[Path, bool], list[Sample]]
    sizes: tuple[str, ...] = ()
    """At which one export takes every sample."""

    @property
    def folder(self) -> Path:
        patterns = ["*.json", "*.txt", "model.safetensors"]
        return Path(huggingface_hub.snapshot_download(self.repository, allow_patterns=patterns))

    def write_data(self, data: Path, most: int | None = None) -> Path:
        for number, sample in enumerate(self.inputs(self.folder, False)[:most]):
            (data / f"{number:02}").mkdir(parents=True, exist_ok=True)
            for name, tensor in sample.items():
                np.save(data / f"{number:02}" / f"{name}.npy", tensor)
        return data


CASES = {
    "gpt2": Case("openai-community/gpt2", transformers.AutoModelForCausalLM, texts),
    "smollm2": Case("HuggingFaceTB/SmolLM2-135M-Instruct", transformers.AutoModelForCausalLM, texts),
    "minilm": Case(
        "sentence-transformers/all-MiniLM-L6-v2", transformers.AutoModel, sentences, ("--dim", f"sequence=2..{TOKENS}")
    ),
    "vit": Case("google/vit-base-patch16-224", transformers.AutoModelForImageClassification, photographs),
}
