"""A GRU encoder-decoder with Luong attention: global, local monotonic or local predictive.

Each letter has one label, so output t belongs to input t. The decoder is therefore fed, beside
its previous output, the encoder's state at t and how far along t is.
"""

import torch
from torch import Tensor, nn

from afad.script.marks import LABEL_COUNT, UNKNOWN
from afad.stages.attention import ALPHABET

EMBEDDING_WIDTH = 48
SCORE_WIDTH = 32
WINDOW = 4  # D: a local variant attends to this many letters on each side
_DROPOUT = 0.1


class Attention(nn.Module):
    def __init__(self, variant: str, width: int) -> None:
        super().__init__()
        self.variant = variant
        # W[h_t; h_s] is computed as two halves, so that the encoder's half is computed once.
        self.of_query = nn.Linear(2 * width, SCORE_WIDTH, bias=False)
        self.of_memory = nn.Linear(2 * width, SCORE_WIDTH)
        self.score = nn.Linear(SCORE_WIDTH, 1, bias=False)
        if variant == "predictive":
            self.locate = nn.Sequential(
                nn.Linear(2 * width, SCORE_WIDTH),
                nn.Tanh(),
                nn.Linear(SCORE_WIDTH, 1),
                nn.Sigmoid(),
            )

    def forward(self, queries: Tensor, keys: Tensor, times: Tensor) -> Tensor:
        """Weights by sequence, query and letter. `times` is each query's output position."""
        scores = self.score(torch.tanh(self.of_query(queries)[:, :, None] + keys[:, None]))[..., 0]
        if self.variant == "global":
            return torch.softmax(scores, -1)
        size = keys.shape[1]
        centres = size * self.locate(queries) if self.variant == "predictive" else times[:, None]
        distances = torch.arange(size, device=keys.device) - centres
        weights = torch.softmax(scores.masked_fill(distances.abs() > WINDOW, -1e4), -1)
        if self.variant == "predictive":
            weights = weights * torch.exp(-(distances**2) / (2 * (WINDOW / 2) ** 2))
        return weights


class AttentionNetwork(nn.Module):
    def __init__(self, variant: str, width: int) -> None:
        super().__init__()
        self.embed_letter = nn.Embedding(len(ALPHABET), EMBEDDING_WIDTH)
        self.embed_label = nn.Embedding(UNKNOWN + 1, EMBEDDING_WIDTH)
        self.encoder = nn.GRU(EMBEDDING_WIDTH, width, 2, batch_first=True, bidirectional=True)
        self.decoder = nn.GRU(EMBEDDING_WIDTH + 2 * width + 1, 2 * width, batch_first=True)
        self.attention = Attention(variant, width)
        self.combine = nn.Linear(4 * width, width)
        self.to_labels = nn.Linear(width, LABEL_COUNT)
        self.dropout = nn.Dropout(_DROPOUT)

    def encode(self, letters: Tensor) -> tuple[Tensor, Tensor]:
        memory = self.dropout(self.encoder(self.embed_letter(letters))[0])
        return memory, self.attention.of_memory(memory)

    def forward(self, letters: Tensor, labels: Tensor) -> tuple[Tensor, Tensor]:
        """Logits and attention weights, with the true labels fed back."""
        memory, keys = self.encode(letters)
        times = torch.arange(letters.shape[1], device=letters.device).float()
        previous = nn.functional.pad(labels[:, :-1], (1, 0), value=UNKNOWN)
        states = self.decoder(self._inputs(previous, memory, times / len(times)))[0]
        return self._predict(states, memory, keys, times)

    def step(
        self, memory: Tensor, keys: Tensor, time: Tensor, previous: Tensor, states: Tensor
    ) -> tuple[Tensor, Tensor]:
        """Log probabilities and new states for one letter of every beam of every sequence."""
        here = memory.index_select(1, time).expand(-1, previous.shape[1], -1)
        inputs = self._inputs(previous, here, time.float() / memory.shape[1])
        flat = self.decoder(inputs.flatten(0, 1)[:, None], states.flatten(0, 1)[None])[1]
        states = flat.view_as(states)
        return self._predict(states, memory, keys, time.float())[0].log_softmax(-1), states

    def _inputs(self, previous: Tensor, here: Tensor, progress: Tensor) -> Tensor:
        position = (4 * progress - 2)[None, :, None].expand_as(here[..., :1])
        return torch.cat([self.embed_label(previous), here, position], -1)

    def _predict(
        self, states: Tensor, memory: Tensor, keys: Tensor, times: Tensor
    ) -> tuple[Tensor, Tensor]:
        weights = self.attention(states, keys, times)
        attentional = torch.tanh(self.combine(torch.cat([weights @ memory, states], -1)))
        return self.to_labels(self.dropout(attentional)), weights
