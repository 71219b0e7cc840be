import pytest
import torch

torch.set_num_threads(1)  # tiny batches run slower on more

SENTENCES = [
    "ذَهَبَ الْوَلَدُ إِلَى الْمَدْرَسَةِ.",
    "قَرَأَتِ الْبِنْتُ كِتَابًا جَدِيدًا.",
    "زَارَ جُورْجْ مَدِينَةَ لَنْدَنْ مَعَ مَارْكْ وَتُومَاسْ.",
    "كُتِبَتِ الرِّسَالَةُ فِي 3 أَيَّامٍ.",
]


@pytest.fixture(scope="session")
def sentences():
    return SENTENCES


@pytest.fixture(scope="session")
def vocalized(tmp_path_factory):
    """A folder with one file, saved as Notepad would."""
    folder = tmp_path_factory.mktemp("vocalized")
    (folder / "text.txt").write_bytes("\r\n".join(SENTENCES * 10).encode("utf-8-sig"))
    return folder
