"""Compiles every StableHLO file in a folder with JAX's own XLA, and prints how many there were."""

import pathlib
import re
import sys

import jax
import numpy
from jax._src import compiler, xla_bridge
from jax._src.lib import xla_client

jax.config.update("jax_num_cpu_devices", 4)
backend = xla_bridge.get_backend("cpu")
files = sorted(pathlib.Path(sys.argv[1]).glob("*.mlir"))
for file in files:
    text = file.read_text()
    group = re.search(r"replica_groups = .* : tensor<1x(\d+)xi64>", text)
    devices = backend.devices()[: int(group[1]) if group else 1]
    options = compiler.get_compile_options(len(devices), 1, numpy.array(devices).reshape(-1, 1))
    backend.compile_and_load(text, xla_client.DeviceList(tuple(devices)), options)
print(len(files))
