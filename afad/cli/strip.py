from afad import styles
from afad.cli.options import Files, Output, Text, open_output, read_inputs


def strip(files: Files = None, text: Text = None, output: Output = None) -> None:
    """Remove the vowel marks from text, changing nothing else."""
    with open_output(output) as stream:
        for chunks in read_inputs(files, text):
            for chunk in chunks:
                stream.write(styles.strip(chunk).encode())
                stream.flush()
