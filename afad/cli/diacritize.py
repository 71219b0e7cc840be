from afad.cli.options import Files, Mode, Output, Text, Threads, open_output, read_inputs
from afad.diacritizer import Diacritizer


def diacritize(
    files: Files = None,
    text: Text = None,
    output: Output = None,
    mode: Mode = "context",
    threads: Threads = 1,
) -> None:
    """Add the vowel marks to text, changing nothing else."""
    diacritizer = Diacritizer(mode=mode, threads=threads)
    with open_output(output) as stream:
        for chunks in read_inputs(files, text):
            for piece in diacritizer.diacritize_stream(chunks):
                stream.write(piece.encode())
                stream.flush()
