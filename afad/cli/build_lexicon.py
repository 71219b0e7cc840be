from pathlib import Path
from typing import Annotated

import typer

from afad.cli.options import Cache, needing_extra
from lexicon_db.shipped import FOLDER


def build_lexicon(
    corpus: Annotated[
        Path, typer.Argument(help="The corpus folder, with its bare text in plain/.")
    ],
    data: Annotated[Path, typer.Option(help="The repository's data folder.")] = Path("data"),
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder to write.", show_default="shipped")
    ] = FOLDER,
    cache: Cache = None,
) -> None:
    """Build the lexicon from its sources."""
    with needing_extra("train"):
        from afad.training import corpus as texts
        from afad.training.lexicon import build
        from afad.training.recipe import load_sources

        typer.echo("Reading the corpus", err=True)
        sources = load_sources([data / "recipe.toml"], corpus_folder=corpus, cache=cache)
        plain = [texts.load(path, cache=cache) for path in texts.find_files([corpus / "plain"])]
        output.mkdir(parents=True, exist_ok=True)
        build.build_lexicon(
            output / "lexicon.sqlite",
            data / "lexicon",
            sources,
            plain,
            lambda step: typer.echo(step, err=True),
        )
