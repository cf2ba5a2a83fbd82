"""A worker: the same pre-norm model in PyTorch, with its fused attention, projections and Adam."""

import json
import sys
import time

import torch
from torch import nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

with open(sys.argv[1]) as file:
    work = json.load(file)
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


class Layer(nn.Module):
    def __init__(self, cross):
        super().__init__()
        inner = SIZES["feedForward"]
        self.own = Attention()
        self.cross = Attention(cross=True) if cross else None
        self.feed = nn.Sequential(nn.LayerNorm(WIDTH), nn.Linear(WIDTH, inner), nn.ReLU(True), nn.Linear(inner, WIDTH))

    def forward(self, x, source_mask, memory):
        x = self.own(x, source_mask if memory is None else None)
        if memory is not None:
            x = self.cross(x, source_mask, memory)
        return x + drop(self.feed(x))


class Stack(nn.Module):
    def __init__(self, layers, cross):
        super().__init__()
        self.positions = nn.Embedding(SIZES["positions"], WIDTH)
        self.first, self.last = nn.LayerNorm(WIDTH), nn.LayerNorm(WIDTH)
        self.layers = nn.ModuleList(Layer(cross) for _ in range(layers))

    def forward(self, block, x, source_mask, memory=None):
        x = drop(self.first(x + self.positions.weight[: x.shape[1]]))
        for layer in self.layers:
            x = block(layer, x, source_mask, memory)
        return self.last(x)


class Model(nn.Module):
    def __init__(self):
        super().__init__()
        self.tokens = nn.Embedding(work["vocabulary"], WIDTH)
        nn.init.normal_(self.tokens.weight, std=WIDTH**-0.5)
        self.language = nn.Parameter(torch.zeros(WIDTH))
        self.encoder = Stack(SIZES["encoderLayers"], cross=False)
        self.decoder = Stack(SIZES["decoderLayers"], cross=True)

    def forward(self, source, inputs, targets, compiled):
        block = run_compiled if compiled else run_eagerly
        mask = (source != 0)[:, None, None, :]
        memory = self.encoder(block, self.tokens(source) * WIDTH**0.5, mask)
        hidden = self.decoder(block, self.tokens(inputs) * WIDTH**0.5 + self.language, mask, memory)
        real = targets != 0  # Padding is spared the output layer.
        return block(loss_of, hidden[real], self.tokens.weight, targets[real])


def loss_of(hidden, table, targets):
    return F.cross_entropy(F.linear(hidden, table), targets, label_smoothing=work["labelSmoothing"])


def run_eagerly(block, *inputs):
    return block(*inputs)


# Layers of one kind share their compiled code, which takes far less time to build than the whole model's.
run_compiled = torch.compile(run_eagerly, dynamic=True)


def padded(batch, side, key):
    return pad_sequence([torch.tensor(example[side][key]) for example in batch], batch_first=True)


COLUMNS = [("encoder", "ids"), ("decoder", "ids"), ("decoder", "targets")]
batches = [[padded(batch, *column) for column in COLUMNS] for batch in work["batches"]]
torch.set_flush_denormal(True)
model = Model()
adam = torch.optim.Adam(model.parameters(), lr=0.001, betas=(0.9, 0.98), fused=True)

for setting in sys.stdin:
    start = time.perf_counter()
    for batch in batches:
        with torch.autocast("cpu", torch.bfloat16, enabled="bfloat16" in setting):
            loss = model(*batch, "compiled" in setting)
        adam.zero_grad()
        loss.backward()
        nn.utils.clip_grad_norm_(model.parameters(), 1, foreach=True)
        adam.step()
    print(time.perf_counter() - start, flush=True)
