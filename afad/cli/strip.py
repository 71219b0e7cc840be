import sys

from afad import styles
from afad.cli.options import Encoding, Files, Output, Text, open_inputs, open_output
from afad.files import Decoded


def strip(
    files: Files = None, text: Text = None, output: Output = None, encoding: Encoding = None
) -> None:
    """Remove the vowel marks from text, changing nothing else."""
    on_screen = not output and sys.stdout is not None and sys.stdout.isatty()
    as_utf8 = on_screen or len(files or []) > 1  # joined files need one encoding
    with open_output(output) as stream:
        for source, name in open_inputs(files, text):
            decoded = Decoded(source, name, encoding if text is None else "utf-8")
            for piece in map(styles.strip, decoded):
                stream.write(piece.encode() if as_utf8 else decoded.encode(piece))
                stream.flush()
