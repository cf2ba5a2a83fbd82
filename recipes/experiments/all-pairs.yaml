# yaml-language-server: $schema=../recipe.schema.json
#
# All 29,000 pairs. The baseline has the published schedule for a model of this size: about 65M target tokens.
languages: [en, de]
data:
  monolingual: { en: multi30k/mono.en.gz, de: multi30k/mono.de.gz }
  parallel: { en: multi30k/train.en.gz, de: multi30k/train.de.gz }
  valid: { en: multi30k/val.en.gz, de: multi30k/val.de.gz }
  test: { en: multi30k/test2016.en.gz, de: multi30k/test2016.de.gz }
lowercase: true
finetune:
  steps: 4000
  batchTokens: 2048
  accumulate: 4
  learningRate: 0.005
  warmupSteps: 1000
  decay: inverse-sqrt
  dropout: 0.3
  validateEvery: 100
  patience: 0
  average: 10
compare:
  baseline: { pretrain: { objective: none }, finetune: { steps: 8000, warmupSteps: 2000 } }
