# What `macaronic demo` runs, on text that it takes from LibreOffice. The budgets are cut to fit ten minutes on two cores.
languages: [en, de]
directions: forward
data:
  monolingual: { en: mono.en, de: mono.de }
  parallel: { en: train.en, de: train.de }
  valid: { en: valid.en, de: valid.de }
  test: { en: test.en, de: test.de }
vocabulary: { size: 4000 }
model: { encoderLayers: 2, decoderLayers: 2 }
pretrain: { steps: 400, validateEvery: 200 }
finetune: { steps: 450, dropout: 0.1, rehearsal: 0, validateEvery: 225, average: 1 }
compare:
  # It starts from random weights, and spends on the pairs as many steps as the other system has in all.
  baseline: { pretrain: { objective: none }, finetune: { steps: 850, validateEvery: 425 } }
