"""The GRU encoder and decoder with attention. B is sentences, S source tokens, T steps and H the hidden size."""

import torch
from torch import Tensor, nn

from plainpress.tasks.steps.splitting.symbols import Vocabulary

_REACH = 12  # longer jumps through the source share one bias
_DROPOUT = 0.25
_NEVER = -1e9


def _rows(table: Tensor, positions: Tensor) -> Tensor:
    """(B, S, H) at (B, T) gives (B, T, H)."""
    return table.gather(1, positions.unsqueeze(2).expand(-1, -1, table.size(2)))


class Encoder(nn.Module):
    def __init__(self, vocabulary: Vocabulary, size: int) -> None:
        super().__init__()
        half = size // 2
        self.embedding = nn.Embedding(len(vocabulary.features), half)
        nn.init.normal_(self.embedding.weight, std=0.25)  # a dozen of them are summed
        self.forwards = nn.ModuleList(nn.GRU(width, half, batch_first=True) for width in (half, size))
        self.backwards = nn.ModuleList(nn.GRU(width, half, batch_first=True) for width in (half, size))
        self.to_state = nn.Linear(size, size)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(self, features: Tensor, lengths: Tensor) -> tuple[Tensor, Tensor]:
        """(B, S, features) and (B,) give the memory (B, S, H) and the decoder's first state (1, B, H)."""
        # Reverse each sentence but not its padding, so that the backward GRU reads the padding last. This is also easy
        # to export.
        positions = torch.arange(features.size(1)).unsqueeze(0)
        mirrored = torch.where(positions < lengths.unsqueeze(1), lengths.unsqueeze(1) - 1 - positions, positions)
        memory = self.embedding(features).sum(2)
        for layer, (forwards, backwards) in enumerate(zip(self.forwards, self.backwards, strict=True)):
            inputs = self.dropout(memory)
            both = torch.cat([forwards(inputs)[0], _rows(backwards(_rows(inputs, mirrored))[0], mirrored)], 2)
            memory = memory + both if layer else both
        return memory, torch.tanh(self.to_state(memory[:, 0])).unsqueeze(0)


class Decoder(nn.Module):
    def __init__(self, vocabulary: Vocabulary, size: int) -> None:
        super().__init__()
        self.first_copy = len(vocabulary.actions)
        self.embedding = nn.Embedding(self.first_copy + 1, size)  # the last row stands for any copy
        self.breaks = nn.Embedding(3, size)
        for table in (self.embedding, self.breaks):
            nn.init.normal_(table.weight, std=0.25)
        self.gru = nn.GRU(size, size, batch_first=True)
        self.look_ahead = nn.Linear(size, size)
        self.to_query = nn.Linear(size, size)
        self.to_jumps = nn.Linear(size, 2 * (2 * _REACH + 1))
        self.with_context = nn.Linear(2 * size, size)
        self.to_words = nn.Linear(size, self.first_copy)
        self.dropout = nn.Dropout(_DROPOUT)

    def forward(
        self,
        memory: Tensor,
        lengths: Tensor,
        state: Tensor,
        previous: Tensor,
        last: Tensor,
        furthest: Tensor,
        breaks: Tensor,
    ) -> tuple[Tensor, Tensor]:
        """The log-probability of each action (B, T, words + S), and the state after the last step."""
        was_copy = (previous >= self.first_copy).unsqueeze(2)
        inputs = self.embedding(previous.clamp(max=self.first_copy)) + self.breaks(breaks)
        inputs = inputs + was_copy * _rows(memory, last.clamp(min=0))
        hidden, state = self.gru(self.dropout(inputs), state)
        upcoming = _rows(memory, torch.minimum(furthest + 1, lengths.unsqueeze(1) - 1))
        hidden = self.dropout(torch.tanh(hidden + self.look_ahead(upcoming)))

        # Attention scores double as copy scores, plus a learnt bias for the distance from earlier copies.
        positions = torch.arange(memory.size(1)).view(1, 1, -1)
        copies = self.to_query(hidden) @ memory.transpose(1, 2) / 4
        for jumps, origin in zip(self.to_jumps(hidden).chunk(2, dim=2), (last, furthest), strict=True):
            copies = copies + jumps.gather(2, (positions - origin.unsqueeze(2)).clamp(-_REACH, _REACH) + _REACH)
        copies = copies.masked_fill(positions >= lengths.view(-1, 1, 1), _NEVER)
        context = copies.softmax(2) @ memory
        words = self.to_words(torch.relu(self.with_context(torch.cat([hidden, context], 2))))
        return torch.cat([words, copies], 2).log_softmax(2), state


class SplitterNetwork(nn.Module):
    def __init__(self, vocabulary: Vocabulary, size: int) -> None:
        super().__init__()
        self.encoder = Encoder(vocabulary, size)
        self.decoder = Decoder(vocabulary, size)

    def forward(self, features: Tensor, lengths: Tensor, **steps: Tensor) -> Tensor:
        memory, state = self.encoder(features, lengths)
        scores: Tensor = self.decoder(memory, lengths, state, **steps)[0]
        return scores
