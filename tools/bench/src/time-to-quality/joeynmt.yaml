# This is a model of our default size. The other settings are the usual ones for small Transformers on little text,
# with a short warm-up and no dropout, which suit a short run.
name: sorbian
model_dir: joeynmt
use_cuda: false
data:
  train: train
  dev: val
  src: &side
    lang: hsb
    level: bpe
    max_length: 100
    voc_file: subwords.txt
    tokenizer_type: sentencepiece
    tokenizer_cfg: { model_file: subwords.model }
  trg: { <<: *side, lang: de }
testing:
  batch_size: 32
  max_output_length: 70
  eval_metrics: [bleu]
training:
  optimizer: adam
  adam_betas: [0.9, 0.98]
  scheduling: warmupinversesquareroot
  learning_rate: 0.003
  learning_rate_warmup: 600
  learning_rate_min: 1.0e-8
  label_smoothing: 0.1
  normalization: tokens
  batch_type: token
  batch_size: 4096
  epochs: 1000
  validation_freq: 1000
  early_stopping_metric: bleu
model:
  initializer: xavier_uniform
  embed_initializer: xavier_uniform
  tied_embeddings: true
  tied_softmax: true
  encoder: &stack
    type: transformer
    num_layers: 4
    num_heads: 4
    hidden_size: 128
    ff_size: 256
    layer_norm: pre
    dropout: 0.0
    embeddings: { embedding_dim: 128, scale: true }
  decoder: { <<: *stack, num_layers: 2 }
