"""SmolLM2's greedy tokens against `transformers`, and its KL from GGUF files against llama.cpp's. Exits with 1 on a
missed target."""

import argparse
import sys
import tempfile
from pathlib import Path
from typing import Any

import numpy as np
import torch
import transformers

from comparisons import ask
from exported import exported
from generation_peers import LlamaCpp
from gguf_files import quantised, smollm2_folder
from report import Figure, hardware, print_table
from samples import ROOT
from temper_cli import BUILT_PROGRAM

GREEDY_TOKENS = 64
MOST_KL = 1.1
PROMPT_TOKENS = 64
TEXTS = ("README.md", "docs/architecture.md", "docs/export.md", "docs/npu.md")


def greedy_figure(program: Path, home: str, model: Any, tokenizer: Any) -> Figure:  # noqa: ANN401
    chat = [{"role": "user", "content": "Explain at length how a compiler turns source code into a program."}]
    prompt = tokenizer(tokenizer.apply_chat_template(chat, add_generation_prompt=True, tokenize=False)).input_ids
    theirs = model.generate(torch.tensor([prompt]), max_new_tokens=GREEDY_TOKENS, do_sample=False)[0, len(prompt) :]
    options = ["--precision", "fp32", "--prompt-ids", ",".join(map(str, prompt)), "--tokens", GREEDY_TOKENS]
    ours = ask(program, home, "generate", smollm2_folder(), *options)["ids"]
    same = sum(own == other for own, other in zip(ours, theirs.tolist(), strict=False))
    return Figure("Greedy tokens in FP32 that are transformers'", str(same), str(GREEDY_TOKENS), same == GREEDY_TOKENS)


def mean_kl(engine: Any, texts: list[list[int]], exact: list[torch.Tensor]) -> float:  # noqa: ANN401
    """A prefill, and then the text's own tokens one at a time."""
    terms = []
    for ids, wanted in zip(texts, exact, strict=True):
        engine.reset()
        steps = [ids[:PROMPT_TOKENS], *([token] for token in ids[PROMPT_TOKENS:])]
        got = torch.from_numpy(np.stack([engine.prefill(step) for step in steps])).double().log_softmax(-1)
        terms.append((wanted.exp() * (wanted - got)).sum(-1))
    return torch.cat(terms).mean().item()


@torch.no_grad()
def main() -> int:
    parser = argparse.ArgumentParser(description=__doc__, formatter_class=argparse.ArgumentDefaultsHelpFormatter)
    parser.add_argument("--temper", type=Path, default=BUILT_PROGRAM, help="the program to measure")
    parser.add_argument("--kinds", nargs="+", default=["Q8_0", "Q4_0", "Q4_K_M"], help="llama.cpp's names")
    parser.add_argument("--length", type=int, default=256, help="the tokens that are taken from each text")
    arguments = parser.parse_args()

    print(hardware())
    tokenizer = transformers.AutoTokenizer.from_pretrained(smollm2_folder())
    model = transformers.AutoModelForCausalLM.from_pretrained(smollm2_folder(), dtype=torch.float32).eval()
    texts = [tokenizer((ROOT / name).read_text()).input_ids[: arguments.length] for name in TEXTS]
    exact = [model(torch.tensor([ids])).logits[0, PROMPT_TOKENS - 1 :].double().log_softmax(-1) for ids in texts]
    with tempfile.TemporaryDirectory() as home:
        figures = [greedy_figure(arguments.temper, home, model, tokenizer)]
        for kind in arguments.kinds:
            file = quantised("smollm2", kind)
            with LlamaCpp(file, arguments.length, 2) as peer:
                theirs = mean_kl(peer, texts, exact)
            own = exported(arguments.temper, home, kind.lower(), file, "--context", arguments.length)
            ours = mean_kl(own, texts, exact)
            value = f"{ours:.5f} against {theirs:.5f}: {ours / theirs:.2f}"
            figures.append(Figure(f"KL to FP32, {kind}", value, f"at most {MOST_KL}", ours <= MOST_KL * theirs))
    print_table("SmolLM2-135M-Instruct", figures)
    return 0 if all(figure.met for figure in figures) else 1


if __name__ == "__main__":
    sys.exit(main())
