"""The teacher: the context network, advised by XLM-RoBERTa. It only runs at training time."""

from collections.abc import Sequence
from functools import cache

import numpy as np
import torch
from torch import Tensor, nn
from transformers import AutoModel, AutoTokenizer

from afad.training.context.batches import Arrays, Example
from afad.training.context.network import CONTEXT_WIDTH, ContextNetwork

_FROZEN_LAYERS = 2
_SYMBOL_TEXT = dict(
    zip(
        ",;?A1234567",
        ["،", "؛", "؟", "BBC", "1", "2", "5", "25", "300", "2010", "1.5"],
        strict=True,
    )
)


class Teacher(ContextNetwork):
    def __init__(self, vocabulary_size: int, language_model: str, layers: int) -> None:
        super().__init__(vocabulary_size)
        tokenizer = AutoTokenizer.from_pretrained(language_model)
        self._marks = tokenizer.cls_token_id, tokenizer.sep_token_id, tokenizer.pad_token_id
        self._pieces = cache(
            lambda x: tokenizer.encode(_SYMBOL_TEXT.get(x, x), add_special_tokens=False)[:6]
        )
        self.language_model = AutoModel.from_pretrained(
            language_model,
            num_hidden_layers=layers,
            add_pooling_layer=False,
            attention_probs_dropout_prob=0.0,
            hidden_dropout_prob=0.0,
        )
        self.language_model.embeddings.requires_grad_(False)
        self.language_model.encoder.layer[:_FROZEN_LAYERS].requires_grad_(False)
        width = self.language_model.config.hidden_size
        self.advice_norm = nn.BatchNorm1d(width, momentum=0.05)
        self.embed_advice = nn.Linear(width, 4 * CONTEXT_WIDTH)
        nn.init.normal_(self.embed_advice.weight, std=0.002)
        nn.init.zeros_(self.embed_advice.bias)

    def extra_inputs(self, lines: Sequence[Sequence[Example]], rows: int) -> Arrays:
        """Each row's pieces, and a matrix that averages them for each of its tokens."""
        opening, closing, padding = self._marks
        tokens = [(x.letters, i == len(line)) for line in lines for i, x in enumerate(line, 1)]
        width = len(tokens) // rows
        pieces = np.full((rows, 7 * width + 4), padding)
        pooling = np.zeros((rows, width, pieces.shape[1]), np.float32)
        pieces[:, 0] = opening
        longest = 0
        for row in range(rows):
            end = 1
            for column, (letters, last) in enumerate(tokens[row * width : (row + 1) * width]):
                own = self._pieces(letters)
                pieces[row, end : end + len(own) + last] = own + [closing] * last
                pooling[row, column, end : end + len(own)] = 1 / max(len(own), 1)
                end += len(own) + last
            longest = max(longest, end + -end % 4)
        return {"pieces": pieces[:, :longest], "pooling": pooling[..., :longest]}

    def advice(self, batch: dict[str, Tensor]) -> tuple[Tensor, Tensor]:
        pieces = batch["pieces"]
        states = self.language_model(pieces, attention_mask=pieces != self._marks[2])[0]
        words = torch.bmm(batch["pooling"].to(states.dtype), states).transpose(0, 1)
        # A few of the model's dimensions dwarf the rest, so each is scaled on its own.
        normed = self.advice_norm(words.flatten(0, 1).float()).view(words.shape)
        before, after = self.embed_advice(normed).chunk(2, -1)
        return before, after
