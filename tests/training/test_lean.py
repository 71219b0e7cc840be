import torch

from afad.training.context.lean import LeanSentenceModel
from afad.training.context.network import LETTER_WIDTH, WORD_WIDTH, SentenceModel


@torch.no_grad()
def test_the_lean_model_agrees_with_the_trained_one():
    torch.manual_seed(0)
    model = SentenceModel().eval()
    model.silence_sentinels()
    words = torch.randn(20, 40, 30) @ torch.randn(30, WORD_WIDTH) / 8
    edges, slots = torch.randint(4, (20, 40)), torch.arange(1600)
    letters = torch.zeros(1600, LETTER_WIDTH)
    lean = LeanSentenceModel(model, words, edges)
    expected = model(words, edges, letters, slots)
    found = lean(lean.narrow_words(words), edges, letters, slots)
    assert (found - expected).std() < 0.05 * expected.std(0).mean()
