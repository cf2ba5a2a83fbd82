"""A worker: the same pre-norm model in PyTorch, with its fused attention, projections and Adam."""

import functools
import json
import sys
import time

import torch
import torch._dynamo
from torch import nn
from torch.nn import functional as F
from torch.nn.utils.rnn import pad_sequence

with open(sys.argv[1]) as file:
    work = json.load(file)
DEVICE = sys.argv[2]
ON_GPU = DEVICE == "cuda"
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

    def forward(self, source, inputs, real, targets, compiled):
        block = run_compiled if compiled else run_eagerly
        mask = (source != 0)[:, None, None, :]
        memory = self.encoder(block, self.tokens(source) * WIDTH**0.5, mask)
        hidden = self.decoder(block, self.tokens(inputs) * WIDTH**0.5 + self.language, mask, memory)
        # Padding is spared the output layer.
        return block(loss_of, hidden.flatten(0, 1).index_select(0, real), self.tokens.weight, targets)


def loss_of(hidden, table, targets):
    return F.cross_entropy(F.linear(hidden, table), targets, label_smoothing=work["labelSmoothing"])


def run_eagerly(block, *inputs):
    return block(*inputs)


# Layers of one kind share their compiled code, which takes far less time to build than the whole model's.
run_compiled = torch.compile(run_eagerly, dynamic=True)


def padded(batch, side, key):
    return pad_sequence([torch.tensor(example[side][key]) for example in batch], batch_first=True)


def tensors_of(batch):
    targets = padded(batch, "decoder", "targets").flatten()
    real = targets.nonzero()[:, 0]
    return [x.to(DEVICE) for x in (padded(batch, "encoder", "ids"), padded(batch, "decoder", "ids"), real, targets[real])]


batches = [tensors_of(batch) for batch in work["batches"]]
torch.set_flush_denormal(True)
torch._dynamo.config.recompile_limit = 64
model = Model().to(DEVICE)
adam = torch.optim.Adam(model.parameters(), lr=0.001, betas=(0.9, 0.98), fused=True, capturable=ON_GPU)


def step(batch, setting):
    adam.zero_grad()
    # A CUDA graph cannot use autocast's cache.
    with torch.autocast(DEVICE, torch.bfloat16, enabled="bfloat16" in setting, cache_enabled=not ON_GPU):
        loss = model(*batch, "compiled" in setting)
    loss.backward()
    nn.utils.clip_grad_norm_(model.parameters(), 1, foreach=True)
    adam.step()


def captured(batch, setting, pool):
    """Gives one batch's whole step as a CUDA graph, after steps on a stream of their own have set everything up."""
    stream = torch.cuda.Stream()
    stream.wait_stream(torch.cuda.current_stream())
    with torch.cuda.stream(stream):
        for _ in range(3):
            step(batch, setting)
    torch.cuda.current_stream().wait_stream(stream)
    adam.zero_grad()
    graph = torch.cuda.CUDAGraph()
    with torch.cuda.graph(graph, pool=pool):
        step(batch, setting)
    return graph.replay


@functools.cache
def steps_for(setting):
    if "graphs" in setting:
        pool = torch.cuda.graph_pool_handle()
        return [captured(batch, setting, pool) for batch in batches]
    return [functools.partial(step, batch, setting) for batch in batches]


for setting in sys.stdin:
    start = time.perf_counter()
    for take_step in steps_for(setting) * work["passes"]:
        take_step()
    if ON_GPU:
        torch.cuda.synchronize()
    print(time.perf_counter() - start, flush=True)
