import numpy as np
import pytest
import torch

from afad import Diacritizer
from afad.script.codec import read_word
from afad.stages.attention import AttentionModel, letter_numbers
from afad.training import checkpoints
from afad.training.attention import examples, trainer
from afad.training.attention.network import WINDOW, AttentionNetwork
from afad.training.attention.trainer import train_attention
from afad.training.recipe import load_sources
from lexicon_db.lexicon import Lexicon

VARIANTS = ["global", "monotonic", "predictive"]


@pytest.mark.parametrize("variant", VARIANTS)
def test_a_local_variant_looks_at_a_window(variant):
    letters = torch.from_numpy(letter_numbers(["ابتثج" * 6]))
    _, weights = AttentionNetwork(variant, 8)(letters, torch.zeros_like(letters))
    widest = (weights[0] > 0).sum(1).max()
    assert widest == 30 if variant == "global" else widest <= 2 * WINDOW + 1
    assert (weights.sum(2) < 0.999).all() == (variant == "predictive"), "only it has a Gaussian"


@pytest.mark.parametrize("variant", VARIANTS)
def test_each_variant_learns_and_exports(variant, tmp_path, monkeypatch):
    monkeypatch.setattr(trainer, "_LETTERS_IN_BATCH", 60)
    forms = [read_word(word) for word in ("بْلُوغْزِكْ", "مَارْغِينْ")]
    train_attention(forms * 40, tmp_path, variant, width=32, epochs=15, progress=lambda *_: None)
    letters, reading = forms[0]
    (found, score), *_ = AttentionModel(tmp_path).decode([letters], beam=3)[letters]
    assert found == reading

    network = AttentionNetwork(variant, 32).eval()
    network.load_state_dict(checkpoints.load(tmp_path)["best"])
    labels = torch.tensor([list(reading)])
    logits, _ = network(torch.from_numpy(letter_numbers([letters])), labels)
    assert np.isclose(
        score, logits.log_softmax(2).gather(2, labels[..., None]).sum().item(), atol=1e-3
    )
    own = Diacritizer(mode="cascade", attention_model=tmp_path)
    assert own.diacritize("بلوغزك") == "بْلُوغْزِكْ"


def test_the_stage_learns_from_words_without_a_root(vocalized):
    found = {
        letters for letters, _ in examples.rootless_words(load_sources([vocalized]), Lexicon())
    }
    assert "جورج" in found
    assert not found & {"الولد", "إلى"}


def test_running_text_is_cut_at_100_characters_with_numbers_as_0(tmp_path):
    (tmp_path / "text.txt").write_text("فِي 25 يَوْمًا " * 30, "utf-8")
    found = examples.sequences(load_sources([tmp_path]))
    assert " ".join(text for text, _ in found) == " ".join(["في 0 يوما"] * 30)
    assert all(len(text) == len(labels) <= 100 for text, labels in found)
