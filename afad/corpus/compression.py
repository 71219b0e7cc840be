"""Compressed shards. Each of these formats may be a row of streams, so workers do the packing."""

import bz2
import gzip
import lzma
import zlib
from collections.abc import Callable
from functools import partial
from typing import Any, BinaryIO, NamedTuple

DAMAGE = (OSError, EOFError, lzma.LZMAError, zlib.error)


class Compression(NamedTuple):
    open: Callable[[BinaryIO], Any]
    compress: Callable[[bytes], bytes]


NONE = Compression(lambda stream: stream, bytes)
COMPRESSIONS = {
    ".gz": Compression(gzip.open, partial(gzip.compress, compresslevel=6, mtime=0)),
    ".bz2": Compression(bz2.open, bz2.compress),
    ".xz": Compression(lzma.open, partial(lzma.compress, preset=1)),
}
