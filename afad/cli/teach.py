from pathlib import Path
from typing import Annotated

import typer

from afad.cli.options import Corpus, Device, LexiconFile, Threads, needing_extra
from afad.cli.progress import progress_bar
from lexicon_db.lexicon import SHIPPED_LEXICON, Lexicon


def teach(
    teacher: Annotated[Path, typer.Argument(help="The folder of a teacher's run.")],
    sources: Annotated[list[Path], typer.Argument(help="Folders or files of plain text.")],
    output: Annotated[
        Path, typer.Option("--output", "-o", help="The folder of labels. A run in it is resumed.")
    ],
    tokens: Annotated[
        int | None, typer.Option(min=1, help="Stop after this many.", show_default="all")
    ] = None,
    share: Annotated[
        float,
        typer.Option(min=0.01, max=1, help="Label only this most doubtful share."),
    ] = 1.0,
    seed: Annotated[int, typer.Option(min=0)] = 0,
    device: Device = "cpu",
    threads: Threads = 1,
    corpus: Corpus = None,
    lexicon: LexiconFile = SHIPPED_LEXICON,
) -> None:
    """Let a teacher label plain text, for `afad train` to learn from."""
    with needing_extra("teacher"), progress_bar("Labelling") as progress:
        from afad.training import devices
        from afad.training.context import teaching
        from afad.training.corpus import find_files

        devices.prepare(device, threads)
        files = find_files(sources)
        labeller = teaching.Teaching(teacher, Lexicon(lexicon), device)
        teaching.teach(
            labeller,
            files,
            output,
            corpus_folder=corpus,
            tokens=tokens,
            share=share,
            seed=seed,
            progress=progress,
        )
