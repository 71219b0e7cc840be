"""Scores attention models that were trained on running text, as Mijlad et al. scored theirs.

    python benchmarks/attention.py REFERENCE RUN... [--plot FILE.png]

Scoring is strict, in the `tashkeela` style. The plot, which needs matplotlib, has each run's
losses and an attention map.
"""

import argparse
from pathlib import Path

import numpy as np
import torch

from afad import strip
from afad.evaluation import evaluate
from afad.script.marks import UNKNOWN
from afad.script.passages import split
from afad.script.tokens import parse
from afad.script.writer import insert
from afad.stages.attention import AttentionModel, as_letters, letter_numbers, runs
from afad.styles import tashkeela
from afad.training import checkpoints
from afad.training.attention.network import AttentionNetwork
from afad.training.corpus import read_lines

SMOOTHING = 50  # steps
SENTENCE = "ذهب الطالب إلى المدرسة في الصباح"


def diacritize(lines: list[str], model: AttentionModel) -> list[str]:
    pieces = list(map(split, lines))
    tokens = [list(map(parse, line[1::2])) for line in pieces]
    spellings = [[token.letters for token in line] for line in tokens]
    inputs = [[as_letters(line[run]) for run in runs(line)] for line in spellings]
    decoded = model.decode({text for line in inputs for text in line}, beam=1)
    for line, words, texts in zip(pieces, tokens, inputs, strict=True):
        labels = bytes([UNKNOWN]).join(decoded[text][0][0] for text in texts)
        readings, start = [], 0
        for token in words:
            readings.append(labels[start : start + len(token.letters)])
            start += len(token.letters) + 1
        line[1::2] = [
            insert(token, tashkeela.marks(token.letters, reading)) if token.editable else token.text
            for token, reading in zip(words, readings, strict=True)
        ]
    return list(map("".join, pieces))


def plot(folders: list[Path], path: Path) -> None:
    from matplotlib import pyplot

    figure, axes = pyplot.subplots(2, len(folders), figsize=(3.4 * len(folders), 6), squeeze=False)
    for folder, (curves, heat) in zip(folders, axes.T, strict=True):
        saved = checkpoints.load(folder)
        settings, losses = saved["settings"], saved["losses"]
        smooth = np.convolve(saved["curve"], np.full(SMOOTHING, 1 / SMOOTHING), "valid")
        curves.plot(np.linspace(0, len(losses), len(smooth)), smooth, label="training")
        curves.plot(range(1, len(losses) + 1), losses, "o", label="held out")
        curves.set(title=settings["variant"], xlabel="epoch", ylim=(0, 0.5))
        curves.legend(title="loss for each character")
        network = AttentionNetwork(settings["variant"], settings["width"]).eval()
        network.load_state_dict(saved["best"])
        labels = AttentionModel(folder).decode([SENTENCE], beam=1)[SENTENCE][0][0]
        _, weights = network(torch.tensor(letter_numbers([SENTENCE])), torch.tensor([list(labels)]))
        heat.imshow(weights[0].detach(), cmap="Greys")
        heat.set(xlabel="letter attended to", ylabel="letter being labelled")
    figure.tight_layout()
    figure.savefig(path, dpi=80)


def main() -> None:
    parser = argparse.ArgumentParser(description=__doc__)
    parser.add_argument("reference", type=Path)
    parser.add_argument("runs", type=Path, nargs="+")
    parser.add_argument("--plot", type=Path)
    arguments = parser.parse_args()
    reference = read_lines(arguments.reference)
    print("| run | DER | DER, no case ending | WER | WER, no case ending |\n|---|---|---|---|---|")
    for folder in arguments.runs:
        output = diacritize(list(map(strip, reference)), AttentionModel(folder))
        rates = evaluate(reference, output, strict=True).rates
        whole, stems = rates["all"], rates["no_case_ending"]
        row = (f"{x:.2f}" for x in (whole.der, stems.der, whole.wer, stems.wer))
        print(f"| {folder.name} | {' | '.join(row)} |")
    if arguments.plot:
        plot(arguments.runs, arguments.plot)


if __name__ == "__main__":
    main()
