/** The tests and the benchmarks share one conda environment of these. */
export const PYTHON_PEERS = ['transformers=5.17', 'pytorch-cpu=2.10', 'sacrebleu=2.6', 'tensorboard'];
