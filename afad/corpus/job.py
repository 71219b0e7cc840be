"""What a worker needs besides a task: one Diacritizer for its process, equal to the caller's."""

import threading
import zlib
from dataclasses import asdict, dataclass
from functools import cache, lru_cache, partial
from importlib.metadata import version

from afad import models
from afad.corpus.pieces import Result, Task
from afad.diacritizer import Diacritizer, Mode
from afad.errors import AfadError
from afad.styles.options import Style, StyleOptions
from lexicon_db.lexicon import SHIPPED_LEXICON
from lexicon_db.user_location import Location

_building = threading.Lock()


@dataclass(frozen=True)
class Job:
    """A pickled Diacritizer would name the caller's model files, which a worker may not have."""

    user_db: Location
    mode: Mode
    options: StyleOptions
    release: str
    revision: str | None

    @classmethod
    def checked(cls, user_db: Location, mode: Mode, options: StyleOptions) -> "Job":
        Style(**options)
        revision = Diacritizer(user_db=user_db, mode=mode).user_lexicon.revision()
        return cls(user_db, mode, options, _release(), revision)

    @property
    def settings(self) -> dict[str, object]:
        """All that a result depends on, apart from its input."""
        engine = {"afad": self.release, "user_lexicon": self.revision, "mode": self.mode}
        return engine | asdict(Style(**self.options))

    def run(self, task: Task) -> Result:
        if _release() != self.release:
            raise AfadError(f"A worker has afad {_release()}, but this machine has {self.release}.")
        with _building:
            diacritizer = _diacritizer(self.user_db, self.mode)
        result = task(partial(diacritizer.diacritize_many, **self.options))
        if diacritizer.user_lexicon.revision() != self.revision:
            raise AfadError(
                f"The user lexicon {self.user_db} changed during the run, or a worker does not"
                " see the same one. Run again, with a --user-db that every worker can read."
            )
        return result


@lru_cache(maxsize=4)
def _diacritizer(user_db: Location, mode: Mode) -> Diacritizer:
    return Diacritizer(user_db=user_db, mode=mode)


@cache
def _release() -> str:
    """The version, with a checksum of the shipped models and lexicon."""
    manifests = sorted(models.SHIPPED.glob("*/manifest.json"))
    checksum = 0
    for path in manifests + sorted(SHIPPED_LEXICON.parent.glob("*.sqlite")):
        with path.open("rb") as stream:
            while block := stream.read(1 << 20):
                checksum = zlib.crc32(block, checksum)
    return f"{version('afad')} with data {checksum:08x}"
