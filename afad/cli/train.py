from enum import StrEnum
from functools import partial
from pathlib import Path
from typing import Annotated, Any

import typer

from afad.cli.options import Cache, Corpus, Device, LexiconFile, Threads, needing_extra
from afad.cli.progress import progress_bar
from lexicon_db.lexicon import SHIPPED_LEXICON, Lexicon


class Model(StrEnum):
    CONTEXT = "context"
    TEACHER = "teacher"
    ATTENTION = "attention"


class Variant(StrEnum):
    GLOBAL = "global"
    MONOTONIC = "monotonic"
    PREDICTIVE = "predictive"


def _option(panel: str, meaning: str, **limits: Any) -> Any:
    return typer.Option(help=meaning, rich_help_panel=panel, **limits)


_context = partial(_option, "Context network and teacher")
_attention = partial(_option, "Attention model")


def train(
    sources: Annotated[
        list[Path], typer.Argument(help="Folders or files of vocalized text, or a .toml recipe.")
    ],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The model folder. A run in it is resumed.")
    ],
    model: Annotated[Model, typer.Option(help="Which network to train.")] = Model.CONTEXT,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    device: Device = "cpu",
    threads: Threads = 1,
    corpus: Corpus = None,
    cache: Cache = None,
    lexicon: LexiconFile = SHIPPED_LEXICON,
    tokens: Annotated[int, _context("How many tokens to train on.", min=1)] = 30_000_000,
    batch: Annotated[int, _context("Tokens in each step.", min=64)] = 4096,
    rate: Annotated[float, _context("The peak learning rate.", min=0)] = 0.003,
    decay: Annotated[
        float, _context("The last share of the run, which slows to a stop.", min=0, max=1)
    ] = 0.6,
    start_from: Annotated[
        list[Path] | None, _context("Earlier runs to take weights from, in turn.")
    ] = None,
    language_model: Annotated[
        str, _context("The teacher's pretrained model.")
    ] = "FacebookAI/xlm-roberta-base",
    layers: Annotated[int, _context("How many of its layers to use.", min=1)] = 12,
    variant: Annotated[Variant, _attention("The kind of attention.")] = Variant.PREDICTIVE,
    sentences: Annotated[
        bool, _attention("Learn running text, as published, not unknown words.")
    ] = False,
    width: Annotated[int, _attention("The size of an encoder GRU.", min=1)] = 64,
    epochs: Annotated[int, _attention("The most epochs, if it does not stop early.", min=1)] = 30,
) -> None:
    """Train a network on vocalized text, and export it as a model folder."""
    with (
        needing_extra("teacher" if model == Model.TEACHER else "train"),
        progress_bar("Training") as progress,
    ):
        from afad.training import devices
        from afad.training.recipe import load_sources

        devices.prepare(device, threads)
        texts = load_sources(sources, corpus_folder=corpus, cache=cache)
        if model == Model.ATTENTION:
            from afad.training.attention import examples
            from afad.training.attention.trainer import train_attention

            found = (
                examples.sequences(texts)
                if sentences
                else examples.rootless_words(texts, Lexicon(lexicon))
            )
            train_attention(
                found,
                output,
                variant.value,
                width=width,
                epochs=epochs,
                seed=seed,
                device=device,
                progress=progress,
            )
        else:
            from afad.training.context.trainer import Schedule, train_context

            train_context(
                texts,
                Lexicon(lexicon),
                output,
                Schedule(tokens, batch, rate, decay, seed),
                advisor=(language_model, layers) if model == Model.TEACHER else None,
                start_from=start_from or (),
                device=device,
                progress=progress,
            )
    typer.echo(f"Wrote the {model} model to {output}", err=True)
