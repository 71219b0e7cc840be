import pytest
import torch

from afad import AfadError, Diacritizer
from afad.script.marks import LETTERS, bare
from afad.training import checkpoints, corpus
from afad.training.context import teaching, trainer
from afad.training.context.trainer import Schedule, train_context
from afad.training.recipe import load_sources
from lexicon_db.lexicon import Lexicon

SHORT = Schedule(tokens=4 * 64, batch=64, rate=0.003, decay=0.5, seed=1)


def train(source, folder, schedule=SHORT, progress=lambda *_: None, **options):
    train_context(load_sources([source]), Lexicon(), folder, schedule, progress=progress, **options)


def test_the_command_trains_a_model_that_loads_and_has_learnt(afad, vocalized, sentences, tmp_path):
    result = afad("train", vocalized, "-o", tmp_path, "--tokens", 2560, "--batch", 64)
    assert result.returncode == 0, result.stderr
    assert b"40 of 40" in result.stderr
    model = Diacritizer(context_model=tmp_path)
    assert [model.diacritize(bare(sentence)) for sentence in sentences] == sentences


def test_a_resumed_run_equals_an_unbroken_one(vocalized, tmp_path, monkeypatch):
    def interrupt(step, *_):
        if step == 2:
            raise KeyboardInterrupt

    monkeypatch.setattr(trainer, "_SECONDS_BETWEEN_SAVES", 0)
    monkeypatch.setattr(trainer, "export_context", lambda *_: None)
    train(vocalized, tmp_path / "whole")
    with pytest.raises(KeyboardInterrupt):
        train(vocalized, tmp_path / "broken", progress=interrupt)
    train(vocalized, tmp_path / "broken")
    whole, broken = (checkpoints.load(tmp_path / name)["network"] for name in ("whole", "broken"))
    torch.testing.assert_close(broken, whole)
    with pytest.raises(AfadError, match="other settings"):
        train(vocalized, tmp_path / "whole", Schedule(640, 64, 0.003, 0.5, 1))


def test_bare_text_teaches_nothing(tmp_path):
    (tmp_path / "bare.txt").write_text("ذهب الولد\n", "utf-8")
    with pytest.raises(AfadError, match="no vocalized Arabic"):
        train(tmp_path, tmp_path / "model")


@pytest.fixture
def language_model(tmp_path):
    """A tiny untrained stand-in for XLM-RoBERTa, with a piece for each letter."""
    from transformers import BertConfig, BertModel, BertTokenizer

    pieces = ["[PAD]", "[UNK]", "[CLS]", "[SEP]", "[MASK]", *LETTERS, *(f"##{x}" for x in LETTERS)]
    folder = tmp_path / "language_model"
    BertTokenizer({piece: i for i, piece in enumerate(pieces)}).save_pretrained(folder)
    sizes = {"hidden_size": 8, "intermediate_size": 8, "num_attention_heads": 1}
    BertModel(BertConfig(vocab_size=len(pieces), num_hidden_layers=3, **sizes)).save_pretrained(
        folder
    )
    return str(folder)


def test_a_teacher_labels_plain_text_for_a_student(vocalized, language_model, tmp_path):
    train(vocalized, tmp_path / "teacher", advisor=(language_model, 3))
    plain = tmp_path / "plain.txt"
    plain.write_text("كُتب الدرس في دفتر قديم. هو في البيت مع الذين في السوق\n", "utf-8")
    teacher = teaching.Teaching(tmp_path / "teacher", Lexicon(), "cpu")
    teaching.teach(
        teacher,
        [plain],
        tmp_path / "labels",
        tokens=None,
        share=0.5,
        seed=0,
        progress=lambda *_: None,
    )

    (source,) = load_sources([tmp_path / "labels"])
    forms, doubts = source.text.line(0)
    assert forms[0][0] == "كتب"
    assert forms[0][1][0] == corpus.encode(plain, ["كُتُب"]).forms[0][1][0], "the hint holds"
    assert [len(doubt) for doubt in doubts] == [2 * len(letters) for letters, _ in forms]
    assert source.text.vocalized_lines().tolist() == [True]
    train(tmp_path / "labels", tmp_path / "student")
    assert (
        bare(Diacritizer(context_model=tmp_path / "student").diacritize("عاد الولد")) == "عاد الولد"
    )
