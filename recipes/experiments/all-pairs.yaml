# yaml-language-server: $schema=../recipe.schema.json
#
# All 29,000 pairs. The baseline has the published schedule for a model of this size: about 65M target tokens.
# The two long systems spend half of that on pre-training.
languages: [en, de]
data:
  monolingual: { en: multi30k/mono.en.gz, de: multi30k/mono.de.gz }
  parallel: { en: multi30k/train.en.gz, de: multi30k/train.de.gz }
  valid: { en: multi30k/val.en.gz, de: multi30k/val.de.gz }
  test: { en: multi30k/test2016.en.gz, de: multi30k/test2016.de.gz }
lowercase: true
compare:
  baseline:
    pretrain: { objective: none }
    finetune:
      steps: 8000
      batchTokens: 8192
      learningRate: 0.005
      warmupSteps: 2000
      softmaxSamples: 0
      validateEvery: 200
      patience: 0
      average: 10
  csp-long:
    pretrain: { steps: 4000, batchTokens: 8192, learningRate: 0.005, softmaxSamples: 0 }
    finetune: { steps: 4000, batchTokens: 8192, learningRate: 0.005, softmaxSamples: 0, dropout: 0.2 }
  csp-long-more-dropout:
    pretrain: { steps: 4000, batchTokens: 8192, learningRate: 0.005, softmaxSamples: 0 }
    finetune: { steps: 4000, batchTokens: 8192, learningRate: 0.005, softmaxSamples: 0, dropout: 0.3 }
