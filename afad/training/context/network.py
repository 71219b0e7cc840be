"""The context network.

The word encoder sees one word type at a time, so its output can be cached. The sentence model
reads the word vectors of a line in both directions, and then labels every letter.
"""

from collections.abc import Sequence

import torch
from torch import Tensor, nn
from torch.nn import functional

from afad.ranking.features import FEATURE_COUNT, FULL, NEIGHBOURS
from afad.script.marks import LABEL_COUNT
from afad.training.context.batches import Arrays, Example

LETTER_WIDTH = 160
WORD_WIDTH = 384
ENTRY_WIDTH = 96
CONTEXT_WIDTH = 256
SENTINELS = 2  # the last units of each LSTM, which the export takes over
BOUND = 4.0  # the encoder's outputs stay within it, so that they can be cached as bytes
_DROPOUT = 0.1


class LetterConvolution(nn.Module):
    """A residual convolution over letters laid end to end, blind across word boundaries."""

    def __init__(self, reach: int) -> None:
        super().__init__()
        self.span = 2 * reach + 1
        self.norm = nn.LayerNorm(LETTER_WIDTH)
        self.mix = nn.Linear(self.span * LETTER_WIDTH, LETTER_WIDTH)

    def forward(self, letters: Tensor, windows: Tensor) -> Tensor:
        """`windows` numbers each letter and its neighbours from 1. Number 0 is a row of zeros."""
        normed = functional.pad(self.norm(letters).to(letters.dtype), (0, 0, 1, 0))
        window = normed.index_select(0, windows[:, : self.span].flatten())
        return letters + functional.relu(self.mix(window.view(-1, self.span * LETTER_WIDTH)))


class WordEncoder(nn.Module):
    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.embed_letter = nn.Linear(FEATURE_COUNT, LETTER_WIDTH)
        self.embed_entry = nn.Embedding(vocabulary_size, ENTRY_WIDTH, sparse=True)
        self.convolutions = nn.ModuleList(map(LetterConvolution, (2, 1, 1)))
        self.norm = nn.LayerNorm(LETTER_WIDTH)
        self.to_word = nn.Linear(3 * LETTER_WIDTH + 2 * ENTRY_WIDTH, WORD_WIDTH)
        self.word_norm = nn.LayerNorm(WORD_WIDTH)
        self.to_letter = nn.Linear(LETTER_WIDTH, LETTER_WIDTH)
        self.word_to_letter = nn.Linear(WORD_WIDTH, LETTER_WIDTH, bias=False)
        nn.init.normal_(self.embed_letter.weight, std=0.25)
        nn.init.normal_(self.embed_entry.weight, std=0.1)

    def forward(
        self,
        features: Tensor,
        neighbours: Tensor,
        word_of_letter: Tensor,
        landmarks: Tensor,
        entries: Tensor,
    ) -> tuple[Tensor, Tensor]:
        letters = self.embed_letter(features.float() * (1 / FULL))
        own = torch.ones_like(word_of_letter).cumsum(0)[:, None]
        windows = torch.cat([own, (own + own.new_tensor(NEIGHBOURS)) * neighbours], 1)
        for convolution in self.convolutions:
            letters = convolution(letters, windows)
        letters = self.norm(letters).to(letters.dtype)
        shape = letters.index_select(0, landmarks.flatten()).view(-1, 3 * LETTER_WIDTH)
        identity = self.embed_entry(entries).flatten(1).to(letters.dtype)
        words = self.word_norm(self.to_word(torch.cat([shape, identity], 1))).clamp(-BOUND, BOUND)
        states = self.to_letter(letters) + self.word_to_letter(words).index_select(
            0, word_of_letter
        )
        return words, states.clamp(-BOUND, BOUND)


class SentenceModel(nn.Module):
    def __init__(self) -> None:
        super().__init__()
        self.embed_edge = nn.Embedding(4, WORD_WIDTH)
        self.lower = nn.LSTM(WORD_WIDTH, CONTEXT_WIDTH, bidirectional=True)
        self.upper = nn.LSTM(2 * CONTEXT_WIDTH, CONTEXT_WIDTH, bidirectional=True)
        self.to_slots = nn.Linear(2 * CONTEXT_WIDTH, 2 * LETTER_WIDTH)
        self.hidden = nn.Linear(LETTER_WIDTH, LETTER_WIDTH)
        self.to_labels = nn.Linear(LETTER_WIDTH, LABEL_COUNT)
        nn.init.normal_(self.embed_edge.weight, std=0.3)

    def forward(
        self,
        words: Tensor,
        edges: Tensor,
        letters: Tensor,
        slots: Tensor,
        advice: tuple[Tensor, Tensor] | None = None,
    ) -> Tensor:
        """Logits for each letter. `words` is position by line; `advice` is the teacher's."""
        lower = self.lower(self.placed(words, edges))[0]
        lower = functional.dropout(lower, _DROPOUT, self.training)
        if advice:
            lower = lower + advice[0]
        context = lower + self.upper(lower)[0]
        if advice:
            context = context + advice[1]
        by_slot = self.to_slots(context).view(-1, LETTER_WIDTH)
        return self.label(letters + by_slot.index_select(0, slots))

    @torch.no_grad()
    def silence_sentinels(self) -> None:
        """Shut their output gates so far that no gradient opens them."""
        for name, bias in self.named_parameters():
            if "bias_ih" in name:
                bias[-SENTINELS:] = -40

    def placed(self, words: Tensor, edges: Tensor) -> Tensor:
        """The words, with those that open and close a line marked."""
        placed: Tensor = words + self.embed_edge(edges).to(words.dtype)
        return placed.clamp(-BOUND, BOUND)

    def label(self, letters: Tensor) -> Tensor:
        state = functional.relu(letters)
        logits: Tensor = self.to_labels(state + functional.relu(self.hidden(state)))
        return logits


class ContextNetwork(nn.Module):
    def __init__(self, vocabulary_size: int) -> None:
        super().__init__()
        self.encoder = WordEncoder(vocabulary_size)
        self.sentence = SentenceModel()

    def extra_inputs(self, lines: Sequence[Sequence[Example]], rows: int) -> Arrays:
        """What `advice` needs in the batch. Only the teacher has any."""
        return {}

    def advice(self, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor] | None:
        return None

    def forward(self, batch: dict[str, Tensor]) -> Tensor:
        words, letters = self.encoder(
            batch["features"],
            batch["neighbours"],
            batch["word_of_letter"],
            batch["landmarks"],
            batch["entries"],
        )
        layout = batch["layout"]
        logits: Tensor = self.sentence(
            words.index_select(0, layout.flatten()).view(*layout.shape, -1),
            batch["edges"],
            letters.index_select(0, batch["letters"]),
            batch["slots"],
            self.advice(batch),
        )
        return logits
