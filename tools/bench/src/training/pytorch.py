"""The other contestant: the same pre-norm model in eager PyTorch, with its fused attention, projections and Adam."""

import json
import sys
import time

import torch
from torch import nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

with open(sys.argv[1]) as file:
    work = json.load(file)
BFLOAT16 = sys.argv[2] == "bfloat16"
SIZES = work["sizes"]
WIDTH, HEADS = SIZES["width"], SIZES["heads"]


def drop(x):
    return F.dropout(x, work["dropout"])


class Attention(nn.Module):
    def __init__(self, cross=False):
        super().__init__()
        self.norm = nn.LayerNorm(WIDTH)
        self.own = nn.Linear(WIDTH, WIDTH if cross else 3 * WIDTH)
        self.other = nn.Linear(WIDTH, 2 * WIDTH) if cross else None
        self.out = nn.Linear(WIDTH, WIDTH)

    def forward(self, x, mask, memory=None):
        parts = self.own(self.norm(x)).split(WIDTH, -1)
        if self.other:
            parts += self.other(memory).split(WIDTH, -1)
        heads = [part.unflatten(-1, (HEADS, -1)).transpose(1, 2) for part in parts]
        mixed = F.scaled_dot_product_attention(*heads, attn_mask=mask, is_causal=mask is None)
        return x + drop(self.out(mixed.transpose(1, 2).flatten(2)))


class Stack(nn.Module):
    def __init__(self, layers, cross):
        super().__init__()
        inner = SIZES["feedForward"]
        self.positions = nn.Embedding(SIZES["positions"], WIDTH)
        self.first, self.last = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.own = nn.ModuleList(Attention() for _ in range(layers))
        self.cross = nn.ModuleList(Attention(cross=True) for _ in range(layers if cross else 0))
        self.feed = nn.ModuleList(
            nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, inner), nn.ReLU(True), nn.Linear(inner, WIDTH))
            for _ in range(layers)
        )

    def forward(self, x, source_mask, memory=None):
        x = drop(self.first(x + self.positions.weight[: x.shape[1]]))
        for layer, feed in enumerate(self.feed):
            x = self.own[layer](x, source_mask if memory is None else None)
            if memory is not None:
                x = self.cross[layer](x, source_mask, memory)
            x = x + drop(feed(x))
        return self.last(x)


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.tokens = nn.Embedding(work["vocabulary"], WIDTH)
        nn.init.normal_(self.tokens.weight, std=WIDTH**-0.5)
        self.language = nn.Parameter(torch.zeros(WIDTH))
        self.encoder = Stack(SIZES["encoderLayers"], cross=False)
        self.decoder = Stack(SIZES["decoderLayers"], cross=True)

    def forward(self, source, inputs, targets):
        mask = (source != 0)[:, None, None, :]
        memory = self.encoder(self.tokens(source) * WIDTH**0.5, mask)
        hidden = self.decoder(self.tokens(inputs) * WIDTH**0.5 + self.language, mask, memory)
        real = targets != 0  # Padding is spared the output layer.
        logits = F.linear(hidden[real], self.tokens.weight)
        return F.cross_entropy(logits, targets[real], label_smoothing=work["labelSmoothing"])


def padded(batch, side, key):
    return pad_sequence([torch.tensor(example[side][key]) for example in batch], batch_first=True)


COLUMNS = [("encoder", "ids"), ("decoder", "ids"), ("decoder", "targets")]
batches = [[padded(batch, *column) for column in COLUMNS] for batch in work["batches"]]
torch.set_flush_denormal(True)
model = Model()
adam = torch.optim.Adam(model.parameters(), lr=0.001, betas=(0.9, 0.98), fused=True)

for count in sys.stdin:
    start = time.perf_counter()
    for batch in batches[: int(count)]:
        with torch.autocast("cpu", torch.bfloat16, enabled=BFLOAT16):
            loss = model(*batch)
        adam.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1, foreach=True)
        adam.step()
    print(time.perf_counter() - start, flush=True)
