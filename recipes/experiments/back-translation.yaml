# yaml-language-server: $schema=../recipe.schema.json
#
# Back-translation, with CSP and without: the CSP paper's table 2.
languages: [en, de]
data:
  monolingual: { en: multi30k/mono.en.gz, de: multi30k/mono.de.gz }
  parallel: { en: multi30k/train.en, de: multi30k/train.de }
  valid: { en: multi30k/val.en.gz, de: multi30k/val.de.gz }
  test: { en: multi30k/test2016.en.gz, de: multi30k/test2016.de.gz }
lowercase: true
lexicon: { source: induced } # the paper's
textVersion: 1
pretrain: { optimizer: adam }
finetune: { optimizer: adam }
compare:
  baseline: { pretrain: { objective: none } }
  baseline-and-back-translation: { pretrain: { objective: none }, finetune: { mode: back-translation } }
  csp-and-back-translation: { finetune: { mode: back-translation } }
