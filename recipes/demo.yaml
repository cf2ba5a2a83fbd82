# What `macaronic demo` runs, on text that it takes from LibreOffice. The budgets are cut to fit ten minutes on two cores.
languages: [en, de]
data:
  monolingual: { en: mono.en, de: mono.de }
  parallel: { en: train.en, de: train.de }
  valid: { en: valid.en, de: valid.de }
  test: { en: test.en, de: test.de }
lowercase: true
vocabulary: { size: 4000 }
model: { preset: tiny, encoderLayers: 2, decoderLayers: 2 }
pretrain: { steps: 1400, validateEvery: 700 }
finetune:
  { steps: 1000, learningRate: 0.003, decay: linear, dropout: 0.1, rehearsal: 0, validateEvery: 500, average: 1 }
compare:
  # The same 1,000 steps on the pairs, from random weights.
  baseline: { pretrain: { objective: none } }
