"""Diacritizes whole data sets on Dask.

The calling process reads each shard in small pieces, workers diacritize them, and the calling
process writes them in order. So one huge file keeps every worker busy, memory stays flat, and
the workers need no access to the files.
"""

from afad.corpus.pieces import BadRecord
from afad.corpus.run import Outcome, diacritize_corpus

__all__ = ["BadRecord", "Outcome", "diacritize_corpus"]
